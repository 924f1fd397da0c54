//! What a player can do, with every card and place settled.

use smallvec::SmallVec;

use super::{Act, Cards, Choice, PieceId, Pieces, Seat, Shares, Side, Space, Step};
use crate::card::CardId;

/// Where `pay`, `gain` or `draw` is `None`, the detail is left to [`Resources`](super::Resources)
/// or [`Hands`](super::Hands).
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// Ends the last turn, and begins this player's at a step.
    Turn {
        from: Step,
    },
    Manage {
        drop: SmallVec<[Dropped; 4]>,
        pay: Option<Shares>,
    },
    /// The cycle step if that is still open, else the option.
    Cycle {
        cards: Cycled,
        draw: Option<Cards>,
    },
    Repair {
        card: PieceId,
        pay: Option<Shares>,
    },
    /// In the move step, or in a clash.
    Move {
        unit: PieceId,
        to: Space,
    },
    Sell {
        card: PieceId,
        gain: Option<Shares>,
    },
    Buy {
        card: CardId,
        to: Arrival,
        pay: Option<Shares>,
    },
    OnDeck {
        cards: Cards,
        draw: Option<Cards>,
    },
    Maneuver {
        units: Pieces,
        to: Seat,
    },
    Pass,
    Clash {
        base: Seat,
        left: Pieces,
        right: Pieces,
    },
    Intercept {
        enemy: Seat,
        with: Pieces,
    },
    /// `act` is [`Act::WillFire`] or [`Act::WillMove`].
    Choose {
        act: Act,
        cards: Pieces,
    },
    Fire {
        shooter: PieceId,
        target: PieceId,
    },
    Retreat {
        unit: PieceId,
        to: Side,
    },
    /// `ability` counts from 0, in the order printed. A choice that `on` does not make is asked for.
    Use {
        card: PieceId,
        ability: usize,
        on: SmallVec<[Choice; 2]>,
        draw: Option<Cards>,
        pay: Option<Shares>,
    },
    /// Ends the running clash, if there is one.
    Resolve,
    /// Goes on to a step, so that its triggers run before anything is done in it.
    Reach(Step),
    /// Answers the question that the last action is waiting on.
    Answer(Choice),
    Concede,
    AgreeDraw,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Dropped {
    OnDeck(CardId),
    InPlay(PieceId),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Cycled {
    Named(Cards),
    /// So many cards, which nobody wrote down.
    Unseen(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Arrival {
    At(Space),
    On(PieceId),
}

/// A kind of action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Verb {
    Manage,
    Cycle,
    Repair,
    Move,
    Sell,
    Buy,
    OnDeck,
    Maneuver,
    Pass,
    Clash,
    Intercept,
    Choose,
    Fire,
    Retreat,
    Use,
    Resolve,
    Reach,
    Answer,
    Turn,
    Concede,
    AgreeDraw,
}

impl Action {
    /// The manage step with nothing dropped: what happens when it is not written.
    pub fn pay_the_bill() -> Self {
        Self::Manage { drop: SmallVec::new(), pay: None }
    }

    pub fn verb(&self) -> Verb {
        match self {
            Self::Turn { .. } => Verb::Turn,
            Self::Manage { .. } => Verb::Manage,
            Self::Cycle { .. } => Verb::Cycle,
            Self::Repair { .. } => Verb::Repair,
            Self::Move { .. } => Verb::Move,
            Self::Sell { .. } => Verb::Sell,
            Self::Buy { .. } => Verb::Buy,
            Self::OnDeck { .. } => Verb::OnDeck,
            Self::Maneuver { .. } => Verb::Maneuver,
            Self::Pass => Verb::Pass,
            Self::Clash { .. } => Verb::Clash,
            Self::Intercept { .. } => Verb::Intercept,
            Self::Choose { .. } => Verb::Choose,
            Self::Fire { .. } => Verb::Fire,
            Self::Retreat { .. } => Verb::Retreat,
            Self::Use { .. } => Verb::Use,
            Self::Resolve => Verb::Resolve,
            Self::Reach(_) => Verb::Reach,
            Self::Answer(_) => Verb::Answer,
            Self::Concede => Verb::Concede,
            Self::AgreeDraw => Verb::AgreeDraw,
        }
    }
}
