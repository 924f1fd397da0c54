//! The engine's refusals, in words.

use super::Explainer;
use super::claims::resources;
use crate::card::text::Effect;
use crate::card::{CardId, Kind};
use crate::game::{Act, Event, Missing, PieceId, Seat, Step, Verb, Violation};
use crate::house::House;
use crate::judge::log::Deed;
use crate::judge::view::words::{place, range, site};
use crate::judge::write::ORDINALS;
use crate::report::{Basis, Diagnostic, words};

use Violation::*;

impl Explainer<'_, '_> {
    pub(super) fn violation(&self, blank: Diagnostic, violation: Violation) -> Diagnostic {
        let told = match violation.rule().topic {
            "The turn" => self.of_the_turn(blank, violation),
            "Resources" | "Maintenance" => self.of_maintenance(blank, violation),
            "Micro options" => self.of_options(blank, violation),
            _ => self.of_fighting(blank, violation),
        };
        match self.basis(violation) {
            Some(basis) => told.resting_on(basis),
            None => told,
        }
    }

    /// Where the failing clause does not rest on what its rule does.
    fn basis(&self, violation: Violation) -> Option<Basis> {
        let (house, usual) = (self.script().rules.house, House::default());
        match violation {
            RepairEngaged { .. } | CannotDraw(Missing { beneath: true, .. }) => Some(Basis::Ruling),
            NoIntercepts | SellEngaged(_) | OutOfRange { .. } | Guarded { by_house: true, .. } => {
                Some(Basis::House)
            }
            SecondUnique(rival)
                if self.table().piece(rival).is_some_and(|rival| rival.owner != self.entry().seat) =>
            {
                Some(Basis::House)
            }
            GainOverCap if house.resource_cap != usual.resource_cap => Some(Basis::House),
            WrongDraw { .. }
                if house.hand_size != usual.hand_size && matches!(self.entry().deed, Deed::Cycle { .. }) =>
            {
                Some(Basis::House)
            }
            WrongDraw { due, named }
                if named > due && due == self.world().unseen[self.entry().seat.index()].left() =>
            {
                Some(Basis::Ruling)
            }
            _ => None,
        }
    }

    fn about(&self, blank: Diagnostic, id: PieceId, says: &str) -> Diagnostic {
        self.on_piece(blank, id).saying(format!("{} {says}", self.piece(id)))
    }

    fn whereabouts(&self, id: PieceId) -> String {
        let table = self.table();
        table.piece(id).map_or_else(String::new, |piece| match piece.role {
            crate::game::Role::Attached(host) => format!("it is attached to {}", self.piece(host)),
            crate::game::Role::Building => format!("it is a building in {}'s base", self.player(piece.base)),
            crate::game::Role::Unit => format!("it is {}", site(self.script(), table, piece)),
        })
    }

