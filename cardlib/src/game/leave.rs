//! Cards leaving play, players going out, and the end of the game.

use smallvec::SmallVec;

use super::departed::Departed;
use super::play::Checked;
use super::table::{insert_sorted, remove_one};
use super::unfinished::Fallen;
use super::{
    Cards, Evaluator, Event, Expiry, Fate, Hands, Happened, Holder, Marking, Outcome, Piece, PieceId, Pieces,
    Play, Printed, Resources, Role, Seat, Space, Step, Table,
};
use crate::card::Kind;
use crate::card::text::footprint::{Aspects, Topics};
use crate::card::text::tree::{Figure, Occurrence, Zone};

/// A card as it leaves play. Only what some text asks for is worked out, since a question about resources may
/// split the judge's search.
fn last_state(piece: &Piece, evaluator: &Evaluator<'_>) -> Departed {
    let (table, recalled) = (evaluator.table, evaluator.rules.recalled);
    let [damage, speed, energy] = if recalled.intersects(Aspects::ENERGY | Aspects::MOVING) {
        [evaluator.damage(piece), evaluator.speed(piece), evaluator.energy_left(piece)]
    } else {
        let Printed { damage, speed, energy, .. } = piece.printed;
        [damage.into(), speed.into(), i16::from(energy).saturating_sub(piece.wounds)]
    };
    let store = table.bearer(piece);
    let is_store = store.is_building() && recalled.contains(Aspects::RESOURCES);
    Departed {
        id: piece.id,
        damage,
        speed,
        energy,
        resources: if is_store { evaluator.resources(store.owner, Some(store.id)) } else { 0 },
        counters: table.all_counters(piece.id).map(|(counter, count)| (counter.clone(), count)).collect(),
        attachments: table.attachments(piece.id).copied().collect(),
    }
}

