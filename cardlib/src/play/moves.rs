//! The moves of a dealt game, one at a time, and the logs that they write. Nobody is asked anything here, so
//! the same moves always give the same game.

use std::collections::VecDeque;

use super::saved::Move;
use super::terms::Terms;
use crate::chance::Chance;
use crate::game::{
    Action, Choice, Cycled, Event, Game, Order, Phase, Question, Request, Rules, Seat, Step, Table, Verb,
    Violation,
};
use crate::judge::{Exchange, Happening, Meaning, Narrator};
use crate::notation::LogWriter;
use crate::report::{Diagnostic, Faults};

/// Ends the step, or the part of a clash, that the player is being asked about.
pub(super) const DONE: &str = "done";
/// Begins the answer to a choice in card text.
pub(super) const ANSWER: &str = "answer ";

/// How many of the latest happenings each reader keeps.
const KEPT_HAPPENINGS: usize = 200;

/// A game's terms, with the rules that they make.
#[derive(Debug, Clone, Copy)]
pub(super) struct Setting<'a> {
    pub terms: &'a Terms,
    pub rules: &'a Rules<'a>,
}

/// The game as one reader has been told it.
#[derive(Debug, Clone, Default)]
pub(super) struct Account {
    pub log: String,
    /// Each one's `line` is the number of moves that had been made.
    pub happenings: VecDeque<Happening>,
}

#[derive(Debug, Clone)]
pub(super) struct Moves {
    pub game: Game,
    order: Order,
    /// Who is being asked, and in what phase, unless a question is pending or the game is over.
    pub decision: Option<(Seat, Phase)>,
    pub made: Vec<Move>,
    /// The action that a pending question is part of, and the table before it.
    begun: Option<(Table, Seat, Action)>,
    /// One for each seat, and then a spectator's.
    accounts: Vec<Account>,
    /// The log with nothing left out.
    pub whole_log: String,
    /// How many moves had been made when somebody last saw a hidden card or a die.
    pub last_seen: usize,
}

impl Moves {
    pub fn replay(on: Setting<'_>, moves: &[Move]) -> Result<Self, Faults> {
        let (terms, game) = (on.terms, on.terms.opened.game.clone());
        let viewers = game.table.seats().map(Some).chain([None]);
        let account = |viewer| Ok(Account { log: terms.opening_for(viewer)?, ..Account::default() });
        let mut this = Self {
            order: Order::at(&game.table, terms.opened.first),
            accounts: viewers.map(account).collect::<Result<_, Faults>>()?,
            whole_log: terms.start.log.clone(),
            game,
            decision: None,
            made: Vec::new(),
            begun: None,
            last_seen: 0,
        };
        let damaged = |what: &str| {
            Faults::from(Diagnostic::error(format!("the game cannot be played again from {what}")))
        };
        this.run_routines(on).map_err(|_| damaged("its start"))?;
        for (at, made) in moves.iter().enumerate() {
            this.again(on, made).ok_or_else(|| damaged(&format!("move {}", at + 1)))?;
            this.made.last_mut().into_iter().for_each(|last| last.clone_from(made));
        }
        Ok(this)
    }

    fn again(&mut self, on: Setting<'_>, Move { seat, line, .. }: &Move) -> Option<()> {
        let seat = self.game.table.seats().nth((*seat).into())?;
        match line.strip_prefix(ANSWER) {
            Some(words) => self.answer(on, self.answer_named(on, words)?).ok(),
            None if line == DONE => self.pass(on).ok(),
            None => match self.meaning(on, seat, line).ok()? {
                Meaning::Actions(_, actions) => {
                    actions.iter().find_map(|action| self.take(on, seat, action).ok())
                }
                Meaning::ByHand(game, events) => self.take_by_hand(on, seat, line, *game, &events).ok(),
            },
        }
    }

    pub fn account(&self, viewer: Option<Seat>) -> &Account {
        &self.accounts[viewer.map_or(self.accounts.len() - 1, Seat::index)]
    }

    pub fn question(&self) -> Option<&Question> {
        self.game.pending.as_ref().map(|pending| &pending.question)
    }

    /// The chance for the next move. It depends on nothing but the seed and the number of moves.
    pub fn chance(&self, on: Setting<'_>) -> Chance {
        Chance::stream(on.terms.start.seed, 16 + self.made.len() as u64)
    }

