//! The route for a pack.

use axum::extract::{Query, State};
use cardlib::report::Diagnostic;

use crate::jobs::pack::{PackRequest, pack};
use crate::serve::app::Shared;
use crate::serve::queue::Work;
use crate::serve::reply::{Reply, Settings, download, setting};

pub async fn file(State(app): Shared, Query(settings): Query<Settings>) -> Reply {
    let mut request = PackRequest::default();
    for (key, text) in settings {
        match &*key {
            "deck" => request.decks.push(text.into()),
            "since" => request.since = Some(setting(&key, &text)?),
            "paper" => request.options.paper = setting(&key, &text)?,
            "title" => request.title = Some(text),
            "token" => {}
            _ => return Err(Diagnostic::error(format!("a pack has no setting `{key}`")).into()),
        }
    }
    app.run_long(Work::Print, move |app, context, stop| {
        let packed = pack(&request, &app.folder, context, &app.printer(), &|| stop.stop_if_cancelled())?;
        download(packed.html.into(), "text/html; charset=utf-8", &packed.title, "html")
    })
    .await
}
