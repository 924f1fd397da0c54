//! The standard wording of a tree, which reads back as the same tree.
//!
//! Saved games store this wording, so every later grammar must read it as it is read now.

mod cards;
mod changes;
mod effects;

pub(crate) use cards::{bonus, indefinite};
pub(crate) use changes::{change, figure, until};

use super::tree::*;
use cards::{conditions, players, referent};
use effects::effect;
pub(crate) use effects::sentences;

pub(crate) fn clause(clause: &Clause) -> String {
    match clause {
        Clause::Unique => "Unique.".into(),
        Clause::Attach(host) if *host == Filter::of(Noun::Card).with(Test::Yours) => "Attach.".into(),
        Clause::Attach(host) if host.has(&Test::Yours) || host.has(&Test::Enemy) => {
            format!("Attach to {}.", indefinite(host))
        }
        Clause::Attach(host) => format!("Attach to any {}.", cards::singular(host)),
        Clause::Keyword(named) => keyword(named) + ".",
        Clause::Standing(standing) => self::standing(standing),
        Clause::Ability(ability) => self::ability(ability),
        Clause::Triggered(triggered) => self::triggered(triggered),
    }
}

pub(crate) fn standing(standing: &Standing) -> String {
    match standing.fixed_addition(Figure::Manage) {
        Some(cost) => format!("Manage {cost}."),
        None => under(&standing.when, &changes::statement(standing)) + ".",
    }
}

fn keyword(Keyword { name, number, clauses }: &Keyword) -> String {
    let number = number.map(|number| format!(" {number}")).unwrap_or_default();
    let means = if clauses.is_empty() {
        "Nothing.".into()
    } else {
        clauses.iter().map(clause).collect::<Vec<_>>().join(" ")
    };
    format!("\"{name}\"{number} ({means})")
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `Efficient: `, if that is the first condition, and the others.
fn efficient(when: &[Condition]) -> (&'static str, &[Condition]) {
    when.strip_prefix(&[Condition::Efficient]).map_or(("", when), |rest| ("Efficient: ", rest))
}

fn under(when: &[Condition], words: &str) -> String {
    match efficient(when) {
        (prefix, []) => format!("{prefix}{}", capitalised(words)),
        (prefix, rest) => format!("{prefix}While {}, {words}", conditions(rest)),
    }
}

fn period(period: Period) -> &'static str {
    match period {
        Period::Clash => "clash",
        Period::Turn => "turn",
        Period::Game => "game",
    }
}

fn limit(limit: Option<Limit>) -> String {
    match limit {
        Some(Limit::Times(1, each)) => format!(" Limit once per {}.", period(each)),
        Some(Limit::Times(times, each)) => format!(" Limit {times} times per {}.", period(each)),
        Some(Limit::First(_)) | None => String::new(),
    }
}

pub(crate) fn ability(Ability { when, costs, effects, limit: times }: &Ability) -> String {
    let (price, others) = match &costs[..] {
        [Effect::Pay(price, None), others @ ..] => (*price, others),
        others => (0, others),
    };
    let others: String = others.iter().map(|cost| format!(", {}", effect(cost))).collect();
    let (prefix, when) = efficient(when);
    let when = if when.is_empty() { String::new() } else { format!(" Use only while {}.", conditions(when)) };
    format!("{prefix}Ability {price}{others}: {}.{when}{}", capitalised(&sentences(effects)), limit(*times))
}

pub(crate) fn triggered(Triggered { when, trigger, effects, limit: times }: &Triggered) -> String {
    let opening = match times {
        Some(Limit::First(each)) => format!("the first time each {}", period(*each)),
        Some(Limit::Times(_, _)) | None => "when".into(),
    };
    let heading = match trigger {
        Trigger::Card(subject, occurrence, other) => {
            let (verb, joiner) = verb(*occurrence);
            let other = other.as_ref().map(|other| format!("{joiner} {}", one_of(other)));
            let other = other.unwrap_or_else(|| {
                if occurrence.has_other() && joiner.is_empty() { " a card".into() } else { String::new() }
            });
            format!("{opening} {} {verb}{other},", one_of(subject))
                + if *occurrence == Occurrence::WouldBeDestroyed { " instead" } else { "" }
        }
        Trigger::Time(moment, whose) => time(*moment, *whose),
        Trigger::Attacked => format!("{opening} you are attacked,"),
        Trigger::BecomesEfficient => format!("{opening} this card becomes efficient,"),
        Trigger::Counters(counter, number) => {
            format!("when this card has {number} or more {}s,", cards::counter(counter))
        }
    };
    format!("{}.{}", under(when, &format!("{heading} {}", sentences(effects))), limit(*times))
}

/// The cards that a trigger waits for.
fn one_of(cards: &Cards) -> String {
    match cards {
        Cards::The(card) => referent(*card).into(),
        Cards::Each(filter) | Cards::Pick(_, filter) => indefinite(filter),
    }
}

fn verb(occurrence: Occurrence) -> (&'static str, &'static str) {
    match occurrence {
        Occurrence::Bought => ("is bought", ""),
        Occurrence::Arrives => ("enters play", ""),
        Occurrence::Destroyed => ("is destroyed", ""),
        Occurrence::WouldBeDestroyed => ("would be destroyed", ""),
        Occurrence::Sold => ("is sold", ""),
        Occurrence::Recycled => ("is recycled", ""),
        Occurrence::LeavesPlay => ("leaves play", ""),
        Occurrence::PutOnDeck => ("is put on deck", ""),
        Occurrence::Shoots => ("shoots", " at"),
        Occurrence::Hits => ("hits", ""),
        Occurrence::Damages => ("deals damage", " to"),
        Occurrence::IsShot => ("is shot", " by"),
        Occurrence::IsDamaged => ("is dealt damage", " by"),
        Occurrence::WouldBeDamaged => ("would be dealt damage", " by"),
        Occurrence::Destroys => ("destroys", ""),
        Occurrence::Repaired => ("is repaired", ""),
        Occurrence::Moves => ("moves", ""),
        Occurrence::MovesPast => ("moves past", ""),
        Occurrence::Maneuvers => ("maneuvers", ""),
        Occurrence::Enters => ("enters a base", ""),
        Occurrence::ForceEnters => ("leads a force into a base", ""),
        Occurrence::Returns => ("returns home", ""),
        Occurrence::BeginsClash => ("joins a clash", ""),
        Occurrence::EndsClash => ("survives a clash", ""),
    }
}

fn time(moment: Moment, whose: Players) -> String {
    let step = |stage| match stage {
        Stage::Produce => "produce step",
        Stage::Manage => "manage step",
        Stage::Cycle => "cycle step",
        Stage::Repair => "repair step",
        Stage::Move => "move step",
        Stage::Sell => "sell step",
        Stage::Micro => "micro phase",
    };
    let (edge, part) = match moment {
        Moment::TurnStart => ("start", "turn"),
        Moment::End(Stage::Micro) => ("end", "turn"),
        Moment::Start(stage) => ("start", step(stage)),
        Moment::End(stage) => ("end", step(stage)),
    };
    let whose = if whose == Players::You { "your".into() } else { players(whose) + "'s" };
    format!("at the {edge} of {whose} {part},")
}
