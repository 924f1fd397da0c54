//! Properties of the judge, on seeded random games.

use serde_json::{Value, json};

use super::games::{Detail, write_game};
use super::{Frozen, judge, told, try_case, with_case};
use crate::assert_compared;
use crate::chance::Chance;
use crate::game::random::{GENERATED, seeds};
use crate::game::{Outcome, Seat};
use crate::input::Source;
use crate::judge::search::{Found, Search};
use crate::judge::{Case, Judge, Moment, setup};
use crate::report::Verdict;

#[test]
fn every_listed_option_is_accepted_as_a_line() {
    let mut options = 0;
    for seed in seeds(6) {
        let lines = write_game(seed, 24, Detail::Full).lines;
        let log = lines[..lines.len() - Chance::new(seed).below(lines.len() / 2)].join("\n");
        for choice in with_case(&log, |case| case.options(Moment::End).unwrap())
            .iter()
            .filter(|choice| !choice.line.contains("CARDS"))
        {
            let judgement = judge(&format!("{log}\n{}", choice.line));
            assert_eq!(judgement.verdict, Verdict::Legal, "seed {seed}: {}", told(&judgement));
            options += 1;
        }
    }
    assert_compared("options", options, 1);
}

#[test]
fn a_written_game_reads_back_to_the_same_state() {
    let mut lines = 0;
    for seed in seeds(12) {
        let written = write_game(seed, 60, Detail::Full);
        lines += written.lines.len();
        with_case(&written.lines.join("\n"), |case| {
            assert_eq!(case.judgement().verdict, Verdict::Legal, "seed {seed}: {}", told(case.judgement()));
            let script = case.script(case.house());
            let mut search = Search::new(&script, 1);
            let mut start = setup::open(&mut search).0;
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
    assert_compared("lines", lines, 1);
}

#[test]
fn leaving_details_out_never_makes_a_game_illegal() {
    let (mut undecided, mut legal) = (0, 0);
    for (seed, detail) in seeds(10).flat_map(|seed| [(seed, Detail::Sparse), (seed, Detail::Mixed)]) {
        let judgement = judge(&write_game(seed, 44, detail).lines.join("\n"));
        assert_ne!(judgement.verdict, Verdict::Illegal, "seed {seed}, {detail:?}: {}", told(&judgement));
        undecided += u64::from(judgement.verdict == Verdict::Undecided);
        legal += usize::from(judgement.verdict == Verdict::Legal);
    }
    assert!(undecided * 10 <= seeds(10).end * 2, "{undecided} undecided");
    assert_compared("legal games", legal, 18);
}

/// The players who are still in, as a position must keep them. Copies are numbered afresh, and may be listed
/// in another order.
fn bases(table: &Value) -> Value {
    fn normalise(value: &mut Value) {
        match value {
            Value::String(name) => name.truncate(name.find('#').unwrap_or(name.len())),
            Value::Object(fields) => fields.values_mut().for_each(normalise),
            Value::Array(items) => {
                items.iter_mut().for_each(normalise);
                items.sort_by_key(Value::to_string);
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }
    let mut bases = table["players"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|player| player["out"] == false)
        .cloned()
        .collect();
    normalise(&mut bases);
    bases
}

#[test]
fn a_position_starts_a_log_with_the_same_table() {
    let table_at = |case: &Case<'_>, moment| json!(case.table(moment).unwrap());
    let (mut same, mut with_lasting_effects, mut refused) = (0, 0, 0);
    for seed in seeds(8) {
        let log = write_game(seed, 30, Detail::Full).lines.join("\n");
        let moments = (20..log.lines().count() as u32).step_by(7).map(Moment::Line);
        let points: Vec<_> = with_case(&log, |case| {
            moments.map(|moment| (table_at(case, moment), case.position(moment))).collect()
        });
        for (table, position) in points {
            let has_position = table["clash"].is_null() && table["outcome"].is_null();
            assert_eq!(position.is_ok(), has_position, "seed {seed}, line {}", table["line"]);
            let Ok(position) = position else {
                refused += 1;
                continue;
            };
            let judgement = judge(&position);
            assert_eq!(judgement.verdict, Verdict::Legal, "seed {seed}:\n{position}{}", told(&judgement));
            if position.contains("cannot hold its lasting effects") {
                with_lasting_effects += 1;
                continue;
            }
            // After a turn that is over, the position goes on to begin the next one.
            let is_over = table["step"] == "end";
            let again = with_case(&position, |case| {
                table_at(case, if is_over { Moment::Turn(0) } else { Moment::End })
            });
            assert_eq!(bases(&again), bases(&table), "seed {seed}:\n{position}");
            assert!(
                is_over || ["active", "step"].iter().all(|key| again[key] == table[key]),
                "seed {seed}:\n{position}"
            );
            same += 1;
        }
    }
    assert_compared("tables", same, 1);
    assert_compared("refusals", refused, 1);
    assert!(with_lasting_effects * 5 <= same, "{with_lasting_effects} tables could not be compared");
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

/// Checks that two searches stop at the same entry of spoiled games. `second` makes the second differ.
fn assert_searches_agree(second: impl Fn(&mut Search<'_>)) {
    let (mut compared, mut illegal) = (0, 0);
    for (seed, turns) in seeds(24).flat_map(|seed| [(seed, 40), (4 * GENERATED + seed, 24)]) {
        let _ = try_case(&spoiled(seed, turns), |case| {
            let script = case.script(case.house());
            let [usual, other] = [false, true].map(|is_second| {
                let mut search = Search::new(&script, 10);
                search.unguided_steps = u64::MAX;
                search.stop_narrowing();
                if is_second {
                    second(&mut search);
                }
                let mut start = setup::open(&mut search).0;
                match search.run(&mut start) {
                    Found::Legal(..) => Some(None),
                    Found::Illegal(stuck) => Some(Some(stuck.at)),
                    Found::TooMany(_) => None,
                }
            });
            if let Some((usual, other)) = usual.zip(other) {
                assert_eq!(usual, other, "seed {seed}");
                (compared, illegal) = (compared + 1, illegal + u64::from(usual.is_some()));
            }
        });
    }
    let logs = 2 * seeds(24).end;
    assert!(compared * 3 >= logs * 2, "only {compared} of {logs} were compared");
    assert!(illegal * 4 >= logs, "only {illegal} of {logs} were compared on a fault");
}

#[test]
fn jumping_back_finds_what_trying_everything_finds() {
    assert_searches_agree(|search| search.uses_blame = false);
}

#[test]
fn guessing_and_narrowing_change_no_verdict() {
    assert_searches_agree(|search| (search.unguided_steps, search.diagram.narrows_above) = (0, Some(0)));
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

#[test]
fn a_judge_that_remembers_gives_the_same_verdicts_for_less_work() {
    let (mut anew, mut added) = (0, 0);
    for seed in seeds(4) {
        let log = format!("# Remembered {seed}\n{}", spoiled(seed, 30));
        let (lines, mut work) = (Vec::from_iter(log.lines()), 0);
        for end in lines.len().saturating_sub(8)..=lines.len() {
            let source = Source::new("game.rout", lines[..end].join("\n"));
            let judges = [Judge::default(), Judge::default().remembering()];
            let [Ok(fresh), Ok(warm)] = judges.map(|judge| judge.hear(&source, &Frozen)) else { continue };
            let told = |case: &Case<'_>| {
                (
                    case.judgement().verdict,
                    case.judgement().violations.first().map(|first| first.place().line()),
                )
            };
            assert_eq!(told(&fresh), told(&warm), "seed {seed}, line {end}");
            let before = std::mem::replace(&mut work, warm.log.spare_diagram.work());
            if before > 0 {
                (anew, added) = (anew + fresh.log.spare_diagram.work(), added + work.abs_diff(before));
            }
        }
    }
    assert!(anew > 3 * added, "{anew} steps anew, and {added} with memory");
}
