//! Which parts of the game a failure depends on, so that the search retries only details that could matter.
//!
//! Blaming too much only costs time. Blaming too little would convict a legal game, so whatever is not
//! plainly narrower blames everything.

use foldhash::{HashMap, HashSet};

use super::parts::Parts;
use crate::card::text::footprint::{Aspects, Footprint, Topics};
use crate::card::text::tree::{Filter, Noun, Test};
use crate::card::{CardId, Colour, Kind};
use crate::game::{Rules, Seat, Violation};
use crate::judge::log::{Entering, Entry, Fact, Mention, Placing, Statement};
use crate::judge::script::Script;
use crate::judge::state::Failure;

/// Whether some copy of a player's card could ever fit a filter on a card of `you`.
pub(super) fn may_fit(rules: &Rules<'_>, filter: &Filter, you: Seat, seat: Seat, id: CardId) -> bool {
    let (card, text) = (&rules.cards[id], rules.cards.text(id));
    // A token may have another colour than its card.
    let is_of =
        |colour: Colour| card.tier.and_then(|tier| tier.colour) == Some(colour) || rules.makes_token(id);
    let is_unit = card.kind == Kind::Unit;
    let is = |noun: &Noun| match noun {
        Noun::Card => true,
        Noun::Unit | Noun::Ground | Noun::Mentioning(_) => is_unit,
        Noun::Building => !is_unit,
        Noun::Attachment => text.is_attachment() || text.attaches_itself(),
        Noun::Type(colour) => is_unit && is_of(*colour),
    };
    let is_other_side = filter.has(if seat == you { &Test::Enemy } else { &Test::Yours });
    !is_other_side && filter.nouns.iter().any(is)
}

/// Text that allows or forbids something to some cards, and what that hangs on.
#[derive(Debug)]
pub(super) struct Permit {
    pub aspects: Aspects,
    pub about: Parts,
    pub needs: Parts,
}

#[derive(Debug, Default)]
pub(super) struct Blame {
    /// The part of each card that a player may ever have in play.
    parts: HashMap<(Seat, CardId), Parts>,
    /// Those cards, each with the entry at which it may first arrive.
    arrived: Vec<(Seat, CardId, usize)>,
    /// Whether some of them may arrive by card text.
    pub has_arrivals: bool,
    /// From this entry on, what becomes of any of the first parts depends on the second.
    needs: Vec<(usize, Parts, Parts)>,
    earliest: HashMap<(Parts, Parts), usize>,
    /// For each entry, the parts that it names, and those that its open details can change.
    named: Vec<(Parts, Parts)>,
    /// From this entry on, the damage of any of the first parts depends on the second.
    pub(super) lenders: Vec<(usize, Parts, Parts)>,
    pub(super) permits: Vec<Permit>,
    /// From this entry on, these parts depend on any card's damage or speed.
    pub(super) figure_readers: Vec<(usize, Parts)>,
    /// For each card, what each of its abilities writes and needs.
    pub(super) uses: HashMap<(Seat, CardId), Vec<(Parts, Parts)>>,
    /// For each card, what a choice in its text can change.
    pub(super) written: HashMap<(Seat, CardId), Parts>,
    pub(super) moves_on_deck: bool,
}

impl Blame {
    pub fn new(script: &Script<'_>) -> Self {
        let (mut blame, rules) = (Self::default(), &script.rules);
        blame.gather(script);
        for (seat, card, at) in blame.arrived.clone() {
            let (part, text) = (blame.cards(seat, card), rules.cards.text(card));
            blame.need(at, part, Parts::base(seat));
            if rules.cards[card].kind == Kind::Unit
                && (text.is_attachment() || text.attaches_itself() || rules.house.recycle_destroyed)
            {
                blame.need(at, Parts::hidden(seat), part);
            }
            blame.note_text(rules, at, seat, card);
        }
        let speeds = blame
            .permits
            .iter()
            .filter(|permit| permit.aspects.contains(Aspects::MOVING))
            .map(|permit| permit.needs);
        let figures: Parts = blame.lenders.iter().map(|&(_, _, needs)| needs).chain(speeds).collect();
        blame.figure_readers.clone().into_iter().for_each(|(at, parts)| blame.need(at, parts, figures));
        for seat in (0..).take(script.log.players.len()).map(Seat) {
            let on_deck = if blame.moves_on_deck { Parts::hidden(seat) } else { Parts::NONE };
            blame.need(0, Parts::resources(seat), Parts::base(seat) | on_deck);
        }
        for (at, entry) in script.entries.iter().enumerate() {
            let open = blame.note(script, at, entry);
            let named = entry.statement.mentions().into_iter().map(|name| blame.anyones(name)).collect();
            blame.named.push((named, open));
        }
        blame.needs = blame.earliest.iter().map(|(&(these, those), &at)| (at, these, those)).collect();
        blame.needs.sort_unstable();
        blame
    }

