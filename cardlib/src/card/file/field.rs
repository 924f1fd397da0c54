//! The fields of a card, by the names that files give them.

use crate::card::Card;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CardField {
    Name,
    Kind,
    Faction,
    Cost,
    Damage,
    Speed,
    Energy,
    Tier,
    Grants,
    Traits,
    Text,
    PlaysAs,
    Flavor,
    Art,
    Formerly,
    Rulings,
    Emblem,
    /// A faction's colour. In a spreadsheet, it stands in the rows of the faction's cards.
    Color,
    /// A faction's symbol, which stands in the same rows.
    Symbol,
    /// A keyword's meaning.
    Means,
    /// A keyword's reminder.
    Reminder,
}

/// The fields of a card, in the order in which they are written.
pub(crate) const CARD_FIELDS: [(&str, CardField); 17] = [
    ("name", CardField::Name),
    ("kind", CardField::Kind),
    ("faction", CardField::Faction),
    ("cost", CardField::Cost),
    ("damage", CardField::Damage),
    ("speed", CardField::Speed),
    ("energy", CardField::Energy),
    ("tier", CardField::Tier),
    ("grants", CardField::Grants),
    ("traits", CardField::Traits),
    ("text", CardField::Text),
    ("plays_as", CardField::PlaysAs),
    ("flavor", CardField::Flavor),
    ("art", CardField::Art),
    ("formerly", CardField::Formerly),
    ("rulings", CardField::Rulings),
    ("emblem", CardField::Emblem),
];

pub(super) const FACTION_FIELDS: [(&str, CardField); 3] =
    [("name", CardField::Faction), ("color", CardField::Color), ("symbol", CardField::Symbol)];

pub(super) const FACTION_COLUMNS: [(&str, CardField); 2] =
    [("faction color", CardField::Color), ("faction symbol", CardField::Symbol)];

pub(super) const KEYWORD_FIELDS: [(&str, CardField); 3] =
    [("name", CardField::Name), ("means", CardField::Means), ("reminder", CardField::Reminder)];

/// In a table of cards, the kind of a row that defines a keyword. In a table of keywords, a heading for the name.
pub(super) const KEYWORD: &str = "keyword";

/// Other headings for a column. One counts only in a sheet that lacks the usual heading.
pub(super) const OTHER_HEADINGS: [(&str, CardField); 14] = [
    ("card name", CardField::Name),
    ("card", CardField::Name),
    ("title", CardField::Name),
    ("type", CardField::Kind),
    ("card type", CardField::Kind),
    ("grant", CardField::Grants),
    ("trait", CardField::Traits),
    ("rules text", CardField::Text),
    ("card text", CardField::Text),
    ("rules", CardField::Text),
    ("flavor text", CardField::Flavor),
    ("artwork", CardField::Art),
    ("former names", CardField::Formerly),
    ("ruling", CardField::Rulings),
];

/// Before a heading, this makes the column an extra field with just that name.
pub(super) const EXTRA: &str = "extra.";

/// What may stand between two traits in one cell.
pub(crate) const TRAIT_MARKS: [char; 4] = [',', ';', '|', '\n'];

/// A key or heading as the tables above spell it.
pub(super) fn spelling(key: &str) -> String {
    let key = key.to_lowercase().replace("flavour", "flavor").replace("colour", "color");
    let words = key.split(|c: char| c.is_whitespace() || "_-:*".contains(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A field's value on a card, for writing or comparing.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FieldValue"))]
#[serde(untagged)]
pub(crate) enum FieldValue {
    Number(u8),
    Text(String),
    List(Vec<String>),
}

impl FieldValue {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Text(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
        }
    }
}

impl CardField {
    pub(super) fn find(key: &str, among: &[(&str, Self)]) -> Option<Self> {
        let found = among.iter().find(|(name, _)| *name == key).or_else(|| {
            let key = spelling(key);
            among.iter().find(|(name, _)| name.split([' ', '_']).eq(key.split(' ')))
        });
        found.map(|(_, field)| *field)
    }

    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Cost | Self::Damage | Self::Speed | Self::Energy)
    }

    /// Whether its value may be several lines or items, each from a column of its own.
    pub(super) fn has_lines(self) -> bool {
        use CardField::*;
        matches!(self, Text | PlaysAs | Flavor | Grants | Traits | Formerly | Rulings)
    }

    /// Whether a value that is set for a whole sheet goes to a banner, or else to the other kinds of card.
    pub(super) fn is_for(self, is_banner: bool) -> bool {
        use CardField::*;
        match self {
            Cost | Damage | Speed | Energy | Tier | Grants | Text | PlaysAs => !is_banner,
            Emblem => is_banner,
            _ => true,
        }
    }

    /// Whether the first release took a column with this heading for an extra field.
    pub(super) fn was_extra(self) -> bool {
        matches!(self, Self::Traits | Self::PlaysAs)
    }

    /// The field that an extra field of the first release, such as `traits`, has become.
    pub fn once_extra(key: &str) -> Option<Self> {
        let field = Self::find(key, &CARD_FIELDS).or_else(|| Self::find(key, &OTHER_HEADINGS));
        field.filter(|field| field.was_extra())
    }

    pub fn name(self) -> &'static str {
        let mut all = CARD_FIELDS.iter().chain(&FACTION_COLUMNS).chain(&KEYWORD_FIELDS);
        all.find(|(_, field)| *field == self).map_or("", |(name, _)| name)
    }

    pub fn of(self, card: &Card) -> FieldValue {
        let text = |text: Option<&str>| FieldValue::Text(text.unwrap_or_default().to_owned());
        match self {
            Self::Name => text(Some(&card.name)),
            Self::Kind => FieldValue::Text(card.kind.to_string()),
            Self::Faction => text(Some(&card.faction)),
            Self::Cost => FieldValue::Number(card.cost),
            Self::Damage => FieldValue::Number(card.damage),
            Self::Speed => FieldValue::Number(card.speed),
            Self::Energy => FieldValue::Number(card.energy),
            Self::Tier => FieldValue::Text(card.tier.map(|tier| tier.to_string()).unwrap_or_default()),
            Self::Grants => FieldValue::List(card.grants.iter().map(ToString::to_string).collect()),
            Self::Traits => FieldValue::List(card.traits.clone()),
            Self::Text => text(Some(&card.text)),
            Self::PlaysAs => text(Some(&card.plays_as)),
            Self::Flavor => text(Some(&card.flavor)),
            Self::Art => text(card.art.as_ref().map(|art| art.name())),
            Self::Formerly => FieldValue::List(card.formerly.clone()),
            Self::Rulings => FieldValue::List(card.rulings.clone()),
            Self::Emblem => text(card.emblem.as_deref()),
            Self::Color | Self::Symbol | Self::Means | Self::Reminder => text(None),
        }
    }
}

/// The version of the TOML and JSON formats.
pub(super) const FORMAT: u32 = 1;
