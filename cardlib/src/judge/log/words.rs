//! The words that begin the lines of a log.

use crate::game::Verb;
use crate::input::Cursor;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::judge) enum HeaderWord {
    Cards,
    Revision,
    House,
    Player,
    Roll,
    Hand,
    Position,
    Building,
    Gap,
    Unit,
    Attached,
    OnDeck,
    Destroyed,
}

pub(in crate::judge) const HEADER_WORDS: [(&str, HeaderWord); 13] = [
    ("cards", HeaderWord::Cards),
    ("revision", HeaderWord::Revision),
    ("house", HeaderWord::House),
    ("player", HeaderWord::Player),
    ("roll", HeaderWord::Roll),
    ("hand", HeaderWord::Hand),
    ("position", HeaderWord::Position),
    ("building", HeaderWord::Building),
    ("gap", HeaderWord::Gap),
    ("unit", HeaderWord::Unit),
    ("attached", HeaderWord::Attached),
    ("ondeck", HeaderWord::OnDeck),
    ("destroyed", HeaderWord::Destroyed),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::judge) enum Word {
    Does(Verb),
    Trigger,
    Decline,
    Expect,
    Because,
    Result,
}

/// The commonest first.
pub(in crate::judge) const VERBS: [(&str, Word); 23] = [
    ("fire", Word::Does(Verb::Fire)),
    ("turn", Word::Does(Verb::Turn)),
    ("buy", Word::Does(Verb::Buy)),
    ("manage", Word::Does(Verb::Manage)),
    ("move", Word::Does(Verb::Move)),
    ("cycle", Word::Does(Verb::Cycle)),
    ("clash", Word::Does(Verb::Clash)),
    ("ondeck", Word::Does(Verb::OnDeck)),
    ("use", Word::Does(Verb::Use)),
    ("repair", Word::Does(Verb::Repair)),
    ("maneuver", Word::Does(Verb::Maneuver)),
    ("choose", Word::Does(Verb::Choose)),
    ("sell", Word::Does(Verb::Sell)),
    ("retreat", Word::Does(Verb::Retreat)),
    ("intercept", Word::Does(Verb::Intercept)),
    ("pass", Word::Does(Verb::Pass)),
    ("concede", Word::Does(Verb::Concede)),
    ("agree", Word::Does(Verb::AgreeDraw)),
    ("trigger", Word::Trigger),
    ("decline", Word::Decline),
    ("expect", Word::Expect),
    ("because", Word::Because),
    ("result", Word::Result),
];

impl Word {
    /// How a line with this word is written, as in the manual.
    pub(super) fn form(self) -> &'static str {
        match self {
            Self::Does(Verb::Turn) => "turn NAME",
            Self::Does(Verb::Manage) => "manage [drop CARDS] [paying N from CARD]",
            Self::Does(Verb::Cycle) => "cycle [CARDS or N] [draw CARDS]",
            Self::Does(Verb::Repair) => "repair CARD [paying N from CARD]",
            Self::Does(Verb::Move) => "move CARD [from PLACE] to PLACE",
            Self::Does(Verb::Sell) => "sell CARD [gaining N on CARD]",
            Self::Does(Verb::Buy) => "buy CARD [at PLACE or on CARD] [paying N from CARD]",
            Self::Does(Verb::OnDeck) => "ondeck CARDS [draw CARDS]",
            Self::Does(Verb::Maneuver) => "maneuver CARDS to PLAYER",
            Self::Does(Verb::Clash) => "clash PLAYER [with CARDS [on left or right]]",
            Self::Does(Verb::Intercept) => "intercept PLAYER with CARDS",
            Self::Does(Verb::Choose) => "choose fire CARDS, or choose move CARDS",
            Self::Does(Verb::Fire) => "fire CARD at CARD",
            Self::Does(Verb::Retreat) => "retreat CARD to left or right",
            Self::Does(Verb::Use) => "use CARD [first, second or third] [on CARDS]",
            Self::Does(Verb::Concede) => "concede",
            Self::Does(Verb::AgreeDraw) => "agree draw",
            Self::Does(Verb::Pass | Verb::Resolve | Verb::Reach | Verb::Answer) => "pass",
            Self::Trigger => "trigger CARD [on CARDS] [draw CARDS]",
            Self::Decline => "decline CARD",
            Self::Expect => "expect CARD energy N, or expect CARD gone",
            Self::Because => "because CARD: FACT, or because CARD: ACTION",
            Self::Result => "result PLAYER, or result draw",
        }
    }
}

