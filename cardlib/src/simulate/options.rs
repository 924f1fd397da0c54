//! The size and the seed of a play-test.

/// How much to play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Games at the table or, with `pairs`, in each pairing.
    pub games: u32,
    /// The same seed gives the same games, on any number of threads.
    pub seed: u64,
    /// A game that has not ended after this many rounds is unfinished.
    pub rounds: u32,
    /// Each deck meets each other one alone, instead of all at one table.
    pub pairs: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { games: 1000, seed: 1, rounds: 100, pairs: false }
    }
}
