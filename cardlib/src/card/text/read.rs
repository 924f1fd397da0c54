//! Reading one card's text, sentence by sentence, and checking the wording that a designer gives the judge.

use std::cell::{Cell, RefCell};

use super::bearing::is_rules_word;
use super::coverage::Coverage;
use super::footprint::{Aspects, Footprint};
use super::grammar::{Context, Reader, Scope};
use super::outline::{Outline, Phrase, phrases_of, words_of};
use super::reach::{Names, Reach, Timing, qualifies};
use super::spellings::singulars;
use super::tree::{Clause, Referent};
use super::vocabulary::{fill, is_placeholder};
use super::word::{OWN_NAME, Word};
use super::{KEYWORDS, Passive, Text, Unread, each_passive, near_miss};
use crate::card::{self, Card, CardSet, Kind};
use crate::input::limits::{CARD_FAULTS, KEYWORD_DEPTH, PHRASES_A_CHARACTER};
use crate::report::{Diagnostic, Faults};

/// How many of the clauses before it a rider may be about.
const QUALIFIED: usize = 8;

const ENDS_TOO_SOON: &str = "does not say when, or to what, or can be read in two ways";

impl Card {
    /// The words that the judge runs.
    pub(crate) fn script(&self) -> &str {
        if self.plays_as.is_empty() { &self.text } else { &self.plays_as }
    }
}

impl Text {
    pub fn read(card: &Card, set: &CardSet) -> Self {
        Self::read_as_if(card.script(), card, set)
    }

    /// Reads other words as that card's.
    pub(super) fn read_as_if(script: &str, card: &Card, set: &CardSet) -> Self {
        if script.is_empty() {
            return Self::default();
        }
        let outline = Outline::of(script, &card.name, &set.vocabulary().keywords);
        let text = Self::of_outline(script, &outline, card, set, outline.attaches());
        // Words such as `play this on top of` make an Attach card too, which changes what the rest is about.
        if text.is_attachment() && !outline.attaches() {
            Self::of_outline(script, &outline, card, set, true)
        } else {
            text
        }
    }

    fn of_outline(script: &str, outline: &Outline, card: &Card, set: &CardSet, is_attachment: bool) -> Self {
        let mut words = outline.phrases.iter().flat_map(|phrase| &phrase.words);
        let is_personal =
            words.any(|word| ["he", "she"].iter().any(|pronoun| word.written.eq_ignore_ascii_case(pronoun)));
        let name = words_of(&card.name);
        let context = Context {
            set,
            card,
            name: &name,
            is_attachment,
            is_personal,
            fuel: Cell::new(0),
            reached: Cell::new(0),
            described: RefCell::default(),
        };
        let (mut reader, mut text) =
            (Reader::new(&context, 0, Scope::about(Referent::This)), Self::default());
        for phrase in &outline.phrases {
            let (span, known, was_open) = (phrase.span.clone(), reader.clauses.len(), reader.is_open());
            // A keyword of a few letters may stand for whole sentences.
            context.fuel.set((span.len() + 200) * PHRASES_A_CHARACTER);
            context.reached.set(0);
            context.described.take();
            if reader.sentence(phrase) {
                let is_ability = |at: &usize| matches!(reader.clauses[*at], Clause::Ability(_));
                text.abilities.extend(
                    (known.min(reader.clauses.len())..reader.clauses.len()).filter(is_ability).map(Some),
                );
                continue;
            }
            let mut reach = vec![Reach::of(&expanded(&phrase.words, &context, 0), &context, is_attachment)];
            reach.extend(
                reader.clauses.last().filter(|_| was_open).map(|earlier| amendment(reach[0], earlier)),
            );
            if !was_open && qualifies(&phrase.words) {
                let earlier = reader
                    .clauses
                    .iter()
                    .rev()
                    .take(QUALIFIED)
                    .map(|earlier| qualification(reach[0], earlier));
                reach.extend(earlier.collect::<Vec<_>>());
            }
            let opening = phrase.words.iter().find(|word| !["efficient", ":"].contains(&&*word.standard));
            text.abilities.extend(
                opening.filter(|word| ["ability", "action"].contains(&&*word.standard)).map(|_| None),
            );
            let stop = phrase.words.iter().find(|word| word.span.start >= context.reached.get());
            let (written, stop) = (written(script, phrase, outline), stop.map(|word| word.span.clone()));
            text.unread.push(Unread { written, span, stop, reach, is_keyword: phrase.is_bare_keyword() });
        }
        reader.name_host(&outline.phrases);
        text.clauses = reader.clauses;
        text.is_unique = text.clauses.contains(&Clause::Unique);
        let is_attachment = text.hosts().next().is_some();
        text.is_attachment = is_attachment;
        for footprint in text.clauses.iter().map(Footprint::of) {
            text.topics |= footprint.topics;
            text.recalled |= footprint.recalled;
            text.identifies_hidden |= footprint.identifies_hidden();
            text.tokens.extend(footprint.tokens.into_iter().cloned());
            text.counters.extend(footprint.counters.into_iter().cloned());
            text.families.extend(footprint.families.into_iter().map(str::to_owned));
        }
        each_passive(&text.clauses, &mut |_| true, &mut |passive| {
            if let Passive::Standing(standing) = passive {
                text.standing.push((standing.clone(), Coverage::of(standing)));
            }
        });
        text.keywords = outline.keyword_names();
        let printed = if card.plays_as.is_empty() { Vec::new() } else { phrases_of(&card.text, &card.name) };
        let printed = if card.plays_as.is_empty() { &outline.phrases } else { &printed };
        text.words =
            printed.iter().flat_map(|phrase| &phrase.words).map(|word| word.standard.clone()).collect();
        text.words.sort_unstable();
        text.words.dedup();
        text
    }
}

