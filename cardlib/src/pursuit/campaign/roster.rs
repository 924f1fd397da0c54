//! One army's units, from battle to battle.

use foldhash::HashMap;

use super::Veteran;
use crate::input::{key, nearest};
use crate::pursuit::log::{ArmyId, Log};
use crate::pursuit::{Pile, Unit};
use crate::report::rules::pursuit::{CAMPAIGN_GAINS, CAMPAIGN_ROSTER};
use crate::report::{Diagnostic, Place};

#[derive(Debug, Clone, Default)]
pub(super) struct Roster {
    entries: Vec<Entry>,
    by_name: HashMap<String, usize>,
    /// Whether the army has fought a battle. Only then is an unknown unit noted as new.
    has_fought: bool,
}

#[derive(Debug, Clone)]
struct Entry {
    /// The unit as its last battle left it.
    unit: Unit,
    /// Its line in that battle's header.
    listed: Place,
    coins: Earned,
    strength: Earned,
}

/// A unit's coins or strength.
#[derive(Debug, Clone, Copy, Default)]
struct Earned {
    /// What it has now. Where no log has given a figure, this is its gains alone.
    has: Option<u32>,
    /// The most that it can have, once a log has given a figure: any losses may have been made good.
    most: Option<u32>,
    gained: u32,
}

impl Earned {
    fn update(&mut self, written: Option<u32>, gains: bool) {
        self.has = written.or(self.has);
        self.most = self.most.max(written).map(|most| most + u32::from(gains));
        if gains {
            (self.has, self.gained) = (Some(self.has.unwrap_or(0) + 1), self.gained + 1);
        }
    }
}

impl Roster {
    /// Checks an army's header against the roster. A finding that cites a rule is illegal, and the rest are
    /// remarks.
    pub fn check_header(&self, log: &Log, army: ArmyId) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for listed in log.units.iter().filter(|listed| listed.army == army && self.has_fought) {
            let name = &listed.unit.name;
            let findings = match self.by_name.get(&key(name)) {
                Some(&index) => self.entries[index].compare(&listed.unit),
                None => {
                    let absent = |known: &&str| log.units.iter().all(|other| other.unit.name != *known);
                    let known = self.entries.iter().rev().take(1_000).map(|entry| entry.unit.name.as_str());
                    let note =
                        Diagnostic::note(format!("{name} is new to {}'s roster", log.armies[army].name));
                    vec![note.suggesting(nearest(name, known).into_iter().filter(absent))]
                }
            };
            found.extend(findings.into_iter().map(|finding| finding.at(log.place(listed.line))));
        }
        found
    }

    /// Enters how a battle left the army's units, which are in the order of its header.
    pub fn record(&mut self, log: &Log, army: ArmyId, units: &[Unit]) {
        self.has_fought = true;
        for (unit, listed) in units.iter().zip(log.units.iter().filter(|listed| listed.army == army)) {
            let listed = log.place(listed.line);
            let index = *self.by_name.entry(key(&unit.name)).or_insert(self.entries.len());
            let (mut coins, mut strength) = match self.entries.get(index) {
                Some(entry) if entry.unit.pile.is_lost() => continue,
                Some(entry) => (entry.coins, entry.strength),
                None => Default::default(),
            };
            let veteran = unit.pile == Pile::Veteran;
            coins.update(unit.coins, veteran && !unit.kind.is_light());
            strength.update(unit.strength, veteran && unit.kind.is_light());
            let entry = Entry { unit: unit.clone(), listed, coins, strength };
            match self.entries.get_mut(index) {
                Some(old) => *old = entry,
                None => self.entries.push(entry),
            }
        }
    }

    /// After a battle whose outcome is open, any unit may have gained.
    pub fn forget_limits(&mut self) {
        for entry in &mut self.entries {
            (entry.coins.most, entry.strength.most) = (None, None);
        }
    }

    fn serving(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !entry.unit.pile.is_lost())
    }

    /// The units that may fight again, with what they have earned.
    pub fn survivors(&self) -> impl Iterator<Item = Unit> {
        self.serving().map(|entry| Unit {
            coins: entry.coins.has,
            strength: entry.strength.has,
            ..entry.unit.clone()
        })
    }

    pub fn veterans(&self) -> Vec<Veteran> {
        let gains = |entry: &Entry| Veteran {
            unit: entry.unit.name.clone(),
            coins: entry.coins.gained,
            strength: entry.strength.gained,
        };
        self.serving().map(gains).filter(|veteran| veteran.coins + veteran.strength > 0).collect()
    }

    pub fn lost(&self) -> Vec<String> {
        self.entries
            .iter()
            .filter(|entry| entry.unit.pile.is_lost())
            .map(|entry| entry.unit.name.clone())
            .collect()
    }
}

impl Entry {
    fn compare(&self, now: &Unit) -> Vec<Diagnostic> {
        let (name, before) = (&now.name, &self.unit);
        let earlier = |found: Diagnostic| {
            let ended = if before.in_field() { "in the field".into() } else { before.pile.to_string() };
            found.also(self.listed.clone(), format!("{name} ended this battle {ended}"))
        };
        if before.pile.is_lost() {
            let fault = Diagnostic::illegal(
                &CAMPAIGN_ROSTER,
                format!("{name} cannot come back: it was {}", before.pile),
            );
            return vec![earlier(fault).hint("leave it out; a newly raised unit takes a name of its own")];
        }
        let mut found = Vec::new();
        for (what, earned, written) in
            [("coins", self.coins, now.coins), ("strength", self.strength, now.strength)]
        {
            match (written, earned.has, earned.most) {
                (Some(written), _, Some(due)) if written > due => {
                    let message = format!("{name} has {what} {written}, but has earned only {due}");
                    found.push(
                        earlier(Diagnostic::illegal(&CAMPAIGN_ROSTER, message))
                            .hint(format!("write `{what} {due}`")),
                    );
                }
                // A header is written at the end of a battle, in which the unit may have lost some.
                (Some(written), Some(due), _) if written < due => {
                    let warning = Diagnostic::warning(format!(
                        "{name} has {what} {written}, but began the battle with {due}"
                    ));
                    found.push(earlier(warning).hint(format!(
                        "by {}, a veteran gains a coin, or 1 strength if a company or troop",
                        CAMPAIGN_GAINS.id
                    )));
                }
                _ => {}
            }
        }
        if (before.kind, before.suit) != (now.kind, now.suit) {
            let message = format!(
                "{name} was a {} {}, and is now a {} {}",
                before.suit, before.kind, now.suit, now.kind
            );
            found.push(earlier(Diagnostic::warning(message)));
        }
        // A coin or a point of strength may be worth points, which the chapter does not say.
        if now.points > before.points && self.coins.gained + self.strength.gained == 0 {
            let message = format!("{name} had {} points, and now has {}", before.points, now.points);
            found.push(earlier(Diagnostic::warning(message)));
        }
        found
    }
}
