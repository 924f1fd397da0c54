//! From TOML to a [`Template`].

use kurbo::Size;
use toml::de::DeTable;

use super::table::{Reader, Table, Value};
use super::{
    ColourMix, Edges, Files, Layer, LayerContent, Outline, Part, Pattern, Pips, ShapeKind, Template, Variant,
    When,
};
use crate::input::limits::{TEMPLATE_BYTES, TEMPLATE_LAYERS};
use crate::input::{Source, nearest};
use crate::print::drawing::POINTS_PER_MM;
use crate::print::font::Family;
use crate::print::picture::{Picture, PictureBytes};
use crate::print::text::{Align, TextFormat};
use crate::print::typeface::Appearance;
use crate::report::{Diagnostic, Faults};

const FORMAT: f64 = 1.0;
/// The smallest type that most people can read, in points.
const LEGIBLE: f64 = 5.5;

const SHAPES: [(&str, ShapeKind); 6] = [
    ("rectangle", ShapeKind::Rectangle),
    ("bevel", ShapeKind::Bevel),
    ("ellipse", ShapeKind::Ellipse),
    ("diamond", ShapeKind::Diamond),
    ("ribbon", ShapeKind::Ribbon),
    ("pennant", ShapeKind::Pennant),
];
const PATTERNS: [(&str, Pattern); 3] =
    [("rays", Pattern::Rays), ("lattice", Pattern::Lattice), ("chevrons", Pattern::Chevrons)];
const ACROSS: [(&str, Align); 4] =
    [("left", Align::Start), ("center", Align::Middle), ("centre", Align::Middle), ("right", Align::End)];
const DOWN: [(&str, Align); 3] = [("top", Align::Start), ("middle", Align::Middle), ("bottom", Align::End)];

impl Template {
    pub fn read(source: &Source, files: &mut Files<'_>) -> Result<Self, Faults> {
        if source.text().len() > TEMPLATE_BYTES {
            let message = format!("the template is larger than the limit of {} MB", TEMPLATE_BYTES >> 20);
            return Err(Diagnostic::error(message).at(source.whole()).into());
        }
        let root = DeTable::parse(source.text()).map_err(|fault| {
            Diagnostic::error(fault.message()).at(source.place(fault.span().unwrap_or_default()))
        })?;
        let reader = Reader::new(source);
        let top = reader.table(root.get_ref(), 0..0);
        if let Some(format) = top.number("format", 1.0..=1000.0).filter(|format| *format != FORMAT) {
            let message =
                format!("this template is in format {format}, and this program reads format {FORMAT}");
            return Err(Diagnostic::error(message)
                .at(source.whole())
                .hint("a newer rout may read it")
                .into());
        }
        let template = Builder::read(top, files);
        let mut faults = reader.faults();
        if !(1..=TEMPLATE_LAYERS).contains(&template.layers.len()) && faults.iter().len() == 0
            || template.variants.len() > TEMPLATE_LAYERS
        {
            let message = format!("a template has from 1 to {TEMPLATE_LAYERS} layers, and no more variants");
            faults
                .push(Diagnostic::error(message).at(source.whole()).hint("each layer starts with [[layer]]"));
        }
        faults.or(template)
    }
}

/// The names that a template defines, while its layers are read.
struct Builder<'a, 'f, 'b> {
    files: &'f mut Files<'b>,
    size: Size,
    colours: Vec<&'a str>,
    box_names: Vec<&'a str>,
    boxes: Vec<Edges>,
    fonts: (Vec<&'a str>, Vec<Family>),
}

type Read<'a, 'f, 'b> = fn(&mut Builder<'a, 'f, 'b>, &Table<'a>) -> Option<LayerContent>;

fn entries<'a>(owner: &Table<'a>, name: &'static str) -> Vec<(&'a str, Value<'a>)> {
    let table = owner.get(name).and_then(Value::table);
    table.iter().flat_map(Table::entries).map(|(name, _, value)| (name, value)).collect()
}

fn tables<'a>(owner: &Table<'a>, name: &'static str) -> Vec<Table<'a>> {
    owner.get(name).into_iter().flat_map(Value::list).filter_map(Value::table).collect()
}

fn position(name: &str, names: &[&str], section: &str) -> Result<usize, Diagnostic> {
    names.iter().position(|known| *known == name).ok_or_else(|| {
        Diagnostic::error(format!("there is no `{name}` in [{section}]"))
            .suggesting(nearest(name, names.iter().copied()))
    })
}

/// A named colour cannot use another, so none can depend on itself.
fn plain_colour(value: Value<'_>) -> ColourMix {
    value.parse(|text| ColourMix::parse(text, &[])).unwrap_or_default()
}

