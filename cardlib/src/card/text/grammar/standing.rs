//! Sentences that hold while their card is in play: a subject, what is said of it, and when.

use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};

use super::changes::*;
use super::conditions::conditions;
use super::filters::{any_cards, filter, in_front, kind_of_card};
use super::input::*;
use super::keywords::keyword;
use super::permissions::{CANNOT, Predicate, SHOOT, permission, shot_later};
use super::referents::{it, one, players, possessive, single, this};
use crate::card::text::tree::*;

/// One subject, with all that is said of it.
pub(super) fn statement(input: &mut Input<'_>) -> Parsed<Vec<Standing>> {
    let mut said = longest(
        input,
        &[
            with_subject,
            without_subject,
            reduce,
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
    has(input, "now / from now on");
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
    if let Some(when) = maybe(input, preceded(phrase(",? but?"), conditions)) {
        // After two verbs, a condition could belong to the last or to both.
        require(said.verbs == 1 && !when.contains(&Condition::Done))?;
        said.standing.iter_mut().for_each(|standing| standing.when.extend(when.iter().cloned()));
    }
    if has(input, NOT_CUMULATIVE) {
        require(said.standing.iter_mut().all(stop_stacking))?;
    }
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

/// `For each counter on this, it has +1 damage`.
fn counted_first(input: &mut Input<'_>) -> Parsed<Said> {
    let Amount::Counted(counted) = super::amounts::scaled(input, 1) else { return some(None) };
    has(input, ",");
    let mut said = longest(input, &[with_subject, without_subject])?;
    for standing in &mut said.standing {
        let Change::Figure(Adjustment {
            operation: Operation::Add(amount) | Operation::Subtract(amount),
            ..
        }) = &mut standing.change
        else {
            return some(None);
        };
        let Amount::Fixed(times) = *amount else { return some(None) };
        *amount = Amount::Counted(Counted { times, ..(*counted).clone() }.into());
    }
    Ok(said)
}

/// `Excess damage carries over to the building behind the target`.
fn excess(input: &mut Input<'_>) -> Parsed<Said> {
    say(input, "any|its? excess|overkill|leftover damage dealt? to? a? unit?")?;
    say(input, "carry|spill|roll over? to|on|into / go to / be dealt to")?;
    say(
        input,
        "the building behind it? / the building behind the|its target / the building behind that unit / the building it be guarding",
    )?;
    let behind = Filter::of(Noun::Building).with(Test::Related(Relation::GuardedBy, Referent::Other));
    Said::of(input, implied(input), Change::Splash(Splash::Excess, behind))
}

/// `Damage dealt by this cannot be reduced`.
fn unreduced(input: &mut Input<'_>) -> Parsed<Said> {
    let dealt_by = preceded(phrase("the? damage dealt|done by / the? damage from"), single);
    let card = alt((dealt_by, terminated(possessive, phrase("damage")))).parse_next(input)?;
    say(input, "cannot be reduced")?;
    Said::of(input, Cards::The(card), Change::May(Licence::Pierce(None)))
}

/// `Your abilities cost 1 less`, `Opponents must pay 1 more to use an ability`.
fn ability_costs(input: &mut Input<'_>) -> Parsed<Said> {
    let rows = [
        ("your ability cost / ability of your card cost", (Test::Yours, "resource? to? use?")),
        ("enemy ability cost / your? opponent 's ability cost", (Test::Enemy, "resource? to? use?")),
        ("you pay", (Test::Yours, "resource? to use a|any|each? ability / resource? for ability")),
        (
            "your? opponent must? pay / enemy player must? pay",
            (Test::Enemy, "resource? to use a|any|each? ability / resource? for ability"),
        ),
    ];
    let (side, ending) = table(input, &rows)?;
    let (size, is_less) = terminated(difference, phrase(ending)).parse_next(input)?;
    let change = Adjustment {
        least: minimum(input),
        ..Adjustment::new(Figure::AbilityCost, shift(Amount::Fixed(size), is_less))
    };
    let cards = Filter { zone: Zone::Play, nouns: vec![Noun::Card, Noun::Attachment], tests: vec![side] };
    Said::of(input, Cards::Each(cards), Change::Figure(change))
}

/// `The first 2 cards you have on deck have no manage cost`, `Reduce your total manage cost by 1`.
fn free_on_deck(input: &mut Input<'_>) -> Parsed<Said> {
    const CARDS: &str = "of? your? card that? you? have? on deck";
    const FREE: &str = "have|need|require no manage cost? / do not have|need|require a manage cost / be free to manage / cost nothing to manage";
    let first = |input: &mut Input<'_>| {
        let is_first = has(input, "the|your first");
        let count = some(maybe(input, preceded(phrase("up to / "), number)).or(is_first.then_some(1)))?;
        (phrase(CARDS), phrase(FREE)).map(|_| count).parse_next(input)
    };
    let waived = phrase(
        "you do|need not have|need? to? pay the|a? manage cost? for up? to? / you do|need not have|need? to? pay the|a? manage cost? for the first / ignore the manage cost of up? to?",
    );
    let total = phrase("reduce your total manage cost? by / your total manage cost? be reduced by");
    let (figure, operation) = if let Some(size) = maybe(input, preceded(total, number)) {
        (Figure::ManageBill, Operation::Subtract(Amount::Fixed(size)))
    } else {
        let count = alt((first, preceded(waived, terminated(number, phrase(CARDS))))).parse_next(input)?;
        (Figure::FreeOnDeck, Operation::Add(Amount::Fixed(count)))
    };
    has(input, "each|per turn");
    let change = Change::Figure(Adjustment::new(figure, operation));
    Ok(Said {
        standing: vec![Standing { when: Vec::new(), subject: Affected::Players(Players::You), change }],
        verbs: 1,
    })
}

#[derive(Debug, PartialEq)]
pub(super) struct Said {
    pub standing: Vec<Standing>,
    verbs: usize,
}

impl Said {
    fn of(input: &mut Input<'_>, cards: Cards, change: Change) -> Parsed<Self> {
        speak_of(input, &cards);
        Ok(Self { standing: vec![Standing::on(cards, change)], verbs: 1 })
    }

    /// Whether all that it does is to change these figures.
    fn is_of(&self, figures: &[Figure]) -> bool {
        self.standing
            .iter()
            .all(|standing| matches!(&standing.change, Change::Figure(new) if figures.contains(&new.figure)))
    }
}

/// From here on, `it` is the card that the text is being applied to.
fn speak_of(input: &mut Input<'_>, cards: &Cards) {
    let card = if let Cards::The(card) = cards { *card } else { Referent::Subject };
    let scope = scope(input);
    (scope.it, scope.is_doubtful) = (Some(Cards::The(card)), false);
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
fn subject(input: &mut Input<'_>) -> Parsed<(Cards, Option<Period>)> {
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

fn only_first(mut said: Said, first: Option<Period>) -> Parsed<Said> {
    for standing in said.standing.iter_mut().filter(|_| first.is_some()) {
        let Change::Figure(adjustment) = &mut standing.change else { return some(None) };
        require(adjustment.figure == Figure::Cost)?;
        adjustment.first = first;
    }
    Ok(said)
}

fn with_subject(input: &mut Input<'_>) -> Parsed<Said> {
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

/// `Infantry deal 1 less damage to this`: what this takes, and not what they deal to others.
fn dealt_less(input: &mut Input<'_>) -> Parsed<Said> {
    let (source, ()) = (kind_of_card, phrase("deal|do")).parse_next(input)?;
    let (size, is_less) = terminated(difference, phrase("damage to|against")).parse_next(input)?;
    let card = Cards::The(single(input)?);
    let against = (source != Filter::of(Noun::Card)).then_some(source);
    let change = Adjustment::new(Figure::ShotDamageTaken, shift(Amount::Fixed(size), is_less));
    Said::of(input, card, Change::Figure(Adjustment { against, ..change }))
}

/// The card that a sentence with no subject is about.
pub(super) fn implied(input: &Input<'_>) -> Cards {
    Cards::The(if input.state.context.is_attachment { Referent::Host } else { Referent::This })
}

fn without_subject(input: &mut Input<'_>) -> Parsed<Said> {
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

/// `Reduce the cost of each aircraft you buy by 1`.
fn reduce(input: &mut Input<'_>) -> Parsed<Said> {
    let is_less = table(input, &[("reduce|less|decrease", true), ("increase|raise", false)])?;
    let (blank, (cards, first)) = match maybe(input, incoming) {
        Some((blank, cards)) => (blank, (cards, None)),
        None => figure_and_cards(input)
            .map(|(figure, cards)| (Adjustment::new(figure, Operation::Halve), cards))?,
    };
    let size = preceded(phrase("by"), number).parse_next(input)?;
    let operation = shift(super::amounts::scaled(input, size), is_less);
    let least = minimum(input);
    let against = if blank.figure == Figure::Damage { target(input) } else { blank.against.clone() };
    let adjustment = Adjustment { operation, least, against, ..blank };
    only_first(Said::of(input, cards, Change::Figure(adjustment))?, first)
}

/// `Add 1 to the damage of your infantry`.
fn add_to(input: &mut Input<'_>) -> Parsed<Said> {
    let is_less = table(input, &[("add", false), ("subtract|deduct", true)])?;
    let size = terminated(number, phrase(if is_less { "from" } else { "to" })).parse_next(input)?;
    let (figure, (cards, first)) = figure_and_cards(input)?;
    speak_of(input, &cards);
    let operation = shift(super::amounts::scaled(input, size), is_less);
    let (least, against) = (minimum(input), (figure == Figure::Damage).then(|| target(input)).flatten());
    let adjustment = Adjustment { least, against, ..Adjustment::new(figure, operation) };
    only_first(Said::of(input, cards, Change::Figure(adjustment))?, first)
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

/// `Subtract 1 from all damage received`.
fn subtract(input: &mut Input<'_>) -> Parsed<Said> {
    let ((), size, (), (blank, cards)) =
        (phrase("subtract"), number, phrase("from"), incoming).parse_next(input)?;
    let adjustment =
        Adjustment { operation: Operation::Subtract(Amount::Fixed(size)), least: minimum(input), ..blank };
    Said::of(input, cards, Change::Figure(adjustment))
}

/// `all damage that this takes from infantry`, as an adjustment whose operation is still to be read.
fn incoming(input: &mut Input<'_>) -> Parsed<(Adjustment, Cards)> {
    let is_incoming =
        table(input, &[("all|the|any? incoming damage", true), ("all|the|any? damage", false)])?;
    let cards = match maybe(input, dealt_to) {
        Some(cards) => cards,
        None => require(
            has(input, "received|taken")
                || is_incoming
                || is_next(input, "from infantry|aircraft|vehicle|building|ground|shot"),
        )
        .map(|()| implied(input))?,
    };
    let mut blank = Adjustment::new(Figure::DamageTaken, Operation::Halve);
    damage_source(input, &mut blank);
    Ok((blank, cards))
}

/// `dealt to this`, `this takes`.
pub(super) fn dealt_to(input: &mut Input<'_>) -> Parsed<Cards> {
    let active = maybe(input, (phrase("that?"), any_cards, phrase("would? take|receive")));
    let passive = |input: &mut Input<'_>| {
        preceded(phrase("that? would? be? dealt|done to|on / taken by / to"), any_cards).parse_next(input)
    };
    active.map_or_else(|| passive(input), |((), cards, ())| Ok(cards))
}

/// `the speed of your units`, `its speed`.
fn figure_and_cards(input: &mut Input<'_>) -> Parsed<(Figure, (Cards, Option<Period>))> {
    if let Some((card, figure)) = maybe(input, (possessive, figure_name)) {
        return Ok((figure, (Cards::The(card), None)));
    }
    if let Some((cards, (), figure)) = maybe(input, (any_cards, phrase("'s"), figure_name)) {
        return Ok((figure, (cards, None)));
    }
    (preceded(phrase("the?"), figure_name), preceded(phrase("of|for|on / to buy"), subject)).parse_next(input)
}

/// `Its damage is equal to ...`.
fn figure_of(input: &mut Input<'_>) -> Parsed<Said> {
    let (blank, (cards, first)) = match maybe(input, incoming) {
        Some((blank, cards)) => (blank, (cards, None)),
        None => {
            let own = |input: &mut Input<'_>| Ok((bonus_figure(input)?, (implied(input), None)));
            let (figure, cards) = maybe(input, figure_and_cards).map_or_else(|| own(input), Ok)?;
            (Adjustment::new(figure, Operation::Halve), cards)
        }
    };
    speak_of(input, &cards);
    let is_sign = input.input.first().is_some_and(|word| word.written == "=");
    require(
        has(input, "be|become")
            || is_sign
            || is_next(input, "equal / increase|decrease|rise|drop|sink|go|amount by|to|up|down"),
    )?;
    let Adjustment { operation, least, .. } =
        match maybe(input, preceded(phrase("equal|:"), super::amounts::value)) {
            Some(amount) => Adjustment::new(blank.figure, Operation::Set(amount)),
            None => operation(input, blank.figure)?,
        };
    let against = if blank.figure == Figure::Damage { target(input) } else { blank.against.clone() };
    only_first(
        Said::of(input, cards, Change::Figure(Adjustment { operation, least, against, ..blank }))?,
        first,
    )
}

/// `While attacking a building, this gets +1 damage`.
fn opening_target(input: &mut Input<'_>) -> Parsed<Said> {
    require(!is_next(input, "to"))?;
    let against = some(target(input))?;
    say(input, ",|:")?;
    let mut said = longest(input, &[with_subject, without_subject])?;
    let [Standing { when: _, subject: _, change: Change::Figure(adjustment) }] = &mut said.standing[..]
    else {
        return some(None);
    };
    require(adjustment.figure == Figure::Damage && adjustment.against.replace(against).is_none())
        .map(|()| said)
}

/// `Ignore the first damage this takes each clash`, `Prevent all damage dealt to this by infantry`.
fn prevent(input: &mut Input<'_>) -> Parsed<Said> {
    let bearer = maybe(input, single).map(Cards::The);
    bearer.iter().for_each(|cards| speak_of(input, cards));
    say(input, "prevent|ignore|dodge|block")?;
    let is_first = has(input, "the first");
    let operation = match maybe(input, number) {
        // `The first 2 damage` could be spread over several hits.
        Some(size) => require(!is_first || size == 1).map(|()| Operation::Subtract(Amount::Fixed(size)))?,
        None => require(is_first || has(input, "all")).map(|()| Operation::Multiply(0))?,
    };
    let figure =
        table(input, &[("damage|hit", Figure::DamageTaken), ("shot|shoot|attack", Figure::ShotDamageTaken)])?;
    let cards =
        if has(input, "made|aimed|shot? against|at it|he|her") { None } else { maybe(input, dealt_to) };
    let cards = cards.or(bearer).unwrap_or_else(|| implied(input));
    let mut adjustment = Adjustment::new(figure, operation);
    damage_source(input, &mut adjustment);
    adjustment.first = if is_first { Some(period(input)?) } else { None };
    Said::of(input, cards, Change::Figure(adjustment))
}

/// Sentences about one card that open with its shooters: `Infantry cannot shoot this`.
fn protect(input: &mut Input<'_>) -> Parsed<Said> {
    let anyone = "nobody|nothing can|may / no 1|unit can|may / other player cannot / other player be not allowed to / your? opponent cannot / the enemy cannot";
    if let Some((_, cards)) = maybe(input, ((phrase(anyone), phrase(SHOOT)), protected)) {
        has(input, "for|with attack|shot");
        return Said::of(input, cards, Change::Cannot(Activity::BeShot, None));
    }
    if has(input, "nobody|nothing can|may / no 1|unit can|may") {
        let activity = super::permissions::activity(input)?;
        require(![Activity::MovePast, Activity::BeBought].contains(&activity))?;
        return Said::of(input, Cards::Each(Filter::of(Noun::Card)), Change::Cannot(activity, None));
    }
    let is_only = has(input, "only");
    let shooters = if is_next(input, "your? opponent must|have / the enemy must|have")
        && has(input, "your? opponent / the enemy")
    {
        Filter::of(Noun::Card).with(Test::Enemy)
    } else {
        kind_of_card(input)?
    };
    let mut change = if is_only {
        (phrase("can|may"), phrase(SHOOT))
            .map(|_| Change::Only(Activity::BeShot, shooters.clone()))
            .parse_next(input)?
    } else if has(input, CANNOT) {
        if has(input, "move past|through / pass") {
            let card = single(input)?;
            let passed = Filter::of(Noun::Card).with(Test::OtherThan(card).negated());
            return Said::of(input, Cards::Each(shooters), Change::Cannot(Activity::MovePast, Some(passed)));
        }
        if let Some(((), card, ())) =
            maybe(input, (phrase("choose"), single, phrase("as a|their|its target")))
        {
            return Said::of(input, Cards::The(card), Change::Cannot(Activity::BeShot, Some(shooters)));
        }
        say(input, SHOOT).map(|()| Change::Cannot(Activity::BeShot, Some(shooters)))?
    } else if has(input, "must|have to? stop when? they? reach? / must end their movement") {
        let card = preceded(phrase("at|on / in front of / "), single).parse_next(input)?;
        let passed = Filter::of(Noun::Card).with(Test::OtherThan(card).negated());
        return Said::of(input, Cards::Each(shooters), Change::Cannot(Activity::MovePast, Some(passed)));
    } else {
        (phrase("must / have to"), phrase(SHOOT)).parse_next(input)?;
        // Every shooter is an enemy, so the word adds nothing.
        let is_any = shooters == Filter::of(Noun::Card).with(Test::Enemy);
        Change::ShotFirst { by: (!is_any).then_some(shooters), before: None }
    };

    // The sentence's only other card is the one that bears it.
    let cards = if has(input, "it") {
        implied(input)
    } else if is_only {
        any_cards(input)?
    } else {
        Cards::The(single(input)?)
    };
    if let Change::ShotFirst { by: _, before } = &mut change {
        speak_of(input, &cards);
        let (is_first, later) = (has(input, "first"), maybe(input, shot_later));
        let is_if_able = has(
            input,
            ",? if able|possible / ,? if it be possible / ,? if they|it can do? so? / ,? if they be able",
        );
        require(is_first || later.is_some() || is_if_able)?;
        *before = later.flatten();
    }
    Said::of(input, cards, change)
}

/// Cards that only an opponent would shoot at.
fn protected(input: &mut Input<'_>) -> Parsed<Cards> {
    let cards = any_cards(input)?;
    let is_own = |test: &Test| {
        matches!(test, Test::Yours | Test::Related(Relation::GuardedBy | Relation::SameForce, Referent::This))
    };
    require(!matches!(&cards, Cards::Each(filter) if !filter.tests.iter().any(is_own))).map(|()| cards)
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

/// `Repairs on your vehicles are free`, `Your first repair each turn costs nothing`.
fn repairs(input: &mut Input<'_>) -> Parsed<Said> {
    let is_first = table(input, &[("your|the first repair", true), ("your? repair|repairing", false)])?;
    has(input, "you make");
    let all = Filter::of(Noun::Card);
    let mut cards = maybe(input, preceded(phrase("on|of|to?"), any_cards)).unwrap_or(Cards::Each(all));
    has(input, "you make");
    require(has(input, "in? each|per turn") == is_first)?;
    let operation =
        if has(input, "be free / cost nothing|0 resource? / cost no resource / do not cost you? anything") {
            Operation::Multiply(0)
        } else {
            say(input, "cost")?;
            if let (true, Cards::Each(filter)) = (has(input, "your? opponent"), &mut cards) {
                *filter = filter.clone().with(Test::Enemy);
            }
            let (size, is_less) = terminated(difference, phrase("resource?")).parse_next(input)?;
            shift(Amount::Fixed(size), is_less)
        };
    let is_first = is_first || has(input, ",? but? only? once each|per|a turn / 1 time each|per|a turn");
    let first = is_first.then_some(Period::Turn);
    Said::of(
        input,
        cards,
        Change::Figure(Adjustment { first, ..Adjustment::new(Figure::RepairPrice, operation) }),
    )
}

/// `Buildings only.`
fn targets_only(input: &mut Input<'_>) -> Parsed<Said> {
    has(input, "anti");
    let (filter, _) = filter(input)?;
    say(input, "target? only")?;
    // On an attachment, the words could as well name its hosts.
    require(!input.state.context.is_attachment && filter.tests.is_empty())?;
    Said::of(input, Cards::The(Referent::This), Change::Only(Activity::Shoot, filter))
}

/// Sentences about cards that open with a player: `You can sell this for 4`.
fn about_your_cards(input: &mut Input<'_>) -> Parsed<Said> {
    let who = maybe(input, players);
    let side = match who {
        None | Some(Players::You) => Test::Yours,
        Some(Players::Opponents | Players::AnOpponent) => Test::Enemy,
        Some(Players::Everyone | Players::That | Players::OwnerOf(_)) => return some(None),
    };
    let theirs = |input: &mut Input<'_>| match any_cards(input)? {
        Cards::Each(filter) => Ok(Cards::Each(filter.with(side.clone()))),
        cards @ (Cards::The(_) | Cards::Pick(..)) => Ok(cards),
    };
    let is_vague = is_next(input, "do not have|need to pay for");
    let free = |figure| Change::Figure(Adjustment::new(figure, Operation::Multiply(0)));
    let (cards, change) = if has(
        input,
        "do not have|need? to? pay the|a|any? manage cost? for|of|on / need not pay the|a|any? manage cost? for|of|on / pay no manage cost? for|on",
    ) {
        (theirs(input)?, free(Figure::Manage))
    } else if has(input, "do not have|need? to? pay to keep / do not have|need to pay for") {
        let cards = theirs(input)?;
        let is_on_deck = matches!(&cards, Cards::Each(filter) if filter.zone == Zone::OnDeck);
        // `Pay for` could be the price, unless the step is named.
        require(
            (is_on_deck || is_next(input, "on deck"))
                && (!is_vague || is_next(input, "during|in the|your manage")),
        )?;
        (cards, free(Figure::Manage))
    } else if has(
        input,
        "do not have|need? to? pay a|any? resource? to repair / it do not cost anything to repair / it cost nothing to repair",
    ) {
        (theirs(input)?, free(Figure::RepairPrice))
    } else if who.is_some() && has(input, CANNOT) {
        let rows = [
            ("repair", Activity::BeRepaired),
            ("sell", Activity::BeSold),
            ("buy|build", Activity::BeBought),
            ("use ability", Activity::UseAbilities),
        ];
        let activity = table(input, &rows)?;
        let any = Cards::Each(Filter::of(Noun::Card).with(side.clone()));
        (maybe(input, theirs).unwrap_or(any), Change::Cannot(activity, None))
    } else if let Some((size, cards)) = maybe(
        input,
        (
            preceded(phrase("must? pay"), difference),
            preceded(
                phrase("resource? for / resource? to buy|build / resource? when you|they buy|build"),
                theirs,
            ),
        ),
    )
    .filter(|((_, is_less), _)| who.is_some() || *is_less)
    {
        has(input, "they buy|build");
        (
            cards,
            Change::Figure(Adjustment {
                least: minimum(input),
                ..Adjustment::new(Figure::Cost, shift(Amount::Fixed(size.0), size.1))
            }),
        )
    } else if let Some((most, cards)) = maybe(
        input,
        (
            preceded(phrase("can|may store|keep|hold|have up to"), number),
            preceded(phrase("resource on|in"), theirs),
        ),
    ) {
        instead_of(input);
        (cards, Change::Figure(Adjustment::new(Figure::Capacity, Operation::Set(Amount::Fixed(most)))))
    } else if has(input, "can|may? sell") {
        (theirs(input)?, Change::Figure(sale_value(input)?))
    } else if has(input, "can|may? repair") {
        (
            terminated(theirs, phrase("for free / at no cost / without paying a? resource?"))
                .parse_next(input)?,
            free(Figure::RepairPrice),
        )
    } else {
        let is_early =
            table(input, &[("can|may only buy|build|play", true), ("can|may buy|build|play", false)])?;
        this(input)?;
        require(is_early || is_next(input, "only"))?;
        let [condition] = some(<[_; 1]>::try_from(conditions(input)?).ok())?;
        let standing = Standing::on(Cards::The(Referent::This), Change::Cannot(Activity::BeBought, None));
        return Ok(Said {
            standing: vec![Standing { when: vec![condition.negated()], ..standing }],
            verbs: 2,
        });
    };
    Said::of(input, cards, change)
}

/// Hand size, further options and purchases, and the figures of all a player's cards.
fn about_players(input: &mut Input<'_>) -> Parsed<Said> {
    let yours = |figure, adjustment| {
        let all = Cards::Each(Filter::of(Noun::Card).with(Test::Yours));
        Standing::on(all, Change::Figure(Adjustment { figure, ..adjustment }))
    };
    let set = |number| Adjustment::new(Figure::Threshold, Operation::Set(Amount::Fixed(number)));
    let standing = if has(
        input,
        "your? efficient ability|effect|text? only? need|require|trigger|work|use only? at|with?",
    ) {
        let needed = terminated(number, phrase("or? more? resource?")).parse_next(input)?;
        instead_of(input);
        yours(Figure::Threshold, set(needed))
    } else if has(input, "your|each? repair repair / each resource you? pay|spent? repair") {
        let adjustment = match maybe(input, terminated(difference, phrase("energy?"))) {
            Some((size, is_less)) => {
                Adjustment::new(Figure::RepairAmount, shift(Amount::Fixed(size), is_less))
            }
            None => {
                set(terminated(number, (phrase("energy?"), |input: &mut Input<'_>| Ok(instead_of(input))))
                    .parse_next(input)?)
            }
        };
        yours(Figure::RepairAmount, adjustment)
    } else {
        let (who, adjustment) = longest(input, &[hand_size, further_option, further_purchase])?;
        Standing { when: Vec::new(), subject: Affected::Players(who), change: Change::Figure(adjustment) }
    };
    Ok(Said { standing: vec![standing], verbs: 1 })
}

fn whose(input: &mut Input<'_>) -> Parsed<Players> {
    let rows = [
        ("your / ", Players::You),
        ("each|your? opponent 's", Players::Opponents),
        ("each player 's", Players::Everyone),
    ];
    table(input, &rows)
}

fn who(input: &mut Input<'_>) -> Parsed<Players> {
    match maybe(input, players).unwrap_or(Players::You) {
        who @ (Players::You | Players::Opponents | Players::Everyone) => Ok(who),
        Players::AnOpponent => Ok(Players::Opponents),
        Players::That | Players::OwnerOf(_) => some(None),
    }
}

fn hand_size(input: &mut Input<'_>) -> Parsed<(Players, Adjustment)> {
    const SIZE: &str = "maximum? hand card? size|limit";
    const CYCLE: &str = "when you|they cycle / when cycling / during|in your|the|their|each? cycle step?";
    let by = |(size, is_less)| Adjustment::new(Figure::HandSize, shift(Amount::Fixed(size), is_less));
    if let Some((who, ())) = maybe(input, (whose, phrase(SIZE))) {
        has(input, "be");
        return Ok((
            who,
            maybe(input, difference).map(by).map_or_else(|| operation(input, Figure::HandSize), Ok)?,
        ));
    }
    let is_timed = maybe(input, (phrase(CYCLE), phrase(",?"))).is_some();
    let who = who(input)?;
    if let Some(((), size, ())) = maybe(input, (phrase("have|get?"), difference, phrase(SIZE))) {
        return Ok((who, by(size)));
    }
    if let Some(((), size, ())) = maybe(input, (phrase("can|may? draw|take"), difference, phrase("card"))) {
        return require(is_timed || has(input, CYCLE)).map(|()| (who, by(size)));
    }
    let is_drawn = table(
        input,
        &[
            (
                "can|may? only? draw back? up to / draw until you have / can|may? draw until you have|hold / can|may? draw until you be holding",
                true,
            ),
            ("can|may keep|hold|have up? to? / get to keep|hold|have", false),
        ],
    )?;
    let (size, ()) = (number, phrase("card?")).parse_next(input)?;
    let is_in_hand = has(input, "in your|their? hand");
    let replaces = instead_of(input) | has(input, CYCLE) | instead_of(input);
    require(if is_drawn { replaces || is_timed } else { is_in_hand })?;
    Ok((who, Adjustment::new(Figure::HandSize, Operation::Set(Amount::Fixed(size)))))
}

const EACH_TURN: &str =
    "each|per|a turn / on|in|during each? of? your? turn / in|during each|your|the of? your? micro step";

fn further_option(input: &mut Input<'_>) -> Parsed<(Players, Adjustment)> {
    const OPTION: &str = "micro step? option|action? / option|action / of the? step|option|action";
    let who = who(input)?;
    require(has(input, "can|may? take|do|perform|choose|get|have|make") || is_signed(input))?;
    let extra = match maybe(input, difference) {
        Some((size, is_less)) => require(!is_less).map(|()| size)?,
        None if has(input, "a second / another") => 1,
        None => some(number(input)?.checked_sub(1))?,
    };
    require(has(input, OPTION) || is_next(input, "step during|in your|the micro") && has(input, "step"))?;
    let _ = has(input, EACH_TURN) | instead_of(input) | has(input, EACH_TURN);
    Ok((who, Adjustment::new(Figure::Options, Operation::Add(Amount::Fixed(extra)))))
}

fn further_purchase(input: &mut Input<'_>) -> Parsed<(Players, Adjustment)> {
    const BUYING: &str = "when you choose to buy / when you buy / with 1|a|each buy action|option?";
    let is_timed = maybe(input, (phrase(BUYING), phrase(","))).is_some();
    let who = who(input)?;
    if let Some((extra @ 1.., ())) = maybe(input, (signed, phrase("buy"))) {
        has(input, EACH_TURN);
        let more = Adjustment::new(Figure::Purchases, Operation::Add(Amount::Fixed(extra.unsigned_abs())));
        return Ok((who, Adjustment { against: Some(Filter::of(Noun::Card)), ..more }));
    }
    say(input, "can|may buy|build")?;
    let (extra, is_total) = match maybe(input, difference) {
        Some((size, is_less)) => require(!is_less).map(|()| (size, false))?,
        None if has(input, "a second") => (1, false),
        None => (some(preceded(phrase("up? to?"), number).parse_next(input)?.checked_sub(1))?, true),
    };
    let (filter, _) = filter(input)?;
    let is_said = instead_of(input) | has(input, EACH_TURN) | has(input, BUYING) | instead_of(input);
    require(!is_total || (is_said || is_timed) && filter == Filter::of(Noun::Card))?;
    let adjustment = Adjustment::new(Figure::Purchases, Operation::Add(Amount::Fixed(extra)));
    Ok((who, Adjustment { against: Some(filter), ..adjustment }))
}

/// Gives one tree to sentences that mean the same, and refuses those that cannot mean what they say.
pub(super) fn tidy(mut standing: Standing) -> Parsed<Standing> {
    let Affected::Cards(cards) = &mut standing.subject else { return Ok(standing) };
    if let Cards::Each(filter) | Cards::Pick(_, filter) = cards {
        for condition in
            standing.when.extract_if(.., |condition| matches!(condition, Condition::Is(Referent::Subject, _)))
        {
            if let Condition::Is(_, test) = condition {
                *filter = in_front(filter.clone().with(test));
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
