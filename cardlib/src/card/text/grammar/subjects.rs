//! The subject of a verb, which a second verb with none of its own keeps: `it takes 1 damage and cannot move`.

use super::determiners::cards;
use super::input::*;
use super::referents::{is_bare_verb, players};
use crate::card::text::tree::{Cards, Effect, Players, Referent};

/// Who or what the words before a verb say that it is done by.
pub(super) struct Subject {
    /// Another player, and whether the verb is inflected.
    doer: Option<(Players, bool)>,
    card: Option<Referent>,
    /// Whether the verb has the form of another player's last one, and no subject. It can then only be theirs.
    is_theirs: bool,
}

impl Subject {
    /// Looks at the next verb's subject, and takes no word. `is_yours` says that `you` stood before it.
    pub fn next(input: &Input<'_>, is_yours: bool) -> Parsed<Self> {
        let Scope { doer, subject, .. } = *input.state.scope;
        // Only this card or its host can be the one that acts.
        let is_another = subject.is_some_and(|card| ![Referent::This, Referent::Host].contains(&card));
        require(!(is_another && is_inflected(input) && is_next(input, "deal|destroy|create|draw|steal")))?;
        // In `this deals 2 damage to a unit, then it takes 1`, `it` could be the last subject too.
        let has_two_readings = subject.is_some_and(|card| input.state.scope.it != Some(Cards::The(card)));
        require(!(has_two_readings && is_next(input, "it")))?;
        let is_theirs =
            !is_yours && is_bare_verb(input) && doer.is_some_and(|(_, form)| is_inflected(input) == form);
        Ok(Self { doer: Self::doer(input), card: Self::card(input), is_theirs })
    }

    fn doer(input: &Input<'_>) -> Option<(Players, bool)> {
        let mut verb = input.clone();
        let who = maybe(&mut verb, players).filter(|&who| who != Players::You)?;
        let is_bare = is_bare_verb(&verb);
        (is_bare || is_next(&verb, "must|have")).then(|| (who, is_bare && is_inflected(&verb)))
    }

    fn card(input: &Input<'_>) -> Option<Referent> {
        let mut verb = input.clone();
        let subject = maybe(&mut verb, cards).filter(|_| !is_next(&verb, "'s"))?;
        Some(if let Cards::The(card) = subject { card } else { Referent::Chosen })
    }

    /// Keeps the subject for the next verb, once this one has been read as `found`.
    pub fn remember(self, input: &mut Input<'_>, found: &[Effect]) -> Parsed<()> {
        // A rule that gives the verb to the other player takes them out of the scope.
        require(!self.is_theirs || input.state.scope.doer.is_none())?;
        let picks_player = found.iter().any(|effect| effect.object().1 == Some(Players::AnOpponent));
        let picks_cards =
            found.iter().any(|effect| matches!(effect.object().0, Some(Cards::Each(_) | Cards::Pick(..))));
        let scope = scope(input);
        scope.doer = self.doer.map(|(who, form)| (if picks_player { Players::That } else { who }, form));
        let earlier = scope.subject.filter(|_| !picks_cards);
        scope.subject = self.card.or(earlier).filter(|_| self.doer.is_none());
        Ok(())
    }
}
