//! One card on the table, or one that text is asking about elsewhere.

use smallvec::SmallVec;

use super::{Printed, Rules, Seat, Space};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::Zone;
use crate::card::{CardId, Kind};

/// A card in play, numbered in the order of arrival. Numbers are never reused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PieceId(pub u32);

pub(crate) type Cards = SmallVec<[CardId; 6]>;
pub(crate) type Pieces = SmallVec<[PieceId; 6]>;
/// Resources paid from, or gained on, each building.
pub(crate) type Shares = SmallVec<[(PieceId, u32); 6]>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Unit,
    Building,
    Attached(PieceId),
}

/// What a card has done, or chosen to do, in this move step or clash.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Act {
    Ready,
    WillFire,
    WillMove,
    Fired,
    Moved,
    Retreated,
}

/// A card in play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub id: PieceId,
    pub card: CardId,
    pub owner: Seat,
    /// The `#` number: its rank among the cards of this name that its owner has had in play.
    pub number: u32,
    pub role: Role,
    /// For an attachment, `base` and `space` mean nothing: see [`Table::bearer`].
    pub base: Seat,
    pub space: Space,
    /// Damage taken and not repaired.
    pub wounds: i16,
    pub banner: Option<Seat>,
    pub act: Act,
    /// Its shots in this clash.
    pub shots: u8,
    /// Where it stood before it moved in this step, in a game whose text cares.
    pub origin: Option<(Seat, Space)>,
    pub did: Did,
    pub in_intercept: bool,
    pub printed: Printed,
    /// For any card that is not on the table, `id` is [`UNPLAYED`] and the place means nothing.
    pub zone: Zone,
    /// It is not on the table, but is described as it would be in play.
    pub is_offered: bool,
    /// It is not on the table, and has just gone back into its deck.
    pub is_recycled: bool,
}

bitflags::bitflags! {
    /// What a card has done, in a game whose text asks about the past.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Did: u8 {
        /// At any time.
        const SHOOT = 1;
        /// In this clash.
        const DAMAGE = 1 << 1;
        /// In this turn.
        const ARRIVE = 1 << 2;
        /// In this turn.
        const MOVE = 1 << 3;
    }
}

const UNPLAYED: PieceId = PieceId(u32::MAX);
const UNSEEN: CardId = CardId(u32::MAX);

impl Piece {
    fn new(owner: Seat, card: CardId, role: Role, zone: Zone, printed: Printed) -> Self {
        Self {
            id: UNPLAYED,
            card,
            owner,
            number: 0,
            role,
            base: owner,
            space: Space(0),
            wounds: 0,
            banner: None,
            act: Act::Ready,
            shots: 0,
            origin: None,
            did: Did::empty(),
            in_intercept: false,
            printed,
            zone,
            is_offered: false,
            is_recycled: false,
        }
    }

    pub fn unplayed(rules: &Rules<'_>, owner: Seat, card: CardId, zone: Zone) -> Self {
        let role = if rules.cards[card].kind == Kind::Building { Role::Building } else { Role::Unit };
        Self::new(owner, card, role, zone, Printed::of(rules.cards, card))
    }

    /// A card as it is about to be bought.
    pub fn offered(rules: &Rules<'_>, owner: Seat, card: CardId) -> Self {
        let zone = if rules.cards[card].kind == Kind::Building { Zone::Play } else { Zone::OnDeck };
        Self { is_offered: true, ..Self::unplayed(rules, owner, card, zone) }
    }

    /// A card in hand that nobody names.
    pub fn unseen(owner: Seat) -> Self {
        let blank = Printed {
            cost: 0,
            damage: 0,
            speed: 0,
            energy: 0,
            colour: None,
            is_token: false,
            topics: Topics::empty(),
        };
        Self::new(owner, UNSEEN, Role::Unit, Zone::Hand, blank)
    }

    pub fn is_unseen(&self) -> bool {
        self.card == UNSEEN
    }

    /// Whether it is on the table, or was when it was last seen.
    pub fn is_placed(&self) -> bool {
        self.id != UNPLAYED
    }

    /// Whether it is a unit of the same player in the same space.
    pub fn is_in_force_of(&self, other: &Self) -> bool {
        self.is_unit() && (self.owner, self.base, self.space) == (other.owner, other.base, other.space)
    }

    /// Whether only a bonus to its energy could keep it in play.
    pub fn is_past_printed_energy(&self) -> bool {
        self.wounds >= self.printed.energy.into() && !self.is_attached()
    }

    pub fn is_unit(&self) -> bool {
        self.role == Role::Unit
    }

    pub fn is_building(&self) -> bool {
        self.role == Role::Building
    }

    pub fn is_attached(&self) -> bool {
        matches!(self.role, Role::Attached(_))
    }

    pub fn is_defender(&self) -> bool {
        self.is_unit() && self.base == self.owner
    }

    pub fn is_attacker(&self) -> bool {
        self.is_unit() && self.base != self.owner
    }
}
