mod games;
mod informal;
mod properties;
mod rules;
mod text;
mod verdicts;

use std::sync::{Arc, LazyLock};

use super::{Case, Judge, Shelf};
use crate::card::{CardSet, Pin, test_case};
use crate::game::random::pool;
use crate::input::Source;
use crate::report::{Faults, Judgement, Style};

/// The frozen pool and its decks. `iron.deck~X~Y` is that list with X replaced by Y,
/// `cards N` is the pool of that seed's random game, `cards X.csv` is that file, and in `cards N~NAME` that card's text cannot be read.
struct Frozen;

impl Shelf for Frozen {
    fn cards(&self, pin: Option<&Pin>) -> Result<Arc<CardSet>, Faults> {
        let Some(Pin::Cards(named)) = pin else { return Ok(pool(0).clone()) };
        if named.ends_with(".csv") {
            let mut files = crate::card::CardFiles::default();
            files.add_stream(named, &std::fs::read(test_case(named)).unwrap()[..]);
            return files.finish().map(Arc::new);
        }
        let Some((seed, blurred)) = named.split_once('~') else {
            return Ok(pool(named.parse().unwrap()).clone());
        };
        let pool = pool(seed.parse().unwrap());
        let mut cards = CardSet::cards(pool).to_vec();
        let card = &mut cards[pool.id(blurred).unwrap().0 as usize];
        card.text = card.text.replacen('.', " really.", 1);
        Ok(CardSet::new(cards, Vec::new(), pool.origin().clone()).into())
    }

    fn deck(&self, path: &str) -> Result<Source, Faults> {
        let mut parts = path.split('~');
        let list = Source::read(&test_case(parts.next().unwrap()))?;
        Ok(match (parts.next(), parts.next()) {
            (Some(old), Some(new)) => Source::new(path, list.text().replace(old, new)),
            _ => list,
        })
    }
}

fn try_case<T>(log: &str, with: impl FnOnce(&Case<'_>) -> T) -> Result<T, Faults> {
    static JUDGE: LazyLock<Judge> = LazyLock::new(Judge::default);
    JUDGE.hear(&Source::new("test.rout", log), &Frozen).map(|case| with(&case))
}

fn with_case<T>(log: &str, with: impl FnOnce(&Case<'_>) -> T) -> T {
    try_case(log, with).unwrap_or_else(|faults| panic!("{faults}"))
}

fn judge(log: &str) -> Judgement {
    with_case(log, |case| case.judgement().clone())
}

fn told(judgement: &Judgement) -> String {
    judgement
        .violations
        .iter()
        .chain(&judgement.notes)
        .map(|found| found.render(Style::Plain) + "\n")
        .collect()
}

/// A whole log from the short form of `tests/cases/rules.txt`.
fn expand(short: &str) -> String {
    let mut lines: Vec<_> = short.lines().flat_map(|line| line.split(" / ")).collect();
    let starts = |lines: &[&str], words: &[&str]| {
        lines.iter().position(|line| words.iter().any(|word| line.starts_with(word)))
    };
    if starts(&lines, &["player"]).is_none() {
        let first =
            lines.iter().position(|line| !line.starts_with("house") && !line.starts_with("cards")).unwrap();
        let position = (!lines[first].starts_with("position")).then_some("position Ann");
        lines.splice(first..first, ["player Ann", "player Bo"].into_iter().chain(position));
    }
    if lines.contains(&"player Bo") && !lines.contains(&"position Bo") {
        let end = starts(&lines, &["turn"]).unwrap_or(lines.len());
        lines.splice(end..end, ["position Bo", "building Tide Post"]);
    }
    lines.join("\n")
}
