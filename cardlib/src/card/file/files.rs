//! Reading several card files as one set.

use std::collections::{BTreeSet, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::builder::{NotCards, SetBuilder};
use super::export::Format;
use super::options::SheetOptions;
use super::pictures::{Pictures, check_inside, folder_of};
use super::provenance::Fingerprint;
use super::sheet::{Seen, SheetFile};
use super::survey::{SheetTable, Survey};
use super::walk::{FileFinder, is_card_file, resolved};
use super::{json, toml};
use crate::card::{Card, CardSet, Origin};
use crate::input::{FileStamp, Sheet, Source, nearest, read_bytes, read_limited};
use crate::report::findings::first_few;
use crate::report::{Diagnostic, Faults, Place};

impl CardSet {
    /// Reads card files and folders of them: TOML, JSON, CSV, TSV, XLSX or ODS.
    ///
    /// # Errors
    /// Every fault in them, each with its place.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Faults> {
        let mut files = CardFiles::default();
        paths.iter().for_each(|path| files.add_path(path));
        files.finish()
    }
}

/// Card files from several places, read as one set. Faults wait until [`CardFiles::finish`].
#[derive(Debug, Default)]
pub struct CardFiles {
    builder: SetBuilder,
    finder: FileFinder,
    /// What was asked for. `None` is the starter set.
    names: Vec<Option<String>>,
    options: SheetOptions,
    remembered: HashMap<PathBuf, SheetOptions>,
    reports_columns: bool,
    is_surveyed: bool,
    allows_no_cards: bool,
    seen: Seen,
    named_pictures: BTreeSet<PathBuf>,
}

/// One file's cards, each with its line or row, and its columns if it is one sheet.
pub(super) struct FileContents {
    pub cards: Vec<Card>,
    pub lines: Vec<u32>,
    pub table: Option<SheetTable>,
}

/// One file to parse.
struct CardFile<'a> {
    name: &'a str,
    pictures: Pictures<'a>,
    /// Whether the user named it. One that was found in a folder may hold something else.
    is_named: bool,
    /// The options of its last import.
    remembered: Option<SheetOptions>,
}

impl CardFiles {
    /// For paths that a stranger chose: a card file, link or picture outside `folder` is a fault.
    pub fn within(folder: &Path) -> Self {
        let mut files = Self::default();
        files.finder.root = Some(resolved(folder));
        files
    }

    /// Reads the spreadsheets that are added from now on with these options.
    #[must_use]
    pub fn with_options(self, options: SheetOptions) -> Self {
        Self { options, ..self }
    }

    /// Also reads each of these files with its own options, where those of [`CardFiles::with_options`] do not
    /// replace them. [`Catalog::sheet_options`](crate::catalog::Catalog::sheet_options) gives them.
    #[must_use]
    pub fn with_remembered(self, remembered: HashMap<PathBuf, SheetOptions>) -> Self {
        Self { remembered, ..self }
    }

    /// Adds a note to the set's warnings for every sheet, of which column became which field. Without this, only a
    /// sheet with unusual headings gets one.
    #[must_use]
    pub fn reporting_columns(self) -> Self {
        Self { reports_columns: true, ..self }
    }

    /// Keeps what [`CardFiles::survey`] needs of the files that are added from now on. A missing picture is then
    /// no fault, so the cards are for looking at and not for keeping.
    #[must_use]
    pub fn surveying(self) -> Self {
        Self { is_surveyed: true, ..self }
    }

    /// Makes it no fault if the files hold no cards, as after the last is taken out of one.
    #[must_use]
    pub fn allowing_no_cards(self) -> Self {
        Self { allows_no_cards: true, ..self }
    }

    /// Adds `bytes` as if the file at `path` held them.
    pub fn add_bytes(&mut self, path: &Path, bytes: Vec<u8>) {
        self.names.push(Some(path.display().to_string()));
        let read = self.add_contents(path, None, bytes, true);
        self.builder.fail_on(read);
    }

    /// Adds a file, or every card file in a folder and the folders inside it.
    pub fn add_path(&mut self, path: &Path) {
        self.names.push(Some(path.display().to_string()));
        for found in self.finder.files(path) {
            let read = found.map_err(Faults::from).and_then(|file| self.add_file(&file, file == path));
            self.builder.fail_on(read);
        }
    }

    /// Adds a stream, or a file that is in memory. Its pictures are looked for from the working folder.
    pub fn add_stream(&mut self, name: &str, stream: impl Read) {
        self.names.push(Some(name.to_owned()));
        let pictures = Pictures::on_disk(Path::new(""), self.finder.root.clone());
        let file = CardFile { name, pictures, is_named: true, remembered: None };
        let read = read_limited(name, stream, 0).and_then(|bytes| self.parse(&file, bytes));
        self.builder.fail_on(read.map(drop));
    }

