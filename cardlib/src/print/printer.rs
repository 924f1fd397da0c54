//! A template with its fonts, ready to print any number of jobs.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use rayon::prelude::*;

use super::drawing::{Drawing, MM_PER_INCH};
use super::drawn::DrawnJob;
use super::font::{Family, Fonts, Shaper};
use super::job::Job;
use super::options::{Backs, Options};
use super::pdf::Pages;
use super::picture::{ArtCrop, Picture, PictureBytes};
use super::png;
use super::progress::Progress;
use super::renderer::CardRenderer;
use super::sheet::{self, Sheets};
use super::template::{Files, Side, Template, TemplateSet};
use super::typeface::Appearance;
use crate::card::{Card, CardSet};
use crate::input::{Source, nearest};
use crate::report::{Diagnostic, Faults, words};

const STANDARD: &str = "standard";
/// Every template has these beside it, or else uses the built-in ones.
const BACK: &str = "parts/back.toml";
const AID: &str = "parts/aid.toml";

/// A template with its fonts. It can be shared between threads, and holds nothing of any job.
pub struct Printer {
    pub(super) templates: TemplateSet,
    files: Vec<PathBuf>,
}

/// A finished PDF.
#[derive(Debug, Clone)]
pub struct Pdf {
    bytes: Vec<u8>,
    pages: usize,
    cards: usize,
    warnings: Vec<Diagnostic>,
}

