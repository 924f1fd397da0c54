//! TOML values that note each fault with its place and read on, so that all are reported at once.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::input::{Source, nearest};
use crate::print::options::choose;
use crate::report::{Diagnostic, Faults, words};

pub(super) struct Reader<'a> {
    source: &'a Source,
    faults: RefCell<Vec<(usize, Diagnostic)>>,
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    reader: &'a Reader<'a>,
    inner: &'a Spanned<DeValue<'a>>,
}

pub(super) struct Table<'a> {
    reader: &'a Reader<'a>,
    inner: &'a DeTable<'a>,
    span: Range<usize>,
    asked: RefCell<Vec<&'static str>>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, faults: RefCell::default() }
    }

    pub fn table(&'a self, inner: &'a DeTable<'a>, span: Range<usize>) -> Table<'a> {
        Table { reader: self, inner, span, asked: RefCell::default() }
    }

    fn fault(&self, fault: Diagnostic, span: Range<usize>) {
        let mut faults = self.faults.borrow_mut();
        // Only the first faults are kept, since finding each one's place scans the file.
        if faults.len() < 100 {
            faults.push((span.start, fault.at(self.source.place(span))));
        }
    }

    pub fn faults(&self) -> Faults {
        let mut faults = self.faults.take();
        faults.sort_by_key(|(at, _)| *at);
        faults.into_iter().map(|(_, fault)| fault).collect()
    }
}

impl<'a> Table<'a> {
    pub fn get(&self, name: &'static str) -> Option<Value<'a>> {
        self.asked.borrow_mut().push(name);
        self.inner.get(name).map(|inner| Value { reader: self.reader, inner })
    }

    pub fn need(&self, name: &'static str) -> Option<Value<'a>> {
        let value = self.get(name);
        if value.is_none() {
            self.fault(Diagnostic::error(format!("`{name}` is missing here")), self.span.clone());
        }
        value
    }

    pub fn number(&self, name: &'static str, range: RangeInclusive<f64>) -> Option<f64> {
        self.get(name)?.number(range)
    }

    pub fn choice<T: Copy>(&self, name: &'static str, choices: &[(&str, T)]) -> Option<T> {
        self.get(name)?.choice(choices)
    }

    /// Each key, its place and its value.
    pub fn entries(&self) -> impl Iterator<Item = (&'a str, Range<usize>, Value<'a>)> + use<'a> {
        let reader = self.reader;
        self.inner.iter().map(move |(name, inner)| (&**name.get_ref(), name.span(), Value { reader, inner }))
    }

    pub fn fault(&self, fault: Diagnostic, span: Range<usize>) {
        self.reader.fault(fault, span);
    }

    /// Reports the keys that nothing asked for.
    pub fn finish(self, what: &str) {
        let asked = self.asked.borrow();
        for (name, place, _) in self.entries().filter(|(name, ..)| !asked.contains(name)) {
            let fault = Diagnostic::error(format!("{what} has no `{name}`"))
                .suggesting(nearest(name, asked.iter().copied()))
                .hint(format!("it takes {}", words::list(asked.iter(), "and")));
            self.fault(fault, place);
        }
    }
}

impl<'a> Value<'a> {
    pub fn fault<T>(self, fault: Diagnostic) -> Option<T> {
        self.reader.fault(fault, self.inner.span());
        None
    }

    fn expected<T>(self, what: &str) -> Option<T> {
        self.fault(Diagnostic::error(format!("this should be {what}")))
    }

    pub fn is_text(self) -> bool {
        self.inner.get_ref().is_str()
    }

    pub fn text(self) -> Option<&'a str> {
        self.inner.get_ref().as_str().or_else(|| self.expected("text in quotes"))
    }

    pub fn text_or_number(self) -> Option<&'a str> {
        self.inner.get_ref().as_integer().map(|number| number.as_str()).or_else(|| self.text())
    }

    pub fn flag(self) -> Option<bool> {
        self.inner.get_ref().as_bool().or_else(|| self.expected("true or false"))
    }

    pub fn number(self, range: RangeInclusive<f64>) -> Option<f64> {
        let number = match self.inner.get_ref() {
            DeValue::Integer(number) if number.radix() == 10 => number.as_str().parse().ok(),
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        };
        (number.filter(|number| range.contains(number)))
            .or_else(|| self.expected(&format!("a number from {} to {}", range.start(), range.end())))
    }

    pub fn parse<T>(self, read: impl FnOnce(&'a str) -> Result<T, Diagnostic>) -> Option<T> {
        read(self.text()?).map_or_else(|fault| self.fault(fault), Some)
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let unknown = |word, why| Diagnostic::error(format!("`{word}` is not known here")).hint(why);
        self.parse(|word| choose(word, choices).map_err(|why| unknown(word, why)))
    }

    /// The items of a list. Anything else is a list of one.
    pub fn list(self) -> Vec<Self> {
        match self.inner.get_ref().as_array() {
            Some(items) => items.iter().map(|inner| Self { reader: self.reader, inner }).collect(),
            None => vec![self],
        }
    }

    pub fn table(self) -> Option<Table<'a>> {
        let inner =
            self.inner.get_ref().as_table().or_else(|| self.expected("a table, as in { key = value }"))?;
        Some(self.reader.table(inner, self.inner.span()))
    }
}
