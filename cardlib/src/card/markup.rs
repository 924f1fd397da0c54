//! Line breaks, bold and italics in a card's words.
//!
//! Files may write them as other card tools do: `\n`, HTML, BBCode or Markdown. A card holds them in one form:
//! real line breaks, `**bold**` and `*italic*`.

use std::ops::Range;

const BOLD: &str = "**";
const ITALIC: &str = "*";
/// Longer than any tag or entity that is read.
const TAG_BYTES: usize = 200;
/// An entity may stand for a tag, as in `&lt;br&gt;`, so a text takes several passes.
const PASSES: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Emphasis {
    Bold,
    Italic,
}

enum Tag {
    LineBreak,
    Emphasis(&'static str),
    /// A colour, size or font, which is the template's to choose.
    Ignored,
}

/// A text with its markup in the form that cards hold. Anything that is not known as markup is kept.
pub(crate) fn normalise(mut text: String) -> String {
    for _ in 0..PASSES {
        match text.contains(['\\', '<', '[', '&']).then(|| convert(&text)) {
            Some(converted) if converted != text => text = converted.trim().to_owned(),
            _ => break,
        }
    }
    text
}

fn convert(text: &str) -> String {
    let (mut done, mut rest) = (String::new(), text);
    // The outermost open emphasis: its marker, and where its words start in `done`.
    let mut open: Option<(&str, usize)> = None;
    let mut close_bbcode = false;
    while let Some(first) = rest.chars().next() {
        let line_break = [r"\\n", r"\r\n", r"\n"].into_iter().find(|escape| rest.starts_with(escape));
        let length = if let Some(escape) = line_break {
            done.truncate(done.trim_end_matches(' ').len().max(open.map_or(0, |(_, start)| start)));
            done.push('\n');
            rest.len() - rest[escape.len()..].trim_start_matches(' ').len()
        } else if let Some((tag, is_closing, length)) = tag(rest, close_bbcode) {
            match (tag, open) {
                (Tag::LineBreak, _) if !done.ends_with('\n') => done.push('\n'),
                (Tag::Emphasis(marker), None) if !is_closing => {
                    (open, close_bbcode) = (Some((marker, done.len())), first == '[');
                }
                (Tag::Emphasis(marker), Some((opened, start))) if is_closing && marker == opened => {
                    enclose(&mut done, start, marker);
                    open = None;
                }
                _ => {}
            }
            length
        } else if let Some((decoded, length)) = entity(rest) {
            done.push_str(&decoded);
            length
        } else {
            done.push(first);
            first.len_utf8()
        };
        rest = &rest[length..];
    }
    if let Some((marker, start)) = open {
        enclose(&mut done, start, marker);
    }
    done
}

/// Puts markers round the words from `start` on, inside any space at their ends.
fn enclose(text: &mut String, start: usize, marker: &str) {
    let (from, to) = (text.len() - text[start..].trim_start().len(), text.trim_end().len());
    if from < to {
        text.insert_str(to, marker);
        text.insert_str(from, marker);
    }
}

/// The tag that `text` starts with, whether it is a closing one, and its length.
fn tag(text: &str, in_bbcode: bool) -> Option<(Tag, bool, usize)> {
    let end = match text.chars().next()? {
        '<' => '>',
        '[' => ']',
        _ => return None,
    };
    let (inside, _) = text[1..text.floor_char_boundary(TAG_BYTES)].split_once(end)?;
    let (is_closing, body) = inside.strip_prefix('/').map_or((false, inside), |body| (true, body));
    let (name, attributes) =
        body.split_at(body.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(body.len()));
    let (name, is_bare) = (name.to_ascii_lowercase(), attributes.trim_matches([' ', '/']).is_empty());
    // Many games write a symbol as `[b]`, so BBCode counts only if it is closed.
    let is_closed = || text.contains(&format!("[/{}]", &body[..name.len()]));
    if !is_bare && !attributes.contains('=')
        || end == ']' && name != "br" && !(is_closing && in_bbcode) && !is_closed()
    {
        return None;
    }
    let tag = match &*name {
        "br" | "p" | "div" | "li" | "hr" => Tag::LineBreak,
        "b" | "strong" => Tag::Emphasis(BOLD),
        "i" | "em" => Tag::Emphasis(ITALIC),
        "u" | "span" | "font" | "color" | "size" | "small" | "center" | "nobr" | "ul" | "ol" => Tag::Ignored,
        _ => return None,
    };
    Some((tag, is_closing, inside.len() + 2))
}

/// What the HTML entity that `text` starts with stands for, and its length.
fn entity(text: &str) -> Option<(String, usize)> {
    let name = text.strip_prefix('&')?;
    let length =
        name.bytes().take(TAG_BYTES).take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'#').count();
    let whole = name[length..].starts_with(';').then(|| &text[..length + 2])?;
    let decoded = if whole == "&apos;" { "'".into() } else { htmlescape::decode_html(whole).ok()? };
    let is_visible = !decoded.contains(|c: char| c.is_control() && c != '\n' || c == '\u{feff}');
    is_visible.then_some((decoded, whole.len()))
}

