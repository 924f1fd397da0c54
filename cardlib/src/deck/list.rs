//! A list in plain text or Markdown.

use std::ops::Range;

use super::heading::{self, Label, Section};
use super::item::{self, Item, span, trim};
use super::model::{Deck, Entry, required};
use crate::card::{CardSet, Kind, Pin};
use crate::house::House;
use crate::input::limits::{DECK_CARDS, DECK_COPIES, DECK_LINE_BYTES, DECK_LINES};
use crate::input::{Line, Source, key};
use crate::report::{Diagnostic, Faults, Place};

const BULLETS: [char; 19] =
    ['-', '*', '+', '•', '·', '◦', '▪', '▫', '‣', '⁃', '●', '○', '■', '–', '—', '>', '☐', '✓', '\u{f0b7}'];
/// Lines of title, author and the like that may stand above the first card or heading.
const PREAMBLE: usize = 6;
/// Comment marks on one line that are tried as part of a name.
const MARKS_IN_NAME: usize = 3;

impl Deck {
    /// The cards that a list asks for in a `revision` or `cards` line.
    pub fn pin(source: &Source) -> Option<Pin> {
        source.lines().take(DECK_LINES).find_map(|line| heading::pin(line)?.ok())
    }

    /// Reads a list. A name that is no card's is kept, for [`Deck::check`] to report.
    ///
    /// # Errors
    /// If a count is impossible, or the list is beyond the limits.
    pub fn read(source: &Source, cards: &CardSet) -> Result<Self, Faults> {
        let deck = List::read(source, cards)?.deck;
        if deck.entries.iter().map(|entry| u64::from(entry.count)).sum::<u64>() > DECK_CARDS.into() {
            let message = format!("the list holds more than the limit of {DECK_CARDS} cards");
            return Err(Diagnostic::error(message).at(source.whole()).into());
        }
        Ok(deck)
    }
}

/// A heading of one of the three decks.
#[derive(Debug)]
pub(super) struct Heading {
    pub kind: Kind,
    pub place: Place,
    /// The bytes of its line that say how many cards follow.
    pub figure: Option<Range<usize>>,
}

/// A deck, and the layout that editing needs.
#[derive(Debug, Default)]
pub(super) struct List {
    pub deck: Deck,
    pub headings: Vec<Heading>,
}

struct Reader<'a> {
    cards: &'a CardSet,
    list: List,
    faults: Faults,
    section: Option<Section>,
    /// Whether `3.` at the start of a line numbers it, rather than counts a card.
    numbered: bool,
    /// Whether `-4 Name` has a bullet, rather than a negative count.
    dashed: bool,
    /// The lines above the first card or heading that may be a title.
    preamble: Vec<(Line<'a>, &'a str)>,
}

