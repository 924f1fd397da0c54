//! Building a [`Menu`]. Whether an action is allowed is found by trying it, so no rule is repeated here.

mod by_hand;
mod in_play;
mod out_of_play;

use super::line::Writer;
use super::menu::{Group, Item, Menu, Offer, Selection, Target, key};
use super::snapshot::Known;
use super::words::piece_name;
use crate::card::CardId;
use crate::game::{Action, Dropped, Evaluator, Piece, Seat, Space, Step, Table};
use crate::report::words;

/// The one list of a line that has no others.
const LIST: Group = Group { label: "", before: " ", after: "" };

pub(crate) struct MenuBuilder<'a> {
    pub evaluator: Evaluator<'a>,
    pub writer: Writer<'a>,
    /// By seat.
    pub known: &'a [Known],
    /// Whether a player could take an action now.
    pub allows: &'a mut dyn FnMut(Seat, &Action) -> bool,
    /// Whether real cards are on the table, so that the players themselves keep to the order of a clash.
    pub is_beside: bool,
    pub menu: Menu,
}

impl<'a> MenuBuilder<'a> {
    /// Adds all that a player could try. `has_trays` adds their cards that are not in play.
    pub fn add_player(&mut self, seat: Seat, has_trays: bool) {
        let attacks = self.attacks(seat);
        let bill = self.bill(seat);
        let is_allowed = |offer: &&Offer| offer.is_allowed;
        self.menu.buttons.extend(bill.iter().cloned());
        self.menu.buttons.extend(attacks.iter().map(|(_, offer)| offer).filter(is_allowed).cloned());
        self.add_cards_in_play(seat, &attacks, bill.get(1));
        if has_trays {
            self.add_trays(seat, bill.get(1));
        }
    }

    /// Says what each card in play is, whoever owns it.
    pub fn describe_cards_in_play(&mut self) {
        for piece in self.table().pieces.iter().filter(|piece| !piece.is_attached()) {
            let (it, cards) = (self.evaluator, self.writer.cards);
            let figures = format!(
                "Damage {}, speed {}, energy {} of {}",
                it.damage(piece),
                it.speed(piece),
                it.energy_left(piece),
                it.full_energy(piece)
            );
            let attached = self
                .table()
                .attachments(piece.id)
                .map(|it| format!(" With {}: {}", self.label(it), cards[it.card].text));
            let about = self.about(figures, piece.card) + &String::from_iter(attached);
            self.menu.about.insert(self.key_of(piece), about);
        }
    }

    fn about(&self, figures: String, card: CardId) -> String {
        let card = &self.writer.cards[card];
        let grants = if card.grants.is_empty() {
            String::new()
        } else {
            format!(", grants {}", words::list(&card.grants, "and"))
        };
        format!("{figures}{grants}. {}", card.text).trim_end().into()
    }

