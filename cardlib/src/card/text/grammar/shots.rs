//! Standing text about shots that does not open with its own card: `Infantry cannot shoot this`.

use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};

use super::arithmetic::dealt_to;
use super::changes::*;
use super::determiners::{any_cards, kind_of_card};
use super::filters::filter;
use super::input::*;
use super::permissions::{CANNOT, SHOOT, shot_later};
use super::referents::{possessive, single};
use super::standing::{Said, implied, speak_of, with_subject, without_subject};
use crate::card::text::tree::*;

/// `Excess damage carries over to the building behind the target`.
pub(super) fn excess(input: &mut Input<'_>) -> Parsed<Said> {
    say(input, "any|its? excess|overkill|leftover damage dealt? to? a? unit?")?;
    say(input, "carry|spill|roll over? to|on|into / go to / be dealt to")?;
    say(
        input,
        "the building behind it? / the building behind the|its target / the building behind that unit / the building it be guarding",
    )?;
    let behind = Filter::of(Noun::Building).with(Test::Related(Relation::GuardedBy, Referent::Other));
    Said::of(input, implied(input), Change::Splash(Splash::Excess, behind))
}

/// `Damage dealt by this cannot be reduced`.
pub(super) fn unreduced(input: &mut Input<'_>) -> Parsed<Said> {
    let dealt_by = preceded(phrase("the? damage dealt|done by / the? damage from"), single);
    let card = alt((dealt_by, terminated(possessive, phrase("damage")))).parse_next(input)?;
    say(input, "cannot be reduced")?;
    Said::of(input, Cards::The(card), Change::May(Licence::Pierce(None)))
}

/// `Infantry deal 1 less damage to this`: what this takes, and not what they deal to others.
pub(super) fn dealt_less(input: &mut Input<'_>) -> Parsed<Said> {
    let (source, ()) = (kind_of_card, phrase("deal|do")).parse_next(input)?;
    let (size, is_less) = terminated(difference, phrase("damage to|against")).parse_next(input)?;
    let card = Cards::The(single(input)?);
    let against = (source != Filter::of(Noun::Card)).then_some(source);
    let change = Adjustment::new(Figure::ShotDamageTaken, shift(Amount::Fixed(size), is_less));
    Said::of(input, card, Change::Figure(Adjustment { against, ..change }))
}

/// `While attacking a building, this gets +1 damage`.
pub(super) fn opening_target(input: &mut Input<'_>) -> Parsed<Said> {
    require(!is_next(input, "to"))?;
    let against = some(target(input))?;
    say(input, ",|:")?;
    let mut said = longest(input, &[with_subject, without_subject])?;
    let [Standing { when: _, subject: _, change: Change::Figure(adjustment) }] = &mut said.standing[..]
    else {
        return some(None);
    };
    require(adjustment.figure == Figure::Damage && adjustment.against.replace(against).is_none())
        .map(|()| said)
}

/// `Ignore the first damage this takes each clash`, `Prevent all damage dealt to this by infantry`.
pub(super) fn prevent(input: &mut Input<'_>) -> Parsed<Said> {
    let bearer = maybe(input, single).map(Cards::The);
    bearer.iter().for_each(|cards| speak_of(input, cards));
    say(input, "prevent|ignore|dodge|block")?;
    let is_first = has(input, "the first");
    let operation = match maybe(input, number) {
        // `The first 2 damage` could be spread over several hits.
        Some(size) => require(!is_first || size == 1).map(|()| Operation::Subtract(Amount::Fixed(size)))?,
        None => require(is_first || has(input, "all")).map(|()| Operation::Multiply(0))?,
    };
    let figure =
        table(input, &[("damage|hit", Figure::DamageTaken), ("shot|shoot|attack", Figure::ShotDamageTaken)])?;
    let cards =
        if has(input, "made|aimed|shot? against|at it|he|her") { None } else { maybe(input, dealt_to) };
    let own = implied(input);
    let cards = cards.or(bearer).unwrap_or_else(|| own.clone());
    let mut adjustment = Adjustment::new(figure, operation);
    damage_source(input, &mut adjustment);
    // In `prevent 1 damage from each shot dealt to this`, the card comes last.
    let cards = maybe(input, dealt_to.verify(|_| cards == own)).unwrap_or(cards);
    adjustment.first = if is_first { Some(period(input)?) } else { None };
    Said::of(input, cards, Change::Figure(adjustment))
}

