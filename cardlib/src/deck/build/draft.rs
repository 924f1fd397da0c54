//! Editing a list as text, so that its comments, order and style stay.

use std::collections::BTreeMap;
use std::ops::Range;

use super::fill::{Rater, fill};
use crate::card::{CardId, CardSet, Kind, Pin};
use crate::deck::factions::faction_named;
use crate::deck::model::{Deck, Entry, unknown};
use crate::deck::read::item;
use crate::deck::read::list::{Heading, List, comment_marks};
use crate::deck::read::{json, share_code};
use crate::deck::write::lines::{card_line, heading_line, name_line, pin_line, title};
use crate::house::House;
use crate::input::limits::DECK_COPIES;
use crate::input::{Source, key, loose_key};
use crate::report::words::count;
use crate::report::{Diagnostic, Faults, Place};

/// The text of a deck list, to edit. A refused edit leaves it as it was.
#[derive(Debug, Clone)]
pub struct Draft<'a> {
    cards: &'a CardSet,
    source: Source,
    list: List,
}

/// The copies of each name, by its key.
type Tally = BTreeMap<String, u32>;
type Lines = Vec<String>;

impl<'a> Draft<'a> {
    /// An empty list with its headings. `file` is what diagnostics call it.
    ///
    /// # Errors
    /// If there is no such faction.
    pub fn new(
        file: &str,
        name: Option<&str>,
        faction: Option<&str>,
        pin: Option<&Pin>,
        cards: &'a CardSet,
    ) -> Result<Self, Faults> {
        let faction = faction.map(|faction| faction_named(faction, cards)).transpose()?;
        let top = [
            name.map(|name| name_line(name, cards)),
            faction.map(|faction| format!("faction: {faction}")),
            pin.map(pin_line),
        ];
        let top: String = top.into_iter().flatten().map(|line| line + "\n").collect();
        let text =
            format!("{top}\n{}\n", Kind::ALL.map(|kind| heading_line(title(kind), cards)).join("\n\n"));
        Self::open(Source::new(file, text.trim_start()), cards)
    }

    /// Takes up a list in text or Markdown.
    ///
    /// # Errors
    /// If it cannot be read, or is a table, JSON or a share code.
    pub fn open(source: Source, cards: &'a CardSet) -> Result<Self, Faults> {
        Deck::read(&source, cards)?;
        let is_text = share_code(&source, cards)?.is_none() && !json::is_json(source.text());
        match is_text.then(|| List::read(&source, cards)).transpose()? {
            Some(list) if !list.has_table => Ok(Self { cards, source, list }),
            _ => Err(Diagnostic::error("a table, JSON or a share code cannot be edited")
                .at(source.whole())
                .hint("make a text list of it with `rout deck export DECK -o NAME.deck`")
                .into()),
        }
    }

    /// The list as it now reads.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// The deck that it lists.
    pub fn deck(&self) -> &Deck {
        &self.list.deck
    }

    /// How many copies of a name the list holds.
    pub fn copies(&self, name: &str) -> u32 {
        self.mentions(name).map(|entry| entry.count).sum()
    }

    /// Adds copies to the card's line, or a line in the list's own style under the right heading.
    ///
    /// # Errors
    /// If there is no such card, or too many copies.
    pub fn add(&mut self, name: &str, copies: u32) -> Result<(), Faults> {
        let id = self.cards.id(name).ok_or_else(|| unknown(name, self.cards))?;
        let name = &self.cards[id].name;
        if copies == 0 {
            return Ok(());
        }
        if copies.saturating_add(self.copies(name)) > DECK_COPIES {
            return Err(Diagnostic::error(format!(
                "that is more than the limit of {DECK_COPIES} copies of {name}"
            ))
            .into());
        }
        let entries = &self.list.deck.entries;
        let line_a_copy = entries.iter().all(|entry| entry.figure.is_none() && entry.part.is_none())
            && self.list.deck.counts().iter().any(|&(_, count)| count > 1);
        let own = self.mentions(name).filter(|_| !line_a_copy).last();
        let mut edits: Vec<_> =
            own.map(|entry| self.recounted(entry, entry.count + copies)).into_iter().collect();
        let plain = card_line(copies, name, name, self.cards);
        let styled = self.styled(id, copies, line_a_copy);
        let kind = self.cards[id].kind;
        for new in styled.into_iter().chain([vec![plain.clone()]]) {
            edits.extend(self.inserted(id, new));
        }
        let is_marked = |heading: &Heading| text_at(&heading.place).starts_with("##");
        let heading = if self.list.headings.iter().any(is_marked) {
            format!("## {}", title(kind))
        } else {
            heading_line(title(kind), self.cards)
        };
        edits.push([self.lines(), vec![String::new(), heading, plain]].concat());
        self.take_first(edits, name, self.copies(name) + copies)
    }

