use super::*;
use crate::card::Pin;
use crate::deck::{Draft, Format};
use crate::report::Verdict;

/// The Tide deck, with `{n}` and `{name}` filled in on each line and `{}` in each heading.
fn spelt(heading: &str, line: &str) -> String {
    let deck = read(&case("tide.deck"));
    let mut text = String::new();
    for group in deck.listing(test_pool()).chunk_by(|one, next| one.kind == next.kind) {
        let total: u32 = group.iter().map(|listed| listed.count).sum();
        let title = crate::deck::write::lines::title(group[0].kind.unwrap());
        text += &(heading.replace("{}", title).replace("{n}", &total.to_string()) + "\n");
        for (number, listed) in (1..).zip(group) {
            let line = line.replace("{n}", &listed.count.to_string()).replace("{i}", &number.to_string());
            text += &(line.replace("{name}", listed.name) + "\n");
        }
    }
    text
}

#[track_caller]
fn is_tide(text: &str) {
    let (deck, cards) = (read(text), test_pool());
    assert_eq!(told(&deck, cards), told(&read(&case("tide.deck")), cards), "{text}");
    assert_eq!(deck.check(cards, &House::default()).verdict, Verdict::Legal, "{text}");
}

#[test]
fn every_spelling_of_a_line() {
    let spellings = "{n} {name}¦{n}x {name}¦{n} x {name}¦{n}X {name}¦{n}× {name}¦{n} × {name}¦x{n} {name}¦\
        {n}x{name}¦✅ {n} {name}¦{n}* {name}¦{n} * {name}¦({n}) {name}¦[{n}] {name}¦({n}x) {name}¦{n}: {name}¦{n} - {name}¦\
        {n}. {name}¦{n}) {name}¦{n}\t{name}¦{n}x\t{name}¦{n},{name}¦{n};{name};;¦{n},\"{name}\"¦\"{n}\",\"{name}\"¦\
        {n}.0,{name}¦{n} copies of {name}¦{n}\u{a0}{name}¦{name} x{n}¦{name} x {n}¦{name} X{n}¦{name} ×{n}¦\
        {name} ({n})¦{name}({n})¦{name} (x{n})¦{name} ({n}x)¦{name} [{n}]¦{name} {n}x¦{name} {n}¦{name}: {n}¦\
        {name} - {n}¦{name} – {n}¦{name} - x{n}¦{name} = {n}¦{name} *{n}¦{name}\t{n}¦{name},{n}¦\"{name}\",{n}¦\
        {name} ..... {n}¦{name} ({n} copies)¦- {n} {name}¦* {n}x {name}¦• {name} x{n}¦  + {name} ({n})¦\
        -{n} {name}¦*{n} {name}¦•\t{n} {name}¦o\t{n} {name}¦- [ ] {n} {name}¦> {n} {name}¦{i}. {n}x {name}¦{i}) {name} x{n}¦\
        **{n}** {name}¦**{n}x** {name}¦{n} **{name}**¦- **{name}** x{n}¦{n} _{name}_¦`{n} {name}`¦{n} [[{name}]]¦\
        {n}x [{name}](https://example.org/#card)¦{n} “{name}”¦| {n} | {name} |¦| {name} | {n} |¦{n} {name},¦{n} {name}.¦\
        {n} {name} # why¦{n} {name}#why¦{n} {name} // 3 would do¦{name} x{n} # or x2¦{n} {name} (Tide)¦\
        \t{n}   {name}  ¦{n}\t{name}\tTide\t3¦{name};{n};a remark";
    for line in spellings.split('¦') {
        is_tide(&spelt("{}", line));
        is_tide(&spelt("", line));
    }
}

#[test]
fn every_spelling_of_a_heading() {
    let spellings = "{}¦{}:¦[{}]¦## {}¦### {} ({n})¦**{}**¦**{}:**¦== {} ==¦--- {} ---¦{}\n=====¦{} ({n})¦{}: {n}¦\
        {n} {}¦{} - {n} cards¦{} ({n}/{n}):¦{} [{n}]¦{} x{n}¦{} deck¦- {}¦{},,¦<{}>¦⚔️ {}¦{} (total {n})¦{}\tQty¦I. {}¦2) {}¦Tide {}¦{} (Tide, {n})";
    for heading in spellings.split('¦') {
        let text = spelt(heading, "{n} {name}");
        is_tide(&text);
        let misfiled =
            read(&text.replace("10 Diver", "10 Diver\n1 Reef")).check(test_pool(), &House::default());
        assert!(misfiled.violations.iter().any(|found| found.rule().unwrap().id == "deck.kind"), "{heading}");
    }
}

