//! Which cards: `each other infantry unit you control with cost 3 or less`.

use winnow::Parser;
use winnow::combinator::{alt, delimited, preceded};

use super::input::*;
use super::referents::{family, force, possessive, referent};
use super::states::{ALIVE, place, property, relative};
use crate::card::Colour;
use crate::card::text::tree::*;

const TYPES: [(&str, Colour); 4] = [
    ("infantry", Colour::Green),
    ("aircraft", Colour::Cyan),
    ("vehicle", Colour::Yellow),
    ("special", Colour::Magenta),
];

/// How many of the latest descriptions are looked through before one is read afresh.
const REMEMBERED: usize = 32;

const OTHER: Test = Test::OtherThan(Referent::This);

/// The cards that an effect or a standing sentence is about.
pub(super) fn cards(input: &mut Input<'_>) -> Parsed<Cards> {
    let (words, State { context, scope, depth }) = (input.input, input.state.clone());
    let place = (some(words.first())?.span.start, words.len());
    // A keyword's definition has places of its own.
    if depth > 0 {
        return named_or_described(input);
    }
    let is_same = |earlier: &&Described| earlier.place == place && earlier.scope == scope;
    let known = context
        .described
        .borrow()
        .iter()
        .rev()
        .take(REMEMBERED)
        .find(is_same)
        .map(|earlier| earlier.found.clone());
    let found = known.unwrap_or_else(|| {
        let mut tried = input.clone();
        let found = named_or_described(&mut tried)
            .ok()
            .map(|cards| (cards, words.len() - tried.input.len(), tried.state.scope));
        context.described.borrow_mut().push(Described { place, scope: scope.clone(), found: found.clone() });
        found
    });
    let (cards, length, after) = some(found)?;
    advance(input, length);
    input.state.scope = after;
    Ok(cards)
}

fn named_or_described(input: &mut Input<'_>) -> Parsed<Cards> {
    let mut described = input.clone();
    let description = longest(&mut described, &[determined_after_pick, whole_force, neighbours]);
    // A card's own name in the singular is that very card, so a tie goes to the referent.
    match (maybe(input, referent), description) {
        (Some(named), Ok(_)) if input.input.len() <= described.input.len() => Ok(named),
        (_, Ok(cards)) => {
            *input = described;
            Ok(cards)
        }
        (named, Err(_)) => some(named),
    }
}

/// Like [`cards`], where `it` is read even if it could also be this card.
pub(super) fn harmed(input: &mut Input<'_>) -> Parsed<Cards> {
    let before = std::mem::take(&mut scope(input).is_doubtful);
    let cards = cards(input)?;
    scope(input).is_doubtful = before;
    Ok(cards)
}

/// Cards where nothing is picked, so that `a unit` is any unit.
pub(super) fn any_cards(input: &mut Input<'_>) -> Parsed<Cards> {
    require(!is_next(input, "target|1"))?;
    pattern(input)
}

/// The cards that a trigger or an Attach waits for.
pub(super) fn pattern(input: &mut Input<'_>) -> Parsed<Cards> {
    match cards(input)? {
        Cards::Pick(Quantity::Exactly(1), filter) => Ok(Cards::Each(filter)),
        Cards::Pick(Quantity::Exactly(_) | Quantity::UpTo(_) | Quantity::Force | Quantity::Random(_), _) => {
            some(None)
        }
        cards @ (Cards::The(_) | Cards::Each(_)) => Ok(cards),
    }
}

/// The second card of an event or a bonus, which shorthand writes with no article: `+1 dmg vs building`.
pub(super) fn object(input: &mut Input<'_>) -> Parsed<Cards> {
    maybe(input, pattern).map_or_else(|| Ok(Cards::Each(filter(input)?.0)), Ok)
}

pub(super) fn kind_of_card(input: &mut Input<'_>) -> Parsed<Filter> {
    if let Cards::Each(filter) = pattern(input)? { Ok(filter) } else { some(None) }
}

/// `each of that building's neighbors`.
fn neighbours(input: &mut Input<'_>) -> Parsed<Cards> {
    has(input, "each|both|all of");
    let card = possessive(input)?;
    require(is_inflected(input) && has(input, "neighbor"))?;
    Ok(Cards::Each(Filter::of(Noun::Building).with(Test::Related(Relation::Adjacent, card))))
}

