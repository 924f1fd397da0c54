//! What an import would make of the catalogue.

use std::collections::BTreeMap;
use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::checksum::{RecordHash, record_hash, revision_hash};
use super::record::{CardRecord, FactionRecord, Stored, json};
use crate::card::asset::digest;
use crate::card::file::Fingerprint;
use crate::card::{Asset, Card, CardSet, Faction, Keyword};
use crate::catalog::diff::{counterparts, predecessors};
use crate::catalog::{Change, Diff};
use crate::input::key;
use crate::input::limits::SET_KEYWORDS;
use crate::report::{Diagnostic, Faults};

/// The pictures of the imported cards. Each file is read once here, and again only if it must be stored.
#[derive(Default)]
pub(super) struct Pictures<'a> {
    by_path: HashMap<&'a Path, String>,
    pub by_digest: BTreeMap<String, &'a Asset>,
    pub files: Vec<Fingerprint>,
}

impl<'a> Pictures<'a> {
    fn of(set: &'a CardSet) -> Result<Self, Faults> {
        let (mut pictures, mut faults) = (Self::default(), Faults::default());
        let symbols = set.factions().iter().filter_map(|faction| faction.symbol.as_ref());
        for picture in set.cards().iter().filter_map(|card| card.art.as_ref()).chain(symbols) {
            faults.0.extend(pictures.add(picture).err().into_iter().flatten());
        }
        faults.or(pictures)
    }

    fn add(&mut self, picture: &'a Asset) -> Result<(), Faults> {
        let found = match picture.path() {
            Some(path) if self.by_path.contains_key(path) => return Ok(()),
            Some(path) => {
                let (stamp, bytes) = (crate::input::FileStamp::of(path), picture.bytes()?);
                self.files.extend(path.canonicalize().map(|whole| Fingerprint::new(whole, stamp, &bytes)));
                self.by_path.entry(path).or_insert(digest(&bytes)).clone()
            }
            None => picture.digest()?,
        };
        self.by_digest.insert(found, picture);
        Ok(())
    }

    /// A picture that is no file is in memory or stored, and its digest cannot fail.
    fn digest(&self, picture: &Asset) -> String {
        let known = picture.path().and_then(|path| self.by_path.get(path).cloned());
        known.or_else(|| picture.digest().ok()).unwrap_or_default()
    }
}

/// A card of the next revision.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub card: &'a Card,
    /// The id of the stored version that it is or, if it `is_fresh`, that it replaces.
    pub stored: Option<u32>,
    pub is_fresh: bool,
}

pub(super) struct Plan<'a> {
    pub members: Vec<Member<'a>>,
    pub factions: Vec<Faction>,
    pub keywords: Vec<Keyword>,
    pub pictures: Pictures<'a>,
    pub diff: Diff,
}

