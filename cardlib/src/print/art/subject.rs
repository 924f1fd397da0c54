//! What a generated picture shows: something that the card's name or its part in the game suggests.

use std::sync::LazyLock;

use super::figures::figures;
use crate::card::{Card, Colour, Kind};
use crate::input::loose_key;
use crate::print::drawing::Drawing;
use crate::print::random::Random;
use crate::print::template::is_attachment;

pub(super) struct Subject {
    pub class: String,
    cues: Vec<String>,
    pub figure: Drawing,
}

pub(super) static SUBJECTS: LazyLock<Vec<Subject>> = LazyLock::new(|| {
    let subject = |(id, figure): (String, Drawing)| {
        let mut words = id.split('.').map(str::to_owned);
        Subject { class: words.next().unwrap_or_default(), cues: words.collect(), figure }
    };
    figures(include_str!("subjects.svg")).into_iter().map(subject).collect()
});

const UNIT_CLASSES: [&str; 6] = ["infantry", "aircraft", "vehicle", "special", "kit", "unit"];

fn class(card: &Card) -> &'static str {
    let says = |word: &str| {
        card.text.as_bytes().windows(word.len()).any(|at| at.eq_ignore_ascii_case(word.as_bytes()))
    };
    let granted = card.grants.iter().find_map(|grant| grant.colour);
    match (card.kind, card.tier.and_then(|tier| tier.colour)) {
        (Kind::Unit, _) if card.energy == 0 && is_attachment(card) => "kit",
        (Kind::Unit, Some(Colour::Green) | None) => "infantry",
        (Kind::Unit, Some(Colour::Cyan)) => "aircraft",
        (Kind::Unit, Some(Colour::Yellow)) => "vehicle",
        (Kind::Unit, Some(Colour::Magenta)) => "special",
        _ if card.is_starting_building() => "post",
        _ if let Some(colour) = granted => colour.name(),
        _ if says("produces") => "mine",
        _ if card.damage > 0 => "gun",
        (_, colour) => colour.map_or("wall", Colour::name),
    }
}

/// A position in [`SUBJECTS`].
pub(super) fn choose(card: &Card, random: &mut Random) -> usize {
    let (class, name) = (class(card), loose_key(&card.name));
    let all = || SUBJECTS.iter().enumerate();
    // An aircraft is never drawn as a soldier, whatever it is called.
    let suits = |subject: &Subject| match (card.kind, &subject.class[..]) {
        (Kind::Unit, "infantry") => class != "aircraft" && class != "vehicle",
        (kind, class) => (kind == Kind::Unit) == UNIT_CLASSES.contains(&class),
    };
    // The last word of a name is most often the thing itself.
    let mut words = name.rsplit(|c: char| !c.is_alphabetic());
    let named = words.find_map(|word| {
        let fits = |cue: &&String| word.ends_with(&cue[..]) || cue.len() > 3 && word.starts_with(&cue[..]);
        let matched = |(at, subject): (usize, &Subject)| Some((subject.cues.iter().find(fits)?.len(), at));
        // The longest cue wins, so `mechanic` is not taken for `mech`.
        all().filter(|(_, subject)| suits(subject)).filter_map(matched).max().map(|(_, at)| at)
    });
    let of_class = || all().filter(|(_, subject)| subject.class == class);
    let roll = random.below(of_class().count());
    named.or_else(|| of_class().nth(roll).map(|(at, _)| at)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card::test_pool;

    #[test]
    fn the_subject_follows_the_name_or_else_the_role() {
        for (name, cue) in
            [("Tank", "tank"), ("Sniper", "sniper"), ("Glider", "glider"), ("Reef", "barracks")]
        {
            let mut card = test_pool().find(name).unwrap().clone();
            card.grants = vec!["green 2".parse().unwrap()];
            let subject = &SUBJECTS[choose(&card, &mut Random::named(name))];
            assert!(subject.cues.iter().any(|known| known == cue), "{name}: {:?}", subject.cues);
        }
    }
}
