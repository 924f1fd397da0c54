//! A list in plain text, Markdown or CSV, line by line.

mod remarks;
mod rows;
mod title;

use std::cell::OnceCell;
use std::ops::Range;

use super::heading::{self, Label, Section};
use super::item::{self, Item, ordinal, span, trim};
use super::table::Table;
use crate::card::{Card, CardSet, Kind, Pin};
use crate::deck::factions::factions;
use crate::deck::model::{Deck, Entry, SUGGESTED};
use crate::input::limits::{DECK_CARDS, DECK_COPIES, DECK_LINE_BYTES, DECK_LINES};
use crate::input::{Line, Source, key};
use crate::report::{Diagnostic, Faults, Place};

/// Lines of title, author and the like that may stand above the first card or heading.
const PREAMBLE: usize = 6;
/// Comment marks on one line that are tried as part of a name.
const MARKS_IN_NAME: usize = 3;

/// A heading of one of the three decks.
#[derive(Debug, Clone)]
pub(in crate::deck) struct Heading {
    pub kind: Kind,
    pub place: Place,
    /// The bytes of its line that say how many cards follow.
    pub figure: Option<Range<usize>>,
}

impl Heading {
    pub fn stated(&self) -> Option<u32> {
        item::value(self.place.text.as_ref()?.get(self.figure.clone()?)?)
    }
}

/// A deck, and the layout that editing needs.
#[derive(Debug, Clone)]
pub(in crate::deck) struct List {
    pub deck: Deck,
    pub headings: Vec<Heading>,
    pub has_table: bool,
}

/// What follows the lines on top.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Next {
    Heading,
    Card { line: u32, counted: bool },
    End,
}

struct Reader<'a> {
    cards: &'a CardSet,
    text: &'a str,
    list: List,
    faults: Faults,
    section: Option<Section>,
    /// Whether `3.` at the start of a line numbers it, rather than counts a card.
    numbered: bool,
    /// Whether `-4 Name` has a bullet, rather than a negative count.
    dashed: bool,
    /// The lines above the first card or heading that may be a title.
    preamble: Vec<(Line<'a>, &'a str)>,
    /// The keys of the factions' names.
    factions: OnceCell<Vec<String>>,
    /// The lines so far that name no card.
    unknown: usize,
    table: Option<Table>,
    /// The last line of the latest row, whose cells may hold line breaks.
    last_read: u32,
    /// The entries whose cell for the count is empty.
    uncounted: Vec<usize>,
    /// The cards whose names hold a comment's mark.
    marked: OnceCell<Vec<&'a Card>>,
    /// The greetings and lines of signature so far, and whether a sign-off has come since the last card.
    courtesies: usize,
    is_signed_off: bool,
    /// Whether the cards so far are all of a sideboard. A blank line then ends it.
    has_only_sideboard: bool,
}

impl List {
    pub fn read(source: &Source, cards: &CardSet) -> Result<Self, Faults> {
        within_limits(source)?;
        let starts = || source.lines().map(|line| trim(line.text));
        let ordinals: Vec<_> = starts().filter_map(|text| Some(ordinal(text)?.0)).collect();
        let deck = Deck { file: source.whole(), ..Deck::default() };
        let mut reader = Reader {
            cards,
            list: Self { deck, headings: Vec::new(), has_table: false },
            faults: Faults::default(),
            section: None,
            numbered: ordinals.first() == Some(&1)
                && ordinals.windows(2).all(|pair| pair[1] == 1 || pair[1] - 1 == pair[0]),
            dashed: starts().filter(|text| is_negative(text)).count() > 2,
            preamble: Vec::new(),
            text: source.text(),
            factions: OnceCell::new(),
            unknown: 0,
            table: None,
            last_read: 0,
            uncounted: Vec::new(),
            marked: OnceCell::new(),
            courtesies: 0,
            is_signed_off: false,
            has_only_sideboard: false,
        };
        for line in source.lines() {
            reader.line(line);
            if reader.list.deck.entries.len() + reader.faults.0.len() > DECK_CARDS as usize {
                return Err(too_many_cards(source).into());
            }
        }
        reader.end_preamble(Next::End);
        reader.settle_empty_counts();
        reader.find_title(source);
        reader.compare_headings();
        reader.check_rising_counts();
        reader.faults.or(reader.list)
    }

