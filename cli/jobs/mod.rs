//! The jobs that the commands and the web server's routes share. A job returns its result and its warnings,
//! and shows neither.

mod cards;
mod context;
pub mod decks;
pub mod design;
pub mod experiments;
mod folder;
mod house;
pub mod judge;
pub mod offset;
mod overwrite;
pub mod pack;
pub mod paper;
pub mod print;

pub use cards::{LoadedSet, SetSource, read_cards, with_sheet_options};
pub use context::{Context, Front};
pub use folder::{ServedFolder, ServedPath, file_stem};
pub use overwrite::FileKind;
