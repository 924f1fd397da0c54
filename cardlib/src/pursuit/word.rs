//! The values that a log writes as one word.

/// A value that a log writes as one word.
pub(super) trait Word: Copy + 'static {
    /// The usual spelling of each value.
    const WORDS: &[(&str, Self)];
    /// Every spelling that is read.
    const SPELLINGS: &[(&str, Self)];
}
