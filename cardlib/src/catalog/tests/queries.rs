//! The query language, case by case.

use std::sync::LazyLock;

use super::*;

const SHEET: &str = "\
name|kind|faction|cost|damage|energy|tier|grants|text|flavor|formerly
Shield Wall|building|Iron|3|0|6|G1|G2|Unique.||Palisade
A Wall of Shields|unit|Iron Legion|2|3|1|G2||Repairs a unit.|
Medic|unit|Iron|1|0|2|G1||Ability 1: Repair 2 energy on one of your units.|Behind the shield wall.
Mark 1.0|unit|Tide|4|2|2|C1|C2 Y1|This gets +1 damage.|
Mark 2.0|unit|Tide|5|2|3|C2||This gets −1 damage.|
Æther Élan|building|Tide|0|0|4|0|C1||
Wolf Banner|banner|Iron|||||||
";

const AWKWARD: [&str; 19] = [
    "Man-at-Arms",
    "Ximena, Captain of the Tide",
    "One with Nothing",
    "Or Else",
    "Now or Never",
    "419: Amoral Scammer",
    "Speed: Demon",
    "Dragon:King",
    "« Skids » O'Toole",
    "Ayla “Bios” Rahim",
    "12\" Gun",
    "realloc()",
    "-Minus",
    "!Bang",
    "*Star",
    "E=mc2",
    "???",
    "Côte",
    "Cote",
];

static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(cards(SHEET)));

fn find(query: &str) -> Found {
    FINDER.search(query, Listing::default()).unwrap()
}

#[test]
fn the_query_table() {
    for (query, expected) in [
        ("shield wall", "Shield Wall,A Wall of Shields,Medic"),
        ("wall shield cost>1", "Shield Wall,A Wall of Shields"),
        ("“shield wall”", "Shield Wall,Medic"),
        ("shi* -name:of", "Shield Wall,Medic"),
        ("repairs", "A Wall of Shields,Medic"),
        ("repair", "Medic,A Wall of Shields"),
        ("\"repairs\"", "A Wall of Shields"),
        ("flavor:wall", "Medic"),
        ("AETHER elan", "Æther Élan"),
        ("Mark 2.0", "Mark 2.0"),
        ("\"+1 damage\"", "Mark 1.0"),
        ("\"-1 damage\"", "Mark 2.0"),
        ("-1 damage", "Mark 2.0"),
        ("\"1 damage\"", "Mark 1.0,Mark 2.0"),
        ("k:banner", "Wolf Banner"),
        ("f:iron kind:units", "Medic"),
        ("f:legion", "A Wall of Shields"),
        ("faction!=tide kind!=unit", "Shield Wall,Wolf Banner"),
        ("kw:unique or keyword:ability", "Medic,Shield Wall"),
        ("tier:cyan", "Mark 1.0,Mark 2.0"),
        ("tier:green2", "A Wall of Shields"),
        ("tier:\"green 2\"", "A Wall of Shields"),
        ("tier:green 2", "A Wall of Shields"),
        ("tier>=2", "A Wall of Shields,Mark 2.0"),
        ("tier<1", "Æther Élan"),
        ("grants:cyan1", "Æther Élan"),
        ("grants:yellow2", ""),
        ("grants:any -grants:c", "Shield Wall"),
        ("cost:2..4", "A Wall of Shields,Mark 1.0,Shield Wall"),
        ("cost >= 5", "Mark 2.0"),
        ("damage>energy", "A Wall of Shields"),
        ("medic or mark cost=4", "Medic,Mark 1.0"),
        ("(medic OR mark) and cost:4..", "Mark 1.0,Mark 2.0"),
        ("-(k:unit or f:tide)", "Shield Wall,Wolf Banner"),
        ("!\"shield wall\"", "Shield Wall"),
        ("!shield", ""),
    ] {
        let found = find(query);
        assert_eq!(names(&found).join(","), expected, "{query}");
        assert_eq!(found.query.found_in(FINDER.cards()).len(), found.total, "{query}");
    }
}

