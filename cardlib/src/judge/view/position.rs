//! The table written as the header of a new log.

use crate::card::{CardId, Origin};
use crate::game::{Act, Event, Fate, Marking, Piece, Role, Seat, Space, Step, Table};
use crate::judge::log::Placing;
use crate::judge::replay::Replay;
use crate::judge::search::Search;
use crate::notation::Writer;
use crate::notation::words::counters;
use crate::report::Diagnostic;

pub(in crate::judge) fn position(
    search: &Search<'_>,
    replay: &Replay,
    is_one_of_several: bool,
) -> Result<String, Diagnostic> {
    let (script, table) = (search.script, &replay.here.state.table);
    if table.outcome.is_some() {
        return Err(Diagnostic::error("the game is over, so there is no position to go on from")
            .hint("choose an earlier line or turn"));
    }
    if table.turn.clash.is_some() {
        let fault = Diagnostic::error("a position cannot hold a clash that is still running");
        return Err(fault.hint("choose the line before the clash, or its last line"));
    }
    let (writer, renumbered) = (script.writer(), renumbered(table));
    let mut lines = vec!["rout 1".to_owned()];
    lines.extend(
        is_one_of_several
            .then(|| "# One legal reading: the log's open details allow other tables too.".into()),
    );
    match (script.rules.cards.origin(), &script.log.pin) {
        (revision @ Origin::Revision { .. }, _) => lines.push(revision.to_string()),
        (Origin::Starter, _) => lines.push("cards starter".into()),
        (_, pin) => lines.extend(
            pin.as_ref().and_then(|place| Some(place.text.as_ref()?.get(place.span.clone())?.into())),
        ),
    }
    lines.extend(script.rules.house.changes().iter().map(|setting| format!("house {setting}")));
    for seat in table.remaining() {
        let player = &script.log.players[seat.index()];
        lines.push(writer.player_line(seat, player.deck, None, player.banner));
    }
    for seat in table.remaining() {
        lines.push(format!("\nposition {}", writer.player(seat)));
        let cards =
            in_play(search, replay, &renumbered, seat).into_iter().chain(out_of_play(search, replay, seat));
        lines.extend(cards.map(|line| format!("  {line}")));
    }
    lines.extend(turn(&writer, &renumbered));
    Ok(lines.join("\n") + "\n")
}

/// The cards in the order in which a position lists them: the row, then units and attachments by age.
fn listed(table: &Table, seat: Seat) -> Vec<&Piece> {
    let mut pieces: Vec<_> = table.owned_by(seat).collect();
    pieces.sort_by_key(|piece| if piece.is_building() { piece.space } else { Space(u16::MAX) });
    pieces
}

