//! What standing text forbids and allows: `cannot be shot by infantry`, `may shoot and move`.

use winnow::Parser;
use winnow::combinator::{preceded, separated};

use super::conditions::conditions;
use super::filters::kind_of_card;
use super::input::*;
use super::keywords::keyword;
use super::states::keyword_name;
use crate::card::text::tree::*;

/// Changes that hold while some conditions do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Predicate {
    pub when: Vec<Condition>,
    pub changes: Vec<Change>,
}

impl From<Vec<Change>> for Predicate {
    fn from(changes: Vec<Change>) -> Self {
        Self { when: Vec::new(), changes }
    }
}

pub(super) const SHOOT: &str =
    "shoot at|on? / choose to shoot at? / attack|hit|target|damage|damaged / deal|do damage to";
pub(super) const CANNOT: &str =
    "cannot|never / can|may never / do not / be not allowed|able to / be unable to / can no longer";

pub(super) fn permission(input: &mut Input<'_>) -> Parsed<Predicate> {
    longest(
        input,
        &[
            |input| {
                say(input, CANNOT)?;
                let each: Vec<Vec<_>> =
                    separated(1.., forbidden, phrase(",? or|nor / ,")).parse_next(input)?;
                Ok(each.concat().into())
            },
            only,
            |input| licence(input).map(|change| vec![change].into()),
            |input| {
                say(input, "must|have to? be shot|attacked|targeted at? first")?;
                let by = maybe(input, preceded(phrase("by"), kind_of_card));
                Ok(vec![Change::ShotFirst(by)].into())
            },
            |input| splash(input).map(|change| vec![change].into()),
            |input| {
                say(input, "have|gain|get")?;
                let keywords: Vec<_> =
                    separated(1.., keyword.map(Change::Has), phrase(",? and / ,")).parse_next(input)?;
                Ok(keywords.into())
            },
            |input| {
                preceded(phrase("lose"), keyword_name)
                    .map(|name| vec![Change::Loses(name)].into())
                    .parse_next(input)
            },
        ],
    )
}

/// One activity after `cannot`.
fn forbidden(input: &mut Input<'_>) -> Parsed<Vec<Change>> {
    if let Some(object) = maybe(input, preceded(phrase(SHOOT), kind_of_card)) {
        return Ok(vec![Change::Cannot(Activity::Shoot, Some(object))]);
    }
    if has(input, "leave your|its|the|their own? base / leave home") {
        return Ok(vec![Change::Cannot(Activity::Attack, None)]);
    }
    if let Some(shooters) = maybe(input, preceded(phrase("be targeted by"), kind_of_card)) {
        return Ok(vec![Change::Cannot(Activity::BeShot, Some(shooters))]);
    }
    let activity = activity(input)?;
    let object = match activity {
        Activity::BeShot => maybe(input, preceded(phrase("by"), kind_of_card)),
        Activity::MovePast => Some(kind_of_card(input)?),
        Activity::Shoot
        | Activity::Move
        | Activity::Retreat
        | Activity::Maneuver
        | Activity::Attack
        | Activity::Intercept
        | Activity::BeIntercepted
        | Activity::BeRepaired
        | Activity::BeSold
        | Activity::BeBought
        | Activity::UseAbilities => None,
    };
    Ok(vec![Change::Cannot(activity, object)])
}

pub(super) fn activity(input: &mut Input<'_>) -> Parsed<Activity> {
    table(
        input,
        &[
            ("shoot / choose to shoot", Activity::Shoot),
            ("be shot at|on? / be attacked|hit / be chosen as the? target of a? shot", Activity::BeShot),
            ("move / choose to move", Activity::Move),
            ("move past|through / pass", Activity::MovePast),
            ("retreat", Activity::Retreat),
            (
                "maneuver / be given a banner / be put under a banner / take|receive a banner",
                Activity::Maneuver,
            ),
            ("attack", Activity::Attack),
            ("intercept", Activity::Intercept),
            ("be? intercepted", Activity::BeIntercepted),
            ("be? repaired", Activity::BeRepaired),
            ("be? sold", Activity::BeSold),
            ("be? bought", Activity::BeBought),
            ("use its|their|any? ability", Activity::UseAbilities),
        ],
    )
}

/// `can only shoot aircraft`, `can be shot only by buildings`, `may only shoot if it is guarded`.
fn only(input: &mut Input<'_>) -> Parsed<Predicate> {
    let alone = |activity, filter| Predicate::from(vec![Change::Only(activity, filter)]);
    has(input, "can|may");
    let is_early = has(input, "only");
    let only = |input: &mut Input<'_>| require(is_early != has(input, "only"));
    if let Some(((), (), (), filter)) = maybe(input, (phrase(SHOOT), only, phrase("at|on?"), kind_of_card)) {
        return require(is_early || !has(input, "only")).map(|()| alone(Activity::Shoot, filter));
    }
    if let Some(((), filter, ())) = maybe(input, (phrase(SHOOT), kind_of_card, phrase("only"))) {
        return Ok(alone(Activity::Shoot, filter));
    }
    let activity = activity(input)?;
    only(input)?;
    if activity == Activity::BeShot && has(input, "by") {
        return Ok(alone(activity, kind_of_card(input)?));
    }
    require(activity != Activity::MovePast)?;
    let [condition] = some(<[_; 1]>::try_from(conditions(input)?).ok())?;
    Ok(Predicate { when: vec![condition.negated()], changes: vec![Change::Cannot(activity, None)] })
}

fn licence(input: &mut Input<'_>) -> Parsed<Change> {
    let border = "a|the|your base? 's? border";
    if has(input, "can|may both? shoot and also? move / can|may both? move and also? shoot") {
        has(input, "in|during the|a|each same? clash|turn");
        return Ok(Change::May(Licence::ShootAndMove));
    }
    let from_anywhere = [
        ("do not need|have to be on|at", "in? order? to maneuver"),
        ("can|may maneuver without be on|at / can|may maneuver even if|when it|they be not on|at", ""),
        ("can|may maneuver from off", ""),
    ];
    let is_said = |(before, after)| maybe(input, (phrase(before), phrase(border), phrase(after))).is_some();
    if from_anywhere.into_iter().any(is_said)
        || has(input, "can|may maneuver from anywhere|any space|position?")
    {
        has(input, "in|of your|the|its base");
        return Ok(Change::May(Licence::ManeuverAnywhere));
    }
    say(input, "can|may also? shoot|hit|attack|target at? / hit")?;
    Ok(Change::May(Licence::Shoot(kind_of_card(input)?)))
}

/// `also deals 1 damage to each other unit in the target's force`.
fn splash(input: &mut Input<'_>) -> Parsed<Change> {
    let amount = if has(input, "also hit|damage") {
        None
    } else {
        Some((phrase("also deal|do"), number, phrase("damage to")).parse_next(input)?.1)
    };
    let before = input.state.scope.clone();
    scope(input).name(Cards::The(Referent::Other), None);
    scope(input).is_doubtful = true;
    require(!is_next(input, "a|1|another"))?;
    let filter = kind_of_card(input)?;
    input.state.scope = before;
    Ok(Change::Splash(amount, filter))
}
