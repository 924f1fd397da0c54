//! Sentences with a trigger, and those that only sound as if they had one.

use std::sync::Arc;

use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};

use super::abilities::limit;
use super::amounts::counter;
use super::changes::{adjustments, minimum};
use super::effects::effects;
use super::filters::{cards, kind_of_card};
use super::input::*;
use super::referents::{referent, single, this};
use super::standing::{dealt_to, implied, tidy};
use super::tokens::tokens;
use super::triggers::{Heading, heading};
use crate::card::Kind;
use crate::card::text::tree::*;

pub(super) fn triggered(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let is_optional = table(
        input,
        &[
            ("reaction|response :", true),
            ("forced|interrupt|trigger|triggered :? / forced reaction|interrupt|response :", false),
            ("", false),
        ],
    )?;
    let early = maybe(input, terminated(limit, phrase(",|:")));
    let (mut heading, effects) = match maybe(input, trigger_first) {
        Some(found) => found,
        None => trigger_last(input)?,
    };
    heading.limit = heading.limit.or(early).or_else(|| maybe(input, preceded(phrase(",?"), limit)));
    let is_offered = matches!(effects[..], [Effect::May(_), ..]);
    finish(
        heading,
        if is_optional && !is_offered && effects != [Effect::Look] {
            vec![Effect::May(effects)]
        } else {
            effects
        },
    )
}

fn trigger_first(input: &mut Input<'_>) -> Parsed<(Heading, Vec<Effect>)> {
    let words = input.input;
    let heading = heading(input)?;
    // Without a comma of its own, a list in the trigger could have swallowed the one that ends it.
    let has_list = words[..words.len() - input.input.len()].iter().any(|word| word.standard == ",");
    require(has(input, ",|:") || !has_list)?;
    let found = body(input, &heading)?;
    Ok((heading, found))
}

/// `Draw a card when it enters an enemy base`.
fn trigger_last(input: &mut Input<'_>) -> Parsed<(Heading, Vec<Effect>)> {
    const OPENINGS: &str = "when|after|at|each|during|if|on|per / the first time";
    let (words, reached) = (input.input, &input.state.context.reached);
    for split in 1..words.len() {
        let (mut tail, before) =
            (Input { input: &words[split..], state: input.state.clone() }, reached.get());
        let found = is_next(&tail, OPENINGS).then(|| heading(&mut tail).ok()).flatten();
        has(&mut tail, ",? for? free");
        reached.set(before);
        let Some(heading) = found.filter(|_| tail.input.is_empty() || limit_ends(&tail)) else { continue };
        let mut head = Input { input: &words[..split], state: tail.state.clone() };
        scope(&mut head).is_untimed = true;
        // In `repair a unit when it returns`, `it` could be that unit.
        let has_pronoun = words.get(split + 1).is_some_and(|word| word.standard == "it");
        let names_cards =
            |effect: &&Effect| matches!(effect.object().0, Some(Cards::Each(_) | Cards::Pick(..)));
        if let Ok(found) = body(&mut head, &heading)
            && !(has_pronoun && Effect::flattened(&found).iter().any(names_cards))
            && terminated(phrase(",?"), end).parse_next(&mut head).is_ok()
        {
            scope(&mut head).is_untimed = false;
            *input = Input { input: tail.input, state: head.state };
            return Ok((heading, found));
        }
    }
    some(None)
}

fn limit_ends(input: &Input<'_>) -> bool {
    (phrase(",?"), limit, end).parse_next(&mut input.clone()).is_ok()
}

