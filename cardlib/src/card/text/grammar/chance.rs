//! Dice and coins: `roll a die`, `on a 5 or 6`, `if heads`.

use winnow::Parser;
use winnow::combinator::preceded;

use super::input::*;
use crate::card::text::tree::{Condition, Effect};

const COIN: u8 = 2;

pub(super) fn roll(input: &mut Input<'_>) -> Parsed<Effect> {
    // The game's dice are green or blue, and all have six sides.
    let rows = [
        ("you? roll a|1? green|blue? die|dice|d6 / you? roll a 6 sided die", 6),
        ("you? flip|toss a coin / you? roll a d2", COIN),
        ("you? roll a d4", 4),
        ("you? roll a d8", 8),
        ("you? roll a d10", 10),
    ];
    let sides = table(input, &rows)?;
    scope(input).die = Some(sides);
    Ok(Effect::Roll(sides))
}

/// `on a 4 or more`, `on heads`.
pub(super) fn rolled(input: &mut Input<'_>) -> Parsed<Condition> {
    preceded(phrase("on a? / on a roll|result of"), faces).parse_next(input)
}

/// What follows `if`: `you roll a 1`, `the result is 4 or more`, `heads`.
pub(super) fn result(input: &mut Input<'_>) -> Parsed<Condition> {
    let is_said = has(input, "you roll|rolled|get a? / the roll|result be a? / it be a? / it come up a?");
    require(is_said || is_next(input, "head|tail"))?;
    faces(input)
}

fn faces(input: &mut Input<'_>) -> Parsed<Condition> {
    let sides = some(input.state.scope.die)?;
    if let Ok(face) = table(input, &[("head", 1), ("tail", 2)]) {
        return require(sides == COIN).map(|()| Condition::Rolled(face, face));
    }
    let first = number(input)?;
    // In `4-6` the hyphen is no word, and in `4–6` the dash is read as a colon.
    let is_range = input.input.first().is_some_and(|word| word.follows_hyphen || word.written == "–");
    let (least, most) = if has(input, "or more|better") {
        (first, sides)
    } else if has(input, "or less") {
        (1, first)
    } else if let Some(last) = maybe(input, preceded(phrase(if is_range { ":?" } else { "to" }), number)) {
        (first, last)
    } else {
        let mut last = first;
        while maybe(input, preceded(phrase(",? or a? / ,"), number.verify(|&next| next == last + 1)))
            .is_some()
        {
            last += 1;
        }
        (first, last)
    };
    require(1 <= least && least <= most && most <= sides).map(|()| Condition::Rolled(least, most))
}
