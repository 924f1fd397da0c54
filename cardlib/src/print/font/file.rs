//! Choosing among the fonts in one file: the faces of a collection, and the styles of a variable font.

use std::borrow::Cow;
use std::sync::Arc;

use skrifa::Tag;
use skrifa::font::Variation;
use skrifa::font::attribute::Attributes;
use skrifa::raw::FileRef;
use skrifa::raw::types::NameId;

use crate::print::typeface::{Appearance, name_key};
use crate::report::{Diagnostic, words};

const WEIGHT: Tag = Tag::new(b"wght");
const WIDTH: Tag = Tag::new(b"wdth");
const ITALIC: Tag = Tag::new(b"ital");
const SLANT: Tag = Tag::new(b"slnt");
/// The faces that are read from one collection, and the names that a message lists.
const MOST_FACES: u32 = 1000;
const MOST_LISTED: usize = 24;

pub(super) struct FontFile {
    /// What messages call it.
    pub name: String,
    pub bytes: Arc<Cow<'static, [u8]>>,
    /// Never empty.
    faces: Vec<Instance>,
}

/// One face of a file, with a value for some of its axes if it is variable.
#[derive(Clone)]
pub(super) struct Instance {
    pub index: u32,
    pub variations: Vec<Variation>,
    /// The face's tables, with no variations applied.
    pub tables: skrifa::Font,
    pub family: String,
    /// Such as `Bold Italic`.
    style: String,
}

impl Instance {
    /// The first of these names that the face has.
    pub fn name(&self, ids: &[NameId]) -> String {
        let name = ids.iter().find_map(|id| self.tables.names().get(*id)?.english_or_first());
        name.map(|name| name.name().to_string()).unwrap_or_default()
    }

    pub fn appearance(&self) -> Appearance {
        Attributes::from_variations(&self.tables, &self.variations).into()
    }

    fn full_name(&self) -> String {
        format!("{} {}", self.family, self.style)
    }

    /// Sets an axis, as far as its range allows. A face without that axis stays as it is.
    fn set(&mut self, tag: Tag, value: f32) {
        if let Some(axis) = self.tables.axes().get_by_tag(tag) {
            self.variations.retain(|variation| variation.tag != tag);
            self.variations.push(Variation::new(tag, value.max(axis.min_value()).min(axis.max_value())));
            self.variations.sort_by_key(|variation| variation.tag);
        }
    }

    /// The same face, varied towards `wanted` as far as its axes allow.
    fn varied(mut self, wanted: Appearance) -> Self {
        self.set(WEIGHT, wanted.weight);
        self.set(WIDTH, wanted.width);
        if wanted.italic && !self.appearance().italic {
            let has_italic = self.tables.axes().get_by_tag(ITALIC).is_some();
            if has_italic { self.set(ITALIC, 1.0) } else { self.set(SLANT, -12.0) }
        }
        self
    }

    /// The named styles of a variable face. Any other face is its own only style.
    fn styles(&self) -> Vec<Self> {
        let named = self.tables.named_instances().iter().map(|instance| Self {
            variations: instance.variations().collect(),
            style: self.name(&[instance.subfamily_name()]),
            ..self.clone()
        });
        Some(Vec::from_iter(named)).filter(|named| !named.is_empty()).unwrap_or_else(|| vec![self.clone()])
    }
}

fn nearest(instances: impl Iterator<Item = Instance>, wanted: Appearance) -> Option<Instance> {
    instances.min_by_key(|instance| instance.appearance().distance(wanted))
}

