//! Effects that send cards elsewhere: destroy, recycle, return, put into play, move.

use winnow::Parser;
use winnow::combinator::{opt, preceded};

use super::determiners::{cards, harmed};
use super::effects::actor;
use super::input::*;
use super::referents::players;
use super::standing::implied;
use crate::card::text::tree::*;

pub(super) fn send(input: &mut Input<'_>) -> Parsed<Effect> {
    let who = maybe(input, |input: &mut Input<'_>| {
        let who = players(input)?;
        has(input, "must / have to");
        require(who != Players::You).map(|()| who)
    });
    scope(input).has_actor = who.is_some();
    let words = input.input;
    let (cards, to) = longest(input, &[remove, put, leaves])?;
    scope(input).has_actor = false;
    let is_to_yours = says(taken(words, input), "your hand|deck|defender");
    // A card can only go to its owner's hand or deck, and another player only gives up cards of their own.
    require(!(is_to_yours && is_enemys(&cards, &input.state.scope)))?;
    require(
        who.is_none()
            || !matches!(&cards, Cards::Pick(_, filter) if filter.has(&Test::Yours) || filter.has(&Test::Enemy)),
    )?;
    let cards = match cards {
        // A player can only hold, put down or give up cards of their own.
        Cards::Pick(quantity, filter)
            if who.is_none()
                && (filter.zone == Zone::Hand || to == Destination::Play(None) || is_to_yours) =>
        {
            Cards::Pick(quantity, filter.yours_by_default())
        }
        Cards::The(_) | Cards::Each(_) | Cards::Pick(..) => cards,
    };
    if let Cards::Each(filter) | Cards::Pick(_, filter) = &cards {
        let is_there = matches!(
            (filter.zone, to),
            (Zone::Play, Destination::Play(_))
                | (Zone::Hand, Destination::Hand)
                | (Zone::OnDeck, Destination::OnDeck)
        );
        let is_hidden =
            filter.zone == Zone::Hand && (filter.has(&Test::Enemy) || matches!(cards, Cards::Each(_)));
        require(!is_there && !is_hidden)?;
    }
    Ok(Effect::Send(who, cards, to))
}

fn is_enemys(cards: &Cards, scope: &Scope) -> bool {
    match cards {
        Cards::Each(filter) | Cards::Pick(_, filter) => filter.has(&Test::Enemy),
        Cards::The(Referent::Other) => true,
        Cards::The(Referent::Subject) => scope.has_enemy_subject,
        Cards::The(Referent::Chosen) => scope.has_picked_enemy,
        Cards::The(Referent::This | Referent::Host | Referent::Home) => false,
    }
}

fn remove(input: &mut Input<'_>) -> Parsed<(Cards, Destination)> {
    actor(input);
    let rows = [
        ("destroy", (Destination::Destroyed, false)),
        ("sacrifice", (Destination::Destroyed, true)),
        ("recycle|discard / throw away", (Destination::Recycled, false)),
    ];
    // The game has no discard pile, so the word is read only for cards in hand, which can go nowhere else.
    let is_discard = is_next(input, "discard|throw");
    let (to, is_own) = table(input, &rows)?;
    let is_bare = is_next(input, "a|1|2|3|4|5 card / up to 1|2|3|4|5 card");
    // In `discard 1`, and in `draw 2 cards and recycle 1`, the number could be nothing but cards.
    if (is_discard || to == Destination::Recycled && input.state.scope.has_looked)
        && is_next(input, "1|2|3")
        && input.input.get(1).is_none_or(|word| [",", ":", "and", "to"].contains(&&*word.standard))
    {
        return Ok((
            Cards::Pick(
                Quantity::Exactly(number(input)?),
                Filter { zone: Zone::Hand, ..Filter::of(Noun::Card) },
            ),
            to,
        ));
    }
    let cards = match if to == Destination::Destroyed && !is_own { harmed(input)? } else { cards(input)? } {
        // `Recycle a card` is the cycle step's phrase, so the card comes from the hand.
        Cards::Pick(quantity, filter)
            if is_bare && to == Destination::Recycled && filter == Filter::of(Noun::Card) =>
        {
            Cards::Pick(quantity, Filter { zone: Zone::Hand, ..filter })
        }
        Cards::Pick(quantity, filter) if is_own && !input.state.scope.has_actor => {
            Cards::Pick(quantity, filter.with(Test::Yours))
        }
        cards @ (Cards::The(_) | Cards::Each(_) | Cards::Pick(..)) => cards,
    };
    require(!is_discard || matches!(&cards, Cards::Pick(_, filter) if filter.zone == Zone::Hand))?;
    Ok((cards, to))
}

