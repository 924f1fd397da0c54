//! Resources on buildings: what the engine asks of them, and their exact form.

use smallvec::SmallVec;

use super::{PieceId, Seat};

/// Efficient text holds from this many resources, whatever the cap.
pub(crate) const EFFICIENT: u8 = 5;

/// What one building gains in a produce step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Yield {
    pub building: PieceId,
    pub always: u8,
    /// More, if it holds 5 or more before the step.
    pub efficient: u8,
}

impl Yield {
    pub fn added_to(self, held: u8, cap: u8) -> u8 {
        let extra = if held >= EFFICIENT { self.efficient } else { 0 };
        held.saturating_add(self.always).saturating_add(extra).min(cap.max(held))
    }
}

/// The engine's only way to resources. A refusal may leave part of the change made.
pub(crate) trait Resources {
    /// A building arrives, with none.
    fn open(&mut self, seat: Seat, building: PieceId);
    /// A building leaves play, and its resources are lost.
    fn close(&mut self, seat: Seat, building: PieceId);
    /// `yields` has each of the player's buildings, in the order of their ids.
    fn produce(&mut self, seat: Seat, yields: &[Yield], cap: u8);
    /// Pays from one building, or from any.
    fn pay(&mut self, seat: Seat, amount: u32, from: Option<PieceId>) -> bool;
    /// Gains all of it on one building, or as much as fits on any.
    fn gain(&mut self, seat: Seat, amount: u32, onto: Option<PieceId>, cap: u8) -> bool;
    fn is_efficient(&mut self, seat: Seat, building: PieceId) -> bool;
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

    pub fn produce(&mut self, yields: &[Yield], cap: u8) {
        for (count, gained) in self.counts.iter_mut().zip(yields) {
            *count = gained.added_to(*count, cap);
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
    pub fn gain(&mut self, amount: u32, onto: Option<PieceId>, cap: u8) -> bool {
        let Some(building) = onto else {
            for _ in 0..amount {
                self.counts
                    .iter_mut()
                    .min()
                    .filter(|count| **count < cap)
                    .into_iter()
                    .for_each(|count| *count += 1);
            }
            return true;
        };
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

    fn produce(&mut self, seat: Seat, yields: &[Yield], cap: u8) {
        self[seat.index()].produce(yields, cap);
    }

    fn pay(&mut self, seat: Seat, amount: u32, from: Option<PieceId>) -> bool {
        self[seat.index()].pay(amount, from)
    }

    fn gain(&mut self, seat: Seat, amount: u32, onto: Option<PieceId>, cap: u8) -> bool {
        self[seat.index()].gain(amount, onto, cap)
    }

    fn is_efficient(&mut self, seat: Seat, building: PieceId) -> bool {
        self[seat.index()].on(building) >= EFFICIENT
    }
}
