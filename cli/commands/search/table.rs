//! Search results as a table: fitted to a terminal, or one whole line a card when piped.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use cardlib::card::{Card, Colour, Tier};
use cardlib::catalog::Found;
use cardlib::report::printable;
use unicode_width::UnicodeWidthChar;

const GAP: usize = 2;
/// With less room than this beside the columns, the text goes under them.
const NARROWEST_TEXT: usize = 36;
const NARROWEST_NAME: usize = 16;
const TEXT_LINES: usize = 3;
const ELLIPSIS: (char, Style) = ('…', Style::new());
const MARKED: Style = Style::new().bold().underline().fg_color(Some(anstyle::Color::Ansi(AnsiColor::Yellow)));

/// The four numbers have the colours of their pips.
const COLUMNS: [(&str, Option<AnsiColor>); 9] = [
    ("Name", None),
    ("Kind", None),
    ("Faction", None),
    ("Cost", Some(AnsiColor::Green)),
    ("Dmg", Some(AnsiColor::Red)),
    ("Spd", Some(AnsiColor::Yellow)),
    ("Nrg", Some(AnsiColor::Blue)),
    ("Tier", None),
    ("Grants", None),
];
/// The columns that a narrow terminal does without, the least missed first.
const EXPENDABLE: [usize; 8] = [8, 2, 1, 7, 6, 5, 4, 3];

/// Printable characters, each with its style.
type Cell = Vec<(char, Style)>;

fn cell(text: &str, style: Style, marks: &[Range<usize>]) -> Cell {
    let mut cell = Vec::with_capacity(text.len());
    let shown = printable(text);
    for ((at, _), c) in text.char_indices().zip(shown.chars()) {
        let style = if marks.iter().any(|mark| mark.contains(&at)) { MARKED } else { style };
        cell.push((if c == '\n' { ' ' } else { c }, style));
    }
    cell
}

fn width(cell: &[(char, Style)]) -> usize {
    cell.iter().map(|(c, _)| c.width().unwrap_or(0)).sum()
}

fn coloured(colour: Option<AnsiColor>) -> Style {
    Style::new().fg_color(colour.map(Into::into))
}

fn tiers(tiers: &[Tier]) -> Cell {
    let tier = |tier: &Tier| {
        let colour = tier.colour.map(|colour| match colour {
            Colour::Green => AnsiColor::Green,
            Colour::Cyan => AnsiColor::Cyan,
            Colour::Yellow => AnsiColor::Yellow,
            Colour::Magenta => AnsiColor::Magenta,
        });
        cell(&tier.to_string(), coloured(colour), &[])
    };
    tiers.iter().map(tier).collect::<Vec<_>>().join(&cell(", ", Style::new(), &[])[..])
}

/// The columns, and the text. Flavor is shown only if it is why the card was found.
fn row(found: &Found, card: &Card) -> (Vec<Cell>, Cell) {
    let (marks, plain) = (found.query.marks(card), |text: &str| cell(text, Style::new(), &[]));
    let mut cells = vec![cell(&card.name, Style::new().bold(), &marks.name)];
    cells.extend([plain(&card.kind.to_string()), plain(&card.faction)]);
    for (number, (_, colour)) in [card.cost, card.damage, card.speed, card.energy].iter().zip(&COLUMNS[3..]) {
        let is_blank = card.tier.is_none() && *number == 0;
        cells.push(cell(&if is_blank { String::new() } else { number.to_string() }, coloured(*colour), &[]));
    }
    cells.extend([tiers(card.tier.as_slice()), tiers(&card.grants)]);
    let mut text = cell(&card.text, Style::new(), &marks.text);
    if !marks.flavor.is_empty() {
        text.extend(plain(if text.is_empty() { "" } else { " " }));
        text.extend(cell(&card.flavor, Style::new().italic(), &marks.flavor));
    }
    (cells, text)
}

/// As much of the start as fits, and at least one character.
fn fitting(cell: &[(char, Style)], room: usize) -> usize {
    let mut used = 0;
    let fits = |(c, _): &&(char, Style)| {
        used += c.width().unwrap_or(0);
        used <= room
    };
    cell.iter().take_while(fits).count().max(1).min(cell.len())
}

fn with_ellipsis(cell: &[(char, Style)], room: usize) -> Cell {
    [&cell[..fitting(cell, room.saturating_sub(1))], &[ELLIPSIS]].concat()
}

fn wrap(mut text: &[(char, Style)], room: usize) -> Vec<Cell> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let most = fitting(text, room);
        let space = text.get(..=most).and_then(|line| line.iter().rposition(|(c, _)| *c == ' '));
        lines.push(text[..space.unwrap_or(most)].to_vec());
        text = &text[space.map_or(most, |space| space + 1)..];
    }
    lines
}

