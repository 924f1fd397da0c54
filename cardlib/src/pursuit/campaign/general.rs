//! What a general and the veterans have earned so far.

use serde::Serialize;

/// What one army's general has to show for the campaign so far.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct General {
    /// The army's name.
    pub army: String,
    /// Battles won.
    pub victories: u32,
    /// Battles lost.
    pub defeats: u32,
    /// Battles drawn.
    pub draws: u32,
    /// The cards of the next battle: seven, and one for each defeat.
    pub cards: u32,
    /// Uses of the top discard or the top of the deck: one for each victory.
    pub options: u32,
    /// The units that have gained, and are still on the roster.
    pub veterans: Vec<Veteran>,
    /// The units that were slaughtered or captured.
    pub lost: Vec<String>,
}

/// What a unit has gained by ending battles as a veteran.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Veteran {
    /// The unit's name.
    pub unit: String,
    /// Coins gained.
    pub coins: u32,
    /// Strength gained, by a company or troop.
    pub strength: u32,
}
