//! Seeded random games, against the engine and the judge. `ROUT_GAMES` sets how many, for a longer run.

use super::games::{Detail, write_game};
use super::{judge, told, try_case, with_case};
use crate::card::Kind;
use crate::deck::chance::Chance;
use crate::game::random::{GENERATED, RandomGame};
use crate::game::{Action, Event, Fate, Outcome, Seat, Space};
use crate::judge::search::{Found, Search};
use crate::judge::{Moment, judging};
use crate::report::Verdict;

pub(super) fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("ROUT_GAMES").map_or(usual, |games| games.parse().unwrap())
}

#[test]
fn random_games_keep_the_invariants() {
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
        }
    }
}

#[test]
fn every_move_shot_and_sale_that_is_accepted_is_listed() {
    for seed in seeds(3) {
        let mut random = RandomGame::new(seed);
        for step in 0..250 {
            let Some((seat, action)) = random.choose() else { break };
            let (game, rules, pieces) = (&random.game, &random.rules, &random.game.table.pieces);
            let listed = if step % 10 == 0 { game.legal_actions(rules, seat) } else { Vec::new() };
            for piece in pieces.iter().filter(|_| step % 10 == 0) {
                let moves = (0..18)
                    .map(Space)
                    .filter(|&to| to != piece.space)
                    .map(|to| Action::Move { unit: piece.id, to });
                let shots = pieces.iter().map(|target| Action::Fire { shooter: piece.id, target: target.id });
                for tried in moves.chain(shots).chain([
                    Action::Sell { card: piece.id, gain: None },
                    Action::Repair { card: piece.id, pay: None },
                ]) {
                    assert_eq!(
                        game.after(rules, seat, &tried).is_ok(),
                        listed.contains(&tried),
                        "seed {seed}: {tried:?}"
                    );
                }
            }
            random.game.apply(&random.rules, seat, &action, None).unwrap();
        }
    }
}

#[test]
fn every_listed_option_is_accepted_as_a_line() {
    for seed in seeds(6) {
        let lines = write_game(seed, 24, Detail::Full).lines;
        let log = lines[..lines.len() - Chance::new(seed).below(lines.len() / 2)].join("\n");
        for choice in with_case(&log, |case| case.options(Moment::End).unwrap())
            .iter()
            .filter(|choice| !choice.line.contains("CARDS"))
        {
            let judgement = judge(&format!("{log}\n{}", choice.line));
            assert_eq!(judgement.verdict, Verdict::Legal, "seed {seed}: {}", told(&judgement));
        }
    }
}

#[test]
fn a_written_game_reads_back_to_the_same_state() {
    for seed in seeds(12) {
        let written = write_game(seed, 60, Detail::Full);
        with_case(&written.lines.join("\n"), |case| {
            assert_eq!(case.judgement().verdict, Verdict::Legal, "seed {seed}: {}", told(case.judgement()));
            let script = case.script(case.house());
            let mut search = Search::new(&script, 1);
            let mut start = judging::open(&mut search).0;
            let Found::Legal(_, state) = search.run(&mut start) else { panic!("seed {seed}") };
            assert_eq!(state.table, written.game.table, "seed {seed}");
            for seat in state.table.remaining() {
                let piles = &written.game.piles[seat.index()];
                let held = state.resources[seat.index()].ranges(&search.diagram);
                assert!(
                    held.iter().all(|&(id, [least, most])| (least..=most).contains(&piles.on(id))),
                    "seed {seed}"
                );
                assert_eq!(
                    state.unseen[seat.index()].held() as usize,
                    written.game.hand(seat).len(),
                    "seed {seed}"
                );
            }
            let winner = if let Some(Outcome::Win(Seat(seat))) = written.game.table.outcome {
                Some(&*case.log.names[seat as usize])
            } else {
                None
            };
            assert_eq!(case.judgement().winner.as_deref(), winner);
        });
    }
}

#[test]
fn leaving_details_out_never_makes_a_game_illegal() {
    let mut undecided = 0;
    for (seed, detail) in seeds(10).flat_map(|seed| [(seed, Detail::Sparse), (seed, Detail::Mixed)]) {
        let judgement = judge(&write_game(seed, 44, detail).lines.join("\n"));
        assert_ne!(judgement.verdict, Verdict::Illegal, "seed {seed}, {detail:?}: {}", told(&judgement));
        undecided += u64::from(judgement.verdict == Verdict::Undecided);
    }
    assert!(undecided * 10 <= seeds(10).end * 2, "{undecided} undecided");
}