    /// The cards listed under a heading.
    pub fn total_under(&self, heading: usize) -> u32 {
        let line = |index: usize| self.headings.get(index).and_then(|heading| heading.place.line);
        let lines = line(heading).unwrap_or(0)..line(heading + 1).unwrap_or(u32::MAX);
        let first = self.deck.entries.partition_point(|entry| entry.place.line < Some(lines.start));
        let below = self.deck.entries[first..].iter().take_while(|entry| entry.place.line < Some(lines.end));
        below.filter(|entry| entry.under.is_some()).map(|entry| entry.count).sum()
    }
}

pub(super) fn too_many_cards(source: &Source) -> Diagnostic {
    Diagnostic::error(format!("the list holds more than the limit of {DECK_CARDS} cards")).at(source.whole())
}

fn within_limits(source: &Source) -> Result<(), Diagnostic> {
    for line in source.lines() {
        if line.number as usize > DECK_LINES {
            let message = format!("the list is longer than the limit of {DECK_LINES} lines");
            return Err(Diagnostic::error(message).at(source.whole()).hint("keep each deck in its own file"));
        }
        if line.text.len() > DECK_LINE_BYTES {
            let message = format!("this line is longer than the limit of {DECK_LINE_BYTES} bytes");
            let place = Place { line: Some(line.number), ..source.whole() };
            return Err(Diagnostic::error(message).at(place).hint("write one card on each line"));
        }
    }
    Ok(())
}

fn is_bullet(c: char) -> bool {
    matches!(c, '-' | '*' | '+' | '>') || !c.is_ascii() && !c.is_alphanumeric() && !"“„‘«".contains(c)
}

