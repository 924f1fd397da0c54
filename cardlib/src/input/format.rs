//! The top of a log: its title, and the line that says which game it is of.

use std::path::Path;

use super::limits::LOG_LINES;
use super::{Cursor, Source, nearest};
use crate::report::{Diagnostic, Ruleset};

const GAMES: [(&str, Ruleset); 2] = [("rout", Ruleset::Rout), ("pursuit", Ruleset::Pursuit)];

impl Ruleset {
    /// The game that a file's ending stands for.
    pub fn of_file(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        GAMES.into_iter().find(|(word, _)| ending.eq_ignore_ascii_case(word)).map(|(_, game)| game)
    }

    /// The game of a log: by its first line (a title aside), else its file's ending, else its header.
    pub fn of_log(log: &Source) -> Self {
        let top = || log.lines().take(LOG_LINES).map(Cursor::new).filter(|line| !line.is_done()).take(10);
        let by_header =
            |mut line: Cursor<'_>| line.one_of(&[("player", Self::Rout), ("army", Self::Pursuit)]);
        (top().find_map(|line| format_line(line).map(|(game, _)| game)))
            .or_else(|| Self::of_file(Path::new(log.name())))
            .or_else(|| top().find_map(by_header))
            .unwrap_or(Self::Rout)
    }
}

fn format_line(mut line: Cursor<'_>) -> Option<(Ruleset, u32)> {
    let found = (line.one_of(&GAMES)?, line.number()?);
    line.is_done().then_some(found)
}

/// Whether this is a `rout 1` or `pursuit 1` line. One of another game or format is a fault.
pub(crate) fn read_format(line: Cursor<'_>, game: Ruleset) -> Result<bool, Diagnostic> {
    match format_line(line) {
        None => Ok(false),
        Some((named, 1)) if named == game => Ok(true),
        Some((named, format)) if named == game => {
            let fault =
                Diagnostic::error(format!("this log is in format {format}, and this program reads format 1"));
            Err(fault.at(line.place()).hint("a newer rout may read it"))
        }
        Some(_) => Err(Diagnostic::error("this line names the other game").at(line.place())),
    }
}

/// Whether a line that could not be read, and stands above every line that could, is a title.
///
/// `next` is the first line that could be read. Above a format line anything is a title. Without one, a line
/// that starts like one of the header's `words` is a mistyped header line, and must not be skipped.
pub(crate) fn is_title<T>(line: Cursor<'_>, next: Cursor<'_>, words: &[(&str, T)]) -> bool {
    let like_header = !nearest(line.peek(), words.iter().map(|(word, _)| *word)).is_empty();
    format_line(line).is_none() && (format_line(next).is_some() || !like_header)
}
