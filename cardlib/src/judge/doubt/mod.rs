//! What unread card text could have changed, line by line.
//!
//! A verdict stands only if no unread sentence reaches it. Each sentence starts with what its own words bear
//! on, and that spreads through what happens afterwards: a shot in doubt puts a card's life in doubt.

mod aspects;
mod verdict;

use foldhash::HashSet;

pub(super) use verdict::weigh;

use super::log::{Entry, Fact, Statement};
use super::script::Script;
use crate::card::CardId;
use crate::card::text::footprint::{Aspects, Footprint};
use crate::card::text::reach::{Reach, Timing};
use crate::card::text::tree::Clause;
use crate::game::{Event, Seat, Step, Table, Verb};

/// An unread sentence: its card, and its place among that card's.
type Sentence = (CardId, usize);

/// What one sentence on one player's card puts in doubt.
#[derive(Debug, Clone, Copy)]
struct Doubt {
    sentence: Sentence,
    seat: Seat,
    reach: Reach,
    /// Whether a card's energy has been in doubt while it was being damaged.
    is_deadly: bool,
}

/// The doubts that have arisen up to some entry.
struct Doubts<'a> {
    script: &'a Script<'a>,
    /// Those that outlast their cause.
    lasting: Vec<Doubt>,
    /// The cards that are in play, or that another reading may have kept there.
    in_play: HashSet<(Seat, CardId)>,
    /// The sentences that are at work at this entry.
    active: Vec<Doubt>,
    /// Every sentence that has been at work, in the order met.
    pub met: Vec<Sentence>,
}

impl<'a> Doubts<'a> {
    pub fn new(script: &'a Script<'a>) -> Self {
        Self { script, lasting: Vec::new(), in_play: HashSet::default(), active: Vec::new(), met: Vec::new() }
    }

    /// Takes stock before an entry. `is_only_reading` says that no other table is possible.
    pub fn approach(&mut self, entry: Option<&Entry<'_>>, table: &Table, is_only_reading: bool) {
        if is_only_reading
            && !self.lasting.iter().any(|doubt| doubt.reach.changes.contains(Aspects::PRESENCE))
        {
            self.in_play.clear();
        }
        self.in_play.extend(table.pieces.iter().map(|piece| (piece.owner, piece.card)));
        let (rules, named) =
            (&self.script.rules, entry.map(|entry| entry.statement.mentions()).unwrap_or_default());
        self.active.clear();
        for (seat, card) in
            table.remaining().flat_map(|seat| rules.pool.iter().map(move |&card| (seat, card)))
        {
            let is_played = entry.is_some_and(|entry| entry.seat == seat && entry.statement.verb().is_some())
                && named.iter().any(|name| name.card == card);
            let is_on_deck = is_played || table.player(seat).on_deck.contains(&card);
            for (place, unread) in rules.cards.text(card).unread.iter().enumerate() {
                let works = |reach: &&Reach| {
                    self.in_play.contains(&(seat, card))
                        || reach.works_on_deck && is_on_deck
                        || reach.works_hidden && rules.copies(seat, card) != Some(0)
                };
                self.active.extend(unread.reach.iter().filter(works).map(|&reach| Doubt {
                    sentence: (card, place),
                    seat,
                    reach,
                    is_deadly: false,
                }));
            }
        }
        for doubt in self.active.clone() {
            self.met.extend((!self.met.contains(&doubt.sentence)).then_some(doubt.sentence));
            let is_on_table =
                self.in_play.contains(&(doubt.seat, doubt.sentence.0)) || doubt.reach.acts_on_deck;
            // Before the first turn, the position is as it says.
            match doubt.reach.timing {
                _ if table.turn.active.is_none() => {}
                Timing::Anytime if is_on_table || doubt.reach.works_hidden => self.happen(doubt),
                Timing::Standing if is_on_table => self
                    .keep(doubt, Aspects::PRESENCE | Aspects::PLACE | Aspects::OUTCOME | Aspects::COUNTERS),
                Timing::Anytime
                | Timing::Standing
                | Timing::Used
                | Timing::Arrival
                | Timing::Turn
                | Timing::Combat => {}
            }
        }
        self.spread(entry, table.turn.clash.is_some());
    }

