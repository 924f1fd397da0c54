//! What every reader shares: encodings, lines, limits, name matching and the words of a log.

mod cursor;
pub(crate) mod folder;
mod format;
pub(crate) mod limits;
mod names;
pub(crate) mod sheet;
mod source;
mod watch;

pub(crate) use cursor::{Cursor, log_lines};
pub use folder::walk;
pub(crate) use format::{is_title, read_format};
pub(crate) use names::{Names, key, loose_key, nearest};
pub(crate) use sheet::Sheet;
pub(crate) use source::{Line, read_limited};
pub use source::{Source, read_bytes};
pub(crate) use watch::FileStamp;
pub use watch::Watch;
