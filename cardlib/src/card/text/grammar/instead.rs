//! Sentences that put another amount in place of the last one's: `If it is an aircraft, deal 3 damage instead`.

use winnow::Parser;
use winnow::combinator::terminated;

use super::conditions::conditions;
use super::input::*;
use crate::card::text::tree::*;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Verb {
    Deal,
    Repair,
    Draw,
    Gain,
}

/// Another amount for the last effect, under some conditions.
#[derive(Debug, PartialEq)]
pub(super) struct OtherAmount {
    when: Vec<Condition>,
    verb: Verb,
    amount: u8,
}

pub(super) fn other_amount(input: &mut Input<'_>) -> Parsed<OtherAmount> {
    let when = terminated(conditions, phrase(", you?")).parse_next(input)?;
    let is_early = has(input, "instead");
    let rows = [
        ("deal", (Verb::Deal, "damage to it / damage?")),
        ("repair", (Verb::Repair, "energy|damage?")),
        ("draw", (Verb::Draw, "card?")),
        ("gain", (Verb::Gain, "resource?")),
    ];
    let (verb, noun) = table(input, &rows)?;
    let amount = terminated(number, phrase(noun)).parse_next(input)?;
    let is_about_the_effect = when.contains(&Condition::Done) || when.contains(&Condition::Done.negated());
    require(is_early != has(input, "instead") && !is_about_the_effect).map(|()| OtherAmount {
        when,
        verb,
        amount,
    })
}

impl OtherAmount {
    /// Splits the last effect in two by the conditions, and says whether it was one of this kind.
    pub fn apply(self, effects: &mut Vec<Effect>) -> bool {
        let Some(mut usual) = effects.pop() else { return false };
        // The conditions may be about the target, so that is picked first.
        if let Effect::Damage(_, cards) | Effect::Repair(_, cards) = &mut usual {
            match std::mem::replace(cards, Cards::The(Referent::Chosen)) {
                pick @ Cards::Pick(Quantity::Exactly(1), _) => {
                    effects.push(Effect::Choose(Affected::Cards(pick)))
                }
                named @ Cards::The(_) => *cards = named,
                Cards::Pick(_, _) | Cards::Each(_) => return false,
            }
        }
        let mut other = usual.clone();
        let Some(amount @ Amount::Fixed(_)) = self.amount_of(&mut other) else { return false };
        *amount = Amount::Fixed(self.amount);
        effects.extend([
            Effect::If(self.when, vec![other]),
            Effect::If(vec![Condition::Done.negated()], vec![usual]),
        ]);
        true
    }

    fn amount_of<'e>(&self, effect: &'e mut Effect) -> Option<&'e mut Amount> {
        if let (Verb::Deal, Effect::Damage(amount, _))
        | (Verb::Repair, Effect::Repair(Some(amount), _))
        | (Verb::Draw, Effect::Draw(Players::You, amount))
        | (
            Verb::Gain,
            Effect::Resources(Transfer { amount: Portion::Exactly(amount), from: None, to: _ }),
        ) = (self.verb, effect)
        {
            Some(amount)
        } else {
            None
        }
    }
}

/// What a conditional bonus adds to the plain one that it is said to replace, as in `Produces 1 extra resource.
/// Efficient: Produces 3 extra resources instead.`
pub(super) fn increment(plain: &[Clause], conditional: &[Clause]) -> Option<Standing> {
    let ([Clause::Standing(plain)], [Clause::Standing(conditional)]) = (plain, conditional) else {
        return None;
    };
    let (Change::Figure(usual), Change::Figure(other)) = (&plain.change, &conditional.change) else {
        return None;
    };
    let (Operation::Add(Amount::Fixed(less)), Operation::Add(Amount::Fixed(more))) =
        (&usual.operation, &other.operation)
    else {
        return None;
    };
    let is_alike = plain.subject == conditional.subject
        && *other == Adjustment { operation: other.operation.clone(), ..usual.clone() };
    (is_alike && usual.stacks && plain.when.is_empty() && !conditional.when.is_empty() && more > less).then(
        || {
            let change = Change::Figure(Adjustment {
                operation: Operation::Add(Amount::Fixed(more - less)),
                ..other.clone()
            });
            Standing { change, ..conditional.clone() }
        },
    )
}
