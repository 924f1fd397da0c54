//! Closed pipes, full disks, missing folders, oversized input and control characters.

use std::fs::File;
use std::process::Stdio;

use crate::harness::{Desk, case};

const LOG: &str = "player Ann start Iron Post\nplayer Bo start Tide Post\nturn Ann\n";

#[test]
fn a_closed_pipe_ends_quietly_with_the_commands_own_exit_code() {
    let desk = Desk::new();
    let fault = case("games/sparse-fault-second-option-1.rout");
    for (args, code) in [
        (&["search", "--limit", "0"][..], 0),
        (&["rules"], 0),
        (&["--help"], 0),
        (&["judge", &fault, "--trace"], 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk
            .command(&[&["--cards", &case("cards.toml")], args].concat())
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), &*String::from_utf8_lossy(&output.stderr)),
            (Some(code), ""),
            "{args:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failed_write() {
    let desk = Desk::new();
    for args in [
        &["search"][..],
        &["rules", "--json"],
        &["deck", "export", "starter:forge"],
        &["completions", "bash"],
    ] {
        let output = desk
            .command(args)
            .stdout(File::create("/dev/full").unwrap())
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{args:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{args:?}");
    }
    desk.run(&["print", "starter:forge", "--no-art", "-o", "/dev/full"])
        .exits(2)
        .warns("cannot write /dev/full");
}

#[test]
fn a_missing_folder_is_named() {
    let desk = Desk::new();
    desk.run(&["catalog", "export", "-o", "nowhere/cards.csv"]).exits(2).warns("nowhere/cards.csv");
    desk.write("file", "");
    desk.run(&["catalog", "import", &case("cards.toml"), "--home", "file/home"]).exits(2).warns("file/home");
    desk.run(&["man", "-o", "file/man"]).exits(2).warns("cannot write");
}

#[test]
fn oversized_input_is_refused_with_its_limit() {
    let desk = Desk::new();
    File::create(desk.path("huge.rout")).unwrap().set_len(1 << 30).unwrap();
    desk.run(&["judge", "huge.rout"]).exits(2).warns("larger than the limit");
    for (rest, limit) in [
        ("\n".repeat(200_000), "200000 lines"),
        ("x".repeat(5_000), "4000 bytes"),
        ("ondeck 201x Scout".into(), "200 cards"),
    ] {
        desk.write("long.rout", format!("{LOG}{rest}"));
        desk.run_with_pool(&["judge", "long.rout"]).exits(2).warns(limit);
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let desk = Desk::new();
    let evil = "\u{1b}[2J\u{9b}31m\u{7}\u{202e}";
    desk.write("a.rout", LOG.replace("Ann", &format!("\"A{evil}\"")) + "buy Oracle # \u{1b}]0;x\u{7}\n");
    desk.write("a.deck", format!("name: {evil}\n1 Scout{evil}\n"));
    let (file, query) = (format!("{evil}.rout"), format!("cots{evil}>3"));
    for args in [
        &["judge", "a.rout", "--trace", "--line", "3", "--options"][..],
        &["judge", "a.rout", "--position"],
        &["judge", "a.rout", "--json", "--trace"],
        &["judge", &file, "a.rout"],
        &["deck", "check", "a.deck"],
        &["deck", "show", "a.deck"],
        &["search", &query],
        &["card", evil],
        &["rules", evil],
        &[evil],
    ] {
        // With colour forced, nothing is stripped on the way out.
        let output = desk
            .command(&[&["--cards", &case("cards.toml")], args].concat())
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !printed.is_empty()
                && !printed.contains("\u{1b}[2J")
                && !printed.contains(['\u{9b}', '\u{7}', '\u{202e}']),
            "{args:?}: {printed:?}"
        );
    }
}

#[test]
fn no_color_turns_colour_off() {
    let has_colour = |variables: &[(&str, &str)]| {
        let output = Desk::new()
            .command(&["rules", "claim"])
            .current_dir(".")
            .envs(variables.iter().copied())
            .output()
            .unwrap();
        output.stdout.contains(&0x1b)
    };
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(!has_colour(&[]));
}

#[test]
fn bad_usage_is_unreadable_input_in_json_too() {
    let report = Desk::new().run(&["judge", "--json"]).exits(2).json();
    assert_eq!(report["verdict"], "unreadable");
    assert!(report["errors"][0]["message"].as_str().unwrap().contains("<LOG>"));
}

#[test]
fn completions_manual_pages_and_licences_are_built_in() {
    let desk = Desk::new();
    desk.run(&["completions", "zsh"]).exits(0).says("#compdef rout").says("simulate");
    desk.run(&["man"]).exits(0).says(".TH rout 1");
    desk.run(&["man", "-o", "man1"]).exits(0);
    assert!(desk.read("man1/rout-deck-check.1").contains("Examples"));
    desk.run(&["licences"]).exits(0).says("SourceSerif4").says("SIL Open Font License");
}
