//! The table of spellings and synonyms. The grammar knows only the words on the right.

pub(super) use crate::input::singulars;

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

/// Each row is some spellings, and the words that they are read as.
const SYNONYMS: &[(&str, &str)] = &[
    ("can't cant", "cannot"),
    ("don't dont doesn't doesnt", "do not"),
    ("didn't", "did not"),
    ("isn't aren't wasn't", "be not"),
    ("hasn't haven't", "have not"),
    ("it's", "it be"),
    ("that's", "that be"),
    ("he's she's", "he be"),
    ("they're theyre", "they be"),
    ("you're", "you be"),
    ("there's", "there be"),
    ("is are was were been being", "be"),
    ("an", "a"),
    ("she him himself herself itself", "he"),
    ("ur", "your"),
    ("u", "you"),
    ("& plus", "and"),
    ("w/", "with"),
    ("w/o", "without"),
    ("vs versus", "against"),
    ("whenever", "when"),
    ("every", "each"),
    ("upon", "on"),
    ("onto", "on"),
    ("whilst", "while"),
    ("provided", "if"),
    ("remain stay", "be"),
    ("everybody", "everyone"),
    ("walk", "move"),
    ("forfeit", "lose"),
    ("nominate", "choose"),
    ("marker", "counter"),
    ("sack scrap", "sacrifice"),
    ("which who", "that"),
    ("begin beginning commence commencement outset", "start"),
    ("close conclusion conclude", "end"),
    ("additional bonus", "extra"),
    ("fewer", "less"),
    ("greater higher", "more"),
    ("lower", "less"),
    ("max", "maximum"),
    ("min", "minimum"),
    ("dmg firepower strength", "damage"),
    ("atk", "attack"),
    ("def", "defense"),
    ("mng", "manage"),
    ("maint", "maintenance"),
    ("squad group", "force"),
    ("acquire earn", "gain"),
    ("pinch nab swipe", "steal"),
    ("improve boost", "increase"),
    ("fixing healing mending", "repairing"),
    ("just", "only"),
    ("spd", "speed"),
    ("hp health vitality nrg toughness", "energy"),
    ("res", "resource"),
    ("eff", "efficient"),
    ("income prod", "production"),
    ("spell", "card"),
    ("examine inspect", "look at"),
    ("defence", "defense"),
    ("offence", "offense"),
    ("absorb negate", "prevent"),
    ("structure bldg bld", "building"),
    ("guy dude minion creature model", "unit"),
    ("inf", "infantry"),
    ("air flyer flier plane", "aircraft"),
    ("veh", "vehicle"),
    ("tech", "special"),
    ("stack", "force"),
    ("opposing hostile", "enemy"),
    ("foe", "enemy"),
    ("opp", "opponent"),
    ("allied", "friendly"),
    ("controller", "owner"),
    ("wounded injured hurt", "damaged"),
    ("neighboring neighbouring adj", "adjacent"),
    ("neighbour", "neighbor"),
    ("fire", "shoot"),
    ("firing", "shooting"),
    ("fired", "shot"),
    ("heal restore mend fix", "repair"),
    ("healed restored mended fixed", "repaired"),
    ("recover", "regain"),
    ("kill eliminate slay trash demolish defeat raze", "destroy"),
    ("killed eliminated slain trashed demolished defeated razed wrecked", "destroyed"),
    ("elimination", "destruction"),
    ("purchase install deploy recruit construct cast hire", "buy"),
    ("purchased built played installed deployed recruited constructed hired trained", "bought"),
    ("spend expend", "pay"),
    ("spending", "paying"),
    ("summon spawn", "create"),
    ("place", "put"),
    ("placed", "put"),
    ("inflict", "deal"),
    ("suffer", "take"),
    ("sac tribute", "sacrifice"),
    ("regenerate", "regain"),
    ("battling", "fighting"),
    ("harm", "damage"),
    ("harmed", "damaged"),
    ("select pick", "choose"),
    ("activate", "use"),
    ("activated", "used"),
    ("manoeuvre manoeuver", "maneuver"),
    ("upkeep", "manage"),
    ("round combat battle fight", "clash"),
    ("explode", "die"),
    ("amongst", "among"),
    ("nontoken", "non token"),
    ("advance", "move"),
    ("1d6", "d6"),
    ("phase", "step"),
    ("eot", "end of turn"),
    ("zero", "0"),
    ("one", "1"),
    ("two", "2"),
    ("three", "3"),
    ("four", "4"),
    ("five", "5"),
    ("six", "6"),
    ("seven", "7"),
    ("eight", "8"),
    ("nine", "9"),
    ("ten", "10"),
    ("eleven", "11"),
    ("twelve", "12"),
    ("fifteen", "15"),
    ("twenty", "20"),
    ("thirty", "30"),
    ("1st", "first"),
    ("2x x2", "double"),
    ("3x x3 treble", "triple"),
    ("trebled", "tripled"),
    ("won't wont", "cannot"),
    ("i me myself self", "he"),
    ("i'm", "he be"),
    ("my", "his"),
    ("you've", "you have"),
    ("everytime", "when"),
    ("iff", "if"),
    ("untill till til", "until"),
    ("infront", "in front"),
    ("enemys", "enemy"),
    ("thru", "through"),
    ("exclusively solely", "only"),
    ("possess", "have"),
    ("cause", "deal"),
    ("fund money", "resource"),
    ("said such", "that"),
    ("person", "player"),
    ("somebody", "someone"),
    ("anybody", "anyone"),
    ("choosing", "choice"),
    ("designate", "choose"),
    ("accrue", "gain"),
    ("disclose", "reveal"),
    ("topmost", "top"),
    ("sunk", "destroyed"),
    ("wreck", "destroy"),
    ("having", "with"),
    ("inflicted", "dealt"),
    ("lie sit", "stand"),
    ("1x", "once"),
];