    /// Adds the starter set, from its card files and pictures, each with its path.
    pub fn add_starter(&mut self, files: &[(&str, &[u8])]) {
        self.names.push(None);
        for (name, bytes) in files.iter().filter(|(path, _)| is_card_file(Path::new(path))) {
            let pictures = Pictures::in_memory(folder_of(Path::new(name)), files);
            let read =
                self.parse(&CardFile { name, pictures, is_named: true, remembered: None }, bytes.to_vec());
            self.builder.fail_on(read.map(drop));
        }
    }

    /// The cards of all the files.
    ///
    /// # Errors
    /// Every fault in them, each with its place; or that they hold no cards.
    pub fn finish(mut self) -> Result<CardSet, Faults> {
        report_unused(&self.options, &self.seen, &Place::default(), &mut self.builder);
        let named = |name: Option<String>| name.unwrap_or_else(|| "starter".into());
        self.builder.entries += usize::from(self.allows_no_cards);
        self.builder.finish(match self.names[..] {
            [None] => Origin::Starter,
            _ => Origin::Files(self.names.into_iter().map(named).collect()),
        })
    }

    /// How the files were read since [`CardFiles::surveying`], and their cards unless there is a fault.
    pub fn survey(mut self) -> (Survey, Option<CardSet>) {
        let (sheets, pictures) =
            (std::mem::take(&mut self.seen.surveyed), std::mem::take(&mut self.named_pictures));
        let (tabs, warnings) = (self.seen.tabs.clone(), self.builder.warnings_so_far());
        let read = self.finish();
        let findings = match &read {
            Ok(cards) => cards.warnings().to_vec(),
            Err(faults) => faults.iter().cloned().chain(warnings).collect(),
        };
        let tables = sheets.into_iter().map(|(table, sheet)| table.with_rows(&sheet, &findings)).collect();
        (Survey { tables, tabs, findings, pictures }, read.ok())
    }

    /// What one file holds. Its text is not checked, since that may lean on other files.
    pub(super) fn contents(&self, path: &Path, bytes: Vec<u8>) -> Result<FileContents, Faults> {
        let (options, remembered) = (self.options.clone(), self.remembered.clone());
        let mut files = Self { options, remembered, is_surveyed: true, ..Self::default() };
        files.finder.root.clone_from(&self.finder.root);
        files.parse_file(path, bytes, true)?;
        let lines = files.builder.provenance.lines.iter().map(|&(_, line)| line).collect();
        let table = files.seen.surveyed.pop().map(|(table, _)| table);
        Ok(FileContents { cards: files.builder.into_cards()?, lines, table })
    }

    /// Refuses a path outside the folder that may be read.
    pub(super) fn check_inside(&self, path: &Path) -> Result<(), Diagnostic> {
        check_inside(path, self.finder.root.as_deref())
    }

    fn add_file(&mut self, path: &Path, is_named: bool) -> Result<(), Faults> {
        let stamp = FileStamp::of(path);
        self.add_contents(path, stamp, read_bytes(path)?, is_named)
    }

    fn add_contents(
        &mut self,
        path: &Path,
        stamp: Option<FileStamp>,
        bytes: Vec<u8>,
        is_named: bool,
    ) -> Result<(), Faults> {
        let mut fingerprint = Fingerprint::new(resolved(path), stamp, &bytes);
        let (entries, first_card) = (self.builder.entries, self.builder.cards().len());
        fingerprint.options = self.parse_file(path, bytes, is_named)?;
        fingerprint.cards = first_card..self.builder.cards().len();
        if (self.builder.entries > entries || is_named && self.allows_no_cards) && path.is_file() {
            self.builder.provenance.files.push(fingerprint);
        }
        Ok(())
    }

    fn parse_file(&mut self, path: &Path, bytes: Vec<u8>, is_named: bool) -> Result<SheetOptions, Faults> {
        let mut file = CardFile {
            name: &path.display().to_string(),
            pictures: Pictures::on_disk(folder_of(path), self.finder.root.clone()),
            is_named,
            remembered: self.remembered.get(&resolved(path)).cloned(),
        };
        file.pictures.named = self.is_surveyed.then(Default::default);
        let read = self.parse(&file, bytes);
        self.named_pictures.extend(file.pictures.named.unwrap_or_default().into_inner());
        read
    }

