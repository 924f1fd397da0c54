//! Words that point at a card or player: `this`, its name, `it`, `that unit`, `each opponent`.

use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};
use winnow::error::EmptyError;

use super::input::*;
use crate::card::Kind;
use crate::card::text::bearing::is_rules_word;
use crate::card::text::spellings::singulars;
use crate::card::text::tree::{Cards, Players, Referent};
use crate::card::text::word::{OWN_NAME, QUOTED, Word};

/// The most words in a name that text can mention.
const NAME_WORDS: usize = 8;

/// What a card may call itself after `this`.
const THINGS: &str = "thing|ship|boat|vessel|tank|mech|robot|machine|wagon|cart|truck|car|drone|soldier|warrior|hero|character\
    |beast|monster|animal|dragon|tower|wall|fort|castle|house|factory|turret|station|hq|site|location";

pub(super) fn this(input: &mut Input<'_>) -> Parsed<()> {
    let Context { card, is_attachment, .. } = *input.state.context;
    if has(input, "this") {
        require(
            is_inflected(input)
                || !is_next(input, "turn|clash|game|step|force|base|space|ability|way|effect|damage"),
        )?;
        // On an attachment, `this unit` may as well be the host.
        let own_kind =
            if card.kind == Kind::Building { "building" } else { "unit|infantry|vehicle|aircraft" };
        let is_own_noun = |word: &Word| {
            input
                .state
                .context
                .name
                .last()
                .is_some_and(|last| last.standard == word.standard && !is_rules_word(&last.standard))
        };
        let named = usize::from(input.input.first().is_some_and(is_own_noun));
        advance(input, named);
        let is_thing = |input: &mut Input<'_>| !is_inflected(input) && has(input, THINGS);
        let _ = named > 0
            || has(input, "card|1|attachment")
            || !is_attachment && (has(input, own_kind) || is_thing(input));
        return Ok(());
    }
    if has(input, "he|her") {
        return Ok(());
    }
    let has_article = has(input, "the");
    if has(input, OWN_NAME) {
        return Ok(());
    }
    let name = input.state.context.name;
    let is_part = |words: &[Word]| {
        let is_same =
            |part: &[Word]| part.iter().zip(words).all(|(a, b)| a.written.eq_ignore_ascii_case(&b.written));
        let is_marked = words[0].is_capitalised() || has_article;
        let is_whole = words.len() == name.len() && words[0].is_capitalised();
        let is_distinct = is_whole || !words.iter().all(|word| is_rules_word(&word.standard));
        is_marked && is_distinct && name.windows(words.len()).any(is_same)
    };
    let most = name.len().min(input.input.len());
    let length = some((1..=most).rev().find(|&length| is_part(&input.input[..length])))?;
    // Another card's whole name is no short form of this one's.
    let mut named = input.clone();
    let is_another = family(&mut named).is_ok_and(|(other, _)| {
        other != card.name
            && named.input.len() <= input.input.len() - length
            && input.state.context.set.id(&other).is_some()
    });
    require(!is_another)?;
    advance(input, length);
    Ok(())
}

/// A card's name, a faction or a trait, and whether it is in the plural.
pub(super) fn family(input: &mut Input<'_>) -> Parsed<(String, bool)> {
    if let Ok(name) = quoted(input) {
        return Ok((name, false));
    }
    let (set, words) = (input.state.context.set, input.input);
    let first = some(words.first())?;
    require(
        first.written.starts_with(char::is_alphabetic)
            && (first.is_capitalised() || !is_rules_word(&first.standard)),
    )?;
    let find = |length: usize| {
        let written = spelling(&words[..length]);
        let card = |name: &str| set.id(name).map(|id| set[id].name.clone());
        let plural = || singulars(&written).find_map(|name| card(&name)).map(|name| (name, true));
        let other =
            || set.vocabulary().family(&written).map(|(name, is_plural)| (name.to_owned(), is_plural));
        Some((card(&written).map(|name| (name, false)).or_else(plural).or_else(other)?, length))
    };
    let is_named = |word: &&Word| {
        word.is_capitalised()
            || !is_rules_word(&word.standard)
            || ["of", "the", "'s"].contains(&&*word.standard)
    };
    let most = words.iter().take(NAME_WORDS).take_while(is_named).count();
    let (found, length) = some((1..=most).rev().find_map(find))?;
    advance(input, length);
    Ok(found)
}

