//! Effects on a card's energy: `deal 2 damage`, `repair it fully`, `prevent that damage`.

use winnow::Parser;
use winnow::combinator::{alt, delimited, preceded, terminated};

use super::amounts::{amount_of, scaled_later, value};
use super::determiners::{affected, harmed, kind_of_card};
use super::effects::{actor, remember};
use super::input::*;
use super::referents::{possessive, referent};
use crate::card::text::tree::*;

pub(super) fn deal(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    let hit = |input: &mut Input<'_>, noun: &'static str| {
        let amount = amount_of(input, noun)?;
        require(has(input, "back|each? to|on") || is_next(input, "all|each"))?;
        let targets = harmed(input)?;
        let effect = Effect::Damage(scaled_later(input, amount), targets);
        remember(input, &effect);
        Ok(effect)
    };
    actor(input);
    if let Some(((), amount, (), on)) =
        maybe(input, (phrase("put"), how_many, phrase("damage counter on"), harmed))
    {
        return Ok(vec![Effect::Damage(Amount::Fixed(amount), on)]);
    }
    let is_dealt = is_next(input, "deal");
    has(input, "deal|do|dealing");
    if let Some(((), targets, ())) = maybe(input, (phrase("damage to"), harmed, phrase("equal to"))) {
        return Ok(vec![Effect::Damage(value(input)?, targets)]);
    }
    // `Damage a unit by 2`.
    let size = terminated(number, phrase("damage?"));
    if let Some(((), on, (), amount)) =
        maybe(input, (phrase("damage|ping|zap"), harmed, phrase("by|for"), size))
    {
        return Ok(vec![Effect::Damage(Amount::Fixed(amount), on)]);
    }
    let has_attacker = input.state.scope.may_redirect || input.state.scope.is_shot_at;
    let back = alt((
        terminated(number, phrase("damage? back")),
        delimited(phrase("hit|shoot|strike back for"), number, phrase("damage?")),
    ));
    if has_attacker && let Some(amount) = maybe(input, terminated(back, end)) {
        return Ok(vec![Effect::Damage(Amount::Fixed(amount), Cards::The(Referent::Other))]);
    }
    let mut found = vec![hit(input, if is_dealt { "damage?" } else { "damage" })?];
    while let Some(next) =
        maybe(input, preceded(phrase(",? and / ,"), |input: &mut Input<'_>| hit(input, "damage?")))
    {
        found.push(next);
    }
    // `to that building and each unit guarding it`.
    let more = |input: &mut Input<'_>| preceded(phrase("and to?"), terminated(harmed, end)).parse_next(input);
    if let [Effect::Damage(amount, _)] = &found[..]
        && let Some(targets) = maybe(input, more)
    {
        found.push(Effect::Damage(amount.clone(), targets));
    }
    Ok(found)
}

/// The cards that something happens to. `Any unit` could be each or one, unless it is said where they stand.
pub(super) fn subject(input: &mut Input<'_>) -> Parsed<Cards> {
    if !is_next(input, "any") {
        return affected(input);
    }
    let filter = kind_of_card(input)?;
    require(filter.tests.iter().any(|test| matches!(test, Test::Related(..)))).map(|()| Cards::Each(filter))
}

pub(super) fn take_damage(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    let targets = maybe(input, subject).unwrap_or_else(|| super::standing::implied(input));
    say(input, "each|also|immediately? take|receive / be dealt")?;
    let amount = amount_of(input, "damage?")?;
    has(input, "each|back / right back");
    Ok(vec![Effect::Damage(amount, targets)])
}

pub(super) fn repair(input: &mut Input<'_>) -> Parsed<Effect> {
    longest(
        input,
        &[
            |input| {
                actor(input);
                let is_removal = table(input, &[("repair", false), ("remove", true)])?;
                has(input, "up to");
                let amount = if has(input, "all of? the|its? damage|energy") {
                    None
                } else {
                    Some(amount_of(input, if is_removal { "damage" } else { "energy|damage?" })?)
                };
                has(input, "on|from|to|of|,");
                let on = affected(input)?;
                Ok(Effect::Repair(amount.map(|amount| scaled_later(input, amount)), on))
            },
            |input| {
                actor(input);
                let is_full = has(input, "fully|completely");
                let on = preceded(phrase("repair"), affected).parse_next(input)?;
                if is_full
                    || has(
                        input,
                        "fully|completely / back? to its? full energy? / all the way back? up? to? full?",
                    )
                {
                    return Ok(Effect::Repair(None, on));
                }
                has(input, "for|by|of");
                let amount = amount_of(input, "energy|damage?")?;
                let _ = matches!(on, Cards::Each(_)) && has(input, "each|apiece");
                Ok(Effect::Repair(Some(amount), on))
            },
            |input| {
                let on = match maybe(input, subject) {
                    Some(on) => on,
                    // `Repair 3` does not say what. `Heals 3` is about the card itself.
                    None => require(
                        is_inflected(input) || is_next(input, "full|fully|regain / repair back? to full"),
                    )
                    .map(|()| super::standing::implied(input))?,
                };
                if has(
                    input,
                    "full|fully repair / be fully|completely repaired / repair|regain back? to full energy? / repair fully / get all of? its|their|his|her energy back",
                ) {
                    return Ok(Effect::Repair(None, on));
                }
                require(
                    has(input, "each? repair|regain he|themselves? / be repaired / get back")
                        || is_next(input, "regen 1|2|3|4|5 energy") && has(input, "regen"),
                )?;
                if has(input, "all of? its|their|his|her? lost? energy|damage") {
                    return Ok(Effect::Repair(None, on));
                }
                has(input, "for|by|of / up to");
                Ok(Effect::Repair(Some(amount_of(input, "energy|damage?")?), on))
            },
            |input| {
                let (on, ()) = (affected, phrase("each? get")).parse_next(input)?;
                let (amount, ()) = (number, phrase("energy back")).parse_next(input)?;
                Ok(Effect::Repair(Some(Amount::Fixed(amount)), on))
            },
        ],
    )
}

/// `deal that damage to this instead`, `prevent that damage`.
pub(super) fn redirect(input: &mut Input<'_>) -> Parsed<Effect> {
    const DAMAGE: &str = "that|the|this damage / it";
    require(input.state.scope.may_redirect)?;
    if has(
        input,
        "prevent|ignore all? of? that|the damage / prevent|ignore it / that|the damage be not dealt / that|the damage be prevented|ignored",
    ) {
        return Ok(Effect::Redirect(None));
    }
    let is_said = has(input, "redirect|move|transfer that|the|this damage to / redirect it to");
    let to = if is_said {
        affected(input)?
    } else {
        let dealt = preceded(
            (phrase("deal|put|move|give|allocate|assign?"), phrase(DAMAGE), phrase("be? dealt? to|on")),
            affected,
        );
        let taken =
            terminated(preceded(phrase("have|make|let?"), affected), (phrase("take"), phrase(DAMAGE)));
        alt((dealt, taken)).parse_next(input)?
    };
    require(has(input, "instead / for it|he / in its|his|her put") || is_said)?;
    require(matches!(to, Cards::The(_) | Cards::Pick(Quantity::Exactly(1), _)))
        .map(|()| Effect::Redirect(Some(to)))
}

/// `it stays in play with 1 energy`, `its remaining energy becomes 1`.
pub(super) fn set_energy(input: &mut Input<'_>) -> Parsed<Effect> {
    let stays = (
        referent,
        phrase("be|survive in? play? with|at / be left with|at / only? drop|go down? to"),
        number,
        phrase("energy left|remaining?"),
    );
    let becomes =
        (possessive, phrase("remaining|current energy become / remaining|current energy be set to"), number);
    let set = (phrase("set the remaining energy of"), affected, phrase("to"), number);
    alt((
        stays.map(|(on, (), energy, ())| Effect::SetEnergy(energy, on)),
        becomes.map(|(card, (), energy)| Effect::SetEnergy(energy, Cards::The(card))),
        set.map(|((), on, (), energy)| Effect::SetEnergy(energy, on)),
    ))
    .parse_next(input)
}
