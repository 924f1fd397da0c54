//! What a trigger waits for: `when you buy this`, `at the start of your turn`.

use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};

use super::amounts::counter;
use super::changes::period;
use super::filters::{in_front, object, pattern};
use super::input::*;
use super::referents::{force, single, this};
use super::standing::implied;
use super::states::{ALIVE, place, state};
use crate::card::text::tree::*;

/// A trigger, with what its own words add.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Heading {
    pub trigger: Trigger,
    /// Another event of the same cards that sets it off as well.
    pub alternative: Option<Occurrence>,
    pub when: Vec<Condition>,
    pub limit: Option<Limit>,
    /// Whether it was `each turn`, which is production if it adds resources.
    pub is_each_turn: bool,
    /// Whether it was `during` a step, which may mean a change to that step.
    pub is_during: bool,
}

impl From<Trigger> for Heading {
    fn from(trigger: Trigger) -> Self {
        Self {
            trigger,
            alternative: None,
            when: Vec::new(),
            limit: None,
            is_each_turn: false,
            is_during: false,
        }
    }
}

impl Heading {
    fn when(mut self, condition: Condition) -> Self {
        self.when.push(condition);
        self
    }
}

const THIS: Cards = Cards::The(Referent::This);

/// Afterwards, `it` and `that unit` are the cards of the event.
pub(super) fn heading(input: &mut Input<'_>) -> Parsed<Heading> {
    let heading = longest(
        input,
        &[time, event, label, gerund, shorthand, counters, |input| super::keywords::part(input, heading)],
    )?;
    enter(input, &heading.trigger);
    Ok(heading)
}

pub(super) fn enter(input: &mut Input<'_>, trigger: &Trigger) {
    let own = implied(input);
    let scope = scope(input);
    (scope.it, scope.is_doubtful) = (Some(own), false);
    let (subject, occurrence, other) = match trigger {
        Trigger::Card(subject, occurrence, other) => (subject, *occurrence, other),
        Trigger::Time(_, Players::You) | Trigger::BecomesEfficient => return,
        Trigger::Counters(counter, _) => return scope.counter = Some(counter.clone()),
        Trigger::Time(..) | Trigger::Attacked => return scope.player = Some(Players::That),
    };
    let filter = |cards: &Cards| if let Cards::Each(filter) = cards { Some(filter.clone()) } else { None };
    let first = if let Cards::The(_) = subject { subject.clone() } else { Cards::The(Referent::Subject) };
    scope.name(first.clone(), filter(subject).as_ref());
    scope.may_redirect = [Occurrence::IsDamaged, Occurrence::WouldBeDamaged].contains(&occurrence);
    scope.is_shot_at = occurrence == Occurrence::IsShot;
    scope.has_damage = scope.may_redirect || [Occurrence::Hits, Occurrence::Damages].contains(&occurrence);
    scope.player = if let Cards::The(_) = subject { None } else { Some(Players::OwnerOf(Referent::Subject)) };
    if [Occurrence::Enters, Occurrence::ForceEnters].contains(&occurrence) && scope.player.is_none() {
        scope.player = Some(Players::That);
    }
    if occurrence.has_other() && !matches!(other, Some(Cards::The(_))) {
        scope.name(Cards::The(Referent::Other), other.as_ref().and_then(filter).as_ref());
        scope.player = scope.player.or(Some(Players::OwnerOf(Referent::Other)));
        // A destroyed card is past harm, and one that was not named is not what `it` means.
        if occurrence == Occurrence::Destroys || other.is_none() {
            scope.it = Some(first);
        } else if let Cards::The(_) = subject {
            scope.is_doubtful = true;
        } else {
            scope.it = None;
        }
    }
}

fn moment(input: &mut Input<'_>, is_end: bool) -> Parsed<Moment> {
    let step = |stage| (Moment::Start(stage), Moment::End(stage));
    let (start, end) = table(
        input,
        &[
            ("turn", (Moment::TurnStart, Moment::End(Stage::Micro))),
            ("maintenance step?", (Moment::TurnStart, Moment::End(Stage::Sell))),
            ("produce|production step?", step(Stage::Produce)),
            ("manage step?", step(Stage::Manage)),
            ("cycle step?", step(Stage::Cycle)),
            ("repair step?", step(Stage::Repair)),
            ("move|movement step?", step(Stage::Move)),
            ("sell step?", step(Stage::Sell)),
            ("micro step?", step(Stage::Micro)),
        ],
    )?;
    Ok(if is_end { end } else { start })
}

