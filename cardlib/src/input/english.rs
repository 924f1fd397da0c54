//! English plurals and number words, which card text, deck lists and logs all use.

/// Each word that `plural` could be the plural of.
pub(crate) fn singulars(plural: &str) -> impl Iterator<Item = String> {
    let endings = [("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ves", "f"), ("ves", "fe")];
    endings.into_iter().filter_map(|(many, one)| Some(format!("{}{one}", plural.strip_suffix(many)?)))
}

/// The number from `one` to `twelve` that a word spells.
pub(crate) fn number_word(word: &str) -> Option<u32> {
    const NUMBERS: [&str; 12] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    (1..).zip(NUMBERS).find(|(_, known)| known.eq_ignore_ascii_case(word)).map(|(number, _)| number)
}
