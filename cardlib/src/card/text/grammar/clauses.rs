//! A sentence that stands by itself: an ability, a trigger or a list of standing text, under any conditions.

use std::sync::Arc;

use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};

use super::input::*;
use super::rulebook::{attach, gift, manage, outlives_host, unique};
use super::{
    abilities, conditions, effects, implied_triggers, keywords, referents, replacements, resources, standing,
    states, triggered, triggers,
};
use crate::card::text::tree::*;

pub(super) fn sentence(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    has(input, "passive|constant|ongoing|aura :");
    if let Some(on_deck) = maybe(input, on_deck) {
        return Ok(vec![Clause::Standing(on_deck)]);
    }
    let is_named = ability_name(input);
    let is_efficient = has(input, "efficient :|, / while|when|if efficient ,|:");
    let is_named = is_named || ability_name(input);
    let mut clauses = longest(
        input,
        &[
            |input| terminated(abilities::ability, end).parse_next(input),
            |input| terminated(conditional, end).parse_next(input),
        ],
    );
    if is_efficient && clauses.is_err() {
        triggers::enter(input, &Trigger::BecomesEfficient);
        let trigger = Trigger::BecomesEfficient;
        let once = |effects| {
            vec![Clause::Triggered(Arc::new(Triggered {
                when: Vec::new(),
                trigger: trigger.clone(),
                effects,
                limit: None,
            }))]
        };
        return effects::effects(input).map(once);
    }
    if is_efficient {
        clauses = under(&[Condition::Efficient], clauses?);
    }
    // Nobody names a bonus that always holds, so in `Alone: +2 damage` the name must be its condition.
    clauses.and_then(|clauses| require(!(is_named && clauses.iter().any(is_flat_bonus))).map(|()| clauses))
}

/// Whether it does no more than a different printed figure would.
fn is_flat_bonus(clause: &Clause) -> bool {
    let Clause::Standing(Standing { when, subject, change: Change::Figure(adjustment) }) = clause else {
        return false;
    };
    when.is_empty()
        && *subject == Affected::Cards(Cards::The(Referent::This))
        && Counter::FIGURES.contains(&adjustment.figure)
        && adjustment.against.is_none()
        && matches!(adjustment.operation, Operation::Add(Amount::Fixed(_)) | Operation::Multiply(_))
}

/// `While this is on deck, it has no manage cost`.
fn on_deck(input: &mut Input<'_>) -> Parsed<Standing> {
    let spelt_out = (phrase("while|when|if"), alt((referents::this, phrase("it"))), phrase("be on deck ,"));
    alt((phrase("on deck : / while on deck ,|:"), spelt_out.void())).parse_next(input)?;
    terminated(standing::manage_on_deck, end).parse_next(input)
}

/// Puts conditions on what follows them. Unique and Attach are settled too early to have any.
fn under(conditions: &[Condition], mut clauses: Vec<Clause>) -> Parsed<Vec<Clause>> {
    for clause in &mut clauses {
        let when = match clause {
            Clause::Standing(standing) => &mut standing.when,
            Clause::Ability(ability) => &mut ability.when,
            Clause::Triggered(triggered) => &mut Arc::make_mut(triggered).when,
            Clause::Keyword(keyword) => {
                let given = Standing::on(Cards::The(Referent::This), Change::Has(keyword.clone()));
                *clause = Clause::Standing(Standing { when: conditions.into(), ..given });
                continue;
            }
            Clause::Unique | Clause::Attach(_) => return some(None),
        };
        when.splice(0..0, conditions.iter().cloned());
    }
    Ok(clauses)
}