    /// Takes copies off the last lines that hold a name, which may be a misspelt one.
    ///
    /// # Errors
    /// If the list holds fewer.
    pub fn remove(&mut self, name: &str, mut copies: u32) -> Result<(), Faults> {
        let held = self.copies(name);
        if held < copies || held == 0 {
            let names = self.list.deck.entries.iter().map(|entry| &*entry.name);
            let near = if held == 0 { crate::input::nearest(name, names) } else { Vec::new() };
            let message =
                format!("cannot remove {copies} of `{name}`: the list holds {}", count(held, "copy"));
            return Err(Diagnostic::error(message).at(self.source.whole()).suggesting(near).into());
        }
        let mut draft = self.clone();
        while let Some(entry) =
            draft.mentions(name).filter(|entry| entry.count > 0 && copies > 0).last().cloned()
        {
            let taken = copies.min(entry.count);
            let mut edits = vec![draft.recounted(&entry, entry.count - taken)];
            if taken < entry.count {
                let plain = card_line(entry.count - taken, &entry.name, &entry.name, self.cards);
                let whole = 0..end_of_card(&entry);
                edits.push(draft.replaced(&entry.place, entry.part.clone().unwrap_or(whole), &plain));
            }
            draft.take_first(edits, &entry.name, draft.copies(name) - taken)?;
            copies -= taken;
        }
        *self = draft;
        Ok(())
    }

    /// Adds or takes out copies, until the list holds this many of a name.
    ///
    /// # Errors
    /// As for [`Draft::add`].
    pub fn set_copies(&mut self, name: &str, copies: u32) -> Result<(), Faults> {
        match self.copies(name) {
            held if held > copies => self.remove(name, held - copies),
            held if held < copies => self.add(name, copies - held),
            _ => Ok(()),
        }
    }

