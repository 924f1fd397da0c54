//! Effects that last: `gets +2 damage until the end of the clash`, `prevent the next 3 damage`.

use std::sync::Arc;

use winnow::Parser;
use winnow::combinator::{alt, preceded, separated, terminated};

use super::changes::{adjustments, bonus_figure, bonus_list};
use super::determiners::cards;
use super::filters::filter;
use super::input::*;
use super::keywords::keyword;
use super::standing::{implied, statement, tidy};
use crate::card::text::footprint::Footprint;
use crate::card::text::tree::*;
use crate::card::text::word::Word;

fn duration(input: &mut Input<'_>) -> Parsed<Until> {
    // To some designers a battle is a clash, and to others the whole game.
    require(
        !is_next(input, "for the rest|remainder of the clash")
            || !input.input[5].written.eq_ignore_ascii_case("battle"),
    )?;
    table(
        input,
        &[
            (
                "until the? end of the|this|your? turn / for|during? this turn / until this|the turn end / until this|the turn be|'s over / for the rest|remainder of the|this turn",
                Until::EndOfTurn,
            ),
            (
                "until the? end of the|this|that? clash / for|during|in? this|that clash / for the clash",
                Until::EndOfClash,
            ),
            (
                "for the rest|remainder|duration of the|this|that clash / until the|this clash end|resolve / until the|this clash be over",
                Until::EndOfClash,
            ),
            ("until the? start? of? your next turn", Until::YourNextTurn),
            ("until the end of its|their owner? 's? next turn", Until::AfterItsNextTurn),
            ("permanently|forever / for the rest of the game / for as long as it be in play", Until::Always),
        ],
    )
}

/// `during its owner's next turn`, which is the same as until then for what a player does on their own turn.
fn next_turn(input: &mut Input<'_>) -> Parsed<()> {
    say(
        input,
        "during|on|in its|their owner? 's? next turn / during|in its|their owner? 's? next maintenance|repair|produce step",
    )
}

pub(super) fn lasting(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    if let Some(effect) = maybe(input, shoot_again) {
        return Ok(vec![effect]);
    }
    if let Some((cards, ())) = maybe(input, (cards, phrase("skip its|their? next produce|production step?")))
    {
        let none = Change::Figure(Adjustment::new(Figure::Production, Operation::Multiply(0)));
        return Ok(vec![Effect::Lasting(tidy(Standing::on(cards, none))?.into(), Until::AfterItsNextTurn)]);
    }
    if let Some(effects) = maybe(input, next_purchase) {
        return Ok(effects);
    }
    let leading = maybe(input, terminated(duration, phrase(",")));
    let words = input.input;
    let mut standing = alt((give, set, about_cards)).parse_next(input)?;
    if leading.is_some() {
        scope(input).until = leading;
    }
    let taken = taken(words, input);
    require(is_settled(input, &standing, taken))?;
    let is_of_own_turn = |standing: &Standing| {
        let activities = [Activity::BeRepaired, Activity::Maneuver, Activity::Attack, Activity::BeSold];
        matches!(&standing.change, Change::Cannot(activity, _) if activities.contains(activity))
            || matches!(&standing.change, Change::Figure(adjustment) if adjustment.figure == Figure::Production)
    };
    let next = |input: &mut Input<'_>| {
        // Production and repairs come so early in a turn that `next turn` can only be their player's.
        let is_early = |standing: &Standing| {
            !matches!(
                standing.change,
                Change::Cannot(Activity::Maneuver | Activity::Attack | Activity::BeSold, _)
            )
        };
        (standing.iter().all(is_of_own_turn)
            && (maybe(input, next_turn).is_some()
                || standing.iter().all(is_early) && has(input, "next turn")))
        .then_some(Until::AfterItsNextTurn)
    };
    let is_own = |standing: &Standing| match &standing.subject {
        Affected::Cards(Cards::Each(filter) | Cards::Pick(_, filter)) => filter.has(&Test::Yours),
        Affected::Cards(Cards::The(card)) => *card == Referent::This,
        Affected::Players(_) => false,
    };
    let own_next = |input: &mut Input<'_>| {
        (standing.iter().all(is_own) && has(input, "until the end of your next turn"))
            .then_some(Until::AfterItsNextTurn)
    };
    let until = match leading
        .or_else(|| maybe(input, duration))
        .or_else(|| next(input))
        .or_else(|| own_next(input))
        .or(input.state.scope.until)
    {
        Some(until) => until,
        None => {
            require(!has_later_duration(input))?;
            // With no end named, `deals 1 more` could be about one shot, and `gains 1 energy` a repair.
            let says = |wanted| says(taken, wanted);
            let is_signed = taken.iter().any(|word| word.signed().is_some());
            let is_of_turn = |standing: &Standing| matches!(&standing.change, Change::Figure(more) if [Figure::Options, Figure::Purchases].contains(&more.figure));
            let is_plain = says("longer|permanently|permanent|set")
                || is_signed && !says("deal|do|resource")
                || !is_signed && standing.iter().all(is_unmistakable);
            // `It has +1 damage for each counter` is standing text, and no gift made once.
            let is_order = taken.first().is_some_and(|verb| verb.standard == "gain" && !verb.is_inflected);
            let is_counted = says("for each") && !is_order;
            if standing.iter().all(is_of_turn) && !says("each|per") {
                Until::EndOfTurn
            } else {
                require(!input.state.scope.has_temporary_change || says("permanently|permanent"))?;
                require(is_plain && !says("have|per") && !is_counted).map(|()| Until::Always)?
            }
        }
    };
    // Every change after the first is about the cards that the first has picked.
    let first = standing.first().map(|first| first.subject.clone());
    for later in standing.iter_mut().skip(1) {
        if Some(&later.subject) == first.as_ref() && matches!(later.subject, Affected::Cards(Cards::Pick(..)))
        {
            later.subject = Affected::Cards(Cards::The(Referent::Chosen));
        }
    }
    Ok(standing.into_iter().map(|standing| Effect::Lasting(Arc::new(standing), until)).collect())
}

