//! When two names are the same, and which name a typo is nearest to.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// A key under construction. Space counts only between two letters or digits, and only once.
#[derive(Default)]
struct Folded {
    bytes: SmallVec<[u8; 64]>,
    in_word: bool,
    space: bool,
}

impl Folded {
    fn push(&mut self, c: char) {
        let c = match c {
            '’' | '‘' | 'ʼ' | '`' | '´' | '′' | '‛' => '\'',
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => return,
            'ς' => 'σ',
            _ if c.is_whitespace() => return self.space = true,
            _ => c,
        };
        let in_word = c.is_alphanumeric();
        if self.space && self.in_word && in_word {
            self.bytes.push(b' ');
        }
        (self.in_word, self.space) = (in_word, false);
        match u8::try_from(c) {
            Ok(byte) if byte.is_ascii() => self.bytes.push(byte),
            _ => self.bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }

    /// Pushes `c` without its case, accent or ligature.
    fn push_loosely(&mut self, c: char) {
        if c.is_ascii() || c == '´' {
            return self.push(c.to_ascii_lowercase());
        }
        decompose_compatible(c, |part| {
            for lower in part.to_lowercase().filter(|&c| !is_combining_mark(c)) {
                let plain = match lower {
                    'æ' => "ae",
                    'œ' => "oe",
                    'ß' => "ss",
                    'þ' => "th",
                    'ø' => "o",
                    'ł' => "l",
                    'đ' | 'ð' => "d",
                    'ı' => "i",
                    '‐' => "-",
                    '“' | '”' | '„' => "\"",
                    _ => {
                        self.push(lower);
                        continue;
                    }
                };
                plain.chars().for_each(|c| self.push(c));
            }
        });
    }

    fn into_string(self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

/// Equal for two names that differ only in letter case, spacing or the kind of apostrophe.
///
/// Share codes hash this and the catalogue stores it, so what it gives for a name must never change.
pub(crate) fn key(name: &str) -> String {
    let mut folded = Folded::default();
    if name.is_ascii() {
        name.chars().for_each(|c| folded.push(c.to_ascii_lowercase()));
    } else {
        name.nfc().flat_map(char::to_lowercase).for_each(|c| folded.push(c));
    }
    folded.into_string()
}

/// Like [`key`], and also without accents and ligatures.
pub(crate) fn loose_key(name: &str) -> String {
    let mut folded = Folded::default();
    name.chars().for_each(|c| folded.push_loosely(c));
    folded.into_string()
}

/// Up to three of `known` that `typed` may be a slip for, the likeliest first.
pub(crate) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed = loose_key(typed);
    let length = typed.chars().count();
    let allowed = length.div_ceil(4).clamp(1, 4);
    let mut near: Vec<_> = (known.into_iter())
        .filter_map(|name| {
            let name_key = loose_key(name);
            if name_key.chars().count().abs_diff(length) <= allowed {
                let slips = strsim::osa_distance(&typed, &name_key);
                if slips <= allowed && slips < length {
                    return Some((slips, name));
                }
            }
            (length >= 4 && name_key.contains(&typed)).then_some((allowed + 1, name))
        })
        .collect();
    near.sort_unstable();
    near.dedup();
    let best = near.first().map_or(0, |&(slips, _)| slips);
    near.into_iter().take_while(|&(slips, _)| slips == best).take(3).map(|(_, name)| name).collect()
}

/// Where a name could end in plainly written text.
fn word_ends(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    (1..=bytes.len())
        .filter(|&at| bytes.get(at).is_none_or(|byte| matches!(byte, b' ' | b',' | b'#' | b'\'' | b':')))
}

/// Names as they were written, with what each stands for.
type Alike<T> = SmallVec<[(Box<str>, T); 1]>;

/// Every name and its leading words, each with what it stands for and whether a longer name may start so.
type AsGiven<T> = HashMap<Box<str>, (Option<T>, bool)>;

/// Things looked up by a typed name.
#[derive(Debug, Clone)]
pub(crate) struct Names<T> {
    /// By loose key. Several share one only if they differ in nothing but accents.
    entries: HashMap<Box<[u8]>, Alike<T>>,
    /// The leading words of every name, so that a scan knows when to stop.
    beginnings: OnceLock<HashSet<Box<[u8]>>>,
    /// Most text spells names as they were given, and then needs no folding.
    as_given: OnceLock<AsGiven<T>>,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { entries: HashMap::default(), beginnings: OnceLock::new(), as_given: OnceLock::new() }
    }
}

impl<T: Copy> Names<T> {
    /// Adds a name. If it is taken, changes nothing and returns what it stands for.
    pub fn insert(&mut self, name: &str, value: T) -> Option<T> {
        self.beginnings.take();
        self.as_given.take();
        let alike = self.entries.entry(loose_key(name).into_bytes().into()).or_default();
        if let Some((_, taken)) = alike.iter().find(|(other, _)| key(other) == key(name)) {
            return Some(*taken);
        }
        alike.push((name.into(), value));
        None
    }

    /// What `typed` names exactly or else, if just one thing does, without accents.
    pub fn find(&self, typed: &str) -> Option<T> {
        self.pick(loose_key(typed).as_bytes(), typed)
    }