    /// Gives the options that had an effect on the file.
    fn parse(&mut self, file: &CardFile<'_>, bytes: Vec<u8>) -> Result<SheetOptions, Faults> {
        let mut used = SheetOptions::default();
        let not_cards = if Sheet::is_sheet(file.name, &bytes) {
            self.parse_sheet(file, bytes, &mut used)?
        } else {
            let source = Source::decode(file.name, bytes)?;
            match Format::of_file(Path::new(file.name)).unwrap_or_else(|| guess_format(source.text())) {
                Format::Toml => toml::read(&source, &file.pictures, &mut self.builder)?,
                Format::Json => json::read(&source, &file.pictures, &mut self.builder)?,
                _ => self.parse_sheet(file, source.text().into(), &mut used)?,
            }
        };
        match not_cards {
            Some(NotCards(faults)) if file.is_named => return Err(faults),
            Some(_) => self.builder.pass_over(Place::in_file(file.name)),
            None => {}
        }
        Ok(used)
    }

    fn parse_sheet(
        &mut self,
        file: &CardFile<'_>,
        bytes: Vec<u8>,
        used: &mut SheetOptions,
    ) -> Result<Option<NotCards>, Faults> {
        let remembered =
            file.remembered.as_ref().map(|old| old.not_replaced_by(&self.options)).unwrap_or_default();
        let (mut options, mut seen) = (remembered.clone(), Seen::default());
        options.extend(&self.options);
        let CardFile { name, ref pictures, is_named, .. } = *file;
        let place = Place::in_file(name);
        if !remembered.is_empty() {
            let note =
                Diagnostic::note(format!("this file is read with `{remembered}`, as at its last import"));
            self.builder.warn(note.at(place.clone()).hint(FORGET));
        }
        let sheet = SheetFile {
            name,
            pictures,
            options: &options,
            is_named,
            reports_columns: self.reports_columns,
            is_surveyed: self.is_surveyed,
        };
        let read = sheet.read(bytes, &mut self.builder, &mut seen)?;
        report_unused(&remembered, &seen, &place, &mut self.builder);
        // The fault of a missing tab says more than that there was no header row.
        let lacks_every_tab = !options.tabs.is_empty() && !seen.tabs.is_empty() && seen.used.tabs.is_empty();
        if lacks_every_tab {
            self.builder
                .warn(Diagnostic::warning(format!("{name} has none of the chosen tabs, and is passed over")));
        }
        self.seen.used.extend(&seen.used);
        self.seen.headings.append(&mut seen.headings);
        self.seen.tabs.append(&mut seen.tabs);
        self.seen.surveyed.append(&mut seen.surveyed);
        *used = seen.used;
        Ok(read.filter(|_| !lacks_every_tab))
    }
}

const FORGET: &str = "`rout catalog import --forget` reads it without them";

/// A chosen tab that the workbooks lack is a fault. Any other option that had no effect gets a warning.
///
/// `place` is the file that the options are remembered for, if they are.
fn report_unused(options: &SheetOptions, seen: &Seen, place: &Place, builder: &mut SetBuilder) {
    let unused = options.without(&seen.used);
    let located = |finding: Diagnostic| match place.file() {
        Some(_) => {
            finding.at(place.clone()).hint(format!("the option is from this file's last import; {FORGET}"))
        }
        None => finding,
    };
    let near = |typed: &str, known: &[String]| {
        nearest(typed, known.iter().map(String::as_str)).into_iter().map(String::from).collect::<Vec<_>>()
    };
    for tab in &unused.tabs {
        let message = format!("there is no tab named `{tab}`");
        if seen.tabs.is_empty() {
            builder.warn(located(Diagnostic::warning(message).hint("only XLSX and ODS files have tabs")));
        } else {
            let fault = Diagnostic::error(message).suggesting(near(tab, &seen.tabs));
            builder.fail(located(fault.hint(format!("the tabs are {}", first_few(&seen.tabs)))));
        }
    }
    for (heading, field) in &unused.columns {
        let warning =
            Diagnostic::warning(format!("no sheet of cards has a column `{heading}`, to read as {field}"));
        builder.warn(located(warning.suggesting(near(heading, &seen.headings))));
    }
    for (field, text) in &unused.values {
        let warning = Diagnostic::warning(format!("`{field}={text}` is set for no card"));
        builder.warn(located(warning.hint("it fills only a spreadsheet's missing columns and empty cells")));
    }
}

/// The format of a text whose name does not say.
fn guess_format(text: &str) -> Format {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    let first = first.unwrap_or_default();
    if first.starts_with("[[") || first.split_once('=').is_some_and(|(key, _)| key.trim() == "format") {
        Format::Toml
    } else if first.starts_with(['{', '[']) {
        Format::Json
    } else {
        Format::Csv
    }
}
