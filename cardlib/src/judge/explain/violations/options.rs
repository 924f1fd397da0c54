//! Buying and maneuvering.

use crate::card::text::wording;
use crate::card::{CardId, Kind};
use crate::game::Event;
use crate::game::Violation::{self, *};
use crate::judge::explain::Explainer;
use crate::judge::words::place;
use crate::report::{Diagnostic, words};

impl Explainer<'_, '_> {
    pub(super) fn of_options(&self, blank: Diagnostic, violation: Violation) -> Diagnostic {
        let (who, seat, rules) = (self.actor(), self.entry().seat, &self.script().rules);
        let cannot_buy = |card: CardId, why: String| {
            self.on(blank.clone(), card).saying(format!("{who} cannot buy {}: {why}", self.card(card)))
        };
        match violation {
            NotOnDeck(card) if rules.cards[card].kind == Kind::Faction => {
                cannot_buy(card, "it is a banner".into())
            }
            NotOnDeck(card) => {
                self.earlier(cannot_buy(card, "it is not on deck".into()), 1, |event| match event {
                    Event::DroppedFromDeck { seat: of, card: dropped } if (*of, *dropped) == (seat, card) => {
                        Some("it was dropped here".into())
                    }
                    Event::Bought { piece } if (piece.owner, piece.card) == (seat, card) => {
                        Some("the last one on deck was bought here".into())
                    }
                    _ => None,
                })
            }
            NotInBuildingDeck(card) => {
                let why = match rules.copies(seat, card) {
                    Some(0) => "it is not in the deck list".into(),
                    Some(copies) => {
                        format!("the building deck had {}, and has none left", words::count(copies, "copy"))
                    }
                    None => "the building deck is empty".into(),
                };
                self.caused(
                    cannot_buy(card, why),
                    "the last was bought here",
                    |e| matches!(e, Event::Bought { piece } if (piece.owner, piece.card) == (seat, card)),
                )
            }
            NoGrant(card) => self.no_grant(
                cannot_buy(
                    card,
                    format!("nothing in {who}'s base grants {}", rules.cards[card].tier.unwrap_or_default()),
                ),
                card,
            ),
            SecondUnique(rival) => {
                let card = self.table().piece(rival).map_or(CardId(0), |rival| rival.card);
                let told =
                    cannot_buy(card, format!("it is Unique, and {} is already in play", self.piece(rival)));
                self.caused(
                    told,
                    "bought here",
                    |event| matches!(event, Event::Bought { piece } if piece.id == rival),
                )
            }
            WrongPlace { card, space } => {
                let (spot, there) = (place(self.table(), seat, space), self.table().building_at(seat, space));
                let colour =
                    rules.cards[card].tier.and_then(|tier| tier.colour).map_or("", |colour| colour.name());
                let why = match (rules.cards[card].kind, there) {
                    (Kind::Building, Some(there)) => format!("{} stands there", self.card(there.card)),
                    (_, Some(there)) => format!("{} has no {colour} tier or grant", self.card(there.card)),
                    _ => "a unit arrives at a building".into(),
                };
                self.on(blank, card).saying(format!("{} cannot arrive {spot}: {why}", self.card(card)))
            }
            NeedsHost(card) => {
                cannot_buy(card, "it has Attach, so it must arrive `on` a card of the right kind".into())
            }
            NotAnAttachment(card) => cannot_buy(card, "it has no Attach, so it arrives `at` a place".into()),
            WrongHost { card, host } => {
                let hosts = words::list(rules.cards.text(card).hosts().map(wording::indefinite), "or");
                let wanted =
                    format!("it attaches to {hosts}, and a friendly host must be in {who}'s own base");
                self.on_piece(blank, host).saying(format!(
                    "{} cannot go on {}: {wanted}",
                    self.card(card),
                    self.piece(host)
                ))
            }
            NotOnBorder(id) => self.placed(
                self.about(blank, id, &format!("is not a defender on a border: {}", self.whereabouts(id))),
                id,
            ),
            WrongBanner(to) if to == seat => blank.saying(format!("{who} cannot maneuver to their own base")),
            WrongBanner(to) => blank.saying(format!("{} is out of the game", self.player(to))),
            _ => blank,
        }
    }

    fn no_grant(&self, told: Diagnostic, card: CardId) -> Diagnostic {
        let (seat, rules) = (self.entry().seat, &self.script().rules);
        let tier = rules.cards[card].tier.unwrap_or_default();
        let mut granted: Vec<_> = rules.grants(self.table(), seat).map(|(_, grant)| grant).collect();
        granted.sort_unstable();
        granted.dedup();
        let granted = if granted.is_empty() { "nothing".into() } else { words::list(granted, "and") };
        let grants = |card: CardId| {
            rules.cards[card].grants.iter().any(|grant| grant.covers(tier, rules.house.grants_cover_lower))
        };
        self.earlier(
            told.labelled(format!("needs {tier}; the base grants {granted}")),
            1,
            |event| match event {
                Event::Left { piece, .. } if piece.owner == seat && grants(piece.card) => {
                    Some(format!("the last {tier} grant left play here"))
                }
                Event::Entered { piece, .. } if piece.owner == seat && grants(piece.card) => {
                    Some(format!("the last {tier} grant left the base here"))
                }
                _ => None,
            },
        )
    }
}
