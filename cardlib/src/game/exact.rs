//! A game in which everything is known: what bots play, and people against them.

use super::hands::Dealt;
use super::question::Answers;
use super::{
    Action, Choice, Event, Exact, Piles, Play, Question, Role, Rules, Seat, Space, Table, Verb, Violation,
};
use crate::card::text::footprint::Topics;
use crate::card::{CardId, CardSet, Kind};
use crate::chance::Chance;

/// What one player brings. Chance is settled here, so the engine itself has none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Opening {
    pub start: CardId,
    /// The shuffled unit deck, top first.
    pub units: Vec<CardId>,
}

impl Opening {
    pub fn shuffled(cards: &CardSet, list: &[(CardId, u32)], start: CardId, chance: &mut Chance) -> Self {
        let units = list.iter().filter(|(card, _)| cards[*card].kind == Kind::Unit);
        let mut units: Vec<_> =
            units.flat_map(|&(card, copies)| std::iter::repeat_n(card, copies as usize)).collect();
        chance.shuffle(&mut units);
        Self { start, units }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Game {
    pub table: Table,
    pub piles: Vec<Piles>,
    pub dealt: Vec<Dealt>,
    /// While this is set, the game is as it stands in the middle of that action.
    pub pending: Option<Box<Pending>>,
}

/// An action that is waiting for a choice. Each answer takes it again from the start, one question further.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Pending {
    pub question: Question,
    before: Game,
    seat: Seat,
    action: Action,
    answers: Vec<Choice>,
}

impl Game {
    /// The table before the first turn, with the opening hands drawn.
    pub fn new(rules: &Rules<'_>, openings: &[Opening]) -> Self {
        let mut game =
            Self { table: Table::new(openings.len()), piles: Vec::new(), dealt: Vec::new(), pending: None };
        for (seat, opening) in game.table.seats().zip(openings) {
            let mut piles = Piles::default();
            piles.open(game.table.add(rules, seat, opening.start, Role::Building, Space(1)).id);
            game.table.player_mut(seat).width = 1;
            game.piles.push(piles);
            let (hand, deck) =
                opening.units.split_at(opening.units.len().min(rules.house.hand_size as usize));
            game.dealt.push(Dealt { hand: hand.into(), deck: deck.iter().copied().collect() });
        }
        game
    }

    pub fn hand(&self, seat: Seat) -> &[CardId] {
        &self.dealt[seat.index()].hand
    }

    /// The resources and the sizes of the hands, for the evaluator.
    pub fn counts(&self) -> Exact<'_> {
        let mut held = [0; 6];
        held.iter_mut().zip(&self.dealt).for_each(|(held, dealt)| *held = dealt.hand.len() as u32);
        Exact { piles: &self.piles, held }
    }

    /// Takes an action, or takes it as far as its first open choice. `events` gets those of the whole action
    /// once it is done.
    ///
    /// A refused action leaves the game and `events` untouched. If an offered answer leads to a refusal,
    /// the whole action that asked is taken back.
    pub fn apply(
        &mut self,
        rules: &Rules<'_>,
        seat: Seat,
        action: &Action,
        events: Option<&mut Vec<Event>>,
    ) -> Result<(), Violation> {
        match (self.pending.take(), action) {
            (None, action) => self.begin(rules, seat, action, Vec::new(), events),
            (Some(pending), &Action::Answer(choice))
                if seat == pending.question.seat && pending.question.options.contains(&choice) =>
            {
                let Pending { question: _, before, seat, action, mut answers } = *pending;
                answers.push(choice);
                *self = before;
                self.begin(rules, seat, &action, answers, events)
            }
            (pending, _) => {
                self.pending = pending;
                Err(Violation::Unanswered)
            }
        }
    }

    fn begin(
        &mut self,
        rules: &Rules<'_>,
        seat: Seat,
        action: &Action,
        answers: Vec<Choice>,
        mut events: Option<&mut Vec<Event>>,
    ) -> Result<(), Violation> {
        let (before, told) = (self.clone(), events.as_ref().map_or(0, |events| events.len()));
        let (Err(violation), unanswered) = self.play(rules, seat, action, &answers, events.as_deref_mut())
        else {
            return Ok(());
        };
        events.into_iter().for_each(|events| events.truncate(told));
        match unanswered {
            Some(question) => {
                self.pending =
                    Some(Pending { question, before, seat, action: action.clone(), answers }.into())
            }
            None => *self = before,
        }
        if self.pending.is_some() { Ok(()) } else { Err(violation) }
    }

    pub(super) fn play(
        &mut self,
        rules: &Rules<'_>,
        seat: Seat,
        action: &Action,
        answers: &[Choice],
        events: Option<&mut Vec<Event>>,
    ) -> (Result<(), Violation>, Option<Question>) {
        let mut answers = Answers { given: answers.iter(), unanswered: None };
        let mut play = Play::new(rules, &mut self.table, &mut self.piles, &mut self.dealt, &mut answers);
        play.events = events;
        (play.apply(seat, action), answers.unanswered)
    }

    /// Takes an action, and has `answer` settle each choice that it asks for.
    pub fn complete(
        &mut self,
        rules: &Rules<'_>,
        seat: Seat,
        action: &Action,
        mut events: Option<&mut Vec<Event>>,
        mut answer: impl FnMut(&Self, &Question) -> Choice,
    ) -> Result<(), Violation> {
        self.apply(rules, seat, action, events.as_deref_mut())?;
        while let Some(pending) = &self.pending {
            let (seat, choice) = (pending.question.seat, answer(self, &pending.question));
            self.apply(rules, seat, &Action::Answer(choice), events.as_deref_mut())?;
        }
        Ok(())
    }

    /// Takes an action, or gives `None` if it asks for a choice. Unless it is taken, the game is of no further use.
    pub fn try_unasked(
        &mut self,
        rules: &Rules<'_>,
        seat: Seat,
        action: &Action,
    ) -> Option<Result<(), Violation>> {
        let (taken, question) = self.play(rules, seat, action, &[], None);
        (taken.is_ok() || question.is_none()).then_some(taken)
    }

    /// Like [`Game::complete`], but after the refusal of anything but an ability the game is of no further use.
    /// That saves a copy of the game for each action that cannot stop for a choice.
    #[inline]
    pub fn force(
        &mut self,
        rules: &Rules<'_>,
        seat: Seat,
        action: &Action,
        events: Option<&mut Vec<Event>>,
        answer: impl FnMut(&Self, &Question) -> Choice,
    ) -> Result<(), Violation> {
        if rules.has(Topics::TRIGGERS)
            || self.pending.is_some()
            || matches!(action.verb(), Verb::Use | Verb::Answer)
        {
            self.complete(rules, seat, action, events, answer)
        } else {
            self.play(rules, seat, action, &[], events).0
        }
    }

    /// The game after an action, with the first answer to each choice, and what happened. This one is untouched.
    #[cfg(test)]
    pub fn after(
        &self,
        rules: &Rules<'_>,
        seat: Seat,
        action: &Action,
    ) -> Result<(Self, Vec<Event>), Violation> {
        let (mut next, mut events) = (self.clone(), Vec::new());
        next.force(rules, seat, action, Some(&mut events), |_, question| question.options[0])?;
        Ok((next, events))
    }

    /// What this player may do now: see `candidates`.
    #[cfg(test)]
    pub fn legal_actions(&self, rules: &Rules<'_>, seat: Seat) -> Vec<Action> {
        let mut actions = super::candidates(rules, &self.table, seat, self.hand(seat));
        actions.retain(|action| self.after(rules, seat, action).is_ok());
        actions
    }
}
