//! Text that is not counted as cards, and notes on text that may have been meant otherwise.

use super::Reader;
use crate::card::Card;
use crate::deck::read::heading::{self, Courtesy, Section};
use crate::deck::read::item::{self, Item, span, trim};
use crate::deck::read::table::is_numbering;
use crate::input::{Line, key, nearest};
use crate::report::Diagnostic;

/// The fewest rising counts that look like the lines' numbers.
const RISING_COUNTS: usize = 4;

/// The part of a text before its first comment mark, that mark, and the part after it.
fn at_mark(text: &str) -> Option<(&str, char, &str)> {
    let at = super::comment_marks(text).next()?;
    Some((&text[..at], text[at..].chars().next()?, trim(text[at..].trim_start_matches(['#', '/']))))
}

impl<'a> Reader<'a> {
    fn note(&mut self, note: Diagnostic) {
        self.list.deck.notes.push(note);
    }

    /// Passes over a line such as `SB: 2 Scout`.
    pub(super) fn sideboard_line(&mut self, line: Line<'a>, text: &str) -> bool {
        let is_aside = heading::is_sideboard_line(text);
        if is_aside {
            self.note(
                Diagnostic::note("this line is of the sideboard, and is not counted in the deck")
                    .at(line.whole()),
            );
        }
        is_aside
    }

    /// Passes over a greeting, a sign-off, or a line of the signature below one.
    pub(super) fn courtesy(&mut self, line: Line<'a>, text: &str) -> bool {
        let (courtesy, item) = (Courtesy::read(text), Item::guess(text));
        let is_counted =
            item.figure.is_some_and(|figure| span(text, figure).start == 0 || courtesy.is_none());
        let is_slip = || {
            self.cards
                .cards()
                .iter()
                .any(|card| item::edit_distance(item.name, &card.name) <= 1 + usize::from(courtesy.is_none()))
        };
        // A title may open with such a word too, so above the cards it takes a mark of speech.
        let is_spoken =
            self.has_begun() || text.contains([',', '!', '?', ':']) || text.split_whitespace().count() <= 2;
        let is_courtesy = (courtesy.is_some() && is_spoken || self.is_signed_off)
            && !(is_counted && item.figure.and_then(item::value).is_some_and(|count| count < 100))
            && self.courtesies < super::PREAMBLE * 2
            && !is_slip();
        if is_courtesy {
            self.courtesies += 1;
            self.is_signed_off |= courtesy == Some(Courtesy::SignOff) && self.has_begun();
            self.note(
                Diagnostic::note("this line is read as a greeting or a signature, and not as a card")
                    .at(line.whole()),
            );
        }
        is_courtesy
    }

    /// Reads `Units` as a heading though a card has that name, if it opens a block of counted lines.
    pub(super) fn heading_named_like_a_card(&mut self, line: Line<'a>, text: &str) -> bool {
        let Some(section @ Section::Of(_)) = Section::read(text).filter(|_| text.ends_with('s')) else {
            return false;
        };
        let place = span(self.text, line.text);
        let opens_block = self.list.deck.entries.is_empty() || self.text[..place.start].ends_with("\n\n");
        let is_above_count = self.text[place.end..].trim_start().starts_with(|c: char| c.is_ascii_digit());
        let is_heading = opens_block && is_above_count && !text.contains(|c: char| c.is_ascii_digit());
        if is_heading {
            let note = Diagnostic::note("this line is read as a heading, though a card has its name");
            self.note(note.at(line.whole()).hint(format!("write `1 {text}` for the card")));
            self.heading(line, text, section);
        }
        is_heading
    }

    /// Notes a comment that may be a slip in a longer name, as the `#3` of `Tank #3` is beside a card `Tank #2`.
    pub(super) fn check_comment(&mut self, line: Line<'a>, item: Item<'a>) {
        let name = span(line.text, item.name);
        let Some((between, mark, comment)) = at_mark(&line.text[name.end..]) else { return };
        let has_mark = |card: &&Card| card.name.contains(['#', '/']);
        let marked = self.marked.get_or_init(|| self.cards.cards().iter().filter(has_mark).collect());
        let is_near = |card: &&&Card| {
            at_mark(&card.name).is_some_and(|(start, own_mark, end)| {
                let typed =
                    Vec::from_iter(comment.split_whitespace().take(end.split_whitespace().count())).join(" ");
                let are_numbers = [&*typed, end].iter().all(|text| text.parse::<u32>().is_ok());
                own_mark == mark
                    && key(start) == key(item.name)
                    && (are_numbers || !nearest(&typed, [end]).is_empty())
            })
        };
        let near: Vec<_> = marked
            .iter()
            .filter(|_| trim(between).is_empty())
            .filter(is_near)
            .take(3)
            .map(|card| &card.name)
            .collect();
        if !near.is_empty() {
            let typed = trim(&line.text[name.end..]);
            let note =
                Diagnostic::note(format!("`{typed}` is read as a comment, so this card is {}", item.name));
            self.note(note.at(line.place(span(line.text, typed))).suggesting(near));
        }
    }

    /// Notes counts that run 1, 2, 3, 4 with no header to say what they are.
    pub(super) fn check_rising_counts(&mut self) {
        let entries = &self.list.deck.entries;
        let counts: Vec<_> =
            entries.iter().filter(|entry| entry.figure.is_some()).map(|entry| entry.count).collect();
        if !self.list.has_table && counts.len() >= RISING_COUNTS && counts[0] == 1 && is_numbering(&counts) {
            let note = Diagnostic::note("the numbers 1, 2, 3 and so on are read as counts of copies");
            let hint = "if they number the lines, take them out or write them as `1.`, `2.`, `3.`";
            self.note(note.at(entries[0].place.clone()).hint(hint));
        }
    }
}
