//! The table before the first turn, and every rule that the header can break.

use std::rc::Rc;

use super::known::{Diagram, PossibleResources, Unseen};
use super::log::{ListedResources, Log, Placing, PlayerLine, Statement};
use super::search::{Point, Search};
use super::state::GameState;
use crate::card::text::footprint::{Aspects, Topics};
use crate::card::text::tree::{Counter, Figure};
use crate::card::{CardId, Kind};
use crate::game::{Assumed, Evaluator, Happened, Past, PieceId, Role, Rules, Seat, Space, Table};
use crate::house::House;
use crate::input::{Line, key};
use crate::report::rules::card::{SETUP_BANNER, SETUP_FIRST, SETUP_HAND, SETUP_POSITION, SETUP_START};
use crate::report::{Basis, Diagnostic, Rule, words};

/// Lays out the opening table, except for the parts that `placing` leaves to the search.
pub(super) struct Setup<'a> {
    log: &'a Log<'a>,
    rules: &'a Rules<'a>,
    pub state: GameState,
    pub violations: Vec<Diagnostic>,
    /// For each violation that card text could excuse: its index, and the aspects that the text would have to
    /// affect.
    pub excusable: Vec<(usize, Aspects)>,
    /// Each building of a position, with what its line says of its resources.
    stores: Vec<(Line<'a>, Seat, PieceId, ListedResources)>,
    /// Each player's cards that are not in a deck, with the line that shows them.
    seen: Vec<Vec<(CardId, Line<'a>)>>,
}

impl<'a> Setup<'a> {
    /// Impossible cards are laid out all the same, so that the rest of the log can be judged.
    pub fn new(log: &'a Log<'a>, rules: &'a Rules<'a>, diagram: &mut Diagram) -> Self {
        let seats = log.players.len();
        let state = GameState {
            table: Table::new(seats),
            resources: vec![PossibleResources::default(); seats],
            unseen: Vec::new(),
            settled: Vec::new(),
        };
        let mut setup = Self {
            log,
            rules,
            state,
            violations: Vec::new(),
            excusable: Vec::new(),
            stores: Vec::new(),
            seen: vec![Vec::new(); seats],
        };
        for (seat, player) in setup.state.table.seats().zip(&log.players) {
            setup.banner(seat, player);
            if let (Some(start), None) = (player.start, player.position) {
                setup.start(seat, player, start, diagram);
            }
        }
        for (line, seat, placing) in &log.placings {
            setup.place(*line, *seat, placing, diagram);
        }
        setup.fill_buildings(diagram);
        for (seat, player) in setup.state.table.seats().zip(&log.players) {
            setup.check_row(seat, player);
            setup.deal(seat);
        }
        setup.check_roll();
        setup
    }

    fn name(&self, card: CardId) -> &'a str {
        &self.rules.cards[card].name
    }

    fn broken(&mut self, rule: &'static Rule, line: Line<'_>, message: String) -> &mut Diagnostic {
        self.violations.push_mut(Diagnostic::illegal(rule, message).at(line.statement()))
    }

    /// Reports a fault of a position, which text that affects these aspects could excuse.
    fn impossible(&mut self, aspects: Aspects, line: Line<'_>, message: String) {
        self.excusable.push((self.violations.len(), aspects));
        self.broken(&SETUP_POSITION, line, message);
    }

    /// Resources come last, since any card of the position may change a building's cap.
    fn fill_buildings(&mut self, diagram: &mut Diagram) {
        for (line, seat, id, resources) in std::mem::take(&mut self.stores) {
            let Some(&building) = self.state.table.piece(id) else { continue };
            let cap = Evaluator::new(self.rules, &self.state.table, &Assumed(99)).capacity(&building);
            // Units and attachments have no places yet, so their text gets the benefit of the doubt.
            let is_unsure = self
                .state
                .table
                .pieces
                .iter()
                .any(|piece| !piece.is_building() && piece.printed.bears_on(Figure::Capacity));
            let range = match resources {
                ListedResources::Nothing => [0, 0],
                ListedResources::Open => [0, cap],
                ListedResources::Exactly(count) if count <= cap.into() || is_unsure && count <= 99 => {
                    [count as u8; 2]
                }
                ListedResources::Exactly(count) => {
                    let message = format!(
                        "{} cannot hold {count} resources: the cap is {cap}",
                        self.name(building.card)
                    );
                    self.impossible(Aspects::RESOURCES, line, message);
                    [cap; 2]
                }
            };
            self.state.resources[seat.index()].set(id, range, diagram);
        }
    }

    /// Whether a unit of a position is a token: it says so, or no copy is left for it to be.
    fn is_token(&self, seat: Seat, card: CardId, is_said: bool) -> bool {
        let seen = self.seen[seat.index()].iter().filter(|(seen, _)| *seen == card).count() as u32;
        let has_no_copy = self.rules.copies(seat, card).is_some_and(|copies| seen >= copies);
        is_said || self.rules.cards.is_token(card) || has_no_copy && self.rules.makes_token(card)
    }

    fn banner(&mut self, seat: Seat, player: &PlayerLine<'a>) {
        let Some(banner) = player.banner else { return };
        let (cards, name, card) = (self.rules.cards, player.name, self.name(banner));
        let emblem = |banner: CardId| key(cards[banner].emblem_or_name());
        let rival = self.log.players[..seat.index()]
            .iter()
            .find(|other| other.banner.map(emblem) == Some(emblem(banner)));
        if cards[banner].kind != Kind::Faction {
            self.broken(
                &SETUP_BANNER,
                player.line,
                format!("{card} is a {}, not a banner", cards[banner].kind),
            );
        } else if self.rules.copies(seat, banner) == Some(0) {
            self.broken(&SETUP_BANNER, player.line, format!("{card} is not in {name}'s faction deck"));
        } else if let Some(rival) = rival {
            let message =
                format!("{name} and {} have both picked {}", rival.name, cards[banner].emblem_or_name());
            self.broken(&SETUP_BANNER, player.line, message)
                .0
                .related
                .push((rival.line.statement(), "picked first here".into()));
        }
    }

    fn start(&mut self, seat: Seat, player: &PlayerLine<'a>, start: CardId, diagram: &mut Diagram) {
        let (card, name) = (&self.rules.cards[start], player.name);
        if !card.is_starting_building() {
            let what =
                card.tier.map_or_else(|| "a banner".into(), |tier| format!("a {} of tier {tier}", card.kind));
            let message =
                format!("{name} cannot start with {}: it is {what}, not a building of tier 0", card.name);
            self.broken(&SETUP_START, player.line, message);
        } else if self.rules.copies(seat, start) == Some(0) {
            self.broken(&SETUP_START, player.line, format!("{} is not in {name}'s building deck", card.name));
        }
        self.build(seat, start, diagram);
    }

    fn widen(&mut self, seat: Seat) -> Space {
        self.state.table.player_mut(seat).width += 1;
        Space(self.state.table.player(seat).width)
    }

    fn build(&mut self, seat: Seat, card: CardId, diagram: &mut Diagram) -> PieceId {
        let space = self.widen(seat);
        let building = self.state.table.add(self.rules, seat, card, Role::Building, space).id;
        self.state.resources[seat.index()].add_building(building, diagram);
        building
    }

    fn place(&mut self, line: Line<'a>, seat: Seat, placing: &Placing, diagram: &mut Diagram) {
        match *placing {
            Placing::Building { card, resources, .. } => {
                self.check_in_play(line, seat, card, Some(Kind::Building));
                let building = self.build(seat, card, diagram);
                self.stores.push((line, seat, building, resources));
            }
            Placing::Gap => drop(self.widen(seat)),
            Placing::Unit { card, is_token, .. }
                if self.is_token(seat, card, is_token) && self.rules.cards[card].kind == Kind::Unit =>
            {
                let id = self.state.table.add(self.rules, seat, card, Role::Unit, Space(0)).id;
                self.state.table.update(id, |piece| piece.printed = piece.printed.as_token());
            }
            Placing::Counters(count, ref name) => {
                let Some(&piece) = self.state.table.pieces.last() else { return };
                let spoken_of = [piece.card].into_iter().chain(self.rules.pool.iter().copied());
                let usual = spoken_of.flat_map(|card| &self.rules.cards.text(card).counters).next().cloned();
                let counter = name.clone().or(usual).unwrap_or(Counter::Named("".into()));
                self.state.table.set_counters(piece.id, &counter, count.into());
            }
            Placing::Unit { card, .. } => {
                self.check_in_play(line, seat, card, Some(Kind::Unit));
                self.state.table.add(self.rules, seat, card, Role::Unit, Space(0));
            }
            Placing::Attached { card, .. } => {
                self.check_in_play(line, seat, card, None);
                // The attachment is its own host until `placing` settles the real one.
                let id = self.state.table.add(self.rules, seat, card, Role::Unit, Space(0)).id;
                self.state.table.update(id, |piece| piece.role = Role::Attached(id));
            }
            Placing::OnDeck(ref cards) => {
                for &card in cards {
                    self.check_unit_card(&SETUP_POSITION, line, seat, card, "on deck");
                    self.state.table.put_on_deck(seat, card);
                }
            }
            Placing::Destroyed(ref cards) => {
                for &card in cards {
                    let past = Past { turn: 0, seat, what: Happened::Destroyed(card) };
                    self.state.table.history.extend(self.rules.has(Topics::HISTORY).then_some(past));
                    match self.rules.cards[card].kind {
                        _ if self.rules.cards.is_token(card) => {}
                        Kind::Building => {
                            self.see(&SETUP_POSITION, line, seat, card);
                            self.state.table.lose_building(seat, card);
                        }
                        _ => self.check_unit_card(&SETUP_POSITION, line, seat, card, "destroyed"),
                    }
                }
            }
            Placing::Hand { ref known, unseen } => self.check_hand(line, seat, known, unseen),
        }
    }

    /// `stands_as` is `None` for an attachment.
    fn check_in_play(&mut self, line: Line<'a>, seat: Seat, id: CardId, stands_as: Option<Kind>) {
        let (card, is_attachment) = (&self.rules.cards[id], self.rules.cards.text(id).is_attachment());
        let name = &card.name;
        let impossible = match stands_as {
            Some(kind) if kind != card.kind => {
                format!("{name} is a {}, not a {}", card.kind.noun(), kind.noun())
            }
            Some(_) if is_attachment && card.energy == 0 => {
                format!("{name} has no energy, so it is only ever an attachment")
            }
            None if !is_attachment && !self.rules.cards.text(id).attaches_itself()
                || card.kind == Kind::Faction =>
            {
                return self.impossible(
                    Aspects::BODY,
                    line,
                    format!("{name} has no Attach, so it cannot be attached"),
                );
            }
            _ if self.rules.unique_rival(&self.state.table, seat, id).is_some() => {
                format!("{name} is Unique, and is already in play")
            }
            _ => return self.see(&SETUP_POSITION, line, seat, id),
        };
        self.impossible(Aspects::PRESENCE, line, impossible);
    }

    fn check_unit_card(
        &mut self,
        rule: &'static Rule,
        line: Line<'a>,
        seat: Seat,
        card: CardId,
        whereabouts: &str,
    ) {
        match self.rules.cards[card].kind {
            _ if self.rules.cards.is_token(card) => drop(self.broken(
                rule,
                line,
                format!("{} is a token, so it cannot be {whereabouts}", self.name(card)),
            )),
            Kind::Unit => self.see(rule, line, seat, card),
            kind => drop(self.broken(
                rule,
                line,
                format!("{} is a {}, so it cannot be {whereabouts}", self.name(card), kind.noun()),
            )),
        }
    }

    fn check_hand(&mut self, line: Line<'a>, seat: Seat, known: &[CardId], unseen: u32) {
        let player = &self.log.players[seat.index()];
        let rule = if player.position.is_some() { &SETUP_POSITION } else { &SETUP_HAND };
        let (held, due) =
            (known.len() as u32 + unseen, self.rules.house.hand_size.min(self.deck_size(seat, Kind::Unit)));
        if player.position.is_none() && held != due {
            let message = format!(
                "{}'s opening hand has {}, and must have {due}",
                player.name,
                words::count(held, "card")
            );
            let basis = if self.rules.house.hand_size == House::default().hand_size {
                Basis::Printed
            } else {
                Basis::House
            };
            self.broken(rule, line, message).0.rule = Some((rule, basis));
        }
        known.iter().for_each(|&card| self.check_unit_card(rule, line, seat, card, "in hand"));
    }

    fn deck_size(&self, seat: Seat, kind: Kind) -> u32 {
        let of_kind = |list: &[(CardId, u32)]| {
            list.iter().filter(|(card, _)| self.rules.cards[*card].kind == kind).map(|(_, n)| n).sum()
        };
        let required =
            if kind == Kind::Unit { self.rules.house.unit_deck } else { self.rules.house.building_deck };
        self.rules.lists[seat.index()].map_or(required, of_kind)
    }

    fn seen_of(&self, seat: Seat, kind: Kind) -> u32 {
        self.seen[seat.index()].iter().filter(|(card, _)| self.rules.cards[*card].kind == kind).count() as u32
    }

    /// Counts a card as out of its deck, if the deck has one more.
    fn see(&mut self, rule: &'static Rule, line: Line<'a>, seat: Seat, card: CardId) {
        let (player, name, kind) =
            (self.log.players[seat.index()].name, self.name(card), self.rules.cards[card].kind);
        let earlier: Vec<_> =
            self.seen[seat.index()].iter().filter(|(seen, _)| *seen == card).map(|(_, at)| *at).collect();
        let message = match (self.rules.copies(seat, card), self.deck_size(seat, kind)) {
            (Some(0), _) => format!("{name} is not in {player}'s deck list"),
            (Some(copies), _) if earlier.len() as u32 >= copies => {
                format!(
                    "{player}'s deck has {} of {name}, and this is one more",
                    words::count(copies, "copy")
                )
            }
            (None, size) if self.seen_of(seat, kind) >= size => {
                format!("{player}'s {kind} deck has {size} cards, and {name} is one more")
            }
            _ => return self.seen[seat.index()].push((card, line)),
        };
        if self.violations.last().is_none_or(|last| last.message() != message) {
            let others = earlier
                .iter()
                .filter(|at| at.number != line.number)
                .map(|at| (at.statement(), "also here".into()));
            self.excusable
                .extend((rule.id == SETUP_POSITION.id).then_some((self.violations.len(), Aspects::PRESENCE)));
            self.broken(rule, line, message).0.related.extend(others.take(3));
        }
    }

    fn check_row(&mut self, seat: Seat, player: &PlayerLine<'a>) {
        let Some(position) = player.position else { return };
        let in_row = |(_, of, placing): &&(_, Seat, Placing)| {
            *of == seat && matches!(placing, Placing::Building { .. } | Placing::Gap)
        };
        let row: Vec<_> = self.log.placings.iter().filter(in_row).collect();
        let is_gap = |at: &usize| row[*at].2 == Placing::Gap;
        match (0..row.len()).rfind(|at| !is_gap(at)) {
            None => drop(self.broken(
                &SETUP_POSITION,
                position,
                format!("{} has no building, and would be out", player.name),
            )),
            Some(last) => {
                for at in [0, last + 1].into_iter().filter(|&at| at < row.len()).filter(is_gap) {
                    self.broken(
                        &SETUP_POSITION,
                        row[at].0,
                        "a row cannot end in a gap: gaps at its ends vanish".into(),
                    );
                }
            }
        }
    }

    fn deal(&mut self, seat: Seat) {
        let seen = &self.seen[seat.index()];
        let remaining = |&(card, copies): &(CardId, u32)| {
            let seen = seen.iter().filter(|(seen, _)| *seen == card).count() as u32;
            (self.rules.cards[card].kind == Kind::Unit).then(|| (card, copies.saturating_sub(seen)))
        };
        let pool: Option<Vec<_>> =
            self.rules.lists[seat.index()].map(|list| list.iter().filter_map(remaining).collect());
        let fresh = self.deck_size(seat, Kind::Unit).saturating_sub(self.seen_of(seat, Kind::Unit));
        let hand = self.log.placings.iter().find_map(|(_, of, placing)| match placing {
            Placing::Hand { known, unseen } if *of == seat => Some((&known[..], *unseen)),
            _ => None,
        });
        let (known, drawn) = hand.unwrap_or((&[], self.rules.house.hand_size));
        self.state.unseen.push(Rc::new(Unseen::new(known, drawn, fresh, pool.as_deref())));
    }

    fn check_roll(&mut self) {
        let first = self.log.entries.iter().find(|entry| matches!(entry.statement, Statement::Turn { .. }));
        let (Some((roll, rolls)), Some(first)) = (&self.log.roll, first) else { return };
        let highest = rolls.iter().map(|&(_, roll)| roll).max().unwrap_or(0);
        let best: Vec<_> =
            rolls.iter().filter(|&&(_, roll)| roll == highest).map(|&(seat, _)| seat).collect();
        let name = |seat: &Seat| self.log.players[seat.index()].name;
        let why = match &best[..] {
            [only] if *only == first.seat => return,
            [only] => format!("{} rolled highest, with {highest}", name(only)),
            _ => format!(
                "{} tied on {highest}, and must roll again",
                words::list(best.iter().map(name), "and")
            ),
        };
        let message = format!("{} cannot go first: {why}", name(&first.seat));
        self.broken(&SETUP_FIRST, first.line, message)
            .0
            .related
            .push((roll.statement(), "the roll that counts".into()));
    }
}

/// The opening table, and what is wrong with the header.
pub(super) fn open(search: &mut Search<'_>) -> (Point, Vec<Diagnostic>) {
    let Setup { state, violations, .. } =
        Setup::new(search.script.log, &search.script.rules, &mut search.diagram);
    (Point { at: 0, state }, violations)
}
