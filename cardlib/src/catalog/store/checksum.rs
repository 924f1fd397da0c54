//! The hashes by which stored cards are checked when they are read.

use sha2::{Digest, Sha256};

use super::record::{FactionRecord, KeywordRecord, json};
use crate::card::Keyword;
use crate::card::asset::digest;

/// The SHA-256 of one record's JSON.
pub(super) type RecordHash = [u8; 32];

pub(super) fn record_hash(json: &str) -> RecordHash {
    Sha256::digest(json).into()
}

/// A revision's hash. It depends on the cards, factions and keywords, and not on their order or on how they
/// were imported.
pub(super) fn revision_hash(
    cards: &[RecordHash],
    factions: &[FactionRecord],
    keywords: &[Keyword],
) -> String {
    let keywords = keywords.iter().map(|keyword| json(&KeywordRecord::of(keyword)));
    let others = factions.iter().map(json).chain(keywords).map(|record| record_hash(&record));
    let mut hashes: Vec<_> = cards.iter().copied().chain(others).collect();
    hashes.sort_unstable();
    digest(hashes.as_flattened())
}

/// A stored card's id, with the start of its record's hash. The search index holds these, so that a search can
/// check the cards that it lists without reading the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct CheckedId(pub u64);

impl CheckedId {
    pub fn new(id: u32, &[a, b, c, d, ..]: &RecordHash) -> Self {
        Self(u64::from(u32::from_le_bytes([a, b, c, d])) << 32 | u64::from(id))
    }

    pub fn all(ids: &[u32], hashes: &[RecordHash]) -> Vec<Self> {
        ids.iter().zip(hashes).map(|(&id, hash)| Self::new(id, hash)).collect()
    }

    pub fn id(self) -> u32 {
        self.0 as u32
    }
}

/// Which revision a search index is of. An index opens only with the key that it was built with, so one that
/// opens vouches for the revision's hash and keywords.
pub(super) struct IndexKey<'a> {
    pub stamp: &'a str,
    pub digest: String,
}

impl<'a> IndexKey<'a> {
    pub fn new(stamp: &'a str, revision_hash: &str, keywords: &[Keyword]) -> Self {
        let keywords = Vec::from_iter(keywords.iter().map(KeywordRecord::of));
        Self { stamp, digest: digest(json(&(stamp, revision_hash, keywords)).as_bytes()) }
    }
}
