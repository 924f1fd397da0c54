use std::collections::BTreeMap;
use std::sync::Arc;

use super::bot::Prompt;
use super::view::View;
use super::*;
use crate::card::{Card, CardSet, Origin, Pin, test_case, test_pool};
use crate::deck::{Deck, Draft, factions};
use crate::game::random::generated_pool;
use crate::game::{Action, Seat, Step};
use crate::house::House;
use crate::input::Source;
use crate::judge::{Judge, Shelf};
use crate::report::{Faults, Severity, Style, Verdict};

const IRON: (&str, Bot) = ("iron", Bot::Heuristic);
const TIDE: (&str, Bot) = ("tide", Bot::Heuristic);

fn list(name: &str) -> Source {
    Source::read(&test_case(&format!("{name}.deck"))).unwrap()
}

fn games(games: u32) -> Options {
    Options { games, ..Options::default() }
}

fn house(text: &str) -> House {
    House::read(&Source::new("house", text)).unwrap()
}

fn prepare(
    cards: &CardSet,
    sides: &[(&str, Bot)],
    house: &House,
    options: Options,
) -> Result<Simulation, Faults> {
    let decks: Vec<_> = sides.iter().map(|(name, _)| Deck::read(&list(name), cards).unwrap()).collect();
    let entrant = |(&(name, bot), deck)| Entrant::new(name, deck, cards).played_by(bot);
    Simulation::new(&sides.iter().zip(&decks).map(entrant).collect::<Vec<_>>(), house, options)
}

fn simulation(sides: &[(&str, Bot)], options: Options) -> Simulation {
    prepare(test_pool(), sides, &House::default(), options).unwrap()
}

fn run(simulation: &Simulation) -> Report {
    simulation.run(|_| {}).unwrap()
}

fn changed_pool(change: impl FnMut(&mut Card)) -> CardSet {
    let mut cards = test_pool().cards().to_vec();
    cards.iter_mut().for_each(change);
    CardSet::new(cards, Vec::new(), Origin::Files(vec!["changed".into()]))
}

#[test]
fn a_seed_gives_the_same_report_on_any_number_of_threads() {
    let on = |threads, seed| {
        let simulation = simulation(&[IRON, TIDE], Options { seed, ..games(12) });
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| run(&simulation))
    };
    assert_eq!(on(1, 5), on(5, 5));
    assert_ne!(on(1, 5).actions, on(1, 6).actions);
}

#[test]
fn the_bot_beats_the_random_player_nine_times_in_ten() {
    for deck in ["iron", "tide"] {
        let report = run(&simulation(&[(deck, Bot::Heuristic), (deck, Bot::Random)], games(20)));
        assert!(report.wins[0] >= 18, "{deck}: {:?}", report.wins);
    }
}

#[test]
fn the_bot_takes_every_kind_of_action() {
    let mut taken = BTreeMap::<_, u64>::new();
    for sides in [&[IRON, IRON][..], &[TIDE, TIDE], &[IRON, TIDE, TIDE]] {
        for (kind, count) in run(&simulation(sides, games(40))).actions {
            *taken.entry(kind).or_default() += count;
        }
    }
    assert!(taken.values().all(|&count| count > 0), "{taken:?}");
}

