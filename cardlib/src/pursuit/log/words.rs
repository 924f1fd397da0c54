//! The small parts of a line: words, figures, cards, positions and names.

use std::borrow::Cow;

use super::{ArmyId, Log, UnitId};
use crate::input::limits::PURSUIT_FIGURE;
use crate::input::{Cursor, nearest};
use crate::pursuit::playing_card::Card;
use crate::pursuit::word::Word;
use crate::pursuit::{Pile, Point, State, Table};
use crate::report::Diagnostic;
use crate::report::words::list;

pub(super) type Read<T> = Result<T, Diagnostic>;

/// A name as a log must write it to be read as one word.
pub(in crate::pursuit) fn quoted(name: &str) -> Cow<'_, str> {
    let bare = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    if bare || name.contains(['"', '“', '”', '»']) { name.into() } else { format!("\"{name}\"").into() }
}

/// Takes one of a kind of word, if it is next.
pub(super) fn maybe<T: Word>(line: &mut Cursor<'_>) -> Option<T> {
    line.one_of(T::SPELLINGS)
}

pub(super) fn word<T: Word>(line: &mut Cursor<'_>) -> Read<T> {
    maybe(line).ok_or_else(|| {
        line.expected_among(&list(T::WORDS.iter().map(|(word, _)| format!("`{word}`")), "or"), T::WORDS)
    })
}

pub(super) fn keyword(line: &mut Cursor<'_>, keyword: &str) -> Read<()> {
    if line.keyword(keyword) {
        return Ok(());
    }
    Err(line.expected_among(&format!("`{keyword}`"), &[(keyword, ())]))
}

/// Reads the rest of a line as parts that each begin with one of `keys`, in any order, once each.
pub(super) fn parts<'a>(
    line: &mut Cursor<'a>,
    keys: &[&'static str],
    mut part: impl FnMut(&'static str, &mut Cursor<'a>) -> Read<()>,
) -> Read<()> {
    let mut seen = 0_u32;
    loop {
        line.mark(',');
        if line.is_done() {
            return Ok(());
        }
        let start = line.position();
        let Some(index) = keys.iter().position(|key| line.verb(&[(key, ())]).is_some()) else {
            let what = list(keys.iter().map(|key| format!("`{key}`")), "or");
            return Err(line.expected(&what).suggesting(nearest(line.peek(), keys.iter().copied())));
        };
        if seen & (1 << index) != 0 {
            let fault = Diagnostic::error(format!("`{}` is given twice on this line", keys[index]));
            return Err(fault.at(line.place_since(start)));
        }
        seen |= 1 << index;
        line.mark(':');
        part(keys[index], line)?;
    }
}

/// A number in plain digits, which may have a sign and decimals.
fn figure(line: &mut Cursor<'_>, what: &str, fits: impl Fn(f64) -> bool) -> Read<f64> {
    let (start, before) = (line.position(), *line);
    let plain = line.peek().bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+'));
    match line.number::<f64>().filter(|&number| plain && fits(number)) {
        None => Err(before.expected(what)),
        Some(number) if number.abs() > PURSUIT_FIGURE.into() => {
            let fault = Diagnostic::error(format!("this figure is above the limit of {PURSUIT_FIGURE}"));
            Err(fault.at(line.place_since(start)))
        }
        // Adding zero turns `-0` into 0.
        Some(number) => Ok(number + 0.0),
    }
}

pub(super) fn whole(line: &mut Cursor<'_>) -> Read<u32> {
    figure(line, "a whole number, 0 or more", |n| n >= 0.0 && n.fract() == 0.0).map(|number| number as u32)
}

/// A score, which may pass the limit on the figures that it is made of.
pub(super) fn total(line: &mut Cursor<'_>) -> Read<u64> {
    line.number().ok_or_else(|| line.expected("a whole number, 0 or more"))
}

pub(super) fn length(line: &mut Cursor<'_>) -> Read<f64> {
    figure(line, "a length, 0 or more", |number| number >= 0.0)
}

pub(super) fn side_length(line: &mut Cursor<'_>) -> Read<f64> {
    figure(line, "a length above 0", |number| number > 0.0)
}

pub(super) fn point(line: &mut Cursor<'_>, table: Option<Table>) -> Read<Point> {
    let start = line.position();
    let x = figure(line, "a position, as `X Y`,", |_| true)?;
    line.mark(',');
    let at = Point { x, y: figure(line, "the position's second figure", |_| true)? };
    let limit = PURSUIT_FIGURE.into();
    let Table { width, height } = table.unwrap_or(Table { width: limit, height: limit });
    let nearest = Point { x: at.x.clamp(0.0, width), y: at.y.clamp(0.0, height) };
    if nearest == at {
        return Ok(at);
    }
    let size = table.map(|_| format!(", which is {width} by {height}")).unwrap_or_default();
    Err(Diagnostic::error(format!("{at} is off the table{size}"))
        .at(line.place_since(start))
        .hint(format!("the nearest position on it is {nearest}; a unit leaves the table with `exit`")))
}