fn destination(input: &mut Input<'_>) -> Parsed<Destination> {
    let to = table(
        input,
        &[
            (
                "back? to|in|into|on your|their|its? owner? 's? hand / back? to the hand of its|their owner",
                Destination::Hand,
            ),
            ("back? to? on deck / back? in|into|to your|the on deck area", Destination::OnDeck),
            (
                "back? in|into|to play / in|into your defender area / back? in|into your base / back",
                Destination::Play(None),
            ),
            ("back? on|at|to the bottom of your|its|their owner? 's? unit? deck", Destination::Recycled),
        ],
    )?;
    if to != Destination::Play(None) {
        return Ok(to);
    }
    has(input, ",? without paying its|their|the cost / ,? without paying for it|them");
    has(input, "with all of? its|his|her energy / with|at full energy / undamaged");
    Ok(Destination::Play(
        maybe(input, (phrase("with|at"), number, phrase("energy left|remaining?")))
            .map(|(_, energy, ())| energy),
    ))
}

fn put(input: &mut Input<'_>) -> Parsed<(Cards, Destination)> {
    actor(input);
    let is_return = table(input, &[("put|bring|move|take|stick", false), ("return|send", true)])?;
    match (cards(input)?, maybe(input, destination)) {
        (cards, Some(to)) => Ok((cards, to)),
        // `On deck` was taken for where the card is. Only `return` says that it comes from play.
        (Cards::Pick(quantity, filter), None) if is_return && filter.zone == Zone::OnDeck => {
            Ok((Cards::Pick(quantity, Filter { zone: Zone::Play, ..filter }), Destination::OnDeck))
        }
        (_, None) => some(None),
    }
}

fn leaves(input: &mut Input<'_>) -> Parsed<(Cards, Destination)> {
    let cards = match maybe(input, cards) {
        Some(cards) => cards,
        None => {
            require(is_inflected(input) || is_next(input, "destroyed|recycled")).map(|()| implied(input))?
        }
    };
    if let Ok(to) = table(
        input,
        &[("die / be|get? destroyed", Destination::Destroyed), ("be|get? recycled", Destination::Recycled)],
    ) {
        return Ok((cards, to));
    }
    say(input, "return|go|come / be returned|put")?;
    Ok((cards, destination(input)?))
}

pub(super) fn movement(input: &mut Input<'_>) -> Parsed<Effect> {
    const HOME: &str = "back|straight? home / back? to your|its|their owner|own|home? 's? base|border / back? to a border at home";
    let (units, route) = if let Some(((), units)) =
        maybe(input, (phrase("you? move|return|send|push|chase"), cards))
    {
        (units, if has(input, HOME) { Route::Home } else { route(input)? })
    } else {
        let units =
            maybe(input, cards).map_or_else(|| require(is_inflected(input)).map(|()| implied(input)), Ok)?;
        (
            units,
            preceded(phrase("must? go|return|run|fly"), phrase(HOME)).value(Route::Home).parse_next(input)?,
        )
    };
    if let Cards::Each(filter) | Cards::Pick(_, filter) = &units {
        require(filter.zone == Zone::Play && !filter.nouns.contains(&Noun::Building))?;
    }
    Ok(Effect::Move(units, route))
}

pub(super) fn route(input: &mut Input<'_>) -> Parsed<Route> {
    if has(input, "to any|another other? space / anywhere") {
        has(input, "in|of your|its|the|that same? base / you like|want");
        return Ok(Route::Anywhere);
    }
    if has(input, "up to its|their speed") {
        return Ok(Route::AtSpeed);
    }
    let (is_most, spaces) = (opt(phrase("up to")).parse_next(input)?.is_some(), how_many(input)?);
    say(input, "building? space")?;
    has(input, "in either|any direction / left or right");
    Ok(if is_most { Route::UpTo(spaces) } else { Route::Exactly(spaces) })
}
