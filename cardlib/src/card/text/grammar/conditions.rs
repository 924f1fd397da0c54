//! When text holds: `while it is guarded`, `if you control another aircraft`.

use winnow::Parser;
use winnow::combinator::{alt, preceded, separated};

use super::amounts::{bounded, counter, holder, past};
use super::chance::rolled;
use super::determiners::kind_of_card;
use super::filters::{filter, tidied};
use super::input::*;
use super::referents::{examined, family, force, it, one, single, this};
use super::states::{predicate, state};
use crate::card::text::tree::*;
use crate::card::text::word::QUOTED;

/// Conditions that must all hold, with the word that opens them.
pub(super) fn conditions(input: &mut Input<'_>) -> Parsed<Vec<Condition>> {
    examined(input, opened)
}

fn opened(input: &mut Input<'_>) -> Parsed<Vec<Condition>> {
    let times = [
        ("only? during|in a|each|any? clash", Condition::InClash),
        ("only? outside of? a clash", Condition::InClash.negated()),
        ("only? during|on your own? turn only?", Condition::YourTurn),
        (
            "only? during|on a|your|each opponent|enemy 's turn / during|on other player 's turn",
            Condition::YourTurn.negated(),
        ),
    ];
    if let Ok(time) = table(input, &times) {
        return Ok(vec![time]);
    }
    if let Some(roll) = maybe(input, rolled) {
        return Ok(vec![roll]);
    }
    if is_next(input, "on defense|offense / during|in a? intercept") {
        return Ok(vec![Condition::Is(one(it(input)?)?, state(input)?)]);
    }
    if has(
        input,
        "on|in|during? the same? turn that? it|he|this be bought / on|in|during? the same? turn that? you buy|build|play it|he|her|this / on|in|during? the same? turn that? it|he arrive",
    ) {
        return Ok(vec![Condition::Is(one(it(input)?)?, Test::IsNew)]);
    }
    if has(input, "on|in|during a|any turn in? that it|he have? move|moved") {
        return Ok(vec![Condition::Is(one(it(input)?)?, Test::HasMoved)]);
    }
    if has(input, "until") {
        let card = single(input)?;
        return say(input, "shoot / have shot / have taken a shot he?")
            .map(|()| vec![Condition::Is(card, Test::HasShot.negated())]);
    }
    if has(input, "unless") {
        return condition(input).map(|condition| vec![condition.negated()]);
    }
    say(input, "only? while|if|when / if that / for? as|so long as / on condition that")?;
    // Text works only while its card is in play anyway.
    let is_in_play = alt((
        (this, phrase("be in play / be alive|out|attached|around")).void(),
        (phrase("you have"), this, alt((phrase("out / in play"), end))).void(),
    ));
    if maybe(input, is_in_play).is_some() {
        return Ok(Vec::new());
    }
    if let Some((card, ())) = maybe(input, (single, phrase("be on|at your base? 's? border"))) {
        scope(input).name(Cards::The(card), None);
        return Ok(vec![Condition::Is(card, Test::InYourBase), Condition::Is(card, Test::OnBorder)]);
    }
    let is_yours = is_next(input, "you have|control|own");
    let mut all: Vec<_> = separated(1.., condition, phrase("and")).parse_next(input)?;
    // `You control a vehicle and an aircraft`.
    let is_owned =
        is_yours && matches!(all[..], [Condition::Compare(Count::Cards(_), Comparison::AtLeast(_))]);
    if is_owned && let Some((bound, filter)) = maybe(input, preceded(phrase("and"), some_cards)) {
        require(!filter.has(&Test::Enemy))?;
        all.push(Condition::Compare(Count::Cards(filter.with(Test::Yours)), bound));
    }
    if let [Condition::Is(card, Test::Attacking | Test::Defending)] = all[..] {
        all.extend(has(input, "alone").then_some(Condition::Is(card, Test::Alone)));
    }
    Ok(all)
}

