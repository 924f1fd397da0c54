//! Negated search terms, such as `-flying`, among the program's arguments.

use std::ffi::OsString;

use clap::{Arg, Command};

/// The arguments, with a space before each negated term of a command that takes a query.
///
/// clap would take such a term for short options; or, told to accept it, would take later options for terms.
pub fn escape(program: impl FnOnce() -> Command, arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    // Building every command is a good part of a short run, and most arguments have no single dash.
    let arguments: Vec<_> = arguments.collect();
    if !arguments
        .iter()
        .any(|argument| matches!(argument.as_encoded_bytes(), [b'-', next, ..] if *next != b'-'))
    {
        return arguments;
    }
    let mut program = program();
    program.build();
    // The first argument, the program's name, is passed over like an option's value.
    let (mut command, mut is_value) = (&program, true);
    let escape = |argument: OsString| {
        let text = argument.to_string_lossy();
        let was_value = std::mem::take(&mut is_value);
        if let Some(long) = text.strip_prefix("--") {
            is_value = command.get_arguments().any(|option| has_long(option, long) && needs_value(option));
        } else if let Some(short) = text.strip_prefix('-').filter(|short| !short.is_empty()) {
            match command.get_arguments().find(|option| has_short(option, short)) {
                Some(option) => is_value = needs_value(option) && short.chars().count() == 1,
                None if takes_query(command) && !was_value => return format!(" {text}").into(),
                None => {}
            }
        } else if let Some(subcommand) = command.find_subcommand(&*text).filter(|_| !was_value) {
            command = subcommand;
        }
        argument
    };
    arguments.into_iter().map(escape).collect()
}

fn takes_query(command: &Command) -> bool {
    command.get_positionals().any(|words| words.get_value_names().is_some_and(|names| names == ["QUERY"]))
}

fn needs_value(option: &Arg) -> bool {
    option.get_num_args().is_some_and(|values| values.min_values() > 0)
}

fn has_long(option: &Arg, typed: &str) -> bool {
    option
        .get_long()
        .into_iter()
        .chain(option.get_all_aliases().unwrap_or_default())
        .any(|long| long == typed)
}

/// `-t`, `-t2` and `-t=2` are the option, and `-tier:green` is a term.
fn has_short(option: &Arg, typed: &str) -> bool {
    let is_number = |rest: &str| rest.chars().all(|c| c.is_ascii_digit() || c == '=');
    let rest = option.get_short().and_then(|short| typed.strip_prefix(short));
    rest.is_some_and(|rest| rest.is_empty() || needs_value(option) && is_number(rest))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use crate::commands::Cli;

    #[test]
    fn only_a_querys_terms_are_escaped() {
        for (typed, terms) in [
            ("--cards search --json search -flying --reverse -kind:unit -h", &["-flying", "-kind:unit"][..]),
            ("search --sort -cost -hound", &["-hound"]),
            ("deck --home odds odds - -tier:green -t 2 -t2 -t=2", &["-tier:green"]),
            ("print search -q -flying -o a.pdf", &[]),
        ] {
            let escaped =
                super::escape(Cli::command, ["rout"].into_iter().chain(typed.split(' ')).map(Into::into));
            assert_eq!(
                Vec::from_iter(escaped.iter().filter_map(|word| word.to_str()?.strip_prefix(' '))),
                terms
            );
        }
    }
}