    /// A sentence may have done what it does.
    fn happen(&mut self, doubt: Doubt) {
        self.keep(
            Doubt { is_deadly: doubt.reach.forbids.contains(Aspects::ENERGY), ..doubt },
            Aspects::all(),
        );
    }

    fn keep(&mut self, doubt: Doubt, aspects: Aspects) {
        let (changes, forbids) = (doubt.reach.changes & aspects, doubt.reach.forbids & aspects);
        match self.lasting.iter_mut().find(|kept| (kept.sentence, kept.seat) == (doubt.sentence, doubt.seat))
        {
            Some(kept) => {
                (kept.reach.changes, kept.reach.forbids) =
                    (kept.reach.changes | changes, kept.reach.forbids | forbids);
                kept.reach.is_own_card &= doubt.reach.is_own_card;
                kept.reach.is_own_player &= doubt.reach.is_own_player;
                kept.is_deadly |= doubt.is_deadly;
            }
            None if (changes | forbids).is_empty() => {}
            None => self.lasting.push(Doubt { reach: Reach { changes, forbids, ..doubt.reach }, ..doubt }),
        }
    }

    /// Spreads doubt to the cards that may have died, and through the text that is run.
    fn spread(&mut self, entry: Option<&Entry<'_>>, is_fighting: bool) {
        let cards = self.script.rules.cards;
        let is_used = |card| {
            entry.is_some_and(
                |entry| matches!(entry.statement, Statement::Use { card: used, .. } if used.card == card),
            )
        };
        let clauses = self.in_play.iter().filter(|_| !self.lasting.is_empty()).flat_map(|&(_, card)| {
            cards
                .text(card)
                .clauses
                .iter()
                .filter(move |clause| !matches!(clause, Clause::Ability(_)) || is_used(card))
        });
        let flows: Vec<_> =
            clauses.map(|clause| (Footprint::of(clause), matches!(clause, Clause::Standing(_)))).collect();
        for doubt in &mut self.lasting {
            loop {
                let mut more =
                    if doubt.is_deadly && !is_fighting { Aspects::PRESENCE } else { Aspects::empty() };
                for (footprint, is_standing) in
                    flows.iter().filter(|(footprint, _)| footprint.read().intersects(doubt.reach.changes))
                {
                    more |= footprint.written_with_prices();
                    doubt.is_deadly |= !is_standing && footprint.written().contains(Aspects::ENERGY);
                }
                if (doubt.reach.changes & doubt.reach.forbids).contains(more) {
                    break;
                }
                let Reach { changes, forbids, .. } = doubt.reach;
                doubt.reach = Reach {
                    changes: changes | more,
                    forbids: forbids | more,
                    is_own_card: false,
                    is_own_player: false,
                    ..doubt.reach
                };
            }
        }
    }

