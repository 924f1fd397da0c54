//! Share codes: a deck in one line.
//!
//! A card is written as three bytes of a hash of its name, so a code outlives any change to the
//! catalogue that keeps its cards. `docs/deck-lists.md` gives the layout.

use data_encoding::BASE64URL_NOPAD;
use foldhash::HashMap;
use sha2::{Digest, Sha256};

use super::heading;
use crate::card::{CardId, CardSet, Pin};
use crate::deck::model::{Deck, Entry};
use crate::input::limits::DECK_COPIES;
use crate::input::{Source, key};
use crate::report::words::count;
use crate::report::{Diagnostic, Place};

pub(in crate::deck) const PREFIX: &str = "rout1-";
/// The most readings of a code that are tried when short hashes collide.
const READINGS: usize = 4096;

type Short = [u8; 3];

/// A code that has passed its checksum.
#[derive(Debug)]
pub(super) struct Code {
    name: Option<String>,
    pub pin: Option<Pin>,
    cards: Vec<(Short, u32)>,
    /// A hash of all the names in full.
    names: Short,
}

pub(in crate::deck) fn short(text: &str) -> Short {
    let hash = Sha256::digest(text.as_bytes());
    [hash[0], hash[1], hash[2]]
}

/// The code in a text, which mail may have wrapped, if that is what the text holds.
pub(in crate::deck) fn find(text: &str) -> Option<String> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let first = lines.next()?.trim_start_matches(['`', '"']);
    let (format, rest) = first.get(4..)?.split_once('-')?;
    let is_code = first[..4].eq_ignore_ascii_case("rout")
        && format.parse::<u8>().is_ok()
        && rest.len() >= 12
        && !rest.contains(['.', ' ', '/', '\\']);
    is_code.then(|| [first].into_iter().chain(lines).collect::<String>().trim_end_matches(['`', '"']).into())
}

fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let length = bytes.iter().take(3).position(|&byte| byte < 0x80)? + 1;
    let digits = bytes.split_off(..length)?;
    Some(digits.iter().rev().fold(0, |number, &byte| number << 7 | usize::from(byte & 0x7f)))
}

fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let length = take_number(bytes)?;
    str::from_utf8(bytes.split_off(..length)?).ok()
}

impl Code {
    pub fn read(code: &str) -> Result<Self, Diagnostic> {
        let (format, body) = code.split_once('-').unwrap_or_default();
        if !format.eq_ignore_ascii_case(PREFIX.trim_end_matches('-')) {
            let fault = Diagnostic::error(format!("this share code starts with `{format}-`, not `{PREFIX}`"));
            return Err(fault.hint("a newer rout may read it"));
        }
        let bytes = BASE64URL_NOPAD.decode(body.as_bytes()).unwrap_or_default();
        let sound =
            bytes.split_last_chunk().filter(|(body, sum)| crc32fast::hash(body).to_be_bytes() == **sum);
        sound.and_then(|(body, _)| Self::parse(body)).ok_or_else(|| {
            Diagnostic::error("this share code is damaged: it fails its checksum")
                .hint("copy the whole of it again, and keep its letter case")
        })
    }

    fn parse(mut bytes: &[u8]) -> Option<Self> {
        let name = Some(take_text(&mut bytes)?).filter(|name| !name.is_empty()).map(str::to_owned);
        let pin = heading::pin_in(take_text(&mut bytes)?);
        let pin = pin.filter(|pin| !matches!(pin, Pin::Cards(path) if path != "starter"));
        let names = bytes.split_off(..3)?.try_into().ok()?;
        let mut cards = Vec::new();
        while !bytes.is_empty() {
            let copies =
                u32::try_from(take_number(&mut bytes)?).ok().filter(|n| (1..=DECK_COPIES).contains(n))?;
            let length = take_number(&mut bytes)? * 3;
            cards.extend(bytes.split_off(..length)?.as_chunks().0.iter().map(|&hash| (hash, copies)));
        }
        Some(Self { name, pin, cards, names })
    }

    pub fn deck(self, source: &Source, cards: &CardSet) -> Result<Deck, Diagnostic> {
        let mut fitting: HashMap<Short, Vec<(String, CardId)>> =
            self.cards.iter().map(|&(hash, _)| (hash, Vec::new())).collect();
        for id in cards.ids() {
            for name in [&cards[id].name].into_iter().chain(&cards[id].formerly) {
                let name_key = key(name);
                if let Some(fits) = fitting.get_mut(&short(&name_key)).filter(|_| cards.id(name) == Some(id))
                {
                    fits.push((name_key, id));
                }
            }
        }
        let choices: Vec<_> = self.cards.iter().map(|(hash, _)| &fitting[hash]).collect();
        let missing = choices.iter().filter(|fits| fits.is_empty()).count();
        let reading = |mut number: usize| -> Vec<_> {
            let pick = |fits: &&'_ Vec<(String, CardId)>| {
                let choice = number % fits.len();
                number /= fits.len();
                fits[choice].clone()
            };
            choices.iter().map(pick).collect()
        };
        let readings = choices.iter().fold(1, |ways: usize, fits| (ways * fits.len()).min(READINGS));
        let is_meant = |picked: &Vec<(String, CardId)>| {
            short(&picked.iter().map(|(name, _)| &**name).collect::<Vec<_>>().join("\n")) == self.names
        };
        let Some(picked) = (0..readings).map(reading).find(is_meant) else {
            let (missing, all) = (missing.max(1), count(choices.len(), "different card"));
            let message = format!("{} lacks {missing} of this share code's {all}", cards.origin());
            return Err(Diagnostic::error(message)
                .hint("import the cards that it was made with, or give --cards PATH"));
        };
        let entry = |((_, id), &(_, copies)): ((String, CardId), &(Short, u32))| {
            Entry::of(&cards[id].name, copies, Place::in_file(source.name()), cards)
        };
        let mut entries: Vec<_> = picked.into_iter().zip(&self.cards).map(entry).collect();
        entries.sort_by_key(|entry| entry.card);
        Ok(Deck { file: source.whole(), name: self.name, pin: self.pin, entries, ..Deck::default() })
    }
}