/// A card's words without the markers of emphasis, and the stretches of them that are emphasised.
///
/// A star that has no partner, or stands between spaces or digits, is the card's own.
pub(crate) fn split_emphasis(text: &str) -> (String, Vec<(Range<usize>, Emphasis)>) {
    let (mut plain, mut spans, mut rest) = (String::new(), Vec::new(), text);
    while let Some(star) = rest.find('*') {
        plain.push_str(&rest[..star]);
        let after = rest[star..].trim_start_matches('*');
        let marker = &rest[star..rest.len() - after.len()];
        let is_in_word = marker == ITALIC && plain.ends_with(char::is_alphanumeric);
        let words = closing(after, marker).filter(|_| !is_in_word).map(|end| &after[..end]);
        let Some(words) = words else {
            plain.push_str(marker);
            rest = after;
            continue;
        };
        let start = plain.len();
        plain.push_str(&split_emphasis(words).0);
        spans.push((start..plain.len(), if marker == ITALIC { Emphasis::Italic } else { Emphasis::Bold }));
        rest = &after[words.len() + marker.len()..];
    }
    plain.push_str(rest);
    (plain, spans)
}

/// Where the marker is that closes an emphasis whose words start `text`.
fn closing(text: &str, marker: &str) -> Option<usize> {
    if marker.len() > BOLD.len() + ITALIC.len() || text.starts_with(char::is_whitespace) {
        return None;
    }
    let is_whole =
        |&at: &usize| marker != ITALIC || !text[..at].ends_with('*') && !text[at + 1..].starts_with('*');
    let end = text.match_indices(marker).map(|(at, _)| at).find(is_whole)?;
    let (words, after) = (&text[..end], &text[end + marker.len()..]);
    let is_sum = marker == ITALIC
        && (!words.contains(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric));
    (!words.ends_with(char::is_whitespace) && !is_sum).then_some(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_becomes_the_same() {
        for (typed, held) in [
            (r"One.\nTwo. \n Three.\r\nFour.\\nFive.", "One.\nTwo.\nThree.\nFour.\nFive."),
            ("One.<br>Two.<BR />Three.[br]Four.&lt;br&gt;Five.", "One.\nTwo.\nThree.\nFour.\nFive."),
            ("<p>One.</p><p class=\"x\">Two.</p>", "One.\nTwo."),
            ("<b>Unique. </b>Go <EM>now</EM>.", "**Unique.** Go *now*."),
            ("[b]Unique.[/b] <strong>Manage <i>1</i>.", "**Unique.** **Manage 1.**"),
            ("<color=#f00>Red</color> &amp; <span style='x'>blue</span>&#33;<b></b>", "Red & blue!"),
        ] {
            assert_eq!(normalise(typed.into()), held);
        }
    }

    #[test]
    fn what_is_not_markup_is_kept() {
        for text in
            ["If a <b or c> d", "cost <3 or >5", "Pay [b] or [i].", "<tap>: R&D; A&b", r"a\b", "<s>2</s>"]
        {
            assert_eq!(normalise(text.into()), text);
        }
        for text in ["2*X and 3*Y", "a * b * c", "*/*", "Note*", "** x **", "*****", "*one **"] {
            assert_eq!(split_emphasis(text), (text.into(), Vec::new()));
        }
    }

    #[test]
    fn emphasis_is_found_without_its_markers() {
        let spans = vec![(0..7, Emphasis::Bold), (8..15, Emphasis::Italic), (16..17, Emphasis::Bold)];
        assert_eq!(split_emphasis("**Unique.** *a **b** one* ***c***"), ("Unique. a b one c".into(), spans));
    }

    #[test]
    fn a_normalised_text_stays_as_it_is() {
        let texts = r"(</?[bip]>|\[/?[bi]\]|<br>|\\n|&amp;|&lt;|&#x?[0-9]{0,8};|[ *<>\\&;né\n]){0,12}";
        let mut changed = 0;
        crate::for_cases(1, 2_000, texts, |text| {
            let once = normalise(text.clone());
            assert_eq!(normalise(once.clone()), once);
            let (plain, spans) = split_emphasis(&once);
            assert!(spans.into_iter().all(|(span, _)| plain.get(span).is_some()));
            changed += usize::from(once != text);
        });
        crate::assert_compared("texts with markup", changed, 1_000);
    }
}
