//! What the text in play forbids, and what it allows beyond the rules.

use super::{Bindings, Evaluator, InForce, total};
use crate::card::CardId;
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{
    Activity, Adjustment, Change, Clause, Figure, Filter, Licence, Operation, Splash,
};
use crate::game::{Piece, Seat, Step, Verb, Violation};

/// How an option beyond the first is allowed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Further {
    Option,
    Purchase,
}

impl<'a> Evaluator<'a> {
    /// The first sentence about this card of which `is_meant` holds.
    fn find(
        &self,
        topics: Topics,
        piece: &Piece,
        other: Option<&Piece>,
        is_meant: impl Fn(&Change, &Bindings<'_>) -> bool,
    ) -> Option<CardId> {
        if !self.rules.has(topics) {
            return None;
        }
        let mut found = None;
        let mut look = |said: InForce<'_>| {
            let bindings = Bindings { subject: Some(piece), other, ..Bindings::of(said.source) };
            if found.is_none()
                && said.may_reach(piece)
                && is_meant(&said.standing.change, &bindings)
                && self.applies(&said, piece, other)
            {
                found = Some(said.source.card);
            }
        };
        self.each_standing(topics, |change| !matches!(change, Change::Figure(_)), &mut look);
        if !piece.is_placed() {
            self.own_text(piece, topics).into_iter().for_each(look);
        }
        found
    }

    /// Refuses an activity that text forbids. `other` is the target, the shooter or the card passed.
    #[inline]
    pub fn check(&self, activity: Activity, piece: &Piece, other: Option<&Piece>) -> Result<(), Violation> {
        if self.rules.has(Topics::FORBIDS) { self.check_forbidden(activity, piece, other) } else { Ok(()) }
    }

