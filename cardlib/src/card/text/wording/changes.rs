//! Standing text in the standard wording.

use super::cards::{amount, cards, ending, players, plural, referent, singular};
use super::{keyword, period};
use crate::card::text::tree::*;

/// The subject and what is said of it, without the conditions.
pub(super) fn statement(Standing { when: _, subject, change: said }: &Standing) -> String {
    let is_single = matches!(said, Change::Figure(adjustment) if !adjustment.stacks);
    let words = match (subject, said) {
        (Affected::Players(who), Change::Figure(adjustment)) => of_players(*who, adjustment),
        (Affected::Players(who), _) => format!("{} {}", players(*who), change(said, *who == Players::You)),
        (Affected::Cards(Cards::The(Referent::Home)), Change::Figure(own))
            if own.figure == Figure::Production && matches!(own.operation, Operation::Add(_)) =>
        {
            change(said, false)
        }
        (Affected::Cards(Cards::The(Referent::Home)), Change::Figure(own))
            if [Figure::Production, Figure::Capacity].contains(&own.figure) =>
        {
            format!("this card {}", change(said, false))
        }
        (Affected::Cards(Cards::Each(filter)), _) => format!("{} {}", plural(filter), change(said, true)),
        (Affected::Cards(one @ (Cards::The(_) | Cards::Pick(_, _))), _) => {
            format!("{} {}", cards(one), change(said, false))
        }
    };
    words + if is_single { ", not cumulative" } else { "" }
}

pub(crate) fn figure(figure: Figure) -> &'static str {
    match figure {
        Figure::Damage => "damage",
        Figure::Speed => "speed",
        Figure::Energy => "energy",
        Figure::Cost => "cost",
        Figure::Manage => "manage cost",
        Figure::Production => "production",
        Figure::Capacity => "resource cap",
        Figure::SaleValue => "sale value",
        Figure::RepairAmount => "repair amount",
        Figure::RepairPrice => "repair price",
        Figure::Threshold => "Efficient threshold",
        Figure::Shots => "number of shots",
        Figure::DamageTaken => "damage taken",
        Figure::ShotDamageTaken => "shot damage taken",
        Figure::HandSize => "hand size",
        Figure::Options => "number of options",
        Figure::Purchases => "number of purchases",
        Figure::AbilityCost => "ability cost",
        Figure::ManageBill => "total manage cost",
        Figure::FreeOnDeck => "number of free cards on deck",
    }
}

fn operation(operation: &Operation) -> String {
    let with = |words: &str, by: &Amount| {
        let (number, counted) = amount(by);
        format!("{words} {number}{counted}")
    };
    match operation {
        Operation::Set(to) => with("set to", to),
        Operation::Add(by) => with("increased by", by),
        Operation::Subtract(by) => with("reduced by", by),
        Operation::Multiply(times) => format!("multiplied by {times}"),
        Operation::Halve => "halved".into(),
        Operation::AtMost(most) => format!("limited to {most}"),
    }
}

fn of_players(
    who: Players,
    Adjustment { figure: which, operation: how, against, least, first: _, stacks: _ }: &Adjustment,
) -> String {
    let least = least.map(|least| format!(", to a minimum of {least}")).unwrap_or_default();
    match (which, how, against) {
        (Figure::Options, Operation::Add(Amount::Fixed(extra)), _) => {
            format!("{} may take {extra} extra option{} each turn", players(who), ending(*extra))
        }
        (Figure::FreeOnDeck, Operation::Add(Amount::Fixed(count)), _) => {
            format!("up to {count} of your cards on deck have no manage cost")
        }
        (Figure::Purchases, Operation::Add(Amount::Fixed(extra)), Some(filter)) => {
            format!("{} may buy {extra} extra {} each turn", players(who), singular(filter))
        }
        _ => {
            let whose = if who == Players::You { "your".into() } else { players(who) + "'s" };
            format!("{whose} {} is {}{least}", figure(*which), operation(how))
        }
    }
}

