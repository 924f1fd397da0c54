//! Everything that lies face up.

use smallvec::SmallVec;

use super::departed::Departed;
use super::{
    Expiry, Holder, Mark, Marking, Outcome, Past, Piece, PieceId, Role, Rules, Seat, Side, Space, Turn,
};
use crate::card::CardId;
use crate::card::text::tree::{Counter, Zone};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Player {
    /// Spaces in the row, gaps included.
    pub width: u16,
    pub out: bool,
    /// Sorted, since their order means nothing.
    pub on_deck: SmallVec<[CardId; 8]>,
    /// The buildings that have left the building deck, sorted.
    pub built: SmallVec<[CardId; 16]>,
    /// How many cards of each name the player has had in play.
    pub had: SmallVec<[(CardId, u32); 24]>,
    /// The number of the last turn that the player has finished, or 0.
    pub last_turn: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Table {
    /// In the order of arrival.
    pub pieces: Vec<Piece>,
    pub players: Vec<Player>,
    pub turn: Turn,
    pub outcome: Option<Outcome>,
    pub marks: Vec<Mark>,
    /// Oldest first.
    pub history: Vec<Past>,
    pub arrivals: u32,
    /// Empty between actions.
    pub departed: Vec<Departed>,
    /// Set when a card comes to be past its printed energy. The check after each action then has to look.
    pub may_have_dying: bool,
}

pub(super) fn insert_sorted<A: smallvec::Array<Item = CardId>>(cards: &mut SmallVec<A>, card: CardId) {
    cards.insert(cards.partition_point(|&other| other < card), card);
}

pub(super) fn remove_one<A: smallvec::Array<Item = CardId>>(cards: &mut SmallVec<A>, card: CardId) -> bool {
    cards.iter().position(|&other| other == card).map(|at| cards.remove(at)).is_some()
}

impl Table {
    pub fn new(players: usize) -> Self {
        let players = vec![Player::default(); players];
        Self { pieces: Vec::with_capacity(32), players, ..Self::default() }
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    pub fn player_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat.index()]
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..).take(self.players.len()).map(Seat)
    }

    /// The players who are still in.
    pub fn remaining(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| !self.player(seat).out)
    }

    pub fn piece(&self, id: PieceId) -> Option<&Piece> {
        self.pieces.binary_search_by_key(&id, |piece| piece.id).ok().map(|at| &self.pieces[at])
    }

    /// Changes a card, if it is still in play.
    pub fn update(&mut self, id: PieceId, change: impl FnOnce(&mut Piece)) {
        if let Ok(at) = self.pieces.binary_search_by_key(&id, |piece| piece.id) {
            change(&mut self.pieces[at]);
            self.may_have_dying |= self.pieces[at].is_past_printed_energy();
        }
    }

    pub fn owned_by(&self, seat: Seat) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.owner == seat)
    }

    pub fn buildings(&self, seat: Seat) -> impl Iterator<Item = &Piece> {
        // One branch for both tests, since neither can be predicted.
        self.pieces.iter().filter(move |piece| (piece.owner == seat) & piece.is_building())
    }

    pub fn attachments(&self, host: PieceId) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.role == Role::Attached(host))
    }

    /// The card itself or, for an attachment, its host.
    pub fn bearer<'a>(&'a self, piece: &'a Piece) -> &'a Piece {
        match piece.role {
            Role::Attached(host) => self.piece(host).unwrap_or(piece),
            _ => piece,
        }
    }

    pub fn building_at(&self, base: Seat, space: Space) -> Option<&Piece> {
        self.buildings(base).find(|building| building.space == space)
    }

    pub fn border(&self, base: Seat, side: Side) -> Space {
        Space(if side == Side::Left { 0 } else { self.player(base).width.saturating_add(1) })
    }

    /// Which border a space is, if it is one.
    pub fn side(&self, base: Seat, space: Space) -> Option<Side> {
        [Side::Left, Side::Right].into_iter().find(|&side| self.border(base, side) == space)
    }

    pub fn is_on_own_border(&self, piece: &Piece) -> bool {
        piece.is_defender() && self.side(piece.base, piece.space).is_some()
    }

    /// An attacker in this base. One is enough to engage every card there.
    pub fn attacker_in(&self, base: Seat) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.is_attacker() && piece.base == base)
    }

    pub fn guard_of(&self, building: &Piece) -> Option<&Piece> {
        let guards = |unit: &&Piece| unit.is_defender() && unit.space == building.space;
        self.owned_by(building.owner).find(guards).filter(|_| building.is_building())
    }

    /// The building that a card's Efficient looks at, and that it produces on.
    pub fn home_building<'a>(&'a self, piece: &'a Piece) -> Option<&'a Piece> {
        if !piece.is_placed() {
            return None;
        }
        if piece.is_defender() {
            return self.building_at(piece.base, piece.space);
        }
        Some(self.bearer(piece)).filter(|bearer| bearer.is_building())
    }

    pub fn times_had(&self, seat: Seat, card: CardId) -> u32 {
        self.player(seat).had.iter().find(|(had, _)| *had == card).map_or(0, |&(_, times)| times)
    }

    /// Puts a card in play, with no check and no change to the row.
    pub fn add(&mut self, rules: &Rules<'_>, owner: Seat, card: CardId, role: Role, space: Space) -> Piece {
        let number = self.times_had(owner, card) + 1;
        let player = self.player_mut(owner);
        match player.had.iter_mut().find(|(had, _)| *had == card) {
            Some((_, times)) => *times = number,
            None => player.had.push((card, number)),
        }
        if rules.cards[card].kind == crate::card::Kind::Building {
            insert_sorted(&mut player.built, card);
        }
        let piece = Piece {
            id: PieceId(self.arrivals),
            number,
            role,
            space,
            ..Piece::unplayed(rules, owner, card, Zone::Play)
        };
        self.arrivals += 1;
        self.may_have_dying |= piece.is_past_printed_energy();
        self.pieces.push(piece);
        piece
    }

    pub fn put_on_deck(&mut self, seat: Seat, card: CardId) {
        insert_sorted(&mut self.player_mut(seat).on_deck, card);
    }

    /// Takes a building out of the building deck for good, without its coming into play.
    pub fn lose_building(&mut self, seat: Seat, card: CardId) {
        insert_sorted(&mut self.player_mut(seat).built, card);
    }

    /// Adds a space at one end of a row. Units on that border move out to the new one.
    pub fn extend_row(&mut self, base: Seat, side: Side) -> Space {
        let right = self.border(base, Side::Right);
        for piece in self.pieces.iter_mut().filter(|piece| piece.base == base && !piece.is_attached()) {
            if piece.space == right || side == Side::Left && piece.space.0 > 0 {
                piece.space.0 = piece.space.0.saturating_add(1);
            }
        }
        self.player_mut(base).width = right.0;
        if side == Side::Left { Space(1) } else { right }
    }

    /// Puts a card in another space of its base, as only card text can. Two buildings change places.
    pub fn carry(&mut self, id: PieceId, mut to: Space) {
        let Some(&piece) = self.piece(id).filter(|piece| piece.space != to) else { return };
        if piece.is_building() {
            match (self.side(piece.base, to), self.building_at(piece.base, to)) {
                (Some(side), _) => to = self.extend_row(piece.base, side),
                (_, Some(other)) => self.update(other.id, |other| other.space = piece.space),
                _ => {}
            }
        }
        self.update(id, |piece| (piece.space, piece.banner) = (to, None));
        self.trim_row(piece.base);
    }

    /// Gaps at the ends of a row vanish, and units beyond the new end stand on the new border.
    pub fn trim_row(&mut self, base: Seat) {
        let spaces = || self.buildings(base).map(|building| building.space.0);
        let (Some(first), Some(last)) = (spaces().min(), spaces().max()) else {
            return self.player_mut(base).width = 0;
        };
        for piece in self.pieces.iter_mut().filter(|piece| piece.base == base && !piece.is_attached()) {
            piece.space.0 = piece.space.0.min(last.saturating_add(1)).saturating_sub(first - 1);
        }
        self.player_mut(base).width = last - first + 1;
    }
}

