//! Sentences that sound like triggers, but change the event itself, and so are standing text.

use winnow::Parser;
use winnow::combinator::{alt, delimited, preceded, terminated};

use super::changes::{adjustments, difference, minimum, shift};
use super::determiners::cards;
use super::input::*;
use super::referents::referent;
use super::standing::{implied, tidy};
use super::triggers::{Heading, heading};
use crate::card::text::tree::*;

/// `When you repair a vehicle, it regains 4 instead of 2`: a change to the event, which is standing text.
pub(super) fn replacement(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let Heading { trigger, alternative: None, when, limit, is_each_turn: _, is_during: _ } =
        terminated(heading, phrase(",|:")).parse_next(input)?
    else {
        return some(None);
    };
    let Trigger::Card(subject, occurrence, other) = trigger else { return some(None) };
    let against = match other {
        None => None,
        Some(Cards::Each(filter)) => Some(filter),
        Some(Cards::The(_) | Cards::Pick(..)) => return some(None),
    };
    scope(input).is_doubtful = false;
    let _ = has(input, "it")
        || maybe(input, referent)
            .is_some_and(|named| named == subject || named == Cards::The(Referent::Subject));
    let lessened = |input: &mut Input<'_>| {
        let prevented = (phrase("prevent"), number, phrase("of that|the damage / damage / of it"))
            .map(|((), size, ())| size);
        let size = alt((
            prevented,
            preceded(phrase("reduce that|the|it damage|amount? by"), number),
            delimited(phrase("subtract"), number, phrase("from it / from that|the damage|amount")),
        ))
        .parse_next(input)?;
        Ok(Adjustment {
            least: minimum(input),
            ..Adjustment::new(Figure::DamageTaken, Operation::Subtract(Amount::Fixed(size)))
        })
    };
    let whole = |figure, operation| move |()| Adjustment::new(figure, Operation::clone(&operation));
    let mut adjustment = alt((
        lessened,
        phrase("no damage be dealt / prevent|ignore it / prevent|ignore all? of? that|the damage")
            .map(whole(Figure::DamageTaken, Operation::Multiply(0))),
        phrase("get back all of? its energy / be fully repaired / regain all of? its energy")
            .map(whole(Figure::RepairAmount, Operation::Set(Amount::Fixed(99)))),
        phrase("you get|receive|gain back? its|the? full|whole cost|price back? instead|rather? of|than? only? half?")
            .map(whole(Figure::SaleValue, Operation::full_price())),
        delimited(phrase("you get|receive|gain"), difference, phrase("resource?"))
            .verify(|_| occurrence == Occurrence::Sold)
            .map(|(size, is_less)| Adjustment::new(Figure::SaleValue, shift(Amount::Fixed(size), is_less))),
        preceded(phrase("deal|do that much damage and"), number)
            .map(|more| Adjustment::new(Figure::Damage, Operation::Add(Amount::Fixed(more)))),
        phrase("deal|do double|twice that much? damage").map(whole(Figure::Damage, Operation::Multiply(2))),
        phrase("the|that|its damage be doubled").map(whole(Figure::Damage, Operation::Multiply(2))),
        adjustments.verify_map(|found: Vec<_>| <[_; 1]>::try_from(found).ok().map(|[only]| only)),
    ))
    .parse_next(input)?;
    has(input, "instead");
    let is_taken = [Figure::DamageTaken, Figure::ShotDamageTaken].contains(&adjustment.figure);
    if is_taken && occurrence == Occurrence::IsShot {
        adjustment.figure = Figure::ShotDamageTaken;
    }
    let fits = match adjustment.figure {
        Figure::DamageTaken | Figure::ShotDamageTaken => {
            [Occurrence::IsDamaged, Occurrence::IsShot].contains(&occurrence)
        }
        Figure::Damage => {
            occurrence == Occurrence::Shoots
                || occurrence == Occurrence::Damages && input.state.scope.is_prospective
        }
        Figure::Cost => occurrence == Occurrence::Bought,
        Figure::SaleValue => occurrence == Occurrence::Sold,
        Figure::RepairAmount | Figure::RepairPrice => occurrence == Occurrence::Repaired,
        Figure::Speed
        | Figure::Energy
        | Figure::Manage
        | Figure::Production
        | Figure::Capacity
        | Figure::Threshold
        | Figure::Shots
        | Figure::HandSize
        | Figure::Options
        | Figure::Purchases
        | Figure::AbilityCost
        | Figure::ManageBill
        | Figure::FreeOnDeck => false,
    };
    require(fits && (adjustment.against.is_none() || against.is_none()))?;
    adjustment.against = adjustment.against.or(against);
    adjustment.first = match limit {
        None => adjustment.first,
        Some(Limit::First(period)) => Some(period),
        Some(Limit::Times(..)) => return some(None),
    };
    Ok(vec![Clause::Standing(tidy(Standing { when, ..Standing::on(subject, Change::Figure(adjustment)) })?)])
}

/// `During your repair step, you may repair this once without paying`: a log writes that as a repair.
pub(super) fn free_repair(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let is_once = has(input, "once per|each|a turn ,|:? / once on|during each? of? your turn ,? / once");
    require(has(input, "during|in your|the|each of? your? repair step ,?") || is_once)?;
    say(input, "you may|can repair")?;
    let on = maybe(input, cards).unwrap_or_else(|| implied(input));
    let is_once = is_once | has(input, "once") | matches!(on, Cards::Pick(Quantity::Exactly(1), _));
    say(input, "for free / at no cost / without paying a|any? resource? / without paying for it")?;
    let on = if let Cards::Pick(Quantity::Exactly(1), filter) = on { Cards::Each(filter) } else { on };
    require(!matches!(on, Cards::Pick(..)))?;
    let free = Adjustment {
        first: is_once.then_some(Period::Turn),
        ..Adjustment::new(Figure::RepairPrice, Operation::Multiply(0))
    };
    Ok(vec![Clause::Standing(tidy(Standing::on(on, Change::Figure(free)))?)])
}