    fn table(&self) -> &'a Table {
        self.evaluator.table
    }

    fn name(&self, seat: Seat) -> &'a str {
        &self.writer.players[seat.index()]
    }

    fn line(&self, seat: Seat, action: &Action) -> String {
        self.writer.action(self.table(), seat, action).unwrap_or_default()
    }

    fn said(&self, seat: Seat, words: impl Into<String>) -> String {
        self.writer.said(self.table().turn.active, seat, words.into())
    }

    fn label(&self, piece: &Piece) -> String {
        piece_name(self.writer.cards, self.table(), piece)
    }

    /// An attachment is touched through its host.
    fn key_of(&self, piece: &Piece) -> String {
        let bearer = self.table().bearer(piece);
        key("card", bearer.owner, &self.label(bearer))
    }

    fn offer(&mut self, seat: Seat, label: impl Into<String>, action: &Action) -> Offer {
        Offer::of(label, self.line(seat, action), (self.allows)(seat, action))
    }

    /// `may_fit` is false where the action need not be tried.
    fn card_target(&mut self, seat: Seat, piece: &Piece, action: &Action, may_fit: bool) -> Target {
        let owner =
            if piece.owner == seat { String::new() } else { format!("{}'s ", self.name(piece.owner)) };
        Target {
            key: (!piece.is_attached()).then(|| self.key_of(piece)),
            label: format!("{owner}{}", self.label(piece)),
            line: self.line(seat, action),
            is_allowed: may_fit && (self.allows)(seat, action),
        }
    }

    fn space_target(&mut self, seat: Seat, base: Seat, space: Space, action: &Action) -> Target {
        Target {
            key: Some(key("space", base, &Writer::place(self.table(), base, space))),
            label: self.writer.space_label(self.table(), base, space),
            line: self.line(seat, action),
            is_allowed: (self.allows)(seat, action),
        }
    }

    fn item(&self, seat: Seat, piece: &Piece, is_allowed: bool) -> Item {
        let (key, label, word) =
            (self.key_of(piece), self.label(piece), self.writer.piece(self.table(), seat, piece.id));
        Item { key, label, word, copies: 1, is_allowed, group: is_allowed.then_some(0) }
    }

    /// The selection's place in the menu.
    fn add_selection(&mut self, selection: Selection) -> usize {
        let selections = &mut self.menu.selections;
        selections.iter().position(|other| *other == selection).unwrap_or_else(|| {
            selections.push(selection);
            selections.len() - 1
        })
    }

    fn selecting(&mut self, label: impl Into<String>, selection: Selection) -> Offer {
        let is_allowed = selection.items.iter().any(|item| item.is_allowed);
        Offer {
            label: label.into(),
            is_allowed,
            selection: Some(self.add_selection(selection)),
            ..Offer::default()
        }
    }

    /// Lets the player name the buildings that pay, if several could.
    fn paying(&mut self, seat: Seat, owed: u32, offer: Offer) -> Offer {
        let store =
            |&(id, [_, most]): &(_, [u8; 2])| Some((self.table().piece(id)?, u32::from(most).min(owed)));
        let stores: Vec<_> = self.known[seat.index()].on_buildings.iter().filter_map(store).collect();
        let group = Group { before: " paying ", ..LIST };
        let payment = self.shares(seat, &stores, group, "from", format!("Which buildings pay the {owed}?"));
        Offer { payment: payment.filter(|_| offer.is_allowed), ..offer }
    }

    fn shares(
        &mut self,
        seat: Seat,
        stores: &[(&Piece, u32)],
        group: Group,
        joiner: &str,
        prompt: String,
    ) -> Option<usize> {
        let item = |&(building, copies): &(&Piece, u32)| {
            let item = self.item(seat, building, true);
            Item { word: format!("{joiner} {}", item.word), copies, group: None, ..item }
        };
        let items: Vec<_> = stores.iter().filter(|(_, most)| *most > 0).map(item).collect();
        let selection = Selection {
            prompt,
            label: "Done".into(),
            groups: vec![group],
            items,
            least: 1,
            is_counted: true,
            ..Selection::default()
        };
        (selection.items.len() > 1).then(|| self.add_selection(selection))
    }

    /// Paying the whole manage bill, and then dropping cards, while that step is open and anything is owed.
    fn bill(&mut self, seat: Seat) -> Vec<Offer> {
        let (table, dues) = (self.table(), self.evaluator.dues(seat));
        if table.turn.active != Some(seat) || table.turn.step != Step::Manage || dues.is_empty() {
            return Vec::new();
        }
        let (owed, mut items) = (self.evaluator.bill(seat, &dues), Vec::<Item>::new());
        for &(card, _) in &dues {
            let item = match card {
                Dropped::InPlay(id) => {
                    let Some(piece) = table.piece(id) else { continue };
                    // A bare name would be a copy on deck.
                    let word = format!("{}#{}", self.writer.card(piece.card), piece.number);
                    Item { word, group: None, ..self.item(seat, piece, true) }
                }
                Dropped::OnDeck(card) => {
                    let (name, word) = (&self.writer.cards[card].name, self.writer.card(card).into());
                    let (key, label) = (key("ondeck", seat, name), format!("{name} (on deck)"));
                    Item { key, label, word, copies: 1, is_allowed: true, group: None }
                }
            };
            match items.iter_mut().find(|other| other.word == item.word) {
                Some(other) => other.copies += 1,
                None => items.push(item),
            }
        }
        let pay = self.offer(seat, format!("Pay {owed} to manage"), &Action::pay_the_bill());
        let selection = Selection {
            prompt: "Which cards are dropped? The rest are paid for.".into(),
            label: "Drop".into(),
            head: "manage drop".into(),
            groups: vec![LIST],
            items,
            least: 1,
            ..Selection::default()
        };
        vec![self.paying(seat, owed, pay), self.selecting("Drop…", selection)]
    }
}
