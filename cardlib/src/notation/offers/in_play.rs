//! The offers of the cards in play.

use super::{LIST, MenuBuilder};
use crate::card::text::tree::Effect;
use crate::card::text::wording;
use crate::game::{Act, Action, Piece, Pieces, Seat, Side, Space, Verb};
use crate::notation::menu::{Group, Item, Offer, Selection};

impl<'a> MenuBuilder<'a> {
    fn opponents(&self, seat: Seat) -> Vec<Seat> {
        self.table().remaining().filter(|&other| other != seat).collect()
    }

    /// The player's defenders, each allowed if the action is allowed with it alone.
    fn force(&mut self, seat: Seat, action: impl Fn(Pieces) -> Action) -> Vec<Item> {
        let defenders = self.table().owned_by(seat).filter(|piece| piece.is_defender());
        let item = |unit: &Piece| {
            let is_allowed = (self.allows)(seat, &action(Pieces::from_slice(&[unit.id])));
            self.item(seat, unit, is_allowed)
        };
        defenders.map(item).collect()
    }

    /// The ways to begin a clash, each with the base whose cards offer it.
    pub(super) fn attacks(&mut self, seat: Seat) -> Vec<(Seat, Offer)> {
        let (table, mut offers) = (self.table(), Vec::new());
        if table.turn.clash.is_some() {
            return offers;
        }
        for base in table.remaining() {
            let is_engaged =
                |unit: &Piece| unit.is_attacker() && unit.base == base && [base, unit.owner].contains(&seat);
            if table.pieces.iter().any(is_engaged) {
                let label = if base == seat {
                    "Clash at home".into()
                } else {
                    format!("Clash at {}'s base", self.name(base))
                };
                offers.push((
                    base,
                    self.offer(
                        seat,
                        label,
                        &Action::Clash { base, left: Pieces::new(), right: Pieces::new() },
                    ),
                ));
            }
        }
        for enemy in self.opponents(seat) {
            let (name, word) = (self.name(enemy), self.writer.player(enemy));
            let attack = Selection {
                prompt: format!("Which units enter {name}'s base, and on which border?"),
                label: "Attack".into(),
                head: self.said(seat, format!("clash {word}")),
                groups: vec![
                    Group { label: "left", before: " with ", after: " on left" },
                    Group { label: "right", before: " with ", after: " on right" },
                ],
                items: self.force(seat, |left| Action::Clash { base: enemy, left, right: Pieces::new() }),
                least: 1,
                ..Selection::default()
            };
            offers.push((seat, self.selecting(format!("Attack {name}"), attack)));
            if table.owned_by(enemy).any(|unit| unit.banner == Some(seat)) {
                let intercept = Selection {
                    prompt: format!("Which units intercept {name}'s force?"),
                    label: "Intercept".into(),
                    head: self.said(seat, format!("intercept {word} with")),
                    groups: vec![LIST],
                    items: self.force(seat, |with| Action::Intercept { enemy, with }),
                    least: 1,
                    ..Selection::default()
                };
                offers.push((seat, self.selecting(format!("Intercept {name}"), intercept)));
            }
        }
        offers
    }

    fn maneuvers(&mut self, seat: Seat) -> Vec<Offer> {
        let opponents = self.opponents(seat);
        let maneuver = |to: Seat| {
            let selection = Selection {
                prompt: format!("Which units take {}'s banner?", self.name(to)),
                label: "Maneuver".into(),
                head: self.said(seat, "maneuver"),
                groups: vec![LIST],
                tail: format!(" to {}", self.writer.player(to)),
                items: self.force(seat, |units| Action::Maneuver { units, to }),
                least: 1,
                ..Selection::default()
            };
            self.selecting(format!("Maneuver to {}", self.name(to)), selection)
        };
        opponents.into_iter().map(maneuver).collect()
    }

    /// A selection as one card offers it. If the card may not be in it, it is a line that will say why.
    fn for_card(&self, offer: &Offer, piece: &Piece) -> Option<Offer> {
        let Some(selection) = offer.selection.map(|at| &self.menu.selections[at]) else {
            return Some(offer.clone());
        };
        let item = selection.items.iter().find(|item| item.key == self.key_of(piece))?;
        let Group { before, after, .. } = selection.groups[0];
        let line = format!("{}{before}{}{after}{}", selection.head, item.word, selection.tail);
        Some(if item.is_allowed { offer.clone() } else { Offer::of(&offer.label, line, false) })
    }

    pub(super) fn add_cards_in_play(&mut self, seat: Seat, attacks: &[(Seat, Offer)], drop: Option<&Offer>) {
        let table = self.table();
        let maneuvers = if table.turn.clash.is_none() { self.maneuvers(seat) } else { Vec::new() };
        for piece in table.owned_by(seat) {
            let mut offers = match table.turn.clash {
                _ if piece.is_attached() => Vec::new(),
                Some(_) => self.in_clash(piece),
                None => {
                    let here = attacks.iter().filter(|(base, _)| *base == piece.base).map(|(_, offer)| offer);
                    let shared: Vec<_> = maneuvers
                        .iter()
                        .chain(here)
                        .chain(drop)
                        .filter_map(|offer| self.for_card(offer, piece))
                        .collect();
                    self.outside_clash(piece, shared)
                }
            };
            offers.extend(self.abilities(piece));
            let key = self.key_of(piece);
            self.menu.cards.entry(key).or_default().extend(offers);
        }
    }