    fn of_the_turn(&self, blank: Diagnostic, violation: Violation) -> Diagnostic {
        let (who, seat) = (self.actor(), self.entry().seat);
        let active = self.table().turn.active.map_or("nobody", |active| self.player(active));
        let verb_at = |at: usize| self.script().entries[at].deed.verb();
        let is_turn = |event: &Event| matches!(event, Event::TurnBegan { .. });
        match violation {
            GameOver => {
                self.caused(blank.saying("the game is already decided".into()), "decided here", |e| {
                    matches!(e, Event::Ended(_))
                })
            }
            OutOfOrder { next: Some(next) } if !self.table().player(seat).out => {
                let told =
                    blank.saying(format!("it is {}'s turn after {active}'s, not {who}'s", self.player(next)));
                self.caused(told, "the last turn began here", is_turn)
                    .hint(format!("a turn with nothing done is still written: `turn {}`", self.player(next)))
            }
            OutOfOrder { .. } | PlayerOut => {
                let told = blank.saying(format!("{who} is out of the game"));
                self.caused(
                    told,
                    "out after this line",
                    |event| matches!(event, Event::Out { seat: out, .. } if *out == seat),
                )
            }
            NotActive => self.caused(
                blank.saying(format!("{who} cannot do this on {active}'s turn")),
                "the turn began here",
                is_turn,
            ),
            NoCardInClash => blank.saying(format!("{who} has no card in this clash")),
            NoClash => blank
                .saying("no clash is running".into())
                .hint("a clash begins with `clash PLAYER` or `intercept PLAYER with CARDS`"),
            StepPassed { step, now } => {
                let why = if now <= Step::Repair && verb_at(self.at) == Some(Verb::Manage) {
                    "is done".into()
                } else {
                    format!("is over: the turn has reached {}", reached(now))
                };
                let closed = |at| {
                    verb_at(at).is_some_and(|verb| {
                        verb > verb_at(self.at).unwrap_or(verb)
                            || verb == Verb::Manage && step == Step::Manage
                    })
                };
                self.first_this_turn(blank.saying(format!("the {step} step {why}")), "it ended here", closed)
            }
            SecondOption { now: Step::AfterOption } => {
                let told = blank.saying(format!("{who} has already used this turn's option"));
                let is_option = |e: &Event| {
                    matches!(
                        e,
                        Event::Bought { .. }
                            | Event::PutOnDeck { .. }
                            | Event::Bannered { .. }
                            | Event::Passed { .. }
                            | Event::Cycled { .. }
                    )
                };
                self.caused(told, "the option was used here", is_option)
            }
            SecondOption { .. } => {
                let is_clash =
                    |e: &Event| matches!(e, Event::ClashBegan { .. } | Event::InterceptBegan { .. });
                self.caused(
                    blank.saying(format!("the clash has ended {who}'s turn")),
                    "the clash began here",
                    is_clash,
                )
            }
            NotYours(id) => self.about(blank, id, &format!("is not {who}'s card")),
            NamedTwice(id) => self.about(blank, id, "is named twice"),
            NothingToDrop(card) => self
                .on(blank, card)
                .saying(format!("{who} has no {} left to drop, on deck or in play", self.card(card))),
            NoSuchSpace { base, space } => {
                blank.saying(format!("{}'s base has no space {}", self.player(base), space.0))
            }
            _ => blank.saying("that card is not in play".into()),
        }
    }

    fn of_maintenance(&self, blank: Diagnostic, violation: Violation) -> Diagnostic {
        let (who, seat) = (self.actor(), self.entry().seat);
        let purse = &self.world().purses[seat.index()];
        let has = || {
            let [least, most] = purse.total(&self.search.diagram);
            format!("{}{}", if least < most { "at most " } else { "" }, resources([most; 2]))
        };
        let holdings = || {
            let each = purse
                .ranges(&self.search.diagram)
                .into_iter()
                .map(|(id, held)| format!("{} on {}", range(held.map(u32::from)), self.piece(id)));
            format!("{who} has {}", words::list(each, "and"))
        };
        match violation {
            WrongPayment { owed, paid } => {
                blank.saying(format!("{who} pays {paid}, but owes exactly {owed}"))
            }
            NotOwnBuilding(id) => {
                self.about(blank, id, &format!("is not one of {who}'s buildings, so it cannot pay"))
            }
            CannotPay { owed } => self.resource_history(
                blank.saying(format!("{who} must pay {owed}, and has {}", has())),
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
                self.placed(told.labelled(self.whereabouts(unit)), unit)
            }
            MovedAlready(id) => self.placed(self.about(blank, id, "has already moved in this step"), id),
            SellAttachment(id) => self.about(blank, id, "cannot be sold while it is attached"),
            SellEngaged(id) => self.about(blank, id, "is engaged, and this table has sell_engaged = false"),
            GainTooMuch { value, taken } => blank.saying(format!(
                "this sale gains at most {value}, half the printed cost rounded down, not {taken}"
            )),
            GainElsewhere(id) => {
                self.about(blank, id, &format!("is not one of the buildings that {who} has after the sale"))
            }
            _ => blank
                .saying(format!(
                    "the gain would take a building past the cap of {}",
                    self.script().rules.cap()
                ))
                .hint(holdings()),
        }
    }

