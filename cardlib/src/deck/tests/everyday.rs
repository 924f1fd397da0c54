//! Lists as they come by mail, from a chat, or from another game's tools.

use super::*;
use crate::deck::{Draft, Format};

/// Each note as its line, its message and its hints.
fn notes(deck: &Deck) -> String {
    let note = |note: &crate::report::Diagnostic| {
        format!("{}: {}; {}\n", note.place().line().unwrap_or(0), note.message(), note.hints().join("; "))
    };
    deck.notes.iter().map(note).collect()
}

#[track_caller]
fn assert_reads(text: &str, cards: &CardSet, meant: &str, noted: &str) {
    let deck = read_with(text, cards);
    assert_eq!(told(&deck, cards), meant, "{text}");
    let notes = notes(&deck);
    assert!(notes.contains(noted) && notes.is_empty() == noted.is_empty(), "{text}\n{notes}");
}

#[test]
fn a_column_that_numbers_the_rows_holds_no_counts() {
    let one_each = "a row is one copy";
    for (text, meant, noted) in [
        ("No.,Name,Cost\n1,Gull,1\n2,Diver,2\n3,Reef,2", "1 Diver + 1 Gull + 1 Reef", one_each),
        ("#\tCard\n1.\tGull\n2.\tGull", "2 Gull", one_each),
        ("Name;Number\nGull;101\nDiver;102\n3x Reef;103", "1 Diver + 1 Gull + 3 Reef", one_each),
        ("No,Name\n4,Gull\n7,Gull\n12,Gull\n13,Gull\n40,Reef", "4 Gull + 1 Reef", one_each),
        ("#,Name\n1,Gull\n2,Gull\n3,Gull\nBuildings,\n1,Reef\n2,Reef\n3,Reef", "3 Gull + 3 Reef", one_each),
        ("#,Name,Number\n1,Gull,4\n2,Diver,2", "2 Diver + 4 Gull", ""),
        ("No.,Name\n3,Gull\n1,Diver\n2,Reef", "1 Diver + 3 Gull + 2 Reef", ""),
        ("Qty,Name\n1,Gull\n2,Diver\n3,Reef", "2 Diver + 1 Gull + 3 Reef", ""),
        ("1,Gull\n2,Diver\n3,Reef\n4,Tank", "2 Diver + 1 Gull + 3 Reef + 4 Tank", "are read as counts"),
    ] {
        assert_reads(text, test_pool(), meant, noted);
    }
}

#[test]
fn a_comment_that_may_be_a_slip_in_a_name_gets_a_note() {
    let cards = pool_with(&["Tank #2", "Hit", "Hit // Run"]);
    assert_reads("3 Tank #3", &cards, "3 Tank", "did you mean `Tank #2`?");
    assert_reads("Tank#12 x2", &cards, "1 Tank", "did you mean `Tank #2`?");
    assert_reads("2 Hit // Rnu", &cards, "2 Hit", "did you mean `Hit // Run`?");
    assert_reads(
        "3 Tank # for the raid\n2 Hit // or three\n1 Gull #3",
        &cards,
        "1 Gull + 2 Hit + 3 Tank",
        "",
    );
    assert_reads("3 Tank #2 # for the raid", &cards, "3 Tank #2", "");
}

#[test]
fn a_sideboard_is_left_out_wherever_it_stands() {
    for text in [
        "Sideboard\n2 Diver\n\nDeck\n4 Gull",
        "Sideboard (2)\n2 Diver\nMy deck (4):\n4 Gull",
        "Maybeboard\n\n2 Diver\n\n4 Gull",
        "Sideboard: 2 Diver, 1 Reef\n\n4 Gull",
        "SB: 2 Diver\n\n4 Gull\nSB: 1 Reef",
        "sb 2x Diver\n4 Gull",
        "4 Gull\n2 Diver (sideboard)\nReef [SB]",
        "4 Gull\nSideboard\n2 Diver\n\n1 Reef\nTotal: 3 cards\n1 Tank",
    ] {
        assert_reads(text, test_pool(), "4 Gull", "not counted in the deck");
        assert_eq!(read(text).name(), None, "{text}");
    }
}

