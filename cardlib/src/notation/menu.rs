//! All that a player could try at a table, allowed or not, each with its line of the log.
//!
//! A page needs no rule to use it. It shows the offers of whatever is touched, and joins words into a line.

use std::collections::BTreeMap;

use serde::Serialize;

/// What can be touched at a table. Serialise it: `docs/playing.md` describes the fields.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Menu {
    /// What is being asked, in a sentence.
    pub(crate) prompt: String,
    /// The answers to a choice in card text.
    pub(crate) answers: Vec<Target>,
    /// The actions that belong to no one card. The first is the usual one.
    pub(crate) buttons: Vec<Offer>,
    /// Those that are seldom wanted, such as conceding.
    pub(crate) more: Vec<Offer>,
    /// By the card's key.
    pub(crate) cards: BTreeMap<String, Vec<Offer>>,
    /// By the card's key: its numbers and its text.
    pub(crate) about: BTreeMap<String, String>,
    pub(crate) trays: Vec<Tray>,
    pub(crate) selections: Vec<Selection>,
    /// The grounds on which something may be changed by hand.
    pub(crate) grounds: Vec<Ground>,
    /// By the card's key: what may be said of it on one of those grounds.
    pub(crate) facts: BTreeMap<String, Vec<Fact>>,
    /// What the players should not forget.
    pub(crate) reminders: Vec<String>,
}

/// One kind of action. It has a line, or targets with a line each, or a selection that makes one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Offer {
    pub label: String,
    pub is_allowed: bool,
    pub line: Option<String>,
    pub targets: Vec<Target>,
    /// Its place among the menu's selections.
    pub selection: Option<usize>,
    /// The selection that names the buildings that pay or gain, if there is a choice. It follows the line.
    pub payment: Option<usize>,
    /// Whether its targets may be touched straight after the card.
    pub is_direct: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Target {
    /// The card or space that stands for it, if any does.
    pub key: Option<String>,
    pub label: String,
    pub line: String,
    pub is_allowed: bool,
}

/// Cards that are not in play, and that can be touched.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Tray {
    pub title: &'static str,
    pub seat: u8,
    pub cards: Vec<TrayCard>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct TrayCard {
    pub key: String,
    pub name: String,
    /// As card text has changed it.
    pub cost: u32,
    pub may_buy: bool,
}

/// A line that takes several cards: `head`, then each group that has any, then `tail`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CardSelection"))]
pub(crate) struct Selection {
    pub prompt: String,
    /// What the button that ends it says.
    pub label: String,
    pub head: String,
    pub groups: Vec<Group>,
    pub tail: String,
    pub items: Vec<Item>,
    pub least: u32,
    /// Whether an item's word follows its number, as in `2 from Ore Pit`. Otherwise it is repeated.
    pub is_counted: bool,
}

/// A list in a line: `before`, its items' words with commas, and `after`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Group {
    pub label: &'static str,
    pub before: &'static str,
    pub after: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SelectionItem"))]
pub(crate) struct Item {
    pub key: String,
    pub label: String,
    pub word: String,
    pub copies: u32,
    pub is_allowed: bool,
    /// The group that it starts in, if it is usually wanted.
    pub group: Option<usize>,
}

/// The words that go before a fact or an action, such as `because Mint: `.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Ground {
    pub label: String,
    /// The card's unread text.
    pub text: Option<String>,
    pub before: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Fact {
    pub label: String,
    pub words: String,
    /// The number that follows the words as things stand, if one does.
    pub value: Option<i32>,
}

/// The key of a `card`, a `space`, or a card in `hand`, `ondeck`, `unseen` or in the building `deck`.
pub(crate) fn key(kind: &str, seat: crate::game::Seat, name: &str) -> String {
    format!("{kind} {} {name}", seat.0)
}

impl Offer {
    pub fn of(label: impl Into<String>, line: impl Into<String>, is_allowed: bool) -> Self {
        Self { label: label.into(), is_allowed, line: Some(line.into()), ..Self::default() }
    }

    pub fn among(label: impl Into<String>, targets: Vec<Target>) -> Self {
        let is_allowed = targets.iter().any(|target| target.is_allowed);
        Self { label: label.into(), is_allowed, targets, ..Self::default() }
    }
}
