//! The most that a request to the web server may ask for. `docs/web.md` lists them.

/// Bytes in a request's body, and in a deck or log that is read from the folder.
pub const BODY_BYTES: usize = 2_000_000;
/// Cards in one page of search results.
pub const RESULTS: usize = 200;
/// Pixels across a picture of a card or a sheet.
pub const PICTURE_WIDTH: u32 = 2_000;
/// Games in one simulation.
pub const GAMES: u32 = 2_000;
/// Games in one comparison, improvement or balance report.
pub const EXPERIMENT_GAMES: u32 = 200_000;
/// Cards in one PDF, copies included.
pub const PRINTED_CARDS: u64 = 2_000;
/// Decks in one PDF or pack.
pub const PRINTED_DECKS: usize = 40;
/// Decks, logs or card files that are listed.
pub const LISTED_FILES: usize = 500;
/// Files and folders that are looked at to list them.
pub const WALKED_FILES: usize = 20_000;
/// Requests for one kind of work that may be running or waiting.
pub const WAITING: usize = 256;
/// Games that are being played.
pub const OPEN_GAMES: usize = 100;
/// Finished games whose seats can still be opened. The logs of older ones stay in the folder.
pub const FINISHED_GAMES: usize = 100;
/// Bytes in a card file or picture that is sent from the page.
pub const UPLOAD_BYTES: usize = 32_000_000;
/// Cards in a pack.
pub const PACKED_CARDS: usize = 2_000;
/// Faults, and warnings, in one answer about a set's design.
pub const FINDINGS: usize = 300;
