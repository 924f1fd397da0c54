//! The cards, house rules and template as they are now. They are read again when their files change.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use cardlib::catalog::{Catalog, Listing};
use cardlib::input::Watch;
use cardlib::print::Printer;
use cardlib::report::{Diagnostic, Faults};

use crate::jobs::{Context, Front, ServedFolder};
use crate::options::Options;
use crate::templates;

/// A look at the files that takes longer than this is not repeated for every request.
const SLOW_CHECK: Duration = Duration::from_millis(25);
/// How many times its own length a slow check holds for.
const SLOW_CHECK_HOLDS: u32 = 10;

pub struct Current {
    pub context: Arc<Context>,
    pub printer: Arc<Printer>,
    /// Why changed files could not be read, so that the earlier cards are still in use.
    pub errors: Vec<Diagnostic>,
    /// Counts the times that a deck's or log's own cards have changed.
    pub pinned_changes: u64,
    folder: ServedFolder,
    template: Option<PathBuf>,
    fonts: Vec<PathBuf>,
    house_file: Watch,
    template_files: Watch,
    store_files: Watch,
    next_check: Instant,
}

fn watch(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Watch {
    let mut watch = Watch::default();
    paths.into_iter().for_each(|path| watch.add(path.as_ref()));
    watch
}

impl Current {
    pub fn read(
        options: Options,
        folder: ServedFolder,
        template: Option<PathBuf>,
        fonts: Vec<PathBuf>,
    ) -> Result<Self, Faults> {
        let printer = Arc::new(templates::printer(template.as_deref(), &fonts)?);
        let store_files = watch(options.home().iter().flat_map(|home| Catalog::store_files(home)));
        let (house_file, template_files) = (watch(&options.house), watch(printer.template_files()));
        let context = open(options, &folder)?;
        let (errors, pinned_changes, next_check) = (Vec::new(), 0, Instant::now());
        Ok(Self {
            context,
            printer,
            errors,
            pinned_changes,
            folder,
            template,
            fonts,
            house_file,
            template_files,
            store_files,
            next_check,
        })
    }

    /// Takes up whatever has changed. Unless it `must`, it may trust a recent check that was slow.
    pub fn refresh(&mut self, must: bool) {
        let started = Instant::now();
        if !must && started < self.next_check {
            return;
        }
        self.pinned_changes += u64::from(self.context.drop_changed_sets());
        let has_changed = !self.errors.is_empty()
            || self.store_files.update() && self.context.has_new_revision()
            || self.context.default_set().is_ok_and(|set| set.has_changed())
            || self.house_file.has_changed()
            || self.template_files.has_changed();
        if has_changed && self.reopen(self.context.options.clone()) {
            return;
        }
        let taken = started.elapsed();
        self.next_check =
            started + if taken > SLOW_CHECK { taken * SLOW_CHECK_HOLDS } else { Duration::ZERO };
    }

    /// Goes on with these card files in place of those that the options chose or, with none, with the catalogue.
    pub fn use_cards(&mut self, cards: Vec<PathBuf>) {
        self.reopen(Options { cards, revision: None, ..self.context.options.clone() });
    }

    /// Reads everything again, and says whether that worked.
    fn reopen(&mut self, options: Options) -> bool {
        let read = || {
            let house_file = watch(&options.house);
            if self.template_files.has_changed() {
                self.printer = Arc::new(templates::printer(self.template.as_deref(), &self.fonts)?);
                self.template_files = watch(self.printer.template_files());
            }
            (self.context, self.house_file) = (open(options, &self.folder)?, house_file);
            Ok::<_, Faults>(())
        };
        self.errors = read().err().into_iter().flatten().collect();
        self.errors.is_empty()
    }
}

/// Reads the default set, and builds its search index while the browser opens, not at the first key press.
fn open(options: Options, folder: &ServedFolder) -> Result<Arc<Context>, Faults> {
    let context = Context::new(options, Front::Server(folder.clone()));
    context.house()?;
    let set = context.default_set()?;
    // Without a thread, the first search builds it.
    let _ = std::thread::Builder::new()
        .spawn(move || set.finder().search("repair kind:unit", Listing::default()).is_ok());
    Ok(Arc::new(context))
}
