use super::generate::Generator;
use super::*;
use crate::card::{Card, CardId, CardSet, Keyword, Origin, test_case};
use crate::chance::Chance;
use crate::input::Source;

fn set(kind: Kind, text: &str) -> CardSet {
    let card =
        |name: &str, kind, text: &str| Card { name: name.into(), kind, text: text.into(), ..Card::default() };
    CardSet::new(
        vec![card("Old Sentry", kind, text), card("Mite", Kind::Unit, "")],
        Vec::new(),
        Origin::Starter,
    )
}

fn read(kind: Kind, text: &str) -> Text {
    set(kind, text).text(CardId(0)).clone()
}

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("ROUT_TREES").map_or(usual, |trees| trees.parse().unwrap())
}

/// Each line is `u` or `b` for the card's kind, its text, `=>`, and how it is read or `unread`.
#[test]
fn wordings_are_read_as_they_are_meant() {
    let (cases, mut wrong) = (Source::read(&test_case("wordings.txt")).unwrap(), Vec::new());
    for line in cases.text().lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (text, meant) = line[2..].split_once(" => ").unwrap();
        let kind = if line.starts_with('b') { Kind::Building } else { Kind::Unit };
        let found = read(kind, text);
        let said = if found.unread.is_empty() { found.read_as().join(" ") } else { "unread".into() };
        // Saved games rest on the standard wording, so it must go on meaning the same.
        if said != meant || meant != "unread" && read(kind, meant).clauses != found.clauses {
            wrong.push(format!("{line}\n  is {said}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_standard_wording_reads_back_as_the_same_tree() {
    let mut wrong = Vec::new();
    for seed in seeds(600) {
        let clause = Generator(Chance::new(seed)).clause();
        let words = wording::clause(&clause);
        let text = read([Kind::Unit, Kind::Building][seed as usize % 2], &words);
        if text.clauses != [clause] || !text.unread.is_empty() {
            wrong.push(format!(
                "{words}\n  is {:?} {:?}",
                text.read_as(),
                text.unread.first().map(|unread| unread.stopped(&words))
            ));
        }
    }
    assert!(wrong.is_empty(), "{}: {}", wrong.len(), wrong.join("\n"));
}

/// Words that the standard wording adds only to read well, or that repeat what is understood without them.
const FILLERS: &str = "the a an of to at on card cards unit units this then is are that has have get gets its their may \
    each by from for resource resources time times limit use only while when ability deal deals damage energy token \
    tokens back owner's your you friendly choose one extra clash turn step do stone or can space";

/// Words that mean something elsewhere, each with the phrase in which the rest already says it.
const REDUNDANT: [(&str, &str); 5] = [
    ("other", "other card."),
    ("would", "would be"),
    ("cost", "manage cost"),
    ("with", "with cost"),
    ("also", "also deals"),
];

#[test]
fn no_meaningful_word_is_passed_over() {
    let (mut wrong, mut tried) = (Vec::new(), 0);
    for seed in seeds(120) {
        let clause = Generator(Chance::new(seed)).clause();
        let sentence = wording::clause(&clause);
        let words: Vec<_> = sentence.split(' ').collect();
        for (at, word) in words.iter().enumerate() {
            let bare = word.trim_matches([',', '.', ':', ';', '"']);
            let pair = words[at.saturating_sub(1)..(at + 2).min(words.len())].join(" ");
            if REDUNDANT.iter().any(|(spare, phrase)| *spare == bare && pair.contains(phrase))
                || FILLERS.split_whitespace().any(|filler| filler.eq_ignore_ascii_case(bare))
            {
                continue;
            }
            let shorter = [&words[..at], &[&word.replacen(bare, "", 1)], &words[at + 1..]].concat().join(" ");
            let text = read(Kind::Unit, &shorter);
            tried += 1;
            if text.unread.is_empty() && text.clauses == [clause.clone()] {
                wrong.push(format!("`{word}` in {sentence}"));
            }
        }
    }
    assert!(wrong.is_empty() && tried > 500, "{tried} tried: {}", wrong.join("\n"));
}

#[test]
fn a_strange_word_anywhere_makes_a_sentence_unread() {
    for seed in seeds(60) {
        let sentence = Generator(Chance::new(seed)).sentence();
        for (at, _) in sentence.match_indices(' ') {
            let longer = format!("{} sometimes{}", &sentence[..at], &sentence[at..]);
            // A counter may have any name.
            let is_name = sentence[at..].starts_with(" counter");
            assert!(is_name || !read(Kind::Unit, &longer).unread.is_empty(), "{longer}");
        }
    }
}

/// The figures in `docs/card-text.md` come from these sets.
#[test]
fn most_cards_of_each_sample_set_run_and_read_back() {
    let folders = ["text", "voices"].into_iter().flat_map(|folder| test_case(folder).read_dir().unwrap());
    let mut files: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|ending| ending == "csv"));
    let (mut with_text, mut run, mut wrong) = (0, 0, Vec::new());
    for path in files {
        let mut reader = crate::card::CardFiles::default();
        reader.add_stream("set.csv", &std::fs::read(&path).unwrap()[..]);
        let cards = reader.finish().unwrap();
        for id in cards.ids().filter(|&id| !cards[id].text.is_empty()) {
            let text = cards.text(id);
            let again = Text::read_as_if(&text.read_as().join("\n"), &cards[id], &cards);
            if again.clauses != text.clauses || !again.unread.is_empty() {
                wrong.push(format!("{}: {:?} is {:?}", cards[id].name, text.read_as(), again.read_as()));
            }
            (with_text, run) = (with_text + 1, run + u32::from(text.unread.is_empty()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(with_text > 1600 && run * 100 >= with_text * 65, "{run} of {with_text}");
}

#[test]
fn long_and_tangled_text_is_read_within_its_fuel() {
    let tangles = [
        "you may ",
        "if you do, ",
        "each unit that is engaged with ",
        "(",
        "a, ",
        "\"",
        "+1/",
        "When this dies, ",
    ];
    for tangle in tangles {
        for times in [18, 400] {
            assert!(
                !read(Kind::Unit, &format!("Ability 1: {}", tangle.repeat(times))).unread.is_empty(),
                "{tangle}"
            );
        }
    }
}

#[test]
fn a_keyword_may_stand_for_sentences_a_trigger_or_an_effect() {
    let keyword =
        |name: &str, means: &str| Keyword { name: name.into(), means: means.into(), ..Keyword::default() };
    let keywords = vec![
        keyword("Armor N", "This takes N less damage from each shot."),
        keyword("Muster:", "When you buy this"),
        keyword("forage N", "gain N resources"),
    ];
    let cards = set(Kind::Unit, "Armor 2. Muster: forage 3.").with_keywords(keywords);
    assert!(faults(&cards).or(()).is_ok());
    assert_eq!(
        cards.text(CardId(0)).read_as(),
        [
            "\"Armor\" 2 (This card takes 2 less damage from shots.).",
            "When this card is bought, gain 3 resources."
        ]
    );
    for (name, means, cause) in [
        ("Echo", "This has Echo.", "refers to itself"),
        ("Odd", "It sings.", "`sings`"),
        ("Tough", "This gets +N energy.", "no N"),
    ] {
        let found = faults(&set(Kind::Unit, "").with_keywords(vec![keyword(name, means)])).to_string();
        assert!(found.contains(cause), "{found}");
    }
}

#[test]
fn a_near_miss_is_a_wording_that_runs() {
    for (text, meant) in [
        ("This gets +1 damge.", "This card gets +1 damage."),
        ("When this dies, gleefully draw a card.", "When this card is destroyed, draw 1 card."),
    ] {
        let cards = set(Kind::Unit, text);
        let unread = &cards.text(CardId(0)).unread[0];
        assert_eq!(near_miss(text, unread, &cards[CardId(0)], &cards).as_deref(), Some(meant));
    }
}

#[test]
fn a_near_miss_leaves_out_no_word_that_could_be_part_of_the_rule() {
    for text in [
        "When you buy this, you may not draw a card.",
        "Never gets +2 damage against buildings.",
        "When you buy this, your rival draws a card.",
        "When you buy this, look at the top three cards of your deck and put one of them in your hand.",
        "If not, recycle it.",
    ] {
        let cards = set(Kind::Unit, text);
        let unread = &cards.text(CardId(0)).unread[0];
        assert_eq!(near_miss(text, unread, &cards[CardId(0)], &cards), None, "{text}");
    }
}

#[test]
fn a_name_before_a_flat_bonus_is_not_passed_over() {
    let text =
        read(Kind::Unit, "Volley: +1 damage against infantry. Brace: Takes 1 less damage. Alone: +2 damage.");
    assert_eq!((text.clauses.len(), &*text.unread[0].written), (2, "Alone: +2 damage"));
}

#[test]
fn an_undefined_keyword_is_called_one_and_leaves_the_next_sentence_alone() {
    let text = read(Kind::Unit, "Rush. Draw a card when it dies.");
    assert_eq!(text.read_as(), ["When this card is destroyed, draw 1 card."]);
    assert!(text.unread[0].stopping_point("").contains("keyword"));
}
