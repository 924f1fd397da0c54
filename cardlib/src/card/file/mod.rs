//! Card files: TOML, JSON and spreadsheets, in and out.
//!
//! Each format hands over its cards as [`Entry`](entry::Entry) values, which `builder` checks and gathers.

mod builder;
mod document;
mod entry;
mod export;
pub(crate) mod field;
mod files;
mod from_cards;
mod json;
mod options;
mod pictures;
mod provenance;
mod sheet;
#[cfg(test)]
mod tests;
mod toml;
pub(super) mod value;
mod walk;
mod write;

pub use export::{Export, Format};
pub use files::CardFiles;
pub use options::SheetOptions;
pub(crate) use provenance::{Fingerprint, Provenance};
