//! Each parser written here, fed any bytes. None may panic or show a control character.

use std::sync::{Arc, LazyLock};

use cardlib::card::{CardFiles, CardSet};
use cardlib::catalog::{Finder, Listing};
use cardlib::deck::{Deck, Draft, Format};
use cardlib::house::House;
use cardlib::input::Source;
use cardlib::judge::{Judge, Moment};
use cardlib::lint::Review;
use cardlib::pursuit::Battle;
use cardlib::report::{Diagnostic, Faults, Style};

pub type Parser = fn(&[u8]);

pub const ALL: [(&str, Parser); 7] = [
    ("query", |input| checked(query(input))),
    ("deck", |input| checked(deck(input.to_vec()))),
    ("code", |input| checked(share_code(input))),
    ("text", |input| checked(card_text(input))),
    ("cards", |input| checked(card_file(input))),
    ("rout", |input| checked(log(input.to_vec(), cards_named_in(input)))),
    ("pursuit", |input| checked(pursuit(input))),
];

static POOL: LazyLock<Arc<CardSet>> =
    LazyLock::new(|| Arc::new(cards("cards.toml", include_bytes!("../cases/cards.toml")).unwrap()));

/// The set that the log names, if any, since the pool has no triggers, counters or tokens.
fn cards_named_in(log: &[u8]) -> &'static Arc<CardSet> {
    const FILES: [(&str, &[u8]); 7] = [
        ("effects.csv", include_bytes!("../cases/effects.csv")),
        ("a.csv", include_bytes!("../cases/text/a.csv")),
        ("b.csv", include_bytes!("../cases/text/b.csv")),
        ("c.csv", include_bytes!("../cases/text/c.csv")),
        ("d.csv", include_bytes!("../cases/text/d.csv")),
        ("e.csv", include_bytes!("../cases/text/e.csv")),
        ("f.csv", include_bytes!("../cases/text/f.csv")),
    ];
    static SETS: LazyLock<[Arc<CardSet>; 7]> =
        LazyLock::new(|| FILES.map(|(name, file)| Arc::new(cards(name, file).unwrap())));
    let log = String::from_utf8_lossy(log);
    FILES.iter().position(|(name, _)| log.contains(name)).map_or(&POOL, |at| &SETS[at])
}

fn cards(name: &str, file: &[u8]) -> Result<CardSet, Faults> {
    let mut files = CardFiles::default();
    files.add_stream(name, file);
    files.finish()
}

fn checked(result: Result<(), Faults>) {
    shown(result.err().unwrap_or_default().iter());
}

fn shown<'a>(found: impl IntoIterator<Item = &'a Diagnostic>) {
    found.into_iter().take(5).for_each(|diagnostic| assert_printable(&diagnostic.render(Style::Plain)));
}

fn assert_printable(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

fn query(input: &[u8]) -> Result<(), Faults> {
    static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(POOL.clone()));
    FINDER.search(&String::from_utf8_lossy(input), Listing::default()).map(drop)
}

fn deck(input: Vec<u8>) -> Result<(), Faults> {
    let source = Source::decode("fuzz.deck", input)?;
    let check = Deck::read(&source, &POOL)?.check(&POOL, &House::default());
    shown(check.violations.iter().chain(&check.warnings));
    let mut draft = Draft::open(source, &POOL)?;
    draft.add("Scout", 1)?;
    draft.remove("Scout", 1)?;
    let text = draft.deck().export(Format::Text, &POOL)?;
    let again = Deck::read(&Source::new("again.deck", text), &POOL).expect("an exported list reads back");
    assert_eq!(
        again.check(&POOL, &House::default()).sizes,
        draft.deck().check(&POOL, &House::default()).sizes
    );
    Ok(())
}

/// The checksum is added here, since a fuzzer would never guess it.
fn share_code(input: &[u8]) -> Result<(), Faults> {
    let sealed = [input, &crc32fast::hash(input).to_be_bytes()].concat();
    deck(format!("rout1-{}", data_encoding::BASE64URL_NOPAD.encode(&sealed)).into())
}

/// The text is read, reviewed, and then run on a building and a unit.
fn card_text(input: &[u8]) -> Result<(), Faults> {
    let text = String::from_utf8_lossy(input).replace('"', "\"\"");
    let sheet = format!(
        "name,kind,faction,energy,tier,text\nPost,building,A,3,0,\"{text}\"\nImp,unit,A,1,0,\"{text}\"\n"
    );
    let cards = Arc::new(cards("cards.csv", sheet.as_bytes())?);
    shown(&Review::of(&cards, &House::default()).warnings);
    let game =
        "player A\nplayer B start Post\nposition A\nbuilding Post resources ?\nunit Imp in B at 1\nondeck Imp
turn A\nuse Post\nbuy Imp\nclash B\nfire Imp at Post\nuse Imp\nturn B";
    log(game.into(), &cards)
}

/// The first byte picks the format.
fn card_file(input: &[u8]) -> Result<(), Faults> {
    let Some((first, file)) = input.split_first() else { return Ok(()) };
    cards(["cards.toml", "cards.csv", "cards.json"][usize::from(first % 3)], file).map(drop)
}

fn log(input: Vec<u8>, cards: &Arc<CardSet>) -> Result<(), Faults> {
    let source = Source::decode("fuzz.rout", input)?;
    let case = Judge::default().hear(&source, cards)?;
    shown(&case.judgement().violations);
    assert_printable(&case.table(Moment::End)?.draw(60, Style::Plain));
    case.trace(Moment::End)?;
    case.options(Moment::End)?;
    case.position(Moment::End).map(drop)
}

fn pursuit(input: &[u8]) -> Result<(), Faults> {
    let battle = Battle::judge(&Source::decode("fuzz.pursuit", input.to_vec())?)?;
    shown(&battle.judgement().violations);
    drop((battle.trace(), battle.options(None), battle.snapshot(Some(9))));
    Ok(())
}
