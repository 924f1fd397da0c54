//! Actions as the lines of a log.

use std::borrow::Cow;

use crate::card::{CardId, CardSet};
use crate::game::{
    Act, Action, Arrival, Cards, Cycled, Dropped, PieceId, Seat, Shares, Side, Space, Step, Table,
};

pub(super) const ORDINALS: [&str; 9] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];

/// Which `#` numbers are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbers {
    /// Those of cards whose owner has had several of the name.
    WhereNeeded,
    #[cfg(test)]
    None,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Writer<'a> {
    pub cards: &'a CardSet,
    /// The players' names, in seat order.
    pub players: &'a [String],
    pub numbers: Numbers,
}

impl Side {
    pub(super) fn word(self) -> &'static str {
        if self == Self::Left { "left" } else { "right" }
    }
}

impl<'a> Writer<'a> {
    pub fn new(cards: &'a CardSet, players: &'a [String]) -> Self {
        Self { cards, players, numbers: Numbers::WhereNeeded }
    }

    /// A player's name, in quotes unless it is one plain word.
    pub fn player(&self, seat: Seat) -> Cow<'a, str> {
        let name = &self.players[seat.index()];
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        if is_plain { name.into() } else { format!("\"{name}\"").into() }
    }

    /// A card's name, in quotes if it could run on into the next words or be taken for something else.
    pub fn card(&self, card: CardId) -> Cow<'a, str> {
        let name = &self.cards[card].name;
        let is_plain = !name.contains('#')
            && !self.cards.names().begins_another(name)
            && name.parse::<u32>().is_err()
            && !["left", "right"].iter().any(|side| side.eq_ignore_ascii_case(name));
        if is_plain { name.into() } else { format!("\"{name}\"").into() }
    }

    /// A list in its own order, with runs as `2x Name`.
    pub fn cards(&self, cards: &[CardId]) -> String {
        let run = |run: &[CardId]| match run.len() {
            1 => self.card(run[0]).into_owned(),
            copies => format!("{copies}x {}", self.card(run[0])),
        };
        cards.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(", ")
    }

    /// A card in play as `speaker` would name it.
    pub fn piece(&self, table: &Table, speaker: Seat, id: PieceId) -> String {
        let Some(piece) = table.piece(id) else { return "?".into() };
        let mut name = self.card(piece.card).into_owned();
        if self.numbers == Numbers::WhereNeeded && table.times_had(piece.owner, piece.card) > 1 {
            name = format!("{name}#{}", piece.number);
        }
        if piece.owner == speaker { name } else { format!("{}'s {name}", self.player(piece.owner)) }
    }

    pub fn place(table: &Table, base: Seat, space: Space) -> String {
        table.side(base, space).map_or_else(|| space.0.to_string(), |side| side.word().into())
    }

    /// The line for an action, given the table just before it. A clash resolves without one.
    pub fn action(&self, table: &Table, seat: Seat, action: &Action) -> Option<String> {
        let piece = |id: &PieceId| self.piece(table, seat, *id);
        let pieces = |ids: &[PieceId]| ids.iter().map(piece).collect::<Vec<_>>().join(", ");
        let part = |word: &str, text: String| if text.is_empty() { text } else { format!("{word}{text}") };
        let shares = |word: &str, joiner: &str, shares: &Option<Shares>| {
            let each = shares
                .iter()
                .flatten()
                .map(|(building, amount)| format!("{amount} {joiner} {}", piece(building)));
            part(word, each.collect::<Vec<_>>().join(", "))
        };
        let paying = |pay| shares(" paying ", "from", pay);
        let drawing = |draw: &Option<Cards>| part(" draw ", self.cards(draw.as_deref().unwrap_or_default()));
        let line = match action {
            Action::Turn { from: Step::Produce } => return Some(format!("turn {}", self.player(seat))),
            Action::Turn { from } => return Some(format!("turn {} from {from}", self.player(seat))),
            Action::Resolve => return None,
            Action::Manage { drop, pay } => {
                let dropped = drop.iter().map(|dropped| match dropped {
                    Dropped::OnDeck(card) => self.card(*card).into_owned(),
                    // A bare name would be the copy on deck.
                    Dropped::InPlay(id) => match table.piece(*id) {
                        Some(p) if table.player(seat).on_deck.contains(&p.card) => {
                            format!("{}#{}", self.card(p.card), p.number)
                        }
                        _ => piece(id),
                    },
                });
                format!("manage{}{}", part(" drop ", dropped.collect::<Vec<_>>().join(", ")), paying(pay))
            }
            Action::Cycle { cards: Cycled::Named(cards), draw } => {
                format!("cycle{}{}", part(" ", self.cards(cards)), drawing(draw))
            }
            Action::Cycle { cards: Cycled::Unseen(0), draw } => format!("cycle{}", drawing(draw)),
            Action::Cycle { cards: Cycled::Unseen(count), draw } => format!("cycle {count}{}", drawing(draw)),
            Action::Repair { card, pay } => format!("repair {}{}", piece(card), paying(pay)),
            Action::Move { unit, to } => {
                let base = table.piece(*unit).map_or(seat, |unit| unit.base);
                format!("move {} to {}", piece(unit), Self::place(table, base, *to))
            }
            Action::Sell { card, gain } => format!("sell {}{}", piece(card), shares(" gaining ", "on", gain)),
            Action::Buy { card, to: Arrival::At(space), pay } => {
                format!("buy {} at {}{}", self.card(*card), Self::place(table, seat, *space), paying(pay))
            }
            Action::Buy { card, to: Arrival::On(host), pay } => {
                format!("buy {} on {}{}", self.card(*card), piece(host), paying(pay))
            }
            Action::OnDeck { cards, draw } => format!("ondeck {}{}", self.cards(cards), drawing(draw)),
            Action::Maneuver { units, to } => format!("maneuver {} to {}", pieces(units), self.player(*to)),
            Action::Pass => "pass".into(),
            Action::Clash { base, left, right } => {
                let entering = |units: &[PieceId], side| match units {
                    [] => String::new(),
                    _ => format!(" with {} on {side}", pieces(units)),
                };
                format!("clash {}{}{}", self.player(*base), entering(left, "left"), entering(right, "right"))
            }
            Action::Intercept { enemy, with } => {
                format!("intercept {} with {}", self.player(*enemy), pieces(with))
            }
            Action::Choose { act: Act::WillFire, cards } => format!("choose fire {}", pieces(cards)),
            Action::Choose { cards, .. } => format!("choose move {}", pieces(cards)),
            Action::Fire { shooter, target } => format!("fire {} at {}", piece(shooter), piece(target)),
            Action::Retreat { unit, to } => format!("retreat {} to {}", piece(unit), to.word()),
            Action::Use { card, ability, target, draw, pay } => {
                let several =
                    table.piece(*card).is_some_and(|card| self.cards.text(card.card).ability_count() > 1);
                let ordinal = ORDINALS.get(*ability).filter(|_| several).copied().unwrap_or_default();
                let target = part(" on ", target.as_ref().map(piece).unwrap_or_default());
                format!(
                    "use {}{}{target}{}{}",
                    piece(card),
                    part(" ", ordinal.into()),
                    drawing(draw),
                    paying(pay)
                )
            }
            Action::Concede => "concede".into(),
            Action::AgreeDraw => "agree draw".into(),
        };
        Some(if table.turn.active == Some(seat) { line } else { format!("{}: {line}", self.player(seat)) })
    }
}
