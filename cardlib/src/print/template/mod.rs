//! Templates: a card's layout as a list of layers, read from TOML.

mod colour_mix;
mod field;
mod files;
mod model;
mod read;
mod set;
mod table;
mod when;

pub(super) use colour_mix::{ColourMix, Palette};
pub(super) use field::{Part, TemplateField, is_attachment};
pub(super) use files::Files;
pub(super) use model::{Edges, Layer, LayerContent, Outline, Pattern, Pips, ShapeKind, Template, Variant};
pub(super) use set::{Side, TemplateSet};
pub(super) use when::When;