fn adjustment(
    Adjustment { figure: which, operation: how, against, least, first, stacks: _ }: &Adjustment,
    s: &str,
) -> String {
    let (has, its, does) = if s.is_empty() { ("have", "their", "do") } else { ("has", "its", "does") };
    let shift = match how {
        Operation::Add(by) => Some((amount(by), "more", '+')),
        Operation::Subtract(by) => Some((amount(by), "less", '-')),
        Operation::Set(_) | Operation::Multiply(_) | Operation::Halve | Operation::AtMost(_) => None,
    };
    let multiple = match how {
        Operation::Multiply(0) => Some("no".into()),
        Operation::Multiply(2) => Some("double".into()),
        Operation::Multiply(times) => Some(format!("{times} times")),
        Operation::Halve => Some("half".into()),
        Operation::AtMost(most) => Some(format!("at most {most}")),
        Operation::Set(_) | Operation::Add(_) | Operation::Subtract(_) => None,
    };
    let is_taken = [Figure::DamageTaken, Figure::ShotDamageTaken].contains(which);
    let is_none = *how == Operation::Multiply(0);
    let said = match (shift, multiple) {
        (Some(((size, counted), _, sign)), _)
            if [Figure::Damage, Figure::Speed, Figure::Energy].contains(which) =>
        {
            format!("get{s} {sign}{size} {}{counted}", figure(*which))
        }
        (Some(((size, counted), way, _)), _) if is_taken => format!("take{s} {size} {way} damage{counted}"),
        (Some(((size, counted), way, _)), _) if *which == Figure::Cost => {
            format!("cost{s} {size} {way}{counted}")
        }
        (Some(((size, counted), "more", _)), _) if *which == Figure::Production => {
            format!("produce{s} {size} extra resource{}{counted}", ending(size))
        }
        (_, Some(times)) if is_taken => format!("take{s} {times} damage"),
        (_, Some(times)) if *which == Figure::Damage => format!("deal{s} {times} damage"),
        _ if is_none && *which == Figure::Manage => format!("{has} no manage cost"),
        _ if is_none && *which == Figure::RepairPrice => {
            format!("{} repaired for free", if s.is_empty() { "are" } else { "is" })
        }
        _ if *which == Figure::SaleValue && *how == Operation::full_price() => {
            format!("sell{s} for {its} full cost")
        }
        _ if *which == Figure::Shots && *how == Operation::Set(Amount::Fixed(2)) => {
            "may shoot twice each clash".into()
        }
        _ if is_none && *which == Figure::Production => format!("{does} not produce"),
        _ => format!("{has} {its} {} {}", figure(*which), operation(how)),
    };
    let least = least.map(|least| format!(", to a minimum of {least}")).unwrap_or_default();
    let shots = if *which == Figure::ShotDamageTaken { " from shots" } else { "" };
    let against = against.as_ref().map(|filter| {
        format!(
            " {} {}",
            if !is_taken {
                "against"
            } else if shots.is_empty() {
                "from"
            } else {
                "by"
            },
            plural(filter)
        )
    });
    let first = first.map(|each| format!(" the first time each {}", period(each)));
    format!("{said}{least}{shots}{}{}", against.unwrap_or_default(), first.unwrap_or_default())
}

fn activity(activity: Activity) -> (&'static str, &'static str) {
    match activity {
        Activity::Shoot => ("shoot", " at"),
        Activity::BeShot => ("be shot", " by"),
        Activity::Move => ("move", ""),
        Activity::MovePast => ("move past", ""),
        Activity::Retreat => ("retreat", ""),
        Activity::Maneuver => ("maneuver", ""),
        Activity::Attack => ("attack", ""),
        Activity::AttackAlone => ("attack alone", ""),
        Activity::Intercept => ("intercept", ""),
        Activity::BeIntercepted => ("be intercepted", ""),
        Activity::BeRepaired => ("be repaired", ""),
        Activity::BeSold => ("be sold", ""),
        Activity::BeBought => ("be bought", ""),
        Activity::UseAbilities => ("use abilities", ""),
        Activity::BeTargeted => ("be targeted by enemy abilities", ""),
        Activity::HaveAttachments => ("have attachments", ""),
    }
}

/// What is said of a card, or of several.
pub(crate) fn change(change: &Change, is_plural: bool) -> String {
    let s = if is_plural { "" } else { "s" };
    let object = |joiner: &str, filter: &Option<Filter>| {
        let one = |test: &Test| {
            if let Test::Not(other) = test
                && let Test::OtherThan(card) = **other
            {
                Some(referent(card).to_owned())
            } else {
                None
            }
        };
        let named =
            filter.as_ref().map(|filter| filter.tests.iter().find_map(one).unwrap_or_else(|| plural(filter)));
        named.map(|named| format!("{joiner} {named}")).unwrap_or_default()
    };
    match change {
        Change::Figure(figure) => adjustment(figure, s),
        Change::Cannot(what, filter) => {
            format!("cannot {}{}", activity(*what).0, object(activity(*what).1, filter))
        }
        Change::Only(what, filter) => {
            format!("can only {}{} {}", activity(*what).0, activity(*what).1, plural(filter))
        }
        Change::May(Licence::ShootAndMove) => "may shoot and move".into(),
        Change::May(Licence::ManeuverAnywhere) => "may maneuver from any space".into(),
        Change::May(Licence::Shoot(filter)) => format!("may shoot at {}", plural(filter)),
        Change::ShotFirst { by, before } => match before {
            Some(others) => format!("must be shot{} before {}", object(" by", by), plural(others)),
            None => format!("must be shot first{}", object(" by", by)),
        },
        Change::May(Licence::Pierce(None)) => format!("ignore{s} damage reduction"),
        Change::May(Licence::Pierce(Some(name))) => format!("ignore{s} the keyword \"{name}\""),
        Change::Splash(Splash::Excess, filter) => {
            format!("also deal{s} excess damage to each {}", singular(filter))
        }
        Change::Splash(Splash::Full, filter) => format!("also hit{s} each {}", singular(filter)),
        Change::Splash(Splash::Fixed(damage), filter) => {
            format!("also deal{s} {damage} damage to each {}", singular(filter))
        }
        Change::Has(given) => format!("{} {}", if is_plural { "have" } else { "has" }, keyword(given)),
        Change::Loses(name) => format!("lose{s} the keyword \"{name}\""),
    }
}

pub(crate) fn until(until: Until) -> &'static str {
    match until {
        Until::EndOfClash => "until the end of the clash",
        Until::EndOfTurn => "until end of turn",
        Until::YourNextTurn => "until the start of your next turn",
        Until::AfterItsNextTurn => "until the end of its owner's next turn",
        Until::NextPurchase => "this turn",
        Until::Always => "permanently",
    }
}
