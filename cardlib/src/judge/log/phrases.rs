//! The other parts that lines are made of: figures, sides, places, payments and facts.

use std::str::FromStr;

use super::reader::{Read, Reader};
use super::short_names::Sought;
use super::{Fact, Shares, Spot};
use crate::game::Side;
use crate::input::Cursor;
use crate::report::Diagnostic;

const SIDES: [(&str, Side); 2] = [("left", Side::Left), ("right", Side::Right)];

/// The length of a short share, such as `1 from Barracks`.
const SHARE_BYTES: usize = 16;

#[inline(always)]
pub(super) fn require(line: &mut Cursor<'_>, word: &str) -> Read<()> {
    if line.keyword(word) { Ok(()) } else { Err(missing(line, word)) }
}

#[cold]
fn missing(line: &Cursor<'_>, word: &str) -> Diagnostic {
    line.expected_among(&format!("`{word}`"), &[(word, ())])
}

pub(super) fn side(line: &mut Cursor<'_>) -> Read<Side> {
    line.keyword("the");
    let side = line.one_of(&SIDES).ok_or_else(|| line.expected_among("`left` or `right`", &SIDES))?;
    let _ = line.keyword("border") || line.keyword("side");
    Ok(side)
}

#[inline(always)]
pub(super) fn figure<T: FromStr + From<u8>>(line: &mut Cursor<'_>) -> Read<T> {
    line.number().map_or_else(|| odd_figure(line), Ok)
}

#[cold]
fn odd_figure<T: FromStr>(line: &mut Cursor<'_>) -> Read<T> {
    // A phone may write a minus sign or a dash.
    if line.mark('−') || line.mark('–') {
        return (format!("-{}", line.word().unwrap_or_default()).parse().ok())
            .ok_or_else(|| line.expected("a number"));
    }
    let is_digits = !line.peek().is_empty() && line.peek().bytes().all(|byte| byte.is_ascii_digit());
    Err(line.expected(if is_digits { "a smaller number" } else { "a whole number" }))
}

/// Reads the optional parts of a line, which may come in any order, but only once each.
pub(super) fn parts<'a, T: Copy + PartialEq>(
    line: &mut Cursor<'a>,
    words: &[(&str, T)],
    mut read: impl FnMut(&mut Cursor<'a>, T) -> Read<()>,
) -> Read<()> {
    let mut seen = smallvec::SmallVec::<[T; 4]>::new();
    while !line.is_done() {
        line.mark(',');
        let start = line.position();
        let Some(part) = line.verb(words) else {
            let near = crate::input::nearest(line.peek(), words.iter().map(|(word, _)| *word));
            return line.finish().map_err(|fault| fault.suggesting(near));
        };
        if seen.contains(&part) {
            return Err(Diagnostic::error("this part of the line is given twice").at(line.place_since(start)));
        }
        seen.push(part);
        read(line, part)?;
    }
    Ok(())
}

impl Reader<'_> {
    /// A number that is not the start of a name such as `88 Battery`, nor the count of one.
    pub fn bare_number(&self, line: &mut Cursor<'_>) -> Option<u32> {
        let (mut after, mut named) = (*line, *line);
        let number = after.number()?;
        let is_name = !after.is_done()
            && named.name(self.cards.names()).is_some()
            && named.position() > after.position();
        (!is_name).then(|| *line = after).map(|()| number)
    }

    pub fn spot(&mut self, line: &mut Cursor<'_>) -> Read<Spot> {
        if self.is_loose && !self.is_exact_name(*line) {
            let _ = line.keyword("the") || !self.starts_card(*line) && line.keyword("space");
        }
        if let Some(number) = self.bare_number(line) {
            return Ok(Spot::Number(number));
        }
        let (mut after, mut named) = (*line, *line);
        let border = after.one_of(&SIDES);
        after.keyword("border");
        match (border, self.try_mention(&mut named, Sought::InPlay)) {
            (_, Some(building)) if border.is_none() || named.position() > after.position() => {
                *line = named;
                Ok(Spot::Building(building))
            }
            (Some(side), _) => {
                *line = after;
                Ok(Spot::Border(side))
            }
            _ if line.is_done() || !crate::input::nearest(line.peek(), ["left", "right"]).is_empty() => {
                Err(line.expected_among("`left`, `right`, a space number or a building", &SIDES))
            }
            _ => Err(self.unknown(&named, Sought::InPlay)),
        }
    }

    /// `2 from Iron Post, 1 from Barracks`, where `joiner` is `from`.
    #[inline(always)]
    pub fn shares(&mut self, line: &mut Cursor<'_>, joiner: &str) -> Read<Shares> {
        if line.keyword("nothing") {
            return Ok(Shares::new());
        }
        let mut shares = Shares::with_capacity(line.rest().len().div_ceil(SHARE_BYTES));
        loop {
            let amount = figure(line)?;
            if amount > 0 || line.is_next(joiner) {
                require(line, joiner)?;
                self.listed_cards += 1;
                shares.push((self.mention(line)?, amount));
            }
            if !self.goes_on(line) {
                return Ok(shares);
            }
        }
    }

    pub fn fact(&mut self, line: &mut Cursor<'_>, may_be_total: bool) -> Read<Fact> {
        #[derive(Clone, Copy)]
        enum Of {
            Energy,
            Damage,
            Speed,
            Counters,
            Resources,
            At,
            Gone,
        }
        const WORDS: [(&str, Of); 9] = [
            ("energy", Of::Energy),
            ("damage", Of::Damage),
            ("speed", Of::Speed),
            ("counters", Of::Counters),
            ("counter", Of::Counters),
            ("resources", Of::Resources),
            ("resource", Of::Resources),
            ("at", Of::At),
            ("gone", Of::Gone),
        ];
        let mut total = *line;
        if total.keyword("resources") && !self.starts_card(*line) {
            if !may_be_total {
                return Err(line
                    .expected("a card")
                    .hint("`because` changes one building: write `CARD resources N`"));
            }
            *line = total;
            return Ok(Fact::Total(figure(line)?));
        }
        let card = self.mention(line)?;
        Ok(
            match line.one_of(&WORDS).ok_or_else(|| {
                line.expected_among(
                    "`energy`, `damage`, `speed`, `counters`, `resources`, `at` or `gone`",
                    &WORDS,
                )
            })? {
                Of::Energy => Fact::Energy(card, figure(line)?),
                Of::Damage => Fact::Damage(card, figure(line)?),
                Of::Speed => Fact::Speed(card, figure(line)?),
                Of::Counters => Fact::Counters(card, figure(line)?),
                Of::Resources => Fact::Resources(card, figure(line)?),
                Of::At => Fact::At(card, self.spot(line)?),
                Of::Gone => Fact::Gone(card),
            },
        )
    }
}
