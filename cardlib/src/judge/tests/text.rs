//! Random games with generated card text.

use super::games::{Detail, write_game};
use super::properties::spoiled;
use super::{judge, told, try_case};
use crate::game::random::{GENERATED, pool, seeds};
use crate::report::Verdict;

#[test]
fn random_games_with_generated_text_are_legal_however_they_are_written() {
    let (mut undecided, mut legal, mut wrong) = (0, 0, Vec::new());
    for seed in seeds(12).map(|seed| GENERATED + seed) {
        for detail in [Detail::Full, Detail::Sparse, Detail::Mixed] {
            let log = write_game(seed, 30, detail).lines.join("\n");
            let judgement = judge(&log);
            undecided += u64::from(judgement.verdict == Verdict::Undecided);
            legal += usize::from(judgement.verdict == Verdict::Legal);
            if judgement.verdict == Verdict::Illegal {
                wrong.push(format!("seed {seed}, {detail:?}: {}", told(&judgement)));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(undecided * 10 <= seeds(12).end * 3, "{undecided} undecided");
    crate::assert_compared("legal games", legal, 1);
}

#[test]
fn making_a_sentence_unread_never_turns_a_verdict_round() {
    let (mut kept, mut doubted, mut wrong) = (0, 0, Vec::new());
    for seed in seeds(10).map(|seed| GENERATED + seed) {
        let (cards, header) = (pool(seed), format!("cards {seed}"));
        for log in [write_game(seed, 20, Detail::Sparse).lines.join("\n"), spoiled(4 * seed, 20)] {
            let Ok(before) = try_case(&log, |case| case.judgement().verdict) else { continue };
            for card in cards.cards().iter().filter(|card| !card.text.is_empty() && log.contains(&card.name))
            {
                // A line may name an ability or a token that is no longer known.
                let blurred = log.replace(&header, &format!("{header}~{}", card.name));
                let Ok(after) = try_case(&blurred, |case| case.judgement().clone()) else { continue };
                if ![before, after.verdict].contains(&Verdict::Undecided) && before != after.verdict {
                    wrong.push(format!(
                        "seed {seed}, {}: {}\nwas {before}: {}",
                        card.name,
                        card.text,
                        told(&after)
                    ));
                }
                (kept, doubted) =
                    (kept + u64::from(after.verdict == before), doubted + u64::from(after.verdict != before));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(kept >= seeds(10).end && doubted >= seeds(10).end, "{kept} kept, {doubted} doubted");
}
