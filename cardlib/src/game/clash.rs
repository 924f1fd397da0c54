//! One round of fighting, at a base or between two: choose, fire, move, resolve.

use super::play::Checked;
use super::turn::Clash;
use super::{Act, Event, Hands, Piece, PieceId, Play, Resources, Seat, Side, Space, Step, Table, Violation};
use crate::card::text::Clause;

impl Table {
    /// The spaces that a retreat takes: to one past the nearer border.
    pub fn retreat_distance(&self, unit: &Piece) -> u16 {
        unit.space.0.min(self.border(unit.base, Side::Right).0.saturating_sub(unit.space.0)) + 1
    }

    /// The host chooses first, then the others in seat order from the active player.
    pub fn choosing_rank(&self, seat: Seat) -> usize {
        let (seats, active) = (self.players.len(), self.turn.active.map_or(0, Seat::index));
        let is_host = self.turn.clash.is_some_and(|clash| clash.host == seat);
        if is_host { 0 } else { 1 + (seat.index() + seats - active) % seats }
    }
}

impl<R: Resources, H: Hands> Play<'_, R, H> {
    pub(super) fn clash(&mut self, seat: Seat, base: Seat, left: &[PieceId], right: &[PieceId]) -> Checked {
        Self::check_distinct(left.iter().chain(right).copied())?;
        self.tell(|| Event::ClashBegan { seat, base });
        for (units, side) in [(left, Side::Left), (right, Side::Right)] {
            for &id in units {
                let piece = self.own(seat, id)?;
                let no_banner = Violation::NoBanner { unit: id, base };
                if !piece.is_unit() || self.table.player(base).out {
                    return Err(no_banner);
                }
                self.require(piece.banner == Some(base), || no_banner)?;
                self.tell(|| Event::Entered { piece, base, side });
                let space = self.table.border(base, side);
                self.table.update(id, |unit| (unit.base, unit.space, unit.banner) = (base, space, None));
            }
        }
        let engages =
            |unit: &Piece| unit.is_attacker() && unit.base == base && (base == seat || unit.owner == seat);
        self.require(self.table.pieces.iter().any(engages), || Violation::NotEngaged(base))?;
        self.begin_clash(base, false);
        Ok(())
    }

    pub(super) fn intercept(&mut self, seat: Seat, enemy: Seat, with: &[PieceId]) -> Checked {
        self.require(self.rules.house.intercepts, || Violation::NoIntercepts)?;
        let is_coming = |unit: &Piece| unit.owner == enemy && unit.banner == Some(seat);
        let both_sides = !with.is_empty() && self.table.pieces.iter().any(is_coming);
        self.require(both_sides, || Violation::NothingToIntercept(enemy))?;
        Self::check_distinct(with.iter().copied())?;
        for &id in with {
            let unit = self.own(seat, id)?;
            self.require(self.table.is_on_own_border(&unit), || Violation::CannotIntercept(id))?;
        }
        for piece in &mut self.table.pieces {
            piece.in_intercept = is_coming(piece) || with.contains(&piece.id);
        }
        self.tell(|| Event::InterceptBegan { seat, enemy });
        self.begin_clash(seat, true);
        Ok(())
    }

    fn begin_clash(&mut self, host: Seat, is_intercept: bool) {
        self.table.turn.step = Step::Clash;
        self.table.turn.clash = Some(Clash { host, is_intercept, chooser: None, fired: false, moved: false });
    }

    fn running(&self) -> Checked<Clash> {
        self.table.turn.clash.ok_or(Violation::NoClash)
    }

    /// One of the player's cards that is in the clash and free to do what `chosen` stands for.
    fn actor(&self, seat: Seat, id: PieceId, chosen: Act) -> Checked<Piece> {
        let piece = self.own(seat, id)?;
        if chosen == Act::WillMove && !piece.is_unit() {
            return Err(Violation::CannotMove(id));
        }
        let took_part = self.table.is_in_clash(&piece) || piece.act == Act::Retreated;
        self.require(took_part, || Violation::NotInClash(id))?;
        self.require(piece.act == Act::Ready || piece.act == chosen, || Violation::Acted {
            card: id,
            act: piece.act,
        })?;
        Ok(piece)
    }

    pub(super) fn choose(&mut self, seat: Seat, act: Act, cards: &[PieceId]) -> Checked {
        let clash = self.running()?;
        self.require(!clash.fired && !clash.moved, || Violation::ChoseLate)?;
        if let Some(after) = clash.chooser {
            let in_order = self.table.choosing_rank(after) <= self.table.choosing_rank(seat);
            self.require(in_order, || Violation::ChoseOutOfOrder { after })?;
        }
        Self::check_distinct(cards.iter().copied())?;
        for &id in cards {
            let piece = self.actor(seat, id, act)?;
            self.tell(|| Event::Chose { piece, act });
            self.table.update(id, |piece| piece.act = act);
        }
        self.table.turn.clash = Some(Clash { chooser: Some(seat), ..clash });
        Ok(())
    }

    pub(super) fn fire(&mut self, seat: Seat, shooter: PieceId, target: PieceId) -> Checked {
        let clash = self.running()?;
        let by = self.actor(seat, shooter, Act::WillFire)?;
        self.require(!clash.moved, || Violation::ShotAfterMove)?;
        let piece =
            Some(self.in_play(target)?).filter(|p| !p.is_attached()).ok_or(Violation::WrongTarget(target))?;
        self.require(piece.owner != seat && self.table.is_in_clash(&piece), || {
            Violation::WrongTarget(target)
        })?;
        let in_range = !self.rules.house.fire_within_space || clash.is_intercept || by.space == piece.space;
        self.require(in_range, || Violation::OutOfRange { shooter, target })?;
        self.check_guard(&piece)?;
        let damage = self.damage(&by);
        self.wound(piece, by, damage, true);
        self.table.update(shooter, |shooter| shooter.act = Act::Fired);
        self.table.turn.clash = Some(Clash { fired: true, ..clash });
        Ok(())
    }

    fn check_guard(&mut self, target: &Piece) -> Checked {
        let by_house = self.rules.house.guards_protect;
        let matters = target.is_building() && (by_house || target.printed.has_text());
        let Some(guard) = matters.then(|| self.table.guard_of(target)).flatten().map(|guard| guard.id) else {
            return Ok(());
        };
        let sentences = &self.rules.cards.text(target.card).sentences;
        let by_text = sentences
            .iter()
            .any(|s| s.says == Clause::CannotBeShotWhileGuarded && self.holds(target, s.efficient));
        self.require(!by_text && !by_house, || Violation::Guarded {
            target: target.id,
            guard,
            by_house: !by_text,
        })
    }

    pub(super) fn wound(&mut self, piece: Piece, by: Piece, damage: i16, shot: bool) {
        self.tell(|| Event::Damaged { piece, by, damage, shot });
        self.table.update(piece.id, |piece| piece.wounds = piece.wounds.saturating_add(damage));
    }

    pub(super) fn move_in_clash(&mut self, seat: Seat, id: PieceId, to: Space) -> Checked {
        let clash = self.running()?;
        let unit = self.actor(seat, id, Act::WillMove)?;
        self.require(!clash.is_intercept, || Violation::MoveInIntercept(id))?;
        self.table.turn.clash = Some(Clash { moved: true, ..clash });
        self.walk(unit, to)
    }

    pub(super) fn retreat(&mut self, seat: Seat, id: PieceId, side: Side) -> Checked {
        let clash = self.running()?;
        let piece = self.actor(seat, id, Act::WillMove)?;
        self.require(clash.is_intercept || piece.is_attacker(), || Violation::DefenderRetreats(id))?;
        let speed = self.speed(&piece);
        if clash.is_intercept {
            self.require(speed >= 1, || Violation::TooSlowToLeaveIntercept(id))?;
        } else {
            let distance = self.table.retreat_distance(&piece);
            let gets_away = i32::from(distance) <= speed.into();
            self.require(gets_away, || Violation::TooSlowToRetreat { unit: id, distance, speed })?;
        }
        self.tell(|| Event::Retreated { piece, side });
        let space = self.table.border(seat, side);
        self.table.update(id, |unit| {
            (unit.base, unit.space, unit.banner, unit.act) = (seat, space, None, Act::Retreated)
        });
        self.table.turn.clash = Some(Clash { moved: true, ..clash });
        Ok(())
    }

    pub(super) fn resolve(&mut self) {
        if self.table.turn.clash.take().is_some() {
            self.table.turn.step = Step::Over;
            self.table
                .pieces
                .iter_mut()
                .for_each(|piece| (piece.act, piece.in_intercept) = (Act::Ready, false));
            self.tell(|| Event::Resolved);
            self.settle();
        }
    }
}