    /// Gives a part to each card that may arrive: by a line of the log, or by the text of one that has.
    fn gather(&mut self, script: &Script<'_>) {
        let (rules, seats) = (&script.rules, || (0..).take(script.log.players.len()).map(Seat));
        for (seat, player) in seats().zip(&script.log.players) {
            // Such a card's text works from a hand.
            let hidden = rules.cards_of(seat).filter(|&card| {
                rules.cards.text(card).topics.contains(Topics::TRIGGERS) && works_unplayed(rules, card)
            });
            player.start.into_iter().chain(hidden).for_each(|card| self.arrive(rules, 0, seat, card));
        }
        for (_, seat, placing) in &script.log.placings {
            if let Placing::Building { card, .. }
            | Placing::Unit { card, .. }
            | Placing::Attached { card, .. } = placing
            {
                self.arrive(rules, 0, *seat, *card);
            }
        }
        for (at, Entry { line: _, seat, statement }) in script.entries.iter().enumerate() {
            if let Statement::Buy { card, at: _, on: _, pay: _ } = statement {
                self.arrive(rules, at, *seat, *card);
            }
        }
        let mut seen = HashSet::default();
        while let Some(&(you, source, at)) = self.arrived.iter().find(|arrival| !seen.contains(*arrival)) {
            seen.insert((you, source, at));
            for footprint in rules.cards.text(source).clauses.iter().map(Footprint::of) {
                let tokens: Vec<_> =
                    footprint.tokens.iter().filter_map(|token| rules.cards.token(&token.name)).collect();
                // A keyword that makes tokens may be given to another player's card.
                let owners =
                    seats().filter(|&seat| seat == you || footprint.topics.contains(Topics::KEYWORDS));
                let made = owners.flat_map(|seat| tokens.iter().map(move |&card| (seat, card)));
                let is_summoned = |&(seat, card): &(Seat, CardId)| {
                    footprint.summons.iter().any(|filter| may_fit(rules, filter, you, seat, card))
                };
                let summoned = seats()
                    .flat_map(|seat| rules.cards_of(seat).map(move |card| (seat, card)))
                    .filter(is_summoned);
                made.chain(summoned).for_each(|(seat, card)| self.arrive(rules, at, seat, card));
                self.has_arrivals |=
                    !tokens.is_empty() || footprint.written().contains(Aspects::PRESENCE | Aspects::HIDDEN);
            }
        }
    }

    fn arrive(&mut self, rules: &Rules<'_>, at: usize, seat: Seat, card: CardId) {
        if !self.parts.contains_key(&(seat, card)) {
            let is_building = rules.cards[card].kind == Kind::Building;
            self.parts.insert(
                (seat, card),
                if is_building { Parts::base(seat) } else { Parts::units(self.arrived.len()) },
            );
            return self.arrived.push((seat, card, at));
        }
        for (_, _, first) in self.arrived.iter_mut().filter(|(owner, of, _)| (*owner, *of) == (seat, card)) {
            *first = at.min(*first);
        }
    }

    pub fn cards(&self, seat: Seat, card: CardId) -> Parts {
        self.parts.get(&(seat, card)).copied().unwrap_or_default()
    }

    pub(super) fn matching(&self, fits: impl Fn(Seat, CardId) -> bool) -> Parts {
        self.arrived
            .iter()
            .filter(|&&(seat, card, _)| fits(seat, card))
            .map(|&(seat, card, _)| self.cards(seat, card))
            .collect()
    }

