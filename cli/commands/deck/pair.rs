//! The two decks that `diff` and `compare` take: two lists, or one list in two revisions.

use std::path::PathBuf;

use cardlib::deck::Deck;
use cardlib::report::Faults;

use crate::jobs::Context;
use crate::jobs::experiments::{NamedDeck, names};

#[derive(Debug, clap::Args)]
pub struct Pair {
    /// The earlier deck
    #[arg(value_name = "DECK")]
    before: PathBuf,
    /// The later deck [default, with --from or --to: the same list]
    #[arg(value_name = "OTHER", required_unless_present_any = ["from", "to"])]
    after: Option<PathBuf>,
    /// Read the earlier deck with the catalogue as it was after import N
    #[arg(long, value_name = "N")]
    from: Option<u32>,
    /// Read the later deck likewise [default, for one list: the cards in use, whatever it pins]
    #[arg(long, value_name = "N")]
    to: Option<u32>,
}

impl Pair {
    pub fn open(&self, context: &Context) -> Result<[NamedDeck; 2], Faults> {
        let open = |path: &PathBuf, revision: Option<u32>| match revision {
            Some(number) => Ok((context.deck_source(path, "".as_ref())?, context.cards_at(number)?)),
            None => context.list(path),
        };
        let (old_list, old_cards) = open(&self.before, self.from)?;
        let (new_list, new_cards) = match &self.after {
            Some(path) => open(path, self.to)?,
            None => (
                old_list.clone(),
                self.to.map_or_else(|| context.cards(), |number| context.cards_at(number))?,
            ),
        };
        let (old, new) = match (Deck::read(&old_list, &old_cards), Deck::read(&new_list, &new_cards)) {
            // A share code can be read only with cards that hold all of it.
            (Ok(only), Err(_)) | (Err(_), Ok(only)) if self.after.is_none() => (only.clone(), only),
            (old, new) => (old?, new?),
        };
        let names = match &self.after {
            Some(after) if *after != self.before || self.from == self.to => {
                names(&[self.before.clone(), after.clone()])
            }
            _ => {
                let name = names(std::slice::from_ref(&self.before)).concat();
                [&old_cards, &new_cards].map(|cards| format!("{name} in {}", cards.origin())).into()
            }
        };
        let named = |at: usize, deck, cards| NamedDeck { name: names[at].clone(), deck, cards };
        Ok([named(0, old, old_cards), named(1, new, new_cards)])
    }
}
