//! One HTML file with a set's cards, decks, PDFs and rules, which opens with no server or network.

mod contents;
mod html;
mod sections;

use cardlib::print::Printer;
use cardlib::report::{Diagnostic, Faults};
pub use contents::PackRequest;
use contents::{Contents, OnProgress};
use html::{Html, classed, element, join, plain};
use sections::Sections;
use sha2::{Digest, Sha256};

use super::{Context, ServedFolder};
use crate::builtin;
use crate::output::count;

/// How every pack starts, by which an earlier one is known.
pub const OPENING: &str = "<!doctype html>\n<html lang=\"en\" data-generator=\"rout pack\">";

pub struct Pack {
    pub title: String,
    pub html: String,
    pub cards: usize,
    pub decks: usize,
    pub warnings: Vec<Diagnostic>,
}

/// Packs the cards in use. `folder` is where decks are looked for, if the request names none.
pub fn pack(
    request: &PackRequest,
    folder: &ServedFolder,
    context: &Context,
    printer: &Printer,
    on_progress: OnProgress<'_>,
) -> Result<Pack, Faults> {
    let contents = Contents::gather(request, folder, context, printer, on_progress)?;
    let title =
        request.title.as_deref().map(str::trim).filter(|title| !title.is_empty()).unwrap_or("Rout cards");
    let (cards, decks) = (contents.cards.cards().len(), contents.decks.len());
    let summary =
        format!("{} and {}, from {}", count(cards, "card"), count(decks, "deck"), contents.cards.origin());
    let html = page(title, &summary, Sections::new(&contents).all());
    Ok(Pack { title: title.into(), html, cards, decks, warnings: contents.warnings })
}

/// A browser reads every line end as a line feed, and the script's hash must be of what it reads.
fn built_in(name: &str) -> String {
    let file = builtin::files("templates/pack").into_iter().find(|(own, _)| *own == name);
    file.map(|(_, bytes)| String::from_utf8_lossy(bytes).replace('\r', "")).unwrap_or_default()
}

fn page(title: &str, summary: &str, sections: Vec<(&'static str, String, Html)>) -> String {
    let script = built_in("pack.js");
    let hash = data_encoding::BASE64.encode(&Sha256::digest(&script));
    let policy =
        format!("default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{hash}'");
    let head = join([
        element("meta", &[("charset", "utf-8")], ""),
        element("meta", &[("http-equiv", "content-security-policy"), ("content", &policy)], ""),
        element("meta", &[("name", "viewport"), ("content", "width=device-width, initial-scale=1")], ""),
        plain("title", title),
        plain("style", Html::built_in(&built_in("pack.css"))),
    ]);
    let link = |(id, title, _): &(&str, String, Html)| {
        element("a", &[("href", &format!("#{id}"))], title.split(' ').next().unwrap_or_default())
    };
    let links: Html = sections.iter().map(link).collect();
    let section =
        |(id, title, content)| element("section", &[("id", id)], join([plain("h2", title), content]));
    let body = join([
        plain("header", join([plain("h1", title), classed("p", "summary", summary)])),
        element("nav", &[("aria-label", "Sections")], links),
        plain("main", sections.into_iter().map(section).collect::<Html>()),
        element("script", &[("type", "module")], Html::built_in(&script)),
    ]);
    let attributes = [("lang", "en"), ("data-generator", "rout pack")];
    element("html", &attributes, join([plain("head", head), plain("body", body)])).into_document()
}
