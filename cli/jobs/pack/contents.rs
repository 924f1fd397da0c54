//! Gathering what a pack holds: its cards with their faces, its decks, its PDFs and its changes.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use cardlib::card::{Card, CardSet, Origin};
use cardlib::catalog::{Catalog, Diff, Revision};
use cardlib::deck::Check;
use cardlib::house::Setting;
use cardlib::print::{Job, Options, Pdf, Printer};
use cardlib::report::{Diagnostic, Faults};
use rayon::prelude::*;

use crate::jobs::decks::{DeckList, STARTER, starters};
use crate::jobs::{Context, ServedFolder};
use crate::limits;

/// Pixels across a card's face: about twice the width that it is shown at.
const FACE_WIDTH: u32 = 480;

/// What is to be packed.
#[derive(Debug, Clone, Default)]
pub struct PackRequest {
    pub title: Option<String>,
    /// Without any, it is those in the folder that use the packed cards.
    pub decks: Vec<PathBuf>,
    /// The revision to show the changes from.
    pub since: Option<u32>,
    pub options: Options,
}

pub(super) struct Contents {
    pub cards: Arc<CardSet>,
    /// A JPEG for each card.
    pub faces: Vec<Vec<u8>>,
    pub decks: Vec<(DeckList, Check)>,
    /// Each with its title.
    pub pdfs: Vec<(String, Pdf)>,
    pub changes: Option<Changes>,
    pub house: Vec<Setting>,
    pub warnings: Vec<Diagnostic>,
}

pub(super) struct Changes {
    pub since: u32,
    pub diff: Diff,
    /// The revisions after that one, the newest first.
    pub revisions: Vec<Revision>,
    /// The earlier face of each changed card, and then of each retired one.
    pub old_faces: Vec<Vec<u8>>,
}

/// Is called from any thread, as each face is drawn and each PDF is written.
pub type OnProgress<'a> = &'a (dyn Fn() + Sync);

