//! What a seat of a dealt game is being asked, and its menu.

use super::dealt::{AGREE_DRAW, CONCEDE, DealtGame, END_TURN};
use super::moves::{ANSWER, DONE, Setting};
use crate::card::text::tree::{Clause, Effect};
use crate::card::text::wording;
use crate::game::{Action, CYCLE_LIMIT, Choice, Evaluator, Happened, Phase, Question, Seat, Step};
use crate::notation::words::piece_name;
use crate::notation::{Known, Menu, MenuBuilder, Offer, Snapshot, Target, Writer, key};

impl DealtGame {
    /// What a viewer knows of each player. Only their own hand has names.
    fn known(&self, viewer: Option<Seat>) -> Vec<Known> {
        let game = &self.moves.game;
        let known = |seat: Seat| {
            let (piles, dealt) = (&game.piles[seat.index()], &game.dealt[seat.index()]);
            Known {
                resources: [piles.total(); 2],
                on_buildings: piles.buildings.iter().map(|&id| (id, [piles.on(id); 2])).collect(),
                hand: dealt.hand.len() as u32,
                in_hand: dealt.hand.iter().copied().filter(|_| viewer == Some(seat)).collect(),
                deck: dealt.deck.len() as u32,
            }
        };
        game.table.seats().map(known).collect()
    }

    pub fn snapshot(&self, on: Setting<'_>, viewer: Option<Seat>) -> Snapshot {
        let (game, known) = (&self.moves.game, self.known(viewer));
        let mut snapshot =
            Snapshot::new(&Evaluator::new(on.rules, &game.table, &game.counts()), on.terms.names(), |seat| {
                known[seat.index()].clone()
            });
        if let Some((_, Phase::Step(step))) = self.moves.decision {
            snapshot.step = step.to_string();
        }
        snapshot
    }

    /// What the player who must act is being asked. It names no hidden card.
    pub fn prompt(&self, on: Setting<'_>) -> String {
        let game = &self.moves.game;
        if let Some(question) = self.moves.question() {
            let what = match question.options[0] {
                Choice::Yes | Choice::No => "will you?".into(),
                Choice::Space(_) => "choose a space.".into(),
                Choice::Player(_) => "choose a player.".into(),
                Choice::Number(0) => "choose one.".into(),
                Choice::Number(_) => "how many?".into(),
                _ if question.options.contains(&Choice::No) => {
                    format!("choose up to {} of these.", question.most)
                }
                _ => format!("choose {} of these.", question.most),
            };
            return format!("{}: {what}", on.rules.cards[question.source.card].name);
        }
        let Some((seat, phase)) = self.moves.decision else { return String::new() };
        match phase {
            Phase::Step(Step::Manage) => {
                let counts = game.counts();
                let evaluator = Evaluator::new(on.rules, &game.table, &counts);
                format!("Manage: pay {}, or drop cards.", evaluator.bill(seat, &evaluator.dues(seat)))
            }
            Phase::Step(Step::Cycle) => {
                format!("Cycle up to {CYCLE_LIMIT} cards of your hand, or tap any later action.")
            }
            Phase::Step(Step::Repair) => "Repair your cards, or tap any later action.".into(),
            Phase::Step(Step::Move) => "Move your defenders, or tap any later action.".into(),
            Phase::Step(Step::Sell) => "Sell cards, or tap your option.".into(),
            Phase::Step(Step::Option) => "Your option: buy, put on deck, maneuver or cycle.".into(),
            Phase::Step(_) => "Clash, use an ability, or end the turn.".into(),
            Phase::Choose | Phase::Fire => "Fire: tap a card, then its target. The dying still fire.".into(),
            Phase::AfterFire => "The shots are over. Use an ability before the clash resolves.".into(),
            Phase::Withdraw => "Move or retreat the units that did not fire.".into(),
        }
    }

