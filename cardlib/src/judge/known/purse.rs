//! One player's resources, as far as the log has settled them.

use super::diagram::{Change, Diagram, NONE, Node};
use crate::game::{EFFICIENT, PieceId, Piles, Resources, Seat, Yield};
use crate::judge::picks::Picks;

/// Exact piles while there is just one possibility, which is what a fully written log has.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::judge) struct Purse {
    /// The counts are all 0, and mean nothing, while `open` is set.
    piles: Piles,
    open: Option<Node>,
}

impl Purse {
    fn node(&self, diagram: &mut Diagram) -> Node {
        self.open.unwrap_or_else(|| diagram.single(&self.piles.counts))
    }

    /// Takes on a new set of possibilities, unless there are none.
    fn settle_on(&mut self, node: Node, diagram: &Diagram) -> bool {
        match diagram.only(node) {
            _ if node == NONE => return false,
            Some(counts) => (self.piles.counts, self.open) = (counts, None),
            None => {
                self.piles.counts.fill(0);
                self.open = Some(node);
            }
        }
        true
    }

    fn shifted(&self, building: PieceId, [low, high]: [u8; 2], add: i16, diagram: &mut Diagram) -> Node {
        let (Some(slot), node) = (self.piles.slot(building), self.node(diagram)) else { return NONE };
        diagram.change(node, &Change::Shift { slot, low, high, add })
    }

    /// The least and greatest total.
    pub fn total(&self, diagram: &Diagram) -> [u32; 2] {
        self.open.map_or_else(|| [self.piles.total(); 2], |node| diagram.totals(node))
    }

    /// The least and the most that each building may hold.
    pub fn ranges(&self, diagram: &Diagram) -> Vec<(PieceId, [u8; 2])> {
        let exact = || self.piles.counts.iter().map(|&count| [count; 2]).collect();
        self.piles
            .buildings
            .iter()
            .copied()
            .zip(self.open.map_or_else(exact, |node| diagram.ranges(node)))
            .collect()
    }

    /// Keeps the possibilities with this total, if there are any.
    pub fn claim_total(&mut self, total: u32, diagram: &mut Diagram) -> bool {
        match self.open {
            None => self.piles.total() == total,
            Some(node) => self.settle_on(diagram.with_total(node, total), diagram),
        }
    }

    /// Keeps the possibilities in which a building holds this many, if there are any.
    pub fn claim(&mut self, building: PieceId, count: u32, diagram: &mut Diagram) -> bool {
        match (self.open, u8::try_from(count)) {
            (None, count) => self.piles.slot(building).is_some() && count == Ok(self.piles.on(building)),
            (_, Ok(count)) => self.settle_on(self.shifted(building, [count; 2], 0, diagram), diagram),
            _ => false,
        }
    }

    /// Lets a building hold anything from `low` to `high`, whatever it held.
    pub fn set(&mut self, building: PieceId, [low, high]: [u8; 2], diagram: &mut Diagram) -> bool {
        let Some(slot) = self.piles.slot(building) else { return false };
        if self.open.is_none() && low == high {
            return self.piles.change(building, |_| Some(low.into()));
        }
        let node = self.node(diagram);
        let node = diagram.change(node, &Change::Remove { slot });
        self.settle_on(diagram.change(node, &Change::Insert { slot, low, high }), diagram)
    }

    /// Takes in the possibilities of another purse on the same buildings.
    pub fn absorb(&mut self, other: &Self, diagram: &mut Diagram) {
        let (mine, theirs) = (self.node(diagram), other.node(diagram));
        self.settle_on(diagram.union(mine, theirs), diagram);
    }

    /// Whether it has every possibility that another purse on the same buildings has.
    pub fn covers(&self, other: &Self, diagram: &mut Diagram) -> bool {
        self == other
            || self.open.is_some_and(|mine| {
                let theirs = other.node(diagram);
                diagram.union(mine, theirs) == mine
            })
    }

    pub fn add_building(&mut self, building: PieceId, diagram: &mut Diagram) {
        self.piles.open(building);
        if let (Some(node), Some(slot)) = (self.open, self.piles.slot(building)) {
            self.open = Some(diagram.change(node, &Change::Insert { slot, low: 0, high: 0 }));
        }
    }
}

