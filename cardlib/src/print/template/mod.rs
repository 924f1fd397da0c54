//! Templates: a card's layout as a list of layers, read from TOML.

mod field;
mod files;
mod model;
mod read;
mod set;
mod table;
mod tint;
mod when;

pub(super) use field::{Part, TemplateField, is_attachment};
pub(super) use files::Files;
pub(super) use model::{Content, Edges, Form, Layer, Outline, Pattern, Pips, Template, Variant};
pub(super) use set::{Side, TemplateSet};
pub(super) use tint::{Swatches, Tint};
pub(super) use when::When;