/// Whether it is clear which cards the changes point at, and will stay so for as long as they last.
fn is_settled(input: &Input<'_>, changes: &[Standing], words: &[Word]) -> bool {
    changes.iter().enumerate().all(|(at, Standing { when: _, subject, change })| {
        let counts = |card| Footprint::of_change(change).mentions(card);
        let is_fresh = matches!(subject, Affected::Cards(Cards::Each(_) | Cards::Pick(_, _)));
        // `It` could be the event's card, and after the first change an earlier pick is no longer known.
        let is_mistaken =
            counts(Referent::Subject) && input.state.scope.has_event && says(words, "it|its|them|their")
                || counts(Referent::Chosen) && at > 0;
        // A lasting change no longer knows the card that made it.
        let is_kept = |card| {
            card == Referent::Subject || card == Referent::Other && matches!(change, Change::Splash(_, _))
        };
        !(is_fresh && is_mistaken) && change.filters().flat_map(Filter::referents).all(is_kept)
    })
}

/// Whether the sentence goes on to name an end, which may be meant for its earlier changes too.
fn has_later_duration(input: &Input<'_>) -> bool {
    let from = |at: usize| Input { input: &input.input[at..], state: input.state.clone() };
    (0..input.input.len()).any(|at| duration(&mut from(at)).is_ok_and(|until| until != Until::Always))
}

fn is_unmistakable(standing: &Standing) -> bool {
    match &standing.change {
        Change::Has(_) | Change::Loses(_) | Change::Cannot(..) => true,
        Change::Figure(_)
        | Change::Only(..)
        | Change::May(_)
        | Change::ShotFirst { .. }
        | Change::Splash(..) => false,
    }
}

fn about_cards(input: &mut Input<'_>) -> Parsed<Vec<Standing>> {
    let before = input.state.scope.clone();
    scope(input).may_pick = true;
    // `Shoot twice this clash` is an order, so it is no sentence by itself.
    let ordered = |input: &mut Input<'_>| {
        require(is_next(input, "shoot|get|gain"))?;
        let own = implied(input);
        Ok(adjustments(input)?
            .into_iter()
            .map(|change| Standing::on(own.clone(), Change::Figure(change)))
            .collect())
    };
    let found: Vec<Standing> = alt((statement, ordered)).parse_next(input)?;
    input.state.scope = before;
    // A card that is yet to be bought cannot be picked.
    let is_of_purchase = |Standing { when: _, subject, change }: &Standing| {
        matches!(subject, Affected::Cards(Cards::Pick(_, _))) && change.is_of_purchase()
    };
    require(found.iter().all(|standing| standing.when.is_empty() && !is_of_purchase(standing)))
        .map(|()| found)
}

