//! A bot in a seat, answering what a game's [`Order`](crate::game::Order) requests of it.

use super::bot::{Bot, Merits, Player, Prompt};
use super::view::{View, known_to};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::Figure;
use crate::chance::Chance;
use crate::game::{Action, Choice, Game, Phase, Question, Rules, Seat};

/// Answers to one prompt beyond one a card, since an ability that costs nothing could be used for ever.
const EXTRA_ANSWERS: usize = 50;
/// The most answers to one choice that are tried.
const TRIED_ANSWERS: usize = 8;

/// Answers a prompt in a player's place. It may change the player's plan.
pub(super) type Advisor = fn(&mut BotSeat<'_>, Prompt, &Game, u32) -> Option<Action>;

#[derive(Debug, Clone)]
pub(crate) struct BotSeat<'a> {
    pub(super) player: Player<'a>,
    /// The rules as it knows them.
    pub(super) known: Rules<'a>,
    pub(super) merits: Merits<'a>,
    pub(super) seat: Seat,
    pub(super) advisor: Option<Advisor>,
    /// What it has yet to be asked in this phase.
    prompts: &'static [Prompt],
    /// How many more answers the first of those takes, once it has been asked.
    answers_left: Option<usize>,
}

impl<'a> BotSeat<'a> {
    pub(super) fn new(bot: Bot, rules: &Rules<'a>, merits: Merits<'a>, seat: Seat, chance: Chance) -> Self {
        let known = known_to(rules, seat);
        let player = Player::new(bot, &known, rules.lists[seat.index()].unwrap_or_default(), chance);
        Self { player, known, merits, seat, advisor: None, prompts: &[], answers_left: None }
    }

    /// The same, in a game that is under way. A bot sizes up the table when it is asked to manage, which may be
    /// long past.
    pub(super) fn joining(mut self, game: &Game, round: u32) -> Self {
        self.answer(Prompt::Manage, game, round);
        self
    }

    /// The player's own answer.
    #[inline]
    pub(super) fn answer(&mut self, prompt: Prompt, game: &Game, round: u32) -> Option<Action> {
        self.player.answer(prompt, &View::of(game, &self.known, &self.merits, self.seat, round))
    }

    /// Begins a phase in which it decides.
    pub fn begin(&mut self, phase: Phase) {
        (self.prompts, self.answers_left) = (Prompt::during(phase), None);
    }

    /// Its next action in the phase, or `None` when it is done.
    #[inline]
    pub fn act(&mut self, game: &Game, round: u32) -> Option<Action> {
        if game.table.outcome.is_some() || game.table.player(self.seat).out {
            return None;
        }
        loop {
            let prompt = *self.prompts.first()?;
            let left = self.answers_left.unwrap_or_else(|| match prompt {
                Prompt::Further
                    if !self.known.has(Topics::from(Figure::Options) | Figure::Purchases.into()) =>
                {
                    0
                }
                _ if prompt.repeats() => game.table.pieces.len() + EXTRA_ANSWERS,
                _ => 1,
            });
            if left > 0 {
                self.answers_left = Some(left - 1);
                let action = match self.advisor {
                    Some(advise) => advise(self, prompt, game, round),
                    None => self.answer(prompt, game, round),
                };
                if action.is_some() {
                    return action;
                }
            }
            self.go_on();
        }
    }

    /// Leaves the kind of action that it last took, and goes on to the next in the phase.
    pub fn go_on(&mut self) {
        (self.prompts, self.answers_left) = (self.prompts.get(1..).unwrap_or_default(), None);
    }

    /// Its answer to the question that the game is waiting on.
    pub fn choose(&mut self, rules: &Rules<'_>, game: &Game, question: &Question, round: u32) -> Choice {
        if question.is_chance {
            return self.player.pick_at_random(&question.options);
        }
        let rated = question.options.iter().take(TRIED_ANSWERS).filter_map(|&choice: &Choice| {
            let mut copy = game.clone();
            copy.complete(rules, self.seat, &Action::Answer(choice), None, |_, next| next.options[0]).ok()?;
            Some((choice, self.player.rate(&View::of(&copy, &self.known, &self.merits, self.seat, round))))
        });
        rated
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
            .map_or(question.options[0], |(choice, _)| choice)
    }
}
