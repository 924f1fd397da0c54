//! Card files in TOML.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::asset::Content;
use super::{Asset, Card, CardSet, Faction, Kind, Origin};
use crate::input::Source;
use crate::report::{Diagnostic, Faults};

#[derive(Deserialize, Default)]
#[serde(default)]
struct File {
    faction: Vec<Entry>,
    card: Vec<Entry>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Entry {
    name: String,
    kind: String,
    faction: String,
    cost: u8,
    damage: u8,
    speed: u8,
    energy: u8,
    tier: String,
    grants: Vec<String>,
    text: String,
    flavor: String,
    art: Option<String>,
    formerly: Vec<String>,
    rulings: Vec<String>,
    extra: std::collections::BTreeMap<String, String>,
    emblem: Option<String>,
    color: Option<String>,
    symbol: Option<String>,
}

impl CardSet {
    /// Reads card files.
    ///
    /// # Errors
    /// If a file cannot be read as cards.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Faults> {
        let names = paths.iter().map(|path| path.display().to_string()).collect();
        let (mut cards, mut factions) = (Vec::new(), Vec::new());
        for path in paths {
            let folder = path.parent().unwrap_or(Path::new(""));
            let content = |name: &str| Content::File(folder.join(name));
            parse(&Source::read(path)?, content, &mut cards, &mut factions)?;
        }
        Ok(Self::new(cards, factions, Origin::Files(names)))
    }

    /// Reads the starter set from files held in memory, each with its path.
    ///
    /// # Errors
    /// If a file cannot be read as cards.
    pub fn starter(files: &[(&str, &[u8])]) -> Result<Self, Faults> {
        let (mut cards, mut factions) = (Vec::new(), Vec::new());
        for (path, bytes) in files.iter().filter(|(path, _)| path.ends_with(".toml")) {
            let content = |name: &str| {
                let found = files.iter().find(|(other, _)| *other == name);
                Content::Bytes(found.map_or(&[][..], |(_, bytes)| bytes).into())
            };
            parse(&Source::decode(*path, bytes.to_vec())?, content, &mut cards, &mut factions)?;
        }
        Ok(Self::new(cards, factions, Origin::Starter))
    }
}

fn parse(
    source: &Source,
    content: impl Fn(&str) -> Content,
    cards: &mut Vec<Card>,
    factions: &mut Vec<Faction>,
) -> Result<(), Diagnostic> {
    let file: File = toml::from_str(source.text()).map_err(|fault| {
        Diagnostic::error(fault.message()).at(source.place(fault.span().unwrap_or_default()))
    })?;
    let asset = |name: String| Asset { content: content(&name), name };
    let tier = |text: &String| text.parse().map_err(|why: String| Diagnostic::error(why).at(source.whole()));
    for Entry { name, color, symbol, .. } in file.faction {
        factions.push(Faction { name, color, symbol: symbol.map(asset) });
    }
    for entry in file.card {
        let kind =
            Kind::ALL.into_iter().find(|kind| kind.noun() == entry.kind || kind.to_string() == entry.kind);
        let kind = kind
            .ok_or_else(|| Diagnostic::error(format!("unknown kind `{}`", entry.kind)).at(source.whole()))?;
        cards.push(Card {
            tier: (kind != Kind::Faction).then(|| tier(&entry.tier)).transpose()?,
            grants: entry.grants.iter().map(tier).collect::<Result<_, _>>()?,
            art: entry.art.map(asset),
            name: entry.name,
            kind,
            faction: entry.faction,
            cost: entry.cost,
            damage: entry.damage,
            speed: entry.speed,
            energy: entry.energy,
            text: entry.text,
            flavor: entry.flavor,
            formerly: entry.formerly,
            rulings: entry.rulings,
            extra: entry.extra,
            emblem: entry.emblem,
        });
    }
    Ok(())
}
