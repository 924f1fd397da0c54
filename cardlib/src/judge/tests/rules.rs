//! Every rule, just kept and just broken.

use super::{expand, judge, told, try_case, with_case};
use crate::card::test_case;
use crate::report::{Rule, Ruleset, Verdict};

/// A deck that only earns a warning is legal, and one with an unknown card makes a log unreadable.
const NOT_VIOLATIONS: [(&str, &str, [&str; 2]); 3] = [
    ("deck.unreachable", "1 Oracle", ["1 Oracle", "1 Glider"]),
    ("deck.banners", "1 Iron Banner F", ["1 Iron Banner F", "1 Iron Banner E"]),
    ("deck.unknown-card", "1 Oracle", ["1 oracle", "1 Oracel"]),
];

fn cases() -> Vec<(String, String)> {
    let file = std::fs::read_to_string(test_case("rules.txt")).unwrap();
    let split = |case: &str| {
        case.split_once('\n').map(|(ids, log)| (ids.to_owned(), expand(log.trim_end()))).unwrap()
    };
    file.split("\n== ").skip(1).map(split).collect()
}

/// The log with the first or second of each `{A|B}`.
fn choose(log: &str, which: usize) -> String {
    let mut parts = log.split(['{', '}']);
    let mut chosen = parts.next().unwrap().to_owned();
    while let (Some(choice), Some(rest)) = (parts.next(), parts.next()) {
        chosen += choice.split('|').nth(which).unwrap();
        chosen += rest;
    }
    chosen.replace("<<", "")
}

#[test]
fn each_case_is_legal_one_way_and_breaks_its_rule_the_other() {
    let mut wrong = Vec::new();
    for (ids, log) in cases() {
        let lines: Vec<_> = log.lines().collect();
        let marked = lines
            .iter()
            .position(|line| line.contains("<<"))
            .or(lines.iter().rposition(|line| line.contains('{')));
        let (kept, broken) = (judge(&choose(&log, 0)), judge(&choose(&log, 1)));
        let first = broken.violations.first().map(|first| (first.rule().unwrap().id, first.place().line()));
        let wanted = (ids.split(' ').next_back().unwrap(), marked.map(|index| index as u32 + 1));
        let is_worded = broken.violations.iter().all(|violation| !violation.message().is_empty());
        if (kept.verdict, broken.verdict, first) != (Verdict::Legal, Verdict::Illegal, Some(wanted))
            || !is_worded
        {
            wrong.push(format!("== {ids}\n{log}\nkept:\n{}broken:\n{}", told(&kept), told(&broken)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn deck_warnings_leave_a_log_legal_and_unknown_cards_make_it_unreadable() {
    for (id, old, new) in NOT_VIOLATIONS {
        let [kept, broken] = new.map(|new| {
            expand(&format!("player Ann deck \"iron.deck~{old}~{new}\" start Iron Post / player Bo"))
        });
        let found = |case: &crate::judge::Case<'_>| {
            let warnings = case.lists[0]
                .as_ref()
                .unwrap()
                .check
                .warnings
                .iter()
                .map(|warning| warning.rule().unwrap().id);
            (case.judgement().verdict, warnings.collect::<Vec<_>>())
        };
        assert_eq!(with_case(&kept, found), (Verdict::Legal, vec![]));
        match try_case(&broken, found) {
            Err(faults) if id == "deck.unknown-card" => {
                assert!(faults.to_string().contains("did you mean `Oracle`?"))
            }
            found => assert_eq!(found.unwrap(), (Verdict::Legal, vec![id])),
        }
    }
}

#[test]
fn every_rule_has_a_case() {
    let cases = cases();
    let tested: Vec<_> = cases
        .iter()
        .filter_map(|(ids, _)| ids.split(' ').next())
        .chain(NOT_VIOLATIONS.map(|(id, ..)| id))
        .collect();
    let untested: Vec<_> = Rule::all()
        .filter(|rule| rule.game == Ruleset::Rout && !tested.contains(&rule.id))
        .map(|rule| rule.id)
        .collect();
    assert_eq!(untested, [""; 0]);
}
