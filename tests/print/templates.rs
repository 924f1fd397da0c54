//! Templates that a designer writes.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::reader::read;
use super::unit;
use crate::harness::{Desk, repository};

#[test]
fn a_template_of_format_1_prints_fields_and_variants() {
    let desk = Desk::new();
    let rare = "cost = 1\ntext = 'Unique.'\nextra = { Artist = 'Bo', rarity = 'Rare' }";
    desk.write("cards.toml", unit("Ox", rare) + &unit("Yak", ""));
    desk.print_own(&["--strict", "-t", repository("tests/released/files-1/template.toml").to_str().unwrap()])
        .exits(0);
    let [ox, yak] = &read(&desk.path("out.pdf"))[0].cards[..] else { panic!("two cards") };
    assert_eq!([&ox.fills[0].1[..], &yak.fills[0].1], [[128, 0, 128], [16, 32, 48]]);
    assert!(ox.text("OX").start.y > yak.text("YAK").start.y + 40.0);
    assert!(ox.words().contains("Art: Bo Infantry, green 1") && !yak.words().contains("Art:"));
}

#[test]
fn traits_are_printed_and_tested_also_as_the_extra_field_that_they_were() {
    let desk = Desk::new();
    desk.write("c.csv", "name,kind,faction,traits,plays as\nOx,unit,Tide,Hound; Beast,nothing\n");
    let layer = |text, when| format!("[[layer]]\ntype = 'text'\ntext = '{text}'\nwhen = {{ {when} }}\n");
    let layers = [
        layer("A {{traits}}", "traits = 'beast'"),
        layer("B {{extra.traits}} {{extra.plays as}}", "extra.traits = 'hound; beast'"),
        layer("C", "traits = 'cat'"),
    ];
    desk.write("t.toml", layers.concat());
    desk.run(&["print", "--all", "--cards", "c.csv", "-t", "t.toml", "-o", "out.pdf"]).exits(0);
    assert_eq!(read(&desk.path("out.pdf"))[0].cards[0].words(), "A Hound, Beast B Hound, Beast nothing");
}

#[test]
fn plays_as_is_no_change_of_face_and_traits_are_one_only_where_printed() {
    let desk = Desk::new();
    for [ox, yak] in [["", ""], ["plays_as = 'nothing'", "traits = ['Beast']"]] {
        desk.write("cards.toml", unit("Ox", ox) + &unit("Yak", yak));
        desk.run(&["catalog", "import", "cards.toml"]).exits(0);
    }
    let print = ["print", "--all", "--changed-since", "1", "-o", "out.pdf"];
    desk.run(&print).exits(0).says("No card has changed");
    desk.write("t.toml", "[[layer]]\ntype = 'text'\ntext = '{{name}} {{traits}}'");
    desk.run(&[&print[..], &["-t", "t.toml"]].concat()).exits(0);
    let faces: Vec<_> = read(&desk.path("out.pdf"))[0].cards.iter().map(|card| card.words()).collect();
    assert_eq!(faces, ["Yak Beast"]);
}

#[test]
fn every_fault_is_reported_with_its_line() {
    let desk = Desk::new();
    let lines = [
        ("[colors]", ""),
        ("paper = '#12345'", "`#12345` is not a colour"),
        ("[[layer]]", ""),
        ("type = 'text'", ""),
        ("text = '{{nmae}}'", "a card has no field `nmae`"),
        ("sise = 9", "this type of layer has no `sise`"),
        ("font = 'title'", "there is no `title` in [fonts]"),
        ("box = { left = 40, right = 40 }", "this box has no room"),
        ("when = { kind = 'unti' }", "`unti` is not known here"),
        ("[[layer]]", "`type` is missing"),
        ("[[layer]]", ""),
        ("type = 'image'", ""),
        ("file = 'gone.png'", "cannot read gone.png"),
        ("corner = nan", "this should be a number from 0 to 300"),
    ];
    desk.write("t.toml", lines.map(|(line, _)| line).join("\r\n"));
    let report = desk
        .run(&["print", "--all", "-t", "t.toml", "-o", "out.pdf", "--json"])
        .exits(2)
        .warns("did you mean `size`?")
        .json();
    let wanted: Vec<_> = (1..).zip(lines).filter(|(_, (_, fault))| !fault.is_empty()).collect();
    assert_eq!(report["errors"].as_array().unwrap().len(), wanted.len());
    for (found, (line, (_, fault))) in report["errors"].as_array().unwrap().iter().zip(wanted) {
        assert!(found["line"] == line && found["message"].as_str().unwrap().starts_with(fault), "{found}");
    }
}

#[test]
fn a_template_that_cannot_be_used_says_why() {
    let desk = Desk::new();
    let print = |template| desk.run(&["print", "--all", "-t", template, "-o", "out.pdf"]).exits(2);
    print("postre").warns("did you mean `poster`?");
    for (text, why) in
        [("format = 2", "is in format 2"), ("", "from 1 to 500 layers"), ("\n[[layer]\n", "t.toml:2")]
    {
        desk.write("t.toml", text);
        print("t.toml").warns(why);
    }
}

#[test]
fn watching_prints_again_after_each_change_and_outlives_a_fault() {
    let desk = Desk::new();
    let template = |words: &str| format!("[[layer]]\ntype = 'text'\ntext = '{words}'");
    desk.write("cards/a.toml", unit("Ox", ""));
    desk.write("t.toml", template("{{name}}"));
    let mut command = desk.command(&[
        "print",
        "--all",
        "--cards",
        "cards",
        "-t",
        "t.toml",
        "--watch",
        "-o",
        "cards/out.pdf",
    ]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (lines, (sender, printed)) =
        (BufReader::new(child.stderr.take().unwrap()).lines(), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        lines
            .map_while(Result::ok)
            .filter(|line| line.starts_with("watching"))
            .try_for_each(|_| sender.send(()))
    });
    // A watcher that misses a change fails the test, rather than hanging it.
    let next = || {
        printed.recv_timeout(std::time::Duration::from_secs(60)).ok()?;
        Some(read(&desk.path("cards/out.pdf"))[0].cards[0].words())
    };
    let mut seen = vec![next()];
    for (file, text) in [
        ("cards/a.toml", unit("Yak", "")),
        ("t.toml", template("{{oops}} ?")),
        ("t.toml", template("A {{name}}!!")),
    ] {
        desk.write(file, text);
        seen.push(next());
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(seen, ["Ox", "Yak", "Yak", "A Yak!!"].map(|words| Some(words.to_owned())));
}
