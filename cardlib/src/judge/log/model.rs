//! A log as it was written, with its details still open.

use crate::card::CardId;
use crate::game::{Act, Cards, Cycled, Outcome, Seat, Side, Step, Verb};
use crate::house::House;
use crate::input::Line;
use crate::report::{Diagnostic, Place};

/// A card in play as a line names it, such as `Bo's Diver#2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::judge) struct Mention {
    pub card: CardId,
    pub owner: Option<Seat>,
    pub number: Option<u32>,
}

/// A PLACE.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::judge) enum Spot {
    Border(Side),
    Number(u32),
    Building(Mention),
}

/// So much from, or on, each building.
pub(in crate::judge) type Shares = Vec<(Mention, u32)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::judge) enum Fact {
    Energy(Mention, i16),
    Resources(Mention, u32),
    At(Mention, Spot),
    Gone(Mention),
    /// The player's resources on all buildings.
    Total(u32),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::judge) enum Deed {
    Turn {
        from: Step,
    },
    Manage {
        drop: Vec<Mention>,
        pay: Option<Shares>,
    },
    Cycle {
        cards: Cycled,
        draw: Option<Cards>,
    },
    Repair {
        card: Mention,
        pay: Option<Shares>,
    },
    Move {
        unit: Mention,
        to: Spot,
    },
    Sell {
        card: Mention,
        gain: Option<Shares>,
    },
    Buy {
        card: CardId,
        at: Option<Spot>,
        on: Option<Mention>,
        pay: Option<Shares>,
    },
    OnDeck {
        cards: Cards,
        draw: Option<Cards>,
    },
    Maneuver {
        units: Vec<Mention>,
        to: Seat,
    },
    Pass,
    Clash {
        base: Seat,
        left: Vec<Mention>,
        right: Vec<Mention>,
    },
    Intercept {
        enemy: Seat,
        with: Vec<Mention>,
    },
    Choose {
        act: Act,
        cards: Vec<Mention>,
    },
    Fire {
        shooter: Mention,
        target: Mention,
    },
    Retreat {
        unit: Mention,
        to: Side,
    },
    Use {
        card: Mention,
        ability: Option<usize>,
        on: Option<Mention>,
        draw: Option<Cards>,
        pay: Option<Shares>,
    },
    Concede,
    AgreeDraw,
    Expect(Fact),
    Because {
        card: Mention,
        fact: Fact,
    },
    Result(Outcome),
    /// The manage step that was not written, reached by an action of this kind.
    Bill {
        by: Seat,
        verb: Verb,
    },
    /// The end of a clash, which is never written.
    Resolve,
    /// A position's unit, once every row is laid out.
    Stand {
        card: CardId,
        number: u32,
        base: Seat,
        at: Spot,
        banner: Option<Seat>,
    },
    /// A position's attachment, once every host stands.
    Attach {
        number: u32,
        card: CardId,
        on: Mention,
    },
    /// A position's energy, once every bonus is in play. `None` is full.
    Wound {
        card: CardId,
        number: u32,
        energy: Option<i16>,
    },
}

/// One thing that happens, and the line to report it on.
#[derive(Debug, Clone)]
pub(in crate::judge) struct Entry<'a> {
    pub line: Line<'a>,
    pub seat: Seat,
    pub deed: Deed,
}

/// A line of a position. `None` among cards is one that nobody saw.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::judge) enum Placing {
    Building { card: CardId, resources: Listed, energy: Option<i16> },
    Gap,
    Unit { card: CardId, base: Option<Seat>, at: Spot, energy: Option<i16>, banner: Option<Seat> },
    Attached { card: CardId, on: Mention },
    OnDeck(Cards),
    Destroyed(Cards),
    Hand { known: Cards, unseen: u32 },
}

/// What a position says of a building's resources.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::judge) enum Listed {
    Nothing,
    Open,
    Exactly(u32),
}

/// A player, as the header describes them.
#[derive(Debug, Clone)]
pub(in crate::judge) struct Seated<'a> {
    pub line: Line<'a>,
    pub name: &'a str,
    pub deck: Option<&'a str>,
    pub start: Option<CardId>,
    pub banner: Option<CardId>,
    /// The `position` line.
    pub position: Option<Line<'a>>,
}

