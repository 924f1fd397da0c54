//! Random games, for the property tests.

use std::sync::{Arc, LazyLock, OnceLock};

use super::{Action, Cycled, Game, Opening, Rules, Seat, Verb};
use crate::card::text::generate::Generator;
use crate::card::{CardId, CardSet, Kind, test_case, test_pool};
use crate::chance::Chance;
use crate::deck::Deck;
use crate::house::House;
use crate::input::Source;

/// The frozen decks, which seats take in turn.
pub(crate) const DECKS: [&str; 2] = ["iron.deck", "tide.deck"];

fn list(deck: usize) -> &'static [(CardId, u32)] {
    static LISTS: LazyLock<[Vec<(CardId, u32)>; 2]> = LazyLock::new(|| {
        DECKS.map(|name| Deck::read(&Source::read(&test_case(name)).unwrap(), test_pool()).unwrap().counts())
    });
    &LISTS[deck]
}

/// Between them, every kind of sentence that the frozen pool lacks.
const SENTENCES: [&str; 20] = [
    "Efficient: Your units get +1 energy.",
    "Efficient: Your buildings get +2 energy.",
    "Efficient: This gets +1 speed.",
    "Efficient: This gets +2 damage.",
    "Efficient: This gets -1 energy.",
    "Efficient: Your units cost 1 less.",
    "Efficient: Produces 1 extra resource.",
    "Efficient: Manage 1.",
    "Efficient: Cannot be shot while guarded.",
    "Your buildings get +1 energy.",
    "Your cyan units get -1 speed.",
    "Your units get +1 speed.",
    "Your buildings get +1 damage.",
    "Your green buildings cost 1 more.",
    "Produces 1 extra resource.",
    "Manage 1.",
    "Ability 1: This gets +1 speed until end of turn. Ability 2: Draw 1 card.",
    "Ability 2: Deal 2 damage to an engaged enemy building.",
    "Ability 1: Repair 1 energy on one of your cards.",
    "Efficient: The attached card gets +1 energy.",
];

/// From this seed on, games are played with generated text.
pub(crate) const GENERATED: u64 = 1_000_000;

/// The frozen pool, with a generated sentence in place of the text of about half its cards.
pub(crate) fn generated_pool(seed: u64) -> CardSet {
    let (mut generator, mut cards) = (Generator(Chance::new(seed)), test_pool().cards().to_vec());
    for (card, id) in cards.iter_mut().zip(test_pool().ids()) {
        let is_kept =
            card.kind == Kind::Faction || card.is_starting_building() || test_pool().text(id).is_attachment();
        if !is_kept && generator.0.below(2) == 0 {
            card.text = generator.sentence();
        }
    }
    CardSet::new(cards, Vec::new(), test_pool().origin().clone())
}

/// The frozen pool or, for every other seed, one in which many cards have a further sentence.
pub(crate) fn pool(seed: u64) -> &'static Arc<CardSet> {
    static WITH_GENERATED: [OnceLock<Arc<CardSet>>; 1000] = [const { OnceLock::new() }; 1000];
    if seed >= GENERATED {
        let variant = seed as usize % WITH_GENERATED.len();
        return WITH_GENERATED[variant].get_or_init(|| generated_pool(variant as u64).into());
    }
    static POOLS: LazyLock<Vec<Arc<CardSet>>> = LazyLock::new(|| {
        let variant = |variant: u64| {
            let (mut chance, mut cards) = (Chance::new(variant), test_pool().cards().to_vec());
            for card in cards.iter_mut().filter(|_| variant % 2 == 1) {
                card.text +=
                    &format!("\n{}", SENTENCES.get(chance.below(2 * SENTENCES.len())).unwrap_or(&""));
            }
            Arc::new(CardSet::new(cards, Vec::new(), test_pool().origin().clone()))
        };
        (0..100).map(variant).collect()
    });
    &POOLS[seed as usize % POOLS.len()]
}

pub(crate) struct RandomGame {
    pub rules: Rules<'static>,
    /// Each seat's place in [`DECKS`].
    pub decks: Vec<usize>,
    pub game: Game,
    pub chance: Chance,
}

