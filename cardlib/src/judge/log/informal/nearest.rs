//! Advice for words that cannot be read: the nearest that can.
//!
//! It edits the words where reading stopped, and reads them again.

use super::sentence::{Actions, Sentence, first_verb};
use crate::game::Verb;
use crate::input::{Cursor, nearest};
use crate::judge::log::reader::Reader;
use crate::judge::log::words::{Meaning, Word, verb_words};
use crate::report::Diagnostic;

/// The most edits in one suggestion.
const EDITS: u8 = 2;

/// Small words of the notation, which are easily mistyped or left out.
const JOINERS: [&str; 4] = ["at", "to", "with", "on"];
const OTHER_WORDS: [&str; 7] = ["left", "right", "from", "paying", "draw", "energy", "gone"];

/// Words that are not read, each with the verb to try in its place and what to know of it.
const ADVICE: [(&str, Option<&str>, &str); 7] = [
    (
        "kill kills killed destroy destroys destroyed dies died",
        Some("shoots"),
        "to claim that a card was destroyed, write `expect CARD gone` after the clash's last shot or move",
    ),
    (
        "play plays played deploy deploys",
        Some("buy"),
        "`ondeck` takes a card from the hand, and `buy` puts one in play",
    ),
    (
        "heal heals fix fixes",
        Some("repair"),
        "damage is taken off with `repair CARD`, or by an ability with `use CARD`",
    ),
    (
        "discard discards recycle recycles",
        Some("cycle"),
        "`cycle` takes cards from the hand, and `manage drop` from the table",
    ),
    (
        "draw draws drew",
        None,
        "draws need not be written; to give them, name the cards, as in `cycle 1 draw CARD`",
    ),
    (
        "produce produces collect collects income gain gains",
        None,
        "production is never written; to check it, write `expect resources N`",
    ),
    ("end ends done", None, "the end of a turn is never written: the next turn ends it"),
];

fn advice_on(word: &str) -> Option<(Option<&'static str>, &'static str)> {
    let is_about = |words: &str| words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    ADVICE.iter().find(|(words, ..)| is_about(words)).map(|&(_, verb, advice)| (verb, advice))
}

/// Adds advice to the fault in `words`, and returns it with the actions of the nearest reading, if there is one.
pub(super) fn advise(
    mut fault: Diagnostic,
    words: Cursor<'_>,
    sentence: &mut Sentence<'_, '_, '_>,
) -> (Diagnostic, Actions) {
    let stop = fault.place().span.start.clamp(words.position(), words.end());
    let advice = [stop, words.line.text[..stop].trim_end().rfind(' ').map_or(0, |space| space + 1)]
        .into_iter()
        .find_map(|at| advice_on(words.part(at.max(words.position())..words.end()).peek()));
    let found = search(words, &fault, sentence, EDITS);
    let has_hint = !fault.hints().is_empty();
    if let Some((text, _)) = &found {
        fault = fault.hint(format!("the nearest that can be read is `{text}`"));
    }
    if let Some((_, advice)) = advice {
        fault = fault.hint(advice);
    } else if found.is_none() && !has_hint {
        fault = fault.hint(form(words, sentence.reader));
    }
    (fault, found.map(|(_, actions)| actions).unwrap_or_default())
}

/// How the action that the words are nearest to is written.
fn form(mut words: Cursor<'_>, reader: &mut Reader<'_>) -> String {
    let mut named = words;
    if named.name(reader.players).is_some() && !named.rest().starts_with(['\'', '’']) {
        named.mark(':');
        words = named;
    }
    let word = match first_verb(words, reader) {
        Some(Meaning::Word(word)) => word,
        Some(Meaning::Attack) => Word::Does(Verb::Clash),
        Some(Meaning::Put) => Word::Does(Verb::OnDeck),
        Some(Meaning::Win) => Word::Result,
        None => {
            return "an action has a verb such as `buy`, `ondeck`, `move`, `clash` or `fire`, and a remark begins with `#`".into();
        }
    };
    format!("it is written `{}`", word.form())
}

/// A depth-first search for edited words that can be read. Each edit must get further than the last.
fn search(
    words: Cursor<'_>,
    fault: &Diagnostic,
    sentence: &mut Sentence<'_, '_, '_>,
    edits_left: u8,
) -> Option<(String, Actions)> {
    let unread = words.end().saturating_sub(fault.place().span.start);
    let mut further = Vec::new();
    for text in edits(words, fault, sentence.reader) {
        match sentence.read(Cursor::new(words.line.reworded(&text))) {
            Ok(actions) => return Some((text, actions)),
            Err(next) if text.len().saturating_sub(next.place().span.start) < unread => {
                further.push((text, next))
            }
            Err(_) => {}
        }
    }
    let mut further = further.into_iter().take(2).filter(|_| edits_left > 1);
    further.find_map(|(text, next)| {
        search(Cursor::new(words.line.reworded(&text)), &next, sentence, edits_left - 1)
    })
}

/// The words with one change at the place of the fault, the likeliest first.
fn edits(words: Cursor<'_>, fault: &Diagnostic, reader: &Reader<'_>) -> Vec<String> {
    let span = &fault.place().span;
    let [start, end] = [span.start, span.end].map(|at| at.clamp(words.position(), words.end()));
    let (text, word) = (&words.line.text[..words.end()], words.part(start..words.end()).peek());
    let (before, typed) = (&text[words.position()..start], &text[start..end]);
    let after_word = text[start..].trim_start().strip_prefix(word).unwrap_or_default();
    let mut edits = Vec::new();
    let keywords = nearest(word, verb_words().chain(JOINERS).chain(OTHER_WORDS));
    let verbs = advice_on(word).and_then(|(verb, _)| verb).into_iter().chain(keywords);
    edits.extend(verbs.chain(reader.players.suggest(word)).map(|near| format!("{before}{near}{after_word}")));
    edits.extend(
        reader.cards.names().suggest(typed).iter().map(|name| format!("{before}{name}{}", &text[end..])),
    );
    edits.extend(JOINERS.map(|joiner| format!("{before}{joiner} {}", &text[start..])));
    // Words at the end are left out, with the word that leads to them, as in `draw 1`.
    let kept = before.trim_end_matches([' ', ',']);
    let shorter = kept.rsplit_once(' ').filter(|(_, last)| last.eq_ignore_ascii_case("draw"));
    edits.extend(
        [kept].into_iter().chain(shorter.map(|(kept, _)| kept.trim_end_matches(','))).map(str::to_owned),
    );
    edits.retain(|edit| !edit.is_empty());
    edits
}
