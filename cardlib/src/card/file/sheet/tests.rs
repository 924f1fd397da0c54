use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::card::{Card, CardFiles, CardSet, SheetOptions, test_case};
use crate::report::{Diagnostic, Faults};

/// Reads a file in memory. Options are written as on the command line, with `--` between them.
fn read_with(options: &str, bytes: impl AsRef<[u8]>) -> Result<CardSet, Faults> {
    let mut parsed = SheetOptions::default();
    for (option, argument) in options.split("--").filter_map(|option| option.trim().split_once(' ')) {
        match option {
            "column" => parsed.map_column(argument)?,
            "set" => parsed.set_value(argument)?,
            _ => parsed.choose_tab(argument),
        }
    }
    let mut files = CardFiles::default().with_options(parsed);
    files.add_stream("a.csv", bytes.as_ref());
    files.finish()
}

fn read(bytes: impl AsRef<[u8]>) -> CardSet {
    read_with("", bytes).unwrap()
}

fn case(name: &str) -> Result<CardSet, Faults> {
    CardSet::read(&[test_case("sheets").join(name)])
}

/// Each card as `name kind faction cost/damage/speed/energy text`.
fn cards(set: &CardSet) -> Vec<String> {
    let line = |Card { name, kind, faction, cost, damage, speed, energy, text, .. }: &Card| {
        format!("{name} {kind} {faction} {cost}/{damage}/{speed}/{energy} {text}").trim_end().to_owned()
    };
    set.cards().iter().map(line).collect()
}

/// Checks that there is one finding for each text, and that it holds that text.
#[track_caller]
fn assert_findings<'a>(found: impl IntoIterator<Item = &'a Diagnostic>, expected: &[&str]) {
    let line = |finding: &Diagnostic| {
        format!(
            "{:?} {}: {} [{}]",
            finding.severity(),
            finding.place(),
            finding.message(),
            finding.hints().join("] [")
        )
    };
    let found: Vec<_> = found.into_iter().map(line).collect();
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    found.iter().zip(expected).for_each(|(found, expected)| assert!(found.contains(expected), "{found}"));
}

#[track_caller]
fn assert_refused(read: Result<CardSet, Faults>, expected: &[&str]) {
    assert_findings(read.unwrap_err().iter(), expected);
}