/// Every player's purse, borrowed for one action.
pub(in crate::judge) struct Ledger<'a> {
    pub purses: &'a mut [Purse],
    pub diagram: &'a mut Diagram,
    pub picks: &'a mut Picks,
}

impl Resources for Ledger<'_> {
    fn open(&mut self, seat: Seat, building: PieceId) {
        self.purses[seat.index()].add_building(building, self.diagram);
    }

    fn close(&mut self, seat: Seat, building: PieceId) {
        let purse = &mut self.purses[seat.index()];
        let slot = purse.piles.slot(building);
        purse.piles.close(building);
        if let (Some(node), Some(slot)) = (purse.open, slot) {
            purse.settle_on(self.diagram.change(node, &Change::Remove { slot }), self.diagram);
        }
    }

    fn produce(&mut self, seat: Seat, yields: &[Yield], cap: u8) {
        let purse = &mut self.purses[seat.index()];
        let Some(node) = purse.open else { return purse.piles.produce(yields, cap) };
        // The diagram knows buildings by slot alone, and like rows then share their work.
        let yields = yields.iter().map(|&gained| Yield { building: PieceId(0), ..gained }).collect();
        purse.settle_on(self.diagram.change(node, &Change::Produce(yields, cap)), self.diagram);
    }

    fn pay(&mut self, seat: Seat, amount: u32, from: Option<PieceId>) -> bool {
        let purse = &mut self.purses[seat.index()];
        let node = match (from, u8::try_from(amount)) {
            (Some(_), _) if purse.open.is_none() => return purse.piles.pay(amount, from),
            _ if amount > purse.total(self.diagram)[1] => NONE,
            (Some(building), Ok(amount)) => {
                purse.shifted(building, [amount, u8::MAX], -i16::from(amount), self.diagram)
            }
            (Some(_), Err(_)) => NONE,
            (None, _) => (0..amount).fold(purse.node(self.diagram), |node, _| self.diagram.pay_one(node)),
        };
        purse.settle_on(node, self.diagram)
    }

    fn gain(&mut self, seat: Seat, amount: u32, onto: Option<PieceId>, cap: u8) -> bool {
        let (purse, diagram) = (&mut self.purses[seat.index()], &mut *self.diagram);
        let node = match (onto, u8::try_from(amount).ok().filter(|&amount| amount <= cap)) {
            (Some(_), _) if purse.open.is_none() => return purse.piles.gain(amount, onto, cap),
            (Some(building), Some(amount)) => {
                purse.shifted(building, [0, cap - amount], amount.into(), diagram)
            }
            (Some(_), None) => NONE,
            (None, _) => (0..amount).fold(purse.node(diagram), |node, _| {
                // Where every building is full, the rest of the gain is lost.
                let is_full = |slot| Change::Shift { slot, low: cap, high: u8::MAX, add: 0 };
                let slots = 0..purse.piles.buildings.len();
                let may_be_full = diagram.totals(node)[1] as usize >= slots.len() * usize::from(cap);
                let full = if may_be_full {
                    slots.fold(node, |node, slot| diagram.change(node, &is_full(slot)))
                } else {
                    NONE
                };
                let gained = diagram.gain_one(node, cap);
                diagram.union(gained, full)
            }),
        };
        purse.settle_on(node, diagram)
    }

    /// Where both answers are possible, the search tries each.
    fn is_efficient(&mut self, seat: Seat, building: PieceId) -> bool {
        let purse = &mut self.purses[seat.index()];
        if purse.open.is_none() {
            return purse.piles.on(building) >= EFFICIENT;
        }
        let yes = purse.shifted(building, [EFFICIENT, u8::MAX], 0, self.diagram);
        let no = purse.shifted(building, [0, EFFICIENT - 1], 0, self.diagram);
        self.picks.split_purses |= u8::from(yes != NONE && no != NONE) << seat.0;
        let is_efficient = no == NONE || yes != NONE && self.picks.among(2) == 0;
        purse.settle_on(if is_efficient { yes } else { no }, self.diagram);
        is_efficient
    }
}
