//! The most that each input may hold. All lie well above real use; `docs/limits.md` lists them.

/// Bytes in any one file.
pub(crate) const FILE_BYTES: u64 = 256 << 20;
/// Lines in a log.
pub(crate) const LOG_LINES: usize = 200_000;
/// Bytes in one line of a log.
pub(crate) const LOG_LINE_BYTES: usize = 4_000;
/// Unreadable lines, or violations, reported for one log.
pub(crate) const LOG_FAULTS: usize = 100;
/// Lines in a deck list.
pub(crate) const DECK_LINES: usize = 10_000;
/// Bytes in one line of a deck list.
pub(crate) const DECK_LINE_BYTES: usize = 4_000;
/// Copies on one line of a deck list.
pub(crate) const DECK_COPIES: u32 = 999;
/// Cards in one deck list.
pub(crate) const DECK_CARDS: u32 = 10_000;