impl<'a, 'f, 'b> Builder<'a, 'f, 'b> {
    fn read(top: Table<'a>, files: &'f mut Files<'b>) -> Template {
        let side = |name, usual| top.number(name, 20.0..=300.0).unwrap_or(usual);
        let size = Size::new(side("width", 63.0), side("height", 88.0));
        let (names, colours) =
            entries(&top, "colors").into_iter().map(|(name, value)| (name, plain_colour(value))).unzip();
        let mut builder = Self {
            files,
            size,
            colours: names,
            box_names: Vec::new(),
            boxes: Vec::new(),
            fonts: Default::default(),
        };
        builder.fonts =
            entries(&top, "fonts").into_iter().map(|(name, value)| (name, builder.family(value))).unzip();
        (builder.box_names, builder.boxes) =
            entries(&top, "boxes").into_iter().map(|(name, value)| (name, builder.edges(value))).unzip();
        let variants = tables(&top, "variant").into_iter().map(|table| builder.variant(table)).collect();
        let layers = tables(&top, "layer").into_iter().filter_map(|table| builder.layer(table)).collect();
        let cards = top
            .get("cards")
            .into_iter()
            .flat_map(Value::list)
            .filter_map(Value::text)
            .map(Into::into)
            .collect();
        top.finish("a template");
        Template { size, colours, boxes: builder.boxes, variants, layers, cards }
    }

    fn family(&mut self, value: Value<'a>) -> Family {
        let mut font = |value: Option<Value<'a>>, wanted| value?.parse(|name| self.files.font(name, wanted));
        if value.is_text() {
            return font(Some(value), Appearance::REGULAR).unwrap_or_default();
        }
        let Some(table) = value.table() else { return Family::default() };
        let own = font(table.need("regular"), Appearance::REGULAR).unwrap_or_default();
        let bold =
            font(table.get("bold"), Appearance::REGULAR.bold()).map_or(own.bold, |named| named.regular);
        let italic =
            font(table.get("italic"), Appearance::REGULAR.italic()).map_or(own.italic, |named| named.regular);
        table.finish("a font");
        Family { bold, italic, ..own }
    }

    fn edges(&self, value: Value<'a>) -> Edges {
        let Some(table) = value.table() else { return Edges::default() };
        let inset = table.number("inset", -300.0..=300.0);
        let axis = |names: [&'static str; 3]| {
            let [near, size, far] = names.map(|name| table.number(name, -300.0..=600.0));
            if near.and(size).and(far).is_some() {
                value.fault::<()>(Diagnostic::error(format!("give at most two of {}", names.join(", "))));
            }
            if size.is_some() { [near, size, far] } else { [near.or(inset), None, far.or(inset)] }
        };
        let edges =
            Edges { across: axis(["left", "width", "right"]), down: axis(["top", "height", "bottom"]) };
        table.finish("a box");
        let area = edges.on(self.size);
        if area.width() <= 0.0 || area.height() <= 0.0 {
            let message =
                format!("this box has no room: it is {:.1} × {:.1} mm", area.width(), area.height());
            value.fault::<()>(
                Diagnostic::error(message).hint("right and bottom count from those edges of the card"),
            );
        }
        edges
    }

    fn variant(&self, table: Table<'a>) -> Variant {
        let find = |section, names: &[&str]| -> Vec<_> {
            let found = |(name, value): (&str, Value<'a>)| {
                position(name, names, section).map_or_else(|fault| value.fault(fault), |at| Some((at, value)))
            };
            entries(&table, section).into_iter().filter_map(found).collect()
        };
        let variant = Variant {
            when: When::read(&table),
            colours: find("colors", &self.colours)
                .into_iter()
                .map(|(at, value)| (at, plain_colour(value)))
                .collect(),
            boxes: find("boxes", &self.box_names)
                .into_iter()
                .map(|(at, value)| (at, self.edges(value)))
                .collect(),
        };
        table.finish("a variant");
        variant
    }

