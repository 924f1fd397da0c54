//! The JSON that the first release gave. Later releases may add keys and list items, but lose none.
//!
//! Each line of a fixture holds a command or a request, with its recorded `status` and `answer`. Its
//! `keys_only` lists the parts of the answer whose values may differ, each with the reason.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Desk, repository};
use crate::serve::Server;

const FIXTURES: &str = "tests/released/answers-1";
/// With this set to a build of the program, the tests record that build's answers.
const RECORD: &str = "ROUT_RECORD";
/// Keys whose values differ from one run or release to the next.
const UNSTABLE: [&str; 3] = ["imported", "stamp", "version"];

/// A scratch folder whose subfolder `inside` holds the released input files.
fn desk(inside: &str) -> Desk {
    let desk = std::env::var_os(RECORD).map_or_else(Desk::new, Desk::running);
    for folder in ["tests/released/files-1", FIXTURES] {
        for file in repository(folder).read_dir().unwrap().map(Result::unwrap) {
            desk.write(&format!("{inside}/{}", file.file_name().display()), fs::read(file.path()).unwrap());
        }
    }
    desk
}

/// Adds to `lost` what `old` has and `new` lacks. `path` is a JSON pointer with `*` for a list's items.
fn compare(old: &Value, new: &Value, path: &str, keys_only: &Value, lost: &mut Vec<String>) {
    let mut exempt = keys_only.as_object().into_iter().flat_map(|parts| parts.keys());
    let may_differ = exempt.any(|part| format!("{path}/").starts_with(&format!("{part}/")))
        || UNSTABLE.iter().any(|key| path.ends_with(&format!("/{key}")));
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old {
                match new.get(key) {
                    Some(now) => compare(value, now, &format!("{path}/{key}"), keys_only, lost),
                    None => lost.push(format!("{path}/{key} is gone")),
                }
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            let mut rest = &new[..];
            for item in old {
                let losses = |now: &Value| {
                    let mut lost = Vec::new();
                    compare(item, now, &format!("{path}/*"), keys_only, &mut lost);
                    lost
                };
                match rest.iter().map(losses).enumerate().min_by_key(|(_, lost)| lost.len()) {
                    Some((at, none)) if none.is_empty() => {
                        rest = &rest[if may_differ { 0 } else { at + 1 }..]
                    }
                    Some((_, fewest)) => lost.extend(fewest),
                    None => lost.push(format!("{path} has lost {item}")),
                }
            }
        }
        _ if old == new => {}
        // A share of no games is null.
        (Value::Null, Value::Number(_)) | (Value::Number(_), Value::Null) if may_differ => {}
        _ if may_differ && std::mem::discriminant(old) == std::mem::discriminant(new) => {}
        _ => lost.push(format!("{path} was {old}, and is {new}")),
    }
}

/// Replays a fixture's lines in order, and returns how many there were.
fn replay(fixture: &str, ask: impl Fn(&Value) -> (i32, Value)) -> usize {
    let path = repository(FIXTURES).join(fixture);
    let text = fs::read_to_string(&path).unwrap();
    let (mut recorded, mut lost) = (String::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        let mut case: Value = serde_json::from_str(line).unwrap();
        let (status, answer) = ask(&case);
        let name = format!("line {number}, {}", case.get("command").unwrap_or(&case["request"]));
        let mut losses =
            Vec::from_iter((case["status"] != status).then(|| format!("the status is {status}")));
        compare(&case["answer"], &answer, "", &case["keys_only"], &mut losses);
        lost.extend(losses.iter().map(|loss| format!("{name}: {loss:.400}")));
        (case["status"], case["answer"]) = (status.into(), answer);
        recorded += &format!("{case}\n");
    }
    if std::env::var_os(RECORD).is_some() {
        fs::write(path, recorded).unwrap();
    } else {
        assert!(lost.is_empty(), "{fixture}:\n{}", lost.join("\n"));
    }
    text.lines().count()
}

#[test]
fn commands_lose_no_key_or_value() {
    let desk = desk(".");
    let replayed = replay("commands.jsonl", |case| {
        let run = desk.run(&Vec::from_iter(case["command"].as_str().unwrap().split(' ')));
        (run.code, run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect())
    });
    assert_eq!(replayed, 56);
}

#[test]
fn routes_lose_no_key_or_value() {
    let desk = desk("served");
    for cards in ["served/cards.toml", "served/edit.csv"] {
        desk.run(&["catalog", "import", cards]).exits(0);
    }
    let server = Server::start(desk, &[]);
    let replayed = replay("routes.jsonl", |case| {
        let (headers, body): (&[&str], _) = match &case["body"] {
            Value::Null => (&[], String::new()),
            Value::String(text) => (&[], text.clone()),
            body => (&["Content-Type: application/json"], body.to_string()),
        };
        let answer = server.ask(case["request"].as_str().unwrap(), headers, body.as_bytes());
        let mut json = answer.json();
        if let Some(folder) = json.get_mut("folder") {
            *folder = "served".into();
        }
        (answer.status.into(), json)
    });
    assert_eq!(replayed, 41);
}

#[test]
fn the_comparison_allows_additions_and_finds_losses() {
    let losses = |new: Value, keys_only: Value| {
        let mut lost = Vec::new();
        compare(&json!({"a": 1, "b": [{"c": "x"}, {"c": "y"}]}), &new, "", &keys_only, &mut lost);
        lost.len()
    };
    let [x, y, z] = ["x", "y", "z"].map(|c| json!({"c": c, "new": true}));
    assert_eq!(losses(json!({"a": 1, "b": [x, z, y], "new": 0}), Value::Null), 0);
    assert_eq!(losses(json!({"a": 2, "b": [y, x]}), Value::Null), 2);
    assert_eq!(losses(json!({"b": [x]}), Value::Null), 2);
    assert_eq!(losses(json!({"a": 2, "b": [z]}), json!({"": "any value"})), 0);
    assert_eq!(losses(json!({"a": "2", "b": [{}]}), json!({"": "any value"})), 3);
}