/// Words as they were written, with a hyphen or a space where one stood between them.
pub(super) fn spelling(words: &[Word]) -> String {
    let mut written = String::new();
    for (at, word) in words.iter().enumerate() {
        written += word.joiner(at.checked_sub(1).map(|before| &words[before]));
        written += &word.written;
    }
    written
}

pub(super) fn quoted(input: &mut Input<'_>) -> Parsed<String> {
    word(input, |word| {
        let name = word.written.trim_matches(['"', '“', '”']).trim();
        (word.standard == QUOTED && !name.is_empty() && !name.ends_with('.')).then(|| name.to_owned())
    })
}

/// Cards that have been named already. There may be several, as in `those units`.
pub(super) fn referent(input: &mut Input<'_>) -> Parsed<Cards> {
    longest(
        input,
        &[
            |input| this(input).map(|()| Cards::The(Referent::This)),
            |input| {
                let fixed = table(
                    input,
                    &[
                        (
                            "the? attached|equipped card|unit|building / the? attached|equipped infantry|vehicle|aircraft unit? / the|its|this? host card|unit|building? / the|its bearer|wearer|wielder|holder",
                            Referent::Host,
                        ),
                        (
                            "the card|unit|building|ally that? it|this|he card? be attached to / the card|unit|building to that it|this card? be attached / the? attached unit or building",
                            Referent::Host,
                        ),
                        (
                            "this card 's building / its building / the building behind it|this|he|her",
                            Referent::Home,
                        ),
                        ("the triggering card", Referent::Subject),
                        ("the other card", Referent::Other),
                        ("the chosen card|unit|building", Referent::Chosen),
                    ],
                );
                fixed.map(Cards::The)
            },
            |input| {
                say(input, "the unit|building with|carrying|holding|wearing / whoever have|hold|carry|wear")?;
                require(has(input, "it") || this(input).is_ok())?;
                require(input.state.context.is_attachment).map(|()| Cards::The(Referent::Host))
            },
            |input| {
                let is_on_unit =
                    input.state.context.card.kind == Kind::Unit && !input.state.context.is_attachment;
                say(input, "the guarded")?;
                require(is_on_unit && !is_inflected(input) && has(input, "building"))
                    .map(|()| Cards::The(Referent::Home))
            },
            |input| {
                let Scope { is_plural, it: latest, .. } = &*input.state.scope;
                require(
                    !(*is_plural && *latest == Some(Cards::The(Referent::Subject)) && is_next(input, "it")),
                )?;
                // The brackets after a keyword that several cards are given may speak of them all.
                let is_plural = table(input, &[("it", false), ("they|them", input.state.depth == 0)])?;
                if let Some(cards) =
                    input.state.scope.they.clone().filter(|_| {
                        is_plural && it(input).ok().is_none_or(|it| it == Cards::The(Referent::This))
                    })
                {
                    return Ok(cards);
                }
                it(input).and_then(|cards| {
                    require(!is_plural || cards != Cards::The(Referent::This)).map(|()| cards)
                })
            },
            that,
        ],
    )
}

pub(super) fn it(input: &Input<'_>) -> Parsed<Cards> {
    some(input.state.scope.it.clone().filter(|_| !input.state.scope.is_doubtful))
}

