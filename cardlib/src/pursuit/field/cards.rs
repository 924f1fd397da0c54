//! Playing cards in turn, spending their points, and the end of the pursuit.

use super::movement::Pace;
use super::state::Play;
use super::{Battlefield, Phase, Ruling, enemy};
use crate::pursuit::log::{ArmyId, ExitEdge, Outcome, UnitId, on_line};
use crate::pursuit::playing_card::{Card, Face};
use crate::pursuit::score::HONORS_POINTS;
use crate::pursuit::{Pile, Point, Suit};
use crate::report::rules::pursuit::{
    CARD_IN_HAND, CARD_ORDER, CARD_POINTS, CARD_POWER, CARD_REACH, CARD_ROUTING, CARD_TARGET, HONORS, OVER,
    PHASE,
};
use crate::report::words::{count, list};
use crate::report::{Basis, Diagnostic, Rule};

impl Battlefield<'_> {
    pub(super) fn play(&mut self, army: ArmyId, card: Card, named: Option<(Face, Suit)>) -> Ruling {
        self.may_take_turn()?;
        let name = self.army_name(army);
        let held = self.hands[army]
            .iter()
            .position(|&held| held == card)
            .ok_or_else(|| self.not_held(army, card))?;
        self.in_turn(army)?;
        if let Some((face, suit)) = named.filter(|_| named != card.face())
            && (face == Face::King || !card.is_joker())
        {
            let why =
                if card.is_joker() { "a joker stands only for a jack or queen" } else { "it is not a joker" };
            let message = format!("{card} cannot be played as the {face} of {suit}: {why}");
            return Err(Diagnostic::illegal(&CARD_POWER, message)
                .hint(format!("`play {name} {card}` would have been legal")));
        }
        self.hands[army].remove(held);
        self.played.push((card, self.line));
        let face = named.or(card.face());
        self.take_turn(
            army,
            Some(Play { army, card, face, line: self.line, left: card.points(), spent: None, used: None }),
        );
        tell!(
            self,
            "{name} plays {card}{}, worth {}",
            named.map(|(face, suit)| format!(" as the {face} of {suit}")).unwrap_or_default(),
            count(card.points(), "point")
        );
        Ok(())
    }

    fn not_held(&self, army: ArmyId, card: Card) -> Diagnostic {
        let name = self.army_name(army);
        let fault = Diagnostic::illegal(&CARD_IN_HAND, format!("{name} does not hold {card}"));
        let fault = match self.played.iter().find(|(played, _)| *played == card) {
            Some(&(_, line)) => fault.also(on_line(line), format!("{card} was played here")),
            None => fault.also(on_line(self.log.armies[army].line), format!("{name}'s hand is dealt here")),
        };
        fault.hint(match &self.hands[army][..] {
            [] => format!("{name} has no cards to play"),
            hand => format!("{name} could have played {}, or passed", list(hand, "or")),
        })
    }

    pub(super) fn pass(&mut self, army: ArmyId) -> Ruling {
        self.may_take_turn()?;
        self.in_turn(army)?;
        self.take_turn(army, None);
        tell!(self, "{} passes", self.army_name(army));
        Ok(())
    }

    fn may_take_turn(&self) -> Ruling {
        self.admits(Phase::Cards, "a card or a pass")?;
        self.not_over()?;
        if self.nobody_pursues() && self.hands.iter().all(Vec::is_empty) {
            let fault = Diagnostic::illegal(
                &OVER,
                "the pursuit is over: both armies are broken, and both hands are empty",
            );
            let last = self.played.last().into_iter();
            return Err(last.fold(fault, |fault, &(_, line)| fault.also(on_line(line), "the last card")));
        }
        Ok(())
    }

    fn in_turn(&self, army: ArmyId) -> Ruling {
        let (other, hand) = (self.army_name(enemy(army)), &self.hands[enemy(army)]);
        match self.last_turn {
            Some((last, line)) if last == army && !hand.is_empty() => {
                let name = self.army_name(army);
                Err(Diagnostic::illegal(&CARD_ORDER, format!("it is {other}'s turn, not {name}'s"))
                    .also(on_line(line), format!("{name} had the last turn"))
                    .hint(format!("{other} must first play {}, or `pass {other}`", list(hand, "or"))))
            }
            _ => Ok(()),
        }
    }

    fn take_turn(&mut self, army: ArmyId, card: Option<Play>) {
        self.enter(Phase::Cards);
        (self.card, self.last_turn) = (card, Some((army, self.line)));
    }

    pub(super) fn declare_honors(&mut self, army: ArmyId) -> Ruling {
        self.admits(Phase::Cards, "Honors of War")?;
        let (name, other) = (self.army_name(army), self.army_name(enemy(army)));
        let refuse =
            |why: String| Diagnostic::illegal(&HONORS, format!("{name} cannot declare Honors of War: {why}"));
        if self.is_routing(army) {
            let hint = if self.nobody_pursues() {
                "with both armies broken, nobody pursues".into()
            } else {
                format!("only {other} may")
            };
            return Err(refuse("it is routing".into())
                .also(on_line(self.log.armies[army].line), "it broke")
                .hint(hint));
        }
        self.before_honors()?;
        if self.in_field(enemy(army)).next().is_none() {
            return Err(self.with_last_to_leave(refuse(format!("{other} has no unit in the field"))));
        }
        self.enter(Phase::Cards);
        (self.honors, self.card) = (Some((army, self.line)), None);
        tell!(self, "{name} declares Honors of War, gains {HONORS_POINTS} points and ends the pursuit");
        Ok(())
    }

    fn nobody_pursues(&self) -> bool {
        self.log.armies.iter().all(|army| army.broken)
    }

    pub(super) fn before_honors(&self) -> Ruling {
        self.honors.map_or(Ok(()), |(army, line)| {
            let message = format!("the pursuit is over: {} has declared Honors of War", self.army_name(army));
            Err(Diagnostic::illegal(&OVER, message).also(on_line(line), "it ends here").hint(ONLY_CLAIMS))
        })
    }

    pub(super) fn not_over(&self) -> Ruling {
        self.before_honors()?;
        if self.pieces.iter().any(|piece| piece.unit.in_field() && self.is_routing(piece.army)) {
            return Ok(());
        }
        let fault = Diagnostic::illegal(&OVER, "the pursuit is over: no routing unit is in the field");
        Err(self.with_last_to_leave(fault).hint(ONLY_CLAIMS))
    }

    fn with_last_to_leave(&self, fault: Diagnostic) -> Diagnostic {
        let routing = (0..self.pieces.len()).filter(|&id| self.is_routing(self.pieces[id].army));
        let last = routing.max_by_key(|&id| self.pieces[id].history.last().map(|change| change.line));
        last.into_iter().fold(fault, |fault, id| self.with_cause(fault, id))
    }

    /// The card that this line comes under. `rule` is broken if there is none.
    pub(super) fn open_card(&self, what: &str, rule: &'static Rule) -> Result<Play, Diagnostic> {
        self.admits(Phase::Cards, what)?;
        self.not_over()?;
        self.card.ok_or_else(|| {
            let fault = Diagnostic::illegal(rule, format!("{what} needs a card, and none is in play"));
            let fault = fault.hint("write `play ARMY CARD` above it");
            match self.phase {
                Phase::Cards => fault,
                _ => fault.hint("a free withdrawal is `stand`, `retreat`, `flee` or `exit`, without `spend`"),
            }
        })
    }

    fn card_for_points(&self, what: &str) -> Result<Play, Diagnostic> {
        self.open_card(what, if self.phase == Phase::Cards { &CARD_POINTS } else { &PHASE })
    }

    /// Refuses a unit that is not in the field on the given side.
    pub(super) fn of_army(&self, id: UnitId, army: ArmyId, play: Play) -> Ruling {
        if self.pieces[id].army != army {
            let (name, player) = (self.name(id), self.army_name(play.army));
            let message = match army == play.army {
                true => format!("{name} is not {player}'s unit, and the card is {player}'s"),
                false => format!("{name} is {player}'s own unit, not an enemy"),
            };
            let fault = Diagnostic::illegal(&CARD_TARGET, message)
                .also(on_line(play.line), format!("{player}'s card"));
            return Err(match self.names(self.in_field(army), "and") {
                names if names.is_empty() => fault,
                names => fault.hint(format!("{} has {names} in the field", self.army_name(army))),
            });
        }
        self.present(id, &CARD_TARGET)
    }

    /// The card as it will be once these points are spent.
    fn spend(&self, play: Play, points: u32) -> Result<Play, Diagnostic> {
        let card = play.card;
        match (play.face, play.used) {
            (Some((Face::King, _)), Some(used)) => {
                let message = format!("{card} has no points to spend: it was played for its power");
                return Err(Diagnostic::illegal(&CARD_POINTS, message)
                    .resting_on(Basis::Ruling)
                    .also(on_line(used), "its power"));
            }
            (Some((Face::Queen, _)), Some(used)) if !self.is_routing(play.army) => {
                let message = format!("nothing moves or attacks under {card} after its capture");
                return Err(Diagnostic::illegal(&CARD_POWER, message)
                    .also(on_line(used), "the capture")
                    .hint(format!("it could have come above line {used}")));
            }
            _ => {}
        }
        let Some(left) = play.left.checked_sub(points) else {
            let (worth, left) = (card.points(), play.left);
            let fault = Diagnostic::illegal(
                &CARD_POINTS,
                format!("{card} has {left} of its {worth} points left, not {points}"),
            )
            .labelled(format!("{} in all", count(worth - left + points, "point")))
            .also(on_line(play.line), format!("worth {worth}"))
            .hint(format!("{} could have spent up to {left}", self.army_name(play.army)));
            let last = play.spent.into_iter();
            return Err(last.fold(fault, |fault, line| {
                fault.also(on_line(line), format!("{} spent by here", worth - left))
            }));
        };
        Ok(Play { left, spent: Some(self.line), ..play })
    }

    fn charge(&mut self, play: Play) -> Ruling {
        self.card = Some(play);
        tell!(self, "{} has {} left", play.card, count(play.left, "point"));
        Ok(())
    }

    pub(super) fn move_under_card(&mut self, id: UnitId, to: Option<Point>, points: u32) -> Ruling {
        let play = self.card_for_points("a move")?;
        self.of_army(id, play.army, play)?;
        let play = self.spend(play, points)?;
        self.travel(id, to, Pace::Card)?;
        self.charge(play)
    }

    pub(super) fn exit_under_card(&mut self, id: UnitId, way: ExitEdge, points: u32) -> Ruling {
        let play = self.card_for_points("an exit that spends points")?;
        self.of_army(id, play.army, play)?;
        let play = self.spend(play, points)?;
        self.exit(id, way)?;
        self.charge(play)
    }

    pub(super) fn attack(&mut self, target: UnitId, by: UnitId, points: u32, outcome: Outcome) -> Ruling {
        let play = self.card_for_points("an attack")?;
        if self.is_routing(play.army) {
            let name = self.army_name(play.army);
            return Err(Diagnostic::illegal(&CARD_ROUTING, format!("{name} is routing, and cannot attack"))
                .also(on_line(play.line), format!("{name}'s card"))
                .hint(format!("{name} could have spent the points to `move` or `exit`")));
        }
        self.of_army(by, play.army, play)?;
        self.of_army(target, enemy(play.army), play)?;
        let play = self.spend(play, points)?;
        self.in_reach(by, target, Suit::Clubs)?;
        tell!(
            self,
            "{} attacks {}{}",
            self.name(by),
            self.name(target),
            if outcome == Outcome::Held { ", which holds" } else { "" }
        );
        match outcome {
            Outcome::Held => {}
            Outcome::Reduced => self.reduce(target, &CARD_POINTS),
            Outcome::Eliminated => self.send(target, Pile::Slaughtered, &CARD_POINTS),
        }
        self.charge(play)
    }

    /// Refuses an actor that is too far off, and names those of `least` or higher that are not.
    pub(super) fn in_reach(&mut self, by: UnitId, target: UnitId, least: Suit) -> Ruling {
        self.within_reach(by, target, &CARD_REACH).map_err(|fault| self.with_actors(fault, by, target, least))
    }

    pub(super) fn with_actors(
        &self,
        fault: Diagnostic,
        by: UnitId,
        target: UnitId,
        least: Suit,
    ) -> Diagnostic {
        let able = |&id: &UnitId| self.unit(id).suit >= least && self.reaches(id, target);
        fault.hint(match self.names(self.in_field(self.pieces[by].army).filter(able), "or") {
            names if names.is_empty() => {
                format!("no unit that could do it is in reach of {}: one must move first", self.name(target))
            }
            names => format!("{names} could have done it"),
        })
    }
}

const ONLY_CLAIMS: &str = "only `expect` and `result` lines may follow";
