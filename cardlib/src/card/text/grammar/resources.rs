//! Effects on resources: gain, lose, steal, move and pay.

use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};

use super::amounts::{amount_of, scaled, scaled_later, value};
use super::determiners::{affected, harmed};
use super::effects::actor;
use super::input::*;
use super::referents::{is_they_a_player, players, single};
use crate::card::Kind;
use crate::card::text::tree::*;

const YOU: Affected = Affected::Players(Players::You);

pub(super) fn resources(input: &mut Input<'_>) -> Parsed<Effect> {
    longest(input, &[pay, gain, put, lose, take, tribute])
}

fn transfer(amount: Portion, from: Option<Affected>, to: Option<Affected>) -> Parsed<Effect> {
    Ok(Effect::Resources(Transfer { amount, from, to }))
}

pub(super) fn pay(input: &mut Input<'_>) -> Parsed<Effect> {
    say(input, "you? pay")?;
    price(input)
}

/// `2 resources from this building`.
pub(super) fn price(input: &mut Input<'_>) -> Parsed<Effect> {
    let (amount, ()) =
        alt(((number, phrase("resource?")), (how_many, phrase("resource")))).parse_next(input)?;
    let from = maybe(input, preceded(phrase("from"), single));
    has(input, "from any|your of? your? building");
    Ok(Effect::Pay(amount, from.map(|card| if card == Referent::This { Referent::Home } else { card })))
}

fn amount(input: &mut Input<'_>) -> Parsed<Amount> {
    let plus = signed.verify_map(|amount| u8::try_from(amount).ok());
    let extra = (
        alt((plus, preceded(phrase("a extra"), number), how_many)),
        phrase("extra|more|further? resource more?"),
    );
    match maybe(input, extra) {
        Some((count, ())) => Ok(scaled(input, count)),
        None => amount_of(input, "resource"),
    }
}

fn portion(input: &mut Input<'_>) -> Parsed<Portion> {
    if has(input, "all of? the|its|their|your? resource / each resource") {
        return Ok(Portion::All);
    }
    if has(input, "any number of resource") {
        return Ok(Portion::UpTo(99));
    }
    if has(input, "up to") {
        return (number, phrase("resource")).map(|(most, ())| Portion::UpTo(most)).parse_next(input);
    }
    amount(input).map(Portion::Exactly)
}

/// Buildings that can hold resources. One of a player's buildings is one of their own, unless it says not.
fn buildings(input: &Input<'_>, cards: Cards, is_gain: bool) -> Parsed<Affected> {
    let card = input.state.context.card;
    Ok(Affected::Cards(match cards {
        Cards::The(Referent::This) => {
            require(card.kind == Kind::Building).map(|()| Cards::The(Referent::Home))?
        }
        Cards::Pick(quantity, filter) if is_gain => Cards::Pick(quantity, filter.yours_by_default()),
        Cards::Each(ref filter) | Cards::Pick(_, ref filter) => {
            require(filter.is_of_buildings() || filter.nouns == [Noun::Card])?;
            cards
        }
        Cards::The(_) => cards,
    }))
}

fn destination(input: &mut Input<'_>) -> Parsed<Affected> {
    if has(input, "on? here") {
        return Ok(Affected::Cards(Cards::The(Referent::Home)));
    }
    say(input, "on|to|in|into")?;
    if !is_next(input, "1 of your own building") && has(input, "1 of yours / 1 of your own") {
        return Ok(Affected::Cards(Cards::Pick(
            Quantity::Exactly(1),
            Filter::of(Noun::Building).with(Test::Yours),
        )));
    }
    let mut described = input.clone();
    let found = affected(&mut described).and_then(|cards| buildings(&described, cards, true));
    // `On your buildings` leaves the player to share them out, where `on each` would not.
    if has(input, "your building|base / any of your building as you like|choose")
        && found.is_err() | (input.input.len() <= described.input.len())
    {
        return Ok(YOU);
    }
    *input = described;
    found
}

fn gain(input: &mut Input<'_>) -> Parsed<Effect> {
    if !is_next(input, "everyone")
        && !is_they_a_player(input)
        && let Some((on, ())) = maybe(input, (affected, phrase("each? gain|get|receive|produce")))
    {
        let to = match on {
            Cards::The(Referent::This) if input.state.context.card.kind != Kind::Building => {
                return some(None);
            }
            on @ (Cards::The(_) | Cards::Each(_) | Cards::Pick(..)) => buildings(input, on, true)?,
        };
        return transfer(Portion::Exactly(amount(input)?), None, Some(to));
    }
    let who = maybe(input, players);
    if let Some((amount, to)) =
        maybe(input, (preceded(phrase("take"), amount), preceded(phrase("and put it|them"), destination)))
    {
        return require(who.is_none_or(|who| who == Players::You))
            .and_then(|()| transfer(Portion::Exactly(amount), None, Some(to)));
    }
    // A player can gain nothing but resources.
    let has_resources =
        input.state.scope.has_resources || is_next(input, "gain") && (who.is_some() || !is_inflected(input));
    // With no source named, to take resources is to gain them.
    let is_taken = maybe(&mut input.clone(), (phrase("take"), amount, end)).is_some() && has(input, "take");
    require(is_taken || has(input, "gain|get|collect|receive|win") || who.is_none() && is_signed(input))?;
    let bare = terminated(number, end).verify(|_| has_resources).map(Amount::Fixed);
    let amount = alt((amount, value, bare)).parse_next(input)?;
    has(input, "back");
    has(input, "in resource");
    let to = maybe(input, destination).filter(|_| who.is_none_or(|who| who == Players::You));
    transfer(
        Portion::Exactly(scaled_later(input, amount)),
        None,
        Some(to.unwrap_or(Affected::Players(who.unwrap_or(Players::You)))),
    )
}

