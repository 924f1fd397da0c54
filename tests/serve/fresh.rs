//! No answer rests on a file that has since changed.

use serde_json::json;

use super::Server;
use super::design::{SHEET, picture};
use crate::harness::Desk;

impl Server {
    fn follow(&self) -> serde_json::Value {
        self.send("POST /api/follow", json!({})).is(200).json()
    }

    fn pdf(&self, job: &str) -> Vec<u8> {
        self.get(&format!("/api/print.pdf?{job}")).is(200).body
    }
}

#[test]
fn a_saved_file_is_followed_and_a_broken_one_leaves_the_cards_as_they_were() {
    let server = Server::with_sheet();
    let (first, changed) = (server.follow(), || server.get("/api/print?q=&changed_since=1").is(200).json());
    assert_eq!((server.follow(), &changed()["cards"]), (first.clone(), &json!(0)));

    server.desk.write("served/mine.csv", SHEET.replace("Iron,5", "Iron,dear"));
    assert_ne!(server.follow()["about"], first["about"]);
    assert_eq!(
        (&server.get("/api/about").json()["errors"][0]["line"], &server.card("Ogre")["cost"]),
        (&json!(2), &json!(5))
    );
    assert!(changed()["warnings"].to_string().contains("has changed since it was imported"));

    server
        .desk
        .write("served/mine.csv", SHEET.replace("Iron,5", "Iron,4").replace("Scout,unit,Iron,1,1,,\r\n", ""));
    server.follow();
    let about = server.get("/api/about").json();
    assert_eq!(
        (&about["errors"], &about["warnings"], &about["set"]["cards"]),
        (&json!([]), &json!([]), &json!(1))
    );
    assert_eq!(changed()["cards"], 1);
}

#[test]
fn an_import_from_a_terminal_is_taken_up_at_once_and_a_file_outside_is_not_followed() {
    let server = Server::with_sheet();
    server.desk.write("patch.csv", "name,kind,faction,cost\nOgre,unit,Iron,8\n");
    server.desk.run(&["catalog", "import", "patch.csv"]).exits(0);
    assert_eq!(server.get("/api/print?q=&changed_since=1").json()["cards"], 1);
    server.desk.write("patch.csv", "name,kind,faction,cost\nOgre,unit,Iron,10\n");
    server.follow();
    assert_eq!(server.card("Ogre")["cost"], 8);
    assert!(server.get("/api/about").json()["warnings"].to_string().contains("patch.csv has changed"));
}

#[test]
fn repainted_art_reaches_the_face_and_the_pdf() {
    for args in [&["--cards", "served/art.csv"][..], &[]] {
        let desk = Desk::new();
        desk.write("served/art.csv", "name,kind,faction,energy,art\nOgre,unit,Iron,1,ogre.svg\n");
        desk.write("served/ogre.svg", picture("red"));
        desk.run(&["catalog", "import", "served/art.csv"]).exits(0);
        let server = Server::start(desk, args);
        let face = || server.get("/api/card.png?name=Ogre&width=63").is(200).body;
        let middle = |png: Vec<u8>| image::load_from_memory(&png).unwrap().to_rgb8().get_pixel(31, 30).0;
        let (before, stamp) = (server.pdf("q="), server.get("/api/print?q=").json()["stamp"].clone());
        assert_eq!(middle(face()), [255, 0, 0]);

        server.desk.write("served/ogre.svg", picture("blue"));
        server.follow();
        assert_eq!(middle(face()), [0, 0, 255]);
        assert!(server.pdf("q=") != before);
        server.get(&format!("/api/print.pdf?q=&stamp={}", stamp.as_str().unwrap())).refuses(409, "previewed");
    }
}

#[test]
fn the_offset_the_template_and_the_house_rules_are_read_again() {
    let desk = Desk::new();
    desk.write("plain.toml", "format = 1\n[[layer]]\ntype = \"shape\"\nfill = \"#111\"\n");
    desk.write("house.toml", "guards_protect = false\n");
    let server = Server::start(desk, &["--template", "plain.toml", "--house", "house.toml"]);
    let job = "deck=starter:gale&backs=duplex&art=false";
    let (mut last, files) = (server.pdf(job), server.follow()["files"].clone());
    for (file, text) in [
        (".home/print.toml", "format = 1\noffset = \"1,2\"\n"),
        ("plain.toml", "format = 1\n[[layer]]\ntype = \"shape\"\nfill = \"#eeeeee\"\n"),
    ] {
        server.desk.write(file, text);
        assert!(std::mem::replace(&mut last, server.pdf(job)) != last, "{file}");
    }
    assert_ne!(server.follow()["files"], files);
    assert!(server.pdf(&format!("{job}&back_marks=crop")) != last);
    let before = server.get("/api/about").json()["house"].clone();
    server.desk.write("house.toml", "guards_protect = true\n");
    assert_ne!(server.get("/api/about").json()["house"], before);
}

#[cfg(unix)]
#[test]
fn open_gives_the_address_to_the_browser() {
    use std::io::{BufRead, BufReader};

    let desk = Desk::new();
    let mut command = desk.command(&["serve", "--open", "--json", "--port", "0"]);
    let server = command.env("BROWSER", desk.path("browser")).stdout(std::process::Stdio::piped());
    desk.write("browser.sh", "#!/bin/sh\necho \"$1\" > opened\n");
    for program in [&["install", "browser.sh", "browser"][..], &["mkfifo", "opened"]] {
        assert!(
            std::process::Command::new(program[0])
                .args(&program[1..])
                .current_dir(desk.path(""))
                .status()
                .unwrap()
                .success()
        );
    }
    let (mut process, mut line) = (server.spawn().unwrap(), String::new());
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let opened = desk.read("opened");
    process.kill().and_then(|()| process.wait()).unwrap();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&line).unwrap()["address"], opened.trim());
}
