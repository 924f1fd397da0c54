use std::fs;
use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::card::{Card, CardSet, Kind, test_pool};
use crate::report::Faults;

const HEADER: &str = "name,kind,faction,cost,tier,grants,text\n";

fn read(name: &str, text: impl Into<Vec<u8>>) -> Result<CardSet, Faults> {
    let mut files = CardFiles::default();
    files.add_stream(name, &text.into()[..]);
    files.finish()
}

/// Each fault as `place: message`.
fn faults(name: &str, text: &str) -> Vec<String> {
    read(name, text)
        .unwrap_err()
        .iter()
        .map(|fault| format!("{}: {}", fault.place(), fault.message()))
        .collect()
}

#[track_caller]
fn assert_faults(found: &[String], expected: &[&str]) {
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (found, expected) in found.iter().zip(expected) {
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn every_format_gives_the_same_card() {
    let toml = "[[card]]\nname = 'Élan'\nkind = 'unit'\nfaction = 'Iron'\ncost = 3\ntier = 'green 1'\n\
        grants = ['cyan 1', 'yellow 2']\ntext = '''+1 damage.\n[[card]]'''\n[card.extra]\nartist = 'Ann'";
    let clean = read("a.toml", toml).unwrap();
    assert_eq!((clean.cards()[0].cost, &*clean.cards()[0].text), (3, "+1 damage.\n[[card]]"));
    let json = r#"[{"name": "\u00c9lan", "kind": "Unit", "faction": "Iron", "cost": 3.0, "art": null, "tier": "G1",
        "grants": "C1 Y2", "text": "+1 damage.\r\n[[card]]", "extra": {"artist": "Ann"}}]"#;
    let sheet = "My cards, v2;;\n;;\nARTIST;Type;Card Name;Faction;Speed;Cost;Tier;Grants;Rules_Text\nUnits\n\
        Ann;UNITS; Élan ;Iron;–;3,0;Green-1;cyan 1 and yellow 2;\"'+1 damage.\r\n[[card]]\"\n;;;\n";
    let utf_16: Vec<_> = sheet.replace(';', "\t").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [("-", toml.into()), ("-", json.into()), ("a.CSV", sheet.into()), ("a.txt", utf_16)]
    {
        assert_eq!(read(name, bytes).unwrap().cards(), clean.cards(), "{name}");
    }
}

#[test]
fn a_sheet_reports_every_fault_with_its_row_and_column() {
    let rows = "A,unit,Iron,100,,,\"two\nlines\"\n a ,unti,Iron,1.5,gren 1,,#NAME?\nB,banner,,\"1,000\",G1,G1 2,\nC,unit,Iron,1,,,x, y\n";
    let expected = [
        "a.csv, row 2, column cost: cost is `100`",
        "a.csv, row 3, column name: the name `a` is used twice",
        "a.csv, row 3, column kind: `unti` is not a kind",
        "a.csv, row 3, column cost: cost is `1.5`",
        "a.csv, row 3, column tier: `gren` is not a tier colour",
        "a.csv, row 3, column text: text is `#NAME?`",
        "a.csv, row 4, column faction: this card has no faction",
        "a.csv, row 4, column cost: cost is `1,000`",
        "a.csv, row 4, column tier: a faction card has no tier",
        "a.csv, row 4, column grants: `G1 2` is not",
        "a.csv, row 5, column H: this row has 8 cells",
    ];
    assert_faults(&faults("a.csv", &format!("{HEADER}{rows}")), &expected);
}

#[test]
fn numbers_and_set_words_are_read_as_people_type_them() {
    let rows =
        "A,Ｕｎｉｔ.,Iron,1.2E+01,Ｇ１\nB,units,Iron,１２,green 1.\nC,unit,Iron,12.00,g 1\nTotal,,,36\n";
    let set = read("a.csv", format!("{HEADER}{rows}")).unwrap();
    let shown = |card: &Card| format!("{} {} {}", card.kind, card.cost, card.tier.unwrap());
    assert_eq!(set.cards().iter().map(shown).collect::<Vec<_>>(), ["unit 12 green 1"; 3]);
    assert_eq!(set.warnings()[0].message(), "this row of totals is passed over");
    for cost in ["-1", "NaN", "inf", "1 2", "1.000", "1e2", "X"] {
        assert!(read("a.csv", format!("{HEADER}A,unit,Iron,{cost}")).is_err(), "{cost}");
    }
}