#[test]
fn a_position_starts_a_log_with_the_same_table() {
    for seed in seeds(8) {
        let log = write_game(seed, 30, Detail::Full).lines.join("\n");
        let bases = |case: &crate::judge::Case<'_>, moment| {
            let drawn = case.table(moment).unwrap().draw(10_000, crate::report::Style::Plain);
            // Numbers start afresh, and like cards may be listed in another order.
            let mut words: Vec<_> = drawn
                .lines()
                .skip(1)
                .flat_map(|line| line.split_whitespace())
                .map(|word| word.split('#').next().unwrap().replace('─', ""))
                .collect();
            words.sort();
            words
        };
        for line in (20..log.lines().count() as u32).step_by(17) {
            let (position, table, before) = with_case(&log, |case| {
                (
                    case.position(Moment::Line(line)),
                    case.table(Moment::Line(line)),
                    bases(case, Moment::Line(line)),
                )
            });
            let (Ok(position), table) = (position, serde_json::json!(table.unwrap())) else { continue };
            with_case(&position, |case| {
                assert_eq!(
                    case.judgement().verdict,
                    Verdict::Legal,
                    "seed {seed}:\n{position}{}",
                    told(case.judgement())
                );
                if table["step"] != "end"
                    && !table.to_string().contains("\"out\":true")
                    && !position.contains("until end")
                {
                    assert_eq!(bases(case, Moment::End), before, "seed {seed}:\n{position}");
                }
            });
        }
    }
}

/// A legal game with a line or two dropped, doubled, or given another number or side.
pub(super) fn spoiled(seed: u64, turns: usize) -> String {
    let mut chance = Chance::stream(seed, 2);
    let mut lines =
        write_game(seed / 4, turns, if seed.is_multiple_of(2) { Detail::Sparse } else { Detail::Mixed })
            .lines;
    let first = lines.iter().position(|line| line.starts_with("turn")).unwrap().max(lines.len() / 2);
    let at = first + chance.below(lines.len() - first);
    let numbered =
        (at..lines.len()).find(|&at| lines[at].ends_with(|c: char| c.is_ascii_digit() || c == 't'));
    match (chance.below(3), numbered) {
        (0, _) => drop(lines.remove(at)),
        (1, Some(at)) => lines[at] = format!("{} {}", lines[at].rsplit_once(' ').unwrap().0, chance.below(5)),
        _ => lines.insert(at, lines[at].clone()),
    }
    lines.join("\n")
}

#[test]
fn jumping_back_finds_what_trying_everything_finds() {
    let (mut compared, mut illegal) = (0, 0);
    for (seed, turns) in seeds(24).flat_map(|seed| [(seed, 40), (4 * GENERATED + seed, 24)]) {
        let _ = try_case(&spoiled(seed, turns), |case| {
            let script = case.script(case.house());
            let [narrow, wide] = [true, false].map(|is_narrow| {
                let mut search = Search::new(&script, 10);
                search.is_narrow = is_narrow;
                let mut start = judging::open(&mut search).0;
                match search.run(&mut start) {
                    Found::Legal(..) => Some(None),
                    Found::Illegal(stuck) => Some(Some(stuck.at)),
                    Found::TooMany(_) => None,
                }
            });
            if let Some((narrow, wide)) = narrow.zip(wide) {
                assert_eq!(narrow, wide, "seed {seed}");
                (compared, illegal) = (compared + 1, illegal + u64::from(narrow.is_some()));
            }
        });
    }
    let logs = 2 * seeds(24).end;
    assert!(compared * 3 >= logs * 2, "only {compared} of {logs} were compared");
    assert!(illegal * 4 >= logs, "only {illegal} of {logs} were compared on a fault");
}

