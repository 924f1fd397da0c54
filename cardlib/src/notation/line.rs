//! Actions as the lines of a log.

use std::borrow::Cow;

use crate::card::{CardId, CardSet};
use crate::game::{
    Act, Action, Arrival, Cards, Choice, Cycled, Dropped, Piece, PieceId, Recorded, Seat, Settled, Shares,
    Side, Space, Step, Table,
};
use crate::input::key;
use crate::report::Diagnostic;

pub(crate) const ORDINALS: [&str; 9] =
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
    pub fn word(self) -> &'static str {
        if self == Self::Left { "left" } else { "right" }
    }
}

/// Refuses players that a log could not seat, or could not tell apart.
pub(crate) fn check_players(names: &[&str]) -> Result<(), Diagnostic> {
    if !(2..=6).contains(&names.len()) {
        return Err(Diagnostic::error("a game takes two to six players"));
    }
    for (at, name) in names.iter().enumerate() {
        if name.trim().is_empty() || name.contains(|c: char| c.is_control() || "\"“”„«»".contains(c))
        {
            return Err(Diagnostic::error("a player needs a name, on one line and with no quotation marks"));
        } else if names[..at].iter().any(|other| key(other) == key(name)) {
            return Err(Diagnostic::error(format!("two players are called `{name}`")));
        }
    }
    Ok(())
}