#[test]
fn the_figures_are_those_of_the_logs() {
    let simulation = simulation(&[IRON, TIDE], games(16));
    let (report, logs) = (run(&simulation), (1..=16).map(|game| simulation.log(game).unwrap()));
    let logs: Vec<_> = logs.collect();
    let count = |holds: &dyn Fn(&str) -> bool| logs.iter().filter(|log| holds(log)).count() as u64;
    let first = |log: &str| log.lines().find_map(|line| line.strip_prefix("turn ")).unwrap().to_owned();
    assert_eq!(report.wins, ["Ann", "Bo"].map(|name| count(&|log| log.contains(&format!("result {name}")))));
    assert_eq!(report.unfinished, count(&|log| !log.contains("result")));
    assert_eq!(report.first_player.count, count(&|log| log.contains(&format!("result {}", first(log)))));
    assert_eq!(count(&|log| first(log) == "Ann"), 8);

    let rounds = |log: &String| log.matches(&format!("turn {}", first(log))).count();
    let longest = logs.iter().filter(|log| log.contains("result")).map(rounds).max();
    assert_eq!(report.rounds.map(|rounds| rounds.longest), longest);
    for card in &report.decks[0].cards {
        let buy = |way| format!("buy {} {way} ", card.name);
        let buys = |log: &str| (log.matches(&buy("at")).count() + log.matches(&buy("on")).count()) as u64;
        assert_eq!(card.purchases, logs.iter().map(|log| buys(log)).sum::<u64>(), "{}", card.name);
        assert_eq!(card.bought.count, count(&|log| buys(log) > 0));
        assert_eq!(card.won.count, count(&|log| buys(log) > 0 && log.contains("result Ann")));
    }
    assert!(simulation.log(0).is_err() && simulation.log(17).is_err());
}

#[test]
fn a_bot_is_shown_nothing_that_is_hidden() {
    let simulation = simulation(&[IRON, TIDE], games(1));
    let mut real = simulation.deal(&[0, 1], 0);
    real.play(6).unwrap();
    real.game.apply(&real.rules, Seat(0), &Action::Turn { from: Step::Produce }, None).unwrap();

    // The same table, with its own deck in another order and other cards in the opponent's hand.
    let mut other = real.clone();
    other.game.dealt[0].deck.make_contiguous().reverse();
    let theirs = &mut other.game.dealt[1];
    theirs.hand.iter_mut().zip(&mut theirs.deck).for_each(|(held, undrawn)| std::mem::swap(held, undrawn));
    assert!(real.game.dealt[0] != other.game.dealt[0] && real.game.hand(Seat(1)) != other.game.hand(Seat(1)));

    let [real, other] = [real, other].map(|mut runner| {
        let super::BotSeat { player, known: rules, merits, .. } = &mut runner.players[0];
        assert_eq!(rules.lists[1], None);
        let view = View::of(&runner.game, rules, merits, Seat(0), 7);
        let answers =
            [Prompt::Manage, Prompt::Cycle, Prompt::Option].map(|prompt| player.answer(prompt, &view));
        (answers, format!("{view:?}"))
    });
    assert!(real == other);
}

/// The files that a simulation saves beside its logs.
struct Saved<'a>(&'a Simulation);

impl Saved<'_> {
    fn text(&self, name: &str) -> String {
        self.0.files().find(|(saved, _)| *saved == name).unwrap().1.to_owned()
    }
}

impl Shelf for Saved<'_> {
    fn cards(&self, pin: Option<&Pin>) -> Result<Arc<CardSet>, Faults> {
        let (Some(Pin::Cards(name)), mut files) = (pin, crate::card::CardFiles::default()) else {
            panic!("{pin:?}")
        };
        files.add_stream(name, self.text(name).as_bytes());
        files.finish().map(Arc::new)
    }

    fn deck(&self, path: &str) -> Result<Source, Faults> {
        Ok(Source::new(path, self.text(path)))
    }
}

/// A log without its hands, draws, payments and triggers.
fn sparse(log: &str) -> String {
    let is_detail = |line: &&str| {
        line.starts_with("hand ") || [" trigger ", " decline "].iter().any(|verb| line.contains(verb))
    };
    let bare = |line: &str| {
        let details = [" paying ", " gaining ", " draw "].iter().filter_map(|word| line.find(word)).min();
        line[..details.unwrap_or(line.len())].to_owned()
    };
    log.lines().filter(|line| !is_detail(line)).map(bare).collect::<Vec<_>>().join("\n")
}

