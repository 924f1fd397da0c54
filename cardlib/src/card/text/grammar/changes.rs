//! What standing text says of its cards' numbers: `get +1 damage`, `shoot twice`, `take no damage`.

use winnow::Parser;
use winnow::combinator::{alt, preceded};

use super::amounts::{scaled, value};
use super::determiners::{kind_of_card, object};
use super::economy::{costing, holding, managing, producing, repairing, selling, threshold};
use super::input::*;
use super::referents::possessive;
use crate::card::text::tree::*;

pub(super) fn bonus_figure(input: &mut Input<'_>) -> Parsed<Figure> {
    table(
        input,
        &[
            ("damage|attack", Figure::Damage),
            ("speed|movement|move / movement|move allowance|speed", Figure::Speed),
            ("maximum? energy", Figure::Energy),
        ],
    )
}

pub(super) fn shift(amount: Amount, is_less: bool) -> Operation {
    if is_less { Operation::Subtract(amount) } else { Operation::Add(amount) }
}

/// `+2`, `2 more`, `an extra`, `1 less`: the size, and whether it is less.
pub(super) fn difference(input: &mut Input<'_>) -> Parsed<(u8, bool)> {
    if let Ok(amount) = signed(input) {
        has(input, "extra");
        return Ok((amount.unsigned_abs(), amount < 0));
    }
    if let Some(amount) = maybe(input, preceded(phrase("a extra"), number)) {
        return Ok((amount, false));
    }
    let amount = how_many(input)?;
    // In `1 resource less`, the noun comes first.
    let _ = is_next(input, "resource more|less") && has(input, "resource");
    Ok((amount, table(input, &[("more|extra|further", false), ("less", true)])?))
}

/// Whether the word is `less`, and not `more`.
pub(super) fn more_or_less(input: &mut Input<'_>) -> Parsed<bool> {
    table(input, &[("more", false), ("less", true)])
}

/// `to a minimum of 1`. A minimum of 0 is what the rules say anyway.
pub(super) fn minimum(input: &mut Input<'_>) -> Option<u8> {
    let words = phrase(
        ",? to? a? minimum of? / ,? but? not|never below / ,? but? not|never less than \
 / ,? but it|they cannot go|drop below / ,? but it|they cannot cost less than \
 / ,? but|although|though it|they must? always cost at least / ,? but it|they never go|drop|fall below / ,? floor",
    );
    maybe(input, preceded(words, number)).filter(|&least| least > 0)
}

pub(super) fn adjusted(input: &mut Input<'_>, figure: Figure, (size, is_less): (u8, bool)) -> Adjustment {
    let operation = shift(scaled(input, size), is_less);
    Adjustment { least: minimum(input), ..Adjustment::new(figure, operation) }
}

pub(super) fn plain(figure: Figure, operation: Operation) -> Parsed<Vec<Adjustment>> {
    Ok(vec![Adjustment::new(figure, operation)])
}

pub(super) fn adjustments(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    longest(
        input,
        &[
            bonuses, dealing, taking, costing, managing, producing, holding, selling, repairing, moving,
            shooting, set_to, tabulated, threshold,
        ],
    )
}

/// `against aircraft`, `while shooting a building`.
pub(super) fn target(input: &mut Input<'_>) -> Option<Filter> {
    let words = phrase(
        "against|to / when|while|if it|he|they? be? shoot|shooting|attack|attacking|targeting|target|hit at|on? \
        / as long as it be targeting|attacking|shooting / if|when|where the|its target be",
    );
    // Shorthand leaves out the article.
    if let Some(Cards::Each(filter)) =
        maybe(input, preceded(phrase("against"), object).verify(|cards| matches!(cards, Cards::Each(_))))
    {
        return Some(filter);
    }
    // `+1 damage to your infantry` says who gets it.
    let is_gift = is_next(input, "to");
    maybe(input, preceded(words, kind_of_card).verify(|filter| !(is_gift && filter.has(&Test::Yours))))
}

