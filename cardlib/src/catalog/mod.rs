//! Finding cards, and the stored catalogue that remembers every version of them.
//!
//! ```
//! use cardlib::card::CardFiles;
//! use cardlib::catalog::{Catalog, Import, Listing};
//!
//! let mut files = CardFiles::default();
//! let sheet = "name,kind,faction,cost,text\nMedic,unit,Iron,2,Repairs a unit.\nOgre,unit,Iron,5,\n";
//! files.add_stream("cards.csv", sheet.as_bytes());
//! let home = tempfile::tempdir()?;
//! Import::default().run(&files.finish()?, home.path(), &|_| {})?;
//!
//! let catalog = Catalog::open(home.path())?.ok_or("nothing was imported")?;
//! let found = catalog.search(catalog.latest(), "repair cost<=3", Listing::default())?;
//! assert_eq!((found.total, found.cards[0].name.as_str()), (1, "Medic"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diff;
mod profile;
mod query;
mod search;
mod store;
#[cfg(test)]
mod tests;
mod words;

pub use diff::{Change, Diff, FieldChange};
pub use profile::{Profile, Version};
pub use query::{Marks, Query, Toggle};
pub use search::{Finder, Found, Listing, Sort};
pub use store::{Catalog, Import, Imported, Progress, Revision, SourceFile};
