//! The one evaluator: what the text in play makes of a card's numbers, and what it allows.
//!
//! The engine, the bots and the judge's explanations all ask it. It changes nothing.

mod conditions;
mod economy;
mod figures;
mod filters;
mod permissions;
mod terms;

pub(crate) use economy::Dues;
pub(crate) use permissions::Further;
pub(crate) use terms::{Term, Terms, total};

use super::marks::{Holder, Mark, Marking};
use super::{Piece, PieceId, Piles, Role, Rules, Seat, Table};
use crate::card::text::coverage::{Classes, Coverage};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{Affected, Cards, Change, Clause, Keyword, Players, Referent, Standing, Zone};
use crate::card::text::{Passive, each_passive};

/// Numbers may be counted from other numbers this deep. Beyond it, the printed ones are used.
const DEPTH: u8 = 2;

/// What the evaluator needs that is not on the table.
pub(crate) trait Counts {
    /// Whether a building, or all of a player's together, holds at least this many resources.
    fn holds(&self, seat: Seat, on: Option<PieceId>, least: u32) -> bool;

    /// Cards in hand.
    fn held(&self, seat: Seat) -> u32;

    fn resources(&self, seat: Seat, on: Option<PieceId>) -> u32 {
        // Binary search, since each question may branch the judge's search.
        (0..10).rev().fold(
            0,
            |known, bit| if self.holds(seat, on, known | 1 << bit) { known | 1 << bit } else { known },
        )
    }
}

/// Resources that are known, and the sizes of the hands.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Exact<'a> {
    pub piles: &'a [Piles],
    pub held: [u32; 6],
}

impl Counts for Exact<'_> {
    fn holds(&self, seat: Seat, on: Option<PieceId>, least: u32) -> bool {
        self.resources(seat, on) >= least
    }

    fn held(&self, seat: Seat) -> u32 {
        self.held[seat.index()]
    }

    fn resources(&self, seat: Seat, on: Option<PieceId>) -> u32 {
        self.piles
            .get(seat.index())
            .map_or(0, |piles| on.map_or_else(|| piles.total(), |building| piles.on(building).into()))
    }
}

/// Every building is taken to hold this many, and every hand as many cards.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Assumed(pub u32);

impl Counts for Assumed {
    fn holds(&self, _seat: Seat, _on: Option<PieceId>, least: u32) -> bool {
        self.0 >= least
    }

    fn held(&self, _seat: Seat) -> u32 {
        self.0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'a> {
    pub rules: &'a Rules<'a>,
    pub table: &'a Table,
    counts: &'a dyn Counts,
    depth: u8,
    /// Whether Efficient is looked at as it was before the last purchase was paid for.
    is_unpaid: bool,
}

/// The cards that a sentence's words point at.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bindings<'a> {
    pub this: &'a Piece,
    pub subject: Option<&'a Piece>,
    pub other: Option<&'a Piece>,
    pub chosen: &'a [Piece],
    pub player: Option<Seat>,
    pub damage: i16,
    pub roll: u8,
    pub is_done: bool,
}

impl<'a> Bindings<'a> {
    pub fn of(this: &'a Piece) -> Self {
        Self {
            this,
            subject: None,
            other: None,
            chosen: &[],
            player: None,
            damage: 0,
            roll: 0,
            is_done: false,
        }
    }
}

/// Standing text, with the card that says it, and its mark if it is a lasting effect.
#[derive(Debug, Clone, Copy)]
pub(crate) struct InForce<'a> {
    pub source: &'a Piece,
    pub standing: &'a Standing,
    mark: Option<&'a Mark>,
    /// The one card, or else the one player, that it can be about, where its words show that at a glance.
    only: (Option<PieceId>, Option<Seat>),
    classes: Classes,
    /// Whether it is about every card in play that it may reach.
    is_whole: bool,
    /// Whether it has conditions that are still to be tested.
    is_conditional: bool,
}

impl<'a> InForce<'a> {
    fn new(source: &'a Piece, standing: &'a Standing, mark: Option<&'a Mark>) -> Self {
        let anything = Self::printed(source, standing, Coverage::ANY);
        match mark.map(|mark| mark.on) {
            Some(Holder::Card(card)) => Self { mark, only: (Some(card), None), ..anything },
            Some(Holder::Player(_)) => Self { mark, ..anything },
            None => Self::printed(source, standing, Coverage::of(standing)),
        }
    }

