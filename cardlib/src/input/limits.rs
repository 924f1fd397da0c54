//! The most that each input may hold. All lie well above real use; `docs/limits.md` lists them.

// Any file

/// Bytes in any one file.
pub(crate) const FILE_BYTES: u64 = 256 << 20;
/// Bytes in a text file that is not in UTF-8, which grows as it is decoded.
pub(crate) const ENCODED_BYTES: usize = 64 << 20;
/// Bytes in a file of house rules.
pub(crate) const HOUSE_BYTES: usize = 1 << 20;

// Cards

/// Cards in a set.
pub(crate) const CARDS: usize = 1_000_000;
/// Keywords in a set.
pub(crate) const SET_KEYWORDS: usize = 1_000;
/// Characters in the name of a card, faction, keyword, emblem or extra field.
pub(crate) const NAME_CHARS: usize = 200;
/// Characters in a card's text, `plays_as`, flavor, trait, ruling or extra field, or a keyword's meaning or reminder.
pub(crate) const TEXT_CHARS: usize = 10_000;
/// Grants, traits, former names, rulings or extra fields on one card.
pub(crate) const CARD_ITEMS: usize = 200;
/// Bytes in one table of a TOML or JSON card file.
pub(crate) const CARD_TABLE_BYTES: usize = 1 << 20;
/// Faults listed for one reading of card files.
pub(crate) const CARD_FAULTS: usize = 1_000;

// Card text

/// Words in a sentence that is read.
pub(crate) const SENTENCE_WORDS: usize = 150;
/// Phrases of the grammar that are tried, for each character of a card's text.
pub(crate) const PHRASES_A_CHARACTER: usize = 1_000;
/// Effects that further sentences may give one ability or trigger.
pub(crate) const EFFECTS: usize = 20;
/// Keywords inside one another's definitions.
pub(crate) const KEYWORD_DEPTH: u8 = 3;
/// Triggers that one action may set off. The rest are lost.
pub(crate) const TRIGGERS: u32 = 200;
/// Tokens that one player may have in play. No more arrive.
pub(crate) const TOKENS: usize = 50;

// Spreadsheets

/// Bytes in an XLSX or ODS file once it is unpacked, and in the text of its cells.
pub(crate) const SHEET_BYTES: u64 = 256 << 20;
/// Bytes in the table of texts that the cells of an XLSX file share. In memory it is several times that.
pub(crate) const SHEET_STRINGS_BYTES: u64 = 64 << 20;
/// Cells in a spreadsheet, up to the last filled one of each row.
pub(crate) const SHEET_CELLS: usize = 30_000_000;
/// Bytes in one cell of a spreadsheet.
pub(crate) const CELL_BYTES: usize = 1 << 20;
/// Merged ranges in one tab.
pub(crate) const SHEET_MERGES: usize = 1_000_000;
/// Columns in a spreadsheet.
pub(crate) const SHEET_COLUMNS: usize = 1_000;

// Queries

/// Characters in a query.
pub(crate) const QUERY_CHARS: usize = 1_000;
/// Brackets and negations inside one another in a query.
pub(crate) const QUERY_DEPTH: usize = 32;

// Decks

/// Lines in a deck list.
pub(crate) const DECK_LINES: usize = 10_000;
/// Bytes in one line of a deck list.
pub(crate) const DECK_LINE_BYTES: usize = 4_000;
/// Copies on one line of a deck list.
pub(crate) const DECK_COPIES: u32 = 999;
/// Cards in one deck list.
pub(crate) const DECK_CARDS: u32 = 10_000;
/// Bytes in a deck list.
pub(crate) const DECK_BYTES: usize = 1 << 20;
/// Turns in a table of odds.
pub(crate) const ODDS_TURNS: u32 = 100;
/// Sample hands dealt at once.
pub(crate) const SAMPLE_HANDS: u32 = 1_000;
/// Games in one play-test, or in each of its pairings.
pub(crate) const SIMULATED_GAMES: u32 = 10_000_000;
/// Rounds that a simulated game may be given.
pub(crate) const SIMULATED_ROUNDS: u32 = 500;
/// Decks in a play-test of every pairing, and opponents in a comparison.
pub(crate) const PAIRED_DECKS: usize = 20;
/// Cards in the faction of a deck that is improved.
pub(crate) const IMPROVED_CARDS: usize = 500;
/// Cards in a balance report, and in a faction whose text `deck fill` weighs.
pub(crate) const BALANCED_CARDS: usize = 2_000;