fn body(input: &mut Input<'_>, heading: &Heading) -> Parsed<Vec<Effect>> {
    let Trigger::Card(subject, occurrence, _) = &heading.trigger else { return effects(input) };
    let is_destruction = [Occurrence::Destroyed, Occurrence::WouldBeDestroyed].contains(occurrence);
    require(is_destruction || !input.state.scope.is_prospective)?;
    let mut says_instead = is_destruction && has(input, "instead ,?");
    let mut found = effects(input)?;
    if is_destruction
        && has(
            input,
            "instead / instead of recycling|destroying it|them / instead of be? destroyed|recycled|discarded",
        )
    {
        says_instead = true;
        found.extend(maybe(input, preceded(phrase(",? and"), effects)).unwrap_or_default());
    }
    let own = if let Cards::The(card) = subject { *card } else { Referent::Subject };
    let fetches = |effect: &Effect| matches!(effect, Effect::Send(None, Cards::The(card), _) if *card == own);
    let is_fetch = Effect::flattened(&found).into_iter().any(fetches);
    require(if *occurrence == Occurrence::WouldBeDestroyed {
        says_instead
    } else {
        !says_instead || is_fetch
    })?;
    // A trigger runs after the shot, so a bonus could not be meant for that shot as it seems to be.
    let is_bonus = |effect: &&Effect| matches!(effect, Effect::Lasting(standing, _) if matches!(&standing.change, Change::Figure(more) if more.figure == Figure::Damage));
    require(*occurrence != Occurrence::Shoots || !Effect::flattened(&found).iter().any(is_bonus))?;
    Ok(found)
}

/// Resources that are added while producing are production.
fn finish(heading: Heading, effects: Vec<Effect>) -> Parsed<Vec<Clause>> {
    let Heading { mut trigger, when, limit, is_each_turn, is_during } = heading;
    let adds_resources = |effect: &&Effect| {
        matches!(effect, Effect::Resources(Transfer { amount: _, from: None, to: Some(_) }))
    };
    if is_each_turn && Effect::flattened(&effects).iter().any(adds_resources) {
        trigger = Trigger::Time(Moment::Start(Stage::Produce), Players::You);
    }
    let (conditions, inner) = match &effects[..] {
        [Effect::If(conditions, inner)] => (&conditions[..], &inner[..]),
        _ => (&[][..], &effects[..]),
    };
    let standing = |subject, figure, amount: &Amount| {
        let change = Change::Figure(Adjustment::new(figure, Operation::Add(amount.clone())));
        tidy(Standing { when: [&when[..], conditions].concat(), subject, change })
            .map(|found| vec![Clause::Standing(found)])
    };
    if let (Trigger::Time(Moment::Start(Stage::Produce), Players::You), [Effect::Resources(transfer)], None) =
        (&trigger, inner, limit)
        && let Transfer { amount: Portion::Exactly(amount), from: None, to: Some(Affected::Cards(on)) } =
            transfer
        && !matches!(on, Cards::Pick(..))
    {
        return standing(Affected::Cards(on.clone()), Figure::Production, amount);
    }
    // Drawn as the step began, the card would only shorten the refill.
    require(
        !(is_during
            && matches!(
                (&trigger, inner),
                (Trigger::Time(Moment::Start(Stage::Cycle), _), [Effect::Draw(..)])
            )),
    )?;
    Ok(vec![Clause::Triggered(Arc::new(Triggered { when, trigger, effects, limit }))])
}

