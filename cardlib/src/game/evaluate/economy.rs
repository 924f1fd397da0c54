//! What things cost and what buildings produce, as they stand.

use smallvec::SmallVec;

use super::figures::Sentences;
use super::terms::MOST;
use super::{Evaluator, InForce, Terms, total};
use crate::card::CardId;
use crate::card::text::footprint::Topics;
use crate::card::text::tree::*;
use crate::game::{Dropped, Piece, PieceId, Seat, Yield};

/// Cards with what each owes in the manage step.
pub(crate) type Dues = SmallVec<[(Dropped, u32); 8]>;

impl InForce<'_> {
    /// Whether it is printed on a card, and about that card's building.
    fn is_of_home(&self) -> bool {
        self.mark.is_none() && matches!(self.standing.subject, Affected::Cards(Cards::The(Referent::Home)))
    }

    /// The fixed amount that it adds on its card's building, always or else while that is Efficient.
    fn plain_extra(&self) -> Option<u8> {
        let Change::Figure(Adjustment {
            figure: _,
            operation: Operation::Add(Amount::Fixed(extra)),
            against: _,
            least: _,
            first: _,
            stacks: true,
        }) = self.standing.change
        else {
            return None;
        };
        (self.is_of_home() && matches!(self.standing.when[..], [] | [Condition::Efficient])).then_some(extra)
    }
}

