//! Patterns of words in their standard spelling.
//!
//! `a|b` is either word, `a?` may be left out, and ` / ` parts whole patterns, of which the longest wins.

use std::cell::RefCell;

use foldhash::HashMap;

use crate::card::text::word::Word;

/// How many of these words the pattern takes, if it fits.
pub(super) fn length(pattern: &'static str, words: &[Word]) -> Option<usize> {
    thread_local! {
        static OPENINGS: RefCell<HashMap<(usize, usize), u128>> = RefCell::default();
    }
    // Nearly every pattern that is tried fails at its first word, and this finds that out without reading it.
    let place = (pattern.as_ptr().addr(), pattern.len());
    let openings = OPENINGS.with_borrow_mut(|known| *known.entry(place).or_insert_with(|| openings(pattern)));
    if openings & bit(words.first().map_or("", |word| &word.standard)) == 0 {
        return None;
    }
    let fitted = |whole| {
        slots(whole).try_fold(0, |taken, (choices, is_optional)| {
            let fits = |word: &Word| choices.split('|').any(|each| each == word.standard);
            if words.get(taken).is_some_and(fits) { Some(taken + 1) } else { is_optional.then_some(taken) }
        })
    };
    pattern.split('/').filter_map(fitted).max()
}

/// The choices for each word, and whether it may be left out.
fn slots(whole: &str) -> impl Iterator<Item = (&str, bool)> {
    whole
        .split_ascii_whitespace()
        .map(|slot| slot.strip_suffix('?').map_or((slot, false), |rest| (rest, true)))
}

/// The bits of the words that a pattern can open with: all of them, if it can take no word.
fn openings(pattern: &str) -> u128 {
    let of_whole = |whole| {
        let mut bits = 0;
        for (choices, is_optional) in slots(whole) {
            bits = choices.split('|').fold(bits, |bits, word| bits | bit(word));
            if !is_optional {
                return bits;
            }
        }
        u128::MAX
    };
    pattern.split('/').fold(0, |bits, whole| bits | of_whole(whole))
}

fn bit(word: &str) -> u128 {
    1 << (word.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())) % 127)
}
