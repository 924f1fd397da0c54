//! What a player might do now.

use smallvec::smallvec;

use super::maintenance::CYCLE_LIMIT;
use super::{
    Act, Action, Assumed, Cards, Cycled, Evaluator, Piece, Pieces, Rules, Seat, Side, Space, Step, Table,
    Verb,
};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{Figure, Licence};
use crate::card::{CardId, Kind};

/// Every action that the table allows, and some that resources or card text will refuse: the caller
/// tries each. Where an action takes a list, these are each card alone and all of them together.
///
/// `hand` is what the player is known to hold. Conceding and agreeing a draw are always possible,
/// and are not listed.
pub(crate) fn candidates(rules: &Rules<'_>, table: &Table, seat: Seat, hand: &[CardId]) -> Vec<Action> {
    let extremes = [&Assumed(0), &Assumed(99)].map(|counts| Evaluator::new(rules, table, counts));
    let mut list = Lister { rules, table, extremes, seat, actions: Vec::new() };
    let may = |verb| extremes.iter().any(|evaluator| evaluator.check_timing(seat, verb).is_ok());
    let own = || table.owned_by(seat);
    if may(Verb::Manage) {
        list.manage();
    }
    if may(Verb::Cycle) {
        list.actions.push(Action::Cycle { cards: Cycled::Unseen(0), draw: None });
        let most = &hand[..hand.len().min(CYCLE_LIMIT as usize)];
        list.add(each_and_all(most).map(|cards| Action::Cycle { cards: Cycled::Named(cards), draw: None }));
    }
    if may(Verb::Repair) {
        let unengaged = own().filter(|piece| !piece.is_attached() && table.attacker_in(piece.base).is_none());
        list.add(unengaged.map(|piece| Action::Repair { card: piece.id, pay: None }));
    }
    if may(Verb::Move) {
        list.moves();
    }
    if may(Verb::Sell) {
        list.add(
            own()
                .filter(|piece| !piece.is_attached())
                .map(|piece| Action::Sell { card: piece.id, gain: None }),
        );
    }
    if may(Verb::Buy) {
        list.options(hand);
    }
    if may(Verb::Clash) {
        list.clashes();
    }
    if may(Verb::Fire) {
        list.shots();
    }
    if may(Verb::Use) {
        list.abilities();
    }
    if may(Verb::Turn) {
        list.actions.push(Action::Turn { from: Step::Produce });
    }
    list.actions
}

/// Each different item alone, then all together.
fn each_and_all<A: smallvec::Array<Item: Copy + PartialEq>>(
    items: &[A::Item],
) -> impl Iterator<Item = smallvec::SmallVec<A>> {
    let each = items.iter().enumerate().filter(|&(at, item)| !items[..at].contains(item));
    each.map(|(_, &item)| smallvec![item]).chain((items.len() > 1).then(|| items.into()))
}

struct Lister<'a> {
    rules: &'a Rules<'a>,
    table: &'a Table,
    /// With every building empty, and with every building full.
    extremes: [Evaluator<'a>; 2],
    seat: Seat,
    actions: Vec<Action>,
}

impl<'a> Lister<'a> {
    fn add(&mut self, actions: impl IntoIterator<Item = Action>) {
        self.actions.extend(actions);
    }

    fn own(&self, wanted: impl Fn(&Piece) -> bool) -> Pieces {
        self.table.owned_by(self.seat).filter(|piece| wanted(piece)).map(|piece| piece.id).collect()
    }

