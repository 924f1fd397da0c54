//! `create two 1/3/1 Mutts`.

use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};

use super::amounts::scaled;
use super::effects::actor;
use super::filters::{colour, unit_type};
use super::input::*;
use super::referents::{family, quoted, spelling, this};
use crate::card::text::bearing::is_rules_word;
use crate::card::text::outline::words_of;
use crate::card::text::tree::{Cards, Effect, Referent, Token};
use crate::card::text::word::Word;
use crate::card::{Colour, Kind};

/// The most words in the name of a token that is no card of the set.
const NAME_WORDS: usize = 4;

pub(super) fn create(input: &mut Input<'_>) -> Parsed<Effect> {
    if input.state.scope.gone == Some(Referent::This)
        && input.state.scope.it == Some(Cards::The(Referent::This))
        && has(input, "replace it|he|her|this with")
    {
        return tokens(input);
    }
    actor(input);
    let is_put =
        table(input, &[("create|make|hatch|release / split into / leave behind", false), ("put", true)])
            .or_else(|error| {
                // Without `free`, to get a card could be to draw it.
                let is_gift =
                    input.input.get(2).is_some_and(|word| word.standard == "free") && has(input, "get");
                if is_gift { Ok(false) } else { Err(error) }
            })?;
    described(input, is_put)
}

/// `a Mite`, `two 1/3/1 Mutts`.
pub(super) fn tokens(input: &mut Input<'_>) -> Parsed<Effect> {
    described(input, false)
}

fn described(input: &mut Input<'_>, is_put: bool) -> Parsed<Effect> {
    let (words, count) = (input.input, how_many(input)?);
    has(input, "free|new");
    let kind = |input: &mut Input<'_>| maybe(input, alt((unit_type, colour)));
    let pair = maybe(input, slashed::<2>);
    let (mut figures, mut colour) = (maybe(input, slashed), kind(input));
    let name = name(input, count)?;
    figures = figures.or_else(|| maybe(input, slashed));
    colour = kind(input).or(colour);
    // A card that is put somewhere could be one from the hand.
    require(has(input, "unit? token") || !is_put)?;
    has(input, "unit");
    figures =
        figures.or_else(|| maybe(input, alt((slashed, preceded(phrase("with / that each? have"), listed)))));
    if let Some([damage, energy]) = pair {
        let speed = alt((
            preceded(phrase("with speed"), number),
            (phrase("with"), number, phrase("speed")).map(|((), speed, ())| speed),
        ))
        .parse_next(input)?;
        require(figures.replace([damage, speed, energy]).is_none())?;
    }
    colour = colour.or_else(|| kind(input));
    maybe(
        input,
        alt((
            phrase("here / in|into this|his|her space|force / into play"),
            (phrase("in front of / with"), this).void(),
        )),
    );
    let mut reminders = taken(words, input).iter().filter_map(|word| word.reminder.as_deref());
    if figures.is_none()
        && let Some((given, kind)) = reminders.find_map(|reminder| bracketed(input, reminder))
    {
        (figures, colour) = (Some(given), colour.or(kind));
    }
    let set = input.state.context.set;
    let card = set.id(&name).map(|id| &set[id]);
    require(card.map_or(figures.is_some(), |card| card.kind == Kind::Unit))?;
    Ok(Effect::Create(scaled(input, count), Token { name, figures, colour }))
}

fn name(input: &mut Input<'_>, count: u8) -> Parsed<String> {
    if let Some(name) = maybe(input, quoted) {
        return Ok(name);
    }
    let is_named = |word: &&Word| word.is_capitalised() && !is_rules_word(&word.standard);
    let (words, mut known) = (input.input, input.clone());
    let length = words.iter().take(NAME_WORDS).take_while(is_named).count();
    if let Ok((name, _)) = family(&mut known)
        && words.len() - known.input.len() >= length
    {
        *input = known;
        return Ok(name);
    }
    require(length > 0)?;
    advance(input, length);
    let name = spelling(&words[..length]);
    let is_plural = count > 1 && !is_next(input, "infantry|aircraft|vehicle|special? unit? token");
    Ok(name.strip_suffix('s').filter(|_| is_plural).unwrap_or(&name).to_owned())
}

fn slashed<const N: usize>(input: &mut Input<'_>) -> Parsed<[u8; N]> {
    word(input, |word| {
        let figures: Option<Vec<u8>> =
            word.standard.split('/').map(|part| part.parse().ok().filter(|&figure| figure <= 99)).collect();
        figures?.try_into().ok()
    })
}

/// `1 damage, 2 speed, and 1 energy`, `damage 1, speed 2, energy 1`.
fn listed(input: &mut Input<'_>) -> Parsed<[u8; 3]> {
    let mut figure = |name: &'static str| {
        has(input, ",? and|or?");
        alt((terminated(number, phrase(name)), preceded(phrase(name), number))).parse_next(input)
    };
    Ok([figure("damage")?, figure("speed")?, figure("energy")?])
}

/// A token's figures and type, from brackets that hold nothing else: `They are aircraft with 1 damage, ...`.
fn bracketed(outer: &Input<'_>, reminder: &str) -> Option<([u8; 3], Option<Colour>)> {
    let words = words_of(reminder);
    let input =
        &mut Input { input: &words, state: State { depth: outer.state.depth + 1, ..outer.state.clone() } };
    has(input, "they|it|each be|have a? / a");
    let kind =
        |input: &mut Input<'_>| maybe(input, terminated(alt((unit_type, colour)), phrase("unit? token?")));
    let before = kind(input);
    has(input, "unit? token? with|,|or?");
    let figures = alt((slashed, listed)).parse_next(input).ok()?;
    has(input, ",");
    let after = kind(input);
    end(input).ok().map(|()| (figures, before.or(after)))
}
