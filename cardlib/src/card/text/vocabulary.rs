//! The words that a set brings with it: its keywords, its cards' names, its factions and its traits.

use std::ops::Range;
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::bearing::is_rules_word;
use super::outline::{KEYWORDS, Outline, Phrase, phrases_of, words_of};
use super::spellings::singulars;
use super::word::Word;
use crate::card::{self, Card};
use crate::input::key;

/// The most words in a keyword's name.
const NAME_WORDS: usize = 4;

/// The most words in the name of an ability, and the fewest such names that show a set to have the habit.
const LABEL_WORDS: usize = 6;
const NAMED_ABILITIES: usize = 3;

/// A short sentence that opens with one of these is no keyword, whatever brackets follow it.
const NOT_KEYWORDS: [&str; 22] = [
    "cannot", "can", "may", "do", "this", "it", "no", "not", "never", "only", "draw", "gain", "get",
    "produce", "deal", "destroy", "recycle", "take", "cost", "create", "you", "your",
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Definition {
    /// Without its number or colon.
    pub name: String,
    /// `N` stands for the keyword's number.
    pub means: String,
    pub number: Number,
    /// A declared keyword means the same on every card. Otherwise a card's own brackets win.
    pub is_declared: bool,
}

/// The number that follows a keyword.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Number {
    None,
    Any,
    /// Its brackets do not show which of their numbers is the keyword's.
    Only(u8),
}

/// A set's own keywords, by their standard words.
#[derive(Debug, Clone, Default)]
pub(crate) struct Keywords(HashMap<String, Definition>);

/// Whether some text has figures as `1/3/1`, or names all three.
fn gives_figures(text: &str) -> bool {
    let is_slashed =
        |around: &[u8]| around[0].is_ascii_digit() && around[1] == b'/' && around[2].is_ascii_digit();
    let names_all = || {
        let words = words_of(&text.replace(['(', ')'], " "));
        ["damage", "speed", "energy"].iter().all(|figure| words.iter().any(|word| word.standard == *figure))
    };
    text.as_bytes().windows(3).any(is_slashed) || names_all()
}

