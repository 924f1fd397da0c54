//! A card's or a player's numbers as they stand.

use smallvec::SmallVec;

use super::terms::MOST;
use super::{Bindings, Evaluator, InForce, Term, Terms, total};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::*;
use crate::card::text::{Passive, each_passive};
use crate::game::marks::{Happened, Holder, Marking};
use crate::game::{Piece, Seat};

pub(super) type Sentences<'a> = SmallVec<[InForce<'a>; 6]>;

impl<'a> Evaluator<'a> {
    /// The standing text about one figure, gathered once for any number of cards.
    #[inline]
    pub fn about(&self, figure: Figure) -> Sentences<'a> {
        self.about_where(figure, |_| true)
    }

    /// The part of it that is `wanted`.
    #[inline]
    pub(super) fn about_where(&self, figure: Figure, wanted: impl Fn(&InForce<'a>) -> bool) -> Sentences<'a> {
        let mut found = Sentences::new();
        if self.rules.has(figure) {
            self.each_standing(
                figure.into(),
                |change| change.is_of(figure),
                |said| {
                    if wanted(&said) {
                        found.push(said);
                    }
                },
            );
        }
        found
    }

    /// Turns a printed figure of each of some cards into the figure as it stands. This asks whether cards are
    /// Efficient where none may need the answer, so it is only for games in which resources are known.
    #[inline]
    pub fn figures<T>(&self, figure: Figure, cards: &mut [T], parts: impl Fn(&mut T) -> (&Piece, &mut i32)) {
        let mut about = self.about(figure);
        about.retain(|said| {
            let is_efficient_only =
                said.mark.is_none() && matches!(said.standing.when[..], [Condition::Efficient]);
            said.is_conditional &= !is_efficient_only;
            !is_efficient_only || self.is_efficient(said.source)
        });
        // Usually every sentence adds a fixed amount, and they can be taken one at a time.
        let is_plain =
            |said: &InForce<'_>| said.standing.change.plain_amount().is_some_and(|amount| amount >= 0);
        if !self.table.marks.is_empty() || !about.iter().all(is_plain) {
            for (piece, value) in cards.iter_mut().map(parts) {
                *value = self.figure_among(&about, figure, piece, *value, None);
            }
            return;
        }
        for said in &about {
            let amount = said.standing.change.plain_amount().unwrap_or(0);
            for (piece, value) in cards.iter_mut().map(&parts).filter(|(piece, _)| said.may_reach(piece)) {
                if said.surely_applies(piece) || self.applies(said, piece, None) {
                    *value = MOST.min(*value + amount);
                }
            }
        }
    }

    fn term(&self, said: &InForce<'a>, piece: &Piece, other: Option<&Piece>) -> Option<Term<'a>> {
        let Change::Figure(adjustment) = &said.standing.change else { return None };
        let bindings = Bindings { subject: Some(piece), other, ..Bindings::of(said.source) };
        let is_against = |filter| other.is_some_and(|other| self.fits(filter, other, &bindings));
        let is_first = || adjustment.first.is_none() || self.is_first(said, adjustment, piece);
        (adjustment.against.as_ref().is_none_or(is_against) && is_first() && self.applies(said, piece, other))
            .then(|| self.term_of(said, adjustment, &bindings))
    }

    fn term_of(&self, said: &InForce<'a>, adjustment: &'a Adjustment, bindings: &Bindings<'_>) -> Term<'a> {
        let amount = match (&adjustment.operation, said.mark) {
            (Operation::Multiply(_) | Operation::Halve | Operation::AtMost(_), _) => 0,
            (Operation::Set(_) | Operation::Add(_) | Operation::Subtract(_), Some(mark)) => mark.count,
            (Operation::Set(amount) | Operation::Add(amount) | Operation::Subtract(amount), None) => {
                self.amount(amount, bindings)
            }
        };
        Term { source: said.source, adjustment: Some(adjustment), amount, is_lasting: said.mark.is_some() }
    }

    fn is_first(&self, said: &InForce<'_>, adjustment: &Adjustment, piece: &Piece) -> bool {
        if adjustment.first == Some(Period::Clash) && !self.table.is_in_clash(piece) {
            return false;
        }
        if adjustment.figure != Figure::Cost {
            let holder = if adjustment.figure == Figure::RepairPrice { said.source } else { piece };
            return !self
                .table
                .marks_on(holder.id)
                .any(|mark| matches!(&mark.what, Marking::Applied(done) if **done == *adjustment));
        }
        let Affected::Cards(cards) = &said.standing.subject else { return true };
        self.bought_this_turn(piece.owner)
            .all(|earlier| !self.includes(cards, &earlier, &Bindings::of(said.source)))
    }

    pub(super) fn bought_this_turn(&self, seat: Seat) -> impl Iterator<Item = Piece> {
        self.since(Since::ThisTurn, seat).filter_map(move |past| match past.what {
            Happened::Bought(card) if past.seat == seat => Some(Piece::offered(self.rules, seat, card)),
            Happened::Bought(_) | Happened::Destroyed(_) | Happened::Left(_) | Happened::WasAttacked => None,
        })
    }

    /// What each sentence that applies does to a figure. `other` is the target of a shot, or its source.
    pub fn terms(&self, figure: Figure, piece: &'a Piece, other: Option<&Piece>) -> Terms<'a> {
        if self.rules.has(figure) {
            self.terms_among(&self.about_where(figure, |said| said.may_reach(piece)), figure, piece, other)
        } else {
            Terms::new()
        }
    }

    pub fn terms_among(
        &self,
        about: &[InForce<'a>],
        figure: Figure,
        piece: &'a Piece,
        other: Option<&Piece>,
    ) -> Terms<'a> {
        let mut terms: Terms<'_> = Terms::new();
        for said in about.iter().filter(|said| said.may_reach(piece)) {
            if let Some(term) = self.term(said, piece, other) {
                term.add_to(&mut terms);
            }
        }
        for (counter, count) in self.table.all_counters(piece.id) {
            for (_, each) in counter.bonuses().filter(|&(of, _)| of == figure) {
                let amount = count.saturating_mul(each.into());
                terms.push(Term { source: piece, adjustment: None, amount, is_lasting: true });
            }
        }
        terms
    }

    /// One figure, given the text about it. Only energy can be below 0.
    #[inline]
    pub fn figure_among(
        &self,
        about: &[InForce<'a>],
        figure: Figure,
        piece: &Piece,
        base: i32,
        other: Option<&Piece>,
    ) -> i32 {
        if !about.iter().any(|said| said.may_reach(piece)) && !self.has_counters(piece) {
            return base;
        }
        self.worked_out(about, figure, piece, base, other)
    }

    fn worked_out(
        &self,
        about: &[InForce<'a>],
        figure: Figure,
        piece: &Piece,
        base: i32,
        other: Option<&Piece>,
    ) -> i32 {
        let in_full = || total(base, &self.terms_among(about, figure, piece, other));
        let total = self.plain_sum(about, piece, base, other).unwrap_or_else(in_full);
        if figure == Figure::Energy { total } else { total.max(0) }
    }

    #[inline]
    fn has_counters(&self, piece: &Piece) -> bool {
        !self.table.marks.is_empty() && self.table.all_counters(piece.id).next().is_some()
    }

    /// The figure, if all that could bear on it are fixed amounts, as is usual.
    #[inline]
    fn plain_sum(
        &self,
        about: &[InForce<'a>],
        piece: &Piece,
        base: i32,
        other: Option<&Piece>,
    ) -> Option<i32> {
        let mut sum = (!self.has_counters(piece)).then_some(base)?;
        for said in about.iter().filter(|said| said.may_reach(piece)) {
            let amount = said.standing.change.plain_amount().filter(|_| said.mark.is_none())?;
            if said.surely_applies(piece) || self.applies(said, piece, other) {
                sum += amount;
            }
        }
        Some(sum.clamp(-MOST, MOST))
    }

    #[inline]
    pub(super) fn adjusted(&self, figure: Figure, piece: &Piece, base: i32, other: Option<&Piece>) -> i32 {
        if self.rules.has(figure) {
            self.figure_among(
                &self.about_where(figure, |said| said.may_reach(piece)),
                figure,
                piece,
                base,
                other,
            )
        } else {
            base
        }
    }

    pub fn damage(&self, piece: &Piece) -> i16 {
        self.adjusted(Figure::Damage, piece, piece.printed.damage.into(), None) as i16
    }

    /// What a shot deals, before the target's own text.
    pub fn shot(&self, shooter: &Piece, target: &Piece) -> i16 {
        self.adjusted(Figure::Damage, shooter, shooter.printed.damage.into(), Some(target)) as i16
    }

    #[inline]
    pub fn speed(&self, piece: &Piece) -> i16 {
        self.adjusted(Figure::Speed, piece, piece.printed.speed.into(), None) as i16
    }

    /// Its energy when undamaged.
    pub fn full_energy(&self, piece: &Piece) -> i16 {
        self.adjusted(Figure::Energy, piece, piece.printed.energy.into(), None) as i16
    }

    pub fn energy_left(&self, piece: &Piece) -> i16 {
        self.full_energy(piece).saturating_sub(piece.wounds)
    }

    /// Whether it has energy left, given the text about energy.
    pub fn is_alive(&self, about: &[InForce<'a>], piece: &Piece) -> bool {
        let is_alive_by = |about: &[InForce<'a>]| {
            self.figure_among(about, Figure::Energy, piece, piece.printed.energy.into(), None)
                > piece.wounds.into()
        };
        let is_conditional_bonus = |said: &InForce<'_>| {
            let Change::Figure(change) = &said.standing.change else { return false };
            said.is_conditional && matches!(change.operation, Operation::Add(_)) && said.may_reach(piece)
        };
        // A condition may ask about resources, so a card that lives without such bonuses is not asked.
        let sure = || Sentences::from_iter(about.iter().filter(|said| !is_conditional_bonus(said)).copied());
        about.iter().any(is_conditional_bonus) && is_alive_by(&sure()) || is_alive_by(about)
    }

    pub fn shots(&self, piece: &Piece) -> u32 {
        self.adjusted(Figure::Shots, piece, 1, None).unsigned_abs()
    }

    /// What the target's text, and the text around it, does to some damage.
    pub fn taken_terms(&self, target: &'a Piece, by: &Piece, is_shot: bool) -> Terms<'a> {
        let mut terms = self.terms(Figure::DamageTaken, target, Some(by));
        if is_shot {
            terms.extend(self.terms(Figure::ShotDamageTaken, target, Some(by)));
        }
        terms.retain(|term| !term.adjustment.is_some_and(|adjustment| self.pierces(by, target, adjustment)));
        terms
    }

    pub fn damage_taken(&self, target: &Piece, by: &Piece, damage: i16, is_shot: bool) -> i16 {
        if damage > 0 {
            total(damage.into(), &self.taken_terms(target, by, is_shot)).max(0) as i16
        } else {
            0
        }
    }

    /// What a card that is not in play says about itself.
    pub(super) fn own_text(&self, source: &'a Piece, topics: Topics) -> SmallVec<[InForce<'a>; 2]> {
        let mut found = SmallVec::new();
        if source.printed.bears_on(topics) {
            each_passive(&self.rules.cards.text(source.card).clauses, &mut |_| true, &mut |passive| {
                if let Passive::Standing(standing) = passive
                    && matches!(standing.subject, Affected::Cards(Cards::The(Referent::This)))
                {
                    found.push(InForce::new(source, standing, None));
                }
            });
        }
        found
    }

    /// What the text does to one of a player's figures. `wanted` picks among the sentences.
    pub(super) fn player_terms(
        &self,
        figure: Figure,
        seat: Seat,
        wanted: impl Fn(&Adjustment, &Bindings<'_>) -> bool,
    ) -> Terms<'a> {
        let term = |said: InForce<'a>| {
            let (Affected::Players(who), Change::Figure(adjustment)) =
                (&said.standing.subject, &said.standing.change)
            else {
                return None;
            };
            let bindings = Bindings::of(said.source);
            let is_about = said.mark.map_or_else(
                || self.includes_player(*who, seat, &bindings),
                |mark| mark.on == Holder::Player(seat),
            );
            (is_about && wanted(adjustment, &bindings) && self.all_hold(&said.standing.when, &bindings))
                .then(|| self.term_of(&said, adjustment, &bindings))
        };
        let mut terms = Terms::new();
        self.about(figure).into_iter().filter_map(term).for_each(|term| term.add_to(&mut terms));
        terms
    }

    pub fn hand_size(&self, seat: Seat) -> u32 {
        let usual = self.rules.house.hand_size;
        if !self.rules.has(Figure::HandSize) {
            return usual;
        }
        total(usual as i32, &self.player_terms(Figure::HandSize, seat, |_, _| true)).max(0).unsigned_abs()
    }
}

impl Change {
    pub(super) fn is_of(&self, figure: Figure) -> bool {
        matches!(self, Self::Figure(adjustment) if adjustment.figure == figure)
    }

    /// What it adds to a figure, if that is a fixed amount with no limit or exception.
    fn plain_amount(&self) -> Option<i32> {
        let Self::Figure(Adjustment {
            figure: _,
            operation,
            against: None,
            least: None,
            first: None,
            stacks: true,
        }) = self
        else {
            return None;
        };
        match *operation {
            Operation::Add(Amount::Fixed(amount)) => Some(amount.into()),
            Operation::Subtract(Amount::Fixed(amount)) => Some(-i32::from(amount)),
            Operation::Add(Amount::Counted(_))
            | Operation::Subtract(Amount::Counted(_))
            | Operation::Set(_)
            | Operation::Multiply(_)
            | Operation::Halve
            | Operation::AtMost(_) => None,
        }
    }
}
