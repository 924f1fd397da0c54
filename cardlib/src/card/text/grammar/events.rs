//! The events that a trigger can wait for: `when you buy this`, `whenever an enemy force enters your base`.

use winnow::Parser;
use winnow::combinator::{alt, preceded};

use super::changes::period;
use super::determiners::{kind_of_card, object, pattern};
use super::filters::tidied;
use super::input::*;
use super::referents::{force, single, this};
use super::states::{ALIVE, place};
use super::triggers::{Heading, THIS};
use crate::card::Kind;
use crate::card::text::tree::*;

pub(super) fn event(input: &mut Input<'_>) -> Parsed<Heading> {
    let mut first = maybe(input, preceded(phrase("the first time"), period));
    let is_first = first.is_some() || has(input, "the first time");
    let is_if = !is_first && is_next(input, "if");
    require(is_first || has(input, "when|after|if|once|as / each|any time"))?;
    let mut heading = longest(
        input,
        &[by_player, by_force, by_card, |input| {
            (alt((this, phrase("it"))), phrase("become efficient"))
                .map(|_| Trigger::BecomesEfficient.into())
                .parse_next(input)
        }],
    )?;
    // `If this is damaged` could be a state.
    require(
        !is_if
            || !matches!(heading.trigger, Trigger::Card(_, Occurrence::IsDamaged, None))
            || input.state.scope.is_prospective,
    )?;
    if !is_first && matches!(heading.trigger, Trigger::Card(_, first, None) if !first.has_other()) {
        heading.alternative = maybe(input, preceded(phrase("or"), alternative));
    }
    while let Some(more) = maybe(input, |input: &mut Input<'_>| circumstance(input, heading.clone())) {
        heading = more;
    }
    if is_first && first.is_none() {
        first = Some(maybe(input, period).unwrap_or(Period::Game));
    }
    heading.limit = first.map(Limit::First);
    Ok(heading)
}