    #[inline]
    fn printed(source: &'a Piece, standing: &'a Standing, coverage: Coverage) -> Self {
        let (only, classes, is_whole) = match (coverage, source.role) {
            (Coverage::This, _) => ((Some(source.id), None), Classes::ALL, true),
            (Coverage::Host, Role::Attached(host)) => ((Some(host), None), Classes::ALL, true),
            (Coverage::Host, Role::Unit | Role::Building) => ((None, None), Classes::NONE, false),
            (Coverage::Among { classes, is_yours, is_whole }, _) => {
                ((None, is_yours.then_some(source.owner)), classes, is_whole)
            }
        };
        Self {
            source,
            standing,
            mark: None,
            only,
            classes,
            is_whole,
            is_conditional: !standing.when.is_empty(),
        }
    }

    /// Whether it is printed on a card, and about that card alone.
    fn is_own(&self) -> bool {
        self.mark.is_none() && self.only.0 == Some(self.source.id)
    }

    #[inline]
    fn may_reach(&self, piece: &Piece) -> bool {
        let class = match piece.role {
            Role::Unit => Classes::unit(piece.printed.colour),
            Role::Building => Classes::BUILDING,
            Role::Attached(_) => Classes::ATTACHED,
        };
        self.only.0.is_none_or(|card| card == piece.id)
            && self.only.1.is_none_or(|seat| seat == piece.owner)
            && self.classes.meets(class)
    }

