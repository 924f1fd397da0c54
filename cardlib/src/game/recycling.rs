//! The triggers that cards set off when they are recycled from a hand or from on deck, whether or not anybody names them.

use super::choice::Options;
use super::play::Checked;
use super::{Choice, Hands, Piece, Play, Question, Resources, Rules, Seat, Violation};
use crate::card::text::footprint::{Footprint, Topics};
use crate::card::text::tree::{Cards, Clause, Occurrence, Referent, Trigger, Zone};
use crate::card::{CardId, Kind};

/// What the game's triggers ask about a card that is recycled.
#[derive(Default)]
struct Interest {
    /// Some wait only for certain cards.
    is_selective: bool,
    /// Some go on to speak of the card, as of its cost.
    reads_card: bool,
}

impl Interest {
    fn of(rules: &Rules<'_>) -> Self {
        let mut interest = Self::default();
        let texts = rules.pool.iter().map(|&card| rules.cards.text(card));
        for clause in
            texts.filter(|text| text.topics.contains(Topics::RECYCLING)).flat_map(|text| &text.clauses)
        {
            let footprint = Footprint::of(clause);
            if footprint.topics.contains(Topics::RECYCLING) {
                interest.is_selective |= !waits_for_any_card(clause);
                interest.reads_card |= footprint.mentions(Referent::Subject);
            }
        }
        interest
    }
}

fn waits_for_any_card(clause: &Clause) -> bool {
    let Clause::Triggered(triggered) = clause else { return false };
    let Trigger::Card(Cards::Each(filter), Occurrence::Recycled, None) = &triggered.trigger else {
        return false;
    };
    filter.is_of_any_card()
}

impl<R: Resources, H: Hands> Play<'_, R, H> {
    pub(super) fn raise_recycled(&mut self, seat: Seat, card: CardId, from: Zone) {
        if self.rules.has(Topics::RECYCLING) {
            self.raise(
                Occurrence::Recycled,
                &Piece { is_recycled: true, ..Piece::unplayed(self.rules, seat, card, from) },
            );
        }
    }

    /// Recycles cards of the hand that nobody named. Where a trigger waits for that, each could be any card.
    pub(super) fn recycle_unseen(&mut self, seat: Seat, count: u32) -> Checked {
        self.hands.recycle_unseen(seat, count);
        let Some(&source) = self.table.owned_by(seat).next().filter(|_| self.rules.has(Topics::RECYCLING))
        else {
            return Ok(());
        };
        let (options, mut fresh_from) = (self.recyclable(seat), 0);
        for _ in 0..count {
            let question =
                Question { is_harm: true, fresh_from, ..Question::new(seat, source, options.clone()) };
            let choice = self.choices.choose(self.table, &question).ok_or(Violation::Unanswered)?;
            fresh_from = options.iter().position(|&option| option == choice).unwrap_or(0);
            if let Choice::Unplayed(_, card) = choice {
                self.raise_recycled(seat, card, Zone::Hand);
            }
        }
        Ok(())
    }

    /// One card of each kind that the triggers can tell apart, and `No` for a card that sets none off.
    fn recyclable(&mut self, seat: Seat) -> Options {
        let (rules, interest) = (self.rules, Interest::of(self.rules));
        let is_unlisted = rules.lists[seat.index()].is_none();
        let units = rules.cards_of(seat).filter(|&card| rules.cards[card].kind == Kind::Unit);
        let unnamed = if is_unlisted && interest.reads_card { rules.unnamed_units() } else { Vec::new() };
        let mut kinds = Vec::<(CardId, Vec<CardId>)>::new();
        for card in units.chain(unnamed) {
            let waiting = self.queue.fresh.len();
            self.raise_recycled(seat, card, Zone::Hand);
            let sources: Vec<_> =
                self.queue.fresh.drain(waiting..).map(|waiting| waiting.source().card).collect();
            let is_told_apart = interest.reads_card && !sources.is_empty();
            if is_told_apart || kinds.iter().all(|(_, known)| *known != sources) {
                kinds.push((card, sources));
            }
        }
        kinds.sort_by_key(|(_, sources)| sources.len());
        // With no deck list, it may be a card that the log never names.
        let may_be_other = is_unlisted && interest.is_selective || kinds.is_empty();
        kinds
            .iter()
            .map(|&(card, _)| Choice::Unplayed(seat, card))
            .chain(may_be_other.then_some(Choice::No))
            .collect()
    }
}
