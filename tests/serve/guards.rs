//! Who is let in, and how much they may ask for.

use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use serde_json::json;

use super::{Answer, Server, case_text};
use crate::harness::Desk;

#[test]
fn it_listens_on_loopback_and_answers_only_to_its_own_name() {
    let server = Server::with_pool();
    let port = server.host.strip_prefix("127.0.0.1:").unwrap();
    let status = |path: &str, hosts: &[&str]| {
        let headers: Vec<_> =
            hosts.iter().map(|host| format!("Host: {}", host.replace("PORT", port))).collect();
        let headers: Vec<_> = headers.iter().map(String::as_str).collect();
        Answer::read(server.begin(&format!("GET {path}"), &headers, b"")).status
    };
    for path in ["/", "/api/decks", "/web/js/main.js"] {
        assert_eq!([status(path, &["127.0.0.1:PORT"]), status(path, &["LocalHost:PORT"])], [200, 200]);
        for foreign in [
            "other.test:PORT",
            "localhost.other.test:PORT",
            "127.0.0.1.other.test:PORT",
            "localhost",
            "localhost:1",
            "",
        ] {
            assert_eq!(status(path, &[foreign]), 403, "{foreign}");
        }
        assert_eq!([status(path, &[]), status(path, &["localhost:PORT", "other.test"])], [403, 403]);
    }
}

