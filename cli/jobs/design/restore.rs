//! Going back to the cards of an earlier revision, in the catalogue and in the designer's files.

use std::collections::HashMap;
use std::slice;

use cardlib::card::{Card, CardChange, CardSet, OpenFile};
use cardlib::catalog::{Diff, Import};
use cardlib::report::{Diagnostic, Faults};

use super::sources::{CardSources, Stored};
use crate::files::{self, EditLock};
use crate::jobs::ServedPath;

impl CardSources<'_> {
    /// Makes a new revision with the cards of an earlier one. The files that can be edited are changed to match,
    /// since their next import would otherwise undo it.
    pub fn restore(&self, number: u32) -> Result<Stored, Faults> {
        self.check_changeable()?;
        if self.uses_files() {
            let fault = Diagnostic::error("the server uses card files as they are, and not the catalogue");
            return Err(fault.hint("start `rout serve` without `--cards`").into());
        }
        let (earlier, files) = (self.context.cards_at(number)?, self.files()?);
        if let Some(stale) = self.unimported(&files)? {
            return Err(stale.into());
        }
        let diff = Diff::between(&*self.context.cards()?, &earlier);
        let opened =
            files.iter().map(|file| Ok((file, self.open(file)?))).collect::<Result<Vec<_>, Faults>>()?;
        let opened: Vec<_> = opened.into_iter().filter(|(_, open)| open.is_editable()).collect();
        // Every file is worked out before any is written, so that a refusal changes no card.
        let mut planned = Vec::new();
        for ((file, open), changes) in opened.iter().zip(changes_by_file(&diff, &earlier, &opened)) {
            if !changes.is_empty() {
                let changes = changes.into_iter().map(|change| self.with_art_beside(change, file));
                planned.push((*file, open.changed(&changes.collect::<Result<Vec<_>, _>>()?)?));
            }
        }
        for (file, bytes) in &planned {
            let _lock = EditLock::take(&file.path)?;
            files::write(&file.path, bytes)?;
        }
        let written: Vec<_> = planned.into_iter().map(|(file, _)| file.clone()).collect();
        let rewritten: Vec<_> =
            written.iter().filter_map(|file| self.read(slice::from_ref(file)).ok()).collect();
        let imported = Import::restore(&earlier, &rewritten, &self.context.options.home_to_write()?)?;
        self.context.note_import(&imported, &format!("Back to revision {number}."))?;
        let warnings = files.iter().filter_map(|file| self.leftover(file, number)).collect();
        Ok(Stored { warnings, ..Stored::of(imported).about(&written) })
    }

    /// A refusal, if one of the files holds changes that no revision has, and that rewriting it could lose.
    fn unimported(&self, files: &[ServedPath]) -> Result<Option<Diagnostic>, Faults> {
        let sources =
            self.context.catalog()?.map(|catalog| catalog.source_files()).transpose()?.unwrap_or_default();
        let mut changed =
            sources.iter().filter(|file| file.has_changed).filter_map(|file| self.folder.holding(&file.path));
        Ok(changed.find(|file| files.contains(file)).map(|file| {
            Diagnostic::error(format!("{} has changes that are in no revision yet", file.name))
                .hint("mend its faults, if it has any, and bring it in first")
        }))
    }

    /// Puts a stored card's art where its file can name it.
    fn with_art_beside(&self, mut change: CardChange, file: &ServedPath) -> Result<CardChange, Faults> {
        if let CardChange::Add(Card { art: Some(art), .. })
        | CardChange::Replace(_, Card { art: Some(art), .. }) = &mut change
        {
            let missing;
            (*art, missing) = art.placed_in(files::folder_of(file.short_path()))?;
            missing.into_iter().try_for_each(|path| self.write_picture(&path, art))?;
        }
        Ok(change)
    }

    /// A warning, if a file still differs from the restored cards in more than the names of its pictures.
    fn leftover(&self, file: &ServedPath, number: u32) -> Option<Diagnostic> {
        let mut dry_run = Import::default();
        dry_run.dry_run = true;
        let mut diff = self.import(&self.read(slice::from_ref(file)).ok()?, dry_run, "").ok()?.diff;
        if self.open(file).ok()?.is_editable() {
            diff.changed.retain(|change| change.fields.iter().any(|changed| changed.field() != "art"));
        }
        (!diff.is_empty()).then(|| {
            Diagnostic::warning(format!(
                "{} still differs from revision {number}, and counts again when it is next saved",
                file.name
            ))
            .hint("workbooks, JSON files, keywords and factions' colours and symbols are not rewritten")
        })
    }
}

/// What each file must have changed. A card that comes back goes to a file that holds its faction, or else the first.
fn changes_by_file(
    diff: &Diff,
    earlier: &CardSet,
    files: &[(&ServedPath, OpenFile)],
) -> Vec<Vec<CardChange>> {
    let (mut changes, mut holders, mut factions) =
        (vec![Vec::new(); files.len()], HashMap::new(), HashMap::new());
    for (at, card) in
        files.iter().enumerate().flat_map(|(at, (_, open))| open.cards().iter().map(move |card| (at, card)))
    {
        holders.entry(&card.name).or_insert_with(Vec::new).push(at);
        factions.entry(&card.faction).or_insert(at);
    }
    let replaced = diff.changed.iter().filter_map(|change| {
        Some((
            change.old_name(),
            CardChange::Replace(change.old_name(), earlier.named(&change.name)?.clone()),
        ))
    });
    for (name, change) in
        diff.retired.iter().map(|name| (name.clone(), CardChange::Remove(name.clone()))).chain(replaced)
    {
        holders.get(&name).into_iter().flatten().for_each(|&at| changes[at].push(change.clone()));
    }
    for card in diff
        .added
        .iter()
        .filter_map(|name| earlier.named(name))
        .filter(|card| !holders.contains_key(&card.name))
    {
        if let Some(own) = changes.get_mut(factions.get(&card.faction).copied().unwrap_or(0)) {
            own.push(CardChange::Add(card.clone()));
        }
    }
    changes
}
