//! Text laid out for the terminal. Everything given to it is made printable.

use std::fmt::Display;

use cardlib::card::Card;
use cardlib::report::printable;
use unicode_width::UnicodeWidthStr;

/// Text on one line, safe for a terminal.
pub fn line(text: impl Display) -> String {
    printable(&text.to_string()).replace('\n', " ")
}

pub fn bold(text: impl Display) -> String {
    let style = anstyle::Style::new().bold();
    format!("{style}{}{style:#}", line(text))
}

pub fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(line).collect::<Vec<_>>().join(", ")
}

/// Indented rows in columns. `sides` has `>` for each column that is set to the right.
pub fn columns(sides: &str, rows: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let rows: Vec<Vec<_>> = rows.into_iter().map(|row| row.into_iter().map(line).collect()).collect();
    let width =
        |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.width())).max().unwrap_or(0);
    let widths: Vec<_> = (0..sides.len()).map(width).collect();
    let laid_out = |row: &Vec<String>| {
        let mut text = String::new();
        for ((cell, side), &width) in
            row.iter().zip(sides.chars()).zip(&widths).filter(|(_, width)| **width > 0)
        {
            let gap = " ".repeat(width - cell.width());
            text += &if side == '>' { format!("  {gap}{cell}") } else { format!("  {cell}{gap}") };
        }
        text.trim_end().to_owned()
    };
    rows.iter().map(laid_out).collect()
}

/// What [`facts`] gives.
pub const FACTS: [&str; 6] = ["cost", "damage", "speed", "energy", "tier", "grants"];

pub fn facts(card: &Card) -> Vec<String> {
    let Some(tier) = card.tier else { return Vec::new() };
    let numbers = [card.cost, card.damage, card.speed, card.energy].map(|number| number.to_string());
    numbers.into_iter().chain([tier.to_string(), commas(&card.grants)]).collect()
}

/// `lead`, and then items that wrap under the first of them. `lead` is not changed.
pub fn wrapped(lead: &str, text: &str) -> String {
    let room = crate::output::width().unwrap_or(100).saturating_sub(lead.width()).max(30);
    let mut lines: Vec<String> = Vec::new();
    let text = line(text);
    let parts: Vec<_> = text.split_inclusive(if text.contains(". ") { " " } else { ", " }).collect();
    for part in parts {
        match lines.last_mut() {
            Some(last) if last.width() + part.trim_end().width() <= room => last.push_str(part),
            _ => lines.push(part.to_owned()),
        }
    }
    let lines: Vec<_> = lines.iter().map(|line| line.trim_end()).collect();
    format!("{lead}{}", lines.join(&format!("\n{}", " ".repeat(lead.width()))))
}