    pub fn exchange<'a>(&'a self, on: Setting<'a>, seat: Seat, line: &'a str) -> Exchange<'a> {
        Exchange { rules: on.rules, names: on.terms.names(), game: &self.game, seat, line }
    }

    pub fn meaning(&self, on: Setting<'_>, seat: Seat, line: &str) -> Result<Meaning, Faults> {
        self.exchange(on, seat, line).meaning(&mut self.chance(on))
    }

    /// What follows `answer` for one of the pending question's options.
    pub fn answer_words(&self, on: Setting<'_>, question: &Question, choice: Choice) -> String {
        let (writer, table) = (on.terms.writer(), &self.game.table);
        match choice {
            Choice::Card(id) => writer.piece(table, question.seat, id),
            Choice::Unplayed(seat, card) if seat == question.seat => writer.card(card).into(),
            Choice::Unplayed(seat, card) => format!("{}'s {}", writer.player(seat), writer.card(card)),
            Choice::Player(seat) => writer.player(seat).into(),
            Choice::Space(space) => crate::notation::Writer::place(table, question.base, space),
            Choice::Number(number) => number.to_string(),
            Choice::Unseen => "?".into(),
            Choice::Yes => "yes".into(),
            Choice::No => "no".into(),
        }
    }

    pub fn answer_named(&self, on: Setting<'_>, words: &str) -> Option<Choice> {
        let (question, words) = (self.question()?, crate::input::key(words));
        question
            .options
            .iter()
            .copied()
            .find(|&choice| crate::input::key(&self.answer_words(on, question, choice)) == words)
    }

    fn note(&mut self, seat: Seat, line: String) {
        self.made.push(Move { seat: seat.0, line, chosen_by: None });
    }

    /// Takes an action as far as its first question. A refusal changes nothing.
    pub fn take(&mut self, on: Setting<'_>, seat: Seat, action: &Action) -> Result<(), Violation> {
        let line = on.terms.writer().action(&self.game.table, seat, action).unwrap_or_default();
        self.apply(on, seat, action)?;
        self.note(seat, line);
        self.run_routines(on)
    }

    /// Ends the decision. The manage bill is paid and the hand refilled, if those steps are still open.
    pub fn pass(&mut self, on: Setting<'_>) -> Result<(), Violation> {
        let (seat, phase) = self.decision.ok_or(Violation::Unanswered)?;
        match phase {
            Phase::Step(Step::Manage) => self.apply(on, seat, &Action::pay_the_bill())?,
            Phase::Step(Step::Cycle) => {
                self.apply(on, seat, &Action::Cycle { cards: Cycled::Unseen(0), draw: None })?
            }
            _ => self.order.pass(&self.game.table),
        }
        self.note(seat, DONE.into());
        self.run_routines(on)
    }

    /// Answers the pending question. An answer that foils the whole action is refused, unless every answer does:
    /// the action is then taken back.
    pub fn answer(&mut self, on: Setting<'_>, choice: Choice) -> Result<(), Violation> {
        let question = self.question().ok_or(Violation::Unanswered)?.clone();
        let tried = |choice| self.game.clone().apply(on.rules, question.seat, &Action::Answer(choice), None);
        if let Err(violation) = tried(choice)
            && question.options.iter().any(|&other| tried(other).is_ok())
        {
            return Err(violation);
        }
        let line = format!("{ANSWER}{}", self.answer_words(on, &question, choice));
        if self.apply(on, question.seat, &Action::Answer(choice)).is_err() {
            self.begun = None;
        }
        self.note(question.seat, line);
        if question.is_chance {
            self.last_seen = self.made.len();
        }
        self.run_routines(on)
    }

    /// Takes a `because` line, which has led to this game.
    pub fn take_by_hand(
        &mut self,
        on: Setting<'_>,
        seat: Seat,
        line: &str,
        game: Game,
        events: &[Event],
    ) -> Result<(), Violation> {
        let before = std::mem::replace(&mut self.game, game);
        if events.iter().any(|event| matches!(event, Event::Drew { .. })) {
            self.last_seen = self.made.len() + 1;
        }
        let has_speaker = !line.to_lowercase().starts_with("because");
        let written = if has_speaker {
            line.into()
        } else {
            on.terms.writer().said(before.table.turn.active, seat, line.into())
        };
        for log in self.accounts.iter_mut().map(|account| &mut account.log).chain([&mut self.whole_log]) {
            write(on, log, |writer| {
                writer.close_cycle_step(&before.table);
                writer.write_line(&written);
            });
        }
        let (name, line_number) = (on.terms.name(seat), self.made.len() as u32);
        let text = format!("{name} plays by hand: {line}");
        let told = Happening { line: line_number, event: "because", player: Some(name.into()), text };
        self.accounts.iter_mut().for_each(|account| account.happenings.push_back(told.clone()));
        // This action has no line, so only its triggers are written.
        self.tell(on, &before.table, seat, &Action::Resolve, events);
        self.note(seat, line.into());
        self.run_routines(on)
    }

    /// Tells one seat something that is no part of the game.
    pub fn remark(&mut self, seat: Seat, text: String) {
        let told = Happening { line: self.made.len() as u32, event: "skip", player: None, text };
        self.accounts[seat.index()].happenings.push_back(told);
    }

    fn apply(&mut self, on: Setting<'_>, seat: Seat, action: &Action) -> Result<(), Violation> {
        let (before, mut events) = (self.game.clone(), Vec::new());
        self.game.apply(on.rules, seat, action, Some(&mut events))?;
        let shows_a_hand = |question: &Question| {
            question
                .options
                .iter()
                .any(|choice| matches!(choice, Choice::Unplayed(owner, _) if *owner != question.seat))
        };
        let is_same_hand = |seat: Seat| self.game.hand(seat) == before.hand(seat);
        let has_drawn = events.iter().any(|event| matches!(event, Event::Drew { .. }));
        if has_drawn || !before.table.seats().all(is_same_hand) || self.question().is_some_and(shows_a_hand) {
            self.last_seen = self.made.len() + 1;
        }
        let begun = self.begun.take().unwrap_or_else(|| (before.table, seat, action.clone()));
        match self.game.pending {
            Some(_) => self.begun = Some(begun),
            None => self.tell(on, &begun.0, begun.1, &begun.2, &events),
        }
        Ok(())
    }

    /// Takes the actions that nobody decides on.
    fn run_routines(&mut self, on: Setting<'_>) -> Result<(), Violation> {
        self.decision = None;
        while self.game.pending.is_none() && self.decision.is_none() {
            match self.order.request(on.rules, &self.game.table) {
                Some(Request::Routine(seat, action)) => self.apply(on, seat, &action)?,
                Some(Request::Decision(seat, phase)) => self.decision = Some((seat, phase)),
                None => break,
            }
        }
        Ok(())
    }

    /// Writes a finished action in every log, as each reader may see it.
    fn tell(&mut self, on: Setting<'_>, before: &Table, seat: Seat, action: &Action, events: &[Event]) {
        let write_in = |log: &mut String, action: &Action, events: &[Event]| {
            write(on, log, |writer| {
                if action.verb() == Verb::Use {
                    writer.close_cycle_step(before);
                }
                writer.write(on.rules, before, seat, action, events);
            });
        };
        write_in(&mut self.whole_log, action, events);
        let totals: Vec<_> = self.game.piles.iter().map(|piles| [piles.total(); 2]).collect();
        let narrator = Narrator {
            rules: on.rules,
            names: on.terms.names(),
            totals: &totals,
            before,
            after: &self.game.table,
        };
        for (viewer, account) in before.seats().map(Some).chain([None]).zip(&mut self.accounts) {
            let events: Vec<_> = events.iter().filter_map(|event| event.seen_by(viewer, before)).collect();
            write_in(
                &mut account.log,
                &if viewer == Some(seat) { action.clone() } else { action.in_public() },
                &events,
            );
            account
                .happenings
                .extend(narrator.happenings(self.made.len() as u32, &without_idle_repairs(&events)));
            account.happenings.drain(..account.happenings.len().saturating_sub(KEPT_HAPPENINGS));
        }
    }
}

fn write(on: Setting<'_>, log: &mut String, lines: impl FnOnce(&mut LogWriter<'_>)) {
    let mut writer = LogWriter::resumed(on.terms.writer(), std::mem::take(log));
    lines(&mut writer);
    *log = writer.into_text();
}

/// Text that repairs an unhurt card runs in every turn, and would crowd out what did happen.
fn without_idle_repairs(events: &[Event]) -> Vec<Event> {
    let mut kept = Vec::new();
    for event in events.iter().filter(|event| !matches!(event, Event::Repaired { energy: 0, .. })) {
        if let (Event::TriggerEnded, Some(Event::Triggered { .. })) = (event, kept.last()) {
            kept.pop();
        } else {
            kept.push(event.clone());
        }
    }
    kept
}