    fn pick(&self, loose: &[u8], typed: &str) -> Option<T> {
        match &self.entries.get(loose)?[..] {
            [(_, only)] => Some(*only),
            alike => alike.iter().find(|(name, _)| key(name) == key(typed)).map(|(_, value)| *value),
        }
    }

    /// The longest name that `text` starts with, and its length in bytes.
    pub fn longest(&self, text: &str) -> Option<(T, usize)> {
        let as_given = self.as_given.get_or_init(|| self.list_as_given());
        let mut found = None;
        for end in word_ends(text) {
            let Some(&(value, goes_on)) = as_given.get(&text[..end]) else { break };
            found = value.map(|value| (value, end)).or(found);
            if !goes_on {
                return found;
            }
        }
        self.longest_folded(text)
    }

    fn list_as_given(&self) -> AsGiven<T> {
        // For a large set, the list would take longer to make than it saves.
        let names = self.entries.values().flatten().filter(|_| self.entries.len() <= 2_000);
        let beginnings = names.flat_map(|(name, _)| word_ends(name).map(|end| &name[..end]));
        let whole_words = beginnings.filter(|words| words.ends_with(char::is_alphanumeric));
        whole_words.map(|words| (words.into(), (self.find(words), self.begins_another(words)))).collect()
    }

    fn longest_folded(&self, text: &str) -> Option<(T, usize)> {
        let beginnings = self.beginnings.get_or_init(|| self.list_beginnings());
        let (mut folded, mut found) = (Folded::default(), None);
        for (at, c) in text.char_indices() {
            let ends_name = c.is_whitespace() || matches!(c, ',' | '#' | '.' | ':' | ';' | '\'' | '’' | '!');
            if ends_name && at > 0 && !folded.space {
                // A full stop between digits is inside a number: `Mark 1` is not in `Mark 1.5`.
                let in_number = c == '.' && text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
                if !in_number && let Some(value) = self.pick(&folded.bytes, &text[..at]) {
                    found = Some((value, at));
                }
                if folded.in_word && !beginnings.contains(&folded.bytes[..]) {
                    return found;
                }
            }
            folded.push_loosely(c);
        }
        self.pick(&folded.bytes, text).map(|value| (value, text.trim_end().len())).or(found)
    }

    /// Whether `name` is also the first words of a longer one.
    pub fn begins_another(&self, name: &str) -> bool {
        self.beginnings.get_or_init(|| self.list_beginnings()).contains(loose_key(name).as_bytes())
    }

    fn list_beginnings(&self) -> HashSet<Box<[u8]>> {
        let mut beginnings = HashSet::default();
        for name in self.entries.keys() {
            let breaks = (1..name.len()).filter(|&at| !name[at].is_ascii_alphanumeric());
            beginnings.extend(breaks.map(|at| Box::from(&name[..at])));
        }
        beginnings
    }

    /// The names that `typed` may be a slip for.
    pub fn suggest(&self, typed: &str) -> Vec<&str> {
        nearest(typed, self.entries.values().flatten().map(|(name, _)| &**name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(list: &[&str]) -> Names<usize> {
        let mut names = Names::default();
        for (index, name) in list.iter().enumerate() {
            assert_eq!(names.insert(name, index), None);
        }
        names
    }

    #[test]
    fn case_spacing_and_apostrophes_do_not_matter() {
        assert_eq!(key(" WIDOW’S \u{a0} anchor"), key("Widow's Anchor"));
        assert_eq!(key("Ximena,Captain"), key("Ximena, Captain"));
        assert_eq!(key("E\u{301}lan"), key("Élan"));
        assert_ne!(key("Elan"), key("Élan"));
        assert_ne!(key("Mark 1.0"), key("Mark 10"));
    }

    #[test]
    fn accents_may_be_left_off_if_one_name_fits() {
        let names = names(&["Æther Élan", "Côte", "Coté"]);
        assert_eq!(names.find("aether elan"), Some(0));
        assert_eq!(names.find("coté"), Some(2));
        assert_eq!(names.find("Cote"), None);
        assert_eq!(names.suggest("Cote"), ["Coté", "Côte"]);
    }

    #[test]
    fn the_longest_name_wins() {
        let names = names(&["Strike", "Strike at Dawn", "Ximena, Captain", "Mark 1", "Go!", "St. Ives"]);
        assert_eq!(names.longest("strike  at dawn at Reef"), Some((1, 15)));
        assert_eq!(names.longest("Strike at Reef"), Some((0, 6)));
        assert_eq!(names.longest("Ximena, Captain, Strike"), Some((2, 15)));
        assert_eq!(names.longest("Strike#2"), Some((0, 6)));
        assert_eq!(names.longest("Go! at 1"), Some((4, 3)));
        assert_eq!(names.longest("St. Ives."), Some((5, 8)));
        assert_eq!(names.longest("Strikers"), None);
        assert_eq!(names.longest("Mark 1.5"), None);
        for text in [
            "Strike at Dawn",
            "Strike at dawn, x",
            "Strike at",
            "Strike.",
            "Ximena, Strike",
            "Ximena,Captain",
            "Mark 1#2",
            "Go! Go!",
        ] {
            assert_eq!(names.longest(text), names.longest_folded(text), "{text}");
        }
    }
}