/// Takes a card, if one is next.
pub(super) fn maybe_card(line: &mut Cursor<'_>) -> Option<Card> {
    let mut after = *line;
    let card = match after.keyword("high") {
        true => after.keyword("joker").then_some(Card::HighJoker),
        false => Card::parse(after.word()?),
    }?;
    *line = after;
    Some(card)
}

pub(super) fn card(line: &mut Cursor<'_>) -> Read<Card> {
    maybe_card(line).ok_or_else(|| {
        let (mut after, typed) = (*line, line.peek());
        if after.word().is_none() {
            return line.expected("a playing card");
        }
        let pack: Vec<_> = Card::pack().map(|card| card.to_string()).collect();
        let by_number = [("1", "A"), ("11", "J"), ("12", "Q"), ("13", "K"), ("T", "10")];
        let meant = by_number.into_iter().find_map(|(number, rank)| {
            Card::parse(&format!("{rank}{}", typed.to_uppercase().strip_prefix(number)?))
        });
        let meant = meant.map(|card| card.to_string());
        Diagnostic::error(format!("there is no playing card `{typed}`"))
            .at(after.place_since(line.position()))
            .suggesting(nearest(meant.as_deref().unwrap_or(typed), pack.iter().map(String::as_str)))
            .hint("a card is 2 to 10, J, Q, K or A and then S, H, D or C; or `joker` or `high-joker`")
    })
}

impl Log {
    pub(super) fn army(&self, line: &mut Cursor<'_>) -> Read<ArmyId> {
        line.name(&self.army_names).ok_or_else(|| {
            if line.peek().is_empty() {
                return line.expected("the name of an army");
            }
            let names = list(self.armies.iter().take(3).map(|army| &army.name), "and");
            let second = { *line }.word().map(|first| line.rest()[first.len()..].trim_start());
            let stop = second.and_then(|rest| rest.split([' ', '\t', ',', '.']).next()).unwrap_or_default();
            let fault = line.unknown("army", &self.army_names, &[stop]);
            if names.is_empty() { fault } else { fault.hint(format!("the header names {names}")) }
        })
    }

    pub(super) fn maybe_army(&self, line: &mut Cursor<'_>) -> Option<ArmyId> {
        line.name(&self.army_names)
    }

    /// A unit, which may be named more exactly than it needs: `Blue's Zouaves#1`.
    pub(super) fn unit(&self, line: &mut Cursor<'_>) -> Read<UnitId> {
        let (start, mut whole) = (line.position(), *line);
        let bare = whole.name(&self.unit_names).filter(|_| !whole.rest().starts_with(['\'', '’']));
        let (id, owner) = match bare {
            Some(id) => {
                *line = whole;
                (id, None)
            }
            None => {
                let owner = self.owner(line);
                (line.name(&self.unit_names).ok_or_else(|| self.unknown_unit(*line))?, owner)
            }
        };
        line.keyword("#1");
        match owner.filter(|&owner| owner != self.units[id].army) {
            None => Ok(id),
            Some(owner) => {
                let (army, name) = (&self.armies[owner].name, &self.units[id].unit.name);
                Err(Diagnostic::error(format!("{army} has no unit named `{name}`"))
                    .at(line.place_since(start))
                    .hint(format!("{name} is in the other army")))
            }
        }
    }

    fn owner(&self, line: &mut Cursor<'_>) -> Option<ArmyId> {
        let mut after = *line;
        let army = self.maybe_army(&mut after)?;
        (after.mark('\'') || after.mark('’')).then(|| {
            after.keyword("s");
            *line = after;
            army
        })
    }

    fn unknown_unit(&self, line: Cursor<'_>) -> Diagnostic {
        let mut stops = vec!["to", "by", "spend", "home", "flank", "against", "in", "guards", "scores"];
        stops.extend(State::SPELLINGS.iter().map(|(word, _)| word));
        stops.extend(Pile::SPELLINGS.iter().map(|(word, _)| word));
        let words = line.rest().split([' ', '\t', ',', '.']);
        stops.extend(words.filter(|word| Card::parse(word).is_some()));
        let fault = line.unknown("unit", &self.unit_names, &stops);
        if fault.hints().is_empty() && (1..=12).contains(&self.units.len()) {
            let names = list(self.units.iter().map(|listed| &listed.unit.name), "and");
            return fault.hint(format!("the header lists {names}"));
        }
        fault
    }
}
