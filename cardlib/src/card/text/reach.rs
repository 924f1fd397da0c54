//! What an unread sentence can touch, as far as its words bound that. In doubt, it touches.

use super::bearing::{ENERGY, HIDDEN, PRESENCE, PRICES, RESOURCES, bearing, is_rules_word, lists, says};
use super::footprint::Aspects;
use super::word::{OWN_NAME, Word};

/// Words that may take something from a player, or narrow what they are allowed.
const RESTRICTING: &str = "cannot only never no not must unless until instead less lose reduce half without first \
    before after need require except immune steal take remove pay cost manage tax recycle discard destroy sacrifice \
    shuffle bottom equal become swap";

/// Words with which a sentence reaches beyond its own card, and beyond its own player.
const BEYOND_THIS: &str = "each all other another your friendly enemy adjacent force opponent player they let allow give \
    grant make attached guard guarding behind protect you any";
const BEYOND_YOU: &str = "opponent enemy player their they them steal owner everyone attacker attacking that target any \
    attached its";

/// A clause with this many unknown words could mean anything, whatever its other words are.
const STRANGE_WORDS: usize = 3;

/// The verbs after `cannot` that do no more than forbid a line.
const FORBIDDEN: &[(&str, Aspects)] = &[
    ("shoot shot damage hit target targeted attacked", Aspects::SHOOTING),
    ("attack", Aspects::SHOOTING.union(Aspects::ATTACKING)),
    ("move retreat", Aspects::MOVING),
    ("maneuver intercept", Aspects::ATTACKING),
    ("sell sold", Aspects::SELLING),
];

/// When an unread sentence may do what it does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Timing {
    /// It changes other things as they happen, and does nothing by itself.
    Standing,
    /// A `use` or `trigger` line for its card.
    Used,
    /// Its own card is bought.
    Arrival,
    /// A turn begins, with all of its steps to come.
    Turn,
    /// A clash, or any damage or loss of a card.
    Combat,
    Anytime,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Reach {
    /// What it may change, and what it may allow.
    pub changes: Aspects,
    /// Where it may make a legal action illegal: by forbidding it, or by taking away what it needs.
    pub forbids: Aspects,
    pub timing: Timing,
    /// What it allows, forbids and does to damage is about its own card.
    pub is_own_card: bool,
    /// It reaches no other player's resources or hand.
    pub is_own_player: bool,
    /// It may work while its card is on deck, or is being bought.
    pub works_on_deck: bool,
    /// It says that its card is on deck, and so may act from there.
    pub acts_on_deck: bool,
    /// It may work while its card is in the hand or the deck.
    pub works_hidden: bool,
}

/// What a set makes of a word that the rules do not have.
pub(super) trait Names {
    fn is_own(&self, word: &Word) -> bool;
    fn is_known(&self, word: &Word) -> bool;
}

