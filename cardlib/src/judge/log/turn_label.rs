//! The words that begin a turn, as players write them: `T3 Ann:`, `Turn 3 - Ann`, `Ann's turn`.

use crate::input::{Cursor, Span};

/// What may stand between the parts of a label, and after it.
const MARKS: [char; 14] = [':', '.', ',', ';', '-', '–', '—', '/', '|', '(', ')', '[', ']', '*'];

#[derive(Debug, Clone)]
pub(super) struct TurnLabel<'a> {
    /// It may count turns or rounds.
    pub number: Option<u32>,
    /// Empty if the label names nobody.
    pub name: &'a str,
    pub name_span: Span,
    /// The actions that follow on the line.
    pub rest: Cursor<'a>,
    /// Whether these words are a label whoever they name. `Ann turn 3` is one only if Ann is a player.
    pub is_certain: bool,
}

fn skip_marks(line: &mut Cursor<'_>) {
    while MARKS.into_iter().any(|mark| line.mark(mark)) {}
}

/// Takes `Turn 3`, `Round 3`, `T3` or `R3`.
fn numbered(line: &mut Cursor<'_>) -> Option<u32> {
    let text = line.rest();
    let (word, after) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let digits = after.trim_start();
    let (number, after) = digits.split_at(digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len()));
    let is_label = ["turn", "round", "t", "r"].iter().any(|known| known.eq_ignore_ascii_case(word))
        && !after.starts_with(char::is_alphanumeric);
    let number = number.parse().ok().filter(|_| is_label)?;
    line.advance(text.len() - after.len());
    Some(number)
}

/// Takes a name, and says where it is and whether `'s` followed.
fn name<'a>(line: &mut Cursor<'a>) -> (&'a str, Span, bool) {
    let start = line.position();
    let name = line.quoted().unwrap_or_else(|| {
        let word = line.peek().trim_end_matches(MARKS);
        let name = ["'s", "’s"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
        line.advance(name.len());
        name
    });
    let span = line.since(start);
    let is_owner = ["'s", "’s"].iter().any(|ending| line.keyword(ending));
    (name, span, is_owner)
}

impl<'a> TurnLabel<'a> {
    pub fn read(mut line: Cursor<'a>) -> Option<Self> {
        skip_marks(&mut line);
        let mut number = numbered(&mut line);
        let leads = number.is_some() || line.keyword("turn");
        skip_marks(&mut line);
        let (name, name_span, is_owner) = name(&mut line);
        skip_marks(&mut line);
        if leads && is_owner && !line.keyword("turn") {
            // In `T3 Ann's Scout moves to 2`, the name belongs to the first action too.
            line = line.part(name_span.start..line.end());
        } else if !leads {
            number = numbered(&mut line);
            if number.is_none() && !line.keyword("turn") {
                return None;
            }
        }
        skip_marks(&mut line);
        Some(Self { number, name, name_span, rest: line, is_certain: leads || is_owner })
    }
}
