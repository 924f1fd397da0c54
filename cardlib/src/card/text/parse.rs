//! From printed words to clauses.

use super::{Clause, Effect, Group, Sentence, Stat, Text, Whom};
use crate::card::{Colour, Kind};

impl Text {
    pub fn parse(printed: &str) -> Self {
        let mut text = Self::default();
        for written in sentences(printed) {
            match read(&written) {
                Some(sentence) => text.sentences.push(sentence),
                None => {
                    let plain = plain(&written);
                    if plain.split_whitespace().find(|word| !["efficient", ":"].contains(word))
                        == Some("ability")
                    {
                        text.free_abilities.push(text.ability_count());
                    }
                    text.free.push(written);
                }
            }
        }
        text
    }
}

/// The sentences, without their reminders.
fn sentences(printed: &str) -> Vec<String> {
    let mut kept = String::new();
    let mut open = Vec::new();
    for c in printed.chars() {
        match c {
            // A bracket that never closes hides nothing.
            '(' => open.push(kept.len()),
            ')' if let Some(start) = open.pop() => {
                kept.truncate(start);
                continue;
            }
            _ => {}
        }
        kept.push(c);
    }
    let mut sentences = vec![String::new()];
    for (at, c) in kept.char_indices() {
        let decimal = || kept[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        match sentences.last_mut() {
            Some(sentence) if c != '\n' && (c != '.' || decimal()) => sentence.push(c),
            _ => sentences.push(String::new()),
        }
    }
    let tidy = |sentence: String| sentence.split_whitespace().collect::<Vec<_>>().join(" ");
    sentences.into_iter().map(tidy).filter(|sentence| !sentence.is_empty()).collect()
}

/// Lower case, with each pip as the word that it stands for.
pub(super) fn plain(sentence: &str) -> String {
    sentence.to_lowercase().replace(['{', '}'], " ").replace(['−', '–'], "-").replace(':', " : ")
}

pub(super) fn read(sentence: &str) -> Option<Sentence> {
    let plain = plain(sentence);
    match &plain.split_whitespace().collect::<Vec<_>>()[..] {
        ["efficient", ":", rest @ ..] => {
            // Both are settled when a card is bought, before it has a building to look at.
            let says = clause(rest).filter(|says| !matches!(says, Clause::Unique | Clause::Attach(_)))?;
            Some(Sentence { efficient: true, says })
        }
        words => Some(Sentence { efficient: false, says: clause(words)? }),
    }
}

fn clause(words: &[&str]) -> Option<Clause> {
    let bonus = |to, amount, word| Some(Clause::Bonus { to, stat: stat(word)?, amount: signed(amount)? });
    match words {
        ["unique"] => Some(Clause::Unique),
        ["manage", cost] => Some(Clause::Manage(number(cost)?)),
        ["attach"] => Some(Clause::Attach(None)),
        ["attach", "to", "a", "unit"] => Some(Clause::Attach(Some(Kind::Unit))),
        ["attach", "to", "a", "building"] => Some(Clause::Attach(Some(Kind::Building))),
        ["ability", cost, ":", rest @ ..] => {
            Some(Clause::Ability { cost: number(cost)?, effect: effect(rest)? })
        }
        ["produces", extra, "extra", "resource" | "resources"] => Some(Clause::Produces(number(extra)?)),
        ["this", "gets", amount, stat] => bonus(Whom::This, amount, stat),
        ["the", "attached", "card", "gets", amount, stat] => bonus(Whom::Host, amount, stat),
        ["your", whom @ .., "get", amount, stat] => bonus(Whom::Yours(group(whom)?), amount, stat),
        ["your", whom @ .., "cost", amount, way @ ("less" | "more")] => {
            let amount = i8::try_from(number(amount)?).ok()?;
            Some(Clause::Cost { of: group(whom)?, change: if *way == "less" { -amount } else { amount } })
        }
        ["cannot", "be", "shot", "while", "guarded"] => Some(Clause::CannotBeShotWhileGuarded),
        _ => None,
    }
}

fn effect(words: &[&str]) -> Option<Effect> {
    let kind = |word: &str| match word {
        "unit" => Some(Some(Kind::Unit)),
        "building" => Some(Some(Kind::Building)),
        "card" => Some(None),
        _ => None,
    };
    match words {
        ["deal", damage, "damage", "to", "an", "engaged", "enemy", to] => {
            Some(Effect::Deal { damage: number(damage)?, to: kind(to)? })
        }
        ["repair", energy, "energy", "on", "one", "of", "your", on] => {
            Some(Effect::Repair { energy: number(energy)?, on: kind(on.strip_suffix('s')?)? })
        }
        ["this", "gets", amount, word @ ("damage" | "speed"), "until", "end", "of", "turn"] => {
            Some(Effect::Boost { stat: stat(word)?, amount: signed(amount)? })
        }
        ["draw", cards, "card" | "cards"] => Some(Effect::Draw(number(cards)?)),
        _ => None,
    }
}

fn group(words: &[&str]) -> Option<Group> {
    let (colour, noun) = match words {
        [noun] => (None, noun),
        [colour, noun] => (Some(Colour::named(colour)?), noun),
        _ => return None,
    };
    let kind =
        [Kind::Unit, Kind::Building].into_iter().find(|kind| noun.strip_suffix('s') == Some(kind.noun()))?;
    Some(Group { colour, kind })
}

fn stat(word: &str) -> Option<Stat> {
    match word {
        "damage" => Some(Stat::Damage),
        "speed" => Some(Stat::Speed),
        "energy" => Some(Stat::Energy),
        _ => None,
    }
}

fn number(word: &str) -> Option<u8> {
    word.parse().ok().filter(|&number| number <= 99 && !word.starts_with('+'))
}

fn signed(word: &str) -> Option<i8> {
    word.parse().ok().filter(|number| (-99..=99).contains(number) && word.starts_with(['+', '-']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_reminders_and_pips_change_nothing() {
        let plain = Text::parse("Unique. Efficient: Your green units get -1 damage.\nManage 2");
        assert_eq!(plain.sentences.len(), 3);
        assert_eq!(
            Text::parse(
                "UNIQUE (Just one. Really.)\nefficient : your {green} units get −1{damage}. Manage 2."
            ),
            plain
        );
    }

    #[test]
    fn an_ability_may_be_efficient() {
        let text = Text::parse("Efficient: Ability 1: Deal 2 damage to an engaged enemy card.");
        assert_eq!(text.abilities().collect::<Vec<_>>(), [(true, 1, Effect::Deal { damage: 2, to: None })]);
        assert_eq!(text.keywords(), ["Ability", "Efficient"]);
    }

    #[test]
    fn anything_else_is_free_text() {
        for written in [
            "This gets 1 damage",
            "This gets +1 damage until end of turn",
            "Ability 1: This gets +1 energy until end of turn",
            "Manage 1.5",
            "Your green 2 units get +1 speed",
            "Unique (unless it rains",
            "Draw 1 card",
        ] {
            let text = Text::parse(written);
            assert_eq!((text.sentences.len(), &text.free[..]), (0, &[written.to_owned()][..]));
        }
    }
}