#[test]
fn a_doubtful_header_is_named() {
    assert_faults(&faults("a.csv", "A,unit,Iron\n"), &["a.csv: there is no header row"]);
    assert_faults(&faults("a.csv", "name,knid,faction,cost\n"), &["a.csv:1: there is no `kind` column"]);
    assert_faults(
        &faults("a.csv", "name,kind,faction,cost,Cost\n"),
        &["a.csv, row 1, column E: two columns"],
    );
    assert_faults(&faults("a.csv", HEADER), &[": there are no cards in a.csv"]);
    let set = read("a.csv", "name,kind,faction,enrgy\nA,unit,Iron,3\n").unwrap();
    assert_eq!(set.cards()[0].extra["enrgy"], "3");
    assert_eq!(set.warnings()[0].hints(), ["did you mean `energy`?"]);
}

#[test]
fn a_slip_in_one_table_hides_no_fault_in_another() {
    let toml = "[[card]]\nname = Scout\n\n[[card]]\nname = 'B'\nkind = 'unit'\nfaction = 'Iron'\ncots = 1\n\
        art = 'gone.png'\n[[faction]]\nname = 'Iron'\ncolour = 'brown'\n[[crad]]\n";
    let expected = [
        "a.toml:2: this is not TOML",
        "a.toml:8: unknown key `cots`",
        "a.toml:9: the picture `gone.png` is missing",
        "a.toml:12: `brown` is not a colour",
        "a.toml:13: unknown key `crad`",
    ];
    assert_faults(&faults("a.toml", toml), &expected);
    assert_faults(
        &faults("a.toml", "format = 2\n[[card]]\nnew = 1"),
        &["a.toml:1: this file is in format `2`"],
    );
}

#[test]
fn json_faults_have_lines() {
    let json = "{\"card\": [\n{\"name\": \"A\", \"kind\": \"unit\", \"faction\": \"Iron\",\n\"cost\": [1],\n\"name\": \"B\"}, 7]}";
    let expected =
        ["a.json:4: `name` is given twice", "a.json:3: cost takes one value", "a.json:4: expected a table"];
    assert_faults(&faults("a.json", json), &expected);
    assert_faults(&faults("a.json", "{\n\"card\": [,]}"), &["a.json:2: cannot read this JSON"]);
    assert!(read("a.json", "[".repeat(100_000) + &"]".repeat(100_000)).is_err());
    assert!(read("a.toml", format!("card = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn long_text_and_endless_faults_are_cut_short() {
    let long = format!("{HEADER}A,unit,Iron,,,,{}\n", "é".repeat(10_001));
    assert_faults(&faults("a.csv", &long), &["a.csv, row 2, column text: text is longer than the limit"]);
    assert_faults(
        &faults("a.csv", &(HEADER.to_owned() + &"A,unit,Iron\n".repeat(5_000))),
        &["a.csv, row 3, column name: the name `A` is used twice (the first of 4999 like this)"],
    );
    let columns: String = (0..150).map(|column| format!(",c{column}")).collect();
    let rows: String = (0..10).map(|row| format!("\nA{row},unit,Iron{}", ",#REF!".repeat(150))).collect();
    assert_eq!(faults("a.csv", &format!("name,kind,faction{columns}{rows}")).len(), 1_001);
    assert_faults(
        &faults("a.json", &format!("[{}0]", "0,".repeat(1_000_000))),
        &["a.json: there are more cards"],
    );
}

#[test]
fn a_folder_is_read_whole_and_other_files_are_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("more")).unwrap();
    fs::write(path("more/b.csv"), "name,kind,faction,art,faction colour,energy\nB,unit,Iron,b.png,#A50,1\n")
        .unwrap();
    fs::write(path("more/b.png"), "picture").unwrap();
    fs::write(path("a.toml"), "card = [{ name = 'A', kind = 'banner', faction = 'Iron' }]").unwrap();
    fs::write(path("house.toml"), "max_copies = 3\ncards = ['Aid']").unwrap();
    fs::write(path("~$a.xlsx"), "lock").unwrap();
    let set = CardSet::read(&[path(""), path("a.toml")]).unwrap();
    assert_eq!(set.cards().iter().map(|card| &card.name).collect::<Vec<_>>(), ["A", "B"]);
    assert_eq!(&*set.cards()[1].art.as_ref().unwrap().bytes().unwrap(), b"picture");
    assert_eq!((set.factions()[0].color.as_deref(), set.warnings().len()), (Some("#aa5500"), 1));
    assert!(CardSet::read(&[path("house.toml")]).is_err());
}

#[test]
fn an_export_overwrites_no_picture_and_stays_in_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for (name, content) in [("up.png", "1"), ("set/a.png", "2"), ("out/deep/a.png", "other")] {
        fs::create_dir_all(path(name).parent().unwrap()).unwrap();
        fs::write(path(name), content).unwrap();
    }
    fs::write(path("set/a.csv"), "name,kind,faction,art\nA,unit,X,../up.png\nB,unit,X,a.png\n").unwrap();
    let export = CardSet::read(&[path("set")]).unwrap().export(Format::Csv, &path("out/deep")).unwrap();
    let written: Vec<_> = export.pictures.into_iter().map(|(path, _)| path).collect();
    assert_eq!(written, [path("out/deep/art/up.png"), path("out/deep/art/a.png")]);
    assert!(String::from_utf8(export.bytes).unwrap().contains("art/up.png"));
}

