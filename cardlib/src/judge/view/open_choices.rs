//! The ways in which card text may have gone on one line, each with the lines that would say so.

use crate::game::{Action, Event, Recorded, Seat, Settled, Table};
use crate::judge::log::Statement;
use crate::judge::search::{Point, Search};
use crate::judge::state::GameState;
use crate::judge::words::{place, possessive_piece};
use crate::notation::{Target, Writer};
use crate::report::words;

/// More ways than this are left open, for later lines to settle.
const MOST_WAYS: usize = 40;

/// Words for the players, and a line for the log.
type Said = (String, String);

/// The ways in which the entry at this point can end. There are none unless card text leaves a choice.
pub(super) fn endings(search: &mut Search<'_>, before: &Point) -> Vec<Target> {
    let Some(entry) = search.script.entries.get(before.at) else { return Vec::new() };
    let outcomes = search.outcomes(before.at, &before.state).states;
    if !(2..=MOST_WAYS).contains(&outcomes.len())
        || outcomes.iter().all(|(_, picks)| picks.sources.is_empty())
    {
        return Vec::new();
    }
    let mut ways = Vec::<(Vec<Said>, Vec<Said>)>::new();
    for (after, mut picks) in outcomes {
        let (mut events, active) = (Vec::<Event>::new(), after.table.turn.active.unwrap_or(entry.seat));
        let _ = search.attempt(before.at, &mut before.state.clone(), &mut picks, Some(&mut events));
        let recorded = Recorded::of(entry.seat, &Action::Pass, &events);
        let triggers =
            recorded.triggers.iter().filter_map(|trigger| said(search, &after.table, active, trigger));
        // A claim after a clash's last line is about the table once the clash has resolved.
        let is_claimable = after.table.turn.clash.is_none() && entry.statement != Statement::Resolve;
        let facts = if is_claimable { facts(search, &after, active) } else { Vec::new() };
        ways.push((triggers.collect(), facts));
    }
    let mut targets = Vec::<Target>::new();
    for (triggers, facts) in &ways {
        // No line names a roll, a space, an amount or a pick of nothing, so such a way is told by what it leaves on the table.
        let fits = |others: &[Said]| {
            triggers.iter().all(|(_, line)| others.iter().any(|(_, other)| other.starts_with(line)))
        };
        let is_telling =
            |fact: &&Said| ways.iter().any(|(others, claims)| fits(others) && !claims.contains(fact));
        let is_shared = |trigger: &&Said| ways.iter().all(|(others, _)| others.contains(trigger));
        let telling: Vec<_> = facts.iter().filter(is_telling).collect();
        let label = words::list(
            triggers
                .iter()
                .filter(|it| !is_shared(it))
                .chain(telling.iter().copied())
                .map(|(label, _)| label),
            "and",
        );
        let line = Vec::from_iter(triggers.iter().chain(telling).map(|(_, line)| &**line)).join("\n");
        if !label.is_empty() && targets.iter().all(|target| target.line != line) {
            targets.push(Target { key: None, label, line, is_allowed: true });
        }
    }
    targets
}

fn said(search: &Search<'_>, table: &Table, active: Seat, trigger: &Settled) -> Option<Said> {
    let (script, source) = (search.script, trigger.source?);
    let name = |piece| possessive_piece(script, table, piece, Some(active));
    let label = match &trigger.picked[..] {
        _ if trigger.is_declined => format!("{} is declined", name(&source)),
        [] => format!("{} triggers", name(&source)),
        picked => format!("{} on {}", name(&source), words::list(picked.iter().map(name), "and")),
    };
    Some((label, script.writer().trigger(Some(table), active, trigger)))
}

/// What could be claimed of the table.
fn facts(search: &Search<'_>, state: &GameState, active: Seat) -> Vec<Said> {
    let (script, table, mut facts) = (search.script, &state.table, Vec::new());
    for piece in table.pieces.iter().filter(|piece| !piece.is_attached()) {
        let (label, name) = (
            possessive_piece(script, table, piece, Some(active)),
            script.writer().piece(table, active, piece.id),
        );
        let counters = table.all_counters(piece.id).map(|(_, count)| count).sum::<i32>();
        let [energy, damage, speed] =
            state.ask(search, |it| [it.energy_left(piece), it.damage(piece), it.speed(piece)].map(i32::from));
        for (figure, value) in
            [("energy", energy), ("damage", damage), ("speed", speed), ("counters", counters)]
        {
            facts.push((format!("{label} has {value} {figure}"), format!("expect {name} {figure} {value}")));
        }
        let at = Writer::place(table, piece.base, piece.space);
        facts.push((
            format!("{label} is {}", place(table, piece.base, piece.space)),
            format!("expect {name} at {at}"),
        ));
    }
    for seat in table.remaining() {
        let [least, most] = state.resources[seat.index()].total(&search.diagram);
        let line = script.writer().said(Some(active), seat, format!("expect resources {least}"));
        facts.extend(
            (least == most).then(|| (format!("{} has {least} resources", script.player(seat)), line)),
        );
    }
    facts
}
