//! Whole games, in which the people touch whatever their menus hold.

use super::*;
use crate::assert_compared;
use crate::card::{CardId, Kind};
use crate::chance::Chance;
use crate::notation::{Menu, Offer};
use crate::report::{Severity, Verdict};

/// Every line that one or two touches could make, and whether the menu calls it allowed.
fn lines(menu: &Menu) -> Vec<(String, bool)> {
    let of_offer = |offer: &Offer| {
        let selected = offer.selection.iter().map(|&at| &menu.selections[at]).flat_map(|selection| {
            // Whether a bill can be paid depends on all that is dropped, and an unseen card may not be in hand.
            let is_known = |key: &str| !selection.head.starts_with("manage") && !key.starts_with("unseen");
            let items = selection.items.iter().filter(move |item| is_known(&item.key));
            items.map(|item| {
                let group = selection.groups.last().unwrap();
                let line = format!(
                    "{}{}{}{}{}",
                    selection.head, group.before, item.word, group.after, selection.tail
                );
                (line, offer.is_allowed && item.is_allowed)
            })
        });
        let aimed = offer.targets.iter().map(|target| (target.line.clone(), target.is_allowed));
        Vec::from_iter(
            offer.line.iter().map(|line| (line.clone(), offer.is_allowed)).chain(aimed).chain(selected),
        )
    };
    let answers = menu.answers.iter().map(|answer| (answer.line.clone(), true));
    menu.buttons.iter().chain(menu.cards.values().flatten()).flat_map(of_offer).chain(answers).collect()
}

#[derive(Debug, Default)]
struct Counts {
    taken: usize,
    refused: usize,
    answers: usize,
    by_hand: usize,
}

/// Makes one move for the person who is asked. It favours those that lead to a fight.
fn touch(game: &mut Game, chance: &mut Chance, counts: &mut Counts) {
    let seat = game.asked().unwrap().seat;
    let menu = game.view(Some(seat)).menu;
    let (mut allowed, mut refused): (Vec<_>, Vec<_>) =
        lines(&menu).into_iter().partition(|(_, is_allowed)| *is_allowed);
    chance.shuffle(&mut refused);
    for (line, _) in refused.iter().take(usize::from(chance.below(6) == 0 && menu.answers.is_empty())) {
        // A trigger on the way to the line's step may ask a question first.
        if let Err(faults) = game.clone().play(seat, line) {
            let fault = faults.iter().next().unwrap();
            assert!(fault.rule().is_some() && !fault.message().is_empty(), "{line}: {faults}");
            counts.refused += 1;
        }
    }
    let sources: Vec<_> = menu.grounds.iter().filter(|ground| ground.text.is_some()).collect();
    let facts: Vec<_> = menu.facts.values().flatten().filter(|fact| fact.value.is_some()).collect();
    if !sources.is_empty() && menu.answers.is_empty() && chance.below(15) == 0 {
        let (source, fact) = (sources[chance.below(sources.len())], facts[chance.below(facts.len())]);
        let line = format!("{}{} 2", source.before, fact.words);
        game.play(seat, &line).unwrap_or_else(|faults| panic!("{line}: {faults}\n{}", game.whole_log()));
        return counts.by_hand += 1;
    }
    allowed.retain(|(line, _)| !line.starts_with("sell") || chance.below(20) == 0);
    chance.shuffle(&mut allowed);
    let eager = ["fire", "answer", "trigger", "buy", "clash", "maneuver", "use"]
        .map(|verb| (verb, chance.below(4) > 0));
    allowed.sort_by_key(|(line, _)| !eager.iter().any(|&(verb, is_wanted)| is_wanted && line.contains(verb)));
    let drop_all = menu.selections.iter().filter(|it| it.head == "manage drop").map(|it| {
        let words = it.items.iter().flat_map(|item| vec![&*item.word; item.copies as usize]);
        format!("manage drop {}", Vec::from_iter(words).join(", "))
    });
    for line in allowed.into_iter().map(|(line, _)| line).chain(drop_all) {
        match game.play(seat, &line) {
            Ok(()) => {
                return (counts.taken, counts.answers) =
                    (counts.taken + 1, counts.answers + usize::from(!menu.answers.is_empty()));
            }
            // These two wait for the bill to be settled, and for the shots.
            Err(faults)
                if faults.iter().any(|it| {
                    it.rule().is_some_and(|rule| ["manage.pay", "clash.order"].contains(&rule.id))
                }) => {}
            Err(faults) => panic!("`{line}` was offered, and refused: {faults}\n{}", game.whole_log()),
        }
    }
    panic!("nothing could be done: {menu:?}\n{}", game.whole_log());
}

/// Plays some moves and then ends the game. Its log must be legal, and it must load as it was saved.
fn play_out(mut game: Game, moves: usize, seed: u64, counts: &mut Counts) -> String {
    let mut chance = Chance::new(seed);
    game.play_bots().unwrap();
    for _ in 0..moves {
        if !game.is_over() {
            touch(&mut game, &mut chance, counts);
            game.play_bots().unwrap();
        }
    }
    let stored = serde_json::to_string(&game.save()).unwrap();
    let loaded = Game::load(serde_json::from_str(&stored).unwrap())
        .unwrap_or_else(|faults| panic!("{faults}\n{stored}"));
    assert_eq!(loaded.whole_log(), game.whole_log());
    assert_eq!(loaded.view(Some(0)).table, game.view(Some(0)).table);
    for seat in 0..game.players().len() {
        let _ = if game.is_beside() { game.play(0, "agree draw") } else { game.play(seat, "concede") };
        game.play_bots().unwrap();
    }
    let (log, judgement) = (game.log(Some(0)), judged(&game.log(Some(0))));
    assert!(game.is_over() && log.contains("\nresult "), "{log}");
    let is_by_hand = |found: &crate::report::Diagnostic| {
        found.severity() == Severity::Undecided && found.rule().is_some_and(|rule| rule.id == "text.override")
    };
    assert!(
        judgement.verdict == Verdict::Legal || judgement.violations.iter().all(is_by_hand),
        "{}\n{log}",
        Faults::from_iter(judgement.violations)
    );
    log
}

