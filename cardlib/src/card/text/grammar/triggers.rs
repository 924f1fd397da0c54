//! What a trigger waits for: `at the start of your turn`, `On death:`, or an event.

use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};

use super::amounts::counter;
use super::determiners::{object, pattern};
use super::events::{event, occurrence};
use super::input::*;
use super::referents::this;
use super::standing::implied;
use super::states::state;
use crate::card::Kind;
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
    /// Narrows a clash to one at this player's base. An intercept is at no base, and no building takes part in one.
    pub fn at_home(self, input: &Input<'_>) -> Self {
        let here = self.when(Condition::Is(Referent::This, Test::InYourBase));
        if input.state.context.card.kind == Kind::Building {
            return here;
        }
        here.when(Condition::Is(Referent::This, Test::InIntercept.negated()))
    }

    pub fn when(mut self, condition: Condition) -> Self {
        self.when.push(condition);
        self
    }
}

pub(super) const THIS: Cards = Cards::The(Referent::This);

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
    let (own, is_building) = (implied(input), input.state.context.card.kind == Kind::Building);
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
    scope.has_event = true;
    scope.has_enemy_subject = filter(subject).is_some_and(|filter| filter.has(&Test::Enemy));
    let own = if let Cards::The(card) = subject { *card } else { Referent::Subject };
    scope.gone = if occurrence == Occurrence::Destroys {
        Some(Referent::Other)
    } else {
        occurrence.is_departure().then_some(own)
    };
    scope.is_on_deck = occurrence == Occurrence::PutOnDeck;
    if filter(subject).is_some_and(|filter| kind_of(&filter) != Some(Kind::Unit) || !is_building) {
        scope.anchor = Anchor::Unclear;
    }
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
        let strikes = [Occurrence::Shoots, Occurrence::Hits, Occurrence::Damages, Occurrence::Destroys];
        if other.is_some() || strikes.contains(&occurrence) {
            let is_target = other.is_some() && strikes.contains(&occurrence) && filter(subject).is_none();
            scope.anchor = if is_target { Anchor::Target(Referent::Other) } else { Anchor::Unclear };
        }
        // A destroyed card is past harm, and one that was not named is not what `it` means.
        if occurrence == Occurrence::Destroys || other.is_none() {
            (scope.it, scope.has_rival) = (Some(first), other.is_some());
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
            ("end step", (Moment::End(Stage::Micro), Moment::End(Stage::Micro))),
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
            ("on retreat", (false, Occurrence::Returns)),
            ("when shot at? / when attacked", (false, Occurrence::IsShot)),
            (
                "at|on? the? start of a|each|the|any? clash / when a|the clash start / on? clash start / before each|a clash",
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
        if has(input, "at|in your base / at home") {
            heading = heading.at_home(input);
        }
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
    } else if input.state.context.is_attachment && has(input, "host die / host be? destroyed") {
        Trigger::Card(Cards::The(Referent::Host), Occurrence::Destroyed, None)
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
