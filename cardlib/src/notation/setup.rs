//! A position that is set up card by card, as on the web page. Whether it is legal is left to the judge.

use serde::{Deserialize, Serialize};

use super::line::{Writer, check_players};
use super::position::renumbered;
use super::snapshot::{Known, Snapshot};
use super::words::piece_name;
use crate::card::{CardId, CardSet, Kind};
use crate::game::{Action, Assumed, Evaluator, Piece, PieceId, Role, Rules, Seat, Space, Step, Table};
use crate::house::House;
use crate::report::{Diagnostic, Faults};

/// The most cards in a position, and the most spaces in a row.
const MOST_CARDS: u16 = 500;

const FIRST_STEPS: [Step; 7] =
    [Step::Produce, Step::Manage, Step::Cycle, Step::Repair, Step::Move, Step::Sell, Step::Option];

/// A table to start a log from, as data that an editor can hold. `docs/web.md` lists its JSON fields.
/// Players are named by their seats, counted from 0.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Position {
    players: Vec<PositionPlayer>,
    cards: Vec<PlacedCard>,
    /// Whose turn it is.
    active: u8,
    /// The step that the turn starts from.
    step: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PositionPlayer {
    name: String,
    on_deck: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
struct PlacedCard {
    name: String,
    owner: u8,
    /// The base that it stands in.
    base: u8,
    /// 0 is the left border, and the right border is one past the last building.
    space: u16,
    /// What is left, unless it is full.
    energy: Option<u8>,
    resources: u8,
    banner: Option<u8>,
    attached: Vec<String>,
}

/// A change to a [`Position`] that may move other cards too.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "edit", rename_all = "snake_case")]
#[non_exhaustive]
pub enum PositionEdit {
    /// Puts a card in play. A building on a border lengthens the row.
    Place {
        /// The card's name.
        name: String,
        /// Its owner's seat.
        owner: u8,
        /// The seat of the base that it goes to.
        base: u8,
        /// 0 is the left border.
        space: u16,
    },
    /// Takes a card away. A building leaves a gap, unless it was at an end of the row.
    Remove {
        /// Its index among the position's cards.
        card: usize,
    },
    /// Takes the last player away, with their cards and the units in their base.
    RemovePlayer,
}

/// A [`Position`] in the forms in which it is shown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct WrittenPosition {
    /// The `player`, `position` and `turn` lines of a log.
    pub text: String,
    /// The table to draw.
    pub table: Snapshot,
    /// What the table calls each of the position's cards, in their order.
    pub labels: Vec<String>,
}

impl Position {
    /// Makes a change by the rules of a row.
    ///
    /// # Errors
    /// As for [`Position::write`], and if the edit names no card or seat. The position is then unchanged.
    pub fn edit(&mut self, edit: &PositionEdit, cards: &CardSet) -> Result<(), Faults> {
        let mut next = self.clone();
        match edit {
            PositionEdit::Place { name, owner, base, space } => {
                next.place(cards.find(name)?.name.clone(), *owner, *base, Space(*space), cards)?;
            }
            PositionEdit::Remove { card } if *card < next.cards.len() => drop(next.cards.remove(*card)),
            PositionEdit::Remove { card } => {
                return Err(Diagnostic::error(format!("the position has no card {card}")).into());
            }
            PositionEdit::RemovePlayer => next.remove_last_player(),
        }
        let (mut table, ids) = next.table(&next.rules(cards, House::default())?)?;
        table.seats().for_each(|seat| table.trim_row(seat));
        next.copy_spaces(&table, &ids);
        *self = next;
        Ok(())
    }

    /// Its lines and its table.
    ///
    /// # Errors
    /// If it names an unknown card, seat or step, or a player whose name a log cannot hold.
    pub fn write(&self, cards: &CardSet, house: House) -> Result<WrittenPosition, Faults> {
        let rules = self.rules(cards, house)?;
        let (mut table, ids) = self.table(&rules)?;
        for (card, &id) in self.cards.iter().zip(&ids) {
            let evaluator = Evaluator::new(&rules, &table, &Assumed(0));
            if let Some((full, left)) =
                table.piece(id).map(|piece| evaluator.full_energy(piece)).zip(card.energy)
            {
                table.update(id, |piece| piece.wounds = full.saturating_sub(left.into()).max(0));
            }
        }
        let table = renumbered(&table);
        let names: Vec<_> = self.players.iter().map(|player| player.name.clone()).collect();
        let (writer, evaluator) = (Writer::new(cards, &names), Evaluator::new(&rules, &table, &Assumed(0)));
        let known = |seat: Seat| {
            let is_own_building = |id| table.buildings(seat).any(|building| building.id == id);
            let held = ids.iter().zip(&self.cards).map(|(&id, card)| (id, [card.resources; 2]));
            let on_buildings: Vec<_> = held.filter(|&(id, _)| is_own_building(id)).collect();
            let total = on_buildings.iter().map(|(_, [held, _])| u32::from(*held)).sum();
            Known { resources: [total; 2], on_buildings, hand: 0, in_hand: Default::default(), deck: 0 }
        };
        let mut lines: Vec<_> =
            table.seats().map(|seat| writer.player_line(seat, None, None, None)).collect();
        lines.extend(table.seats().map(|seat| {
            let energy_left = |piece: &Piece| evaluator.energy_left(piece);
            writer.position(&table, seat, &known(seat).on_buildings, energy_left, Vec::new())
        }));
        lines.push(String::new());
        lines.extend(writer.action(&table, Seat(self.active), &Action::Turn { from: table.turn.step }));
        let pieces = ids.iter().filter_map(|&id| table.piece(id));
        Ok(WrittenPosition {
            text: lines.join("\n"),
            table: Snapshot::new(&evaluator, &names, known),
            labels: pieces.map(|piece| piece_name(cards, &table, piece)).collect(),
        })
    }

