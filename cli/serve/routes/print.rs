//! Routes for a print job: what it comes to, pictures of its sheets, and its PDF. All take the same settings.

use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Query, State};
use axum::http::header;
use axum::response::IntoResponse;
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
use crate::serve::reply::{Reply, at_most, png};
use crate::serve::sets::SetInfo;

/// The keys and values of an address, where `deck` may be repeated.
type Settings = Vec<(String, String)>;

fn value<T: FromStr<Err: Display>>(key: &str, text: &str) -> Result<T, Diagnostic> {
    text.parse()
        .map_err(|why: T::Err| Diagnostic::error(format!("{key} cannot be `{text}`")).hint(why.to_string()))
}

fn read_settings(settings: &Settings) -> Result<(Selection, Options), Diagnostic> {
    let (mut selection, mut options) =
        (Selection { allows_no_match: true, ..Selection::default() }, Options::default());
    for (key, text) in settings {
        match &**key {
            "deck" => selection.decks.push(text.into()),
            "q" if text.trim().is_empty() => selection.all = true,
            "q" => selection.query = Some(text.clone()),
            "changed_since" => selection.changed_since = Some(value(key, text)?),
            "aid" => selection.aids = at_most(value(key, text)?, 6, "sets of reference cards")?,
            "paper" => options.paper = value(key, text)?,
            "backs" => options.backs = value(key, text)?,
            "flip" => options.flip = value(key, text)?,
            "ink" => options.ink = value(key, text)?,
            "art" => options.art = value(key, text)?,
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
    let plan = PrintPlan::read(&selection, context)?;
    let mut hasher = DefaultHasher::new();
    (format!("{selection:?} {options:?}"), &plan.set.stamp).hash(&mut hasher);
    plan.decks.iter().for_each(|(list, _)| list.source.text().hash(&mut hasher));
    let stamp = format!("{:x}", hasher.finish());

    let (on_progress, mut pdf) = (|_: &'static str, _: usize, _: usize| stop.stop_if_cancelled(), None);
    if let Some(mut job) = plan.job(&app.printer) {
        at_most(job.copies(), limits::PRINTED_CARDS, "cards")?;
        job.on_progress(&on_progress);
        let made = app.pdfs.try_get(&stamp, || app.printer.pdf(&job, &options).map(Arc::new));
        pdf =
            Some(made.map_err(|faults| Faults::from_iter(faults.into_iter().chain(plan.warnings.clone())))?);
    }
    let mut warnings: Vec<_> = plan.decks.iter().filter_map(illegal_deck).collect();
    warnings
        .extend(pdf.iter().flat_map(|pdf| pdf.warnings()).chain(&offset_note).chain(&plan.warnings).cloned());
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
        // Only letters and digits reach the header.
        let words = printed.title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let stem =
            Some(words.take(8).collect::<Vec<_>>().join("-").to_lowercase()).filter(|stem| !stem.is_empty());
        let attached = format!("attachment; filename=\"{}.pdf\"", stem.as_deref().unwrap_or("cards"));
        let headers =
            [(header::CONTENT_TYPE, "application/pdf".into()), (header::CONTENT_DISPOSITION, attached)];
        Ok((headers, printed.pdf()?.bytes().to_vec()).into_response())
    })
    .await
}

pub async fn sheet(State(app): Shared, Query(settings): Query<Settings>) -> Reply {
    app.run_long(Work::Print, move |app, context, stop| {
        let given = |key: &str| settings.iter().find(|(name, _)| name == key).map(|(_, text)| &**text);
        let page: NonZeroUsize = value("page", given("page").unwrap_or("1"))?;
        let width = value("width", given("width").unwrap_or("800"))?;
        at_most(width, limits::PICTURE_WIDTH, "pixels across")?;
        let printed = print(&settings, app, context, stop)?;
        png(printed.pdf()?.page_png(page.get() - 1, width)?, given("stamp") == Some(&printed.summary.stamp))
    })
    .await
}
