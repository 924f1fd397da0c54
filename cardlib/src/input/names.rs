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

/// Up to three of `known` that `typed` may be a typo for, the likeliest first.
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

/// The ASCII letters and digits that `text` starts with, up to four, as a number that ignores their
/// case. It is `None` if there are none, or if what follows could fold into more of them.
#[inline(always)]
fn opening(text: &[u8]) -> Option<u32> {
    let mut packed = 0;
    for &byte in text.iter().take(4) {
        match FOLDED_ASCII[usize::from(byte)] {
            0 if byte.is_ascii() => break,
            0 => return None,
            folded => packed = packed << 8 | u32::from(folded),
        }
    }
    (packed != 0).then_some(packed)
}

/// Each ASCII letter or digit in lower case, and 0 for any other byte.
const FOLDED_ASCII: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0_u8);
    while byte < 128 {
        table[byte as usize] = if byte.is_ascii_alphanumeric() { byte.to_ascii_lowercase() } else { 0 };
        byte += 1;
    }
    table
};

/// Names as they were written, with what each stands for.
type Alike<T> = SmallVec<[(Box<str>, T); 1]>;

/// The names as they were written, by their [`opening`]. Only some are listed, and none that is a prefix of
/// another.
type AsGiven<T> = HashMap<u32, Alike<T>>;

/// Things looked up by a typed name.
#[derive(Debug, Clone)]
pub(crate) struct Names<T> {
    /// By loose key. Several share one only if they differ in nothing but accents.
    entries: HashMap<Box<[u8]>, Alike<T>>,
    /// One bit for each ASCII character that starts a loose key.
    initials: u128,
    /// The leading words of every name, so that a scan knows when to stop.
    beginnings: OnceLock<HashSet<Box<[u8]>>>,
    /// A fast path: most text spells names as they were given, and then needs no case folding.
    as_given: OnceLock<Option<AsGiven<T>>>,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self {
            entries: HashMap::default(),
            initials: 0,
            beginnings: OnceLock::new(),
            as_given: OnceLock::new(),
        }
    }
}

impl<T: Copy> Names<T> {
    /// Adds a name. If it is taken, changes nothing and returns what it stands for.
    pub fn insert(&mut self, name: &str, value: T) -> Option<T> {
        self.beginnings.take();
        self.as_given.take();
        let loose = loose_key(name).into_bytes();
        self.initials |= loose.first().and_then(|&first| 1_u128.checked_shl(first.into())).unwrap_or(0);
        let alike = self.entries.entry(loose.into()).or_default();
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
    #[inline(always)]
    pub fn longest(&self, text: &str) -> Option<(T, usize)> {
        let bytes = text.as_bytes();
        if let Some(as_given) = self.as_given.get_or_init(|| self.list_as_given())
            && let Some(opening) = opening(bytes)
        {
            let is_next = |name: &str| {
                matches!(bytes.get(name.len()), None | Some(b' ' | b',' | b'#' | b'\'' | b':'))
                    && text.starts_with(name)
            };
            if let Some((name, value)) = as_given.get(&opening)?.iter().find(|(name, _)| is_next(name)) {
                return Some((*value, name.len()));
            }
        }
        self.longest_folded(text)
    }

    /// A quick test that every text which starts with a name passes, in quotes or not.
    #[inline]
    pub fn may_start(&self, text: &str) -> bool {
        let first = text.bytes().next().map_or(0, |byte| FOLDED_ASCII[usize::from(byte)]);
        first == 0 || self.initials >> first & 1 == 1
    }

    fn list_as_given(&self) -> Option<AsGiven<T>> {
        // For a large set, the list would take longer to make than it saves.
        let mut as_given = Some(AsGiven::default()).filter(|_| self.entries.len() <= 2_000)?;
        for (loose, alike) in &self.entries {
            let Some(opening) = loose.split(|byte| !byte.is_ascii()).next().and_then(opening) else {
                continue;
            };
            let is_whole = |name: &str| name.ends_with(char::is_alphanumeric) && !self.begins_another(name);
            let listed = as_given.entry(opening).or_default();
            listed.extend(alike.iter().filter(|(name, _)| is_whole(name)).cloned());
            // Folding is quicker than trying more than these.
            listed.truncate(32);
        }
        Some(as_given)
    }

    #[cold]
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

    /// The names that `typed` may be a typo for.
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

    #[test]
    fn the_quick_ways_find_what_folding_finds() {
        let lists = proptest::collection::vec("[abé1—æ][aB1é—,'. ]{0,10}", 1..6);
        let cases = (lists, "[ aA—\u{ad}\u{301}]?", 0..4_usize, "[ab1 ,#':.é]{0,3}");
        let (mut hits, mut misses) = (0, 0);
        crate::for_cases(1, 2_000, cases, |(list, edit, at, tail)| {
            let mut names = Names::default();
            for (index, name) in list.iter().enumerate() {
                names.insert(name.trim(), index);
            }
            for mut text in list {
                text.insert_str(text.floor_char_boundary(at), &edit);
                text += &tail;
                let found = names.longest(&text);
                assert_eq!(found, names.longest_folded(&text), "{text}");
                assert!(found.is_none() || names.may_start(&text), "{text}");
                *(if found.is_some() { &mut hits } else { &mut misses }) += 1;
            }
        });
        crate::assert_compared("texts that start with a name", hits, 1);
        crate::assert_compared("texts that start with none", misses, 1);
    }
}
