//! Descriptions of cards: `other infantry unit you control with cost 3 or less`.

use winnow::Parser;
use winnow::combinator::{alt, delimited, preceded};

use super::input::*;
use super::referents::{anchor, family};
use super::states::{ALIVE, place, property, relative};
use crate::card::Colour;
use crate::card::text::tree::*;
use crate::card::text::word::Word;

const TYPES: [(&str, Colour); 4] = [
    ("infantry", Colour::Green),
    ("aircraft", Colour::Cyan),
    ("vehicle", Colour::Yellow),
    ("special", Colour::Magenta),
];

pub(super) const OTHER: Test = Test::OtherThan(Referent::This);

/// A description with no determiner, and whether it may be a plural.
pub(super) fn filter(input: &mut Input<'_>) -> Parsed<(Filter, bool)> {
    let words = input.input;
    let mut tests = adjectives(input);
    let zone = if has(input, "on deck") { Zone::OnDeck } else { Zone::Play };
    let (nouns, is_plural) = match maybe(input, |input: &mut Input<'_>| nouns(input, tests.is_empty())) {
        Some(nouns) => nouns,
        None => lone_noun(input, &mut tests)?,
    };
    // In `attacking units and buildings`, the adjective can only be meant for the units.
    let is_of_units = |test: &Test| {
        matches!(test, Test::Attacking | Test::Defending) || matches!(test.clone().negated(), Test::Colour(_))
    };
    let is_mixed = nouns == [Noun::Card] && says(taken(words, input), "building");
    require(!(is_mixed && tests.iter().any(is_of_units)))?;
    let filter = tests.into_iter().fold(Filter { zone, nouns, tests: Vec::new() }, Filter::with);
    let filter = qualified(input, filter)?;
    // After a target, `your adjacent buildings` are more likely next to this card.
    let is_bare = |words: &[Word]| says(words, "adjacent|neighbor|same") && !says(words, "to|as");
    let is_by_target = matches!(input.state.scope.anchor, Anchor::Target(_)) && is_bare(taken(words, input));
    require(!(is_by_target && filter.has(&Test::Yours))).map(|()| (filter, is_plural))
}

/// A noun that brings a test with it, such as `defenders`, `enemies` or `Mites`.
fn lone_noun(input: &mut Input<'_>, tests: &mut Vec<Test>) -> Parsed<(Vec<Noun>, bool)> {
    let is_plural = is_inflected(input);
    let rows = [
        ("attacker", (Noun::Unit, Test::Attacking)),
        ("defender", (Noun::Unit, Test::Defending)),
        ("enemy", (Noun::Card, Test::Enemy)),
        ("ally", (Noun::Unit, Test::Yours)),
        ("token unit?", (Noun::Unit, Test::Token)),
    ];
    if has(input, "neighbor") {
        tests.push(Test::Related(Relation::Adjacent, anchor(input)?));
        return Ok((vec![Noun::Building], is_plural));
    }
    if let Ok((noun, test)) = table(input, &rows) {
        tests.push(test);
        return Ok((vec![noun], is_plural));
    }
    let is_copy = has(input, "copy of");
    if is_copy && has(input, "this card|unit|building? / ~") {
        tests.push(Test::Family(input.state.context.card.name.clone()));
        return Ok((vec![Noun::Card], is_plural));
    }
    let (name, are_several) = family(input)?;
    let is_plural = if is_copy { is_plural } else { are_several };
    tests.push(Test::Family(name));
    Ok((vec![Noun::Card], is_plural))
}

pub(super) fn adjectives(input: &mut Input<'_>) -> Vec<Test> {
    let mut tests = Vec::new();
    while let Some(test) = maybe(input, adjective) {
        tests.extend(test);
    }
    tests
}

