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
/// The most lines of words around a code, and the most that a code is wrapped over.
const MESSAGE_LINES: usize = 20;
const WRAPPED_LINES: usize = 600;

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

fn is_base64(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}

fn first_run(text: &str) -> &str {
    &text[..text.find(|c| !is_base64(c)).unwrap_or(text.len())]
}

/// The bytes of a code's body without their checksum, if that is right.
fn checked(body: &str) -> Option<Vec<u8>> {
    let bytes = BASE64URL_NOPAD.decode(body.as_bytes()).ok()?;
    let (bytes, sum) = bytes.split_last_chunk()?;
    (crc32fast::hash(bytes).to_be_bytes() == *sum).then(|| bytes.to_vec())
}

/// The code that `text` starts with, which mail may have wrapped onto the lines `below`. A damaged one counts
/// only if it is long enough and is not a file's name.
fn code_at(text: &str, below: &[&str], least: usize) -> Option<String> {
    let run = first_run(text);
    let (format, body) = run.split_once('-')?;
    format.get(4..)?.parse::<u8>().ok()?;
    let mut whole = body.to_owned();
    let mut more = below.iter().map(|line| first_run(line.trim_start_matches(['>', ' '])));
    loop {
        // Markdown's emphasis, or a dash, may touch the end.
        if let Some(body) =
            [&*whole, whole.trim_end_matches(['_', '-'])].into_iter().find(|body| checked(body).is_some())
        {
            return Some(format!("{format}-{body}"));
        }
        let Some(more) = more.next() else { break };
        whole += more;
    }
    let after = &text[run.len()..];
    let is_path = after.starts_with(['/', '\\'])
        || after.strip_prefix('.').is_some_and(|ending| ending.starts_with(is_base64));
    (body.len() >= least && !is_path).then(|| run.to_owned())
}

/// The different codes in a text, which may be a short message around them.
pub(in crate::deck) fn find(text: &str) -> Vec<String> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let lines: Vec<_> = lines.filter(|line| !line.starts_with('#')).collect();
    let mut codes = Vec::new();
    let is_message = lines.iter().filter(|line| line.contains(' ')).count() <= MESSAGE_LINES;
    for (index, line) in lines.iter().enumerate().take(MESSAGE_LINES).filter(|_| is_message) {
        let lower = line.to_ascii_lowercase();
        let starts = lower.match_indices("rout").map(|(at, _)| at);
        for at in
            starts.filter(|&at| !line[..at].ends_with(|c: char| c.is_alphanumeric())).take(MESSAGE_LINES)
        {
            let is_first = index == 0 && !line[..at].contains(char::is_alphanumeric);
            let least = if line[..at].ends_with(['/', '\\']) {
                usize::MAX
            } else if is_first {
                12
            } else {
                24
            };
            let below = &lines[index + 1..lines.len().min(index + WRAPPED_LINES)];
            codes.extend(code_at(&line[at..], below, least).filter(|code| !codes.contains(code)));
        }
    }
    codes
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
        checked(body).and_then(|bytes| Self::parse(&bytes)).ok_or_else(|| {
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
