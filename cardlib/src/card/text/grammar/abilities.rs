//! `Ability 2: ...`, `Pay 1 resource to ...`, and the limits on them.

use winnow::Parser;
use winnow::combinator::{alt, preceded, separated, terminated};

use super::changes::period;
use super::conditions::conditions;
use super::effects::{effect, effects};
use super::input::*;
use super::resources::price;
use crate::card::text::tree::*;

/// `once per turn`, `limit 2 per clash`.
pub(super) fn limit(input: &mut Input<'_>) -> Parsed<Limit> {
    let words = input.input;
    has(input, "use this? ability? only during|on your turn ,? and");
    has(
        input,
        "you? may|can? only? use|do this|it? ability|effect? / this ability|effect? can|may? only? be? used|trigger|happen|done / usable",
    );
    has(input, "you cannot use|do this|it ability|effect? more than / cannot be used more than");
    has(input, "limit :? / maximum of? / but? only / at most / no|not more than / up to / and that be only");
    let times = alt((
        phrase("once").value(1),
        phrase("twice|double").value(2),
        terminated(number, phrase("time|use|trigger?")),
    ))
    .parse_next(input)?;
    let period = alt((period, phrase("during|on each? of? your turn / in each turn").value(Period::Turn)))
        .parse_next(input)?;
    has(input, "only");
    if says(taken(words, input), "your turn") {
        scope(input).is_own_turn = true;
    }
    require(times > 0).map(|()| Limit::Times(times, period))
}

/// `Use this ability only during a clash`.
pub(super) fn restriction(input: &mut Input<'_>) -> Parsed<Vec<Condition>> {
    has(input, "you? may|can? only? use this|it? ability? / this ability? can|may only? be used");
    if has(input, "not usable during a clash / cannot be used during|in a clash") {
        return Ok(vec![Condition::InClash.negated()]);
    }
    let is_only = input.input.first().is_some_and(|word| word.standard == "only");
    let when = conditions(input)?;
    require(is_only || !when.contains(&Condition::Done)).map(|()| when)
}

fn cost(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    // A cost is an order or a number. `Destroyed:` and `A unit dies:` say when, and are nothing to pay.
    let is_order =
        is_next(input, "you|pay|cost|destroy|sacrifice|recycle|discard|throw|remove|return|put|deal|take|do")
            && (!is_inflected(input) || is_next(input, "cost"));
    if !input.state.context.is_attachment && is_next(input, "sacrifice :") && has(input, "sacrifice") {
        return Ok(vec![Effect::Send(None, Cards::The(Referent::This), Destination::Destroyed)]);
    }
    let stored = price.verify(|pay| matches!(pay, Effect::Pay(_, Some(_))));
    if let Some(pay) = maybe(input, preceded(phrase("remove"), stored)) {
        return Ok(vec![pay]);
    }
    require(is_order || price(&mut input.clone()).is_ok())?;
    let found =
        alt((effect, preceded(phrase("cost? :?"), price).map(|price| vec![price]))).parse_next(input)?;
    let is_cost = |effect: &Effect| {
        matches!(effect, Effect::Pay(..) | Effect::Damage(..) | Effect::RemoveCounters(Some(_), ..))
            || matches!(effect, Effect::Send(None, _, to) if !matches!(to, Destination::Play(_)))
    };
    require(found.iter().all(is_cost))?;
    // A cost is paid with one's own cards.
    let own = |cards| {
        if let Cards::Pick(quantity, filter) = cards {
            Cards::Pick(quantity, Filter::with(filter, Test::Yours))
        } else {
            cards
        }
    };
    let owned = found.into_iter().map(|effect| {
        if let Effect::Send(who, cards, to) = effect {
            Effect::Send(who, own(cards), to)
        } else if let Effect::Damage(amount, cards) = effect {
            Effect::Damage(amount, own(cards))
        } else {
            effect
        }
    });
    Ok(owned.collect())
}

pub(super) fn costs(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    let each: Vec<Vec<_>> = separated(1.., cost, phrase(",? and / ,|+")).parse_next(input)?;
    Ok(each.concat())
}

pub(super) fn ability(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let mut limit_found = maybe(input, terminated(limit, phrase(",|:?")));
    let is_in_clash = has(input, "clash action :");
    let is_named = is_in_clash
        || has(input, "ability :? / action :")
        || input.input.get(1).is_some_and(|word| word.number().is_some()) && has(input, "action");
    let mut limited = |input: &mut Input<'_>| {
        limit_found = limit_found.or_else(|| maybe(input, (phrase(",?"), limit)).map(|((), limit)| limit));
        limit_found
    };
    limited(input);
    let mut paid = maybe(input, |input: &mut Input<'_>| {
        let costs = preceded(phrase(",|:?"), costs).parse_next(input)?;
        limited(input);
        say(input, ":").map(|()| costs)
    });
    let is_limited = limited(input).is_some();
    has(input, ",|:");
    ability_name(input);
    let when = maybe(input, terminated(conditions, phrase(","))).filter(|when| !when.is_empty());
    let is_offered = paid.is_none()
        && has(
            input,
            if input.state.context.is_attachment {
                "you may|can"
            } else {
                "you may|can / the player may|can / its|the owner may|can"
            },
        );
    if paid.is_none() {
        let is_paid_first = is_next(input, "pay");
        let joined = phrase(if is_paid_first { "; / ,? and|then" } else { ";" })
            .verify(|()| is_paid_first || is_offered);
        let then = alt((phrase("in? order? to"), joined, |input: &mut Input<'_>| {
            require(is_named).and_then(|()| alt((phrase(",? then / ,"), end)).parse_next(input))
        }));
        paid = maybe(input, terminated(costs, then));
    }
    require(is_named || paid.is_some() || is_limited && is_offered)?;
    let found = if paid.is_some() && (input.input.is_empty() || has(input, "nothing")) {
        Vec::new()
    } else {
        effects(input)?
    };
    let limit = limited(input);
    let mut costs = paid.unwrap_or_default();
    costs.retain(|cost| *cost != Effect::Pay(0, None));
    // A condition before the cost is on the ability, and one after it is on the effect.
    let (when, effects) = match when {
        Some(when) if !is_offered && is_named && !when.contains(&Condition::InClash) => {
            (Vec::new(), vec![Effect::If(when, found)])
        }
        when => (when.unwrap_or_default(), found),
    };
    let times = [(is_in_clash, Condition::InClash), (input.state.scope.is_own_turn, Condition::YourTurn)];
    let when = times.into_iter().filter_map(|(holds, time)| holds.then_some(time)).chain(when).collect();
    Ok(vec![Clause::Ability(Ability { when, costs, effects, limit })])
}
