//! English for messages.

use std::fmt::Display;

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>, joiner: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {joiner} {last}", items.join(", ")) }
}

/// `1 card`, `2 cards`, `2 copies`.
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    match (number.to_string(), noun.strip_suffix('y')) {
        (one, _) if one == "1" => format!("1 {noun}"),
        (many, Some(stem)) if !stem.ends_with(['a', 'e', 'o']) => format!("{many} {stem}ies"),
        (many, _) => format!("{many} {noun}s"),
    }
}

/// Breaks a text at spaces into lines of about `width` characters.
pub(crate) fn wrap(text: &str, width: usize) -> String {
    let (mut wrapped, mut used) = (String::new(), 0);
    for word in text.split(' ') {
        let length = word.chars().count();
        if used > 0 {
            let fits = used + length <= width;
            wrapped.push(if fits { ' ' } else { '\n' });
            used *= usize::from(fits);
        }
        wrapped += word;
        used += length + 1;
    }
    wrapped
}