#[derive(Debug, Clone)]
pub(in crate::judge) struct Log<'a> {
    /// The `cards` or `revision` line.
    pub pin: Option<Place>,
    pub house: House,
    pub players: Vec<Seated<'a>>,
    /// Their names, in seat order.
    pub names: Vec<String>,
    /// The last roll.
    pub roll: Option<(Line<'a>, Vec<(Seat, u32)>)>,
    /// The lines of every position, and opening hands, in the order written.
    pub placings: Vec<(Line<'a>, Seat, Placing)>,
    pub entries: Vec<Entry<'a>>,
    /// Cards that were named by an old name.
    pub notes: Vec<Diagnostic>,
    /// How many `turn` lines there are.
    pub turns: u32,

    // Where the reader stands.
    pub(super) position: Option<Seat>,
    pub(super) turn: Option<(Line<'a>, Seat)>,
    pub(super) is_bill_open: bool,
    /// The number of entries up to the last line of the running clash.
    pub(super) clash_end: Option<usize>,
}

impl Fact {
    pub fn card(self) -> Option<Mention> {
        match self {
            Self::Energy(card, _) | Self::Resources(card, _) | Self::At(card, _) | Self::Gone(card) => {
                Some(card)
            }
            Self::Total(_) => None,
        }
    }
}

impl Deed {
    /// The kind of action, if a player takes one.
    pub fn verb(&self) -> Option<Verb> {
        Some(match self {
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
            Self::Concede => Verb::Concede,
            Self::AgreeDraw => Verb::AgreeDraw,
            _ => return None,
        })
    }

    pub fn is_setup(&self) -> bool {
        matches!(self, Self::Stand { .. } | Self::Attach { .. } | Self::Wound { .. })
    }

    /// Every card that the line names, in play or not.
    pub fn mentions(&self) -> Vec<Mention> {
        let bare = |&card: &CardId| Mention { card, owner: None, number: None };
        let spot = |spot: &Spot| if let Spot::Building(building) = spot { Some(*building) } else { None };
        let mut named = match self {
            Self::Manage { drop: cards, .. }
            | Self::Maneuver { units: cards, .. }
            | Self::Intercept { with: cards, .. }
            | Self::Choose { cards, .. } => cards.clone(),
            Self::Cycle { cards: Cycled::Named(cards), .. } | Self::OnDeck { cards, .. } => {
                cards.iter().map(bare).collect()
            }
            Self::Repair { card, .. } | Self::Sell { card, .. } | Self::Retreat { unit: card, .. } => {
                vec![*card]
            }
            Self::Move { unit, to } => [Some(*unit), spot(to)].into_iter().flatten().collect(),
            Self::Buy { card, at, on, .. } => {
                [Some(bare(card)), at.as_ref().and_then(spot), *on].into_iter().flatten().collect()
            }
            Self::Clash { left, right, .. } => [&left[..], right].concat(),
            Self::Fire { shooter, target } => vec![*shooter, *target],
            Self::Use { card, on, .. } => [Some(*card), *on].into_iter().flatten().collect(),
            Self::Because { card, .. } => vec![*card],
            Self::Stand { card, at, .. } => [Some(bare(card)), spot(at)].into_iter().flatten().collect(),
            Self::Attach { card, on, .. } => vec![bare(card), *on],
            Self::Wound { card, number, .. } => vec![Mention { number: Some(*number), ..bare(card) }],
            _ => Vec::new(),
        };
        if let Self::Expect(fact) | Self::Because { fact, .. } = self {
            named.extend(fact.card());
            named.extend(if let Fact::At(_, at) = fact { spot(at) } else { None });
        }
        named.extend(self.draw().into_iter().flatten().map(bare));
        named.extend(self.shares().into_iter().flatten().map(|&(building, _)| building));
        named
    }

    /// The buildings that paid or gained, if the line names them.
    pub fn shares(&self) -> Option<&Shares> {
        match self {
            Self::Manage { pay, .. }
            | Self::Repair { pay, .. }
            | Self::Buy { pay, .. }
            | Self::Use { pay, .. } => pay.as_ref(),
            Self::Sell { gain, .. } => gain.as_ref(),
            _ => None,
        }
    }

    pub fn draw(&self) -> Option<&Cards> {
        match self {
            Self::Cycle { draw, .. } | Self::OnDeck { draw, .. } | Self::Use { draw, .. } => draw.as_ref(),
            _ => None,
        }
    }
}