impl Reach {
    pub(super) fn of(words: &[Word], names: &dyn Names, is_attachment: bool) -> Self {
        let (heading, body) = split(words);
        let (timing, body) = (timing(heading, body, names), &without_conditions(body)[..]);
        let (mut changes, mut forbids, is_vague) = scan(body, names);
        let is_vague = is_vague || alters_text(body);
        // A price on an action that is usually free is paid when that is taken.
        let is_toll = says(words, "pay")
            && says(words, "clash attack maneuver move shoot shot enter intercept retreat");
        let timing = if is_toll && timing == Timing::Standing { Timing::Anytime } else { timing };
        if is_toll && says(words, "clash") {
            changes |= Aspects::ATTACKING;
        }
        if says(words, "would instead rather") {
            changes |= heading.iter().filter_map(|word| bearing(&word.standard)).collect();
        }
        changes |= implied(changes, body, timing);
        let is_strange = |word: &Word| !is_rules_word(&word.standard) && !names.is_known(word);
        let is_less = says(body, RESTRICTING)
            || body.iter().any(|word| is_strange(word) || word.signed().is_some_and(|by| by < 0));
        forbids |= if is_less {
            changes
        } else {
            changes & (PRESENCE | Aspects::PLACE | Aspects::OUTCOME | Aspects::COUNTERS)
        };
        if says(body, "damage hit shoot attack") {
            forbids |= changes & ENERGY;
            forbids |= if says(body, "cannot only never must immune") { Aspects::SHOOTING } else { forbids };
        }
        let is_obligation = obliges(body);
        if is_obligation {
            forbids |= Aspects::TURN;
        }
        // Words about where a card is built narrow that as well.
        if changes.contains(Aspects::BUYING) && says(body, "next adjacent top front behind border end gap") {
            forbids |= Aspects::BUYING;
        }
        // Less energy may destroy a card with no blow struck.
        if forbids.contains(Aspects::BODY) && says(body, "energy") && !says(body, "damage repair") {
            (changes, forbids) = (changes | PRESENCE, forbids | PRESENCE);
        }
        if is_vague {
            let any = Aspects::all()
                - Aspects::UPKEEP
                - if timing == Timing::Standing { Aspects::empty() } else { Aspects::BODY };
            (changes, forbids) = (changes | any, forbids | any);
        }
        let opens_with_itself = body
            .first()
            .is_some_and(|word| names.is_own(word) || lists("cannot can may must only", &word.standard));
        let is_shared = says(words, "each all") && !says(words, "your you turn");
        let is_about_itself = heading.iter().any(|word| names.is_own(word));
        Self {
            changes,
            forbids,
            timing,
            is_own_card: opens_with_itself
                && !is_obligation
                && !is_vague
                && !is_attachment
                && !says(body, BEYOND_THIS),
            is_own_player: !is_vague
                && !is_attachment
                && timing != Timing::Combat
                && !says(words, BEYOND_YOU)
                && !is_shared,
            works_on_deck: is_vague
                || says(
                    words,
                    "buy bought buying build cost deck hand attach tier play manage unique recycle recycled cycle pay paid paying price free cheaper replace",
                ),
            acts_on_deck: places_itself(words, "deck", names),
            works_hidden: is_about_itself && says(heading, "draw drawn hand recycle recycled cycle discard")
                || places_itself(words, "hand", names)
                || words.windows(2).any(|pair| says(&pair[..1], "hold holding") && names.is_own(&pair[1])),
        }
    }
}

/// Whether a sentence has the form of a rider on an earlier one: `Only at home`, `They must be damaged`.
pub(super) fn qualifies(words: &[Word]) -> bool {
    const OPENINGS: &str = "only not except unless but skip stop work pay also until";
    const PAIRS: [(&str, &str); 3] =
        [("must", "be have"), ("this that", "ability effect extra rule"), ("use keep", "this it")];
    let is_rider = |pair: &[Word]| {
        PAIRS.iter().any(|(first, second)| says(&pair[..1], first) && says(&pair[1..], second))
    };
    words.first().is_some_and(|word| lists(OPENINGS, &word.standard))
        || words.windows(2).any(is_rider)
        || says(words, "apply affect affected share too")
}

/// Whether the words add, remove or override other cards' text, which may say anything.
fn alters_text(body: &[Word]) -> bool {
    says(body, "ability") && says(body, "lose gain get have no not disabled trigger triggered share")
        || says(body, "use") && says(body, "printed stat")
}

/// Whether the words demand an action, so that to end a turn without it is a fault. `Must be shot first` demands none.
fn obliges(body: &[Word]) -> bool {
    const ACTIONS: &str = "attack move shoot retreat maneuver clash intercept buy sell use choose";
    let demands = |(at, word): (usize, &Word)| {
        let is_modal = lists("must always", &word.standard)
            || word.standard == "to" && says(&body[at.saturating_sub(1)..at], "have");
        is_modal && body.get(at + 1).is_some_and(|verb| lists(ACTIONS, &verb.standard))
    };
    body.iter().enumerate().any(demands) && !says(body, "first before")
}

