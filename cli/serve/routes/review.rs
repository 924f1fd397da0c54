//! The route for the faults in a set's design.

use axum::Json;
use axum::extract::State;
use cardlib::card::CardSet;
use cardlib::lint::Review;
use cardlib::report::Diagnostic;
use serde::Serialize;
use ts_rs::TS;

use crate::jobs::design::CardSources;
use crate::limits;
use crate::serve::app::Shared;
use crate::serve::queue::Work;
use crate::serve::reply::Reply;

/// The most cards that a finding offers to open.
const NAMED_CARDS: usize = 8;

/// What `rout catalog check` finds.
#[derive(Serialize, TS)]
pub struct DesignReview {
    faults: Vec<DesignFinding>,
    warnings: Vec<DesignFinding>,
    /// How many of the two are past the limit, and not listed.
    unlisted: usize,
    with_text: usize,
    run: usize,
    missing_banners: usize,
    /// What is doubtful in the served folder's files that were imported.
    file_warnings: Vec<Diagnostic>,
}

#[derive(Serialize, TS)]
#[ts(type = "Diagnostic & { cards: Array<string> }")]
struct DesignFinding {
    #[serde(flatten)]
    finding: Diagnostic,
    /// The cards that its message names.
    cards: Vec<String>,
}

fn with_cards(findings: &[Diagnostic], cards: &CardSet) -> Vec<DesignFinding> {
    let listed = |finding: &Diagnostic| {
        let message = finding.message();
        let stands_alone = |(at, name): (usize, &str)| {
            !message[..at].ends_with(char::is_alphanumeric)
                && !message[at + name.len()..].starts_with(char::is_alphanumeric)
        };
        let named = cards.cards().iter().filter(|card| message.match_indices(&card.name).any(stands_alone));
        DesignFinding {
            finding: finding.clone(),
            cards: named.take(NAMED_CARDS).map(|card| card.name.clone()).collect(),
        }
    };
    findings.iter().take(limits::FINDINGS).map(listed).collect()
}

pub async fn check(State(app): Shared) -> Reply<Json<DesignReview>> {
    app.run(Work::Print, |app, context| {
        let (cards, sources) = (context.cards()?, CardSources { context, folder: &app.folder });
        let review = Review::of(&cards, &context.house()?).with_printing(&cards, &app.printer());
        let (faults, warnings) = (with_cards(&review.faults, &cards), with_cards(&review.warnings, &cards));
        Ok(Json(DesignReview {
            unlisted: review.faults.len() + review.warnings.len() - faults.len() - warnings.len(),
            faults,
            warnings,
            with_text: review.with_text,
            run: review.run,
            missing_banners: cards.missing_banners(&[])?.len(),
            file_warnings: if sources.uses_files() { cards.warnings().into() } else { sources.warnings()? },
        }))
    })
    .await
}