impl Phrase {
    /// Whether it has the form of a keyword, such as `Rush` or `Transport 3`, and no word of the rules.
    pub(super) fn is_bare_keyword(&self) -> bool {
        let is_name = |word: &Word| word.is_capitalised() && !is_rules_word(&word.standard);
        let name = self.words.split_last().filter(|(last, _)| last.number().is_some());
        let name = name.map_or(&self.words[..], |(_, name)| name);
        (1..=2).contains(&name.len()) && name.iter().all(is_name)
    }
}

impl Outline {
    /// The rulebook's keywords in their own order, and then the designer's.
    pub fn keyword_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.keywords.iter().map(|(_, name)| name.clone()).collect();
        names.sort_by_cached_key(|name| (!KEYWORDS.contains(&&**name), name.clone()));
        names.dedup();
        names
    }
}

/// A sentence as it was written, without its reminders.
fn written(script: &str, phrase: &Phrase, outline: &Outline) -> String {
    let opens = script.get(..phrase.span.start).is_some_and(|before| before.ends_with('{'));
    let (mut text, mut end) = (String::from(if opens { "{" } else { "" }), phrase.span.start);
    for word in &phrase.words {
        let Some(between) = script.get(end..word.span.start) else { continue };
        let is_reminder = outline
            .reminders
            .binary_search_by_key(&(end + between.find('(').unwrap_or(0)), |span| span.start)
            .is_ok_and(|at| outline.reminders[at].end <= word.span.start);
        text += if is_reminder {
            if word.standard.starts_with([',', ':', ';']) { "" } else { " " }
        } else {
            between
        };
        text += &script[word.span.clone()];
        end = word.span.end;
    }
    text += script.get(end..phrase.span.end).unwrap_or_default();
    let end = end.max(phrase.span.end);
    let closes = script[end..].starts_with([')', '}']) && text.contains(['(', '{']);
    text += if closes { &script[end..=end] } else { "" };
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The words, with each keyword that has a definition replaced by that.
fn expanded(words: &[Word], context: &Context<'_>, depth: u8) -> Vec<Word> {
    let (mut all, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let keywords = &context.set.vocabulary().keywords;
        let is_defined = depth < KEYWORD_DEPTH && all.len() < 1_000 && words[at].is_capitalised();
        match keywords.at(&words[at..]).filter(|_| is_defined) {
            Some((definition, length)) => {
                at +=
                    length + usize::from(words.get(at + length).is_some_and(|word| word.number().is_some()));
                let own = words[at - 1].reminder.as_ref().filter(|_| !definition.is_declared);
                all.extend(expanded(&words_of(own.unwrap_or(&definition.means)), context, depth + 1));
            }
            None => {
                all.push(words[at].clone());
                at += 1;
            }
        }
    }
    all
}

/// What a sentence could do to the ability or trigger that it follows.
fn amendment(own: Reach, earlier: &Clause) -> Reach {
    let is_ability = matches!(earlier, Clause::Ability(_));
    Reach {
        changes: own.changes | Footprint::of(earlier).written() | Aspects::ABILITIES,
        forbids: own.forbids | Aspects::ABILITIES,
        timing: if is_ability { Timing::Used } else { Timing::Anytime },
        is_own_card: false,
        is_own_player: false,
        ..own
    }
}

/// What a sentence could do to an earlier clause of its card, by narrowing or widening that.
fn qualification(own: Reach, earlier: &Clause) -> Reach {
    let is_purchase = matches!(earlier, Clause::Attach(_) | Clause::Unique);
    let aspects = if is_purchase { Aspects::BUYING } else { Footprint::of(earlier).written_with_prices() };
    Reach {
        changes: aspects,
        forbids: aspects,
        timing: if matches!(earlier, Clause::Triggered(_)) { Timing::Anytime } else { Timing::Standing },
        is_own_card: is_purchase,
        is_own_player: false,
        works_on_deck: is_purchase || aspects.contains(Aspects::PRICES) && own.works_on_deck,
        ..own
    }
}

impl Names for Context<'_> {
    fn is_own(&self, word: &Word) -> bool {
        let name = &self.card.name;
        let is_part = |written: &str| name.split([' ', ',']).any(|part| part.eq_ignore_ascii_case(written));
        let is_named = is_part(&word.written) || singulars(&word.written).any(|one| is_part(&one));
        ["this", "he", OWN_NAME].contains(&&*word.standard) || word.is_capitalised() && is_named
    }

    fn is_known(&self, word: &Word) -> bool {
        let is_name =
            |written: &str| self.set.id(written).is_some() || self.set.vocabulary().family(written).is_some();
        self.is_own(word) || is_name(&word.written) || singulars(&word.written).any(|one| is_name(&one))
    }
}

