//! The partly known forms of resources and hidden cards, which the judge gives the engine.
//!
//! Each stands for every possibility at once, so an unwritten payment or draw does not branch the search.

mod arrangement;
mod diagram;
mod resources;
mod spare;
mod unseen;

pub(super) use diagram::Diagram;
pub(super) use resources::{PartlyKnownResources, PossibleResources};
pub(super) use spare::SpareDiagram;
pub(super) use unseen::{PartlyKnownHands, Unseen};