/// `it` may afterwards mean the card that the condition was about.
fn condition(input: &mut Input<'_>) -> Parsed<Condition> {
    longest(
        input,
        &[
            |input| {
                table(
                    input,
                    &[
                        ("it be your turn", Condition::YourTurn),
                        ("it be not your turn", Condition::YourTurn.negated()),
                        ("a clash be running", Condition::InClash),
                        ("no clash be running / there be no clash", Condition::InClash.negated()),
                        ("efficient hold / this building? be efficient", Condition::Efficient),
                        ("you have? be attacked since your last turn", Condition::Attacked),
                        (
                            "nobody have? attacked you since your last turn / no 1 have? attacked you since your last turn",
                            Condition::Attacked.negated(),
                        ),
                        ("you be|have not be? attacked since your last turn", Condition::Attacked.negated()),
                        ("you do|did so|it|that? / that happened", Condition::Done),
                        ("you do|did not / you cannot", Condition::Done.negated()),
                    ],
                )
            },
            about_a_card,
            |input| Ok(Condition::Is(one(it(input)?)?, negatable_state(input)?)),
            |input| {
                let card = one(it(input)?)?;
                let (bound, filter) = preceded(phrase("stacked with"), some_cards).parse_next(input)?;
                Ok(Condition::Compare(
                    Count::Cards(
                        filter.with(Test::OtherThan(card)).with(Test::Related(Relation::SameForce, card)),
                    ),
                    bound,
                ))
            },
            |input| {
                let card = one(it(input)?)?;
                let filter =
                    preceded(phrase("engaged with / fighting with?"), kind_of_card).parse_next(input)?;
                let engaged = tidied(filter.with(Test::Related(Relation::EngagedWith, card)));
                Ok(Condition::Compare(Count::Cards(engaged), Comparison::AtLeast(1)))
            },
            |input| {
                let card = preceded(
                    phrase("nobody|nothing be|'s guarding / no 1 be|'s guarding / nobody|nothing guard"),
                    single,
                )
                .parse_next(input)?;
                scope(input).name(Cards::The(card), None);
                Ok(Condition::Is(card, Test::Guarded.negated()))
            },
            about_a_force,
            about_a_player,
            outnumber,
            bought,
            super::chance::result,
            |input| {
                let (comparison, filter) = preceded(phrase("there be / "), some_cards).parse_next(input)?;
                Ok(Condition::Compare(past(input, filter)?, comparison))
            },
            there_is,
            |input| {
                // Shorthand leaves out the verb: `If 2+ friendly aircraft:`.
                let (comparison, filter) = some_cards(input)?;
                require(filter.has(&Test::Yours) && is_next(input, ":"))?;
                Ok(Condition::Compare(Count::Cards(filter), comparison))
            },
            |input| {
                let (comparison, filter) = some_cards(input)?;
                Ok(Condition::Compare(Count::Cards(filter.with(predicate(input)?)), comparison))
            },
            |input| preceded(phrase("it be false that"), condition).map(Condition::negated).parse_next(input),
        ],
    )
}

fn negatable_state(input: &mut Input<'_>) -> Parsed<Test> {
    let is_negated = has(input, "not");
    state(input).map(|test| if is_negated { test.negated() } else { test })
}

