//! A fault in words: its figures, the earlier line that caused it, and what would have been legal.

mod causes;
mod claims;
mod instead;
mod violations;

use super::log::{Deed, Entry, Mention, Spot};
use super::replay::Replay;
use super::script::Script;
use super::search::Search;
use super::view::words::possessive_piece;
use super::world::{Fault, Impossible, World};
use crate::card::CardId;
use crate::game::{Piece, PieceId, Seat, Table};
use crate::input::Cursor;
use crate::report::rules::card::TEXT_OVERRIDE;
use crate::report::{Diagnostic, Place, Severity, words};

/// The world just before the entry at fault, and how it came about.
pub(super) struct Explainer<'a, 'b> {
    pub search: &'a mut Search<'b>,
    pub replay: &'a Replay,
    pub at: usize,
}

impl<'a, 'b> Explainer<'a, 'b> {
    pub fn explain(&mut self, fault: Fault) -> Diagnostic {
        let blank = Diagnostic::illegal(fault.rule(), "").at(self.entry().line.statement());
        let told = match fault {
            Fault::Broke(violation) => self.violation(blank, violation),
            Fault::Absent(name) => self.absent(blank, name),
            Fault::NoSuchPlace { base, spot } | Fault::Position(Impossible::Place { base, spot }) => {
                self.no_place(blank, base, spot)
            }
            Fault::Untrue(fact) => self.untrue(blank, fact),
            Fault::WrongResult(claimed) => self.wrong_result(blank, claimed),
            Fault::NoFreeText(name) => {
                let is_in_play = self.table().pieces.iter().any(|piece| name.fits(piece));
                let why = if is_in_play { "the judge runs all of its text" } else { "it is not in play" };
                self.on(blank, name.card)
                    .saying(format!("the log cannot lean on {}: {why}", self.named(name)))
            }
            Fault::Unworkable(_) => blank.saying("that card has no such figure to change".into()),
            Fault::Position(impossible) => self.impossible(blank, impossible),
        };
        self.instead(fault).into_iter().fold(told, Diagnostic::hint)
    }

    fn impossible(&self, blank: Diagnostic, impossible: Impossible) -> Diagnostic {
        blank.saying(match impossible {
            Impossible::Banner(unit) if unit.banner == Some(unit.owner) => {
                "a unit cannot carry its own player's banner".into()
            }
            Impossible::Banner(unit) => format!(
                "{} cannot carry a banner: it is not on a border of its own base",
                self.card(unit.card)
            ),
            Impossible::Host(host) => {
                format!("{} has no {} that this card could be attached to", self.actor(), self.named(host))
            }
            Impossible::Energy { card, energy, full } if full < 1 => {
                format!("{} has {} energy, and would be destroyed", self.card(card), full.min(energy))
            }
            Impossible::Energy { card, energy, full } => {
                format!("{} cannot have {energy} energy: it has from 1 to {full}", self.card(card))
            }
            Impossible::Place { .. } => String::new(),
        })
    }

    fn absent(&self, blank: Diagnostic, name: Mention) -> Diagnostic {
        let is_target = matches!(self.entry().deed, Deed::Fire { target, .. } | Deed::Use { on: Some(target), .. } if target == name);
        let owner = name.owner.or((!is_target).then_some(self.entry().seat));
        let is_owners = |seat: Seat| owner.is_none_or(|owner| owner == seat);
        let in_play =
            self.table().pieces.iter().filter(|piece| name.fits(piece) && is_owners(piece.owner)).count();
        let (card, who) = (self.named(Mention { owner: None, ..name }), owner.map(|seat| self.player(seat)));
        let message = match (who, in_play) {
            (None, _) => format!("there is no {card} in play"),
            (Some(who), 0) => format!("{who} has no {card} in play"),
            (Some(who), count) => format!("{who} has only {count} {card} in play, and this line names more"),
        };
        let mut told = self.left_play(self.on(blank, name.card).saying(message), |piece| {
            name.fits(piece) && is_owners(piece.owner)
        });
        if owner.is_some_and(|seat| self.table().player(seat).on_deck.contains(&name.card)) {
            told = told.labelled("on deck, and not yet bought");
        } else if let Some(other) =
            self.table().pieces.iter().find(|piece| piece.card == name.card && !is_owners(piece.owner))
        {
            let other = self.script().writer().player(other.owner);
            told = told.hint(format!("{other} has one: for their action start the line with `{other}:`"));
        }
        told
    }

