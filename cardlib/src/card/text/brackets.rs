//! Whether the words in round brackets are a reminder, or part of the rule.
//!
//! Those that are part of it are read with their sentence, which is unread if they cannot be.

use super::bearing::{is_rules_word, says};
use super::word::{QUOTED, Word};
use crate::input::limits::SENTENCE_WORDS;

/// Brackets that open with one of these set a limit.
const LIMITS: &str = "instead of,limit,once,twice,maximum,minimum,to a,up to,at most,no more,rounded,cost,use only,\
    only once,only during,only if,only while,except,excluding";

/// Brackets that open with one of these, within a sentence, go on with it.
const CONTINUATIONS: &str =
    "this turn,this clash,until,for,while,if,unless,when,during,against,in,at,then,and,but,only";

/// Brackets that open with one of these spell out what follows from the rule.
const EXPLANATIONS: &str = "even,so,for example,e g,i e,that be,that make,making";

/// Words that make an exception of what they say.
const EXCEPTIONS: &str = "not cannot still safe different optional only instead but";

fn opens_with(words: &[Word], phrases: &str) -> bool {
    let opens = |phrase: &str| {
        phrase.split(' ').eq(words.iter().map(|word| &*word.standard).take(phrase.split(' ').count()))
    };
    phrases.split(',').any(opens)
}

/// Whether the words `inside` some brackets are read. `before` is the sentence that they follow, or else are
/// `within`.
pub(super) fn is_rule(inside: &[Word], before: &[Word], is_within: bool) -> bool {
    let last = before.last().map_or("", |word| &*word.standard);
    // `Transport 3 (up to 3 infantry ...)` defines a keyword.
    let follows_keyword = is_within && before.len() <= 2 && before.first().is_some_and(Word::is_capitalised);
    let names_host =
        last == "attach" && inside.len() <= 4 && says(inside, "unit building infantry aircraft vehicle");
    last == "ability"
        || names_host
        || last != "unique" && !follows_keyword && (is_limit(inside) || amends(inside, before, is_within))
}

/// Whether the words are a limit or a token's figures.
fn is_limit(words: &[Word]) -> bool {
    // Whatever else they say, `(2 per turn)` and `(1/3/1 infantry)` are no reminders.
    let has_figures = words.iter().any(|word| word.standard == "per" || word.standard.contains('/'));
    let is_stacking = |word: &Word| {
        ["cumulative", "stack", "stacks"].iter().any(|said| word.written.eq_ignore_ascii_case(said))
    };
    let is_of_copies = words.iter().any(is_stacking) && says(words, "not non cannot");
    // `(not aircraft)` and `(infantry only)` narrow what was said.
    let narrows = (opens_with(words, "not") || words.last().is_some_and(|word| word.standard == "only"))
        && words.len() <= 3
        && says(words, "infantry aircraft vehicle special ground building");
    opens_with(words, LIMITS) || narrows || is_of_copies || has_figures && words.len() <= 4
}

/// Whether the words add to the rule before them, and do not just explain a word of it.
fn amends(words: &[Word], before: &[Word], is_within: bool) -> bool {
    if before.len() > SENTENCE_WORDS || explains(words) {
        return false;
    }
    let name = before.iter().rev().find(|word| word.number().is_none());
    if name
        .is_none_or(|word| word.standard == QUOTED || word.is_capitalised() && !is_rules_word(&word.standard))
    {
        return false;
    }
    let has_keyword = says(before, "efficient manage attach unique");
    let has_term = has_keyword || !before.iter().all(|word| is_rules_word(&word.standard));
    if !is_within {
        return !has_term && words.iter().any(|word| word.signed().is_some());
    }
    let has_number = words.iter().any(|word| word.number().is_some() || word.signed().is_some());
    // A keyword's reminder may open in the same way: `(while it has 5 or more resources)`.
    opens_with(words, CONTINUATIONS) && !(has_keyword && has_number)
        || !has_term && (has_number || says(words, EXCEPTIONS))
}

/// Whether the words give an example, work out a result such as `(2 in all)`, or recall one of the game's own rules.
fn explains(words: &[Word]) -> bool {
    const RECALLING: &str = "total usual usually normal normally cap above printed attached rule";
    opens_with(words, EXPLANATIONS)
        || says(words, RECALLING)
        || words.last().is_some_and(|word| word.standard == "all")
}
