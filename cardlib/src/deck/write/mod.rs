//! Writing a deck. Whatever is written here reads back as the same deck.

mod json;
pub(super) mod lines;
mod share;

use std::path::Path;

use self::lines::{card_line, heading_line, is_plain, name_line, parts, pin_line, title};
use crate::deck::model::{Deck, Listed};

use crate::card::{CardSet, Kind};
use crate::input::Source;
use crate::input::sheet::guard;
use crate::report::{Diagnostic, Faults};

/// A form in which a deck can be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A `.deck` file.
    Text,
    /// For a forum or a README.
    Markdown,
    /// For a spreadsheet.
    Csv,
    /// For a script.
    Json,
    /// A share code: one line.
    Code,
}

impl Format {
    /// The form that a file's ending stands for.
    pub fn of_file(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }
}

/// Reads a form's name or its usual file ending. The error is a sentence for the user.
impl std::str::FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Ok(match &*name.to_lowercase() {
            "text" | "txt" | "deck" => Self::Text,
            "markdown" | "md" => Self::Markdown,
            "csv" => Self::Csv,
            "json" => Self::Json,
            "code" | "share" => Self::Code,
            _ => return Err("use text, markdown, csv, json or code".into()),
        })
    }
}

impl Deck {
    /// The deck with its name and pin, each card once, under the heading of its own kind.
    ///
    /// # Errors
    /// If a name is unknown and the form cannot keep it. A share code keeps none, and a list would read
    /// `5 Units` back as a heading.
    pub fn export(&self, format: Format, cards: &CardSet) -> Result<String, Faults> {
        let text = match format {
            Format::Text => self.text(cards, false),
            Format::Markdown => self.text(cards, true),
            Format::Csv => self.csv(cards).map_err(|cause| Diagnostic::error(cause.to_string()))?,
            Format::Json => json::write(self, cards),
            Format::Code => share::write(&*self.known_among(cards)?, cards) + "\n",
        };
        let deck = self.among(cards);
        let is_same = |back: Self| back.copies(cards) == deck.copies(cards);
        if deck.unknown_entries().next().is_none()
            || Self::read(&Source::new("", &*text), cards).is_ok_and(is_same)
        {
            return Ok(text);
        }
        let lost = Diagnostic::error("the deck would not read back the same with these unknown names in it");
        let lost = lost.at(self.file.clone()).hint("mend them, or take them out");
        Err(deck.unknown(cards).into_iter().chain([lost]).collect())
    }

    /// The copies of each card, and of each unknown name, in a fixed order.
    fn copies(&self, cards: &CardSet) -> Vec<(Option<String>, u32)> {
        let copies = |line: Listed<'_>| (line.card.map(|card| card.name.clone()), line.count);
        let mut copies: Vec<_> = self.listing(cards).into_iter().map(copies).collect();
        copies.sort_unstable();
        copies
    }

    fn text(&self, cards: &CardSet, markdown: bool) -> String {
        let mut top = Vec::new();
        match &self.name {
            Some(name) if markdown && is_plain(name) => top.push(format!("# {}\n", escape(name))),
            Some(name) => top.push(name_line(name, cards)),
            None => {}
        }
        top.extend(self.pin.as_ref().map(pin_line));
        let mut blocks = vec![top.join("\n").trim_end().to_owned()];
        let listing = self.listing(cards);
        for group in listing.chunk_by(|one, next| one.kind == next.kind) {
            let title = group[0].kind.map_or("Other", title);
            let total: u32 = group.iter().map(|line| line.count).sum();
            let mut block =
                if markdown { format!("## {title} ({total})\n") } else { heading_line(title, cards) };
            for line in group {
                let name = if markdown { escape(line.name) } else { line.name.to_owned() };
                for count in parts(line.count) {
                    block += if markdown { "\n- " } else { "\n" };
                    block += &card_line(count, &name, line.name, cards);
                }
            }
            blocks.push(block);
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n") + "\n"
    }

    fn csv(&self, cards: &CardSet) -> csv::Result<String> {
        let about = [("deck name", self.name.clone()), ("pin", self.pin.as_ref().map(pin_line))];
        let (headers, mut about): (Vec<_>, Vec<_>) =
            about.into_iter().filter_map(|(header, text)| Some((header, text?))).unzip();
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["count", "name", "kind", "faction", "cost", "tier"].iter().chain(&headers))?;
        let mut rows = Vec::new();
        for line in self.listing(cards) {
            let card = line.card.filter(|card| card.kind != Kind::Faction);
            let facts = [
                line.kind.map(|kind| kind.noun().to_owned()),
                line.card.map(|card| card.faction.clone()),
                card.map(|card| card.cost.to_string()),
                card.and_then(|card| card.tier).map(|tier| tier.to_string()),
            ];
            let facts = facts.map(Option::unwrap_or_default);
            rows.extend(
                parts(line.count).map(|count| [&[count.to_string(), line.name.into()][..], &facts].concat()),
            );
        }
        if rows.is_empty() && !about.is_empty() {
            rows.push(vec![String::new(); 6]);
        }
        for row in rows {
            // The deck's name and pin stand in the first row alone.
            writer.write_record(
                row.into_iter()
                    .chain(about.iter_mut().map(std::mem::take))
                    .map(|cell| guard(&cell).into_owned()),
            )?;
        }
        let bytes = writer.into_inner().map_err(|failed| failed.into_error())?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// Keeps a name from being read as Markdown or HTML.
fn escape(name: &str) -> String {
    let escape = |c| r"\`*_[]<>#|~&".contains(c).then_some('\\').into_iter().chain([c]);
    name.chars().flat_map(escape).collect()
}
