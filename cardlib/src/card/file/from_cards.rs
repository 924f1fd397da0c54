//! Building a set from values in memory. They pass the same checks as the cards of a file.

use super::builder::SetBuilder;
use super::entry::{Entry, Node, Pair, Value};
use super::field::{CARD_FIELDS, CardField, FieldValue};
use super::pictures::Pictures;
use crate::card::{Card, CardSet, Faction, Keyword, Origin};
use crate::report::{Faults, Place};

impl CardSet {
    /// A set of these cards, with the factions' looks and the keywords that they use, if any.
    /// Verdicts and printed sheets call it `name`.
    ///
    /// ```
    /// use cardlib::card::{Card, CardSet};
    ///
    /// let mut medic = Card::default();
    /// (medic.name, medic.faction, medic.energy) = ("Medic".into(), "Iron".into(), 2);
    /// let set = CardSet::from_cards("my cards", &[medic.clone()], &[], &[])?;
    /// assert_eq!(set.find("medic")?.energy, 2);
    ///
    /// let faults = CardSet::from_cards("my cards", &[medic.clone(), medic], &[], &[]).unwrap_err();
    /// assert!(faults.to_string().contains("the name `Medic` is used twice"));
    /// # Ok::<(), cardlib::report::Faults>(())
    /// ```
    ///
    /// # Errors
    /// Whatever would be a fault in a card file. A fault's line is the item's place in its list, from 1.
    pub fn from_cards(
        name: &str,
        cards: &[Card],
        factions: &[Faction],
        keywords: &[Keyword],
    ) -> Result<Self, Faults> {
        let mut builder = SetBuilder::default();
        builder.reserve(cards.len(), Place::in_file(name))?;
        for (line, faction) in (1..).zip(factions) {
            let fields = [
                (CardField::Faction, &*faction.name),
                (CardField::Color, faction.color.as_deref().unwrap_or("")),
            ];
            let fields = fields.map(|(field, value)| (field, text(value))).into();
            with_entry(name, line, fields, Vec::new(), |entry| builder.add_faction(entry));
        }
        for (line, keyword) in (1..).zip(keywords) {
            let fields = [
                (CardField::Name, &keyword.name),
                (CardField::Means, &keyword.means),
                (CardField::Reminder, &keyword.reminder),
            ];
            let fields = fields.map(|(field, value)| (field, text(value))).into();
            with_entry(name, line, fields, Vec::new(), |entry| builder.add_keyword(entry));
        }
        let file = name.into();
        for (line, card) in (1..).zip(cards) {
            let fields = CARD_FIELDS.into_iter().filter(|(_, field)| *field != CardField::Art);
            let fields = fields.map(|(_, field)| (field, node(field.of(card)))).collect();
            let extra = card.extra.iter().map(|(key, value)| Pair {
                key: key.into(),
                key_at: 0..0,
                node: text(value),
            });
            with_entry(name, line, fields, extra.collect(), |entry| builder.add_card(entry, &file, line));
        }
        // Pictures have been found already, so they are carried over and not looked for again.
        let mut set = builder.finish(Origin::Files(vec![name.into()]))?;
        set.copy_pictures(cards, factions);
        Ok(set)
    }
}

fn with_entry(
    name: &str,
    line: u32,
    fields: Vec<(CardField, Node<'_>)>,
    extra: Vec<Pair<'_>>,
    add: impl FnOnce(&Entry<'_>),
) {
    let place = |_: &_| Place { line: Some(line), ..Place::in_file(name) };
    add(&Entry { at: 0..0, fields, extra, place: &place, pictures: &Pictures::in_memory("".as_ref(), &[]) });
}

fn text(text: impl Into<String>) -> Node<'static> {
    Node { at: 0..0, value: Value::Text(text.into().into()) }
}

fn node(value: FieldValue) -> Node<'static> {
    match value {
        FieldValue::Number(number) => text(number.to_string()),
        FieldValue::Text(value) => text(value),
        FieldValue::List(items) => {
            Node { at: 0..0, value: Value::List(items.into_iter().map(text).collect()) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card::test_case;

    #[test]
    fn a_set_is_rebuilt_whole_from_its_values() {
        for file in ["cards.toml", "../released/catalog-1/cards.toml", "../released/files-2/cards.toml"] {
            let read = CardSet::read(&[test_case(file)]).unwrap();
            let built = CardSet::from_cards("copy", read.cards(), read.factions(), read.keywords()).unwrap();
            assert_eq!(
                (built.cards(), built.factions(), built.keywords()),
                (read.cards(), read.factions(), read.keywords())
            );
        }
    }

    #[test]
    fn values_that_no_file_could_hold_are_refused() {
        let card = Card { name: "Ogre".into(), cost: 200, ..Card::default() };
        let faults = CardSet::from_cards("mine", &[card], &[], &[]).unwrap_err();
        assert_eq!(Vec::from_iter(faults.iter().map(|fault| fault.place().to_string())), ["mine:1"; 2]);
        assert!(CardSet::from_cards("mine", &[], &[], &[]).is_err());
    }
}