impl Table {
    pub fn marks_on(&self, card: PieceId) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(move |mark| mark.on == Holder::Card(card))
    }

    /// The sum of the counts of a card's marks of one kind.
    pub fn marked(&self, card: PieceId, what: &Marking) -> i32 {
        self.marks_on(card)
            .filter(|mark| mark.what == *what)
            .fold(0, |sum, mark| sum.saturating_add(mark.count))
    }

    /// Adds to a like mark if there is one, so that repeating an effect does not grow the table.
    pub fn mark(&mut self, on: Holder, what: Marking, count: i32, expiry: Expiry) {
        match self.marks.iter_mut().find(|mark| (mark.on, mark.expiry) == (on, expiry) && mark.what == what) {
            Some(mark) => mark.count = mark.count.saturating_add(count),
            None => self.marks.push(Mark { on, what, count, expiry }),
        }
    }

    pub fn unmark(&mut self, card: PieceId, is_meant: impl Fn(&Marking) -> bool) {
        self.marks.retain(|mark| mark.on != Holder::Card(card) || !is_meant(&mark.what));
    }

    pub fn counters(&self, card: PieceId, counter: &Counter) -> i32 {
        self.marked(card, &Marking::Counter(counter.clone()))
    }

    pub fn set_counters(&mut self, card: PieceId, counter: &Counter, count: i32) {
        let what = Marking::Counter(counter.clone());
        self.unmark(card, |other| *other == what);
        if count > 0 {
            self.mark(Holder::Card(card), what, count, Expiry::Never);
        }
    }

    /// A card's counters of every kind.
    pub fn all_counters(&self, card: PieceId) -> impl Iterator<Item = (&Counter, i32)> {
        self.marks_on(card).filter_map(|mark| {
            if let Marking::Counter(counter) = &mark.what { Some((counter, mark.count)) } else { None }
        })
    }
}

impl Table {
    pub(super) fn departed(&self, id: PieceId) -> Option<&Departed> {
        self.departed.iter().find(|departed| departed.id == id)
    }

    /// A card's attachments, or those that it had as it left play.
    pub(super) fn last_attachments(&self, host: PieceId) -> impl Iterator<Item = &Piece> {
        self.attachments(host)
            .chain(self.departed(host).into_iter().flat_map(|departed| &departed.attachments))
    }
}
