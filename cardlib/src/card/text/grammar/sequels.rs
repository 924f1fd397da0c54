//! Sentences that go on from the one before: `If you do, ...`, `Limit once per turn`, `Does not stack`.

use std::sync::Arc;

use winnow::Parser;
use winnow::combinator::{alt, opt, preceded};

use super::filters::{filter, noun};
use super::input::*;
use super::instead::{OtherAmount, other_amount};
use super::referents::this;
use super::standing::{NOT_CUMULATIVE, stop_stacking};
use super::{abilities, effects, triggered};
use crate::card::text::tree::*;
use crate::input::limits::EFFECTS;

#[derive(Debug, PartialEq)]
pub(super) enum Sequel {
    Effects(Vec<Effect>),
    OtherAmount(OtherAmount),
    /// With any condition that its words hold, as `once during your turn` does.
    Limit(Limit, Option<Condition>),
    When(Vec<Condition>),
    /// A reduction stops at this.
    Minimum(u8),
    NotCumulative,
    /// The cards that the last sentence was about leave these out.
    Except(Noun),
    /// No card may bear two attachments of this name.
    OnePerHost(String),
}

pub(super) fn sequel(input: &mut Input<'_>) -> Parsed<Sequel> {
    // These only repeat what the rules say of any effect.
    const ASIDES: &str = "you can|may do|use this even if|when|while the|that|it? unit|target|card? be? engaged / repeatable / can|may be used even? if|when|while engaged \
        / you can|may do|use this|that|it as many time as you want|like / you can|may do|use this|that|it as often as you want|like \
        / distribute|divide|split them among your building as you choose|like|wish";
    longest(
        input,
        &[
            |input| {
                let limit = abilities::limit(input)?;
                Ok(Sequel::Limit(limit, input.state.scope.is_own_turn.then_some(Condition::YourTurn)))
            },
            |input| abilities::restriction(input).map(Sequel::When),
            |input| effects::effects(input).map(Sequel::Effects),
            |input| say(input, ASIDES).map(|()| Sequel::Effects(Vec::new())),
            |input| other_amount(input).map(Sequel::OtherAmount),
            minimum,
            not_cumulative,
            exception,
            one_per_host,
        ],
    )
}

fn minimum(input: &mut Input<'_>) -> Parsed<Sequel> {
    let opening = phrase(
        "the? minimum cost? be|of? / this effect? cannot reduce a|the|their|its cost to? less than \
        / this effect? cannot reduce a|the|their|its cost below / cost cannot go|be reduced? below",
    );
    preceded(opening, number).map(Sequel::Minimum).parse_next(input)
}

fn not_cumulative(input: &mut Input<'_>) -> Parsed<Sequel> {
    let copies = (phrase("2|multiple|several"), filter)
        .verify(|(_, (filter, _))| matches!(filter.tests[..], [Test::Family(_)]));
    opt(alt((phrase("this effect|extra? be? / multiple? copy"), copies.void()))).parse_next(input)?;
    say(input, NOT_CUMULATIVE).map(|()| Sequel::NotCumulative)
}

/// `Aircraft are unaffected`, `This does not apply to buildings`.
fn exception(input: &mut Input<'_>) -> Parsed<Sequel> {
    let before = preceded(phrase("this effect? do not apply to / this effect? do not affect"), noun);
    let after = (noun, phrase("be unaffected|exempt / be not affected")).map(|(noun, ())| noun);
    alt((before, after)).map(|(noun, _)| Sequel::Except(noun)).parse_next(input)
}

/// `Limit 1 per unit`.
fn one_per_host(input: &mut Input<'_>) -> Parsed<Sequel> {
    say(input, "limit|only|maximum :? 1 / no more than 1")?;
    maybe(input, this);
    say(input, "per unit|building|card|host|vehicle|aircraft|infantry")?;
    Ok(Sequel::OnePerHost(input.state.context.card.name.clone()))
}

