//! Sentences with a trigger, and those that only sound as if they had one.

use std::sync::Arc;

use winnow::Parser;
use winnow::combinator::{alt, delimited, opt, preceded, terminated};

use super::abilities::{costs, limit};
use super::amounts::counter;
use super::arithmetic::dealt_to;
use super::changes::{adjustments, difference, minimum, shift};
use super::conditions::conditions;
use super::effects::{actor, effects};
use super::filters::{cards, kind_of_card};
use super::input::*;
use super::referents::{referent, single, this};
use super::standing::{implied, tidy};
use super::tokens::tokens;
use super::triggers::{Heading, heading};
use crate::card::Kind;
use crate::card::text::footprint::mentions;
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
    let effects = if is_optional && !is_offered && effects != [Effect::Look] {
        vec![Effect::May(effects)]
    } else {
        effects
    };
    let mut clauses = finish(heading, effects)?;
    for clause in &mut clauses {
        if let Clause::Triggered(triggered) = clause {
            retime(Arc::make_mut(triggered), input.state.scope.is_prospective);
        }
    }
    Ok(clauses)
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
    const OPENINGS: &str = "when|after|at|each|during|if|on|per / the first time / for each destroy";
    let (words, reached) = (input.input, &input.state.context.reached);
    for split in 1..words.len() {
        let (mut tail, before) =
            (Input { input: &words[split..], state: input.state.clone() }, reached.get());
        let found = is_next(&tail, OPENINGS).then(|| heading(&mut tail).ok()).flatten();
        has(&mut tail, ",? for? free");
        let when = found.as_ref().and_then(|_| maybe(&mut tail, preceded(phrase(",?"), conditions)));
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
            && !(heading.is_each_turn && Effect::flattened(&found).into_iter().any(is_further_option))
            && terminated(phrase(",?"), end).parse_next(&mut head).is_ok()
        {
            scope(&mut head).is_untimed = false;
            *input = Input { input: tail.input, state: head.state };
            return Ok((heading, if let Some(when) = when { vec![Effect::If(when, found)] } else { found }));
        }
    }
    some(None)
}

/// A further option `each turn` is standing text, and no trigger.
fn is_further_option(effect: &Effect) -> bool {
    matches!(effect, Effect::Lasting(standing, _) if matches!(standing.subject, Affected::Players(_)))
}

fn limit_ends(input: &Input<'_>) -> bool {
    (phrase(",?"), limit, end).parse_next(&mut input.clone()).is_ok()
}

fn body(input: &mut Input<'_>, heading: &Heading) -> Parsed<Vec<Effect>> {
    let Trigger::Card(subject, occurrence, _) = &heading.trigger else { return effects(input) };
    let is_destruction = [Occurrence::Destroyed, Occurrence::WouldBeDestroyed].contains(occurrence);
    if input.state.scope.is_prospective && *occurrence == Occurrence::IsDamaged {
        return before_damage(input);
    }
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
    let survives =
        |effect: &Effect| matches!(effect, Effect::SetEnergy(1.., Cards::The(card)) if *card == own);
    // A card that has been destroyed can no longer be left with any energy.
    require(*occurrence != Occurrence::Destroyed || !found.iter().any(survives))?;
    require(if *occurrence == Occurrence::WouldBeDestroyed {
        says_instead || found.iter().any(survives)
    } else {
        !says_instead || is_fetch
    })?;
    // A trigger runs after the shot, so a bonus could not be meant for that shot as it seems to be.
    let is_bonus = |effect: &&Effect| matches!(effect, Effect::Lasting(standing, _) if matches!(&standing.change, Change::Figure(more) if more.figure == Figure::Damage));
    require(*occurrence != Occurrence::Shoots || !Effect::flattened(&found).iter().any(is_bonus))?;
    Ok(found)
}

/// What follows `would be dealt damage`. With `instead`, whatever is done takes the place of the damage.
fn before_damage(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    let is_early = has(input, "instead ,?");
    let mut found = effects(input)?;
    if (is_early || has(input, "instead")) && !redirects(&found) {
        found.push(Effect::If(vec![Condition::Done], vec![Effect::Redirect(None)]));
    }
    // After a roll or an offer, it is the next sentence that says what becomes of the damage.
    require(redirects(&found) || matches!(found.last(), Some(Effect::Roll(_) | Effect::May(_))))
        .map(|()| found)
}

fn redirects(effects: &[Effect]) -> bool {
    Effect::flattened(effects).iter().any(|effect| matches!(effect, Effect::Redirect(_)))
}

/// Text that redirects or prevents damage runs before that is dealt, whether or not it says `would`.
pub(super) fn retime(triggered: &mut Triggered, is_prospective: bool) {
    if let Trigger::Card(_, occurrence @ Occurrence::IsDamaged, _) = &mut triggered.trigger
        && (is_prospective || redirects(&triggered.effects))
    {
        *occurrence = Occurrence::WouldBeDamaged;
    }
}

