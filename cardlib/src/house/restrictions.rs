//! The house rules that name cards: bans, limits on single cards, and the pool that decks are built from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use foldhash::{HashMap, HashSet};
use toml::de::DeValue;

use crate::card::{CardId, CardSet, Pin};
use crate::input::limits::{HOUSE_BYTES, LOG_LINE_BYTES, NAME_CHARS};
use crate::report::Diagnostic;

/// The keys that hold names of cards.
pub(super) const NAMING_KEYS: [&str; 2] = ["banned", "limits"];
/// The keys that lock the pool. Only a file has them, since a log has `cards` and `revision` lines of its own.
pub(super) const POOL_KEYS: [&str; 2] = ["cards", "revision"];
/// Bytes in all the different restrictions that one process may read.
const INTERNED_BYTES: usize = 32 * HOUSE_BYTES;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Restrictions {
    pub banned: BTreeSet<String>,
    pub limits: BTreeMap<String, u32>,
    pub pool: Option<Pin>,
}

impl Restrictions {
    pub const NONE: &'static Self = &Self { banned: BTreeSet::new(), limits: BTreeMap::new(), pool: None };

    /// The one lasting copy of this value. `House` is `Copy`, so it cannot own a list.
    pub fn interned(self) -> Result<&'static Self, Diagnostic> {
        static INTERNED: Mutex<Option<(HashSet<&Restrictions>, usize)>> = Mutex::new(None);
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        let (known, bytes) = interned.get_or_insert_default();
        if let Some(same) = known.get(&self) {
            return Ok(same);
        }
        *bytes +=
            self.banned.iter().chain(self.limits.keys()).map(|name| name.len() + 64).sum::<usize>() + 512;
        if *bytes > INTERNED_BYTES {
            return Err(Diagnostic::error("too many bans and limits have been read").hint("start rout again"));
        }
        let kept = &*Box::leak(Box::new(self));
        known.insert(kept);
        Ok(kept)
    }

    /// Applies one of [`NAMING_KEYS`] or [`POOL_KEYS`]. Names add to those that are there, and an empty list
    /// clears them.
    pub fn apply(&mut self, key: &str, value: &DeValue<'_>) -> Result<(), Diagnostic> {
        match (key, value) {
            ("banned", DeValue::Array(names)) if names.is_empty() => self.banned.clear(),
            ("banned", DeValue::Array(names)) => {
                for name in names.iter() {
                    self.banned.insert(card_name(name.get_ref().as_str().ok_or_else(|| wrong(key))?)?);
                }
            }
            ("banned", DeValue::String(name)) => _ = self.banned.insert(card_name(name)?),
            ("limits", DeValue::Table(limits)) if limits.is_empty() => self.limits.clear(),
            ("limits", DeValue::Table(limits)) => {
                for (name, limit) in limits {
                    let name = card_name(name.get_ref())?;
                    let limit =
                        whole_number(limit.get_ref()).filter(|&limit| limit <= 999).ok_or_else(|| {
                            Diagnostic::error(format!(
                                "the limit of {name} must be a whole number from 0 to 999"
                            ))
                        })?;
                    self.limits.insert(name, limit);
                }
            }
            ("cards" | "revision", _) if self.pool.is_some() => {
                return Err(Diagnostic::error("the pool is locked twice").hint("keep `cards` or `revision`"));
            }
            ("cards", DeValue::String(path)) if !path.trim().is_empty() => {
                self.pool = Some(Pin::Cards(path.trim().into()));
            }
            ("revision", value) => self.pool = Some(revision(value).ok_or_else(|| wrong(key))?),
            _ => return Err(wrong(key)),
        }
        Ok(())
    }

    /// Each key that is set, with its value in TOML. A long list comes in parts that each fit a line of a log.
    pub fn written(&self) -> Vec<(&'static str, String)> {
        let quoted = |name: &String| format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""));
        let banned = in_parts(self.banned.iter().map(quoted));
        let limits = in_parts(self.limits.iter().map(|(name, limit)| format!("{} = {limit}", quoted(name))));
        let banned = banned.into_iter().map(|part| ("banned", format!("[{part}]")));
        banned.chain(limits.into_iter().map(|part| ("limits", format!("{{ {part} }}")))).collect()
    }
}

/// How many copies of each card a deck may hold.
#[derive(Debug, Clone)]
pub(crate) struct CopyLimits {
    banned: HashSet<CardId>,
    own: HashMap<CardId, u32>,
    usual: Option<u32>,
}

impl CopyLimits {
    pub(super) fn new(restrictions: &Restrictions, usual: Option<u32>, cards: &CardSet) -> Self {
        let banned = restrictions.banned.iter().filter_map(|name| cards.id(name)).collect();
        let own = restrictions.limits.iter().filter_map(|(name, &limit)| Some((cards.id(name)?, limit)));
        Self { banned, own: own.collect(), usual }
    }

    pub fn is_banned(&self, card: CardId) -> bool {
        self.banned.contains(&card)
    }

    /// The most copies of a card, and the house rule that says so.
    pub fn rule_for(&self, card: CardId, cards: &CardSet) -> Option<(u32, &'static str)> {
        let usual = self.usual.filter(|_| cards[card].kind != crate::card::Kind::Faction);
        let banned = self.is_banned(card).then_some((0, "banned"));
        banned.or(self.own.get(&card).map(|&own| (own, "limits"))).or(usual.map(|most| (most, "max_copies")))
    }

    pub fn most(&self, card: CardId, cards: &CardSet) -> u32 {
        self.rule_for(card, cards).map_or(u32::MAX, |(most, _)| most)
    }
}

pub(super) fn wrong(key: &str) -> Diagnostic {
    Diagnostic::error(match key {
        "banned" => "banned must be a list of names in quotes, such as [\"Old Thunder\", \"Stoker\"]",
        "limits" => "limits must give a number for each name, such as { \"Old Thunder\" = 1 }",
        "cards" => "cards must be the path of a card file or folder, or \"starter\", in quotes",
        _ => "revision must be a number, or a number and a hash in quotes, such as \"3 8841b6\"",
    })
}

fn card_name(typed: &str) -> Result<String, Diagnostic> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() || name.chars().count() > NAME_CHARS || name.contains(char::is_control) {
        return Err(Diagnostic::error(format!(
            "a card's name has from 1 to {NAME_CHARS} printable characters"
        )));
    }
    Ok(name)
}

fn whole_number(value: &DeValue<'_>) -> Option<u32> {
    value.as_integer().and_then(|number| u32::from_str_radix(number.as_str(), number.radix()).ok())
}

fn revision(value: &DeValue<'_>) -> Option<Pin> {
    let Some(text) = value.as_str() else {
        return Some(Pin::Revision { number: whole_number(value)?, hash: None });
    };
    let mut words = text.split_whitespace();
    let (number, hash) = (words.next()?.parse().ok()?, words.next().map(str::to_lowercase));
    words.next().is_none().then_some(Pin::Revision { number, hash })
}

fn in_parts(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for item in items {
        match parts.last_mut().filter(|part| part.len() + item.len() < LOG_LINE_BYTES - 100) {
            Some(part) => *part += &format!(", {item}"),
            None => parts.push(item),
        }
    }
    parts
}