#[test]
fn titles_and_remarks_are_not_cards() {
    let titles = "Tide Rush¦Tide¦My deck¦2025 Nationals¦3 Colour Rush¦Deep Water v2¦Deep Water (51 cards)¦Strike at Dawn¦\
        Deep Water 2.0¦Deep Water\nby Ann\n12 May 2025¦=== Deep Water ===¦Deck: Deep Water\nAuthor: Ann\nFaction: Tide¦\
        Diver Rush¦Divers¦Ships, cards, and luck¦Gull, Diver and friends¦Cards of the sea¦Rout deck list:";
    for title in titles.split('¦') {
        is_tide(&format!("{title}\n\n{}\nTotal: 51 cards", spelt("{}", "{n} {name}")));
        is_tide(&format!("{title}\n\n{}", spelt("", "{n} {name}").trim()));
    }
    is_tide(&format!("{}\nSideboard\n3 Gull\n", spelt("{}", "{n} {name}")));
    assert_eq!(read("Deep Water\n\n2 Gull").name(), Some("Deep Water"));
    assert_eq!(read("Title\nName: Rush #2 # for Friday\n2 Gull").name(), Some("Rush #2"));
    assert_eq!(read("# a comment\n2 Gull").name(), None);
}

#[test]
fn tables() {
    for (header, row) in [
        ("count,name", "{n},\"{name}\""),
        ("Deep Water,,\n,,\nCard Name;Notes;Qty", "{name};\"two\nlines; 4 Gull\";{n}"),
        ("sep=;\n#;Name;Cost;Copies", "{i};{name};7;{n}"),
        ("Name,Count", "{name},{n}"),
        ("Qty  Card", "{n}    {name}"),
        ("Count;Karte;Cost", "{n};{name};3"),
        ("#\tCard", "{n}x\t{name}"),
        ("| Card | Cost | Qty |\n|---|--:|--:|", "| **{name}** | 3 | {n} |"),
        (",Name,Count", ",\"{name}\",{n}.0"),
    ] {
        is_tide(&format!("{header}\n{}", spelt("", row)));
        is_tide(&format!("{header}\n{}Total,51\n", spelt("{},,", row)));
    }
    let cards = test_pool();
    assert_eq!(
        told(&read("Qty,Card,,Qty,Card\n2,Gull,,3,Reef\n4,Diver,,,"), cards),
        "4 Diver + 2 Gull + 3 Reef"
    );
    assert_eq!(told(&read("name,kind,cost\nGull,unit,3\nGull,unit,3"), cards), "2 Gull");
    let ones_left_out = format!("count,name\n{}", spelt("", "{n},\"{name}\"").replace("\n1,", "\n,"));
    is_tide(&ones_left_out);
    is_tide(&format!("count,name\n{},Tank\n,Mine\n", spelt("", "{n},\"{name}\"")));
}

#[test]
fn the_catalogue_settles_what_is_a_name() {
    let cards = pool_with(&AWKWARD);
    for (line, meant) in [
        ("88 Battery", "1 88 Battery"),
        ("2 88 Battery", "2 88 Battery"),
        ("88 Battery x2", "2 88 Battery"),
        ("88x Battery", "88 Battery"),
        ("Drone X2", "1 Drone X2"),
        ("3 Drone X2", "3 Drone X2"),
        ("Drone X2 x3", "3 Drone X2"),
        ("Drone x3", "3 Drone"),
        ("Eli 2.0", "1 Eli 2.0"),
        ("Eli 2.0 (2)", "2 Eli 2.0"),
        ("Eli 3.0", "1 Eli 3.0?"),
        ("2 Guns", "1 2 Guns"),
        ("2x Guns", "2 Guns"),
        ("2 X-Wing", "2 X-Wing"),
        ("2 Fire // Ice // both", "2 Fire // Ice"),
        ("2 Unit #3 # odd", "2 Unit #3"),
        ("Squad (3)", "1 Squad (3)"),
        ("Squad (2)", "2 Squad"),
        ("419", "1 419"),
        ("2 419", "2 419"),
        ("three Gull", "3 Gull"),
        ("0 Gull", ""),
        ("４ Gull", "4 Gull"),
        ("2 Gull\n## Notes\nPlay 3 Divers first.", "2 Gull"),
        (
            "2 Gull, 1 Ximena, Captain of the Tide; Diver x3",
            "3 Diver + 2 Gull + 1 Ximena, Captain of the Tide",
        ),
        ("Buildings: 2 Reef, 3 Reeef", "3 Reeef? + 2 Reef"),
    ] {
        assert_eq!(told(&read_with(&format!("Units\n{line}"), &cards), &cards), meant, "{line}");
    }
}

