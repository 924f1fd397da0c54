//! What can be true of one card: where it is, what it has, and what it has done.

use winnow::Parser;
use winnow::combinator::{alt, preceded, separated};

use super::amounts::{bounded, stat};
use super::filters::{colour, noun, quality};
use super::input::*;
use super::referents::{anchor, force, possessive, quoted, single};
use crate::card::text::tree::*;

/// A card with no energy left stays in play until its clash resolves, but has not survived.
pub(super) const ALIVE: Test = Test::Stat(Stat::Energy, Comparison::AtLeast(1));

/// `in your base`, `next to this`, `that this guards`.
pub(super) fn place(input: &mut Input<'_>) -> Parsed<Test> {
    longest(
        input,
        &[
            |input| {
                table(
                    input,
                    &[
                        ("in force", Test::Related(Relation::SameForce, Referent::This)),
                        ("in the attacker area", Test::Attacking),
                        ("here / in|at this base", Test::Related(Relation::SameBase, Referent::This)),
                        ("in|at|on this space", Test::Related(Relation::SameSpace, Referent::This)),
                        (
                            "in|at|inside|within your own? home? base / at your? home / in the own base",
                            Test::InYourBase,
                        ),
                        ("in|at its|their|his|her own base / in your|the? defender area", Test::Defending),
                        (
                            "in|at|inside a|any? enemy 's? base / in|at|inside a|your|any opponent 's base",
                            Test::InEnemyBase,
                        ),
                        (
                            "in|at another player 's base / in a|your opponent 's attacker area",
                            Test::InEnemyBase,
                        ),
                        ("on|at a|the|either border / on|at a|the base 's border", Test::OnBorder),
                        (
                            "adjacent|next to a|the border / at a|either|1|the end of its|your|the base|row",
                            Test::AtEnd,
                        ),
                        ("guarding a|any building / in front of a building / on guard", Test::OnGuard),
                        ("in the|this|that same? clash / in a running clash", Test::InClash),
                        ("in|during a? intercept", Test::InIntercept),
                    ],
                )
            },
            |input| {
                let rows = [
                    ("in|at the? same base", Relation::SameBase),
                    ("in the? same space", Relation::SameSpace),
                ];
                Ok(Test::Related(table(input, &rows)?, anchor(input)?))
            },
            |input| {
                preceded(phrase("in|of"), force)
                    .map(|card| Test::Related(Relation::SameForce, card))
                    .parse_next(input)
            },
            |input| {
                let relation = table(
                    input,
                    &[
                        ("adjacent|next to / beside / on either|both|each side of", Relation::Adjacent),
                        ("engaged with / clashing|fighting with? / in a clash with", Relation::EngagedWith),
                        (
                            "guarding|defending / in front of / in the space in front of / that guard",
                            Relation::Guarding,
                        ),
                        ("behind / guarded by", Relation::GuardedBy),
                        (
                            "stacked? with / that go|travel|ride with / riding|marching with",
                            Relation::SameForce,
                        ),
                        ("in|at|on the? same space as", Relation::SameSpace),
                        ("in|at the? same base as", Relation::SameBase),
                        ("attached to", Relation::AttachedTo),
                    ],
                )?;
                Ok(Test::Related(relation, single(input)?))
            },
            |input| {
                let card = preceded(phrase("in|at|on"), possessive).parse_next(input)?;
                Ok(Test::Related(
                    table(input, &[("space", Relation::SameSpace), ("base", Relation::SameBase)])?,
                    card,
                ))
            },
            |input| {
                let is_space = has(input, "in the space");
                has(input, "that");
                // `Its` is typed for `it's`.
                if has(input, "its guarding") {
                    return Ok(Test::Related(Relation::GuardedBy, Referent::This));
                }
                let card = single(input)?;
                let relation = if is_space {
                    say(input, "moved|move to|into").map(|()| Relation::SameSpace)?
                } else {
                    table(
                        input,
                        &[
                            ("guard / be guarding / be|stand standing? in front of", Relation::GuardedBy),
                            ("be engaged with / be fighting", Relation::EngagedWith),
                            ("be adjacent|next to", Relation::Adjacent),
                        ],
                    )?
                };
                Ok(Test::Related(relation, card))
            },
        ],
    )
}