fn whole_force(input: &mut Input<'_>) -> Parsed<Cards> {
    let picked = |input: &mut Input<'_>| {
        has(input, "each|all unit in|of");
        say(input, "a|1|target|any")?;
        let tests = adjectives(input);
        say(input, "force")?;
        Ok(Cards::Pick(
            Quantity::Force,
            qualified(input, tests.into_iter().fold(Filter::of(Noun::Unit), Filter::with))?,
        ))
    };
    let of = |card| Cards::Each(Filter::of(Noun::Unit).with(Test::Related(Relation::SameForce, card)));
    alt((force.map(of), picked)).parse_next(input)
}

#[derive(Clone, Copy, PartialEq)]
enum Determiner {
    Each,
    Pick(Quantity),
    Any,
    The,
    None,
}

fn determiner(input: &mut Input<'_>) -> Determiner {
    let counted = |input: &mut Input<'_>| {
        has(input, "each of");
        let is_most = has(input, "up to");
        let count = number(input)?;
        has(input, "of the?");
        has(input, "target|different");
        require(count > 0)?;
        Ok(Determiner::Pick(if is_most { Quantity::UpTo(count) } else { Quantity::Exactly(count) }))
    };
    let one = Determiner::Pick(Quantity::Exactly(1));
    let fixed = [
        ("each|all of? the? / both", Determiner::Each),
        ("a single|target? / target|chosen / any 1? of the? / any 1|target", one),
        ("any number of", Determiner::Pick(Quantity::UpTo(99))),
        ("any", Determiner::Any),
        ("the|whatever|whichever", Determiner::The),
    ];
    maybe(input, counted).or_else(|| table(input, &fixed).ok()).unwrap_or(Determiner::None)
}

/// After a card has been picked, `another target` leaves that one out. A plain `another` could leave out either
/// that card or this one, unless the picked one cannot fit.
fn determined_after_pick(input: &mut Input<'_>) -> Parsed<Cards> {
    let (words, before) = (input.input, input.state.scope.clone());
    let cards = determined(input)?;
    let says =
        |wanted: &str| words[..words.len() - input.input.len()].iter().any(|word| word.standard == wanted);
    let picked = before.named.iter().find(|(named, _)| *named == Cards::The(Referent::Chosen));
    let (Cards::Pick(quantity, filter), Some((_, kind))) = (&cards, picked) else { return Ok(cards) };
    let is_apart = before.has_picked_enemy && filter.has(&Test::Yours)
        || kind.zip(kind_of(filter)).is_some_and(|(one, other)| one != other);
    if !filter.has(&OTHER) || is_apart || !(says("another") || says("other") && !says("than")) {
        return Ok(cards);
    }
    require(says("target"))?;
    let mut filter = filter.clone();
    filter.tests.retain(|test| *test != OTHER);
    Ok(Cards::Pick(*quantity, filter.with(Test::OtherThan(Referent::Chosen))))
}

fn determined(input: &mut Input<'_>) -> Parsed<Cards> {
    let one = Quantity::Exactly(1);
    let is_any_target = is_next(input, "any|a target")
        && filter(&mut Input { input: &input.input[1..], state: input.state.clone() }).is_err();
    let single = if is_any_target { "any|a target" } else { "anything|something|anyone|someone" };
    let pronouns = [(single, Some(one)), ("everything|everyone", None)];
    if let Ok(quantity) = table(input, &pronouns) {
        let mut filter = Filter::of(Noun::Card);
        filter = if has(input, "else") { filter.with(OTHER) } else { filter };
        filter = if has(input, "engaged") && !is_next(input, "with") {
            filter.with(Test::Engaged)
        } else {
            filter
        };
        let filter = qualified(input, filter)?;
        return Ok(quantity.map_or(Cards::Each(filter.clone()), |quantity| Cards::Pick(quantity, filter)));
    }
    if has(input, "another 1 of") {
        return Ok(Cards::Pick(one, filter(input)?.0.with(OTHER)));
    }
    let determiner = determiner(input);
    let is_another = determiner == Determiner::None && is_next(input, "another");
    let is_random = matches!(determiner, Determiner::Pick(_)) && has(input, "random");
    let words = input.input;
    let (mut filter, is_plural) = filter(input)?;
    // `Infantry` is one card after `any`, and all of them with no determiner.
    let is_counted = |word: &super::Word| {
        word.is_inflected && ["unit", "building", "card", "vehicle"].contains(&&*word.standard)
    };
    let is_mass = is_plural
        && !words[..words.len() - input.input.len()].iter().any(is_counted)
        && filter.nouns != [Noun::Card];
    if is_random || has(input, "chosen? at random") {
        filter = qualified(input, filter)?;
        let Determiner::Pick(Quantity::Exactly(count)) = determiner else { return some(None) };
        return Ok(Cards::Pick(Quantity::Random(count), filter));
    }
    let is_unique = |test: &Test| matches!(test, Test::Related(Relation::GuardedBy | Relation::SameSpace, _));
    let is_sided =
        |test: &Test| matches!(test, Test::Yours | Test::Enemy | Test::Related(Relation::Adjacent, _));
    let is_named = filter.tests.iter().any(|test| matches!(test, Test::Family(_)));
    match determiner {
        Determiner::Pick(quantity) => Ok(Cards::Pick(quantity, filter)),
        Determiner::Any if !is_plural || is_mass => Ok(Cards::Pick(one, filter)),
        Determiner::None if is_another => Ok(Cards::Pick(one, filter)),
        Determiner::Each => Ok(Cards::Each(filter)),
        Determiner::The | Determiner::None if is_plural || is_named || filter.tests.iter().any(is_unique) => {
            Ok(Cards::Each(filter))
        }
        // Shorthand leaves out the article. After other cards, the words could point back to one of those.
        Determiner::None if input.state.scope.named.is_empty() && filter.tests.iter().any(is_sided) => {
            Ok(Cards::Pick(one, filter))
        }
        Determiner::Any | Determiner::The | Determiner::None => some(None),
    }
}