impl Contents {
    pub fn gather(
        request: &PackRequest,
        folder: &ServedFolder,
        context: &Context,
        printer: &Printer,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, Faults> {
        let cards = context.cards()?;
        let mut warnings = Vec::new();
        let decks = decks(request, folder, context, &mut warnings)?;
        let earlier = request.since.map(|since| context.cards_at(since)).transpose()?;
        let pdfs = pdfs(&cards, &decks, request, earlier.as_deref(), printer, on_progress)?;
        warnings.extend(pdfs.first().into_iter().flat_map(|(_, pdf)| pdf.warnings()).cloned());
        let mut changes = None;
        if let Some((since, earlier)) = request.since.zip(earlier) {
            let diff = Diff::between(&earlier, &cards);
            let names =
                diff.changed.iter().map(|change| change.old_name()).chain(diff.retired.iter().cloned());
            let old: Vec<_> = names.map(|name| earlier.find(&name)).collect::<Result<_, _>>()?;
            let old_faces = faces(&old, &earlier, printer, on_progress)?;
            changes =
                Some(Changes { since, diff, revisions: revisions_after(since, &cards, context)?, old_faces });
        }
        let faces = faces(&Vec::from_iter(cards.cards()), &cards, printer, on_progress)?;
        Ok(Self { cards, faces, decks, pdfs, changes, house: context.house()?.changes(), warnings })
    }
}

fn check_count(cards: usize) -> Result<(), Diagnostic> {
    if cards <= limits::PACKED_CARDS {
        return Ok(());
    }
    let fault = Diagnostic::error(format!(
        "a pack holds at most {} cards, and this would have {cards}",
        limits::PACKED_CARDS
    ));
    Err(fault.hint("pack a part of the set, with `--cards`"))
}

fn faces(
    cards: &[&Card],
    set: &CardSet,
    printer: &Printer,
    on_progress: OnProgress<'_>,
) -> Result<Vec<Vec<u8>>, Faults> {
    check_count(cards.len())?;
    cards.par_iter().map(|card| printer.card_jpeg(set, card, FACE_WIDTH)).inspect(|_| on_progress()).collect()
}

fn revisions_after(since: u32, cards: &CardSet, context: &Context) -> Result<Vec<Revision>, Faults> {
    let last = if let Origin::Revision { number, .. } = cards.origin() { *number } else { u32::MAX };
    if since > last {
        return Err(Diagnostic::error(format!(
            "revision {since} is later than the packed cards, which are revision {last}"
        ))
        .into());
    }
    let all = context.catalog()?.map(Catalog::revisions).transpose()?.unwrap_or_default();
    Ok(all.into_iter().rev().filter(|revision| revision.number > since && revision.number <= last).collect())
}

/// A deck that was named must fit the pack. One that was only found is left out, with a warning.
fn decks(
    request: &PackRequest,
    folder: &ServedFolder,
    context: &Context,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<(DeckList, Check)>, Faults> {
    let (cards, house, are_named) = (context.cards()?, context.house()?, !request.decks.is_empty());
    let mut names = request.decks.clone();
    if !are_named {
        names.extend(folder.list(&["deck"]).into_iter().map(PathBuf::from));
        let built_in = starters().into_iter().filter(|_| *cards.origin() == Origin::Starter);
        names.extend(built_in.map(|(name, _)| format!("{STARTER}{name}").into()));
    }
    let mut decks = Vec::new();
    for name in names {
        let list = context.open_list(&name);
        let why = match &list {
            Err(faults) if are_named => return Err(faults.clone()),
            Err(_) => "it cannot be read".to_owned(),
            Ok(list) if list.set.cards.origin() != cards.origin() => {
                format!(
                    "it uses the cards of {}, and the pack those of {}",
                    list.set.cards.origin(),
                    cards.origin()
                )
            }
            Ok(list) if list.deck.listing(&cards).iter().all(|line| line.card.is_none()) => {
                format!("it holds no card of {}", cards.origin())
            }
            Ok(_) if decks.len() == limits::PRINTED_DECKS => {
                format!("a pack holds at most {} decks", limits::PRINTED_DECKS)
            }
            Ok(_) => {
                let list = list?;
                let check = list.deck.check(&cards, &house);
                decks.push((list, check));
                continue;
            }
        };
        if are_named {
            return Err(Diagnostic::error(format!("cannot pack {}: {why}", name.display())).into());
        }
        warnings.push(Diagnostic::warning(format!("{} is left out: {why}", name.display())));
    }
    Ok(decks)
}

/// Every card once, each deck, and what must be printed again.
fn pdfs(
    cards: &CardSet,
    decks: &[(DeckList, Check)],
    request: &PackRequest,
    earlier: Option<&CardSet>,
    printer: &Printer,
    on_progress: OnProgress<'_>,
) -> Result<Vec<(String, Pdf)>, Faults> {
    check_count(cards.cards().len())?;
    let mut every_card = Job::new(cards);
    every_card.add("All cards", cards.cards().iter().map(|card| (card, 1)));
    let (mut jobs, mut changed) = (vec![("Every card".to_owned(), every_card)], Job::new(cards));
    for (list, _) in decks {
        let mut job = Job::new(cards);
        job.add_deck(list.title(), &list.deck);
        changed.add_deck(list.title(), &list.deck);
        jobs.push((list.title().to_owned(), job));
    }
    if let Some((since, earlier)) = request.since.zip(earlier) {
        let listed = decks
            .iter()
            .flat_map(|(list, _)| list.deck.listing(cards))
            .filter_map(|line| Some(&line.card?.name));
        let listed: HashSet<_> = listed.collect();
        changed.add(
            "Other cards",
            cards.cards().iter().filter(|card| !listed.contains(&card.name)).map(|card| (card, 1)),
        );
        changed.keep_changed_since(earlier, printer);
        jobs.extend((changed.copies() > 0).then(|| (format!("Changed since revision {since}"), changed)));
    }
    let write = |(title, job): (String, Job<'_>)| Ok((title, printer.pdf(&job, &request.options)?));
    jobs.into_iter().map(write).inspect(|_| on_progress()).collect()
}
