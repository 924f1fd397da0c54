//! Dividing a line into its actions.

use super::sentence::card_verb;
use crate::input::Cursor;
use crate::judge::log::reader::Reader;
use crate::judge::log::words::{KILLS, Meaning, Word, any_verb};

/// What stands between two actions.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    /// `;`, a full stop or `then`, which always ends an action.
    Stop,
    /// These may also be inside a list of cards.
    Comma,
    And,
}

/// Takes a run of separators, such as `, and then`, and returns the one that counts.
fn separator(line: &mut Cursor<'_>, reader: &Reader<'_>) -> Option<Separator> {
    let mut found = None;
    while !reader.is_exact_name(*line) {
        let is_spaced = line.rest().chars().nth(1).is_none_or(char::is_whitespace);
        let next =
            if line.mark(';') || is_spaced && (line.mark('.') || line.mark('!')) || line.keyword("then") {
                Separator::Stop
            } else if line.mark(',')
                || is_spaced && ['-', '–', '—', '/'].into_iter().any(|mark| line.mark(mark))
            {
                Separator::Comma
            } else if line.keyword("and") || line.mark('&') || line.mark('+') {
                Separator::And
            } else {
                break;
            };
        found = found.filter(|&earlier| earlier == Separator::Stop).or(Some(next));
    }
    found
}

/// Takes a name, a word or a mark.
fn skip_token(line: &mut Cursor<'_>, reader: &Reader<'_>) {
    if line.name(reader.cards.names()).is_none()
        && line.name(reader.players).is_none()
        && line.quoted().is_none()
    {
        let rest = line.rest();
        let word = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        line.advance(word.max(rest.chars().next().map_or(0, char::len_utf8)));
    }
}

/// Whether a new action starts here, and not the next item of a list.
fn starts_action(line: Cursor<'_>, after: Separator, reader: &mut Reader<'_>) -> bool {
    let mut named = line;
    if named.name(reader.players).is_some() && (named.mark(':') || any_verb(&mut named).is_some()) {
        return true;
    }
    // In `with Scout, Tank and Diver shoot`, nothing shows where the list ends. `Diver shoots` is one card.
    if let Some((1, verb)) = card_verb(line, reader) {
        let verb = verb.peek().to_ascii_lowercase();
        let is_past = verb.ends_with("ed") || verb == "shot";
        return verb.ends_with('s') || is_past && after == Separator::Comma;
    }
    !reader.is_exact_name(line) && any_verb(&mut { line }).is_some()
}

/// Each action of a line, as a cursor over its words.
pub(super) fn actions<'a>(mut line: Cursor<'a>, reader: &mut Reader<'_>) -> Vec<Cursor<'a>> {
    let (mut actions, mut start, mut has_verb) = (Vec::new(), line.position(), false);
    while !line.rest().is_empty() {
        let end = line.position();
        if let Some(between) = separator(&mut line, reader) {
            if between == Separator::Stop || has_verb && starts_action(line, between, reader) {
                actions.push(line.part(start..end));
                (start, has_verb) = (line.position(), false);
            }
            continue;
        }
        if !has_verb {
            let verb = any_verb(&mut { line });
            // It would not be clear how many of the actions after it a `because` is about.
            if verb == Some(Meaning::Word(Word::Because)) {
                break;
            }
            has_verb = verb.is_some() && !reader.is_exact_name(line) || { line }.verb(&KILLS).is_some();
        }
        skip_token(&mut line, reader);
    }
    actions.push(line.part(start..line.end()));
    actions.retain(|words| !words.is_done());
    actions
}