    /// Notes what an entry that has been played sets off.
    pub fn pass(&mut self, entry: &Entry<'_>, events: &[Event], after: &Table) {
        let has = |is_it: fn(&Event) -> bool| events.iter().any(is_it);
        let is_hurt = has(|event| matches!(event, Event::Damaged { .. } | Event::Left { .. }));
        let is_turn = matches!(entry.statement, Statement::Turn { from } if from < Step::Option);
        let is_combat = is_hurt
            || after.turn.clash.is_some()
            || entry.statement == Statement::Resolve
            || self
                .lasting
                .iter()
                .any(|doubt| doubt.is_deadly || doubt.reach.changes.contains(Aspects::PRESENCE));
        for doubt in self.active.clone() {
            let (card, is_named) = (doubt.sentence.0, names(entry, doubt.sentence.0));
            let is_bought =
                events.iter().any(|event| matches!(event, Event::Bought { piece } if piece.card == card));
            let is_used =
                is_named && matches!(entry.statement, Statement::Use { .. } | Statement::Trigger { .. });
            match doubt.reach.timing {
                _ if is_used => self.happen(doubt),
                Timing::Standing => self.apply_standing(doubt, entry, events),
                Timing::Anytime if is_named => self.happen(doubt),
                Timing::Arrival if is_bought => self.happen(doubt),
                Timing::Turn if is_turn => self.happen(doubt),
                Timing::Combat if is_combat => self.happen(doubt),
                Timing::Used | Timing::Arrival | Timing::Turn | Timing::Combat | Timing::Anytime => {}
            }
        }
        let is_building_lost = has(|event| matches!(event, Event::Left { piece, .. } if piece.is_building()));
        for doubt in &mut self.lasting {
            let Reach { changes, forbids, .. } = doubt.reach;
            doubt.is_deadly |= is_hurt && changes.intersects(Aspects::ENERGY | Aspects::BODY);
            // A building that may or may not stand may or may not produce, and a place in doubt may be a guard's.
            let stores = changes.contains(Aspects::PRESENCE) && (is_turn || is_building_lost)
                || changes.intersects(Aspects::PRICES | Aspects::UPKEEP | Aspects::ON_DECK)
                    && (is_turn || pays(entry));
            let more = [
                (stores, Aspects::RESOURCES),
                (changes.contains(Aspects::PRESENCE), Aspects::ENERGY | Aspects::PLACE | Aspects::HIDDEN),
            ];
            let more: Aspects =
                more.into_iter().filter_map(|(holds, aspects)| holds.then_some(aspects)).collect();
            let is_own_player = doubt.reach.is_own_player && !changes.contains(Aspects::PRESENCE);
            doubt.reach =
                Reach { changes: changes | more, forbids: forbids | more, is_own_player, ..doubt.reach };
            // Once the log shows that a player has no resources, their resources are no longer in doubt.
            if matches!(entry.statement, Statement::Expect(Fact::Total(0)))
                && is_own_player
                && doubt.seat == entry.seat
            {
                (doubt.reach.changes, doubt.reach.forbids) =
                    (changes - Aspects::RESOURCES, forbids - Aspects::RESOURCES);
            }
        }
    }

    /// Standing text leaves a doubt behind only where something happens that it could change.
    fn apply_standing(&mut self, doubt: Doubt, entry: &Entry<'_>, events: &[Event]) {
        let Reach { changes, is_own_card, is_own_player, .. } = doubt.reach;
        let (card, is_theirs) = (doubt.sentence.0, !is_own_player || doubt.seat == entry.seat);
        let is_about_it = !is_own_card || names(entry, card);
        let is_struck = |event: &Event| match event {
            Event::Damaged { piece, by, .. } => !is_own_card || [piece.card, by.card].contains(&card),
            Event::Repaired { piece, .. } => !is_own_card || piece.card == card,
            Event::Left { .. } => changes.contains(Aspects::BODY),
            _ => false,
        };
        let has = |is_it: fn(&Event) -> bool| events.iter().any(is_it);
        let gains = has(|event| matches!(event, Event::Produced { .. } | Event::Gained { .. })) && is_theirs;
        let is_billed = changes.contains(Aspects::UPKEEP)
            && is_theirs
            && has(|event| matches!(event, Event::Managed { .. }));
        let is_priced =
            is_billed || changes.contains(Aspects::PRICES) && is_theirs && is_about_it && pays(entry);
        let rows = [
            (gains, Aspects::RESOURCES),
            (is_theirs && entry.statement.verb().is_some(), Aspects::HIDDEN | Aspects::ON_DECK),
            (events.iter().any(is_struck), Aspects::ENERGY),
        ];
        self.keep(doubt, rows.into_iter().filter_map(|(holds, aspects)| holds.then_some(aspects)).collect());
        // Who takes part in an intercept is the only place that a permission can change.
        let is_intercept =
            changes.contains(Aspects::ATTACKING) && matches!(entry.statement, Statement::Intercept { .. });
        for (_, aspects) in [(is_priced, Aspects::RESOURCES), (is_intercept, Aspects::PLACE)]
            .into_iter()
            .filter(|(holds, _)| *holds)
        {
            self.keep(
                Doubt { reach: Reach { changes: aspects, forbids: aspects, ..doubt.reach }, ..doubt },
                aspects,
            );
        }
    }