fn assert_round_trip(set: &CardSet) {
    for ending in ["toml", "json", "csv", "tsv", "xlsx"] {
        let export = set.export(Format::named(ending).unwrap(), Path::new("")).unwrap();
        let again = read(&format!("a.{ending}"), export.bytes).unwrap();
        assert_eq!((again.cards(), again.factions()), (set.cards(), set.factions()), "{ending}");
        assert_eq!(again.keywords(), set.keywords(), "{ending}");
    }
}

#[test]
fn the_pool_and_a_faction_without_cards_survive_every_format() {
    assert_round_trip(test_pool());
    assert_round_trip(&read("a.toml", "[[faction]]\nname = 'Lone'\ncolor = '#123456'").unwrap());
}

const ARMOR: &str = "This takes N less damage from each shot.";

fn keywords(set: &CardSet) -> Vec<[&str; 3]> {
    set.keywords().iter().map(|keyword| [&*keyword.name, &keyword.means, &keyword.reminder]).collect()
}

#[test]
fn traits_and_plays_as_are_read_under_each_heading() {
    for headings in ["traits,plays as", "Trait,plays_as", "TRAITS:,Plays-As"] {
        let rows = "A,unit,Iron,\"Hound, War  Beast;a|b\nc,\",nothing\nB,unit,Iron,-,-\n";
        let set = read("a.csv", format!("name,kind,faction,{headings}\n{rows}")).unwrap();
        let [a, b] = set.cards() else { panic!("two cards") };
        assert_eq!(a.traits, ["Hound", "War Beast", "a", "b", "c"]);
        assert_eq!((&*a.plays_as, &*b.plays_as, b.traits.len(), a.extra.len()), ("nothing", "", 0, 0));
        assert_eq!((set.provenance.plays_as.len(), set.provenance.plays_as[&0].line()), (1, Some(2)));
        assert_round_trip(&set);
    }
}

#[test]
fn keywords_are_read_from_every_kind_of_file_with_their_places() {
    let files = [
        (
            "a.toml",
            format!("[[keyword]]\nname = 'Armor N'\nmeans = '{ARMOR}'\nreminder = 'Tough'"),
            "a.toml:3",
        ),
        (
            "a.json",
            format!(
                "{{\"keywords\": [{{\"name\": \"Armor N\",\n\"means\": \"{ARMOR}\", \"reminder\": \"Tough\"}}]}}"
            ),
            "a.json:2",
        ),
        (
            "a.csv",
            format!("Words, v2\nReminder;Keyword;Means\nTough;Armor N;{ARMOR}"),
            "a.csv, row 3, column Means",
        ),
        ("a.tsv", format!("name\tmeans\treminder\nArmor N\t{ARMOR}\tTough"), "a.tsv, row 2, column means"),
        (
            "a.csv",
            format!("name,kind,faction,means,reminder\nArmor N,Keyword,,{ARMOR},Tough"),
            "a.csv, row 2, column means",
        ),
    ];
    for (name, text, place) in files {
        let set = read(name, text).unwrap();
        assert_eq!(keywords(&set), [["Armor N", ARMOR, "Tough"]], "{place}");
        assert_eq!((set.provenance.keywords[0].to_string(), set.warnings()), (place.into(), &[][..]));
        assert_round_trip(&set);
    }
}

