//! Routes for a print job: what it comes to, pictures of its sheets, and its PDF. All take the same settings.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use cardlib::deck::Check;
use cardlib::print::{Backs, Options, Pdf};
use cardlib::report::{Diagnostic, Faults, Verdict};
use serde::Serialize;
use ts_rs::TS;

use crate::jobs::decks::DeckList;
use crate::jobs::print::{PrintPlan, Selection};
use crate::jobs::{Context, offset};
use crate::limits;
use crate::serve::app::{App, Shared};
use crate::serve::queue::{Cancellation, Work};
use crate::serve::reply::{Refusal, Reply, Settings, at_most, download, png, setting};
use crate::serve::sets::SetInfo;

fn read_settings(settings: &Settings) -> Result<(Selection, Options), Diagnostic> {
    let (mut selection, mut options) =
        (Selection { allows_no_match: true, ..Selection::default() }, Options::default());
    for (key, text) in settings {
        match &**key {
            "deck" => selection.decks.push(text.into()),
            "q" if text.trim().is_empty() => selection.all = true,
            "q" => selection.query = Some(text.clone()),
            "card" => selection.cards.push(text.clone()),
            "changed_since" => selection.changed_since = Some(setting(key, text)?),
            "aid" => selection.aids = at_most(setting(key, text)?, 6, "sets of reference cards")?,
            "paper" => options.paper = setting(key, text)?,
            "backs" => options.backs = setting(key, text)?,
            "marks" => options.marks = setting(key, text)?,
            "back_marks" => options.back_marks = setting(key, text)?,
            "flip" => options.flip = setting(key, text)?,
            "ink" => options.ink = setting(key, text)?,
            "art" => options.art = setting(key, text)?,
            "page" | "width" | "stamp" | "token" => {}
            _ => return Err(Diagnostic::error(format!("a print job has no setting `{key}`"))),
        }
    }
    at_most(selection.decks.len(), limits::PRINTED_DECKS, "decks")?;
    Ok((selection, options))
}

#[derive(Serialize, TS)]
pub struct PrintSummary {
    /// 0 if only changed cards are wanted, and none has changed.
    pages: usize,
    cards: usize,
    /// One for each illegal deck, then the printer's, then the details about the decks.
    warnings: Vec<Diagnostic>,
    /// A hash of everything that decides the PDF.
    stamp: String,
    set: SetInfo,
}

struct Printed {
    summary: PrintSummary,
    pdf: Option<Arc<Pdf>>,
    title: String,
}

impl Printed {
    fn pdf(&self) -> Result<&Pdf, Diagnostic> {
        self.pdf
            .as_deref()
            .ok_or_else(|| Diagnostic::error("none of these cards has changed, so there is nothing to print"))
    }
}

fn print(settings: &Settings, app: &App, context: &Context, stop: &Cancellation) -> Result<Printed, Faults> {
    let ((selection, mut options), mut offset_note) = (read_settings(settings)?, None);
    if options.backs == Backs::Duplex {
        (options.offset, offset_note) = offset::remembered(&context.options)?;
    }
    let (plan, printer) = (PrintPlan::read(&selection, context)?, app.printer());
    let mut hasher = DefaultHasher::new();
    (format!("{selection:?} {options:?}"), &plan.set.stamp).hash(&mut hasher);
    plan.decks.iter().for_each(|(list, _)| list.source.text().hash(&mut hasher));
    let stamp = format!("{:x}", hasher.finish());

    let (on_progress, mut pdf) = (|_: &'static str, _: usize, _: usize| stop.stop_if_cancelled(), None);
    if let Some(mut job) = plan.job(&printer) {
        at_most(job.copies(), limits::PRINTED_CARDS, "cards")?;
        job.on_progress(&on_progress);
        let made = app.pdfs.try_get(&stamp, || printer.pdf(&job, &options).map(Arc::new));
        pdf =
            Some(made.map_err(|faults| Faults::from_iter(faults.into_iter().chain(plan.warnings.clone())))?);
    }
    let mut warnings: Vec<_> = plan.decks.iter().filter_map(illegal_deck).collect();
    warnings
        .extend(pdf.iter().flat_map(|pdf| pdf.warnings()).chain(&offset_note).chain(&plan.warnings).cloned());
    warnings.extend(printer.notes().iter().cloned().chain(context.staleness(true)?));
    warnings.extend(app.current().errors.iter().cloned());
    let (pages, cards) = pdf.as_ref().map_or((0, 0), |pdf| (pdf.pages(), pdf.cards()));
    let title = if let [(only, _)] = &plan.decks[..] { only.title() } else { "cards" }.to_owned();
    let summary = PrintSummary { pages, cards, warnings, stamp, set: SetInfo::of(&plan.set, context) };
    Ok(Printed { summary, pdf, title })
}

/// One warning for a whole deck, for a page that shows only the first few.
fn illegal_deck((list, check): &(DeckList, Check)) -> Option<Diagnostic> {
    let warning = Diagnostic::warning(format!("{} is not a legal deck", list.title()));
    let reasons = check.violations.iter().map(Diagnostic::message).take(3);
    (check.verdict != Verdict::Legal).then(|| reasons.fold(warning, Diagnostic::hint))
}

pub async fn summary(State(app): Shared, Query(settings): Query<Settings>) -> Reply<Json<PrintSummary>> {
    app.run_long(Work::Print, move |app, context, stop| {
        Ok(Json(print(&settings, app, context, stop)?.summary))
    })
    .await
}

pub async fn file(State(app): Shared, Query(settings): Query<Settings>) -> Reply {
    app.run_long(Work::Print, move |app, context, stop| {
        let printed = print(&settings, app, context, stop)?;
        if settings.iter().any(|(key, stamp)| key == "stamp" && *stamp != printed.summary.stamp) {
            return Err(Refusal::new(
                StatusCode::CONFLICT,
                "the cards or decks have changed since this was previewed",
            ));
        }
        download(printed.pdf()?.bytes().to_vec(), "application/pdf", &printed.title, "pdf")
    })
    .await
}

pub async fn sheet(State(app): Shared, Query(settings): Query<Settings>) -> Reply {
    app.run_long(Work::Print, move |app, context, stop| {
        let given = |key: &str| settings.iter().find(|(name, _)| name == key).map(|(_, text)| &**text);
        let page: NonZeroUsize = setting("page", given("page").unwrap_or("1"))?;
        let width = setting("width", given("width").unwrap_or("800"))?;
        at_most(width, limits::PICTURE_WIDTH, "pixels across")?;
        let printed = print(&settings, app, context, stop)?;
        png(printed.pdf()?.page_png(page.get() - 1, width)?, given("stamp") == Some(&printed.summary.stamp))
    })
    .await
}