fn about_a_card(input: &mut Input<'_>) -> Parsed<Condition> {
    let card = single(input)?;
    scope(input).name(Cards::The(card), None);
    longest(
        input,
        &[
            |input| {
                let (card, test) = (one(it(input)?)?, predicate(input)?);
                if (card, &test) == (Referent::This, &Test::OnGuard) {
                    scope(input).named.push((Cards::The(Referent::Home), Some(crate::card::Kind::Building)));
                }
                Ok(Condition::Is(card, test))
            },
            |input| {
                let card = one(it(input)?)?;
                say(input, "be")?;
                let is_negated = has(input, "not");
                require(is_next(input, "a|infantry|aircraft"))?;
                let is_one = Condition::IsA(card, kind_of_card(input)?);
                Ok(if is_negated { is_one.negated() } else { is_one })
            },
            |input| {
                let Context { card, is_attachment, .. } = *input.state.context;
                require(it(input)? == Cards::The(Referent::This) && !is_attachment)?;
                let whose =
                    if is_next(input, "be the") { "you have|control left?" } else { "in play / left / " };
                let is_building = card.kind == crate::card::Kind::Building;
                let (words, noun) =
                    if is_building { ("building", Noun::Building) } else { ("unit", Noun::Unit) };
                (phrase("be your|the last|only remaining?"), phrase(words), phrase(whose))
                    .parse_next(input)?;
                let others = Filter::of(noun).with(Test::Yours).with(Test::OtherThan(Referent::This));
                Ok(Condition::Compare(Count::Cards(others), Comparison::AtMost(0)))
            },
            |input| {
                let card = one(it(input)?)?;
                let (comparison, counter) = preceded(phrase("have"), counters).parse_next(input)?;
                has(input, "on it|he|her");
                Ok(Condition::Compare(Count::Counters(counter, card), comparison))
            },
            |input| {
                let card = one(it(input)?)?;
                let rows = [
                    ("be guarding / guard / be in front of", Relation::GuardedBy),
                    ("be guarded by", Relation::Guarding),
                    ("be adjacent|next to", Relation::Adjacent),
                    ("be engaged with / be fighting with?", Relation::EngagedWith),
                    ("be stacked? with / be in a|the same? force with|as", Relation::SameForce),
                ];
                let relation = table(input, &rows)?;
                if let Some((bound, filter)) =
                    (relation == Relation::SameForce).then(|| maybe(input, some_cards)).flatten()
                {
                    // A card is not stacked with itself.
                    let others = filter.with(Test::OtherThan(card)).with(Test::Related(relation, card));
                    return Ok(Condition::Compare(Count::Cards(others), bound));
                }
                if !is_next(input, "a|any|another")
                    && let Some((bound, filter)) = maybe(input, some_cards)
                {
                    return Ok(Condition::Compare(
                        Count::Cards(tidied(filter.with(Test::Related(relation, card)))),
                        bound,
                    ));
                }
                let filter = kind_of_card(input)?;
                // `Guarding a building` is a state of the card itself.
                require(filter != Filter::of(Noun::Building) || relation != Relation::GuardedBy)?;
                let filter = tidied(filter.with(Test::Related(relation, card)));
                if relation == Relation::GuardedBy {
                    scope(input).name(Cards::Each(filter.clone()), Some(&filter));
                    // `it` could be either card, unless this one was called `he` or `she`.
                    scope(input).is_doubtful = !input.state.context.is_personal;
                }
                Ok(Condition::Compare(Count::Cards(filter), Comparison::AtLeast(1)))
            },
        ],
    )
}

fn counters(input: &mut Input<'_>) -> Parsed<(Comparison, Counter)> {
    if has(input, "a|any") {
        return Ok((Comparison::AtLeast(1), counter(input)?));
    }
    bounded(input, counter, Comparison::AtLeast)
}

/// `a vehicle`, `no aircraft`, `three or more of your units`.
pub(super) fn some_cards(input: &mut Input<'_>) -> Parsed<(Comparison, Filter)> {
    let described =
        |input: &mut Input<'_>| preceded(phrase("of?"), filter).map(|(filter, _)| filter).parse_next(input);
    let is_name = |(name, is_plural): (String, bool)| !is_plural && name != input.state.context.card.name;
    let is_named = input.input.first().is_some_and(|word| word.standard == QUOTED)
        || family(&mut input.clone()).is_ok_and(is_name);
    if has(input, "a|any") || is_next(input, "another") || is_named {
        return Ok((Comparison::AtLeast(1), described(input)?));
    }
    bounded(input, described, Comparison::AtLeast)
}

fn about_a_force(input: &mut Input<'_>) -> Parsed<Condition> {
    let card = force(input)?;
    say(input, "contain|have|include")?;
    let (comparison, filter) = some_cards(input)?;
    Ok(Condition::Compare(Count::Cards(filter.with(Test::Related(Relation::SameForce, card))), comparison))
}