/// Reads a condition or a count, in which `it` could be either of two cards.
pub(super) fn examined<'a, T>(
    input: &mut Input<'a>,
    mut rule: impl Parser<Input<'a>, T, EmptyError>,
) -> Parsed<T> {
    if !input.state.scope.has_rival {
        return rule.parse_next(input);
    }
    let before = input.state.scope.clone();
    // Only the card that was destroyed is spoken of in the past, or has a cost worth asking for.
    let was = |word: &Word| ["was", "wasn't", "had"].contains(&&*word.written);
    let is_victims = |pair: &[Word]| {
        says(&pair[..1], "it|its") && (was(&pair[1]) || says(&pair[1..], "cost|printed|full"))
    };
    if input.input.windows(2).take(4).any(is_victims) {
        scope(input).name(Cards::The(Referent::Other), None);
    } else {
        scope(input).is_doubtful = true;
    }
    let found = rule.parse_next(input)?;
    input.state.scope = before;
    Ok(found)
}

/// The card that a bare `adjacent` or `in the same space` is measured from.
pub(super) fn anchor(input: &Input<'_>) -> Parsed<Referent> {
    match input.state.scope.anchor {
        Anchor::This => Ok(Referent::This),
        Anchor::Target(card) => Ok(card),
        Anchor::Unclear => some(None),
    }
}

fn that(input: &mut Input<'_>) -> Parsed<Cards> {
    let latest = |input: &Input<'_>, kind: Option<Kind>| {
        let fits = |(_, named): &&(Cards, Option<Kind>)| kind.is_none() || named.is_none() || *named == kind;
        let mut fitting = input.state.scope.named.iter().rev().filter(fits).map(|(cards, _)| cards.clone());
        let (last, earlier) = (some(fitting.next())?, fitting.next());
        // An event's two cards were named together, so neither is the later.
        let is_pair = last == Cards::The(Referent::Other) && earlier == Some(Cards::The(Referent::Subject));
        require(!is_pair).map(|()| last)
    };
    let is_named =
        |input: &Input<'_>, card| input.state.scope.named.iter().any(|(named, _)| *named == Cards::The(card));
    if !is_next(input, "the target force")
        && (has(input, "the|its|his|her|that target / whatever|what it|this shoot|hit at?")
            || is_next(input, "target 's") && has(input, "target"))
    {
        let target = [Referent::Chosen, Referent::Other].into_iter().find(|&card| is_named(input, card));
        return some(target).map(Cards::The);
    }
    // With no other card named, `the unit` is the one that the text is about.
    let Context { card, is_attachment, .. } = *input.state.context;
    let own = if card.kind == Kind::Unit { "the unit" } else { "the building" };
    let is_alone =
        input.state.scope.named.is_empty() && input.state.scope.it == Some(Cards::The(Referent::This));
    if is_alone
        && !is_attachment
        && input.input.get(1).is_some_and(|noun| !noun.is_inflected)
        && has(input, own)
    {
        return Ok(Cards::The(Referent::This));
    }
    say(input, "that|those|the")?;
    has(input, "destroyed|sacrificed|enemy|damaged|attacking");
    let kind = table(
        input,
        &[
            ("unit / infantry|vehicle|aircraft unit? / attacker|shooter", Some(Kind::Unit)),
            ("building", Some(Kind::Building)),
            ("card|enemy / unit or building", None),
        ],
    )?;
    latest(input, kind)
}

/// Exactly one card.
pub(super) fn single(input: &mut Input<'_>) -> Parsed<Referent> {
    one(referent(input)?)
}

pub(super) fn one(cards: Cards) -> Parsed<Referent> {
    if let Cards::The(card) = cards { Ok(card) } else { Err(EmptyError) }
}

/// `its`, `her`, `the target's`.
pub(super) fn possessive(input: &mut Input<'_>) -> Parsed<Referent> {
    if let Some(card) = maybe(input, terminated(single, phrase("'s"))) {
        return Ok(card);
    }
    if has(input, "his|her") {
        return Ok(Referent::This);
    }
    say(input, "its|their")?;
    one(it(input)?)
}

