//! Conditions, and amounts that are counted.

use super::{Bindings, DEPTH, Evaluator};
use crate::card::text::tree::{
    Amount, Condition, Count, Counted, Figure, Filter, Outnumber, Referent, Since, Stat, Test, Zone,
};
use crate::game::marks::{Happened, Marking, Past};
use crate::game::{Did, EFFICIENT, Piece, Seat};

impl Evaluator<'_> {
    #[inline]
    pub fn all_hold(&self, conditions: &[Condition], bindings: &Bindings<'_>) -> bool {
        conditions.iter().all(|condition| self.holds(condition, bindings))
    }

    pub fn holds(&self, condition: &Condition, bindings: &Bindings<'_>) -> bool {
        let (table, you) = (self.table, bindings.this.owner);
        match condition {
            Condition::Efficient => self.is_efficient(bindings.this),
            Condition::Is(card, test) => {
                self.referent(*card, bindings).is_some_and(|card| self.passes(test, card, bindings))
            }
            Condition::IsA(card, filter) => {
                self.referent(*card, bindings).is_some_and(|card| self.fits(filter, card, bindings))
            }
            Condition::Compare(count, comparison) if *count == Count::YourResources => {
                self.compare(*comparison, you, None)
            }
            Condition::Compare(count, comparison) => comparison.holds(self.count(count, bindings)),
            Condition::Outnumber(Outnumber { cards, has_more, than_each }) => {
                let count =
                    |seat| table.owned_by(seat).filter(|piece| self.fits(cards, piece, bindings)).count();
                let (own, mut opponents) = (count(you), table.remaining().filter(|&seat| seat != you));
                let holds = |seat| if *has_more { own > count(seat) } else { own < count(seat) };
                if *than_each { opponents.all(holds) } else { opponents.any(holds) }
            }
            Condition::Rolled(least, most) => (*least..=*most).contains(&bindings.roll),
            Condition::OnDeck => bindings.this.zone == Zone::OnDeck,
            Condition::YourTurn => table.turn.active == Some(you),
            Condition::InClash => table.turn.clash.is_some(),
            Condition::Attacked => self
                .since(Since::YourLastTurn, you)
                .any(|past| (past.seat, past.what) == (you, Happened::WasAttacked)),
            Condition::Done => bindings.is_done,
            Condition::Not(condition) => !self.holds(condition, bindings),
        }
    }

    /// The resources from which a card's Efficient text holds.
    pub fn threshold(&self, piece: &Piece) -> u32 {
        let usual = i32::from(EFFICIENT);
        let is_fixed = !self.rules.has(Figure::Threshold) || self.depth >= DEPTH;
        if is_fixed {
            usual
        } else {
            self.deeper().adjusted(Figure::Threshold, self.table.bearer(piece), usual, None)
        }
        .unsigned_abs()
    }

    pub fn is_efficient(&self, piece: &Piece) -> bool {
        self.is_unpaid && self.table.marked(piece.id, &Marking::WasEfficient) > 0
            || self
                .table
                .home_building(piece)
                .is_some_and(|home| self.counts.holds(home.owner, Some(home.id), self.threshold(piece)))
    }

    pub fn amount(&self, amount: &Amount, bindings: &Bindings<'_>) -> i32 {
        let Counted { times, per, of, rounds_up, most } = match amount {
            Amount::Fixed(number) => return (*number).into(),
            Amount::Counted(counted) => &**counted,
        };
        let (count, per) = (self.count(of, bindings).clamp(0, 9_999), i32::from(*per).max(1));
        let whole = (count + if *rounds_up { per - 1 } else { 0 }) / per * i32::from(*times);
        whole.min(most.map_or(9_999, i32::from))
    }

    fn count(&self, count: &Count, bindings: &Bindings<'_>) -> i32 {
        let of = |card, figure: &dyn Fn(&Piece) -> i32| self.referent(card, bindings).map_or(0, figure);
        match count {
            Count::Cards(filter) => self.count_cards(filter, bindings) as i32,
            Count::YourResources => self.counts.resources(bindings.this.owner, None) as i32,
            Count::ResourcesOn(card) => of(*card, &|piece| {
                let building = self.table.bearer(piece);
                if let Some(departed) = self.table.departed(piece.id) {
                    departed.resources as i32
                } else if building.is_building() {
                    self.counts.resources(building.owner, Some(building.id)) as i32
                } else {
                    0
                }
            }),
            Count::Stat(stat, card) => of(*card, &|piece| self.stat(*stat, piece)),
            Count::DamageOn(card) => of(*card, &|piece| piece.wounds.into()),
            Count::Counters(counter, card) => of(*card, &|piece| {
                let departed = self.table.departed(piece.id);
                departed.map_or_else(
                    || self.table.counters(piece.id, counter),
                    |departed| departed.counters(counter),
                )
            }),
            Count::DamageDealt => bindings.damage.into(),
            Count::Bought(filter) => {
                let bought = self.table.seats().flat_map(|seat| self.bought_this_turn(seat));
                let is_among = bindings.this.did.contains(Did::ARRIVE) && !bindings.this.printed.is_token;
                self.count_unplaced(filter, bought, is_among, bindings) as i32
            }
            Count::Destroyed(filter, since) => {
                let fits = |past: &&Past| matches!(past.what, Happened::Destroyed(card) if self.fits(filter, &Piece::offered(self.rules, past.seat, card), bindings));
                self.since(*since, bindings.this.owner).filter(fits).count() as i32
            }
        }
    }

    fn count_cards(&self, filter: &Filter, bindings: &Bindings<'_>) -> usize {
        let (table, rules) = (self.table, self.rules);
        match filter.zone {
            Zone::Play => {
                // Only a count of what is attached to a card takes in what left play with it.
                let departed =
                    table.departed.iter().filter(|_| filter.names_host()).flat_map(|host| &host.attachments);
                table.pieces.iter().chain(departed).filter(|piece| self.fits(filter, piece, bindings)).count()
            }
            Zone::OnDeck => {
                let of_player = |seat| {
                    table
                        .player(seat)
                        .on_deck
                        .iter()
                        .map(move |&card| Piece::unplayed(rules, seat, card, Zone::OnDeck))
                };
                let is_among = bindings.this.zone == Zone::OnDeck;
                self.count_unplaced(filter, table.seats().flat_map(of_player), is_among, bindings)
            }
            // Of cards in hand, the grammar allows only one test: whose they are.
            Zone::Hand => {
                let is_meant = |&seat: &Seat| {
                    let any = Piece { owner: seat, ..*bindings.this };
                    filter.tests.iter().all(|test| self.passes(test, &any, bindings))
                };
                table.remaining().filter(is_meant).map(|seat| self.counts.held(seat) as usize).sum()
            }
        }
    }

    /// Counts cards that are known only by name. If this card `is_among` them, `other` leaves one copy of it out.
    fn count_unplaced(
        &self,
        filter: &Filter,
        cards: impl Iterator<Item = Piece>,
        is_among: bool,
        bindings: &Bindings<'_>,
    ) -> usize {
        let this = bindings.this;
        let mut is_pending = is_among && filter.has(&Test::OtherThan(Referent::This));
        let is_other = |piece: &Piece| {
            (piece.owner, piece.card) != (this.owner, this.card) || !std::mem::take(&mut is_pending)
        };
        cards.filter(is_other).filter(|piece| self.fits(filter, piece, bindings)).count()
    }

    pub(super) fn since(&self, since: Since, you: Seat) -> impl Iterator<Item = &Past> {
        let first = match since {
            Since::ThisTurn => self.table.turn.number,
            Since::YourLastTurn => self.table.player(you).last_turn + 1,
            Since::ThisGame => 0,
        };
        self.table.history.iter().rev().take_while(move |past| past.turn >= first)
    }

    /// A number as a test or a count sees it.
    pub(super) fn stat(&self, stat: Stat, piece: &Piece) -> i32 {
        let (printed, wounds) = (piece.printed, i32::from(piece.wounds));
        let is_printed = self.depth >= DEPTH || !piece.is_placed();
        if let Some(departed) = self.table.departed(piece.id) {
            return match stat {
                Stat::Cost => printed.cost.into(),
                Stat::Damage => departed.damage.into(),
                Stat::Speed => departed.speed.into(),
                Stat::Energy => departed.energy.into(),
            };
        }
        match stat {
            Stat::Cost => printed.cost.into(),
            Stat::Damage if is_printed => printed.damage.into(),
            Stat::Speed if is_printed => printed.speed.into(),
            Stat::Energy if is_printed => i32::from(printed.energy) - wounds,
            Stat::Damage => self.deeper().damage(piece).into(),
            Stat::Speed => self.deeper().speed(piece).into(),
            Stat::Energy => self.deeper().energy_left(piece).into(),
        }
    }
}
