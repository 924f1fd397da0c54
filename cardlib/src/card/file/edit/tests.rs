use std::fs;

use super::*;
use crate::card::{Kind, SheetOptions};

fn open(name: &str, content: impl AsRef<[u8]>, options: SheetOptions) -> OpenFile {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    CardFiles::default().with_options(options).open(&folder.path().join(name)).unwrap()
}

fn replace(file: &OpenFile, name: &str, change: impl FnOnce(&mut Card)) -> CardChange {
    let mut card = file.card(name).unwrap().clone();
    change(&mut card);
    CardChange::Replace(name.into(), card)
}

fn medic() -> CardChange {
    let (name, faction, tier) = ("Medic".into(), "Iron".into(), "green 1".parse().ok());
    CardChange::Add(Card { name, faction, tier, energy: 2, ..Card::default() })
}

fn after(file: &OpenFile, changes: &[CardChange]) -> String {
    String::from_utf8(file.changed(changes).unwrap()).unwrap()
}

const TOML: &str = "\
# My cards
[[card]]
Name = 'Ogre'   # the big one
kind = \"unit\"
faction = \"Iron\"
cost = 5 # too dear?
flavour = \"Slow.\"

# Scouts
[[card]]
name = \"Scout\"
kind = \"unit\"
faction = \"Iron\"

[[card]]
name = \"Spy\"
kind = \"unit\"
faction = \"Iron\"

[card.extra]
artist = \"Ann\"
";

#[test]
fn toml_keeps_its_comments_order_and_spelling() {
    let file = open("cards.toml", TOML, SheetOptions::default());
    let cheaper = replace(&file, "ogre", |card| (card.cost, card.flavor) = (4, String::new()));
    assert_eq!(after(&file, &[cheaper]), TOML.replace("5 #", "4 #").replace("flavour = \"Slow.\"\n", ""));

    let redrawn = replace(&file, "Spy", |card| drop(card.extra.insert("artist".into(), "Bo".into())));
    let scout = "[[card]]\nname = \"Scout\"\nkind = \"unit\"\nfaction = \"Iron\"\n\n";
    let new =
        "\n[[card]]\nname = \"Medic\"\nkind = \"unit\"\nfaction = \"Iron\"\nenergy = 2\ntier = \"green 1\"\n";
    assert_eq!(
        after(&file, &[CardChange::Remove("Scout".into()), redrawn, medic()]),
        TOML.replace(scout, "").replace("Ann", "Bo") + new
    );
}

#[test]
fn a_sheet_keeps_its_title_columns_quotes_and_totals() {
    let sheet = "\u{feff}Test 4;;;;\r\nName;Type;HP;Effect;Notes\r\n\"Ogre\";unit; 5 ;\"Unique.\nManage 1.\";big\r\n\
        Scout;unit;1;;\r\nTotal;;6;;\r\n";
    let mut options = SheetOptions::default();
    options.set_value("faction=Iron").unwrap();
    let file = open("cards.csv", sheet, options);
    let stronger =
        replace(&file, "Scout", |card| (card.energy, card.text) = (2, "+1 speed; \"fast\"".into()));
    assert_eq!(after(&file, &[stronger]), sheet.replace("1;;\r\n", "2;\"'+1 speed; \"\"fast\"\"\";\r\n"));
    assert_eq!(
        after(&file, &[CardChange::Remove("Ogre".into()), medic()]),
        "\u{feff}Test 4;;;;;\r\nName;Type;HP;Effect;Notes;tier\r\nScout;unit;1;;;\r\nMedic;unit;2;;;green 1\r\nTotal;;6;;;\r\n"
    );
}

#[test]
fn a_factions_colour_outlasts_the_row_that_held_it() {
    let sheet =
        "name,kind,faction,faction color\nOgre,unit,Iron,#112233\nScout,unit,Iron,\nEel,unit,Tide,#445566\n";
    let file = open("cards.csv", sheet, SheetOptions::default());
    let changes =
        [CardChange::Remove("Ogre".into()), replace(&file, "Eel", |card| card.faction = "Iron".into())];
    assert_eq!(
        after(&file, &changes),
        "name,kind,faction,faction color\nScout,unit,Iron,#112233\nEel,unit,Iron,\n,,Tide,#445566\n"
    );
}

#[test]
fn a_change_that_would_be_misread_is_refused() {
    let mut options = SheetOptions::default();
    options.set_value("text=Unique.").unwrap();
    let file = open("cards.csv", "name,kind,faction\nOgre,unit,Iron\n", options);
    let faults = file.changed(&[replace(&file, "Ogre", |card| card.text.clear())]).unwrap_err();
    assert!(faults.to_string().contains("the text of Ogre would not be read back"), "{faults}");

    let workbook = fs::read(crate::card::test_case("../released/files-1/cards.xlsx")).unwrap();
    let file = open("cards.xlsx", workbook, SheetOptions::default());
    assert!(file.card("Tank").is_some() && file.changed(&[medic()]).is_err());
}

#[test]
fn any_card_can_take_the_place_of_any_other() {
    let mut compared = 0;
    for name in ["files-1/cards.toml", "files-1/cards.csv", "files-2/cards.tsv", "../cases/voices/i.csv"] {
        let file =
            CardFiles::default().open(&crate::card::test_case(&format!("../released/{name}"))).unwrap();
        for (old, new) in file.cards().iter().zip(file.cards().iter().rev()).step_by(3) {
            let (card, faults) = file.values(new).read("cards.csv".as_ref(), ".".as_ref());
            assert_eq!((&card, faults), (new, Vec::new()));
            let card = Card { name: "New, \"odd\" name".into(), formerly: vec![old.name.clone()], ..card };
            file.changed(&[CardChange::Replace(old.name.clone(), card)]).unwrap();
            compared += usize::from(old.kind != new.kind || old.kind == Kind::Unit);
        }
    }
    assert!(compared > 30, "{compared}");
}
