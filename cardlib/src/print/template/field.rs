//! The fields of a card that a template can print and test.

use std::borrow::Cow;

use crate::card::file::field::{CardField, TRAIT_MARKS};
use crate::card::text::{Keywords, Outline};
use crate::card::{Card, Colour, Kind};
use crate::input::{key, nearest};
use crate::report::Diagnostic;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::print) enum TemplateField {
    Name,
    Kind,
    /// What the rulebook calls such a card: infantry, aircraft, a building.
    Type,
    Faction,
    Cost,
    Damage,
    Speed,
    Energy,
    Tier,
    TierColour,
    Grants,
    Traits,
    Text,
    Flavor,
    Emblem,
    Art,
    Extra(String),
}

pub(super) const FIELDS: [(&str, TemplateField); 16] = [
    ("name", TemplateField::Name),
    ("kind", TemplateField::Kind),
    ("type", TemplateField::Type),
    ("faction", TemplateField::Faction),
    ("cost", TemplateField::Cost),
    ("damage", TemplateField::Damage),
    ("speed", TemplateField::Speed),
    ("energy", TemplateField::Energy),
    ("tier", TemplateField::Tier),
    ("tier-color", TemplateField::TierColour),
    ("grants", TemplateField::Grants),
    ("traits", TemplateField::Traits),
    ("text", TemplateField::Text),
    ("flavor", TemplateField::Flavor),
    ("emblem", TemplateField::Emblem),
    ("art", TemplateField::Art),
];

impl TemplateField {
    pub(super) fn named(name: &str) -> Result<Self, Diagnostic> {
        if let Some(extra) = name.strip_prefix("extra.") {
            return Ok(Self::Extra(key(extra)));
        }
        FIELDS.into_iter().find(|(known, _)| *known == name).map(|(_, field)| field).ok_or_else(|| {
            Diagnostic::error(format!("a card has no field `{name}`"))
                .suggesting(nearest(name, FIELDS.map(|(known, _)| known)))
                .hint(format!("a field of your own is `extra.{name}`"))
        })
    }

    pub fn of<'a>(&self, card: &'a Card) -> Cow<'a, str> {
        let colour = card.tier.and_then(|tier| tier.colour);
        match self {
            Self::Name => card.name.as_str().into(),
            Self::Kind => card.kind.noun().into(),
            Self::Type => match (card.kind, colour) {
                (Kind::Faction, _) => "Banner",
                _ if is_attachment(card) => "Attachment",
                (Kind::Building, _) if card.is_starting_building() => "Starting building",
                (Kind::Building, _) => "Building",
                (Kind::Unit, Some(Colour::Green)) => "Infantry",
                (Kind::Unit, Some(Colour::Cyan)) => "Aircraft",
                (Kind::Unit, Some(Colour::Yellow)) => "Vehicle",
                (Kind::Unit, Some(Colour::Magenta)) => "Special",
                (Kind::Unit, None) => "Unit",
            }
            .into(),
            Self::Faction => card.faction.as_str().into(),
            Self::Cost => card.cost.to_string().into(),
            Self::Damage => card.damage.to_string().into(),
            Self::Speed => card.speed.to_string().into(),
            Self::Energy => card.energy.to_string().into(),
            Self::Tier => card.tier.map(|tier| tier.to_string()).unwrap_or_default().into(),
            Self::TierColour => colour.map_or("", Colour::name).into(),
            Self::Grants => card.grants.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ").into(),
            Self::Traits => card.traits.join(", ").into(),
            Self::Text => card.text.as_str().into(),
            Self::Flavor => card.flavor.as_str().into(),
            Self::Emblem => card.emblem.as_deref().unwrap_or_default().into(),
            Self::Art => card.art.as_ref().map_or("", |art| art.name()).into(),
            Self::Extra(name) => match extra(card, name) {
                Some(value) => value.into(),
                // A template from the first release knows these two as extra fields.
                None => match CardField::once_extra(name) {
                    Some(CardField::Traits) => Self::Traits.of(card),
                    Some(CardField::PlaysAs) => card.plays_as.as_str().into(),
                    _ => "".into(),
                },
            },
        }
    }

    /// Whether the field has one of these values, which are keys. For `traits`, any one trait counts.
    pub(super) fn is_among(&self, card: &Card, values: &[String]) -> bool {
        let traits = || card.traits.iter().map(|name| key(name));
        let is_whole_cell = |value: &String| value.split(TRAIT_MARKS).map(key).eq(traits());
        values.contains(&key(&self.of(card)))
            || match self {
                Self::Traits => traits().any(|name| values.contains(&name)),
                Self::Extra(name) if CardField::once_extra(name) == Some(CardField::Traits) => {
                    extra(card, name).is_none() && values.iter().any(is_whole_cell)
                }
                _ => false,
            }
    }

    /// What a warning calls it.
    pub fn noun(&self) -> &str {
        match self {
            Self::Extra(name) => name,
            _ => FIELDS.iter().find(|(_, field)| field == self).map_or("text", |(name, _)| name),
        }
    }
}

fn extra<'a>(card: &'a Card, name: &str) -> Option<&'a str> {
    card.extra.iter().find(|(other, _)| key(other) == name).map(|(_, value)| value.as_str())
}

pub(in crate::print) fn is_attachment(card: &Card) -> bool {
    // Parsing every card's text would cost more than drawing it.
    let says_so = card.script().as_bytes().windows(6).any(|word| word.eq_ignore_ascii_case(b"attach"));
    says_so && Outline::of(card.script(), &card.name, &Keywords::default()).attaches()
}

/// A stretch of a text layer.
#[derive(Debug, Clone)]
pub(in crate::print) enum Part {
    Words(String),
    Field(TemplateField),
    /// The revision in which the card last changed. The set knows it, and the card does not.
    Revision,
}

impl Part {
    /// Reads words with `{{fields}}` among them.
    pub(super) fn parse(mut text: &str) -> Result<Vec<Self>, Diagnostic> {
        let mut parts = Vec::new();
        while let Some((words, rest)) = text.split_once("{{") {
            let name;
            (name, text) = rest.split_once("}}").ok_or_else(|| Diagnostic::error("this `{{` has no `}}`"))?;
            let part = match name.trim() {
                "revision" => Self::Revision,
                name => Self::Field(TemplateField::named(name)?),
            };
            parts.extend([Self::Words(words.into()), part]);
        }
        parts.push(Self::Words(text.into()));
        parts.retain(|part| !matches!(part, Self::Words(words) if words.is_empty()));
        Ok(parts)
    }

    pub fn field(&self) -> Option<&TemplateField> {
        match self {
            Self::Field(field) => Some(field),
            Self::Words(_) | Self::Revision => None,
        }
    }
}
