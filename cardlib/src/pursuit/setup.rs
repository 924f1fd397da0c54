//! What the header must satisfy: two armies, one pack, and each team's deal.

use super::log::{Log, TeamLine, on_line};
use super::playing_card::Card;
use crate::report::Diagnostic;
use crate::report::rules::pursuit::{SETUP, TEAM_DEAL};
use crate::report::words::count;

/// The cards that a side holds with no ally and no defeat.
pub(super) const DEAL: u32 = 7;

/// Whether there is a pursuit to replay at all.
pub(super) fn is_playable(log: &Log) -> bool {
    log.armies.len() == 2 && log.armies.iter().any(|army| army.broken)
}

/// The header's faults, each with its line.
pub(super) fn faults(log: &Log) -> Vec<(u32, Diagnostic)> {
    let mut faults = Vec::new();
    let refuse = |message: String| Diagnostic::illegal(&SETUP, message);
    match &log.armies[..] {
        [only] => faults.push((
            only.line,
            refuse(format!("{} has no enemy", only.name)).hint("add a second `army` line"),
        )),
        [first, second] if !first.broken && !second.broken => {
            let fault = refuse(format!("neither {} nor {} is broken", first.name, second.name));
            faults.push((second.line, fault.hint("write `broken` on the line of each army that broke")));
        }
        [_, _, third, ..] => {
            let fault = refuse(format!("{} is a third army", third.name));
            faults.push((third.line, fault.hint("allies share one `army` line, and are listed with `team`")));
        }
        _ => {}
    }
    let mut held: Vec<(Card, usize)> = Vec::new();
    for (id, army) in log.armies.iter().enumerate().take(2) {
        let mut twice = None;
        for &card in &army.hand {
            match held.iter().find(|(other, _)| *other == card) {
                Some(&again) => twice = twice.or(Some(again)),
                None => held.push((card, id)),
            }
        }
        faults.extend(twice.map(|(card, holder)| {
            let fault = match holder == id {
                true => refuse(format!("{} holds {card} twice", army.name)),
                false => refuse(format!("{card} is in both hands"))
                    .also(on_line(log.armies[holder].line), "also held here"),
            };
            (army.line, fault.hint("the pack has one of each card, one `joker` and one `high-joker`"))
        }));
    }
    faults.extend(log.teams.iter().filter_map(|team| Some((team.line, wrong_deal(log, team)?))));
    faults
}

/// Two allies hold 4 and 3 whoever they face, so the other side's size never matters.
fn wrong_deal(log: &Log, team: &TeamLine) -> Option<Diagnostic> {
    let ((leader, _), subordinates) = team.players.split_first()?;
    let due = if subordinates.is_empty() { DEAL.into() } else { 4 + 3 * subordinates.len() as u64 };
    let held: u64 = team.players.iter().map(|&(_, cards)| u64::from(cards)).sum();
    let message = match subordinates.iter().find(|(_, cards)| !(3..=4).contains(cards)) {
        Some((name, cards)) => {
            format!("{name} holds {}, and a subordinate is issued 3 or 4", count(cards, "card"))
        }
        None if held == due => return None,
        None => {
            let (army, players) = (&log.armies[team.army].name, count(team.players.len(), "player"));
            format!("{army} holds {}, and a side of {players} is dealt {due}", count(held, "card"))
        }
    };
    let others: String = subordinates.iter().map(|(name, _)| format!(", {name} 3")).collect();
    let kept = if subordinates.is_empty() { DEAL } else { 4 };
    let fault =
        Diagnostic::illegal(&TEAM_DEAL, message).hint(format!("a legal deal is {leader} {kept}{others}"));
    Some(if held > due { fault.hint("cards earned by defeats are left out of this line") } else { fault })
}