#[test]
fn a_counted_plural_is_read_with_a_note() {
    for (text, meant) in [
        ("4 divers", "4 Diver"),
        ("Units\nRiflemen x2", "2 Rifleman"),
        ("- 3 Men-at-Arms", "3 Man-at-Arms"),
        ("2 Factories, 2 Annexes", "2 Annex + 2 Factory"),
        ("buildings - 2 pearl beds", "2 Pearl Bed"),
        ("qty,name\n3,Gulls", "3 Gull"),
    ] {
        assert_reads(text, test_pool(), meant, "` is read as ");
    }
    assert_reads("Units\nDivers", test_pool(), "1 Divers?", "");
    assert_reads("2 Guns", &pool_with(&["Gun", "Guns"]), "2 Guns", "");
}

#[test]
fn greetings_are_no_cards() {
    let letter = "Hi! here's my list for Thursday, thanks\n\nunits: 10 divers, 10x gull\nbuildings - post, 4 reef\nusual banners\n\ncheers Ed";
    assert_reads(
        letter,
        test_pool(),
        "10 Diver + 10 Gull + 4 Reef + 1 post?",
        "7: this line is read as a greeting",
    );
    assert_eq!(read(letter).name(), None);
    assert_reads(
        "Dear Sam,\n4 Gull\n\nKind regards,\nEd Jones\nSent from my phone",
        test_pool(),
        "4 Gull",
        "greeting",
    );
    assert_reads("4 Gull\nThanks\n2 Zorblax\nDivr", test_pool(), "1 Divr? + 4 Gull + 2 Zorblax?", "greeting");
    assert_eq!(read("Hello Deep Water\n\n4 Gull").name(), Some("Hello Deep Water"));
}

#[test]
fn a_share_code_is_found_among_words() {
    let (deck, cards) = (read(&case("tide.deck")), test_pool());
    let code = deck.export(Format::Code, cards).unwrap().trim().to_owned();
    let (start, end) = code.split_at(40);
    for text in [
        format!("{code}."),
        format!("Here is my deck: {code}, have fun!"),
        format!("Hi,\n\nmy deck (“{code}”)\n\ncheers\nEd"),
        format!("{code}\nEd"),
        format!("> try {start}\n> {end} on Friday"),
        format!("_{code}_"),
        format!("https://example.org/decks/{code}?from=chat"),
    ] {
        assert!(Deck::is_share_code(&text), "{text}");
        assert_eq!(told(&read(&text), cards), told(&deck, cards), "{text}");
    }
    assert_eq!(told(&read(&format!("source: {code}\n2 Gull")), cards), "2 Gull");
    assert!(!Deck::is_share_code("rout1-friday-night-deck.deck"));
    let refusal = |text: String| Deck::read(&Source::new("x", text), cards).unwrap_err().to_string();
    assert!(refusal(format!("My deck: {start}.")).contains("damaged"));
    let other = read("2 Gull").export(Format::Code, cards).unwrap();
    assert!(refusal(format!("mine {code}, yours {other}")).contains("2 share codes"));
}

#[test]
fn cards_named_like_headings_change_no_export() {
    let cards = pool_with(&["Units", "Buildings", "Banners", "Other", "name: Rush"]);
    let deck = read_with("name: \"Rush\"\n2 Units\n3 Gull\n1 Reef\n1 Tide Banner A\n1 Banners", &cards);
    for format in [Format::Text, Format::Markdown, Format::Csv] {
        let back = read_with(&deck.export(format, &cards).unwrap(), &cards);
        assert_eq!((told(&back, &cards), back.name()), (told(&deck, &cards), Some("Rush")), "{format:?}");
    }
    let mut draft = Draft::new("x", None, None, None, &cards).unwrap();
    draft.add("Gull", 2).unwrap();
    assert_eq!(told(draft.deck(), &cards), "2 Gull");
    assert_reads("Units\n3 Gull\n\nBuildings\n1 Reef", &cards, "3 Gull + 1 Reef", "is read as a heading");
}