impl List {
    pub fn read(source: &Source, cards: &CardSet) -> Result<Self, Faults> {
        within_limits(source)?;
        let starts = || source.lines().map(|line| trim(line.text));
        let ordinals: Vec<_> = starts().filter_map(|text| Some(ordinal(text)?.0)).collect();
        let deck = Deck { file: source.whole(), ..Deck::default() };
        let mut reader = Reader {
            cards,
            list: Self { deck, headings: Vec::new() },
            faults: Faults::default(),
            section: None,
            numbered: ordinals.first() == Some(&1)
                && ordinals.windows(2).all(|pair| pair[1] == 1 || pair[1] - 1 == pair[0]),
            dashed: starts().filter(|text| is_negative(text)).count() > 2,
            preamble: Vec::new(),
        };
        for line in source.lines() {
            reader.line(line);
        }
        reader.end_preamble(false);
        reader.find_title(source);
        reader.compare_headings();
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

/// The number of a line such as `3. Scout`, and the rest.
fn ordinal(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - rest.len()].parse().ok().filter(|&number| number > 0)?;
    rest.strip_prefix(['.', ')'])
        .filter(|rest| rest.starts_with(char::is_whitespace))
        .map(|r| (number, trim(r)))
}

fn is_negative(text: &str) -> bool {
    text.strip_prefix(['-', '−']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Where each mark that may open a comment is. One inside a word, as in a link, does not.
fn comment_marks(text: &str) -> impl Iterator<Item = usize> {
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
        if text.starts_with("##") {
            return self.heading(line, text, Section::read(text).unwrap_or(Section::Within));
        }
        if text.starts_with('#') || text.starts_with("//") || text.starts_with("```") {
            return;
        }
        if is_negative(text) && !self.dashed {
            let fault = Diagnostic::error("a count cannot be negative").at(line.whole());
            return self.faults.push(fault.hint("if the dash is a bullet, put a space after it"));
        }
        // A name may hold a comment's mark, so the longest text is tried first.
        let mut ends: Vec<_> = comment_marks(text).take(MARKS_IN_NAME).chain([text.len()]).collect();
        let said = trim(&text[..ends[0]]);
        ends.reverse();
        let mut texts = ends.into_iter().flat_map(|end| self.forms(trim(&text[..end])));
        if let Some(item) = texts.find_map(|text| Item::find(text, self.cards)) {
            self.end_preamble(false);
            return self.enter(line, item, None);
        }
        let bare = self.forms(said).last().unwrap_or(said);
        if !bare.contains(char::is_alphanumeric) {
            return;
        }
        if let Some(pin) = heading::pin(line) {
            return self.pin(line, pin);
        }
        if let Some(section) = Section::read(said) {
            return self.heading(line, said, section);
        }
        if self.several(line, bare) || self.label(text, bare) {
            return;
        }
        if bare.ends_with(':') && self.has_begun() {
            return self.section = Some(Section::Mixed);
        }
        if !self.has_begun() && self.preamble.len() < PREAMBLE {
            return self.preamble.push((line, bare));
        }
        self.end_preamble(false);
        self.enter(line, Item::guess(bare, self.cards), None);
    }

    fn has_begun(&self) -> bool {
        self.section.is_some() || !self.list.deck.entries.is_empty()
    }

    /// A text as it is, and then without each bullet, number or tick box.
    fn forms(&self, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let numbered = self.numbered;
        let ordinal = move |text| ordinal(text).filter(|_| numbered).map(|(_, rest)| rest);
        let shorter = move |text: &&'a str| {
            let ticked = || ["[ ]", "[x]", "[X]"].iter().find_map(|tick| text.strip_prefix(tick));
            let bullet = text.strip_prefix(BULLETS).filter(|_| !text.starts_with("**"));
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
        if section == Section::Within {
            return;
        }
        self.end_preamble(true);
        self.section = Some(section);
        if let Section::Of(kind) = section {
            let figure = heading::figure(text).map(|figure| span(line.text, figure));
            self.list.headings.push(Heading { kind, place: line.whole(), figure });
        } else if section == Section::Aside {
            let note = Diagnostic::note("the cards under this heading are not counted in the deck");
            self.list.deck.notes.push(note.at(line.whole()));
        }
    }

    /// Reads `4 Scout, 2 Tank`, with or without a heading before it.
    fn several(&mut self, line: Line<'a>, text: &'a str) -> bool {
        let headed = text.split_once(':').and_then(|(head, rest)| Some((head, Section::read(head)?, rest)));
        let mut rest = headed.map_or(text, |(.., rest)| rest);
        let mut items = Vec::new();
        while rest.contains(char::is_alphanumeric) {
            // A name may hold commas, so the longest part that names a card is taken.
            let ends = rest.match_indices([',', ';']).map(|(at, _)| at).chain([rest.len()]);
            let ends: Vec<_> = ends.take(MARKS_IN_NAME).collect();
            let found = ends.iter().rev().find_map(|&end| Some((end, Item::find(&rest[..end], self.cards)?)));
            let (end, item) = found.unwrap_or_else(|| (ends[0], Item::guess(&rest[..ends[0]], self.cards)));
            if rest[..end].contains(char::is_alphanumeric) {
                items.push((item, span(line.text, trim(&rest[..end]))));
            }
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        let known = items.iter().filter(|(item, _)| item.card.is_some()).count();
        let is_label = Label::read(text).is_some_and(|(label, _)| label != Label::Faction);
        if is_label || known < if headed.is_some() { 1 } else { 2 } {
            return false;
        }
        if let Some((head, section, _)) = headed {
            self.heading(line, head, section);
        }
        self.end_preamble(false);
        for (item, part) in items {
            self.enter(line, item, Some(part));
        }
        true
    }

    /// Reads `name: TEXT` and its like, or a faction's name alone.
    fn label(&mut self, whole: &str, said: &str) -> bool {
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
            None if self.cards.factions().iter().any(|faction| key(&faction.name) == key(said)) => {
                deck.declared = Some(said.into());
            }
            None => return false,
        }
        true
    }

    /// Settles which of the lines on top are titles, and which are misspelt cards.
    fn end_preamble(&mut self, at_heading: bool) {
        for (line, text) in std::mem::take(&mut self.preamble) {
            let item = Item::guess(text, self.cards);
            let allowed = item.name.len().div_ceil(5).min(3);
            let is_slip = self.cards.cards().iter().any(|card| item::slips(item.name, &card.name) <= allowed);
            let counted = item.figure.is_some_and(|figure| {
                let leads =
                    span(text, figure).start == 0 && text[figure.len()..].starts_with([' ', '\t', 'x']);
                let trails = text[..span(text, figure).start].ends_with(" x");
                (leads || trails) && item::value(figure).is_some_and(|count| count < 100)
            });
            if if at_heading { is_slip && counted } else { is_slip || counted } {
                self.enter(line, item, None);
            } else if self.list.deck.name.is_none() {
                self.list.deck.name = Some(trim(text.trim_matches(['=', '*', '_', '-', ':'])).into());
            } else {
                let note = Diagnostic::note("this line names no card, and is read as part of the title");
                self.list.deck.notes.push(note.at(line.whole()));
            }
        }
    }

    fn enter(&mut self, line: Line<'_>, item: Item<'_>, part: Option<Range<usize>>) {
        if self.section == Some(Section::Aside) {
            return;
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
        let name = item.card.map_or(item.name, |id| &self.cards[id].name).to_owned();
        let under = if let Some(Section::Of(kind)) = self.section { Some(kind) } else { None };
        deck.entries.push(Entry { count, name, card: item.card, under, place, figure, part });
    }

    /// Finds a title in Markdown, or one that happens to be a card's name.
    fn find_title(&mut self, source: &Source) {
        let deck = &mut self.list.deck;
        let Some(top) = source.lines().find(|line| !trim(line.text).is_empty()) else { return };
        if deck.name.is_some() {
            return;
        }
        if let Some(title) = trim(top.text).strip_prefix("# ")
            && source.lines().any(|line| line.text.starts_with("## "))
        {
            return deck.name = Some(item::unescape(trim(title)));
        }
        let [first, rest @ ..] = &deck.entries[..] else { return };
        let Some(kind) = first.card.map(|id| self.cards[id].kind) else { return };
        let alike = rest.iter().filter(|entry| entry.card.is_some_and(|id| self.cards[id].kind == kind));
        let stands_apart = first.place.line == Some(top.number)
            && first.figure.is_none()
            && first.under.is_none()
            && rest.first().is_some_and(|next| next.place.line > Some(top.number + 1))
            && rest.iter().all(|entry| entry.under.is_some() || entry.figure.is_some());
        if stands_apart && alike.map(|entry| entry.count).sum::<u32>() == required(kind, &House::default()) {
            let note = Diagnostic::note("this line is read as the deck's title, and not as a card");
            deck.notes.push(note.at(top.whole()).hint("to count it as a card, put `1` before it"));
            deck.name = Some(deck.entries.remove(0).name);
        }
    }

    fn compare_headings(&mut self) {
        for (index, heading) in self.list.headings.iter().enumerate() {
            let stated = heading.figure.clone().and_then(|figure| heading.place.text.as_ref()?.get(figure));
            let Some(stated) = stated.and_then(item::value) else { continue };
            let listed = self.list.total_under(index);
            if stated != listed {
                let note = format!("this heading says {stated}, and the lines under it add up to {listed}");
                self.list.deck.notes.push(Diagnostic::note(note).at(heading.place.clone()));
            }
        }
    }
}