    fn opponents(&self) -> impl Iterator<Item = Seat> + use<'a> {
        let seat = self.seat;
        self.table.remaining().filter(move |&other| other != seat)
    }

    fn may_do_both(&self, unit: &Piece) -> bool {
        self.extremes.iter().any(|evaluator| evaluator.is_licensed(unit, &Licence::ShootAndMove))
    }

    fn manage(&mut self) {
        self.actions.push(Action::pay_the_bill());
        // An Efficient cost may not be owed, and then that card cannot be dropped.
        for evaluator in self.extremes {
            let droppable: Vec<_> = evaluator.dues(self.seat).iter().map(|&(card, _)| card).collect();
            for action in each_and_all(&droppable).map(|drop| Action::Manage { drop, pay: None }) {
                self.actions.extend((!self.actions.contains(&action)).then_some(action));
            }
        }
    }

    fn moves(&mut self) {
        let (table, clash) = (self.table, self.table.turn.clash);
        for unit in table.owned_by(self.seat).filter(|piece| piece.is_unit()) {
            let takes_part = if clash.is_some() { table.is_in_clash(unit) } else { unit.is_defender() };
            if !takes_part || !matches!(unit.act, Act::Ready | Act::WillMove) && !self.may_do_both(unit) {
                continue;
            }
            let speed = self.extremes.map(|evaluator| evaluator.speed(unit));
            // A speed that was lent at the start of the step still holds.
            let reach = if self.rules.has(Topics::ESCORTS) {
                u16::MAX
            } else {
                speed[0].max(speed[1]).unsigned_abs()
            };
            let is_intercept = clash.is_some_and(|clash| clash.is_intercept);
            if !is_intercept {
                let last = table.border(unit.base, Side::Right).0.min(unit.space.0.saturating_add(reach));
                let spaces =
                    (unit.space.0.saturating_sub(reach)..=last).map(Space).filter(|&to| to != unit.space);
                self.add(spaces.map(|to| Action::Move { unit: unit.id, to }));
            }
            if is_intercept || unit.is_attacker() && table.retreat_distance(unit) <= reach {
                self.add([Side::Left, Side::Right].map(|to| Action::Retreat { unit: unit.id, to }));
            }
        }
    }

    fn options(&mut self, hand: &[CardId]) {
        let (rules, table, seat) = (self.rules, self.table, self.seat);
        let mut offers: Vec<_> = match rules.lists[seat.index()] {
            Some(list) => list.iter().map(|&(card, _)| card).collect(),
            // With no list any building may turn up, but only the player's own factions are worth naming.
            None => {
                let plays = |card| {
                    table.owned_by(seat).any(|p| rules.cards[p.card].faction == rules.cards[card].faction)
                };
                rules
                    .cards
                    .ids()
                    .filter(|&card| rules.cards[card].kind == Kind::Building && plays(card))
                    .collect()
            }
        };
        offers.extend(&table.player(seat).on_deck);
        offers.sort_unstable();
        offers.dedup();
        for card in offers.into_iter().filter(|&card| rules.check_offer(table, seat, card).is_ok()) {
            self.add(self.extremes[1].arrivals(seat, card).into_iter().map(|to| Action::Buy {
                card,
                to,
                pay: None,
            }));
        }
        self.add(each_and_all(hand).map(|cards: Cards| Action::OnDeck { cards, draw: None }));
        let ready =
            self.own(|unit| self.extremes.iter().any(|evaluator| evaluator.check_maneuver(unit).is_ok()));
        for to in self.opponents() {
            self.add(each_and_all(&ready).map(|units| Action::Maneuver { units, to }));
        }
        self.actions.push(Action::Pass);
    }

    fn clashes(&mut self) {
        let (table, seat, none) = (self.table, self.seat, Pieces::new);
        if table.attacker_in(seat).is_some() {
            self.actions.push(Action::Clash { base: seat, left: none(), right: none() });
        }
        let on_border = self.own(|unit| table.is_on_own_border(unit));
        for base in self.opponents() {
            if !self.own(|unit| unit.is_attacker() && unit.base == base).is_empty() {
                self.actions.push(Action::Clash { base, left: none(), right: none() });
            }
            for units in each_and_all(&self.own(|unit| unit.banner == Some(base))) {
                self.actions.push(Action::Clash { base, left: units.clone(), right: none() });
                self.actions.push(Action::Clash { base, left: none(), right: units });
            }
            if table.owned_by(base).any(|unit| unit.banner == Some(seat)) {
                self.add(each_and_all(&on_border).map(|with| Action::Intercept { enemy: base, with }));
            }
        }
    }

    fn shots(&mut self) {
        let (table, seat) = (self.table, self.seat);
        let Some(clash) = table.turn.clash.filter(|clash| !clash.moved) else { return };
        let is_free = |piece: &Piece| table.is_in_clash(piece) && piece.act == Act::Ready;
        let may_fire_again = |piece: &Piece| {
            piece.act == Act::Fired && self.rules.has(Figure::Shots)
                || piece.act == Act::WillMove && self.may_do_both(piece)
        };
        let shooters =
            self.own(|piece| is_free(piece) || piece.act == Act::WillFire || may_fire_again(piece));
        if !clash.fired {
            for (act, cards) in
                [(Act::WillFire, self.own(is_free)), (Act::WillMove, self.own(|p| is_free(p) && p.is_unit()))]
            {
                self.add(each_and_all(&cards).map(|cards| Action::Choose { act, cards }));
            }
        }
        for shooter in shooters {
            let targets = table.pieces.iter().filter(|piece| piece.owner != seat && table.is_in_clash(piece));
            self.add(targets.map(|target| Action::Fire { shooter, target: target.id }));
        }
    }

    fn abilities(&mut self) {
        let (table, evaluator) = (self.table, self.extremes[1]);
        for source in table.owned_by(self.seat).filter(|piece| piece.printed.bears_on(Topics::ABILITIES)) {
            for (ability, printed) in self.rules.cards.text(source.card).abilities() {
                let aimed = |target: Option<&Piece>| Action::Use {
                    card: source.id,
                    ability,
                    on: target.map(Piece::choice).into_iter().collect(),
                    draw: None,
                    pay: None,
                };
                self.add(evaluator.aims(source, printed).into_iter().map(aimed));
            }
        }
    }
}
