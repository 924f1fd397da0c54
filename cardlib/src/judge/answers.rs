//! Answering the choices that card text asks for. The log's answer is used if it gives one. Otherwise every
//! answer is tried.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::log::{Entry, Mention, Statement};
use super::picks::Picks;
use super::script::Script;
use crate::game::{Choice, Choices, Details, Occasion, Piece, PieceId, Question, Seat, Shares, Table};

pub(super) struct Chooser<'a, 'p> {
    script: &'a Script<'a>,
    at: usize,
    settled: &'a mut Vec<usize>,
    picks: &'a RefCell<&'p mut Picks>,
    /// The abilities and triggers that are running, innermost last.
    running: Vec<Running>,
}

/// The details that the log gives for one running ability or trigger, and that have not been used yet.
#[derive(Debug, Default)]
struct Running {
    names: Vec<Mention>,
    /// The cards that the other names have picked.
    named: Vec<Choice>,
    speaker: Option<Seat>,
    /// The log's answer to the first `may`.
    accepts: Option<bool>,
    /// Whether the last card was picked by name. If so, the picking ends when the names run out.
    has_named: bool,
    /// The trigger has no line of its own, though a line nearby names its card.
    is_passed_over: bool,
    /// The trigger's line pays from a building that is not in play.
    is_unfit: bool,
}

impl Running {
    /// A name that has picked nothing, and for which no card is left among those that were affected.
    fn surplus(&self, affected: &[Piece]) -> Option<&Mention> {
        let mut unnamed: Vec<&Piece> = Vec::new();
        for piece in affected {
            let is_met = piece.is_placed() && unnamed.iter().any(|met| met.id == piece.id);
            unnamed.extend((!is_met && !self.named.contains(&piece.choice())).then_some(piece));
        }
        self.names.iter().find(|name| {
            let copies = self.names.iter().filter(|other| other == name).count();
            unnamed.iter().filter(|piece| name.fits(piece)).count() < copies
        })
    }
}

impl<'a, 'p> Chooser<'a, 'p> {
    pub fn new(
        script: &'a Script<'a>,
        at: usize,
        settled: &'a mut Vec<usize>,
        picks: &'a RefCell<&'p mut Picks>,
    ) -> Self {
        Self { script, at, settled, picks, running: Vec::new() }
    }

    /// Whether a `trigger` or `decline` line is about this card. A bare name is the speaker's, if they have one.
    fn names(&self, line: usize, table: &Table, source: &Piece) -> bool {
        let Entry {
            line: _,
            seat,
            statement: Statement::Trigger { card, is_declined: _, on: _, draw: _, pay: _ },
        } = self.script.entries[line]
        else {
            return false;
        };
        let is_theirs =
            card.owner.is_some() || seat == source.owner || !table.owned_by(seat).any(|own| card.fits(own));
        card.fits(source) && is_theirs
    }

    fn begin_trigger(&mut self, table: &Table, source: &Piece, is_optional: bool) -> (Running, Details) {
        let script = self.script;
        let is_open = |line: &usize| {
            let is_declined =
                matches!(script.entries[*line].statement, Statement::Trigger { is_declined: true, .. });
            self.names(*line, table, source) && !self.settled.contains(line) && (is_optional || !is_declined)
        };
        let mut picks = self.picks.borrow_mut();
        let mut open = script.trigger_lines(self.at).filter(is_open);
        // In doubt, it may go with any of its card's lines, or with none.
        let passed = if picks.may_defer { picks.among(open.clone().count() + 1) } else { 0 };
        let line = open.nth(passed);
        let Some((
            line,
            Entry { line: _, seat, statement: Statement::Trigger { card: _, is_declined, on, draw, pay } },
        )) = line.map(|line| (line, &script.entries[line]))
        else {
            let is_passed_over = script.trigger_lines(self.at).any(|line| self.names(line, table, source));
            return (Running { is_passed_over, ..Running::default() }, Details::default());
        };
        self.settled.push(line);
        self.settled.sort_unstable();
        let mut share = |&(name, amount): &(Mention, u32)| {
            let buildings: SmallVec<[_; 4]> = table
                .buildings(source.owner)
                .filter(|building| name.fits(building))
                .map(|building| building.id)
                .collect();
            Some((picks.one_of(&buildings)?, amount))
        };
        let shares: Option<Option<Shares>> = pay.as_ref().map(|pay| pay.iter().map(&mut share).collect());
        let running = Running {
            names: on.clone(),
            speaker: Some(*seat),
            accepts: Some(!is_declined),
            is_unfit: shares == Some(None),
            ..Running::default()
        };
        (running, Details { pay: shares.flatten(), draw: draw.clone() })
    }

