//! The words of the rules, and which sides of a game each bears on.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::footprint::Aspects;
use super::word::Word;

pub(super) const RESOURCES: Aspects = Aspects::RESOURCES;
pub(super) const PRICES: Aspects = Aspects::PRICES;
pub(super) const HIDDEN: Aspects = Aspects::HIDDEN;
pub(super) const ENERGY: Aspects = Aspects::ENERGY;
pub(super) const PRESENCE: Aspects = Aspects::PRESENCE;

/// The words, in their standard spelling, that say what a sentence bears on.
const BEARING: &[(&str, Aspects)] = &[
    (
        "resource produce produced producing production income steal tax refund store cap money gold coin cash credit loot toll",
        RESOURCES,
    ),
    ("pay paying paid cost costing free cheaper discount value", PRICES.union(Aspects::UPKEEP)),
    ("price", PRICES.union(Aspects::UPKEEP).union(Aspects::SELLING)),
    ("manage", Aspects::UPKEEP),
    ("efficient", RESOURCES.union(PRICES)),
    ("sell sold sale selling", PRICES.union(Aspects::SELLING)),
    ("buy bought buying build", PRICES.union(Aspects::BUYING).union(Aspects::TURN)),
    ("tier grant unique", Aspects::BUYING),
    ("draw drawn drawing hand deck shuffle search reveal look top bottom", HIDDEN),
    ("cycle cycling", HIDDEN.union(Aspects::TURN)),
    ("damage damaged dealt prevent regain armor armour wound overkill", ENERGY),
    ("energy", ENERGY.union(Aspects::BODY)),
    ("repair repaired repairing", ENERGY.union(Aspects::REPAIRING).union(PRICES)),
    ("shoot shot shooting hit target targeted range", Aspects::SHOOTING.union(ENERGY)),
    ("attack attacked", Aspects::SHOOTING.union(Aspects::ATTACKING).union(ENERGY)),
    ("guard guarded guarding", Aspects::SHOOTING),
    ("speed move moved moving movement retreat pass space further faster slower", Aspects::MOVING),
    (
        "maneuver maneuvering banner intercept intercepted border enter leave",
        Aspects::ATTACKING.union(Aspects::MOVING),
    ),
    ("home teleport push pull", Aspects::MOVING.union(Aspects::PLACE).union(Aspects::ATTACKING)),
    ("counter charge marker", Aspects::COUNTERS),
    ("ability use used", Aspects::ABILITIES),
    ("option action micro skip", Aspects::TURN),
    ("win game", Aspects::OUTCOME),
    ("attach attachment", PRESENCE.union(Aspects::BUYING).union(Aspects::BODY)),
    ("destroy destroyed die sacrifice create token copy capture", PRESENCE),
    (
        "recycle recycled discard return swap play area replace exile revive back",
        PRESENCE.union(HIDDEN).union(Aspects::ON_DECK),
    ),
    ("become blank text transform ignore treat considered count", PRESENCE.union(Aspects::BODY)),
];

/// Words of the rules that bear on nothing by themselves.
const NEUTRAL: &str = "a the this that these those it its he his her they them their you your yours of to from in on at \
    by for with without into as and or but if while when after before during until unless each all any other another \
    both no not be have do can may cannot must only never also then instead than more less extra double twice half \
    once per first second next last same own up maximum minimum equal number there here unit building card infantry \
    aircraft vehicle special ground force base enemy friendly opponent player owner turn clash step start end \
    maintenance get gain lose give take deal put add remove make choose control attacking defending attacker defender \
    engaged unengaged unguarded adjacent front behind against green cyan yellow magenta named attached would rounded \
    down time again immediately so long yours theirs least most full fully anything everything reduce increase";

pub(super) fn lists(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

pub(super) fn says(words: &[Word], list: &str) -> bool {
    words.iter().any(|word| lists(list, &word.standard))
}

pub(super) fn bearing(word: &str) -> Option<Aspects> {
    static TABLE: LazyLock<HashMap<&str, Aspects>> = LazyLock::new(|| {
        let rows = [(NEUTRAL, Aspects::empty())].into_iter().chain(BEARING.iter().copied());
        rows.flat_map(|(words, aspects)| words.split_ascii_whitespace().map(move |word| (word, aspects)))
            .collect()
    });
    TABLE.get(word).copied()
}

/// Whether a word, in its standard spelling, belongs to the rules or to plain English, and so is no name.
pub(super) fn is_rules_word(word: &str) -> bool {
    bearing(word).is_some() || !word.starts_with(char::is_alphabetic)
}

/// Whether a word says something of the game by itself, as `shoot` does and `the` does not.
pub(super) fn bears_on_play(word: &str) -> bool {
    bearing(word).is_some_and(|aspects| !aspects.is_empty())
}

pub(super) fn rules_words() -> impl Iterator<Item = &'static str> {
    BEARING.iter().map(|(words, _)| *words).chain([NEUTRAL]).flat_map(str::split_ascii_whitespace)
}
