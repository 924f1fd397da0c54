//! Leaving out the cards that would print as they did before.

use foldhash::HashMap;

use super::colour::Rgb;
use super::job::Job;
use super::picture::Focus;
use super::printer::Printer;
use super::template::TemplateField;
use crate::card::{Asset, Card, CardSet};
use crate::input::key;

impl Job<'_> {
    /// Drops the cards that `printer` would print just as it printed them from `earlier`.
    pub fn keep_changed_since(&mut self, earlier: &CardSet, printer: &Printer) {
        let set = self.set;
        // These count only where the template uses them.
        let optional: Vec<_> = printer
            .templates
            .front
            .fields()
            .filter(|field| matches!(field, TemplateField::Extra(_) | TemplateField::Traits))
            .collect();
        let symbol =
            |set: &CardSet, faction: &str| set.faction(faction).and_then(|faction| faction.symbol.clone());
        let mut factions = HashMap::default();
        let mut is_same = |now: &Card, then: &Card| {
            let faction = &now.faction;
            let same_faction = *factions.entry(key(faction)).or_insert_with(|| {
                Rgb::of_faction(faction, set) == Rgb::of_faction(faction, earlier)
                    && same_picture(symbol(set, faction).as_ref(), symbol(earlier, faction).as_ref())
            });
            same_faction
                && printed(now) == printed(then)
                && optional.iter().all(|field| field.of(now) == field.of(then))
                && same_picture(now.art.as_ref(), then.art.as_ref())
        };
        for batch in &mut self.batches {
            batch
                .cards
                .retain(|(card, _)| !earlier.id(&card.name).is_some_and(|id| is_same(card, &earlier[id])));
        }
    }
}

fn printed(card: &Card) -> impl PartialEq {
    let words = (&card.name, &card.faction, &card.text, &card.flavor, &card.emblem);
    let focus =
        card.art.as_ref().and(Focus::written_on(card)).and_then(Focus::parse).unwrap_or(Focus::CENTRE);
    (words, card.kind, [card.cost, card.damage, card.speed, card.energy], card.tier, &card.grants, focus)
}

/// Compares pictures by content, since a file may have been moved, or changed under its old name.
fn same_picture(now: Option<&Asset>, then: Option<&Asset>) -> bool {
    match (now, then) {
        (Some(now), Some(then)) => now.bytes().is_ok_and(|now| then.bytes().is_ok_and(|then| now == then)),
        _ => now.is_none() && then.is_none(),
    }
}