impl<'a> Evaluator<'a> {
    /// The text about a card's cost, its own included. `offered` is the card as it is about to be bought.
    fn about_cost(&self, offered: &'a Piece) -> Sentences<'a> {
        let mut about = self.about_where(Figure::Cost, |said| said.may_reach(offered));
        if offered.printed.bears_on(Figure::Cost) {
            let own = self.own_text(offered, Figure::Cost.into()).into_iter();
            about.extend(own.filter(|said| said.standing.change.is_of(Figure::Cost)));
        }
        about
    }

    pub fn cost_terms(&self, offered: &'a Piece) -> Terms<'a> {
        self.terms_among(&self.about_cost(offered), Figure::Cost, offered, None)
    }

    /// What this player must pay for a card.
    pub fn cost(&self, seat: Seat, card: CardId) -> u32 {
        let offered = Piece::offered(self.rules, seat, card);
        let printed = offered.printed.cost.into();
        self.figure_among(&self.about_cost(&offered), Figure::Cost, &offered, printed, None).unsigned_abs()
    }

    /// Whether any text in play may change what this player's cards cost.
    pub fn has_cost_changes(&self, seat: Seat) -> bool {
        !self.about_where(Figure::Cost, |said| said.only.1.is_none_or(|only| only == seat)).is_empty()
    }

    /// What each of a player's cards owes in the manage step, where that is anything: those on deck first.
    pub fn dues(&self, seat: Seat) -> Dues {
        let about = self.about_where(Figure::Manage, |said| said.source.owner == seat || !said.is_own());
        let mut dues = Dues::new();
        let mut note = |card: Dropped, owed: i32| {
            if owed > 0 {
                dues.push((card, owed.unsigned_abs()));
            }
        };
        // Most manage costs are a card's own, and then no other card need be asked.
        let is_shared = !about.iter().all(InForce::is_own);
        for &card in &self.table.player(seat).on_deck {
            let is_plain = !is_shared && !self.rules.cards.text(card).topics.contains(Figure::Manage.into());
            note(Dropped::OnDeck(card), if is_plain { 1 } else { self.due_on_deck(&about, seat, card) });
        }
        let mut note_in_play = |piece: &Piece, about: &[InForce<'a>]| {
            note(Dropped::InPlay(piece.id), self.figure_among(about, Figure::Manage, piece, 0, None));
        };
        if is_shared || self.rules.has(Topics::KEYWORDS) {
            self.table.owned_by(seat).for_each(|piece| note_in_play(piece, &about));
        } else {
            let by_card = about.chunk_by(|one, other| one.source.id == other.source.id);
            by_card.for_each(|own| note_in_play(own[0].source, own));
        }
        dues
    }

    fn due_on_deck(&self, about: &[InForce<'a>], seat: Seat, card: CardId) -> i32 {
        let piece = Piece::unplayed(self.rules, seat, card, Zone::OnDeck);
        // Of a card's own text, only what is about being on deck holds there.
        let own = self.own_text(&piece, Figure::Manage.into()).into_iter();
        let own = own.filter(|said| said.standing.when.contains(&Condition::OnDeck));
        let about: Sentences<'_> = about.iter().copied().chain(own).collect();
        self.figure_among(&about, Figure::Manage, &piece, 1, None)
    }

    /// What a player pays to keep the cards with these dues.
    pub fn bill(&self, seat: Seat, dues: &[(Dropped, u32)]) -> u32 {
        let sum = dues.iter().fold(0, |sum, &(_, owed)| owed.saturating_add(sum));
        if !self.rules.has(Figure::ManageBill) {
            return sum;
        }
        let figure =
            |figure, base| total(base, &self.player_terms(figure, seat, |_, _| true)).max(0).unsigned_abs();
        let mut on_deck: Vec<_> = dues
            .iter()
            .filter(|(card, _)| matches!(card, Dropped::OnDeck(_)))
            .map(|&(_, owed)| owed)
            .collect();
        on_deck.sort_unstable();
        let waived: u32 = on_deck.iter().rev().take(figure(Figure::FreeOnDeck, 0) as usize).sum();
        figure(Figure::ManageBill, sum.saturating_sub(waived).min(MOST.unsigned_abs()) as i32)
    }

    /// The resources that an ability costs, if the printed price is this.
    pub fn ability_price(&self, source: &Piece, printed: u8) -> u8 {
        self.adjusted(Figure::AbilityCost, source, printed.into(), None).min(99) as u8
    }

    #[inline]
    pub fn capacity(&self, building: &Piece) -> u8 {
        self.adjusted(Figure::Capacity, building, self.rules.cap().into(), None).min(u8::MAX.into()) as u8
    }

    /// What each of a player's buildings would gain in a produce step.
    pub fn yields(&self, seat: Seat) -> SmallVec<[Yield; 16]> {
        let mut yields = SmallVec::<[Yield; 16]>::new();
        let usual = (!self.rules.has(Figure::Capacity)).then(|| self.rules.cap());
        for building in self.table.buildings(seat) {
            let cap = usual.unwrap_or_else(|| self.capacity(building));
            yields.push(Yield { building: building.id, always: 1, efficient: 0, cap });
        }
        let may_be_theirs =
            |said: &InForce<'_>| !said.is_of_home() || self.table.bearer(said.source).owner == seat;
        // A plain extra on a card's own building is added without asking whether that building is Efficient.
        let mut is_plain = true;
        self.each_standing(
            Figure::Production.into(),
            |change| change.is_of(Figure::Production),
            |said| match said.plain_extra().filter(|_| !self.rules.has(Figure::Threshold)) {
                _ if !may_be_theirs(&said) => {}
                None => is_plain = false,
                Some(extra) => {
                    let home = self.table.home_building(said.source).map(|home| home.id);
                    if let Some(gained) = yields.iter_mut().find(|gained| Some(gained.building) == home) {
                        let part =
                            if said.is_conditional { &mut gained.efficient } else { &mut gained.always };
                        *part = part.saturating_add(extra);
                    }
                }
            },
        );
        if !is_plain {
            let about = self.about_where(Figure::Production, may_be_theirs);
            for (gained, building) in yields.iter_mut().zip(self.table.buildings(seat)) {
                let always = self.figure_among(&about, Figure::Production, building, 1, None);
                (gained.always, gained.efficient) = (always.min(u8::MAX.into()) as u8, 0);
            }
        }
        yields
    }

    /// What a player's buildings would produce now, before the cap.
    pub fn income(&self, seat: Seat) -> u32 {
        let is_efficient =
            |building: PieceId| self.counts.holds(seat, Some(building), crate::game::EFFICIENT.into());
        let gain = |gained: &Yield| {
            u32::from(gained.always)
                + if gained.efficient > 0 && is_efficient(gained.building) {
                    gained.efficient.into()
                } else {
                    0
                }
        };
        self.yields(seat).iter().map(gain).sum()
    }

    pub fn sale_value(&self, piece: &Piece) -> u32 {
        self.adjusted(Figure::SaleValue, piece, (piece.printed.cost / 2).into(), None).unsigned_abs()
    }

    pub fn repair_amount(&self, piece: &Piece) -> i16 {
        self.adjusted(Figure::RepairAmount, piece, self.rules.house.repair_amount.min(99) as i32, None) as i16
    }

    pub fn repair_price(&self, piece: &Piece) -> u32 {
        self.adjusted(Figure::RepairPrice, piece, 1, None).unsigned_abs()
    }
}
