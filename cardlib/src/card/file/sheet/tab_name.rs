//! The kind and faction that a tab's name gives, as in `Iron`, `Buildings` or `Iron units`.

use crate::card::Kind;
use crate::card::file::value;

/// Words that say nothing of which cards a tab holds.
const FILLER: [&str; 8] = ["card", "cards", "deck", "faction", "factions", "list", "tab", "sheet"];

/// A tab with one of these words in its name is not named for a faction.
#[rustfmt::skip]
const NO_FACTION: [&str; 30] = [
    "all", "archive", "backlog", "backup", "balance", "cardlist", "copy", "curve", "cut", "data", "database", "draft",
    "drafts", "export", "ideas", "import", "main", "master", "notes", "overview", "playtest", "scratch", "stats",
    "summary", "table", "template", "test", "todo", "untitled", "wip",
];

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct TabName {
    pub kind: Option<Kind>,
    pub faction: Option<String>,
}

impl TabName {
    pub fn read(title: &str) -> Self {
        let is_among =
            |word: &str, known: &[&str]| known.iter().any(|known| known.eq_ignore_ascii_case(word));
        let words = title.split(|c: char| c.is_whitespace() || "_()[]:,".contains(c));
        let (mut kinds, mut rest) = (Vec::new(), Vec::new());
        for word in words.filter(|word| word.contains(char::is_alphanumeric) || *word == "&") {
            // In `Iron-Units` the hyphen divides, and in `Sky-Folk` it does not.
            let halves = word.rsplit_once('-').filter(|(_, last)| value::kind(last).is_ok());
            for word in halves.map_or_else(|| vec![word], |(first, last)| vec![first, last]) {
                match value::kind(word) {
                    _ if is_among(word, &FILLER) => {}
                    Ok(kind) => kinds.push(kind),
                    Err(_) => rest.push(word),
                }
            }
        }
        // Digits mark a default name or a version, such as `Sheet1` or `v2`.
        let is_name = kinds.len() < 2
            && !rest
                .iter()
                .any(|word| is_among(word, &NO_FACTION) || word.contains(|c: char| c.is_ascii_digit()));
        Self {
            kind: kinds.first().copied().filter(|_| kinds.len() == 1),
            faction: Some(rest.join(" ")).filter(|name| is_name && !name.is_empty()),
        }
    }
}
