//! What a trigger or an ability does, and how effects combine.

use std::sync::Arc;

use winnow::Parser;
use winnow::combinator::{alt, preceded, separated, terminated};

use super::abilities::costs;
use super::amounts::{amount_of, counter, scaled};
use super::conditions::conditions;
use super::determiners::affected;
use super::energy::{deal, redirect, repair, set_energy, subject, take_damage};
use super::input::*;
use super::referents::{players, referent, single, this};
use super::subjects::Subject;
use super::{chance, keywords, lasting, resources, tokens, zones};
use crate::card::Kind;
use crate::card::text::footprint::Footprint;
use crate::card::text::tree::*;
use crate::card::text::word::Word;

/// Words after an effect that only say what the rules do anyway.
const ASIDES: &str = ",? for? free / ,? at no cost / immediately / right away / at once / ,? even if it|they be engaged \
    / ,? even if|when|while engaged / ,? engaged or not / ,? even if there be no clash / ,? if able|possible / too / as well / in return / free of charge / instantly / automatically / as a? reward";

/// Effects to the end of the sentence. `you may` and `if` govern all that follows them.
pub(super) fn effects(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    has(input, "then|also|additionally|afterward ,? / in addition ,");
    if has(input, "otherwise ,? / if not ,") {
        return Ok(vec![Effect::If(vec![Condition::Done.negated()], effects(input)?)]);
    }
    if let Some(when) = maybe(input, terminated(conditions, phrase(",|:? then?"))) {
        return Ok(vec![Effect::If(when, effects(input)?)]);
    }
    if has(input, "choose 1 :") {
        let options: Vec<_> = separated(2.., alternative, phrase(",|;? or / ;")).parse_next(input)?;
        return Ok(vec![Effect::OneOf(options)]);
    }
    if let Some(period) = maybe(input, terminated(later, phrase(","))) {
        return Ok(vec![Effect::Later(period, Arc::new(effects(input)?))]);
    }
    if let Some(found) = maybe(input, optional) {
        return Ok(found);
    }
    if let Some(found) = maybe(input, alt((may_move, may_regain))) {
        return Ok(found);
    }
    let mut found = effect(input)?;
    if found.last().is_some_and(|last| matches!(last, Effect::Pay(..))) && has(input, "to") {
        return Ok([found, effects(input)?].concat());
    }
    if let Some(price) = maybe(input, preceded(phrase(",? unless you"), costs)) {
        // A card that is given as the price would take the place of an earlier pick.
        let picks = price.iter().any(|cost| matches!(cost.object().0, Some(Cards::Pick(_, _))));
        let points_back = found.iter().any(|effect| effect.object().0 == Some(&Cards::The(Referent::Chosen)));
        require(!(is_next(input, ",|and|then|;") || picks && points_back))?;
        return Ok(vec![Effect::May(price), Effect::If(vec![Condition::Done.negated()], found)]);
    }
    if let Some(when) = maybe(input, preceded(phrase(",?"), conditions)) {
        // The condition is looked at before the effect has picked anything.
        require(!Footprint::of_conditions(&when).mentions(Referent::Chosen))?;
        found = vec![Effect::If(when, found)];
        // What follows could be meant to hang on the same condition.
        return require(!is_next(input, ",|and|;")).map(|()| found);
    }
    // After another player's verb, the choice could be theirs.
    let is_own = input.state.scope.doer.is_none();
    if is_own
        && let Some(other) =
            maybe(input, preceded(phrase(",? or"), |input: &mut Input<'_>| apart(input, effect)))
    {
        // What follows could be meant for both choices.
        require(!is_next(input, ",|and|then|;"))?;
        return Ok(vec![Effect::OneOf(vec![found, other])]);
    }
    if matches!(found[..], [Effect::Choose(_)]) && has(input, ":") {
        return Ok([found, effects(input)?].concat());
    }
    let is_joined = is_next(input, "and") && !is_next(input, "and then|if|unless|while");
    let rest = maybe(input, preceded(phrase(",? and then? / ,? then / ,|;"), effects)).unwrap_or_default();
    // In `draw a card and gain 1 if this is guarded`, the condition could be meant for both.
    require(!(is_joined && matches!(rest[..], [Effect::If(_, _)])))?;
    follow(&mut found, &rest);
    Ok(found)
}

/// Adds later effects. A payment that `otherwise` follows is one that may be refused.
pub(super) fn follow(effects: &mut Vec<Effect>, more: &[Effect]) {
    let is_otherwise =
        matches!(more.first(), Some(Effect::If(when, _)) if when[..] == [Condition::Done.negated()]);
    if let Some(pay) = effects.pop_if(|last| is_otherwise && matches!(last, Effect::Pay(_, _))) {
        effects.push(Effect::May(vec![pay]));
    }
    effects.extend_from_slice(more);
}

/// Reads one of several choices, which no later words can point back to.
fn apart(input: &mut Input<'_>, rule: Rule<Vec<Effect>>) -> Parsed<Vec<Effect>> {
    let before = input.state.scope.clone();
    let found = rule(input)?;
    input.state.scope = before;
    Ok(found)
}

/// One option after `choose one`.
fn alternative(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    apart(input, |input| {
        let each: Vec<Vec<_>> = separated(1.., effect, phrase(",? and then? / ,? then")).parse_next(input)?;
        Ok(each.concat())
    })
}

fn optional(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    // `It may shoot again` allows something, and leaves no choice to make now.
    require(!is_next(input, "you may look") && lasting::lasting(&mut input.clone()).is_err())?;
    say(input, "you? may immediately|also? / you can / you also? get to / the player may")?;
    has(input, "have|elect to? / choose to|that");
    let first = effects(input)?;
    // `You may sacrifice a unit to draw a card`.
    let then =
        maybe(input, preceded(phrase("to"), effects)).map(|then| Effect::If(vec![Condition::Done], then));
    Ok([Effect::May(first)].into_iter().chain(then).collect())
}

/// `it may move 1 space`.
fn may_move(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    let (card, (), route) =
        (single, phrase("may|can immediately|then? move"), zones::route).parse_next(input)?;
    Ok(vec![Effect::May(vec![Effect::Move(Cards::The(card), route)])])
}

/// `one of your vehicles may regain 2 energy`.
fn may_regain(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    let (on, ()) = (subject, phrase("may|can regain|repair")).parse_next(input)?;
    let (amount, ()) = (number, phrase("energy")).parse_next(input)?;
    require(!is_next(input, "to|on|from|of"))?;
    has(input, ASIDES);
    Ok(vec![Effect::May(vec![Effect::Repair(Some(Amount::Fixed(amount)), on)])])
}

fn later(input: &mut Input<'_>) -> Parsed<Period> {
    table(
        input,
        &[
            ("at the? end of the|this|that? clash / after the|this clash", Period::Clash),
            ("at the? end of the|this? turn", Period::Turn),
        ],
    )
}

/// One verb's worth, with no `if` or `may`.
pub(super) fn effect(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    let is_yours = is_next(input, "you");
    let _ = has(input, "immediately")
        || !is_next(input, "you? must be|shoot|look|reveal|show") && has(input, "you? must then? / you then");
    let _ = is_next(input, "make your|a|each|target|that opponent|player") && has(input, "make");
    let (subject, words) = (Subject::next(input, is_yours)?, input.input);
    let found = longest(
        input,
        &[
            deal,
            take_damage,
            |input| repair(input).map(|effect| vec![effect]),
            |input| resources::resources(input).map(|effect| vec![effect]),
            |input| draw(input).map(|effect| vec![effect]),
            |input| zones::send(input).map(|effect| vec![effect]),
            |input| zones::movement(input).map(|effect| vec![effect]),
            lasting::lasting,
            |input| lasting::prevent(input).map(|effect| vec![effect]),
            |input| counters(input).map(|effect| vec![effect]),
            |input| tokens::create(input).map(|effect| vec![effect]),
            |input| other(input).map(|effect| vec![effect]),
            |input| keywords::part(input, effects),
            keywords::explained_verb,
            |input| chance::roll(input).map(|effect| vec![effect]),
            |input| redirect(input).map(|effect| vec![effect]),
            |input| set_energy(input).map(|effect| vec![effect]),
        ],
    )?;
    has(input, ASIDES);
    let is_vague = |effect: &Effect| matches!(effect.object(), (Some(Cards::Pick(_, filter)), _) if *filter == Filter::of(Noun::Card));
    require(!input.state.scope.has_looked || !found.iter().any(is_vague))?;
    require(!found.iter().any(|effect| is_futile(effect, input, taken(words, input))))?;
    found.iter().for_each(|effect| remember(input, effect));
    subject.remember(input, &found)?;
    let is_delayed = !input.state.scope.is_untimed;
    Ok(match is_delayed.then(|| maybe(input, later)).flatten() {
        Some(period) => vec![Effect::Later(period, Arc::new(found))],
        None => found,
    })
}

/// Whether an effect is on a card out of play, which can only be fetched. Its words must then mean something else.
fn is_futile(effect: &Effect, input: &Input<'_>, words: &[Word]) -> bool {
    let (scope, is_building) = (&input.state.scope, input.state.context.card.kind == Kind::Building);
    let is_gone = |card: Referent| {
        scope.gone == Some(card)
            || card == Referent::Home && is_building && scope.gone == Some(Referent::This)
    };
    match effect.object().0 {
        _ if matches!(effect, Effect::Send(_, _, _) | Effect::Choose(_)) => false,
        // An attachment with no energy leaves with its host.
        _ if matches!(effect, Effect::AttachTo(_)) => {
            is_gone(Referent::This) || is_gone(Referent::Host) && input.state.context.card.energy == 0
        }
        Some(Cards::The(card)) => {
            is_gone(*card) && (scope.is_on_deck || says(words, "it|its / that unit|building|card"))
        }
        Some(Cards::Pick(_, filter)) => filter.zone != Zone::Play,
        Some(Cards::Each(filter)) => filter.zone != Zone::Play && !matches!(effect, Effect::Lasting(_, _)),
        None => false,
    }
}

/// Lets later words point back to what an effect was about.
pub(super) fn remember(input: &mut Input<'_>, effect: &Effect) {
    let (cards, who) = effect.object();
    match cards {
        Some(Cards::The(Referent::Chosen)) | None => {}
        // In `destroy this and repair it`, `it` could be the card that was named before.
        Some(own @ Cards::The(Referent::This))
            if matches!(effect, Effect::Send(..)) && input.state.scope.it.as_ref() != Some(own) =>
        {
            scope(input).it = None;
        }
        Some(cards @ Cards::The(_)) => {
            let scope = scope(input);
            (scope.it, scope.is_doubtful) = (Some(cards.clone()), false);
        }
        Some(Cards::Each(filter) | Cards::Pick(_, filter)) => {
            let scope = scope(input);
            scope.name(Cards::The(Referent::Chosen), Some(filter));
            let is_in_play = if let Effect::Send(_, _, to) = effect {
                matches!(to, Destination::Play(_))
            } else {
                filter.zone == Zone::Play
            };
            if !is_in_play {
                (scope.gone, scope.is_on_deck) = (Some(Referent::Chosen), false);
            }
        }
    }
    // After these, `it` is most likely a card that no log shows.
    if matches!(effect, Effect::Look | Effect::Draw(..)) {
        let scope = scope(input);
        (scope.it, scope.has_looked) = (None, true);
        scope.named.retain(|_| *effect != Effect::Look);
    }
    if matches!(effect, Effect::Create(..)) {
        scope(input).name(Cards::The(Referent::Chosen), None);
    }
    if let Effect::AddCounters(_, counter, _) = effect {
        scope(input).counter = Some(counter.clone());
    }
    if matches!(effect, Effect::Lasting(_, until) if *until != Until::Always) {
        scope(input).has_temporary_change = true;
    }
    // A card that is fetched back is a new one.
    if matches!(effect, Effect::Send(_, Cards::The(_), Destination::Play(_))) {
        scope(input).name(Cards::The(Referent::Chosen), None);
    }
    if matches!(effect, Effect::Resources(_)) {
        scope(input).has_resources = true;
    }
    if who == Some(Players::AnOpponent) {
        scope(input).player = Some(Players::That);
    }
}

/// This card, or its host, as the one that acts. Nothing else can be told from this card's own act.
pub(super) fn actor(input: &mut Input<'_>) {
    let acts = |input: &mut Input<'_>| {
        if has(input, "you") {
            return Ok(());
        }
        let is_this = input.state.scope.is_doubtful && has(input, "it");
        require(is_this || [Referent::This, Referent::Host].contains(&single(input)?))
    };
    maybe(input, acts);
    has(input, "also|then|immediately");
}

fn draw(input: &mut Input<'_>) -> Parsed<Effect> {
    let who = maybe(input, players).unwrap_or(Players::You);
    say(input, "draw")?;
    // In `draw 1 and ...` the number could be nothing else.
    let extra = (how_many, phrase("extra|more card? / card?")).map(|(count, ())| count);
    let amount = match maybe(input, extra) {
        Some(count) => scaled(input, count),
        None => amount_of(input, "card")?,
    };
    has(input, "from the? top? of? your|their unit? deck");
    Ok(Effect::Draw(who, amount))
}

fn counters(input: &mut Input<'_>) -> Parsed<Effect> {
    let own = Cards::The(Referent::This);
    if has(input, "remove|pay") {
        if has(input, "them all? / all of them / those counter") {
            return Ok(Effect::RemoveCounters(None, some(input.state.scope.counter.clone())?, own));
        }
        let count = if has(input, "all of? the|its?") { None } else { Some(how_many(input)?) };
        let counter = counter(input)?;
        return Ok(Effect::RemoveCounters(
            count,
            counter,
            maybe(input, preceded(phrase("from|on"), affected)).unwrap_or(own),
        ));
    }
    let (count, counter, on) = if has(input, "you? put|add") {
        let (count, counter) = (how_many(input)?, counter(input)?);
        (
            count,
            counter,
            alt((preceded(phrase("on|to"), affected), phrase("here / ").value(own))).parse_next(input)?,
        )
    } else {
        let on = maybe(input, affected).unwrap_or(own);
        (preceded(phrase("get|gain"), how_many).parse_next(input)?, counter(input)?, on)
    };
    Ok(Effect::AddCounters(scaled(input, count), counter, on))
}

fn other(input: &mut Input<'_>) -> Parsed<Effect> {
    longest(
        input,
        &[
            |input| say(input, "you? immediately? win the? game?").map(|()| Effect::Win),
            |input| {
                preceded(phrase("you? choose|target"), affected)
                    .map(|cards| Effect::Choose(Affected::Cards(cards)))
                    .parse_next(input)
            },
            |input| {
                say(input, "you? choose a|1|target opponent / you? choose another player")
                    .map(|()| Effect::Choose(Affected::Players(Players::AnOpponent)))
            },
            |input| {
                (phrase("attach"), this, phrase("to"), affected)
                    .map(|(.., host)| Effect::AttachTo(host))
                    .parse_next(input)
            },
            |input| look(input).map(|()| Effect::Look),
        ],
    )
}

/// Looking at hidden cards, or showing them.
pub(super) fn look(input: &mut Input<'_>) -> Parsed<()> {
    let whose = |input: &mut Input<'_>| {
        let named = terminated(players, phrase("'s")).void();
        alt((
            phrase("any|a|target|each player 's / a|the? enemy 's? / the defending player 's / any 1? opponent 's / any"),
            named,
            phrase("your|their|his|her own? / his or her"),
        ))
        .parse_next(input)
    };
    maybe(input, alt((players.void(), referent.void())));
    say(input, "may|can|must? look|peek at / may|can|must? reveal|see / must? show you? / have to show you")?;
    if has(input, "hidden card") {
        return Ok(());
    }
    if has(input, "the hand card? of") {
        return players(input).map(drop);
    }
    if has(input, "the top") {
        maybe(input, number);
        say(input, "card? of")?;
        return (whose, phrase("unit? deck")).void().parse_next(input);
    }
    maybe(input, alt(((how_many, phrase("random? card at? random? from|in")).void(), phrase("the card in"))));
    (whose, phrase("hand to? you?")).void().parse_next(input)
}
