//! Cards on paper: a template and a card become a drawing, which is written as a PDF or rasterised.
//!
//! The library holds no templates or fonts. It reads them from a copy of the `templates` folder, or is handed
//! that folder's files.
//!
//! ```
//! use cardlib::card::CardSet;
//! use cardlib::print::{Backs, Job, Options, Printer};
//!
//! # let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
//! let printer = Printer::open(&root.join("templates/standard.toml"))?;
//! let set = CardSet::read(&[root.join("tests/cases/cards.toml")])?;
//! let png = printer.card_png(&set, set.find("Tank")?, 300)?;
//! assert!(png.starts_with(b"\x89PNG"));
//!
//! let mut job = Job::new(&set);
//! job.add("Armour", [(set.find("Tank")?, 10)]);
//! let mut options = Options::default();
//! options.backs = Backs::Duplex;
//!
//! let pdf = printer.pdf(&job, &options)?;
//! assert_eq!((pdf.pages(), pdf.warnings().len()), (4, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art;
mod changes;
mod colour;
mod context;
mod deflate;
mod drawing;
mod drawn;
mod export;
mod font;
mod job;
mod layer;
mod options;
mod pdf;
mod picture;
mod pip;
mod png;
mod printer;
mod progress;
mod random;
mod renderer;
mod sheet;
mod template;
mod text;
mod typeface;

pub use export::Export;
pub use job::Job;
pub use options::{Backs, Flip, Ink, Marks, Offset, Options, Shop, Size, millimetres};
pub use picture::ArtCrop;
pub use printer::{Pdf, Printer, check};
pub use text::plain_text;