/// `give a unit +2 damage`.
pub(super) fn give(input: &mut Input<'_>) -> Parsed<Vec<Standing>> {
    let to = preceded(phrase("you? give|grant"), cards).parse_next(input)?;
    gifts(input, &to)
}

/// `+2 damage and Armor 1`, for these cards.
pub(super) fn gifts(input: &mut Input<'_>, to: &Cards) -> Parsed<Vec<Standing>> {
    let bonuses = |input: &mut Input<'_>| {
        Ok(bonus_list(input, None)?.into_iter().map(Change::Figure).collect::<Vec<_>>())
    };
    let gift = alt((bonuses, keyword.map(|keyword| vec![Change::Has(keyword)])));
    let each: Vec<Vec<_>> = separated(1.., gift, phrase("and")).parse_next(input)?;
    each.concat().into_iter().map(|change| tidy(Standing::on(to.clone(), change))).collect()
}

/// `set an enemy unit's damage to 1`.
fn set(input: &mut Input<'_>) -> Parsed<Vec<Standing>> {
    let after = (cards, phrase("'s"), bonus_figure).map(|(on, (), figure)| (on, figure));
    let before = (phrase("the"), bonus_figure, phrase("of"), cards).map(|((), figure, (), on)| (on, figure));
    let ((on, figure), to) =
        (preceded(phrase("set|change"), alt((after, before))), preceded(phrase("to"), number))
            .parse_next(input)?;
    // To set energy could be to set what is left of it.
    require(figure != Figure::Energy)?;
    Ok(vec![tidy(Standing::on(
        on,
        Change::Figure(Adjustment::new(figure, Operation::Set(Amount::Fixed(to)))),
    ))?])
}

fn shoot_again(input: &mut Input<'_>) -> Parsed<Effect> {
    let is_this = input.state.scope.is_doubtful && has(input, "it");
    let shooter = if is_this { None } else { maybe(input, cards) }.unwrap_or_else(|| implied(input));
    say(
        input,
        "may|can? immediately? shoot|attack again / may|can? immediately? shoot a second time / get a extra shot / get another shot",
    )?;
    has(input, "this clash");
    let more = Adjustment::new(Figure::Shots, Operation::Add(Amount::Fixed(1)));
    Ok(Effect::Lasting(Standing::on(shooter, Change::Figure(more)).into(), Until::EndOfClash))
}

/// `the next unit you buy this turn costs 1 less`.
fn next_purchase(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    say(input, "the|your next")?;
    let (filter, _) = filter(input)?;
    let is_timed = has(input, "this turn");
    let [adjustment] = some(<[_; 1]>::try_from(adjustments(input)?).ok())?;
    require(adjustment.figure == Figure::Cost && (is_timed || has(input, "this turn")))?;
    let standing = tidy(Standing::on(Cards::Each(filter), Change::Figure(adjustment)))?;
    Ok(vec![Effect::Lasting(standing.into(), Until::NextPurchase)])
}

pub(super) fn prevent(input: &mut Input<'_>) -> Parsed<Effect> {
    let amount = alt((
        (phrase("prevent the next"), number, phrase("damage")).map(|(_, amount, ())| Some(amount)),
        phrase("prevent all damage").value(None),
    ))
    .parse_next(input)?;
    let dealt_to = preceded(phrase("that? would? be? dealt|done? to"), cards);
    let taken_by = (phrase("that?"), cards, phrase("would? take")).map(|((), cards, ())| cards);
    let on = alt((dealt_to, taken_by)).parse_next(input)?;
    let until = maybe(input, duration).or(input.state.scope.until);
    let Some(amount) = amount else {
        // About any other cards, the words are standing text with an end.
        require(matches!(on, Cards::Pick(_, _)))?;
        let none = Adjustment::new(Figure::DamageTaken, Operation::Multiply(0));
        return Ok(Effect::Lasting(Standing::on(on, Change::Figure(none)).into(), some(until)?));
    };
    Ok(Effect::Prevent(amount, on, until.unwrap_or(Until::Always)))
}
