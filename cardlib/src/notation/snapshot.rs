//! The table at one point, as data.

use serde::Serialize;

use super::line::Writer;
use super::words::{counters, piece_name};
use crate::card::CardId;
use crate::game::{Act, Cards, Evaluator, Outcome, Piece, PieceId, Seat, Side, Space};

/// The table at one point of a log. Draw it, or serialise it: `docs/judge.md` lists the fields.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Table"))]
pub struct Snapshot {
    /// The last line played, or 0 before any.
    pub(crate) line: u32,
    pub(crate) turn: usize,
    pub(crate) active: Option<String>,
    /// The earliest step that is still open.
    pub(crate) step: String,
    /// Whose base the running clash is at, or who is intercepting.
    pub(super) clash: Option<String>,
    pub(crate) outcome: Option<String>,
    /// Whether open details allow other tables as well.
    pub(crate) one_of_several: bool,
    pub(super) players: Vec<Player>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Space"))]
pub(super) struct Column {
    /// `left`, `right` or the space's number.
    pub place: String,
    pub building: Option<Card>,
    pub defenders: Vec<Card>,
    pub attackers: Vec<Card>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Piece"))]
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

/// What is known of one player's resources and hidden cards. A pair of numbers is the least and the most.
#[derive(Debug, Clone)]
pub(crate) struct Known {
    pub resources: [u32; 2],
    pub on_buildings: Vec<(PieceId, [u8; 2])>,
    pub hand: u32,
    pub in_hand: Cards,
    pub deck: u32,
}

impl Snapshot {
    /// The evaluator's table, at no line of a log. `players` are the names in seat order.
    pub(crate) fn new(evaluator: &Evaluator<'_>, players: &[String], known: impl Fn(Seat) -> Known) -> Self {
        let table = evaluator.table;
        let name = |seat: Seat| players[seat.index()].clone();
        Self {
            line: 0,
            turn: table.turn.number as usize,
            active: table.turn.active.map(name),
            step: table.turn.step.to_string(),
            clash: table.turn.clash.map(|clash| name(clash.host)),
            outcome: table.outcome.map(|outcome| match outcome {
                Outcome::Win(seat) => format!("{} wins", name(seat)),
                Outcome::Draw => "a draw".into(),
            }),
            one_of_several: false,
            players: table.seats().map(|seat| player(evaluator, players, seat, &known(seat))).collect(),
        }
    }
}

fn player(evaluator: &Evaluator<'_>, players: &[String], seat: Seat, known: &Known) -> Player {
    let (cards, table) = (evaluator.rules.cards, evaluator.table);
    let card = |piece: &Piece| Card {
        name: cards[piece.card].name.clone(),
        label: piece_name(cards, table, piece),
        owner: players[piece.owner.index()].clone(),
        damage: evaluator.damage(piece),
        speed: evaluator.speed(piece),
        energy: evaluator.energy_left(piece),
        full_energy: evaluator.full_energy(piece),
        resources: known.on_buildings.iter().find(|(id, _)| *id == piece.id).map(|&(_, held)| held),
        banner: piece.banner.map(|to| players[to.index()].clone()),
        attachments: table.attachments(piece.id).map(|attached| piece_name(cards, table, attached)).collect(),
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
    let names = |ids: &[CardId]| ids.iter().map(|&card| cards[card].name.clone()).collect();
    let is_out = table.player(seat).out;
    Player {
        name: players[seat.index()].clone(),
        faction: table.player(seat).had.first().map(|&(card, _)| cards[card].faction.clone()),
        out: is_out,
        resources: known.resources,
        hand: known.hand,
        known_in_hand: names(&known.in_hand),
        deck: known.deck,
        on_deck: names(&table.player(seat).on_deck),
        spaces: (0..=table.border(seat, Side::Right).0).filter(|_| !is_out).map(Space).map(column).collect(),
    }
}
