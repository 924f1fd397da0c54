//! Who may do what at this point of the turn.

use super::turn::Clash;
use super::{Act, Piece, Seat, Step, Table, Turn, Verb, Violation};

impl Table {
    /// Whose turn comes next. Before the first, it may be anybody's.
    pub fn next_seat(&self) -> Option<Seat> {
        let active = self.turn.active?;
        self.remaining().find(|&seat| seat > active).or_else(|| self.remaining().next())
    }

    /// Whether a card can fire, be shot or move in the running clash.
    pub fn is_in_clash(&self, piece: &Piece) -> bool {
        let takes_part =
            |clash: Clash| if clash.is_intercept { piece.in_intercept } else { piece.base == clash.host };
        !piece.is_attached() && piece.act != Act::Retreated && self.turn.clash.is_some_and(takes_part)
    }

    /// A unit that has retreated still counts, since an ability may yet save it.
    pub fn has_card_in_clash(&self, seat: Seat) -> bool {
        self.owned_by(seat).any(|piece| self.is_in_clash(piece) || piece.act == Act::Retreated)
    }

    /// The step that this kind of action would be part of, if it has one.
    pub fn step_for(&self, verb: Verb) -> Option<Step> {
        match verb {
            Verb::Manage => Some(Step::Manage),
            Verb::Cycle if self.turn.step <= Step::Cycle => Some(Step::Cycle),
            Verb::Repair => Some(Step::Repair),
            Verb::Move if self.turn.clash.is_none() => Some(Step::Move),
            Verb::Sell => Some(Step::Sell),
            Verb::Cycle | Verb::Buy | Verb::OnDeck | Verb::Maneuver | Verb::Pass => Some(Step::Option),
            Verb::Clash | Verb::Intercept => Some(Step::AfterOption),
            _ => None,
        }
    }

    /// Whether this player may take this kind of action now, whatever its cards.
    pub fn check_timing(&self, seat: Seat, verb: Verb) -> Result<(), Violation> {
        let Turn { active, step: now, clash, .. } = self.turn;
        if self.outcome.is_some() {
            return Err(Violation::GameOver);
        }
        let in_clash_verb = matches!(verb, Verb::Choose | Verb::Fire | Verb::Retreat);
        match verb {
            Verb::Turn if self.player(seat).out || self.next_seat().is_some_and(|next| next != seat) => {
                return Err(Violation::OutOfOrder { next: self.next_seat() });
            }
            Verb::Turn | Verb::Resolve | Verb::Reach | Verb::Answer => return Ok(()),
            // A line that names nobody is the active player's, who may just have gone out.
            Verb::AgreeDraw if active.is_none_or(|active| active == seat) => return Ok(()),
            _ if self.player(seat).out => return Err(Violation::PlayerOut),
            Verb::Concede | Verb::AgreeDraw => return Ok(()),
            _ if clash.is_some() && (in_clash_verb || matches!(verb, Verb::Move | Verb::Use)) => {
                let takes_part = active == Some(seat) || self.has_card_in_clash(seat);
                return if takes_part { Ok(()) } else { Err(Violation::NoCardInClash) };
            }
            _ if active != Some(seat) && verb == Verb::Use => return Err(Violation::AbilityOutOfTurn),
            _ if active != Some(seat) => return Err(Violation::NotActive),
            _ if in_clash_verb => return Err(Violation::NoClash),
            _ => {}
        }
        match self.step_for(verb) {
            None if now == Step::Over => Err(Violation::AbilityOutOfTurn),
            Some(step @ (Step::Option | Step::AfterOption)) if now > step => {
                Err(Violation::SecondOption { now })
            }
            Some(step) if now > step => Err(Violation::StepPassed { step, now }),
            _ => Ok(()),
        }
    }

    /// Closes the active player's manage step with nothing paid, if it is open.
    pub fn waive_bill(&mut self, seat: Seat) {
        if self.turn.active == Some(seat) && self.turn.step == Step::Manage {
            self.turn.step = Step::Cycle;
        }
    }

    /// Whether this action would first make the active player pay an unwritten manage bill.
    pub fn is_bill_due(&self, seat: Seat, verb: Verb) -> bool {
        let reaches = matches!(verb, Verb::Turn | Verb::Use) || self.step_for(verb) > Some(Step::Manage);
        self.turn.step == Step::Manage && reaches && self.check_timing(seat, verb).is_ok()
    }
}