/// `gets +1 damage and +1 speed`, `gains 2 energy`, `+2 dmg vs vehicles`.
fn bonuses(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    let verb = |input: &mut Input<'_>| table(input, &[("add", false), ("deduct|subtract", true)]);
    if let Some((is_less, size, (), figure)) =
        maybe(input, (verb, number, phrase("to|from its|their|his|her"), bonus_figure))
    {
        let adjustment = adjusted(input, figure, (size, is_less));
        return Ok(vec![Adjustment {
            against: (figure == Figure::Damage).then(|| target(input)).flatten(),
            ..adjustment
        }]);
    }
    // Only damage can be against something.
    if let Some((size, against)) =
        maybe(input, (preceded(phrase("get|have?"), signed), preceded(phrase("against"), kind_of_card)))
    {
        let operation = shift(Amount::Fixed(size.unsigned_abs()), size < 0);
        return Ok(vec![Adjustment { against: Some(against), ..Adjustment::new(Figure::Damage, operation) }]);
    }
    if let Some((size, ())) = maybe(
        input,
        (
            preceded(phrase("can|may take|endure|withstand"), difference),
            phrase("damage before it|they? be destroyed / damage before it|they die / damage before dying"),
        ),
    ) {
        return Ok(vec![adjusted(input, Figure::Energy, size)]);
    }
    // To receive less damage is to take less.
    require(
        maybe(&mut input.clone(), (phrase("receive"), number, phrase("less damage / damage less|more")))
            .is_none(),
    )?;
    let is_signed = input.input.get(1).is_some_and(|word| word.signed().is_some());
    let _ = is_signed && has(input, "be");
    // `Suffers a -1 penalty to damage`.
    let _ = input.input.get(3).is_some_and(|word| word.standard == "penalty") && has(input, "take");
    let sign =
        table(input, &[("gain", Some(false)), ("lose", Some(true)), ("get|have|receive? / have now", None)])?;
    has(input, "a permanent / a extra of");
    if input.input.get(1).is_some_and(|word| word.signed().is_some()) {
        has(input, "a");
    }
    bonus_list(input, sign)
}

/// `sign` is whether a bare number is less, if the verb has said.
pub(super) fn bonus_list(input: &mut Input<'_>, sign: Option<bool>) -> Parsed<Vec<Adjustment>> {
    let item = |input: &mut Input<'_>| {
        if let Some((figure, amount)) = maybe(input, (bonus_figure, signed)).filter(|_| sign.is_none()) {
            return Ok((vec![figure], (amount.unsigned_abs(), amount < 0)));
        }
        if let Some((size, figure, is_less)) =
            maybe(input, (number, bonus_figure, more_or_less)).filter(|_| sign.is_none())
        {
            return Ok((vec![figure], (size, is_less)));
        }
        let size = match maybe(input, difference) {
            Some((size, is_less)) => (size, is_less || sign == Some(true)),
            None => (number(input)?, some(sign)?),
        };
        has(input, "penalty? to its|their|his|her?");
        let mut figures = vec![bonus_figure(input)?];
        let shared = |input: &mut Input<'_>| {
            let figure = preceded(phrase("and|or"), bonus_figure).parse_next(input)?;
            require(input.input.first().is_none_or(|word| word.signed().is_none())).map(|()| figure)
        };
        // `+1 dmg/spd` is read as `or`, and means both. `+1 damage or speed` is a choice.
        if input.input.first().is_some_and(|word| word.written != "or") {
            figures.extend(maybe(input, shared));
        }
        Ok((figures, size))
    };
    let mut items = vec![item(input)?];
    // After `+1 energy, and`, the second bonus has a count or a condition of its own.
    while !(items.len() == 1 && is_next(input, ", and"))
        && let Some(next) = maybe(input, preceded(phrase(",? and?"), item))
    {
        items.push(next);
    }
    let each =
        items.into_iter().flat_map(|(figures, size)| figures.into_iter().map(move |figure| (figure, size)));
    let (start, mut found) = (input.clone(), Vec::new());
    // What is counted after the list counts for all of it.
    for (figure, size) in each {
        *input = start.clone();
        found.push(adjusted(input, figure, size));
    }
    if let [only] = &mut found[..]
        && only.figure == Figure::Damage
    {
        only.against = target(input);
    }
    Ok(found)
}