/// Whether the words say that their own card is in a place: `while this is on deck`, `discard this from your hand`.
fn places_itself(words: &[Word], place: &str, names: &dyn Names) -> bool {
    const BETWEEN: &str = "card unit building be still wait sit stand away on in from your its the owner 's";
    (0..words.len()).filter(|&at| words[at].standard == place).any(|at| {
        let before = words[..at].iter().rev().find(|word| !lists(BETWEEN, &word.standard));
        before.is_none_or(|word| names.is_own(word) || lists("it while when if", &word.standard))
    })
}

/// What words bear on together that none does alone.
fn implied(changes: Aspects, body: &[Word], timing: Timing) -> Aspects {
    let is_pair = |first: &str, second: &str| {
        body.windows(2).any(|pair| pair[0].standard == first && pair[1].standard == second)
    };
    let is_income = says(body, "produce production income gain add put get make steal");
    let rows = [
        (is_pair("on", "deck"), Aspects::ON_DECK | Aspects::UPKEEP),
        (says(body, "resource") && !is_income, PRICES | Aspects::UPKEEP),
        (changes.contains(PRICES) && timing != Timing::Standing, RESOURCES),
        (
            changes.contains(Aspects::MOVING)
                && timing != Timing::Standing
                && says(body, "move retreat enter space put"),
            Aspects::PLACE,
        ),
        (changes.contains(Aspects::MOVING) && carries(body), Aspects::PLACE),
        (says(body, "control") && says(body, "take gain") || says(body, "yours"), PRESENCE),
        (
            says(body, "put")
                && says(body, "unit building card infantry vehicle aircraft")
                && changes.contains(HIDDEN),
            PRESENCE,
        ),
        (
            says(body, "extra another second")
                && says(body, "turn step clash")
                && !changes.intersects(Aspects::STATE),
            Aspects::TURN,
        ),
    ];
    rows.into_iter().filter_map(|(holds, aspects)| holds.then_some(aspects)).collect()
}

/// Whether the words may have one card move because another does.
fn carries(body: &[Word]) -> bool {
    let is_company = |pair: &[Word]| says(&pair[..1], "with") && says(&pair[1..], "it this he her them ~");
    says(body, "along carry carried tow drag follow ride") || body.windows(2).any(is_company)
}

/// The words that say when or at what cost, and those that say what happens.
fn split(words: &[Word]) -> (&[Word], &[Word]) {
    const OPENINGS: &str = "when after at during if while as on once each until efficient ability reaction forced interrupt passive";
    let mut start = 0;
    while words.get(start).is_some_and(|word| lists(OPENINGS, &word.standard)) {
        let is_each_card = words[start].standard == "each"
            && words.get(start + 1).is_none_or(|word| !lists("time turn clash", &word.standard));
        let length = words[start..].iter().position(|word| lists(", :", &word.standard));
        match length.filter(|length| !is_each_card && start + length + 1 < words.len()) {
            Some(length) => start += length + 1,
            None => break,
        }
    }
    // An ability's cost may be a card.
    let is_costly = words.first().is_some_and(|word| word.standard == "ability")
        && says(&words[..start], "recycle destroy sacrifice discard damage");
    if is_costly { words.split_at(1) } else { words.split_at(start) }
}

/// The words without `if ...` and `while ...`, which change nothing themselves.
fn without_conditions(body: &[Word]) -> Vec<Word> {
    let mut is_condition = false;
    let is_kept = |(at, word): &(usize, &Word)| {
        let opens = *at > 0 && lists("if while when unless", &word.standard);
        is_condition = (is_condition || opens) && !lists(", ; : and then but", &word.standard);
        !is_condition || word.standard == "unless"
    };
    body.iter().enumerate().filter(is_kept).map(|(_, word)| word.clone()).collect()
}

