//! The cards in play, as the lines of a position.

use super::line::Writer;
use super::words::counters;
use crate::game::{Marking, Piece, PieceId, Role, Seat, Space, Table};

/// A player's cards in the order in which a position lists them: the row, then units and attachments by age.
fn listed(table: &Table, seat: Seat) -> Vec<&Piece> {
    let mut pieces: Vec<_> = table.owned_by(seat).collect();
    pieces.sort_by_key(|piece| if piece.is_building() { piece.space } else { Space(u16::MAX) });
    pieces
}

/// The table with the `#` numbers that its cards will have in a log that starts from it.
pub(crate) fn renumbered(old: &Table) -> Table {
    let mut table = old.clone();
    for seat in old.seats() {
        let pieces = listed(old, seat);
        let copies = |of: &[&Piece], card| of.iter().filter(|piece| piece.card == card).count() as u32;
        table.player_mut(seat).had.iter_mut().for_each(|(card, times)| *times = copies(&pieces, *card));
        for (at, piece) in pieces.iter().enumerate() {
            table.update(piece.id, |piece| piece.number = copies(&pieces[..=at], piece.card));
        }
    }
    table
}

impl Writer<'_> {
    /// A player's `position` line and the lines under it, with `out_of_play` last. The table has been
    /// [`renumbered`], and `ranges` has the least and the most resources on each building.
    pub fn position(
        &self,
        table: &Table,
        seat: Seat,
        ranges: &[(PieceId, [u8; 2])],
        energy_left: impl Fn(&Piece) -> i16,
        out_of_play: Vec<String>,
    ) -> String {
        let (mut lines, mut last_space) = (Vec::new(), 0);
        for piece in listed(table, seat) {
            if piece.is_building() {
                lines.extend((last_space + 1..piece.space.0).map(|_| "gap".to_owned()));
                last_space = piece.space.0;
            }
            let resources = ranges.iter().find(|(id, _)| *id == piece.id).map_or([0, 0], |&(_, held)| held);
            lines.push(self.card_in_play(table, piece, resources, energy_left(piece)));
        }
        let on_deck = &table.player(seat).on_deck;
        lines.extend((!on_deck.is_empty()).then(|| format!("ondeck {}", self.cards(on_deck))));
        let lines: String = lines.iter().chain(&out_of_play).map(|line| format!("\n  {line}")).collect();
        format!("\nposition {}{lines}", self.player(seat))
    }

    fn card_in_play(&self, table: &Table, piece: &Piece, resources: [u8; 2], energy: i16) -> String {
        let name = self.card(piece.card);
        let energy = if piece.wounds == 0 { String::new() } else { format!(" energy {}", energy.max(1)) };
        let counted: Vec<_> =
            table.all_counters(piece.id).map(|(counter, count)| counters(counter, count)).collect();
        let counted =
            if counted.is_empty() { String::new() } else { format!(" counters {}", counted.join(", ")) };
        let token = if piece.printed.is_token { " token" } else { "" };
        let state = format!("{energy}{counted}{token}");
        let line = match (piece.role, resources) {
            (Role::Building, [least, most]) if least == most => {
                format!("building {name} resources {least}{state}")
            }
            (Role::Building, [least, most]) => {
                format!("building {name} resources ?{state}  # from {least} to {most}")
            }
            (Role::Unit, _) => {
                let base = if piece.is_attacker() {
                    format!(" in {}", self.player(piece.base))
                } else {
                    String::new()
                };
                let banner =
                    piece.banner.map(|to| format!(" banner {}", self.player(to))).unwrap_or_default();
                format!("unit {name}{base} at {}{state}{banner}", Self::place(table, piece.base, piece.space))
            }
            (Role::Attached(host), _) => {
                format!("attached {name} on {}{counted}", self.piece(table, piece.owner, host))
            }
        };
        let is_changed = table
            .marks_on(piece.id)
            .any(|mark| !matches!(mark.what, Marking::Counter(_) | Marking::WasEfficient));
        if is_changed {
            line + "  # a position cannot hold its lasting effects, or the limits that it has used"
        } else {
            line
        }
    }
}
