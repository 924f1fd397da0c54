//! A card's or a player's numbers as they stand.

use smallvec::SmallVec;

use super::{Bindings, Evaluator, InForce};
use crate::card::CardId;
use crate::card::text::footprint::Topics;
use crate::card::text::tree::*;
use crate::card::text::{Passive, each_passive};
use crate::game::marks::{Happened, Holder, Marking};
use crate::game::{Piece, PieceId, Seat, Yield};

/// Figures stay within this, so that no sum of them can overflow.
const MOST: i32 = i16::MAX as i32;

/// What one sentence does to a figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Term<'a> {
    /// The card whose text it is, or that bears the counters.
    pub source: &'a Piece,
    /// `None` for counters.
    pub adjustment: Option<&'a Adjustment>,
    pub amount: i32,
    pub is_lasting: bool,
}

pub(crate) type Terms<'a> = SmallVec<[Term<'a>; 4]>;

impl<'a> Term<'a> {
    /// Adds it to some terms, unless it does not stack and a copy of its card has added it already.
    fn add_to(self, terms: &mut Terms<'a>) {
        let is_copy =
            |other: &Self| other.source.card == self.source.card && other.adjustment == self.adjustment;
        if self.adjustment.is_none_or(|adjustment| adjustment.stacks) || !terms.iter().any(is_copy) {
            terms.push(self);
        }
    }

    /// `+1`, `×2`, `set to 3`.
    pub fn words(&self) -> String {
        match self.adjustment.map(|adjustment| &adjustment.operation) {
            None | Some(Operation::Add(_)) => format!("{:+}", self.amount),
            Some(Operation::Subtract(_)) => format!("{:+}", -self.amount),
            Some(Operation::Set(_)) => format!("set to {}", self.amount),
            Some(Operation::Multiply(times)) => format!("×{times}"),
            Some(Operation::Halve) => "halved".into(),
            Some(Operation::AtMost(most)) => format!("at most {most}"),
        }
    }
}

