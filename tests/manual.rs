//! The manual: its commands run, its links lead somewhere, and its generated parts are current.
//!
//! `ROUT_UPDATE_DOCS=1 cargo test manual` writes the generated parts afresh.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cardlib::report::{Basis, Rule, Ruleset};
use rayon::prelude::*;

use crate::harness::{Desk, repository};

fn pages() -> Vec<PathBuf> {
    let docs = repository("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([repository("README.md")])
        .collect()
}

/// Each fenced block's info string and text.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("\n```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap_or((block, "")))
        .collect()
}

/// Runs a line as the reader would, and returns its exit code and all that it printed.
fn shell(desk: &Desk, line: &str) -> (Option<i32>, String) {
    let folder = Path::new(env!("CARGO_BIN_EXE_rout")).parent().unwrap();
    let mut command = Command::new("/bin/sh");
    command.args(["-c", line]).current_dir(desk.path("")).env_clear();
    command
        .env("PATH", format!("{}:/usr/bin:/bin", folder.display()))
        .env("ROUT_HOME", desk.path(".home"))
        .env("HOME", desk.path(""));
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

/// A page runs from top to bottom in a folder made by `rout init`. A block marked `file=NAME` is written
/// to that file, and one marked `output` is part of what the last command printed.
#[test]
#[cfg(unix)]
fn every_command_runs() {
    pages().par_iter().for_each(|path| {
        let (desk, page, mut printed) = (Desk::new(), fs::read_to_string(path).unwrap(), String::new());
        desk.run(&["init", "."]).exits(0);
        for (info, text) in blocks(&page) {
            if let Some((_, file)) = info.split_once("file=") {
                desk.write(file, format!("{text}\n"));
            }
            assert!(
                !info.ends_with("output") || printed.contains(text),
                "{}:\n{text}\nis not in:\n{printed}",
                path.display()
            );
            let lines = text.replace("\\\n", " ");
            for line in lines.lines().filter(|line| info == "sh" && line.starts_with("rout ")) {
                let wanted = line.split_once("# exits ").map_or(0, |(_, code)| code[..1].parse().unwrap());
                let code;
                (code, printed) = shell(&desk, line);
                assert_eq!(code, Some(wanted), "{}: {line}\n{printed}", path.display());
            }
        }
    });
}

#[test]
fn every_link_leads_to_a_file_and_every_page_is_in_the_readme() {
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        for link in page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.contains(':'))
        {
            assert!(
                path.with_file_name(link).exists() || link.is_empty(),
                "{} links to {link}",
                path.display()
            );
        }
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(
            name == "README.md" || readme.contains(&format!("(docs/{name})")),
            "the README does not list {name}"
        );
    }
}

#[test]
fn the_architecture_page_leads_to_the_code_of_every_rule() {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let (_, rest) = page.split_once("## Where each rule is").unwrap();
    let quoted: Vec<_> =
        rest.split("## Inside the judge").next().unwrap().split('`').skip(1).step_by(2).collect();
    for rule in Rule::all() {
        let family = format!("{}.*", rule.id.split('.').next().unwrap());
        assert!(quoted.contains(&rule.id) || quoted.contains(&&*family), "{} has no row", rule.id);
    }
    for path in quoted.iter().filter(|text| text.contains('/')) {
        assert!(
            repository("cardlib/src").join(path).exists() || repository(path).exists(),
            "there is no {path}"
        );
    }
}

/// Checks what stands between `<!-- generated: NAME -->` and the next `<!-- end -->`.
#[track_caller]
fn assert_generated(page: &str, name: &str, fresh: &str) {
    let (path, start) = (repository(page), format!("<!-- generated: {name} -->\n"));
    let text = fs::read_to_string(&path).unwrap();
    let (before, rest) = text.split_once(&start).unwrap();
    let (old, after) = rest.split_once("<!-- end -->").unwrap();
    if std::env::var_os("ROUT_UPDATE_DOCS").is_some() {
        fs::write(path, format!("{before}{start}{fresh}<!-- end -->{after}")).unwrap();
    } else {
        assert!(old == fresh, "{page} is out of date: run `ROUT_UPDATE_DOCS=1 cargo test manual`");
    }
}

#[test]
fn the_rules_are_those_that_verdicts_quote() {
    for (name, game) in [("rout", Ruleset::Rout), ("pursuit", Ruleset::Pursuit)] {
        let all: Vec<_> = Rule::all().filter(|rule| rule.game == game).collect();
        let (mut rules, mut rulings) =
            (String::new(), String::from("| id | ruling | reason |\n|---|---|---|\n"));
        for topic in all.chunk_by(|a, b| a.topic == b.topic) {
            writeln!(rules, "\n### {}\n\n| id | basis | rule |\n|---|---|---|", topic[0].topic).unwrap();
            for rule in topic {
                let ruling = rule.ruling.map(|ruling| format!(" *Ruling:* {ruling}")).unwrap_or_default();
                writeln!(rules, "| `{}` | {} | {}{ruling} |", rule.id, rule.basis, rule.text).unwrap();
                if let Some(ruling) = rule.ruling.or((rule.basis == Basis::Ruling).then_some(rule.text)) {
                    writeln!(rulings, "| `{}` | {ruling} | {} |", rule.id, rule.reason.unwrap()).unwrap();
                }
            }
        }
        assert_generated("docs/rules.md", name, &rules);
        assert_generated("docs/rulings.md", name, &rulings);
    }
}

#[test]
fn the_command_reference_is_the_help_and_each_command_has_examples() {
    let (desk, mut pending, mut reference) = (Desk::new(), vec![Vec::<String>::new()], String::new());
    while let Some(command) = pending.pop() {
        let args: Vec<_> = command.iter().map(String::as_str).chain(["-h"]).collect();
        let help = desk.run(&args).exits(0).says("Examples:").out;
        let listed =
            help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names: Vec<_> = listed
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
            .filter(|name| !["", "help"].contains(name))
            .collect();
        pending.extend(names.into_iter().rev().map(|name| [&command[..], &[name.into()]].concat()));
        let parts = help
            .trim_end()
            .split("\n\n")
            .filter(|part| command.is_empty() || !part.starts_with("Options for every command"));
        let title = ["rout".into()].iter().chain(&command).cloned().collect::<Vec<String>>().join(" ");
        writeln!(reference, "\n## {title}\n\n```text\n{}\n```", parts.collect::<Vec<_>>().join("\n\n"))
            .unwrap();
    }
    assert_generated("docs/commands.md", "help", &reference);
}

#[test]
fn the_limits_are_those_in_the_code() {
    let source = fs::read_to_string(repository("cardlib/src/input/limits.rs")).unwrap();
    let (mut tables, mut about) = (String::new(), "");
    for line in source.lines() {
        if let Some(heading) = line.strip_prefix("// ") {
            writeln!(tables, "\n## {heading}\n\n| what | limit |\n|---|---|").unwrap();
        } else if let Some((_, value)) = line.split_once(" = ") {
            let value = value.trim_end_matches(';').replace('_', ",").replace(" << 20", " MB");
            writeln!(tables, "| {} | {value} |", about.trim_end_matches('.')).unwrap();
        }
        about = line.trim_start_matches("/// ");
    }
    assert_generated("docs/limits.md", "limits", &tables);
}
