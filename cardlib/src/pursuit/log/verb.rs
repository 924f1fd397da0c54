//! The words that begin a line, and the form of each line.

use crate::pursuit::word::Word;
use crate::report::Diagnostic;

words! {
    /// The first word of a line.
    pub(in crate::pursuit) enum Verb {
        Table = "table",
        Army = "army",
        Unit = "unit",
        Team = "team",
        Check = "check",
        Promote = "promote",
        Stand = "stand",
        Retreat = "retreat",
        Flee = "flee",
        Exit = "exit",
        Play = "play",
        Pass = "pass",
        Honors = "honors" | "honor" | "honour",
        Move = "move",
        Attack = "attack",
        Screen = "screen",
        Remove = "remove",
        Eliminate = "eliminate",
        Capture = "capture",
        Sweep = "sweep",
        Expect = "expect",
        Result = "result",
    }
}

/// Each word that can begin a line of a pursuit log, with the form of its line.
pub fn verbs() -> impl Iterator<Item = (&'static str, &'static str)> {
    Verb::WORDS.iter().map(|&(word, verb)| (word, verb.form()))
}

impl Verb {
    pub fn form(self) -> &'static str {
        match self {
            Self::Table => "table W by H",
            Self::Army => {
                "army NAME morale N [broken] [edge SIDE] [hand CARDS] [objectives N] [slaughtered N]"
            }
            Self::Unit => {
                "unit NAME TYPE SUIT STATE [guards] points N [move N] [strength N] [coins N] [at X Y]"
            }
            Self::Team => "team ARMY: NAME N, NAME N",
            Self::Check => "check UNIT CARD [CARD]",
            Self::Promote => "promote UNIT",
            Self::Stand => "stand UNIT",
            Self::Retreat => "retreat UNIT [to X Y]",
            Self::Flee => "flee UNIT [to X Y]",
            Self::Exit => "exit UNIT home or flank [spend N]",
            Self::Play => "play ARMY CARD [as jack or queen of SUIT]",
            Self::Pass => "pass ARMY",
            Self::Honors => "honors ARMY",
            Self::Move => "move UNIT [to X Y] spend N",
            Self::Attack => "attack UNIT by UNIT spend N [reduced or eliminated]",
            Self::Screen => "screen UNIT against UNIT [in village, wood or swamp] [to X Y]",
            Self::Remove => "remove UNIT",
            Self::Eliminate => "eliminate UNIT by UNIT",
            Self::Capture => "capture UNIT by UNIT",
            Self::Sweep => "sweep",
            Self::Expect => "expect UNIT STATE or PILE, or expect ARMY scores N",
            Self::Result => "result ARMY GRADE, or result draw",
        }
    }

    pub(super) fn is_heading(self) -> bool {
        self <= Self::Team
    }

    /// Gives the line's form to a fault that has no better advice.
    pub(super) fn explain(self, fault: Diagnostic) -> Diagnostic {
        if fault.hints().is_empty() { fault.hint(format!("the form is: {}", self.form())) } else { fault }
    }
}