/// `None` is a word that narrows nothing.
fn adjective(input: &mut Input<'_>) -> Parsed<Option<Test>> {
    if has(input, "non") {
        let colour =
            |input: &mut Input<'_>| table(input, &TYPES).or_else(|_| colour(input)).map(Test::Colour);
        let negated =
            alt((colour, phrase("unique").value(Test::Unique), phrase("token").value(Test::Token), named))
                .parse_next(input)?;
        return Ok(Some(negated.negated()));
    }
    if has(input, "target|active|whole|entire")
        || input.state.scope.has_actor && has(input, "their|his own? / his or her own?")
    {
        return Ok(None);
    }
    if has(input, "adjacent") {
        return Ok(Some(Test::Related(Relation::Adjacent, anchor(input)?)));
    }
    let test = alt((
        |input: &mut Input<'_>| {
            table(
                input,
                &[
                    ("your own? / friendly / own", Test::Yours),
                    ("surviving", ALIVE),
                    ("your? opponent 's / enemy 's?", Test::Enemy),
                    ("other|another|further", OTHER),
                ],
            )
        },
        quality,
        preceded(phrase("tier|level"), number).map(Test::Tier),
        |input: &mut Input<'_>| {
            require(input.input.get(1).is_some_and(|word| word.follows_hyphen))?;
            (number, phrase("cost"))
                .map(|(cost, ())| Test::Stat(Stat::Cost, Comparison::Exactly(cost)))
                .parse_next(input)
        },
        |input: &mut Input<'_>| {
            let colour = colour(input)?;
            require(is_next(input, "building|card|attachment")).map(|()| Test::Colour(colour))
        },
        named,
    ))
    .parse_next(input)?;
    // The last of `an enemy` and `a Mite` is the noun.
    let may_be_noun = matches!(test, Test::Enemy | Test::Family(_));
    require(!may_be_noun || !is_next(input, "attacking|defending you|your|this"))?;
    let rest = &mut input.clone();
    require(
        !may_be_noun
            || is_next(input, "force|attacker|defender")
            || maybe(rest, noun).is_some()
            || adjective(rest).is_ok(),
    )?;
    Ok(Some(test))
}

fn named(input: &mut Input<'_>) -> Parsed<Test> {
    require(maybe(&mut input.clone(), noun).is_none())?;
    let keywords = &input.state.context.set.vocabulary().keywords;
    if let Some((keyword, length)) = keywords.at(input.input) {
        advance(input, length);
        return Ok(Test::Keyword(keyword.name.clone()));
    }
    family(input).and_then(|(name, is_plural)| require(!is_plural).map(|()| Test::Family(name)))
}

/// An adjective that may also follow `is`.
pub(super) fn quality(input: &mut Input<'_>) -> Parsed<Test> {
    table(
        input,
        &[
            ("attacking", Test::Attacking),
            ("defending", Test::Defending),
            ("damaged", Test::Damaged),
            ("undamaged", Test::Damaged.negated()),
            ("guarded", Test::Guarded),
            ("unguarded", Test::Guarded.negated()),
            ("engaged", Test::Engaged),
            ("unengaged", Test::Engaged.negated()),
            ("unique", Test::Unique),
        ],
    )
}

pub(super) fn colour(input: &mut Input<'_>) -> Parsed<Colour> {
    word(input, |word| Colour::named(&word.standard))
}

pub(super) fn unit_type(input: &mut Input<'_>) -> Parsed<Colour> {
    table(input, &TYPES)
}

