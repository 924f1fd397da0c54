//! What standing text says of prices and resources: `cost 1 less`, `produces 1 extra resource`, `repairs for free`.

use winnow::Parser;
use winnow::combinator::{alt, preceded};

use super::amounts::{scaled, scaled_later};
use super::changes::{adjusted, difference, first_time, instead_of, more_or_less, multiple, plain, shift};
use super::input::*;
use crate::card::Kind;
use crate::card::text::tree::*;

/// When production happens, which may be said again after an amount of it.
pub(super) const EACH_PRODUCE: &str = "each|per|a turn / each|per produce step? / each time you produce / during|in|on|at your|the|each? friendly? produce step? / during|in|on each of your produce step|turn \
    / when you|it|they produce / on|during your turn / during|in your|each? maintenance step?";

pub(super) fn costing(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    let purpose = |input: &mut Input<'_>| {
        let rows = [
            ("to buy|build|play / ", Figure::Cost),
            ("to repair", Figure::RepairPrice),
            ("to manage|maintain", Figure::Manage),
        ];
        table(input, &rows)
    };
    if has(input, "be free / cost nothing / cost no resource / do not cost you? anything") {
        return plain(purpose(input)?, Operation::Multiply(0));
    }
    if let Some(((), size, ())) =
        maybe(input, (phrase("can|may? be bought at|for"), difference, phrase("cost|resource?")))
    {
        return Ok(vec![adjusted(input, Figure::Cost, size)]);
    }
    if let Some(((), whole, ())) =
        maybe(&mut input.clone(), (phrase("cost only?"), number, phrase("resource?")))
        && maybe(
            &mut input.clone(),
            (phrase("cost only?"), number, phrase("resource? more|less|extra|or|for|per")),
        )
        .is_none()
    {
        (phrase("cost only?"), number, phrase("resource?")).parse_next(input)?;
        let figure = purpose(input)?;
        // A bare `costs 2` may only repeat the printed cost, or be an ability's.
        require(
            instead_of(input)
                || has(input, "instead")
                || figure != Figure::Cost
                || whole == 0
                || is_next(input, "if|while|when"),
        )?;
        return plain(figure, Operation::Set(Amount::Fixed(whole)));
    }
    let is_bare = input.input.get(1).is_some_and(|word| word.standard == "cheaper");
    let size = if has(input, "be all?") || is_bare {
        (
            how_many(input)?,
            table(input, &[("resource? cheaper", true), ("resource? dearer / more expensive", false)])?,
        )
    } else {
        say(input, "cost you?")?;
        let after = (number, phrase("resource"), more_or_less);
        alt((
            after.map(|(size, (), is_less)| (size, is_less)),
            (difference, phrase("resource?")).map(|(size, ())| size),
        ))
        .parse_next(input)?
    };
    has(input, "for you");
    let figure = purpose(input)?;
    let adjustment = adjusted(input, figure, size);
    Ok(vec![Adjustment { first: maybe(input, first_time), ..adjustment }])
}

pub(super) fn managing(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    let none = "have|require|pay|need|owe|incur no manage cost? / do not have|require|need|pay a|any|their|its? manage cost? / lose manage / be exempt from manage cost? / no longer pay|have a|any? manage cost? / no manage cost?";
    if has(input, none) {
        return plain(Figure::Manage, Operation::Multiply(0));
    }
    if has(input, "have their|its manage cost") {
        let is_less = table(input, &[("reduced by", true), ("increased by", false)])?;
        let size = number(input)?;
        return Ok(vec![adjusted(input, Figure::Manage, (size, is_less))]);
    }
    say(input, "have|gain|get / be treated as with")?;
    if let Some((size, ())) = maybe(input, (difference, phrase("manage cost?"))) {
        return Ok(vec![adjusted(input, Figure::Manage, size)]);
    }
    // `A manage cost of 2` on a card on deck stands in place of the 1 that it owes anyway.
    let is_whole = table(input, &[("manage", false), ("a manage cost of", true)])?;
    let amount = Amount::Fixed(number(input)?);
    let _ = is_whole && instead_of(input);
    plain(Figure::Manage, if is_whole { Operation::Set(amount) } else { Operation::Add(amount) })
}

