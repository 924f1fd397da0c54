//! What each card's text is good for, as `measure` found it.

use crate::card::CardId;
use crate::card::text::footprint::Aspects;
use crate::game::Seat;

/// What one use of an ability did.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::simulate) struct Use {
    pub price: u32,
    /// The most energy that one enemy lost, and that one friend got back.
    pub harm: u8,
    pub repair: u8,
    /// The most damage, and speed, that one friend gained.
    pub boost: u8,
    pub haste: u8,
    pub draws: u8,
    /// The score that it gained in all, apart from its price.
    pub points: f32,
    /// Whether it can be used again at once.
    pub repeats: bool,
    /// Whether any use changed more than one card in play, or harmed a friend.
    pub has_side_effects: bool,
}

#[derive(Debug, Clone, Default)]
pub(in crate::simulate) struct Merit {
    /// Damage, energy and cards that it brings or takes, in play, in a clash and over some turns.
    pub points: f32,
    /// What it adds to one of its player's other units, on average.
    pub lift: f32,
    /// The resources that it adds in a turn, less its upkeep.
    pub income: f32,
    /// What it takes off the price of an average card.
    pub discount: f32,
    /// Whether its own figures are better at an Efficient building.
    pub is_better_efficient: bool,
    /// Whether any of its text hangs on being Efficient.
    pub uses_efficient: bool,
    /// Whether it adds to production even when it is not.
    pub produces: bool,
    /// Whether a guard keeps shots off it.
    pub wants_guard: bool,
    /// Its clauses and grants.
    pub parts: usize,
    /// What its numbers are worth in a fight, and what its abilities are.
    pub fight_value: f32,
    pub ability_value: f32,
    /// By printed place.
    pub uses: Vec<Use>,
}

/// The merits of one list's cards, as they are when played with each other.
#[derive(Debug, Clone, Default)]
pub(in crate::simulate) struct ListMerits {
    /// By card.
    pub(super) cards: Vec<Merit>,
    blank: Merit,
    /// What some text forbids.
    pub(super) restricted: Aspects,
    /// Whether any card's text hangs on being Efficient.
    pub uses_efficient: bool,
}

impl ListMerits {
    #[inline]
    pub fn of(&self, card: CardId) -> &Merit {
        self.cards.get(card.0 as usize).unwrap_or(&self.blank)
    }
}

/// The merits of every player's cards in one game.
#[derive(Debug, Clone)]
pub(in crate::simulate) struct Merits<'a> {
    seats: Vec<&'a ListMerits>,
    /// What some text forbids.
    pub restricted: Aspects,
}

impl<'a> Merits<'a> {
    /// The lists are in seat order.
    pub fn new(lists: impl IntoIterator<Item = &'a ListMerits>) -> Self {
        let seats: Vec<_> = lists.into_iter().collect();
        Self { restricted: seats.iter().map(|list| list.restricted).collect(), seats }
    }

    #[inline]
    pub fn of(&self, seat: Seat) -> &'a ListMerits {
        self.seats[seat.index()]
    }
}