/// Sets, then adds, then multiplies. Damage is prevented last, and a borrowed figure replaces all the rest.
pub(crate) fn total(base: i32, terms: &[Term<'_>]) -> i32 {
    let (mut start, mut added, mut borrowed, mut most) = (base, 0_i32, None, MOST);
    let (mut taken_off, mut prevented, mut factors) =
        (SmallVec::<[_; 4]>::new(), SmallVec::<[_; 4]>::new(), (1_i32, 0));
    for &Term { source: _, adjustment, amount, is_lasting: _ } in terms {
        let Some(Adjustment { figure, operation, against: _, least, first: _, stacks: _ }) = adjustment
        else {
            added = added.saturating_add(amount);
            continue;
        };
        match operation {
            Operation::Set(Amount::Counted(counted))
                if *figure == Figure::Speed && matches!(counted.of, Count::Stat(Stat::Speed, _)) =>
            {
                borrowed = borrowed.max(Some(amount));
            }
            Operation::Set(_) => start = amount,
            Operation::Add(_) => added = added.saturating_add(amount),
            Operation::Subtract(_) if [Figure::DamageTaken, Figure::ShotDamageTaken].contains(figure) => {
                prevented.push((amount, *least))
            }
            Operation::Subtract(_) => taken_off.push((amount, *least)),
            Operation::Multiply(times) => factors.0 = (factors.0 * i32::from(*times)).min(MOST),
            Operation::Halve => factors.1 = (factors.1 + 1).min(16),
            Operation::AtMost(limit) => most = most.min((*limit).into()),
        }
    }
    let lessen = |value: i32, &(amount, least): &(i32, Option<u8>)| {
        value.saturating_sub(amount).max(least.map_or(-MOST, |least| value.min(least.into())))
    };
    let sum = taken_off.iter().fold(start.saturating_add(added), lessen).clamp(-MOST, MOST);
    borrowed.unwrap_or(prevented.iter().fold((sum * factors.0) >> factors.1, lessen)).clamp(-MOST, most)
}

impl<'a> Evaluator<'a> {
    /// The standing text about one figure, gathered once for any number of cards.
    #[inline]
    pub fn about(&self, figure: Figure) -> SmallVec<[InForce<'a>; 8]> {
        let mut found = SmallVec::new();
        self.each_standing(figure.into(), |said| {
            if matches!(&said.standing.change, Change::Figure(adjustment) if adjustment.figure == figure) {
                found.push(said);
            }
        });
        found
    }

    /// A quick test, which every figure passes that some text or counter in play bears on.
    #[inline]
    fn is_mentioned(&self, figure: Figure) -> bool {
        let is_printed = || self.table.pieces.iter().any(|piece| piece.printed.bears_on(figure));
        self.rules.has(figure)
            && (self.rules.has(Topics::KEYWORDS) || !self.table.marks.is_empty() || is_printed())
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
            self.terms_among(&self.about(figure), figure, piece, other)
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
        if self.table.marks.is_empty() && !about.iter().any(|said| said.may_reach(piece)) {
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
        let total = self
            .plain_sum(about, piece, base, other)
            .unwrap_or_else(|| total(base, &self.terms_among(about, figure, piece, other)));
        if figure == Figure::Energy { total } else { total.max(0) }
    }

    /// The figure, if all that could bear on it are fixed additions, as is usual.
    fn plain_sum(
        &self,
        about: &[InForce<'a>],
        piece: &Piece,
        base: i32,
        other: Option<&Piece>,
    ) -> Option<i32> {
        let mut sum = self.table.marks.is_empty().then_some(base)?;
        for said in about.iter().filter(|said| said.may_reach(piece)) {
            let Change::Figure(Adjustment {
                figure: _,
                operation: Operation::Add(Amount::Fixed(amount)),
                against: None,
                least: _,
                first: None,
                stacks: true,
            }) = said.standing.change
            else {
                return None;
            };
            if said.only.0.is_some() && said.standing.when.is_empty() || self.applies(said, piece, other) {
                sum += i32::from(amount);
            }
        }
        Some(sum.min(MOST))
    }

    #[inline]
    pub(super) fn adjusted(&self, figure: Figure, piece: &Piece, base: i32, other: Option<&Piece>) -> i32 {
        if self.rules.has(figure) {
            self.figure_among(&self.about(figure), figure, piece, base, other)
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

    /// Whether it is alive even if no conditional bonus holds. That saves asking about resources.
    pub fn is_surely_alive(&self, about: &[InForce<'a>], piece: &Piece) -> bool {
        let lowers = |said: &InForce<'_>| matches!(&said.standing.change, Change::Figure(change) if !matches!(change.operation, Operation::Add(_)));
        let sure: SmallVec<[_; 8]> =
            about.iter().filter(|said| said.standing.when.is_empty() || lowers(said)).copied().collect();
        self.figure_among(&sure, Figure::Energy, piece, piece.printed.energy.into(), None)
            > piece.wounds.into()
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

    /// `offered` is the card as it is about to be bought. Its own text counts too.
    pub fn cost_terms(&self, offered: &'a Piece) -> Terms<'a> {
        let mut about = self.about(Figure::Cost);
        about.extend(self.own_text(offered, Figure::Cost.into()));
        about.retain(|said| matches!(&said.standing.change, Change::Figure(adjustment) if adjustment.figure == Figure::Cost));
        self.terms_among(&about, Figure::Cost, offered, None)
    }

    /// What a card that is not in play says about itself.
    pub(super) fn own_text(&self, source: &'a Piece, topics: Topics) -> SmallVec<[InForce<'a>; 2]> {
        let mut found = SmallVec::new();
        if source.printed.bears_on(topics) {
            each_passive(&self.rules.cards.text(source.card).clauses, &mut |_| true, &mut |passive| {
                if let Passive::Standing(standing) = passive
                    && standing.subject == Affected::Cards(Cards::The(Referent::This))
                {
                    found.push(InForce::new(source, standing, None));
                }
            });
        }
        found
    }

    /// What this player must pay for a card.
    pub fn cost(&self, seat: Seat, card: CardId) -> u32 {
        let printed = self.rules.cards[card].cost;
        if !self.is_mentioned(Figure::Cost)
            && !self.rules.cards.text(card).topics.intersects(Figure::Cost.into())
        {
            return printed.into();
        }
        total(printed.into(), &self.cost_terms(&Piece::offered(self.rules, seat, card))).max(0).unsigned_abs()
    }

    /// What each of a player's cards owes in the manage step, where that is anything: those on deck first.
    pub fn dues(&self, seat: Seat) -> SmallVec<[(Piece, u32); 8]> {
        let is_mentioned = self.is_mentioned(Figure::Manage);
        if !is_mentioned && self.table.player(seat).on_deck.is_empty() {
            return SmallVec::new();
        }
        let about = if is_mentioned { self.about(Figure::Manage) } else { SmallVec::new() };
        // Most manage costs are a card's own, and then no other card need be asked.
        let is_own = |said: &InForce<'_>| {
            said.mark.is_none() && said.standing.subject == Affected::Cards(Cards::The(Referent::This))
        };
        let is_shared = !about.iter().all(is_own);
        let owed =
            |piece: &Piece, base| self.figure_among(&about, Figure::Manage, piece, base, None).unsigned_abs();
        let on_deck = self
            .table
            .player(seat)
            .on_deck
            .iter()
            .map(|&card| Piece::unplayed(self.rules, seat, card, Zone::OnDeck));
        let in_play = self
            .table
            .owned_by(seat)
            .filter(|piece| is_shared || about.iter().any(|said| said.source.id == piece.id));
        let mut dues = SmallVec::new();
        let mut note = |piece: &Piece, owed| {
            if owed > 0 {
                dues.push((*piece, owed))
            }
        };
        for piece in on_deck {
            // Of a card's own text, only what is about being on deck holds there.
            let mut own = self.own_text(&piece, Figure::Manage.into());
            own.retain(|said| said.standing.when.contains(&Condition::OnDeck));
            let owed = if own.is_empty() && !is_shared {
                1
            } else {
                self.figure_among(&[&about[..], &own[..]].concat(), Figure::Manage, &piece, 1, None)
                    .unsigned_abs()
            };
            note(&piece, owed);
        }
        in_play.for_each(|piece| note(piece, owed(piece, 0)));
        dues
    }

    /// What a player pays to keep the cards with these dues.
    pub fn bill(&self, seat: Seat, dues: &[(Piece, u32)]) -> u32 {
        let sum = dues.iter().fold(0, |sum, &(_, owed)| owed.saturating_add(sum));
        if !self.rules.has(Figure::ManageBill) {
            return sum;
        }
        let figure =
            |figure, base| total(base, &self.player_terms(figure, seat, |_, _| true)).max(0).unsigned_abs();
        let mut on_deck: Vec<_> =
            dues.iter().filter(|(piece, _)| !piece.is_placed()).map(|&(_, owed)| owed).collect();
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
        let plain = |building: &Piece| Yield {
            building: building.id,
            always: 1,
            efficient: 0,
            cap: self.capacity(building),
        };
        let mut yields = SmallVec::<[Yield; 16]>::new();
        self.table.buildings(seat).for_each(|building| yields.push(plain(building)));
        let about = self.about(Figure::Production);
        // A plain extra on a card's own building is added without asking whether that building is Efficient.
        let plain_extra = |said: &InForce<'_>| {
            let Standing { when, subject, change } = said.standing;
            let Change::Figure(Adjustment {
                figure: _,
                operation: Operation::Add(Amount::Fixed(extra)),
                against: _,
                least: _,
                first: _,
                stacks: true,
            }) = change
            else {
                return None;
            };
            let is_plain = said.mark.is_none()
                && *subject == Affected::Cards(Cards::The(Referent::Home))
                && !self.rules.has(Figure::Threshold);
            matches!(when[..], [] | [Condition::Efficient])
                .then_some((*extra, !when.is_empty()))
                .filter(|_| is_plain)
        };
        if about.iter().all(|said| plain_extra(said).is_some()) {
            for said in &about {
                let home = self.table.home_building(said.source).map(|home| home.id);
                if let (Some(gained), Some((extra, is_efficient))) =
                    (yields.iter_mut().find(|gained| Some(gained.building) == home), plain_extra(said))
                {
                    let part = if is_efficient { &mut gained.efficient } else { &mut gained.always };
                    *part = part.saturating_add(extra);
                }
            }
        } else {
            for (gained, building) in yields.iter_mut().zip(self.table.buildings(seat)) {
                gained.always = self
                    .figure_among(&about, Figure::Production, building, 1, None)
                    .min(u8::MAX.into()) as u8;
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
