//! The first stage of reading: sentences, words, reminders and keywords, each with its span.
//!
//! The printer and the search index need no more than this.

use std::ops::Range;

use super::brackets::is_rule;
use super::spellings::{is_filler, is_interjection, shortened, standard};
use super::word::{OWN_NAME, QUOTED, Word};
use crate::card::markup::split_emphasis;

/// The five keywords of the rulebook, as they are printed.
pub(crate) const KEYWORDS: [&str; 5] = ["Ability", "Attach", "Efficient", "Manage", "Unique"];

/// The words of one sentence.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Phrase {
    pub words: Vec<Word>,
    pub starts_line: bool,
    /// From its first word to its last, with those that only set a tone.
    pub span: Range<usize>,
}

/// A card's text, divided.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Outline {
    pub(super) phrases: Vec<Phrase>,
    /// With their brackets.
    pub reminders: Vec<Range<usize>>,
    /// Each keyword that opens a clause, with its number and stop.
    pub keywords: Vec<(Range<usize>, String)>,
}

impl Outline {
    /// The outline without its keywords, which only a set's vocabulary can find.
    pub(super) fn without_keywords(text: &str, name: &str) -> Self {
        if !text.contains('*') {
            return Scanner::new(text, name).scan();
        }
        // Emphasis must not change the reading, so the words are scanned without its markers.
        let (plain, _) = split_emphasis(text);
        let mut outline = Scanner::new(&plain, name).scan();
        let mut bytes = text.bytes().enumerate();
        let offsets: Vec<_> =
            plain.bytes().filter_map(|byte| Some(bytes.find(|&(_, own)| own == byte)?.0)).collect();
        let spans = outline
            .phrases
            .iter_mut()
            .flat_map(|phrase| phrase.words.iter_mut().map(|word| &mut word.span).chain([&mut phrase.span]));
        for span in spans.chain(&mut outline.reminders) {
            if let Some([first, .., last] | [first @ last]) = offsets.get(span.clone()) {
                *span = *first..last + 1;
            }
        }
        outline
    }

    /// Whether a sentence opens with Attach.
    pub fn attaches(&self) -> bool {
        self.keywords.iter().any(|(_, keyword)| keyword == "Attach")
    }
}

impl Phrase {
    /// Takes out the words that only set a tone, with the comma before them.
    fn drop_fillers(&mut self) {
        let is_cry = |word: &Word| is_interjection(&word.standard) && word.reminder.is_none();
        while self.words.pop_if(|last| is_cry(last) || is_filler(&last.standard)).is_some() {
            self.words.pop_if(|last| last.standard == ",");
        }
        self.words.retain(|word| {
            !is_filler(&word.standard)
                || word.reminder.is_some()
                || word.is_capitalised() && word.standard == "will"
        });
        // In `draw immediately 1 card`, the adverb only parts a verb from its number.
        let is_misplaced = |three: &[Word]| {
            ["immediately", "always"].contains(&&*three[1].standard)
                && three[2].number().is_some()
                && ["draw", "take", "receive", "get", "gain", "make", "deal"].contains(&&*three[0].standard)
        };
        if let Some(at) = self.words.windows(3).position(is_misplaced) {
            self.words.remove(at + 1);
        }
        let is_opening =
            |word: &&Word| ["ok", "okay", "so", "well", "oh", "yeah", ","].contains(&&*word.standard);
        let opening = self.words.iter().take_while(is_opening).count();
        if self.words.get(opening).is_some_and(|next| !["long", "far", "during"].contains(&&*next.standard)) {
            self.words.drain(..opening);
        }
    }

    /// Replaces the phrases that say in several words what the grammar knows in fewer.
    fn shorten(&mut self) {
        let (mut rest, mut is_first) = (std::mem::take(&mut self.words).into_iter(), true);
        self.words.reserve(rest.len());
        while let words @ [first, ..] = rest.as_slice() {
            let signed = spelt_sign(self.words.last(), words);
            let standards = words.iter().map(|word| &*word.standard);
            let phrase = shortened(standards, std::mem::take(&mut is_first));
            let Some((length, shorter)) = signed.as_deref().map(|number| (2, number)).or(phrase) else {
                self.words.extend(rest.next().filter(|word| !word.standard.is_empty()));
                continue;
            };
            let span = first.span.start..words[length - 1].span.end;
            let reminder = words[..length].iter().find_map(|word| word.reminder.clone());
            for standard in shorter.split(' ').filter(|word| !word.is_empty()) {
                self.words.push(Word {
                    standard: standard.to_owned(),
                    span: span.clone(),
                    reminder: reminder.clone(),
                    ..first.clone()
                });
            }
            rest.nth(length - 1);
        }
    }
}

/// `plus one` as `+1`, unless it adds to the word before it, as in `its cost plus one`.
fn spelt_sign(before: Option<&Word>, words: &[Word]) -> Option<String> {
    let [sign, number, ..] = words else { return None };
    let sign = [("plus", '+'), ("minus", '-')]
        .into_iter()
        .find(|(word, _)| sign.written.eq_ignore_ascii_case(word))?
        .1;
    let opens = before
        .is_none_or(|word| ["get", "gain", "have", "do", "deal", "and", ",", ":"].contains(&&*word.standard));
    Some(format!("{sign}{}", number.number().filter(|_| opens)?))
}