    fn layer(&mut self, table: Table<'a>) -> Option<Layer> {
        let types: [(&str, Read<'a, 'f, 'b>); 10] = [
            ("shape", Self::shape),
            ("pattern", Self::pattern),
            ("image", Self::image),
            ("text", Self::text),
            ("art", Self::art),
            ("symbol", Self::symbol),
            ("emblem", Self::emblem),
            ("numbers", |builder, table| Some(builder.pips(table, Pips::Numbers))),
            ("tier", |builder, table| Some(builder.pips(table, Pips::Tier))),
            ("grants", |builder, table| Some(builder.pips(table, Pips::Grants))),
        ];
        let read = table.need("type")?.choice(&types)?;
        let when = When::read(&table);
        let area = match table.get("box") {
            Some(name) if name.is_text() => name.parse(|name| position(name, &self.box_names, "boxes")),
            spelt => {
                self.boxes.push(spelt.map(|value| self.edges(value)).unwrap_or_default());
                Some(self.boxes.len() - 1)
            }
        };
        let content = read(self, &table);
        table.finish("this type of layer");
        Some(Layer { when, area: area?, content: content? })
    }

    fn colour(&self, value: Option<Value<'a>>) -> Option<ColourMix> {
        value?.parse(|text| ColourMix::parse(text, &self.colours))
    }

    fn font(&self, table: &Table<'a>) -> Family {
        let named =
            table.get("font").and_then(|name| name.parse(|name| position(name, &self.fonts.0, "fonts")));
        named.map_or(self.files.fonts.plain, |at| self.fonts.1[at])
    }

    fn outline(table: &Table<'a>) -> Outline {
        let kind = table.choice("shape", &SHAPES).unwrap_or_default();
        Outline { kind, corner: table.number("corner", 0.0..=300.0).unwrap_or(0.0) }
    }

    fn shape(&mut self, table: &Table<'a>) -> Option<LayerContent> {
        let fill = table.get("fill").and_then(|fill| match fill.list()[..] {
            [only] => self.colour(Some(only)).map(|mix| [mix.clone(), mix]),
            [top, bottom] => self.colour(Some(top)).zip(self.colour(Some(bottom))).map(Into::into),
            _ => fill.fault(Diagnostic::error("a fill is one colour, or two for its top and bottom")),
        });
        let (stroke, line) =
            (self.colour(table.get("stroke")), table.number("line", 0.01..=50.0).unwrap_or(0.25));
        Some(LayerContent::Shape { outline: Self::outline(table), fill, stroke, line })
    }

    fn pattern(&mut self, table: &Table<'a>) -> Option<LayerContent> {
        let (outline, colour) = (Self::outline(table), self.colour(table.get("color")).unwrap_or_default());
        Some(LayerContent::Pattern { outline, colour, pattern: table.need("pattern")?.choice(&PATTERNS)? })
    }

    fn image(&mut self, table: &Table<'a>) -> Option<LayerContent> {
        let (outline, colour) = (Self::outline(table), self.colour(table.get("color")));
        let cover = table.choice("fit", &[("contain", false), ("cover", true)]).unwrap_or(false);
        table.need("file")?.parse(|name| {
            let (name, bytes) = self.files.read(name)?;
            let picture = Picture::read(PictureBytes::Bytes(bytes.into()), &self.files.fonts.for_svg())
                .map_err(|why| Diagnostic::error(format!("cannot print {name}: {why}")))?;
            Ok(LayerContent::Image { outline, picture: picture.into(), name, cover, colour })
        })
    }

    fn text(&mut self, table: &Table<'a>) -> Option<LayerContent> {
        let parts = table.need("text").and_then(|text| text.parse(Part::parse));
        let size = table.number("size", 2.0..=300.0).unwrap_or(9.0);
        let format = TextFormat {
            family: self.font(table),
            size: size / POINTS_PER_MM,
            least: table.number("min-size", 2.0..=size).unwrap_or(LEGIBLE.min(size)) / POINTS_PER_MM,
            leading: table.number("leading", 0.5..=5.0).unwrap_or(1.15),
            spacing: table.number("spacing", -0.1..=1.0).unwrap_or(0.0),
            across: table.choice("align", &ACROSS).unwrap_or_default(),
            down: table.choice("valign", &DOWN).unwrap_or(Align::Middle),
        };
        let colour = self.colour(table.get("color")).unwrap_or_default();
        let flavor = self.colour(table.get("flavor-color")).unwrap_or_else(|| colour.clone());
        let caps = table.get("caps").and_then(Value::flag).unwrap_or(false);
        Some(LayerContent::Text { parts: parts?, format, colours: [colour, flavor], caps })
    }

    fn art(&mut self, table: &Table<'a>) -> Option<LayerContent> {
        Some(LayerContent::Art {
            outline: Self::outline(table),
            ground: table.number("ground", 0.2..=1.0).unwrap_or(0.85),
        })
    }

    fn symbol(&mut self, table: &Table<'a>) -> Option<LayerContent> {
        let silhouette = table.get("silhouette").and_then(Value::flag).unwrap_or(false);
        Some(LayerContent::Symbol { colour: self.colour(table.get("color")), silhouette })
    }

    fn emblem(&mut self, table: &Table<'a>) -> Option<LayerContent> {
        let (colour, behind) = (self.colour(table.get("color")), self.colour(table.need("behind")));
        Some(LayerContent::Emblem { colour: colour.unwrap_or_default(), behind: behind? })
    }

    fn pips(&self, table: &Table<'a>, of: Pips) -> LayerContent {
        LayerContent::Pips {
            of,
            font: self.font(table).bold,
            align: table.choice("align", &ACROSS).unwrap_or_default(),
        }
    }
}
