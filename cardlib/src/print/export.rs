//! Jobs that are a folder of files: a picture of each card, or decks for Tabletop Simulator.

use std::fmt::Write;
use std::sync::Arc;

use foldhash::HashSet;
use kurbo::{Affine, Rect};
use rayon::prelude::*;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::drawing::{Drawing, MM_PER_INCH};
use super::drawn::{BACKS, DrawnJob};
use super::job::Job;
use super::options::Options;
use super::pdf::Pages;
use super::printer::Printer;
use super::progress::Progress;
use super::renderer::CardRenderer;
use super::{png, sheet};
use crate::input::loose_key;
use crate::report::{Diagnostic, Faults};

/// Tabletop Simulator's largest sheet, in cards and in pixels a side.
const SHEET: (usize, usize) = (10, 7);
const SHEET_PIXELS: f64 = 4096.0;

/// Files that are laid out, and are made when they are written.
pub struct Export<'a> {
    printer: &'a Printer,
    grey: bool,
    progress: Progress<'a>,
    pictures: Vec<Picture>,
    /// The text files. They are written last, since they name the pictures.
    lists: Vec<(String, String)>,
    warnings: Vec<Diagnostic>,
}

struct Picture {
    name: String,
    drawing: Drawing,
    area: Rect,
    width: u32,
}

/// Names that are safe in any folder on any system, and differ.
#[derive(Default)]
struct FileNames(HashSet<String>);

impl FileNames {
    fn unique(&mut self, wanted: &str) -> String {
        let plain = loose_key(wanted).replace('\'', "");
        let words: Vec<_> =
            plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String = words.join("-").chars().take(56).collect();
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| self.0.insert(name.clone()))
            .unwrap_or_default()
    }
}

fn drawing_of(figure: &Arc<Drawing>) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.place(figure.clone(), Affine::IDENTITY);
    drawing
}

impl Printer {
    /// A PNG of each different card and each back, with their bleed, and `copies.txt`, which counts them.
    ///
    /// # Errors
    /// If the options are out of range, a picture is broken, or the job is empty or too large.
    pub fn pictures<'a>(&'a self, job: &'a Job<'a>, options: &Options) -> Result<Export<'a>, Faults> {
        let (mut export, drawn) = Export::begin(self, job, options)?;
        let area = options.card.rect().inset(options.bleed);
        let width = (area.width() / MM_PER_INCH * f64::from(options.dpi)).round() as u32;
        let mut copies = vec![0; drawn.cards.len()];
        drawn.batches.iter().flat_map(|(_, batch)| batch).for_each(|&(at, count)| copies[at] += count);
        let (mut names, mut list) = (FileNames::default(), String::new());
        let mut add = |wanted: String, figure| {
            let (name, mut drawing) = (names.unique(&wanted) + ".png", drawing_of(figure));
            if options.proof {
                sheet::proof(&mut drawing, options.card.rect());
            }
            export.pictures.push(Picture { name: name.clone(), drawing, area, width });
            name
        };
        for (each, copies) in drawn.cards.iter().zip(copies) {
            let name = add(format!("{} {}", BACKS[each.back], each.card.name), &each.front);
            let _ = writeln!(list, "{copies} {name}");
        }
        for back in (0..BACKS.len()).filter(|&back| drawn.cards.iter().any(|each| each.back == back)) {
            add(format!("back {}", BACKS[back]), &drawn.backs[back]);
        }
        export.lists.push(("copies.txt".into(), list));
        Ok(export)
    }

    /// Sheets, backs and a saved object for each deck or other batch. `address` is the URL at which the
    /// pictures will be. Each picture is named by its content.
    ///
    /// # Errors
    /// As for [`Printer::pictures`].
    pub fn tabletop<'a>(
        &'a self,
        job: &'a Job<'a>,
        options: &Options,
        address: &str,
    ) -> Result<Export<'a>, Faults> {
        let options = &Options { bleed: 0.0, ..options.clone() };
        let (mut export, drawn) = Export::begin(self, job, options)?;
        let (card, per_mm) = (options.card.rect(), f64::from(options.dpi) / MM_PER_INCH);
        let url = |name: String| format!("{}/{name}", address.trim_end_matches('/'));
        // For each card, its id and the entry of its sheet.
        let mut slots = vec![(0, Value::Null); drawn.cards.len()];
        let mut key = 0;
        for (back, deck) in BACKS.iter().enumerate() {
            let cards: Vec<_> = (0..drawn.cards.len()).filter(|&at| drawn.cards[at].back == back).collect();
            if cards.is_empty() {
                continue;
            }
            let (drawing, width) = (drawing_of(&drawn.backs[back]), (card.x1 * per_mm).round() as u32);
            let back_url = url(export.add_by_content(&format!("back-{deck}"), drawing, card, width)?);
            for cards in cards.chunks(SHEET.0 * SHEET.1) {
                // The game wants at least two rows and two columns.
                let columns = ((cards.len() as f64 * 1.4).sqrt().ceil() as usize).clamp(2, SHEET.0);
                let rows = cards.len().div_ceil(columns).max(2);
                let area = Rect::new(0.0, 0.0, card.x1 * columns as f64, card.y1 * rows as f64);
                let card_pixels = (card.x1 * per_mm.min(SHEET_PIXELS / area.size().max_side())) as u32;
                let mut drawing = Drawing::default();
                for (slot, &at) in cards.iter().enumerate() {
                    let corner = ((slot % columns) as f64 * card.x1, (slot / columns) as f64 * card.y1);
                    drawing.place(drawn.cards[at].front.clone(), Affine::translate(corner));
                }
                let name = export.add_by_content(
                    &format!("sheet-{deck}"),
                    drawing,
                    area,
                    card_pixels * columns as u32,
                )?;
                let entry = json!({"FaceURL": url(name), "BackURL": back_url, "NumWidth": columns,
                    "NumHeight": rows, "BackIsHidden": true, "UniqueBack": false});
                key += 1;
                for (slot, &at) in cards.iter().enumerate() {
                    slots[at] = (key * 100 + slot, entry.clone());
                }
            }
        }
        let mut names = FileNames::default();
        for (name, batch) in drawn.batches.iter().filter(|(_, batch)| !batch.is_empty()) {
            let pile = |back: usize| {
                let cards = batch.iter().filter(|(at, _)| drawn.cards[*at].back == back);
                let cards = cards.flat_map(|&(at, copies)| (0..copies).map(move |_| at));
                let cards: Vec<_> = cards.map(|at| (&drawn.cards[at].card.name[..], &slots[at])).collect();
                pile(&format!("{name}: {} deck", BACKS[back]), &cards, 3.0 * back as f64)
            };
            let saved =
                json!({"SaveName": name, "ObjectStates": Vec::from_iter((0..BACKS.len()).filter_map(pile))});
            export.lists.push((names.unique(&format!("rout {name}")) + ".json", format!("{saved:#}\n")));
        }
        Ok(export)
    }
}