impl Keywords {
    pub fn of<'a>(declared: &[card::Keyword], cards: impl Iterator<Item = &'a Card>) -> Self {
        let mut keywords = Self::default();
        for keyword in declared {
            let mut words = words_of(&keyword.name);
            words.pop_if(|word| word.standard == ":");
            let takes_number = words.len() > 1 && words.pop_if(|word| is_placeholder(word)).is_some();
            let number = if takes_number { Number::Any } else { Number::None };
            keywords.define(&words, keyword.means.clone(), number, true);
        }
        cards.for_each(|card| keywords.gather_from(card));
        keywords
    }

    fn gather_from(&mut self, card: &Card) {
        for text in [&card.plays_as, &card.text].into_iter().filter(|text| text.contains('(')) {
            phrases_of(text, &card.name).iter().for_each(|phrase| self.gather(&phrase.words));
        }
    }

    /// Notes each `Armor 1 (takes 1 less damage)` that opens a clause, or follows `has` or `gains`.
    fn gather(&mut self, words: &[Word]) {
        for (last, word) in words.iter().enumerate() {
            let Some(means) = &word.reminder else { continue };
            let end = if word.number().is_some() { last } else { last + 1 };
            let is_boundary =
                |word: &Word| [",", ":", ";", "and", "have", "gain", "get"].contains(&&*word.standard);
            let start =
                words[..end].iter().rev().take(NAME_WORDS + 1).take_while(|word| !is_boundary(word)).count();
            let (name, opens) = (&words[end - start..end], words.get(end - start));
            let is_plain =
                |word: &Word| word.written.chars().all(char::is_alphabetic) && word.number().is_none();
            let is_title =
                name.len() <= 2 || name.len() <= NAME_WORDS && name.iter().all(Word::is_capitalised);
            let is_name = opens
                .is_some_and(|first| first.is_capitalised() && !NOT_KEYWORDS.contains(&&*first.standard));
            let ends_clause = words.get(last + 1).is_none_or(|next| is_boundary(next) || start < end);
            if is_name && is_title && ends_clause && name.iter().all(is_plain) {
                let (means, number) = with_placeholder(means, word.number());
                self.define(name, means, number, false);
            }
        }
    }

    fn define(&mut self, words: &[Word], means: String, number: Number, is_declared: bool) {
        let name = words.iter().map(|word| &*word.written).collect::<Vec<_>>().join(" ");
        let is_built_in =
            |word: &Word| KEYWORDS.iter().any(|known| known.eq_ignore_ascii_case(&word.written));
        if words.first().is_some_and(|first| !is_built_in(first)) {
            self.0.entry(standard(words)).or_insert(Definition { name, means, number, is_declared });
        }
    }

    pub(super) fn has(&self, standard: &str) -> bool {
        self.0.contains_key(standard)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A quick test that the text of every card passes, if it creates a token that is no card of the set.
    pub fn token_test(&self) -> impl Fn(&str) -> bool {
        // A keyword's own number may be one of the figures.
        let is_in_keyword =
            self.0.values().any(|keyword| keyword.means.contains('/') || gives_figures(&keyword.means));
        move |script| is_in_keyword || gives_figures(script)
    }

    /// Whether a keyword's meaning names it, itself or through other keywords.
    pub(super) fn refers_to_itself(&self, keyword: &Definition) -> bool {
        let (mut pending, mut seen) = (vec![keyword], HashSet::default());
        while let Some(next) = pending.pop() {
            let words = words_of(&next.means);
            // `Guard` may mean `cannot be shot while a unit guards it`, but no sentence is just that verb.
            let is_named = |at: &usize| {
                *at == 0 && words.len() <= 2
                    || *at > 0 && words[*at].is_capitalised()
                    || !is_rules_word(&words[*at].standard)
            };
            for (named, _) in (0..words.len()).filter(is_named).filter_map(|at| self.at(&words[at..])) {
                if named.name == keyword.name {
                    return true;
                }
                pending.extend(seen.insert(&named.name).then_some(named));
            }
        }
        false
    }

    /// The keyword with the longest name that these words open with, and the length of that name.
    pub(super) fn at(&self, words: &[Word]) -> Option<(&Definition, usize)> {
        let lengths = (1..=NAME_WORDS.min(words.len())).rev().filter(|_| !self.is_empty());
        lengths.into_iter().find_map(|length| Some((self.0.get(&standard(&words[..length]))?, length)))
    }
}

impl Outline {
    /// The same as [`Outline::of`] for its keywords and reminders, and quicker for text that plainly has neither.
    pub fn of_markings(text: &str, name: &str, keywords: &Keywords) -> Self {
        let lower = text.to_ascii_lowercase();
        // Without its capital, each keyword is in lower case already.
        let may_have_any = !keywords.is_empty()
            || text.contains(['(', '*'])
            || KEYWORDS.iter().any(|keyword| lower.contains(&keyword[1..]));
        if may_have_any { Self::of(text, name, keywords) } else { Self::default() }
    }

    /// `name` is the card's own, which may hold full stops and commas.
    pub fn of(text: &str, name: &str, keywords: &Keywords) -> Self {
        let mut outline = Self::without_keywords(text, name);
        outline.keywords =
            outline.phrases.iter().flat_map(|phrase| phrase.keywords(text, keywords)).collect();
        outline
    }
}

impl Phrase {
    /// The label that opens it, or that follows its first colon.
    fn label(&self) -> Option<&[Word]> {
        let after_colon =
            || Some(&self.words[self.words.iter().position(|word| word.standard == ":")? + 1..]);
        label(&self.words).or_else(|| label(after_colon()?))
    }

