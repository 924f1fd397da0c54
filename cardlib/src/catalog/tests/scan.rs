//! Both indexes against a plain scan of the cards, on seeded random queries.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::*;
use crate::card::Card;

/// Each word, and the stem that it shares with others.
const WORDS: [(&str, &str); 10] = [
    ("repair", "repair"),
    ("repairs", "repair"),
    ("repairing", "repair"),
    ("repay", "repay"),
    ("shield", "shield"),
    ("shields", "shield"),
    ("ship", "ship"),
    ("wall", "wall"),
    ("ally", "ally"),
    ("allies", "ally"),
];
const TIERS: [&str; 5] = ["green 1", "green 2", "cyan 1", "cyan 3", "magenta 2"];
const SIGNS: [&str; 7] = [":", "=", "!=", "<", "<=", ">", ">="];

type Check = Box<dyn Fn(&Card) -> bool>;

struct Generator(ChaCha8Rng);

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn words(&mut self, most: usize) -> String {
        (0..self.below(most + 1)).map(|_| self.pick(&WORDS).0).collect::<Vec<_>>().join(" ")
    }

    fn row(&mut self, number: usize) -> String {
        let (name, text, flavor) = (self.words(2), self.words(6), self.words(2));
        let (kind, faction) = (self.pick(&["unit", "building"]), self.pick(&["Iron", "Ironclad", "Tide"]));
        let (cost, damage, tier, grant) =
            (self.below(6), self.below(6), self.pick(&TIERS), self.pick(&TIERS));
        let keyword = self.pick(&["", "", ". Unique."]);
        format!("{name} {number}|{kind}|{faction}|{cost}|{damage}|{tier}|{grant}|{text}{keyword}|{flavor}\n")
    }

    fn query(&mut self, depth: usize) -> (String, Check) {
        let choice = self.below(if depth == 0 { 1 } else { 5 });
        if choice < 2 {
            return if self.below(2) == 0 { self.wording() } else { self.filter() };
        }
        let ((a, first), (b, second)) = (self.query(depth - 1), self.query(depth - 1));
        match choice {
            2 => (format!("{a} {b}"), Box::new(move |card| first(card) && second(card))),
            3 => (format!("({a} or {b})"), Box::new(move |card| first(card) || second(card))),
            _ => (format!("-({a})"), Box::new(move |card| !first(card))),
        }
    }

    fn wording(&mut self) -> (String, Check) {
        let (field, (word, stem), next) = (self.below(4), self.pick(&WORDS), self.pick(&WORDS).0);
        let form = self.below(3);
        let holds = move |text: &str| {
            let words: Vec<_> = text.split([' ', '.']).collect();
            match form {
                0 => words.iter().any(|word| WORDS.contains(&(word, stem))),
                1 => words.iter().any(|other| other.starts_with(&word[..3])),
                _ => words.windows(2).any(|pair| pair == [word, next]),
            }
        };
        let typed = [word.to_uppercase(), format!("{}*", &word[..3]), format!("\"{word} {next}\"")];
        let check = move |card: &Card| {
            let mut parts = [&card.name, &card.text, &card.flavor].into_iter().enumerate();
            parts.any(|(part, text)| (field == 3 || field == part) && holds(text))
        };
        (format!("{}{}", ["name:", "text:", "flavor:", ""][field], typed[form]), Box::new(check))
    }

    fn filter(&mut self) -> (String, Check) {
        let (sign, number, tier) = (self.pick(&SIGNS), self.below(6) as u8, self.pick(&TIERS));
        let compare = move |a: u8, b: u8| match sign {
            "!=" => a != b,
            _ => {
                a < b && sign.contains('<')
                    || a > b && sign.contains('>')
                    || a == b && sign.contains([':', '='])
            }
        };
        let (colour, joined) = (tier.split(' ').next().unwrap(), tier.replace(' ', ""));
        match self.below(9) {
            0 => (format!("cost{sign}{number}"), Box::new(move |card| compare(card.cost, number))),
            1 => (format!("damage{sign}cost"), Box::new(move |card| compare(card.damage, card.cost))),
            2 => (format!("damage:{number}..5"), Box::new(move |card| card.damage >= number)),
            3 => (
                format!("tier{sign}{number}"),
                Box::new(move |card| compare(card.tier.unwrap().number, number)),
            ),
            4 => (
                format!("tier:{colour}"),
                Box::new(move |card| card.tier.unwrap().to_string().starts_with(colour)),
            ),
            5 => (format!("grants:{joined}"), Box::new(move |card| card.grants[0].to_string() == tier)),
            6 => ("f:iron".into(), Box::new(|card| card.faction == "Iron")),
            7 => ("kw:unique".into(), Box::new(|card| card.text.contains("Unique"))),
            _ => ("kind:unit".into(), Box::new(|card| card.kind.to_string() == "unit")),
        }
    }
}

#[test]
fn both_indexes_agree_with_a_plain_scan() {
    let mut generator = Generator(ChaCha8Rng::seed_from_u64(4));
    let rows: String = (0..400).map(|number| generator.row(number)).collect();
    let set = cards(&format!("name|kind|faction|cost|damage|tier|grants|text|flavor\n{rows}"));
    let home = tempfile::tempdir().unwrap();
    import(&set, home.path(), false);
    let (catalog, finder, mut telling) = (open(home.path()), Finder::new(set.clone()), 0);
    for _ in 0..200 {
        let (query, check) = generator.query(3);
        let sort = generator.pick(&[Sort::Relevance, Sort::Relevance, Sort::Faction, Sort::Tier]);
        let listing = Listing { sort, ..Listing::default() };
        let found = finder.search(&query, listing).unwrap();
        let stored =
            catalog.search(catalog.latest(), &query, Listing { limit: Some(25), ..listing }).unwrap();
        assert_eq!(
            (stored.total, &stored.cards[..]),
            (found.total, &found.cards[..found.total.min(25)]),
            "{query}"
        );
        let mut scanned: Vec<_> =
            set.cards().iter().filter(|card| check(card)).map(|card| &card.name).collect();
        let mut listed = names(&found);
        scanned.sort_unstable();
        listed.sort_unstable();
        assert_eq!(scanned, listed, "{query}");
        telling += usize::from((1..400).contains(&found.total));
    }
    assert!(telling > 150, "only {telling} queries found some cards but not all");
}
