//! Standing text that names a figure and what is done to it: `Reduce the cost of aircraft by 1`.

use winnow::Parser;
use winnow::combinator::{preceded, terminated};

use super::changes::*;
use super::determiners::any_cards;
use super::input::*;
use super::referents::possessive;
use super::standing::{Said, implied, only_first, speak_of, subject, with_subject, without_subject};
use crate::card::text::tree::*;

/// `For each counter on this, it has +1 damage`.
pub(super) fn counted_first(input: &mut Input<'_>) -> Parsed<Said> {
    let Amount::Counted(counted) = super::amounts::scaled(input, 1) else { return some(None) };
    has(input, ",");
    let mut said = longest(input, &[with_subject, without_subject])?;
    for standing in &mut said.standing {
        let Change::Figure(Adjustment {
            operation: Operation::Add(amount) | Operation::Subtract(amount),
            ..
        }) = &mut standing.change
        else {
            return some(None);
        };
        let Amount::Fixed(times) = *amount else { return some(None) };
        *amount = Amount::Counted(Counted { times, ..(*counted).clone() }.into());
    }
    Ok(said)
}

/// `Reduce the cost of each aircraft you buy by 1`.
pub(super) fn reduce(input: &mut Input<'_>) -> Parsed<Said> {
    let is_less = table(input, &[("reduce|less|decrease", true), ("increase|raise", false)])?;
    let (blank, (cards, first)) = match maybe(input, incoming) {
        Some((blank, cards)) => (blank, (cards, None)),
        None => figure_and_cards(input)
            .map(|(figure, cards)| (Adjustment::new(figure, Operation::Halve), cards))?,
    };
    let size = preceded(phrase("by"), number).parse_next(input)?;
    let operation = shift(super::amounts::scaled(input, size), is_less);
    let least = minimum(input);
    let against = if blank.figure == Figure::Damage { target(input) } else { blank.against.clone() };
    let adjustment = Adjustment { operation, least, against, ..blank };
    only_first(Said::of(input, cards, Change::Figure(adjustment))?, first)
}

/// `Double the speed of your aircraft`.
pub(super) fn multiply(input: &mut Input<'_>) -> Parsed<Said> {
    let rows =
        [("double", Operation::Multiply(2)), ("triple", Operation::Multiply(3)), ("halve", Operation::Halve)];
    let (operation, (figure, (cards, first))) = (table(input, &rows)?, figure_and_cards(input)?);
    // To double energy could be to double what is left of it.
    require(figure != Figure::Energy)?;
    let against = (figure == Figure::Damage).then(|| target(input)).flatten();
    let adjustment = Adjustment { against, ..Adjustment::new(figure, operation) };
    only_first(Said::of(input, cards, Change::Figure(adjustment))?, first)
}

/// `Add 1 to the damage of your infantry`.
pub(super) fn add_to(input: &mut Input<'_>) -> Parsed<Said> {
    let is_less = table(input, &[("add", false), ("subtract|deduct", true)])?;
    let size = terminated(number, phrase(if is_less { "from" } else { "to" })).parse_next(input)?;
    let (figure, (cards, first)) = figure_and_cards(input)?;
    speak_of(input, &cards);
    let operation = shift(super::amounts::scaled(input, size), is_less);
    let (least, against) = (minimum(input), (figure == Figure::Damage).then(|| target(input)).flatten());
    let adjustment = Adjustment { least, against, ..Adjustment::new(figure, operation) };
    only_first(Said::of(input, cards, Change::Figure(adjustment))?, first)
}

/// `Subtract 1 from all damage received`.
pub(super) fn subtract(input: &mut Input<'_>) -> Parsed<Said> {
    let ((), size, (), (blank, cards)) =
        (phrase("subtract"), number, phrase("from"), incoming).parse_next(input)?;
    let adjustment =
        Adjustment { operation: Operation::Subtract(Amount::Fixed(size)), least: minimum(input), ..blank };
    Said::of(input, cards, Change::Figure(adjustment))
}

/// `all damage that this takes from infantry`, as an adjustment whose operation is still to be read.
fn incoming(input: &mut Input<'_>) -> Parsed<(Adjustment, Cards)> {
    let is_incoming =
        table(input, &[("all|the|any? incoming damage", true), ("all|the|any? damage", false)])?;
    let cards = match maybe(input, dealt_to) {
        Some(cards) => cards,
        None => require(
            has(input, "received|taken")
                || is_incoming
                || is_next(input, "from infantry|aircraft|vehicle|building|ground|shot"),
        )
        .map(|()| implied(input))?,
    };
    let mut blank = Adjustment::new(Figure::DamageTaken, Operation::Halve);
    damage_source(input, &mut blank);
    Ok((blank, cards))
}

/// `dealt to this`, `this takes`.
pub(super) fn dealt_to(input: &mut Input<'_>) -> Parsed<Cards> {
    let active = maybe(input, (phrase("that?"), any_cards, phrase("would? take|receive")));
    let passive = |input: &mut Input<'_>| {
        preceded(phrase("that? would? be? dealt|done to|on / taken by / to"), any_cards).parse_next(input)
    };
    active.map_or_else(|| passive(input), |((), cards, ())| Ok(cards))
}

/// `the speed of your units`, `its speed`.
fn figure_and_cards(input: &mut Input<'_>) -> Parsed<(Figure, (Cards, Option<Period>))> {
    if let Some((card, figure)) = maybe(input, (possessive, figure_name)) {
        return Ok((figure, (Cards::The(card), None)));
    }
    if let Some((cards, (), figure)) = maybe(input, (any_cards, phrase("'s"), figure_name)) {
        return Ok((figure, (cards, None)));
    }
    (preceded(phrase("the?"), figure_name), preceded(phrase("of|for|on / to buy"), subject)).parse_next(input)
}

/// `Its damage is equal to ...`.
pub(super) fn figure_of(input: &mut Input<'_>) -> Parsed<Said> {
    let (blank, (cards, first)) = match maybe(input, incoming) {
        Some((blank, cards)) => (blank, (cards, None)),
        None => {
            let own = |input: &mut Input<'_>| Ok((bonus_figure(input)?, (implied(input), None)));
            let (figure, cards) = maybe(input, figure_and_cards).map_or_else(|| own(input), Ok)?;
            (Adjustment::new(figure, Operation::Halve), cards)
        }
    };
    speak_of(input, &cards);
    let is_sign = input.input.first().is_some_and(|word| word.written == "=");
    require(
        has(input, "be|become")
            || is_sign
            || is_next(input, "equal / increase|decrease|rise|drop|sink|go|amount by|to|up|down"),
    )?;
    let Adjustment { operation, least, .. } =
        match maybe(input, preceded(phrase("equal|:"), super::amounts::value)) {
            Some(amount) => Adjustment::new(blank.figure, Operation::Set(amount)),
            None => operation(input, blank.figure)?,
        };
    let against = if blank.figure == Figure::Damage { target(input) } else { blank.against.clone() };
    only_first(
        Said::of(input, cards, Change::Figure(Adjustment { operation, least, against, ..blank }))?,
        first,
    )
}
