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
fn files_that_would_swell_in_memory_are_refused() {
    let desk = Desk::new();
    desk.write("house.toml", format!("x = [{}]", "1,".repeat(600_000)));
    desk.run(&["deck", "check", "starter:forge", "--house", "house.toml"]).exits(2).warns("limit of 1 MB");
    desk.write("wide.csv", format!("name,kind,faction,{}\nA,unit,F,1\n", "h".repeat(1_100_000)));
    desk.run(&["search", "--cards", "wide.csv"]).exits(2).warns("1 MB in one cell");
    desk.write("ansi.rout", vec![0x80; 65 << 20]);
    desk.run(&["judge", "ansi.rout"]).exits(2).warns("not UTF-8");
}

#[test]
#[cfg(target_os = "linux")]
fn many_cores_still_fit_in_a_gigabyte() {
    let (desk, games) =
        (Desk::new(), ["01", "02"].map(|number| case(&format!("games/explicit-{number}.rout"))));
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args([
        "-c",
        "ulimit -v 1000000; exec \"$@\"",
        "sh",
        env!("CARGO_BIN_EXE_rout"),
        "judge",
        "--cards",
        &case("cards.toml"),
    ]);
    let output = shell
        .args(games)
        .env("RAYON_NUM_THREADS", "600")
        .env("ROUT_HOME", desk.path("home"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_log_of_many_long_lines_fits_in_a_gigabyte() {
    let desk = Desk::new();
    desk.write("long.rout", format!("{LOG}{}", format!("what {}\r\n", "x".repeat(1_000)).repeat(190_000)));
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args(["-c", "ulimit -v 1000000; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_rout"), "judge"]);
    shell.arg(desk.path("long.rout")).args(["--cards", &case("cards.toml")]);
    let output = shell.env("ROUT_HOME", desk.path("home")).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn standard_input_is_read_once_for_any_file() {
    let desk = Desk::new();
    desk.pipe("unit_deck = 29", &["deck", "check", "starter:forge", "--house", "-"]).exits(1);
    let list = std::fs::read_to_string(case("iron.deck")).unwrap();
    desk.pipe(&list, &["deck", "check", "-", "-", "--cards", &case("cards.toml")]).exits(0);
}

#[test]
fn a_pin_that_cannot_be_had_is_reported_on_its_line() {
    let desk = Desk::new();
    desk.write("old.deck", "# last month's\nrevision 2 abcdef\n1 Scout\n");
    let fault = &desk.run(&["deck", "check", "old.deck", "--json"]).exits(2).json()["errors"][0];
    assert_eq!((fault["file"].as_str(), fault["line"].as_u64()), (Some("old.deck"), Some(2)));
}

#[test]
fn a_faction_spelt_two_ways_is_one_faction() {
    let desk = Desk::new();
    let banners: String = ('A'..='F').map(|emblem| format!("Flag {emblem},faction,Reed,0\n")).collect();
    desk.write(
        "reed.csv",
        format!("name,kind,faction,energy\nPost,building,Reed,3\nImp,unit,reed ,1\n{banners}"),
    );
    desk.write("reed.deck", "name: Reeds\n");
    desk.run(&["deck", "fill", "reed.deck", "--cards", "reed.csv"]).exits(0);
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

/// util-linux's `script` gives the program a terminal.
#[test]
#[cfg(target_os = "linux")]
fn an_export_sends_no_control_characters_to_a_terminal_and_all_to_a_pipe() {
    let desk = Desk::new();
    let list = "Units\n1 Scout\u{1b}[2J\u{7}s\n";
    desk.write("a.deck", list);
    for command in
        ["export a.deck", "export a.deck -f csv", "export a.deck -o /dev/tty", "add - Stoker < a.deck"]
    {
        let mut script = std::process::Command::new("script");
        script.args(["-qec", &format!("'{}' deck {command}", env!("CARGO_BIN_EXE_rout")), "/dev/null"]);
        script.current_dir(desk.path("")).env("ROUT_HOME", desk.path(".home")).env("SHELL", "/bin/sh");
        let shown = String::from_utf8(script.output().unwrap().stdout).unwrap();
        assert!(shown.contains("Scout␛[2J␇s") && !shown.contains("\u{1b}[2J"), "{command}: {shown:?}");
    }
    desk.run(&["deck", "export", "a.deck"]).exits(0).says("1 Scout\u{1b}[2J\u{7}s");
}
