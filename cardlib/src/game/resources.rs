//! Resources on buildings: what the engine asks of them, and their exact form.

use smallvec::SmallVec;

use super::{PieceId, Seat, Shares};

/// Efficient text holds from this many resources, whatever the cap.
pub(crate) const EFFICIENT: u8 = 5;

/// What one building gains in a produce step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Yield {
    pub building: PieceId,
    pub always: u8,
    /// More, if it holds 5 or more before the step.
    pub efficient: u8,
    pub cap: u8,
}

impl Yield {
    pub fn added_to(self, held: u8) -> u8 {
        let extra = if held >= EFFICIENT { self.efficient } else { 0 };
        held.saturating_add(self.always).saturating_add(extra).min(self.cap.max(held))
    }
}

/// The engine's only way to resources. A refusal may leave part of the change made.
pub(crate) trait Resources {
    /// A building arrives, with none.
    fn open(&mut self, seat: Seat, building: PieceId);
    /// A building leaves play, and its resources are lost.
    fn close(&mut self, seat: Seat, building: PieceId);
    /// `yields` has each of the player's buildings, in the order of their ids.
    fn produce(&mut self, seat: Seat, yields: &[Yield]);
    /// Pays from one building, or from any.
    fn pay(&mut self, seat: Seat, amount: u32, from: Option<PieceId>) -> bool;
    /// Gains all of it on one building, or as much as fits on any. `caps` has one for each building.
    fn gain(&mut self, seat: Seat, amount: u32, onto: Option<PieceId>, caps: &[u8]) -> bool;
    /// Whether one building, or all together, holds at least this many.
    fn holds(&mut self, seat: Seat, on: Option<PieceId>, least: u32) -> bool;
    /// The most that a player may have in all.
    fn most(&self, seat: Seat) -> u32;
    /// A player's resources, where they are played with and not inferred.
    fn piles(&self, _seat: Seat) -> Option<&Piles> {
        None
    }
}

/// One player's buildings, in the order of their ids, each with its resources.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Piles {
    pub buildings: SmallVec<[PieceId; 16]>,
    pub counts: SmallVec<[u8; 16]>,
}

impl Piles {
    pub fn slot(&self, building: PieceId) -> Option<usize> {
        self.buildings.iter().position(|&other| other == building)
    }

    pub fn on(&self, building: PieceId) -> u8 {
        self.slot(building).map_or(0, |slot| self.counts[slot])
    }

    pub fn total(&self) -> u32 {
        self.counts.iter().map(|&count| u32::from(count)).sum()
    }

    pub fn holds(&self, on: Option<PieceId>, least: u32) -> bool {
        on.map_or_else(|| self.total(), |building| self.on(building).into()) >= least
    }

    /// How much more each building holds here than in `less`.
    pub fn more_than(&self, less: &Self) -> Shares {
        let share = |(&building, &count): (&PieceId, &u8)| {
            (building, u32::from(count.saturating_sub(less.on(building))))
        };
        self.buildings.iter().zip(&self.counts).map(share).filter(|&(_, share)| share > 0).collect()
    }

    pub fn open(&mut self, building: PieceId) {
        let slot = self.buildings.partition_point(|&other| other < building);
        self.buildings.insert(slot, building);
        self.counts.insert(slot, 0);
    }

    pub fn close(&mut self, building: PieceId) {
        if let Some(slot) = self.slot(building) {
            self.buildings.remove(slot);
            self.counts.remove(slot);
        }
    }

    pub fn produce(&mut self, yields: &[Yield]) {
        for (count, gained) in self.counts.iter_mut().zip(yields) {
            *count = gained.added_to(*count);
        }
    }

    /// With no building named, the fullest pay, which loses least to the cap.
    pub fn pay(&mut self, amount: u32, from: Option<PieceId>) -> bool {
        let Some(building) = from else {
            let enough = amount <= self.total();
            for _ in (0..amount).take_while(|_| enough) {
                self.counts.iter_mut().max().into_iter().for_each(|count| *count -= 1);
            }
            return enough;
        };
        self.change(building, |held| u32::from(held).checked_sub(amount))
    }

    /// With no building named, the emptiest gain.
    pub fn gain(&mut self, amount: u32, onto: Option<PieceId>, caps: &[u8]) -> bool {
        let Some(building) = onto else {
            for _ in 0..amount {
                let with_room = self.counts.iter_mut().zip(caps).filter(|(count, cap)| **count < **cap);
                let Some(emptiest) = with_room.map(|(count, _)| count).min() else { break };
                *emptiest += 1;
            }
            return true;
        };
        let cap = self.slot(building).map_or(0, |slot| caps[slot]);
        self.change(building, |held| {
            Some(amount.saturating_add(held.into())).filter(|&sum| sum <= cap.max(held).into())
        })
    }

    pub fn change(&mut self, building: PieceId, to: impl FnOnce(u8) -> Option<u32>) -> bool {
        let changed =
            self.slot(building).and_then(|slot| Some((slot, to(self.counts[slot])?.try_into().ok()?)));
        changed.map(|(slot, count)| self.counts[slot] = count).is_some()
    }
}

impl Resources for Vec<Piles> {
    fn open(&mut self, seat: Seat, building: PieceId) {
        self[seat.index()].open(building);
    }

    fn close(&mut self, seat: Seat, building: PieceId) {
        self[seat.index()].close(building);
    }

    fn produce(&mut self, seat: Seat, yields: &[Yield]) {
        self[seat.index()].produce(yields);
    }

    fn pay(&mut self, seat: Seat, amount: u32, from: Option<PieceId>) -> bool {
        self[seat.index()].pay(amount, from)
    }

    fn gain(&mut self, seat: Seat, amount: u32, onto: Option<PieceId>, caps: &[u8]) -> bool {
        self[seat.index()].gain(amount, onto, caps)
    }

    fn holds(&mut self, seat: Seat, on: Option<PieceId>, least: u32) -> bool {
        self[seat.index()].holds(on, least)
    }

    fn most(&self, seat: Seat) -> u32 {
        self[seat.index()].total()
    }

    fn piles(&self, seat: Seat) -> Option<&Piles> {
        Some(&self[seat.index()])
    }
}
