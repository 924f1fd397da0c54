//! Sentences that hold while their card is in play: a subject, what is said of it, and when.

use winnow::Parser;
use winnow::combinator::{preceded, terminated};

use super::arithmetic::{add_to, counted_first, figure_of, multiply, reduce, subtract};
use super::changes::*;
use super::conditions::conditions;
use super::determiners::{any_cards, kind_of_card};
use super::economy::*;
use super::filters::{filter, tidied};
use super::input::*;
use super::keywords::keyword;
use super::permissions::{Predicate, permission};
use super::players::{ability_costs, about_players, about_your_cards, free_on_deck, repairs};
use super::referents::{it, one, possessive, single};
use super::shots::{dealt_less, excess, opening_target, prevent, protect, targets_only, unreduced};
use crate::card::text::tree::*;
use crate::card::text::word::Word;

/// One subject, with all that is said of it.
pub(super) fn statement(input: &mut Input<'_>) -> Parsed<Vec<Standing>> {
    let (words, anchor) = (input.input, input.state.scope.anchor);
    let mut said = longest(
        input,
        &[
            with_subject,
            without_subject,
            reduce,
            multiply,
            subtract,
            in_its_step,
            opening_target,
            figure_of,
            prevent,
            protect,
            targets_only,
            about_your_cards,
            about_players,
            counted_first,
            excess,
            unreduced,
            ability_costs,
            free_on_deck,
            repairs,
            add_to,
            no_attachments,
            dealt_less,
            with_two_subjects,
        ],
    )?;
    maybe(input, step.verify(|step| said.is_of(step)));
    has(input, "now / from now on / anymore");
    if let Some(place) = maybe(input, whereabouts) {
        let is_about_fighting = |standing: &Standing| match &standing.change {
            Change::Figure(adjustment) => {
                adjustment.figure <= Figure::Energy
                    || [Figure::DamageTaken, Figure::ShotDamageTaken].contains(&adjustment.figure)
            }
            change => {
                matches!(change, Change::Cannot(Activity::Shoot | Activity::BeShot | Activity::Move, _))
            }
        };
        require(said.verbs == 1 && said.standing.iter().all(is_about_fighting))?;
        said.standing.iter_mut().for_each(|standing| standing.when.push(place.clone()));
    }
    let is_of_manage = matches!(&said.standing[..], [only] if only.is_own_manage_cost());
    if is_of_manage && has(input, "while|when|if? it|this? card? be? on deck") {
        said.standing[0].when.push(Condition::OnDeck);
    }
    let (main, rest) = (taken(words, input), input.input);
    if let Some(when) = maybe(input, preceded(phrase(",? but?"), conditions)) {
        // After two verbs, a condition could belong to the last or to both.
        require(said.verbs == 1 && !when.contains(&Condition::Done))?;
        require(!said.has_unclear_condition(main, taken(rest, input)))?;
        said.standing.iter_mut().for_each(|standing| standing.when.extend(when.iter().cloned()));
    }
    if has(input, NOT_CUMULATIVE) {
        require(said.standing.iter_mut().all(stop_stacking))?;
    }
    // A cost with no owner is this player's, but `all units cost 1 more` must be meant for the others too.
    let is_tax = |standing: &Standing| matches!(&standing.change, Change::Figure(more) if more.figure == Figure::Cost && matches!(more.operation, Operation::Add(_)));
    let is_everyones =
        says(&main[..1.min(main.len())], "all|each") && !says(main, "your|you|friendly|enemy|opponent");
    require(!(is_everyones && said.standing.iter().any(is_tax)))?;
    scope(input).anchor = anchor;
    said.standing.into_iter().map(tidy).collect()
}

/// What a card says of its own manage cost, where the sentence has said that it is on deck.
pub(super) fn manage_on_deck(input: &mut Input<'_>) -> Parsed<Standing> {
    let said = longest(input, &[with_subject, without_subject, figure_of])?;
    let [cost] = some(<[_; 1]>::try_from(said.standing).ok())?;
    require(cost.is_own_manage_cost()).map(|()| Standing { when: vec![Condition::OnDeck], ..cost })
}

pub(super) const NOT_CUMULATIVE: &str = ",? not|non cumulative / ,? but? do not force / ,? no stacking";

/// Makes a change to a figure apply once, however many copies say it. Says whether it is such a change.
pub(super) fn stop_stacking(standing: &mut Standing) -> bool {
    let Change::Figure(adjustment) = &mut standing.change else { return false };
    adjustment.stacks = false;
    true
}