/// A workbook with these tabs, each given as CSV without quotes. `edit` then changes the first.
fn xlsx_with(tabs: &[(&str, &str)], edit: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    for (name, text) in tabs {
        let tab = book.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(text.lines()) {
            for (column, cell) in (0..).zip(line.split(',')) {
                match cell.parse::<f64>() {
                    Ok(number) => tab.write(row, column, number).unwrap(),
                    Err(_) => tab.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    edit(book.worksheet_from_index(0).unwrap());
    book.save_to_buffer().unwrap()
}

fn xlsx(tabs: &[(&str, &str)]) -> Vec<u8> {
    xlsx_with(tabs, |_| {})
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// An ODS file with the headings name, kind, faction, energy and text. Each row is its attributes and its cells.
/// A cell that does not start with `<` is plain text.
fn ods(rows: &[(&str, &[&str])]) -> Vec<u8> {
    let cell = |cell: &&str| match cell.starts_with('<') {
        true => (*cell).to_owned(),
        false => format!("<table:table-cell><text:p>{cell}</text:p></table:table-cell>"),
    };
    let row = |(attributes, cells): &(&str, &[&str])| {
        format!(
            "<table:table-row {attributes}>{}</table:table-row>",
            cells.iter().map(cell).collect::<String>()
        )
    };
    let rows: String =
        [("", &["name", "kind", "faction", "energy", "text"][..])].iter().chain(rows).map(row).collect();
    let style = r#"<style:style style:name="cut"><style:text-properties style:text-line-through-style="solid"/></style:style>"#;
    zipped(&[("content.xml", &format!("<d>{style}<table:table table:name=\"S\">{rows}</table:table></d>"))])
}

const ONE: &str = "name,kind,faction,cost,energy,text\nGunner,unit,Iron,2,3,Manage 1.\n";
const GUNNER: &str = "Gunner unit Iron 2/0/0/3 Manage 1.";

#[test]
fn common_headings_are_read_with_a_note_and_stay_extra() {
    let set = case("attack-hp-image.csv").unwrap();
    assert_eq!(cards(&set), ["Gunner unit Iron 2/3/0/4 Manage 1."]);
    assert_eq!(set.cards()[0].art.as_ref().unwrap().name(), "tall.png");
    assert_eq!(Vec::from_iter(set.cards()[0].extra.keys()), ["attack", "description", "hp", "image"]);
    let note = "Type as kind, Faction, Cost, Attack as damage, HP as energy, Description as text, \
        Image as art [kept as extra fields: attack, hp, description, image]";
    assert_findings(set.warnings(), &[note]);
    assert_eq!(cards(&case("other-headings.csv").unwrap())[1], "Gunner unit Iron 2/3/1/4 Manage 1.");
    for headings in [
        "Price,ATK,Move,Health,Ability",
        "Cost (gold),⚔ Dmg.,SPD:,Energy/HP,Rule_Text",
        "Mana,Power,Mv,Hit Points,Effect",
    ] {
        let set = read(format!(
            "Unit Name;Category;Army;{}\nA;unit;Iron;1;2;3;4;Unique.",
            headings.replace(',', ";")
        ));
        assert_eq!(cards(&set), ["A unit Iron 1/2/3/4 Unique."], "{headings}");
    }
}

#[test]
fn the_usual_or_likelier_heading_wins() {
    let set = read(
        "name,kind,faction,Description,Attack,damage,DEF,HP,Effect 1,Effect 2\nA,unit,Iron,Old,9,1,8,2,Unique.,Manage 1.",
    );
    assert_eq!(cards(&set), ["A unit Iron 0/1/0/2 Unique.\nManage 1."]);
    assert_eq!(
        cards(&read("name,kind,faction,extra.hp,HP bonus,ATK/DEF\nA,unit,Iron,1,2,3")),
        ["A unit Iron 0/0/0/0"]
    );
}

#[test]
fn a_guess_never_refuses_a_sheet() {
    let set = read(
        "name,kind,faction,HP,Price,Image,text\nA,unit,Iron,3,$0.25,http://a/b,Unique.\nB,unit,Iron,X,$0.40,\nC,unit,Iron,1",
    );
    assert_eq!(cards(&set), ["A unit Iron 0/0/0/3 Unique.", "B unit Iron 0/0/0/0", "C unit Iron 0/0/0/1"]);
    let expected = [
        "`Price` is kept as an extra field [it is not read as cost, since cost is `$0.25`",
        "it is not read as art",
        "HP as energy",
        "Warning a.csv, row 3, column HP: energy is `X`",
        "no card in this sheet has any damage",
    ];
    assert_findings(set.warnings(), &expected);
}

#[test]
fn a_sheet_that_yields_nothing_says_so() {
    let bare = case("rarity.csv").unwrap();
    assert_findings(bare.warnings(), &["no card in this sheet has any damage, energy or text"]);
    let some = read("name,kind,faction,energy,Punch,Blurb\nA,unit,Iron,1,2,Unique.");
    assert_findings(
        some.warnings(),
        &["has any damage or text [if a column holds it, say which, as in `--column HEADING=damage`"],
    );
    assert_findings(read(ONE).warnings(), &[]);
}

#[test]
fn a_missing_heading_is_named_with_those_that_were_found() {
    let expected = "there is no `faction` column [its headings are Name, Type, Attack, HP, Description] \
        [add that column, give every card one with `--set faction=NAME`";
    assert_refused(case("no-header-row.csv"), &[expected]);
    assert_refused(
        read_with("", "Nom,Genre\nA,unit"),
        &["there is no header row [row 1 holds `Nom` and `Genre`]"],
    );
}

#[test]
fn options_map_columns_and_supply_values() {
    let sheet = "Mes cartes\n;Genre;Force;damage;Coût;Haut;Bas;Notes;faction\nA;unit;3;9;2;Unique.;Manage 1.;x\nB;banner;;;;;;;Moss";
    let options = "--column a=name --column genre=kind --column Force=damage --column Coût=extra.price --column Haut=text \
        --column Bas=text --column notes=ignore --set faction=Iron --set energy=4 --set extra.set=One";
    let set = read_with(options, sheet).unwrap();
    assert_eq!(cards(&set), ["A unit Iron 0/3/0/4 Unique.\nManage 1.", "B faction Moss 0/0/0/0"]);
    assert_eq!(
        Vec::from_iter(set.cards()[0].extra.keys()),
        ["bas", "damage", "force", "genre", "haut", "price", "set"]
    );
    assert_findings(
        set.warnings(),
        &["[left out: Notes] [faction is `Iron` where a row gives none, from `--set`]"],
    );
    let set = read_with(
        "--column Description=flavor --column HP=extra --set kind=unit",
        "Title,Type,Faction,HP,Description\nA,Infantry,Iron,1,Hi",
    )
    .unwrap();
    let card = &set.cards()[0];
    assert_eq!((&*card.flavor, &*card.text, card.energy, &*card.extra["type"]), ("Hi", "", 0, "Infantry"));
}

#[test]
fn a_wrong_or_idle_option_is_named() {
    for (options, expected) in [
        ("--column ATK", "is not a heading and a field"),
        ("--column ATK=damgae", "did you mean `damage`?"),
        ("--column damage=ATK", "the heading comes first: `ATK=damage`"),
        ("--set cost=many", "cost is `many`"),
        ("--set name=A", "cannot share"),
        ("--set rarity=rare", "`extra.rarity`"),
        ("--column cost=speed --column energy=speed", "`cost` and `energy` fill the same field"),
    ] {
        assert_refused(read_with(options, ONE), &[expected]);
    }
    let set = read_with("--column Enrgy=speed --set faction=Moss", ONE).unwrap();
    assert_eq!(cards(&set), [GUNNER]);
    assert_findings(
        set.warnings(),
        &["from `--set`", "column `Enrgy`, to read as speed [did you mean `energy`?", "set for no card"],
    );
}

#[test]
fn a_merged_value_is_every_rows() {
    let set = case("merged-cost.xlsx").unwrap();
    assert_eq!(cards(&set), [GUNNER, "Sapper unit Iron 2/0/0/3 Manage 1."]);
    let set = case("merged.ods").unwrap();
    assert_eq!((set.cards()[1].cost, set.cards()[1].tier.unwrap().to_string()), (4, "yellow 2".into()));
    // A title, a header of two rows, a card of just a name, a card two rows tall, and a merge that runs on.
    let sheet = "\n\n,,,cost,energy\nA,,,1,2\nB\n,,,3,4";
    let set = read(xlsx_with(&[("S", sheet)], |tab| {
        for (range, text) in [
            ([0, 0, 0, 4], "My cards"),
            ([1, 0, 2, 0], "name"),
            ([1, 1, 2, 1], "kind"),
            ([1, 2, 2, 2], "faction"),
            ([1, 3, 1, 4], "Figures"),
            ([3, 1, 20, 1], "unit"),
            ([3, 2, 20, 2], "Iron"),
            ([5, 0, 6, 0], "C"),
        ] {
            tab.merge_range(range[0], range[1] as u16, range[2], range[3] as u16, text, &Format::new())
                .unwrap();
        }
    }));
    assert_eq!(cards(&set), ["A unit Iron 1/0/0/2", "B unit Iron 0/0/0/0", "C unit Iron 3/0/0/4"]);
    assert_findings(set.warnings(), &[]);
}

#[test]
fn a_formula_without_its_result_is_a_fault() {
    let without =
        "this cell is a formula that was saved without its result [open the file in a spreadsheet program";
    assert_refused(case("formula-without-value.xlsx"), &[&format!("row 2, column Cost: {without}"), without]);
    let with_formula =
        |formula: Formula| xlsx_with(&[("S", ONE)], |tab| _ = tab.write_formula(1, 3, formula).unwrap());
    assert_refused(read_with("", with_formula(Formula::new("E2-1"))), &[without]);
    assert_eq!(cards(&read(with_formula(Formula::new("E2-1").set_result("2")))), [GUNNER]);
    let formula =
        |inside: &str| format!("<table:table-cell table:formula=\"of:=A1\">{inside}</table:table-cell>");
    assert_refused(read_with("", ods(&[("", &["A", "unit", "Iron", &formula("")])])), &[without]);
    assert_eq!(
        cards(&read(ods(&[("", &["A", "unit", "Iron", "1", &formula("<text:p/>")])]))),
        ["A unit Iron 0/0/0/1"]
    );
    assert_refused(read_with("", "name,kind,faction,text\nA,unit,Iron,=LOWER(A2)"), &[without]);
    assert_eq!(
        cards(&read("name,kind,faction,text\n=\"007\",unit,Iron,'=A1")),
        ["007 unit Iron 0/0/0/0 =A1"]
    );
}

#[test]
fn every_error_cell_is_a_fault() {
    assert_refused(case("spill.xlsx"), &["text is `#SPILL!`, a spreadsheet's error", "flavor is `#CALC!`"]);
    assert!(case("err509.ods").unwrap_err().to_string().contains("text is `Err:509`, a spreadsheet's error"));
    let error =
        r#"<table:table-cell calcext:value-type="error"><text:p>Fehler:502</text:p></table:table-cell>"#;
    assert_refused(
        read_with("", ods(&[("", &["A", "unit", "Iron", "1", error])])),
        &["this cell is `Fehler:502`"],
    );
    for error in ["#WERT!", "Err:522", "#¡REF!"] {
        assert_refused(
            read_with("", format!("name,kind,faction,HP\nA,unit,Iron,{error}")),
            &["a spreadsheet's error"],
        );
    }
}

#[test]
fn a_cell_is_read_as_the_sheet_shows_it() {
    assert_eq!(case("callout.ods").unwrap().cards()[0].text, "Unique.");
    assert_eq!(case("string-value.ods").unwrap().cards()[0].flavor, "only in attribute");
    assert_eq!(Vec::from_iter(case("formats.xlsx").unwrap().cards()[0].extra.values()), ["25%", "007"]);
    let set = read(xlsx_with(&[("S", "name,kind,faction,cost,tier,a,b,c\nA,unit,Iron")], |tab| {
        for (column, number, code) in
            [(3, 3.0, "$0.00"), (4, 2.0, "\"G\"0"), (5, 1234.5, "#,##0.00"), (6, 0.5, "# ?/?")]
        {
            tab.write_number_with_format(1, column, number, &Format::new().set_num_format(code)).unwrap();
        }
        let date = ExcelDateTime::from_ymd(2026, 3, 1).unwrap();
        tab.write_datetime_with_format(1, 7, date, &Format::new().set_num_format("d mmm yyyy")).unwrap();
    }));
    let card = &set.cards()[0];
    assert_eq!((card.cost, card.tier.unwrap().to_string()), (3, "green 2".into()));
    assert_eq!(Vec::from_iter(card.extra.values()), ["1,234.50", "1/2", "1 Mar 2026"]);
    let number = |value, shown| {
        format!("<table:table-cell office:value=\"{value}\"><text:p>{shown}</text:p></table:table-cell>")
    };
    let set = read(ods(&[("", &[&number("7", "007"), "unit", "Iron", &number("3", "3 HP")])]));
    assert_eq!(cards(&set), ["007 unit Iron 0/0/0/3"]);
    // Rounding that hides a fraction does not make it a whole number.
    assert_refused(
        read_with("", ods(&[("", &["A", "unit", "Iron", &number("2.5", "3")])])),
        &["energy is `2.5`"],
    );
}

#[test]
fn no_number_format_stops_the_reading() {
    let codes = proptest::collection::vec(
        r#"([0#?.,%/;@*_\\" eE+\-dmyhsé€()]|\[(h|Red|>1|\$-409|\$é)\]|AM/PM|General|B2|0{25}|\?{12}){1,12}"#,
        40,
    );
    let mut shown = 0;
    crate::for_cases(1, 25, codes, |codes| {
        let numbers = [0.0, -0.5, 1e-9, 60.0, 46_000.999_999, 9e14];
        let headings: String = (0..numbers.len()).map(|column| format!(",c{column}")).collect();
        let rows: String = (0..codes.len()).map(|row| format!("\nA{row},unit,Iron")).collect();
        let set = read(xlsx_with(&[("S", &format!("name,kind,faction{headings}{rows}"))], |tab| {
            for (row, code) in (1..).zip(&codes) {
                for (column, number) in (3..).zip(numbers) {
                    tab.write_number_with_format(row, column, number, &Format::new().set_num_format(code))
                        .unwrap();
                }
            }
        }));
        shown += set.cards().iter().map(|card| card.extra.len()).sum::<usize>();
    });
    crate::assert_compared("formatted cells", shown, 5_000);
}

#[test]
fn markup_becomes_line_breaks_and_bold() {
    let set = case("markup.csv").unwrap();
    let texts = Vec::from_iter(set.cards().iter().map(|card| &card.text));
    assert_eq!(texts, ["", "**Unique.**", "This gets +1 speed.\nUnique.", "**Unique.**\nManage 1."]);
    assert!(set.ids().skip(1).all(|id| set.text(id).is_unique() && set.text(id).unread.is_empty()));
}

#[test]
fn emphasis_changes_no_reading() {
    let sources =
        ["a", "c", "e"].map(|name| CardSet::read(&[test_case(&format!("text/{name}.csv"))]).unwrap());
    let mut compared = 0;
    for (plain, tag) in sources.iter().zip(["b", "i", "strong"]) {
        let mut marked = plain.cards().to_vec();
        for card in &mut marked {
            let pieces = card.text.split_inclusive([' ', '+', '(']).enumerate();
            let wrap = |(at, piece): (usize, &str)| match at % 3 {
                1 if piece.contains(char::is_alphanumeric) && piece.ends_with(' ') => {
                    format!("<{tag}>{piece}</{tag}>")
                }
                _ => piece.to_owned(),
            };
            card.text = pieces.map(wrap).collect();
        }
        let marked = CardSet::from_cards("marked", &marked, &[], &[]).unwrap();
        for id in plain.ids().filter(|&id| marked[id].text != plain[id].text) {
            assert_eq!(marked.text(id).read_as(), plain.text(id).read_as(), "{}", marked[id].text);
            compared += 1;
        }
    }
    crate::assert_compared("cards with emphasis", compared, 60);
}

#[test]
fn comments_and_ditto_marks_get_a_warning_and_a_dash_is_no_text() {
    let set = case("comment-ditto-dash.csv").unwrap();
    assert_eq!(set.find("Scout").unwrap().text, "");
    let expected = [
        "row 3, column name: `# Old Gunner` looks commented out",
        "faction is `^`, which looks like a ditto",
        "text is `^`",
    ];
    assert_findings(set.warnings(), &expected);
    let set = read(format!("{ONE}// to do,more of these\n#1 Fan,unit,Iron,1,1,—\nB,unit,Iron,1,1,Ditto"));
    assert_eq!(cards(&set)[1], "#1 Fan unit Iron 1/0/0/1");
    assert_findings(set.warnings(), &["this row is a comment", "text is `Ditto`"]);
}

#[test]
fn working_tabs_are_passed_over() {
    let set = case("summary-tab.xlsx").unwrap();
    assert_eq!(cards(&set), [GUNNER]);
    assert_findings(set.warnings(), &["[Curve] has no `name` or `kind` column, and is passed over"]);
    for (name, tab, expected) in [
        ("Balance", "Name,Kind,Cost,Ratio\nGunner,unit,2,0.5", "another tab gives more fully"),
        ("Deck", "Qty,Name,Kind,Faction\n3,Gunner,unit,Iron", "another tab gives more fully"),
        ("Wishlist", "Name,Kind,Cost\nDragon,unit,9", "has no `faction` column, and is passed over"),
        ("Notes", "Ask Ann", "holds no cards"),
    ] {
        let set = read(xlsx(&[(name, tab), ("Cards", ONE)]));
        assert_eq!(cards(&set), [GUNNER], "{name}");
        assert_findings(set.warnings(), &[expected]);
    }
    let typo = xlsx(&[("Cards", ONE), ("More", "name,knid,faction,cost\nB,unit,Iron,1")]);
    assert_refused(read_with("", typo), &["is `knid` meant to be `kind`?"]);
    assert_refused(read_with("", xlsx(&[("New", ONE), ("Old", ONE)])), &["is used twice"]);
}

#[test]
fn working_cells_are_passed_over() {
    let set = case("side-table.xlsx").unwrap();
    assert_eq!((cards(&set), set.cards()[0].extra.len()), (vec![GUNNER.into()], 0));
    assert_findings(set.warnings(), &["the table in columns I to J stands beside the cards"]);
    for (sheet, expected) in [
        (
            "Cost,Count,,name,kind,faction,cost,energy,text\n1,0,,Gunner,unit,Iron,2,3,Manage 1.".into(),
            "columns A to B",
        ),
        (
            "name,kind,faction,cost,energy,text,,Curve,\nGunner,unit,Iron,2,3,Manage 1.,,1,4\n,,,,,,,2,5"
                .into(),
            "columns H to I",
        ),
        (format!("{ONE}Average cost,,,2.5"), "row of totals"),
        (format!("{ONE},,,2,#DIV/0!"), "holds no card"),
        (
            format!("{ONE}\nFaction,Cards,Share\nIron,12,0.5\nunit,7"),
            "the rows under the cards are passed over",
        ),
    ] {
        for set in [read(xlsx(&[("S", &sheet)])), read(&sheet)] {
            assert_eq!(cards(&set), [GUNNER], "{sheet}");
            assert_findings(set.warnings(), &[expected]);
        }
    }
}

#[test]
fn rows_that_hold_only_checkboxes_get_one_warning() {
    let rows = ",,,,,,FALSE,FALSE\n".repeat(500);
    let set =
        read(format!("name,kind,faction,damage,energy,text,drawn,tested\nA,unit,Iron,1,1,Unique.\n{rows}"));
    assert_findings(
        set.warnings(),
        &["this row holds no card, and is passed over (the first of 500 like this)"],
    );
}

#[test]
fn cards_are_not_taken_for_working_cells() {
    let spaced = read("name,kind,faction,,energy,,artist\nA,unit,Iron,,3,,Ann");
    assert_eq!((spaced.cards()[0].energy, &*spaced.cards()[0].extra["artist"]), (3, "Ann"));
    let set = read_with("--set kind=unit", format!("{ONE}\nB,,Moss,1")).unwrap();
    assert_eq!(cards(&set)[1], "B unit Moss 1/0/0/0");
    for row in [
        "\nB,unti,Moss,1",
        "\nB,,Iron,1",
        "\nB,spell,Moss,1,2",
        "Count Orlok,,Iron,1",
        "\n,unit,Iron,1,1,Unique.",
    ] {
        assert!(read_with("", format!("{ONE}{row}")).is_err(), "{row}");
    }
    let side_by_side = "name,kind,faction,cost,,name,kind,faction,cost\nA,unit,Iron,1,,B,unit,Iron,1";
    assert!(read_with("", side_by_side).unwrap_err().to_string().contains("two columns are headed"));
}

#[test]
fn a_tabs_name_gives_a_missing_faction_or_kind() {
    let set = case("tab-per-faction.xlsx").unwrap();
    assert_eq!(cards(&set), ["Gunner unit Iron 2/0/0/3", "Archer unit Moss 2/0/0/3"]);
    assert_findings(
        set.warnings(),
        &["faction is `Iron` where a row gives none, from the tab's name", "`Moss`"],
    );
    let set = read(xlsx(&[
        ("Sky-Folk Units", "name,Type,energy\nA,Infantry,1"),
        ("Buildings (Old Guard)", "name,energy\nB,2"),
        ("Iron banners", "name,emblem\nC"),
    ]));
    assert_eq!(
        cards(&set),
        ["A unit Sky-Folk 0/0/0/1", "B building Old Guard 0/0/0/2", "C faction Iron 0/0/0/0"]
    );
    let set = read(xlsx(&[("Iron", ONE), ("Moss", "name,kind,energy\nB,unit,1")]));
    assert_eq!(cards(&set)[1], "B unit Moss 0/0/0/1");
    for name in ["Sheet1", "Cards", "Tabelle 2", "All cards"] {
        assert_refused(
            read_with("", xlsx(&[(name, "name,kind,energy\nA,unit,1")])),
            &["there is no `faction` column"],
        );
    }
}

#[test]
fn an_option_picks_tabs_even_hidden_ones() {
    let tabs = [("Old", &*ONE.replace("Gunner", "Pike")), ("New", ONE)];
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "notes").unwrap();
    let hidden = book.add_worksheet().set_name("Spare").unwrap().set_hidden(true);
    hidden.write_row_matrix(0, 0, [["name", "kind", "faction"], ["A", "unit", "Iron"]]).unwrap();
    assert_eq!(read_with("--tab spare", book.save_to_buffer().unwrap()).unwrap().cards().len(), 1);
    assert_eq!(cards(&read_with("--tab new", xlsx(&tabs)).unwrap()), [GUNNER]);
    assert_refused(
        read_with("--tab Nwe", xlsx(&tabs)),
        &["no tab named `Nwe` [did you mean `New`?] [the tabs are Old and New]"],
    );
}

#[test]
fn a_picture_in_a_sheet_gets_a_warning() {
    let warning = "pictures in a sheet are not read, and this one has 1 picture";
    assert_findings(
        case("picture-in-sheet.xlsx").unwrap().warnings(),
        &[&format!("row 2, column H: {warning}")],
    );
    let picture = rust_xlsxwriter::Image::new(test_case("sheets/tall.png")).unwrap();
    let sheet = [("S", "name,kind,faction,energy,art\nA,unit,Iron,1")];
    let frame = "<table:table-cell><draw:frame><draw:image/><draw:image/></draw:frame></table:table-cell>";
    for file in [
        xlsx_with(&sheet, |tab| _ = tab.embed_image(1, 4, &picture).unwrap()),
        xlsx_with(&sheet, |tab| _ = tab.write_formula(1, 4, "IMAGE(\"a\")").unwrap()),
        ods(&[("", &["A", "unit", "Iron", "1", frame])]),
    ] {
        assert_findings(read(file).warnings(), &[&format!("row 2, column E: {warning}")]);
    }
}

#[test]
fn hidden_and_struck_out_rows_are_read_with_a_note() {
    let (plain, struck) = (Format::new(), Format::new().set_font_strikethrough());
    let from_xlsx = xlsx_with(
        &[("S", "name,kind,faction,energy,text\nA,unit,Iron,1\nB,unit,Iron,1\nC,unit,Iron,1")],
        |tab| {
            tab.set_row_hidden(1).unwrap().write_with_format(2, 0, "B", &struck).unwrap();
            tab.write_rich_string(3, 4, &[(&plain, "Manage "), (&struck, "2"), (&plain, "1.")]).unwrap();
        },
    );
    let from_ods = ods(&[
        ("table:visibility=\"filter\"", &["A", "unit", "Iron", "1"]),
        (
            "",
            &[
                "<table:table-cell table:style-name=\"cut\"><text:p>B</text:p></table:table-cell>",
                "unit",
                "Iron",
                "1",
            ],
        ),
        ("", &["C", "unit", "Iron", "1", "Manage <text:span text:style-name=\"cut\">2</text:span>1."]),
    ]);
    for set in [read(from_xlsx), read(from_ods)] {
        let expected = [
            "row 4, column text: text is struck out",
            "1 hidden row is read as a card: A (row 2)",
            "1 struck-out row is read as a card: B (row 3)",
        ];
        assert_eq!(set.cards().len(), 3);
        assert_findings(set.warnings(), &expected);
    }
}

#[test]
fn a_workbook_with_a_password_is_called_that() {
    let manifest = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>";
    let stream: Vec<_> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        zipped(&[("content.xml", "\u{1}<<"), ("META-INF/manifest.xml", manifest)]),
        zipped(&[("encrypted-package", "x"), ("META-INF/manifest.xml", manifest)]),
        [b"\xd0\xcf\x11\xe0", &stream[..]].concat(),
    ] {
        assert_refused(read_with("", file), &["this workbook has a password"]);
    }
    assert_refused(read_with("", b"\xd0\xcf\x11\xe0"), &["the old XLS format"]);
}

#[test]
fn hundreds_of_like_faults_are_one_finding() {
    let rows: String =
        (0..300).map(|row| format!("A{row},{},Iron,1,1\n", ["Spell", "Event"][row % 2])).collect();
    let expected = [
        "row 3, column kind: `Spell` is not a kind of card (the first of 300 like this)",
        "row 303, column cost: cost is `X`",
    ];
    let faults = read_with("", format!("{ONE}{rows}B,unit,Iron,X")).unwrap_err();
    assert_findings(faults.iter(), &expected);
    assert!(faults.to_string().contains("they are about `Spell` and `Event`"), "{faults}");
}

#[test]
fn a_column_of_counts_is_found_and_read() {
    let set = case("qty.csv").unwrap();
    assert_eq!((set.copies_field(), set.copies(set.cards(), "Qty").unwrap()), (Some("qty"), vec![3, 0]));
    let set =
        read("name,kind,faction,No. of Copies,n\nA,unit,F,x2,many\nB,unit,F,\nC,unit,F,120\nD,unit,F,-");
    assert_eq!(set.copies_field(), Some("no. of copies"));
    assert_eq!(set.copies(set.cards(), "no_of_copies").unwrap(), [2, 1, 120, 0]);
    assert_findings(set.copies(set.cards(), "n").unwrap_err().iter(), &["a.csv:2: n is `many`, not a count"]);
    assert_findings(set.copies(set.cards(), "qty").unwrap_err().iter(), &["they have n and no. of copies"]);
}

#[test]
fn missing_banners_take_the_sets_emblems_and_free_names() {
    let set = read(
        "name,kind,faction,emblem\nSun Flag,banner,Iron,sun\nIron Hawk,unit,Iron\nIron Wolf,banner,Iron\nCub,unit,Wolf Clan",
    );
    let names = |factions: &[String]| {
        Vec::from_iter(set.missing_banners(factions).unwrap().into_iter().map(|card| card.name))
    };
    assert_eq!(names(&["iron".into()]), ["Iron Hawk Banner", "Iron Serpent", "Iron Stag", "Iron Bear"]);
    assert_eq!(names(&[])[4..7], ["Wolf Clan Sun", "Wolf Clan Wolf", "Wolf Clan Hawk"]);
    assert_findings(set.missing_banners(&["Irn".into()]).unwrap_err().iter(), &["did you mean `Iron`?"]);
    assert_eq!(case("other-headings.csv").unwrap().missing_banners(&[]).unwrap(), []);
}