fn put(input: &mut Input<'_>) -> Parsed<Effect> {
    actor(input);
    if has(input, "distribute|divide|split|spread") {
        let amount = terminated(
            amount,
            phrase("among|between|across your building / among|between|across building you control"),
        )
        .parse_next(input)?;
        has(input, "as you choose|like|wish");
        return transfer(Portion::Exactly(amount), None, Some(YOU));
    }
    say(input, "put|add")?;
    let (amount, to) = (terminated(amount, phrase("back?")).parse_next(input)?, destination(input)?);
    transfer(Portion::Exactly(scaled_later(input, amount)), None, Some(to))
}

fn lose(input: &mut Input<'_>) -> Parsed<Effect> {
    if !is_next(input, "everyone")
        && !is_they_a_player(input)
        && let Some((from, ())) = maybe(input, (harmed, phrase("lose")))
    {
        let from = buildings(input, from, false)?;
        let amount = terminated(portion, phrase(",? if it have any / ")).parse_next(input)?;
        return transfer(amount, Some(from), None);
    }
    let who = maybe(input, players).unwrap_or(Players::You);
    say(
        input,
        if who == Players::You { "must? lose" } else { "must? lose|remove|discard / have to remove|discard" },
    )?;
    let amount = portion(input)?;
    let is_theirs =
        who != Players::You && has(input, "from a building they control / from 1|any? of? their building");
    let from = (!is_theirs).then(|| maybe(input, source)).flatten().unwrap_or(Affected::Players(who));
    transfer(amount, Some(from), None)
}

/// `its owner must pay you 1 resource`.
fn tribute(input: &mut Input<'_>) -> Parsed<Effect> {
    let who = terminated(players, phrase("must? pay|give you")).parse_next(input)?;
    require(who != Players::You)?;
    transfer(Portion::Exactly(amount(input)?), Some(Affected::Players(who)), Some(YOU))
}

fn source(input: &mut Input<'_>) -> Parsed<Affected> {
    say(input, "from|on|off of?")?;
    longest(
        input,
        &[
            |input| players(input).map(Affected::Players),
            |input| harmed(input).and_then(|cards| buildings(input, cards, false)),
            |input| {
                say(input, "there")?;
                let (last, kind) = some(input.state.scope.named.last().cloned())?;
                require(kind == Some(Kind::Building)).map(|()| Affected::Cards(last))
            },
            |input| say(input, "here").map(|()| Affected::Cards(Cards::The(Referent::Home))),
        ],
    )
}

/// `steal`, `remove` and `move`.
fn take(input: &mut Input<'_>) -> Parsed<Effect> {
    #[derive(Clone, Copy, PartialEq)]
    enum Verb {
        Steal,
        Remove,
        Move,
    }
    actor(input);
    let is_taken = is_next(input, "take");
    let verb = table(
        input,
        &[("steal", Verb::Steal), ("remove|destroy", Verb::Remove), ("move|transfer|take", Verb::Move)],
    )?;
    let is_its = is_next(input, "all of? its");
    let (amount, was_doubtful) = (portion(input)?, input.state.scope.is_doubtful);
    let is_other = |(named, _): &(Cards, _)| *named == Cards::The(Referent::Other);
    let victim = if input.state.scope.named.iter().any(is_other) {
        Players::OwnerOf(Referent::Other)
    } else {
        Players::AnOpponent
    };
    let from = match maybe(input, source) {
        Some(from) => from,
        None if is_its => {
            require(verb == Verb::Steal && victim != Players::AnOpponent)?;
            Affected::Cards(Cards::The(Referent::Other))
        }
        None => require(verb == Verb::Steal).map(|()| Affected::Players(victim))?,
    };
    // In `move 1 resource from a building to it`, the two cannot be the same.
    scope(input).is_doubtful = was_doubtful;
    let another = |input: &mut Input<'_>| {
        require(!is_next(input, "to another friendly") || !matches!(from, Affected::Cards(Cards::The(_))))?;
        say(input, "to another 1? of? your|friendly? building?")?;
        let other = if let Affected::Cards(Cards::The(card)) = from { card } else { Referent::Chosen };
        let filter = Filter::of(Noun::Building).with(Test::Yours).with(Test::OtherThan(other));
        Ok(Affected::Cards(Cards::Pick(Quantity::Exactly(1), filter)))
    };
    let moved = preceded(phrase("and put|add it|them / "), alt((another, destination)));
    let verb = if verb != Verb::Remove && has(input, "and keep it|them for? yourself?") {
        Verb::Steal
    } else {
        verb
    };
    let to = match (verb, maybe(input, moved)) {
        (_, Some(to)) => Some(to),
        (Verb::Steal, None) => Some(YOU),
        (Verb::Remove, None) => None,
        (Verb::Move, None) => Some(require(is_taken && matches!(from, Affected::Players(_))).map(|()| YOU)?),
    };
    transfer(amount, Some(from), to)
}