impl<R: Resources, H: Hands> Play<'_, R, H> {
    /// Puts out players with no buildings and, unless a clash is being fought, destroys what has no energy left.
    #[inline]
    pub(super) fn settle(&mut self) -> Checked {
        let Table { players, pieces, may_have_dying, .. } = &*self.table;
        debug_assert!(*may_have_dying || !pieces.iter().any(Piece::is_past_printed_energy));
        let has_beaten = players.iter().any(|player| player.width == 0 && !player.out);
        if has_beaten || *may_have_dying || self.rules.has(Topics::LOWERS_ENERGY) {
            self.put_out_and_destroy()?;
        }
        Ok(())
    }

    #[inline(never)]
    fn put_out_and_destroy(&mut self) -> Checked {
        // Destruction that has begun runs its course, even if it decides the game on the way.
        let mut has_begun = false;
        loop {
            let beaten = || self.table.remaining().filter(|&seat| self.table.player(seat).width == 0);
            if beaten().next().is_some() {
                let beaten: SmallVec<[Seat; 6]> = beaten().collect();
                self.put_out(&beaten, false)?;
            }
            let is_fighting = self.table.turn.clash.is_some_and(|clash| !clash.is_resolving);
            if self.table.outcome.is_some() && !has_begun || is_fighting || self.is_replacing {
                return Ok(());
            }
            let dying = self.dying();
            if dying.is_empty() {
                return Ok(());
            }
            self.destroy(&dying)?;
            has_begun = true;
        }
    }

    fn dying(&mut self) -> Pieces {
        let is_lowered = self.rules.has(Topics::LOWERS_ENERGY);
        self.table.may_have_dying = self.table.pieces.iter().any(Piece::is_past_printed_energy);
        if !is_lowered && !self.table.may_have_dying {
            return Pieces::new();
        }
        self.ask(|evaluator| {
            let about = evaluator.about(Figure::Energy);
            let is_dying = |piece: &&Piece| {
                (piece.is_past_printed_energy() || is_lowered && !piece.is_attached())
                    && !evaluator.is_alive(&about, piece)
            };
            evaluator.table.pieces.iter().filter(is_dying).map(|piece| piece.id).collect()
        })
    }

    /// Destroys cards together, but for those whose destruction some text takes the place of.
    pub fn destroy(&mut self, ids: &[PieceId]) -> Checked {
        let mut doomed = Pieces::new();
        for &id in ids {
            let piece = self
                .table
                .piece(id)
                .copied()
                .filter(|_| self.rules.has(Topics::TRIGGERS) && !self.is_replacing);
            let outer = std::mem::replace(&mut self.is_replacing, true);
            let is_spared = piece.map_or(Ok(false), |piece| self.replace_destruction(&piece))?;
            self.is_replacing = outer;
            doomed.extend((!is_spared).then_some(id));
        }
        self.leave(&doomed, Fate::Destroyed);
        Ok(())
    }

    /// What becomes of each attachment when its host leaves: the role in which it stays, if it does.
    fn outliving(&self, host: &Piece) -> SmallVec<[(Piece, Option<Role>); 2]> {
        let mut is_vacant = host.is_building();
        let role = |piece: &Piece| match self.rules.cards[piece.card].kind {
            _ if piece.printed.energy == 0 => None,
            Kind::Building => {
                (piece.owner == host.owner && std::mem::take(&mut is_vacant)).then_some(Role::Building)
            }
            _ => Some(Role::Unit),
        };
        self.table.attachments(host.id).copied().zip(self.table.attachments(host.id).map(role)).collect()
    }

    /// The attachments that leave play with a host, other than those among `ids`.
    fn followers(&self, host: &Piece, ids: &[PieceId]) -> impl Iterator<Item = Piece> {
        let attachments = self.outliving(host).into_iter();
        attachments.filter(|(piece, role)| role.is_none() && !ids.contains(&piece.id)).map(|(piece, _)| piece)
    }

    /// The triggers of cards that leave together, while all of them still stand.
    fn raise_leaving(&mut self, ids: &[PieceId], fate: Fate) {
        let mut leaving = Vec::new();
        for host in ids.iter().filter_map(|&id| self.table.piece(id)) {
            leaving.push((*host, fate));
            leaving.extend(self.followers(host, ids).map(|piece| (piece, fate.of_attachment())));
        }
        for (piece, fate) in leaving {
            let occurrences: &[_] = match fate {
                Fate::Destroyed => &[Occurrence::Destroyed],
                Fate::Sold if piece.is_attached() => &[Occurrence::Recycled],
                Fate::Sold => &[Occurrence::Sold, Occurrence::Recycled],
                Fate::Dropped | Fate::Recycled => &[Occurrence::Recycled],
                Fate::Returned(Zone::OnDeck) => &[Occurrence::PutOnDeck],
                Fate::Returned(Zone::Hand | Zone::Play) => &[],
            };
            occurrences
                .iter()
                .chain(&[Occurrence::LeavesPlay])
                .for_each(|&occurrence| self.raise(occurrence, &piece));
            let killer = self.table.marks_on(piece.id).find_map(|mark| {
                if let Marking::FelledBy(by) = mark.what { self.table.piece(by) } else { None }
            });
            if let Some(by) = killer.copied().filter(|_| fate == Fate::Destroyed) {
                self.raise_with(Occurrence::Destroys, &by, Some(&piece), 0);
            }
        }
    }

    /// Takes cards out of play together, in the order given, each with the attachments that follow it.
    pub(super) fn leave(&mut self, ids: &[PieceId], fate: Fate) {
        let waiting = self.queue.fresh.len();
        if self.rules.has(Topics::TRIGGERS) {
            self.raise_leaving(ids, fate);
        }
        if !self.rules.recalled.is_empty() {
            self.note_departures(ids);
        }
        // Text sees each card where it last stood, so the row closes up only once that has run.
        let keeps_row = self.is_running_text || !self.queue.is_empty();
        let mut gone = SmallVec::<[(Piece, Fate); 4]>::new();
        for &id in ids {
            let Some(&host) = self.table.piece(id) else { continue };
            gone.push((host, fate));
            self.tell(|| Event::Left { piece: host, fate });
            for (piece, role) in self.outliving(&host) {
                match role {
                    Some(role) => self.detach(piece, role, &host),
                    None => {
                        gone.push((piece, fate.of_attachment()));
                        self.tell(|| Event::Left { piece, fate: fate.of_attachment() });
                    }
                }
            }
            self.table.pieces.retain(|piece| piece.id != id && piece.role != Role::Attached(id));
        }
        let mut fallen = Fallen {
            pieces: SmallVec::new(),
            are_recycled: fate != Fate::Destroyed || self.rules.house.recycle_destroyed,
        };
        for (piece, fate) in gone {
            self.remember(
                piece.owner,
                if fate == Fate::Destroyed {
                    Happened::Destroyed(piece.card)
                } else {
                    Happened::Left(piece.card)
                },
            );
            if piece.is_building() {
                self.resources.close(piece.owner, piece.id);
                if keeps_row && self.table.buildings(piece.owner).next().is_some() {
                    self.has_loose_row = true;
                } else {
                    self.table.trim_row(piece.owner);
                }
            }
            self.clear_marks(&piece, matches!(fate, Fate::Returned(_)) || self.queue.fresh.len() > waiting);
            match fate {
                _ if piece.printed.is_token => {}
                Fate::Returned(zone) => self.stow(&piece, Some(zone)),
                Fate::Sold | Fate::Dropped | Fate::Destroyed | Fate::Recycled => fallen.pieces.push(piece),
            }
        }
        if self.queue.fresh.len() > waiting { self.fallen.push(fallen) } else { self.recycle(fallen) }
    }

    /// An attachment that outlives its host is not noted, since it is still there to be asked.
    fn note_departures(&mut self, ids: &[PieceId]) {
        let mut leaving = Vec::new();
        for host in ids.iter().filter_map(|&id| self.table.piece(id)) {
            leaving.push(*host);
            leaving.extend(self.followers(host, ids));
        }
        let departed: Vec<_> =
            self.ask(|evaluator| leaving.iter().map(|piece| last_state(piece, &evaluator)).collect());
        self.table.departed.extend(departed);
    }

    /// Forgets the cards that have left play, now that no text can ask about them.
    pub(super) fn forget_departures(&mut self) {
        self.table.departed.clear();
        if std::mem::take(&mut self.has_loose_row) {
            self.table.seats().for_each(|seat| self.table.trim_row(seat));
        }
    }

    /// A card that may come back leaves with its player what it has used of a limit for the game.
    fn clear_marks(&mut self, piece: &Piece, may_return: bool) {
        for mark in self.table.marks.iter_mut().filter(|mark| mark.on == Holder::Card(piece.id)) {
            if may_return && mark.expiry == Expiry::Never && matches!(mark.what, Marking::Used(_, _)) {
                mark.on = Holder::Player(piece.owner);
            }
        }
        self.table.unmark(piece.id, |_| true);
    }

    fn recycle(&mut self, Fallen { pieces, are_recycled }: Fallen) {
        for seat in self.table.seats().filter(|_| are_recycled) {
            let mut units = Cards::new();
            for piece in pieces.iter().filter(|piece| piece.owner == seat) {
                match self.rules.cards[piece.card].kind {
                    Kind::Building => self.stow(piece, None),
                    _ => units.push(piece.card),
                }
            }
            if !units.is_empty() {
                self.hands.recycle(seat, &units, true);
            }
        }
    }

    pub(super) fn recycle_fallen(&mut self) {
        if !self.fallen.is_empty() {
            std::mem::take(&mut self.fallen).into_iter().for_each(|fallen| self.recycle(fallen));
        }
    }

    /// Takes back a card that has just left play, if nothing else has.
    pub(super) fn fetch(&mut self, piece: &Piece) -> bool {
        let taken = self.fallen.iter_mut().find_map(|fallen| {
            Some(fallen.pieces.remove(fallen.pieces.iter().position(|other| other.id == piece.id)?))
        });
        taken.is_some()
    }

    /// Puts a card that is out of play into its player's hand, on deck, or else under the deck. A building
    /// can only go back into the building deck.
    pub(super) fn stow(&mut self, piece: &Piece, zone: Option<Zone>) {
        let (seat, card) = (piece.owner, piece.card);
        match zone {
            _ if self.rules.cards[card].kind == Kind::Building => {
                remove_one(&mut self.table.player_mut(seat).built, card);
            }
            Some(Zone::OnDeck) => insert_sorted(&mut self.table.player_mut(seat).on_deck, card),
            Some(Zone::Hand | Zone::Play) => self.hands.give(seat, card),
            None => self.hands.recycle(seat, &[card], false),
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

    pub(super) fn put_out(&mut self, seats: &[Seat], conceded: bool) -> Checked {
        for &seat in seats {
            let is_stranded = |piece: &&Piece| piece.owner != seat && self.table.bearer(piece).owner == seat;
            let stranded: Pieces =
                self.table.pieces.iter().filter(is_stranded).map(|piece| piece.id).collect();
            self.leave(&stranded, Fate::Recycled);
            self.tell(|| Event::Out { seat, conceded });
            for building in self.table.buildings(seat) {
                self.resources.close(seat, building.id);
            }
            let player = self.table.player_mut(seat);
            (player.out, player.width) = (true, 0);
            player.on_deck.clear();
            for piece in self.table.pieces.extract_if(.., |piece| piece.owner == seat) {
                self.table.marks.retain(|mark| mark.on != Holder::Card(piece.id));
            }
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
                self.resolve()?;
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn end(&mut self, outcome: Outcome) {
        if self.table.outcome.is_none() {
            (self.table.outcome, self.table.turn.step, self.table.turn.clash) =
                (Some(outcome), Step::Over, None);
            self.tell(|| Event::Ended(outcome));
        }
    }
}