/// Each row is some standard words, and those that they are read as, if any.
const PHRASES: &[(&[&str], &str)] = &[
    (&["clash", "clash"], "clash"),
    (&["clash", "of", "clash"], "clash"),
    (&["clash", "of", "a", "clash"], "clash"),
    (&["clash", "of", "the", "clash"], "clash"),
    (&["clash", "of", "each", "clash"], "clash"),
    (&["step", "of", "your", "maintenance", "step"], "step"),
    (&["step", "of", "the", "maintenance", "step"], "step"),
    (&["the", "owning", "player", "'s"], "your"),
    (&["the", "owning", "player"], "you"),
    (&["owning", "player"], "you"),
    (&["be", "about", "to"], "would"),
    (&["blow", "up"], "die"),
    (&["knock", "out"], "destroy"),
    (&["knocked", "out"], "destroyed"),
    (&["fall", "back"], "retreat"),
    (&["mortal", "wound"], "damage"),
    (&["be", "allowed", "to"], "can"),
    (&["be", "permitted", "to"], "can"),
    (&["be", "eligible", "to"], "can"),
    (&["be", "able", "to"], "can"),
    (&["each", "time", "when"], "when"),
    (&["each", "time", "that"], "when"),
    (&["come", "in", "play"], "arrive"),
    (&["be", "not", "permitted", "to"], "cannot"),
    (&["can", "neither"], "cannot"),
    (&["may", "neither"], "cannot"),
    (&["shall", "not"], "cannot"),
    (&["will", "not"], "cannot"),
    (&["or", "else"], "or"),
    (&["as", "soon", "as"], "when"),
    (&["always", "when"], "when"),
    (&["in", "the", "event", "that"], "if"),
    (&["if", ",", "and", "only", "if", ","], "if"),
    (&["if", "and", "only", "if"], "if"),
    (&["each", "and", "each"], "each"),
    (&["each", "single"], "each"),
    (&["each", "1", "of"], "each of"),
    (&["at", "no", "charge"], "at no cost"),
    (&["without", "cost"], "free"),
    (&["mid", "clash"], "during a clash"),
    (&["in", "the", "middle", "of", "a", "clash"], "during a clash"),
    (&["someone", "else", "'s", "base"], "a enemy base"),
    (&["point", "of", "damage"], "damage"),
    (&["point", "of", "speed"], "speed"),
    (&["point", "of", "energy"], "energy"),
    (&["choose", "and", "discard"], "discard"),
    (&["choose", "and", "recycle"], "recycle"),
    (&["choose", "and", "sacrifice"], "sacrifice"),
    (&["card", "with", "attach"], "attachment"),
    (&["than", "usual"], ""),
    (&["than", "normal"], ""),
    (&["than", "you", "normally", "would"], ""),
    (&["than", "you", "otherwise", "would"], ""),
    (&["than", "you", "ordinarily", "would"], ""),
    (&["than", "it", "normally", "would"], ""),
    (&["than", "he", "normally", "would"], ""),
    (&["any", "damage", "at", "all"], "damage"),
    (&["from", "the", "supply"], ""),
    (&["from", "the", "general", "supply"], ""),
    (&["from", "the", "bank"], ""),
    (&["go", "ahead", "and"], ""),
    (&["remember", "that"], ""),
    (&["note", ":"], ""),
    (&["you", "have", "got"], "you have"),
    (&["only", "go", "back"], "go back"),
];