    pub fn menu(&self, on: Setting<'_>, seat: Seat) -> Menu {
        let (game, table) = (&self.moves.game, &self.moves.game.table);
        if table.outcome.is_some() || table.player(seat).out {
            return Menu::default();
        }
        let (counts, known) = (game.counts(), self.known(Some(seat)));
        let mut allows = |seat, action: &Action| self.allows(on, seat, action);
        let (evaluator, writer) = (Evaluator::new(on.rules, table, &counts), on.terms.writer());
        let mut builder = MenuBuilder {
            evaluator,
            writer,
            known: &known,
            allows: &mut allows,
            is_beside: false,
            menu: Menu::default(),
        };
        builder.add_player(seat, true);
        builder.describe_cards_in_play();
        let lately = table.history.iter().filter(|past| past.turn > 0 && past.turn + 1 >= table.turn.number);
        let departed = lately.filter_map(|past| match past.what {
            Happened::Destroyed(card) | Happened::Left(card) => Some(card),
            _ => None,
        });
        builder.add_changes_by_hand(seat, &Vec::from_iter(departed));
        let mut menu = builder.menu;
        menu.more = vec![Offer::of("Offer a draw", AGREE_DRAW, true), Offer::of("Concede", CONCEDE, true)];
        match (self.moves.question(), self.moves.decision) {
            _ if self.asked() != Some(seat) => menu.buttons.clear(),
            (Some(question), _) => {
                menu.buttons.clear();
                menu.answers =
                    question.options.iter().map(|&choice| self.answer(on, question, choice)).collect();
                menu.reminders = vec![on.rules.cards[question.source.card].text.clone()];
            }
            (None, Some((_, phase))) => {
                let next = match phase {
                    Phase::Step(Step::Cycle) => Some("Keep hand"),
                    Phase::Step(Step::Repair | Step::Move | Step::Sell) => Some("Next step"),
                    Phase::Step(_) => None,
                    Phase::Choose | Phase::Fire => Some("Done firing"),
                    Phase::AfterFire | Phase::Withdraw => Some("Done"),
                };
                menu.buttons.splice(0..0, next.map(|label| Offer::of(label, DONE, true)));
                menu.buttons
                    .extend(matches!(phase, Phase::Step(_)).then(|| Offer::of("End turn", END_TURN, true)));
            }
            (None, None) => {}
        }
        menu
    }

    fn answer(&self, on: Setting<'_>, question: &Question, choice: Choice) -> Target {
        let (table, cards) = (&self.moves.game.table, on.rules.cards);
        let whose = |seat: Seat| {
            if seat == question.seat { String::new() } else { format!("{}'s ", on.terms.name(seat)) }
        };
        let words = self.moves.answer_words(on, question, choice);
        let (key, label) = match choice {
            Choice::Card(id) if let Some(piece) = table.piece(id) => {
                let name = piece_name(cards, table, piece);
                (Some(key("card", piece.owner, &name)), format!("{}{name}", whose(piece.owner)))
            }
            Choice::Unplayed(seat, card) => (None, format!("{}{}", whose(seat), cards[card].name)),
            Choice::Space(space) => (
                Some(key("space", question.base, &Writer::place(table, question.base, space))),
                on.terms.writer().space_label(table, question.base, space),
            ),
            Choice::Player(seat) => (None, on.terms.name(seat).into()),
            Choice::Number(number) => {
                (None, effect_named(on, question, number).unwrap_or_else(|| words.clone()))
            }
            Choice::No if !question.options.contains(&Choice::Yes) => (None, "No more".into()),
            Choice::Card(_) | Choice::Unseen | Choice::Yes | Choice::No => {
                (None, wording::capitalised(&words))
            }
        };
        Target { key, label, line: format!("{ANSWER}{words}"), is_allowed: true }
    }
}

/// The wording of one effect of a `choose one`. Amounts are offered from the most, and so never start at 0.
fn effect_named(on: Setting<'_>, question: &Question, place: u8) -> Option<String> {
    let clauses = &on.rules.cards.text(question.source.card).clauses;
    let effects = clauses.iter().flat_map(|clause| match clause {
        Clause::Ability(ability) => Effect::flattened(&ability.effects),
        Clause::Triggered(triggered) => Effect::flattened(&triggered.effects),
        Clause::Unique | Clause::Attach(_) | Clause::Keyword(_) | Clause::Standing(_) => Vec::new(),
    });
    let lists: Vec<_> = effects
        .filter_map(|effect| if let Effect::OneOf(options) = effect { Some(options) } else { None })
        .collect();
    match lists[..] {
        _ if question.options[0] != Choice::Number(0) => None,
        [options] => Some(wording::capitalised(&wording::sentences(options.get(usize::from(place))?))),
        _ => Some(format!("Choice {}", place + 1)),
    }
}
