//! What each sentence does to a figure, and how those add up.

use smallvec::SmallVec;

use crate::card::text::tree::{Adjustment, Amount, Count, Figure, Operation, Stat};
use crate::game::Piece;

/// Figures stay within this, so that no sum of them can overflow.
pub(super) const MOST: i32 = i16::MAX as i32;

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
    pub(super) fn add_to(self, terms: &mut Terms<'a>) {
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
