//! A game of either kind, with what its players must agree on: taking a move back, and a draw.

use std::sync::Arc;

use super::beside::BesideGame;
use super::dealt::{AGREE_DRAW, DealtGame};
use super::moves::{Moves, Setting};
use super::opening::{self, Options, Player};
use super::saved::{FORMAT, Move, Proposal, Proposed, SavedGame, Waiting};
use super::terms::Terms;
use super::view::{Asked, SeatView};
use crate::game::Seat;
use crate::input::Source;
use crate::input::limits::LOG_LINE_BYTES;
use crate::judge::Case;
use crate::notation::{LogWriter, Offer};
use crate::report::{Diagnostic, Faults, words};
use crate::simulate::Bot;

const UNDO: &str = "undo";
const ACCEPT: &str = "accept";
const REFUSE: &str = "refuse";

/// The most moves in one game, the steps that pass by themselves among them.
const MOST_MOVES: usize = 20_000;

/// A game that is being played. It owns its cards, so a later change to their files does not reach it.
/// Seats are counted from 0.
#[derive(Debug, Clone)]
pub struct Game {
    terms: Arc<Terms>,
    kind: Kind,
    proposal: Option<Proposal>,
}

#[derive(Debug, Clone)]
enum Kind {
    Dealt(Box<DealtGame>),
    Beside(Box<BesideGame>),
}

