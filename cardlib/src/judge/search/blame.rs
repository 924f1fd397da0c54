//! Which parts of the game a failure depends on, so that the search retries only details that could matter.
//!
//! A part is a player's base, resources or hidden cards, or all their units of one name. Blaming too
//! much only costs time. Blaming too little would convict a legal game, so whatever is not plainly
//! narrower blames everything.

use std::ops::{BitOr, BitOrAssign};

use foldhash::HashMap;

use crate::card::text::{Clause, Effect, Stat, Whom};
use crate::card::{CardId, Kind};
use crate::game::{Rules, Seat, Violation};
use crate::judge::log::{Deed, Entry, Fact, Mention, Placing};
use crate::judge::script::Script;
use crate::judge::world::Fault;

/// A set of parts, one bit each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Parts(u128);

/// Three for each of six players. The rest are for units, and names share one when they run out.
const PLAYER_BITS: usize = 18;

impl Parts {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);
    pub const BASES: Self = Self(0b11_1111);

    pub fn base(seat: Seat) -> Self {
        Self(1 << seat.0)
    }

    pub fn purse(seat: Seat) -> Self {
        Self::purses(1 << seat.0)
    }

    pub fn purses(seats: u8) -> Self {
        Self(u128::from(seats) << 6)
    }

    pub fn hidden(seat: Seat) -> Self {
        Self(1 << (12 + seat.0))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Parts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Parts {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Self> for Parts {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

#[derive(Debug, Default)]
pub(super) struct Blame {
    /// The part of each card that a player ever has in play.
    parts: HashMap<(Seat, CardId), Parts>,
    /// Those cards, in the order of their first arrival.
    arrived: Vec<(Seat, CardId)>,
    /// From this entry on, what becomes of any of the first parts depends on the second.
    needs: Vec<(usize, Parts, Parts)>,
    /// For each entry, the parts that it names, and those that its open details can change.
    named: Vec<(Parts, Parts)>,
}

impl Blame {
    pub fn new(script: &Script<'_>) -> Self {
        let (mut blame, rules) = (Self::default(), &script.rules);
        for (seat, player) in (0..).map(Seat).zip(&script.log.players) {
            blame.need(0, Parts::purse(seat), Parts::base(seat));
            player.start.into_iter().for_each(|card| blame.arrive(rules, 0, seat, card));
        }
        for (_, seat, placing) in &script.log.placings {
            if let Placing::Building { card, .. }
            | Placing::Unit { card, .. }
            | Placing::Attached { card, .. } = placing
            {
                blame.arrive(rules, 0, *seat, *card);
            }
        }
        for (at, entry) in script.entries.iter().enumerate() {
            let open = blame.note(rules, at, entry);
            let named = entry.deed.mentions().into_iter().map(|name| blame.anyones(name)).collect();
            blame.named.push((named, open));
        }
        blame
    }

    pub fn cards(&self, seat: Seat, card: CardId) -> Parts {
        self.parts.get(&(seat, card)).copied().unwrap_or_default()
    }

    fn matching(&self, fits: impl Fn(Seat, CardId) -> bool) -> Parts {
        self.arrived
            .iter()
            .filter(|&&(seat, card)| fits(seat, card))
            .map(|&(seat, card)| self.cards(seat, card))
            .collect()
    }

    fn anyones(&self, name: Mention) -> Parts {
        self.matching(|seat, card| card == name.card && name.owner.is_none_or(|owner| owner == seat))
    }

    fn need(&mut self, at: usize, these: Parts, those: Parts) {
        if those != Parts::NONE && !self.needs.iter().any(|&(_, a, b)| (a, b) == (these, those)) {
            self.needs.push((at, these, those));
        }
    }

    fn arrive(&mut self, rules: &Rules<'_>, at: usize, seat: Seat, card: CardId) {
        if self.parts.contains_key(&(seat, card)) {
            return;
        }
        let is_building = rules.cards[card].kind == Kind::Building;
        let part = if is_building {
            Parts::base(seat)
        } else {
            Parts(1 << (PLAYER_BITS + self.arrived.len() % (128 - PLAYER_BITS)))
        };
        self.parts.insert((seat, card), part);
        self.arrived.push((seat, card));
        self.need(at, part, Parts::base(seat));
        let text = rules.cards.text(card);
        if text
            .sentences
            .iter()
            .any(|s| matches!(s.says, Clause::Produces(_) | Clause::Manage(_) | Clause::Cost { .. }))
        {
            self.need(at, Parts::purse(seat), part);
        }
        if !is_building && (text.is_attachment() || rules.house.recycle_destroyed) {
            self.need(at, Parts::hidden(seat), part);
        }
        for (owner, other) in self.arrived.clone().into_iter().filter(|&(owner, _)| owner == seat) {
            let lenders = self.lenders(rules, owner, other, |stat| stat != Stat::Damage);
            self.need(at, self.cards(owner, other), lenders);
        }
    }

    /// What some of this card's numbers depend on. An attachment is tied to its host elsewhere.
    fn lenders(&self, rules: &Rules<'_>, seat: Seat, card: CardId, wanted: impl Fn(Stat) -> bool) -> Parts {
        let mut parts = Parts::NONE;
        for &(_, lender) in self.arrived.iter().filter(|&&(owner, _)| owner == seat) {
            for sentence in &rules.cards.text(lender).sentences {
                let may_lend = match sentence.says {
                    Clause::Bonus { to: Whom::Yours(group), stat, .. } => {
                        wanted(stat) && group.holds(&rules.cards[card])
                    }
                    Clause::Bonus { to: Whom::Host, stat, .. } => {
                        wanted(stat) && self.are_tied(seat, card, lender)
                    }
                    Clause::Bonus { stat, .. }
                    | Clause::Ability { effect: Effect::Boost { stat, .. }, .. } => {
                        wanted(stat) && lender == card
                    }
                    _ => false,
                };
                if may_lend {
                    parts |= self.cards(seat, lender)
                        | if sentence.efficient { Parts::purse(seat) } else { Parts::NONE };
                }
            }
        }
        parts
    }

    fn are_tied(&self, seat: Seat, host: CardId, attachment: CardId) -> bool {
        let (host, attachment) = (self.cards(seat, host), self.cards(seat, attachment));
        self.needs
            .iter()
            .any(|&(_, these, those)| these == those && these.meets(host) && these.meets(attachment))
    }

    fn tie(&mut self, at: usize, parts: Parts) -> Parts {
        self.need(at, parts, parts);
        parts
    }

    fn attach(
        &mut self,
        rules: &Rules<'_>,
        at: usize,
        seat: Seat,
        card: CardId,
        host: Option<Mention>,
    ) -> Parts {
        let hosts =
            host.map_or_else(|| self.matching(|owner, _| owner == seat), |host| self.cards(seat, host.card));
        let is_efficient = rules.cards.text(card).sentences.iter().any(|sentence| sentence.efficient);
        self.need(at, hosts, if is_efficient { Parts::purse(seat) } else { Parts::NONE });
        self.tie(at, hosts | self.cards(seat, card))
    }

    /// Notes what an entry makes depend on what, and returns what its open details can change.
    fn note(&mut self, rules: &Rules<'_>, at: usize, entry: &Entry<'_>) -> Parts {
        let Entry { seat, ref deed, .. } = *entry;
        let own = |this: &Self, names: &[Mention]| {
            names.iter().map(|name| this.cards(seat, name.card)).collect::<Parts>()
        };
        let purse = if deed.shares().is_some() { Parts::purse(seat) } else { Parts::NONE };
        let subject = match deed {
            Deed::Buy { card, on, .. } => {
                self.arrive(rules, at, seat, *card);
                if rules.cards.text(*card).is_attachment() {
                    self.attach(rules, at, seat, *card, *on)
                } else {
                    self.cards(seat, *card)
                }
            }
            Deed::Attach { card, on, .. } => self.attach(rules, at, seat, *card, Some(*on)),
            Deed::Stand { card, base, banner, .. } => {
                self.need(
                    at,
                    self.cards(seat, *card),
                    Parts::base(*base) | Parts::base(banner.unwrap_or(seat)),
                );
                self.cards(seat, *card)
            }
            Deed::Maneuver { units, to: base } => self.send(at, own(self, units), *base),
            Deed::Clash { base, left, right } => self.send(at, own(self, left) | own(self, right), *base),
            Deed::Fire { shooter, target } => {
                let others = self.matching(|owner, card| {
                    owner != seat && card == target.card && target.owner.is_none_or(|o| o == owner)
                });
                let targets = self.tie(at, others);
                self.need(at, targets, self.lenders(rules, seat, shooter.card, |stat| stat == Stat::Damage));
                targets | own(self, &[*shooter])
            }
            Deed::Use { card, on, .. } => {
                let aims = rules.cards.text(card.card).abilities().any(|(.., effect)| effect.needs_target());
                let targets = match on {
                    Some(target) => self.anyones(*target),
                    None if aims => self.matching(|_, _| true),
                    None => Parts::NONE,
                };
                let has_choice = rules.cards.text(card.card).ability_count() > 1;
                let paid_and_drawn =
                    if has_choice { Parts::purse(seat) | Parts::hidden(seat) } else { Parts::NONE };
                self.tie(at, targets) | own(self, &[*card]) | paid_and_drawn
            }
            Deed::Manage { drop: cards, .. }
            | Deed::Intercept { with: cards, .. }
            | Deed::Choose { cards, .. } => own(self, cards),
            Deed::Repair { card, .. }
            | Deed::Sell { card, .. }
            | Deed::Move { unit: card, .. }
            | Deed::Retreat { unit: card, .. } => own(self, &[*card]),
            Deed::Wound { card, .. } => self.cards(seat, *card),
            Deed::Expect(Fact::Resources(card, _)) => {
                let owners = self
                    .arrived
                    .iter()
                    .filter(|&&(owner, of)| of == card.card && card.owner.is_none_or(|o| o == owner));
                let is_own = card.owner.is_none() && self.cards(seat, card.card) != Parts::NONE;
                let purses = if is_own {
                    Parts::purse(seat)
                } else {
                    owners.map(|&(owner, _)| Parts::purse(owner)).collect()
                };
                self.tie(at, purses)
            }
            Deed::Because { .. } => self.tie(at, Parts::ALL),
            _ => Parts::NONE,
        };
        subject | purse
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
        let needs = &self.needs[..self.needs.partition_point(|&(from, ..)| from <= at)];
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
    pub fn of(&self, script: &Script<'_>, at: usize, fault: Fault) -> Parts {
        use Violation::*;
        let ((named, open), Entry { seat, deed, .. }) = (self.named[at], &script.entries[at]);
        let of_name = |name: Mention| match deed {
            Deed::Fire { .. } | Deed::Use { .. } | Deed::Expect(_) => self.anyones(name),
            _ => self.cards(name.owner.unwrap_or(*seat), name.card),
        };
        match fault {
            Fault::Broke(violation) => match violation {
                // Where a player's being out would change these, that player's line fails anyway.
                NotActive
                | NoClash
                | StepPassed { .. }
                | SecondOption { .. }
                | AbilityOutOfTurn
                | CycleTooMany(_) => Parts::NONE,
                NoIntercepts
                | ChoseLate
                | ChoseOutOfOrder { .. }
                | ShotAfterMove
                | NotOnDeck(_)
                | GainTooMuch { .. } => Parts::NONE,
                OutOfOrder { .. } if script.log.players.len() == 2 => Parts::NONE,
                GameOver | OutOfOrder { .. } | PlayerOut | WrongBanner(_) => Parts::BASES,
                HandTooSmall { .. } | NotInHand(_) | WrongDraw { .. } | CannotDraw(_) => Parts::hidden(*seat),
                WrongPayment { .. }
                | CannotPay { .. }
                | CannotPayThus
                | CannotManage { .. }
                | GainOverCap => Parts::purse(*seat),
                NotInBuildingDeck(_) | WrongPlace { .. } => Parts::base(*seat),
                NoGrant(_) => {
                    self.matching(|owner, card| owner == *seat && !script.rules.cards[card].grants.is_empty())
                }
                NotADefender(_)
                | MovedAlready(_)
                | TooFar { .. }
                | NotOnBorder(_)
                | CannotIntercept(_)
                | WrongHost { .. } => open,
                NoBanner { .. } | DefenderRetreats(_) | TooSlowToRetreat { .. } => open,
                NotInClash(_) | Acted { .. } | WrongTarget(_) => match deed {
                    Deed::Fire { target, .. } if matches!(violation, WrongTarget(_)) => self.anyones(*target),
                    Deed::Fire { shooter, .. } => self.cards(*seat, shooter.card),
                    _ => open,
                },
                NothingToDrop(_) | SecondUnique(_) => named,
                _ => Parts::ALL,
            },
            Fault::Absent(name)
            | Fault::Untrue(Fact::Gone(name) | Fact::At(name, _) | Fact::Energy(name, _)) => of_name(name),
            Fault::NoSuchPlace { base, .. } => open | Parts::base(base),
            Fault::Untrue(Fact::Total(_)) => Parts::purse(*seat),
            Fault::Untrue(Fact::Resources(..)) => open,
            Fault::WrongResult(_) => Parts::BASES,
            _ => Parts::ALL,
        }
    }
}
