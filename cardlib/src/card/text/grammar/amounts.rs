//! How much: a number, a comparison, or something that is counted.

use winnow::Parser;
use winnow::combinator::{alt, preceded, separated, terminated};
use winnow::error::EmptyError;

use super::filters::filter;
use super::input::*;
use super::referents::{examined, possessive, quoted, single};
use crate::card::text::bearing::is_rules_word;
use crate::card::text::tree::*;

pub(super) fn stat(input: &mut Input<'_>) -> Parsed<Stat> {
    table(
        input,
        &[
            ("printed|full? cost", Stat::Cost),
            ("damage|attack", Stat::Damage),
            ("speed", Stat::Speed),
            ("remaining|current? energy left|remaining?", Stat::Energy),
        ],
    )
}

/// `3 or more NOUN`, `at least 3 NOUN`, `3 NOUN or more`. `bare` is what a number alone means.
pub(super) fn bounded<'a, T>(
    input: &mut Input<'a>,
    mut noun: impl Parser<Input<'a>, T, EmptyError>,
    bare: fn(u8) -> Comparison,
) -> Parsed<(Comparison, T)> {
    type Bound = fn(u8) -> Option<Comparison>;
    let at_least: Bound = |number| Some(Comparison::AtLeast(number));
    let at_most: Bound = |number| Some(Comparison::AtMost(number));
    let before: [(&str, Bound); 5] = [
        ("at least / no|not less than", at_least),
        ("at most / no more than / up to", at_most),
        ("more than / over", |number| Some(Comparison::AtLeast(number + 1))),
        ("less than / under", |number| number.checked_sub(1).map(Comparison::AtMost)),
        ("exactly|only", |number| Some(Comparison::Exactly(number))),
    ];
    let after = [("or more", at_least), ("or less", at_most)];
    if has(input, "no") {
        return Ok((Comparison::AtMost(0), noun.parse_next(input)?));
    }
    let (leading, number) = (table(input, &before).ok(), number(input)?);
    let bound = leading.or_else(|| table(input, &after).ok());
    let noun = noun.parse_next(input)?;
    let bound = bound.or_else(|| table(input, &after).ok());
    Ok((some(bound.map_or(Some(bare(number)), |bound| bound(number)))?, noun))
}

/// `stone counters`, `+1 damage counter`, `charges`.
pub(super) fn counter(input: &mut Input<'_>) -> Parsed<Counter> {
    let bonus = |input: &mut Input<'_>| {
        let each: Vec<_> =
            separated(1..=3, (signed, super::changes::bonus_figure), phrase(",|and")).parse_next(input)?;
        let amount = |figure| each.iter().find(|(_, of)| *of == figure).map_or(0, |&(amount, _)| amount);
        require(each.windows(2).all(|pair| pair[0].1 < pair[1].1))
            .map(|()| Counter::Bonus(Counter::FIGURES.map(amount)))
    };
    let name = |input: &mut Input<'_>| {
        let is_name = |word: &str| word.chars().all(char::is_alphabetic) && !is_rules_word(word);
        word(input, |word| is_name(&word.standard).then(|| word.written.to_lowercase()))
    };
    let named = alt((quoted, name)).map(|name| Counter::Named(name.into()));
    alt((
        terminated(alt((bonus, named)), phrase("counter|token")),
        phrase("charge counter?").value(Counter::Named("charge".into())),
        phrase("counter").value(Counter::Named("".into())),
    ))
    .parse_next(input)
}

/// `on this`, `here`: the card that holds resources or counters.
pub(super) fn holder(input: &mut Input<'_>) -> Parsed<Referent> {
    let guarded = (phrase("stored? on the building that?"), single, phrase("guard / be guarding"))
        .verify_map(|((), guard, ())| (guard == Referent::This).then_some(Referent::Home));
    alt((guarded, preceded(phrase("stored? on"), single), phrase("on? here").value(Referent::This)))
        .parse_next(input)
}

/// What follows `for each` or `the number of`.
fn count(input: &mut Input<'_>) -> Parsed<Count> {
    longest(
        input,
        &[
            |input| {
                has(input, "of");
                filter(input).map(|(filter, _)| Count::Cards(filter))
            },
            |input| {
                has(input, "of");
                let (filter, _) = filter(input)?;
                past(input, filter)
            },
            |input| {
                let total = "resource you have|control / resource on|in all? your building|base / resource on building you control";
                say(input, total).map(|()| Count::YourResources)
            },
            |input| preceded(phrase("resource"), holder).map(Count::ResourcesOn).parse_next(input),
            |input| preceded(phrase("point? of? damage"), holder).map(Count::DamageOn).parse_next(input),
            |input| (counter, holder).map(|(counter, card)| Count::Counters(counter, card)).parse_next(input),
            |input| preceded(phrase("point of"), figure_of).parse_next(input),
        ],
    )
}

