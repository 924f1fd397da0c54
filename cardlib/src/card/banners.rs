//! Making the banners that factions lack.

use foldhash::{HashMap, HashSet};

use super::{Card, CardSet, Kind};
use crate::input::limits::NAME_CHARS;
use crate::input::{key, nearest};
use crate::report::findings::first_few;
use crate::report::{Diagnostic, Faults};

/// The emblems of the starter set, for which the printer has drawings.
const EMBLEMS: [&str; 6] = ["wolf", "hawk", "serpent", "stag", "bear", "boar"];

impl CardSet {
    /// The banners that bring each of these factions up to six. With no names, it is every faction.
    ///
    /// They take the emblems that the set already uses, since every faction needs the same six.
    ///
    /// # Errors
    /// If the set has no faction of one of these names.
    pub fn missing_banners(&self, factions: &[String]) -> Result<Vec<Card>, Faults> {
        let (mut names, mut banners) = (Vec::new(), HashMap::<String, Vec<&Card>>::default());
        for card in self.cards() {
            let own = banners.entry(key(&card.faction)).or_insert_with(|| {
                names.push(&*card.faction);
                Vec::new()
            });
            own.extend((card.kind == Kind::Faction).then_some(card));
        }
        if let Some(unknown) = factions.iter().find(|name| !banners.contains_key(&key(name))) {
            let fault =
                Diagnostic::error(format!("there is no faction named `{unknown}` in {}", self.origin()));
            let fault = fault.suggesting(nearest(unknown, names.iter().copied()));
            return Err(fault.hint(format!("the factions are {}", first_few(&names))).into());
        }
        names.retain(|name| factions.is_empty() || factions.iter().any(|wanted| key(wanted) == key(name)));
        let (emblems, mut made, mut taken) = (self.emblems(), Vec::new(), HashSet::default());
        for faction in names {
            let own = &banners[&key(faction)];
            let lacking = emblems.iter().filter(|emblem| !own.iter().any(|banner| shows(banner, emblem)));
            for emblem in lacking.take(EMBLEMS.len().saturating_sub(own.len())) {
                let name = self.free_name(faction, emblem, &mut taken);
                let (faction, emblem) = (faction.to_owned(), Some((*emblem).to_owned()));
                made.push(Card { name, kind: Kind::Faction, faction, emblem, ..Card::default() });
            }
        }
        Ok(made)
    }

    /// Six emblems: the set's own, and then the usual ones.
    fn emblems(&self) -> Vec<&str> {
        let (own, mut seen) =
            (self.cards().iter().filter_map(|card| card.emblem.as_deref()), HashSet::default());
        own.chain(EMBLEMS).filter(|emblem| seen.insert(key(emblem))).take(EMBLEMS.len()).collect()
    }

    /// `Iron Wolf`, or else `Iron Wolf Banner`, `Iron Wolf Banner 2` and so on.
    fn free_name(&self, faction: &str, emblem: &str, taken: &mut HashSet<String>) -> String {
        let mut letters = emblem.chars();
        let capitalised = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters);
        let stem: String = faction.chars().chain([' ']).chain(capitalised).take(NAME_CHARS - 20).collect();
        let mut names = (0..).map(|attempt| match attempt {
            0 => stem.clone(),
            1 => format!("{stem} Banner"),
            _ => format!("{stem} Banner {attempt}"),
        });
        names.find(|name| self.id(name).is_none() && taken.insert(key(name))).unwrap_or_default()
    }
}

/// Whether a banner has this emblem or, lacking any, has the word in its name.
fn shows(banner: &Card, emblem: &str) -> bool {
    let words = |text: &str| format!(" {} ", key(text));
    match &banner.emblem {
        Some(own) => key(own) == key(emblem),
        None => words(&banner.name).replacen(&words(&banner.faction), " ", 1).contains(&words(emblem)),
    }
}