#[test]
fn a_keyword_has_one_meaning() {
    let again =
        read("a.csv", format!("name,means,reminder\nArmor N,{ARMOR}\narmor,{ARMOR},Tough\nArmorn,nothing"))
            .unwrap();
    assert_eq!(keywords(&again), [["Armor N", ARMOR, "Tough"], ["Armorn", "nothing", ""]]);
    assert_eq!(again.provenance.keywords[1].line(), Some(4));
    let twice = read("a.csv", format!("name,means\nArmor N,{ARMOR}\nARMOR,nothing")).unwrap_err().to_string();
    for part in ["`ARMOR` has two meanings", "row 2, column means", "row 3, column means"] {
        assert!(twice.contains(part), "{twice}");
    }
}

#[test]
fn a_faulty_keyword_is_named() {
    assert_faults(
        &faults("a.csv", "keyword,means\nArmor N\n,nothing\nB,one, two\n"),
        &[
            "a.csv, row 2, column means: this keyword has no `means`",
            "a.csv, row 3, column keyword: this keyword has no name",
            "a.csv, row 4, column C: this row has 3 cells",
        ],
    );
    assert_faults(&faults("a.csv", "name,means,Means\n"), &["a.csv, row 1, column C: two columns"]);
    assert_faults(
        &faults("a.csv", "name,kind,faction,text\nArmor N,keyword,,nothing"),
        &["a.csv, row 2, column name: this row is a keyword, and there is no `means` column"],
    );
    assert_faults(
        &faults("a.toml", "[[keyword]]\nname = 'A'\nmaens = 'nothing'"),
        &["a.toml:3: unknown key `maens`", "a.toml:1: this keyword has no `means`"],
    );
    let many: String = (0..1_500).map(|number| format!("K{number},nothing\n")).collect();
    assert_faults(
        &faults("a.csv", &format!("name,means\n{many}")),
        &["a.csv, row 1002, column name: there are more keywords than the limit"],
    );
}

#[test]
fn extra_fields_keep_names_that_now_have_a_meaning() {
    let card = "[[card]]\nname = 'A'\nkind = 'unit'\nfaction = 'Iron'\n\
        extra = { traits = 'a', trait = 'b', 'plays as' = 'c', means = 'd', Reminder = 'e' }\n";
    assert_round_trip(&read("a.toml", card).unwrap());
    assert_round_trip(
        &read("a.toml", format!("{card}[[keyword]]\nname = 'Sum'\nmeans = 'nothing'")).unwrap(),
    );
}

#[test]
fn awkward_text_survives_every_format() {
    let texts = prop::collection::vec(
        "([-=+@'\",;|\\[\\] \t\n\r\u{1b}aZ0é<&]|_x000D_|cost|trait|means|extra\\.){0,8}",
        13,
    );
    let mut sets = 0;
    crate::for_cases(1, 60, texts, |texts| {
        let card = Card {
            name: format!("{}a", texts[0]),
            kind: Kind::Faction,
            faction: "Iron".into(),
            text: texts[1].clone(),
            traits: texts[8..10].to_vec(),
            plays_as: format!("Unique. (a{})", texts[10]),
            formerly: texts[2..4].to_vec(),
            rulings: texts[4..6].to_vec(),
            extra: [(texts[6].clone(), texts[7].clone())].into(),
            ..Card::default()
        };
        let (name, means) = ("Sum N", format!("Manage N. (a{}{})", texts[11], texts[12]));
        let file = serde_json::json!({"card": [card], "keyword": {"name": name, "means": means, "reminder": texts[1]}});
        assert_round_trip(&read("a.json", file.to_string()).unwrap());
        sets += 1;
    });
    crate::assert_compared("sets", sets, 60);
}
