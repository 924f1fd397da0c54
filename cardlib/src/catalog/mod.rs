//! Finding cards, and the stored catalogue that remembers every version of them.

mod query;
mod search;
mod words;

pub use query::{Marks, Query};
pub use search::{Finder, Found, Listing, Sort};