#[test]
fn no_text_makes_the_judge_panic() {
    let scraps = [
        "#",
        "#0",
        "\"",
        "“",
        "'s",
        ":",
        ",",
        ".",
        "?",
        "-1",
        "0",
        "99999999999",
        "65535",
        "2x",
        "é",
        "\u{202e}",
        "\x1b",
        "\n",
        "left",
        "turn Ann",
        "gap",
        "position Bo",
        "unit Scout at",
        "because Smuggler:",
        "attached Drone on",
        "Iron Banner A",
        "concede",
        "clash Ann",
        "hand ?",
        "with",
    ];
    let seed_log = super::expand(
        "building Iron Post resources ? / gap / building Armory / unit Smuggler at left banner Bo / attached Drone on Smuggler / unit Medic at 2
ondeck Tank / hand Scout, ? / position Bo / building Pearl Bed resources 5 / unit Diver in Ann at 1 / turn Ann / manage drop Tank / cycle 1 draw 4x Scout
move Medic to 1 / because Smuggler: Armory at left / buy Annex paying 1 from Iron Post / clash Bo with Smuggler on left / Bo: use Pearl Bed
fire Smuggler at Pearl Bed / expect Medic energy 2 / turn Bo / sell Pearl Bed / result Ann",
    );
    let mut readable = 0;
    for seed in seeds(600) {
        let mut chance = Chance::new(seed);
        let mut lines: Vec<Vec<&str>> = seed_log.lines().map(|line| line.split(' ').collect()).collect();
        for _ in 0..1 + chance.below(3) {
            let [a, b] = [(); 2].map(|()| chance.below(lines.len()));
            let (word, other) = (chance.below(lines[a].len()), lines[b][chance.below(lines[b].len())]);
            match chance.below(6) {
                0 => lines[a].insert(word, scraps[chance.below(scraps.len())]),
                1 => lines[a][word] = [other, scraps[chance.below(scraps.len())]][chance.below(2)],
                2 => lines.swap(a, b.max(a.saturating_sub(3)).min(a)),
                3 => lines.insert(a, lines[a].clone()),
                _ => drop(lines.remove(a)),
            }
        }
        let log = lines.iter().map(|words| words.join(" ")).collect::<Vec<_>>().join("\n");
        let shown = try_case(&log, |case| {
            let table = case.table(Moment::End).map(|table| table.draw(40, crate::report::Style::Plain));
            let _ = (case.trace(Moment::End), case.options(Moment::End), case.position(Moment::End));
            readable += 1;
            told(case.judgement()) + &table.unwrap_or_default()
        });
        assert!(!shown.unwrap_or_else(|faults| faults.to_string()).contains(['\x1b', '\u{202e}']), "{log}");
    }
    assert!(readable * 5 > seeds(600).end, "only {readable} reached the engine");
}

/// The figures in `docs/judge.md`.
#[test]
#[ignore = "a measurement: run it in a release build"]
fn count_undecided_games() {
    let mut counts = std::collections::BTreeMap::<_, (u32, Vec<_>)>::new();
    for seed in seeds(200) {
        let sparse = write_game(seed, 70, Detail::Sparse).lines.join("\n");
        let table = with_case(&sparse, |case| serde_json::json!(case.table(Moment::End).unwrap()));
        let too_many = table["players"][0]["resources"][1].as_u64().unwrap() + 1;
        let logs = [
            ("as played", sparse.clone()),
            ("one resource too many", format!("{sparse}\nAnn: expect resources {too_many}")),
            ("spoiled", spoiled(seed * 4, 70)),
        ];
        for (kind, log) in logs {
            let began = std::time::Instant::now();
            let Ok(verdict) = try_case(&log, |case| case.judgement().verdict) else { continue };
            let (undecided, times) =
                counts.entry((if seed % 2 == 0 { "the test pool" } else { "added text" }, kind)).or_default();
            *undecided += u32::from(verdict == Verdict::Undecided);
            times.push(began.elapsed());
            assert!(kind != "as played" || verdict != Verdict::Illegal, "seed {seed}");
        }
    }
    for ((pool, kind), (undecided, mut times)) in counts {
        times.sort();
        let [median, ninth, worst] = [50, 90, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        println!(
            "{pool}, {kind}: {undecided} of {} undecided; median {median:.0?}, 9 in 10 within {ninth:.0?}, worst {worst:.1?}",
            times.len()
        );
    }
}
