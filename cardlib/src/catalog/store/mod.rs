//! The stored catalogue. SQLite is the truth; the search index beside it can always be rebuilt.

mod catalog;
mod checksum;
mod commit;
mod database;
mod excerpt;
mod import;
mod index;
mod plan;
mod read;
mod record;
mod revision;
mod sources;

pub use catalog::Catalog;
pub use import::{Import, Imported, Progress};
pub use revision::Revision;
pub use sources::SourceFile;