/// `with cost 3 or less`, `without Flying`.
pub(super) fn property(input: &mut Input<'_>) -> Parsed<Vec<Test>> {
    if has(input, "without / with no") {
        return possession(input).map(|test| vec![test.negated()]);
    }
    if is_next(input, "costing|cost") {
        let bare = input.input[0].standard == "costing";
        advance(input, 1);
        let (comparison, ()) = bounded(input, phrase("resource?"), Comparison::Exactly)?;
        require(bare || !matches!(comparison, Comparison::Exactly(_)))?;
        return Ok(vec![Test::Stat(Stat::Cost, comparison)]);
    }
    if has(input, "whose") {
        let (stat, ()) = (stat, phrase("be")).parse_next(input)?;
        return Ok(vec![Test::Stat(stat, bounded(input, phrase(""), Comparison::Exactly)?.0)]);
    }
    // In `repair it of 1 energy`, the words are the amount.
    require(!is_next(input, "of") || input.input.get(2).is_none_or(|word| word.standard != "energy"))?;
    let tier = |input: &mut Input<'_>| {
        say(input, "with|of a? tier of?")?;
        let (colour, number) = (colour(input)?, number(input)?);
        Ok(vec![Test::Colour(colour), Test::Tier(number)])
    };
    alt((tier, preceded(phrase("with|of"), separated(1.., possession, phrase("and"))))).parse_next(input)
}

/// `that is guarded`, `that costs 3 or less`, `that is not an aircraft`.
pub(super) fn relative(input: &mut Input<'_>) -> Parsed<Vec<Test>> {
    let kind = |input: &mut Input<'_>| {
        let is_negated =
            table(input, &[("that be a?", false), ("that be not a? / other than a? / except a?", true)])?;
        require(!is_next(input, "green|cyan|yellow|magenta"))?;
        let kind = Test::Is(noun(input)?.0);
        Ok(vec![if is_negated { kind.negated() } else { kind }])
    };
    if has(input, "that can? fly") {
        let is_keyword = input.state.context.set.vocabulary().keywords.has("flying");
        return require(!is_keyword).map(|()| vec![Test::Is(Noun::Type(crate::card::Colour::Cyan))]);
    }
    if let Some(tests) = maybe(input, kind) {
        return Ok(tests);
    }
    // `That is damaged by this` is an event.
    require(!is_next(input, "that be damaged by"))?;
    preceded(phrase("that"), predicate).map(|test| vec![test]).parse_next(input)
}

/// A verb and what follows it: `is not guarded`, `has 5 or more resources`, `has shot`.
pub(super) fn predicate(input: &mut Input<'_>) -> Parsed<Test> {
    let negate = |test: Test, is_negated| if is_negated { test.negated() } else { test };
    if has(input, "be|stand") {
        if has(input, "not destroyed") {
            return Ok(ALIVE);
        }
        let is_negated = has(input, "not");
        has(input, "currently|still|directly");
        return state(input).map(|test| negate(test, is_negated));
    }
    let is_negated = has(input, "do|did not");
    if has(input, "cost") {
        return Ok(negate(
            Test::Stat(Stat::Cost, bounded(input, phrase("resource?"), Comparison::Exactly)?.0),
            is_negated,
        ));
    }
    if has(input, "move|moved this turn") {
        return Ok(negate(Test::HasMoved, is_negated));
    }
    if has(input, "shoot|shot in|during? this clash") {
        return Ok(negate(Test::HasJustShot, is_negated));
    }
    if has(input, "survive|survived") {
        return Ok(negate(ALIVE, is_negated));
    }
    if has(input, "defend") {
        return Ok(negate(Test::Defending, is_negated));
    }
    if has(input, "guard a|any building") {
        return Ok(negate(Test::OnGuard, is_negated));
    }
    say(input, "have|hold|carry")?;
    let is_negated = is_negated != has(input, "not|no");
    let done = [
        ("yet? shot yet? / taken a shot he?", Test::HasShot),
        ("yet? shot in|during? this clash", Test::HasJustShot),
        ("yet? moved this turn", Test::HasMoved),
        ("dealt damage this clash", Test::HasDealtDamage),
    ];
    table(input, &done).or_else(|_| possession(input)).map(|test| negate(test, is_negated))
}

