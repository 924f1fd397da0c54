//! The three templates that a job is printed with.

use super::model::Template;
use crate::print::font::Fonts;

/// Which of the three templates a card is drawn with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::print) enum Side {
    Front,
    Back,
    Aid,
}

pub(in crate::print) struct TemplateSet {
    pub front: Template,
    pub back: Template,
    pub aid: Template,
    /// The fonts of all three.
    pub fonts: Fonts,
}

impl TemplateSet {
    pub fn of(&self, side: Side) -> &Template {
        match side {
            Side::Front => &self.front,
            Side::Back => &self.back,
            Side::Aid => &self.aid,
        }
    }
}
