//! A fault in words: its figures, the earlier line that caused it, and what would have been legal.

mod causes;
mod claims;
mod instead;
mod violations;

use super::log::{Entry, Mention, Spot, Statement};
use super::replay::Replay;
use super::script::Script;
use super::search::Search;
use super::state::{Failure, GameState, Impossible};
use crate::card::CardId;
use crate::card::text::tree::Figure;
use crate::card::text::wording;
use crate::game::{Piece, PieceId, Seat, Table, Term};
use crate::input::Cursor;
use crate::judge::words::possessive_piece;
use crate::report::rules::card::TEXT_OVERRIDE;
use crate::report::{Diagnostic, Place, Severity, words};

/// Writes the message for one fault, from the state just before its entry and the events that led there.
pub(super) struct Explainer<'a, 'b> {
    pub search: &'a mut Search<'b>,
    pub replay: &'a Replay,
    pub at: usize,
}

impl<'a, 'b> Explainer<'a, 'b> {
    pub fn explain(&mut self, failure: Failure) -> Diagnostic {
        let blank = Diagnostic::illegal(failure.rule(), "").at(self.entry().line.statement());
        let told = match failure {
            Failure::Broke(violation) => self.violation(blank, violation),
            Failure::Absent(name) => self.absent(blank, name),
            Failure::NoSuchPlace { base, spot } | Failure::Position(Impossible::Place { base, spot }) => {
                self.no_place(blank, base, spot)
            }
            Failure::Untrue(fact) => self.untrue(blank, fact),
            Failure::WrongResult(claimed) => self.wrong_result(blank, claimed),
            Failure::NoText(name) => {
                let has_text = !self.script().rules.cards[name.card].script().is_empty();
                let why = if has_text {
                    "it is not in play, and did not leave play in this turn or the last"
                } else {
                    "it has no text"
                };
                self.on(blank, name.card)
                    .saying(format!("the log cannot lean on {}: {why}", self.named(name)))
            }
            Failure::Unworkable(_) => blank.saying("that card has no such figure to change".into()),
            Failure::Position(impossible) => self.impossible(blank, impossible),
        };
        self.instead(failure).into_iter().fold(told, Diagnostic::hint)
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
        let is_target = matches!(self.entry().statement, Statement::Fire { target, .. } if target == name)
            || matches!(&self.entry().statement, Statement::Use { on, .. } if on.contains(&name));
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

    /// A card's text, in the words that are run.
    fn quote(&self, card: CardId) -> String {
        let words: Vec<_> = self.script().rules.cards[card].script().split_whitespace().collect();
        format!("{} says \"{}\"", self.card(card), words.join(" "))
    }

    /// `3 printed, +1 from Marshal`.
    fn sum(&self, base: String, terms: &[Term<'_>]) -> String {
        let term = |term: &Term<'_>| {
            format!(
                "{} from {}",
                term.words(),
                if term.adjustment.is_some() { self.card(term.source.card) } else { "counters" }
            )
        };
        [base].into_iter().chain(terms.iter().map(term)).collect::<Vec<_>>().join(", ")
    }

    /// Adds how the text in play makes one of a card's figures, if any does.
    fn with_sum(
        &self,
        told: Diagnostic,
        id: PieceId,
        figure: Figure,
        base: impl Fn(&Piece) -> String,
    ) -> Diagnostic {
        let Some(piece) = self.table().piece(id) else { return told };
        let sum = self.state().ask(self.search, |evaluator| {
            let terms = evaluator.terms(figure, piece, None);
            (!terms.is_empty()).then(|| {
                format!(
                    "{}'s {}: {}",
                    self.card(piece.card),
                    wording::figure(figure),
                    self.sum(base(piece), &terms)
                )
            })
        });
        sum.into_iter().fold(told, Diagnostic::hint)
    }

    fn script(&self) -> &'b Script<'b> {
        self.search.script
    }

    fn entry(&self) -> &'b Entry<'b> {
        &self.script().entries[self.at]
    }

    fn state(&self) -> &'a GameState {
        &self.replay.here.state
    }

    fn table(&self) -> &'a Table {
        &self.state().table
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

/// The question that a `because` line on unread text leaves to a person.
pub(super) fn because_on_unread_text(script: &Script<'_>, entry: &Entry<'_>) -> Option<Diagnostic> {
    let (Statement::Because { card, .. } | Statement::BecauseOf(card)) = entry.statement else { return None };
    let (name, unread) = (script.card(card.card), &script.rules.cards.text(card.card).unread);
    let sentences: Vec<_> = unread.iter().map(|sentence| &*sentence.written).collect();
    let question = format!("a person must settle whether {name}'s text does this");
    let doubt =
        Diagnostic::new(Severity::Undecided, question).citing(&TEXT_OVERRIDE).at(entry.line.statement());
    let doubt = doubt.hint(format!("{name} says \"{}.\"", sentences.join(". ")));
    (!unread.is_empty()).then(|| doubt.hint("if it does, nothing in the log is illegal"))
}