    fn no_place(&self, blank: Diagnostic, base: Seat, spot: Spot) -> Diagnostic {
        let (owner, width) = (self.player(base), self.table().player(base).width);
        match spot {
            Spot::Building(name) => {
                let told = self
                    .on(blank, name.card)
                    .saying(format!("{owner}'s base has no building {}", self.named(name)));
                self.left_play(told, |piece| name.fits(piece) && piece.owner == base)
            }
            Spot::Number(number) => {
                let told = blank.saying(format!(
                    "{owner}'s base has no space {number}: it has {}",
                    words::count(width, "space")
                ));
                self.left_play(told, |piece| piece.is_building() && piece.owner == base)
                    .hint("the borders are `left` and `right`")
            }
            Spot::Border(_) => blank,
        }
    }

    /// The same fault, left to a person because of free text.
    pub fn excused(&self, mut told: Diagnostic) -> Diagnostic {
        told.0.severity = Severity::Undecided;
        let mut cards = self.script().free_text_named(self.at);
        cards.dedup();
        let ask =
            |&card: &CardId| format!("a person must settle whether this allows it: {}", self.quote(card));
        told.0.hints.extend(cards.iter().map(ask));
        told.hint("if it does, write what happened as `because CARD: FACT`")
    }

    /// A person may find that it applies.
    pub fn free_text_in_play(&self) -> Vec<Diagnostic> {
        let mut cards: Vec<_> = self.table().pieces.iter().map(|piece| piece.card).collect();
        cards.retain(|&card| !self.script().rules.cards.text(card).free.is_empty());
        cards.sort_unstable();
        cards.dedup();
        cards
            .into_iter()
            .map(|card| Diagnostic::note(format!("free text in play was not run: {}", self.quote(card))))
            .collect()
    }

    fn quote(&self, card: CardId) -> String {
        quote(self.script(), card)
    }

    fn script(&self) -> &'b Script<'b> {
        self.search.script
    }

    fn entry(&self) -> &'b Entry<'b> {
        &self.script().entries[self.at]
    }

    fn world(&self) -> &'a World {
        &self.replay.here.world
    }

    fn table(&self) -> &'a Table {
        &self.world().table
    }

    fn player(&self, seat: Seat) -> &'b str {
        self.script().player(seat)
    }

    fn actor(&self) -> &'b str {
        self.player(self.entry().seat)
    }

    fn card(&self, card: CardId) -> &'b str {
        self.script().card(card)
    }

    /// A card as the line named it.
    fn named(&self, name: Mention) -> String {
        let owner = name.owner.map(|seat| format!("{}'s ", self.player(seat))).unwrap_or_default();
        format!(
            "{owner}{}{}",
            self.card(name.card),
            name.number.map(|number| format!("#{number}")).unwrap_or_default()
        )
    }

    /// A card in play, with its owner unless that is the acting player.
    fn piece(&self, id: PieceId) -> String {
        self.table().piece(id).map_or_else(|| "that card".into(), |piece| self.name_of(piece))
    }

    fn name_of(&self, piece: &Piece) -> String {
        possessive_piece(self.script(), self.table(), piece, Some(self.entry().seat))
    }

    fn line_of(&self, at: usize) -> Place {
        self.script().entries[at].line.statement()
    }

    /// Underlines a card's name, if the line has it.
    fn on(&self, told: Diagnostic, card: CardId) -> Diagnostic {
        let (mut line, names) = (Cursor::new(self.entry().line), self.script().rules.cards.names());
        while !line.is_done() {
            let start = line.position();
            match line.name(names) {
                Some(found) if found == card => return told.at(line.place_since(start)),
                None if line.word().is_none() => {
                    line.advance(line.rest().chars().next().map_or(0, char::len_utf8))
                }
                _ => {}
            }
        }
        told
    }

    fn on_piece(&self, told: Diagnostic, id: PieceId) -> Diagnostic {
        match self.table().piece(id) {
            Some(piece) => self.on(told, piece.card),
            None => told,
        }
    }
}

impl Diagnostic {
    fn saying(mut self, message: String) -> Self {
        self.0.message = message;
        self
    }
}

fn quote(script: &Script<'_>, card: CardId) -> String {
    format!("{} says \"{}.\"", script.card(card), script.rules.cards.text(card).free.join(". "))
}

/// The question that a `because` line leaves to a person.
pub(super) fn leaning_on_text(script: &Script<'_>, entry: &Entry<'_>) -> Option<Diagnostic> {
    let Deed::Because { card, .. } = entry.deed else { return None };
    let question = format!("a person must settle whether {}'s text does this", script.card(card.card));
    let doubt =
        Diagnostic::new(Severity::Undecided, question).citing(&TEXT_OVERRIDE).at(entry.line.statement());
    Some(doubt.hint(quote(script, card.card)).hint("if it does, nothing in the log is illegal"))
}