    fn anyones(&self, name: Mention) -> Parts {
        self.matching(|seat, card| card == name.card && name.owner.is_none_or(|owner| owner == seat))
    }

    pub(super) fn need(&mut self, at: usize, these: Parts, those: Parts) {
        if these != Parts::NONE && those != Parts::NONE {
            self.earliest.entry((these, those)).and_modify(|first| *first = at.min(*first)).or_insert(at);
        }
    }

    fn tie(&mut self, at: usize, parts: Parts) -> Parts {
        self.need(at, parts, parts);
        parts
    }

    /// What a choice in a card's text can change.
    pub fn written_by(&self, seat: Seat, card: CardId) -> Parts {
        self.written.get(&(seat, card)).copied().unwrap_or(Parts::ALL)
    }

    /// What the damage of some cards depends on, by this entry.
    fn damage_of(&self, at: usize, cards: Parts) -> Parts {
        self.lenders
            .iter()
            .filter(|&&(from, about, _)| from <= at && about.meets(cards))
            .map(|&(_, _, needs)| needs)
            .collect()
    }

    fn attach(
        &mut self,
        script: &Script<'_>,
        at: usize,
        seat: Seat,
        card: CardId,
        host: Option<Mention>,
    ) -> Parts {
        let is_own = script.whose_host(card) == crate::judge::reading::Whose::Own;
        let is_meant = |owner, of| (owner == seat || !is_own) && host.is_none_or(|host| host.card == of);
        self.tie(at, self.matching(is_meant) | self.cards(seat, card))
    }

    /// Notes what an entry makes depend on what, and returns what its open details can change.
    fn note(
        &mut self,
        script: &Script<'_>,
        at: usize,
        Entry { line: _, seat, statement }: &Entry<'_>,
    ) -> Parts {
        let (rules, seat) = (&script.rules, *seat);
        let own = |this: &Self, names: &[Mention]| {
            names.iter().map(|name| this.cards(seat, name.card)).collect::<Parts>()
        };
        let payment = if statement.shares().is_some() { Parts::resources(seat) } else { Parts::NONE };
        let subject = match statement {
            Statement::Buy { card, at: _, on, pay: _ } if rules.cards.text(*card).is_attachment() => {
                self.attach(script, at, seat, *card, *on)
            }
            Statement::Buy { card, at: _, on: _, pay: _ } => self.cards(seat, *card),
            Statement::Attach { number: _, card, on } => self.attach(script, at, seat, *card, Some(*on)),
            Statement::PlaceUnit { card, number: _, base, at: _, banner } => {
                self.send(at, self.cards(seat, *card), banner.unwrap_or(seat));
                self.send(at, self.cards(seat, *card), *base)
            }
            Statement::Maneuver { units, to: base } => self.send(at, own(self, units), *base),
            Statement::Clash { base, left, right, open } => {
                let open = match open {
                    Entering::Named(units) => own(self, units),
                    Entering::Any(_) => {
                        self.matching(|owner, card| owner == seat && rules.cards[card].kind == Kind::Unit)
                    }
                };
                self.send(at, own(self, left) | own(self, right) | open, *base)
            }
            Statement::Fire { shooter, target } => {
                let others = self.matching(|owner, card| {
                    owner != seat && card == target.card && target.owner.is_none_or(|o| o == owner)
                });
                let (targets, shooters) = (self.tie(at, others), own(self, &[*shooter]));
                // A token's damage is its own, and not that of its name.
                let printed = if rules.makes_token(shooter.card) { shooters } else { Parts::NONE };
                self.need(at, targets, self.damage_of(at, shooters) | printed);
                targets | shooters
            }
            Statement::Use { card, ability: _, on: _, draw: _, pay: _ } => {
                let uses = self.uses.get(&(seat, card.card)).cloned().unwrap_or_default();
                uses.iter().for_each(|&(writes, needs)| self.need(at, writes, needs));
                uses.iter().map(|&(writes, _)| writes).collect::<Parts>() | own(self, &[*card])
            }
            Statement::Manage { drop: cards, pay: _ } => {
                self.need(
                    at,
                    own(self, cards),
                    if self.moves_on_deck { Parts::hidden(seat) } else { Parts::NONE },
                );
                own(self, cards)
            }
            Statement::Intercept { enemy: _, with: cards } | Statement::Choose { act: _, cards } => {
                own(self, cards)
            }
            Statement::Repair { card, pay: _ }
            | Statement::Sell { card, gain: _ }
            | Statement::Move { unit: card, from: _, to: _ }
            | Statement::Retreat { unit: card, to: _ } => own(self, &[*card]),
            Statement::SetEnergy { card, number: _, energy: _ } => self.cards(seat, *card),
            Statement::Expect(Fact::Resources(card, _)) => {
                let owners = self
                    .arrived
                    .iter()
                    .filter(|&&(owner, of, _)| of == card.card && card.owner.is_none_or(|o| o == owner));
                self.tie(at, owners.map(|&(owner, _, _)| Parts::resources(owner)).collect())
            }
            Statement::Because { card: _, fact: _ } | Statement::BecauseOf(_) => self.tie(at, Parts::ALL),
            // How far such a line takes the turn depends on whether its trigger has already run.
            Statement::Trigger { card: _, is_declined: _, on: _, draw: _, pay: _ } | Statement::Result(_) => {
                Parts::ALL
            }
            // Which cards an unwritten cycle recycles may set off triggers.
            Statement::Cycle { cards: _, draw: _ } if rules.has(Topics::RECYCLING) => Parts::ALL,
            Statement::Turn { from: _ }
            | Statement::Cycle { cards: _, draw: _ }
            | Statement::OnDeck { cards: _, draw: _ }
            | Statement::Pass
            | Statement::Concede
            | Statement::AgreeDraw
            | Statement::Expect(_)
            | Statement::Bill { by: _, verb: _ }
            | Statement::Resolve => Parts::NONE,
        };
        subject | payment
    }

