//! What the starter set must keep through any rebalancing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::*;
use crate::card::text::KEYWORDS;
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{Ability, Amount, Effect};
use crate::card::{CardId, Colour};
use crate::deck::check::reach::Reach;
use crate::deck::factions::of_faction;

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../data").join(name)
}

fn starter() -> CardSet {
    let files = data("cards").read_dir().unwrap().map(|entry| entry.unwrap().path());
    CardSet::read(&files.filter(|path| path.is_file()).collect::<Vec<_>>()).unwrap()
}

#[test]
fn four_factions_each_have_a_look_a_full_range_and_a_sound_deck() {
    let (cards, house) = (starter(), House::default());
    let colours: BTreeSet<_> =
        cards.factions().iter().map(|faction| faction.color.clone().unwrap()).collect();
    let symbols: BTreeSet<_> =
        cards.factions().iter().map(|f| f.symbol.as_ref().unwrap().bytes().unwrap()).collect();
    assert_eq!((cards.factions().len(), colours.len(), symbols.len()), (4, 4, 4));
    for name in cards.factions().iter().map(|faction| &faction.name) {
        let pool = of_faction(name, &cards);
        let of_kind = |kind| pool.iter().map(|&id| &cards[id]).filter(move |card| card.kind == kind);
        assert!(of_kind(Kind::Unit).count() >= 14 && of_kind(Kind::Building).count() >= 8, "{name}");
        let emblems: Vec<_> = of_kind(Kind::Faction).map(Card::emblem_or_name).collect();
        assert_eq!(emblems, ["wolf", "hawk", "serpent", "stag", "bear", "boar"]);
        let reach = Reach::new(pool.iter().copied(), &cards, &house);
        assert!(pool.iter().all(|&id| reach.lack(id).is_none()), "{name}");

        let list = Source::read(&data(&format!("decks/{}.deck", name.to_lowercase()))).unwrap();
        let deck = Deck::read(&list, &cards).unwrap();
        let check = deck.check(&cards, &house);
        assert_eq!((check.faction.as_ref(), check.violations, check.warnings), (Some(name), vec![], vec![]));
        // No single loss may take away the first grant.
        let stats = deck.stats(&cards, &house).unwrap();
        let mut closed = stats.weak_points.iter().flat_map(|point| point.always.iter().chain(&point.early));
        assert!(closed.all(|&tier| tier != stats.tree[0].tier), "{name}");
    }
}

#[test]
fn the_set_uses_the_whole_game_and_the_judge_can_run_it() {
    let cards = starter();
    for id in cards.ids() {
        let (card, text) = (&cards[id], cards.text(id));
        assert!(text.unread.is_empty() && !card.flavor.is_empty(), "{}", card.name);
        let is_cheap_damage = |(_, ability): (_, &Ability)| matches!(ability.effects[..], [Effect::Damage(Amount::Fixed(damage), _)] if ability.limit.is_none() && ability.costs.len() == 1 && ability.price() < 3 * u32::from(damage));
        assert!(!text.abilities().any(is_cheap_damage), "{}", card.name);
    }
    let some = |has: &dyn Fn(CardId) -> bool| cards.ids().any(has);
    assert!(
        Colour::ALL
            .iter()
            .all(|&colour| some(&|id| cards[id].tier.is_some_and(|t| t.colour == Some(colour))))
    );
    assert!(
        KEYWORDS.iter().all(|keyword| some(&|id| cards.text(id).keywords.iter().any(|own| own == keyword)))
    );
    for topic in [Topics::FORBIDS, Topics::ALLOWS, Topics::TRIGGERS, Topics::ABILITIES] {
        assert!(some(&|id| cards.text(id).topics.contains(topic)), "{topic:?}");
    }
}