    /// The keywords in this sentence, each with its span and name.
    fn keywords(&self, text: &str, known: &Keywords) -> Vec<(Range<usize>, String)> {
        let word = |at: usize| self.words.get(at).map_or("", |word| &*word.standard);
        let (mut found, mut list_goes_on) = (Vec::new(), 0);
        for at in 0..self.words.len() {
            let opens_clause = at == 0 || word(at - 1) == ":" || at == list_goes_on;
            let built_in = KEYWORDS
                .into_iter()
                .find(|keyword| keyword.eq_ignore_ascii_case(&self.words[at].written))
                .filter(|_| opens_clause && !["card", "cost"].contains(&word(at + 1)))
                .map(|keyword| (keyword, 1));
            let own = || known.at(&self.words[at..]).map(|(keyword, length)| (&*keyword.name, length));
            let is_marked = opens_clause || self.words[at].is_capitalised();
            let Some((name, length)) = built_in.or_else(|| own().filter(|_| is_marked)) else { continue };
            let has_number = self.words.get(at + length).is_some_and(|word| word.number().is_some());
            let last = at + length - usize::from(!has_number);
            let end = self.words[last].span.end;
            let stop = usize::from(text[end..].starts_with(['.', ':']));
            found.push((self.words[at].span.start..end + stop, name.to_owned()));
            if word(last + 1) == "," {
                list_goes_on = last + 2;
            }
        }
        found
    }
}

fn standard(words: &[Word]) -> String {
    words.iter().map(|word| &*word.standard).collect::<Vec<_>>().join(" ")
}

/// The title before an opening colon, unless they could say when, or at what price.
fn label(words: &[Word]) -> Option<&[Word]> {
    const IN_TITLES: [&str; 12] =
        ["of", "the", "and", "a", "to", "in", "for", "from", "'s", "armor", "armour", "shoot"];
    const TIMES: &str = "when after before during while if unless until once each per on ability action efficient attach manage reaction";
    let label = &words[..words.iter().take(LABEL_WORDS + 1).position(|word| word.standard == ":")?];
    // `Heavy armor` is a name, but `Low health` could be a condition.
    let is_title = |(at, word): (usize, &Word)| {
        let is_free = !is_rules_word(&word.standard) || IN_TITLES.contains(&&*word.standard);
        word.is_capitalised() || at > 0 && is_free
    };
    let is_time = |word: &Word| TIMES.split(' ').any(|time| time == word.standard);
    let is_state = matches!(label, [only] if only.written.ends_with("ed") || only.written.ends_with("ing"));
    let is_new = label.iter().any(|word| !is_rules_word(&word.standard));
    (is_new && label.iter().enumerate().all(is_title) && !label.iter().any(is_time) && !is_state)
        .then_some(label)
}

pub(super) fn is_placeholder(word: &Word) -> bool {
    ["N", "X"].contains(&&*word.written)
}

/// A definition in brackets, with `N` in place of the keyword's number.
fn with_placeholder(means: &str, number: Option<u8>) -> (String, Number) {
    let Some(number) = number else { return (means.into(), Number::None) };
    let words = words_of(means);
    let is_it = |word: &&Word| word.number().or(word.signed().map(i8::unsigned_abs)) == Some(number);
    match words.iter().filter(is_it).collect::<Vec<_>>()[..] {
        [only] => {
            let sign = only.standard.trim_end_matches(|c: char| c.is_ascii_digit());
            (format!("{}{sign}N{}", &means[..only.span.start], &means[only.span.end..]), Number::Any)
        }
        [] if words.iter().any(is_placeholder) => (means.into(), Number::Any),
        _ => (means.into(), Number::Only(number)),
    }
}

impl Definition {
    /// Whether its words take something off some damage.
    pub fn reduces_damage(&self) -> bool {
        let words = words_of(&self.means);
        let says = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&&*word.standard));
        says(&["damage"]) && (says(&["take"]) && says(&["less"]) || says(&["reduce", "reduced", "prevent"]))
    }

    /// What it means with this number, if that is known.
    pub fn with_number(&self, number: Option<u8>) -> Option<String> {
        match (self.number, number) {
            (Number::None, None) => Some(self.means.clone()),
            (Number::Only(only), Some(number)) if only == number => Some(self.means.clone()),
            (Number::Any, Some(number)) => Some(fill(&self.means, number)),
            _ => None,
        }
    }
}

