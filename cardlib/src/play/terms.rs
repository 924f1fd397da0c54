//! What never changes during a game: its cards, its players and the log that it opened with.

use std::sync::{Arc, OnceLock};

use super::saved::Start;
use crate::card::{CardId, CardSet, Pin};
use crate::chance::Chance;
use crate::deck::{Deck, Format};
use crate::game::{Dealt, Game, Rules, Seat};
use crate::house::House;
use crate::input::Source;
use crate::judge::{Case, ENCLOSED, Judge, Resumed, Shelf, read_enclosed};
use crate::notation::Writer;
use crate::report::{Diagnostic, Faults};
use crate::simulate::{Bot, Studied};

/// The name of a game's log in messages.
pub(super) const LOG: &str = "the log";

#[derive(Debug)]
pub(super) struct Terms {
    pub start: Start,
    pub shelf: OwnCards,
    pub house: House,
    pub opened: Resumed,
    pub studied: OnceLock<Studied>,
}

/// A game's own cards, and decks that are share codes.
#[derive(Debug)]
pub(super) struct OwnCards(pub Arc<CardSet>);

impl Shelf for OwnCards {
    fn cards(&self, _pin: Option<&Pin>) -> Result<Arc<CardSet>, Faults> {
        Ok(self.0.clone())
    }

    fn deck(&self, code: &str) -> Result<Source, Faults> {
        Ok(Source::new("the share code", code))
    }
}

impl OwnCards {
    pub fn read(lines: &str) -> Result<Self, Faults> {
        Ok(Self(read_enclosed(&Source::new(LOG, lines))?.into()))
    }

    pub fn hear<'a>(&self, log: &'a Source) -> Result<Case<'a>, Faults> {
        Judge::default().letting_stand().remembering().hear(log, self)
    }
}

pub(super) fn share_code(list: &[(CardId, u32)], cards: &CardSet) -> Result<String, Faults> {
    Ok(Deck::of("", list, cards).export(Format::Code, cards)?.trim().into())
}

impl Terms {
    /// The faults are those of an opening log that no game can go on from.
    pub fn new(start: Start) -> Result<Self, Faults> {
        let (shelf, log) = (OwnCards::read(&start.cards)?, Source::new(LOG, &*start.log));
        let case = shelf.hear(&log)?;
        if case.is_stuck() {
            return Err(case.judgement().violations.iter().cloned().collect());
        }
        let (house, mut opened) = (case.house(), case.resumed(&mut Chance::stream(start.seed, 0))?);
        if start.bots.len() != opened.names.len() || ![0, opened.names.len()].contains(&start.deals.len()) {
            let (players, seats) = (opened.names.len(), start.bots.len());
            return Err(Diagnostic::error(format!(
                "the log has {players} players, and the game {seats} seats"
            ))
            .into());
        }
        let id = |name: &String| shelf.0.id(name).ok_or_else(|| shelf.0.unknown(name));
        for (dealt, deal) in opened.game.dealt.iter_mut().zip(&start.deals) {
            let (hand, deck) = (
                deal.hand.iter().map(id).collect::<Result<_, _>>()?,
                deal.deck.iter().map(id).collect::<Result<_, _>>()?,
            );
            *dealt = Dealt { hand, deck };
        }
        Ok(Self { start, shelf, house, opened, studied: OnceLock::new() })
    }

    pub fn names(&self) -> &[String] {
        &self.opened.names
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.opened.names[seat.index()]
    }

    pub fn bot(&self, seat: Seat) -> Option<Bot> {
        self.start.bots[seat.index()]
    }

    pub fn writer(&self) -> Writer<'_> {
        Writer::new(&self.shelf.0, self.names())
    }

    pub fn rules(&self) -> Rules<'_> {
        let lists = self.opened.lists.iter().map(Option::as_deref).collect();
        let mut rules = Rules::new(&self.shelf.0, self.house, lists, &self.opened.named);
        // The table that an earlier log left may hold such changes, or counters.
        if self.opened.starts.is_none() || rules.pool.iter().any(|&card| rules.has_unread(card)) {
            rules.allow_changes_by_hand();
        }
        rules
    }

    /// A whole log, with its cards at the end unless they are the starter set.
    pub fn with_cards(&self, log: String) -> String {
        let is_enclosed = self.start.log.lines().any(|line| line.strip_prefix("cards ") == Some(ENCLOSED));
        if is_enclosed { log + &self.start.cards } else { log }
    }

    /// The opening log without the others' decks and hands. A spectator has no seat.
    pub fn opening_for(&self, viewer: Option<Seat>) -> Result<String, Faults> {
        let Resumed { starts: Some(starts), lists, game: game @ Game { table, .. }, .. } = &self.opened
        else {
            return Ok("# This game goes on from an earlier log, which is shown when it is over.\n".into());
        };
        let (writer, mut lines) = (self.writer(), vec!["rout 1".to_owned()]);
        lines.extend(self.house.changes().iter().map(|setting| format!("house {setting}")));
        for (seat, &(start, banner)) in table.seats().zip(starts) {
            let list = lists[seat.index()].as_ref().filter(|_| viewer == Some(seat));
            let code = list.map(|list| share_code(list, writer.cards)).transpose()?;
            lines.push(writer.player_line(seat, code.as_deref(), Some(start), banner));
        }
        lines.extend(
            self.start
                .log
                .lines()
                .filter(|line| line.starts_with("roll ") && !line.contains('#'))
                .map(String::from),
        );
        lines.extend(
            viewer
                .filter(|&seat| !game.hand(seat).is_empty())
                .map(|seat| writer.hand_line(seat, game.hand(seat))),
        );
        Ok(lines.join("\n") + "\n")
    }
}
