//! Properties of the engine, on seeded random games.

use std::collections::BTreeMap;

use super::random::{GENERATED, RandomGame, seeds};
use super::{Action, Arrival, Choice, Event, Fate, Game, Piece, Rules, Seat, Space, Verb, candidates};
use crate::assert_compared;
use crate::card::Kind;

#[test]
fn random_games_keep_the_invariants() {
    let mut tables = 0;
    for seed in seeds(12) {
        let mut random = RandomGame::new(seed);
        let mut destroyed = vec![Vec::new(); random.decks.len()];
        for _ in 0..400 {
            let Some((seat, action)) = random.choose() else { break };
            let (game, events) = random.game.after(&random.rules, seat, &action).unwrap();
            for event in events.iter().filter(|_| !random.rules.house.recycle_destroyed) {
                if let Event::Left { piece, fate: Fate::Destroyed } = event {
                    destroyed[piece.owner.index()].push(piece.card);
                }
            }
            for seat in game.table.remaining() {
                let (player, dealt, piles) =
                    (game.table.player(seat), &game.dealt[seat.index()], &game.piles[seat.index()]);
                let gone = || {
                    game.table
                        .owned_by(seat)
                        .map(|piece| piece.card)
                        .chain(destroyed[seat.index()].iter().copied())
                };
                for &(card, copies) in random.rules.lists[seat.index()].unwrap() {
                    let count =
                        |cards: &mut dyn Iterator<Item = _>| cards.filter(|&other| other == card).count();
                    let unplayed =
                        count(&mut dealt.hand.iter().chain(&dealt.deck).chain(&player.on_deck).copied());
                    match random.rules.cards[card].kind {
                        Kind::Unit => {
                            assert_eq!(unplayed + count(&mut gone()), copies as usize, "seed {seed}")
                        }
                        _ => assert_eq!(
                            count(&mut player.built.iter().copied()),
                            count(&mut gone()),
                            "seed {seed}"
                        ),
                    }
                }
                assert!(piles.counts.iter().all(|&count| count <= 6), "seed {seed}");
                assert!(
                    piles.buildings.iter().eq(game.table.buildings(seat).map(|building| &building.id)),
                    "seed {seed}"
                );
                assert!(
                    [1, player.width].iter().all(|&end| game.table.building_at(seat, Space(end)).is_some()),
                    "seed {seed}"
                );
            }
            assert!(
                game.table
                    .pieces
                    .iter()
                    .all(|piece| piece.banner.is_none() || game.table.is_on_own_border(piece)),
                "seed {seed}"
            );
            random.game = game;
            tables += 1;
        }
    }
    assert_compared("tables", tables, 1);
}

/// Every move, shot, sale, repair, purchase and use of an ability that could be named on this table,
/// whether or not it makes sense. It is made without the list of candidates, which it is to test.
fn nameable_actions(rules: &Rules<'_>, game: &Game, seat: Seat) -> Vec<Action> {
    let (pieces, mut actions) = (&game.table.pieces, Vec::new());
    let widest = game.table.players.iter().map(|player| player.width).max().unwrap();
    let spaces = || (0..=widest + 2).map(Space);
    for piece in pieces {
        let card = piece.id;
        actions.extend(spaces().filter(|&to| to != piece.space).map(|to| Action::Move { unit: card, to }));
        actions.extend(pieces.iter().map(|target| Action::Fire { shooter: card, target: target.id }));
        actions.extend([Action::Sell { card, gain: None }, Action::Repair { card, pay: None }]);
        for ability in 0..rules.cards.text(piece.card).ability_count() {
            let targets = [None].into_iter().chain(pieces.iter().map(Piece::choice).map(Some));
            let aimed = |on: Option<_>| Action::Use {
                card,
                ability,
                on: on.into_iter().collect(),
                draw: None,
                pay: None,
            };
            actions.extend(targets.map(aimed));
        }
    }
    for &(card, _) in rules.lists[seat.index()].unwrap() {
        let arrivals = spaces().map(Arrival::At).chain(pieces.iter().map(|host| Arrival::On(host.id)));
        actions.extend(arrivals.map(|to| Action::Buy { card, to, pay: None }));
    }
    actions
}