impl RandomGame {
    /// The seed also picks the number of players, their decks and the house rules.
    pub fn new(seed: u64) -> Self {
        let (mut chance, cards) = (Chance::new(seed), &**pool(seed));
        let decks: Vec<_> = (0..[2, 2, 2, 2, 3][chance.below(5)]).map(|_| chance.below(2)).collect();
        let mut house = House::default();
        for setting in House::default().settings().iter().filter(|setting| !setting.choices.is_empty()) {
            if chance.below(10) == 0 {
                house
                    .set(
                        setting.key,
                        setting.choices.iter().find(|choice| **choice != setting.value).unwrap(),
                    )
                    .unwrap();
            }
        }
        let rules = Rules::new(cards, house, decks.iter().map(|&deck| Some(list(deck))).collect(), &[]);
        let mut opening = |&deck: &usize| {
            let copies =
                list(deck).iter().flat_map(|&(card, copies)| std::iter::repeat_n(card, copies as usize));
            let mut units: Vec<_> = copies.clone().filter(|&card| cards[card].kind == Kind::Unit).collect();
            chance.shuffle(&mut units);
            Opening { start: copies.clone().find(|&card| cards[card].is_starting_building()).unwrap(), units }
        };
        let game = Game::new(&rules, &decks.iter().map(&mut opening).collect::<Vec<_>>());
        Self { rules, decks, game, chance }
    }

    /// A legal action, weighted so that bases grow and armies meet. `None` once the game is over.
    pub fn choose(&mut self) -> Option<(Seat, Action)> {
        let table = &self.game.table;
        let mut actions = Vec::new();
        for seat in table.remaining() {
            let candidates = super::candidates(&self.rules, table, seat, self.game.hand(seat));
            actions.extend(candidates.into_iter().map(|action| (seat, action)));
        }
        // The bill gets a line of its own, so that its payment can be recorded.
        actions.retain(|(seat, action)| !table.is_bill_due(*seat, action.verb()));
        if let Some(seat) = table.turn.active.filter(|_| table.turn.clash.is_some()) {
            actions.retain(|(_, action)| action.verb() != Verb::Turn);
            actions.push((seat, Action::Resolve));
        }
        let share =
            |action: &Action| actions.iter().filter(|(_, other)| other.verb() == action.verb()).count();
        let mut lots: Vec<_> = actions
            .iter()
            .map(|(seat, action)| 1 + 100 * self.weight(*seat, action) / share(action))
            .collect();
        while !actions.is_empty() {
            let mut lot = self.chance.below(lots.iter().sum());
            let at = lots.iter().position(|&lots| lot.checked_sub(lots).map(|rest| lot = rest).is_none())?;
            let ((seat, action), _) = (actions.swap_remove(at), lots.swap_remove(at));
            if self.game.after(&self.rules, seat, &action).is_ok() {
                return Some((seat, self.vary(seat, action)));
            }
        }
        None
    }

    /// Cycles some of the hand, rather than one card or all.
    fn vary(&mut self, seat: Seat, action: Action) -> Action {
        match action {
            Action::Cycle { cards: Cycled::Named(_), draw }
                if self.game.table.turn.step == super::Step::Cycle =>
            {
                let mut cards = self.game.hand(seat).to_vec();
                self.chance.shuffle(&mut cards);
                cards.truncate(1 + self.chance.below(5));
                Action::Cycle { cards: Cycled::Named(cards.into()), draw }
            }
            action => action,
        }
    }

    fn weight(&self, seat: Seat, action: &Action) -> usize {
        let (table, cards) = (&self.game.table, self.rules.cards);
        let is_granted =
            |&card: &CardId| self.rules.grants(table, seat).any(|(_, grant)| Some(grant) == cards[card].tier);
        let is_inside =
            |unit| table.piece(unit).is_some_and(|unit| unit.is_defender() && !table.is_on_own_border(unit));
        match action {
            Action::Fire { .. } => 300,
            Action::Move { unit, to } if is_inside(*unit) && table.side(seat, *to).is_some() => 1500,
            Action::Maneuver { units, .. }
                if units.iter().all(|&id| table.piece(id).unwrap().banner.is_none()) =>
            {
                100 * units.len()
            }
            Action::Buy { card, .. } if cards[*card].kind == Kind::Unit => 600,
            Action::Clash { left, right, .. } => 30 + 60 * (left.len() + right.len()),
            Action::OnDeck { cards, .. }
                if table.player(seat).on_deck.len() < 2 && cards.iter().all(is_granted) =>
            {
                40
            }
            Action::Buy { .. } => 400 / (2 + table.buildings(seat).count()),
            Action::Cycle { .. } if table.turn.step == super::Step::Cycle => 60,
            Action::Manage { drop, .. } if drop.is_empty() => 30,
            Action::Resolve | Action::Use { .. } | Action::Choose { .. } | Action::Move { .. } => 20,
            Action::Intercept { .. } | Action::Retreat { .. } => 10,
            Action::Repair { .. } | Action::Turn { .. } | Action::Manage { .. } => 4,
            _ => 1,
        }
    }
}

/// The seeds that a property test tries. `ROUT_GAMES` sets how many, for a longer run.
pub(crate) fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("ROUT_GAMES").map_or(usual, |games| games.parse().unwrap())
}
