//! Effects in the standard wording.

use super::cards::{
    amount, cards, conditions, counter, ending, one_or_more, players, referent, singular, unit_type,
};
use super::changes::{change, statement, until};
use super::period;
use crate::card::text::tree::*;

/// Whether it governs the rest of its sentence.
fn governs(effect: &Effect) -> bool {
    matches!(effect, Effect::May(_) | Effect::If(_, _) | Effect::OneOf(_))
        || matches!(effect, Effect::Later(_, inner) if inner.len() > 1)
}

/// Effects in as many sentences as they need, without the first capital and the last full stop.
pub(crate) fn sentences(effects: &[Effect]) -> String {
    let mut text = String::from(if effects.is_empty() { "nothing" } else { "" });
    let mut follows_condition = false;
    for sentence in effects.split_inclusive(governs) {
        let answers = |done: Condition| matches!(&sentence[0], Effect::If(when, _) if when[..] == [done]);
        let is_refusal = answers(Condition::Done.negated());
        text += &match sentence {
            _ if text.is_empty() => sequence(sentence),
            [Effect::If(_, inner)] if is_refusal && follows_condition => {
                format!(". Otherwise, {}", sequence(inner))
            }
            _ if is_refusal || answers(Condition::Done) => {
                format!(". {}", super::capitalised(&sequence(sentence)))
            }
            _ => format!(". Then {}", sequence(sentence)),
        };
        follows_condition = matches!(sentence.last(), Some(Effect::If(_, _)));
    }
    text
}

fn sequence(effects: &[Effect]) -> String {
    match effects {
        [earlier @ .., offer @ Effect::May(_), Effect::If(when, then)] if when[..] == [Condition::Done] => {
            format!("{} to {}", sequence(&[earlier, std::slice::from_ref(offer)].concat()), sequence(then))
        }
        effects => effects.iter().map(effect).collect::<Vec<_>>().join(", then "),
    }
}

fn does(who: Players, verb: &str) -> String {
    if who == Players::You { verb.into() } else { format!("{} {verb}s", players(who)) }
}

pub(super) fn effect(effect: &Effect) -> String {
    match effect {
        Effect::Damage(damage, to) => {
            let (number, counted) = amount(damage);
            format!("deal {number} damage to {}{counted}", cards(to))
        }
        Effect::Repair(None, on) => format!("fully repair {}", cards(on)),
        Effect::Repair(Some(energy), on) => {
            let (number, counted) = amount(energy);
            format!("repair {number} energy on {}{counted}", cards(on))
        }
        Effect::Pay(price, None) => format!("pay {price}"),
        Effect::Pay(price, Some(from)) => format!("pay {price} from {}", referent(*from)),
        Effect::Resources(transfer) => resources(transfer),
        Effect::Draw(who, drawn) => {
            let (number, counted) = amount(drawn);
            format!("{} {number} card{}{counted}", does(*who, "draw"), ending(number))
        }
        Effect::Send(who, sent, to) => send(who.unwrap_or(Players::You), sent, *to),
        Effect::Move(units, route) => match route {
            Route::Exactly(spaces) => format!("move {} {spaces} space{}", cards(units), ending(*spaces)),
            Route::UpTo(spaces) => format!("move {} up to {spaces} space{}", cards(units), ending(*spaces)),
            Route::AtSpeed => format!("move {} up to its speed", cards(units)),
            Route::Anywhere => format!("move {} to any space", cards(units)),
            Route::Home => format!("send {} home", cards(units)),
        },
        Effect::Lasting(standing, end) => match (&standing.subject, end) {
            (Affected::Cards(Cards::Each(filter)), Until::NextPurchase) => {
                format!("the next {} this turn {}", singular(filter), change(&standing.change, false))
            }
            (Affected::Cards(_) | Affected::Players(_), _) => {
                format!("{} {}", statement(standing), until(*end))
            }
        },
        Effect::Prevent(damage, on, end) => {
            format!("prevent the next {damage} damage to {} {}", cards(on), until(*end))
        }
        Effect::Redirect(None) => "prevent that damage".into(),
        Effect::Redirect(Some(to)) => format!("redirect that damage to {}", cards(to)),
        Effect::SetEnergy(energy, on) => format!("set the remaining energy of {} to {energy}", cards(on)),
        Effect::Roll(sides) => format!("roll a d{sides}"),
        Effect::AddCounters(count, kind, on) => {
            let (number, counted) = amount(count);
            format!(
                "put {} {}{} on {}{counted}",
                one_or_more(number),
                counter(kind),
                ending(number),
                cards(on)
            )
        }
        Effect::RemoveCounters(None, kind, from) => {
            format!("remove all {}s from {}", counter(kind), cards(from))
        }
        Effect::RemoveCounters(Some(count), kind, from) => {
            format!("remove {count} {}{} from {}", counter(kind), ending(*count), cards(from))
        }
        Effect::Create(count, Token { name, figures, colour }) => {
            let (number, counted) = amount(count);
            let figures = figures
                .map(|[damage, speed, energy]| format!(" {damage}/{speed}/{energy}"))
                .unwrap_or_default();
            let kind = colour.map(|colour| format!(" {}", unit_type(colour))).unwrap_or_default();
            format!(
                "create {}{figures} \"{name}\"{kind} token{}{counted}",
                one_or_more(number),
                ending(number)
            )
        }
        Effect::AttachTo(host) => format!("attach this card to {}", cards(host)),
        Effect::Choose(Affected::Cards(chosen)) => format!("choose {}", cards(chosen)),
        Effect::Choose(Affected::Players(who)) => format!("choose {}", players(*who)),
        Effect::Look => "look at hidden cards".into(),
        Effect::Win => "you win the game".into(),
        Effect::May(inner) => {
            let words = sequence(inner);
            // Only a verb can follow `you may`.
            let has_subject = matches!(inner.first().map(Effect::object), Some((_, Some(who))) if who != Players::You)
                || matches!(inner.first(), Some(Effect::Lasting(_, _)));
            format!("you may {}{words}", if has_subject { "choose that " } else { "" })
        }
        Effect::If(when, inner) => format!("if {}, {}", conditions(when), sequence(inner)),
        Effect::OneOf(options) => {
            format!(
                "choose one: {}",
                options.iter().map(|option| sequence(option)).collect::<Vec<_>>().join("; or ")
            )
        }
        Effect::Later(end, inner) if inner.len() > 1 => {
            format!("at the end of the {}, {}", period(*end), sequence(inner))
        }
        Effect::Later(end, inner) => format!("{} at the end of the {}", sequence(inner), period(*end)),
    }
}

