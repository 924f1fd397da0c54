//! The grammar of card text: small rules that combine, over words in their standard spelling.
//!
//! A sentence is read only if a rule takes every word of it, and no other rule reads it differently.

mod abilities;
mod amounts;
mod arithmetic;
mod chance;
mod changes;
mod clauses;
mod conditions;
mod determiners;
mod economy;
mod effects;
mod energy;
mod events;
mod filters;
mod implied_triggers;
mod input;
mod instead;
mod keywords;
mod lasting;
mod pattern;
mod permissions;
mod players;
mod reader;
mod referents;
mod replacements;
mod resources;
mod rulebook;
mod sequels;
mod shots;
mod standing;
mod states;
mod subjects;
mod tokens;
mod triggered;
mod triggers;
mod zones;

pub(super) use input::{Context, Scope};
pub(super) use reader::Reader;
