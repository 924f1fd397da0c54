//! `rout pack`, and revisions' notes. A browser opens a pack in `tests/browser`.

use crate::harness::{Desk, repository};

const CARDS: &str = "name,kind,faction,cost,energy,text\nOgre,unit,Iron,5,6,**Unique.** +1{speed}\nScout,unit,Iron,1,1,\nSpy,unit,Iron,1,1,\n";

/// A desk whose second revision changes Ogre, retires Spy, and adds a card whose name is markup.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("cards.csv", CARDS);
    desk.run(&["catalog", "import", "cards.csv"]).exits(0);
    desk.write("cards.csv", CARDS.replace("Iron,5", "Iron,4").replace("Spy", "</script><u a=\"\">"));
    desk.run(&["catalog", "import", "cards.csv", "--replace", "--note", "Ogres <b>cost</b> less."]).exits(0);
    desk
}

#[test]
fn a_pack_holds_the_cards_decks_pdfs_rules_and_changes_as_text() {
    let desk = desk();
    desk.write("decks/ogres.deck", "name: Ogres\n3 Ogre\n");
    desk.write("other.deck", "cards starter\n1 Wingman\n");
    let run = desk
        .run(&["pack", "--since", "1", "-o", "pack.html", "--json"])
        .exits(0)
        .warns("other.deck is left out");
    assert_eq!((&run.json()["cards"], &run.json()["decks"]), (&3.into(), &1.into()));
    let html = desk.read("pack.html");
    for wanted in [
        "Ogres &lt;b&gt;cost&lt;/b&gt; less.",
        "<del>5</del>",
        "Unique. +1 speed",
        "buy.grant",
        "4 cards on 1 page",
    ] {
        assert!(html.contains(wanted), "{wanted}");
    }
    let count = |part| html.matches(part).count();
    // Three cards, Ogre before and after, and the new and the retired one.
    assert_eq!(
        [
            count("data:image/jpeg"),
            count("data:application/pdf"),
            count("</script>"),
            count("<u "),
            count("://")
        ],
        [7, 3, 1, 0, 0]
    );
    desk.run(&["pack", "other.deck", "-o", "pack.html"]).exits(2).warns("uses the cards of the starter set");
    desk.run(&["pack", "--since", "9", "-o", "pack.html"]).exits(2).warns("no revision 9");
    desk.run(&["pack", "-o", "cards.csv"]).exits(2).warns("is not written over");
    desk.run(&["pack", "-o", "pack.html"]).exits(0).says("3 cards of revision 2");
}

#[test]
fn a_note_is_no_part_of_a_revisions_hash() {
    let desk = desk();
    let history = || desk.run(&["catalog", "history", "--json"]).exits(0).json()["revisions"][0].clone();
    let before = history();
    desk.run(&["catalog", "note", "1", "The first test."]).exits(0);
    assert_eq!((&history()["note"], &history()["hash"]), (&"The first test.".into(), &before["hash"]));
    desk.run(&["catalog", "note", "3", "Not yet."]).exits(2);
}

#[test]
fn a_version_3_catalogue_keeps_its_notes() {
    let desk = Desk::new();
    desk.write(
        ".home/catalog.sqlite",
        std::fs::read(repository("tests/released/catalog-3/catalog.sqlite")).unwrap(),
    );
    desk.run(&["catalog", "history"]).exits(0).says("Ogres cost less.");
}
