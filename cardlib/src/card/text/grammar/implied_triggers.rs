//! Sentences that are run as triggers, though they are not worded as one: `Anyone who shoots this takes 1 damage`.

use winnow::Parser;
use winnow::combinator::{alt, delimited, opt, preceded, terminated};

use super::abilities::costs;
use super::amounts::counter;
use super::arithmetic::dealt_to;
use super::determiners::kind_of_card;
use super::effects::{actor, effects};
use super::input::*;
use super::referents::{single, this};
use super::standing::implied;
use super::tokens::tokens;
use super::triggered::finish;
use super::triggers::{Heading, heading};
use crate::card::Kind;
use crate::card::text::footprint::Footprint;
use crate::card::text::tree::*;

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
        (phrase("that?"), single, phrase("damage")).map(|((), card, ())| (Occurrence::Damages, card)),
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
    let (amount, ()) = (preceded(phrase("prevent|ignore the? first"), number), phrase("point? of? damage"))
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

/// `When this is destroyed, deal 2 damage to the unit that destroyed it`.
pub(super) fn revenge(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    const KILLER: &str = "the unit|card|enemy that destroyed it|he|her|this / whatever|whoever|that destroyed it|he|her|this / its|his|her|the? killer|destroyer";
    let found = terminated(heading, phrase(",|:?")).parse_next(input)?;
    let Trigger::Card(victim @ Cards::The(_), Occurrence::Destroyed, None) = found.trigger.clone() else {
        return some(None);
    };
    actor(input);
    let damage = preceded(phrase("deal|do?"), terminated(number, phrase("damage? to")));
    let damage = alt((damage.map(Some), phrase("destroy").value(None))).parse_next(input)?;
    let killer = if is_next(input, "the unit") { Noun::Unit } else { Noun::Card };
    require(found.alternative.is_none() && has(input, KILLER))?;
    let to = Cards::The(Referent::Subject);
    let effect = damage.map_or(Effect::Send(None, to.clone(), Destination::Destroyed), |damage| {
        Effect::Damage(Amount::Fixed(damage), to)
    });
    // The event's subject is now the other card, so a condition may speak only of this one.
    require(!Footprint::of_conditions(&found.when).mentions(Referent::Subject))?;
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
    let reversed =
        delimited(phrase("you must / you have to"), costs, (phrase("in? order? to buy|build|play"), this));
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
