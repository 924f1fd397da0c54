//! The powers of jacks, queens and kings.

use super::{Battlefield, Play, Ruling, enemy};
use crate::pursuit::log::{Power, UnitId, Verb, on_line};
use crate::pursuit::playing_card::Face;
use crate::pursuit::{Pile, State, Suit};
use crate::report::rules::pursuit::{
    CARD_POINTS, CARD_POWER, CARD_TARGET, POWER_JACK, POWER_KING, POWER_QUEEN,
};
use crate::report::{Basis, Diagnostic};

impl Battlefield<'_> {
    pub(super) fn use_power(&mut self, power: Power) -> Ruling {
        let play = self.open_card("a power", &CARD_POWER)?;
        let (face, suit) = self.power_of(play, power)?;
        match power {
            Power::Remove(id) => {
                self.target(id, play, face, suit)?;
                tell!(self, "the {face} of {suit} removes {}", self.name(id));
                self.send(id, Pile::Veteran, if face == Face::Jack { &POWER_JACK } else { &POWER_QUEEN });
            }
            Power::Eliminate { target, by } => {
                self.target(target, play, face, suit)?;
                self.of_army(by, play.army, play)?;
                self.in_reach(by, target, Suit::Clubs)?;
                tell!(self, "{} eliminates {}, and takes its place", self.name(by), self.name(target));
                self.pieces[by].unit.at = self.unit(target).at;
                self.send(target, Pile::Slaughtered, &POWER_JACK);
            }
            Power::Capture { target, by } => {
                self.target(target, play, face, suit)?;
                self.of_army(by, play.army, play)?;
                let rank = self.unit(by).suit;
                if rank < suit {
                    let message =
                        format!("{} cannot capture a {suit} unit: it is only {rank}", self.name(by));
                    return Err(self.with_actors(
                        Diagnostic::illegal(&CARD_TARGET, message),
                        by,
                        target,
                        suit,
                    ));
                }
                self.in_reach(by, target, suit)?;
                tell!(self, "{} captures {}", self.name(by), self.name(target));
                self.send(target, Pile::Captured, &POWER_QUEEN);
            }
            Power::Sweep => self.sweep(play, suit)?,
        }
        self.card = Some(Play { used: Some(self.line), ..play });
        Ok(())
    }

    /// The power that a face card has in this army's role.
    pub fn verb_of(&self, play: Play, face: Face) -> Verb {
        match (face, self.is_routing(play.army)) {
            (Face::King, _) => Verb::Sweep,
            (_, true) => Verb::Remove,
            (Face::Jack, false) => Verb::Eliminate,
            (Face::Queen, false) => Verb::Capture,
        }
    }

    /// Refuses a power that the card does not have, or has no longer.
    fn power_of(&self, play: Play, power: Power) -> Result<(Face, Suit), Diagnostic> {
        let (card, army) = (play.card, self.army_name(play.army));
        let refuse = |message: String| {
            Diagnostic::illegal(&CARD_POWER, message).also(on_line(play.line), "the card in play")
        };
        let Some((face, suit)) = play.face else {
            return Err(match card.is_joker() {
                true => refuse(format!("{card} has no power: it was not played as a jack or queen"))
                    .hint(format!("name one as it is played: `play {army} {card} as jack of clubs`")),
                false => refuse(format!("{card} has no power"))
                    .hint(format!("it has {} points left to spend", play.left)),
            });
        };
        let (has, tried) = (
            self.verb_of(play, face),
            match power {
                Power::Remove(_) => Verb::Remove,
                Power::Eliminate { .. } => Verb::Eliminate,
                Power::Capture { .. } => Verb::Capture,
                Power::Sweep => Verb::Sweep,
            },
        );
        if has != tried {
            let role = if self.is_routing(play.army) { "routing" } else { "pursuing" };
            return Err(refuse(format!("{army} is {role}, so its {face} cannot {tried}"))
                .hint(format!("its power is `{}`", has.form())));
        }
        match play.used {
            Some(line) => {
                Err(refuse(format!("the power of {card} has already been used"))
                    .also(on_line(line), "used here"))
            }
            None => Ok((face, suit)),
        }
    }

    /// Refuses a unit that a jack or queen cannot act on, and names those that it can.
    fn target(&self, id: UnitId, play: Play, face: Face, suit: Suit) -> Ruling {
        let routing = self.is_routing(play.army);
        let army = if routing { play.army } else { enemy(play.army) };
        self.of_army(id, army, play)?;
        let too_shaken = |id| routing && face == Face::Jack && self.unit(id).state.is_spent();
        let (name, unit) = (self.name(id), self.unit(id));
        let fault = if unit.suit != suit {
            Diagnostic::illegal(
                &CARD_TARGET,
                format!("{name} is a {} unit, and the {face} is of {suit}", unit.suit),
            )
            .also(on_line(play.line), format!("the {face} of {suit}"))
        } else if too_shaken(id) {
            let message =
                format!("{name} is {}, and a jack removes only a full or demoralized unit", unit.state);
            self.with_cause(Diagnostic::illegal(&CARD_TARGET, message), id)
        } else {
            return Ok(());
        };
        let fit = self.in_field(army).filter(|&other| self.unit(other).suit == suit && !too_shaken(other));
        Err(fault.hint(match self.names(fit, "or") {
            names if names.is_empty() => format!("no unit in the field fits the {face} of {suit}"),
            names => format!("the {face} of {suit} fits {names}"),
        }))
    }

    fn sweep(&mut self, play: Play, suit: Suit) -> Ruling {
        if let Some(line) = play.spent {
            let message = format!("{} cannot sweep: it was played for its points", play.card);
            return Err(Diagnostic::illegal(&CARD_POINTS, message)
                .resting_on(Basis::Ruling)
                .also(on_line(line), "points are spent here"));
        }
        let routing = self.is_routing(play.army);
        let (army, pile) =
            if routing { (play.army, Pile::Veteran) } else { (enemy(play.army), Pile::Slaughtered) };
        let taken =
            |&id: &UnitId| self.unit(id).suit == suit || !routing && self.unit(id).state == State::Static;
        let swept: Vec<_> = self.in_field(army).filter(taken).collect();
        tell!(self, "the king of {suit} sweeps {}", crate::report::words::count(swept.len(), "unit"));
        swept.into_iter().for_each(|id| self.send(id, pile, &POWER_KING));
        Ok(())
    }
}
