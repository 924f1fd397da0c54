//! Banned cards in the game of a player whose deck list is not given.

use foldhash::HashSet;

use super::log::{Log, Placing, Statement};
use crate::card::CardSet;
use crate::game::{Cycled, Seat};
use crate::house::House;
use crate::report::rules::card::DECK_BANNED;
use crate::report::{Basis, Diagnostic};

/// A violation on the first line that shows each banned card to be in a player's decks. A unit in a position
/// shows nothing if it is a token.
pub(super) fn violations(
    log: &Log<'_>,
    cards: &CardSet,
    house: House,
    is_listed: impl Fn(Seat) -> bool,
) -> Vec<Diagnostic> {
    let limits = house.copy_limits(cards);
    if !log.cards.iter().any(|&card| limits.is_banned(card)) {
        return Vec::new();
    }
    let mut shown = Vec::new();
    for (seat, player) in (0..).map(Seat).zip(&log.players) {
        shown.extend(player.start.into_iter().chain(player.banner).map(|card| (player.line, seat, card)));
    }
    for (line, seat, placing) in &log.placings {
        let own = match placing {
            Placing::Building { card, .. }
            | Placing::Unit { card, is_token: false, .. }
            | Placing::Attached { card, .. } => std::slice::from_ref(card),
            Placing::OnDeck(own) | Placing::Destroyed(own) | Placing::Hand { known: own, .. } => own,
            Placing::Unit { .. } | Placing::Gap | Placing::Counters(..) => &[],
        };
        shown.extend(own.iter().map(|&card| (*line, *seat, card)));
    }
    for entry in &log.entries {
        let own = if let Statement::Buy { card, .. } = &entry.statement {
            std::slice::from_ref(card)
        } else if let Statement::OnDeck { cards: own, .. }
        | Statement::Cycle { cards: Cycled::Named(own), .. } = &entry.statement
        {
            &own[..]
        } else {
            &[]
        };
        shown.extend(own.iter().map(|&card| (entry.line, entry.seat, card)));
    }
    let mut told = HashSet::default();
    shown.retain(|&(_, seat, card)| limits.is_banned(card) && !is_listed(seat) && told.insert((seat, card)));
    let violation = |(line, seat, card): (crate::input::Line<'_>, Seat, _)| {
        let (player, name) = (&log.names[seat.index()], &cards[card].name);
        let message = format!("{player}'s deck is illegal: {name} is banned (house rule banned)");
        Diagnostic::illegal(&DECK_BANNED, message).resting_on(Basis::House).at(line.statement())
    };
    shown.into_iter().map(violation).collect()
}