    fn place(
        &mut self,
        name: String,
        owner: u8,
        base: u8,
        mut space: Space,
        cards: &CardSet,
    ) -> Result<(), Faults> {
        if cards.find(&name)?.kind == Kind::Building {
            let ((mut table, ids), seat) =
                (self.table(&self.rules(cards, House::default())?)?, self.seat(owner)?);
            if let Some(side) = table.side(seat, space) {
                space = table.extend_row(seat, side);
                self.copy_spaces(&table, &ids);
            }
        }
        self.cards.push(PlacedCard { name, owner, base, space: space.0, ..PlacedCard::default() });
        Ok(())
    }

    fn remove_last_player(&mut self) {
        self.players.pop();
        let is_seated = |seat: &u8| usize::from(*seat) < self.players.len();
        self.cards.retain(|card| is_seated(&card.owner) && is_seated(&card.base));
        self.cards.iter_mut().for_each(|card| card.banner = card.banner.filter(is_seated));
        self.active = Some(self.active).filter(is_seated).unwrap_or(0);
    }

    fn copy_spaces(&mut self, table: &Table, ids: &[PieceId]) {
        for (card, piece) in self.cards.iter_mut().zip(ids.iter().filter_map(|&id| table.piece(id))) {
            card.space = piece.space.0;
        }
    }

    fn seat(&self, seat: u8) -> Result<Seat, Diagnostic> {
        let is_seated = usize::from(seat) < self.players.len();
        is_seated
            .then_some(Seat(seat))
            .ok_or_else(|| Diagnostic::error(format!("the position has no seat {seat}")))
    }

    fn rules<'a>(&self, cards: &'a CardSet, house: House) -> Result<Rules<'a>, Faults> {
        check_players(&Vec::from_iter(self.players.iter().map(|player| &*player.name)))?;
        let in_play = self.cards.iter().flat_map(|card| card.attached.iter().chain([&card.name]));
        let names: Vec<_> = in_play.chain(self.players.iter().flat_map(|player| &player.on_deck)).collect();
        if names.len() > MOST_CARDS.into() || self.cards.iter().any(|card| card.space > MOST_CARDS) {
            let message = format!("a position holds at most {MOST_CARDS} cards, in rows of as many spaces");
            return Err(Diagnostic::error(message).into());
        }
        let named = names.into_iter().map(|name| card_id(name, cards)).collect::<Result<Vec<_>, _>>()?;
        Ok(Rules::new(cards, house, vec![None; self.players.len()], &named))
    }

    /// The engine's table, with the piece that each of the position's cards became. None is wounded yet.
    fn table(&self, rules: &Rules<'_>) -> Result<(Table, Vec<PieceId>), Faults> {
        let (mut table, mut ids) = (Table::new(self.players.len()), Vec::new());
        for card in &self.cards {
            let (owner, id, space) =
                (self.seat(card.owner)?, card_id(&card.name, rules.cards)?, Space(card.space));
            let piece = if rules.cards[id].kind == Kind::Building {
                if space.0 == 0 || table.building_at(owner, space).is_some() {
                    let message = format!("space {} is not free for {}", space.0, card.name);
                    return Err(Diagnostic::error(message).into());
                }
                table.player_mut(owner).width = table.player(owner).width.max(space.0);
                table.add(rules, owner, id, Role::Building, space).id
            } else {
                let (base, banner) =
                    (self.seat(card.base)?, card.banner.map(|to| self.seat(to)).transpose()?);
                let unit = table.add(rules, owner, id, Role::Unit, space).id;
                table.update(unit, |unit| (unit.base, unit.banner) = (base, banner));
                unit
            };
            for name in &card.attached {
                table.add(rules, owner, card_id(name, rules.cards)?, Role::Attached(piece), Space(0));
            }
            ids.push(piece);
        }
        // A unit beyond the row, such as one whose building was taken away, stands on the right border.
        for piece in &mut table.pieces {
            piece.space.0 = piece.space.0.min(table.players[piece.base.index()].width + 1);
        }
        for (seat, player) in table.seats().zip(&self.players) {
            for name in &player.on_deck {
                table.put_on_deck(seat, card_id(name, rules.cards)?);
            }
        }
        let step = FIRST_STEPS.into_iter().find(|step| step.to_string() == self.step);
        table.turn.step =
            step.ok_or_else(|| Diagnostic::error(format!("a turn cannot start from `{}`", self.step)))?;
        table.turn.active = Some(self.seat(self.active)?);
        Ok((table, ids))
    }
}

fn card_id(name: &str, cards: &CardSet) -> Result<CardId, Diagnostic> {
    cards
        .id(name)
        .ok_or_else(|| Diagnostic::error(format!("there is no card named `{name}` in {}", cards.origin())))
}