pub(super) fn fill(means: &str, number: u8) -> String {
    let mut filled = means.to_owned();
    for word in words_of(means).iter().rev().filter(|word| is_placeholder(word)) {
        filled.replace_range(word.span.clone(), &number.to_string());
    }
    filled
}

/// What reading a card needs to know of its set.
#[derive(Debug, Clone, Default)]
pub(crate) struct Vocabulary {
    pub keywords: Keywords,
    /// Factions and traits, as they are written, by their keys.
    families: HashMap<String, String>,
    /// The labels that only name an ability. Few sets need them, so they are found when first asked for.
    ability_names: OnceLock<HashSet<String>>,
}

impl Vocabulary {
    pub fn of(declared: &[card::Keyword], cards: &[Card]) -> Self {
        let (mut families, mut last_faction) = (HashMap::default(), "");
        for card in cards {
            let is_new = std::mem::replace(&mut last_faction, &card.faction) != card.faction;
            for family in card.traits.iter().chain(is_new.then_some(&card.faction)) {
                families.entry(key(family)).or_insert_with(|| family.clone());
            }
        }
        Self { keywords: Keywords::of(declared, cards.iter()), families, ability_names: OnceLock::new() }
    }

    /// The places of the cards that give a set its vocabulary: any part of the set that holds them has the same.
    pub fn sources(declared: &[card::Keyword], cards: &[Card]) -> Vec<usize> {
        let (mut keywords, mut families) = (Keywords::of(declared, std::iter::empty()), HashSet::default());
        let mut label_uses = HashMap::<String, u32>::default();
        let mut is_source = |card: &Card| {
            let known = (keywords.0.len(), families.len());
            keywords.gather_from(card);
            families.extend(card.traits.iter().chain([&card.faction]).map(|family| key(family)));
            // Two uses are enough to show that a label is not one card's own.
            let mut has_rare_label = false;
            for phrase in phrases_of(&card.text, &card.name) {
                let Some(label) = phrase.label() else { continue };
                let uses = label_uses.entry(standard(label)).or_default();
                *uses += 1;
                has_rare_label |= *uses <= 2;
            }
            has_rare_label || known != (keywords.0.len(), families.len())
        };
        (0..cards.len()).filter(|&place| is_source(&cards[place])).collect()
    }

    /// How many of these words are the name of an ability with its colon, as in `Volley Fire: ...`.
    ///
    /// An unknown label could be a condition, such as `Bloodied:`. It is taken for a name only in a set that
    /// names many abilities, and only if one card alone has it and no brackets explain it.
    pub(super) fn ability_name(&self, words: &[Word], cards: &[Card]) -> Option<usize> {
        let label = label(words).filter(|_| words.iter().all(|word| word.reminder.is_none()))?;
        let names = self.ability_names.get_or_init(|| {
            let mut uses = HashMap::<String, u32>::default();
            for phrase in cards.iter().flat_map(|card| phrases_of(&card.text, &card.name)) {
                if let Some(name) = phrase.label().filter(|name| self.keywords.at(name).is_none()) {
                    *uses.entry(standard(name)).or_default() += 1;
                }
            }
            let names: HashSet<_> =
                uses.into_iter().filter(|&(_, uses)| uses == 1).map(|(name, _)| name).collect();
            if names.len() >= NAMED_ABILITIES { names } else { HashSet::default() }
        });
        names.contains(&standard(label)).then_some(label.len() + 1)
    }

    /// The faction or trait that these words name, in the singular or the plural.
    pub(super) fn family(&self, written: &str) -> Option<(&str, bool)> {
        let find = |name: &str| self.families.get(&key(name)).map(String::as_str);
        let plural = || singulars(written).find_map(|name| find(&name)).map(|name| (name, true));
        find(written).map(|name| (name, false)).or_else(plural)
    }
}
