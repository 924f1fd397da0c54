//! Pictures for cards that bring none: scenes, emblems, symbols and patterns.

mod emblems;
mod figures;
mod land;
mod scene;
mod subject;

pub(super) use emblems::{emblem, pattern, symbol};
pub(super) use scene::Scenery;