fn conditional(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    longest(
        input,
        &[
            |input| terminated(unconditional, end).parse_next(input),
            |input| {
                let when = terminated(conditions::conditions, phrase(",|:?")).parse_next(input)?;
                require(!when.contains(&Condition::Done) && !when.contains(&Condition::Done.negated()))?;
                let clauses = alt((terminated(unconditional, end), resources_since)).parse_next(input)?;
                under(&when, clauses)
            },
            |input| {
                // `Attacking: +1 damage`. `Damaged:` could be a trigger.
                require(is_next(input, "attacking|defending|guarded|unguarded|alone :"))?;
                let card = referents::one(standing::implied(input))?;
                let (state, (), clauses) =
                    (states::state, phrase(":"), terminated(list, end)).parse_next(input)?;
                under(&[Condition::Is(card, state)], clauses)
            },
        ],
    )
}

/// `If nobody attacked you since your last turn, put an extra resource here`: an extra resource is production.
fn resources_since(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    require(input.input.iter().any(|word| word.standard == "extra"))?;
    let Effect::Resources(Transfer { amount: Portion::Exactly(amount), from: None, to: Some(subject) }) =
        resources::resources(input)?
    else {
        return some(None);
    };
    require(subject == Affected::Cards(Cards::The(Referent::Home)))?;
    let change = Change::Figure(Adjustment::new(Figure::Production, Operation::Add(amount)));
    Ok(vec![Clause::Standing(Standing { when: Vec::new(), subject, change })])
}

fn unconditional(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    // A change to an event is not also a trigger after it, and standing text has no trigger.
    let whole =
        |rule: Rule<Vec<Clause>>| move |input: &mut Input<'_>| terminated(rule, end).parse_next(input);
    [
        list,
        replacements::replacement,
        replacements::free_repair,
        triggered::triggered,
        implied_triggers::victims,
        implied_triggers::retaliation,
        implied_triggers::shield,
        implied_triggers::equipped,
        implied_triggers::revenge,
        implied_triggers::passing,
        implied_triggers::further_cost,
        list_and_trigger,
        equipped_and_list,
    ]
    .into_iter()
    .find_map(|rule| maybe(input, whole(rule)))
    .ok_or(winnow::error::EmptyError)
}

/// Keywords and standing text, with commas or `and` between them.
fn list(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let mut clauses = item(input)?;
    while let Some(more) = maybe(input, preceded(phrase(",|;? and|but / ,|;"), item)) {
        clauses.extend(more);
    }
    Ok(clauses)
}

/// `+3 damage, but takes 1 damage at the end of your turn`.
fn list_and_trigger(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let (standing, (), triggered) = (list, phrase(",|;? but / ;"), triggered::triggered).parse_next(input)?;
    Ok([standing, triggered].concat())
}

/// `Comes into play with 4 resources, but does not produce`.
fn equipped_and_list(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let (arrival, (), standing) =
        (implied_triggers::equipped, phrase(",? and|but"), list).parse_next(input)?;
    Ok([arrival, standing].concat())
}

fn item(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    longest(
        input,
        &[
            |input| unique(input).map(|()| vec![Clause::Unique]),
            manage,
            attach,
            own_keyword,
            gift,
            |input| Ok(standing::statement(input)?.into_iter().map(Clause::Standing).collect()),
            |input| {
                // These are true or allowed whatever happens, so they add nothing to run.
                let is_start = input.state.context.card.is_starting_building();
                let start = (phrase("this be your|a / "), phrase("starting building / command post"))
                    .verify(|_| is_start);
                let look = (effects::look, phrase("at any time / when you like|want / any time"));
                alt((
                    start.void(),
                    look.void(),
                    phrase("nothing / your? opponent play with their hand revealed"),
                    outlives_host,
                ))
                .map(|()| Vec::new())
                .parse_next(input)
            },
        ],
    )
}

fn own_keyword(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let keyword = keywords::sentences(input)?;
    let Context { card, is_attachment, .. } = *input.state.context;
    if !keyword.clauses.iter().all(keywords::is_passive) {
        return Ok(keyword.clauses);
    }
    if !is_attachment {
        return Ok(vec![Clause::Keyword(keyword)]);
    }
    // An attachment that can stand alone may have the keyword itself.
    require(card.energy == 0)?;
    Ok(vec![Clause::Standing(Standing::on(Cards::The(Referent::Host), Change::Has(keyword)))])
}
