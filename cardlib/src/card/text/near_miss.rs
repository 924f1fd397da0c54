//! A rewording that the judge can run, for a sentence that is a few slips from one.
//!
//! It edits the words where reading stopped, and asks the grammar again.

use super::bearing::{is_rules_word, lists, rules_words, says};
use super::outline::words_of;
use super::word::Word;
use super::{Text, Unread};
use crate::card::{Card, CardSet};

/// The most edits in one rewording, and the longest text that is edited: each edit reads it again.
const EDITS: usize = 3;
const LONGEST: usize = 600;

/// What the sentence would be read as after a few edits, in the standard wording.
pub(crate) fn near_miss(script: &str, unread: &Unread, card: &Card, set: &CardSet) -> Option<String> {
    if script.len() > LONGEST {
        return None;
    }
    let before = &script[..unread.span.start];
    let earlier = Text::read_as_if(before, card, set);
    // The sentence is `Ok` with its new clauses, or `Err` with the place where reading stops in it.
    let attempt = |sentence: &str| {
        let text = Text::read_as_if(&format!("{before}{sentence}"), card, set);
        match text.unread.get(earlier.unread.len()) {
            Some(unread) => Err(unread
                .stop
                .as_ref()
                .map_or(sentence.len(), |stop| stop.start.saturating_sub(before.len()))),
            None => {
                let kept =
                    text.clauses.iter().zip(&earlier.clauses).take_while(|(new, old)| new == old).count();
                Ok(text.read_as()[kept..].join(" "))
            }
        }
    };
    let mut sentence = unread.written.clone();
    let mut stop = attempt(&sentence).err()?;
    for _ in 0..EDITS {
        let mut best: Option<(usize, String, usize)> = None;
        for edited in edits(&sentence, stop) {
            match attempt(&edited) {
                Ok(read_as) if !read_as.is_empty() => return Some(read_as),
                Ok(_) => {}
                // Only a respelling is built on, since each other edit already changes the meaning.
                Err(next) if words_of(&edited).len() == words_of(&sentence).len() => {
                    let left = edited.len() - next;
                    best = best.filter(|best| best.0 <= left).or(Some((left, edited, next)));
                }
                Err(_) => {}
            }
        }
        (_, sentence, stop) = best.filter(|(left, ..)| *left < sentence.len() - stop)?;
    }
    None
}

/// The sentence with one change near `stop`, the least first.
fn edits(sentence: &str, stop: usize) -> Vec<String> {
    let words = words_of(sentence);
    let at = words.iter().position(|word| word.span.start >= stop).unwrap_or(words.len());
    let replaced = |span: std::ops::Range<usize>, with: &str| {
        format!("{}{with}{}", &sentence[..span.start], &sentence[span.end..])
    };
    let mut edits = Vec::new();
    if let Some(word) = words.get(at).filter(|word| !is_rules_word(&word.standard)) {
        let allowed = word.standard.len().div_ceil(4).min(2);
        let mut near: Vec<_> =
            rules_words().map(|known| (strsim::osa_distance(&word.standard, known), known)).collect();
        near.retain(|&(slips, _)| slips <= allowed);
        near.sort_unstable();
        edits.extend(near.iter().take(4).map(|(_, known)| replaced(word.span.clone(), known)));
    }
    let figures = words.iter().filter(|word| word.number().is_some()).take(3);
    edits.extend(figures.map(|word| replaced(word.span.clone(), &format!("+{}", word.standard))));
    // A sentence that points back goes on from another, and has that one's time.
    edits.extend(
        (!says(&words, "it that they them if otherwise")).then(|| format!("When you buy this, {sentence}")),
    );
    edits.extend(
        [" until the end of the turn", " on one of your cards"].map(|end| format!("{sentence}{end}")),
    );
    edits.extend(words.get(at).filter(|word| is_manner(word)).map(|word| replaced(word.span.clone(), "")));
    edits
}

/// Whether a word only says in what manner a thing is done. To leave out any other could change the rule.
fn is_manner(word: &Word) -> bool {
    const RULING: &str = "randomly temporarily permanently exactly equally evenly simultaneously separately \
        individually directly normally initially partially secretly optionally supply assembly";
    word.written.ends_with("ly")
        && word.written.len() > "ally".len()
        && !is_rules_word(&word.standard)
        && !lists(RULING, &word.standard)
}