fn listed(names: impl Iterator<Item = String>) -> String {
    let mut distinct: Vec<String> = Vec::new();
    for name in names.map(|name| format!("`{name}`")) {
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    let more = distinct.len().saturating_sub(MOST_LISTED);
    distinct.truncate(MOST_LISTED);
    words::list(distinct.into_iter().chain((more > 0).then(|| format!("{more} more"))), "and")
}

impl FontFile {
    pub fn read(name: &str, bytes: Cow<'static, [u8]>) -> Result<Self, Diagnostic> {
        let count = match FileRef::new(&bytes) {
            Ok(FileRef::Font(_)) => 1,
            Ok(FileRef::Collection(collection)) => collection.len().min(MOST_FACES),
            Err(_) => 0,
        };
        let bytes = Arc::new(bytes);
        let face = |index| {
            let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = bytes.clone();
            let tables = skrifa::Font::new(shared, index).filter(|font| font.units_per_em() > 0)?;
            let mut face = Instance {
                index,
                variations: Vec::new(),
                tables,
                family: String::new(),
                style: String::new(),
            };
            face.family = face.name(&[NameId::TYPOGRAPHIC_FAMILY_NAME, NameId::FAMILY_NAME]);
            face.style = face.name(&[NameId::TYPOGRAPHIC_SUBFAMILY_NAME, NameId::SUBFAMILY_NAME]);
            Some(face)
        };
        let faces: Vec<_> = (0..count).filter_map(face).collect();
        if faces.is_empty() {
            let fault = Diagnostic::error(format!("{name} is not a TrueType or OpenType font"));
            let is_web_font = bytes.starts_with(b"wOF");
            return Err(if is_web_font {
                fault.hint("it is a WOFF web font: use its .ttf or .otf")
            } else {
                fault
            });
        }
        Ok(Self { name: name.into(), bytes, faces })
    }

    /// The font that `selector` asks for. That is what follows the `#` after a file's name: a family or a
    /// style, and values for axes, separated by commas. What it leaves open is made like `wanted`.
    pub fn select(&self, selector: &str, wanted: Appearance) -> Result<Instance, Diagnostic> {
        let parts = selector.split(',').map(str::trim).filter(|part| !part.is_empty());
        let (axes, names): (Vec<_>, Vec<_>) = parts.partition(|part| part.contains('='));
        let name = if names.is_empty() { self.faces[0].family.clone() } else { names.join(" ") };
        let key = name_key(&name);
        let of_family = self.faces.iter().filter(|face| name_key(&face.family) == key);
        let styles = || self.faces.iter().flat_map(Instance::styles);
        let is_named = |style: &Instance| {
            let own_names = [NameId::FULL_NAME, NameId::POSTSCRIPT_NAME].map(|id| style.name(&[id]));
            // The styles of a variable face all share its own names.
            let own_names = own_names.into_iter().filter(|_| style.variations.is_empty());
            [style.full_name(), style.style.clone()]
                .into_iter()
                .chain(own_names)
                .any(|name| name_key(&name) == key)
        };
        let found = nearest(of_family.map(|face| face.clone().varied(wanted)), wanted);
        let mut instance = found.or_else(|| styles().find(is_named)).ok_or_else(|| {
            Diagnostic::error(format!("{} has no font named `{name}`", self.name))
                .hint(format!("it has {}", listed(styles().map(|style| style.full_name()))))
        })?;
        axes.into_iter().try_for_each(|setting| self.set_axis(&mut instance, setting))?;
        Ok(instance)
    }

    /// Applies a setting such as `wght=650`.
    fn set_axis(&self, instance: &mut Instance, setting: &str) -> Result<(), Diagnostic> {
        let axes: Vec<_> = instance.tables.axes().iter().collect();
        let (tag, value) = setting.split_once('=').unwrap_or_default();
        let axis = axes.iter().find(|axis| axis.tag().to_string().eq_ignore_ascii_case(tag.trim()));
        match (axis, value.trim().parse()) {
            (Some(axis), Ok(value)) if (axis.min_value()..=axis.max_value()).contains(&value) => {
                instance.set(axis.tag(), value);
                Ok(())
            }
            _ => {
                let ranges = axes
                    .iter()
                    .map(|axis| format!("{} from {} to {}", axis.tag(), axis.min_value(), axis.max_value()));
                let hint = match axes.len() {
                    0 => "it is not a variable font".into(),
                    _ => format!("it has {}", words::list(ranges, "and")),
                };
                Err(Diagnostic::error(format!("{} cannot be set to `{setting}`", self.name)).hint(hint))
            }
        }
    }

    /// The member of `instance`'s family that is most like `wanted`, which may be `instance` itself.
    pub fn restyled(&self, instance: &Instance, wanted: Appearance) -> Instance {
        let others =
            self.faces.iter().filter(|face| face.family == instance.family && face.index != instance.index);
        let members = [instance].into_iter().chain(others).map(|face| face.clone().varied(wanted));
        nearest(members, wanted).unwrap_or_else(|| instance.clone())
    }

    /// A note of which family is used, if the file has several and none was named.
    pub fn unnamed_choice(&self, selector: &str) -> Option<Diagnostic> {
        let first = &self.faces[0].family;
        let other = self.faces.iter().find(|face| face.family != *first).filter(|_| selector.is_empty())?;
        let note = Diagnostic::note(format!("{} holds several fonts, of which {first} is used", self.name))
            .hint(format!("it has {}", listed(self.faces.iter().map(|face| face.family.clone()))));
        Some(note.hint(format!("name one after the file, as in '{}#{}'", self.name, other.family)))
    }
}
