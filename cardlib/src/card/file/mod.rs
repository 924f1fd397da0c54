//! Card files: TOML, JSON and spreadsheets, in and out.
//!
//! Each format hands over its cards as [`Entry`](entry::Entry) values, which `builder` checks and gathers.

mod builder;
mod document;
mod edit;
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
mod survey;
#[cfg(test)]
mod tests;
mod toml;
pub(super) mod value;
mod values;
mod walk;
mod write;

pub use edit::{CardChange, OpenFile};
pub use export::{Export, Format};
pub use files::CardFiles;
pub use options::SheetOptions;
pub(crate) use provenance::{Fingerprint, Provenance};
pub use survey::{SheetColumn, SheetRow, SheetTable, Survey};
pub use values::CardValues;
