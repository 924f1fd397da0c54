//! A log as it was written, with its details still open.

use crate::card::CardId;
use crate::card::text::tree::Counter;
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

/// A PLACE as a line writes it: a border, a space's number or a building.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::judge) enum Spot {
    Border(Side),
    Number(u32),
    Building(Mention),
}

/// The units of a clash whose way into the base the line leaves open.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::judge) enum Entering {
    /// Each of these enters on either border, unless it is in the base already.
    Named(Vec<Mention>),
    /// Any units with the base's banner may enter. These are the ones that the log has given it.
    Any(Vec<Mention>),
}

impl Entering {
    pub fn units(&self) -> &[Mention] {
        let (Self::Named(units) | Self::Any(units)) = self;
        units
    }
}

/// The resources paid from, or gained on, each building.
pub(in crate::judge) type Shares = Vec<(Mention, u32)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::judge) enum Fact {
    Energy(Mention, i16),
    Damage(Mention, i16),
    Speed(Mention, i16),
    /// The card's counters, of all kinds together.
    Counters(Mention, u16),
    Resources(Mention, u32),
    At(Mention, Spot),
    Gone(Mention),
    /// The player's resources on all buildings.
    Total(u32),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::judge) enum Statement {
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
        /// Where the line says that it stood.
        from: Option<Spot>,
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
        open: Entering,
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
        on: Vec<Mention>,
        draw: Option<Cards>,
        pay: Option<Shares>,
    },
    /// `trigger` or `decline`: the details of a trigger that runs whether or not this is written.
    Trigger {
        card: Mention,
        is_declined: bool,
        on: Vec<Mention>,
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
    /// The first half of `because CARD: ACTION`. The next entry is the action.
    BecauseOf(Mention),
    Result(Outcome),
    /// The manage step that was not written, reached by an action of this kind.
    Bill {
        by: Seat,
        verb: Verb,
    },
    /// The end of a clash, which is never written.
    Resolve,
    /// A position's unit, once every row is laid out.
    PlaceUnit {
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
    SetEnergy {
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
    pub statement: Statement,
}

/// A line of a position. `None` among cards is one that nobody saw.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::judge) enum Placing {
    Building {
        card: CardId,
        resources: ListedResources,
        energy: Option<i16>,
    },
    Gap,
    Unit {
        card: CardId,
        base: Option<Seat>,
        at: Spot,
        energy: Option<i16>,
        banner: Option<Seat>,
        is_token: bool,
    },
    Attached {
        card: CardId,
        on: Mention,
    },
    /// Counters on the card of the previous line. With no name, they are of the kind that its text speaks of.
    Counters(u16, Option<Counter>),
    OnDeck(Cards),
    Destroyed(Cards),
    Hand {
        known: Cards,
        unseen: u32,
    },
}

/// What a position says of a building's resources.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::judge) enum ListedResources {
    Nothing,
    Open,
    Exactly(u32),
}

