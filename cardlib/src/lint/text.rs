//! What the judge makes of a set's text.

use super::{Review, place};
use crate::card::text::{Unread, near_miss};
use crate::card::{CardId, CardSet, Kind};
use crate::report::Diagnostic;
use crate::report::words::list;

/// The most cards that one finding names, and the most sentences for which a rewording is sought.
const NAMED: usize = 6;
const REWORDED: usize = 200;

impl Review {
    /// Counts the cards that run, and gives one warning for each sentence that does not, with its cards.
    pub(super) fn text(&mut self, cards: &CardSet) {
        let (mut sentences, mut known) = (Vec::<(&Unread, Vec<CardId>)>::new(), foldhash::HashMap::default());
        for id in cards.ids().filter(|&id| !cards[id].script().is_empty()) {
            let text = cards.text(id);
            let counts = cards[id].kind != Kind::Faction;
            self.with_text += usize::from(counts);
            self.run += usize::from(counts && text.unread.is_empty());
            for unread in &text.unread {
                let at = *known.entry(&unread.written).or_insert(sentences.len());
                sentences.extend((at == sentences.len()).then(|| (unread, Vec::new())));
                sentences[at].1.push(id);
            }
        }
        for (at, (unread, ids)) in sentences.into_iter().enumerate() {
            let card = &cards[ids[0]];
            let more = (ids.len() > NAMED).then(|| format!("{} more", ids.len() - NAMED));
            let names = list(ids.iter().take(NAMED).map(|&id| cards[id].name.clone()).chain(more), "and");
            let warning = Diagnostic::warning(format!(
                "the judge cannot run a sentence of {names}: “{}”",
                unread.written
            ));
            let rewording = (at < REWORDED).then(|| near_miss(card.script(), unread, card, cards)).flatten();
            self.warnings.push(
                warning
                    .at(place(cards, ids[0]))
                    .hint(unread.stopping_point(card.script()))
                    .suggesting(rewording),
            );
        }
    }
}