// Printing

/// Cards in one print job, copies included.
pub(crate) const PRINTED_CARDS: usize = 50_000;
/// Pages in one PDF.
pub(crate) const PAGES: usize = 10_000;
/// Pixels in one PNG, JPEG or WebP that is read.
pub(crate) const IMAGE_PIXELS: u64 = 64_000_000;
/// Bytes in one PNG, JPEG or WebP once it is decoded.
pub(crate) const IMAGE_BYTES: u64 = 256_000_000;
/// Bytes of all the images in one PDF, as they are stored there.
pub(crate) const PDF_IMAGE_BYTES: usize = 200 << 20;
/// Pixels in one PNG that is written.
pub(crate) const PNG_PIXELS: u64 = 20_000_000;
/// Bytes for the pictures that are being decoded at once. The others wait their turn.
pub(crate) const DECODING_BYTES: u64 = 192 << 20;
/// Bytes of scaled pictures that are kept in memory for the next job.
pub(crate) const SCALED_PICTURE_BYTES: usize = 96 << 20;
/// Bytes in an SVG, with the pictures that are embedded in it.
pub(crate) const SVG_BYTES: usize = 32 << 20;
/// Bytes in an SVG's shapes, with each copy of a shape counted.
pub(crate) const SVG_MARKUP_BYTES: usize = 4 << 20;
/// Shapes that are drawn for one SVG, with those in each use of a pattern or mask.
pub(crate) const SVG_DRAWN_SHAPES: usize = 1_000_000;
/// Times an SVG's area that one tile of a pattern may cover.
pub(crate) const SVG_TILE_AREA: u32 = 16;
/// Bytes in a template.
pub(crate) const TEMPLATE_BYTES: usize = 1 << 20;
/// Layers, or variants, in a template.
pub(crate) const TEMPLATE_LAYERS: usize = 500;
/// Font files in one printer.
pub(crate) const FONTS: usize = 64;

// Logs

/// Lines in a log.
pub(crate) const LOG_LINES: usize = 200_000;
/// Bytes in one line of a log.
pub(crate) const LOG_LINE_BYTES: usize = 4_000;
/// Actions and claims in a log.
pub(crate) const LOG_ACTIONS: usize = 200_000;
/// Cards in all the lists and payments of a log.
pub(crate) const LOG_CARDS: usize = 2_000_000;
/// Cards in one list on a line of a log.
pub(crate) const LOG_LIST_CARDS: usize = 200;
/// Lines in all of a log's positions.
pub(crate) const POSITION_LINES: usize = 1_000;
/// Unreadable lines, or violations, reported for one log.
pub(crate) const LOG_FAULTS: usize = 100;
/// Notes on how the words of one log were read.
pub(crate) const LOG_NOTES: usize = 1_000;
/// Armies and units in one pursuit log.
pub(crate) const PURSUIT_UNITS: usize = 500;
/// Characters in the name of an army or unit.
pub(crate) const PURSUIT_NAME_CHARS: usize = 100;
/// Any figure in a pursuit log: points, morale, movement or a position.
pub(crate) const PURSUIT_FIGURE: u32 = 1_000_000;
/// Assumptions listed for one pursuit log.
pub(crate) const PURSUIT_ASSUMPTIONS: usize = 2_000;
/// Logs in one campaign.
pub(crate) const CAMPAIGN_BATTLES: usize = 200;
/// Bytes in all the logs of one campaign.
pub(crate) const CAMPAIGN_BYTES: usize = 8 << 20;

// The judge's search

/// Readings of single lines that the judge tries for one log, once some detail is open.
pub(crate) const SEARCH_STEPS: u64 = 600_000;
/// Buildings in one base while its resources are open.
pub(crate) const OPEN_BUILDINGS: usize = 100;
/// Different tables that one line may lead to.
pub(crate) const LINE_READINGS: usize = 2_000;
/// Steps that the judge spends, for one log, on the ways in which resources may lie.
pub(crate) const RESOURCE_STEPS: u64 = 3_500_000;