/// Resources that are added while producing are production.
fn finish(heading: Heading, effects: Vec<Effect>) -> Parsed<Vec<Clause>> {
    let Heading { mut trigger, alternative, when, limit, is_each_turn, is_during } = heading;
    if let (Trigger::Card(cards, first, None), Some(second)) = (&trigger, alternative) {
        // A limit would be shared, and a sale recycles too, so that one event would count twice.
        require(
            limit.is_none()
                && !([*first, second].contains(&Occurrence::Sold)
                    && [*first, second].contains(&Occurrence::Recycled))
                && *first != second,
        )?;
        let each = |occurrence| {
            let trigger = Trigger::Card(cards.clone(), occurrence, None);
            Clause::Triggered(Arc::new(Triggered {
                when: when.clone(),
                trigger,
                effects: effects.clone(),
                limit,
            }))
        };
        return Ok(vec![each(*first), each(second)]);
    }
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
        phrase("you get|receive|gain its|the? full|whole cost|price back? instead? of? only? half?")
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

/// `Units damaged by this cannot move this turn`, `Anyone who shoots this takes 1 damage`.
pub(super) fn victims(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let victim =
        if has(input, "anyone|anything|whoever") { Filter::of(Noun::Card) } else { kind_of_card(input)? };
    if has(input, "that enter|invade your|this base / entering your|this base") {
        let trigger = Trigger::Card(Cards::Each(victim.with(Test::InYourBase)), Occurrence::Enters, None);
        return done_to(input, trigger, Referent::Subject);
    }
    let (occurrence, card) = alt((
        (phrase("that? be? damaged by / that? be? dealt damage by").value(Occurrence::Damages), single),
        (phrase("that? be? hit by").value(Occurrence::Hits), single),
        (phrase("that? be? shot at|on? by").value(Occurrence::Shoots), single),
        (phrase("that?"), single, phrase("hit")).map(|((), card, ())| (Occurrence::Hits, card)),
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
    done_to(input, trigger, named)
}

/// Reads the rest of the sentence with one of the event's cards for its subject.
fn done_to(input: &mut Input<'_>, trigger: Trigger, named: Referent) -> Parsed<Vec<Clause>> {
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

/// `When this is destroyed, deal 2 damage to the unit that destroyed it`.
pub(super) fn revenge(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    const KILLER: &str = "the unit|card|enemy that destroyed it|he|her|this / whatever|whoever|that destroyed it|he|her|this / its|his|her|the? killer|destroyer";
    let found = terminated(heading, phrase(",|:?")).parse_next(input)?;
    let Trigger::Card(victim @ Cards::The(_), Occurrence::Destroyed, None) = found.trigger.clone() else {
        return some(None);
    };
    actor(input);
    let damage = preceded(phrase("deal|do?"), terminated(number, phrase("damage to")));
    let damage = alt((damage.map(Some), phrase("destroy").value(None))).parse_next(input)?;
    let killer = if is_next(input, "the unit") { Noun::Unit } else { Noun::Card };
    require(found.alternative.is_none() && has(input, KILLER))?;
    let to = Cards::The(Referent::Subject);
    let effect = damage.map_or(Effect::Send(None, to.clone(), Destination::Destroyed), |damage| {
        Effect::Damage(Amount::Fixed(damage), to)
    });
    // The event's subject is now the other card, so a condition may speak only of this one.
    require(!mentions(&found.when, Referent::Subject))?;
    let trigger = Trigger::Card(Cards::Each(Filter::of(killer)), Occurrence::Destroys, Some(victim));
    finish(Heading { trigger, ..found }, vec![effect])
}

/// `When this moves, it deals 1 damage to each building that it passes`.
pub(super) fn passing(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let moves = Heading::from(Trigger::Card(implied(input), Occurrence::Moves, None));
    let found = maybe(input, terminated(heading, phrase(",|:"))).unwrap_or(moves.clone());
    require(found.trigger == moves.trigger && found.limit.is_none() && found.alternative.is_none())?;
    actor(input);
    let damage = preceded(phrase("deal|do"), terminated(number, phrase("damage to"))).parse_next(input)?;
    require(is_next(input, "each|all|any"))?;
    let passed =
        terminated(kind_of_card, phrase("that? it|he pass / that? it|he move|roll|fly|drive past|over"))
            .parse_next(input)?;
    let trigger = Trigger::Card(implied(input), Occurrence::MovesPast, Some(Cards::Each(passed)));
    finish(
        Heading { trigger, ..found },
        vec![Effect::Damage(Amount::Fixed(damage), Cards::The(Referent::Other))],
    )
}

/// `As an additional cost to buy this, sacrifice a unit`: it cannot be bought without one, and buying it takes one.
pub(super) fn further_cost(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let own = Cards::The(Referent::This);
    let opening = (
        phrase("as a extra cost to buy|build|play / in? order? to buy|build|play"),
        this,
        phrase(",? you? must? also|additionally?"),
    );
    let opening = alt((opening.void(), (opt(this), phrase("cannot be bought unless you")).void()));
    let reversed = delimited(phrase("you must"), costs, (phrase("in? order? to buy|build|play"), this));
    let paid = alt((preceded(opening, costs), reversed)).parse_next(input)?;
    let [Effect::Send(None, Cards::Pick(Quantity::Exactly(count), filter), to)] = &paid[..] else {
        return some(None);
    };
    // A card on deck counts itself among those there.
    require(filter.zone != Zone::OnDeck)?;
    let filter = if filter.zone == Zone::Play {
        filter.clone().with(Test::OtherThan(Referent::This))
    } else {
        filter.clone()
    };
    let lacks = Condition::Compare(Count::Cards(filter.clone()), Comparison::AtLeast(*count)).negated();
    let refusal =
        Standing { when: vec![lacks], ..Standing::on(own.clone(), Change::Cannot(Activity::BeBought, None)) };
    let payment = Effect::Send(None, Cards::Pick(Quantity::Exactly(*count), filter), *to);
    Ok([
        vec![Clause::Standing(refusal)],
        finish(Trigger::Card(own, Occurrence::Bought, None).into(), vec![payment])?,
    ]
    .concat())
}
