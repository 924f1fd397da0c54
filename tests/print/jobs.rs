//! Which cards are printed, and what stops a job.

use super::reader::read;
use super::unit;
use crate::harness::{Desk, case};

#[test]
fn an_illegal_deck_prints_with_a_warning() {
    let desk = Desk::new();
    desk.write("d.deck", "2 Tank\n1 Tnak");
    let print = |more: &[&str]| desk.run_with_pool(&[&["print", "d.deck", "-o", "out.pdf"], more].concat());
    print(&[])
        .exits(0)
        .says("2 cards on 1 page")
        .warns("the deck is not legal")
        .warns("did you mean `Tank`?");
    print(&["--strict"]).exits(1);
    desk.write("d.deck", "2 Tank");
    print(&["--strict"]).exits(0).warns("the deck is not legal");
}

#[test]
fn the_same_job_gives_the_same_bytes_on_any_number_of_threads() {
    let desk = Desk::new();
    let print = |threads| {
        let mut command = desk.command(&[
            "print",
            &case("iron.deck"),
            "--cards",
            &case("cards.toml"),
            "--backs",
            "duplex",
            "-o",
            "-",
        ]);
        command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    };
    let bytes = print("1");
    assert!(bytes.starts_with(b"%PDF-1.7") && bytes == print("5"));
}

#[test]
fn changed_since_prints_what_looks_different_as_often_as_it_is_needed() {
    let desk = Desk::new();
    let picture = |shape: &str| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><path d='{shape}'/></svg>")
    };
    let (same, painted) = (unit("Same", ""), unit("Painted", "art = 'a.svg'"));
    desk.write("a.svg", picture("M0 0H9V9z"));
    desk.write("cards.toml", [&same[..], &painted, &unit("Dearer", "cost = 1"), &unit("Ruled", "")].concat());
    desk.run(&["catalog", "import", "cards.toml"]).exits(0);
    desk.write("a.svg", picture("M0 0V9H9z"));
    let ruled = unit("Ruled", "rulings = ['Not printed.']\nextra = { note = 'Nor this.' }");
    desk.write("cards.toml", [same, painted, unit("Dearer", "cost = 2"), ruled, unit("Fresh", "")].concat());
    desk.run(&["catalog", "import", "cards.toml"]).exits(0);
    desk.write("d.deck", "4 Same\n1 Painted\n3 Dearer\n4 Ruled\n2 Fresh");

    desk.run(&["print", "d.deck", "--changed-since", "1", "-o", "out.pdf"]).exits(0);
    let page = &read(&desk.path("out.pdf"))[0];
    let names: Vec<_> = page.cards.iter().map(|card| &card.texts[0].words).collect();
    assert_eq!(names, ["Painted", "Dearer", "Dearer", "Dearer", "Fresh", "Fresh"]);
    assert!(page.rest.words().contains("revision 2"));
    desk.run(&["print", "d.deck", "--changed-since", "2", "-o", "none.pdf"])
        .exits(0)
        .says("No card has changed");
    assert!(!desk.path("none.pdf").exists());
}

#[test]
fn a_job_that_cannot_be_done_is_refused() {
    let desk = Desk::new();
    desk.write("d.deck", "999 Tank\n".repeat(10));
    for (options, why) in [
        ("d.deck -o d.deck", "its name does not end in .pdf"),
        ("d.deck -o no/out.pdf --query !Tank --card-size 200x290", "does not fit on paper of 210 × 297 mm"),
        ("--aid -o no/out.pdf", "its folder does not exist"),
        ("d.deck -o out.pdf --bleed 30", "the bleed is 30 mm, and must be from 0 to 10"),
        ("d.deck -o out.pdf --paper leter", "did you mean letter?"),
        ("d.deck -o out.pdf --paper 80x110 --backs duplex", "19980 pages are more than the limit"),
        ("--aid=4000000000 -o out.pdf", "more than the limit of 50000"),
        ("--query zzzz -o out.pdf", "no card matches `zzzz`"),
    ] {
        desk.run_with_pool(&[vec!["print"], options.split(' ').collect()].concat()).exits(2).warns(why);
    }
    assert!(!desk.path("out.pdf").exists());
}
