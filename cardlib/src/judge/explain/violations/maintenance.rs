//! Payments, hands, repairs, moves and sales.

use crate::card::Kind;
use crate::card::text::tree::Figure;
use crate::game::Violation::{self, *};
use crate::game::{Dropped, Event, Missing, Piece, Seat};
use crate::judge::explain::Explainer;
use crate::judge::explain::claims::resources;
use crate::judge::log::Statement;
use crate::notation::words::range;
use crate::report::{Diagnostic, words};

impl Explainer<'_, '_> {
    pub(super) fn of_maintenance(&self, blank: Diagnostic, violation: Violation) -> Diagnostic {
        let (who, seat) = (self.actor(), self.entry().seat);
        let possible = &self.state().resources[seat.index()];
        let has = || {
            let [least, most] = possible.total(&self.search.diagram);
            format!("{}{}", if least < most { "at most " } else { "" }, resources([most; 2]))
        };
        let holdings = || {
            let each = possible
                .ranges(&self.search.diagram)
                .into_iter()
                .map(|(id, held)| format!("{} on {}", range(held.map(u32::from)), self.piece(id)));
            format!("{who} has {}", words::list(each, "and"))
        };
        match violation {
            WrongPayment { owed, paid } => {
                self.with_price(blank.saying(format!("{who} pays {paid}, but owes exactly {owed}")))
            }
            NotOwnBuilding(id) => {
                self.about(blank, id, &format!("is not one of {who}'s buildings, so it cannot pay"))
            }
            CannotPay { owed } => self.resource_history(
                self.with_price(blank.saying(format!("{who} must pay {owed}, and has {}", has()))),
                seat,
                None,
            ),
            CannotPayThus => {
                let told = blank
                    .saying("the buildings named do not hold what they are said to pay".into())
                    .hint(holdings());
                self.resource_history(told, seat, None)
            }
            CannotManage { owed } => {
                let told = blank
                    .saying(format!("{who} owes {owed} in the manage step, and has {}", has()))
                    .hint(self.bill(seat));
                self.resource_history(told, seat, None)
            }
            OwesNothing(id) => self.about(blank, id, "owes no manage cost, so it cannot be dropped"),
            OwesNothingOnDeck(card) => self
                .on(blank, card)
                .saying(format!("{} owes no manage cost, so it cannot be dropped", self.card(card))),
            CycleTooMany(count) => blank.saying(format!("{who} cycles {count} cards, and the most is 5")),
            HandTooSmall { held } => blank.saying(format!("{who} holds only {}", words::count(held, "card"))),
            NotInHand(missing) => self.missing(blank, missing, "cannot have", "in hand"),
            CannotDraw(missing) => self.missing(blank, missing, "cannot draw", "here"),
            WrongDraw { due, named } => {
                blank.saying(format!("{who} draws {} here, not {named}", words::count(due, "card")))
            }
            RepairEngaged { card, attacker } if card == attacker => {
                self.about(blank, card, "cannot be repaired: it is attacking, so it is engaged")
            }
            RepairEngaged { card, attacker } => {
                let told = self.about(
                    blank,
                    card,
                    &format!("cannot be repaired: {} engages that base", self.piece(attacker)),
                );
                self.placed(told, attacker)
            }
            RepairAttachment(id) => self.about(blank, id, "cannot be repaired while it is attached"),
            NotADefender(id) => self
                .placed(self.about(blank, id, &format!("is not a defender: {}", self.whereabouts(id))), id),
            TooFar { unit, distance, speed } => {
                let told = self.about(
                    blank,
                    unit,
                    &format!("has speed {speed}, and this move is {}", words::count(distance, "space")),
                );
                self.with_speed(self.placed(told.labelled(self.whereabouts(unit)), unit), unit)
            }
            MovedAlready(id) => self.placed(self.about(blank, id, "has already moved in this step"), id),
            SellAttachment(id) => self.about(blank, id, "cannot be sold while it is attached"),
            SellEngaged(id) => self.about(blank, id, "is engaged, and this table has sell_engaged = false"),
            GainTooMuch { value, taken } if self.script().rules.has(Figure::SaleValue) => {
                blank.saying(format!("this sale gains at most {value}, not {taken}"))
            }
            GainTooMuch { value, taken } => blank.saying(format!(
                "this sale gains at most {value}, half the printed cost rounded down, not {taken}"
            )),
            GainElsewhere(id) => {
                self.about(blank, id, &format!("is not one of the buildings that {who} has after the sale"))
            }
            _ if self.script().rules.has(Figure::Capacity) => {
                blank.saying("the gain would take a building past its cap".into()).hint(holdings())
            }
            _ => blank
                .saying(format!(
                    "the gain would take a building past the cap of {}",
                    self.script().rules.cap()
                ))
                .hint(holdings()),
        }
    }

    /// Adds how the text in play makes the price of a purchase, if any does.
    fn with_price(&self, told: Diagnostic) -> Diagnostic {
        let Statement::Buy { card, .. } = self.entry().statement else { return told };
        let offered = Piece::offered(&self.script().rules, self.entry().seat, card);
        let sum = self.state().ask(self.search, |evaluator| {
            let (terms, printed) =
                (evaluator.cost_terms(&offered), format!("{} printed", offered.printed.cost));
            (!terms.is_empty()).then(|| format!("{}'s cost: {}", self.card(card), self.sum(printed, &terms)))
        });
        sum.into_iter().fold(told, Diagnostic::hint)
    }

    fn bill(&self, seat: Seat) -> String {
        let due = |&(card, cost): &(Dropped, u32)| match card {
            Dropped::InPlay(id) => format!("{cost} for {}", self.piece(id)),
            Dropped::OnDeck(card) => format!("{cost} for {} on deck", self.card(card)),
        };
        let dues = self.state().ask(self.search, |evaluator| evaluator.dues(seat));
        format!("before any drops the bill is {}", words::list(dues.iter().map(due), "and"))
    }

    fn missing(
        &self,
        blank: Diagnostic,
        Missing { card, beneath }: Missing,
        cannot: &str,
        there: &str,
    ) -> Diagnostic {
        let (who, seat, name) = (self.actor(), self.entry().seat, self.card(card));
        let unseen = &self.state().unseen[seat.index()];
        let known = unseen.known();
        let is_hand_known = there == "in hand" && known.len() as u32 == unseen.held();
        let why = match self.script().rules.copies(seat, card) {
            _ if self.script().rules.cards[card].kind != Kind::Unit => {
                "it is not a card of the unit deck".into()
            }
            Some(0) => "it is not in the deck list".into(),
            _ if is_hand_known => {
                format!("the hand is {}", words::list(known.iter().map(|&card| self.card(card)), "and"))
            }
            _ if beneath => "every copy that is left lies beneath cards yet to be drawn".into(),
            Some(copies) => format!("the deck has {}, and none can be there", words::count(copies, "copy")),
            None => "other cards are known to be there".into(),
        };
        let told = self.on(blank, card).saying(format!("{who} {cannot} {name} {there}: {why}"));
        self.earlier(told, 3, |event| match event {
            Event::Cycled { seat: of, cards, .. } if *of == seat && cards.contains(&card) => {
                Some("recycled here".into())
            }
            Event::PutOnDeck { seat: of, cards } if *of == seat && cards.contains(&card) => {
                Some("put on deck here".into())
            }
            Event::DroppedFromDeck { seat: of, card: dropped } if (*of, *dropped) == (seat, card) => {
                Some("recycled here".into())
            }
            _ => None,
        })
    }
}
