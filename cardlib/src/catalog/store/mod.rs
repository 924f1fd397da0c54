//! The stored catalogue. SQLite is the truth; the search index beside it can always be rebuilt.

mod catalog;
mod checksum;
mod commit;
mod database;
mod import;
mod index;
mod plan;
mod read;
mod record;
mod revision;

pub use catalog::Catalog;
pub use import::{Import, Imported, Progress};
pub use revision::Revision;