/// The table with the `#` numbers that its cards will have in the new log.
fn renumbered(old: &Table) -> Table {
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

fn in_play(search: &Search<'_>, replay: &Replay, table: &Table, seat: Seat) -> Vec<String> {
    let (writer, state) = (search.script.writer(), &replay.here.state);
    let ranges = state.resources[seat.index()].ranges(&search.diagram);
    let (mut lines, mut last_space) = (Vec::new(), 0);
    for piece in listed(table, seat) {
        let name = writer.card(piece.card);
        let energy = state.ask(search, |evaluator| evaluator.energy_left(piece));
        let energy = if piece.wounds == 0 { String::new() } else { format!(" energy {}", energy.max(1)) };
        let counted: Vec<_> =
            table.all_counters(piece.id).map(|(counter, count)| counters(counter, count)).collect();
        let counted =
            if counted.is_empty() { String::new() } else { format!(" counters {}", counted.join(", ")) };
        let token = if piece.printed.is_token { " token" } else { "" };
        let energy = format!("{energy}{counted}{token}");
        let line = match piece.role {
            Role::Building => {
                lines.extend((last_space + 1..piece.space.0).map(|_| "gap".to_owned()));
                last_space = piece.space.0;
                match ranges.iter().find(|(id, _)| *id == piece.id).map_or([0, 0], |&(_, held)| held) {
                    [least, most] if least == most => format!("building {name} resources {least}{energy}"),
                    [least, most] => format!("building {name} resources ?{energy}  # from {least} to {most}"),
                }
            }
            Role::Unit => {
                let base = if piece.is_attacker() {
                    format!(" in {}", writer.player(piece.base))
                } else {
                    String::new()
                };
                let banner =
                    piece.banner.map(|to| format!(" banner {}", writer.player(to))).unwrap_or_default();
                format!(
                    "unit {name}{base} at {}{energy}{banner}",
                    Writer::place(table, piece.base, piece.space)
                )
            }
            Role::Attached(host) => {
                format!("attached {name} on {}{counted}", writer.piece(table, seat, host))
            }
        };
        let is_changed = table
            .marks_on(piece.id)
            .any(|mark| !matches!(mark.what, Marking::Counter(_) | Marking::WasEfficient));
        lines.push(if is_changed {
            line + "  # a position cannot hold its lasting effects, or the limits that it has used"
        } else {
            line
        });
    }
    lines
}

fn out_of_play(search: &Search<'_>, replay: &Replay, seat: Seat) -> Vec<String> {
    let (script, state) = (search.script, &replay.here.state);
    let mut destroyed: Vec<CardId> = Vec::new();
    for (_, _, placing) in script.log.placings.iter().filter(|(_, of, _)| *of == seat) {
        destroyed.extend(if let Placing::Destroyed(cards) = placing { &cards[..] } else { &[] });
    }
    destroyed.extend(replay.looking_back().filter_map(|(_, event)| match event {
        Event::Left { piece, fate: Fate::Destroyed }
            if piece.owner == seat && !script.rules.house.recycle_destroyed && !piece.printed.is_token =>
        {
            Some(piece.card)
        }
        _ => None,
    }));
    for (_, event) in replay.looking_back() {
        if let Event::Sent { seat: of, card, was_destroyed: true, .. } = *event
            && let Some(at) = destroyed.iter().position(|&other| (seat, other) == (of, card))
        {
            destroyed.remove(at);
        }
    }
    destroyed.sort_unstable();
    let (writer, unseen, on_deck) =
        (script.writer(), &state.unseen[seat.index()], &state.table.player(seat).on_deck);
    let list =
        |word: &str, cards: &[CardId]| (!cards.is_empty()).then(|| format!("{word} {}", writer.cards(cards)));
    let known = unseen.known();
    let hand = match (unseen.held() - known.len() as u32, list("hand", &known)) {
        (hidden, None) if hidden == script.rules.house.hand_size => None,
        (0, known) => known.or(Some("hand nothing".into())),
        (hidden, None) => Some(format!("hand {hidden}x ?")),
        (hidden, Some(known)) => Some(format!("{known}, {hidden}x ?")),
    };
    [list("ondeck", on_deck), list("destroyed", &destroyed), hand].into_iter().flatten().collect()
}

/// The `turn` line, and the lines that use up what this turn has already used.
fn turn(writer: &Writer<'_>, table: &Table) -> Vec<String> {
    let Some(active) = table.turn.active else { return Vec::new() };
    if table.turn.step == Step::Over {
        return Vec::from_iter(table.next_seat().map(|next| format!("\nturn {}", writer.player(next))));
    }
    let mut lines = vec![format!("\nturn {} from {}", writer.player(active), table.turn.step)];
    lines.extend((table.turn.step == Step::AfterOption).then(|| "  pass  # the option has been used".into()));
    lines.extend(table.pieces.iter().filter(|unit| unit.act == Act::Moved).map(|unit| {
        let (name, place) = (writer.piece(table, active, unit.id), Writer::place(table, active, unit.space));
        format!("  move {name} to {place}  # it has moved")
    }));
    lines
}