/// `at home`, `when it attacks`: where the card must be, after what is said of it.
fn whereabouts(input: &mut Input<'_>) -> Parsed<Condition> {
    let rows = [
        ("at home / in|inside|within your own? base", Test::InYourBase),
        ("when|while it|he|they attack", Test::Attacking),
        ("in|inside a? enemy 's? base / in a opponent 's base", Test::InEnemyBase),
    ];
    let test = table(input, &rows)?;
    require(input.input.is_empty() || is_next(input, ",|;|and|but"))?;
    Ok(Condition::Is(one(it(input)?)?, test))
}

#[derive(Debug, PartialEq)]
pub(super) struct Said {
    pub standing: Vec<Standing>,
    pub verbs: usize,
}

impl Said {
    pub fn of(input: &mut Input<'_>, cards: Cards, change: Change) -> Parsed<Self> {
        speak_of(input, &cards);
        Ok(Self { standing: vec![Standing::on(cards, change)], verbs: 1 })
    }

    /// Whether a condition after the `main` words could be taken in two ways.
    fn has_unclear_condition(&self, main: &[Word], condition: &[Word]) -> bool {
        // In `+2 damage against a building if it is guarded`, `it` could be either card.
        let is_pronoun = says(condition, "it|its") && says(main, "a") || says(condition, "they|their");
        self.standing.iter().any(|Standing { when: _, subject: _, change }| {
            // `Can shoot aircraft only if ...` is meant to forbid, and `can only shoot aircraft if ...` may be.
            let is_limit = matches!(change, Change::Only(_, _))
                || matches!(change, Change::May(Licence::Shoot(_))) && says(condition, "only");
            is_limit || is_pronoun && change.filters().next().is_some()
        })
    }

    /// Whether all that it does is to change these figures.
    fn is_of(&self, figures: &[Figure]) -> bool {
        self.standing
            .iter()
            .all(|standing| matches!(&standing.change, Change::Figure(new) if figures.contains(&new.figure)))
    }
}

/// From here on, `it` is the card that the text is being applied to.
pub(super) fn speak_of(input: &mut Input<'_>, cards: &Cards) {
    let card = if let Cards::The(card) = cards { *card } else { Referent::Subject };
    let is_plural =
        matches!(cards, Cards::Each(_)) && !is_inflected(input) && is_next(input, "get|gain|have|deal|take");
    let scope = scope(input);
    (scope.it, scope.is_doubtful, scope.is_plural) = (Some(Cards::The(card)), false, is_plural);
    if ![Referent::This, Referent::Host].contains(&card) {
        scope.anchor = Anchor::Unclear;
    }
}

fn predicate(input: &mut Input<'_>) -> Parsed<Predicate> {
    has(input, "each|all|both|now|always|permanently");
    let _ = is_next(input, "also get|gain|have") && has(input, "also");
    longest(
        input,
        &[
            |input| {
                adjustments(input)
                    .map(|found| found.into_iter().map(Change::Figure).collect::<Vec<_>>().into())
            },
            permission,
        ],
    )
}

/// What is said of some cards, with `and` between the verbs.
pub(super) fn predicates(input: &mut Input<'_>, cards: &Cards) -> Parsed<Said> {
    speak_of(input, cards);
    let is_gift = is_next(input, "have|get|gain");
    let mut each = vec![predicate(input)?];
    // A second verb has no subject of its own, but `+1 speed` alone would be read without one.

    let given = |input: &mut Input<'_>| {
        require(is_gift)?;
        preceded(phrase("and"), keyword)
            .map(|given| Predicate::from(vec![Change::Has(given)]))
            .parse_next(input)
    };
    while let Some(next) =
        maybe(input, preceded(phrase(",? and|but also? / ,"), predicate)).or_else(|| maybe(input, given))
    {
        each.push(next);
    }
    let verbs = each.len();
    let standing = each.into_iter().flat_map(|Predicate { when, changes }| {
        changes
            .into_iter()
            .map(move |change| Standing { when: when.clone(), ..Standing::on(cards.clone(), change) })
    });
    Ok(Said { standing: standing.collect(), verbs })
}

