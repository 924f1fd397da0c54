//! Cards: what is printed on them, what their text means, and the files that hold them.

pub(crate) mod asset;
mod banners;
mod copies;
pub(crate) mod file;
mod lookup;
pub(crate) mod markup;
mod model;
mod name_words;
mod pool;
mod set;
pub(crate) mod text;
mod tier;
mod tokens;

pub use asset::Asset;
pub use file::{
    CardChange, CardFiles, CardValues, Export, Format, OpenFile, SheetColumn, SheetOptions, SheetRow,
    SheetTable, Survey,
};
pub use model::{Card, Faction, Keyword, Kind};
pub(crate) use model::{CardId, extra_names};
pub(crate) use name_words::Fit;
pub(crate) use pool::Pool;
pub use set::{CardSet, Origin, Pin};
pub use text::Sentence;
pub use tier::{Colour, Tier};

/// The frozen pool that tests use, so that rebalancing the starter set breaks none of them.
#[cfg(test)]
pub(crate) fn test_pool() -> &'static CardSet {
    static POOL: std::sync::LazyLock<CardSet> =
        std::sync::LazyLock::new(|| CardSet::read(&[test_case("cards.toml")]).unwrap());
    &POOL
}

/// The path of a file under `tests/cases`.
#[cfg(test)]
pub(crate) fn test_case(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases").join(name)
}
