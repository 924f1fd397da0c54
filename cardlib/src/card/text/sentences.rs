//! What the judge makes of each sentence of a card, for its designer.

use super::outline::Outline;
use super::{Text, Unread, near_miss};
use crate::card::{Card, CardSet};

/// The most sentences that are told apart, since the text is read again for each.
const MOST_SENTENCES: usize = 40;

/// One sentence of a card's text, or of its `plays_as` if it has one.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sentence {
    /// As the designer wrote it.
    pub written: String,
    /// What the judge runs, in the standard wording. It is empty if the sentence has no effect, or is unread.
    pub read_as: String,
    /// Where reading stopped, if it did.
    pub stop: Option<String>,
    /// A wording that the judge can run, if one is near.
    pub rewording: Option<String>,
    /// The whole text, with that wording in this sentence's place.
    pub reworded: Option<String>,
}

impl CardSet {
    /// Each sentence of a card, read with this set's names and keywords.
    pub fn sentences(&self, card: &Card) -> Vec<Sentence> {
        let script = card.script();
        let (whole, outline) =
            (Text::read(card, self), Outline::of(script, &card.name, &self.vocabulary().keywords));
        let starts = outline.phrases.iter().filter_map(|phrase| Some(phrase.words.first()?.span.start));
        let mut starts: Vec<_> = starts.collect();
        starts.dedup();
        let is_unread = |start: usize| whole.unread.iter().any(|unread| unread.span.start == start);
        // Past the limit, sentences that are read are shown together. An unread one is always shown.
        let is_shown =
            |&at: &usize| at < MOST_SENTENCES || is_unread(starts[at]) || is_unread(starts[at - 1]);
        let starts: Vec<_> = (0..starts.len()).filter(is_shown).map(|at| starts[at]).collect();
        let (clauses, mut done, mut sentences) = (whole.read_as(), 0, Vec::new());
        for (at, &start) in starts.iter().enumerate() {
            if let Some(unread) = whole.unread.iter().find(|unread| unread.span.start == start) {
                sentences.push(self.unread_sentence(unread, card, at < MOST_SENTENCES));
                continue;
            }
            let end = starts.get(at + 1).copied().unwrap_or(script.len()).max(start);
            let before = Text::read_as_if(&script[..start], card, self).clauses;
            let after = Text::read_as_if(&script[..end], card, self).clauses;
            // A sentence may add to the clause before it, as a limit does to an ability.
            let amends = after.len() == before.len() && after != before;
            let reached = after.len().clamp(done, clauses.len());
            let read_as = clauses[done.saturating_sub(amends.into())..reached].join(" ");
            let written = script[start..end].replace('*', "").trim().to_owned();
            sentences.push(Sentence { written, read_as, ..Sentence::default() });
            done = reached;
        }
        sentences
    }

    fn unread_sentence(&self, unread: &Unread, card: &Card, seeks_rewording: bool) -> Sentence {
        let script = card.script();
        let rewording = seeks_rewording.then(|| near_miss(script, unread, card, self)).flatten();
        let (before, after) = (&script[..unread.span.start], &script[unread.span.end..]);
        let reworded = rewording.as_ref().map(|wording| {
            let after = after.strip_prefix('}').unwrap_or(after);
            let is_closed = after.trim_start_matches('*').starts_with(['.', '!', ';']);
            format!("{before}{}{after}", if is_closed { wording.trim_end_matches('.') } else { wording })
        });
        let (written, stop) = (unread.written.clone(), Some(unread.stopping_point(script)));
        Sentence { written, read_as: String::new(), stop, rewording, reworded }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card::test_pool;

    #[test]
    fn each_sentence_is_read_or_stops_and_a_rewording_runs() {
        let text = "Unique. This gets +1 damge. Juggle three geese.\nManage 2.".into();
        let card = Card { name: "Ogre".into(), text, ..Card::default() };
        let sentences = test_pool().sentences(&card);
        let read: Vec<_> =
            sentences.iter().map(|sentence| (&*sentence.read_as, sentence.stop.is_some())).collect();
        assert_eq!(read, [("Unique.", false), ("", true), ("", true), ("Manage 2.", false)]);

        let text = sentences[1].reworded.clone().unwrap();
        assert_eq!(text, "Unique. This card gets +1 damage. Juggle three geese.\nManage 2.");
        assert_eq!(test_pool().sentences(&Card { text, ..card })[1].read_as, "This card gets +1 damage.");
    }
}