fn timing(heading: &[Word], body: &[Word], names: &dyn Names) -> Timing {
    if heading.iter().take(3).any(|word| word.standard == "ability") {
        return Timing::Used;
    }
    // A trigger that changes its own event must be reckoned with before that event.
    let is_early = says(heading, "would as") || says(body, "cost less free pay instead");
    if says(heading, "when after at during on once time") && !says(heading, "or") {
        let is_own = heading.iter().any(|word| names.is_own(word)) && !says(heading, "a another other each");
        if is_own && says(heading, "buy bought buying build") && !is_early {
            return Timing::Arrival;
        } else if says(heading, "start end maintenance produce step") && !says(heading, "clash micro") {
            return Timing::Turn;
        } else if says(heading, "destroy destroyed die damage damaged hit shoot shot clash attack")
            && !is_early
        {
            return Timing::Combat;
        }
    }
    // An order to the player, such as `draw a card`, happens at some time that the words do not give.
    let is_verb = |word: &Word| {
        bearing(&word.standard).is_some_and(|aspects| !aspects.is_empty())
            || lists("get gain lose give take deal put add remove make choose", &word.standard)
    };
    let is_order = body.first().is_some_and(|word| !word.is_inflected && is_verb(word));
    let main = without_conditions(body);
    if says(&main, "produce production") && !is_order && !says(&main, "then and") {
        return Timing::Standing;
    }
    let is_timeless = ![heading, body].iter().any(|words| {
        says(words, "when after at during once time turn start end step then until immediately before")
    });
    let acts = says(&main, "destroy recycle create return steal put win die become")
        || says(&main, "may can") && says(&main, "deal repair draw gain");
    // `Must pay you whenever ...` makes something happen.
    let is_forbidding = (says(&main, "cannot never only") || says(&main, "must") && !says(body, "when time"))
        && !says(heading, "when after at");
    if (is_timeless || is_forbidding) && !acts && !is_order { Timing::Standing } else { Timing::Anytime }
}

/// What the words may change, what they only forbid, and whether some part of them could mean anything.
fn scan(body: &[Word], names: &dyn Names) -> (Aspects, Aspects, bool) {
    const VERBS: &str = "get gain have cannot deal cost take be may can do unit building you";
    let (mut changes, mut forbids, mut is_vague) = (Aspects::empty(), Aspects::empty(), false);
    let is_strange =
        |word: &Word| !is_rules_word(&word.standard) && !names.is_known(word) && word.standard != OWN_NAME;
    for (index, part) in body.split(|word| lists(", : ; and then but", &word.standard)).enumerate() {
        let (mut bears, mut is_forbidden) = (false, false);
        for (at, word) in part.iter().enumerate() {
            let forbidden = FORBIDDEN.iter().find(|(verbs, _)| is_forbidden && lists(verbs, &word.standard));
            let aspects = bearing(&word.standard).unwrap_or_default();
            match forbidden {
                Some((_, aspects)) => forbids |= *aspects,
                None => changes |= aspects,
            }
            bears |= !aspects.is_empty();
            is_forbidden = lists("cannot never", &word.standard)
                || is_forbidden && (forbidden.is_some() || lists("be or deal", &word.standard));
            // A strange word that opens a clause is an unknown verb, and one with a capital is an unknown keyword.
            let is_verb = at == 0 && !part.get(1).is_some_and(|next| lists(VERBS, &next.standard));
            let is_keyword = at > 0 && word.is_capitalised() && word.written.len() > 1 && !word.is_inflected;
            is_vague |= is_strange(word) && (is_verb || is_keyword);
        }
        // Strange words about the card itself, before the rule, are taken for colour.
        let is_colour =
            index == 0 && part.first().is_some_and(|word| names.is_own(word) || word.standard == "it");
        let strange = part.iter().filter(|word| is_strange(word)).count();
        is_vague |= !is_colour && strange >= if bears { STRANGE_WORDS } else { 1 };
    }
    (changes, forbids, is_vague || (changes | forbids).is_empty())
}
