//! What every reader shares: encodings, lines, limits, name matching and the words of a log.

mod cursor;
mod english;
pub(crate) mod folder;
mod format;
pub(crate) mod limits;
mod names;
mod rewrite;
pub(crate) mod sheet;
mod source;
mod watch;

pub(crate) use cursor::{Cursor, Span, log_lines};
pub(crate) use english::{number_word, singulars};
pub use folder::walk;
pub(crate) use format::{is_title, read_format};
pub(crate) use names::{Names, key, loose_key, nearest};
pub(crate) use rewrite::rewrite;
pub(crate) use sheet::Sheet;
pub(crate) use source::{Line, read_limited};
pub use source::{Source, read_bytes};
pub(crate) use watch::FileStamp;
pub use watch::Watch;