    /// Whether it applies to a card that it may reach, with no need of a further test.
    #[inline]
    fn surely_applies(&self, piece: &Piece) -> bool {
        self.is_whole && !self.is_conditional && (piece.zone == Zone::Play || piece.is_offered)
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(rules: &'a Rules<'a>, table: &'a Table, counts: &'a dyn Counts) -> Self {
        Self { rules, table, counts, depth: 0, is_unpaid: false }
    }

    #[must_use]
    pub fn before_payment(self) -> Self {
        Self { is_unpaid: true, ..self }
    }

    pub fn resources(&self, seat: Seat, on: Option<PieceId>) -> u32 {
        self.counts.resources(seat, on)
    }

    fn deeper(&self) -> Self {
        Self { depth: self.depth + 1, ..*self }
    }

    /// Visits the standing text and triggers of the cards that bear on a topic, and of the keywords
    /// that cards have been given.
    pub fn each_passive(&self, topics: Topics, visit: &mut impl FnMut(&'a Piece, Passive<'a>)) {
        if !self.rules.has(topics) {
            return;
        }
        let has_changes = self.rules.has(Topics::KEYWORDS) && self.depth < DEPTH;
        let changes = if has_changes { self.deeper().keyword_changes() } else { Vec::new() };
        for source in self.table.pieces.iter().filter(|piece| piece.printed.bears_on(topics)) {
            let mut keeps = |name: &str| !self.loses(&changes, source, name);
            each_passive(&self.rules.cards.text(source.card).clauses, &mut keeps, &mut |passive| {
                visit(source, passive)
            });
        }
        for said in &changes {
            let Change::Has(Keyword { name, number: _, clauses }) = &said.standing.change else { continue };
            let is_given = |piece: &&Piece| {
                self.deeper().applies(said, piece, None) && !self.loses(&changes, piece, name)
            };
            if self.rules.cards.text(said.source.card).topics.intersects(topics) || said.mark.is_some() {
                for piece in self.table.pieces.iter().filter(is_given) {
                    each_passive(clauses, &mut |_| true, &mut |passive| visit(piece, passive));
                }
            }
        }
    }

    /// Visits the standing text that may bear on a topic and whose change is `wanted`, lasting effects included.
    #[inline]
    fn each_standing(
        &self,
        topics: Topics,
        wanted: impl Fn(&Change) -> bool,
        mut visit: impl FnMut(InForce<'a>),
    ) {
        if self.rules.has(Topics::KEYWORDS) {
            self.each_passive(topics, &mut |source, passive| {
                if let Passive::Standing(standing) = passive
                    && wanted(&standing.change)
                {
                    visit(InForce::new(source, standing, None));
                }
            });
        } else {
            // With no keyword given or lost, each card says what is printed on it.
            for source in self.table.pieces.iter().filter(|piece| piece.printed.bears_on(topics)) {
                let standing = self.rules.cards.text(source.card).standing.iter();
                for (standing, coverage) in standing.filter(|(standing, _)| wanted(&standing.change)) {
                    visit(InForce::printed(source, standing, *coverage));
                }
            }
        }
        self.lasting().filter(|said| wanted(&said.standing.change)).for_each(visit);
    }

    fn lasting(&self) -> impl Iterator<Item = InForce<'a>> + use<'a> {
        self.table.marks.iter().filter_map(|mark| {
            if let Marking::Change(standing, source) = &mark.what {
                Some(InForce::new(source, standing, Some(mark)))
            } else {
                None
            }
        })
    }

    /// The text that gives or removes keywords. A keyword that is itself given may not give others.
    fn keyword_changes(&self) -> Vec<InForce<'a>> {
        let mut changes: Vec<_> = self.lasting().collect();
        for source in self.table.pieces.iter().filter(|piece| piece.printed.bears_on(Topics::KEYWORDS)) {
            each_passive(&self.rules.cards.text(source.card).clauses, &mut |_| true, &mut |passive| {
                if let Passive::Standing(standing) = passive {
                    changes.push(InForce::new(source, standing, None));
                }
            });
        }
        changes.retain(|said| matches!(said.standing.change, Change::Has(_) | Change::Loses(_)));
        changes
    }

    fn loses(&self, changes: &[InForce<'a>], piece: &Piece, keyword: &str) -> bool {
        let removes = |said: &&InForce<'_>| matches!(&said.standing.change, Change::Loses(name) if name.eq_ignore_ascii_case(keyword));
        changes.iter().filter(removes).any(|said| self.deeper().applies(said, piece, None))
    }

    fn has_keyword(&self, piece: &Piece, keyword: &str) -> bool {
        let changes = if self.depth < DEPTH { self.keyword_changes() } else { Vec::new() };
        let gives = |said: &&InForce<'_>| matches!(&said.standing.change, Change::Has(given) if given.name.eq_ignore_ascii_case(keyword));
        let is_given = || changes.iter().filter(gives).any(|said| self.deeper().applies(said, piece, None));
        (self.rules.cards.text(piece.card).has_keyword(keyword) || is_given())
            && !self.loses(&changes, piece, keyword)
    }

    /// The clauses of a keyword, as this card has it and as any card may have been given it.
    fn keyword_clauses(&self, piece: &Piece, name: &str) -> Vec<&'a Clause> {
        let own = self.rules.cards.text(piece.card).clauses.iter();
        let own =
            own.filter_map(|clause| if let Clause::Keyword(keyword) = clause { Some(keyword) } else { None });
        let given = self.keyword_changes().into_iter().filter_map(|said| {
            if let Change::Has(keyword) = &said.standing.change { Some(keyword) } else { None }
        });
        own.chain(given)
            .filter(|keyword| keyword.name.eq_ignore_ascii_case(name))
            .flat_map(|keyword| &keyword.clauses)
            .collect()
    }

    /// Whether standing text is about this card, and holds. Conditions come last, since a question
    /// about resources may split the judge's search.
    #[inline]
    fn applies(&self, said: &InForce<'_>, piece: &Piece, other: Option<&Piece>) -> bool {
        let bindings = Bindings { subject: Some(piece), other, ..Bindings::of(said.source) };
        let is_about = match (said.mark.map(|mark| mark.on), &said.standing.subject) {
            (Some(Holder::Card(card)), _) => return card == piece.id,
            (_, Affected::Cards(cards)) => self.includes(cards, piece, &bindings),
            (_, Affected::Players(_)) => false,
        };
        is_about && self.all_hold(&said.standing.when, &bindings)
    }

    /// Whether a card is among those that the words mean.
    #[inline]
    pub fn includes(&self, cards: &Cards, piece: &Piece, bindings: &Bindings<'_>) -> bool {
        match cards {
            Cards::The(Referent::Chosen) => bindings.chosen.iter().any(|chosen| chosen.id == piece.id),
            Cards::The(card) => self.referent(*card, bindings).is_some_and(|named| named.id == piece.id),
            Cards::Each(filter) | Cards::Pick(_, filter) => self.fits(filter, piece, bindings),
        }
    }

    /// Whether a player is among those that the words mean. `an opponent` is any of them.
    pub fn includes_player(&self, who: Players, seat: Seat, bindings: &Bindings<'_>) -> bool {
        match who {
            Players::You => seat == bindings.this.owner,
            Players::Opponents | Players::AnOpponent => seat != bindings.this.owner,
            Players::Everyone => true,
            Players::That => bindings.player.or(self.table.turn.active) == Some(seat),
            Players::OwnerOf(card) => self.referent(card, bindings).is_some_and(|card| card.owner == seat),
        }
    }

    pub fn referent<'b>(&self, card: Referent, bindings: &Bindings<'b>) -> Option<&'b Piece>
    where
        'a: 'b,
    {
        let (table, this) = (self.table, bindings.this);
        match card {
            Referent::This => Some(this),
            Referent::Host => {
                let Role::Attached(host) = this.role else { return None };
                // A host that has just left play is still the subject of its trigger.
                table.piece(host).or(bindings.subject.filter(|subject| subject.id == host))
            }
            Referent::Home => table.home_building(this),
            Referent::Subject => bindings.subject,
            Referent::Other => bindings.other,
            Referent::Chosen => bindings.chosen.first(),
        }
    }
}
