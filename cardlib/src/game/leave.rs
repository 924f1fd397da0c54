//! Cards leaving play, players going out, and the end of the game.

use smallvec::SmallVec;

use super::table::remove_one;
use super::{
    Cards, Event, Fate, Hands, Outcome, Piece, PieceId, Pieces, Play, Resources, Role, Seat, Space, Step,
    Topic,
};
use crate::card::Kind;
use crate::card::text::Stat;

impl Piece {
    fn is_past_printed_energy(&self) -> bool {
        self.wounds >= self.printed.energy.into() && !self.is_attached()
    }
}

impl<R: Resources, H: Hands> Play<'_, R, H> {
    /// Puts out players with no buildings and, outside a clash, destroys what has no energy left.
    pub fn settle(&mut self) {
        // Destruction that has begun runs its course, even if it decides the game on the way.
        let mut has_begun = false;
        loop {
            let beaten = || self.table.remaining().filter(|&seat| self.table.player(seat).width == 0);
            if beaten().next().is_some() {
                let beaten: SmallVec<[Seat; 6]> = beaten().collect();
                self.put_out(&beaten, false);
            }
            if self.table.outcome.is_some() && !has_begun || self.table.turn.clash.is_some() {
                return;
            }
            let dying = self.dying();
            if dying.is_empty() {
                return;
            }
            self.leave(&dying, Fate::Destroyed);
            has_begun = true;
        }
    }

    fn dying(&mut self) -> Pieces {
        // This runs after every action, and nearly always one quick pass shows that there is none.
        if !self.table.pieces.iter().any(|piece| piece.printed.saps || piece.is_past_printed_energy()) {
            return Pieces::new();
        }
        let sapped = self.table.pieces.iter().any(|piece| piece.printed.saps);
        let mut dying = Pieces::new();
        for at in 0..self.table.pieces.len() {
            let piece = &self.table.pieces[at];
            if piece.is_past_printed_energy() || sapped && !piece.is_attached() {
                let piece = *piece;
                if self.may_be_dying(&piece) && self.energy_left(&piece) <= 0 {
                    dying.push(piece.id);
                }
            }
        }
        dying
    }

    /// Whether it would be, with every Efficient sentence at its worst. This asks nothing of resources.
    fn may_be_dying(&self, piece: &Piece) -> bool {
        let worst = self.rules.sentences(self.table, piece.owner, Topic::Stat(Stat::Energy)).map(
            |(source, sentence)| {
                let bonus = self.rules.bonus(source, sentence.says, piece, Stat::Energy);
                i64::from(if sentence.efficient { bonus.min(0) } else { bonus })
            },
        );
        i64::from(piece.printed.energy) + worst.sum::<i64>() <= piece.wounds.into()
    }

    /// Takes cards out of play together, in the order given, each with the attachments that follow it.
    pub fn leave(&mut self, ids: &[PieceId], fate: Fate) {
        let mut gone = SmallVec::<[Piece; 4]>::new();
        for &id in ids {
            let Some(&host) = self.table.piece(id) else { continue };
            gone.push(host);
            self.tell(|| Event::Left { piece: host, fate });
            let attachments: SmallVec<[Piece; 2]> = self.table.attachments(id).copied().collect();
            let mut is_vacant = host.is_building();
            for piece in attachments {
                let role = match self.rules.cards[piece.card].kind {
                    _ if piece.printed.energy == 0 => None,
                    Kind::Building => std::mem::take(&mut is_vacant).then_some(Role::Building),
                    _ => Some(Role::Unit),
                };
                match role {
                    Some(role) => self.detach(piece, role, &host),
                    None => {
                        gone.push(piece);
                        self.tell(|| Event::Left { piece, fate });
                    }
                }
            }
            self.table.pieces.retain(|piece| piece.id != id && piece.role != Role::Attached(id));
        }
        let recycled = fate != Fate::Destroyed || self.rules.house.recycle_destroyed;
        for seat in self.table.seats() {
            let mut units = Cards::new();
            for piece in gone.iter().filter(|piece| piece.owner == seat) {
                if self.rules.cards[piece.card].kind != Kind::Building {
                    units.push(piece.card);
                } else if recycled {
                    remove_one(&mut self.table.player_mut(seat).built, piece.card);
                }
                if piece.is_building() {
                    self.resources.close(seat, piece.id);
                    self.table.trim_row(seat);
                }
            }
            if recycled && !units.is_empty() {
                self.hands.recycle(seat, &units, true);
            }
        }
    }

    fn detach(&mut self, piece: Piece, role: Role, host: &Piece) {
        self.tell(|| Event::Stayed { piece });
        self.table.update(piece.id, |piece| {
            (piece.role, piece.base, piece.space, piece.wounds) = (role, host.base, host.space, 0);
            piece.in_intercept = host.in_intercept;
        });
        if role == Role::Building {
            self.resources.open(piece.owner, piece.id);
        }
    }

    pub(super) fn put_out(&mut self, seats: &[Seat], conceded: bool) {
        for &seat in seats {
            self.tell(|| Event::Out { seat, conceded });
            for building in self.table.buildings(seat) {
                self.resources.close(seat, building.id);
            }
            let player = self.table.player_mut(seat);
            (player.out, player.width) = (true, 0);
            player.on_deck.clear();
            self.table.pieces.retain(|piece| piece.owner != seat);
            for piece in &mut self.table.pieces {
                piece.banner = piece.banner.filter(|&banner| banner != seat);
                if piece.base == seat {
                    (piece.base, piece.space) = (piece.owner, Space(0));
                }
            }
        }
        let remaining: SmallVec<[Seat; 6]> = self.table.remaining().collect();
        match remaining[..] {
            [] => self.end(Outcome::Draw),
            [last] => self.end(Outcome::Win(last)),
            _ if self.table.turn.active.is_some_and(|active| seats.contains(&active)) => {
                self.table.turn.step = Step::Over;
                self.resolve();
            }
            _ => {}
        }
    }

    pub(super) fn end(&mut self, outcome: Outcome) {
        if self.table.outcome.is_none() {
            (self.table.outcome, self.table.turn.step, self.table.turn.clash) =
                (Some(outcome), Step::Over, None);
            self.tell(|| Event::Ended(outcome));
        }
    }
}
