//! A game in which everything is known: what bots play.

use super::hands::Dealt;
use super::{Action, Cards, Event, PieceId, Piles, Play, Role, Rules, Seat, Shares, Space, Table, Violation};
use crate::card::CardId;

/// What one player brings. Chance is settled here, so the engine itself has none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Opening {
    pub start: CardId,
    /// The shuffled unit deck, top first.
    pub units: Vec<CardId>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Game {
    pub table: Table,
    pub piles: Vec<Piles>,
    pub dealt: Vec<Dealt>,
}

impl Game {
    /// The table before the first turn, with the opening hands drawn.
    pub fn new(rules: &Rules<'_>, openings: &[Opening]) -> Self {
        let mut game = Self { table: Table::new(openings.len()), piles: Vec::new(), dealt: Vec::new() };
        for (seat, opening) in game.table.seats().zip(openings) {
            let mut piles = Piles::default();
            piles.open(game.table.add(rules, seat, opening.start, Role::Building, Space(1)).id);
            game.table.player_mut(seat).width = 1;
            game.piles.push(piles);
            let (hand, deck) =
                opening.units.split_at(opening.units.len().min(rules.house.hand_size as usize));
            game.dealt.push(Dealt { hand: hand.into(), deck: deck.iter().copied().collect() });
        }
        game
    }

    pub fn hand(&self, seat: Seat) -> &[CardId] {
        &self.dealt[seat.index()].hand
    }

    /// Takes an action in place. After a refusal the game may be half changed, and must be dropped.
    pub fn apply(
        &mut self,
        rules: &Rules<'_>,
        seat: Seat,
        action: &Action,
        events: Option<&mut Vec<Event>>,
    ) -> Result<(), Violation> {
        let Self { table, piles, dealt } = self;
        Play { rules, table, resources: piles, hands: dealt, events, lenient: false }.apply(seat, action)
    }

    /// The game after an action, and what happened. This one is untouched.
    pub fn after(
        &self,
        rules: &Rules<'_>,
        seat: Seat,
        action: &Action,
    ) -> Result<(Self, Vec<Event>), Violation> {
        let (mut next, mut events) = (self.clone(), Vec::new());
        next.apply(rules, seat, action, Some(&mut events))?;
        Ok((next, events))
    }

    /// What this player may do now: see `candidates`.
    #[cfg(test)]
    pub fn legal_actions(&self, rules: &Rules<'_>, seat: Seat) -> Vec<Action> {
        let mut actions = super::candidates(rules, &self.table, seat, self.hand(seat));
        actions.retain(|action| self.clone().apply(rules, seat, action, None).is_ok());
        actions
    }

    /// Takes an action, and returns it with what was paid, gained and drawn filled in, for a log.
    ///
    /// An unwritten manage step must not be due: its bill would be mistaken for this action's payment.
    pub fn record(&mut self, rules: &Rules<'_>, seat: Seat, action: &Action) -> Result<Action, Violation> {
        let (mut next, events) = self.after(rules, seat, action)?;
        std::mem::swap(self, &mut next);
        let (before, after) = (&next.piles[seat.index()], &self.piles[seat.index()]);
        let paid =
            events.iter().find_map(|e| if let Event::Paid { amount, .. } = e { Some(*amount) } else { None });
        // A building may pay and then leave play, so the payment is worked out again on its own.
        let mut paying = before.clone();
        paying.pay(paid.unwrap_or(0), None);
        let paid = difference(before, &paying, &before.buildings);
        let drew = events
            .iter()
            .rev()
            .find_map(|e| if let Event::Drew { count, .. } = e { Some(*count) } else { None });
        let hand = self.hand(seat);
        let drawn = Cards::from(&hand[hand.len().saturating_sub(drew.unwrap_or(0) as usize)..]);
        let drew_itself = matches!(events.last(), Some(Event::Drew { .. }));
        let mut action = action.clone();
        if let Action::Manage { pay, .. }
        | Action::Repair { pay, .. }
        | Action::Buy { pay, .. }
        | Action::Use { pay, .. } = &mut action
            && !paid.is_empty()
        {
            pay.get_or_insert(paid);
        }
        match &mut action {
            Action::Cycle { draw, .. } | Action::OnDeck { draw, .. } | Action::Use { draw, .. }
                if drew_itself =>
            {
                draw.get_or_insert(drawn);
            }
            // If the sale brought down a building, what that one gained is not known here.
            Action::Sell { gain: gain @ None, .. } => {
                let gained = difference(after, before, &after.buildings);
                *gain = (!gained.is_empty()).then_some(gained);
            }
            _ => {}
        }
        Ok(action)
    }
}

/// How much more each of these buildings holds in `more` than in `less`.
fn difference(more: &Piles, less: &Piles, buildings: &[PieceId]) -> Shares {
    let share =
        |&building: &PieceId| (building, u32::from(more.on(building).saturating_sub(less.on(building))));
    buildings.iter().map(share).filter(|&(_, share)| share > 0).collect()
}