struct Scanner<'a> {
    text: &'a str,
    name: &'a str,
    /// Where each opening bracket is, and the one that closes it, last first.
    brackets: Vec<Range<usize>>,
    outline: Outline,
    open: Phrase,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, name: &'a str) -> Self {
        let (mut brackets, mut opened) = (Vec::new(), Vec::new());
        for (at, byte) in text.bytes().enumerate() {
            match byte {
                b'(' => opened.push(at),
                b')' => brackets.extend(opened.pop().map(|start| start..at + 1)),
                _ => {}
            }
        }
        brackets.sort_by_key(|bracket| std::cmp::Reverse(bracket.start));
        // A name of one word may be a word of the rules, so the grammar decides.
        let name = if name.chars().all(char::is_alphabetic) { "" } else { name };
        let open = Phrase { starts_line: true, ..Phrase::default() };
        Self { text, name, brackets, outline: Outline::default(), open }
    }

    fn scan(mut self) -> Outline {
        let mut at = 0;
        while let Some(c) = self.text[at..].chars().next() {
            at += self.step(at, c);
        }
        self.close(false);
        self.outline
    }

    /// Takes what starts with this character, and gives its length.
    fn step(&mut self, at: usize, c: char) -> usize {
        let (rest, width) = (&self.text[at..], c.len_utf8());
        let (before, after) = (self.text[..at].chars().next_back(), rest[width..].chars().next());
        let is_word = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
        let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
        if let Some(tail) = rest.strip_prefix(self.name).filter(|_| !self.name.is_empty() && !is_word(before))
            && !is_word(tail.chars().next())
        {
            return self.push(at..at + self.name.len(), OWN_NAME);
        }
        match c {
            '(' => self.bracket(at),
            ')' if self.outline.reminders.last().is_some_and(|last| last.end == at + 1) => width,
            '\n' | '\u{2028}' | '\u{2029}' => {
                self.close(true);
                width
            }
            '.' if self.open.words.last().is_some_and(|word| word.written == "vs") => width,
            '.' | '!' if !is_digit(after) => {
                self.close(false);
                width
            }
            '{' | '}' | '*' | '[' | ']' => width,
            '"' | '“' => match rest[width..].char_indices().take(400).find(|(_, c)| "\"”".contains(*c)) {
                Some((length, close)) => self.push(at..at + width + length + close.len_utf8(), QUOTED),
                None => self.push(at..at + width, "?"),
            },
            '+' if is_digit(before) && !is_digit(after) => self.push(at..at + width, "or more"),
            '+' | '-' | '−' | '–' if is_digit(after) && !is_word(before) => self.bonus(at),
            '/' if before == Some(' ') && after == Some(' ') || is_word(before) && after == Some('+') => {
                self.push(at..at + width, ",")
            }
            '-' | '‑' if is_word(before) && is_word(after) => width,
            '-' | '=' if after == Some('>') => self.push(at..at + 2, ":"),
            '<' | '>' if after == Some('=') => {
                self.push(at..at + 2, if c == '<' { "at most" } else { "at least" })
            }
            '≤' | '≥' => self.push(at..at + width, if c == '≤' { "at most" } else { "at least" }),
            '-' | '–' | '—' | '→' | '=' => self.push(at..at + width, ":"),
            '/' if is_word(before) && after.is_some_and(char::is_alphabetic) => {
                let is_period = ["turn", "clash", "game"].iter().any(|period| rest[1..].starts_with(period));
                self.push(at..at + width, if is_period { "per" } else { "or" })
            }
            '\'' | '’' if is_word(before) => {
                self.push(at..at + width + usize::from(after == Some('s')), "'s")
            }
            _ if c.is_whitespace() => width,
            _ if c.is_alphanumeric() => self.word(at),
            '&' => self.push(at..at + width, "and"),
            _ => self.push(at..at + width, &rest[..width]),
        }
    }

    /// A number with its sign. `+1/+2` is damage and energy, and `+1/+0/+2` has speed between them.
    fn bonus(&mut self, at: usize) -> usize {
        let signed = |part: &str| {
            let digits = part.strip_prefix(['+', '-', '−', '–'])?;
            let count = digits.bytes().take_while(u8::is_ascii_digit).count();
            let sign = if part.starts_with('+') { '+' } else { '-' };
            (count > 0).then(|| (format!("{sign}{}", &digits[..count]), part.len() - digits.len() + count))
        };
        let (mut numbers, mut end) = (Vec::new(), at);
        while let Some(part) = if numbers.is_empty() {
            Some(&self.text[end..])
        } else {
            self.text[end..].strip_prefix(['/', '|'])
        } && let Some((number, length)) = signed(part).filter(|_| numbers.len() < 3)
        {
            end = self.text.len() - part.len() + length;
            numbers.push(number);
        }
        match &numbers[..] {
            [damage, energy] => self.push(at..end, &format!("{damage} damage and {energy} energy")),
            [damage, speed, energy] => {
                self.push(at..end, &format!("{damage} damage , {speed} speed and {energy} energy"))
            }
            _ => self.push(at..end, &numbers.concat()),
        }
    }

    fn word(&mut self, at: usize) -> usize {
        let rest = &self.text[at..];
        let letters = |text: &str| text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
        let mut length = letters(rest);
        if rest.starts_with(|c: char| c.is_ascii_digit()) {
            // In `2R` and `3dmg`, a number is joined to its noun.
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let noun = rest[digits..length].to_lowercase();
            let noun = if noun == "r" { "resource" } else { standard(&noun).0 };
            if ["resource", "damage", "speed", "energy"].contains(&noun) {
                return self.push(at..at + digits, &rest[..digits])
                    + self.push(at + digits..at + length, noun);
            }
            // `1/3/1` and `1.5` are one word each.
            while let Some(more) = rest[length..].strip_prefix(['/', '.'])
                && more.starts_with(|c: char| c.is_ascii_digit())
            {
                length += 1 + letters(more);
            }
        } else if let Some(more) = rest[length..].strip_prefix(['\'', '’', '/']) {
            let whole = rest.len() - more.len() + letters(more);
            let spelling = rest[..whole].to_lowercase().replace('’', "'");
            if !spelling.starts_with(standard(&spelling).0) {
                length = whole;
            }
        }
        let spelling = rest[..length].to_lowercase().replace('’', "'");
        let (words, is_inflected) = standard(&spelling);
        self.push(at..at + length, words);
        if let Some(last) = self.open.words.last_mut() {
            last.is_inflected = is_inflected;
        }
        length
    }

    fn push(&mut self, span: Range<usize>, words: &str) -> usize {
        for word in words.split(' ') {
            if let Some(last) = self.open.words.last_mut() {
                if word == "not" && ["can", "may"].contains(&&*last.standard) {
                    (last.standard, last.span.end) = ("cannot".into(), span.end);
                    continue;
                }
                // Elsewhere a round is a clash.
                if ["up", "down"].contains(&word) && last.written.eq_ignore_ascii_case("round") {
                    last.standard = "rounded".into();
                }
            }
            let (standard, written) = (word.to_owned(), self.text[span.clone()].to_owned());
            let (span, follows_hyphen) = (span.clone(), self.text[..span.start].ends_with('-'));
            self.open.words.push(Word {
                standard,
                written,
                is_inflected: false,
                span,
                reminder: None,
                follows_hyphen,
            });
        }
        span.len()
    }

    fn bracket(&mut self, at: usize) -> usize {
        while self.brackets.pop_if(|bracket| bracket.start < at).is_some() {}
        // A bracket that never closes hides nothing.
        let Some(span) = self.brackets.pop_if(|bracket| bracket.start == at) else {
            return self.push(at..at + 1, "(");
        };
        let inside = &self.text[span.start + 1..span.end - 1];
        if let Ok(number) = inside.parse::<u8>() {
            // `two (2)` says one number twice.
            if self
                .open
                .words
                .last()
                .is_some_and(|last| last.number() == Some(number) && last.written != inside)
            {
                return span.len();
            }
            return 1 + self.word(at + 1) + 1;
        }
        self.outline.reminders.push(span.clone());
        let before = if self.open.words.is_empty() { self.outline.phrases.last() } else { Some(&self.open) };
        let before = before.map_or(&[][..], |phrase| &phrase.words);
        if !inside.contains('(') && is_rule(&words_of(inside), before, !self.open.words.is_empty()) {
            return 1;
        }
        let earlier = self.outline.phrases.last_mut().and_then(|phrase| phrase.words.last_mut());
        if let Some(word) = self.open.words.last_mut().or(earlier) {
            word.reminder.get_or_insert_with(|| inside.to_owned());
        }
        // In `Armor 1 (Takes 1 less damage.) Taunt`, the stop in the brackets ends the sentence.
        if inside.ends_with('.')
            && self.text[span.end..].trim_start_matches(' ').starts_with(char::is_uppercase)
        {
            self.close(false);
        }
        span.len()
    }

    fn close(&mut self, starts_line: bool) {
        if let Some((first, last)) = self.open.words.first().zip(self.open.words.last()) {
            self.open.span = first.span.start..last.span.end;
        }
        self.open.shorten();
        self.open.drop_fillers();
        if self.open.words.is_empty() {
            self.open.starts_line |= starts_line;
        } else {
            let next = Phrase { starts_line, ..Phrase::default() };
            self.outline.phrases.push(std::mem::replace(&mut self.open, next));
        }
    }
}

/// The words of a text that is one sentence, such as a keyword's name.
pub(super) fn words_of(text: &str) -> Vec<Word> {
    phrases_of(text, "").into_iter().flat_map(|phrase| phrase.words).collect()
}

pub(super) fn phrases_of(text: &str, name: &str) -> Vec<Phrase> {
    Outline::without_keywords(text, name).phrases
}