    fn send(&mut self, at: usize, units: Parts, base: Seat) -> Parts {
        self.need(at, units, Parts::base(base));
        units
    }

    /// What the open details of this entry can change.
    pub fn open(&self, at: usize) -> Parts {
        self.named[at].1
    }

    /// `parts`, with all that they have come to depend on by this entry.
    pub fn close(&self, at: usize, mut parts: Parts) -> Parts {
        let needs = &self.needs[..self.needs.partition_point(|&(from, _, _)| from <= at)];
        loop {
            let before = parts;
            for &(_, these, those) in needs {
                parts |= if parts.meets(these) { those } else { Parts::NONE };
            }
            if parts == before {
                return parts;
            }
        }
    }

    /// What the check that failed looked at, before [`Blame::close`].
    pub fn of(&self, script: &Script<'_>, at: usize, failure: Failure) -> Parts {
        let ((named, open), Entry { line: _, seat, statement }) = (self.named[at], &script.entries[at]);
        let of_name = |name: Mention| {
            let is_anyones = matches!(
                statement,
                Statement::Fire { .. } | Statement::Use { .. } | Statement::Expect(_) | Statement::Buy { .. }
            );
            if is_anyones { self.anyones(name) } else { self.cards(name.owner.unwrap_or(*seat), name.card) }
        };
        let looked_at = match failure {
            _ if matches!(statement, Statement::Because { .. } | Statement::Trigger { .. }) => Parts::ALL,
            Failure::Broke(violation) => self.of_violation(script, at, violation),
            Failure::Untrue(Fact::Damage(name, _)) => of_name(name) | self.damage_of(at, of_name(name)),
            Failure::Absent(name)
            | Failure::Untrue(
                Fact::Gone(name)
                | Fact::At(name, _)
                | Fact::Energy(name, _)
                | Fact::Speed(name, _)
                | Fact::Counters(name, _),
            ) => of_name(name),
            Failure::NoSuchPlace { base, spot: _ } => open | Parts::base(base),
            Failure::Untrue(Fact::Total(_)) => Parts::resources(*seat),
            Failure::Untrue(Fact::Resources(_, _)) => open,
            Failure::WrongResult(_) => Parts::BASES,
            Failure::NoText(_) | Failure::Unworkable(_) | Failure::Position(_) => Parts::ALL,
        };
        // All that text can allow of the turn's order is a further option or purchase.
        let is_further = matches!(failure, Failure::Broke(Violation::SecondOption { now: _ }));
        let aspects = failure.aspects(statement) - if is_further { Aspects::empty() } else { Aspects::TURN };
        let applies = |permit: &&Permit| {
            permit.aspects.intersects(aspects) && (permit.about == Parts::ALL || permit.about.meets(named))
        };
        looked_at | self.permits.iter().filter(applies).map(|permit| permit.needs).collect()
    }

