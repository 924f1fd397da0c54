//! The lines of a list that name no card: headings, labels, and `cards` or `revision` lines.

use super::item::{ordinal, trim, value};
use super::table::Column;
use crate::card::{Kind, Pin};
use crate::input::{Cursor, Line, Source};
use crate::report::Diagnostic;

/// What a heading says of the cards under it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Of(Kind),
    /// A group inside the section above, such as `Infantry`, or a total.
    Within,
    /// `Deck` or `Cards`, which only ends a sideboard.
    Deck,
    /// Cards of any kind.
    Mixed,
    /// Cards that are not in the deck, such as a sideboard.
    Aside,
}

impl Section {
    /// Reads a heading whatever its decoration: `UNIT DECK (30)`, `[buildings]`, `== 6 banners ==`.
    pub fn read(text: &str) -> Option<Self> {
        let lower = text.to_lowercase();
        let all: Vec<_> = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let filler = [
            "deck", "card", "cards", "list", "the", "my", "x", "of", "s", "b", "total", "in", "i", "ii",
            "iii", "and", "count", "qty", "usual", "standard", "default",
        ];
        let words: Vec<_> = all.iter().filter(|word| !filler.contains(word)).copied().collect();
        let phrase = words.concat();
        let is_counted =
            text.split_whitespace().next().is_some_and(|word| value(word.trim_end_matches('x')).is_some());
        Some(match phrase.strip_suffix('s').unwrap_or(&phrase) {
            "unit" | "unitdeck" | "unitsdeck" | "troop" | "unitsattachment" => Self::Of(Kind::Unit),
            "building" | "buildingdeck" | "buildingsdeck" | "structure" | "build" | "startingbuilding" => {
                Self::Of(Kind::Building)
            }
            "banner" | "bannerdeck" | "faction" | "factiondeck" | "factionbanner" | "bannersfaction"
            | "flag" => Self::Of(Kind::Faction),
            // `2 Support` is more likely a card that is not known.
            _ if is_counted && !phrase.is_empty() => return None,
            "infantry" | "aircraft" | "vehicle" | "special" | "tech" | "support" | "tier" | "cost"
            | "green" | "cyan" | "yellow" | "magenta" | "subtotal" | "sum" | "grand" => Self::Within,
            "main" | "mainboard" | "maindeck" | "decklist" | "other" | "attachment" | "base" | "start" => {
                Self::Mixed
            }
            "sideboard" | "side" | "sb" | "maybeboard" | "maybe" | "considering" => Self::Aside,
            "" if all.contains(&"total")
                || is_counted
                    && !all.contains(&"deck")
                    && all.iter().any(|word| word.starts_with("card")) =>
            {
                Self::Within
            }
            "" if all.iter().any(|word| ["deck", "card", "cards"].contains(word)) => Self::Deck,
            _ => return None,
        })
    }
}

/// Whether a heading stands above remarks for people.
pub(super) fn is_prose(text: &str) -> bool {
    let words = text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    ["note", "notes", "comments", "description", "strategy", "how to play"].contains(&&*words)
}

/// Whether a line is marked as one of the sideboard: `SB: 2 Scout`, `2 Scout (sideboard)`.
pub(super) fn is_sideboard_line(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_prefixed = text
        .strip_prefix("sb")
        .is_some_and(|rest| rest.starts_with([':', ' ', '\t', '-']) && rest.contains(char::is_alphabetic));
    let remark = text.strip_suffix([')', ']']).and_then(|text| text.rsplit_once(['(', '[']));
    is_prefixed || remark.is_some_and(|(_, remark)| ["sb", "side", "sideboard"].contains(&remark))
}

/// What a line of a letter does, when a list comes in one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Courtesy {
    Greeting,
    /// A name or an address may follow it.
    SignOff,
}

impl Courtesy {
    pub fn read(text: &str) -> Option<Self> {
        const GREETINGS: &str = "hi,hello,hey,hiya,dear,good morning,good evening,morning all,here is,here s,here are,let me know";
        const SIGN_OFFS: &str = "cheers,thanks,thank you,many thanks,thx,regards,kind regards,best regards,best wishes,all the best,\
            sincerely,yours,bye,see you,good luck,sent from,ps";
        let lower = text.to_lowercase();
        let words: Vec<_> =
            lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let opens = |phrases: &str| {
            phrases.split(',').any(|phrase| words.starts_with(&Vec::from_iter(phrase.split(' '))))
        };
        if opens(SIGN_OFFS) || words == ["best"] {
            Some(Self::SignOff)
        } else {
            opens(GREETINGS).then_some(Self::Greeting)
        }
    }
}

/// The count in a heading.
pub(super) fn figure(heading: &str) -> Option<&str> {
    let heading = ordinal(heading.trim_start_matches(['#', ' '])).map_or(heading, |(_, rest)| rest);
    heading.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())
}

/// What a `label: text` line gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Name,
    Faction,
    /// Something for people alone, such as the author.
    Remark,
}

impl Label {
    pub fn read(text: &str) -> Option<(Self, &str)> {
        let (label, rest) = text.split_once([':', '='])?;
        let label = match &*trim(label).trim_matches('*').to_lowercase() {
            "name" | "title" | "deck" | "deck name" => Self::Name,
            "faction" => Self::Faction,
            "author" | "by" | "player" | "designer" | "date" | "event" | "format" | "version" | "note"
            | "notes" | "description" | "comment" | "source" | "url" | "http" | "https" | "updated" => {
                Self::Remark
            }
            _ => return None,
        };
        let rest = trim(if text.starts_with('*') { rest.trim_start_matches('*') } else { rest });
        (!rest.is_empty() || label == Self::Remark).then_some((label, rest))
    }
}

/// Reads a `revision N [HASH]` or `cards PATH` line.
pub(super) fn pin(mut line: Line<'_>) -> Option<Result<Pin, Diagnostic>> {
    let end = line.text.find(" //").unwrap_or(line.text.len());
    // A spreadsheet pads a row with empty cells.
    line.text = line.text[..end].trim_end_matches([',', ';']);
    let mut cursor = Cursor::new(line);
    let revision = cursor.one_of(&[("revision", true), ("cards", false)])?;
    let _ = cursor.mark(':') || cursor.mark('=');
    if revision {
        // A card may be called `Revision Notes`.
        let numbered = cursor.rest().starts_with(|c: char| c.is_ascii_digit());
        return numbered.then(|| Pin::read_revision(&mut cursor));
    }
    let quoted = cursor.quoted();
    let path = quoted.unwrap_or(cursor.rest());
    if path.eq_ignore_ascii_case("starter") {
        return Some(Ok(Pin::Cards("starter".into())));
    }
    // `Cards (51)` is a heading, and `Cards of Fate` a card.
    let is_path = !path.contains([' ', ',', ';', '\t', '|', '('])
        && path.contains(|c: char| c.is_alphabetic() || c == '.');
    let has_ending = path.rsplit_once('.').is_some_and(|(_, end)| (3..=4).contains(&end.len()));
    let is_header = Column::named(path) == Some(Column::Count);
    (quoted.is_some() || is_path && !is_header || has_ending).then(|| Ok(Pin::Cards(path.into())))
}

/// The pin that a text of one line holds.
pub(super) fn pin_in(text: &str) -> Option<Pin> {
    pin(Source::new("", text).lines().next()?)?.ok()
}
