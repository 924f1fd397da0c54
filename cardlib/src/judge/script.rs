//! A log made ready for the search.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::log::{Entry, Log, Mention, Placing, Statement};
use crate::card::CardId;
use crate::card::text::footprint::Topics;
use crate::game::{Rules, Seat};
use crate::input::limits::TRIGGERS;
use crate::notation::Writer;

/// Begins the comment on a line that broke a rule, and that the players let stand.
pub(crate) const LET_STAND: &str = "# let stand";

pub(super) struct Script<'a> {
    pub rules: Rules<'a>,
    pub entries: &'a [Entry<'a>],
    pub log: &'a Log<'a>,
    // These two are built on first use, since a fully written log needs neither.
    last_numbered: OnceCell<HashMap<CardId, usize>>,
    alike: OnceCell<HashSet<CardId>>,
}

impl<'a> Script<'a> {
    pub fn new(log: &'a Log<'a>, mut rules: Rules<'a>) -> Self {
        // A position's counters may change any figure, as a `because` may.
        if log.has_because
            || log.placings.iter().any(|(_, _, placing)| matches!(placing, Placing::Counters(_, Some(_))))
        {
            rules.allow_changes_by_hand();
        }
        Self { rules, entries: &log.entries, log, last_numbered: OnceCell::new(), alike: OnceCell::new() }
    }

    /// Whether this entry or a later one gives a card of this name a `#` number.
    pub fn is_numbered(&self, card: CardId, at: usize) -> bool {
        let last = self.last_numbered.get_or_init(|| {
            let mut last = HashMap::default();
            for (at, entry) in self.entries.iter().enumerate() {
                last.extend(
                    entry
                        .statement
                        .mentions()
                        .iter()
                        .filter(|name| name.number.is_some())
                        .map(|name| (name.card, at)),
                );
            }
            last
        });
        last.get(&card).is_some_and(|&last| at <= last)
    }

    /// Whether the search treats the copies of this card as interchangeable, so that their order of arrival
    /// is unknown.
    pub fn is_alike(&self, card: CardId) -> bool {
        let alike = self.alike.get_or_init(|| {
            let (mut arrived, mut several, mut alike) =
                (HashSet::default(), HashSet::default(), HashSet::default());
            for Entry { seat, statement, .. } in self.entries {
                let (arriving, in_play) = match statement {
                    Statement::Buy { card, on, .. } => (Some(card), on.iter().copied().collect()),
                    Statement::Attach { card, on, .. } => (Some(card), vec![*on]),
                    Statement::PlaceUnit { card, .. } => (Some(card), Vec::new()),
                    Statement::Cycle { .. } | Statement::OnDeck { .. } => continue,
                    Statement::Use { card, on, .. } => (None, [&[*card], &on[..]].concat()),
                    _ => (None, statement.mentions()),
                };
                alike.extend(
                    in_play
                        .iter()
                        .filter(|name| name.number.is_none())
                        .map(|name| name.card)
                        .filter(|card| several.contains(card)),
                );
                several.extend(arriving.filter(|&&card| !arrived.insert((*seat, card))).copied());
            }
            alike
        });
        // Text may pick among like cards with no line to say so.
        alike.contains(&card) || self.rules.has(Topics::TRIGGERS)
    }

    /// The `trigger` and `decline` lines that may settle a trigger of this entry: those before the next action.
    pub fn trigger_lines(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        let is_action = |at: &usize| {
            self.entries[*at].statement.verb().is_some()
                || matches!(self.entries[*at].statement, Statement::Because { .. })
        };
        let is_line = |at: &usize| matches!(self.entries[*at].statement, Statement::Trigger { .. });
        // An unwritten bill is paid on the way to the next action, so its triggers are written after that.
        let is_bill =
            self.entries.get(at).is_some_and(|entry| matches!(entry.statement, Statement::Bill { .. }));
        let end = if self.log.has_triggers { self.entries.len().min(at + 2 * TRIGGERS as usize) } else { 0 };
        let own = (at..end).find(is_action).filter(|&action| action == at || is_bill);
        (at..end).take_while(move |later| Some(*later) == own || !is_action(later)).filter(is_line)
    }

    /// The card of the `because` that this entry is the action of.
    pub fn because_of(&self, at: usize) -> Option<Mention> {
        if let Statement::BecauseOf(card) = self.entries[at.checked_sub(1)?].statement {
            Some(card)
        } else {
            None
        }
    }

    /// Whether a `because` on this card leaves the verdict to a person.
    pub fn has_unread(&self, card: CardId) -> bool {
        self.rules.has_unread(card)
    }

    /// The entries that the players have let stand, each with the unwritten manage step before it.
    pub fn standing(&self) -> impl Iterator<Item = usize> {
        let stands =
            |at: usize| self.entries.get(at).is_some_and(|entry| entry.line.text.contains(LET_STAND));
        let is_bill = |at: usize| matches!(self.entries[at].statement, Statement::Bill { .. });
        let end = if self.log.lets_stand { self.entries.len() } else { 0 };
        (0..end).filter(move |&at| stands(at + usize::from(is_bill(at))))
    }

    pub fn writer(&self) -> Writer<'a> {
        Writer::new(self.rules.cards, &self.log.names)
    }

    pub fn player(&self, seat: Seat) -> &'a str {
        &self.log.names[seat.index()]
    }

    pub fn card(&self, card: CardId) -> &'a str {
        &self.rules.cards[card].name
    }

    /// Whether the player's position lists a card of this name as destroyed.
    pub fn began_without(&self, seat: Seat, card: CardId) -> bool {
        let lists_it =
            |placing: &Placing| matches!(placing, Placing::Destroyed(cards) if cards.contains(&card));
        self.log.placings.iter().any(|(_, of, placing)| *of == seat && lists_it(placing))
    }
}