/// A few lines of the text, among them the one with the first match.
fn excerpt(text: &[(char, Style)], room: usize) -> Vec<Cell> {
    let whole = wrap(text, room);
    if whole.len() <= TEXT_LINES {
        return whole;
    }
    let mut lines = wrap(text, room.saturating_sub(1));
    let marked = lines.iter().position(|line| line.iter().any(|(_, style)| *style == MARKED));
    let first = marked.map_or(0, |line| line.saturating_sub(TEXT_LINES - 1));
    if lines.len() > first + TEXT_LINES {
        lines[first + TEXT_LINES - 1].push(ELLIPSIS);
    }
    if first > 0 {
        lines[first].insert(0, ELLIPSIS);
    }
    lines.into_iter().skip(first).take(TEXT_LINES).collect()
}

/// Each column's width. One that is left out has 0.
fn layout(rows: &[(Vec<Cell>, Cell)], terminal: Option<usize>) -> Vec<usize> {
    let widest = |column: usize| rows.iter().map(|(cells, _)| width(&cells[column])).max().unwrap_or(0);
    let is_used = |column: usize| rows[1..].iter().any(|(cells, _)| !cells[column].is_empty());
    let mut widths: Vec<_> = (0..COLUMNS.len())
        .map(|column| if terminal.is_none() || is_used(column) { widest(column) } else { 0 })
        .collect();
    let Some(terminal) = terminal else { return widths };
    for column in EXPENDABLE {
        if span(&widths[1..]) + widths[0].min(NARROWEST_NAME + terminal / 10) > terminal {
            widths[column] = 0;
        }
    }
    widths[0] = widths[0].min(terminal.saturating_sub(span(&widths[1..]))).max(2);
    widths
}

/// The room that columns take, with the gap after each.
fn span(widths: &[usize]) -> usize {
    widths.iter().filter(|&&width| width > 0).map(|width| width + GAP).sum()
}

fn write_line(table: &mut String, line: &[(char, Style)]) {
    let end = line.iter().rposition(|(c, _)| *c != ' ').map_or(0, |last| last + 1);
    for run in line[..end].chunk_by(|a, b| a.1 == b.1) {
        let (text, style) = (run.iter().map(|(c, _)| c).collect::<String>(), run[0].1);
        // Writing to a string cannot fail.
        let _ = write!(table, "{style}{text}{style:#}");
    }
    table.push('\n');
}

pub fn render(found: &Found, terminal: Option<usize>) -> String {
    let heading = |text, colour| cell(text, coloured(colour).dimmed(), &[]);
    let mut rows = vec![(COLUMNS.map(|(name, colour)| heading(name, colour)).into(), heading("Text", None))];
    rows.extend(found.cards.iter().map(|card| row(found, card)));
    let widths = layout(&rows, terminal);
    let is_beside = terminal.is_none_or(|terminal| terminal >= span(&widths) + NARROWEST_TEXT);
    let indent = if is_beside { span(&widths) } else { GAP * 2 };
    let (mut table, spaces) = (String::new(), |count| vec![(' ', Style::new()); count]);
    for (number, (cells, text)) in rows.into_iter().enumerate() {
        let mut line = Vec::new();
        for ((cell, &room), (_, colour)) in
            cells.into_iter().zip(&widths).zip(COLUMNS).filter(|((_, room), _)| **room > 0)
        {
            let cell = if width(&cell) > room { with_ellipsis(&cell, room) } else { cell };
            let padding = spaces(room.saturating_sub(width(&cell)));
            line.extend(
                if colour.is_some() { [padding, cell] } else { [cell, padding] }.into_iter().flatten(),
            );
            line.extend(spaces(GAP));
        }
        let mut text = match terminal {
            Some(terminal) => excerpt(&text, terminal.saturating_sub(indent)),
            None => vec![text],
        }
        .into_iter();
        if is_beside {
            line.extend(text.next().unwrap_or_default());
        }
        write_line(&mut table, &line);
        text.filter(|_| number > 0).for_each(|more| write_line(&mut table, &[spaces(indent), more].concat()));
    }
    table.pop();
    table
}

#[cfg(test)]
mod tests {
    use cardlib::card::CardFiles;
    use cardlib::catalog::{Finder, Listing};
    use unicode_width::UnicodeWidthStr;

    use super::*;

    #[test]
    fn the_table_fits_any_terminal_and_shows_the_match() {
        let long = "Long words go here. ".repeat(30);
        let sheet = format!(
            "name,kind,faction,grants,text\n鉄の盾 of the Very Long Name,unit,Iron,G1 C2,{long}Repairs \x1b it. {long}"
        );
        let mut files = CardFiles::default();
        files.add_stream("a.csv", sheet.as_bytes());
        let found = Finder::new(files.finish().unwrap()).search("repair", Listing::default()).unwrap();
        for terminal in [20, 41, 60, 80, 132, 200] {
            let table = render(&found, Some(terminal));
            assert!(table.contains(&format!("{MARKED}Repairs{MARKED:#}")), "{table}");
            let plain = anstream::adapter::strip_str(&table).to_string();
            assert!(plain.lines().all(|line| line.width() <= terminal), "{terminal}:\n{plain}");
        }
        let piped = render(&found, None);
        assert!(piped.lines().count() == 2 && piped.contains("␛ it. Long"));
    }
}