#[test]
fn another_sites_page_can_neither_read_nor_write() {
    let server = Server::with_pool();
    let create = |header: &str| {
        server.ask("POST /api/decks", &[header, "Content-Type: application/json"], br#"{"name": "a"}"#)
    };
    let near = format!("Origin: http://{}.other.test", server.host);
    for header in [
        "Origin: http://other.test",
        "Origin: null",
        "Origin: http://127.0.0.1:1",
        &near,
        "Sec-Fetch-Site: cross-site",
        "Sec-Fetch-Site: same-site",
    ] {
        create(header).refuses(403, "other sites");
        server.ask("GET /api/decks", &[header], b"").refuses(403, "other sites");
    }
    // What a plain form can send.
    server
        .ask("POST /api/decks", &["Content-Type: text/plain"], br#"{"name": "a"}"#)
        .refuses(415, "Content-Type");
    assert!(!server.desk.path("served/a.deck").exists());
    create(&format!("Origin: http://{}", server.host)).is(201);
    // A link from elsewhere may lead to the page.
    server.ask("GET /cards", &["Sec-Fetch-Site: cross-site"], b"").is(200);
}

#[test]
fn with_host_every_request_needs_the_token() {
    let [server, other] = [(); 2].map(|()| Server::start(Desk::new(), &["--host", "127.0.0.1"]));
    let [token, others] = [&server, &other].map(|server| server.address.split_once("/?token=").unwrap().1);
    assert!(token.len() == 32 && token != others);
    for path in ["/", "/web/js/main.js", "/api/decks", "/api/card.png", "/nothing"] {
        for shown in ["", others, &token[..31], &format!("{token}0")] {
            assert!(server.get(&format!("{path}?token={shown}")).is(401).text().contains("needs its token"));
        }
    }
    let page = server.get(&format!("/?token={token}")).is(200);
    let (cookie, terms) = page.header("set-cookie").unwrap().split_once(';').unwrap();
    assert!(terms.contains("HttpOnly") && terms.contains("SameSite"));
    let cookie = format!("Cookie: theme=dark; {cookie}");
    server.ask("GET /api/decks", &[&cookie], b"").is(200);
    server.ask("GET /api/decks", &[&cookie.replace(token, others)], b"").is(401);
    server.ask("GET /api/decks", &[&cookie, "Origin: http://other.test"], b"").is(403);
    assert_eq!(Answer::read(server.begin("GET /", &[&cookie, "Host: other.test"], b"")).status, 403);
}

#[test]
fn every_answer_carries_the_policy() {
    let server = Server::with_pool();
    let foreign = server.ask("GET /", &["Origin: null"], b"");
    for answer in ["/judge", "/api/cards", "/api/card", "/nothing"]
        .map(|path| server.get(path))
        .iter()
        .chain([&foreign])
    {
        let policy = answer.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'; script-src 'self';") && !policy.contains("unsafe"));
        assert!(policy.contains("frame-ancestors 'none'"));
        assert_eq!(answer.header("x-content-type-options"), Some("nosniff"));
        assert_eq!(answer.header("access-control-allow-origin"), None);
    }
}

#[test]
fn a_decks_name_stays_out_of_the_headers() {
    let server = Server::with_pool();
    server.desk.write("served/odd.deck", "name: \"Æ\\\"; x=1\\r\\nSet-Cookie: a\"\n1 Tank");
    let pdf = server.get("/api/print.pdf?deck=odd.deck&art=false").is(200);
    assert_eq!(pdf.header("content-disposition"), Some("attachment; filename=\"x-1-set-cookie-a.pdf\""));
}

#[test]
fn each_limit_has_a_clear_refusal() {
    let server = Server::with_pool();
    server.ask("POST /api/log/import", &[], &vec![b'#'; 2_000_000]).is(200);
    server.ask("POST /api/log/import", &[], &vec![b'#'; 2_000_001]).refuses(413, "limit of 2 MB");
    server.desk.write("served/long.rout", "#".repeat(2_000_001));
    server.get("/api/log?file=long.rout").refuses(422, "limit of 2 MB");
    let many = json!({"text": case_text("iron.deck"), "against": "tide.deck", "games": 2001});
    server.send("POST /api/deck/simulate", many).refuses(422, "2000 games");
    server.get("/api/cards?limit=201").refuses(422, "200 results");
    server.get("/api/card.png?name=Tank&width=2001").refuses(422, "2000 pixels");
    server.get("/api/print.png?deck=iron.deck&width=2001").refuses(422, "2000 pixels");
    server.desk.write("served/huge.deck", "999 Tank\n999 Scout\n3 Medic");
    server.get("/api/print?deck=huge.deck").refuses(422, "2000 cards");
    server.get(&format!("/api/print?{}", "deck=iron.deck&".repeat(41))).refuses(422, "40 decks");
}

#[test]
fn a_malformed_request_is_refused_in_the_usual_form() {
    let server = Server::with_pool();
    server.ask("POST /api/log/judge", &["Content-Type: application/json"], b"{").refuses(400, "JSON");
    server.send("POST /api/deck/edit", json!({"text": "", "edit": "burn"})).refuses(422, "burn");
    server.get("/api/cards?offset=-1").refuses(400, "offset");
    server.get("/api/log/judge").refuses(405, "method not allowed");
    server.get("/api/nothing").refuses(404, "nothing at this address");
    server.get("/api/print?deck=iron.deck&paper=a9").refuses(422, "paper cannot be `a9`");
    server.get("/api/print.png?deck=iron.deck&page=0").refuses(422, "page cannot be `0`");
    assert_eq!(server.get(&format!("/api/cards?offset={}", usize::MAX)).is(200).json()["cards"], json!([]));
}

#[test]
fn other_requests_are_answered_while_simulations_run() {
    let server = Server::with_pool();
    let body = json!({"text": case_text("iron.deck"), "against": "tide.deck", "games": 2000}).to_string();
    let headers = [&*format!("Host: {}", server.host), "Content-Type: application/json"];
    // More of them than any kind of work has threads.
    let slow: Vec<_> =
        (0..12).map(|_| server.begin("POST /api/deck/simulate", &headers, body.as_bytes())).collect();
    server.get("/api/cards?q=tank").is(200);
    server.get("/api/card.png?name=Tank&width=20").is(200);
    assert_eq!(server.judge("player Ann start Iron Post\nplayer Bo start Tide Post")["verdict"], "legal");
    let is_unanswered = |socket: &&TcpStream| {
        socket.set_nonblocking(true).unwrap();
        socket.peek(&mut [0]).is_err_and(|cause| cause.kind() == ErrorKind::WouldBlock)
    };
    assert!(slow.iter().filter(is_unanswered).count() > 8);
}

#[test]
fn a_bad_start_says_why() {
    let (desk, taken) = (Desk::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    desk.run(&["serve", "--port", &port])
        .exits(2)
        .warns(&format!("port {port} is already in use"))
        .warns("--port 0");
    desk.run(&["serve", "--port", "0", "--decks", "nowhere"]).exits(2).warns("no such folder");
    desk.run(&["serve", "--host", "phone"]).exits(2).warns("IP addresses");
}

#[test]
fn idle_and_half_sent_connections_are_closed() {
    let server = Server::start(Desk::new(), &["--timeout", "1"]);
    let host = format!("Host: {}\r\n", server.host);
    let stalls = [
        (String::new(), ""),
        (format!("GET /api/logs HTTP/1.1\r\n{host}"), ""),
        (format!("GET /api/logs HTTP/1.1\r\n{host}\r\n"), "HTTP/1.1 200"),
        (format!("POST /api/log/import HTTP/1.1\r\n{host}Content-Length: 9\r\n\r\nturn"), "HTTP/1.1 408"),
    ];
    let sockets = stalls.each_ref().map(|(sent, _)| {
        let mut socket = TcpStream::connect(&server.host).unwrap();
        socket.write_all(sent.as_bytes()).unwrap();
        socket
    });
    for (mut socket, (sent, start)) in sockets.into_iter().zip(stalls) {
        // Only a server that keeps the connection open makes this wait so long.
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let mut answer = String::new();
        socket.read_to_string(&mut answer).unwrap_or_else(|cause| panic!("{sent:?}: {cause}"));
        assert!(answer.starts_with(start), "{sent:?}: {answer}");
    }
}