fn is_negative(text: &str) -> bool {
    text.strip_prefix(['-', '−']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Where each mark that may open a comment is. One inside a word, as in a link, does not.
pub(in crate::deck) fn comment_marks(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices(['#', '/']).map(|(at, _)| at).filter(|&at| {
        let (before, mark) = text.split_at(at);
        mark.starts_with('#') && !before.ends_with(['\\', '#'])
            || mark.starts_with("//") && !before.ends_with([':', '/'])
    })
}

/// The count on a line, which is 1 if none is written.
pub(super) fn copies(figure: Option<&str>) -> Result<u32, Diagnostic> {
    let Some(figure) = figure else { return Ok(1) };
    match item::value(figure) {
        Some(count) if count <= DECK_COPIES => Ok(count),
        Some(_) => {
            Err(Diagnostic::error(format!("{figure} copies are more than the limit of {DECK_COPIES}")))
        }
        None => Err(Diagnostic::error(format!("`{figure}` is not a number of copies"))
            .hint(format!("a count is a whole number from 0 to {DECK_COPIES}"))),
    }
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: Line<'a>) {
        let text = trim(line.text);
        if text.is_empty()
            && std::mem::take(&mut self.has_only_sideboard)
            && self.section == Some(Section::Aside)
        {
            self.section = Some(Section::Mixed);
        }
        // `#` may head the column of counts.
        let is_comment = text.starts_with("# ") || text.starts_with("##") || text.starts_with("//");
        if line.number <= self.last_read || !is_comment && (self.header(line) || self.row(line)) {
            return;
        }
        if text.starts_with("##") {
            let title = trim(text.trim_matches('#'));
            let section = self.section_of(title);
            if section.is_none() && !self.has_begun() {
                self.list.deck.name.get_or_insert_with(|| item::unescape(title));
            }
            return self.heading(line, text, section.unwrap_or(Section::Mixed));
        }
        if text.starts_with('#')
            || text.starts_with("//")
            || text.starts_with("```")
            || text.starts_with("sep=")
        {
            return;
        }
        if is_negative(text) && !self.dashed {
            let fault = Diagnostic::error("a count cannot be negative").at(line.whole());
            return self.faults.push(fault.hint("if the dash is a bullet, put a space after it"));
        }
        // A name may hold a comment's mark, so the longest text is tried first.
        let mut ends: Vec<_> = comment_marks(text).take(MARKS_IN_NAME).chain([text.len()]).collect();
        let said = trim(text[..ends[0]].trim_end_matches([',', ';']));
        ends.reverse();
        let mut texts = ends.into_iter().flat_map(|end| self.forms(trim(&text[..end])));
        if let Some(item) = texts.find_map(|text| Item::find(text, self.cards)) {
            if !self.heading_named_like_a_card(line, said) {
                self.check_comment(line, item);
                self.card(line, item, None);
            }
            return;
        }
        let bare = self.forms(said).last().unwrap_or(said);
        if !bare.contains(char::is_alphanumeric) {
            return;
        }
        if let Some(pin) = heading::pin(line) {
            return self.pin(line, pin);
        }
        if let Some(section) = self.section_of(said) {
            return self.heading(line, said, section);
        }
        if let Some(item) = Item::find_plural(bare, self.cards) {
            return self.card(line, item, None);
        }
        if self.sideboard_line(line, bare)
            || self.several(line, bare)
            || self.label(text, bare)
            || self.bare_row(line, bare)
            || self.stray_header(line, bare)
            || self.courtesy(line, bare)
        {
            return;
        }
        if bare.ends_with(':') && self.has_begun() {
            return self.section = Some(Section::Mixed);
        }
        if !self.has_begun() && self.preamble.len() < PREAMBLE {
            return self.preamble.push((line, bare));
        }
        self.unknown += 1;
        let item =
            if self.unknown > SUGGESTED { Item::guess(bare) } else { Item::guess_among(bare, self.cards) };
        self.card(line, item, None);
    }

    fn factions(&self) -> &[String] {
        self.factions
            .get_or_init(|| factions(self.cards).into_iter().map(key).filter(|key| !key.is_empty()).collect())
    }

    fn section_of(&self, text: &str) -> Option<Section> {
        // Above the cards, `Notes` may have no heading after it to end it.
        let is_prose = !self.list.deck.entries.is_empty() && heading::is_prose(text);
        Section::read(text).or_else(|| self.faction_heading(text)).or(is_prose.then_some(Section::Aside))
    }

    /// Reads a heading that names its faction. `Iron Banners` is one, and `Iron Banner` is a misspelt card.
    fn faction_heading(&self, text: &str) -> Option<Section> {
        let text = key(text);
        let is_plural = ["units", "buildings", "banners", "deck"].iter().any(|word| text.contains(word));
        let mut named = self.factions().iter().filter(|faction| is_plural && text.contains(*faction));
        named.find_map(|faction| {
            Section::read(&text.replacen(faction, " ", 1)).filter(|read| matches!(read, Section::Of(_)))
        })
    }

    fn has_begun(&self) -> bool {
        self.section.is_some() || self.table.is_some() || !self.list.deck.entries.is_empty()
    }

    /// A text as it is, and then without each bullet, number or tick box.
    fn forms(&self, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let numbered = self.numbered;
        let ordinal = move |text| ordinal(text).filter(|_| numbered).map(|(_, rest)| rest);
        let shorter = move |text: &&'a str| {
            let ticked = || ["[ ]", "[x]", "[X]", "o\t"].iter().find_map(|tick| text.strip_prefix(tick));
            let bullet = text.strip_prefix(is_bullet).filter(|_| !text.starts_with("**"));
            bullet.or_else(ticked).map(trim).or_else(|| ordinal(text))
        };
        std::iter::successors(Some(text), shorter).take(5).filter(move |text| ordinal(text).is_none())
    }

    fn pin(&mut self, line: Line<'_>, pin: Result<Pin, Diagnostic>) {
        match (pin, &self.list.deck.pin) {
            (Err(fault), _) => self.faults.push(fault.hint("write `revision N` or `revision N HASH`")),
            (Ok(pin), Some(earlier)) if pin != *earlier => {
                let fault = Diagnostic::error("an earlier line has already chosen the deck's cards");
                self.faults.push(fault.at(line.whole()).hint("keep one `revision` or `cards` line"));
            }
            (Ok(pin), _) => self.list.deck.pin = Some(pin),
        }
    }

    fn heading(&mut self, line: Line<'_>, text: &str, section: Section) {
        let section = match section {
            Section::Deck if self.section == Some(Section::Aside) => Section::Mixed,
            Section::Deck | Section::Within => return,
            section => section,
        };
        self.end_preamble(Next::Heading);
        self.section = Some(section);
        if let Section::Of(kind) = section {
            let figure = heading::figure(text).map(|figure| span(line.text, figure));
            self.list.headings.push(Heading { kind, place: line.whole(), figure });
        } else if section == Section::Aside {
            let note = Diagnostic::note("what stands under this heading is not counted in the deck");
            self.list.deck.notes.push(note.at(line.whole()));
        }
    }

    /// Reads `name: TEXT` and its like, or a faction's name alone.
    fn label(&mut self, whole: &str, said: &str) -> bool {
        let is_faction = self.factions().contains(&key(said));
        let deck = &mut self.list.deck;
        match Label::read(said) {
            Some((Label::Name, name)) => {
                // `Rush #2` is a name, and `Rush # for Friday` a name and a comment.
                let rest = &whole[span(whole, name).start..];
                let end = [" # ", " // "].iter().filter_map(|mark| rest.find(mark)).min();
                let name = trim(&rest[..end.unwrap_or(rest.len())]);
                let quoted = serde_json::Deserializer::from_str(rest).into_iter().next().and_then(Result::ok);
                deck.name = Some(
                    quoted.filter(|_| name.ends_with('"') || end.is_some()).unwrap_or_else(|| name.into()),
                );
            }
            Some((Label::Faction, faction)) => deck.declared = Some(faction.into()),
            Some((Label::Remark, _)) => {}
            None if is_faction => {
                deck.declared = Some(said.into());
            }
            None => return false,
        }
        true
    }

    fn card(&mut self, line: Line<'_>, item: Item<'_>, part: Option<Range<usize>>) {
        self.end_preamble(Next::Card { line: line.number, counted: item.figure.is_some() });
        self.enter(line, item, part);
    }

    fn enter(&mut self, line: Line<'_>, item: Item<'_>, part: Option<Range<usize>>) {
        self.is_signed_off = false;
        if self.section == Some(Section::Aside) {
            return self.has_only_sideboard = self.list.deck.entries.is_empty();
        }
        let figure = item.figure.map(|figure| span(line.text, figure));
        let place = line.place(span(line.text, item.name));
        let count = match copies(item.figure) {
            Ok(count) => count,
            Err(fault) => return self.faults.push(fault.at(line.place(figure.unwrap_or_default()))),
        };
        let deck = &mut self.list.deck;
        let renamed = item.card.filter(|_| self.cards.id(item.name).is_some());
        deck.notes
            .extend(renamed.and_then(|id| self.cards.renamed(item.name, id)).map(|n| n.at(place.clone())));
        if let Some(id) =
            item.card.filter(|&id| renamed.is_none() && item::plural_of(item.name, self.cards) == Some(id))
        {
            let note = Diagnostic::note(format!("`{}` is read as {}", item.name, self.cards[id].name));
            deck.notes.push(note.at(place.clone()));
        }
        let name = item.card.map_or(item.name, |id| &self.cards[id].name).to_owned();
        let under = if let Some(Section::Of(kind)) = self.section { Some(kind) } else { None };
        deck.entries.push(Entry { count, name, card: item.card, under, place, figure, part });
    }

    fn compare_headings(&mut self) {
        for (index, heading) in self.list.headings.iter().enumerate() {
            let Some(stated) = heading.stated() else { continue };
            let listed = self.list.total_under(index);
            if stated != listed {
                let note = format!("this heading says {stated}, and the lines under it add up to {listed}");
                self.list.deck.notes.push(Diagnostic::note(note).at(heading.place.clone()));
            }
        }
    }
}
