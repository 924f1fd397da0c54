//! From typed text to a [`Query`]. Whatever could be part of a name is taken as words.

use std::cell::OnceCell;
use std::ops::Range;

use super::extra::{self, ValueTest, extra_key};
use super::filter::{self, FIELDS, QueryField};
use super::{Comparison, Part, Phrase, Query, Test};
use crate::card::{CardSet, Colour, extra_names};
use crate::catalog::words::{Pattern, Words, is_minus};
use crate::input::limits::{QUERY_CHARS, QUERY_DEPTH};
use crate::input::nearest;
use crate::report::findings::first_few;
use crate::report::words::list;
use crate::report::{Diagnostic, Faults, Place};

const OPENING_QUOTES: [char; 5] = ['"', '“', '”', '„', '«'];
const CLOSING_QUOTES: [char; 4] = ['"', '”', '“', '»'];

/// Lists the names of the cards' extra fields. That may take a look at every card, so it is done only if needed.
type ExtraNames<'a> = &'a dyn Fn() -> Vec<String>;

struct Parser<'a> {
    text: &'a str,
    /// `None` if the cards are not known.
    list_extra_names: Option<ExtraNames<'a>>,
    extra_names: OnceCell<Vec<String>>,
    at: usize,
    terms: Vec<Range<usize>>,
    /// Faults in single terms, which do not stop the reading.
    faults: Faults,
    fault_if_empty: Option<Diagnostic>,
    own_keywords: Vec<(String, Diagnostic)>,
}

/// A word or a quoted text, as typed.
struct Value<'a> {
    text: &'a str,
    quoted: bool,
    span: Range<usize>,
}

impl Query {
    /// Reads a query. An empty one finds every card.
    ///
    /// # Errors
    /// If it is malformed. Each fault points into the text and has a hint.
    pub fn parse(text: &str) -> Result<Self, Faults> {
        parse(text, None)
    }

    /// Reads a query in which these cards' extra fields may be named without `extra.`, as in `rarity:rare`.
    ///
    /// # Errors
    /// As for [`Query::parse`].
    pub fn parse_for(text: &str, cards: &CardSet) -> Result<Self, Faults> {
        Self::parse_with(text, &|| extra_names(cards.cards()).into_iter().map(String::from).collect())
    }

    pub(in crate::catalog) fn parse_with(text: &str, extra_names: ExtraNames<'_>) -> Result<Self, Faults> {
        parse(text, Some(extra_names))
    }
}

fn parse(text: &str, list_extra_names: Option<ExtraNames<'_>>) -> Result<Query, Faults> {
    if text.chars().nth(QUERY_CHARS).is_some() {
        let fault =
            Diagnostic::error(format!("the query is longer than the limit of {QUERY_CHARS} characters"));
        return Err(fault.hint("search in several steps").into());
    }
    let text = text.trim();
    let (extra_names, terms, faults, fault_if_empty, own_keywords) = Default::default();
    let mut parser =
        Parser { text, list_extra_names, extra_names, at: 0, terms, faults, fault_if_empty, own_keywords };
    let test = parser.whole().unwrap_or_else(|fault| {
        parser.faults.push(fault);
        Test::All(Vec::new())
    });
    parser.faults.or(Query {
        text: text.to_owned(),
        test,
        terms: parser.terms,
        fault_if_empty: parser.fault_if_empty,
        own_keywords: parser.own_keywords,
    })
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || c == '(' || c == ')'
}