/// `the first vehicle you buy each turn`, or any other cards.
pub(super) fn subject(input: &mut Input<'_>) -> Parsed<(Cards, Option<Period>)> {
    let first = |input: &mut Input<'_>| {
        let is_yours = table(input, &[("the? first", false), ("your first", true)])?;
        let (filter, _) = filter(input)?;
        has(input, "bought");
        say(input, "each|per turn / on|in|during each|your of? your? turn")?;
        Ok((Cards::Each(if is_yours { filter.with(Test::Yours) } else { filter }), Some(Period::Turn)))
    };
    // What is said of a card's shots is said of the card.
    let shots = |input: &mut Input<'_>| {
        terminated(possessive, phrase("shot|attack"))
            .parse_next(input)
            .and_then(|card| require(is_next(input, "deal|do")).map(|()| card))
    };
    if let Some(card) = maybe(input, shots) {
        return Ok((Cards::The(card), None));
    }
    maybe(input, first).map_or_else(|| Ok((any_cards(input)?, None)), Ok)
}

pub(super) fn only_first(mut said: Said, first: Option<Period>) -> Parsed<Said> {
    for standing in said.standing.iter_mut().filter(|_| first.is_some()) {
        let Change::Figure(adjustment) = &mut standing.change else { return some(None) };
        require(adjustment.figure == Figure::Cost)?;
        adjustment.first = first;
    }
    Ok(said)
}

pub(super) fn with_subject(input: &mut Input<'_>) -> Parsed<Said> {
    // In shorthand, a unit speaks so of the building that it guards.
    let is_home = input.state.context.card.kind == crate::card::Kind::Unit
        && is_next(input, "guarded building")
        && !input.input[1].is_inflected;
    let (cards, first) = if is_home && has(input, "guarded building") {
        (Cards::The(Referent::Home), None)
    } else {
        subject(input)?
    };
    has(input, ":");
    only_first(predicates(input, &cards)?, first)
}

/// `This and the buildings next to it get +1 energy`.
fn with_two_subjects(input: &mut Input<'_>) -> Parsed<Said> {
    let first = Cards::The(terminated(single, phrase("and")).parse_next(input)?);
    speak_of(input, &first);
    let second = kind_of_card(input)?;
    // A card that is among both would get the change twice.
    require(second.tests.iter().any(|test| {
        matches!(
            test,
            Test::OtherThan(_)
                | Test::Related(Relation::Adjacent | Relation::Guarding | Relation::GuardedBy, _)
        )
    }))?;
    let mut said = predicates(&mut input.clone(), &first)?;
    said.standing.extend(predicates(input, &Cards::Each(second))?.standing);
    // A later `it` could be either.
    scope(input).it = None;
    Ok(said)
}

/// The card that a verb with no subject is about.
pub(super) fn implied(input: &Input<'_>) -> Cards {
    let own = if input.state.context.is_attachment { Referent::Host } else { Referent::This };
    Cards::The(input.state.scope.subject.unwrap_or(own))
}

pub(super) fn without_subject(input: &mut Input<'_>) -> Parsed<Said> {
    // `Gain 1 energy` and `Deal 1 extra damage` are orders to the player.
    require(
        is_inflected(input)
            || is_next(input, "sell value")
            || !is_next(input, "gain|lose|get|take|deal|repair|move|shoot|sell|use"),
    )?;
    let mut said = predicates(input, &implied(input))?;
    if let [Standing { when: _, subject, change: Change::Figure(adjustment) }] = &mut said.standing[..]
        && let Some(cards) = maybe(input, preceded(phrase("to|for|on"), any_cards))
    {
        let is_yours = matches!(&cards, Cards::Each(filter) if filter.has(&Test::Yours));
        require(adjustment.against.is_none() && (adjustment.figure != Figure::Damage || is_yours))?;
        has(input, EACH_PRODUCE);
        speak_of(input, &cards);
        *subject = Affected::Cards(cards);
        return Ok(said);
    }
    // An attachment pays its own price, and only words that name the host protect it from shots.
    for standing in &mut said.standing {
        let is_own = matches!(&standing.change, Change::Figure(adjustment) if [Figure::Cost, Figure::Manage, Figure::Production].contains(&adjustment.figure))
            || matches!(standing.change, Change::Cannot(Activity::BeBought, _))
            || standing.change == Change::Cannot(Activity::BeShot, None) && is_next(input, "while guarded");
        if is_own {
            standing.subject = Affected::Cards(Cards::The(Referent::This));
        }
    }
    if said.standing.iter().all(|standing| standing.subject == Affected::Cards(Cards::The(Referent::This))) {
        speak_of(input, &Cards::The(Referent::This));
    }
    Ok(said)
}

