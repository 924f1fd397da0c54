//! What the earlier lines of a log show, for words that leave it out: whose a card is, or who is attacked.

use std::collections::BTreeSet;

use crate::card::CardId;
use crate::game::Seat;
use crate::judge::log::{Log, Mention, Placing, Statement};

#[derive(Debug, Default)]
pub(super) struct History {
    /// Each card that a player has had in play.
    had: BTreeSet<(CardId, Seat)>,
    /// Each player, a base that they have sent a unit to, and that unit.
    sent: BTreeSet<(Seat, Seat, CardId)>,
    /// The bases at which there has been a clash.
    pub clash_bases: BTreeSet<Seat>,
    /// How many entries have been looked at, once the header has been.
    entries: Option<usize>,
}

impl History {
    /// Looks at the entries that have been added since the last call.
    pub fn catch_up(&mut self, log: &Log<'_>) {
        if log.turns == 0 {
            return;
        }
        let seen = self.entries.replace(log.entries.len()).unwrap_or_else(|| {
            self.add_header(log);
            0
        });
        for entry in &log.entries[seen..] {
            match &entry.statement {
                Statement::Buy { card, .. } => self.had.extend([(*card, entry.seat)]),
                Statement::Maneuver { units, to } => {
                    self.sent.extend(units.iter().map(|unit| (entry.seat, *to, unit.card)));
                }
                Statement::Clash { base, .. } => self.clash_bases.extend([*base]),
                _ => {}
            }
        }
    }

    fn add_header(&mut self, log: &Log<'_>) {
        let seats = (0..).map(Seat).zip(&log.players);
        self.had.extend(seats.filter_map(|(seat, player)| Some((player.start?, seat))));
        for &(_, seat, ref placing) in &log.placings {
            if let Placing::Building { card, .. } | Placing::Unit { card, .. } = *placing {
                self.had.insert((card, seat));
            }
            if let Placing::Unit { card, base, banner, .. } = *placing {
                self.sent.extend(base.into_iter().chain(banner).map(|base| (seat, base, card)));
            }
        }
    }

    /// The players who have had a card of this name in play.
    pub fn owners(&self, card: CardId) -> Vec<Seat> {
        self.had.range((card, Seat(0))..=(card, Seat(u8::MAX))).map(|&(_, seat)| seat).collect()
    }

    /// The units that a player has sent to a base, each name once.
    pub fn sent(&self, seat: Seat, base: Seat) -> Vec<Mention> {
        let sent = self.sent.range((seat, base, CardId(0))..=(seat, base, CardId(u32::MAX)));
        sent.map(|&(_, _, card)| Mention { card, owner: None, number: None }).collect()
    }
}
