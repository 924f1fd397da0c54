//! The table as text: each base a row of boxes, with attackers above defenders above buildings.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::snapshot::{Card, Column, Player, Snapshot};
use super::words::range;
use crate::report::{Style, printable, words};

const BOLD: &str = "1";
const DIM: &str = "2";
const RED: &str = "31";
const GREEN: &str = "32";
const YELLOW: &str = "33";
const BLUE: &str = "34";

/// A line of a box, with its ANSI style.
type Text = (String, &'static str);

fn paint((text, colour): &Text, style: Style) -> String {
    if style == Style::Plain || colour.is_empty() {
        text.clone()
    } else {
        format!("\x1b[{colour}m{text}\x1b[0m")
    }
}

fn safe(text: &str) -> String {
    printable(text).replace('\n', " ")
}

impl Snapshot {
    /// The table for a terminal. A base that is wider than `width` columns goes on in a second row.
    pub fn draw(&self, width: usize, style: Style) -> String {
        let mut text = paint(&(self.heading(), BOLD), style);
        for player in &self.players {
            let _ = write!(text, "\n\n{}", paint(&(safe(&player.name), BOLD), style));
            if player.out {
                text += " is out";
                continue;
            }
            text += &summary(player);
            let boxes: Vec<_> = player.spaces.iter().map(Stack::new).collect();
            let mut rest = &boxes[..];
            while !rest.is_empty() {
                let widths = rest.iter().scan(1, |used, stack| {
                    *used += stack.width + 3;
                    Some(*used)
                });
                let (row, more) = rest.split_at(widths.take_while(|&used| used <= width).count().max(1));
                draw_row(&mut text, row, style);
                rest = more;
            }
        }
        if self.one_of_several {
            text += "\n\nThis is one legal reading. The open details allow other tables too.";
        }
        text
    }

    fn heading(&self) -> String {
        let state = match (&self.outcome, &self.active, &self.clash) {
            (Some(outcome), ..) => outcome.clone(),
            (_, None, _) => return "Before the first turn".into(),
            (_, Some(active), Some(host)) => format!("{active}'s turn, in a clash that {host} defends"),
            (_, Some(active), None) if self.step == "end" => format!("{active}'s turn is over"),
            (_, Some(active), None) => format!("{active}'s turn, at the {} step", self.step),
        };
        safe(&format!("After line {}, in turn {}: {state}", self.line, self.turn))
    }
}

fn summary(player: &Player) -> String {
    let known = if player.known_in_hand.is_empty() {
        String::new()
    } else {
        format!(" ({})", player.known_in_hand.join(", "))
    };
    let on_deck = if player.on_deck.is_empty() { "nothing".into() } else { player.on_deck.join(", ") };
    let resources = words::count(range(player.resources), "resource");
    let (hand, deck) = (player.hand, player.deck);
    safe(&format!(": {resources}; {hand} in hand{known}; {deck} in the deck"))
        + "\non deck: "
        + &safe(&on_deck)
}

/// One space: its attackers, defenders and building.
struct Stack {
    place: String,
    bands: [Vec<Text>; 3],
    width: usize,
}

impl Stack {
    fn new(column: &Column) -> Self {
        let is_gap = column.building.is_none() && column.place.parse::<u16>().is_ok();
        let bands = [
            column
                .attackers
                .iter()
                .flat_map(|card| lines(card, (format!("{}'s {}", card.owner, card.label), RED)))
                .collect(),
            column.defenders.iter().flat_map(|card| lines(card, (card.label.clone(), ""))).collect(),
            match &column.building {
                Some(card) => lines(card, (card.label.clone(), BOLD)),
                None => Vec::from_iter(is_gap.then(|| ("gap".into(), DIM))),
            },
        ];
        let width = bands
            .iter()
            .flatten()
            .map(|(text, _): &Text| text.width())
            .max()
            .unwrap_or(0)
            .max(column.place.len());
        Self { place: column.place.clone(), bands, width }
    }
}

fn lines(card: &Card, name: Text) -> Vec<Text> {
    let mut lines = vec![
        name,
        (format!(" energy {}/{}", card.energy, card.full_energy), if card.energy > 0 { BLUE } else { RED }),
    ];
    lines.extend(
        card.resources
            .map(|held| (format!(" {}", words::count(range(held.map(u32::from)), "resource")), GREEN)),
    );
    lines.extend(card.attachments.iter().map(|name| (format!(" + {name}"), "")));
    lines.extend(card.banner.iter().map(|to| (format!(" banner {to}"), YELLOW)));
    lines.extend(card.act.map(|act| (format!(" {act}"), DIM)));
    lines.into_iter().map(|(text, colour)| (safe(&text), colour)).collect()
}

fn draw_row(text: &mut String, row: &[Stack], style: Style) {
    let rule = |text: &mut String, [left, middle, right]: [&str; 3], cell: &dyn Fn(&Stack) -> String| {
        let line = format!("{left}{}{right}", row.iter().map(cell).collect::<Vec<_>>().join(middle));
        let _ = write!(text, "\n{}", paint(&(line, DIM), style));
    };
    let plain = |stack: &Stack| "─".repeat(stack.width + 2);
    rule(text, ["┌", "┬", "┐"], &|stack| {
        format!("{:─<1$}", format!(" {} ", stack.place), stack.width + 2)
    });
    let heights = [0, 1, 2].map(|band| row.iter().map(|stack| stack.bands[band].len()).max().unwrap_or(0));
    let bar = paint(&("│".into(), DIM), style);
    for (band, &height) in heights.iter().enumerate().filter(|&(_, &height)| height > 0) {
        if heights[..band].iter().any(|&above| above > 0) {
            rule(text, ["├", "┼", "┤"], &plain);
        }
        for line in 0..height {
            let _ = write!(text, "\n{bar}");
            for stack in row {
                let cell = stack.bands[band].get(line).cloned().unwrap_or_default();
                let _ = write!(
                    text,
                    " {}{} {bar}",
                    paint(&cell, style),
                    " ".repeat(stack.width - cell.0.width())
                );
            }
        }
    }
    rule(text, ["└", "┴", "┘"], &plain);
}