    fn outside_clash(&mut self, piece: &Piece, shared: Vec<Offer>) -> Vec<Offer> {
        let (seat, card, mut offers) = (piece.owner, piece.id, Vec::new());
        if piece.wounds > 0 {
            let (price, energy) = (self.evaluator.repair_price(piece), self.evaluator.repair_amount(piece));
            let label = format!("Repair {} for {price}", energy.min(piece.wounds));
            let repair = self.offer(seat, label, &Action::Repair { card, pay: None });
            offers.push(self.paying(seat, price, repair));
        }
        offers.extend(piece.is_unit().then(|| self.moves(piece)));
        offers.extend(shared);
        let value = self.evaluator.sale_value(piece);
        let sale = self.offer(seat, format!("Sell for {value}"), &Action::Sell { card, gain: None });
        let others = self.table().buildings(seat).filter(|building| building.id != card);
        let stores: Vec<_> = others.map(|building| (building, value)).collect();
        let (group, prompt) =
            (Group { before: " gaining ", ..LIST }, format!("Which buildings gain the {value}?"));
        offers.push(Offer {
            payment: self.shares(seat, &stores, group, "on", prompt).filter(|_| sale.is_allowed),
            ..sale
        });
        offers.extend(self.shots(piece));
        offers
    }

    fn in_clash(&mut self, piece: &Piece) -> Vec<Offer> {
        let (seat, unit) = (piece.owner, piece.id);
        let mut offers = Vec::from_iter(self.shots(piece));
        if piece.is_unit() {
            let retreat = |to: Side| {
                self.space_target(seat, seat, self.table().border(seat, to), &Action::Retreat { unit, to })
            };
            let borders = [Side::Left, Side::Right].map(retreat);
            offers.extend([Self::or_refusal(Offer::among("Retreat", borders.into())), self.moves(piece)]);
        }
        for (label, act) in [("Choose to fire", Act::WillFire), ("Choose to move", Act::WillMove)] {
            if self.is_beside && (piece.is_unit() || act == Act::WillFire) {
                offers.push(self.offer(
                    seat,
                    label,
                    &Action::Choose { act, cards: Pieces::from_slice(&[unit]) },
                ));
            }
        }
        offers
    }

    /// An offer whose targets would all be refused for one reason gives that reason at once.
    fn or_refusal(offer: Offer) -> Offer {
        match offer.targets.first() {
            Some(first) if !offer.is_allowed => Offer::of(&offer.label, &first.line, false),
            _ => offer,
        }
    }

    fn is_timely(&self, seat: Seat, verb: Verb) -> bool {
        self.evaluator.check_timing(seat, verb).is_ok()
    }

    fn moves(&mut self, unit: &Piece) -> Offer {
        let mut spaces: Vec<_> = (0..=self.table().border(unit.base, Side::Right).0).map(Space).collect();
        spaces.retain(|&to| to != unit.space);
        let target = |to| self.space_target(unit.owner, unit.base, to, &Action::Move { unit: unit.id, to });
        let offer = Offer::among("Move", spaces.into_iter().map(target).collect());
        if self.is_timely(unit.owner, Verb::Move) { offer } else { Self::or_refusal(offer) }
    }

    fn shots(&mut self, shooter: &Piece) -> Option<Offer> {
        let (table, seat) = (self.table(), shooter.owner);
        let mut enemies: Vec<_> =
            table.pieces.iter().filter(|piece| piece.owner != seat && !piece.is_attached()).collect();
        enemies.sort_by_key(|piece| !table.is_in_clash(piece));
        let shot = |target: &Piece| {
            let action = Action::Fire { shooter: shooter.id, target: target.id };
            self.card_target(seat, target, &action, table.is_in_clash(target))
        };
        let targets: Vec<_> = enemies.into_iter().map(shot).collect();
        let offer = Offer::among(format!("Fire for {}", self.evaluator.damage(shooter)), targets);
        match table.turn.clash {
            _ if offer.targets.is_empty() => None,
            Some(_) => Some(Offer { is_direct: true, ..offer }),
            None => (self.evaluator.damage(shooter) > 0).then(|| Self::or_refusal(offer)),
        }
    }

    fn abilities(&mut self, source: &'a Piece) -> Vec<Offer> {
        let (table, seat, mut offers) = (self.table(), source.owner, Vec::new());
        for (ability, printed) in self.writer.cards.text(source.card).abilities() {
            let aimed = |target: Option<&Piece>| {
                let on = target.map(Piece::choice).into_iter().collect();
                Action::Use { card: source.id, ability, on, draw: None, pay: None }
            };
            let lead = if source.is_attached() { format!("{}: ", self.label(source)) } else { String::new() };
            let label = format!("{lead}{}", wording::ability(printed));
            let unaimed = self.offer(seat, &label, &aimed(None));
            let offer = if printed.first_pick().is_some() && unaimed.is_allowed {
                let target = |piece: &Piece| self.card_target(seat, piece, &aimed(Some(piece)), true);
                Offer::among(label, table.pieces.iter().map(target).collect())
            } else {
                unaimed
            };
            let price = printed.costs.iter().find_map(|cost| {
                if let Effect::Pay(price, None) = cost {
                    Some(self.evaluator.ability_price(source, *price))
                } else {
                    None
                }
            });
            offers.push(self.paying(seat, price.unwrap_or(0).into(), offer));
        }
        offers
    }
}
