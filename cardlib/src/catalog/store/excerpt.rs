//! Finding the few cards of a large revision that a deck list or a log can mean.
//!
//! A table of names lies beside the revision's search index. It is a cache like that index, and is made when it is
//! first needed.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use foldhash::HashSet;

use super::checksum::CheckedId;
use crate::card::{Card, CardSet};
use crate::input::{loose_key, singulars};

/// Raise the number when the table's layout or keys change.
const FILE: &str = "names-1";
/// The key of the cards that every excerpt holds. No name has it, since a name's key is odd.
const ALWAYS: u32 = 0;
/// Longer names are filed under their first words.
const NAME_WORDS: usize = 4;

/// A key, a card's place in its revision, and its id. The numbers are big-endian, so the bytes sort by key.
type Entry = [u8; 16];

/// Cards by their places in the revision.
pub(super) type Wanted = BTreeMap<u32, CheckedId>;

pub(super) struct NameTable(Vec<u8>);

/// The letters and digits of each word. Case, accents and punctuation tell no two names apart here.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation() || "’‘“”–—".contains(c));
    words.map(loose_key).filter(|word| !word.is_empty()).collect()
}

fn key_of(words: &str) -> u32 {
    crc32fast::hash(words.as_bytes()) | 1
}

/// The bytes that end a file. They cover the table and `digest`, which says whose table it is.
fn checksum(entries: &[u8], digest: &str) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    [entries, digest.as_bytes()].into_iter().for_each(|bytes| hasher.update(bytes));
    hasher.finalize().to_be_bytes()
}

impl NameTable {
    pub fn of(cards: &CardSet, ids: &[CheckedId]) -> Self {
        let entry = |key: u32, place: usize| {
            (u128::from(key) << 96 | (place as u128) << 64 | u128::from(ids[place].0)).to_be_bytes()
        };
        let mut entries: Vec<Entry> =
            cards.vocabulary_sources().into_iter().map(|place| entry(ALWAYS, place)).collect();
        for (place, card) in cards.cards().iter().enumerate() {
            for name in card.formerly.iter().chain([&card.name]).map(|name| words(name)) {
                entries.push(entry(key_of(&name[..name.len().min(NAME_WORDS)].join(" ")), place));
            }
        }
        entries.sort_unstable();
        Self(entries.into_flattened())
    }

    /// `None` if it is missing, damaged or another revision's.
    pub fn open(folder: &Path, digest: &str) -> Option<Self> {
        let mut bytes = std::fs::read(folder.join(FILE)).ok()?;
        let stored = bytes.split_off(bytes.len().checked_sub(4)?);
        (stored == checksum(&bytes, digest)).then_some(Self(bytes))
    }

    pub fn save(&self, folder: &Path, digest: &str) -> io::Result<()> {
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&[&self.0[..], &checksum(&self.0, digest)].concat())?;
        draft.persist(folder.join(FILE)).map(drop).map_err(|failure| failure.error)
    }

    fn add_filed_under(&self, key: u32, wanted: &mut Wanted) {
        let (entries, key) = (self.0.as_chunks::<16>().0, key.to_be_bytes());
        let first = entries.partition_point(|entry| entry[..4] < key[..]);
        for entry in entries[first..].iter().take_while(|entry| entry[..4] == key) {
            let entry = u128::from_be_bytes(*entry);
            wanted.insert((entry >> 64) as u32, CheckedId(entry as u64));
        }
    }

    /// The cards that define the set's own words, and those whose names stand in these texts.
    pub fn named_in(&self, texts: &[&str]) -> Wanted {
        let mut wanted = Wanted::new();
        self.add_filed_under(ALWAYS, &mut wanted);
        phrases(texts.iter().copied())
            .iter()
            .for_each(|phrase| self.add_filed_under(key_of(phrase), &mut wanted));
        wanted
    }

    /// The cards that these cards' text names, in the singular or the plural.
    pub fn named_by<'a>(&self, cards: impl Iterator<Item = &'a Card>) -> Wanted {
        let mut wanted = Wanted::new();
        for phrase in phrases(cards.flat_map(|card| [&*card.text, &*card.plays_as])) {
            let forms = singulars(&phrase).chain([phrase.clone()]);
            forms.for_each(|form| self.add_filed_under(key_of(&form), &mut wanted));
        }
        wanted
    }
}

/// Every run of words on one line that is short enough to be a key.
fn phrases<'a>(texts: impl Iterator<Item = &'a str>) -> HashSet<String> {
    let (lines, mut phrases) =
        (HashSet::from_iter(texts.flat_map(str::lines).map(str::trim)), HashSet::default());
    for words in lines.into_iter().map(words) {
        phrases.extend((1..=NAME_WORDS).flat_map(|length| words.windows(length)).map(|run| run.join(" ")));
    }
    phrases
}
