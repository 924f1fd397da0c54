//! The offers of a player's hand, their cards on deck and their building deck.

use super::{LIST, MenuBuilder};
use crate::card::{Card, CardId, Kind};
use crate::game::{Action, Arrival, CYCLE_LIMIT, Cards, Cycled, Seat, Side, Space, Step};
use crate::notation::menu::{Item, Offer, Selection, Target, Tray, TrayCard, key};
use crate::report::words;

/// With no deck list, the most cards of one kind that are offered.
const MOST_UNLISTED: usize = 150;

impl MenuBuilder<'_> {
    /// The cards of one kind that may be in a player's decks. With no list, those of the factions that they play.
    fn listed(&self, seat: Seat, kind: Kind) -> Vec<CardId> {
        let (cards, had) = (self.writer.cards, &self.table().player(seat).had);
        let plays = |card: &CardId| had.iter().any(|&(own, _)| cards[own].faction == cards[*card].faction);
        let mut listed: Vec<_> = match self.evaluator.rules.lists[seat.index()] {
            Some(list) => {
                list.iter().map(|&(card, _)| card).filter(|&card| cards[card].kind == kind).collect()
            }
            None => cards
                .ids()
                .filter(|&card| cards[card].kind == kind)
                .filter(plays)
                .take(MOST_UNLISTED)
                .collect(),
        };
        listed.sort_by_key(|&card| (cards[card].cost, &cards[card].name));
        listed
    }

    pub(super) fn add_trays(&mut self, seat: Seat, drop: Option<&Offer>) {
        let (known, player) = (&self.known[seat.index()], self.table().player(seat));
        let unseen = known.hand.saturating_sub(known.in_hand.len() as u32);
        let possible = if unseen > 0 { self.listed(seat, Kind::Unit) } else { Vec::new() };
        let item = |kind, card: CardId, copies| {
            let (label, word) = (self.writer.cards[card].name.clone(), self.writer.card(card).into());
            Item { key: key(kind, seat, &label), label, word, copies, is_allowed: true, group: None }
        };
        let mut items = Vec::<Item>::new();
        for (at, &card) in known.in_hand.iter().enumerate() {
            let copies = known.in_hand.iter().filter(|&&other| other == card).count() as u32;
            items.extend((!known.in_hand[..at].contains(&card)).then(|| item("hand", card, copies)));
        }
        items.extend(possible.iter().map(|&card| item("unseen", card, unseen)));
        let first = known.in_hand.first().or(possible.first()).copied();
        let [on_deck, cycle] = self.uses_of_hand(seat, items, first);
        if unseen > 0 {
            self.add_unseen_cycles(seat, &cycle);
        } else if cycle.is_allowed && self.table().turn.step == Step::Cycle {
            self.menu.buttons.push(cycle.clone());
        }
        let drop = Vec::from_iter(drop.cloned());
        self.add_tray(seat, "Hand", "hand", &known.in_hand, &[on_deck.clone(), cycle.clone()]);
        self.add_tray(seat, "On deck", "ondeck", &player.on_deck, &drop);
        self.add_tray(seat, "Buildings", "deck", &self.listed(seat, Kind::Building), &[]);
        self.add_tray(seat, "Shown from hand", "unseen", &possible, &[on_deck]);
    }

    /// Putting cards on deck, and cycling them.
    fn uses_of_hand(&mut self, seat: Seat, items: Vec<Item>, first: Option<CardId>) -> [Offer; 2] {
        let (is_step, cards) = (self.table().turn.step <= Step::Cycle, Cards::from_iter(first));
        // With an unseen hand, the first card may be one that is not there.
        let on_deck = if items.iter().all(|item| item.key.starts_with("hand")) {
            Action::OnDeck { cards, draw: None }
        } else {
            Action::OnDeck { cards: Cards::new(), draw: None }
        };
        let uses = [
            ("Put on deck", "ondeck", "Which cards go on deck? You draw one for each.".to_owned(), on_deck),
            (
                if is_step { "Cycle" } else { "Cycle, as the option" },
                "cycle",
                format!("Recycle up to {CYCLE_LIMIT} of these, and draw again."),
                Action::Cycle { cards: Cycled::Unseen(0), draw: None },
            ),
        ];
        uses.map(|(label, verb, prompt, action)| {
            let (head, items) = (self.said(seat, verb), items.clone());
            let selection = Selection {
                prompt,
                label: label.into(),
                head,
                groups: vec![LIST],
                items,
                least: 1,
                ..Selection::default()
            };
            let offer = self.selecting(label, selection);
            Offer { is_allowed: offer.is_allowed && (self.allows)(seat, &action), ..offer }
        })
    }

    /// A cycle of cards that nobody is shown.
    fn add_unseen_cycles(&mut self, seat: Seat, cycle: &Offer) {
        let target = |count: u32| {
            let line = self.line(seat, &Action::Cycle { cards: Cycled::Unseen(count), draw: None });
            Target { key: None, label: words::count(count, "card"), line, is_allowed: cycle.is_allowed }
        };
        let offer = Offer::among(
            &cycle.label,
            (1..=self.known[seat.index()].hand.min(CYCLE_LIMIT)).map(target).collect(),
        );
        self.menu.buttons.extend(offer.is_allowed.then_some(offer));
    }

    fn add_tray(&mut self, seat: Seat, title: &'static str, kind: &str, cards: &[CardId], uses: &[Offer]) {
        let mut tray = Tray { title, seat: seat.0, cards: Vec::new() };
        for &card in cards {
            let (name, cost) = (&self.writer.cards[card].name, self.evaluator.cost(seat, card));
            let (key, purchase) = (key(kind, seat, name), self.purchase(seat, card, cost));
            let may_buy = purchase.is_allowed && ["ondeck", "deck"].contains(&kind);
            tray.cards.push(TrayCard { key: key.clone(), name: name.clone(), cost, may_buy });
            let mut offers: Vec<_> = uses.iter().map(|offer| self.or_line(offer, &key)).collect();
            // A card in hand is never the one that is bought, though a copy on deck may be.
            if may_buy || !purchase.is_allowed {
                offers.insert(if kind == "ondeck" { 0 } else { offers.len() }, purchase);
            }
            let Card { tier, damage, speed, energy, .. } = self.writer.cards[card];
            let figures = format!(
                "Tier {}, cost {cost}, damage {damage}, speed {speed}, energy {energy}",
                tier.unwrap_or_default()
            );
            self.menu.about.insert(key.clone(), self.about(figures, card));
            self.menu.cards.insert(key, offers);
        }
        if kind == "deck" {
            tray.cards.sort_by_key(|card| !card.may_buy);
        }
        self.menu.trays.extend((!cards.is_empty()).then_some(tray));
    }

    /// A selection that is not allowed becomes a line with this card alone, which will say why.
    fn or_line(&self, offer: &Offer, key: &str) -> Offer {
        let selection = offer.selection.filter(|_| !offer.is_allowed).map(|at| &self.menu.selections[at]);
        let line = selection.and_then(|selection| {
            Some(format!("{} {}", selection.head, selection.items.iter().find(|item| item.key == key)?.word))
        });
        line.map_or_else(|| offer.clone(), |line| Offer::of(&offer.label, line, false))
    }

    fn purchase(&mut self, seat: Seat, card: CardId, cost: u32) -> Offer {
        let (table, mut targets) = (self.table(), Vec::new());
        let buy = |to| Action::Buy { card, to, pay: None };
        let is_offered = self.evaluator.rules.check_offer(table, seat, card).is_ok();
        if is_offered && self.writer.cards.text(card).is_attachment() {
            for host in table.pieces.iter().filter(|host| !host.is_attached()) {
                targets.push(self.card_target(seat, host, &buy(Arrival::On(host.id)), true));
            }
        } else if is_offered {
            for space in (0..=table.border(seat, Side::Right).0).map(Space) {
                targets.push(self.space_target(seat, seat, space, &buy(Arrival::At(space))));
            }
        }
        match Offer::among(format!("Buy for {cost}"), targets) {
            offer if offer.is_allowed => self.paying(seat, cost, offer),
            // With no place named, the refusal is the one that holds for every place.
            offer => {
                Offer::of(offer.label, self.said(seat, format!("buy {}", self.writer.card(card))), false)
            }
        }
    }
}