pub(super) fn multiple(input: &mut Input<'_>) -> Parsed<Operation> {
    let times = (number, phrase("time")).map(|(times, ())| Operation::Multiply(times));
    let rows = [
        (
            "double that|its|their|the? / twice as much  / twice its|their|the|that usual|normal? / double its|their|the usual|normal",
            Operation::Multiply(2),
        ),
        ("triple", Operation::Multiply(3)),
        ("no", Operation::Multiply(0)),
        ("only? half", Operation::Halve),
    ];
    if let Some(most) = maybe(input, preceded(phrase("at most / no more than / a maximum of"), number)) {
        return Ok(Operation::AtMost(most));
    }
    maybe(input, times).map_or_else(|| table(input, &rows), Ok)
}

/// `double damage`, `2 extra damage`, `1 less`.
fn damage_change(input: &mut Input<'_>, figure: Figure) -> Parsed<Adjustment> {
    if let Some(operation) = maybe(input, multiple) {
        say(input, "damage")?;
        let _ = operation == Operation::Halve && has(input, ",? rounded down");
        return Ok(Adjustment::new(figure, operation));
    }
    let less_after = (number, phrase("damage"), more_or_less);
    let size = match maybe(input, less_after) {
        Some((size, (), is_less)) => (size, is_less),
        None => (difference, phrase("point? of? damage?")).parse_next(input)?.0,
    };
    Ok(adjusted(input, figure, size))
}

fn dealing(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    // After `deal`, `to your buildings` cannot say who gets a bonus.
    let joiner = if is_next(input, "deal") { "on|to" } else { "on" };
    require(has(input, "deal|do|make / hit for") || is_next(input, "double|triple"))?;
    if let Some((whole, ())) = maybe(&mut input.clone(), (number, phrase("damage"))) {
        advance(input, 2);
        let against = target(input);
        require(instead_of(input))?;
        let against = against.or_else(|| target(input));
        return Ok(vec![Adjustment {
            against,
            ..Adjustment::new(Figure::Damage, Operation::Set(Amount::Fixed(whole)))
        }]);
    }
    let mut adjustment = damage_change(input, Figure::Damage)?;
    adjustment.against = target(input).or_else(|| maybe(input, preceded(phrase(joiner), kind_of_card)));
    Ok(vec![adjustment])
}

fn taking(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    if has(
        input,
        "can|may only be damaged by / can|may be damaged only by / only take damage from / take damage only from",
    ) {
        let Filter { zone: Zone::Play, nouns, tests } = kind_of_card(input)? else { return some(None) };
        require(tests.is_empty())?;
        let others =
            nouns.into_iter().map(|noun| Test::Is(noun).negated()).fold(Filter::of(Noun::Card), Filter::with);
        return Ok(vec![Adjustment {
            against: Some(others),
            ..Adjustment::new(Figure::DamageTaken, Operation::Multiply(0))
        }]);
    }
    if let Some(((), size)) = maybe(input, (phrase("ignore|prevent"), how_many_of_each)) {
        return plain(Figure::ShotDamageTaken, Operation::Subtract(Amount::Fixed(size)));
    }
    let harm = alt((
        phrase("shoot|shot|attack").value(Figure::ShotDamageTaken),
        phrase("damage").value(Figure::DamageTaken),
    ));
    if let Some(((), by, figure)) = maybe(input, (phrase("be? immune to"), kind_of_card, harm)) {
        return Ok(vec![Adjustment { against: Some(by), ..Adjustment::new(figure, Operation::Multiply(0)) }]);
    }
    let mut adjustment = if has(
        input,
        "be? immune to all? damage / cannot be damaged|dealt damage? / cannot take damage",
    ) {
        Adjustment::new(Figure::DamageTaken, Operation::Multiply(0))
    } else if has(
        input,
        "never|cannot take more than / can never take more than / cannot be dealt more than / can only take",
    ) {
        let (most, ()) = (number, phrase("point? of? damage")).parse_next(input)?;
        has(input, "at a time / at once");
        Adjustment::new(Figure::DamageTaken, Operation::AtMost(most))
    } else {
        say(input, "take|receive")?;
        damage_change(input, Figure::DamageTaken)?
    };
    damage_source(input, &mut adjustment);
    Ok(vec![adjustment])
}