impl<'a> Plan<'a> {
    /// `withdrawn` holds the keys of old cards that are retired if `new` lacks them, even without `replace`.
    pub fn new(
        old: Option<&'a Stored>,
        new: &'a CardSet,
        replace: bool,
        withdrawn: &HashSet<String>,
    ) -> Result<Self, Faults> {
        let (olds, old_factions, ids) =
            old.map(|old| (old.cards.cards(), old.cards.factions(), &old.ids[..])).unwrap_or_default();
        let old_keywords = old.map(|old| old.cards.keywords()).unwrap_or_default();
        let factions =
            merge(if replace { &[] } else { old_factions }, new.factions(), |faction| key(&faction.name));
        let keywords = merge(if replace { &[] } else { old_keywords }, new.keywords(), Keyword::key);
        if keywords.len() > SET_KEYWORDS {
            let fault =
                Diagnostic::error(format!("the catalogue would pass the limit of {SET_KEYWORDS} keywords"));
            return Err(fault.hint("import with `--replace`, or into another `--home`").into());
        }
        let diff = Diff {
            factions: Change::of_factions(old_factions, &factions),
            keywords: Change::of_keywords(old_keywords, &keywords),
            ..Diff::default()
        };
        let mut plan = Self { members: Vec::new(), factions, keywords, pictures: Pictures::of(new)?, diff };
        let earlier = if replace { counterparts } else { predecessors }(olds, new.cards());
        // For each old card, the position of the new one that takes its place.
        let mut successors = vec![None; olds.len()];
        for (position, (card, &earlier)) in new.cards().iter().zip(&earlier).enumerate() {
            let is_fresh = earlier.is_none_or(|at| plan.body(&olds[at]) != plan.body(card));
            match earlier {
                Some(at) if is_fresh => plan.diff.changed.push(Change::between(&olds[at], card)),
                Some(_) => {}
                None => plan.diff.added.push(card.name.clone()),
            }
            earlier.into_iter().for_each(|at| successors[at] = Some(position));
            plan.members.push(Member { card, stored: earlier.map(|at| ids[at]), is_fresh });
        }
        let given_up = names_given_up(olds, new.cards(), &earlier);
        let mut in_old_order = Vec::new();
        for ((card, &id), successor) in olds.iter().zip(ids).zip(successors) {
            match successor {
                Some(position) => in_old_order.push(plan.members[position]),
                None if replace
                    || [&given_up, withdrawn].iter().any(|names| names.contains(&key(&card.name))) =>
                {
                    plan.diff.retired.push(card.name.clone())
                }
                None => in_old_order.push(Member { card, stored: Some(id), is_fresh: false }),
            }
        }
        // Files that hold the whole set give it their order. Otherwise new cards go last.
        if in_old_order.len() + plan.diff.added.len() > plan.members.len() {
            in_old_order.extend(plan.members.iter().filter(|member| member.stored.is_none()));
            plan.members = in_old_order;
            plan.check_former_names()?;
        }
        Ok(plan)
    }

    /// What is stored of a card.
    pub fn body(&self, card: &Card) -> String {
        json(&CardRecord::of(card, &|picture| self.pictures.digest(picture)))
    }

    pub fn faction_records(&self) -> Vec<FactionRecord> {
        self.factions
            .iter()
            .map(|faction| FactionRecord::of(faction, &|picture| self.pictures.digest(picture)))
            .collect()
    }

    /// The hash of each member's record, and the revision's.
    pub fn hashes(&self) -> (Vec<RecordHash>, String) {
        let cards: Vec<_> = self.members.iter().map(|member| record_hash(&self.body(member.card))).collect();
        let revision = revision_hash(&cards, &self.faction_records(), &self.keywords);
        (cards, revision)
    }

    /// The files have been checked by themselves, but not against the cards that stay.
    fn check_former_names(&self) -> Result<(), Faults> {
        let (mut owners, mut faults) = (HashMap::default(), Faults::default());
        for Member { card, .. } in &self.members {
            for old in &card.formerly {
                if let Some(other) = owners.insert(key(old), &card.name).filter(|other| **other != card.name)
                {
                    let fault =
                        Diagnostic::error(format!("both {other} and {} were formerly `{old}`", card.name));
                    faults.push(fault.hint("leave it on the one that old decks should get"));
                }
            }
        }
        faults.or(())
    }
}

/// Former names that this import is the first to declare. A stored card with one of them is a leftover.
fn names_given_up(olds: &[Card], news: &[Card], earlier: &[Option<usize>]) -> HashSet<String> {
    let mut names = HashSet::default();
    for (card, earlier) in news.iter().zip(earlier) {
        let is_new = |name: &&String| earlier.is_none_or(|at| !olds[at].formerly.contains(name));
        names.extend(card.formerly.iter().filter(is_new).map(|name| key(name)));
    }
    names
}

/// A new item takes the place of the old one with its key. The others go last.
fn merge<T: Clone>(old: &[T], new: &[T], key: fn(&T) -> String) -> Vec<T> {
    let mut updates: HashMap<_, _> = new.iter().map(|item| (key(item), item)).collect();
    let mut merged: Vec<_> = old.iter().map(|old| updates.remove(&key(old)).unwrap_or(old).clone()).collect();
    merged.extend(new.iter().filter(|item| updates.contains_key(&key(item))).cloned());
    merged
}