/// `Attachments cannot be placed on this`.
fn no_attachments(input: &mut Input<'_>) -> Parsed<Said> {
    say(
        input,
        "attachment cannot be put|bought on / nothing can|may be attached to / card cannot be attached to",
    )?;
    let cards = any_cards(input)?;
    Said::of(input, cards, Change::Cannot(Activity::HaveAttachments, None))
}

/// `In your produce step, this gets 2 resources instead of 1`: the opening words only say when production is.
fn in_its_step(input: &mut Input<'_>) -> Parsed<Said> {
    let figures = terminated(step, phrase(",|:")).parse_next(input)?;
    let said = longest(input, &[with_subject, about_players, about_your_cards, free_on_deck, repairs])?;
    require(said.is_of(figures)).map(|()| said)
}

/// A step of the turn, and the figures that count in that step alone.
fn step(input: &mut Input<'_>) -> Parsed<&'static [Figure]> {
    if has(input, EACH_PRODUCE) {
        return Ok(&[Figure::Production]);
    }
    say(input, "during|in your|the|each? friendly? / during|in each of your")?;
    let rows: [(&str, &[Figure]); 5] = [
        ("manage step", &[Figure::Manage, Figure::ManageBill, Figure::FreeOnDeck]),
        ("cycle step", &[Figure::HandSize]),
        ("repair step", &[Figure::RepairAmount, Figure::RepairPrice]),
        ("sell step", &[Figure::SaleValue]),
        ("micro step", &[Figure::Options, Figure::Purchases]),
    ];
    table(input, &rows)
}

/// Gives one tree to sentences that mean the same, and refuses those that cannot mean what they say.
pub(super) fn tidy(mut standing: Standing) -> Parsed<Standing> {
    let Affected::Cards(cards) = &mut standing.subject else { return Ok(standing) };
    if let Cards::Each(filter) | Cards::Pick(_, filter) = cards {
        for condition in
            standing.when.extract_if(.., |condition| matches!(condition, Condition::Is(Referent::Subject, _)))
        {
            if let Condition::Is(_, test) = condition {
                *filter = tidied(filter.clone().with(test));
            }
        }
    }
    let zone =
        if let Cards::Each(filter) | Cards::Pick(_, filter) = cards { filter.zone } else { Zone::Play };
    let Change::Figure(adjustment) = &mut standing.change else {
        return require(zone == Zone::Play).map(|()| standing);
    };
    let is_owed = [Figure::Cost, Figure::Manage].contains(&adjustment.figure);
    require(zone == Zone::Play || zone == Zone::OnDeck && is_owed)?;
    let may_be_first = [Figure::Cost, Figure::RepairPrice, Figure::DamageTaken, Figure::ShotDamageTaken];
    require(adjustment.first.is_none() || may_be_first.contains(&adjustment.figure))?;
    let is_of_store = [Figure::Production, Figure::Capacity].contains(&adjustment.figure);
    let is_priced = is_owed || [Figure::SaleValue, Figure::RepairPrice].contains(&adjustment.figure);
    match cards {
        Cards::The(card @ Referent::This) if is_of_store => *card = Referent::Home,
        Cards::Each(filter) | Cards::Pick(_, filter) if is_of_store => {
            require(filter.is_of_buildings() || filter.nouns == [Noun::Card])?;
        }
        Cards::Each(filter) if is_priced && !filter.tests.iter().any(is_placed) => {
            *filter = filter.clone().yours_by_default()
        }
        Cards::The(_) | Cards::Each(_) | Cards::Pick(..) => {}
    }
    if *cards == Cards::The(Referent::This)
        && adjustment.figure == Figure::Manage
        && !standing.when.contains(&Condition::OnDeck)
    {
        // In play a card owes nothing unless it says so. To say that it owes nothing is to speak of on deck.
        if standing.when.is_empty()
            && matches!(adjustment.operation, Operation::Multiply(0) | Operation::Set(Amount::Fixed(0)))
        {
            standing.when.push(Condition::OnDeck);
        } else if let Operation::Set(amount) = &adjustment.operation {
            adjustment.operation = Operation::Add(amount.clone());
        }
    }
    Ok(standing)
}

/// Whether a test says where the card stands, which leaves no doubt whose it is.
fn is_placed(test: &Test) -> bool {
    matches!(test, Test::Related(..) | Test::InYourBase)
}