    fn of_violation(&self, script: &Script<'_>, at: usize, violation: Violation) -> Parts {
        use Violation::*;
        let ((named, open), Entry { line: _, seat, statement }) = (self.named[at], &script.entries[at]);
        match violation {
            // A `trigger` line may take the turn further in one reading than in another.
            StepPassed { .. } | SecondOption { .. } | AbilityOutOfTurn if script.log.has_triggers => {
                Parts::ALL
            }
            // Where a player's being out would change these, that player's line fails anyway.
            NotActive
            | NoClash
            | StepPassed { .. }
            | SecondOption { .. }
            | AbilityOutOfTurn
            | CycleTooMany(_) => Parts::NONE,
            NoIntercepts | ChoseLate | ChoseOutOfOrder { .. } | ShotAfterMove => Parts::NONE,
            OutOfOrder { .. } if script.log.players.len() == 2 => Parts::NONE,
            GameOver | OutOfOrder { .. } | PlayerOut | WrongBanner(_) => Parts::BASES,
            // A trigger's own draws and payments may be another player's.
            HandTooSmall { .. }
            | NotInHand(_)
            | WrongDraw { .. }
            | CannotDraw(_)
            | WrongPayment { .. }
            | CannotPayThus
                if script.rules.has(Topics::TRIGGERS)
                    && (script.log.has_triggers || matches!(violation, NotInHand(_))) =>
            {
                Parts::ALL
            }
            HandTooSmall { .. } | NotInHand(_) | WrongDraw { .. } | CannotDraw(_) | NotOnDeck(_) => {
                Parts::hidden(*seat)
            }
            WrongPayment { .. } | CannotPay { .. } | CannotPayThus | GainOverCap | GainTooMuch { .. } => {
                Parts::resources(*seat)
            }
            CannotManage { .. } if matches!(statement, Statement::Manage { .. } | Statement::Bill { .. }) => {
                Parts::resources(*seat)
            }
            NotInBuildingDeck(_) | WrongPlace { .. } => Parts::base(*seat),
            NoGrant(_) => {
                self.matching(|owner, card| owner == *seat && !script.rules.cards[card].grants.is_empty())
            }
            NotADefender(_) | MovedAlready(_) | TooFar { .. } | NotOnBorder(_) | CannotIntercept(_) => open,
            NoBanner { .. } | DefenderRetreats(_) | TooSlowToRetreat { .. } => open,
            NotInClash(_) | Acted { .. } | WrongTarget(_) => match statement {
                Statement::Fire { shooter: _, target } if matches!(violation, WrongTarget(_)) => {
                    self.anyones(*target)
                }
                Statement::Fire { shooter, target: _ } => self.cards(*seat, shooter.card),
                _ => open,
            },
            Forbidden { .. }
                if matches!(
                    statement,
                    Statement::Fire { .. } | Statement::Move { .. } | Statement::Maneuver { .. }
                ) =>
            {
                named
            }
            NothingToDrop(_) => named | Parts::hidden(*seat),
            SecondUnique(_) => named,
            _ => Parts::ALL,
        }
    }
}

/// Whether a card has a trigger for its own being recycled or put on deck.
fn works_unplayed(rules: &Rules<'_>, card: CardId) -> bool {
    rules
        .cards
        .text(card)
        .clauses
        .iter()
        .any(|clause| Footprint::of(clause).read().contains(Aspects::PRESENCE | Aspects::HIDDEN))
}
