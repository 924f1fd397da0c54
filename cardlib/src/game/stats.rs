//! A card's numbers as they stand, with the text of every card in play.

use super::{Piece, Play, Resources, Role, Rules, Seat, Table, Topic};
use crate::card::text::{Clause, Group, Sentence, Stat, Whom};
use crate::card::{Card, CardId, Kind};

impl Group {
    pub fn holds(self, card: &Card) -> bool {
        self.kind == card.kind
            && self.colour.is_none_or(|colour| card.tier.and_then(|t| t.colour) == Some(colour))
    }
}

impl Piece {
    /// Whether it counts as a card of this kind, or of either if `None`. An attachment is neither.
    pub fn is(&self, kind: Option<Kind>) -> bool {
        !self.is_attached() && kind.is_none_or(|kind| self.is_building() == (kind == Kind::Building))
    }
}

impl Rules<'_> {
    /// Every sentence, with its card, of those cards that one player has in play which bear on a topic.
    pub fn sentences<'a>(
        &'a self,
        table: &'a Table,
        seat: Seat,
        topic: Topic,
    ) -> impl Iterator<Item = (&'a Piece, Sentence)> {
        let with_text =
            table.pieces.iter().filter(move |piece| piece.printed.bears_on(topic) && piece.owner == seat);
        with_text
            .flat_map(|piece| self.cards.text(piece.card).sentences.iter().map(move |&said| (piece, said)))
    }

    /// What a clause on `source` adds to one of `piece`'s numbers, if the clause holds.
    pub fn bonus(&self, source: &Piece, clause: Clause, piece: &Piece, wanted: Stat) -> i32 {
        let Clause::Bonus { to, stat, amount } = clause else { return 0 };
        let applies = || match to {
            Whom::This => source.id == piece.id,
            Whom::Host => source.role == Role::Attached(piece.id),
            Whom::Yours(group) => group.holds(&self.cards[piece.card]),
        };
        if stat == wanted && !piece.is_attached() && applies() { amount.into() } else { 0 }
    }

    /// The card's number, given which of its owner's buildings are Efficient.
    pub fn stat(
        &self,
        table: &Table,
        piece: &Piece,
        stat: Stat,
        is_efficient: impl FnMut(&Piece) -> bool,
    ) -> i16 {
        let card = &self.cards[piece.card];
        let (printed, boost) = match stat {
            Stat::Damage => (card.damage, piece.boost[0]),
            Stat::Speed => (card.speed, piece.boost[1]),
            Stat::Energy => (card.energy, 0),
        };
        let bonus = self.sum(table, piece.owner, Topic::Stat(stat), is_efficient, |source, says| {
            self.bonus(source, says, piece, stat)
        });
        let floor = if stat == Stat::Energy { i16::MIN } else { 0 };
        (i32::from(printed) + i32::from(boost) + bonus).clamp(floor.into(), i16::MAX.into()) as i16
    }

    /// What this player must pay for a card.
    pub fn cost(
        &self,
        table: &Table,
        seat: Seat,
        card: CardId,
        is_efficient: impl FnMut(&Piece) -> bool,
    ) -> u32 {
        let card = &self.cards[card];
        let change = self.sum(table, seat, Topic::Cost, is_efficient, |_, says| match says {
            Clause::Cost { of, change } if of.holds(card) => change.into(),
            _ => 0,
        });
        (i32::from(card.cost) + change).max(0).unsigned_abs()
    }

    /// Adds up a player's clauses. It asks about a building only when the answer matters, since
    /// every such question splits the judge's search.
    fn sum(
        &self,
        table: &Table,
        seat: Seat,
        topic: Topic,
        mut is_efficient: impl FnMut(&Piece) -> bool,
        worth: impl Fn(&Piece, Clause) -> i32,
    ) -> i32 {
        let sum = self.sentences(table, seat, topic).fold(0_i32, |sum, (source, sentence)| {
            let worth = worth(source, sentence.says);
            let counts = worth != 0
                && (!sentence.efficient || table.home_building(source).is_some_and(&mut is_efficient));
            if counts { sum.saturating_add(worth) } else { sum }
        });
        sum.clamp(-1 << 20, 1 << 20)
    }
}

impl<R: Resources, H> Play<'_, R, H> {
    fn stat(&mut self, piece: &Piece, stat: Stat) -> i16 {
        self.rules.stat(self.table, piece, stat, |home| self.resources.is_efficient(home.owner, home.id))
    }

    pub fn damage(&mut self, piece: &Piece) -> i16 {
        self.stat(piece, Stat::Damage)
    }

    pub fn speed(&mut self, piece: &Piece) -> i16 {
        self.stat(piece, Stat::Speed)
    }

    /// Its energy when undamaged.
    pub fn full_energy(&mut self, piece: &Piece) -> i16 {
        self.stat(piece, Stat::Energy)
    }

    pub fn energy_left(&mut self, piece: &Piece) -> i16 {
        self.full_energy(piece).saturating_sub(piece.wounds)
    }

    pub fn cost(&mut self, seat: Seat, card: CardId) -> u32 {
        self.rules.cost(self.table, seat, card, |home| self.resources.is_efficient(seat, home.id))
    }

    /// What a card in play owes in the manage step.
    pub fn upkeep(&mut self, piece: &Piece) -> u32 {
        let cards = self.rules.cards;
        let owes = |sentence: &Sentence| match sentence.says {
            Clause::Manage(cost) if self.holds(piece, sentence.efficient) => cost.into(),
            _ => 0,
        };
        cards.text(piece.card).sentences.iter().map(owes).fold(0, u32::saturating_add)
    }

    /// Whether a sentence of this card holds now.
    pub(super) fn holds(&mut self, piece: &Piece, efficient: bool) -> bool {
        !efficient
            || self
                .table
                .home_building(piece)
                .is_some_and(|home| self.resources.is_efficient(home.owner, home.id))
    }
}
