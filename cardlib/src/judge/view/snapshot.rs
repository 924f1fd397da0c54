//! The table at one point, as data.

use serde::Serialize;

use super::words::{counters, piece_name};
use crate::game::{Act, Evaluator, Outcome, Piece, Seat, Side, Space};
use crate::judge::judging::Record;
use crate::judge::log::Statement;
use crate::judge::search::{Point, Search};
use crate::judge::write::Writer;

/// The table at one point of a log. Draw it, or serialise it: `docs/judge.md` lists the fields.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Snapshot {
    /// The last line played, or 0 before any.
    pub(super) line: u32,
    pub(super) turn: usize,
    pub(super) active: Option<String>,
    /// The earliest step that is still open.
    pub(super) step: String,
    /// Whose base the running clash is at, or who is intercepting.
    pub(super) clash: Option<String>,
    pub(super) outcome: Option<String>,
    /// Whether open details allow other tables as well.
    pub(super) one_of_several: bool,
    pub(super) players: Vec<Player>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(super) struct Player {
    pub name: String,
    pub faction: Option<String>,
    pub out: bool,
    /// The least and the most, on all buildings.
    pub resources: [u32; 2],
    pub hand: u32,
    pub known_in_hand: Vec<String>,
    pub deck: u32,
    pub on_deck: Vec<String>,
    /// From the left border to the right.
    pub spaces: Vec<Column>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(super) struct Column {
    /// `left`, `right` or the space's number.
    pub place: String,
    pub building: Option<Card>,
    pub defenders: Vec<Card>,
    pub attackers: Vec<Card>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(super) struct Card {
    pub name: String,
    /// With its `#` number, where its owner has had several.
    pub label: String,
    pub owner: String,
    pub damage: i16,
    pub speed: i16,
    pub energy: i16,
    pub full_energy: i16,
    pub resources: Option<[u8; 2]>,
    pub banner: Option<String>,
    pub attachments: Vec<String>,
    pub act: Option<&'static str>,
    /// Each kind as `2 stone`.
    pub counters: Vec<String>,
}

impl Snapshot {
    pub(in crate::judge) fn new(search: &Search<'_>, record: &Record, here: &Point) -> Self {
        let (script, table) = (search.script, &here.state.table);
        let played = &script.entries[..here.at];
        let name = |seat: Seat| script.player(seat).to_owned();
        Self {
            line: played
                .iter()
                .rfind(|entry| {
                    !matches!(entry.statement, Statement::Bill { .. }) && !entry.statement.is_setup()
                })
                .map_or(0, |entry| entry.line.number),
            turn: played.iter().filter(|entry| matches!(entry.statement, Statement::Turn { .. })).count(),
            active: table.turn.active.map(name),
            step: table.turn.step.to_string(),
            clash: table.turn.clash.map(|clash| name(clash.host)),
            outcome: table.outcome.map(|outcome| match outcome {
                Outcome::Win(seat) => format!("{} wins", name(seat)),
                Outcome::Draw => "a draw".into(),
            }),
            one_of_several: record.reading.first().is_some_and(|&(at, _)| at < here.at),
            players: here.state.ask(search, |evaluator| {
                table.seats().map(|seat| player(search, &evaluator, here, seat)).collect()
            }),
        }
    }
}

fn player(search: &Search<'_>, evaluator: &Evaluator<'_>, here: &Point, seat: Seat) -> Player {
    let (script, state, table) = (search.script, &here.state, &here.state.table);
    let (possible, unseen) = (&state.resources[seat.index()], &state.unseen[seat.index()]);
    let ranges = possible.ranges(&search.diagram);
    let card = |piece: &Piece| Card {
        name: script.card(piece.card).into(),
        label: piece_name(script, table, piece),
        owner: script.player(piece.owner).into(),
        damage: evaluator.damage(piece),
        speed: evaluator.speed(piece),
        energy: evaluator.energy_left(piece),
        full_energy: evaluator.full_energy(piece),
        resources: ranges.iter().find(|(id, _)| *id == piece.id).map(|&(_, held)| held),
        banner: piece.banner.map(|to| script.player(to).into()),
        attachments: table
            .attachments(piece.id)
            .map(|attached| piece_name(script, table, attached))
            .collect(),
        counters: table.all_counters(piece.id).map(|(counter, count)| counters(counter, count)).collect(),
        act: match piece.act {
            Act::Ready => None,
            Act::WillFire => Some("will fire"),
            Act::WillMove => Some("will move"),
            Act::Fired => Some("fired"),
            Act::Moved => Some("moved"),
            Act::Retreated => Some("retreated"),
        },
    };
    let column = |space: Space| {
        let there = || table.pieces.iter().filter(move |piece| piece.base == seat && piece.space == space);
        Column {
            place: Writer::place(table, seat, space),
            building: table.building_at(seat, space).map(card),
            defenders: there().filter(|piece| piece.is_defender()).map(card).collect(),
            attackers: there().filter(|piece| piece.is_attacker()).map(card).collect(),
        }
    };
    let names = |cards: &[crate::card::CardId]| cards.iter().map(|&card| script.card(card).into()).collect();
    let is_out = table.player(seat).out;
    Player {
        name: script.player(seat).into(),
        faction: table.player(seat).had.first().map(|&(card, _)| script.rules.cards[card].faction.clone()),
        out: is_out,
        resources: possible.total(&search.diagram),
        hand: unseen.held(),
        known_in_hand: names(&unseen.known()),
        deck: unseen.left(),
        on_deck: names(&table.player(seat).on_deck),
        spaces: (0..=table.border(seat, Side::Right).0).filter(|_| !is_out).map(Space).map(column).collect(),
    }
}