fn whose_turn(input: &mut Input<'_>) -> Parsed<Players> {
    let owner = terminated(super::referents::players, phrase("'s"));
    match maybe(input, owner) {
        Some(Players::AnOpponent | Players::Opponents) => Ok(Players::Opponents),
        Some(Players::You | Players::OwnerOf(Referent::This)) => Ok(Players::You),
        Some(who @ (Players::Everyone | Players::OwnerOf(Referent::Host))) => Ok(who),
        Some(Players::That | Players::OwnerOf(_)) => some(None),
        None if has(input, "each|the|a? enemy|opponent") => Ok(Players::Opponents),
        None => say(input, "each? of? your own? / each friendly? / the / ").map(|()| Players::You),
    }
}

fn time(input: &mut Input<'_>) -> Parsed<Heading> {
    longest(
        input,
        &[
            |input| {
                say(input, "each|per turn / on|during each of your turn")?;
                Ok(Heading { is_each_turn: true, ..Trigger::Time(Moment::TurnStart, Players::You).into() })
            },
            |input| {
                let is_end =
                    table(input, &[("at|on? the? start of", false), ("at|on? the? end of / after", true)])?;
                // `Each turn` and `the turn` could be anybody's.
                require(!is_next(input, "each|the turn") || is_next(input, "the turn") && !is_end)?;
                let whose = whose_turn(input)?;
                Ok(Trigger::Time(moment(input, is_end)?, whose).into())
            },
            |input| {
                say(input, "during|in|on|at / when you / ")?;
                require(!is_next(input, "turn") && !is_next(input, "your|each|the own? turn"))?;
                let (whose, words) = (whose_turn(input)?, input.input);
                let moment = moment(input, false)?;
                // `When you repair` and `on move` are about one card, and not a step.
                require(
                    words.len() - input.input.len() == 2
                        || words[0].standard.starts_with("produc")
                        || words[0].standard == "maintenance",
                )?;
                require(words[0].standard != "turn")?;
                let is_each_turn = words[0].standard == "maintenance";
                Ok(Heading { is_during: true, is_each_turn, ..Trigger::Time(moment, whose).into() })
            },
            |input| {
                say(input, "when your building produce|make resource? / each time you produce")?;
                Ok(Heading {
                    is_during: true,
                    ..Trigger::Time(Moment::Start(Stage::Produce), Players::You).into()
                })
            },
            |input| {
                let whose = preceded(phrase("when|as|after"), whose_turn).parse_next(input)?;
                let is_end =
                    is_next(input, "turn|maintenance|produce|manage|cycle|repair|move|sell|micro step? end");
                let moment = terminated(|input: &mut Input<'_>| moment(input, is_end), phrase("start|end"))
                    .parse_next(input)?;
                Ok(Trigger::Time(moment, whose).into())
            },
        ],
    )
}

/// `On death`, `When bought`: a trigger about the card itself, with no subject.
fn label(input: &mut Input<'_>) -> Parsed<Heading> {
    // `On destroy` could be either card's end, but `on kill` is the other's.
    if input.input.get(1).is_some_and(|word| word.written.eq_ignore_ascii_case("kill"))
        && has(input, "on destroy")
    {
        return Ok(Trigger::Card(implied(input), Occurrence::Destroys, None).into());
    }
    // One word is a trigger only before a colon.
    let words = [
        ("play|buy|build|bought|arrival|entry|immediately", Occurrence::Bought),
        ("destroyed|death|die", Occurrence::Destroyed),
        ("sold", Occurrence::Sold),
    ];
    if input.input.get(1).is_some_and(|word| word.standard == ":")
        && let Ok(occurrence) = table(input, &words)
    {
        require(occurrence == Occurrence::Bought || !input.state.context.is_attachment)?;
        return Ok(Trigger::Card(THIS, occurrence, None).into());
    }
    let (is_own, occurrence) = table(
        input,
        &[
            (
                "on|when buy|bought|build|play|arrival|entry / when it be bought / on enter|entering play / on the buy of this card|unit|building? / battlecry|etb",
                (true, Occurrence::Bought),
            ),
            (
                "on death|destruction|destroyed / on the destruction of this card|unit|building? / when|if destroyed / deathrattle",
                (false, Occurrence::Destroyed),
            ),
            ("on sale|sell / when|if sold", (false, Occurrence::Sold)),
            ("when|if recycled", (true, Occurrence::Recycled)),
            ("on hit", (false, Occurrence::Hits)),
            ("when shot at? / when attacked", (false, Occurrence::IsShot)),
            (
                "at|on? the? start of a|each|the|any? clash / when a|the clash start / on clash start / before each|a clash",
                (false, Occurrence::BeginsClash),
            ),
            (
                "at|on? the? end of a|each|the|any? clash / when a|the clash end / after each|a|the|any? clash",
                (false, Occurrence::EndsClash),
            ),
        ],
    )?;
    if [Occurrence::BeginsClash, Occurrence::EndsClash].contains(&occurrence) {
        let own = || alt((phrase("it"), this));
        maybe(
            input,
            (
                phrase("that? / in that"),
                own(),
                phrase("be in / take|took part in? / participate|participated in? / survive"),
            ),
        );
        let mut heading = Heading::from(Trigger::Card(THIS, occurrence, None));
        if occurrence == Occurrence::EndsClash
            && maybe(input, (phrase("in that"), own(), phrase("have? shot"))).is_some()
        {
            heading.when.push(Condition::Is(Referent::This, Test::HasJustShot));
        }
        if let Some((_, test)) = maybe(input, ((phrase("in that / where"), own(), phrase("be")), state)) {
            heading.when.push(Condition::Is(Referent::This, test));
        }
        heading.when.extend(
            has(input, "at|in your base / at home")
                .then_some(Condition::Is(Referent::This, Test::InYourBase)),
        );
        let _ = occurrence == Occurrence::EndsClash && has(input, "end");
        return Ok(heading);
    }
    // On an attachment, `on death` could be its own or its host's.
    require(is_own || !input.state.context.is_attachment || occurrence != Occurrence::Destroyed)?;
    Ok(Trigger::Card(if is_own { THIS } else { implied(input) }, occurrence, None).into())
}

/// `On destroying a unit`, `After shooting`, `per kill`: an event of the card itself, with no subject.
fn gerund(input: &mut Input<'_>) -> Parsed<Heading> {
    if has(input, "per destroy / for each destroy") {
        return Ok(Trigger::Card(implied(input), Occurrence::Destroys, None).into());
    }
    if has(input, "after it|he|this unit? clash") {
        return Ok(Trigger::Card(implied(input), Occurrence::EndsClash, None).into());
    }
    say(input, "on|after")?;
    let rows = [
        ("damaging / dealing damage to?", Occurrence::Damages),
        ("destroying|killing", Occurrence::Destroys),
        ("hitting", Occurrence::Hits),
        ("shooting at|on?", Occurrence::Shoots),
        ("taking|receiving|suffering damage / be damaged", Occurrence::IsDamaged),
        ("be shot at?", Occurrence::IsShot),
        ("be destroyed / dying", Occurrence::Destroyed),
        ("be sold", Occurrence::Sold),
        ("returning home safely? / returning to your? base", Occurrence::Returns),
        ("entering a? enemy|opponent 's? base / entering another base", Occurrence::Enters),
        ("surviving a clash", Occurrence::EndsClash),
    ];
    let occurrence = table(input, &rows)?;
    let _ = occurrence == Occurrence::Returns && has(input, "from a|another enemy|opponent|player 's? base");
    // On an attachment, the end could be its own or its host's.
    require(occurrence != Occurrence::Destroyed || !input.state.context.is_attachment)?;
    let other = occurrence.has_other().then(|| maybe(input, pattern)).flatten();
    Ok(Trigger::Card(
        implied(input),
        occurrence,
        other.filter(|other| *other != Cards::Each(Filter::of(Noun::Card))),
    )
    .into())
}

/// `Friendly veh dies:`, `Hits bldg:`, `Buy inf:`: an event with no `when`, before a colon.
fn shorthand(input: &mut Input<'_>) -> Parsed<Heading> {
    require(input.input.iter().take(8).any(|word| word.standard == ":"))?;
    let is_kill = input.input.first().is_some_and(|word| word.written.eq_ignore_ascii_case("kill"));
    let trigger = if is_next(input, "hit|damage|destroy") && (is_inflected(input) || is_kill) {
        let (occurrence, _) = occurrence(input)?;
        Trigger::Card(implied(input), occurrence, Some(object(input)?))
    } else if is_inflected(input) && is_next(input, "survive|return") {
        Trigger::Card(implied(input), occurrence(input)?.0, None)
    } else if has(input, "buy") {
        let Cards::Each(filter) = object(input)? else { return some(None) };
        Trigger::Card(Cards::Each(filter.with(Test::Yours)), Occurrence::Bought, None)
    } else {
        let Cards::Each(filter) = object(input)? else { return some(None) };
        // A bare `Unit dies:` could be this one.
        require(!filter.tests.is_empty())?;
        let rows = [
            ("die / be? destroyed", Occurrence::Destroyed),
            ("be? bought", Occurrence::Bought),
            ("be? sold", Occurrence::Sold),
        ];
        Trigger::Card(Cards::Each(filter), table(input, &rows)?, None)
    };
    require(is_next(input, ":")).map(|()| trigger.into())
}

fn counters(input: &mut Input<'_>) -> Parsed<Heading> {
    let holder = alt((
        phrase("at"),
        (phrase("when|once"), alt((this, phrase("it"))), phrase("have|reach")).void(),
        phrase("when|once there be"),
    ));
    let (number, counter) =
        (preceded(holder, number), preceded(phrase("or? more?"), counter)).parse_next(input)?;
    maybe(input, alt(((phrase("on"), this).void(), phrase("on it / here"))));
    Ok(Trigger::Counters(counter, number).into())
}

fn event(input: &mut Input<'_>) -> Parsed<Heading> {
    let mut first = maybe(input, preceded(phrase("the first time"), period));
    let is_first = first.is_some() || has(input, "the first time");
    let is_if = !is_first && is_next(input, "if");
    require(is_first || has(input, "when|after|if|once|as / each|any time"))?;
    let mut heading = longest(
        input,
        &[by_player, by_force, by_card, |input| {
            (alt((this, phrase("it"))), phrase("become efficient"))
                .map(|_| Trigger::BecomesEfficient.into())
                .parse_next(input)
        }],
    )?;
    // `If this is damaged` could be a state.
    require(
        !is_if
            || !matches!(heading.trigger, Trigger::Card(_, Occurrence::IsDamaged, None))
            || input.state.scope.is_prospective,
    )?;
    if !is_first && matches!(heading.trigger, Trigger::Card(_, first, None) if !first.has_other()) {
        heading.alternative = maybe(input, preceded(phrase("or"), alternative));
    }
    while let Some(more) = maybe(input, |input: &mut Input<'_>| circumstance(input, heading.clone())) {
        heading = more;
    }
    if is_first && first.is_none() {
        first = Some(maybe(input, period).unwrap_or(Period::Game));
    }
    heading.limit = first.map(Limit::First);
    Ok(heading)
}

/// The second event in `is bought or destroyed`, whose `is` may be understood.
fn alternative(input: &mut Input<'_>) -> Parsed<Occurrence> {
    let rows = [
        ("destroyed", Occurrence::Destroyed),
        ("sold", Occurrence::Sold),
        ("recycled", Occurrence::Recycled),
    ];
    let spelt_out = occurrence
        .map(|(occurrence, _)| occurrence)
        .verify(|found| !found.has_other() && *found != Occurrence::WouldBeDestroyed);
    alt((spelt_out, |input: &mut Input<'_>| table(input, &rows))).parse_next(input)
}

/// `in your base`, `during a clash`, after the event.
fn circumstance(input: &mut Input<'_>, mut heading: Heading) -> Parsed<Heading> {
    let Trigger::Card(subject, _, _) = &mut heading.trigger else { return some(None) };
    let mut tests = vec![Test::InClash];
    if has(input, "during|in a clash / by|in clash") {
        tests.extend(
            maybe(input, preceded(phrase("with"), single))
                .map(|card| Test::Related(Relation::EngagedWith, card)),
        );
    } else if has(input, "during|on your turn") {
        return Ok(heading.when(Condition::YourTurn));
    } else {
        tests = vec![if has(input, "under your control") { Test::Yours } else { place(input)? }];
    }
    match subject {
        Cards::Each(filter) => *filter = in_front(tests.into_iter().fold(filter.clone(), Filter::with)),
        Cards::The(card) => heading.when.extend(tests.into_iter().map(|test| Condition::Is(*card, test))),
        Cards::Pick(..) => return some(None),
    }
    Ok(heading)
}

/// `you buy a unit`, `an opponent attacks you`.
fn by_player(input: &mut Input<'_>) -> Parsed<Heading> {
    if has(
        input,
        "someone attack you / someone attack your base / a|your|any opponent attack you / a opponent attack your base / you be attacked / your base be attacked",
    ) {
        return Ok(Trigger::Attacked.into());
    }
    let side = table(
        input,
        &[
            ("you / the player", Some(Test::Yours)),
            ("a|your|any opponent", Some(Test::Enemy)),
            ("a|any player", None),
        ],
    )?;
    if let Some(victim) = maybe(input, preceded(phrase("destroy"), pattern)) {
        let killers = Cards::Each(side.into_iter().fold(Filter::of(Noun::Card), Filter::with));
        return Ok(Trigger::Card(killers, Occurrence::Destroys, Some(victim)).into());
    }
    if has(input, "start a clash") {
        let heading = Heading::from(Trigger::Card(THIS, Occurrence::BeginsClash, None));
        // A building takes part only in clashes at home, so the words must say so.
        let is_home = has(input, "at|in your base");
        let is_building = input.state.context.card.kind == crate::card::Kind::Building;
        require((is_home || !is_building) && side.is_some())?;
        let heading = if is_home && !is_building {
            heading.when(Condition::Is(Referent::This, Test::InYourBase))
        } else {
            heading
        };
        return Ok(heading.when(if side == Some(Test::Yours) {
            Condition::YourTurn
        } else {
            Condition::YourTurn.negated()
        }));
    }
    let mut occurrence = table(
        input,
        &[
            ("buy|buying|build|play", Occurrence::Bought),
            ("sell", Occurrence::Sold),
            ("recycle", Occurrence::Recycled),
            ("pay? to? repair", Occurrence::Repaired),
            ("put", Occurrence::PutOnDeck),
            ("maneuver", Occurrence::Maneuvers),
        ],
    )?;
    let mut subject = if has(input, "it") { THIS } else { pattern(input)? };
    if let Cards::Each(filter) = &mut subject {
        let is_on_deck = std::mem::replace(&mut filter.zone, Zone::Play) == Zone::OnDeck;
        require(is_on_deck == (occurrence == Occurrence::PutOnDeck))?;
        *filter = side.into_iter().fold(filter.clone(), Filter::with);
    } else if occurrence == Occurrence::PutOnDeck {
        occurrence = table(input, &[("on deck", Occurrence::PutOnDeck), ("into play", Occurrence::Bought)])?;
    }
    Ok(Trigger::Card(subject, occurrence, None).into())
}

const ENTER: &str = "enter|invade / arrive at|in / maneuver|move into|to";

fn base(input: &mut Input<'_>) -> Parsed<Test> {
    table(
        input,
        &[
            ("your|this base|border", Test::InYourBase),
            (
                "a|any|the? enemy|opponent 's? base / another player 's base / a|another base / your opponent 's base",
                Test::Attacking,
            ),
        ],
    )
}

/// `an enemy force enters your base`, `its force begins a clash`.
fn by_force(input: &mut Input<'_>) -> Parsed<Heading> {
    if let Some(card) = maybe(input, force) {
        if has(input, "start a clash") {
            return Ok(Heading::from(Trigger::Card(Cards::The(card), Occurrence::BeginsClash, None))
                .when(Condition::YourTurn));
        }
        require(preceded(phrase(ENTER), base).parse_next(input)? == Test::Attacking)?;
        return Ok(Trigger::Card(Cards::The(card), Occurrence::Enters, None).into());
    }
    let side = table(
        input,
        &[
            ("a enemy force / a opponent 's force", Some(Test::Enemy)),
            ("a friendly force / 1 of your force", Some(Test::Yours)),
            ("a force", None),
        ],
    )?;
    let test = alt((
        preceded(phrase(ENTER), base),
        phrase("be put on|at your base? 's? border").value(Test::InYourBase),
        (phrase("be put on|at the|a border"), place).map(|((), test)| test),
    ))
    .parse_next(input)?;
    let tests = side.into_iter().chain(Some(test).filter(|test| *test != Test::Attacking));
    Ok(Trigger::Card(
        Cards::Each(tests.fold(Filter::of(Noun::Unit), Filter::with)),
        Occurrence::ForceEnters,
        None,
    )
    .into())
}

fn by_card(input: &mut Input<'_>) -> Parsed<Heading> {
    if has(input, "buying") {
        return this(input).map(|()| Trigger::Card(THIS, Occurrence::Bought, None).into());
    }
    if let Some(subject) = maybe(
        input,
        preceded(phrase("a|any source would deal damage to / damage would be dealt to"), pattern),
    ) {
        scope(input).is_prospective = true;
        return Ok(Trigger::Card(subject, Occurrence::IsDamaged, None).into());
    }
    let mut subject = pattern(input)?;
    if let Some(test) = maybe(input, preceded(alt((phrase(ENTER), phrase("attack"))), base)) {
        if let (Cards::Each(filter), true) = (&mut subject, test != Test::Attacking) {
            *filter = filter.clone().with(test);
        }
        return Ok(Trigger::Card(subject, Occurrence::Enters, None).into());
    }
    scope(input).is_prospective = is_next(input, "would");
    let is_bare_attack = is_next(input, "attack");
    if has(input, "survive damage") {
        return Ok(Heading::from(Trigger::Card(subject, Occurrence::IsDamaged, None))
            .when(Condition::Is(Referent::Subject, ALIVE)));
    }
    if is_next(input, "enter ,|:") {
        advance(input, 1);
        return Ok(Trigger::Card(subject, Occurrence::Arrives, None).into());
    }
    let (occurrence, joiner) = occurrence(input)?;
    let _ = occurrence == Occurrence::Returns && has(input, "from a|another enemy|opponent|player 's? base");
    let other = joiner.and_then(|joiner| maybe(input, preceded(phrase(joiner), object)));
    // With no card after it, `attacks` could be entering a base or shooting.
    require(other.is_some() || !is_bare_attack && occurrence != Occurrence::MovesPast)?;
    let other = other.filter(|other| *other != Cards::Each(Filter::of(Noun::Card)));
    Ok(Trigger::Card(subject, occurrence, other).into())
}

/// What happens to a card, and the words that may join a second card to that.
fn occurrence(input: &mut Input<'_>) -> Parsed<(Occurrence, Option<&'static str>)> {
    table(
        input,
        &[
            ("be bought", (Occurrence::Bought, None)),
            (
                "enter|come into? play / enter the game|battlefield|field / arrive / show up / be summoned",
                (Occurrence::Arrives, None),
            ),
            ("die|fall|perish / be|get destroyed / be lost", (Occurrence::Destroyed, None)),
            ("would die / would be destroyed", (Occurrence::WouldBeDestroyed, None)),
            ("be sold", (Occurrence::Sold, None)),
            ("be recycled", (Occurrence::Recycled, None)),
            ("leave play", (Occurrence::LeavesPlay, None)),
            ("be put on deck", (Occurrence::PutOnDeck, None)),
            ("shoot / have shot", (Occurrence::Shoots, Some("at|on?"))),
            ("attack", (Occurrence::Shoots, Some(""))),
            ("hit", (Occurrence::Hits, Some(""))),
            ("deal|do clash damage", (Occurrence::Hits, Some("to"))),
            ("would? deal|do its? damage", (Occurrence::Damages, Some("to"))),
            ("damage / have damaged", (Occurrence::Damages, Some(""))),
            ("be|get shot at|on? / be|get attacked|hit", (Occurrence::IsShot, Some("by"))),
            (
                "would? be dealt damage / would? be|get damaged / would? take|receive damage",
                (Occurrence::IsDamaged, Some("by|from")),
            ),
            ("destroy / have destroyed", (Occurrence::Destroys, Some(""))),
            ("be repaired", (Occurrence::Repaired, None)),
            ("move", (Occurrence::Moves, None)),
            ("move past / pass", (Occurrence::MovesPast, Some(""))),
            ("maneuver / be given a banner", (Occurrence::Maneuvers, None)),
            ("lead a force into a base", (Occurrence::ForceEnters, None)),
            ("return|come|go home / return to your? base / retreat", (Occurrence::Returns, None)),
            ("enter|join a clash / be in a clash that start", (Occurrence::BeginsClash, None)),
            ("survive a|the clash / have survived a|the clash", (Occurrence::EndsClash, None)),
        ],
    )
}