impl Game {
    /// Begins a game.
    ///
    /// # Errors
    /// If there are not two to six players with names that a log can hold, or a deck is illegal.
    pub fn new(players: &[Player<'_>], options: &Options) -> Result<Self, Faults> {
        Self::replay(opening::from_decks(players, options)?.into(), Vec::new(), Vec::new())
    }

    /// Goes on from a log, after a line or at its end. `case` was heard from it, and `bots` has one entry for
    /// each of its players. Hands and decks are dealt so that they fit all that the log has shown.
    ///
    /// # Errors
    /// If the log has a fault by then, or the game is over, or a player has no deck to be dealt from.
    pub fn from_log(
        log: &Source,
        case: &Case<'_>,
        line: Option<u32>,
        bots: &[Option<Bot>],
        options: &Options,
    ) -> Result<Self, Faults> {
        Self::replay(opening::from_log(log, case, line, bots, options)?.into(), Vec::new(), Vec::new())
    }

    /// Plays a saved game again, to where it stood.
    ///
    /// # Errors
    /// If it is damaged, or comes from a later release.
    pub fn load(saved: SavedGame) -> Result<Self, Faults> {
        if saved.format != FORMAT {
            let fault = Diagnostic::error(format!(
                "the game is in format {}, and this release reads {FORMAT}",
                saved.format
            ));
            return Err(fault.into());
        }
        let terms = Arc::new(Terms::new(saved.start)?);
        let waiting = saved.waiting.iter().map(|waiting| waiting.seat);
        let proposing =
            saved.proposal.iter().flat_map(|proposal| proposal.awaited.iter().copied().chain([proposal.by]));
        if waiting.chain(proposing).any(|seat| usize::from(seat) >= terms.names().len()) {
            return Err(Diagnostic::error("the saved game names a seat that it does not have").into());
        }
        Ok(Self { proposal: saved.proposal, ..Self::replay(terms, saved.moves, saved.waiting)? })
    }

    /// The game, to be stored.
    pub fn save(&self) -> SavedGame {
        let waiting = if let Kind::Dealt(game) = &self.kind { game.waiting.clone() } else { Vec::new() };
        let (start, moves, proposal) = (self.terms.start.clone(), self.moves().into(), self.proposal.clone());
        SavedGame { format: FORMAT, start, moves, waiting, proposal }
    }

    fn replay(terms: Arc<Terms>, moves: Vec<Move>, waiting: Vec<Waiting>) -> Result<Self, Faults> {
        let kind = if terms.start.deals.is_empty() {
            Kind::Beside(BesideGame::replay(&terms, moves)?.into())
        } else {
            let on = Setting { terms: &terms, rules: &terms.rules() };
            let mut game = DealtGame { moves: Moves::replay(on, &moves)?, waiting };
            game.go_on(on)?;
            Kind::Dealt(game.into())
        };
        Ok(Self { terms, kind, proposal: None })
    }

    fn moves(&self) -> &[Move] {
        match &self.kind {
            Kind::Dealt(game) => &game.moves.made,
            Kind::Beside(game) => &game.moves,
        }
    }

    /// The players' names, in seat order.
    pub fn players(&self) -> &[String] {
        self.terms.names()
    }

    /// The bot in each seat, if there is one.
    pub fn bots(&self) -> &[Option<Bot>] {
        &self.terms.start.bots
    }

    /// Whether the players have real cards, so that nothing is dealt.
    pub fn is_beside(&self) -> bool {
        matches!(self.kind, Kind::Beside(_))
    }

    /// Whether the game is decided.
    pub fn is_over(&self) -> bool {
        match &self.kind {
            Kind::Dealt(game) => game.moves.game.table.outcome.is_some(),
            Kind::Beside(game) => game.board.table.outcome.is_some(),
        }
    }

    /// Who must act, and what they are being asked. Beside real cards, any seat may enter any player's move.
    pub fn asked(&self) -> Option<Asked> {
        match (&self.kind, &self.proposal) {
            _ if self.is_over() => None,
            (_, Some(Proposal { kind, by, awaited })) => {
                let what = if *kind == Proposed::Undo { "asks to take a move back" } else { "offers a draw" };
                Some(Asked {
                    seat: (*awaited.first()?).into(),
                    prompt: format!("{} {what}.", self.terms.name(Seat(*by))),
                })
            }
            (Kind::Dealt(game), None) => {
                let prompt = game.prompt(Setting { terms: &self.terms, rules: &self.terms.rules() });
                Some(Asked { seat: game.asked()?.index(), prompt })
            }
            (Kind::Beside(game), None) => {
                let seat =
                    self.players().iter().position(|name| Some(name) == game.board.table.active.as_ref());
                Some(Asked { seat: seat.unwrap_or(0), prompt: game.board.menu.prompt.clone() })
            }
        }
    }

    /// Whether [`Game::play_bots`] has anything to do.
    pub fn is_bot_asked(&self) -> bool {
        matches!(&self.kind, Kind::Dealt(game) if game.asked().is_some_and(|seat| self.terms.bot(seat).is_some()))
    }

    /// Lets the bots play until a person must act, or the game is over.
    ///
    /// # Errors
    /// Only if card text keeps the game from going on. The game is then unchanged.
    pub fn play_bots(&mut self) -> Result<(), Faults> {
        if let Kind::Dealt(game) = &mut self.kind {
            let mut next = game.clone();
            next.play_bots(Setting { terms: &self.terms, rules: &self.terms.rules() })?;
            *game = next;
        }
        Ok(())
    }

    /// Takes a person's move, wholly or not at all. It is a line of a log, or `undo`. In a dealt game it may
    /// also be `done`, `end turn`, `answer WORDS` to a choice, or `accept` or `refuse` to what another asks.
    ///
    /// # Errors
    /// The rule that the move breaks, or why it cannot be read. The game is then unchanged.
    pub fn play(&mut self, seat: usize, line: &str) -> Result<(), Faults> {
        let (seat, line) = (self.person(seat)?, self.checked(line)?);
        *self = match (&self.kind, &*line.to_lowercase()) {
            (_, UNDO) => self.propose(seat, Proposed::Undo)?,
            (Kind::Beside(game), _) => self.with(Kind::Beside(game.after(&self.terms, seat.0, line)?.into())),
            (Kind::Dealt(_), AGREE_DRAW) if self.is_awaited(seat, Some(Proposed::Draw)) => {
                self.reply(seat, true)?
            }
            (Kind::Dealt(_), AGREE_DRAW) => self.propose(seat, Proposed::Draw)?,
            (Kind::Dealt(_), reply @ (ACCEPT | REFUSE)) => self.reply(seat, reply == ACCEPT)?,
            (Kind::Dealt(game), _) => self.after(game, seat, line)?,
        };
        Ok(())
    }

    /// Beside real cards, takes a move even if it breaks a rule. It is then flagged in the log.
    ///
    /// # Errors
    /// If the line cannot be read, or the game is dealt.
    pub fn let_stand(&mut self, seat: usize, line: &str) -> Result<(), Faults> {
        let (seat, line) = (self.person(seat)?, self.checked(line)?);
        let Kind::Beside(game) = &self.kind else {
            return Err(Diagnostic::error("an illegal move can be let stand only beside real cards").into());
        };
        self.kind = Kind::Beside(game.after_letting_stand(&self.terms, seat.0, line)?.into());
        Ok(())
    }

    fn person(&self, seat: usize) -> Result<Seat, Diagnostic> {
        match self.bots().get(seat) {
            Some(None) => Ok(Seat(seat as u8)),
            Some(Some(_)) => Err(Diagnostic::error(format!("{} is played by a bot", self.players()[seat]))),
            None => Err(Diagnostic::error(format!("the game has no seat {seat}"))),
        }
    }

    fn checked<'a>(&self, line: &'a str) -> Result<&'a str, Diagnostic> {
        let line = line.trim();
        let is_stray =
            |c: char| c.is_control() && (c != '\n' || !self.is_beside()) || "\u{2028}\u{2029}".contains(c);
        if line.is_empty() || line.len() > LOG_LINE_BYTES / 2 || line.contains(is_stray) {
            return Err(Diagnostic::error(format!(
                "a move is one line of at most {} bytes",
                LOG_LINE_BYTES / 2
            )));
        } else if self.moves().len() >= MOST_MOVES && ![UNDO, AGREE_DRAW, ACCEPT, "concede"].contains(&line) {
            return Err(Diagnostic::error(format!("a game has at most {MOST_MOVES} moves"))
                .hint("concede, or agree a draw"));
        }
        Ok(line)
    }

    fn with(&self, kind: Kind) -> Self {
        Self { terms: self.terms.clone(), kind, proposal: None }
    }

    fn after(&self, game: &DealtGame, seat: Seat, line: &str) -> Result<Self, Faults> {
        let mut next = game.clone();
        next.play(Setting { terms: &self.terms, rules: &self.terms.rules() }, seat, line)?;
        Ok(self.with(Kind::Dealt(next.into())))
    }

    /// How many moves are left once this seat's last is taken back.
    fn before_last(&self, seat: Seat) -> Option<usize> {
        match &self.kind {
            Kind::Beside(game) => game.moves.len().checked_sub(1),
            // Every hidden card has been shown by now.
            Kind::Dealt(_) if self.is_over() => None,
            Kind::Dealt(game) if game.waiting.iter().any(|waiting| waiting.seat == seat.0) => {
                Some(self.moves().len())
            }
            Kind::Dealt(_) => self.moves().iter().rposition(|made| made.chosen_by == Some(seat.0)),
        }
    }

    /// Carries out an undo or a draw, or asks for it where others must agree. Bots always do.
    fn propose(&self, seat: Seat, kind: Proposed) -> Result<Self, Faults> {
        let awaited = match (&self.kind, kind, self.before_last(seat)) {
            (_, Proposed::Undo, None) => {
                return Err(Diagnostic::error("there is no move to take back").into());
            }
            (Kind::Beside(_), ..) => Vec::new(),
            (Kind::Dealt(game), _, kept) => {
                let (table, kept) = (&game.moves.game.table, kept.unwrap_or(0));
                if kind == Proposed::Draw && (self.is_over() || table.player(seat).out) {
                    return self.after(game, seat, AGREE_DRAW);
                }
                let has_reply =
                    self.moves()[kept..].iter().any(|made| made.chosen_by.is_some_and(|by| by != seat.0));
                let needs_consent = kind == Proposed::Draw || has_reply || game.moves.last_seen > kept;
                let people =
                    table.remaining().filter(|&other| other != seat && self.terms.bot(other).is_none());
                people.filter(|_| needs_consent).map(|other| other.0).collect()
            }
        };
        self.settled(Proposal { kind, by: seat.0, awaited })
    }

    fn is_awaited(&self, seat: Seat, kind: Option<Proposed>) -> bool {
        self.proposal
            .as_ref()
            .is_some_and(|it| it.awaited.contains(&seat.0) && kind.is_none_or(|kind| kind == it.kind))
    }

    fn reply(&self, seat: Seat, agrees: bool) -> Result<Self, Faults> {
        match self.proposal.clone() {
            Some(mut proposal) if agrees && self.is_awaited(seat, None) => {
                proposal.awaited.retain(|&other| other != seat.0);
                self.settled(proposal)
            }
            Some(proposal) if !agrees && (proposal.by == seat.0 || self.is_awaited(seat, None)) => {
                let mut next = self.with(self.kind.clone());
                if let (Kind::Dealt(game), true) = (&mut next.kind, proposal.by != seat.0) {
                    game.moves.remark(Seat(proposal.by), format!("{} refuses", self.terms.name(seat)));
                }
                Ok(next)
            }
            _ => Err(Diagnostic::error("nothing waits for this player to agree").into()),
        }
    }

    /// The game with this proposal carried out, or still waiting.
    fn settled(&self, proposal: Proposal) -> Result<Self, Faults> {
        match (&self.kind, proposal.kind) {
            _ if !proposal.awaited.is_empty() => Ok(Self { proposal: Some(proposal), ..self.clone() }),
            (Kind::Dealt(game), Proposed::Draw) => self.after(game, Seat(proposal.by), AGREE_DRAW),
            _ => {
                let kept = self.before_last(Seat(proposal.by)).unwrap_or(self.moves().len());
                Self::replay(self.terms.clone(), self.moves()[..kept].into(), Vec::new())
            }
        }
    }

    /// The log as a seat may see it, or a spectator. Once the game is over it is whole, and needs no other file.
    pub fn log(&self, seat: Option<usize>) -> String {
        match &self.kind {
            Kind::Dealt(game) if !self.is_over() => game.moves.account(self.viewer(seat)).log.clone(),
            _ => self.whole_log(),
        }
    }

    /// The log with every hidden card in it, finished or not. It needs no other file.
    pub fn whole_log(&self) -> String {
        self.terms.with_cards(match &self.kind {
            Kind::Beside(game) => format!("{}{}", game.log, game.result.as_deref().unwrap_or_default()),
            Kind::Dealt(game) => {
                let outcome = game.moves.game.table.outcome.ok_or_else(|| "the players stopped here".into());
                LogWriter::resumed(self.terms.writer(), game.moves.whole_log.clone()).finish(outcome)
            }
        })
    }

    /// A bot's seat is seen as a spectator sees it.
    fn viewer(&self, seat: Option<usize>) -> Option<Seat> {
        self.person(seat?).ok()
    }

    /// All that a seat may know, or a spectator.
    pub fn view(&self, seat: Option<usize>) -> SeatView {
        let (viewer, asked) = (self.viewer(seat), self.asked());
        let (table, mut menu, recent, flags) = match &self.kind {
            Kind::Beside(game) => {
                (game.board.table.clone(), game.board.menu.clone(), game.board.recent.clone(), game.flags())
            }
            Kind::Dealt(game) => {
                let on = Setting { terms: &self.terms, rules: &self.terms.rules() };
                let since = self.moves().iter().rposition(|made| {
                    made.chosen_by.is_some() && made.chosen_by == viewer.map(|seat| seat.0)
                });
                let recent = game
                    .moves
                    .account(viewer)
                    .happenings
                    .iter()
                    .filter(|told| told.line as usize >= since.unwrap_or(0));
                let menu = viewer.map(|seat| game.menu(on, seat)).unwrap_or_default();
                (game.snapshot(on, viewer), menu, recent.cloned().collect(), Vec::new())
            }
        };
        menu.prompt = match (&asked, &self.proposal) {
            (None, _) => format!("The game is over: {}.", table.outcome.as_deref().unwrap_or_default()),
            (Some(asked), Some(Proposal { awaited, by, .. })) => {
                let is_awaited = viewer.is_some_and(|seat| awaited.contains(&seat.0));
                let replies = [
                    ("Agree", ACCEPT, is_awaited),
                    ("Refuse", REFUSE, is_awaited),
                    ("Withdraw it", REFUSE, viewer == Some(Seat(*by))),
                ];
                menu.answers.clear();
                menu.buttons = replies
                    .iter()
                    .filter(|(.., is_theirs)| *is_theirs)
                    .map(|(label, line, _)| Offer::of(*label, *line, true))
                    .collect();
                let names = words::list(awaited.iter().map(|&seat| self.terms.name(Seat(seat))), "and");
                if is_awaited {
                    asked.prompt.clone()
                } else {
                    format!("{} Waiting for {names} to agree.", asked.prompt)
                }
            }
            (Some(asked), None) if self.is_beside() || viewer.map(Seat::index) == Some(asked.seat) => {
                asked.prompt.clone()
            }
            (Some(asked), None) => format!("Waiting for {}.", self.players()[asked.seat]),
        };
        SeatView {
            seat: viewer.map(Seat::index),
            bots: self.bots().into(),
            is_beside: self.is_beside(),
            is_over: self.is_over(),
            can_undo: self.proposal.is_none() && viewer.is_some_and(|seat| self.before_last(seat).is_some()),
            log: self.log(seat),
            asked,
            table,
            menu,
            recent,
            flags,
        }
    }
}