    fn bill(&self, seat: Seat) -> String {
        let on_deck = self
            .table()
            .player(seat)
            .on_deck
            .iter()
            .map(|&card| format!("1 for {} on deck", self.card(card)));
        let owing = self
            .table()
            .owned_by(seat)
            .map(|piece| (piece, self.script().rules.cards.text(piece.card).manage()));
        let in_play = owing
            .filter(|&(_, cost)| cost > 0)
            .map(|(piece, cost)| format!("{cost} for {}", self.name_of(piece)));
        format!("before any drops the bill is {}", words::list(on_deck.chain(in_play), "and"))
    }

    fn missing(
        &self,
        blank: Diagnostic,
        Missing { card, beneath }: Missing,
        cannot: &str,
        there: &str,
    ) -> Diagnostic {
        let (who, seat, name) = (self.actor(), self.entry().seat, self.card(card));
        let unseen = &self.world().unseen[seat.index()];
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

    fn of_options(&self, blank: Diagnostic, violation: Violation) -> Diagnostic {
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
                let kinds = [Kind::Unit, Kind::Building]
                    .into_iter()
                    .filter(|&kind| rules.cards.text(card).attaches_to(kind));
                let wanted = format!(
                    "it attaches to one of {who}'s {} in their own base",
                    words::list(kinds.map(|kind| format!("{kind}s")), "or")
                );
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

    fn of_fighting(&self, blank: Diagnostic, violation: Violation) -> Diagnostic {
        let (who, seat, table) = (self.actor(), self.entry().seat, self.table());
        let verb_is = |verbs: &'static [Verb]| {
            move |at: usize| self.script().entries[at].deed.verb().is_some_and(|verb| verbs.contains(&verb))
        };
        let is_move = |event: &Event| matches!(event, Event::Moved { .. } | Event::Retreated { .. });
        match violation {
            NoBanner { unit, base } => {
                let told = self.about(
                    blank,
                    unit,
                    &format!("does not carry {}'s banner: {}", self.player(base), self.whereabouts(unit)),
                );
                self.placed(told, unit)
                    .hint("a unit gets a banner with `maneuver`, and loses it when it moves or enters")
            }
            NotEngaged(base) if base == seat => {
                blank.saying(format!("there is no attacker in {who}'s base to clash with"))
            }
            NotEngaged(base) => {
                blank.saying(format!("{who} has no attacker in {}'s base", self.player(base)))
            }
            NoIntercepts => blank.saying("this table has intercepts = false".into()),
            CannotIntercept(id) => self.placed(
                self.about(blank, id, &format!("is not a defender on a border: {}", self.whereabouts(id))),
                id,
            ),
            NothingToIntercept(enemy) => {
                blank.saying(format!("none of {}'s units carries {who}'s banner", self.player(enemy)))
            }
            MoveInIntercept(id) => self.about(blank, id, "cannot move in an intercept, except to retreat"),
            TooSlowToLeaveIntercept(id) => {
                self.about(blank, id, "has speed 0, and a retreat from an intercept takes 1")
            }
            ChoseLate => self.first_this_turn(
                blank.saying("choices come before any shot or move".into()),
                "the first shot was here",
                verb_is(&[Verb::Fire, Verb::Retreat]),
            ),
            ChoseOutOfOrder { after } => {
                let told = blank.saying(format!("{who} must choose before {}", self.player(after)));
                self.caused(told, "this choice came too early", |event| matches!(event, Event::Chose { .. }))
            }
            NotInClash(id) => self.placed(
                self.about(blank, id, &format!("takes no part in this clash: {}", self.whereabouts(id))),
                id,
            ),
            CannotMove(id) => self.about(blank, id, "is not a unit, so it cannot move"),
            Acted { card, act } => {
                let done = match act {
                    Act::WillFire => "was chosen to fire",
                    Act::WillMove => "was chosen to move",
                    Act::Fired => "has already fired",
                    Act::Retreated => "has already retreated",
                    Act::Moved | Act::Ready => "has already moved",
                };
                self.caused(
                    self.about(blank, card, &format!("{done} in this clash")),
                    &format!("it {done} here").replace("has already ", ""),
                    |event| match event {
                        Event::Chose { piece, .. }
                        | Event::Moved { piece, .. }
                        | Event::Retreated { piece, .. } => piece.id == card,
                        Event::Damaged { by, shot, .. } => *shot && by.id == card,
                        _ => false,
                    },
                )
            }
            WrongTarget(id) if table.piece(id).is_some_and(|piece| piece.owner == seat) => {
                self.about(blank, id, &format!("is {who}'s own card"))
            }
            WrongTarget(id) => self.placed(
                self.about(blank, id, &format!("cannot be shot in this clash: {}", self.whereabouts(id))),
                id,
            ),
            Guarded { target, guard, by_house } => {
                let source =
                    if by_house { "this table has guards_protect = true" } else { "its text says so" };
                self.placed(
                    self.about(
                        blank,
                        target,
                        &format!("cannot be shot while {} guards it: {source}", self.piece(guard)),
                    ),
                    guard,
                )
            }
            OutOfRange { shooter, target } => self.about(
                blank,
                shooter,
                &format!(
                    "is not in the space of {}, and this table has fire_range = \"space\"",
                    self.piece(target)
                ),
            ),
            ShotAfterMove => self.caused(
                blank.saying("the shots are over: a unit has already moved".into()),
                "a move was made here",
                is_move,
            ),
            DefenderRetreats(id) => self.about(blank, id, "is a defender, and has nowhere to retreat to"),
            TooSlowToRetreat { unit, distance, speed } => {
                let told = self.about(
                    blank,
                    unit,
                    &format!("has speed {speed}, and needs {distance} to get past a border"),
                );
                self.placed(told.labelled(self.whereabouts(unit)), unit)
            }
            _ => self.of_abilities(blank, violation),
        }
    }

    fn of_abilities(&self, blank: Diagnostic, violation: Violation) -> Diagnostic {
        let text = |id| self.table().piece(id).map(|piece| self.script().rules.cards.text(piece.card));
        match violation {
            NoSuchAbility { card, ability } => match text(card).map_or(0, |text| text.ability_count()) {
                0 => self.about(blank, card, "has no ability"),
                count if ability < count => self.about(blank, card, "has that ability only in free text"),
                _ => self.about(
                    blank,
                    card,
                    &format!("has no {} ability", ORDINALS.get(ability).unwrap_or(&"such")),
                ),
            },
            NotEfficient(id) => {
                let told = self.about(
                    blank,
                    id,
                    "has that ability only while its building holds 5 or more resources",
                );
                match self.table().piece(id).and_then(|piece| self.table().home_building(piece)) {
                    Some(home) => self.resource_history(told, home.owner, Some(home.id)),
                    None => told.labelled("it has no building"),
                }
            }
            WrongAbilityTarget { card, ability, target } => {
                let noun = |kind: Option<Kind>| kind.map_or("card", Kind::noun);
                let wanted = match text(card).and_then(|text| text.ability(ability)) {
                    Some((_, _, Effect::Deal { to, .. })) => {
                        format!("needs an enemy {} in the same base or intercept", noun(to))
                    }
                    Some((_, _, Effect::Repair { on, .. })) => {
                        format!("needs one of {}'s own {}s", self.actor(), noun(on))
                    }
                    _ => "takes no target".into(),
                };
                match target {
                    Some(id) => self
                        .on_piece(blank, id)
                        .saying(format!(
                            "{} cannot be used on {}: it {wanted}",
                            self.piece(card),
                            self.piece(id)
                        ))
                        .labelled(self.whereabouts(id)),
                    None => self.about(blank, card, &format!("has no target: it {wanted}")),
                }
            }
            _ => blank.saying(format!(
                "{} can use an ability only on their own turn, or in a clash that they have a card in",
                self.actor()
            )),
        }
    }
}

fn reached(step: Step) -> String {
    match step {
        Step::Option | Step::AfterOption => "the micro phase".into(),
        Step::Clash | Step::Over => "its clash".into(),
        step => format!("the {step} step"),
    }
}
