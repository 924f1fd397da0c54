//! A log that has been judged, and what can be shown of it.

use std::sync::Arc;

use super::log::{Log, Statement};
use super::record::Record;
use super::script::Script;
use super::shelf::Listed;
use super::view::{self, Board, Choice, Happening, Moment};
use super::{bans, judging};
use crate::card::CardSet;
use crate::game::{Outcome, Rules, Seat};
use crate::house::House;
use crate::input::limits::RESOURCE_STEPS;
use crate::notation::Snapshot;
use crate::report::rules::card::SETUP_PLAYERS;
use crate::report::{Diagnostic, Faults, Judgement};

/// A judged log. What it shows is the reading of the open details that the verdict rests on.
#[derive(Debug)]
pub struct Case<'a> {
    pub(super) log: Log<'a>,
    pub(super) cards: Arc<CardSet>,
    pub(super) lists: Vec<Option<Arc<Listed>>>,
    pub(super) judgement: Judgement,
    /// `None` if the players are too few or too many to lay out a table.
    pub(super) record: Option<Record>,
}

impl<'a> Case<'a> {
    pub(super) fn new(log: Log<'a>, cards: Arc<CardSet>, lists: Vec<Option<Arc<Listed>>>) -> Self {
        let mut case =
            Self { log, cards, lists, judgement: Judgement::new(Vec::new(), Vec::new()), record: None };
        let mut header = case.deck_violations(None);
        if let [odd] | [_, _, _, _, _, _, odd, ..] = &case.log.players[..] {
            let message =
                format!("a game takes two to six players, and this one has {}", case.log.players.len());
            header.push(Diagnostic::illegal(&SETUP_PLAYERS, message).at(odd.line.statement()));
            header.sort_by_key(|violation| violation.place().line());
            case.judgement = Judgement::new(header, Vec::new());
            return case;
        }
        let (spare, judge) =
            (&case.log.spare_diagram, || judging::judge(&case.script(case.log.house), header.clone()));
        let (was_used, (mut judgement, mut record)) = (spare.work() > 0, judge());
        // An earlier log's work may be what reached the limit.
        if was_used && spare.work() > RESOURCE_STEPS {
            spare.take();
            (judgement, record) = judge();
        }
        (case.judgement, case.record) = (judgement, Some(record));
        case.add_house_hints();
        case.judgement.violations.iter_mut().for_each(|violation| case.log.house.reword(violation));
        case
    }

    pub(super) fn script(&self, house: House) -> Script<'_> {
        let lists = self.lists.iter().map(|list| list.as_ref().map(|list| &list.counts[..])).collect();
        Script::new(&self.log, Rules::new(&self.cards, house, lists, &self.log.cards))
    }

    /// The deck rules that the lists break under these house rules, each reported on its `player` line.
    pub(super) fn deck_violations(&self, house: Option<House>) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for (player, list) in self
            .log
            .players
            .iter()
            .zip(&self.lists)
            .filter_map(|(player, list)| Some((player, list.as_ref()?)))
        {
            for mut violation in house.map_or_else(
                || list.check.violations.clone(),
                |house| list.deck.check(&self.cards, &house).violations,
            ) {
                violation.0.message = format!("{}'s deck is illegal: {}", player.name, violation.message());
                let (in_list, label) = (violation.place().clone(), violation.0.label.take());
                found.push(
                    violation
                        .at(player.line.statement())
                        .also(in_list, label.unwrap_or_else(|| "the deck list".into())),
                );
            }
        }
        let is_listed = |seat: Seat| self.lists[seat.index()].is_some();
        found.extend(bans::violations(&self.log, &self.cards, house.unwrap_or(self.log.house), is_listed));
        found
    }

    /// The verdict, with its reasons.
    pub fn judgement(&self) -> &Judgement {
        &self.judgement
    }

    /// The cards that it was judged by.
    pub fn cards(&self) -> &Arc<CardSet> {
        &self.cards
    }

    /// The house rules that it was judged by: the log's own over the judge's.
    pub fn house(&self) -> House {
        self.log.house
    }

    /// How many `turn` lines the log has.
    pub fn turns(&self) -> u32 {
        self.log.turns
    }

    /// Whether the log is legal, and every legal reading ends in a draw.
    pub fn is_draw(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.outcome == Some(Outcome::Draw))
    }

    /// Whether a line could not be played. A line that unread text only puts in doubt could.
    pub(crate) fn is_stuck(&self) -> bool {
        self.record.as_ref().is_none_or(|record| record.has_fault)
    }

    pub(super) fn at(&self, moment: Moment) -> Result<(Script<'_>, &Record, usize), Diagnostic> {
        let record = self
            .record
            .as_ref()
            .ok_or_else(|| Diagnostic::error("there is no table to show without two to six players"))?;
        let script = self.script(self.log.house);
        let end = moment.entries(&script, record)?;
        Ok((script, record, end))
    }

    /// The table at some point. Lines at fault have been skipped.
    ///
    /// # Errors
    /// If the log has no such turn, or no table.
    pub fn table(&self, moment: Moment) -> Result<Snapshot, Faults> {
        let (script, record, end) = self.at(moment)?;
        Ok(view::replay(&script, record, end, |search, replay| view::snapshot(search, record, &replay.here)))
    }

    /// The table at some point as players sit at it, with all that they may try next. Unlike
    /// [`Case::table`], it leaves a clash running until a later line ends it.
    ///
    /// # Errors
    /// As for [`Case::table`].
    pub fn board(&self, moment: Moment) -> Result<Board, Faults> {
        let (script, record, end) = self.at(moment)?;
        Ok(view::board(&script, record, end, moment))
    }

    /// The game up to some point, event by event.
    ///
    /// # Errors
    /// As for [`Case::table`].
    pub fn trace(&self, moment: Moment) -> Result<Vec<Happening>, Faults> {
        let (script, record, end) = self.at(moment)?;
        Ok(view::replay(&script, record, 0, |search, replay| view::trace(search, replay, record, end)))
    }

    /// The lines that could legally come next. Where a line takes a list of cards, each card is
    /// offered alone and then all together. Conceding and agreeing a draw are always possible.
    ///
    /// # Errors
    /// As for [`Case::table`].
    pub fn options(&self, moment: Moment) -> Result<Vec<Choice>, Faults> {
        let (script, record, mut end) = self.at(moment)?;
        // The clash's implied end is left unplayed, since the next line could still be part of the clash.
        end -= usize::from(
            script.entries[..end].last().is_some_and(|last| last.statement == Statement::Resolve),
        );
        Ok(view::replay(&script, record, end, |search, replay| view::options(search, &replay.here.state)))
    }

    /// The table at some point, written as the start of a new log.
    ///
    /// # Errors
    /// As for [`Case::table`], and if a clash is running or the game is over.
    pub fn position(&self, moment: Moment) -> Result<String, Faults> {
        let (script, record, end) = self.at(moment)?;
        Ok(view::replay(&script, record, end, |search, replay| {
            view::position(search, replay, record.is_one_of_several(end))
        })?)
    }
}