fn resources(Transfer { amount: portion, from, to }: &Transfer) -> String {
    let (size, counted) = match portion {
        Portion::All => ("all resources".into(), String::new()),
        Portion::UpTo(most) => (format!("up to {most} resource{}", ending(*most)), String::new()),
        Portion::Exactly(exactly) => {
            let (number, counted) = amount(exactly);
            (format!("{number} resource{}", ending(number)), counted)
        }
    };
    let store = |store: &Affected| match store {
        Affected::Cards(buildings) => cards(buildings),
        Affected::Players(who) => players(*who),
    };
    match (from, to) {
        (None, Some(Affected::Players(who))) => format!("{} {size}{counted}", does(*who, "gain")),
        (None, Some(Affected::Cards(Cards::The(Referent::Home)))) => format!("put {size} here{counted}"),
        (None, Some(to)) => format!("put {size} on {}{counted}", store(to)),
        (Some(Affected::Players(who)), None) => format!("{} {size}{counted}", does(*who, "lose")),
        (Some(from), None) => format!("remove {size}{counted} from {}", store(from)),
        (Some(from), Some(Affected::Players(_))) => format!("steal {size}{counted} from {}", store(from)),
        (Some(from), Some(to)) => format!("move {size}{counted} from {} to {}", store(from), store(to)),
        (None, None) => "nothing".into(),
    }
}

fn send(who: Players, sent: &Cards, to: Destination) -> String {
    let (verb, place) = match to {
        Destination::Destroyed => ("destroy", String::new()),
        Destination::Recycled => ("recycle", String::new()),
        Destination::Hand => ("return", " to its owner's hand".into()),
        Destination::OnDeck => ("put", " back on deck".into()),
        Destination::Play(None) => ("put", " into play".into()),
        Destination::Play(Some(energy)) => ("put", format!(" into play with {energy} energy")),
    };
    // `Recycle a card` alone is from the hand.
    let is_bare = matches!(sent, Cards::Pick(_, filter) if *filter == Filter::of(Noun::Card));
    let is_theirs =
        who != Players::You && matches!(sent, Cards::Pick(_, filter) if filter.zone == Zone::Play);
    let (zone, whose) = (if is_bare { " in play" } else { "" }, if is_theirs { " of their own" } else { "" });
    format!("{} {}{zone}{whose}{place}", does(who, verb), cards(sent))
}
