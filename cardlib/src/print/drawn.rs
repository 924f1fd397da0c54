//! A job with each of its different cards drawn once.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::drawing::Drawing;
use super::job::Job;
use super::renderer::{CardRenderer, DrawnSide};
use super::template::Side;
use crate::card::{Card, Kind};
use crate::input::limits::PRINTED_CARDS;
use crate::report::{Diagnostic, Faults, Severity};

pub(super) struct DrawnJob<'a> {
    pub cards: Vec<DrawnCard<'a>>,
    /// Each batch's name, and its cards as positions in `cards` with their copies.
    pub batches: Vec<(&'a str, Vec<(usize, u32)>)>,
    pub backs: Vec<Arc<Drawing>>,
    pub warnings: Vec<Diagnostic>,
}

pub(super) struct DrawnCard<'a> {
    pub card: Cow<'a, Card>,
    pub front: Arc<Drawing>,
    /// A position in [`BACKS`], and in `backs` if they are drawn.
    pub back: usize,
}

/// The three decks, then the reference cards.
pub(super) const BACKS: [&str; 4] = ["unit", "building", "faction", "aid"];
const AID: usize = 3;

impl<'a> DrawnJob<'a> {
    pub fn copies(job: &Job<'_>, renderer: &CardRenderer<'_>) -> Result<usize, Faults> {
        let copies = job.copies() + u64::from(job.aids) * renderer.context.templates.aid.cards.len() as u64;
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

    pub fn draw(job: &'a Job<'a>, renderer: &CardRenderer<'_>, with_backs: bool) -> Result<Self, Faults> {
        Self::copies(job, renderer)?;
        let (mut cards, mut positions, mut batches) = (Vec::new(), HashMap::default(), Vec::new());
        for batch in &job.batches {
            let mut position = |card: &'a Card| {
                *positions.entry(std::ptr::from_ref(card).addr()).or_insert_with(|| {
                    cards.push((Cow::Borrowed(card), Side::Front));
                    cards.len() - 1
                })
            };
            batches.push((
                &batch.name[..],
                batch.cards.iter().map(|&(card, copies)| (position(card), copies)).collect(),
            ));
        }
        if job.aids > 0 {
            let first = cards.len();
            let named =
                |name: &String| (Cow::Owned(Card { name: name.clone(), ..Card::default() }), Side::Aid);
            cards.extend(renderer.context.templates.aid.cards.iter().map(named));
            batches.push(("Play aid", (first..cards.len()).map(|at| (at, job.aids)).collect()));
        }

        let stage = job.progress.stage("cards", cards.len());
        let draw = |(card, side): &(Cow<'_, Card>, Side)| renderer.draw(card, *side);
        let fronts: Vec<_> = cards.par_iter().map(draw).inspect(|_| stage.step()).collect();
        let backs = if with_backs { &BACKS[..] } else { &[] };
        // A back knows its deck and nothing else, so it cannot give a card away.
        let back = |(at, name): (usize, &&str)| {
            let kind = Kind::ALL.get(at).copied().unwrap_or(Kind::Faction);
            renderer.draw(&Card { name: (*name).into(), kind, ..Card::default() }, Side::Back)
        };
        let backs: Vec<DrawnSide> = backs.iter().enumerate().map(back).collect();

        let (faults, warnings): (_, Vec<_>) = {
            // A fault in a faction's symbol is found on each of its cards, and reported once.
            let mut seen = HashSet::default();
            let findings = fronts.iter().chain(&backs).flat_map(|face| &face.findings);
            let findings = findings.filter(|finding| seen.insert(finding.message())).cloned();
            findings.partition(|finding| finding.severity() == Severity::Error)
        };
        let warnings = [job.left_out.clone(), warnings].concat();
        let drawn = |((card, side), face): ((Cow<'a, Card>, Side), DrawnSide)| {
            let back = if side == Side::Aid { AID } else { card.kind as usize };
            DrawnCard { card, front: face.figure, back }
        };
        let cards = cards.into_iter().zip(fronts).map(drawn).collect();
        Faults(faults).or(Self {
            cards,
            batches,
            backs: backs.into_iter().map(|face| face.figure).collect(),
            warnings,
        })
    }
}
