//! `rout print`.

mod args;

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use cardlib::input::Watch;
use cardlib::print::{Backs, Export, Options, Pdf};
use cardlib::report::{Diagnostic, Faults, Place, printable};
use serde_json::json;

pub use self::args::Args;
use crate::jobs::print::PrintPlan;
use crate::jobs::{Context, FileKind, offset};
use crate::output::{self, Outcome, count};
use crate::{files, templates};

/// Fewer cards than this are done before a progress bar could be read.
const LEAST_FOR_PROGRESS_BAR: usize = 20;
/// How often `--watch` looks at the files.
const POLL: Duration = Duration::from_millis(250);

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    check_output(&args, context)?;
    let mut options = args.options();
    options.offset = match args.offset {
        Some(offset) => offset,
        None if options.backs == Backs::Duplex || args.calibrate => {
            let (offset, note) = offset::remembered(&context.options)?;
            note.iter().for_each(output::warn);
            offset
        }
        None => options.offset,
    };
    let mut to_remember = args.offset;
    let mut once = |context: &Context, watched: Option<&mut Watch>| {
        let outcome = print(&args, &options, context, watched)?;
        if let Some(offset) = to_remember.take_if(|_| outcome == Outcome::Done) {
            output::warn(&offset::remember(offset, &context.options));
        }
        Ok(outcome)
    };
    if !args.watch {
        return once(context, None);
    }
    let mut watched = Watch::ignoring(&args.output);
    let named = args.decks.iter().chain(&context.options.cards).chain(&args.template).chain(&args.font);
    named.chain(&context.options.house).for_each(|path| watched.add(path));
    if context.options.cards.is_empty() {
        // An import changes the stored catalogue.
        context.options.home().iter().for_each(|home| watched.add(home));
        let note = Diagnostic::note("edits to card files are printed once they are imported");
        output::warn(&note.hint("to print them as they are saved, name them with --cards"));
    }
    loop {
        // A new context reads the cards again.
        if let Err(faults) = once(&context.reopened(), Some(&mut watched)) {
            output::unreadable(&faults, context.options.json);
        }
        output::status("watching for changes; press Ctrl-C to stop");
        wait_for_change(&mut watched);
    }
}

/// Returns once something has changed and then stood still, so that no half-saved file is read.
fn wait_for_change(watched: &mut Watch) {
    let mut changes = std::iter::repeat_with(|| {
        std::thread::sleep(POLL);
        watched.update()
    });
    changes.find(|&has_changed| has_changed);
    changes.find(|&has_changed| !has_changed);
}

/// A slip such as `-o my.deck` must not cost the deck.
fn check_output(args: &Args, context: &Context) -> Result<(), Faults> {
    let path = &args.output;
    let ending = path.extension().map(|ending| ending.to_string_lossy().to_lowercase());
    let (why, hint) = match (args.is_export(), ending.as_deref()) {
        (true, _) if path == "-" || path.is_file() => {
            ("pictures go into a folder", "give -o a folder's name")
        }
        (false, _) if path == "-" && (context.options.json || args.watch) => {
            ("standard output cannot hold the PDF with --json or --watch", "give -o a file's name")
        }
        (false, _) if path.is_dir() => ("it is a folder", "give -o a file's name, or add --png for pictures"),
        (false, Some(ending)) if ending != "pdf" && (path.is_file() && !args.force || ending == "png") => {
            ("its name does not end in .pdf", "name a .pdf file, or a folder with --png for pictures")
        }
        _ => return Ok(()),
    };
    let name = path.display().to_string();
    Err(Diagnostic::error(format!("cannot print to {name}: {why}"))
        .at(Place::in_file(name))
        .hint(hint)
        .into())
}

enum Product<'a> {
    Pdf(Pdf),
    Export(Export<'a>),
    Nothing,
}

