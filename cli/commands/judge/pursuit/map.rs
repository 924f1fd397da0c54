//! A small map of the table, with north at the top.

use cardlib::pursuit::Snapshot;

const MOST_ROWS: f64 = 20.0;
const MOST_COLUMNS: f64 = 32.0;

/// A unit's letter: capitals for the first army, small letters for the second.
pub(super) fn letter(army: usize, unit: usize) -> char {
    let mut letters = if army == 0 { 'A'..='Z' } else { 'a'..='z' };
    letters.nth(unit).unwrap_or(if army == 0 { '#' } else { '+' })
}

/// Empty, if no unit has a position.
pub(super) fn draw(battle: &Snapshot) -> String {
    let mut placed = Vec::new();
    for (side, army) in battle.armies.iter().enumerate() {
        let units = army.units.iter().enumerate();
        placed.extend(units.filter_map(|(n, unit)| Some((unit.at?, letter(side, n), unit.standing))));
    }
    if placed.is_empty() {
        return String::new();
    }
    let farthest = placed.iter().fold((1.0, 1.0), |(x, y), (at, ..)| (at.x.max(x), at.y.max(y)));
    let (width, height) = battle.table.map_or(farthest, |table| (table.width, table.height));
    // Movement tokens to a cell, which is two characters wide so that it looks square.
    let scale = (width / MOST_COLUMNS).max(height / MOST_ROWS).ceil().max(1.0);
    let cell = |length: f64| (length / scale).round() as usize;
    let mut rows = vec![vec![['.', ' ']; cell(width) + 1]; cell(height) + 1];
    let mut key = Vec::new();
    for (at, letter, standing) in placed {
        let [mark, after] = &mut rows[cell(at.y)][cell(at.x)];
        *mark = if *mark == '.' { letter } else { '*' };
        *after = if standing { '!' } else { *after };
    }
    for (sign, meaning) in [('!', "! stands"), ('*', "* several units")] {
        key.extend(rows.iter().flatten().any(|cell| cell.contains(&sign)).then_some(meaning));
    }

    let figure = |cell: usize| (cell as f64 * scale).to_string();
    let margin = figure(cell(height)).len();
    let rule = format!("{:margin$} +{}+", "", "-".repeat(2 * cell(width) + 3));
    let mut lines = vec![rule.clone()];
    for (y, row) in rows.iter().enumerate().rev() {
        let label = if y % 2 == 0 { figure(y) } else { String::new() };
        lines.push(format!("{label:>margin$} | {}|", row.iter().flatten().collect::<String>()));
    }
    let ticks: String = (0..=cell(width)).step_by(4).map(|x| format!("{:<8}", figure(x))).collect();
    lines.extend([rule, format!("{:margin$}   {}", "", ticks.trim_end())]);
    if !key.is_empty() {
        lines.push(format!("{:margin$}   {}", "", key.join(", ")));
    }
    lines.join("\n")
}