fn comparison(text: &str) -> Option<(&'static str, Comparison)> {
    Comparison::SIGNS.into_iter().find(|(sign, _)| text.starts_with(sign))
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    fn fault(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(Place::in_text(self.text, span))
    }

    fn whole(&mut self) -> Result<Test, Diagnostic> {
        let test = self.alternatives(0)?;
        if !self.rest().is_empty() {
            let fault = self.fault(self.at..self.at + 1, "this bracket closes nothing");
            return Err(fault.hint("take it out, or open one before it"));
        }
        test.or_else(|| self.text.is_empty().then_some(Test::All(Vec::new()))).ok_or_else(|| {
            self.fault(0..self.text.len(), "there is no word here to search for")
                .hint("punctuation is not searched; an empty query lists every card")
        })
    }

    /// Terms up to a closing bracket or the end, if there are any. `or` binds less tightly than a space.
    fn alternatives(&mut self, depth: usize) -> Result<Option<Test>, Diagnostic> {
        let (mut any, mut all) = (Vec::new(), Vec::new());
        loop {
            self.skip_space();
            let rest = self.rest();
            if rest.is_empty() || rest.starts_with(')') {
                break;
            }
            let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
            let is_or = word.eq_ignore_ascii_case("or");
            if is_or || word.eq_ignore_ascii_case("and") {
                let follows =
                    after.split(')').next().is_some_and(|next| next.contains(char::is_alphanumeric));
                if follows && !all.is_empty() {
                    self.at += word.len();
                    any.extend(is_or.then(|| Test::All(std::mem::take(&mut all))));
                    continue;
                }
                let fault =
                    self.fault(self.at..self.at + word.len(), format!("`{word}` needs a term on each side"));
                let fault = fault.hint("to search for the word itself, put it in quotes");
                match all.last() {
                    None | Some(Test::Phrase(Phrase { part: None, .. })) => self.fault_if_empty = Some(fault),
                    Some(_) => self.faults.push(fault),
                }
            }
            let (start, term) = (self.at, self.term(depth)?);
            self.terms.extend((depth == 0 && term.is_some()).then_some(start..self.at));
            all.extend(term);
        }
        any.extend((!all.is_empty()).then_some(Test::All(all)));
        Ok((!any.is_empty()).then_some(Test::Any(any)))
    }

    /// One term. Bare punctuation is none.
    fn term(&mut self, depth: usize) -> Result<Option<Test>, Diagnostic> {
        let (start, mut chars) = (self.at, self.rest().chars());
        let (Some(first), second) = (chars.next(), chars.next()) else { return Ok(None) };
        let joined = second.is_some_and(|c| !c.is_whitespace() && c != ')');
        if depth > QUERY_DEPTH {
            let message = format!("the query is nested deeper than the limit of {QUERY_DEPTH}");
            return Err(self.fault(start..start + first.len_utf8(), message).hint("use fewer brackets"));
        }
        if first == '(' {
            self.at += 1;
            let inside = self.alternatives(depth + 1)?;
            if !self.rest().starts_with(')') {
                return Err(self.fault(start..start + 1, "this bracket is never closed").hint("add a `)`"));
            }
            self.at += 1;
            let empty = || self.fault(start..self.at, "these brackets are empty").hint("take them out");
            return inside.map(Some).ok_or_else(empty);
        }
        // Before a digit, a minus is the number's sign.
        if is_minus(first) && joined && !second.is_some_and(|c| c.is_ascii_digit()) {
            self.at += first.len_utf8();
            return Ok(self.term(depth + 1)?.map(|test| Test::Not(test.into())));
        }
        if first == '!' && joined && !matches!(second, Some('=' | '(')) {
            self.at += 1;
            return Ok(Some(Test::Named(self.value()?.text.to_owned())));
        }
        if let Some(test) = self.extra_filter()? {
            return Ok(Some(test));
        } else if let Some(test) = self.filter()? {
            return Ok(Some(test));
        }
        let value = self.value()?;
        if !value.quoted && value.text.contains(['<', '>', '=', '≤', '≥', '≠']) {
            let fault = self.fault(value.span.clone(), "this comparison has no field before it");
            self.faults.push(fault.hint("write it as in `cost>3`"));
        }
        Ok(self.phrase(None, &value).map(Test::Phrase))
    }

    fn value(&mut self) -> Result<Value<'a>, Diagnostic> {
        let (start, rest) = (self.at, self.rest());
        let Some(inside) = rest.strip_prefix(OPENING_QUOTES) else {
            self.at += rest.find(ends_word).unwrap_or(rest.len());
            return Ok(Value { text: &self.text[start..self.at], quoted: false, span: start..self.at });
        };
        // A name may hold quotes of its own, so those of another kind do not close this one.
        let closing = match rest.chars().next() {
            Some('«') => inside.split_once('»'),
            Some('"') => inside.split_once('"'),
            _ => inside.split_once(['”', '“']),
        };
        let (text, after) = closing.or_else(|| inside.split_once(CLOSING_QUOTES)).ok_or_else(|| {
            self.fault(start..self.text.len(), "this quote is never closed")
                .hint("add a `\"` after the phrase")
        })?;
        self.at = self.text.len() - after.len();
        Ok(Value { text, quoted: true, span: start..self.at })
    }

    /// Quotes ask for the words as they are written; without them, any form of a word will do.
    fn phrase(&mut self, part: Option<Part>, value: &Value<'_>) -> Option<Phrase> {
        let pattern = |(word, span): (String, Range<usize>)| match value.text[span.end..].starts_with('*') {
            true => Pattern::Prefix(word),
            false if value.quoted => Pattern::Exact(word),
            false => Pattern::any_form(word),
        };
        let patterns: Vec<_> = Words::new(value.text).map(pattern).collect();
        if value.text.trim_end_matches('*').contains('*') && !value.quoted {
            let fault = self.fault(value.span.clone(), "`*` stands only for the end of a word");
            self.fault_if_empty = Some(fault.hint("write it as in `shi*`"));
        }
        (!patterns.is_empty()).then(|| Phrase { part, patterns, span: value.span.clone() })
    }

    fn extra_names(&self) -> &[String] {
        self.extra_names.get_or_init(|| self.list_extra_names.map(|list| list()).unwrap_or_default())
    }

    /// The extra fields, as a query names them.
    fn typed_extra_names(&self) -> Vec<String> {
        self.extra_names().iter().map(|name| name.replace(' ', "_")).collect()
    }

    /// An extra field, a comparison and a value, if they are next.
    fn extra_filter(&mut self) -> Result<Option<Test>, Diagnostic> {
        let (start, rest) = (self.at, self.rest());
        let (typed, after) = rest
            .split_at(rest.find(|c: char| !c.is_alphanumeric() && !"._-".contains(c)).unwrap_or(rest.len()));
        let Some((sign, mut compare)) = comparison(after.trim_start()) else { return Ok(None) };
        let is_prefixed =
            typed.get(..extra::PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(extra::PREFIX));
        let name = if is_prefixed { &typed[extra::PREFIX.len()..] } else { typed };
        let key = extra_key(name);
        let is_known = || self.extra_names().iter().any(|known| extra_key(known) == key);
        if !is_prefixed && (key.is_empty() || QueryField::named(name).is_some() || !is_known()) {
            return Ok(None);
        } else if self.list_extra_names.is_some() && !is_known() {
            let known = self.typed_extra_names();
            let hint = if known.is_empty() {
                "these cards have none".into()
            } else {
                format!("they have {}", first_few(&known))
            };
            let fault =
                self.fault(start..start + typed.len(), format!("no card has an extra field `{name}`"));
            self.faults.push(fault.suggesting(nearest(name, known.iter().map(String::as_str))).hint(hint));
        }
        let value = self.value_after(sign, &after.trim_start()[sign.len()..], &mut compare)?;
        let is_negated = compare == Comparison::Unequal;
        let tests = match value.text.trim() {
            "" => Err(Diagnostic::error("this filter has no value")),
            text => {
                let words = self.phrase(None, &value).map(|phrase| phrase.patterns);
                ValueTest::for_value(if is_negated { Comparison::Equal } else { compare }, text, words)
            }
        };
        let tests = tests.unwrap_or_else(|fault| {
            let fault = fault.at(Place::in_text(self.text, start..self.at));
            self.faults.push(fault.hint("for example: `rarity:rare`, `extra.qty>=2` or `artist:none`"));
            Vec::new()
        });
        let mut test = Test::Extra(key.clone(), tests);
        if value.text.eq_ignore_ascii_case("none") && !value.quoted {
            let says_none = Test::Extra(key.clone(), vec![ValueTest::Is("none".into())]);
            test = Test::Any(vec![says_none, Test::Not(Test::Extra(key, vec![ValueTest::Present]).into())]);
        }
        Ok(Some(if is_negated { Test::Not(test.into()) } else { test }))
    }

    /// The value in `rest`, which follows a comparison's sign. In `cost:>3`, a second sign replaces the colon.
    fn value_after(
        &mut self,
        sign: &str,
        mut rest: &str,
        compare: &mut Comparison,
    ) -> Result<Value<'a>, Diagnostic> {
        if let Some((second, meant)) = comparison(rest).filter(|_| sign == ":") {
            (rest, *compare) = (&rest[second.len()..], meant);
        }
        self.at = self.text.len() - rest.trim_start().len();
        self.value()
    }

    /// A field, a comparison and a value, if they are next.
    fn filter(&mut self) -> Result<Option<Test>, Diagnostic> {
        let (start, rest) = (self.at, self.rest());
        let (name, after) = rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
        let Some((sign, mut compare)) = comparison(after.trim_start()).filter(|_| !name.is_empty()) else {
            return Ok(None);
        };
        let value = &after.trim_start()[sign.len()..];
        let field = QueryField::named(name);
        if field.is_none() {
            let own = self.typed_extra_names();
            let near =
                nearest(name, FIELDS.iter().map(|(name, _)| *name).chain(own.iter().map(String::as_str)));
            let mut fault = (self.fault(start..start + name.len(), format!("`{name}` is not a field")))
                .suggesting(&near)
                .hint(format!("the fields are {}", list(FIELDS.map(|(name, _)| name), "and")));
            if !own.is_empty() {
                fault = fault.hint(format!("these cards also have {}", first_few(&own)));
            }
            // `Dragon: King` is a title.
            if sign == ":" && value.chars().next().is_none_or(char::is_whitespace) {
                self.fault_if_empty = self.fault_if_empty.take().or((!near.is_empty()).then_some(fault));
                return Ok(None);
            }
            self.faults.push(fault);
        }
        let mut value = self.value_after(sign, value, &mut compare)?;
        if matches!(field, Some(QueryField::Tier | QueryField::Grants)) {
            self.take_tier_number(&mut value);
        }
        let test = field.map(|field| {
            self.test(field, compare, &value).map_err(|fault| {
                let span = if value.text.is_empty() { start..self.at } else { value.span.clone() };
                fault.at(Place::in_text(self.text, span)).hint(format!("for example: {}", field.example()))
            })
        });
        let passed = test.and_then(|test| test.map_err(|fault| self.faults.push(fault)).ok());
        Ok(Some(passed.unwrap_or(Test::All(Vec::new()))))
    }

    /// Cards print `green 2`, so that is what people type, with no quotes.
    fn take_tier_number(&mut self, value: &mut Value<'a>) {
        let next = self.rest().trim_start();
        let is_digit =
            next.starts_with(|c: char| c.is_ascii_digit()) && next[1..].chars().next().is_none_or(ends_word);
        if is_digit && !value.quoted && Colour::named(value.text).is_some() {
            self.at = self.text.len() - next.len() + 1;
            value.span.end = self.at;
            value.text = &self.text[value.span.clone()];
        }
    }

    fn test(
        &mut self,
        field: QueryField,
        compare: Comparison,
        value: &Value<'_>,
    ) -> Result<Test, Diagnostic> {
        let text = value.text.trim();
        if text.is_empty() {
            return Err(Diagnostic::error("this filter has no value"));
        } else if compare == Comparison::Unequal {
            return Ok(Test::Not(self.test(field, Comparison::Equal, value)?.into()));
        } else if compare != Comparison::Equal && !field.is_ordered() {
            return Err(Diagnostic::error("this field has no order: use `:` or `!=`"));
        }
        let wordless = || Diagnostic::error("there is no word here to search for");
        let grants = |test: Test| Test::Grants(test.into());
        match field {
            QueryField::Words(part) => self.phrase(Some(part), value).map(Test::Phrase).ok_or_else(wordless),
            QueryField::Faction => {
                let phrase = self.phrase(None, &Value { quoted: true, span: value.span.clone(), ..*value });
                Ok(Test::Faction(phrase.ok_or_else(wordless)?, text.to_owned()))
            }
            QueryField::Trait => {
                Ok(Test::Trait(self.phrase(None, value).ok_or_else(wordless)?, text.to_owned()))
            }
            QueryField::Kind => filter::kind(text),
            QueryField::Keyword => filter::keyword(text).or_else(|fault| {
                let name = crate::input::loose_key(text);
                self.own_keywords
                    .push((name.clone(), fault.at(Place::in_text(self.text, value.span.clone()))));
                Ok(Test::Keyword(name))
            }),
            QueryField::Number(figure) => filter::number(figure, compare, text),
            QueryField::Tier => {
                filter::presence(text, |test| test).map_or_else(|| filter::tier(compare, text), Ok)
            }
            QueryField::Grants if QueryField::named(text).is_some() => {
                Err(Diagnostic::error("a grant cannot be compared with another field"))
            }
            QueryField::Grants => {
                filter::presence(text, grants).map_or_else(|| filter::tier(compare, text).map(grants), Ok)
            }
        }
    }
}