#[test]
fn games_with_generated_text_are_judged_legal() {
    let (mut wrong, mut undecided, mut triggers) = (Vec::new(), 0, 0);
    let seeds = 0..std::env::var("ROUT_GAMES").map_or(8, |games| games.parse().unwrap());
    for seed in seeds.clone() {
        let sides = [IRON, if seed % 4 == 3 { ("tide", Bot::Random) } else { TIDE }];
        let simulation = prepare(
            &generated_pool(seed),
            &sides,
            &House::default(),
            Options { seed, rounds: 20, ..games(1) },
        )
        .unwrap();
        let full = simulation.log(1).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        triggers += full.matches(" trigger ").count();
        for (log, is_full) in [(sparse(&full), false), (full, true)] {
            let source = Source::new("game.rout", log);
            let judgement = Judge::default().hear(&source, &Saved(&simulation)).unwrap().judgement().clone();
            undecided += u64::from(judgement.verdict == Verdict::Undecided);
            if judgement.verdict == Verdict::Illegal || is_full && judgement.verdict != Verdict::Legal {
                wrong.push(format!(
                    "seed {seed}, full {is_full}: {}",
                    judgement.violations[0].render(Style::Plain)
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(undecided * 5 <= seeds.end && triggers > 0, "{undecided} undecided, {triggers} triggers");
}

/// A bots' game with decks of a designer's set, and its log with no `#` numbers either.
fn designers_game(set: &str) -> (Simulation, String) {
    let cards = CardSet::read(&[test_case(&format!("text/{set}.csv"))]).unwrap();
    let house = House { faction_deck: 0, ..House::default() };
    let filled = |faction| {
        let mut draft = Draft::new("filled.deck", None, Some(faction), None, &cards).unwrap();
        draft.fill(None, &house).unwrap();
        draft.deck().clone()
    };
    let decks: Vec<_> = factions(&cards).into_iter().map(filled).collect();
    let entrants: Vec<_> = decks.iter().map(|deck| Entrant::new("filled", deck, &cards)).collect();
    let simulation = Simulation::new(&entrants, &house, games(1)).unwrap();
    let unnumbered = |part: &str| {
        part.strip_prefix(' ')
            .map_or(part.trim_start_matches(char::is_numeric).into(), |comment| format!("# {comment}"))
    };
    let log = sparse(&simulation.log(1).unwrap());
    let mut parts = log.split('#');
    let log = parts.next().map(String::from).into_iter().chain(parts.map(unnumbered)).collect();
    (simulation, log)
}

#[test]
fn a_whole_sparse_game_with_each_designers_set_is_decided() {
    for set in ["a", "b", "c", "d", "e", "f"] {
        let (simulation, log) = designers_game(set);
        let judge = |log: &str| {
            let source = Source::new("game.rout", log);
            Judge::default().ignoring_unread().hear(&source, &Saved(&simulation)).unwrap().judgement().clone()
        };
        assert!(log.matches("\nturn ").count() > 30 && !log.contains("#1"), "{log}");
        assert_eq!(judge(&log).verdict, Verdict::Legal, "{set}");
        // A turn out of order near the end is reached, and proved, through all the open details before it.
        let (before, last) = log.rsplit_once("\nturn ").unwrap();
        let player = last.lines().next().unwrap();
        let spoiled = judge(&format!("{before}\nturn {player}\nturn {last}"));
        let rule = spoiled.violations[0].rule().map(|rule| rule.id);
        assert_eq!((spoiled.verdict, rule), (Verdict::Illegal, Some("turn.order")), "{set}");
    }
}

#[test]
fn a_bot_buys_and_uses_text_that_it_has_only_tried() {
    let with = |text: &'static str| {
        let cards =
            changed_pool(|card| card.text = if card.name == "Diver" { text.into() } else { String::new() });
        run(&prepare(&cards, &[TIDE, IRON], &House::default(), games(6)).unwrap())
    };
    let purchases =
        |report: &Report| report.decks[0].cards.iter().find(|card| card.name == "Diver").unwrap().purchases;
    let [boon, bane] = [
        "When you buy this, create two 3/2/3 Eels.",
        "When you buy this, deal 3 damage to each of your units.",
    ]
    .map(with);
    assert!(purchases(&boon) > 2 * purchases(&bane), "{} and {}", purchases(&boon), purchases(&bane));
    assert!(with("Ability 1: Return an enemy unit to its owner's hand.").actions["use"] > 0);
    assert_eq!(with("Ability 1: Destroy one of your buildings.").actions["use"], 0);
}

#[test]
fn games_that_cannot_end_are_counted_as_such() {
    let harmless = changed_pool(|card| (card.damage, card.text) = (0, String::new()));
    let report = run(&prepare(&harmless, &[IRON, TIDE], &House::default(), games(3)).unwrap());
    assert_eq!((&report.wins[..], report.draws, report.unfinished, report.stuck), (&[0, 0][..], 0, 3, 3));
    assert_eq!((report.rounds, report.decks[0].won.share), (None, None));

    let report = run(&simulation(&[IRON, TIDE], Options { rounds: 2, ..games(3) }));
    assert_eq!((report.unfinished, report.stuck), (3, 0));
}

#[test]
fn free_text_is_listed() {
    let cards =
        changed_pool(|card| card.text += if card.name == "Diver" { "It holds its breath." } else { "" });
    let report = run(&prepare(&cards, &[TIDE, TIDE], &House::default(), games(1)).unwrap());
    assert_eq!(report.ignored, [Ignored { card: "Diver".into(), text: "It holds its breath".into() }]);
}

#[test]
fn every_deck_goes_first_equally_often_and_meets_every_other() {
    let table = simulation(&[IRON, TIDE, IRON, TIDE], games(40));
    let seatings: Vec<_> = (0..40).map(|game| table.seating(game).1).collect();
    assert!((0..4).all(|side| seatings.iter().filter(|seating| seating[0] == side).count() == 10));
    assert!((1..4).all(|side| seatings.iter().any(|seating| seating[..2] == [0, side])));

    let report = run(&simulation(&[IRON, TIDE, IRON], Options { pairs: true, ..games(4) }));
    assert_eq!(
        report.pairings.iter().map(|pairing| pairing.decks).collect::<Vec<_>>(),
        [[0, 1], [0, 2], [1, 2]]
    );
    assert_eq!(report.wins[0], report.pairings[0].won[0].count + report.pairings[1].won[0].count);
    assert_eq!((report.games, report.decks[0].cards[0].bought.of), (12, 8));
}

#[test]
fn two_versions_of_a_card_can_meet() {
    let harmless = changed_pool(|card| (card.damage, card.text) = (0, String::new()));
    let [old, new] = [test_pool(), &harmless].map(|cards| Deck::read(&list("iron"), cards).unwrap());
    let entrants = [Entrant::new("old", &old, test_pool()), Entrant::new("new", &new, &harmless)];
    let simulation = Simulation::new(&entrants, &House::default(), games(4)).unwrap();
    let report = run(&simulation);
    assert_eq!(report.wins, [4, 0]);
    assert!(report.decks[1].cards.iter().any(|card| card.name == "Tank"));
    assert!(simulation.files().any(|(_, text)| text.contains("Tank v2")));
}

/// The engine refuses an illegal action, and that fails the run.
#[test]
fn bots_keep_the_rules_with_any_text_table_and_house() {
    let texts = [
        "Ability 0: This gets +1 damage until end of turn. Ability 0: Draw 1 card.",
        "Ability 0: Deal 1 damage to an engaged enemy card. Ability 1: This gets +2 speed until end of turn.",
        "Ability 0: Repair 0 energy on one of your cards. Efficient: Manage 2.",
        "Efficient: Your units get +2 energy. Efficient: Your units get +1 speed.",
        "Your units get -1 energy. Your buildings get -1 damage. Manage 1.",
        "Efficient: Your buildings get +3 energy. Efficient: Cannot be shot while guarded.",
        "Your units cost 3 less. Your buildings cost 1 more. Produces 9 extra resources.",
        "Attach. Unique. The attached card gets -2 energy.",
        "Ability 1: Dance. Ability 1: Repair 3 energy on one of your cards.",
    ];
    let houses = [
        "",
        "fire_range = 'space'\nguards_protect = true\nsell_engaged = false",
        "destroyed = 'recycled'\nunique_scope = 'table'\nintercepts = false\ngrants_cover_lower = true",
        "hand_size = 9\nresource_cap = 12\nrepair_amount = 0",
        "hand_size = 0\nresource_cap = 0",
    ];
    for seed in 0..20 {
        let mut chance = crate::chance::Chance::stream(seed, 0);
        let cards = changed_pool(|card| {
            if let Some(text) =
                texts.get(chance.below(3 * texts.len())).filter(|_| !card.is_starting_building())
            {
                card.text = (*text).into();
            }
        });
        let sides = [IRON, TIDE, ("iron", Bot::Random), TIDE, IRON, ("tide", Bot::Random)];
        let (sides, house) = (&sides[..[2, 3, 2, 6][seed as usize % 4]], house(houses[seed as usize % 5]));
        let simulation = prepare(&cards, sides, &house, Options { seed, rounds: 30, ..games(2) }).unwrap();
        let report = run(&simulation);
        assert_eq!(report.wins.iter().sum::<u64>() + report.draws + report.unfinished, 2);
    }
}

#[test]
fn what_cannot_be_played_is_refused() {
    let refusal =
        |sides: &[_], house: &House, options| prepare(test_pool(), sides, house, options).unwrap_err();
    let usual = House::default();
    assert!(refusal(&[IRON], &usual, games(1)).to_string().contains("at least 2 decks"));
    assert_eq!(refusal(&[IRON; 7], &usual, Options { rounds: 501, ..games(0) }).iter().count(), 3);
    let violations = refusal(&[IRON, TIDE], &house("unit_deck = 40"), games(1));
    assert_eq!(violations.iter().map(|fault| fault.severity()).collect::<Vec<_>>(), [Severity::Illegal; 2]);
}

#[test]
fn intervals_and_lengths_match_worked_examples() {
    // From Newcombe (1998), "Two-sided confidence intervals for the single proportion", table II.
    for (count, of, ends) in
        [(81, 263, [2553, 3662]), (15, 148, [624, 1605]), (0, 20, [0, 1611]), (1, 29, [61, 1718])]
    {
        let rate = Rate::new(count, of);
        assert_eq!([rate.low, rate.high].map(|end| (end * 1e4).round() as i32), ends);
    }
    let length = Length { mean: 3.3, shortest: 1, tenth: 1, median: 3, nine_tenths: 4, longest: 6 };
    assert_eq!(Length::new(&[0, 1, 1, 4, 3, 0, 1, 0]), Some(length));
}

#[test]
fn the_strong_bot_plays_legally_and_alike_whatever_is_hidden_from_it() {
    let simulation = simulation(&[("iron", Bot::Strong), TIDE], Options { rounds: 3, ..games(1) });
    let log = Source::new("game.rout", simulation.log(1).unwrap());
    assert_eq!(Judge::default().hear(&log, &Saved(&simulation)).unwrap().judgement().verdict, Verdict::Legal);

    let mut real = simulation.deal(&[0, 1], 0);
    real.players[0].advisor = None;
    real.play(5).unwrap();
    real.game.apply(&real.rules, Seat(0), &Action::Turn { from: Step::Produce }, None).unwrap();
    let mut other = real.clone();
    other.game.dealt[0].deck.make_contiguous().reverse();
    let theirs = &mut other.game.dealt[1];
    theirs.hand.fill(theirs.deck[0]);
    theirs.deck.make_contiguous().reverse();
    let [real, other] =
        [real, other].map(|runner| super::lookahead::imagined(&runner.players[0], &runner.game, 6));
    assert!(real == other && real[0] != real[1]);
}