/// `the first point of damage from each shot`.
fn how_many_of_each(input: &mut Input<'_>) -> Parsed<u8> {
    let is_first = has(input, "the first");
    let size = some(maybe(input, number).or(is_first.then_some(1)))?;
    require(is_first)
        .and_then(|()| say(input, "point? of? damage from|of each shot|attack|hit"))
        .map(|()| size)
}

/// `from each shot`, `from infantry`, `the first time each clash`.
pub(super) fn damage_source(input: &mut Input<'_>, adjustment: &mut Adjustment) {
    if has(
        input,
        "from|per|by each|all|any|a? single|1? enemy? shot|attack|shoot / when|if it|they|he? be|get? shot|hit|attacked at?",
    ) {
        adjustment.figure = Figure::ShotDamageTaken;
    }
    has(input, "from each|all|any|a single|1? source|hit / per hit");
    adjustment.against = maybe(input, preceded(phrase("from|by"), kind_of_card))
        .filter(|source| *source != Filter::of(Noun::Card));
    if adjustment.against.is_some() && has(input, "'s? shoot|shot|attack") {
        adjustment.figure = Figure::ShotDamageTaken;
    }
    adjustment.least = adjustment.least.or_else(|| minimum(input));
    adjustment.first = adjustment.first.or_else(|| maybe(input, first_time));
}

pub(super) fn first_time(input: &mut Input<'_>) -> Parsed<Period> {
    preceded(phrase("the first time"), period).parse_next(input)
}

/// `each turn`, `per clash`.
pub(super) fn period(input: &mut Input<'_>) -> Parsed<Period> {
    say(input, "each|per|a / in|during each|a")?;
    // To some designers a battle is a clash, and to others the whole game.
    require(input.input.first().is_none_or(|word| !word.written.eq_ignore_ascii_case("battle")))?;
    table(input, &[("turn", Period::Turn), ("clash", Period::Clash), ("game", Period::Game)])
}

/// `instead of the usual 6`, which only repeats the rule.
pub(super) fn instead_of(input: &mut Input<'_>) -> bool {
    maybe(
        input,
        (phrase(",? instead of the|only? usual|normal? / ,? rather than the? usual|normal? / ,? in put of the? usual|normal? / , not"), number),
    )
    .is_some()
}

fn moving(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    if has(input, "can|may? move at / can|may? use") {
        // Here `its` is the card that lends the speed, and not those that borrow it.
        let lender = if has(input, "its") { Referent::This } else { possessive(input)? };
        say(input, "speed / movement allowance?")?;
        has(input, "instead of their own / in put of their own / rather than their own");
        let speed =
            Counted { times: 1, per: 1, of: Count::Stat(Stat::Speed, lender), rounds_up: false, most: None };
        return plain(Figure::Speed, Operation::Set(Amount::Counted(speed.into())));
    }
    if let Some(speed) = maybe(input, preceded(phrase("move at a? speed of?"), number)) {
        return plain(Figure::Speed, Operation::Set(Amount::Fixed(speed)));
    }
    if let Ok(is_less) = table(input, &[("be faster by", false), ("be slower|slowed by", true)]) {
        let size = number(input)?;
        return Ok(vec![adjusted(input, Figure::Speed, (size, is_less))]);
    }
    if let Some(((), size, ())) = maybe(input, (phrase("go|move|be"), number, phrase("faster"))) {
        return Ok(vec![adjusted(input, Figure::Speed, (size, false))]);
    }
    if has(input, "move at half speed") {
        return plain(Figure::Speed, Operation::Halve);
    }
    say(input, "can|may? move")?;
    if let Some(((), size, ())) = maybe(input, (phrase("the length of"), difference, phrase("building"))) {
        return Ok(vec![adjusted(input, Figure::Speed, size)]);
    }
    let further =
        (how_many, phrase("building? space further|farther|more|faster")).map(|(size, ())| (size, false));
    let size =
        alt((further, (difference, phrase("building? space")).map(|(size, ())| size))).parse_next(input)?;
    Ok(vec![adjusted(input, Figure::Speed, size)])
}

