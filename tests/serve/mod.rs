//! `rout serve`, spoken to over a socket on loopback. The page itself is tested in `tests/browser`.

mod design;
mod folder;
mod fresh;
mod games;
mod guards;
mod routes;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::harness::{Desk, case};

/// A server of the folder `served` on its desk, which holds the frozen pool's two decks.
pub struct Server {
    pub desk: Desk,
    process: Child,
    /// As it was printed.
    address: String,
    host: String,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

fn case_text(name: &str) -> String {
    std::fs::read_to_string(case(name)).unwrap()
}

/// The server's process, address and host.
fn spawn(desk: &Desk, args: &[&str]) -> (Child, String, String) {
    let args = [&["serve", "--json", "--port", "0", "--decks", "served"], args].concat();
    let (mut process, mut line) =
        (desk.command(&args).stdout(Stdio::piped()).spawn().unwrap(), String::new());
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let address = serde_json::from_str::<Value>(&line).unwrap()["address"].as_str().unwrap().to_owned();
    let host = address.split('/').nth(2).unwrap().into();
    (process, address, host)
}

impl Server {
    fn with_pool() -> Self {
        Self::start(Desk::new(), &["--cards", &case("cards.toml")])
    }

    pub fn start(desk: Desk, args: &[&str]) -> Self {
        desk.write("served/iron.deck", case_text("iron.deck"));
        desk.write("served/tide.deck", case_text("tide.deck"));
        let (process, address, host) = spawn(&desk, args);
        Self { desk, process, address, host }
    }

    /// Kills it, and serves the same folder on another port.
    fn restart(&mut self, args: &[&str]) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
        (self.process, self.address, self.host) = spawn(&self.desk, args);
    }

    /// Sends a request with just these headers, and leaves its answer to be read.
    fn begin(&self, line: &str, headers: &[&str], body: &[u8]) -> TcpStream {
        let mut socket = TcpStream::connect(&self.host).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let head = format!(
            "{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        socket.write_all(&[head.as_bytes(), body].concat()).unwrap();
        socket
    }

    pub fn ask(&self, line: &str, headers: &[&str], body: &[u8]) -> Answer {
        Answer::read(self.begin(line, &[&[&*format!("Host: {}", self.host)], headers].concat(), body))
    }

    fn get(&self, path: &str) -> Answer {
        self.ask(&format!("GET {path}"), &[], b"")
    }

    fn send(&self, line: &str, body: Value) -> Answer {
        self.ask(line, &["Content-Type: application/json"], body.to_string().as_bytes())
    }

    fn judge(&self, text: &str) -> Value {
        self.send("POST /api/log/judge", json!({"text": text})).is(200).json()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Answer {
    fn read(mut socket: TcpStream) -> Self {
        let mut bytes = Vec::new();
        socket.read_to_end(&mut bytes).unwrap();
        let end = bytes.windows(4).position(|gap| gap == b"\r\n\r\n").unwrap();
        let head = String::from_utf8_lossy(&bytes[..end]).into_owned();
        Self { status: head[9..12].parse().unwrap(), head, body: bytes.split_off(end + 4) }
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    /// Checks that it is a refusal in the usual form, whose first error holds `words`.
    #[track_caller]
    fn refuses(self, status: u16, words: &str) {
        let body = self.is(status).json();
        assert!(body["errors"][0]["message"].as_str().unwrap().contains(words), "`{words}` is not in {body}");
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }
}
