//! A series of battles: who comes back, and what each general and veteran has earned.

mod header;
mod roster;

use serde::Serialize;

use super::setup::DEAL;
use super::{Battle, Grade};
use crate::input::limits::{CAMPAIGN_BATTLES, CAMPAIGN_BYTES};
use crate::input::{Source, key};
use crate::report::{Diagnostic, Faults, Verdict};

use roster::Roster;

/// Judged battles in the order fought, each roster held against those before it.
#[derive(Debug, Clone)]
pub struct Campaign {
    battles: Vec<Battle>,
    generals: Vec<General>,
    /// One for each general, in the same order.
    rosters: Vec<Roster>,
}

/// What one army's general has to show for the campaign so far.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct General {
    /// The army's name.
    pub army: String,
    /// Battles won.
    pub victories: u32,
    /// Battles lost.
    pub defeats: u32,
    /// Battles drawn.
    pub draws: u32,
    /// The cards of the next battle: seven, and one for each defeat.
    pub cards: u32,
    /// Uses of the top discard or the top of the deck: one for each victory.
    pub options: u32,
    /// The units that have gained, and are still on the roster.
    pub veterans: Vec<Veteran>,
    /// The units that were slaughtered or captured.
    pub lost: Vec<String>,
}

/// What a unit has gained by ending battles as a veteran.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Veteran {
    /// The unit's name.
    pub unit: String,
    /// Coins gained.
    pub coins: u32,
    /// Strength gained, by a company or troop.
    pub strength: u32,
}

impl Campaign {
    /// Judges logs in the order fought. A roster's faults join the judgement of its battle.
    ///
    /// Each log comes as it was read, so that one that could not be opened is reported with the rest.
    ///
    /// # Errors
    /// Every log and line that cannot be read.
    pub fn judge(logs: impl IntoIterator<Item = Result<Source, Faults>>) -> Result<Self, Faults> {
        let (mut battles, mut faults, mut bytes) = (Vec::new(), Vec::new(), 0);
        for (index, log) in logs.into_iter().enumerate() {
            bytes += log.as_ref().map_or(0, |log| log.text().len());
            if index >= CAMPAIGN_BATTLES || bytes > CAMPAIGN_BYTES {
                let limit = format!("{CAMPAIGN_BATTLES} battles and {} MB", CAMPAIGN_BYTES >> 20);
                return Err(Diagnostic::error(format!("the campaign is past the limit of {limit}")).into());
            }
            match log.and_then(|log| Battle::judge(&log)) {
                Ok(battle) => battles.push(battle),
                Err(unreadable) => faults.extend(unreadable),
            }
        }
        let mut campaign = Faults::from_iter(faults).or(Self {
            battles: Vec::new(),
            generals: Vec::new(),
            rosters: Vec::new(),
        })?;
        battles.into_iter().for_each(|battle| campaign.add(battle));
        for (general, roster) in campaign.generals.iter_mut().zip(&campaign.rosters) {
            (general.cards, general.options) = (DEAL + general.defeats, general.victories);
            (general.veterans, general.lost) = (roster.veterans(), roster.lost());
        }
        Ok(campaign)
    }

    fn add(&mut self, mut battle: Battle) {
        let (end, mut found) = (battle.snapshot(None), Vec::new());
        for (id, army) in end.armies.iter().enumerate().take(2) {
            let index = self.general_of(&army.name).unwrap_or_else(|| {
                if !self.battles.is_empty() {
                    let known = self.generals.iter().map(|general| general.army.as_str());
                    let warning = Diagnostic::warning(format!(
                        "{} has fought in no earlier battle, and starts afresh",
                        army.name
                    ));
                    let warning = warning.suggesting(crate::input::nearest(&army.name, known));
                    found.push(warning.at(battle.log.place(battle.log.armies[id].line)));
                }
                self.enlist(&army.name)
            });
            found.extend(self.rosters[index].muster(&battle.log, id));
            // After illegal play, nobody knows who won or who was lost.
            let Some(grade) = battle.grade() else {
                self.rosters[index].doubt();
                continue;
            };
            self.rosters[index].record(&battle.log, id, &army.units);
            let general = &mut self.generals[index];
            match grade {
                Grade::Draw => general.draws += 1,
                _ if end.leader.as_ref() == Some(&army.name) => general.victories += 1,
                _ => general.defeats += 1,
            }
        }
        let judgement = &mut battle.judgement;
        let (illegal, notes): (Vec<_>, Vec<_>) = found.into_iter().partition(|found| found.rule().is_some());
        judgement.notes.extend(notes);
        if !illegal.is_empty() {
            judgement.violations.extend(illegal);
            judgement.violations.sort_by_key(|fault| fault.place().line());
            judgement.verdict = Verdict::Illegal;
        }
        self.battles.push(battle);
    }

    fn general_of(&self, army: &str) -> Option<usize> {
        self.generals.iter().position(|general| key(&general.army) == key(army))
    }

    fn enlist(&mut self, army: &str) -> usize {
        self.generals.push(General {
            army: army.to_owned(),
            victories: 0,
            defeats: 0,
            draws: 0,
            cards: DEAL,
            options: 0,
            veterans: Vec::new(),
            lost: Vec::new(),
        });
        self.rosters.push(Roster::default());
        self.generals.len() - 1
    }

    /// Legal if every battle and every roster is.
    pub fn verdict(&self) -> Verdict {
        let mut verdicts = self.battles.iter().map(|battle| battle.judgement.verdict);
        verdicts.find(|&verdict| verdict != Verdict::Legal).unwrap_or(Verdict::Legal)
    }

    /// The battles, in the order given.
    pub fn battles(&self) -> &[Battle] {
        &self.battles
    }

    /// Each army's general. A battle whose outcome illegal play leaves open counts for nothing.
    pub fn generals(&self) -> &[General] {
        &self.generals
    }

    /// The header of the next battle's log, with the rosters carried over. An illegal campaign has none.
    pub fn next_header(&self) -> Option<String> {
        self.battles
            .last()
            .filter(|_| self.verdict() == Verdict::Legal)
            .map(|last| header::write(self, &last.log))
    }
}