/// How many of these words are a phrase that is read as other words, and those words.
pub(super) fn shortened<'a>(
    words: impl Iterator<Item = &'a str> + Clone,
    opens_sentence: bool,
) -> Option<(usize, &'a str)> {
    let first = words.clone().next()?;
    // `Should this be destroyed` is a condition.
    if opens_sentence && first == "should" {
        return Some((1, "if"));
    }
    static FIRST_WORDS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| PHRASES.iter().map(|(phrase, _)| phrase[0]).collect());
    let fits = |(phrase, _): &&(&[&str], &str)| {
        phrase[0] == first && words.clone().take(phrase.len()).eq(phrase.iter().copied())
    };
    FIRST_WORDS.get(first)?;
    PHRASES.iter().find(fits).map(|(phrase, word)| (phrase.len(), *word))
}

/// Whether a word only sets a tone, wherever it stands.
pub(super) fn is_filler(word: &str) -> bool {
    const FILLERS: [&str; 16] = [
        "lol",
        "lmao",
        "bro",
        "haha",
        "btw",
        "obviously",
        "literally",
        "basically",
        "actually",
        "simply",
        "please",
        "kindly",
        "hereby",
        "already",
        "shall",
        "will",
    ];
    FILLERS.contains(&word)
}

/// Whether a word is a cry, such as `Ouch!`, which no designer would make a keyword of.
pub(super) fn is_interjection(word: &str) -> bool {
    const CRIES: [&str; 21] = [
        "ouch", "ow", "ooh", "oh", "ah", "aha", "wow", "whoa", "yay", "hooray", "oop", "uh", "whee", "phew",
        "yum", "yuck", "eek", "yike", "hey", "nice", "pew",
    ];
    CRIES.contains(&word)
}

/// Words whose last `s` is no ending.
const UNINFLECTED: [&str; 9] = ["this", "its", "his", "as", "yours", "theirs", "always", "towards", "'s"];

/// The words that a spelling, in lower case, is read as, and whether it had the ending of a plural or
/// of a verb's third person.
pub(super) fn standard(spelling: &str) -> (&str, bool) {
    static TABLE: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let rows = SYNONYMS.iter();
        rows.flat_map(|&(spellings, word)| spellings.split(' ').map(move |each| (each, word))).collect()
    });
    if let Some(word) = TABLE.get(spelling) {
        return (word, false);
    }
    let stem = stem(spelling);
    (TABLE.get(stem).copied().unwrap_or(stem), stem != spelling)
}

fn stem(word: &str) -> &str {
    match word {
        "has" => "have",
        "does" => "do",
        "goes" => "go",
        "enemies" => "enemy",
        "allies" => "ally",
        "abilities" => "ability",
        "copies" => "copy",
        "carries" => "carry",
        "flies" => "fly",
        _ if UNINFLECTED.contains(&word) || word.ends_with("ss") => word,
        _ if ["shes", "ches", "sses", "xes"].iter().any(|ending| word.ends_with(ending)) => {
            &word[..word.len() - 2]
        }
        _ => word.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(word),
    }
}
