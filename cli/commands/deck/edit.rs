//! `rout deck new`, `add`, `remove` and `fill`: the commands that write a deck file.

use std::path::{Path, PathBuf};

use cardlib::card::{CardSet, Origin, Pin};
use cardlib::deck::{Deck, Draft, Format};
use cardlib::house::House;
use cardlib::input::read_bytes;
use cardlib::report::{Diagnostic, Faults, Place};
use serde_json::json;

use super::{check, export};
use crate::columns::line;
use crate::files::{self, EditLock};
use crate::jobs::Context;
use crate::output::{self, Outcome};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  rout deck new mine.deck --faction forge --name 'Tank Rush'
  rout deck new mine.deck --from starter:gale")]
pub struct NewArgs {
    /// The file to make
    file: PathBuf,
    /// What the deck is called
    #[arg(long)]
    name: Option<String>,
    /// Its faction, for `fill` to choose from
    #[arg(long, conflicts_with = "from")]
    faction: Option<String>,
    /// Start with the cards of this deck
    #[arg(long, value_name = "DECK")]
    from: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  rout deck add mine.deck 4 Boiler Tank
  rout deck add mine.deck 'Stoker x2' 'Old Thunder'")]
pub struct AddArgs {
    /// The deck file, or - to read standard input and write standard output
    file: PathBuf,
    /// Names, each with a count before it or `xN` after it if more than one copy is meant
    #[arg(required = true, value_name = "CARD")]
    words: Vec<String>,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  rout deck remove mine.deck 2 Boiler Tank
  rout deck remove mine.deck Stoker --all")]
pub struct RemoveArgs {
    #[command(flatten)]
    what: AddArgs,
    /// Remove every copy of each
    #[arg(long)]
    all: bool,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  rout deck fill mine.deck
  rout deck fill empty.deck --faction veil --dry-run")]
pub struct FillArgs {
    /// The deck file, or - to read standard input and write standard output
    file: PathBuf,
    /// The faction, if the list does not show it
    #[arg(long)]
    faction: Option<String>,
    /// Say what would be added, and write nothing
    #[arg(long)]
    dry_run: bool,
}

/// Names, with the copies added or, below 0, removed.
type Changes = Vec<(String, i64)>;

pub fn new(args: NewArgs, context: &Context) -> Result<Outcome, Faults> {
    let (file, house) = (args.file.display().to_string(), context.house()?);
    let is_plain_file = args.file != Path::new("-") && (args.file.is_file() || !args.file.exists());
    let _lock = is_plain_file.then(|| EditLock::take(&args.file)).transpose()?;
    if args.file.exists() && !args.force {
        let fault = Diagnostic::error(format!("{file} already exists")).at(Place::in_file(file));
        return Err(fault.hint("choose another name, or give --force to replace it").into());
    }
    if !is_for_text(&args.file) {
        let fault =
            Diagnostic::error(format!("a new deck is a text list, and {file} is named as something else"));
        return Err(fault.hint("end its name in .deck; `rout deck export` writes the other forms").into());
    }
    let (deck, cards, mut pin) = match &args.from {
        Some(from) => {
            let (source, cards) = context.list(from)?;
            (Deck::read(&source, &cards)?, cards, export::moved_pin(Deck::pin(&source), from, &args.file))
        }
        None => (Deck::default(), context.cards()?, None),
    };
    // A copy of a built-in deck follows the cards in use, as long as they hold it.
    let in_use = context.cards().ok();
    let holds = |cards: &CardSet| deck.listing(cards).iter().all(|line| line.card.is_some());
    if pin == Some(Pin::Cards("starter".into())) && in_use.is_some_and(|cards| holds(&cards)) {
        pin = None;
    }
    if let (Some(_), Origin::Revision { number, hash }) = (context.options.revision, cards.origin()) {
        pin = Some(Pin::Revision { number: *number, hash: Some(hash.clone()) });
    }
    let name = args.name.as_deref().or(deck.name());
    let mut draft = Draft::new(&file, name, args.faction.as_deref(), pin.as_ref(), &cards)?;
    for listed in deck.listing(&cards) {
        draft.add(listed.name, listed.count)?;
    }
    if args.file != Path::new("-") || !context.options.json {
        files::write(&args.file, draft.text().as_bytes())?;
    }
    report(&args.file, &draft, &[], &cards, &house, context.options.json);
    Ok(Outcome::Done)
}

pub fn add(args: AddArgs, context: &Context) -> Result<Outcome, Faults> {
    edit(&args.file, true, context, |draft, cards, _| {
        each(draft, &args.words, cards, |draft, name, copies| draft.add(name, copies).map(|()| copies.into()))
    })
}

pub fn remove(args: RemoveArgs, context: &Context) -> Result<Outcome, Faults> {
    edit(&args.what.file, true, context, |draft, cards, _| {
        each(draft, &args.what.words, cards, |draft, name, copies| {
            let copies = if args.all { draft.copies(name).max(1) } else { copies };
            draft.remove(name, copies).map(|()| -i64::from(copies))
        })
    })
}

pub fn fill(args: FillArgs, context: &Context) -> Result<Outcome, Faults> {
    edit(&args.file, !args.dry_run, context, |draft, _, house| {
        let added = draft.fill(args.faction.as_deref(), house)?;
        Ok(added.into_iter().map(|(name, copies)| (name, copies.into())).collect())
    })
}

/// Makes a change for each card that `words` name, and gathers the faults of all.
fn each(
    draft: &mut Draft<'_>,
    words: &[String],
    cards: &CardSet,
    change: impl Fn(&mut Draft<'_>, &str, u32) -> Result<i64, Faults>,
) -> Result<Changes, Faults> {
    let (mut changes, mut faults) = (Vec::new(), Vec::new());
    for (name, copies) in Deck::items(words, cards)? {
        match change(draft, &name, copies) {
            Ok(copies) => changes.push((name, copies)),
            Err(more) => faults.extend(more),
        }
    }
    if faults.is_empty() { Ok(changes) } else { Err(faults.into_iter().collect()) }
}

fn edit(
    file: &Path,
    write: bool,
    context: &Context,
    change: impl FnOnce(&mut Draft<'_>, &CardSet, &House) -> Result<Changes, Faults>,
) -> Result<Outcome, Faults> {
    let (house, name) = (context.house()?, file.display().to_string());
    let _lock = (write && file.is_file()).then(|| EditLock::take(file)).transpose()?;
    let (source, cards) = context.list(file)?;
    let saved = if file.is_file() { read_bytes(file)? } else { Vec::new() };
    if file != "-"
        && (!file.is_file()
            || !is_for_text(file)
            || is_of_another_kind(file)
            || saved.starts_with(b"PK\x03\x04"))
    {
        let fault =
            Diagnostic::error("only a text list in a file can be edited").at(Place::in_file(source.name()));
        return Err(fault.hint(format!("make one with `rout deck new mine.deck --from {name}`")).into());
    }
    let mut draft = Draft::open(source, &cards)?;
    let changes = change(&mut draft, &cards, &house)?;
    if write && (file == "-" && !context.options.json || file != "-" && !changes.is_empty()) {
        files::write(file, &saved_like(&saved, draft.text()))?;
    }
    report(file, &draft, &changes, &cards, &house, context.options.json);
    if !write {
        output::status("nothing was written");
    }
    Ok(Outcome::Done)
}

/// Any text reads as a list of unknown names, so an edit would write into cards, house rules or a log.
fn is_of_another_kind(file: &Path) -> bool {
    let target = files::target_of(file);
    let has_ending =
        |known: &&str| target.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(known));
    !is_for_text(&target)
        || ["toml", "rout", "pursuit", "svg"].iter().any(has_ending)
        || !has_ending(&"deck") && CardSet::read(std::slice::from_ref(&target)).is_ok()
}

fn is_for_text(file: &Path) -> bool {
    let is_sheet = file
        .extension()
        .is_some_and(|ending| ["xlsx", "ods", "tsv"].iter().any(|sheet| ending.eq_ignore_ascii_case(sheet)));
    !is_sheet && Format::of_file(file).is_none_or(|format| matches!(format, Format::Text | Format::Markdown))
}

/// Text with the line ends and byte-order mark that its file had. Other encodings become UTF-8.
fn saved_like(old: &[u8], text: &str) -> Vec<u8> {
    let text =
        if old.contains(&b'\r') && old.contains(&b'\n') { text.replace('\n', "\r\n") } else { text.into() };
    let marked = format!("\u{feff}{text}");
    match old {
        [0xff, 0xfe, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => marked.into(),
        _ => text.into(),
    }
}

/// Says what changed, and what the deck still lacks.
fn report(
    file: &Path,
    draft: &Draft<'_>,
    changes: &[(String, i64)],
    cards: &CardSet,
    house: &House,
    as_json: bool,
) {
    let check = draft.deck().check(cards, house);
    if as_json {
        let changes: Vec<_> = changes.iter().map(|(name, by)| json!({"name": name, "change": by})).collect();
        let own = json!({"file": file.display().to_string(), "changes": changes, "text": draft.text()});
        return output::json(&check::joined(own, check::fields(draft.deck(), &check, cards, house)));
    }
    let mut lines: Vec<_> = changes.iter().map(|(name, by)| line(format!("{by:+} {name}"))).collect();
    lines.extend(check::to_do(&check));
    lines.push(format!("{}: {}", line(file.display()), check::summary(draft.deck(), &check, cards, house)));
    // Standard output may hold the list itself.
    if file == "-" { output::status(lines.join("\n")) } else { output::print(lines.join("\n")) }
}
