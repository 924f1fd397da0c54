//! Changes that the players make by hand, and what they should be reminded of.

use super::MenuBuilder;
use crate::card::CardId;
use crate::card::text::tree::{Clause, Trigger};
use crate::card::text::wording;
use crate::game::{Piece, Seat, Side, Space};
use crate::notation::line::Writer;
use crate::notation::menu::{Fact, Ground};

impl MenuBuilder<'_> {
    /// Adds the `because` lines that `speaker` could write and, beside real cards, the `expect` lines.
    /// `departed` are the cards that left play in this turn or the last.
    pub fn add_changes_by_hand(&mut self, speaker: Seat, departed: &[CardId]) {
        let (table, cards) = (self.table(), self.writer.cards);
        let in_play = table.pieces.iter().map(|piece| piece.card);
        let mut sources: Vec<_> = in_play.chain(departed.iter().copied()).collect();
        sources.retain(|&card| self.evaluator.rules.has_unread(card));
        sources.sort_unstable();
        sources.dedup();
        for card in sources {
            let sentences: Vec<_> =
                cards.text(card).unread.iter().map(|unread| format!("{}.", unread.written)).collect();
            let (label, text) = (cards[card].name.clone(), sentences.join(" "));
            self.menu.reminders.push(format!("{label} is played by hand: {text}"));
            let before = self.said(speaker, format!("because {}: ", self.writer.card(card)));
            self.menu.grounds.push(Ground { label, text: Some(text), before });
        }
        if self.is_beside {
            let before = self.said(speaker, "expect ");
            self.menu.grounds.push(Ground {
                label: "No card: this is what the table shows".into(),
                text: None,
                before,
            });
        }
        for piece in table.pieces.iter().filter(|_| !self.menu.grounds.is_empty()) {
            let (key, facts) = (self.key_of(piece), self.facts(speaker, piece));
            self.menu.facts.entry(key).or_default().extend(facts);
        }
    }

    fn facts(&self, speaker: Seat, piece: &Piece) -> Vec<Fact> {
        let (table, evaluator) = (self.table(), self.evaluator);
        let name = self.writer.piece(table, speaker, piece.id);
        let fact = |label: &str, word: &str, value: Option<i32>| Fact {
            label: label.into(),
            words: format!("{name} {word}"),
            value,
        };
        if piece.is_attached() {
            return vec![fact(&format!("{} is destroyed", self.label(piece)), "gone", None)];
        }
        let held = self.known[piece.owner.index()].on_buildings.iter().find(|(id, _)| *id == piece.id);
        let mut facts = vec![fact("Energy left", "energy", Some(evaluator.energy_left(piece).into()))];
        facts.extend(held.map(|(_, [least, _])| fact("Resources", "resources", Some((*least).into()))));
        facts.push(fact("Damage this turn", "damage", Some(evaluator.damage(piece).into())));
        facts.extend(
            piece.is_unit().then(|| fact("Speed this turn", "speed", Some(evaluator.speed(piece).into()))),
        );
        facts.push(fact(
            "Counters",
            "counters",
            Some(table.all_counters(piece.id).map(|(_, count)| count).sum()),
        ));
        for space in
            (0..=table.border(piece.base, Side::Right).0).map(Space).filter(|&space| space != piece.space)
        {
            let label = format!("To {}", self.writer.space_label(table, piece.base, space));
            facts.push(fact(&label, &format!("at {}", Writer::place(table, piece.base, space)), None));
        }
        facts.push(fact("Destroyed", "gone", None));
        facts
    }

    /// Adds the triggers that wait for some point of a turn, on this player's cards.
    pub fn remind_of_triggers(&mut self, seat: Seat) {
        for piece in self.table().owned_by(seat) {
            for clause in &self.writer.cards.text(piece.card).clauses {
                if matches!(clause, Clause::Triggered(triggered) if matches!(triggered.trigger, Trigger::Time(_, _)))
                {
                    let reminder =
                        format!("{}: {}", self.writer.cards[piece.card].name, wording::clause(clause));
                    self.menu
                        .reminders
                        .extend((!self.menu.reminders.contains(&reminder)).then_some(reminder));
                }
            }
        }
    }
}
