//! One round of fighting, at a base or between two: choose, fire, move, resolve.

use super::play::Checked;
use super::turn::Clash;
use super::{
    Act, Did, Event, Expiry, Hands, Happened, Piece, PieceId, Play, Resources, Seat, Side, Space, Step,
    Table, Violation,
};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{Activity, Figure, Licence, Occurrence, Splash, Trigger};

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
        for &id in left.iter().chain(right) {
            self.check_text(Activity::Attack, &self.own(seat, id)?)?;
        }
        if let ([id], []) | ([], [id]) = (left, right)
            && self.rules.has(Topics::FORBIDS)
            && !self.table.owned_by(seat).any(|unit| unit.is_attacker() && unit.base == base)
        {
            self.check_text(Activity::AttackAlone, &self.own(seat, *id)?)?;
        }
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
        if !left.is_empty() || !right.is_empty() {
            self.remember(base, Happened::WasAttacked);
            self.raise_other(|_, source, trigger| *trigger == Trigger::Attacked && source.owner == base);
        }
        for units in [left, right] {
            for (at, &id) in units.iter().enumerate().filter(|_| self.rules.has(Topics::TRIGGERS)) {
                let unit = self.in_play(id)?;
                self.raise(Occurrence::Enters, &unit);
                if at == 0 {
                    self.raise(Occurrence::ForceEnters, &unit);
                }
            }
        }
        self.raise_for_all(Occurrence::BeginsClash);
        Ok(())
    }

    fn raise_for_all(&mut self, occurrence: Occurrence) {
        if self.rules.has(Topics::TRIGGERS) {
            let took_part = |piece: &&Piece| self.table.is_in_clash(piece) || piece.act == Act::Retreated;
            let pieces: Vec<_> = self.table.pieces.iter().filter(took_part).copied().collect();
            pieces.iter().for_each(|piece| self.raise(occurrence, piece));
        }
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
            self.check_text(Activity::Intercept, &unit)?;
        }
        let coming: Vec<_> = self.ask(|evaluator| {
            let coming = evaluator.table.pieces.iter().filter(|unit| is_coming(unit));
            coming
                .map(|unit| evaluator.check(Activity::BeIntercepted, unit, None).map(|()| unit.id))
                .collect()
        });
        if let Some(Err(forbidden)) = coming.first().filter(|_| coming.iter().all(Result::is_err)) {
            self.require(false, || *forbidden)?;
        }
        for piece in &mut self.table.pieces {
            piece.in_intercept = coming.contains(&Ok(piece.id)) || with.contains(&piece.id);
        }
        self.tell(|| Event::InterceptBegan { seat, enemy });
        self.begin_clash(seat, true);
        self.raise_for_all(Occurrence::BeginsClash);
        Ok(())
    }

    fn begin_clash(&mut self, host: Seat, is_intercept: bool) {
        self.table.turn.step = Step::Clash;
        self.table.turn.clash = Some(Clash {
            host,
            is_intercept,
            chooser: None,
            fired: false,
            moved: false,
            is_resolving: false,
        });
    }

    fn running(&self) -> Checked<Clash> {
        self.table.turn.clash.ok_or(Violation::NoClash)
    }

    /// One of the player's cards that is in the clash and free to do what `chosen` stands for.
    fn actor(&mut self, seat: Seat, id: PieceId, chosen: Act) -> Checked<Piece> {
        let piece = self.own(seat, id)?;
        if chosen == Act::WillMove && !piece.is_unit() {
            return Err(Violation::CannotMove(id));
        }
        let took_part = self.table.is_in_clash(&piece) || piece.act == Act::Retreated;
        self.require(took_part, || Violation::NotInClash(id))?;
        let is_free = piece.act == Act::Ready || piece.act == chosen || self.may_act_again(&piece, chosen);
        self.require(is_free, || Violation::Acted { card: id, act: piece.act })?;
        Ok(piece)
    }

    /// Whether text lets a card do this as well as what it has done or chosen.
    fn may_act_again(&mut self, piece: &Piece, chosen: Act) -> bool {
        self.ask(|evaluator| match (piece.act, chosen) {
            (Act::Fired, Act::WillFire) => u32::from(piece.shots) < evaluator.shots(piece),
            (Act::Fired | Act::WillFire, Act::WillMove) | (Act::WillMove, Act::WillFire) => {
                evaluator.is_licensed(piece, &Licence::ShootAndMove)
            }
            _ => false,
        })
    }

    pub(super) fn choose_act(&mut self, seat: Seat, act: Act, cards: &[PieceId]) -> Checked {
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
        let aimed = self.ask(|evaluator| evaluator.check_shot(&by, &piece));
        self.insist(aimed)?;
        self.tell_terms(Figure::Damage, &by, |evaluator, by| {
            evaluator.terms(Figure::Damage, by, Some(&piece))
        });
        let (damage, splash) = self.ask(|evaluator| {
            let splash =
                if evaluator.rules.has(Topics::SPLASH) { evaluator.splash(&by, &piece) } else { Vec::new() };
            (evaluator.shot(&by, &piece), splash)
        });
        self.raise_with(Occurrence::Shoots, &by, Some(&piece), 0);
        self.raise_with(Occurrence::IsShot, &piece, Some(&by), 0);
        let has_excess = splash.iter().any(|&(_, amount)| amount == Splash::Excess);
        let needed = if has_excess { self.ask(|evaluator| evaluator.energy_left(&piece)).max(0) } else { 0 };
        let taken = self.wound(piece, by, damage, true)?;
        for (other, amount) in splash {
            let damage = match amount {
                Splash::Full => self.ask(|evaluator| evaluator.shot(&by, &other)),
                Splash::Fixed(damage) => damage.into(),
                Splash::Excess => taken - needed,
            };
            if let Some(&other) = self.table.piece(other.id).filter(|_| damage > 0) {
                self.wound(other, by, damage, true)?;
            }
        }
        self.table.update(shooter, |shooter| {
            (shooter.act, shooter.shots) = (Act::Fired, shooter.shots.saturating_add(1))
        });
        self.note(shooter, Did::SHOOT);
        self.table.turn.clash = Some(Clash { fired: true, ..clash });
        Ok(())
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
        self.check_text(Activity::Retreat, &piece)?;
        let speed = self.pace(&piece)?;
        if clash.is_intercept {
            self.require(speed >= 1, || Violation::TooSlowToLeaveIntercept(id))?;
        } else {
            let distance = self.table.retreat_distance(&piece);
            let gets_away = i32::from(distance) <= speed.into();
            self.require(gets_away, || Violation::TooSlowToRetreat { unit: id, distance, speed })?;
        }
        self.note_origin(&piece);
        self.note(id, Did::MOVE);
        self.go_home(piece, side);
        self.table.turn.clash = Some(Clash { moved: true, ..clash });
        Ok(())
    }

    /// Puts a unit on a border of its own base, and out of any clash.
    pub(super) fn go_home(&mut self, piece: Piece, side: Side) {
        self.tell(|| Event::Retreated { piece, side });
        let act = if self.table.is_in_clash(&piece) { Act::Retreated } else { piece.act };
        let (base, space) = (piece.owner, self.table.border(piece.owner, side));
        self.table.update(piece.id, |unit| {
            (unit.base, unit.space, unit.banner, unit.act) = (base, space, None, act)
        });
        self.raise(Occurrence::Returns, &Piece { base, space, banner: None, act, ..piece });
    }

    /// The dead are destroyed while the survivors are still engaged with them, and then the clash ends.
    pub(super) fn resolve(&mut self) -> Checked {
        let Some(clash) = self.table.turn.clash.filter(|clash| !clash.is_resolving) else { return Ok(()) };
        (self.table.turn.clash, self.table.turn.step) =
            (Some(Clash { is_resolving: true, ..clash }), Step::Over);
        self.tell(|| Event::Resolved);
        self.conclude()?;
        self.raise_for_all(Occurrence::EndsClash);
        self.conclude()?;
        self.expire(|expiry| expiry == Expiry::Clash)?;
        self.table.turn.clash = None;
        for piece in &mut self.table.pieces {
            (piece.act, piece.in_intercept, piece.shots, piece.origin) = (Act::Ready, false, 0, None);
            piece.did -= Did::DAMAGE;
        }
        // A bonus that held only in the clash is gone.
        self.conclude()
    }
}