/// One face-down deck, or one card, since the game has no deck of one.
fn pile(name: &str, cards: &[(&str, &(usize, Value))], x: f64) -> Option<Value> {
    let transform = json!({"posX": x, "posY": 1.0, "posZ": 0.0, "rotX": 0.0, "rotY": 180.0, "rotZ": 180.0,
        "scaleX": 1.0, "scaleY": 1.0, "scaleZ": 1.0});
    let sheets = |cards: &[(&str, &(usize, Value))]| -> serde_json::Map<_, _> {
        cards.iter().map(|(_, (id, entry))| ((id / 100).to_string(), entry.clone())).collect()
    };
    let card = |card: &(&str, &(usize, Value))| json!({"Name": "Card", "Nickname": card.0, "CardID": card.1.0, "Transform": transform, "CustomDeck": sheets(&[*card])});
    match cards {
        [] => None,
        [only] => Some(card(only)),
        _ => Some(json!({"Name": "DeckCustom", "Nickname": name, "Transform": transform,
            "DeckIDs": Vec::from_iter(cards.iter().map(|(_, (id, _))| id)), "CustomDeck": sheets(cards),
            "ContainedObjects": Vec::from_iter(cards.iter().map(card))})),
    }
}

impl<'a> Export<'a> {
    fn begin(
        printer: &'a Printer,
        job: &'a Job<'a>,
        options: &Options,
    ) -> Result<(Self, DrawnJob<'a>), Faults> {
        options.check()?;
        let mut drawn = DrawnJob::draw(job, &CardRenderer::new(&printer.templates, job.set, options), true)?;
        let (grey, warnings) = (options.ink.is_grey(), std::mem::take(&mut drawn.warnings));
        Ok((
            Self { printer, grey, progress: job.progress, pictures: Vec::new(), lists: Vec::new(), warnings },
            drawn,
        ))
    }

    /// Adds a picture under a name that follows from what it shows, and gives that name. Another export to
    /// the same folder then replaces no picture, and the game, which caches by address, shows no old one.
    fn add_by_content(
        &mut self,
        stem: &str,
        drawing: Drawing,
        area: Rect,
        width: u32,
    ) -> Result<String, Faults> {
        // The PDF and the width decide the pixels, and cost far less to make than the PNG does.
        let hash = xxh3_64_with_seed(&self.pdf(&drawing, area)?, width.into());
        let name = format!("{stem}-{hash:016x}.png");
        if self.pictures.iter().all(|picture| picture.name != name) {
            self.pictures.push(Picture { name: name.clone(), drawing, area, width });
        }
        Ok(name)
    }

    /// The one-page PDF from which a picture is rasterised.
    fn pdf(&self, drawing: &Drawing, paper: Rect) -> Result<Vec<u8>, Faults> {
        let drawings = std::slice::from_ref(drawing);
        let page = Pages { title: "", paper, drawings, grey: self.grey, duplex: None, trim: None };
        page.write(&self.printer.templates.fonts, &Progress::default())
    }

    /// What will not look as it should.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The names of the files. None holds a folder.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.pictures
            .iter()
            .map(|picture| &picture.name[..])
            .chain(self.lists.iter().map(|(name, _)| &name[..]))
    }

    /// Makes each file and hands it to `save` with its name, from several threads.
    ///
    /// # Errors
    /// If a picture is broken or too large, or `save` fails.
    pub fn write(&self, save: impl Fn(&str, &[u8]) -> Result<(), Faults> + Sync) -> Result<(), Faults> {
        let stage = self.progress.stage("pictures", self.pictures.len());
        self.pictures.par_iter().try_for_each(|Picture { name, drawing, area, width }| {
            save(name, &png::rasterise(self.pdf(drawing, *area)?, 0, *width)?).map(|()| stage.step())
        })?;
        self.lists.iter().try_for_each(|(name, text)| save(name, text.as_bytes()))
    }
}
