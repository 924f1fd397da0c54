//! What a typed query asks for.

mod extra;
mod figure;
mod filter;
mod marks;
mod model;
mod parse;
mod toggle;

pub(super) use extra::{ValueTest, extra_key};
pub(super) use figure::{Comparison, Figure, Figures, Operand};
pub use marks::Marks;
pub use model::Query;
pub(super) use model::{Part, Phrase, Test};
pub use toggle::Toggle;