/// A description with no determiner, and whether it may be a plural.
pub(super) fn filter(input: &mut Input<'_>) -> Parsed<(Filter, bool)> {
    let mut tests = adjectives(input);
    let zone = if has(input, "on deck") { Zone::OnDeck } else { Zone::Play };
    let (nouns, is_plural) = match maybe(input, |input: &mut Input<'_>| nouns(input, tests.is_empty())) {
        Some(nouns) => nouns,
        None => lone_noun(input, &mut tests)?,
    };
    let filter = tests.into_iter().fold(Filter { zone, nouns, tests: Vec::new() }, Filter::with);
    Ok((qualified(input, filter)?, is_plural))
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
        ("neighbor", (Noun::Building, Test::Related(Relation::Adjacent, Referent::This))),
    ];
    if let Ok((noun, test)) = table(input, &rows) {
        tests.push(test);
        return Ok((vec![noun], is_plural));
    }
    let (name, is_plural) = family(input)?;
    tests.push(Test::Family(name));
    Ok((vec![Noun::Card], is_plural))
}

fn adjectives(input: &mut Input<'_>) -> Vec<Test> {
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
    let test = alt((
        |input: &mut Input<'_>| {
            table(
                input,
                &[
                    ("your own? / friendly / own", Test::Yours),
                    ("surviving", ALIVE),
                    ("your? opponent 's / enemy 's?", Test::Enemy),
                    ("other|another|further", OTHER),
                    ("adjacent", Test::Related(Relation::Adjacent, Referent::This)),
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
        let (has_comma, is_last) = (has(&mut rest, ","), has(&mut rest, "and or? / or"));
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
    let taken = &words[..words.len() - input.input.len()];
    let is_mass = |word: &&super::Word| {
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
fn qualified(input: &mut Input<'_>, mut filter: Filter) -> Parsed<Filter> {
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
    let replace = |filter: &mut Filter, old: &Test, new: Test| {
        filter.tests.retain(|test| test != old);
        *filter = filter.clone().with(new);
    };
    let has_place = filter
        .tests
        .iter()
        .any(|test| matches!(test, Test::Related(..) | Test::InYourBase | Test::InEnemyBase));
    if filter.has(&Test::Engaged) && filter.has(&Test::Enemy) && !has_place {
        replace(&mut filter, &Test::Engaged, Test::Related(Relation::EngagedWith, Referent::This));
    }
    if filter.has(&Test::Related(Relation::EngagedWith, Referent::This)) {
        filter = filter.with(Test::Enemy);
    }
    filter = in_front(filter);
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
        replace(&mut filter, &OTHER, Test::OtherThan(than));
    }
    Ok(filter)
}

/// An enemy in front of a building is in its space, and does not guard it.
pub(super) fn in_front(mut filter: Filter) -> Filter {
    for card in [Referent::This, Referent::Host] {
        let guards = Test::Related(Relation::Guarding, card);
        if filter.has(&guards) && (filter.has(&Test::Enemy) || filter.has(&Test::Attacking)) {
            filter.tests.retain(|test| *test != guards);
            filter = filter.with(Test::Related(Relation::SameSpace, card));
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
    ) || input.state.scope.has_actor && has(input, "they have|control / of their choice")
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