    /// The first sentence that could, at this entry, take away one of `needs` or change one of `changed`.
    fn reaching(&self, entry: &Entry<'_>, needs: Aspects, changed: Aspects) -> Option<Sentence> {
        let is_anyones = matches!(
            entry.statement,
            Statement::Expect(Fact::Resources(_, _)) | Statement::Trigger { .. } | Statement::Because { .. }
        );
        let is_damage = matches!(entry.statement, Statement::Expect(Fact::Damage(_, _)));
        let reaches = |doubt: &Doubt, among: Aspects| {
            let Reach { changes, forbids, is_own_card, is_own_player, .. } = doubt.reach;
            let mut hit = (forbids & needs | changes & changed) & among;
            if is_own_card && !names(entry, doubt.sentence.0) {
                hit &= Aspects::STATE | Aspects::UPKEEP;
            }
            if is_own_player && doubt.seat != entry.seat && !is_anyones {
                hit -= Aspects::RESOURCES
                    | Aspects::HIDDEN
                    | Aspects::ON_DECK
                    | Aspects::PRICES
                    | Aspects::UPKEEP;
            }
            !hit.is_empty()
        };
        let is_live = |doubt: &&Doubt| {
            let is_used = matches!(entry.statement, Statement::Use { card, .. } | Statement::Trigger { card, .. } if card.card == doubt.sentence.0);
            let permissions = Aspects::all() - Aspects::STATE;
            match doubt.reach.timing {
                // Whatever the sentence says, the line may be its use.
                _ if is_used => {
                    changed.intersects(Aspects::ABILITIES | Aspects::PRESENCE)
                        || reaches(doubt, Aspects::all()) && doubt.reach.timing == Timing::Used
                }
                Timing::Standing if is_damage => reaches(doubt, Aspects::all()),
                Timing::Standing => reaches(doubt, permissions | Aspects::HIDDEN | Aspects::ON_DECK),
                Timing::Anytime => reaches(doubt, permissions),
                Timing::Arrival | Timing::Turn | Timing::Combat | Timing::Used => {
                    entry.statement.is_setup() && reaches(doubt, Aspects::BODY)
                }
            }
        };
        let lasting = self.lasting.iter().filter(|doubt| reaches(doubt, Aspects::all()));
        // The line's own cards are the likeliest to be meant.
        self.active
            .iter()
            .filter(is_live)
            .chain(lasting)
            .min_by_key(|doubt| !names(entry, doubt.sentence.0))
            .map(|doubt| doubt.sentence)
    }

    /// A sentence that could forbid or falsify an entry that is otherwise legal. `events` are the entry's.
    pub fn against(&self, entry: &Entry<'_>, events: &[Event], is_first_turn: bool) -> Option<Sentence> {
        let (needs, claims) = entry.statement.aspects();
        let is_owed = events.iter().any(|event| matches!(event, Event::Managed { bill: 1.., .. }));
        let needs = match entry.statement {
            Statement::Turn { .. } if is_first_turn => return None,
            Statement::Bill { .. } => {
                (needs - Aspects::OUTCOME) | if is_owed { Aspects::RESOURCES } else { Aspects::empty() }
            }
            _ => needs,
        };
        self.reaching(entry, needs, claims)
    }

    /// A sentence that could excuse faults that bear on these aspects.
    pub fn because_of(&self, entry: &Entry<'_>, aspects: Aspects) -> Option<Sentence> {
        self.reaching(entry, Aspects::empty(), aspects)
    }

    /// A sentence on a card of the position that bears on these aspects.
    pub fn in_position(&self, aspects: Aspects) -> Option<Sentence> {
        self.active.iter().find(|doubt| doubt.reach.changes.intersects(aspects)).map(|doubt| doubt.sentence)
    }

    /// Whether the game could have ended otherwise.
    pub fn reach_the_outcome(&self) -> bool {
        self.lasting.iter().any(|doubt| {
            doubt.is_deadly || doubt.reach.changes.intersects(Aspects::PRESENCE | Aspects::OUTCOME)
        })
    }
}

fn names(entry: &Entry<'_>, card: CardId) -> bool {
    entry.statement.mentions().iter().any(|name| name.card == card)
}

fn pays(entry: &Entry<'_>) -> bool {
    matches!(entry.statement.verb(), Some(Verb::Buy | Verb::Repair | Verb::Sell | Verb::Use))
}