#[test]
fn any_name_finds_its_card_first() {
    let rows =
        AWKWARD.map(|name| format!("{name}\tunit\tIron\t\nDecoy {name} A\tunit\tIron\t{name} {name}\n"));
    let finder = Finder::new(cards(&format!("name\tkind\tfaction\ttext\n{}", rows.concat())));
    for name in AWKWARD {
        for typed in [name.to_owned(), format!(" {} ", name.to_uppercase().replace('\'', "’"))] {
            assert_eq!(names(&finder.search(&typed, Listing::default()).unwrap())[0], name);
        }
    }
    assert_eq!(names(&finder.search("Man-at-Arms kind:unit", Listing::default()).unwrap())[0], "Man-at-Arms");
}

#[test]
fn a_former_name_finds_the_card_with_a_note() {
    for query in ["palisade", "!Palisade cost:3"] {
        let found = find(query);
        assert_eq!(names(&found), ["Shield Wall"]);
        assert_eq!(found.notes[0].message(), "`Palisade` is now called Shield Wall");
    }
}

#[test]
fn the_designers_own_columns_are_searched_in_both_indexes() {
    let set = cards(
        "name|kind|faction|Rarity|Set Name|HP max|extra.cost|tags\nA|unit|Iron|Rare|First Light|007|9|red, fast\n\
        B|unit|Iron|super rare|Dusk|2.5||reddish\nC|unit|Iron|Commun é|Dusk|25%\nD|unit|Iron\n",
    );
    let home = tempfile::tempdir().unwrap();
    import(&set, home.path(), false);
    let (catalog, finder) = (open(home.path()), Finder::new(set));
    let both = |query: &str| {
        [
            finder.search(query, Listing::default()),
            catalog.search(catalog.latest(), query, Listing::default()),
        ]
    };
    for (query, expected) in [
        ("rarity:rare", "A"),
        ("Extra.RARITY=\"Super Rare\"", "B"),
        ("rarity:super", "B"),
        ("rarity: comm*", "C"),
        ("rarity:\"commun e\"", "C"),
        ("rarity!=rare", "B,C,D"),
        ("-rarity:any", "D"),
        ("rarity:none or tags:red", "A,D"),
        ("set_name:dusk -set-name:light", "B,C"),
        ("hp_max:7", "A"),
        ("hp_max>2.5", "A,C"),
        ("hpmax:2..7", "A,B"),
        ("extra.cost:9 cost:0", "A"),
        ("rarity:mythic", ""),
    ] {
        both(query)
            .into_iter()
            .for_each(|found| assert_eq!(names(&found.unwrap()).join(","), expected, "{query}"));
    }
    for (query, said) in [
        ("rarty:rare", "did you mean `rarity`?"),
        ("extra.artist:ann", "no card has an extra field `artist`"),
        ("rarity>rare", "`rare` is not a number"),
        ("rarity:", "has no value"),
    ] {
        both(query)
            .into_iter()
            .for_each(|found| assert!(found.unwrap_err().to_string().contains(said), "{query}"));
    }
}

#[test]
fn plain_english_gets_a_note_with_the_query_that_was_meant() {
    for (typed, meant) in [
        ("repair not energy", "repair -energy"),
        ("wall without unique", "wall -unique"),
        ("iron not a unit", "faction:iron -kind:unit"),
        ("non-unit no kw:unique", "-kind:unit -kw:unique"),
        ("tide unit cost<=4", "faction:tide kind:unit cost<=4"),
        ("Iron Legion units", "faction:\"iron legion\" kind:unit"),
        ("buildings cost under 2", "kind:building cost<2"),
        ("cyan 2", "tier:cyan2"),
        ("3 cost", "cost:3"),
    ] {
        let notes = find(typed).notes;
        assert!(
            notes.len() == 1 && notes[0].message().ends_with(&format!("`{meant}`?")),
            "{typed}: {notes:?}"
        );
        assert!(find(meant).notes.is_empty(), "{meant}");
    }
    for typed in
        ["your units", "1 damage", "\"not unique\"", "Wolf Banner", "text:unit", "shield wall", "not"]
    {
        assert_eq!(find(typed).notes, [], "{typed}");
    }
}

