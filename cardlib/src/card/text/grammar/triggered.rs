//! Sentences with a trigger and its effects, in either order.

use std::sync::Arc;

use winnow::Parser;
use winnow::combinator::{preceded, terminated};

use super::abilities::limit;
use super::conditions::conditions;
use super::effects::effects;
use super::input::*;
use super::standing::tidy;
use super::triggers::{Heading, heading};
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
    if input.state.scope.is_own_turn && matches!(heading.trigger, Trigger::Card(_, _, _)) {
        heading.when.push(Condition::YourTurn);
    }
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
    let has_list = says(taken(words, input), ",");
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
            "instead / instead of recycling|destroying it|them / instead of be? destroyed|recycled|discarded / instead of removing it|he|her from the game",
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
pub(super) fn finish(heading: Heading, effects: Vec<Effect>) -> Parsed<Vec<Clause>> {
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