/// An ability is listed once for each first target, or once with none. A target may also be left to be asked for.
fn is_listed(action: &Action, listed: &[Action]) -> bool {
    let Action::Use { card, ability, on, .. } = action else { return listed.contains(action) };
    listed.iter().any(|other| {
        matches!(other, Action::Use { card: same_card, ability: same_ability, on: targets, .. }
            if (same_card, same_ability) == (card, ability) && (targets == on || targets.is_empty() || on.is_empty()))
    })
}

#[test]
fn every_action_that_is_accepted_is_listed() {
    let mut accepted = BTreeMap::<Verb, usize>::new();
    for seed in seeds(4) {
        let mut random = RandomGame::new(seed);
        for step in 0..250 {
            let Some((seat, action)) = random.choose() else { break };
            let (game, rules) = (&random.game, &random.rules);
            if step % 8 == 0 || matches!(action.verb(), Verb::Use) {
                let listed = game.legal_actions(rules, seat);
                for tried in nameable_actions(rules, game, seat) {
                    if game.after(rules, seat, &tried).is_ok() {
                        assert!(is_listed(&tried, &listed), "seed {seed}: {tried:?}");
                        *accepted.entry(tried.verb()).or_default() += 1;
                    }
                }
            }
            random.game = game.after(rules, seat, &action).unwrap().0;
        }
    }
    for verb in [Verb::Move, Verb::Fire, Verb::Sell, Verb::Repair, Verb::Buy, Verb::Use] {
        assert_compared(&format!("accepted {verb:?} actions"), accepted.get(&verb).copied().unwrap_or(0), 1);
    }
}

#[test]
fn a_refused_action_leaves_the_game_untouched() {
    let (mut refused, mut part_done) = (0, 0);
    for seed in seeds(4).flat_map(|seed| [seed, GENERATED + seed]) {
        let mut random = RandomGame::new(seed);
        for step in 0..150 {
            let Some((seat, action)) = random.choose() else { break };
            let RandomGame { rules, game, chance, .. } = &mut random;
            let mut tries = candidates(rules, &game.table, seat, game.hand(seat));
            tries.extend(nameable_actions(rules, game, seat).into_iter().filter(|_| chance.below(10) == 0));
            for tried in tries.iter().filter(|_| step % 5 == 0) {
                let (mut after, mut events) = (game.clone(), Vec::new());
                let answer =
                    |_: &Game, asked: &super::Question| asked.options[chance.below(asked.options.len())];
                if after.complete(rules, seat, tried, Some(&mut events), answer).is_err() {
                    assert!(after == *game && events.is_empty(), "seed {seed}: {tried:?}");
                    refused += 1;
                    // These are the refusals that have something to take back.
                    let _ = after.play(rules, seat, tried, &[], None);
                    part_done += usize::from(after != *game);
                }
            }
            *game = game.after(rules, seat, &action).unwrap().0;
        }
    }
    assert_compared("refusals", refused, 1);
    assert_compared("refusals of an action that was part done", part_done, 1);
}

#[test]
fn a_question_waits_for_an_offered_answer_from_its_own_player() {
    let mut questions = 0;
    for seed in seeds(20) {
        let mut random = RandomGame::new(GENERATED + seed);
        for _ in 0..150 {
            let Some((seat, action)) = random.choose() else { break };
            let RandomGame { rules, game, .. } = &mut random;
            game.apply(rules, seat, &action, None).unwrap();
            while let Some(question) = game.pending.as_ref().map(|pending| pending.question.clone()) {
                let (before, answer) = (game.clone(), Action::Answer(question.options[0]));
                let other = game.table.seats().find(|&other| other != question.seat).unwrap();
                let not_offered = Action::Answer(Choice::Number(u8::MAX));
                for (seat, wrong) in [(other, &answer), (question.seat, &not_offered), (seat, &Action::Pass)]
                {
                    assert!(game.apply(rules, seat, wrong, None).is_err(), "seed {seed}: {wrong:?}");
                    assert!(*game == before, "seed {seed}: {wrong:?}");
                }
                game.apply(rules, question.seat, &answer, None).unwrap();
                questions += 1;
            }
        }
    }
    assert_compared("questions", questions, 1);
}