fn nouns(input: &mut Input<'_>, may_repeat_article: bool) -> Parsed<(Vec<Noun>, bool)> {
    let (first, mut is_plural) = noun(input)?;
    let (mut nouns, mut listed, mut rest) = (vec![first], Vec::new(), input.clone());
    // Commas count only if `and` or `or` ends the list.
    loop {
        let has_comma = has(&mut rest, ",");
        // `A vehicle and an aircraft` are two cards, and no choice of kinds.
        let may_repeat_article = may_repeat_article && !is_next(&rest, "and a");
        let is_last = has(&mut rest, "and or? / or");
        let _ = may_repeat_article && has(&mut rest, "a");
        let Some((next, plural)) = maybe(&mut rest, noun).filter(|_| has_comma || is_last) else { break };
        listed.push(next);
        if is_last {
            nouns.append(&mut listed);
            (*input, is_plural) = (rest.clone(), plural);
        }
    }
    nouns.dedup();
    Ok((if nouns == [Noun::Unit, Noun::Building] { vec![Noun::Card] } else { nouns }, is_plural))
}

pub(super) fn noun(input: &mut Input<'_>) -> Parsed<(Noun, bool)> {
    let words = input.input;
    let noun = if let Ok(colour) = table(input, &TYPES).or_else(|_| colour(input)) {
        require(!is_next(input, "building|attachment"))?;
        require(Colour::named(&words[0].standard).is_none() || !is_next(input, "card"))?;
        has(input, "unit card? / card");
        Noun::Type(colour)
    } else if flies(input) {
        Noun::Type(Colour::Cyan)
    } else if has(input, "unit that mention") {
        Noun::Mentioning(word(input, |word| {
            Some(word.standard.clone()).filter(|word| word.chars().all(char::is_alphabetic))
        })?)
    } else {
        table(
            input,
            &[
                ("unit card?", Noun::Unit),
                ("building card?", Noun::Building),
                ("card|thing|stuff", Noun::Card),
                ("attachment card? / attach card", Noun::Attachment),
                ("ground unit|target?", Noun::Ground),
            ],
        )?
    };
    let taken = taken(words, input);
    let is_mass = |word: &&Word| {
        ["infantry", "aircraft", "ground", "stuff"].contains(&&*word.standard)
            || word.written.eq_ignore_ascii_case("veh")
    };
    let is_plural = taken.iter().any(|word| word.is_inflected) || taken.last().filter(is_mass).is_some();
    Ok((noun, is_plural))
}

/// Takes `flying unit`, unless the set has a keyword of that name.
fn flies(input: &mut Input<'_>) -> bool {
    is_next(input, "flying")
        && !input.state.context.set.vocabulary().keywords.has("flying")
        && has(input, "flying unit")
}

/// Reads what follows the noun, and settles what `other` and `engaged` refer to.
pub(super) fn qualified(input: &mut Input<'_>, mut filter: Filter) -> Parsed<Filter> {
    while let Some((zone, tests)) = maybe(input, |input: &mut Input<'_>| qualifier(input, &filter)) {
        filter = tests.into_iter().fold(Filter { zone, ..filter }, Filter::with);
    }
    require(!(filter.has(&Test::Yours) && filter.has(&Test::Enemy)))?;
    if !filter.has(&Test::Yours) && !filter.has(&Test::Enemy) {
        has(
            input,
            ",? including|incl your own? / ,? incl yours / ,? friend or enemy / ,? yours and theirs / ,? including|even yours",
        );
    }
    let has_place = filter
        .tests
        .iter()
        .any(|test| matches!(test, Test::Related(..) | Test::InYourBase | Test::InEnemyBase));
    if filter.has(&Test::Engaged) && filter.has(&Test::Enemy) && !has_place {
        filter = filter.without(&Test::Engaged).with(Test::Related(Relation::EngagedWith, Referent::This));
    }
    filter = tidied(filter);
    if filter.has(&OTHER) {
        let related = filter.tests.iter().find_map(|test| {
            if let Test::Related(Relation::SameForce | Relation::SameSpace, card) = test {
                Some(*card)
            } else {
                None
            }
        });
        let than = match (related, &input.state.scope.it) {
            (Some(card), _) if card != Referent::This || !filter.has(&Test::Enemy) => card,
            // This card is no enemy, so `another enemy` must leave out some other card.
            (_, Some(Cards::The(card))) if filter.has(&Test::Enemy) && *card != Referent::This => *card,
            _ if filter.has(&Test::Enemy) => return some(None),
            _ => Referent::This,
        };
        filter = filter.without(&OTHER).with(Test::OtherThan(than));
    }
    Ok(filter)
}

