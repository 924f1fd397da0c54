//! The battle at one moment, as data to show.

use serde::Serialize;

use super::field::{Battlefield, Phase};
use super::{Grade, Pile, Side, Table, Term, Unit};

/// The battle as it stands after a line.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Battle"))]
#[non_exhaustive]
pub struct Snapshot {
    /// `checks`, `withdrawal`, `cards` or `result`: the phase of the last line played.
    pub phase: &'static str,
    /// The table's size, if the log gives it.
    pub table: Option<Table>,
    /// The armies, in the order of the header.
    pub armies: Vec<Army>,
    /// The army that would have a victory if the battle ended here.
    pub leader: Option<String>,
    /// The grade if the battle ended here. There is none without two armies.
    pub grade: Option<Grade>,
}

/// One side of a battle.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Army {
    /// The log's name for it.
    pub name: String,
    /// Whether it broke, and so is routing.
    pub broken: bool,
    /// Its own table edge, if the log gives it.
    pub edge: Option<Side>,
    /// The cards that it has not played.
    pub hand: Vec<String>,
    /// Its card that is in play, and the points left on it.
    pub playing: Option<(String, u32)>,
    /// Its own units, wherever they are.
    pub units: Vec<Unit>,
    /// The units that it scores for.
    pub piles: Piles,
    /// Its victory sum, term by term.
    pub terms: Vec<Term>,
    /// The total of those terms.
    pub score: u64,
}

/// The names of the units that an army scores for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Piles {
    /// Its units on the table.
    pub field: Vec<String>,
    /// Its units that left in disorder.
    pub defeated: Vec<String>,
    /// Its units that left with honour.
    pub veteran: Vec<String>,
    /// The enemy's units that it captured, which count as veterans.
    pub captured: Vec<String>,
    /// The enemy's units that were eliminated.
    pub slaughtered: Vec<String>,
}

impl Snapshot {
    pub(super) fn of(field: &Battlefield<'_>) -> Self {
        let army = |(id, header): (usize, &super::log::ArmyLine)| {
            let pile = |pile| field.pile(id, pile).map(|unit| field.unit(unit).name.clone()).collect();
            Army {
                name: header.name.clone(),
                broken: header.broken,
                edge: header.edge,
                hand: field.hands[id].iter().map(ToString::to_string).collect(),
                playing: field
                    .card
                    .filter(|play| play.army == id)
                    .map(|play| (play.card.to_string(), play.left)),
                units: field
                    .pieces
                    .iter()
                    .filter(|piece| piece.army == id)
                    .map(|piece| piece.unit.clone())
                    .collect(),
                piles: Piles {
                    field: pile(Pile::Field),
                    defeated: pile(Pile::Defeated),
                    veteran: pile(Pile::Veteran),
                    captured: pile(Pile::Captured),
                    slaughtered: pile(Pile::Slaughtered),
                },
                terms: field.terms(id).into(),
                score: field.score(id),
            }
        };
        let outcome = (field.log.armies.len() == 2).then(|| field.outcome());
        Self {
            phase: match field.phase {
                Phase::Checks => "checks",
                Phase::Withdrawal => "withdrawal",
                Phase::Cards => "cards",
                Phase::Result => "result",
            },
            table: field.log.table,
            armies: field.log.armies.iter().enumerate().map(army).collect(),
            leader: outcome.and_then(|(winner, _)| Some(field.army_name(winner?).to_owned())),
            grade: outcome.map(|(_, grade)| grade),
        }
    }
}