/// The second event in `is bought or destroyed`, whose `is` may be understood.
pub(super) fn alternative(input: &mut Input<'_>) -> Parsed<Occurrence> {
    let rows = [
        ("destroyed", Occurrence::Destroyed),
        ("sold", Occurrence::Sold),
        ("recycled", Occurrence::Recycled),
    ];
    let spelt_out = occurrence
        .map(|(occurrence, _)| occurrence)
        .verify(|found| !found.has_other() && *found != Occurrence::WouldBeDestroyed);
    alt((spelt_out, |input: &mut Input<'_>| table(input, &rows))).parse_next(input)
}

/// `in your base`, `during a clash`, after the event.
fn circumstance(input: &mut Input<'_>, mut heading: Heading) -> Parsed<Heading> {
    let Trigger::Card(subject, _, _) = &mut heading.trigger else { return some(None) };
    let mut tests = vec![Test::InClash];
    if has(input, "during|in a clash / by|in clash") {
        tests.extend(
            maybe(input, preceded(phrase("with"), single))
                .map(|card| Test::Related(Relation::EngagedWith, card)),
        );
    } else if has(input, "during|on your turn") {
        return Ok(heading.when(Condition::YourTurn));
    } else {
        tests = vec![if has(input, "under your control") { Test::Yours } else { place(input)? }];
    }
    match subject {
        Cards::Each(filter) => *filter = tidied(tests.into_iter().fold(filter.clone(), Filter::with)),
        Cards::The(card) => heading.when.extend(tests.into_iter().map(|test| Condition::Is(*card, test))),
        Cards::Pick(..) => return some(None),
    }
    Ok(heading)
}

/// `you buy a unit`, `an opponent attacks you`.
fn by_player(input: &mut Input<'_>) -> Parsed<Heading> {
    if has(
        input,
        "someone attack you / someone attack your base / a|your|any opponent attack you / a opponent attack your base / you be attacked / your base be attacked",
    ) {
        return Ok(Trigger::Attacked.into());
    }
    let side = table(
        input,
        &[
            ("you / the player", Some(Test::Yours)),
            ("a|your|any opponent / another player", Some(Test::Enemy)),
            ("a|any player", None),
        ],
    )?;
    if let Some(victim) = maybe(input, preceded(phrase("destroy"), pattern)) {
        let killers = Cards::Each(side.into_iter().fold(Filter::of(Noun::Card), Filter::with));
        return Ok(Trigger::Card(killers, Occurrence::Destroys, Some(victim)).into());
    }
    if has(input, "start a clash") {
        let heading = Heading::from(Trigger::Card(THIS, Occurrence::BeginsClash, None));
        // A building takes part only in clashes at home, so the words must say so.
        let is_home = has(input, "at|in your base");
        let is_building = input.state.context.card.kind == Kind::Building;
        require((is_home || !is_building) && side.is_some())?;
        let heading = if is_home && !is_building { heading.at_home(input) } else { heading };
        return Ok(heading.when(if side == Some(Test::Yours) {
            Condition::YourTurn
        } else {
            Condition::YourTurn.negated()
        }));
    }
    let mut occurrence = table(
        input,
        &[
            ("buy|buying|build|play", Occurrence::Bought),
            ("sell", Occurrence::Sold),
            ("lose", Occurrence::Destroyed),
            ("recycle", Occurrence::Recycled),
            ("pay? to? repair", Occurrence::Repaired),
            ("put", Occurrence::PutOnDeck),
            ("maneuver", Occurrence::Maneuvers),
        ],
    )?;
    let mut subject = if has(input, "it") { THIS } else { pattern(input)? };
    if let Cards::Each(filter) = &mut subject {
        let zone = filter.zone;
        require((zone == Zone::OnDeck) == (occurrence == Occurrence::PutOnDeck))?;
        require(zone != Zone::Hand || occurrence == Occurrence::Recycled)?;
        filter.zone = if zone == Zone::Hand { zone } else { Zone::Play };
        *filter = side.into_iter().fold(filter.clone(), Filter::with);
    } else if occurrence == Occurrence::PutOnDeck {
        occurrence = table(input, &[("on deck", Occurrence::PutOnDeck), ("into play", Occurrence::Bought)])?;
    }
    Ok(Trigger::Card(subject, occurrence, None).into())
}

const ENTER: &str = "enter|invade / arrive at|in / maneuver|move into|to";

fn base(input: &mut Input<'_>) -> Parsed<Test> {
    table(
        input,
        &[
            ("your|this base|border", Test::InYourBase),
            (
                "a|any|the? enemy|opponent 's? base / another player 's base / a|another base / your opponent 's base",
                Test::Attacking,
            ),
        ],
    )
}

/// `an enemy force enters your base`, `its force begins a clash`.
fn by_force(input: &mut Input<'_>) -> Parsed<Heading> {
    if let Some(card) = maybe(input, force) {
        if has(input, "start a clash") {
            return Ok(Heading::from(Trigger::Card(Cards::The(card), Occurrence::BeginsClash, None))
                .when(Condition::YourTurn));
        }
        require(preceded(phrase(ENTER), base).parse_next(input)? == Test::Attacking)?;
        return Ok(Trigger::Card(Cards::The(card), Occurrence::Enters, None).into());
    }
    let side = table(
        input,
        &[
            ("a enemy force / a opponent 's force", Some(Test::Enemy)),
            ("a friendly force / 1 of your force", Some(Test::Yours)),
            ("a force", None),
        ],
    )?;
    let test = alt((
        preceded(phrase(ENTER), base),
        phrase("be put on|at your base? 's? border").value(Test::InYourBase),
        (phrase("be put on|at the|a border"), place).map(|((), test)| test),
    ))
    .parse_next(input)?;
    let tests = side.into_iter().chain(Some(test).filter(|test| *test != Test::Attacking));
    Ok(Trigger::Card(
        Cards::Each(tests.fold(Filter::of(Noun::Unit), Filter::with)),
        Occurrence::ForceEnters,
        None,
    )
    .into())
}

/// `this or another friendly infantry`, on a card that is one.
fn this_or_another(input: &mut Input<'_>) -> Parsed<Cards> {
    let Context { card, is_attachment, .. } = *input.state.context;
    let filter = preceded((this, phrase("or")), kind_of_card).parse_next(input)?;
    let others = Test::OtherThan(Referent::This);
    let is_own = |noun: &Noun| match card.kind {
        Kind::Unit => {
            *noun == Noun::Unit
                || card.tier.and_then(|tier| tier.colour).is_some_and(|own| *noun == Noun::Type(own))
        }
        Kind::Building | Kind::Faction => *noun == Noun::Building,
    };
    let is_plain = filter.tests.iter().all(|test| [&Test::Yours, &others].contains(&test));
    require(!is_attachment && is_plain && filter.nouns.iter().any(is_own))
        .map(|()| Cards::Each(filter.without(&others)))
}

fn by_card(input: &mut Input<'_>) -> Parsed<Heading> {
    if has(input, "buying") {
        return this(input).map(|()| Trigger::Card(THIS, Occurrence::Bought, None).into());
    }
    if let Some(subject) = maybe(
        input,
        preceded(phrase("a|any source would deal damage to / damage would be dealt to"), pattern),
    ) {
        scope(input).is_prospective = true;
        return Ok(Trigger::Card(subject, Occurrence::IsDamaged, None).into());
    }
    let mut subject = maybe(input, this_or_another).map_or_else(|| pattern(input), Ok)?;
    if let Some(test) = maybe(input, preceded(alt((phrase(ENTER), phrase("attack"))), base)) {
        if let (Cards::Each(filter), true) = (&mut subject, test != Test::Attacking) {
            *filter = filter.clone().with(test);
        }
        return Ok(Trigger::Card(subject, Occurrence::Enters, None).into());
    }
    scope(input).is_prospective = is_next(input, "would");
    let is_bare_attack = is_next(input, "attack");
    if has(input, "survive damage") {
        return Ok(Heading::from(Trigger::Card(subject, Occurrence::IsDamaged, None))
            .when(Condition::Is(Referent::Subject, ALIVE)));
    }
    // A player intercepts on their own turn.
    if let Ok(is_own_turn) = table(input, &[("intercept", true), ("be|get intercepted", false)]) {
        let Cards::The(card) = subject else { return some(None) };
        return Ok(Heading::from(Trigger::Card(subject, Occurrence::BeginsClash, None))
            .when(Condition::Is(card, Test::InIntercept))
            .when(if is_own_turn { Condition::YourTurn } else { Condition::YourTurn.negated() }));
    }
    if is_next(input, "enter ,|:") {
        advance(input, 1);
        return Ok(Trigger::Card(subject, Occurrence::Arrives, None).into());
    }
    let (occurrence, joiner) = occurrence(input)?;
    let _ = occurrence == Occurrence::Returns && has(input, "from a|another enemy|opponent|player 's? base");
    let other = joiner.and_then(|joiner| maybe(input, preceded(phrase(joiner), object)));
    // With no card after it, `attacks` could be entering a base or shooting.
    require(other.is_some() || !is_bare_attack && occurrence != Occurrence::MovesPast)?;
    let other = other.filter(|other| *other != Cards::Each(Filter::of(Noun::Card)));
    Ok(Trigger::Card(subject, occurrence, other).into())
}

/// What happens to a card, and the words that may join a second card to that.
pub(super) fn occurrence(input: &mut Input<'_>) -> Parsed<(Occurrence, Option<&'static str>)> {
    table(
        input,
        &[
            ("be bought", (Occurrence::Bought, None)),
            (
                "enter|come into? play / enter the game|battlefield|field / come into the game / arrive / show up / be summoned",
                (Occurrence::Arrives, None),
            ),
            ("die|fall|perish / be|get destroyed / be lost", (Occurrence::Destroyed, None)),
            ("would die / would be destroyed", (Occurrence::WouldBeDestroyed, None)),
            ("be sold", (Occurrence::Sold, None)),
            ("be recycled", (Occurrence::Recycled, None)),
            ("leave play", (Occurrence::LeavesPlay, None)),
            ("be put on deck", (Occurrence::PutOnDeck, None)),
            ("shoot / have shot", (Occurrence::Shoots, Some("at|on?"))),
            ("attack", (Occurrence::Shoots, Some(""))),
            ("hit", (Occurrence::Hits, Some(""))),
            ("deal|do clash damage", (Occurrence::Hits, Some("to"))),
            ("would? deal|do its? damage", (Occurrence::Damages, Some("to"))),
            ("damage / have damaged", (Occurrence::Damages, Some(""))),
            ("be|get shot at|on? / be|get attacked|hit", (Occurrence::IsShot, Some("by"))),
            (
                "would? be dealt damage / would? be|get damaged / would? take|receive damage",
                (Occurrence::IsDamaged, Some("by|from")),
            ),
            ("destroy / have destroyed", (Occurrence::Destroys, Some(""))),
            ("be repaired", (Occurrence::Repaired, None)),
            ("move", (Occurrence::Moves, None)),
            ("move past / pass", (Occurrence::MovesPast, Some(""))),
            ("maneuver / be given a banner", (Occurrence::Maneuvers, None)),
            ("lead a force into a base", (Occurrence::ForceEnters, None)),
            ("return|come|go home / return to your? base / retreat", (Occurrence::Returns, None)),
            ("enter|join a clash / be in a clash that start", (Occurrence::BeginsClash, None)),
            ("survive a|the clash / have survived a|the clash", (Occurrence::EndsClash, None)),
        ],
    )
}
