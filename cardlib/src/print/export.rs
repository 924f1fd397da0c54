//! Jobs that are a folder of files: a picture of each card, or decks for Tabletop Simulator.

use std::fmt::Write;
use std::sync::Arc;

use foldhash::HashSet;
use kurbo::{Affine, Rect};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::drawing::{Drawing, MM_PER_INCH};
use super::drawn::{BACKS, DrawnJob};
use super::job::Job;
use super::options::Options;
use super::pdf::Pages;
use super::progress::Progress;
use super::renderer::CardRenderer;
use super::{Printer, png, sheet};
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
    fn fresh(&mut self, wanted: &str) -> String {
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

fn alone(figure: &Arc<Drawing>) -> Drawing {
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
        let (mut export, run) = Export::begin(self, job, options)?;
        let area = options.card.rect().inset(options.bleed);
        let width = (area.width() / MM_PER_INCH * f64::from(options.dpi)).round() as u32;
        let mut copies = vec![0; run.cards.len()];
        run.batches.iter().flat_map(|(_, batch)| batch).for_each(|&(at, count)| copies[at] += count);
        let (mut names, mut list) = (FileNames::default(), String::new());
        let mut add = |wanted: String, figure| {
            let (name, mut drawing) = (names.fresh(&wanted) + ".png", alone(figure));
            if options.proof {
                sheet::proof(&mut drawing, options.card.rect());
            }
            export.pictures.push(Picture { name: name.clone(), drawing, area, width });
            name
        };
        for (each, copies) in run.cards.iter().zip(copies) {
            let name = add(format!("{} {}", BACKS[each.back], each.card.name), &each.front);
            let _ = writeln!(list, "{copies} {name}");
        }
        for back in (0..BACKS.len()).filter(|&back| run.cards.iter().any(|each| each.back == back)) {
            add(format!("back {}", BACKS[back]), &run.backs[back]);
        }
        export.lists.push(("copies.txt".into(), list));
        Ok(export)
    }

    /// Sheets, backs and a saved object for each deck or other batch. `address` is the URL at which the
    /// pictures will be.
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
        let (mut export, run) = Export::begin(self, job, options)?;
        let (card, per_mm) = (options.card.rect(), f64::from(options.dpi) / MM_PER_INCH);
        let url = |name: &str| format!("{}/{name}", address.trim_end_matches('/'));
        // For each card, its id and the entry of its sheet.
        let mut slots = vec![(0, Value::Null); run.cards.len()];
        let mut key = 0;
        for (back, deck) in BACKS.iter().enumerate() {
            let cards: Vec<_> = (0..run.cards.len()).filter(|&at| run.cards[at].back == back).collect();
            let back_name = format!("back-{deck}.png");
            for (number, cards) in (1..).zip(cards.chunks(SHEET.0 * SHEET.1)) {
                // The game wants at least two rows and two columns.
                let columns = ((cards.len() as f64 * 1.4).sqrt().ceil() as usize).clamp(2, SHEET.0);
                let rows = cards.len().div_ceil(columns).max(2);
                let area = Rect::new(0.0, 0.0, card.x1 * columns as f64, card.y1 * rows as f64);
                let card_pixels = (card.x1 * per_mm.min(SHEET_PIXELS / area.size().max_side())) as u32;
                let (name, mut drawing) = (format!("sheet-{deck}-{number}.png"), Drawing::default());
                let entry = json!({"FaceURL": url(&name), "BackURL": url(&back_name), "NumWidth": columns,
                    "NumHeight": rows, "BackIsHidden": true, "UniqueBack": false});
                key += 1;
                for (slot, &at) in cards.iter().enumerate() {
                    let corner = ((slot % columns) as f64 * card.x1, (slot / columns) as f64 * card.y1);
                    drawing.place(run.cards[at].front.clone(), Affine::translate(corner));
                    slots[at] = (key * 100 + slot, entry.clone());
                }
                export.pictures.push(Picture { name, drawing, area, width: card_pixels * columns as u32 });
            }
            if !cards.is_empty() {
                let (drawing, width) = (alone(&run.backs[back]), (card.x1 * per_mm).round() as u32);
                export.pictures.push(Picture { name: back_name, drawing, area: card, width });
            }
        }
        let mut names = FileNames::default();
        for (name, batch) in run.batches.iter().filter(|(_, batch)| !batch.is_empty()) {
            let pile = |back: usize| {
                let cards = batch.iter().filter(|(at, _)| run.cards[*at].back == back);
                let cards = cards.flat_map(|&(at, copies)| (0..copies).map(move |_| at));
                let cards: Vec<_> = cards.map(|at| (&run.cards[at].card.name[..], &slots[at])).collect();
                pile(&format!("{name}: {} deck", BACKS[back]), &cards, 3.0 * back as f64)
            };
            let saved =
                json!({"SaveName": name, "ObjectStates": Vec::from_iter((0..BACKS.len()).filter_map(pile))});
            export.lists.push((names.fresh(&format!("rout {name}")) + ".json", format!("{saved:#}\n")));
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
        let mut run = DrawnJob::draw(job, &CardRenderer::new(&printer.templates, job.set, options), true)?;
        let (grey, warnings) = (options.ink.is_grey(), std::mem::take(&mut run.warnings));
        Ok((
            Self { printer, grey, progress: job.progress, pictures: Vec::new(), lists: Vec::new(), warnings },
            run,
        ))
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
            let page = Pages {
                title: name,
                paper: *area,
                drawings: std::slice::from_ref(drawing),
                grey: self.grey,
                duplex: None,
                trim: None,
            };
            let pdf = page.write(&self.printer.templates.fonts, &Progress::default())?;
            save(name, &png::rasterise(pdf, 0, *width)?).map(|()| stage.step())
        })?;
        self.lists.iter().try_for_each(|(name, text)| save(name, text.as_bytes()))
    }
}