pub(super) fn producing(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    let never = "do not produce|make|generate any? resource? / do not produce|make anything / never|cannot produce|make any? resource? \
        / no longer produce any? resource? / stop producing|making resource? / produce|make|generate no resource|production / produce|make nothing / no production";
    if let Some(size) = maybe(
        input,
        alt((
            preceded(phrase("production"), difference),
            (difference, phrase("production")).map(|(size, ())| size),
        )),
    ) {
        return Ok(vec![adjusted(input, Figure::Production, size)]);
    }
    if let Some((times, ())) = maybe(input, (multiple, phrase("production"))) {
        return plain(Figure::Production, times);
    }
    let operation = if has(input, never) {
        Operation::Multiply(0)
    } else {
        let is_production = has(input, "produce|make|generate|yield|harvest|mine|grow you?");
        // `Gives` says what a building always does.
        let is_given = is_inflected(input) && has(input, "give|provide you?");
        has(input, "get|gain|receive");
        let noun = |input: &mut Input<'_>| require(has(input, "resource") || is_production);
        let operation = if let Some(times) = maybe(input, multiple) {
            noun(input).map(|()| times)?
        } else if let Some((size, is_less)) = maybe(input, difference) {
            noun(input).map(|()| shift(scaled(input, size), is_less))?
        } else {
            let whole = number(input)?;
            noun(input)?;
            let _ = has(input, EACH_PRODUCE);
            say(
                input,
                ",? instead of the|only? usual|normal? 1 / ,? rather than the|only? usual|normal? 1 / , not only? 1",
            )?;
            has(input, EACH_PRODUCE);
            return plain(Figure::Production, Operation::Set(Amount::Fixed(whole)));
        };
        require(
            has(input, EACH_PRODUCE)
                || is_production
                || is_given && input.state.context.card.kind == Kind::Building,
        )?;
        if let Operation::Add(amount) = operation {
            Operation::Add(scaled_later(input, amount))
        } else {
            operation
        }
    };

    has(input, EACH_PRODUCE);
    plain(Figure::Production, operation)
}

pub(super) fn holding(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    if has(input, "cannot hold|store any? resource") {
        return plain(Figure::Capacity, Operation::Multiply(0));
    }
    if let Some(((), most, ())) =
        maybe(input, (phrase("cannot hold|store|have more than"), number, phrase("resource")))
    {
        return plain(Figure::Capacity, Operation::AtMost(most));
    }
    say(input, "can|may? hold|store|keep / can|may have")?;
    if let Some((size, ())) = maybe(input, (difference, phrase("resource"))) {
        return Ok(vec![adjusted(input, Figure::Capacity, size)]);
    }
    say(input, "up to / at most / only / a maximum of / ")?;
    let most = number(input)?;
    require(has(input, "resource on? it|them?") | instead_of(input))?;
    plain(Figure::Capacity, Operation::Set(Amount::Fixed(most)))
}

/// `is efficient with 3 or more resources`.
pub(super) fn threshold(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    say(input, "be|become efficient at|with only? / count as efficient at|with only?")?;
    let (needed, ()) = (number, phrase("or? more? resource?")).parse_next(input)?;
    instead_of(input);
    plain(Figure::Threshold, Operation::Set(Amount::Fixed(needed)))
}

pub(super) fn selling(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    say(input, "sell / can|may? be sold")?;
    sale_value(input).map(|adjustment| vec![adjustment])
}

/// `for its full cost`, `for 1 more`.
pub(super) fn sale_value(input: &mut Input<'_>) -> Parsed<Adjustment> {
    say(input, "for|at")?;
    if has(input, "its|their|the? full price|value|cost") {
        has(input, ",? instead of half of? its|their? value|cost|price? / ,? rather than half");
        return Ok(Adjustment::new(Figure::SaleValue, Operation::full_price()));
    }
    if let Some((size, ())) = maybe(input, (difference, phrase("resource?"))) {
        return Ok(adjusted(input, Figure::SaleValue, size));
    }
    let (value, ()) = (number, phrase("resource?")).parse_next(input)?;
    Ok(Adjustment::new(Figure::SaleValue, Operation::Set(Amount::Fixed(value))))
}

pub(super) fn repairing(input: &mut Input<'_>) -> Parsed<Vec<Adjustment>> {
    say(input, "repair|regain / can|may? be repaired / get back")?;
    const FREE: &str = "for? free / at no cost / free of charge";
    let is_once = maybe(&mut input.clone(), (phrase("once"), phrase(FREE))).is_some() && has(input, "once");
    if has(input, FREE) {
        let is_once = is_once || has(input, "once each|per|a turn / 1 time each|per|a turn");
        return Ok(vec![Adjustment {
            first: is_once.then_some(Period::Turn).or_else(|| maybe(input, first_time)),
            ..Adjustment::new(Figure::RepairPrice, Operation::Multiply(0))
        }]);
    }
    has(input, "of|for|by");
    let adjustment = if let Some((size, ())) = maybe(input, (difference, phrase("energy?"))) {
        adjusted(input, Figure::RepairAmount, size)
    } else {
        let (amount, ()) = (number, phrase("energy?")).parse_next(input)?;
        require(instead_of(input))?;
        Adjustment::new(Figure::RepairAmount, Operation::Set(Amount::Fixed(amount)))
    };
    has(input, "when|if repaired / when you repair it|them / per repair / from each repair");
    Ok(vec![adjustment])
}
