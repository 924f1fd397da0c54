//! The wording that the judge can run, for a sentence that nearly has it.

use super::parse::{plain, read};

/// `N` stands for a number, `S` for one with a sign, and `a|b` for either word.
const CLAUSES: [&str; 13] = [
    "Unique",
    "Manage N",
    "Attach",
    "Attach to a unit|building",
    "Produces 1 extra resource",
    "Produces N extra resources",
    "This gets S damage|speed|energy",
    "The attached card gets S damage|speed|energy",
    "Your units|buildings get S damage|speed|energy",
    "Your green|cyan|yellow|magenta units|buildings get S damage|speed|energy",
    "Your units|buildings cost N less|more",
    "Your green|cyan|yellow|magenta units|buildings cost N less|more",
    "Cannot be shot while guarded",
];

const EFFECTS: [&str; 5] = [
    "Deal N damage to an engaged enemy unit|building|card",
    "Repair N energy on one of your units|buildings|cards",
    "This gets S damage|speed until end of turn",
    "Draw 1 card",
    "Draw N cards",
];

const NUMBER_WORDS: [&str; 6] = ["zero", "one", "two", "three", "four", "five"];

/// A sentence that the judge can run, if `free` is within a few slips of one.
pub(crate) fn near_miss(free: &str) -> Option<String> {
    // The longest form is shorter than this, and comparing is quadratic.
    if free.len() > 120 {
        return None;
    }
    let plain = plain(free).replace("can't", "cannot").replace("can’t", "cannot");
    let words: Vec<_> = plain.split([' ', ',', ':', '!']).filter(|word| !word.is_empty()).collect();
    let opens_with =
        |words: &[&str], keyword| words.first().is_some_and(|w| strsim::osa_distance(w, keyword) <= 2);
    let (mut prefix, mut words) = (String::new(), &words[..]);
    if opens_with(words, "efficient") {
        (prefix, words) = ("Efficient: ".into(), &words[1..]);
    }
    let mut forms = &CLAUSES[..];
    if opens_with(words, "ability") {
        prefix += &format!("Ability {}: ", figure(words.get(1)?)?);
        (forms, words) = (&EFFECTS, &words[2..]);
    }
    let typed = words.join(" ");
    let filled = forms.iter().filter_map(|form| fill(form, words));
    let (slips, best) =
        filled.map(|form| (strsim::osa_distance(&form.to_lowercase(), &typed), form)).min()?;
    let sentence = format!("{prefix}{best}");
    (slips * 3 <= best.len() && read(&sentence).is_some()).then(|| sentence + ".")
}

fn figure(word: &str) -> Option<i32> {
    word.parse().ok().or_else(|| (0..).zip(NUMBER_WORDS).find(|(_, name)| *name == word).map(|(n, _)| n))
}

/// `form` with the writer's own number and choices of word.
fn fill(form: &str, words: &[&str]) -> Option<String> {
    let number = words.iter().find_map(|word| figure(word));
    let slips = |choice: &&str| words.iter().map(|word| strsim::osa_distance(word, choice)).min();
    let filled = form.split(' ').map(|part| match part {
        "1" => (number.unwrap_or(1) == 1).then(|| part.to_owned()),
        "N" => number
            .filter(|&n| n != 1 || !form.ends_with('s') || form.contains('|'))
            .map(|n| n.abs().to_string()),
        "S" => number.map(|n| format!("{n:+}")),
        _ if part.contains('|') => {
            part.split('|').min_by_key(slips).filter(|c| slips(c) <= Some(2)).map(String::from)
        }
        _ => Some(part.to_owned()),
    });
    Some(filled.collect::<Option<Vec<_>>>()?.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_the_wording_with_the_writers_figures() {
        for (written, meant) in [
            ("Produce 2 extra resources", "Produces 2 extra resources."),
            ("Your cyan units gain +2 speed", "Your cyan units get +2 speed."),
            ("Uniqe", "Unique."),
            ("Can't be shot when guarded", "Cannot be shot while guarded."),
            ("Ability 2: Draw a card", "Ability 2: Draw 1 card."),
            ("Efficent: this gets 1 damage", "Efficient: This gets +1 damage."),
            (
                "Ability 3: Deal 2 damage to an enemy building",
                "Ability 3: Deal 2 damage to an engaged enemy building.",
            ),
        ] {
            assert_eq!(near_miss(written).as_deref(), Some(meant));
        }
    }

    #[test]
    fn leaves_real_free_text_alone() {
        assert_eq!(near_miss("When the moon is full, this may do as it pleases"), None);
        assert_eq!(near_miss("Ability 1: Look at the top 3 cards of any deck"), None);
    }
}
