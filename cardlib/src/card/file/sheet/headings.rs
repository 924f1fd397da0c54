//! The headings that other games and tools give to a card's fields.

use crate::card::file::field::{CardField, spelling};

/// For each field, the likeliest heading comes first. One counts only in a sheet that lacks the usual heading.
#[rustfmt::skip]
pub(super) const COMMON_HEADINGS: [(CardField, &[&str]); 12] = [
    (CardField::Name, &["name", "card name", "title", "card title", "unit name", "building name", "names", "unit", "building"]),
    (CardField::Kind, &["kind", "type", "card kind", "category", "deck"]),
    (CardField::Faction, &["faction", "faction name", "factions", "army", "race", "clan", "nation", "house", "side", "team"]),
    (CardField::Cost, &[
        "cost", "card cost", "resource cost", "build cost", "play cost", "mana cost", "gold cost", "costs", "price",
        "mana", "cmc",
    ]),
    (CardField::Damage, &[
        "damage", "dmg", "dam", "attack", "atk", "att", "attack damage", "attack power", "attack value", "firepower",
        "power", "pow", "strength", "str",
    ]),
    (CardField::Speed, &["speed", "spd", "move", "movement", "mov", "mv", "move speed"]),
    (CardField::Energy, &[
        "energy", "hp", "health", "hit points", "hitpoints", "health points", "max hp", "life", "toughness", "hull",
        "durability", "defense", "defence", "def",
    ]),
    (CardField::Tier, &["tier", "tech tier"]),
    (CardField::Grants, &["grants", "grants tier", "unlocks"]),
    (CardField::Text, &[
        "text", "rules text", "rule text", "game text", "oracle text", "effect text", "ability text", "effect",
        "effects", "card effect", "ability", "abilities", "special ability", "special rules", "rule", "description",
        "card description", "desc",
    ]),
    (CardField::Flavor, &["flavor", "flavor text", "lore", "fluff"]),
    (CardField::Art, &[
        "art", "art file", "art path", "card art", "image", "image file", "image path", "image name", "card image",
        "img", "picture", "pic", "illustration",
    ]),
];

/// The field that a heading may stand for, and its rank among that field's headings, from 0.
///
/// Symbols and words in brackets do not count, so `Cost (gold)` is `cost`. `Energy/HP` counts, since both halves
/// agree. Text may be in numbered columns, such as `Ability 1` and `Ability 2`, which have the same rank.
pub(super) fn guess(heading: &str) -> Option<(CardField, usize)> {
    let heading = spelling(heading.split(['(', '[']).next().unwrap_or_default());
    let mut halves = heading.split('/').map(|half| {
        let words: Vec<_> = half.split(|c: char| !c.is_alphanumeric() && !"#%+".contains(c)).collect();
        let name = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        COMMON_HEADINGS.into_iter().find_map(|(field, known)| {
            let name = if field == CardField::Text { unnumbered } else { &name };
            Some((field, known.iter().position(|known| *known == name)?))
        })
    });
    let (field, rank) = halves.next()??;
    halves.all(|other| other.is_some_and(|(other, _)| other == field)).then_some((field, rank))
}
