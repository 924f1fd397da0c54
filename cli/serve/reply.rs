//! What a route answers with.

use std::fmt::Display;
use std::str::FromStr;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use cardlib::report::{Diagnostic, Faults};

use crate::output::Unreadable;

pub type Reply<T = Response> = Result<T, Refusal>;

/// A request that was not carried out. Its body is what `--json` gives for unreadable input.
#[derive(Debug)]
pub struct Refusal(pub StatusCode, pub Faults);

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self(status, Diagnostic::error(message).into())
    }
}

impl<T: Into<Faults>> From<T> for Refusal {
    fn from(faults: T) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, faults.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(Unreadable::new(self.1))).into_response()
    }
}

/// A picture. If its address changes when it does, the browser may keep it.
pub fn png(bytes: impl IntoResponse, is_stamped: bool) -> Reply {
    let keep = if is_stamped { "private, max-age=86400" } else { "no-store" };
    Ok(([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, keep)], bytes).into_response())
}

/// A file to save. Only the letters and digits of its title reach the header.
pub fn download(bytes: Vec<u8>, kind: &str, title: &str, ending: &str) -> Reply {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem =
        Some(words.take(8).collect::<Vec<_>>().join("-").to_lowercase()).filter(|stem| !stem.is_empty());
    let attached = format!("attachment; filename=\"{}.{ending}\"", stem.as_deref().unwrap_or("cards"));
    Ok(([(header::CONTENT_TYPE, kind.to_owned()), (header::CONTENT_DISPOSITION, attached)], bytes)
        .into_response())
}

/// The keys and values of an address, where a key may be repeated.
pub type Settings = Vec<(String, String)>;

/// Reads one of those values.
pub fn setting<T: FromStr<Err: Display>>(key: &str, text: &str) -> Result<T, Diagnostic> {
    text.parse()
        .map_err(|why: T::Err| Diagnostic::error(format!("{key} cannot be `{text}`")).hint(why.to_string()))
}

/// Refuses a figure that is over its limit.
pub fn at_most<T: PartialOrd + Display>(asked: T, limit: T, what: &str) -> Result<T, Diagnostic> {
    if asked <= limit {
        return Ok(asked);
    }
    let fault = Diagnostic::error(format!("the limit here is {limit} {what}, and this asks for {asked}"));
    Err(fault.hint("the commands in a terminal allow more"))
}

/// An error of the system's, not the user's.
pub fn failure(cause: impl Display) -> Faults {
    Diagnostic::error(format!("the server cannot run: {cause}")).into()
}
