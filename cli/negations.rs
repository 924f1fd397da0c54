//! Negated search terms, such as `-flying`, among the program's arguments.

use std::ffi::OsString;

/// The arguments, with a space before each negated term of a command that takes a query.
///
/// clap would take it for options; or, told to accept it, would take later options for terms too.
pub fn shield(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    // The command is the first words that are no option's value.
    let (mut words, mut is_value) = (Vec::new(), true);
    arguments.map(move |argument| {
        let text = argument.to_string_lossy().into_owned();
        let is_long = text.starts_with("--");
        let was_value = std::mem::replace(&mut is_value, is_long && !text.contains('=') && text != "--json");
        let is_turn = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == '=') == "-t";
        let is_term = match &words[..] {
            [search, ..] if search == "search" => true,
            [deck, odds, ..] if deck == "deck" && odds == "odds" => !is_turn,
            _ => false,
        };
        if is_term && text.starts_with('-') && !is_long && !matches!(&*text, "-" | "-h") {
            return format!(" {text}").into();
        }
        if !is_long && !was_value {
            words.push(text);
        }
        argument
    })
}
