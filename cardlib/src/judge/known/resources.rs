//! One player's resources, as far as the log has settled them.

use std::cell::RefCell;

use super::diagram::{Change, Diagram, NONE, Node};
use crate::game::{PieceId, Piles, Resources, Seat, Yield};
use crate::judge::picks::Picks;

/// The ways in which one player's resources may lie. While there is just one, as in a fully written log, it
/// is kept as plain piles and needs no diagram.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::judge) struct PossibleResources {
    /// The counts are all 0, and mean nothing, while `open` is set.
    piles: Piles,
    open: Option<Node>,
}

impl PossibleResources {
    pub fn exactly(piles: Piles) -> Self {
        Self { piles, open: None }
    }

    /// One of the possibilities: each building in turn holds the most that it can.
    pub fn settled(&self, diagram: &mut Diagram) -> Piles {
        let mut possible = self.clone();
        for slot in 0..self.piles.buildings.len() {
            let (building, [_, most]) = possible.ranges(diagram)[slot];
            possible.claim(building, most.into(), diagram);
        }
        possible.piles
    }

    fn node(&self, diagram: &mut Diagram) -> Node {
        self.open.unwrap_or_else(|| diagram.single(&self.piles.counts))
    }

    /// Replaces the possibilities, unless the new set is empty.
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

    /// Each building with the least that it may hold.
    pub fn least(&self, diagram: &Diagram) -> Piles {
        Piles {
            counts: self.ranges(diagram).iter().map(|(_, [least, _])| *least).collect(),
            ..self.piles.clone()
        }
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

    /// Adds the possibilities of `other`, which is on the same buildings.
    pub fn absorb(&mut self, other: &Self, diagram: &mut Diagram) {
        let (mine, theirs) = (self.node(diagram), other.node(diagram));
        self.settle_on(diagram.union(mine, theirs), diagram);
    }

    /// Whether these possibilities are a superset of those of `other`, which is on the same buildings.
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

/// Every player's possible resources, borrowed for one action.
pub(in crate::judge) struct PartlyKnownResources<'a, 'p> {
    pub resources: &'a mut [PossibleResources],
    pub diagram: &'a mut Diagram,
    pub picks: &'a RefCell<&'p mut Picks>,
}

impl Resources for PartlyKnownResources<'_, '_> {
    fn open(&mut self, seat: Seat, building: PieceId) {
        self.resources[seat.index()].add_building(building, self.diagram);
    }

    fn close(&mut self, seat: Seat, building: PieceId) {
        let possible = &mut self.resources[seat.index()];
        let slot = possible.piles.slot(building);
        possible.piles.close(building);
        if let (Some(node), Some(slot)) = (possible.open, slot) {
            possible.settle_on(self.diagram.change(node, &Change::Remove { slot }), self.diagram);
        }
    }

    fn produce(&mut self, seat: Seat, yields: &[Yield]) {
        let possible = &mut self.resources[seat.index()];
        let Some(node) = possible.open else { return possible.piles.produce(yields) };
        // The diagram knows buildings by slot alone, so that equal rows share their memoised results.
        let yields = yields.iter().map(|&gained| Yield { building: PieceId(0), ..gained }).collect();
        let produced = self.diagram.change(node, &Change::Produce(yields));
        possible.settle_on(self.diagram.narrowed(produced), self.diagram);
    }

    fn pay(&mut self, seat: Seat, amount: u32, from: Option<PieceId>) -> bool {
        let possible = &mut self.resources[seat.index()];
        let node = match (from, u8::try_from(amount)) {
            (Some(_), _) if possible.open.is_none() => return possible.piles.pay(amount, from),
            _ if amount > possible.total(self.diagram)[1] => NONE,
            (Some(building), Ok(amount)) => {
                possible.shifted(building, [amount, u8::MAX], -i16::from(amount), self.diagram)
            }
            (Some(_), Err(_)) => NONE,
            (None, _) => (0..amount).fold(possible.node(self.diagram), |node, _| self.diagram.pay_one(node)),
        };
        possible.settle_on(node, self.diagram)
    }

    fn gain(&mut self, seat: Seat, amount: u32, onto: Option<PieceId>, caps: &[u8]) -> bool {
        let (possible, diagram) = (&mut self.resources[seat.index()], &mut *self.diagram);
        let room = onto
            .and_then(|building| caps[possible.piles.slot(building)?].checked_sub(amount.try_into().ok()?));
        let node = match (onto, room) {
            (Some(_), _) if possible.open.is_none() => return possible.piles.gain(amount, onto, caps),
            (Some(building), Some(room)) => possible.shifted(building, [0, room], amount as i16, diagram),
            (Some(_), None) => NONE,
            (None, _) => {
                let room = caps.iter().map(|&cap| u32::from(cap)).sum();
                (0..amount.min(room))
                    .fold(possible.node(diagram), |node, _| gain_one(node, caps, room, diagram))
            }
        };
        possible.settle_on(node, diagram)
    }

    /// Where both answers are possible, the search tries each.
    fn holds(&mut self, seat: Seat, on: Option<PieceId>, least: u32) -> bool {
        let (possible, diagram) = (&mut self.resources[seat.index()], &mut *self.diagram);
        let Some(node) = possible.open else { return possible.piles.holds(on, least) };
        let [lowest, highest] = diagram.totals(node);
        let [yes, no] = match (on, u8::try_from(least)) {
            _ if least == 0 || least > highest => return least == 0,
            (Some(_), Err(_)) => return false,
            (Some(building), Ok(least)) => {
                [[least, u8::MAX], [0, least - 1]].map(|range| possible.shifted(building, range, 0, diagram))
            }
            (None, _) if least <= lowest => return true,
            (None, _) => {
                [least..=highest, lowest..=least - 1].map(|totals| diagram.with_totals(node, totals))
            }
        };
        let holds = yes != NONE && (no == NONE || self.picks.borrow_mut().of_resources(seat));
        possible.settle_on(if holds { yes } else { no }, diagram);
        holds
    }

    fn most(&self, seat: Seat) -> u32 {
        self.resources[seat.index()].total(self.diagram)[1]
    }
}

/// Every way to add 1 to a building that has room. Where every building is full, the gain is lost.
fn gain_one(node: Node, caps: &[u8], room: u32, diagram: &mut Diagram) -> Node {
    let is_full = |(slot, &cap)| Change::Shift { slot, low: cap, high: u8::MAX, add: 0 };
    let may_be_full = diagram.totals(node)[1] >= room;
    let full = if may_be_full {
        caps.iter().enumerate().fold(node, |node, slot| diagram.change(node, &is_full(slot)))
    } else {
        NONE
    };
    let gained = match caps {
        [cap, others @ ..] if others.iter().all(|other| other == cap) => diagram.gain_one(node, *cap),
        _ => caps.iter().enumerate().filter(|(_, cap)| **cap > 0).fold(NONE, |all, (slot, cap)| {
            let more = diagram.change(node, &Change::Shift { slot, low: 0, high: cap - 1, add: 1 });
            diagram.union(all, more)
        }),
    };
    diagram.union(gained, full)
}