fn shooting(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    if has(input, "can|may? make|take a second attack|shot") {
        has(input, "each|per|a clash / in|during each|a clash");
        return plain(Figure::Shots, Operation::Set(Amount::Fixed(2)));
    }
    say(input, "can|may? shoot|attack / get to shoot|attack")?;
    let extra = (difference, phrase("time")).map(|((size, is_less), ())| shift(Amount::Fixed(size), is_less));
    let times = alt((phrase("twice|double").value(2), (number, phrase("time")).map(|(times, ())| times)));
    let operation =
        alt((extra, times.map(|times| Operation::Set(Amount::Fixed(times))))).parse_next(input)?;
    has(input, "each|per|a clash / in|during each|a clash");
    plain(Figure::Shots, operation)
}

/// The name of a figure, as in `reduce the manage cost of ...`.
pub(super) fn figure_name(input: &mut Input<'_>) -> Parsed<Figure> {
    let rows = [
        ("resource? cost|price", Figure::Cost),
        ("manage cost", Figure::Manage),
        ("production", Figure::Production),
        ("resource cap|limit", Figure::Capacity),
        ("sale|sell value|price", Figure::SaleValue),
        ("repair amount", Figure::RepairAmount),
        ("repair cost|price", Figure::RepairPrice),
        ("efficient threshold", Figure::Threshold),
        ("number of shot", Figure::Shots),
        ("ability cost", Figure::AbilityCost),
    ];
    let figure = table(input, &rows).or_else(|_| bonus_figure(input))?;
    has(input, "rating|stat|characteristic|value");
    Ok(figure)
}

/// What follows a figure's name: `reduced by 1`, `equal to its cost`, `doubled`.
pub(super) fn operation(input: &mut Input<'_>, figure: Figure) -> Parsed<Adjustment> {
    if let Ok(is_less) = table(
        input,
        &[
            ("reduced|lowered|decreased|decrease|drop|sink by / go down by", true),
            ("increased|raised|increase|rise by / go up by", false),
        ],
    ) {
        let size = number(input)?;
        return Ok(adjusted(input, figure, (size, is_less)));
    }
    let operation = alt((
        preceded(phrase("always? equal to"), value).map(Operation::Set),
        preceded(phrase("multiplied by"), number).map(Operation::Multiply),
        phrase("doubled").value(Operation::Multiply(2)),
        phrase("tripled").value(Operation::Multiply(3)),
        phrase("halved").value(Operation::Halve),
        preceded(phrase("limited to"), number).map(Operation::AtMost),
        |input: &mut Input<'_>| {
            let times =
                preceded(phrase("set|reduced|increased|increase|amount to / "), number).parse_next(input)?;
            instead_of(input);
            Ok(Operation::Set(scaled(input, times)))
        },
    ))
    .parse_next(input)?;
    Ok(Adjustment { least: minimum(input), ..Adjustment::new(figure, operation) })
}

/// `resource cap 12`, `damage taken -1`.
fn tabulated(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    let rows = [
        ("resource? cap", Figure::Capacity),
        ("sale|sell value", Figure::SaleValue),
        ("damage taken / incoming damage", Figure::DamageTaken),
        ("manage cost", Figure::Manage),
    ];
    let figure = table(input, &rows)?;
    has(input, ":");
    match maybe(input, signed) {
        Some(size) => Ok(vec![adjusted(input, figure, (size.unsigned_abs(), size < 0))]),
        None => require([Figure::Capacity, Figure::SaleValue].contains(&figure))
            .and_then(|()| plain(figure, Operation::Set(Amount::Fixed(number(input)?)))),
    }
}

/// `has its speed set to 1`, `has damage equal to its energy`.
fn set_to(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    say(input, "have|deal its|their?")?;
    let figure = figure_name(input)?;
    require(
        [Figure::Speed, Figure::Manage].contains(&figure)
            || input.input.first().is_some_and(|word| word.number().is_none()),
    )?;
    let mut adjustment = operation(input, figure)?;
    adjustment.against = (figure == Figure::Damage).then(|| target(input)).flatten();
    adjustment.first = maybe(input, first_time);
    Ok(vec![adjustment])
}
