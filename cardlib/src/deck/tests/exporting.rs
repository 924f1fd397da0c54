use super::*;
use crate::card::Pin;
use crate::deck::Format;
use crate::deck::model::Entry;
use crate::report::Place;

const FORMATS: [Format; 5] = [Format::Text, Format::Markdown, Format::Csv, Format::Json, Format::Code];

fn code() -> String {
    read(&case("tide.deck")).export(Format::Code, test_pool()).unwrap()
}

fn refusal(text: &str, cards: &CardSet) -> String {
    Deck::read(&Source::new("x", text), cards).unwrap_err().to_string()
}

#[test]
fn every_form_reads_back_as_the_same_deck() {
    let cards = pool_with(&AWKWARD);
    let names =
        ["Deep Water", "Rush #2 // \"x\", 3 Gull", "=1+1", "Gull", "Units", "*a* <b>", "2 Gull, 3 Reef"];
    let pins = [
        None,
        Some(Pin::Cards("starter".into())),
        Some(Pin::Revision { number: 7, hash: Some("3fa9c1".into()) }),
    ];
    for (round, name) in names.map(Some).into_iter().chain([None]).enumerate() {
        let entry = |card: &Card| Entry::of(&card.name, [1, 2, 3, 88][round % 4], Place::default(), &cards);
        let (entries, pin) = (cards.cards().iter().map(entry).collect(), pins[round % 3].clone());
        let deck = Deck { name: name.map(String::from), pin, entries, ..Deck::default() };
        for format in FORMATS {
            let text = deck.export(format, &cards).unwrap();
            let back = read_with(&text, &cards);
            assert_eq!(told(&back, &cards), told(&deck, &cards), "{text}");
            assert_eq!((back.name(), &back.pin), (name, &deck.pin), "{text}");
            assert_eq!(Deck::pin(&Source::new("x", text)), deck.pin);
        }
    }
}

#[test]
fn odd_decks_read_back_too() {
    for text in ["", "name: Nothing yet", "999 Gull\n999 Gull", "Units\n2 Gul\n1 Gull", "1 Reef\n2 Zorblax"] {
        let deck = read(text);
        for format in FORMATS {
            match deck.export(format, test_pool()) {
                Ok(out) => assert_eq!(told(&read(&out), test_pool()), told(&deck, test_pool()), "{out}"),
                Err(faults) => {
                    assert!(format == Format::Code && faults.to_string().contains("no card named"))
                }
            }
        }
    }
}

#[test]
fn a_name_is_not_a_formula_or_markup() {
    let cards = pool_with(&AWKWARD);
    let deck = read_with("1 =SUM(A1)\n1 <b>_x_</b>", &cards);
    assert!(deck.export(Format::Csv, &cards).unwrap().contains("1,'=SUM(A1),"));
    assert!(deck.export(Format::Markdown, &cards).unwrap().contains(r"- 1 \<b\>\_x\_\</b\>"));
}

#[test]
fn a_code_from_the_first_release_still_opens() {
    let first =
        "rout1-AAD_0hgBBkxBe0GXH1WOCIvtPiRmR5HqjQICFwi6M_IDBASHNlFwnjFRrTt1GLkFA4jDyjKXy6P3BQoBBGt5L_kIEQ";
    assert_eq!(code().trim(), first);
    let wrapped = format!("{}\n{}", &first[..40], &first[40..]);
    assert_eq!(told(&read(&wrapped), test_pool()), told(&read(&case("tide.deck")), test_pool()));
}

#[test]
fn a_code_survives_new_and_renamed_cards() {
    // The first three bytes of this name's hash are those of Gull's.
    let cards = pool_with(&["Recruit 10467344", "Newcomer"]);
    let tide = told(&read(&case("tide.deck")), test_pool());
    assert_eq!(told(&read_with(&code(), &cards), &cards), tide);
    let mut renamed = cards.cards().to_vec();
    let gull = renamed.iter().position(|card| card.name == "Gull").unwrap();
    (renamed[gull].name, renamed[gull].formerly) = ("Gull II".into(), vec!["Gull".into()]);
    let cards = set(renamed.clone());
    assert_eq!(told(&read_with(&code(), &cards), &cards), tide.replace("Gull", "Gull II"));
    renamed.remove(gull);
    assert!(refusal(&code(), &set(renamed)).contains("lacks 1 of this share code's 16 different cards"));
}

#[test]
fn a_damaged_code_is_refused() {
    let code = code().trim().to_owned();
    for at in "rout1-".len() + 12..code.len() {
        let other = if &code[at..=at] == "A" { "B" } else { "A" };
        for damaged in [format!("{}{other}{}", &code[..at], &code[at + 1..]), code[..at].to_owned()] {
            assert!(refusal(&damaged, test_pool()).contains("damaged"), "{damaged}");
        }
    }
    assert!(refusal(&code.replace("rout1", "rout2"), test_pool()).contains("a newer rout"));
}

#[test]
fn json_in_other_shapes() {
    for text in [
        r#"{"Gull": 2, "Reef": 1}"#,
        r#"["Gull", "Reef", "Gull"]"#,
        "// mine\n```json\n{\"Gull\": 2, \"Reef\": 1}\n```\n",
        r#"{"name": "A", "units": [{"card": "Gull", "qty": "2"}], "buildings": {"Reef": 1}}"#,
    ] {
        assert_eq!(told(&read(text), test_pool()), "2 Gull + 1 Reef");
    }
    assert!(
        refusal(r#"{"deck": [{"name": "Gull", "count": -2}]}"#, test_pool())
            .contains("not a number of copies")
    );
    assert!(refusal("{\"deck\":\n[", test_pool()).contains("x:2"));
}

#[test]
fn an_unknown_name_is_kept_or_refused_and_never_lost() {
    let listed = |text| read(&format!("Units\n3 Gull\n{text}\n2 Diver"));
    for format in [Format::Text, Format::Markdown, Format::Csv, Format::Json] {
        let back = read(&listed("5 Divr").export(format, test_pool()).unwrap());
        assert_eq!(told(&back, test_pool()), told(&listed("5 Divr"), test_pool()));
    }
    let refusal = listed("5xUnits").export(Format::Text, test_pool()).unwrap_err().to_string();
    assert!(
        refusal.contains("no card named `Units`") && refusal.contains("would not read back"),
        "{refusal}"
    );
}
