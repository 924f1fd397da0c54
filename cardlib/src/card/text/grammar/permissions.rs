//! What standing text forbids and allows: `cannot be shot by infantry`, `may shoot and move`.

use winnow::Parser;
use winnow::combinator::{preceded, separated};

use super::conditions::{conditions, some_cards};
use super::determiners::kind_of_card;
use super::filters::filter;
use super::input::*;
use super::keywords::keyword;
use super::referents::{it, one};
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
    "shoot at|on? / choose to shoot at? / attack|hit|target|damage|damaged / deal|do any? damage to|on";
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
                let is_alone = each.len() == 1 && has(input, "alone / on its|his|her own");
                let when = Vec::from_iter(
                    is_alone.then(|| Ok(Condition::Is(one(it(input)?)?, Test::Alone))).transpose()?,
                );
                let when = when
                    .into_iter()
                    .chain(has(input, "during|in a|any clash").then_some(Condition::InClash))
                    .collect();
                Ok(Predicate { when, changes: each.concat() })
            },
            |input| {
                let rows = [
                    ("no attachment", Activity::HaveAttachments),
                    ("no repair", Activity::BeRepaired),
                    ("no sell|sale", Activity::BeSold),
                    ("no retreat", Activity::Retreat),
                ];
                table(input, &rows).map(|activity| vec![Change::Cannot(activity, None)].into())
            },
            |input| {
                // `needs an infantry in its force in order to move`.
                let (bound, filter) = preceded(phrase("need|require"), some_cards).parse_next(input)?;
                let lacks = Condition::Compare(Count::Cards(filter), bound).negated();
                let activity = preceded(phrase("in? order? to"), activity).parse_next(input)?;
                require(activity != Activity::MovePast)?;
                Ok(Predicate { when: vec![lacks], changes: vec![Change::Cannot(activity, None)] })
            },
            |input| {
                let each: Vec<_> =
                    preceded(phrase("ignore|pierce|bypass"), separated(1.., pierced, phrase("and")))
                        .parse_next(input)?;
                Ok(each.into())
            },
            only,
            |input| {
                let shooters =
                    preceded((phrase(CANNOT), phrase("be shot|attacked at? ,? except by")), kind_of_card);
                shooters.map(|by| vec![Change::Only(Activity::BeShot, by)].into()).parse_next(input)
            },
            |input| {
                say(
                    input,
                    "can|may shoot|hit|attack|target at|on? anything except|but / can|may shoot|hit|attack at|on? any target except|but",
                )?;
                Ok(vec![Change::Cannot(Activity::Shoot, Some(kind_of_card(input)?))].into())
            },
            |input| licence(input).map(|change| vec![change].into()),
            |input| {
                say(input, "must|have to? be shot|attacked|targeted at?")?;
                let is_first = has(input, "first");
                let by = maybe(input, preceded(phrase("by"), kind_of_card));
                let before = maybe(input, shot_later);
                require(is_first || before.is_some())?;
                Ok(vec![Change::ShotFirst { by, before: before.flatten() }].into())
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

/// `before they can hit your other units`: the cards that cannot be shot yet. `None` is all of its player's.
pub(super) fn shot_later(input: &mut Input<'_>) -> Parsed<Option<Filter>> {
    say(
        input,
        "before they|it can|may? shoot|hit|attack|target at? / before shooting|hitting|attacking|targeting at? / before",
    )?;
    if has(input, "anything|anyone else / any? other target") {
        return Ok(None);
    }
    has(input, "any of?");
    let (others, _) = filter(input)?;
    // Only its player's other cards are ever meant.
    let others = others.without(&Test::Yours).without(&Test::OtherThan(Referent::This));
    Ok((others != Filter::of(Noun::Card)).then_some(others))
}

/// One activity after `cannot`.
fn forbidden(input: &mut Input<'_>) -> Parsed<Vec<Change>> {
    if let Some(object) = maybe(input, preceded(phrase(SHOOT), kind_of_card)) {
        return Ok(vec![Change::Cannot(Activity::Shoot, Some(object))]);
    }
    if has(
        input,
        "leave your|its|the|their own|home? base / leave home / enter a|any? enemy|opponent 's? base",
    ) {
        return Ok(vec![Change::Cannot(Activity::Attack, None)]);
    }
    let by_opponents = "by|of enemy 's? card? ability|effect / by|of a enemy ability|effect / by|of a|your? opponent 's card? ability|effect \
/ by|of ability|effect a|your opponent control";
    if maybe(input, (phrase("be targeted|chosen / be the target"), phrase(by_opponents))).is_some() {
        return Ok(vec![Change::Cannot(Activity::BeTargeted, None)]);
    }
    if is_next(input, "be targeted until|while|unless|if") && has(input, "be targeted") {
        return Ok([Activity::BeShot, Activity::BeTargeted]
            .map(|activity| Change::Cannot(activity, None))
            .into());
    }
    if let Some(shooters) =
        maybe(input, preceded(phrase("be targeted by / be chosen as a|the target by"), kind_of_card))
    {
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
        | Activity::AttackAlone
        | Activity::Intercept
        | Activity::BeIntercepted
        | Activity::BeRepaired
        | Activity::BeSold
        | Activity::BeBought
        | Activity::UseAbilities
        | Activity::BeTargeted
        | Activity::HaveAttachments => None,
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
                "maneuver / be given a banner / be put under a banner / take|receive|carry a banner / be in a force with a banner on? it?",
                Activity::Maneuver,
            ),
            ("attack", Activity::Attack),
            ("attack alone / attack on its|his|her own / attack by he", Activity::AttackAlone),
            ("intercept", Activity::Intercept),
            ("be? intercepted", Activity::BeIntercepted),
            ("be? repaired", Activity::BeRepaired),
            ("be? sold", Activity::BeSold),
            ("be? bought", Activity::BeBought),
            ("use|trigger its|their|any? paid? ability", Activity::UseAbilities),
            (
                "have|receive|take|carry any? attachment / have card attached to it|he",
                Activity::HaveAttachments,
            ),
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
    if let Some(filter) = maybe(input, preceded(phrase("deal|do damage only to"), kind_of_card)) {
        return Ok(alone(Activity::Shoot, filter));
    }
    if is_early && has(input, "defend") {
        return Ok(vec![Change::Cannot(Activity::Attack, None)].into());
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

/// What follows `ignores`: `damage reduction`, or a keyword that is about damage taken.
fn pierced(input: &mut Input<'_>) -> Parsed<Change> {
    if has(input, "all|any? damage reduction") {
        return Ok(Change::May(Licence::Pierce(None)));
    }
    let keywords = &input.state.context.set.vocabulary().keywords;
    let is_armour = is_next(input, "the keyword")
        || keywords.at(input.input).is_some_and(|(keyword, _)| keyword.reduces_damage());
    require(is_armour)?;
    keyword_name(input).map(|name| Change::May(Licence::Pierce(Some(name))))
}

fn licence(input: &mut Input<'_>) -> Parsed<Change> {
    let border = "a|the|your base? 's? border";
    if has(
        input,
        "can|may both? shoot and also? then? move / can|may shoot and after that also? move / can|may shoot in a|the same? clash in that it|he move|moved / can|may both? move and also? shoot / can|may also? move after shooting \
/ can|may also? move after it|he shoot / do not have|need to hold a|its shot to make? a? move",
    ) {
        has(input, "in|during the|a|each same? clash|turn / the? same clash|turn");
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
    if has(
        input,
        "can|may shoot during|in? a? clash? as though|if it be a unit / can|may shoot during|in a? clash",
    ) {
        return Ok(Change::May(Licence::Shoot(Filter::of(Noun::Card))));
    }
    // `Hits all ...` is said of one shot, and is no leave to choose among them.
    require(!is_next(input, "hit each|all"))?;
    say(input, "can|may also? shoot|hit|attack|target at? / hit")?;
    Ok(Change::May(Licence::Shoot(kind_of_card(input)?)))
}

/// `also deals 1 damage to each other unit in the target's force`.
fn splash(input: &mut Input<'_>) -> Parsed<Change> {
    let is_whole = is_next(input, "hit each|all") && has(input, "hit");
    let amount = if is_whole || has(input, "also hit|damage") {
        Splash::Full
    } else if has(input, "also? deal|do its|the|any? excess|overkill|leftover damage to") {
        Splash::Excess
    } else {
        Splash::Fixed((phrase("also deal|do / splash"), number, phrase("damage? to")).parse_next(input)?.1)
    };
    let before = input.state.scope.clone();
    scope(input).name(Cards::The(Referent::Other), None);
    (scope(input).is_doubtful, scope(input).anchor) = (true, Anchor::Target(Referent::Other));
    require(!is_next(input, "a|1|another"))?;
    let filter = kind_of_card(input)?;
    input.state.scope = before;
    let is_by_target = filter.tests.iter().any(|test| {
        matches!(test, Test::Related(Relation::SameForce | Relation::SameSpace, Referent::Other))
    });
    require(!is_whole || is_by_target).map(|()| Change::Splash(amount, filter))
}