impl Sequel {
    /// Whether it goes on from the card's Attach, wherever that stood.
    pub fn is_about_attaching(&self) -> bool {
        matches!(self, Self::OnePerHost(_))
    }

    /// Changes the clauses that it goes on from, and says whether it made sense there.
    pub fn join(self, clauses: &mut [Clause]) -> bool {
        // One sentence gives several triggers if it names several events. They cannot share a limit.
        let start =
            clauses.iter().rposition(|clause| !matches!(clause, Clause::Ability(_) | Clause::Triggered(_)));
        let running = &mut clauses[start.map_or(0, |at| at + 1)..];
        match self {
            Self::Effects(more) => {
                !running.is_empty() && running.iter_mut().all(|clause| add_effects(clause, &more))
            }
            Self::OtherAmount(other) => match running {
                [Clause::Ability(ability)] => other.apply(&mut ability.effects),
                [Clause::Triggered(triggered)] => other.apply(&mut Arc::make_mut(triggered).effects),
                _ => false,
            },
            Self::Limit(limit, time) => {
                let (when, own) = match running {
                    [Clause::Ability(ability)] => (&mut ability.when, &mut ability.limit),
                    [Clause::Triggered(triggered)] => {
                        let triggered = Arc::make_mut(triggered);
                        (&mut triggered.when, &mut triggered.limit)
                    }
                    _ => return false,
                };
                when.extend(time);
                own.replace(limit).is_none()
            }
            Self::When(more) => {
                let [Clause::Ability(ability)] = running else { return false };
                ability.when.extend(more);
                true
            }
            Self::Minimum(least) => each_standing(clauses, |standing| {
                let Change::Figure(adjustment) = &mut standing.change else { return false };
                let is_discount = adjustment.figure == Figure::Cost
                    && matches!(adjustment.operation, Operation::Subtract(_));
                is_discount
                    && std::mem::replace(&mut adjustment.least, (least > 0).then_some(least)).is_none()
            }),
            Self::NotCumulative => each_standing(clauses, stop_stacking),
            Self::Except(noun) => each_standing(clauses, |standing| {
                let Affected::Cards(Cards::Each(filter)) = &mut standing.subject else { return false };
                *filter = filter.clone().with(Test::Is(noun.clone()).negated());
                // With two kinds of card in the sentence, either could be meant.
                !matches!(&standing.change, Change::Figure(adjustment) if adjustment.against.is_some())
                    && !matches!(
                        standing.change,
                        Change::Cannot(Activity::Shoot | Activity::BeShot, Some(_)) | Change::Only(_, _)
                    )
            }),
            Self::OnePerHost(name) => {
                let mut hosts = clauses
                    .iter_mut()
                    .filter_map(|clause| if let Clause::Attach(hosts) = clause { Some(hosts) } else { None });
                hosts.next().map(|hosts| *hosts = hosts.clone().with(Test::Bears(name).negated())).is_some()
            }
        }
    }
}

fn add_effects(clause: &mut Clause, more: &[Effect]) -> bool {
    let add = |effects: &mut Vec<Effect>| {
        effects::follow(effects, more);
        effects.len() <= EFFECTS
    };
    match clause {
        Clause::Ability(ability) => add(&mut ability.effects),
        Clause::Triggered(triggered) => {
            let triggered = Arc::make_mut(triggered);
            let is_added = add(&mut triggered.effects);
            triggered::retime(triggered, false);
            is_added
        }
        Clause::Unique | Clause::Attach(_) | Clause::Standing(_) | Clause::Keyword(_) => false,
    }
}

/// Whether there are clauses, all are standing text, and `change` can be made to each.
fn each_standing(clauses: &mut [Clause], change: impl Fn(&mut Standing) -> bool) -> bool {
    !clauses.is_empty()
        && clauses
            .iter_mut()
            .all(|clause| if let Clause::Standing(standing) = clause { change(standing) } else { false })
}