/// Gives one form to descriptions that mean the same. A card that is attached is an attachment, only an enemy is
/// engaged with this card, and an enemy in front of a building is in its space but does not guard it.
pub(super) fn tidied(mut filter: Filter) -> Filter {
    if filter.nouns == [Noun::Card] && filter.names_host() {
        filter.nouns = vec![Noun::Attachment];
    }
    if filter.has(&Test::Related(Relation::EngagedWith, Referent::This)) {
        filter = filter.with(Test::Enemy);
    }
    for card in [Referent::This, Referent::Host] {
        let guards = Test::Related(Relation::Guarding, card);
        if filter.has(&guards) && (filter.has(&Test::Enemy) || filter.has(&Test::Attacking)) {
            filter = filter.without(&guards).with(Test::Related(Relation::SameSpace, card));
        }
    }
    filter
}

fn qualifier(input: &mut Input<'_>, filter: &Filter) -> Parsed<(Zone, Vec<Test>)> {
    let (zone, is_attachment) = (filter.zone, filter.nouns == [Noun::Attachment]);
    if zone == Zone::Play {
        if has(input, "that be on deck / from? on deck / while on deck") {
            return Ok((Zone::OnDeck, Vec::new()));
        } else if has(input, "in|from|on your on deck area? / that you have on deck") {
            return Ok((Zone::OnDeck, vec![Test::Yours]));
        } else if has(input, "in|from your? hand") {
            return Ok((Zone::Hand, Vec::from_iter((!input.state.scope.has_actor).then_some(Test::Yours))));
        } else if input.state.scope.has_actor && has(input, "in|from their hand / in|from his or her hand") {
            return Ok((Zone::Hand, Vec::new()));
        }
    }
    if has(
        input,
        "that be? attacking|invading you / that be? attacking|invading your base / attacking|invading you / attacking|invading your|this base / in your attacker area",
    ) {
        return Ok((zone, vec![Test::Enemy, Test::InYourBase]));
    }

    if has(
        input,
        "in play / of your choice / you want|like / anywhere / in|at any base / on the field|battlefield|board|table|map",
    ) || input.state.scope.has_actor && has(input, "they have|control / of their choice|own")
    {
        return Ok((zone, Vec::new()));
    }
    let side = |input: &mut Input<'_>| {
        table(
            input,
            &[
                (
                    "that? you control|own|have|buy|build|play / that? you have out / of yours / under your control|command / belonging to you / controlled|owned by you",
                    Test::Yours,
                ),
                (
                    "that? a|your? opponent control|own|have|buy / you do not control / of a|your opponent / belonging to a|your opponent / controlled|owned by a|your opponent",
                    Test::Enemy,
                ),
            ],
        )
    };
    let named = preceded(phrase("named|called"), family).map(|(name, _)| Test::Family(name));
    let other = alt((
        delimited(
            phrase(", other than / , except for? / , besides|excluding"),
            super::referents::single,
            phrase(","),
        ),
        preceded(phrase(",? other than / ,? except for? / ,? besides|excluding"), super::referents::single),
    ))
    .map(Test::OtherThan);
    let place = preceded(
        phrase(
            "currently? standing|sitting|stationed|located|present|traveling|travelling? / that travel|ride",
        ),
        place,
    );
    // Only an attachment is on a card.
    let hosted = preceded(phrase("on"), super::referents::single)
        .verify(|_| is_attachment)
        .map(|card| Test::Related(Relation::AttachedTo, card));
    let tests = alt((alt((side, named, other, place, hosted)).map(|test| vec![test]), property, relative))
        .parse_next(input)?;
    Ok((zone, tests))
}