/// One deck for each faction, with all its cards, and house rules that make them legal.
fn decks_of(cards: &CardSet, seed: u64) -> (Vec<Deck>, Options) {
    let mut factions: Vec<_> =
        cards.cards().iter().filter(|card| card.is_starting_building()).map(|card| &card.faction).collect();
    factions.dedup();
    let deck = |faction: &&String| {
        let of_kind = |kind, count| {
            let mut own: Vec<CardId> =
                cards.ids().filter(|&id| cards[id].faction == **faction && cards[id].kind == kind).collect();
            own.sort_by_key(|&id| !cards[id].is_starting_building());
            own.into_iter().cycle().take(count).map(|id| (id, 1))
        };
        Deck::of(faction, &Vec::from_iter(of_kind(Kind::Unit, 30).chain(of_kind(Kind::Building, 15))), cards)
    };
    let mut options = Options { seed, rolls: true, ..Options::default() };
    options.house.faction_deck = 0;
    (factions.iter().cycle().skip(seed as usize).take(3).map(deck).collect(), options)
}

fn designers_sets() -> impl Iterator<Item = (u64, CardSet)> {
    let read = |name| CardSet::read(&[test_case(&format!("text/{name}.csv"))]).unwrap();
    let rounds = std::env::var("ROUT_GAMES").map_or(6, |games| games.parse().unwrap());
    (0..).zip(["a", "b", "c", "d", "e", "f"].into_iter().cycle().take(rounds).map(read))
}

#[test]
fn what_a_menu_allows_is_taken_and_the_finished_log_is_legal() {
    let mut counts = Counts::default();
    for (seed, cards) in designers_sets() {
        let (decks, options) = decks_of(&cards, seed);
        let bots = [&[None, Some(Bot::Heuristic)][..], &[None, None], &[None, Some(Bot::Random), None]]
            [(seed + seed / 6) as usize % 3];
        play_out(new_game(&decks, &cards, bots, &options), 120, seed, &mut counts);
    }
    assert_compared("moves", counts.taken, 400);
    assert_compared("refusals", counts.refused, 30);
    assert_compared("answers", counts.answers, 1);
    assert_compared("changes by hand", counts.by_hand, 1);
}

#[test]
fn play_goes_on_from_any_line_both_dealt_and_beside_real_cards() {
    let mut counts = Counts::default();
    for (seed, cards) in designers_sets() {
        let (decks, mut options) = decks_of(&cards, seed);
        let log = play_out(
            new_game(&decks, &cards, &[None, Some(Bot::Heuristic)], &options),
            50,
            seed,
            &mut counts,
        );
        let source = Source::new(LOG, &*log);
        let case = Judge::default().hear(&source, &LogFolder::new("nowhere")).unwrap();
        let is_start = |line: &str| line.starts_with(["  fire", "  buy", "turn"][(seed % 3) as usize]);
        let line = (1..)
            .zip(log.lines())
            .filter(|(_, line)| is_start(line))
            .take(5)
            .last()
            .map_or(12, |(number, _)| number);
        options.is_beside = seed % 2 == 1;
        let game = Game::from_log(&source, &case, Some(line), &[None, None], &options).unwrap();
        assert!(game.whole_log().lines().nth(line as usize - 1) == log.lines().nth(line as usize - 1));
        play_out(game, 15, seed, &mut counts);
    }
    assert_compared("moves", counts.taken, 100);
}

#[test]
fn a_seat_is_never_told_of_a_card_that_another_has_not_shown() {
    let (mut searched, cards) = (0, test_pool());
    for seed in 0..3 {
        let options = Options { seed: 987_654_321 + seed, ..Options::default() };
        let mut game = new_game(&[deck("iron.deck"), deck("tide.deck")], cards, &[None, None], &options);
        let (mut chance, mut counts) = (Chance::new(seed), Counts::default());
        for _ in 0..30 {
            touch(&mut game, &mut chance, &mut counts);
            let whole = game.whole_log();
            let shown = |name: &str| {
                whole
                    .lines()
                    .filter(|line| line.contains("ondeck"))
                    .any(|line| line.split(" draw ").next().unwrap().contains(name))
            };
            for (seat, others) in [(Some(0), "Tide"), (Some(1), "Iron"), (None, "Tide"), (None, "Iron")] {
                let mut told = serde_json::to_string(&game.view(seat)).unwrap();
                for line in ["undo", "pass", "cycle 9", "buy Zzz"] {
                    let mut copy = game.clone();
                    told += &copy.play(seat.unwrap_or(9), line).map_or_else(
                        |faults| serde_json::to_string(&faults).unwrap(),
                        |()| serde_json::to_string(&copy.view(seat)).unwrap(),
                    );
                }
                for card in cards
                    .cards()
                    .iter()
                    .filter(|card| card.kind == Kind::Unit && card.faction == others && !shown(&card.name))
                {
                    assert!(!told.contains(&card.name), "{seat:?} is told of {}: {told}", card.name);
                    searched += 1;
                }
                assert!(!told.contains("98765432"));
            }
        }
        assert!(is_playable(&game.log(Some(0)), cards) && is_playable(&game.log(None), cards));
    }
    assert_compared("hidden cards", searched, 300);
}
