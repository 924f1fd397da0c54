//! Which of the cards that fit a description are meant: `each`, `up to 2`, `another`, or one that has been named.

use winnow::Parser;
use winnow::combinator::alt;

use super::filters::{OTHER, adjectives, filter, qualified};
use super::input::*;
use super::referents::{force, possessive, referent};
use crate::card::Kind;
use crate::card::text::tree::*;
use crate::card::text::word::Word;

/// How many of the latest descriptions are looked through before one is read afresh.
const REMEMBERED: usize = 32;

/// Cards that are named or described.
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

/// The cards that an effect is done to. If they are only now picked, a later `its` could be theirs or an earlier card's.
pub(super) fn affected(input: &mut Input<'_>) -> Parsed<Cards> {
    let words = input.input;
    let cards = cards(input)?;
    // `Friendly infantry` alone could be one card, with its article left out, or all of them.
    let is_bare = |words: &[Word]| matches!(words, [_, noun] if says(words, "friendly|enemy infantry|aircraft") && !noun.is_inflected);
    require(!is_bare(taken(words, input)))?;
    if !matches!(cards, Cards::The(_)) {
        scope(input).is_doubtful = true;
    }
    Ok(cards)
}

/// Like [`affected`], where `it` is read even if it could also be this card.
pub(super) fn harmed(input: &mut Input<'_>) -> Parsed<Cards> {
    let before = std::mem::take(&mut scope(input).is_doubtful);
    let cards = affected(input)?;
    scope(input).is_doubtful |= before;
    Ok(cards)
}

/// The cards that a change is about. In standing text nothing is picked, so that `a unit` is any unit.
pub(super) fn any_cards(input: &mut Input<'_>) -> Parsed<Cards> {
    if input.state.scope.may_pick {
        return cards(input);
    }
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

/// Settles which card `another` leaves out, where one has been picked or has set the trigger off.
fn determined_after_pick(input: &mut Input<'_>) -> Parsed<Cards> {
    let (words, before) = (input.input, input.state.scope.clone());
    let cards = determined(input)?;
    let says = |wanted| says(taken(words, input), wanted);
    let Cards::Pick(quantity, filter) = &cards else { return Ok(cards) };
    if !filter.has(&OTHER) || !(says("another") || says("other") && !says("than")) {
        return Ok(cards);
    }
    let may_fit = |kind: Option<Kind>| kind.zip(kind_of(filter)).is_none_or(|(one, other)| one == other);
    let is_named =
        |card| before.named.iter().any(|(named, kind)| *named == Cards::The(card) && may_fit(*kind));
    let leaving_out =
        |card| Cards::Pick(*quantity, filter.clone().without(&OTHER).with(Test::OtherThan(card)));
    if is_named(Referent::Chosen) && !(before.has_picked_enemy && filter.has(&Test::Yours)) {
        // Without `target`, it could leave out either the picked card or this one.
        require(says("target")).map(|()| leaving_out(Referent::Chosen))
    } else if is_named(Referent::Subject)
        && before.gone != Some(Referent::Subject)
        && !before.has_enemy_subject
    {
        require(!may_fit(Some(input.state.context.card.kind))).map(|()| leaving_out(Referent::Subject))
    } else {
        Ok(cards)
    }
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
    let is_of_opponent = is_next(input, "a|target opponent|enemy 's");
    let determiner = determiner(input);
    let is_another = determiner == Determiner::None && is_next(input, "another");
    let is_random = matches!(determiner, Determiner::Pick(_)) && has(input, "random");
    let words = input.input;
    let (mut filter, is_plural) = filter(input)?;
    // `Infantry` is one card after `any`, and all of them with no determiner.
    let is_counted =
        |word: &Word| word.is_inflected && ["unit", "building", "card", "vehicle"].contains(&&*word.standard);
    let is_mass = is_plural && !taken(words, input).iter().any(is_counted) && filter.nouns != [Noun::Card];
    if is_random || has(input, "chosen? at random") {
        filter = qualified(input, filter)?;
        let Determiner::Pick(Quantity::Exactly(count)) = determiner else { return some(None) };
        return Ok(Cards::Pick(Quantity::Random(count), filter));
    }
    let is_unique = |test: &Test| matches!(test, Test::Related(Relation::GuardedBy | Relation::SameSpace, _));
    let is_sided = |test: &Test| {
        matches!(test, Test::Yours | Test::Enemy | Test::Attacking | Test::Related(Relation::Adjacent, _))
    };
    let is_named = filter.tests.iter().any(|test| matches!(test, Test::Family(_)));
    // In `an opponent's units`, it is the opponent who is picked.
    require(!(is_of_opponent && is_plural && !is_mass))?;
    // `A unit and building` are two cards.
    let is_pair = says(taken(words, input), "and unit|building|infantry|vehicle|aircraft");
    match determiner {
        Determiner::Pick(quantity) => {
            require(!is_pair || quantity != one).map(|()| Cards::Pick(quantity, filter))
        }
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
