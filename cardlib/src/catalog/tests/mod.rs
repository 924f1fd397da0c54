mod queries;
mod scan;
mod store;

use std::path::Path;

use super::*;
use crate::card::{CardFiles, CardSet};

fn cards(sheet: &str) -> CardSet {
    let mut files = CardFiles::default();
    files.add_stream("cards.tsv", sheet.as_bytes());
    files.finish().unwrap()
}

fn import(cards: &CardSet, home: &Path, replace: bool) -> Imported {
    Import { replace, ..Import::default() }.run(cards, home, &|_| {}).unwrap()
}

fn open(home: &Path) -> Catalog {
    Catalog::open(home).unwrap().unwrap()
}

fn names(found: &Found) -> Vec<&str> {
    found.cards.iter().map(|card| card.name.as_str()).collect()
}