impl Printer {
    /// Reads a template: the standard one, the built-in one of that name, or a file.
    ///
    /// `built_in` holds the files of the `templates` folder, each with its path inside it. `fallbacks` are
    /// font files for characters that the template's fonts lack. A file's name may end in `#` and the name of
    /// a font in it, such as `#Bold`.
    ///
    /// # Errors
    /// With every fault in the template, or in a font or image that it names.
    pub fn new(
        built_in: &[(&str, &'static [u8])],
        template: Option<&Path>,
        fallbacks: &[PathBuf],
    ) -> Result<Self, Faults> {
        Self::read(built_in, None, template, fallbacks)
    }

    /// Reads a template, such as `standard.toml`, from a copy of the `templates` folder with its fonts.
    ///
    /// # Errors
    /// As for [`Printer::new`].
    pub fn open(template: &Path) -> Result<Self, Faults> {
        Self::read(&[], template.parent(), Some(template), &[])
    }

    fn read(
        built_in: &[(&str, &'static [u8])],
        folder: Option<&Path>,
        template: Option<&Path>,
        fallbacks: &[PathBuf],
    ) -> Result<Self, Faults> {
        let folder = folder.map(Path::to_owned);
        let mut files = Files { built_in, folder, paths_tried: Vec::new(), fonts: Fonts::default() };
        let [regular, bold, italic] = ["Regular", "Bold", "It"]
            .map(|style| files.font(&format!("fonts/SourceSans3-{style}.ttf"), Appearance::REGULAR));
        files.fonts.plain =
            Family { regular: regular?.regular, bold: bold?.regular, italic: italic?.regular };
        files.fonts.add_fallback(files.fonts.plain);
        fallbacks.iter().try_for_each(|path| files.add_fallback_font(path))?;

        let path = template.unwrap_or(Path::new(STANDARD));
        let names = || {
            built_in
                .iter()
                .filter_map(|(file, _)| file.strip_suffix(".toml"))
                .filter(|name| !name.contains(['/', '\\']))
        };
        let source = if let Some(name) = names().find(|name| path.as_os_str().eq_ignore_ascii_case(name)) {
            files.source(&format!("{name}.toml"))?
        } else if path.extension().is_none() && !path.exists() {
            let typed = path.to_string_lossy();
            let fault = Diagnostic::error(format!("there is no template `{typed}`"))
                .suggesting(nearest(&typed, names()));
            return Err(fault
                .hint(format!("name a .toml file, or a built-in template: {}", words::list(names(), "or")))
                .into());
        } else {
            files.folder = path.parent().map(Path::to_owned);
            files.paths_tried.push(path.into());
            Source::read(path)?
        };
        let front = Template::read(&source, &mut files);
        let [back, aid] = [BACK, AID].map(|name| Template::read(&files.source(name)?, &mut files));
        match (front, back, aid) {
            (Ok(front), Ok(back), Ok(aid)) => Ok(Self {
                templates: TemplateSet { front, back, aid, fonts: files.fonts },
                files: files.paths_tried,
            }),
            (front, back, aid) => {
                Err([front, back, aid].into_iter().filter_map(Result::err).flatten().collect())
            }
        }
    }

    /// Choices that it made for the user, such as which font of a collection is used.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.templates.fonts.notes
    }

    /// The templates, fonts and images on disk that it was read from, or would be if they were there.
    pub fn template_files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// The files on disk that decide how it prints `set`: templates, fonts, art and symbols.
    pub fn files<'a>(&'a self, set: &'a CardSet) -> impl Iterator<Item = &'a Path> {
        self.template_files().chain(set.picture_files())
    }

    /// Lays a job out on sheets. The same job gives the same bytes.
    ///
    /// # Errors
    /// If the options are out of range, a picture is broken, or the job is empty or too large.
    pub fn pdf(&self, job: &Job<'_>, options: &Options) -> Result<Pdf, Faults> {
        options.check()?;
        let renderer = CardRenderer::new(&self.templates, job.set, options);
        let cards = DrawnJob::copies(job, &renderer)?;
        let sheets = Sheets::plan(cards, options)?;
        let drawn = DrawnJob::draw(job, &renderer, options.backs != Backs::None)?;
        let title = words::list(drawn.batches.iter().map(|(name, _)| name), "and");
        let pages = sheets.pages(&drawn, &renderer.context);
        let pdf = self.write_pdf(&title, &pages, sheets.lone_card(), options, &job.progress)?;
        // Freeing the drawings takes a tenth of a job's time, and nobody need wait for it.
        let DrawnJob { cards: fronts, warnings, .. } = drawn;
        drop(fronts);
        rayon::spawn(move || drop(pages));
        Ok(Pdf { cards, warnings, ..pdf })
    }

    /// A two-sided sheet that shows what [`Options::offset`] a printer needs.
    ///
    /// # Errors
    /// If the options are out of range.
    pub fn calibration(&self, options: &Options) -> Result<Pdf, Faults> {
        options.check()?;
        let pages = sheet::calibration(options, &Shaper::new(&self.templates.fonts));
        self.write_pdf(
            "Calibration",
            &pages,
            None,
            &Options { backs: Backs::Duplex, ..options.clone() },
            &Progress::default(),
        )
    }

    fn write_pdf(
        &self,
        title: &str,
        drawings: &[Drawing],
        lone_card: Option<kurbo::Size>,
        options: &Options,
        progress: &Progress<'_>,
    ) -> Result<Pdf, Faults> {
        let duplex = (options.backs == Backs::Duplex).then_some(options.flip);
        let trim = lone_card.map(|card| (card, options.bleed));
        let pages =
            Pages { title, paper: options.paper.rect(), drawings, grey: options.ink.is_grey(), duplex, trim };
        Ok(Pdf {
            bytes: pages.write(&self.templates.fonts, progress)?,
            pages: drawings.len(),
            cards: 0,
            warnings: Vec::new(),
        })
    }

    /// The front of one poker-size card as a PNG, `width` pixels across.
    ///
    /// # Errors
    /// If its art or symbol is broken, or the width is 0 or too large.
    pub fn card_png(&self, set: &CardSet, card: &Card, width: u32) -> Result<Vec<u8>, Faults> {
        png::rasterise(self.card_pdf(set, card, width)?, 0, width)
    }

    /// The same as a JPEG, which is a fraction of the size.
    ///
    /// # Errors
    /// As for [`Printer::card_png`].
    pub fn card_jpeg(&self, set: &CardSet, card: &Card, width: u32) -> Result<Vec<u8>, Faults> {
        png::rasterise_as_jpeg(self.card_pdf(set, card, width)?, width)
    }

    /// Lays out one card: what would not print as it should, and how its art is cropped, if it has any.
    pub fn proof(&self, set: &CardSet, card: &Card) -> (Vec<Diagnostic>, Option<ArtCrop>) {
        let drawn = CardRenderer::new(&self.templates, set, &Options::default()).draw(card, Side::Front);
        (drawn.findings, drawn.art)
    }

    /// Checks that a file is a picture that can be printed.
    ///
    /// # Errors
    /// If it is not.
    pub fn check_picture(&self, name: &str, bytes: &[u8]) -> Result<(), Faults> {
        let read = Picture::read(PictureBytes::Bytes(bytes.into()), &self.templates.fonts.for_svg());
        let refuse = |why| {
            Diagnostic::error(format!("cannot use {name}: {why}")).hint("save it again as a PNG or JPEG")
        };
        Ok(read.map(drop).map_err(refuse)?)
    }

    fn card_pdf(&self, set: &CardSet, card: &Card, width: u32) -> Result<Vec<u8>, Faults> {
        let usual = Options::default();
        let dpi = (f64::from(width) * MM_PER_INCH / usual.card.width).ceil() as u32;
        let options = Options { paper: usual.card, dpi: dpi.clamp(36, 1200), ..usual };
        let mut job = Job::new(set);
        job.add(&card.name, [(card, 1)]);
        let drawn = DrawnJob::draw(&job, &CardRenderer::new(&self.templates, set, &options), false)?;
        let mut page = Drawing::default();
        page.place(drawn.cards[0].front.clone(), kurbo::Affine::IDENTITY);
        Ok(self.write_pdf(&card.name, &[page], None, &options, &job.progress)?.bytes)
    }
}

/// Lays out every card at poker size, without making a PDF, and says what would not print as it should.
///
/// A picture that is missing or broken is an error, and the rest are warnings.
pub fn check<'a>(printer: &Printer, set: &'a CardSet) -> Vec<(&'a Card, Diagnostic)> {
    let options = Options::default();
    let renderer = CardRenderer::new(&printer.templates, set, &options);
    let findings =
        |card| renderer.draw(card, Side::Front).findings.into_iter().map(move |finding| (card, finding));
    let mut findings: Vec<_> = set.cards().par_iter().flat_map_iter(findings).collect();
    let mut seen = HashSet::default();
    findings.retain(|(_, finding)| seen.insert(finding.message().to_owned()));
    findings
}

impl Pdf {
    /// The file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The number of pages, backs included.
    pub fn pages(&self) -> usize {
        self.pages
    }

    /// The number of cards, copies included.
    pub fn cards(&self) -> usize {
        self.cards
    }

    /// What does not look as it should. Each names its card.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// One page, counted from 0, as a PNG that is `width` pixels across.
    ///
    /// # Errors
    /// If there is no such page, or the width is 0 or too large.
    pub fn page_png(&self, page: usize, width: u32) -> Result<Vec<u8>, Faults> {
        png::rasterise(self.bytes.clone(), page, width)
    }
}
