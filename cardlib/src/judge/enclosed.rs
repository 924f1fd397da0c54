//! Cards that a log holds itself, so that it needs no other file.
//!
//! Under `cards below`, the comments that begin with `#|` are a JSON card file, with one card a line.

use serde_json::{Map, Value};

use crate::card::{CardFiles, CardSet, Format};
use crate::input::Source;
use crate::report::{Diagnostic, Faults};

/// The path in the `cards` line of such a log.
pub(crate) const ENCLOSED: &str = "below";
pub(super) const MARK: &str = "#|";
pub(super) const HEADING: &str = "# The cards that this game was played with.";

/// Longer lines are broken, since a log's lines have a limit.
const LINE_CHARS: usize = 900;

/// The fields that bear on play. No other is read, so a log cannot name a picture on this machine.
const FIELDS: [&str; 16] = [
    "name", "kind", "faction", "cost", "damage", "speed", "energy", "tier", "grants", "traits", "text",
    "plays_as", "formerly", "emblem", "means", "reminder",
];

pub(super) fn is_in(log: &Source) -> bool {
    log.lines().any(|line| line.text.starts_with(MARK))
}

/// A card file's keywords and cards, each with only the fields that bear on play.
fn lists(file: &[u8]) -> serde_json::Result<[(&'static str, Vec<Value>); 2]> {
    let mut file: Map<String, Value> = serde_json::from_slice(file)?;
    let mut list = |name| {
        let mut items: Vec<Map<_, _>> = file.remove(name).map_or(Ok(Vec::new()), serde_json::from_value)?;
        items.iter_mut().for_each(|item| item.retain(|field, _| FIELDS.contains(&field.as_str())));
        serde_json::Result::Ok((name, items.into_iter().map(Value::Object).collect()))
    };
    Ok([list("keyword")?, list("card")?])
}

/// The lines that end a log which holds these cards.
pub(crate) fn enclose(cards: &CardSet) -> Result<String, Faults> {
    let export = cards.export(Format::Json, "".as_ref())?;
    let lists = lists(&export.bytes)
        .map_err(|cause| Diagnostic::error(format!("cannot write the cards: {cause}")))?;
    let mut json = "{\"format\": 1".to_owned();
    for (name, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
        json += &format!(
            ", \"{name}\": [\n{}\n]",
            Vec::from_iter(items.iter().map(Value::to_string)).join(",\n")
        );
    }
    let mut text = format!("\n{HEADING}\n");
    for line in (json + "}").lines() {
        let (letters, mut start) = (Vec::from_iter(line.chars()), 0);
        while start < letters.len() {
            let most = letters.len().min(start + LINE_CHARS);
            // An editor may take a space off the end of a line.
            let end = (start + 1..=most).rfind(|&end| !letters[end - 1].is_whitespace()).unwrap_or(most);
            text += &format!("{MARK} {}\n", String::from_iter(&letters[start..end]));
            start = end;
        }
    }
    Ok(text)
}

pub(crate) fn read(log: &Source) -> Result<CardSet, Faults> {
    let parts = log.lines().filter_map(|line| line.text.strip_prefix(MARK));
    let json: String = parts.map(|part| part.strip_prefix(' ').unwrap_or(part)).collect();
    let lists = lists(json.as_bytes()).map_err(|cause| {
        let fault =
            Diagnostic::error(format!("the cards in the log's `{MARK}` lines cannot be read: {cause}"));
        fault
            .at(log.whole())
            .hint("a line may have been lost or changed; or name a card file in the `cards` line")
    })?;
    let mut file = Map::from_iter(lists.map(|(name, items)| (name.to_owned(), Value::Array(items))));
    file.insert("format".into(), 1.into());
    let mut files = CardFiles::default();
    files.add_stream("the log's cards.json", Value::Object(file).to_string().as_bytes());
    let cards = files.finish()?;
    let origin = crate::card::Origin::Files(vec!["the log's own cards".into()]);
    Ok(CardSet::new(cards.cards().into(), Vec::new(), origin).with_keywords(cards.keywords().into()))
}