#[test]
fn a_near_miss_is_suggested_and_never_taken() {
    for (text, meant, suggested) in [
        ("4 Diverr\n1 Reef", "4 Diverr? + 1 Reef", "Diver"),
        ("Divr\nDiver", "1 Diver + 1 Divr?", "Diver"),
        ("Divr x4\n\n1 Reef", "4 Divr? + 1 Reef", "Diver"),
        ("Units\n88 Batery", "1 88 Batery?", "88 Battery"),
        ("Units\n2 88 Batery", "2 88 Batery?", "88 Battery"),
        ("Units\n2 Gull (veteran)", "2 Gull (veteran)?", "Gull"),
        ("Units\n2 Ximena", "2 Ximena?", "Ximena, Captain of the Tide"),
    ] {
        let deck = read(text);
        assert_eq!(told(&deck, test_pool()), meant);
        assert!(
            deck.unknown(test_pool()).to_string().contains(&format!("did you mean `{suggested}`")),
            "{text}"
        );
    }
    assert_eq!(told(&read("4 Zorblax\n1 Reef"), test_pool()), "1 Reef + 4 Zorblax?");
    assert_eq!(told(&read("Zorblax (4)\nReef (1)"), test_pool()), "1 Reef + 4 Zorblax?");
    assert_eq!(
        told(&read("Zorblax\nReef\n2 Support\nIron Banner"), test_pool()),
        "1 Iron Banner? + 1 Reef + 2 Support? + 1 Zorblax?"
    );
}

#[test]
fn impossible_counts_are_all_reported() {
    let text = "2.5 Gull\n-1 Gull\n1000 Gull\n99999999999999999999 Gull\nGull: -2\n1,5 Gull\nrevision 3 4 5";
    let faults = Deck::read(&Source::new("x", text), test_pool()).unwrap_err();
    assert_eq!(
        faults.iter().filter_map(|fault| fault.place().line()).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 6, 7]
    );
    for text in [
        "999 Gull\n".repeat(11),
        ("0 Gull,".repeat(500) + "\n").repeat(21),
        "\n".repeat(10_001),
        "x".repeat(4_001),
        "x".repeat(2 << 20),
    ] {
        assert!(Deck::read(&Source::new("x", text), test_pool()).unwrap_err().to_string().contains("limit"));
    }
}

#[test]
fn pins() {
    let pin = |text| Deck::pin(&Source::new("x", text));
    assert_eq!(
        pin("name: A\nRevision 7 3FA9C1 # then"),
        Some(Pin::Revision { number: 7, hash: Some("3fa9c1".into()) })
    );
    assert_eq!(pin("cards ../my cards.toml"), Some(Pin::Cards("../my cards.toml".into())));
    for text in
        ["Cards (51)", "Cards: 51", "Cards:", "Cards of Fate", "Cards\tQty", "Revision Notes", "# revision 3"]
    {
        assert_eq!(pin(text), None, "{text}");
    }
}

#[test]
fn a_workbook_keeps_its_row_numbers_and_may_have_a_tab_for_each_deck() {
    let decode = |tabs: &[(&str, &str)]| {
        let mut book = rust_xlsxwriter::Workbook::new();
        for (title, name) in tabs {
            let tab = book.add_worksheet().set_name(*title).unwrap();
            tab.write_row(2, 1, ["Card", "Qty"]).unwrap().write(3, 1, *name).unwrap().write(3, 2, 4).unwrap();
        }
        Deck::decode("x.xlsx", book.save_to_buffer().unwrap()).map(|source| read(source.text()))
    };
    assert_eq!(decode(&[("Mine", "Gul")]).unwrap().unknown(test_pool()).0[0].place().line(), Some(4));
    assert_eq!(
        told(&decode(&[("Units", "Gull"), ("Buildings", "Reef")]).unwrap(), test_pool()),
        "4 Gull + 4 Reef"
    );
    assert!(decode(&[("Ann", "Gull"), ("Bo", "Reef")]).unwrap_err().to_string().contains("each hold a deck"));
}

#[test]
fn no_text_panics() {
    let texts = "(Gull|88 Battery|Æther Élan|Units|name|count|cards |rout1-|[0-9]|[-x×*#/,;:|\"(){}.é\\[\\]\t ]| |\n){0,30}";
    let (mut exported, mut edited) = (0, 0);
    crate::for_cases(1, 256, texts, |text| {
        let (source, cards) = (Source::new("x", text), test_pool());
        if let Ok(deck) = Deck::read(&source, cards) {
            deck.check(cards, &House::default());
            deck.export(Format::Text, cards).unwrap();
            exported += 1;
        }
        if let Ok(mut draft) = Draft::open(source, cards) {
            let before = draft.copies("Gull");
            let added = draft.add("Gull", 2).map_or(0, |()| 2);
            let removed = draft.remove("Gull", 3).map_or(0, |()| 3);
            assert_eq!(draft.copies("Gull"), before + added - removed);
            edited += usize::from(added + removed > 0);
        }
    });
    crate::assert_compared("exported lists", exported, 1);
    crate::assert_compared("edited lists", edited, 1);
}