/// `this force`, `her force`, `a force containing this unit`: the card whose force it is.
pub(super) fn force(input: &mut Input<'_>) -> Parsed<Referent> {
    const CONTAINING: &str =
        "the? same force as|with / a|the|any force containing|with / a|the force that contain|include";
    let targets = |input: &mut Input<'_>| {
        let is_shot = input.state.scope.named.iter().any(|(named, _)| *named == Cards::The(Referent::Other));
        require(is_shot && has(input, "the? target force")).map(|()| Referent::Other)
    };
    let latest = |input: &mut Input<'_>| {
        say(input, "that force")?;
        one(input.state.scope.named.last().map_or_else(|| it(input), |(cards, _)| Ok(cards.clone()))?)
    };
    alt((
        preceded(phrase(CONTAINING), single),
        phrase("this force").value(Referent::This),
        |input: &mut Input<'_>| say(input, "the? same force").and_then(|()| anchor(input)),
        targets,
        latest,
        terminated(possessive, phrase("force")),
    ))
    .parse_next(input)
}

/// Whether a verb is next that a player could be the subject of.
pub(super) fn is_bare_verb(input: &Input<'_>) -> bool {
    const VERBS: &str = "draw|gain|get|collect|receive|lose|pay|give|discard|sacrifice|destroy|recycle|return|put|add\
        |remove|steal|take|move|reveal|look|deal|repair|create|choose|roll";
    is_next(input, VERBS)
}

/// Whether `they` is next, and means a player. A trigger's card is a single one.
pub(super) fn is_they_a_player(input: &Input<'_>) -> bool {
    let Scope { player, it, .. } = &*input.state.scope;
    is_next(input, "they") && player.is_some() && *it != Some(Cards::The(Referent::Chosen))
}

pub(super) fn players(input: &mut Input<'_>) -> Parsed<Players> {
    // In `its owner draws a card and gains 2`, the second verb keeps the first one's subject.
    if let Some((doer, true)) = input.state.scope.doer
        && is_inflected(input)
        && is_bare_verb(input)
    {
        scope(input).doer = None;
        return Ok(doer);
    }
    let owner = |input: &mut Input<'_>| {
        // Only another player's card has an owner worth naming, so `its` is never this card here.
        let before = std::mem::take(&mut scope(input).is_doubtful);
        let has_other = is_next(input, "its|their")
            && input.state.scope.named.iter().any(|(named, _)| *named == Cards::The(Referent::Other));
        let card = terminated(possessive, phrase("owner|player")).parse_next(input)?;
        let card = if has_other && card == Referent::This { Referent::Other } else { card };
        scope(input).is_doubtful = before;
        Ok(Players::OwnerOf(card))
    };
    if let Some(owner) = maybe(input, owner) {
        return Ok(owner);
    }
    // On an attachment, the owner could be its host's.
    if !input.state.context.is_attachment
        && !is_next(input, "the? owner of")
        && has(input, "the? owner / the? controlling player")
    {
        return Ok(Players::You);
    }
    if !is_next(input, "the player that|on|with|to") && has(input, "the player") {
        return Ok(input.state.scope.player.unwrap_or(Players::You));
    }
    if input.state.scope.player == Some(Players::That)
        && has(input, "that|the base 's owner / the? owner of that|the base")
    {
        return Ok(Players::That);
    }
    if has(input, "that player|opponent / they") {
        return some(input.state.scope.player);
    }
    if is_next(input, "your opponent") {
        let is_plural = input.input[1].is_inflected;
        advance(input, 2);
        return Ok(if is_plural {
            Players::Opponents
        } else {
            input.state.scope.player.unwrap_or(Players::AnOpponent)
        });
    }
    table(
        input,
        &[
            ("you", Players::You),
            (
                "each|all opponent / enemy player / each|all of your opponent / each|all? other player / opponent",
                Players::Opponents,
            ),
            ("each|all|both player / everyone|everybody", Players::Everyone),
            (
                "a|1|any|target opponent / another player / the other player / the opponent|enemy / the enemy player",
                Players::AnOpponent,
            ),
            ("the chosen player", Players::That),
        ],
    )
}