    /// Gives the deck this name, on the line that names it now or else on a new first line.
    ///
    /// # Errors
    /// If the name is empty, or the list would then read differently.
    pub fn rename(&mut self, name: &str) -> Result<(), Faults> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let (lines, new) = (self.lines(), name_line(&name, self.cards));
        let old = self.deck().name().map(loose_key);
        let names_it =
            |line: &str| old.as_ref().is_some_and(|old| loose_key(&line.replace('\\', "")).contains(old));
        let mut edits = Vec::new();
        for (at, line) in lines.iter().enumerate().filter(|(_, line)| names_it(line)) {
            let in_place = self.deck().name().map(|old| line.replacen(old, &name, 1));
            for text in in_place.into_iter().chain([new.clone()]) {
                edits.push([&lines[..at], &[text], &lines[at + 1..]].concat());
            }
        }
        edits.push([&[new][..], &lines].concat());
        let is_right =
            |draft: &Self| draft.deck().name() == Some(&name) && tally(draft.deck()) == tally(self.deck());
        let renamed = edits
            .into_iter()
            .filter_map(|lines| self.with(lines))
            .find(is_right)
            .filter(|_| !name.is_empty());
        *self = renamed.ok_or_else(|| {
            Diagnostic::error(format!("cannot name this deck `{name}`")).at(self.source.whole())
        })?;
        Ok(())
    }

    pub(crate) fn cards(&self) -> &'a CardSet {
        self.cards
    }

    /// [`Draft::fill`], with the cards weighed by `rate`. That method is in `simulate`, which has the bots.
    pub(crate) fn fill_by(
        &mut self,
        faction: Option<&str>,
        house: &House,
        rate: Rater<'_>,
    ) -> Result<Vec<(String, u32)>, Faults> {
        let added = fill(&self.list.deck, faction, self.cards, house, rate)?;
        let added: Vec<_> =
            added.into_iter().map(|(id, copies)| (self.cards[id].name.clone(), copies)).collect();
        let mut draft = self.clone();
        added.iter().try_for_each(|(name, copies)| draft.add(name, *copies))?;
        *self = draft;
        Ok(added)
    }

    fn mentions(&self, name: &str) -> impl Iterator<Item = &Entry> {
        let (id, loose) = (self.cards.id(name), loose_key(name));
        let is_it =
            move |entry: &&Entry| entry.card == id && (id.is_some() || loose_key(&entry.name) == loose);
        self.list.deck.entries.iter().filter(is_it)
    }

    fn lines(&self) -> Lines {
        self.source.lines().map(|line| line.text.to_owned()).collect()
    }

    fn replaced(&self, line: &Place, span: Range<usize>, with: &str) -> Lines {
        let mut lines = self.lines();
        lines[index(line)].replace_range(span, with);
        lines
    }

    /// The lines with another count for one entry. At 0 it goes, and its comment stays.
    fn recounted(&self, entry: &Entry, count: u32) -> Lines {
        let (place, text) = (&entry.place, text_at(&entry.place));
        match (count, entry.figure.clone(), entry.part.clone()) {
            (1.., Some(figure), _) => self.replaced(place, figure, &count.to_string()),
            (1.., None, _) => self.replaced(place, place.span.start..place.span.start, &format!("{count} ")),
            (0, _, Some(part)) => {
                let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
                let (start, end) = (text[..part.start].trim_end_matches(is_gap).len(), part.end);
                let next = text.len() - text[end..].trim_start_matches(is_gap).len();
                let is_first = !text[start..part.start].contains([',', ';']);
                self.replaced(place, if is_first { part.start..next } else { start..end }, "")
            }
            (0, _, None) => {
                let mut lines = self.lines();
                let comment = Some(item::trim(&text[end_of_card(entry)..])).filter(|rest| !rest.is_empty());
                lines.splice(index(place)..=index(place), comment.map(str::to_owned));
                lines
            }
        }
    }

    /// New lines for a card, in the style of the last line that holds one.
    fn styled(&self, id: CardId, copies: u32, line_a_copy: bool) -> Option<Lines> {
        let is_pattern = |entry: &&Entry| entry.part.is_none() && (line_a_copy || entry.figure.is_some());
        let pattern = self.list.deck.entries.iter().rfind(is_pattern)?;
        let mut line = text_at(&pattern.place)[..end_of_card(pattern)].to_owned();
        let mut changes = vec![(pattern.place.span.clone(), self.cards[id].name.clone())];
        changes.extend(pattern.figure.clone().map(|figure| (figure, copies.to_string())));
        changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        for (span, with) in changes {
            line.replace_range(span, &with);
        }
        Some(vec![line; if line_a_copy { copies as usize } else { 1 }])
    }

    /// The lines with new ones after the card's other copies, or else the last of its kind.
    fn inserted(&self, id: CardId, new: Lines) -> Option<Lines> {
        let (kind, entries, mut lines) = (self.cards[id].kind, &self.list.deck.entries, self.lines());
        let fits = |entry: &&Entry| entry.under.or(entry.card.map(|id| self.cards[id].kind)) == Some(kind);
        let last = entries.iter().filter(fits).max_by_key(|entry| entry.card == Some(id));
        let heading = self.list.headings.iter().find(|heading| heading.kind == kind);
        let at = match (last, heading) {
            (Some(entry), _) => index(&entry.place) + 1,
            (None, Some(heading)) => index(&heading.place) + 1,
            (None, None) if self.list.headings.is_empty() => lines.len(),
            (None, None) => return None,
        };
        lines.splice(at..at, new);
        Some(lines)
    }

    /// Adopts the first candidate text that holds `copies` of `name` and otherwise reads as before.
    fn take_first(&mut self, edits: Vec<Lines>, name: &str, copies: u32) -> Result<(), Faults> {
        let mut wanted = tally(&self.list.deck);
        wanted.insert(key(name), copies);
        wanted.retain(|_, copies| *copies > 0);
        let mut drafts = edits.into_iter().filter_map(|lines| self.with(lines));
        let Some(draft) = drafts.find(|draft| tally(draft.deck()) == wanted) else {
            let fault =
                Diagnostic::error(format!("cannot change the copies of {name} without changing the rest"));
            return Err(fault.at(self.source.whole()).hint("edit its line by hand").into());
        };
        // A heading whose count was right is kept right.
        let mut lines = draft.lines();
        for (at, (old, new)) in self.list.headings.iter().zip(&draft.list.headings).enumerate() {
            if let Some(figure) =
                new.figure.clone().filter(|_| old.stated() == Some(self.list.total_under(at)))
            {
                lines[index(&new.place)].replace_range(figure, &draft.list.total_under(at).to_string());
            }
        }
        *self = self.with(lines).filter(|counted| tally(counted.deck()) == wanted).unwrap_or(draft);
        Ok(())
    }

    fn with(&self, lines: Lines) -> Option<Self> {
        let text: String = lines.into_iter().map(|line| line + "\n").collect();
        Self::open(Source::new(self.source.name(), text), self.cards).ok()
    }
}

fn tally(deck: &Deck) -> Tally {
    let mut tally = Tally::new();
    for entry in deck.entries.iter().filter(|entry| entry.count > 0) {
        *tally.entry(key(&entry.name)).or_default() += entry.count;
    }
    tally
}

fn index(place: &Place) -> usize {
    place.line.map_or(0, |line| line as usize - 1)
}

fn text_at(place: &Place) -> &str {
    place.text.as_deref().unwrap_or_default()
}

/// Where an entry's line ends, but for its comment.
fn end_of_card(entry: &Entry) -> usize {
    let text = text_at(&entry.place);
    let end = entry.place.span.end.max(entry.figure.as_ref().map_or(0, |figure| figure.end));
    let comment = comment_marks(&text[end..]).next();
    comment.map_or(text, |at| &text[..end + at]).trim_end().len().max(end)
}
