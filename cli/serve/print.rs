//! Routes for a print job: what it comes to, pictures of its sheets, and its PDF. All read one address.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, Mutex};

use axum::extract::{Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use cardlib::catalog::Listing;
use cardlib::print::{Backs, Job, Options, Pdf};
use cardlib::report::{Diagnostic, Faults, Verdict};
use serde_json::json;

use super::lane::Lane;
use super::reply::{Reply, at_most, json, png};
use super::shelf::List;
use super::{App, Shared, limits, lock};

type Pairs = Vec<(String, String)>;

/// The last job that was made, since its sheets are asked for one by one.
#[derive(Default)]
pub struct Recent(Mutex<Option<Arc<Printed>>>);

struct Printed {
    /// Follows from everything that decides the PDF.
    stamp: String,
    /// `None` if no card has changed.
    pdf: Option<Pdf>,
    warnings: Vec<Diagnostic>,
    title: String,
}

#[derive(Debug, Default)]
struct Order {
    decks: Vec<String>,
    query: Option<String>,
    changed_since: Option<u32>,
    aids: u32,
    options: Options,
}

fn value<T: FromStr<Err: ToString>>(key: &str, text: &str) -> Result<T, Diagnostic> {
    text.parse()
        .map_err(|why: T::Err| Diagnostic::error(format!("{key} cannot be `{text}`")).hint(why.to_string()))
}

impl Order {
    fn read(pairs: &Pairs, app: &App) -> Result<Self, Diagnostic> {
        let mut order = Self::default();
        for (key, text) in pairs {
            match &**key {
                "deck" => order.decks.push(text.clone()),
                "q" => order.query = Some(text.clone()),
                "changed_since" => order.changed_since = Some(value(key, text)?),
                "aid" => order.aids = at_most(value(key, text)?, 6, "sets of reference cards")?,
                "paper" => order.options.paper = value(key, text)?,
                "backs" => order.options.backs = value(key, text)?,
                "flip" => order.options.flip = value(key, text)?,
                "ink" => order.options.ink = value(key, text)?,
                "art" => order.options.art = value(key, text)?,
                "page" | "width" | "stamp" | "token" => {}
                _ => return Err(Diagnostic::error(format!("a print job has no setting `{key}`"))),
            }
        }
        at_most(order.decks.len(), limits::PRINTED_DECKS, "decks")?;
        if order.options.backs == Backs::Duplex {
            order.options.offset = app.offset;
        }
        Ok(order)
    }
}

fn print(pairs: &Pairs, app: &App) -> Result<Arc<Printed>, Faults> {
    let order = Order::read(pairs, app)?;
    let lists = order.decks.iter().map(|deck| app.list(app.deck_source(deck, "")?));
    let lists: Vec<List> = lists.collect::<Result<_, _>>()?;
    let set = lists
        .first()
        .filter(|_| order.query.is_none())
        .map_or_else(|| app.stock.own(), |list| list.set.clone());
    if let Some(other) = lists.iter().find(|list| !Arc::ptr_eq(&list.set, &set)) {
        let (one, other) = (set.cards.origin(), other.set.cards.origin());
        let fault = Diagnostic::error(format!("one job cannot mix cards from {one} and from {other}"));
        return Err(fault.hint("print them one at a time").into());
    }
    let mut hasher = DefaultHasher::new();
    (format!("{order:?}"), &set.stamp).hash(&mut hasher);
    lists.iter().for_each(|list| list.source.text().hash(&mut hasher));
    let stamp = format!("{:x}", hasher.finish());
    if let Some(recent) = lock(&app.sheets.0).clone().filter(|recent| recent.stamp == stamp) {
        return Ok(recent);
    }

    let found =
        order.query.as_ref().map(|query| set.finder().search(query, Listing::default())).transpose()?;
    let (mut job, mut warnings) = (Job::new(&set.cards), Vec::new());
    for list in &lists {
        job.add_deck(list.title(), &list.deck);
        let check = list.deck.check(&set.cards, &app.house);
        if check.verdict != Verdict::Legal {
            let warning = Diagnostic::warning(format!("{} is not a legal deck", list.title()));
            warnings.push(
                check.violations.iter().map(Diagnostic::message).take(3).fold(warning, Diagnostic::hint),
            );
        }
    }
    if let (Some(query), Some(found)) = (&order.query, &found) {
        job.add(if query.is_empty() { "All cards" } else { query }, found.cards.iter().map(|card| (card, 1)));
    }
    job.add_aids(order.aids);
    let listed = job.copies();
    if let Some(revision) = order.changed_since {
        job.keep_changed_since(&app.stock.revision(revision, None)?.cards, &app.printer);
    }
    at_most(job.copies(), limits::PRINTED_CARDS, "cards")?;
    let is_unchanged = listed > 0 && job.copies() == 0 && order.aids == 0;
    let pdf = (!is_unchanged).then(|| app.printer.pdf(&job, &order.options)).transpose()?;
    warnings.extend(pdf.iter().flat_map(Pdf::warnings).cloned());
    let title = if let [only] = &lists[..] { only.title() } else { "cards" }.to_owned();
    let printed = Arc::new(Printed { stamp, pdf, warnings, title });
    *lock(&app.sheets.0) = Some(printed.clone());
    Ok(printed)
}

impl Printed {
    fn pdf(&self) -> Result<&Pdf, Diagnostic> {
        self.pdf
            .as_ref()
            .ok_or_else(|| Diagnostic::error("none of these cards has changed, so there is nothing to print"))
    }
}

pub async fn summary(State(app): Shared, Query(pairs): Query<Pairs>) -> Reply {
    Lane::Print
        .run(app, move |app| {
            let printed = print(&pairs, app)?;
            let (pages, cards) = printed.pdf.as_ref().map_or((0, 0), |pdf| (pdf.pages(), pdf.cards()));
            json(
                json!({"pages": pages, "cards": cards, "warnings": printed.warnings, "stamp": printed.stamp}),
            )
        })
        .await
}

pub async fn file(State(app): Shared, Query(pairs): Query<Pairs>) -> Reply {
    Lane::Print
        .run(app, move |app| {
            let printed = print(&pairs, app)?;
            // Only letters and digits reach the header.
            let words =
                printed.title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
            let stem = Some(words.take(8).collect::<Vec<_>>().join("-").to_lowercase())
                .filter(|stem| !stem.is_empty());
            let attached = format!("attachment; filename=\"{}.pdf\"", stem.as_deref().unwrap_or("cards"));
            let headers =
                [(header::CONTENT_TYPE, "application/pdf".into()), (header::CONTENT_DISPOSITION, attached)];
            Ok((headers, printed.pdf()?.bytes().to_vec()).into_response())
        })
        .await
}

pub async fn sheet(State(app): Shared, Query(pairs): Query<Pairs>) -> Reply {
    Lane::Print
        .run(app, move |app| {
            let given = |key: &str| pairs.iter().find(|(name, _)| name == key).map(|(_, text)| &**text);
            let page: std::num::NonZeroUsize = value("page", given("page").unwrap_or("1"))?;
            let width = at_most(
                value("width", given("width").unwrap_or("800"))?,
                limits::PICTURE_WIDTH,
                "pixels across",
            )?;
            let printed = print(&pairs, app)?;
            png(printed.pdf()?.page_png(page.get() - 1, width)?, given("stamp") == Some(&printed.stamp))
        })
        .await
}
