use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

/// Each row as `number:cell/cell`.
fn rows(bytes: impl Into<Vec<u8>>) -> Result<Vec<String>, String> {
    let tabs = Sheet::read("x", bytes.into(), &["name", "kind"]).map_err(|faults| faults.to_string())?;
    let shown = |row: Row<'_>| format!("{}:{}", row.number, row.cells().collect::<Vec<_>>().join("/"));
    Ok(tabs.iter().flat_map(Sheet::rows).map(shown).collect())
}

fn ods(tables: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("content.xml", SimpleFileOptions::default()).unwrap();
    write!(zip, "<office:spreadsheet>{tables}</office:spreadsheet>").unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn the_delimiter_is_found_under_a_title_and_among_commas() {
    for mark in [";", "\t", "|"] {
        let text = "Cards, new, all\nby Ann, Bo\n\nName;Kind\na, b, c;d, e\n".replace(';', mark);
        assert_eq!(rows(text).unwrap()[2..], ["4:Name/Kind", "5:a, b, c/d, e"]);
    }
    assert_eq!(rows("sep=;\na,b;c").unwrap(), ["1:a,b/c"]);
}

#[test]
fn quotes_hold_line_breaks_or_belong_to_the_cell() {
    let text = "a, \"b,\r\n\"\"c\"\"\" ,,\n,\"Red\" Rackham,12\" gun";
    assert_eq!(rows(text).unwrap(), ["1:a/b,\n\"c\"", "2:/\"Red\" Rackham/12\" gun"]);
}

#[test]
fn an_open_quote_swallows_nothing() {
    for text in ["name,kind\na,\"b\nc,d\n", "name,kind\na,\"b\nc,\"d\"\n"] {
        assert!(rows(text).unwrap_err().contains("row 2, column B"));
    }
}

#[test]
fn formula_like_text_comes_back_unchanged() {
    for text in ["+1 damage", "=A1", "-", "@x", "'+1", "''=", "'tis", "plain"] {
        assert!(!guard(text).starts_with(['=', '+', '-', '@']));
        assert_eq!(unguard(&guard(text)), text);
    }
}

#[test]
fn xlsx_keeps_its_row_numbers_and_skips_hidden_tabs() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let tab = book.add_worksheet();
    tab.write(2, 1, "+1\r\nx").unwrap().write(2, 2, 0.1 + 0.2).unwrap().write(900_000, 0, 3.0).unwrap();
    book.add_worksheet().set_hidden(true).write(0, 0, "old").unwrap();
    assert_eq!(rows(book.save_to_buffer().unwrap()).unwrap(), ["3:/+1\nx/0.3", "900001:3"]);
}

#[test]
fn ods_repeats_cells_and_leaves_comments_out() {
    let table = r#"<table:table><table:table-row table:number-rows-repeated="2"/><table:table-row>
        <table:table-cell table:number-columns-repeated="2" office:value="3"><text:p>3,00</text:p></table:table-cell>
        <table:table-cell><office:annotation><text:p>why?</text:p></office:annotation>
        <text:p>R&amp;D<text:s text:c="2"/>&#233;</text:p><text:p>b</text:p></table:table-cell>
        <table:table-cell table:number-columns-repeated="16000"/></table:table-row>
        <table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row></table:table>"#;
    assert_eq!(rows(ods(table)).unwrap(), ["3:3,00/3,00/R&D  é\nb"]);
}

#[test]
fn workbooks_past_a_limit_are_refused() {
    let wide = r#"<table:table><table:table-row table:number-rows-repeated="1000000">
        <table:table-cell table:number-columns-repeated="16000" office:value="1"/></table:table-row></table:table>"#;
    assert!(rows(ods(wide)).unwrap_err().contains("limit of 1000 columns"));
    let mut large = ods("");
    let entry = large.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    large[entry + 24..entry + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert!(rows(large).unwrap_err().contains("limit of 256 MB"));
    assert!(rows(&b"PK\x03\x04 cut short"[..]).unwrap_err().contains("not a readable"));
}
