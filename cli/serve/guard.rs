//! Who is let in, and the headers that every answer carries.

use std::net::{IpAddr, SocketAddr};

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::app::{App, Shared};
use super::reply::{Refusal, Reply};
use super::token::is_same;
use crate::limits;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// The routes that take a card file or a picture.
const UPLOADS: [&str; 4] = ["/api/cards/import", "/api/cards/preview", "/api/picture", "/api/card/art"];

/// The address of this machine that a connection came in at.
#[derive(Debug, Clone, Copy)]
pub struct LocalAddress(pub SocketAddr);

impl LocalAddress {
    /// Whether a Host header names this very address. Any other name could be pointed here by its owner.
    fn is_named(self, host: &str) -> bool {
        let (own, port) = (self.0.ip().to_canonical(), self.0.port());
        let name = host.strip_suffix(&format!(":{port}")).or((port == 80).then_some(host));
        name.is_some_and(|name| match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(named) => named.to_canonical() == own,
            Err(_) => own.is_loopback() && name.eq_ignore_ascii_case("localhost"),
        })
    }
}

/// Refuses a request from elsewhere or without the token, and adds the headers.
pub async fn admit(
    State(app): Shared,
    Extension(local): Extension<LocalAddress>,
    request: Request,
    next: Next,
) -> Response {
    let is_api = request.uri().path().starts_with("/api/");
    let pass = check_source(&request, local, is_api).and_then(|()| check_token(&request, local, &app));
    let mut response = match pass {
        Ok(cookie) => {
            let mut response = as_refusal(next.run(request).await).await;
            response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
            response
        }
        Err(refusal) if is_api => refusal.into_response(),
        Err(Refusal(status, faults)) => (status, faults.to_string()).into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Reads the whole body before a route sees it, so that a half-sent one can be given up.
pub async fn read_body(State(app): Shared, request: Request, next: Next) -> Reply {
    let (head, body) = request.into_parts();
    let limit = if UPLOADS.contains(&head.uri.path()) { limits::UPLOAD_BYTES } else { limits::BODY_BYTES };
    let read = tokio::time::timeout(app.timeout, axum::body::to_bytes(body, limit)).await;
    let late = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive");
    // The other way to fail is a broken connection, which gets no answer.
    let large = |_| {
        let message = format!("that is larger than the limit of {} MB", limit / 1_000_000);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    let body = read.map_err(late)?.map_err(large)?;
    Ok(next.run(Request::from_parts(head, Body::from(body))).await)
}

fn values<'a>(request: &'a Request, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default())
}

fn check_source(request: &Request, local: LocalAddress, is_api: bool) -> Result<(), Refusal> {
    let refuse = |why| Err(Refusal::new(StatusCode::FORBIDDEN, why));
    let host = match values(request, "host").collect::<Vec<_>>()[..] {
        [host] if local.is_named(host) && request.uri().authority().is_none_or(|other| other == host) => host,
        _ => return refuse("this server answers only at the address that `rout serve` printed"),
    };
    let is_foreign = values(request, "origin").any(|origin| !origin.eq_ignore_ascii_case(&format!("http://{host}")))
        // A picture or a link on another site sends no Origin. It may lead to the page, but not to a route.
        || is_api && values(request, "sec-fetch-site").any(|site| !matches!(site, "same-origin" | "none"));
    if is_foreign { refuse("this server does not answer other sites' pages") } else { Ok(()) }
}

/// A token in the address is answered with a cookie, which the page's later requests show instead. The token
/// of a seat in a game serves too, so that its link still works after a restart.
fn check_token(request: &Request, local: LocalAddress, app: &App) -> Result<Option<HeaderValue>, Refusal> {
    let Some(token) = &app.token else { return Ok(None) };
    // Cookies do not tell ports apart, so the name does.
    let cookie = format!("rout-{}=", local.0.port());
    let holds =
        |pair: &str, name: &str| pair.trim().strip_prefix(name).is_some_and(|shown| is_same(shown, token));
    let is_seat = |pair: &str| pair.strip_prefix("seat=").is_some_and(|shown| app.games.admits(shown));
    if request.uri().query().unwrap_or_default().split('&').any(|pair| holds(pair, "token=") || is_seat(pair))
    {
        Ok(format!("{cookie}{token}; Path=/; HttpOnly; SameSite=Lax; Max-Age=604800").parse().ok())
    } else if values(request, "cookie").flat_map(|line| line.split(';')).any(|pair| holds(pair, &cookie)) {
        Ok(None)
    } else {
        let why = "this server needs its token: open the whole address that `rout serve` printed";
        Err(Refusal::new(StatusCode::UNAUTHORIZED, why))
    }
}

/// Turns axum's plain-text rejection of a malformed request into the usual JSON refusal.
async fn as_refusal(response: Response) -> Response {
    let status = response.status();
    let is_json = response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/json");
    if !status.is_client_error() || is_json {
        return response;
    }
    let said = axum::body::to_bytes(response.into_body(), 4096).await.unwrap_or_default();
    let message = if said.is_empty() {
        status.canonical_reason().unwrap_or_default().to_lowercase()
    } else {
        String::from_utf8_lossy(&said).into_owned()
    };
    Refusal::new(status, message).into_response()
}