/// What may follow `is`, or stand alone after `while`.
pub(super) fn state(input: &mut Input<'_>) -> Parsed<Test> {
    longest(
        input,
        &[
            quality,
            place,
            |input| {
                preceded(phrase("fighting|standing|sitting|stationed|present|located"), place)
                    .parse_next(input)
            },
            |input| colour(input).map(Test::Colour),
            |input| {
                require(has(input, "at / down to") && !is_next(input, "less|more|under|over"))?;
                let (bound, ()) = bounded(input, phrase("energy left|remaining?"), Comparison::Exactly)?;
                Ok(Test::Stat(Stat::Energy, bound))
            },
            |input| {
                table(
                    input,
                    &[
                        (
                            "alone / alone in its|his|her|a? force / the only unit in its|his|her|this|a force",
                            Test::Alone,
                        ),
                        ("at full energy", Test::Damaged.negated()),
                        ("below its|their|his|her? full|starting|maximum|printed energy", Test::Damaged),
                        ("out of clash", Test::Engaged.negated()),
                        ("the attacker / the attacking unit / on the attacking side", Test::Attacking),
                        ("the defender / the defending unit / on the defending side", Test::Defending),
                        ("a token", Test::Token),
                        ("intercepting", Test::InIntercept),
                        ("the last unit in its|his|her|this|a force", Test::Alone),
                        ("in a force with a banner on? it? / under a banner", Test::HasBanner),
                        ("guarding", Test::OnGuard),
                        ("home", Test::InYourBase),
                        ("on defense", Test::Defending),
                        ("on offense / on the attack", Test::Attacking),
                        ("defending your base", Test::Defending),
                        ("yours|friendly", Test::Yours),
                        ("enemy 's", Test::Enemy),
                        ("new this turn / bought this turn", Test::IsNew),
                    ],
                )
            },
            |input| preceded(phrase("named|called"), quoted).map(Test::Family).parse_next(input),
            |input| preceded(phrase("other than"), single).map(Test::OtherThan).parse_next(input),
        ],
    )
}

/// What may follow `with` or `has`.
fn possession(input: &mut Input<'_>) -> Parsed<Test> {
    longest(
        input,
        &[
            |input| {
                has(input, "a");
                let stat = stat(input)?;
                has(input, "rating|value? of?");
                Ok(Test::Stat(stat, bounded(input, phrase(""), Comparison::Exactly)?.0))
            },
            |input| {
                bounded(input, stat, Comparison::Exactly)
                    .map(|(comparison, stat)| Test::Stat(stat, comparison))
            },
            |input| {
                let (comparison, ()) = bounded(input, phrase("resource"), Comparison::AtLeast)?;
                has(input, "on it|them|he|her");
                Ok(Test::Resources(comparison))
            },
            |input| {
                table(
                    input,
                    &[
                        ("a|any? attachment / a attach card", Test::HasAttachment),
                        ("a? banner", Test::HasBanner),
                        ("any? damage counter? on it|them|he|her", Test::Damaged),
                    ],
                )
            },
            |input| keyword_name(input).map(Test::Keyword),
            |input| preceded(phrase("tier"), number).map(Test::Tier).parse_next(input),
            |input| preceded(phrase("a attachment named"), quoted).map(Test::Bears).parse_next(input),
        ],
    )
}

/// The name of a keyword, with no number or meaning.
pub(super) fn keyword_name(input: &mut Input<'_>) -> Parsed<String> {
    alt((preceded(phrase("the keyword"), quoted), |input: &mut Input<'_>| {
        let (keyword, length) = some(input.state.context.set.vocabulary().keywords.at(input.input))?;
        advance(input, length);
        Ok(keyword.name.clone())
    }))
    .parse_next(input)
}
