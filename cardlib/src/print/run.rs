//! A job with each of its different cards drawn once.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::drawing::Drawing;
use super::job::Job;
use super::studio::{Face, Side, Studio};
use crate::card::{Card, Kind};
use crate::input::limits::PRINTED_CARDS;
use crate::report::{Diagnostic, Faults, Severity};

pub(super) struct Run<'a> {
    pub cards: Vec<Drawn<'a>>,
    /// Each lot's name, and its cards as positions in `cards` with their copies.
    pub lots: Vec<(&'a str, Vec<(usize, u32)>)>,
    pub backs: Vec<Arc<Drawing>>,
    pub warnings: Vec<Diagnostic>,
}

pub(super) struct Drawn<'a> {
    pub card: Cow<'a, Card>,
    pub front: Arc<Drawing>,
    /// A position in [`BACKS`], and in `backs` if they are drawn.
    pub back: usize,
}

/// The three decks, then the reference cards.
pub(super) const BACKS: [&str; 4] = ["unit", "building", "faction", "aid"];
const AID: usize = 3;

impl<'a> Run<'a> {
    pub fn copies(job: &Job<'_>, studio: &Studio<'_>) -> Result<usize, Faults> {
        let copies = job.copies() + u64::from(job.aids) * studio.printer.aid.cards.len() as u64;
        match usize::try_from(copies) {
            Ok(0) => Err(job
                .left_out
                .iter()
                .cloned()
                .chain([Diagnostic::error("there are no cards to print")])
                .collect()),
            Ok(copies @ ..=PRINTED_CARDS) => Ok(copies),
            _ => {
                let message =
                    format!("{copies} cards are more than the limit of {PRINTED_CARDS} for one job");
                Err(Diagnostic::error(message).hint("print them in parts").into())
            }
        }
    }

    pub fn draw(job: &'a Job<'a>, studio: &Studio<'_>, with_backs: bool) -> Result<Self, Faults> {
        Self::copies(job, studio)?;
        let (mut cards, mut positions, mut lots) = (Vec::new(), HashMap::default(), Vec::new());
        for lot in &job.lots {
            let mut position = |card: &'a Card| {
                *positions.entry(std::ptr::from_ref(card).addr()).or_insert_with(|| {
                    cards.push((Cow::Borrowed(card), Side::Front));
                    cards.len() - 1
                })
            };
            lots.push((
                &lot.name[..],
                lot.cards.iter().map(|&(card, copies)| (position(card), copies)).collect(),
            ));
        }
        if job.aids > 0 {
            let first = cards.len();
            let named =
                |name: &String| (Cow::Owned(Card { name: name.clone(), ..Card::default() }), Side::Aid);
            cards.extend(studio.printer.aid.cards.iter().map(named));
            lots.push(("Play aid", (first..cards.len()).map(|at| (at, job.aids)).collect()));
        }

        let stage = job.progress.stage("cards", cards.len());
        let draw = |(card, side): &(Cow<'_, Card>, Side)| studio.draw(card, *side);
        let fronts: Vec<_> = cards.par_iter().map(draw).inspect(|_| stage.step()).collect();
        let backs = if with_backs { &BACKS[..] } else { &[] };
        // A back knows its deck and nothing else, so it cannot give a card away.
        let back = |(at, name): (usize, &&str)| {
            let kind = Kind::ALL.get(at).copied().unwrap_or(Kind::Faction);
            studio.draw(&Card { name: (*name).into(), kind, ..Card::default() }, Side::Back)
        };
        let backs: Vec<Face> = backs.iter().enumerate().map(back).collect();

        let (faults, warnings): (_, Vec<_>) = {
            // What is wrong with a faction's symbol is found on each of its cards.
            let mut seen = HashSet::default();
            let findings = fronts.iter().chain(&backs).flat_map(|face| &face.findings);
            let findings = findings.filter(|finding| seen.insert(finding.message())).cloned();
            findings.partition(|finding| finding.severity() == Severity::Error)
        };
        let warnings = [job.left_out.clone(), warnings].concat();
        let drawn = |((card, side), face): ((Cow<'a, Card>, Side), Face)| {
            let back = if side == Side::Aid { AID } else { card.kind as usize };
            Drawn { card, front: face.figure, back }
        };
        let cards = cards.into_iter().zip(fronts).map(drawn).collect();
        Faults(faults).or(Self {
            cards,
            lots,
            backs: backs.into_iter().map(|face| face.figure).collect(),
            warnings,
        })
    }
}
