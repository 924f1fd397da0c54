//! What a PDF draws, in millimetres from the top left of each page.

use std::collections::HashMap;
use std::path::Path;

use hayro::kurbo::{Affine, Point, Rect, Vec2};
use lopdf::content::Content;
use lopdf::{Dictionary, Document, Object};

const MM: f64 = 25.4 / 72.0;

#[derive(Debug, Default)]
pub struct Page {
    pub paper: Rect,
    pub cards: Vec<Card>,
    /// Outside the cards.
    pub rest: Card,
}

/// What is drawn inside one clip that stands on the page itself.
#[derive(Debug, Default)]
pub struct Card {
    /// With its bleed.
    pub area: Rect,
    /// The direction of its top edge on the page.
    pub up: Vec2,
    pub fills: Vec<(Rect, Vec<u8>)>,
    pub strokes: Vec<Rect>,
    pub texts: Vec<Text>,
}

#[derive(Debug)]
pub struct Text {
    pub words: String,
    pub start: Point,
    pub points: f64,
    pub font: String,
    pub kerned: bool,
}

impl Card {
    pub fn words(&self) -> String {
        self.texts.iter().flat_map(|text| text.words.split_whitespace()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn text(&self, start: &str) -> &Text {
        let found = self.texts.iter().find(|text| text.words.trim().starts_with(start));
        found.unwrap_or_else(|| panic!("`{start}` is not in `{}`", self.words()))
    }
}

pub fn read(path: &Path) -> Vec<Page> {
    let document = Document::load(path).unwrap();
    let page = |id| {
        let about = document.get_dictionary(id).unwrap();
        let size = numbers(about.get(b"MediaBox").unwrap().as_array().unwrap());
        let page = Page { paper: Rect::new(0.0, 0.0, size[2] * MM, size[3] * MM), ..Page::default() };
        let transform = Affine::new([MM, 0.0, 0.0, -MM, 0.0, size[3] * MM]);
        let mut viewer = Viewer { document: &document, page, maps: HashMap::new() };
        let state = State { transform, in_card: false, colour: Vec::new() };
        viewer.run(
            &document.get_page_content(id),
            inside(&document, about, &[b"Resources"]).as_dict().unwrap(),
            state,
        );
        viewer.page
    };
    document.page_iter().map(page).collect()
}

fn numbers(operands: &[Object]) -> Vec<f64> {
    operands.iter().filter_map(|operand| operand.as_float().ok()).map(f64::from).collect()
}

fn inside<'a>(document: &'a Document, owner: &'a Dictionary, keys: &[&[u8]]) -> &'a Object {
    let value = owner.get_deref(keys[0], document).unwrap();
    if keys.len() == 1 { value } else { inside(document, value.as_dict().unwrap(), &keys[1..]) }
}

#[derive(Clone)]
struct State {
    transform: Affine,
    in_card: bool,
    colour: Vec<u8>,
}

struct Viewer<'a> {
    document: &'a Document,
    page: Page,
    /// For each font, the text of each code.
    maps: HashMap<String, HashMap<Vec<u8>, String>>,
}

impl Viewer<'_> {
    fn run(&mut self, content: &[u8], resources: &Dictionary, mut state: State) {
        let (mut saved, mut path, mut font, mut line) =
            (Vec::new(), Vec::new(), String::new(), Affine::IDENTITY);
        for operation in Content::decode(content).unwrap().operations {
            let (operator, values) = (&operation.operator[..], numbers(&operation.operands));
            let name = || operation.operands[0].as_name().unwrap();
            let mut bounds =
                || path.drain(..).map(|at| Rect::from_points(at, at)).reduce(|all, at| all.union(at));
            let card = if state.in_card { self.page.cards.last_mut().unwrap() } else { &mut self.page.rest };
            match operator {
                "q" => saved.push(state.clone()),
                "Q" => state = saved.pop().unwrap(),
                "cm" => state.transform *= Affine::new(values.try_into().unwrap()),
                "Tm" => line = Affine::new(values.try_into().unwrap()),
                "rg" | "g" => {
                    state.colour = values.iter().map(|value| (value * 255.0).round() as u8).collect()
                }
                "m" | "l" | "c" => {
                    path.extend(values.chunks(2).map(|at| state.transform * Point::new(at[0], at[1])))
                }
                "f" | "f*" => card.fills.extend(bounds().map(|area| (area, state.colour.clone()))),
                "S" => card.strokes.extend(bounds()),
                "W" if !state.in_card => {
                    let up = state.transform * Point::new(0.0, -1.0) - state.transform * Point::ZERO;
                    self.page.cards.push(Card { area: bounds().unwrap(), up, ..Card::default() });
                    state.in_card = true;
                }
                "n" => path.clear(),
                "Tf" => {
                    font = self.font(inside(self.document, resources, &[b"Font", name()]).as_dict().unwrap())
                }
                "TJ" => {
                    let items = operation.operands[0].as_array().unwrap();
                    let (strings, map) =
                        (items.iter().filter_map(|item| item.as_str().ok()), &self.maps[&font]);
                    let code_bytes = map.keys().next().unwrap().len();
                    let words = strings
                        .flat_map(|bytes| bytes.chunks(code_bytes))
                        .map(|code| &map[code][..])
                        .collect();
                    let (placed, kerned) = (state.transform * line, items.len() > 1);
                    let points = placed.determinant().abs().sqrt() / MM;
                    card.texts.push(Text {
                        words,
                        start: placed * Point::ZERO,
                        points,
                        font: font.clone(),
                        kerned,
                    });
                }
                "Do" => {
                    let form = inside(self.document, resources, &[b"XObject", name()]).as_stream().unwrap();
                    if let Ok(own) = form.dict.get(b"Resources") {
                        self.run(
                            &form.decompressed_content().unwrap(),
                            own.as_dict().unwrap(),
                            state.clone(),
                        );
                    }
                }
                _ => {}
            }
        }
    }

    fn font(&mut self, font: &Dictionary) -> String {
        // A Type 3 font has no base font.
        let name = match font.get(b"BaseFont") {
            Ok(name) => String::from_utf8_lossy(name.as_name().unwrap()).into_owned(),
            Err(_) => format!("{:?}", font.get(b"ToUnicode").unwrap()),
        };
        self.maps.entry(name.clone()).or_insert_with(|| {
            let map = inside(self.document, font, &[b"ToUnicode"])
                .as_stream()
                .unwrap()
                .decompressed_content()
                .unwrap();
            let entry = |line: &str| {
                let (code, text) = line.trim().strip_prefix('<')?.strip_suffix('>')?.split_once("> <")?;
                // The range of codes has the same form.
                let text = Some(text).filter(|text| text.len() >= 4)?;
                let unit = |at: usize| u16::from_str_radix(&text[at..at + 4], 16).unwrap();
                let units: Vec<_> = (0..text.len()).step_by(4).map(unit).collect();
                Some((
                    data_encoding::HEXUPPER_PERMISSIVE.decode(code.as_bytes()).ok()?,
                    String::from_utf16_lossy(&units),
                ))
            };
            String::from_utf8_lossy(&map).lines().filter_map(entry).collect()
        });
        name
    }
}