/// Sentences about one card that open with its shooters: `Infantry cannot shoot this`.
pub(super) fn protect(input: &mut Input<'_>) -> Parsed<Said> {
    // In an effect, `a unit` is one that is picked, and no kind of shooter.
    require(!(input.state.scope.may_pick && is_next(input, "a|1|another|target")))?;
    let anyone = "nobody|nothing can|may / no 1|unit can|may / other player cannot / other player be not allowed to / your? opponent cannot / the enemy cannot";
    if let Some((_, cards)) = maybe(input, ((phrase(anyone), phrase(SHOOT)), protected)) {
        has(input, "for|with attack|shot");
        return Said::of(input, cards, Change::Cannot(Activity::BeShot, None));
    }
    if has(input, "nobody|nothing can|may / no 1|unit can|may") {
        let activity = super::permissions::activity(input)?;
        require(![Activity::MovePast, Activity::BeBought].contains(&activity))?;
        return Said::of(input, Cards::Each(Filter::of(Noun::Card)), Change::Cannot(activity, None));
    }
    let is_only = has(input, "only");
    let shooters = if is_next(input, "your? opponent must|have / the enemy must|have")
        && has(input, "your? opponent / the enemy")
    {
        Filter::of(Noun::Card).with(Test::Enemy)
    } else {
        kind_of_card(input)?
    };
    let mut change = if is_only {
        (phrase("can|may"), phrase(SHOOT))
            .map(|_| Change::Only(Activity::BeShot, shooters.clone()))
            .parse_next(input)?
    } else if has(input, CANNOT) {
        if has(input, "move past|through / pass") {
            let card = single(input)?;
            let passed = Filter::of(Noun::Card).with(Test::OtherThan(card).negated());
            return Said::of(input, Cards::Each(shooters), Change::Cannot(Activity::MovePast, Some(passed)));
        }
        if let Some(((), card, ())) =
            maybe(input, (phrase("choose"), single, phrase("as a|their|its target")))
        {
            return Said::of(input, Cards::The(card), Change::Cannot(Activity::BeShot, Some(shooters)));
        }
        say(input, SHOOT).map(|()| Change::Cannot(Activity::BeShot, Some(shooters)))?
    } else if has(input, "must|have to? stop when? they? reach? / must end their movement") {
        let card = preceded(phrase("at|on / in front of / "), single).parse_next(input)?;
        let passed = Filter::of(Noun::Card).with(Test::OtherThan(card).negated());
        return Said::of(input, Cards::Each(shooters), Change::Cannot(Activity::MovePast, Some(passed)));
    } else {
        (phrase("must / have to"), phrase(SHOOT)).parse_next(input)?;
        // Every shooter is an enemy, so the word adds nothing.
        let is_any = shooters == Filter::of(Noun::Card).with(Test::Enemy);
        Change::ShotFirst { by: (!is_any).then_some(shooters), before: None }
    };

    // The sentence's only other card is the one that bears it.
    let cards = if has(input, "it") {
        implied(input)
    } else if is_only {
        any_cards(input)?
    } else {
        Cards::The(single(input)?)
    };
    if let Change::ShotFirst { by: _, before } = &mut change {
        speak_of(input, &cards);
        let (is_first, later) = (has(input, "first"), maybe(input, shot_later));
        let is_if_able = has(
            input,
            ",? if able|possible / ,? if it be possible / ,? if they|it can do? so? / ,? if they be able",
        );
        require(is_first || later.is_some() || is_if_able)?;
        *before = later.flatten();
    }
    Said::of(input, cards, change)
}

/// Cards that only an opponent would shoot at.
fn protected(input: &mut Input<'_>) -> Parsed<Cards> {
    let cards = any_cards(input)?;
    let is_own = |test: &Test| {
        matches!(test, Test::Yours | Test::Related(Relation::GuardedBy | Relation::SameForce, Referent::This))
    };
    require(!matches!(&cards, Cards::Each(filter) if !filter.tests.iter().any(is_own))).map(|()| cards)
}

/// `Buildings only.`
pub(super) fn targets_only(input: &mut Input<'_>) -> Parsed<Said> {
    has(input, "anti");
    let (filter, _) = filter(input)?;
    say(input, "target? only")?;
    // On an attachment, the words could as well name its hosts.
    require(!input.state.context.is_attachment && filter.tests.is_empty())?;
    Said::of(input, Cards::The(Referent::This), Change::Only(Activity::Shoot, filter))
}