/// `destroyed this turn`, `you bought this turn`: what has happened to some cards.
pub(super) fn past(input: &mut Input<'_>, filter: Filter) -> Parsed<Count> {
    // Of a card's past, only what it was is known, and not where or how it stood.
    let is_lasting = |test: &Test| {
        [Test::Yours, Test::Enemy, Test::Unique, Test::Token, Test::OtherThan(Referent::This)].contains(test)
            || matches!(
                test,
                Test::Colour(_) | Test::Tier(_) | Test::Is(_) | Test::Family(_) | Test::Keyword(_)
            )
            || matches!(test, Test::Stat(Stat::Cost, _))
    };
    let is_known = |test: &Test| is_lasting(test) || is_lasting(&test.clone().negated());
    require(filter.zone == Zone::Play && filter.tests.iter().all(is_known))?;
    if has(input, "that? you have? bought this turn") {
        return Ok(Count::Bought(filter.with(Test::Yours)));
    }
    if has(input, "that? have|be? be? bought this turn") {
        return Ok(Count::Bought(filter));
    }
    say(input, "lost / that? have|be? be? died|destroyed")?;
    let rows = [
        ("this turn", Since::ThisTurn),
        ("since your last turn", Since::YourLastTurn),
        ("so? far? this game", Since::ThisGame),
    ];
    Ok(Count::Destroyed(filter, table(input, &rows)?))
}

/// `its cost`, `the damage dealt`.
fn figure_of(input: &mut Input<'_>) -> Parsed<Count> {
    if has(input, "the? damage dealt") {
        return require(input.state.scope.has_damage).map(|()| Count::DamageDealt);
    }
    alt((
        preceded(phrase("the resource"), holder).map(Count::ResourcesOn),
        preceded(phrase("the damage"), holder).map(Count::DamageOn),
        (phrase("the"), counter, holder).map(|((), counter, card)| Count::Counters(counter, card)),
        (possessive, stat).map(|(card, stat)| Count::Stat(stat, card)),
        (preceded(phrase("the"), stat), preceded(phrase("of"), single))
            .map(|(stat, card)| Count::Stat(stat, card)),
    ))
    .parse_next(input)
}

fn finish(input: &mut Input<'_>, times: u8, mut per: u8, of: Count) -> Amount {
    let divisor = preceded(phrase(",? divided by"), number).verify(|&divisor| divisor > 0);
    per = per.saturating_mul(maybe(input, divisor).unwrap_or(1));
    has(input, "back");
    let rounds_up =
        table(input, &[(",|and? rounded|rounding up", true), (",|and? rounded|rounding down", false)])
            == Ok(true);
    let limit = phrase(
        ",? up? to a maximum of / ,? up to / ,? maximum of? / ,? at most / ,? but? no|not|never more than",
    );
    let most = maybe(input, preceded(limit, alt((number, signed.map(i8::unsigned_abs)))));
    let _ = most.is_some() && has(input, "extra damage|speed|energy?");
    Amount::Counted(Counted { times, per, of, rounds_up: rounds_up && per > 1, most }.into())
}

/// A number that has been read, with any `for each ...` that follows.
pub(super) fn scaled(input: &mut Input<'_>, times: u8) -> Amount {
    let tail = |input: &mut Input<'_>| {
        say(input, "for each / per")?;
        let per = maybe(input, number).unwrap_or(1);
        has(input, "full");
        let of = examined(input, count)?;
        require(per > 0).map(|()| finish(input, times, per, of))
    };
    maybe(input, tail).unwrap_or(Amount::Fixed(times))
}

/// Like [`scaled`], for an amount that other words have followed.
pub(super) fn scaled_later(input: &mut Input<'_>, amount: Amount) -> Amount {
    if let Amount::Fixed(times) = amount { scaled(input, times) } else { amount }
}

/// `half its cost, rounded up`, `the number of units you control`.
pub(super) fn value(input: &mut Input<'_>) -> Parsed<Amount> {
    let (times, per) = table(input, &[("half of?", (1, 2)), ("twice|double", (2, 1)), ("", (1, 1))])?;
    let of = examined(input, alt((preceded(phrase("the? total? number|amount|# of"), count), figure_of)))?;
    Ok(finish(input, times, per, of))
}

/// An amount with its noun: `2 damage`, `damage equal to its cost`, `that much damage`.
pub(super) fn amount_of(input: &mut Input<'_>, noun: &'static str) -> Parsed<Amount> {
    if has(input, "that much|many") {
        require(input.state.scope.has_damage)?;
        say(input, noun)?;
        return Ok(finish(input, 1, 1, Count::DamageDealt));
    }
    if let Some(times) = maybe(input, terminated(how_many, (phrase("point of / lost / "), phrase(noun)))) {
        return Ok(scaled(input, times));
    }
    preceded((phrase(noun), phrase("equal to")), value).parse_next(input)
}