    /// Picks one of the options. A card that is interchangeable with an earlier option is left out.
    fn pick(&self, table: &Table, question: &Question, options: &[Choice]) -> Option<Choice> {
        let source = &question.source;
        let piece = |choice: &Choice| if let Choice::Card(id) = choice { table.piece(*id) } else { None };
        let mut different = SmallVec::<[Choice; 8]>::new();
        for option in options {
            // The card that asks is never interchangeable, since its own text may go on to speak of it.
            let is_interchangeable = |other: &Choice| {
                piece(option).zip(piece(other)).is_some_and(|(a, b)| {
                    ![a.id, b.id].contains(&source.id)
                        && self.script.are_interchangeable(table, a, b, self.at)
                })
            };
            different.extend((!different.iter().any(is_interchangeable)).then_some(*option));
        }
        let mut picks = self.picks.borrow_mut();
        if picks.is_guessing() && different.len() > 1 {
            different.sort_by_cached_key(|&choice| self.script.rank_answer(table, question, choice, self.at));
        }
        if different.len() > 1 && !picks.sources.contains(&(source.owner, source.card)) {
            picks.sources.push((source.owner, source.card));
        }
        picks.has_passed_over |=
            different.len() > 1 && self.running.last().is_some_and(|running| running.is_passed_over);
        picks.one_of(&different)
    }
}

/// The options that a name may mean. A harmful effect prefers other players' cards, and a helpful one prefers
/// the player's own.
fn meant(name: Mention, speaker: Option<Seat>, table: &Table, question: &Question) -> SmallVec<[Choice; 4]> {
    let owner = |choice: &Choice| match *choice {
        Choice::Card(id) => table.piece(id).filter(|piece| name.fits(piece)).map(|piece| piece.owner),
        Choice::Unplayed(seat, card) => {
            (card == name.card && name.owner.is_none_or(|owner| owner == seat)).then_some(seat)
        }
        Choice::Unseen
        | Choice::Player(_)
        | Choice::Space(_)
        | Choice::Number(_)
        | Choice::Yes
        | Choice::No => None,
    };
    let is_likely =
        |choice: &Choice| owner(choice).is_some_and(|owner| (Some(owner) == speaker) != question.is_harm);
    let has_likely = question.options.iter().any(is_likely);
    question
        .options
        .iter()
        .copied()
        .filter(|choice| if has_likely { is_likely(choice) } else { owner(choice).is_some() })
        .collect()
}

impl Choices for Chooser<'_, '_> {
    fn begin(&mut self, table: &Table, source: &Piece, occasion: Occasion) -> Details {
        let (running, details) = match (occasion, self.script.entries.get(self.at)) {
            (Occasion::Trigger { is_optional }, _) => self.begin_trigger(table, source, is_optional),
            (
                Occasion::Ability,
                Some(Entry {
                    line: _,
                    seat,
                    statement: Statement::Use { card: _, ability: _, on, draw: _, pay: _ },
                }),
            ) => (
                Running { names: on.clone(), speaker: Some(*seat), ..Running::default() },
                Details::default(),
            ),
            (Occasion::Ability, _) => Default::default(),
        };
        self.running.push(running);
        details
    }

    fn choose(&mut self, table: &Table, question: &Question) -> Option<Choice> {
        let options = &question.options;
        if let Some(running) = self.running.last_mut() {
            if matches!(options[..], [Choice::Yes, Choice::No] | [Choice::No])
                && let Some(accepts) = running.accepts.take()
            {
                return Some(if accepts { Choice::Yes } else { Choice::No })
                    .filter(|answer| options.contains(answer));
            }
            let has_named = std::mem::take(&mut running.has_named);
            let mut each =
                running.names.iter().map(|&name| meant(name, running.speaker, table, question)).enumerate();
            if let Some((at, meant)) = each.find(|(_, meant)| !meant.is_empty()) {
                running.names.remove(at);
                running.has_named = true;
                let choice = self.pick(table, question, &meant)?;
                self.running.last_mut()?.named.push(choice);
                return Some(choice);
            }
            if has_named && options.contains(&Choice::No) && !options.contains(&Choice::Yes) {
                return Some(Choice::No);
            }
        }
        if options.contains(&Choice::Unseen) {
            return Some(Choice::Unseen);
        }
        self.pick(
            table,
            question,
            options.get(question.fresh_from..).filter(|fresh| !fresh.is_empty()).unwrap_or(options),
        )
    }

    fn end(&mut self, table: &Table, affected: &[Piece]) -> Result<(), Option<PieceId>> {
        let Some(running) = self.running.pop() else { return Ok(()) };
        match running.surplus(affected) {
            Some(name) => {
                let fitting = || table.pieces.iter().filter(|piece| name.fits(piece));
                Err(fitting()
                    .find(|piece| Some(piece.owner) != running.speaker)
                    .or(fitting().next())
                    .map(|piece| piece.id))
            }
            None if running.is_unfit => Err(None),
            None => Ok(()),
        }
    }
}
