//! How the engine asks for a choice in the middle of an action.

use super::choice::Options;
use super::{Cards, Choice, Piece, PieceId, Seat, Shares, Table};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Question {
    pub seat: Seat,
    /// The card whose text asks.
    pub source: Piece,
    /// Never empty. Those that a player is likeliest to want come first.
    pub options: Options,
    /// Whether a card that is picked is harmed by it.
    pub is_harm: bool,
    /// Whether chance answers it, and not the player.
    pub is_chance: bool,
    /// Where several cards are picked, the options before this would only repeat a set in another order.
    pub fresh_from: usize,
    /// How many more answers of this kind may follow, this one included.
    pub most: usize,
    /// The base that the spaces among the options are in.
    pub base: Seat,
}

impl Question {
    pub fn new(seat: Seat, source: Piece, options: Options) -> Self {
        Self { seat, source, options, is_harm: false, is_chance: false, fresh_from: 0, most: 1, base: seat }
    }
}

/// What a line says of an ability's or a trigger's payment and draws.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Details {
    pub pay: Option<Shares>,
    pub draw: Option<Cards>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    Ability,
    Trigger { is_optional: bool },
}

/// The engine's only way to a choice. Play gives it the answers so far, and the judge tries each.
pub(crate) trait Choices {
    /// An ability or a trigger starts to run. They may nest.
    fn begin(&mut self, _table: &Table, _source: &Piece, _occasion: Occasion) -> Details {
        Details::default()
    }

    /// One of the options, or `None` if there is no answer yet.
    fn choose(&mut self, table: &Table, question: &Question) -> Option<Choice>;

    /// It has run, on these cards.
    ///
    /// # Errors
    /// If a card was named for it that it had nothing to do with: that card, if it is in play.
    fn end(&mut self, _table: &Table, _affected: &[Piece]) -> Result<(), Option<PieceId>> {
        Ok(())
    }
}

/// The answers that have been given, and the first question beyond them.
#[derive(Debug)]
pub(super) struct Answers<'a> {
    pub given: std::slice::Iter<'a, Choice>,
    pub unanswered: Option<Question>,
}

impl Choices for Answers<'_> {
    fn choose(&mut self, _table: &Table, question: &Question) -> Option<Choice> {
        if let [only] = question.options[..] {
            return Some(only);
        }
        let answer = self.given.next().copied().filter(|answer| question.options.contains(answer));
        self.unanswered = answer.is_none().then(|| question.clone());
        answer
    }
}