    fn check_forbidden(
        &self,
        activity: Activity,
        piece: &Piece,
        other: Option<&Piece>,
    ) -> Result<(), Violation> {
        let fits =
            |filter: &Filter, bindings: &Bindings<'_>| other.map(|other| self.fits(filter, other, bindings));
        let forbids = |change: &Change, bindings: &Bindings<'_>| match change {
            Change::Cannot(what, filter) => {
                *what == activity && filter.as_ref().is_none_or(|filter| fits(filter, bindings) == Some(true))
            }
            Change::Only(what, filter) => *what == activity && fits(filter, bindings) == Some(false),
            Change::Figure(_)
            | Change::May(_)
            | Change::ShotFirst { by: _, before: _ }
            | Change::Splash(_, _)
            | Change::Has(_)
            | Change::Loses(_) => false,
        };
        self.find(Topics::FORBIDS, piece, other, forbids)
            .map_or(Ok(()), |by| Err(Violation::Forbidden { by, card: piece.card, activity }))
    }

    pub fn may(&self, activity: Activity, piece: &Piece) -> bool {
        self.check(activity, piece, None).is_ok()
    }

    /// Whether this player's abilities and triggers may pick a card.
    pub fn may_target(&self, seat: Seat, piece: &Piece) -> bool {
        piece.owner == seat || !piece.is_placed() || self.may(Activity::BeTargeted, piece)
    }

    pub fn is_licensed(&self, piece: &Piece, licence: &Licence) -> bool {
        self.find(
            Topics::ALLOWS,
            piece,
            None,
            |change, _| matches!(change, Change::May(given) if given == licence),
        )
        .is_some()
    }

    /// Everything about a shot but the turn to act, and the cards that must be shot first.
    pub fn check_aim(&self, shooter: &Piece, target: &Piece) -> Result<(), Violation> {
        let house = &self.rules.house;
        let is_intercept = self.table.turn.clash.is_some_and(|clash| clash.is_intercept);
        if house.fire_within_space && !is_intercept && shooter.space != target.space {
            return Err(Violation::OutOfRange { shooter: shooter.id, target: target.id });
        }
        self.check(Activity::Shoot, shooter, Some(target))?;
        self.check(Activity::BeShot, target, Some(shooter))?;
        match house.guards_protect.then(|| self.table.guard_of(target)).flatten() {
            Some(guard) => Err(Violation::Guarded { target: target.id, guard: guard.id }),
            None => Ok(()),
        }
    }

    pub fn check_shot(&self, shooter: &Piece, target: &Piece) -> Result<(), Violation> {
        self.check_aim(shooter, target)?;
        if !self.rules.has(Topics::SHOT_FIRST) {
            return Ok(());
        }
        let mut others = self
            .table
            .owned_by(target.owner)
            .filter(|piece| piece.id != target.id && self.table.is_in_clash(piece));
        let first = others.find_map(|piece| {
            let by = self.shot_before(shooter, piece, target)?;
            // Of two cards that must each be shot before the other, either may be.
            if self.check_aim(shooter, piece).is_err() || self.shot_before(shooter, target, piece).is_some() {
                return None;
            }
            Some(Violation::ShotFirst { first: piece.id, by })
        });
        first.map_or(Ok(()), Err)
    }

    /// The card whose text makes this shooter shoot `first` before `other`, if one does.
    fn shot_before(&self, shooter: &Piece, first: &Piece, other: &Piece) -> Option<CardId> {
        let says_so = |change: &Change, bindings: &Bindings<'_>| {
            let Change::ShotFirst { by, before } = change else { return false };
            let fits = |filter: &Option<Filter>, piece| {
                filter.as_ref().is_none_or(|filter| self.fits(filter, piece, bindings))
            };
            fits(by, shooter) && fits(before, other)
        };
        self.find(Topics::SHOT_FIRST, first, Some(shooter), says_so).filter(|_| self.energy_left(first) > 0)
    }

    /// Whether a card's damage ignores this change to the damage that its target takes.
    pub(super) fn pierces(&self, by: &Piece, target: &Piece, adjustment: &Adjustment) -> bool {
        let is_reduction =
            matches!(adjustment.operation, Operation::Subtract(_) | Operation::Halve | Operation::AtMost(_));
        let is_it = |clause: &&Clause| matches!(clause, Clause::Standing(standing) if matches!(&standing.change, Change::Figure(own) if own == adjustment));
        let ignores = |change: &Change, _: &Bindings<'_>| {
            matches!(change, Change::May(Licence::Pierce(keyword))
if keyword.as_ref().map_or(is_reduction, |name| self.keyword_clauses(target, name).iter().any(is_it)))
        };
        self.find(Topics::ALLOWS, by, Some(target), ignores).is_some()
    }

    /// The other cards that a shot hits, each with what it is dealt.
    pub fn splash(&self, shooter: &Piece, target: &Piece) -> Vec<(Piece, Splash)> {
        let mut hit = Vec::new();
        self.each_standing(
            Topics::SPLASH,
            |change| matches!(change, Change::Splash(_, _)),
            |said| {
                if let Change::Splash(damage, filter) = &said.standing.change
                    && self.applies(&said, shooter, Some(target))
                {
                    let bindings =
                        Bindings { subject: Some(shooter), other: Some(target), ..Bindings::of(said.source) };
                    let is_hit = |piece: &&Piece| {
                        ![shooter.id, target.id].contains(&piece.id)
                            && piece.in_intercept == target.in_intercept
                            && self.fits(filter, piece, &bindings)
                    };
                    hit.extend(self.table.pieces.iter().filter(is_hit).map(|piece| (*piece, *damage)));
                }
            },
        );
        hit
    }

    /// Whether text lets a player take this option, though they have taken one. `card` is what they would buy.
    pub fn further(&self, seat: Seat, verb: Verb, card: Option<CardId>) -> Option<Further> {
        let (this, turn) = (self.before_payment(), &self.table.turn);
        if verb == Verb::Buy && self.rules.has(Figure::Purchases) {
            let mut bought: Vec<_> = self.bought_this_turn(seat).collect();
            let has_bought = !bought.is_empty();
            bought.extend(card.map(|card| Piece::offered(self.rules, seat, card)));
            // Either of two purchases may be the extra one.
            let terms = this.player_terms(Figure::Purchases, seat, |adjustment, bindings| {
                let is_bought = |filter| bought.iter().any(|piece| self.fits(filter, piece, bindings));
                card.is_none() || adjustment.against.as_ref().is_none_or(is_bought)
            });
            if has_bought && total(0, &terms) > turn.further_purchases.into() {
                return Some(Further::Purchase);
            }
        }
        let terms = this.player_terms(Figure::Options, seat, |_, _| true);
        (total(0, &terms) > turn.further_options.into()).then_some(Further::Option)
    }

    /// Whether this player may take this kind of action now, whatever its cards.
    pub fn check_timing(&self, seat: Seat, verb: Verb) -> Result<(), Violation> {
        match self.table.check_timing(seat, verb) {
            Err(Violation::SecondOption { now: Step::AfterOption })
                if self.further(seat, verb, None).is_some() =>
            {
                Ok(())
            }
            checked => checked,
        }
    }
}