fn print(
    args: &Args,
    options: &Options,
    context: &Context,
    watched: Option<&mut Watch>,
) -> Result<Outcome, Faults> {
    let printer = || templates::printer(args.template.as_deref(), &args.font);
    if args.calibrate {
        return deliver(&Product::Pdf(printer()?.calibration(options)?), None, args, context);
    }
    let selection = args.selection();
    let (printer, plan) = match rayon::join(printer, || PrintPlan::read(&selection, context)) {
        (Ok(printer), Ok(plan)) => (printer, plan),
        (printer, plan) => return Err(printer.err().into_iter().chain(plan.err()).flatten().collect()),
    };
    context.note_read(printer.files(&plan.set.cards));
    if let Some(watched) = watched {
        printer.files(&plan.set.cards).for_each(|file| watched.add(file));
        // A deck may name its own card files.
        plan.set.source.paths().iter().for_each(|path| watched.add(path));
    }
    plan.warnings.iter().for_each(output::warn);

    let bar = output::progress("cards", 0);
    let report = |what: &'static str, done: usize, total: usize| {
        if total >= LEAST_FOR_PROGRESS_BAR && !bar.is_hidden() {
            bar.set_message(what);
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            if done == total {
                bar.finish_and_clear();
                bar.reset();
            }
        }
    };
    let Some(mut job) = plan.job(&printer) else {
        return deliver(&Product::Nothing, Some(&plan), args, context);
    };
    job.on_progress(&report);
    let product = if args.tts {
        let address = args.tts_url.clone().unwrap_or_else(|| file_url(&args.output));
        Product::Export(printer.tabletop(&job, options, &address)?)
    } else if args.is_export() {
        Product::Export(printer.pictures(&job, options)?)
    } else {
        Product::Pdf(printer.pdf(&job, options)?)
    };
    deliver(&product, Some(&plan), args, context)
}

fn deliver(
    product: &Product<'_>,
    plan: Option<&PrintPlan<'_>>,
    args: &Args,
    context: &Context,
) -> Result<Outcome, Faults> {
    let path = &args.output;
    let warnings = match product {
        Product::Pdf(pdf) => pdf.warnings(),
        Product::Export(export) => export.warnings(),
        Product::Nothing => &[],
    };
    warnings.iter().for_each(output::warn);
    let refused = args.strict && !warnings.is_empty();
    let (name, origin) = (path.display(), plan.map(|plan| plan.set.cards.origin().to_string()));
    let from = origin.as_ref().map(|origin| format!(", from {origin}")).unwrap_or_default();
    let (summary, mut result) = match product {
        _ if refused => {
            let message =
                format!("{name} was not written: --strict, and {}", count(warnings.len(), "warning"));
            output::warn(&Diagnostic::error(message));
            (None, json!({"written": false}))
        }
        Product::Nothing => {
            let summary = format!("No card has changed, so {name} was not written");
            (Some(summary), json!({"written": false, "cards": 0}))
        }
        Product::Pdf(pdf) => {
            if !args.force {
                context.check_overwrite([path], FileKind::Pdf)?;
            }
            files::write(path, pdf.bytes())?;
            let what =
                if args.calibrate { "the calibration sheet".into() } else { count(pdf.cards(), "card") };
            let summary = format!("Wrote {name}: {what} on {}{from}", count(pdf.pages(), "page"));
            (
                Some(summary).filter(|_| path != "-"),
                json!({"written": true, "cards": pdf.cards(), "pages": pdf.pages()}),
            )
        }
        Product::Export(export) => {
            if !args.force {
                context
                    .check_overwrite(export.names().map(|name| path.join(name)), FileKind::PictureExport)?;
            }
            write_folder(export, path)?;
            let names: Vec<_> = export.names().collect();
            (
                Some(format!("Wrote {name}: {}{from}", count(names.len(), "file"))),
                json!({"written": true, "files": names}),
            )
        }
    };
    if context.options.json {
        let about_decks = plan.into_iter().flat_map(|plan| &plan.warnings);
        (result["output"], result["origin"]) = (json!(name.to_string()), json!(origin));
        result["warnings"] = json!(Vec::from_iter(about_decks.chain(warnings)));
        output::json(&result);
    } else if let Some(summary) = summary {
        output::print(printable(&summary));
    }
    Ok(if refused { Outcome::Illegal } else { Outcome::Done })
}

/// The files are all made before any replaces an earlier one.
fn write_folder(export: &Export<'_>, folder: &Path) -> Result<(), Faults> {
    let name = folder.display().to_string();
    let fault = |cause: std::io::Error| {
        Diagnostic::error(format!("cannot write to the folder {name}: {}", cause.kind()))
            .at(Place::in_file(name.clone()))
    };
    std::fs::create_dir_all(folder).map_err(fault)?;
    let staging = tempfile::Builder::new().prefix(".rout-").tempdir_in(folder).map_err(fault)?;
    export.write(|file, bytes| Ok(std::fs::write(staging.path().join(file), bytes).map_err(fault)?))?;
    Ok(export
        .names()
        .try_for_each(|file| std::fs::rename(staging.path().join(file), folder.join(file)))
        .map_err(fault)?)
}

fn file_url(folder: &Path) -> String {
    let path = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    let mut url = String::from("file:///");
    for byte in path.to_string_lossy().replace('\\', "/").trim_start_matches('/').bytes() {
        if byte.is_ascii_alphanumeric() || b"/:-._~".contains(&byte) {
            url.push(byte.into());
        } else {
            let _ = write!(url, "%{byte:02X}");
        }
    }
    url
}
