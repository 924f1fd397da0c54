//! The table written as the header of a new log.

use crate::card::{CardId, Origin};
use crate::game::{Act, Event, Fate, Piece, Seat, Step, Table};
use crate::judge::log::Placing;
use crate::judge::replay::Replay;
use crate::judge::search::Search;
use crate::notation::{Writer, renumbered};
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
        let state = &replay.here.state;
        let ranges = state.resources[seat.index()].ranges(&search.diagram);
        let energy_left = |piece: &Piece| state.ask(search, |evaluator| evaluator.energy_left(piece));
        lines.push(writer.position(
            &renumbered,
            seat,
            &ranges,
            energy_left,
            out_of_play(search, replay, seat),
        ));
    }
    lines.extend(turn(&writer, &renumbered));
    Ok(lines.join("\n") + "\n")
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
    let (writer, unseen) = (script.writer(), &state.unseen[seat.index()]);
    let list =
        |word: &str, cards: &[CardId]| (!cards.is_empty()).then(|| format!("{word} {}", writer.cards(cards)));
    let known = unseen.known();
    let hand = match (unseen.held() - known.len() as u32, list("hand", &known)) {
        (hidden, None) if hidden == script.rules.house.hand_size => None,
        (0, known) => known.or(Some("hand nothing".into())),
        (hidden, None) => Some(format!("hand {hidden}x ?")),
        (hidden, Some(known)) => Some(format!("{known}, {hidden}x ?")),
    };
    [list("destroyed", &destroyed), hand].into_iter().flatten().collect()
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
