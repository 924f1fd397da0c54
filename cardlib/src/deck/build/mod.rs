//! Building a deck: editing a list, and completing one.

mod draft;
mod fill;

pub use draft::Draft;
pub(crate) use fill::fill;