/// Some text after its word, or nothing if there is no text.
fn part(word: &str, text: String) -> String {
    if text.is_empty() { text } else { format!("{word}{text}") }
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

    /// The header line that seats a player. `deck` is the path of the deck list.
    pub fn player_line(
        &self,
        seat: Seat,
        deck: Option<&str>,
        start: Option<CardId>,
        banner: Option<CardId>,
    ) -> String {
        let quoted = |path: &str| if path.contains([' ', ',']) { format!("\"{path}\"") } else { path.into() };
        let deck = part(" deck ", deck.map(quoted).unwrap_or_default());
        let [start, banner] = [(" start ", start), (" banner ", banner)]
            .map(|(word, card)| part(word, card.map(|card| self.card(card).into()).unwrap_or_default()));
        format!("player {}{deck}{start}{banner}", self.player(seat))
    }

    /// The header line that gives an opening hand.
    pub fn hand_line(&self, seat: Seat, hand: &[CardId]) -> String {
        format!("hand {}: {}", self.player(seat), self.cards(hand))
    }

    /// A card in play as `speaker` would name it.
    pub fn piece(&self, table: &Table, speaker: Seat, id: PieceId) -> String {
        table.piece(id).map_or_else(|| "?".into(), |piece| self.named(Some(table), speaker, piece))
    }

    /// Any card, in play or not. With no table, a second copy is the first to need its number.
    fn named(&self, table: Option<&Table>, speaker: Seat, piece: &Piece) -> String {
        let mut name = self.card(piece.card).into_owned();
        let has_several =
            piece.number > 1 || table.is_some_and(|table| table.times_had(piece.owner, piece.card) > 1);
        if self.numbers == Numbers::WhereNeeded && piece.is_placed() && has_several {
            name = format!("{name}#{}", piece.number);
        }
        if piece.owner == speaker { name } else { format!("{}'s {name}", self.player(piece.owner)) }
    }

    pub fn place(table: &Table, base: Seat, space: Space) -> String {
        table.side(base, space).map_or_else(|| space.0.to_string(), |side| side.word().into())
    }

    /// A space as players speak of it: `left border`, `2: Ore Pit`.
    pub fn space_label(&self, table: &Table, base: Seat, space: Space) -> String {
        match (table.side(base, space), table.building_at(base, space)) {
            (Some(side), _) => format!("{} border", side.word()),
            (None, there) => {
                format!("{}: {}", space.0, there.map_or("gap", |there| &self.cards[there.card].name))
            }
        }
    }

    /// `on A, B`. A card is numbered if another player has one of its name, which a bare name could be taken
    /// for.
    fn targets(&self, table: Option<&Table>, speaker: Seat, picked: &[Piece]) -> String {
        let name = |piece: &Piece| {
            let name = self.named(table, speaker, piece);
            let is_rival = |other: &Piece| other.card == piece.card && other.owner != speaker;
            let has_rival =
                piece.owner == speaker && table.is_some_and(|table| table.pieces.iter().any(is_rival));
            if has_rival { format!("{}'s {name}", self.player(speaker)) } else { name }
        };
        part(" on ", picked.iter().map(name).collect::<Vec<_>>().join(", "))
    }

    fn shares(&self, table: &Table, seat: Seat, word: &str, joiner: &str, shares: &Option<Shares>) -> String {
        // A building that arrived in the middle of the action has no name on this table.
        let is_known = shares.iter().flatten().all(|&(building, _)| table.piece(building).is_some());
        let each = shares
            .iter()
            .flatten()
            .map(|&(building, amount)| format!("{amount} {joiner} {}", self.piece(table, seat, building)));
        part(word, each.filter(|_| is_known).collect::<Vec<_>>().join(", "))
    }

    fn drawing(&self, draw: &Option<Cards>) -> String {
        part(" draw ", self.cards(draw.as_deref().unwrap_or_default()))
    }

    /// The line that settles a trigger on `active`'s turn, given the table before the action that set it off.
    pub fn trigger(&self, table: Option<&Table>, active: Seat, trigger: &Settled) -> String {
        let Some(source) = &trigger.source else { return String::new() };
        let (seat, card) = (source.owner, self.named(table, source.owner, source));
        let paying =
            table.map(|table| self.shares(table, seat, " paying ", "from", &trigger.pay)).unwrap_or_default();
        let details =
            format!("{}{}{paying}", self.targets(table, seat, &trigger.picked), self.drawing(&trigger.draw));
        let line =
            if trigger.is_declined { format!("decline {card}") } else { format!("trigger {card}{details}") };
        self.said(Some(active), seat, line)
    }

    /// A line, with its player's name before it unless that is the active one.
    pub fn said(&self, active: Option<Seat>, seat: Seat, line: String) -> String {
        if active == Some(seat) { line } else { format!("{}: {line}", self.player(seat)) }
    }

    /// The line for an action that has been played.
    pub fn recorded(&self, table: &Table, seat: Seat, recorded: &Recorded) -> Option<String> {
        self.line(table, seat, &recorded.action, &recorded.picked)
    }

    /// The line for an action, given the table just before it. A clash resolves without one.
    pub fn action(&self, table: &Table, seat: Seat, action: &Action) -> Option<String> {
        let on = if let Action::Use { on, .. } = action { &on[..] } else { &[] };
        let picked = on.iter().filter_map(|choice| {
            if let Choice::Card(id) = choice { table.piece(*id).copied() } else { None }
        });
        self.line(table, seat, action, &picked.collect::<Vec<_>>())
    }

    fn line(&self, table: &Table, seat: Seat, action: &Action, picked: &[Piece]) -> Option<String> {
        let piece = |id: &PieceId| self.piece(table, seat, *id);
        let pieces = |ids: &[PieceId]| ids.iter().map(piece).collect::<Vec<_>>().join(", ");
        let shares = |word: &str, joiner: &str, shares: &Option<Shares>| {
            self.shares(table, seat, word, joiner, shares)
        };
        let paying = |pay| shares(" paying ", "from", pay);
        let drawing = |draw| self.drawing(draw);
        let line = match action {
            Action::Turn { from: Step::Produce } => return Some(format!("turn {}", self.player(seat))),
            Action::Turn { from } => return Some(format!("turn {} from {from}", self.player(seat))),
            Action::Resolve | Action::Reach(_) | Action::Answer(_) => return None,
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
            Action::Use { card, ability, on: _, draw, pay } => {
                let several =
                    table.piece(*card).is_some_and(|card| self.cards.text(card.card).ability_count() > 1);
                let ordinal = ORDINALS.get(*ability).filter(|_| several).copied().unwrap_or_default();
                let target = self.targets(Some(table), seat, picked);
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
        Some(self.said(table.turn.active, seat, line))
    }
}
