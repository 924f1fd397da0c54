//! A series of battles: who comes back, and what each general and veteran has earned.

mod general;
mod header;
mod roster;

use super::setup::DEAL;
use super::{Battle, Grade};
use crate::input::limits::{CAMPAIGN_BATTLES, CAMPAIGN_BYTES};
use crate::input::{Source, key};
use crate::report::{Diagnostic, Faults, Verdict};

pub use general::{General, Veteran};
use roster::Roster;

/// Judged battles in the order fought, each roster checked against the earlier ones.
#[derive(Debug, Clone)]
pub struct Campaign {
    battles: Vec<Battle>,
    generals: Vec<General>,
    /// One for each general, in the same order.
    rosters: Vec<Roster>,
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
                self.add_general(&army.name)
            });
            found.extend(self.rosters[index].check_header(&battle.log, id));
            // After illegal play, nobody knows who won or who was lost.
            let Some(grade) = battle.grade() else {
                self.rosters[index].forget_limits();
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

    fn add_general(&mut self, army: &str) -> usize {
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
        let army =
            |name: &str| self.general_of(name).map(|index| (&self.generals[index], &self.rosters[index]));
        self.battles
            .last()
            .filter(|_| self.verdict() == Verdict::Legal)
            .map(|last| header::write(self.battles.len() + 1, &last.log, army))
    }
}
