//! `rout deck check`

use std::path::{Path, PathBuf};

use anstyle::AnsiColor;
use cardlib::card::CardSet;
use cardlib::deck::{Check, Deck, Size};
use cardlib::house::House;
use cardlib::input::walk;
use cardlib::report::{Diagnostic, Faults, Verdict};
use serde_json::{Value, json};

use crate::columns::line;
use crate::jobs::decks::LIST_ENDINGS;
use crate::jobs::{Context, FileKind};
use crate::limits;
use crate::output::{self, Outcome, Unreadable};

const EXAMPLES: &str = "\
Examples:
  rout deck check starter:forge
  rout deck check decks --json
  rout deck check mine.csv --house club.toml";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Deck files, folders of them, spreadsheets, share codes, starter:NAME, or - for standard input
    #[arg(required = true, value_name = "DECK")]
    decks: Vec<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let (house, as_json) = (context.house()?, context.options.json);
    let mut outcomes = Vec::new();
    let is_several = args.decks.len() > 1 || args.decks.iter().any(|path| path.is_dir());
    let lists = args.decks.iter().map(|path| lists_in(path)).collect::<Result<Vec<_>, _>>()?;
    for path in lists.iter().flatten() {
        let file = path.display().to_string();
        let prefix = if is_several { format!("{}: ", line(&file)) } else { String::new() };
        let (outcome, fields) =
            match if is_several { context.open_list(path) } else { context.open_list_alone(path) } {
                Ok(list) => {
                    let (check, deck, cards) =
                        (context.check_list(&list)?, list.deck, list.set.cards.clone());
                    if !as_json {
                        findings(&check);
                        output::print(format!("{prefix}{}", summary(&deck, &check, &cards, &house)));
                    }
                    (check.verdict.into(), fields(&deck, &check, &cards, &house))
                }
                Err(faults) => {
                    if !as_json && !prefix.is_empty() {
                        output::print(format!("{prefix}unreadable"));
                    }
                    (output::unreadable(&faults, false), json!(Unreadable::new(faults)))
                }
            };
        if as_json {
            output::json(&joined(json!({"file": file}), fields));
        }
        outcomes.push(outcome);
    }
    if is_several && !as_json {
        let legal = outcomes.iter().filter(|&&outcome| outcome == Outcome::Done).count();
        output::status(format!("{legal} of {} legal", output::count(outcomes.len() as u64, "deck")));
    }
    Ok(outcomes.into_iter().max().unwrap_or(Outcome::Done))
}

/// The deck lists in a folder and those inside it, or else the path itself. Card files and a README are passed over.
fn lists_in(path: &Path) -> Result<Vec<PathBuf>, Faults> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut lists = Vec::new();
    for file in walk(path, limits::WALKED_FILES) {
        let file = file.map_err(|(path, cause)| {
            Diagnostic::error(format!("cannot read {}: {}", path.display(), cause.kind()))
        })?;
        let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_readme = file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
        if ending == "deck"
            || LIST_ENDINGS.contains(&&*ending) && !is_readme && !FileKind::Cards.describes(&file)
        {
            lists.push(file);
        }
    }
    lists.sort();
    let fault = || Diagnostic::error(format!("the folder {} holds no deck list", path.display())).into();
    if lists.is_empty() { Err(fault()) } else { Ok(lists) }
}

/// The fields of two JSON objects as one.
pub fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

/// A verdict as JSON, with what it rests on.
pub fn fields(deck: &Deck, check: &Check, cards: &CardSet, house: &House) -> Value {
    let house: Vec<_> = house.changes().iter().map(ToString::to_string).collect();
    joined(json!(check), json!({"name": deck.name(), "cards": cards.origin().to_string(), "house": house}))
}

/// The violations, which are the result, and then the warnings and notes.
fn findings(check: &Check) {
    for violation in &check.violations {
        output::print(violation.render(output::style()) + "\n");
    }
    for remark in check.warnings.iter().chain(&check.notes) {
        output::warn(remark);
        output::status("");
    }
}

/// The verdict in one line, with the cards and house rules that it rests on.
pub fn summary(deck: &Deck, check: &Check, cards: &CardSet, house: &House) -> String {
    let colour = if check.verdict == Verdict::Legal { AnsiColor::Green } else { AnsiColor::Red };
    let style = colour.on_default().bold();
    let mut parts: Vec<_> =
        deck.name().into_iter().chain(check.faction.as_deref()).map(str::to_owned).collect();
    parts.extend(check.sizes.iter().map(ToString::to_string));
    let mut basis = vec![format!("cards: {}", cards.origin())];
    basis.extend(house.changes().iter().map(|setting| format!("house {setting}")));
    let text = format!("{} ({})", parts.join(", "), basis.join("; "));
    format!("{style}{}{style:#}: {}", check.verdict, line(text))
}

/// What is still missing or wrong, in brief.
pub fn to_do(check: &Check) -> Vec<String> {
    let brief = |(found, word): (&Diagnostic, &str)| {
        let at = found.place().line().map(|number| format!("line {number}: ")).unwrap_or_default();
        let mend = found.hints().first().map(|hint| format!("; {hint}")).unwrap_or_default();
        format!("{word}: {}", line(format!("{at}{}{mend}", found.message())))
    };
    // A wrong count is told in fewer words, with what would mend it.
    let is_count = |found: &&Diagnostic| found.rule().is_some_and(|rule| rule.id.ends_with("-count"));
    let missing: Vec<_> = check.sizes.iter().filter_map(Size::missing).collect();
    let is_over = check.sizes.iter().any(|size| size.found > size.required);
    let is_short = !is_over && check.violations.iter().any(|found| is_count(&found));
    let short =
        is_short.then(|| format!("to do: add {}; `rout deck fill` can choose them", missing.join(", ")));
    let violations =
        check.violations.iter().filter(|found| !is_short || !is_count(found)).map(|found| (found, "to do"));
    let warnings = check.warnings.iter().map(|found| (found, "warning"));
    let notes = check.notes.iter().map(|found| (found, "note"));
    short.into_iter().chain(violations.chain(warnings).chain(notes).map(brief)).collect()
}

/// Says how doubtful lines of a list were read, and warns if the deck may not be played.
pub fn warn_of_doubts(deck: &Deck, cards: &CardSet, house: &House) {
    let check = deck.check(cards, house);
    check.notes.iter().for_each(output::warn);
    if let Some(first) = check.violations.first() {
        let warning = Diagnostic::warning(format!("this deck is illegal: {}", first.message()));
        output::warn(&warning.hint("`rout deck check` lists every problem"));
    }
}