fn about_a_player(input: &mut Input<'_>) -> Parsed<Condition> {
    let side = table(input, &[("you / the player", Test::Yours), ("a|your|any opponent", Test::Enemy)])?;
    let is_negated = has(input, "do not");
    say(input, "also? control|have|own got?")?;
    let total = |input: &mut Input<'_>| {
        let (comparison, ()) = bounded(input, phrase("total? resource"), Comparison::AtLeast)?;
        has(input, "in? total / in all / on|across your building / in your base");
        Ok(Condition::Compare(Count::YourResources, comparison))
    };
    let found = match maybe(input, total) {
        Some(total) => require(side == Test::Yours).map(|()| total)?,
        None => {
            let (comparison, filter) = some_cards(input)?;
            // With several opponents, a count could be of each or of all together.
            require(side == Test::Yours || comparison == Comparison::AtLeast(1))?;
            has(input, "out");
            if matches!(comparison, Comparison::AtLeast(2..)) && !is_negated {
                // Each copy of this card says it of itself, so that the change is made once.
                let is_own = filter.has(&Test::Family(input.state.context.card.name.clone()));
                let counted = Cards::Each(filter.clone().with(side.clone()));
                scope(input).they = Some(if is_own { Cards::The(Referent::This) } else { counted });
            }
            Condition::Compare(Count::Cards(filter.with(side)), comparison)
        }
    };
    Ok(if is_negated { found.negated() } else { found })
}

/// `you have fewer buildings than an opponent`, `an opponent has more units than you`.
fn outnumber(input: &mut Input<'_>) -> Parsed<Condition> {
    const ONE: &str = "a|any|your|his|her|the opponent / the|another other? player / opponent";
    let is_yours = table(input, &[("you", true), (ONE, false)])?;
    let is_more =
        table(input, &[("have|control|own got? more", true), ("have|control|own got? less", false)])?;
    let (cards, _) = filter(input)?;
    require(cards.zone == Zone::Play && !cards.has(&Test::Yours) && !cards.has(&Test::Enemy))?;
    let than_each = if is_yours {
        say(input, "than")?;
        // `More than any opponent` is more than all of them, and `fewer than any` could be either.
        require(is_more || !is_next(input, "any"))?;
        table(
            input,
            &[("each|all|any opponent / each|all|any other player / anyone else", true), (ONE, false)],
        )?
    } else {
        has(input, "than you");
        false
    };
    has(input, "do|have|control");
    Ok(Condition::Outnumber(Outnumber { cards, has_more: is_more == is_yours, than_each }))
}

/// `you bought a unit this turn`, `you did not buy anything this turn`.
fn bought(input: &mut Input<'_>) -> Parsed<Condition> {
    let is_negated =
        table(input, &[("you have? bought", false), ("you did not buy / you have not bought", true)])?;
    let anything = phrase("anything").value((Comparison::AtLeast(1), Filter::of(Noun::Card)));
    let (comparison, filter) = alt((anything, some_cards)).parse_next(input)?;
    require(filter.zone == Zone::Play && has(input, "this turn"))?;
    let condition = Condition::Compare(Count::Bought(filter.with(Test::Yours)), comparison);
    Ok(if is_negated { condition.negated() } else { condition })
}

fn there_is(input: &mut Input<'_>) -> Parsed<Condition> {
    say(input, "there be")?;
    alt((
        |input: &mut Input<'_>| {
            let (comparison, ()) = bounded(input, phrase("resource"), Comparison::AtLeast)?;
            let card = holder(input)?;
            scope(input).name(Cards::The(card), None);
            Ok(Condition::Is(card, Test::Resources(comparison)))
        },
        (counters, holder).map(|((comparison, counter), card)| {
            Condition::Compare(Count::Counters(counter, card), comparison)
        }),
        some_cards.map(|(comparison, filter)| Condition::Compare(Count::Cards(filter), comparison)),
    ))
    .parse_next(input)
}