/// A player, as the header describes them.
#[derive(Debug, Clone)]
pub(in crate::judge) struct PlayerLine<'a> {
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
    pub players: Vec<PlayerLine<'a>>,
    /// Their names, in seat order.
    pub names: Vec<String>,
    /// The last roll.
    pub roll: Option<(Line<'a>, Vec<(Seat, u32)>)>,
    /// The lines of every position, and opening hands, in the order written.
    pub placings: Vec<(Line<'a>, Seat, Placing)>,
    pub entries: Vec<Entry<'a>>,
    /// How doubtful words were read, such as old names and short ones.
    pub notes: Vec<Diagnostic>,
    /// How many `turn` lines there are.
    pub turns: u32,
    /// Every card that it names, sorted.
    pub cards: Vec<CardId>,
    /// Whether it has a `trigger` or `decline` line, and whether it has a `because`.
    pub has_triggers: bool,
    pub has_because: bool,
    /// Whether an `expect` or a `because` says how many resources there are.
    pub claims_resources: bool,
    pub ignores_unread: bool,
    /// Whether the lines that are marked as let stand are carried out unchecked.
    pub lets_stand: bool,
    pub spare_diagram: std::sync::Arc<crate::judge::known::SpareDiagram>,

    // The reader's state while it goes through the lines.
    pub(super) position: Option<Seat>,
    pub(super) turn: Option<(Line<'a>, Seat)>,
    /// How many actions and claims have been read.
    pub(super) actions: usize,
    pub(super) is_bill_open: bool,
    /// The number of entries up to the last line of the running clash.
    pub(super) clash_end: Option<usize>,
}

impl Fact {
    pub fn card(self) -> Option<Mention> {
        match self {
            Self::Energy(card, _)
            | Self::Damage(card, _)
            | Self::Speed(card, _)
            | Self::Counters(card, _)
            | Self::Resources(card, _)
            | Self::At(card, _)
            | Self::Gone(card) => Some(card),
            Self::Total(_) => None,
        }
    }
}

impl Statement {
    /// The kind of action, if a player takes one.
    pub fn verb(&self) -> Option<Verb> {
        Some(match self {
            Self::Turn { from: _ } => Verb::Turn,
            Self::Manage { drop: _, pay: _ } => Verb::Manage,
            Self::Cycle { cards: _, draw: _ } => Verb::Cycle,
            Self::Repair { card: _, pay: _ } => Verb::Repair,
            Self::Move { unit: _, from: _, to: _ } => Verb::Move,
            Self::Sell { card: _, gain: _ } => Verb::Sell,
            Self::Buy { card: _, at: _, on: _, pay: _ } => Verb::Buy,
            Self::OnDeck { cards: _, draw: _ } => Verb::OnDeck,
            Self::Maneuver { units: _, to: _ } => Verb::Maneuver,
            Self::Pass => Verb::Pass,
            Self::Clash { base: _, left: _, right: _, open: _ } => Verb::Clash,
            Self::Intercept { enemy: _, with: _ } => Verb::Intercept,
            Self::Choose { act: _, cards: _ } => Verb::Choose,
            Self::Fire { shooter: _, target: _ } => Verb::Fire,
            Self::Retreat { unit: _, to: _ } => Verb::Retreat,
            Self::Use { card: _, ability: _, on: _, draw: _, pay: _ } => Verb::Use,
            Self::Concede => Verb::Concede,
            Self::AgreeDraw => Verb::AgreeDraw,
            Self::Trigger { card: _, is_declined: _, on: _, draw: _, pay: _ }
            | Self::Expect(_)
            | Self::Because { card: _, fact: _ }
            | Self::BecauseOf(_)
            | Self::Result(_)
            | Self::Bill { by: _, verb: _ }
            | Self::Resolve
            | Self::PlaceUnit { card: _, number: _, base: _, at: _, banner: _ }
            | Self::Attach { number: _, card: _, on: _ }
            | Self::SetEnergy { card: _, number: _, energy: _ } => return None,
        })
    }

    pub fn is_setup(&self) -> bool {
        matches!(self, Self::PlaceUnit { .. } | Self::Attach { .. } | Self::SetEnergy { .. })
    }

    /// Every card that the line names, in play or not. The one that acts comes first.
    pub fn mentions(&self) -> Vec<Mention> {
        let bare = |&card: &CardId| Mention { card, owner: None, number: None };
        let spot = |spot: &Spot| if let Spot::Building(building) = spot { Some(*building) } else { None };
        let of_fact = |fact: &Fact| {
            fact.card().into_iter().chain(if let Fact::At(_, at) = fact { spot(at) } else { None })
        };
        let mut named = match self {
            Self::Manage { drop: cards, pay: _ }
            | Self::Maneuver { units: cards, to: _ }
            | Self::Intercept { enemy: _, with: cards }
            | Self::Choose { act: _, cards } => cards.clone(),
            Self::Cycle { cards: Cycled::Named(cards), draw: _ } | Self::OnDeck { cards, draw: _ } => {
                cards.iter().map(bare).collect()
            }
            Self::Repair { card, pay: _ }
            | Self::Sell { card, gain: _ }
            | Self::Retreat { unit: card, to: _ }
            | Self::BecauseOf(card) => vec![*card],
            Self::Move { unit, from, to } => {
                [Some(*unit), from.as_ref().and_then(spot), spot(to)].into_iter().flatten().collect()
            }
            Self::Buy { card, at, on, pay: _ } => {
                [Some(bare(card)), at.as_ref().and_then(spot), *on].into_iter().flatten().collect()
            }
            Self::Clash { base: _, left, right, open } => [&left[..], right, open.units()].concat(),
            Self::Fire { shooter, target } => vec![*shooter, *target],
            Self::Use { card, ability: _, on, draw: _, pay: _ }
            | Self::Trigger { card, is_declined: _, on, draw: _, pay: _ } => [&[*card], &on[..]].concat(),
            Self::Expect(fact) => of_fact(fact).collect(),
            Self::Because { card, fact } => [*card].into_iter().chain(of_fact(fact)).collect(),
            Self::PlaceUnit { card, number: _, base: _, at, banner: _ } => {
                [Some(bare(card)), spot(at)].into_iter().flatten().collect()
            }
            Self::Attach { number: _, card, on } => vec![bare(card), *on],
            Self::SetEnergy { card, number, energy: _ } => {
                vec![Mention { number: Some(*number), ..bare(card) }]
            }
            Self::Turn { from: _ }
            | Self::Cycle { cards: Cycled::Unseen(_), draw: _ }
            | Self::Pass
            | Self::Concede
            | Self::AgreeDraw
            | Self::Result(_)
            | Self::Bill { by: _, verb: _ }
            | Self::Resolve => Vec::new(),
        };
        named.extend(self.draw().into_iter().flatten().map(bare));
        named.extend(self.shares().into_iter().flatten().map(|&(building, _)| building));
        named
    }

    /// The buildings that paid or gained, and the cards drawn, if the line names them.
    fn details(&self) -> (Option<&Shares>, Option<&Cards>) {
        match self {
            Self::Manage { drop: _, pay }
            | Self::Repair { card: _, pay }
            | Self::Buy { card: _, at: _, on: _, pay }
            | Self::Sell { card: _, gain: pay } => (pay.as_ref(), None),
            Self::Cycle { cards: _, draw } | Self::OnDeck { cards: _, draw } => (None, draw.as_ref()),
            Self::Use { card: _, ability: _, on: _, draw, pay }
            | Self::Trigger { card: _, is_declined: _, on: _, draw, pay } => (pay.as_ref(), draw.as_ref()),
            Self::Turn { from: _ }
            | Self::Move { unit: _, from: _, to: _ }
            | Self::Maneuver { units: _, to: _ }
            | Self::Pass
            | Self::Clash { base: _, left: _, right: _, open: _ }
            | Self::Intercept { enemy: _, with: _ }
            | Self::Choose { act: _, cards: _ }
            | Self::Fire { shooter: _, target: _ }
            | Self::Retreat { unit: _, to: _ }
            | Self::Concede
            | Self::AgreeDraw
            | Self::Expect(_)
            | Self::Because { card: _, fact: _ }
            | Self::BecauseOf(_)
            | Self::Result(_)
            | Self::Bill { by: _, verb: _ }
            | Self::Resolve
            | Self::PlaceUnit { card: _, number: _, base: _, at: _, banner: _ }
            | Self::Attach { number: _, card: _, on: _ }
            | Self::SetEnergy { card: _, number: _, energy: _ } => (None, None),
        }
    }

    pub fn shares(&self) -> Option<&Shares> {
        self.details().0
    }

    pub fn draw(&self) -> Option<&Cards> {
        self.details().1
    }
}