/// What a verb means, in the notation or in the players' own words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Word(Word),
    /// A clash if a player is attacked, and a shot if a card is.
    Attack,
    /// The first word of `put CARDS on deck`.
    Put,
    Win,
}

const fn does(verb: Verb) -> Meaning {
    Meaning::Word(Word::Does(verb))
}

/// The players' own verbs, with commas between them. The first word of each may also end in `s`.
const PLAYERS_VERBS: [(Meaning, &str); 17] = [
    (does(Verb::Buy), "build,built,bought,purchase,purchased,recruit,recruited"),
    (does(Verb::Manage), "pay upkeep,pay the upkeep,paid upkeep,paid the upkeep,upkeep,pay manage,managed"),
    (does(Verb::OnDeck), "on deck,on decks,on-deck,on-decked,ondecked"),
    (does(Verb::Cycle), "cycled"),
    (does(Verb::Repair), "repaired"),
    (does(Verb::Move), "moved"),
    (does(Verb::Sell), "sold"),
    (does(Verb::Maneuver), "send,sent,maneuvered,manoeuvre,manoeuver,manoeuvred"),
    (does(Verb::Pass), "passed,nothing,do nothing,did nothing"),
    (does(Verb::Clash), "clashed"),
    (does(Verb::Intercept), "intercepted"),
    (does(Verb::Fire), "shoot,shot,fired"),
    (does(Verb::Retreat), "retreated"),
    (does(Verb::Use), "used,activate,activated"),
    (does(Verb::Concede), "conceded,resign,resigned,give up,gave up"),
    (Meaning::Attack, "attack,attacked,hit"),
    (Meaning::Put, "put"),
];

/// Every verb of one word.
pub(super) fn verb_words() -> impl Iterator<Item = &'static str> {
    let players = PLAYERS_VERBS.iter().flat_map(|(_, verbs)| verbs.split(','));
    VERBS.iter().map(|(word, _)| *word).chain(players.filter(|verb| !verb.contains(' ')))
}

/// Takes a verb of the notation, or one of the players' own.
pub(super) fn any_verb(line: &mut Cursor<'_>) -> Option<Meaning> {
    let initial = line.rest().bytes().next()?.to_ascii_lowercase();
    let mut take = |verb: &str| {
        let (mut after, mut words) = (*line, verb.split(' '));
        after.verb(&[(words.next()?, ())])?;
        words.all(|word| after.keyword(word)).then(|| *line = after)
    };
    let players =
        PLAYERS_VERBS.iter().flat_map(|&(meaning, verbs)| verbs.split(',').map(move |verb| (verb, meaning)));
    let notation = VERBS.iter().map(|&(verb, word)| (verb, Meaning::Word(word)));
    let mut all = notation.chain(players).chain([("win", Meaning::Win), ("won", Meaning::Win)]);
    all.find(|(verb, _)| verb.as_bytes()[0] == initial && take(verb).is_some()).map(|(_, meaning)| meaning)
}

/// Verbs that claim more than a shot. They are not read, but they show that a sentence starts with a card.
pub(super) const KILLS: [(&str, ()); 4] = [("kill", ()), ("killed", ()), ("destroy", ()), ("destroyed", ())];

/// Words that may follow a card, and so end a name that is not known.
pub(super) const AFTER_CARD: [&str; 23] = [
    "at",
    "on",
    "to",
    "in",
    "with",
    "draw",
    "draws",
    "paying",
    "gaining",
    "energy",
    "resources",
    "damage",
    "speed",
    "counters",
    "token",
    "gone",
    "banner",
    "deck",
    "start",
    "first",
    "second",
    "third",
    "and",
];