#[test]
fn a_malformed_query_gets_a_pointer_and_a_hint() {
    for (query, pointed, hint) in [
        ("medic cots>3", "cots", "did you mean `cost`?"),
        ("cots: 3", "cots", "did you mean `cost`?"),
        ("kind:unti", "unti", "did you mean `unit`?"),
        ("kw:uniqe", "uniqe", "did you mean `Unique`?"),
        ("tier:gren2", "gren2", "did you mean `green`?"),
        ("damage>enrgy", "enrgy", "did you mean `energy`?"),
        ("cost:4..2", "4..2", "did you mean `2..4`?"),
        ("cost<", "cost<", "for example"),
        ("name>a", "a", "for example"),
        ("3<cost", "3<cost", "`cost>3`"),
        ("(a or b", "(", "add a `)`"),
        ("a)", ")", "take it out"),
        ("a \"b c", "\"b c", "add a `\"`"),
        ("k:unit or", "or", "in quotes"),
        ("or medic", "or", "in quotes"),
        ("*eld", "*eld", "`shi*`"),
        ("&&", "&&", "punctuation"),
    ] {
        let faults = FINDER.search(query, Listing::default()).unwrap_err();
        let fault = faults.iter().next().unwrap();
        assert_eq!(&query[fault.place().span.clone()], pointed);
        assert!(fault.hints()[0].contains(hint), "{faults}");
    }
    assert_eq!(Query::parse("cots>3 k:unti").unwrap_err().iter().count(), 2);
}

#[test]
fn length_and_nesting_have_limits() {
    for query in ["a ".repeat(501), "(".repeat(40) + "a" + &")".repeat(40), "-".repeat(40) + "a"] {
        assert!(Query::parse(&query).unwrap_err().to_string().contains("the limit of"));
    }
}

#[test]
fn a_typo_gets_a_suggestion_that_finds_something() {
    assert_eq!(find("sheild wal").suggestions, ["Shield Wall"]);
    assert_eq!(find("text:repiar cost<2").suggestions, ["text:repair cost<2"]);
    assert_eq!(find("f:tdie").suggestions, ["f:tide"]);
    assert_eq!(find("!Medik").suggestions, ["Medic"]);
    assert_eq!(find("text:repiar cost>50").suggestions, [""; 0]);
}

#[test]
fn listings_sort_reverse_and_page() {
    let list = |sort, reverse, offset| {
        let found = FINDER.search("", Listing { sort, reverse, offset, limit: Some(2) }).unwrap();
        assert_eq!(found.total, 7);
        names(&found).join(",")
    };
    assert_eq!(list(Sort::Name, false, 0), "A Wall of Shields,Æther Élan");
    assert_eq!(list(Sort::Cost, true, 1), "Mark 1.0,Shield Wall");
    assert_eq!(list(Sort::Faction, false, 2), "Wolf Banner,A Wall of Shields");
    assert_eq!(list(Sort::Tier, false, 6), "Wolf Banner");
    assert!("cots".parse::<Sort>().unwrap_err().to_string().contains("did you mean `cost`?"));
}

#[test]
fn marks_cover_what_matched() {
    let found = find("repairing \"shield wall\" -name:energy");
    let (card, marks) = (&found.cards[0], found.query.marks(&found.cards[0]));
    assert_eq!((marks.name.len(), marks.text.len()), (0, 1));
    assert_eq!(
        (&card.text[marks.text[0].clone()], &card.flavor[marks.flavor[0].clone()]),
        ("Repair", "shield wall")
    );
}

#[test]
fn any_text_is_answered_or_explained() {
    let queries = "([-−!\"“”«»()*:<>=≤. +é鉄\u{301}\u{a0}0-2]|or |cost|tier|f|name|grants|green|shield|sheild|not |unit|extra\\.|\\PC){0,10}";
    let (mut suggestions, mut refusals) = (0, 0);
    crate::for_cases(1, 2_000, queries, |query| match FINDER.search(&query, Listing::default()) {
        Ok(found) => {
            found.suggestions.iter().for_each(|meant| assert!(find(meant).total > 0));
            suggestions += found.suggestions.len();
        }
        Err(faults) => {
            assert!(faults.iter().all(|fault| !fault.hints().is_empty()) && faults.to_string().contains('^'));
            refusals += 1;
        }
    });
    crate::assert_compared("suggestions", suggestions, 1);
    crate::assert_compared("refused queries", refusals, 1);
}