/// Each `plays_as` and declared keyword that cannot be read, with its place.
pub(crate) fn faults(set: &CardSet) -> Faults {
    let of_keywords = set.keywords().iter().enumerate().filter_map(|(at, keyword)| {
        Some(keyword_fault(keyword, set)?.at(set.provenance.keywords.get(at).cloned().unwrap_or_default()))
    });
    let of_cards = set.ids().filter(|&id| !set[id].plays_as.is_empty()).filter_map(|id| {
        let (card, unread) = (&set[id], set.text(id).unread.first()?);
        let message =
            format!("the `plays_as` of {} cannot be read: {}", card.name, unread.stopped(&card.plays_as));
        let fault = Diagnostic::error(message).suggesting(near_miss(&card.plays_as, unread, card, set));
        let place = set.provenance.plays_as.get(&(id.0 as usize)).cloned().unwrap_or_default();
        Some(fault.at(place).hint(
            "`plays_as` is run in place of the text, so all of it must be readable; `nothing` is no effect",
        ))
    });
    of_keywords.chain(of_cards).take(CARD_FAULTS).collect()
}

impl Unread {
    /// Where reading stopped, in words.
    pub fn stopped(&self, script: &str) -> String {
        match self.stop.clone().and_then(|stop| script.get(stop)) {
            Some(word) => format!("reading stops at `{word}` in “{}”", self.written),
            None => format!("“{}” {ENDS_TOO_SOON}", self.written),
        }
    }

    /// The same, for a reader who has the sentence before them.
    pub fn stopping_point(&self, script: &str) -> String {
        if self.is_keyword {
            return format!(
                "if `{}` is a keyword, say what it means: in brackets after it, or among the set's keywords",
                self.written
            );
        }
        let Some(stop) = self.stop.clone().filter(|stop| script.get(stop.clone()).is_some()) else {
            return format!("it {ENDS_TOO_SOON}");
        };
        let before: Vec<_> =
            script.get(self.span.start..stop.start).unwrap_or_default().split_whitespace().collect();
        match before[before.len().saturating_sub(3)..].join(" ") {
            before if before.is_empty() => format!("reading stops at its first word, `{}`", &script[stop]),
            before => format!("reading stops at `{}`, after “{before}”", &script[stop]),
        }
    }
}

fn keyword_fault(keyword: &card::Keyword, set: &CardSet) -> Option<Diagnostic> {
    let (name, keywords) = (words_of(&keyword.name), &set.vocabulary().keywords);
    let Some((definition, _)) = keywords.at(&name) else {
        let fault = Diagnostic::error(format!("`{}` cannot be the name of a keyword", keyword.name));
        return Some(fault.hint("a name has up to four words, and is none of the rulebook's five keywords"));
    };
    if keywords.refers_to_itself(definition) {
        let fault = Diagnostic::error(format!("the keyword `{}` refers to itself", keyword.name));
        return Some(fault.hint("say what it means in other words"));
    }
    let used = fill(&keyword.name, 2);
    if name.iter().all(|word| !is_placeholder(word)) && words_of(&keyword.means).iter().any(is_placeholder) {
        let fault = Diagnostic::error(format!(
            "the keyword `{}` has no N in its name, but its meaning has",
            keyword.name
        ));
        return Some(fault.hint(format!("name it `{} N`", keyword.name)));
    }
    // It may stand for sentences, a trigger or an effect, on a card of either kind.
    let used = used.trim_end_matches(':');
    let uses = [
        used.to_owned(),
        format!("{used}: draw a card"),
        format!("When this damages a unit, {used}"),
        format!("Ability 1: {used}"),
    ];
    let [unit, building] =
        [Kind::Unit, Kind::Building].map(|kind| Card { kind, energy: 1, ..Card::default() });
    let reads = |card: &Card| uses.iter().any(|script| Text::read_as_if(script, card, set).unread.is_empty());
    if reads(&unit) || reads(&building) {
        return None;
    }
    let means = fill(&keyword.means, 2);
    let unread = Text::read_as_if(&means, &unit, set).unread.into_iter().next();
    let cause =
        unread.as_ref().filter(|_| !phrases_of(&means, "").is_empty()).map(|unread| unread.stopped(&means));
    let cause =
        cause.unwrap_or_else(|| format!("it must say something, with keywords at most {KEYWORD_DEPTH} deep"));
    let fault = Diagnostic::error(format!("the keyword `{}` cannot be read: {cause}", keyword.name));
    Some(fault.suggesting(unread.and_then(|unread| near_miss(&means, &unread, &unit, set))))
}
