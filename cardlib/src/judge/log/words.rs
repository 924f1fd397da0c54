//! The words that begin the lines of a log.

use crate::game::Verb;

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