/// `When you repair a vehicle, it regains 4 instead of 2`: a change to the event, which is standing text.
pub(super) fn replacement(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let Heading { trigger, when, limit, is_each_turn: _, is_during: _ } =
        terminated(heading, phrase(",|:")).parse_next(input)?;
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
        let size =
            alt((prevented, preceded(phrase("reduce that|the|it damage? by"), number))).parse_next(input)?;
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
        phrase("you get|receive|gain its? full cost|price back? instead? of? half?")
            .map(whole(Figure::SaleValue, Operation::full_price())),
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
        | Figure::Purchases => false,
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

/// `Units damaged by this cannot move this turn`, `Anyone who shoots this takes 1 damage`.
pub(super) fn victims(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let victim =
        if has(input, "anyone|anything|whoever") { Filter::of(Noun::Card) } else { kind_of_card(input)? };
    let (occurrence, card) = alt((
        (phrase("that? be? damaged by / that? be? dealt damage by").value(Occurrence::Damages), single),
        (phrase("that? be? hit by").value(Occurrence::Hits), single),
        (phrase("that? shoot|attack|hit at|on?").value(Occurrence::IsShot), single),
        (phrase("that? move|moving past / that? pass|passing").value(Occurrence::MovesPast), single),
        (phrase("that damage|damaged / that deal damage to").value(Occurrence::IsDamaged), single),
    ))
    .parse_next(input)?;
    let other = (victim != Filter::of(Noun::Card)).then_some(Cards::Each(victim.clone()));
    let (trigger, named) = if occurrence == Occurrence::MovesPast {
        (Trigger::Card(Cards::Each(victim), occurrence, Some(Cards::The(card))), Referent::Subject)
    } else {
        (Trigger::Card(Cards::The(card), occurrence, other), Referent::Other)
    };
    // The rest is read with `it` for its subject.
    let words = [crate::card::text::outline::words_of("it"), input.input.to_vec()].concat();
    let mut rest = Input { input: &words, state: input.state.clone() };
    scope(&mut rest).name(Cards::The(named), None);
    let found = terminated(effects, end).parse_next(&mut rest)?;
    advance(input, words.len());
    finish(trigger.into(), found)
}

/// `Deals 1 damage to anything that shoots it`.
pub(super) fn retaliation(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    maybe(input, this);
    let (amount, ()) = (preceded(phrase("deal|do"), number), phrase("damage back? to")).parse_next(input)?;
    let victim = if has(input, "anyone|anything|whoever|whatever") {
        None
    } else {
        Some(Cards::Each(kind_of_card(input)?))
    };
    let occurrence = table(
        input,
        &[("that? shoot|attack|hit at|on?", Occurrence::IsShot), ("that? damage", Occurrence::IsDamaged)],
    )?;
    let card = if has(input, "it") { implied(input) } else { Cards::The(single(input)?) };
    finish(
        Trigger::Card(card, occurrence, victim).into(),
        vec![Effect::Damage(Amount::Fixed(amount), Cards::The(Referent::Other))],
    )
}

/// `Prevent the first 2 damage each clash`: a shield that each clash renews.
pub(super) fn shield(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    maybe(input, this);
    let (amount, ()) = (preceded(phrase("prevent|ignore the first"), number), phrase("point? of? damage"))
        .parse_next(input)?;
    let on = maybe(input, dealt_to).unwrap_or_else(|| implied(input));
    say(input, "each|per clash / in|during each clash")?;
    require(amount > 1 && [Referent::This, Referent::Host].map(Cards::The).contains(&on))?;
    finish(
        Trigger::Card(on.clone(), Occurrence::BeginsClash, None).into(),
        vec![Effect::Prevent(amount, on, Until::EndOfClash)],
    )
}

/// `Enters play with 3 charge counters`, `Comes with a Mite`.
pub(super) fn equipped(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    maybe(input, alt((this, phrase("it"))));
    say(input, "start|come|arrive|enter with / enter play with / come into play with")?;
    let own = Cards::The(Referent::This);
    let counters = (how_many, counter)
        .map(|(count, counter)| Effect::AddCounters(Amount::Fixed(count), counter, own.clone()));
    let stored = Some(Affected::Cards(Cards::The(Referent::Home)))
        .filter(|_| input.state.context.card.kind == Kind::Building);
    let resources = (how_many, phrase("resource")).verify_map(|(count, ())| {
        Some(Effect::Resources(Transfer {
            amount: Portion::Exactly(Amount::Fixed(count)),
            from: None,
            to: Some(stored.clone()?),
        }))
    });
    let effect =
        alt((terminated(alt((counters, resources)), phrase("on it / ")), tokens)).parse_next(input)?;
    // A starting building is never bought, so its trigger would never run.
    require(!input.state.context.card.is_starting_building())?;
    finish(Trigger::Card(own, Occurrence::Bought, None).into(), vec![effect])
}

/// `During your repair step, you may repair this once without paying`: a log writes that as a repair.
pub(super) fn free_repair(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let is_once = has(input, "once per|each turn ,?");
    say(input, "during|in your|the|each repair step ,? you may repair")?;
    let on = maybe(input, cards).unwrap_or_else(|| implied(input));
    let is_once = is_once | has(input, "once") | matches!(on, Cards::Pick(Quantity::Exactly(1), _));
    say(input, "for free / at no cost / without paying a|any? resource?")?;
    let on = if let Cards::Pick(Quantity::Exactly(1), filter) = on { Cards::Each(filter) } else { on };
    require(!matches!(on, Cards::Pick(..)))?;
    let free = Adjustment {
        first: is_once.then_some(Period::Turn),
        ..Adjustment::new(Figure::RepairPrice, Operation::Multiply(0))
    };
    Ok(vec![Clause::Standing(tidy(Standing::on(on, Change::Figure(free)))?)])
}
