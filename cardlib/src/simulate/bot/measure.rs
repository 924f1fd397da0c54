//! Measuring each card's merit, by playing it on a sample table with and without its text.

use super::merit::{ListMerits, Merit, Merits, Use};
use super::sample::{Sample, UNITS};
use super::score::without_passing_effects;
use super::worth::fight_value;
use crate::card::text::footprint::{Footprint, Topics};
use crate::card::text::tree::{Activity, Figure};
use crate::card::{CardId, CardSet, Kind};
use crate::game::{Action, EFFICIENT, Game, Piece, PieceId, Rules, Step};
use crate::house::House;
use crate::simulate::view::View;

/// How much of the time a building, and a unit's building, is expected to be Efficient.
const EFFICIENT_SHARE: [f32; 2] = [0.75, 0.4];
/// The turns for which a card is expected to stay in play.
const TURNS: f32 = 3.0;
/// The most points that one trial can give or take, since a sample is only one table.
const MOST_POINTS: f32 = 25.0;

impl ListMerits {
    pub fn new(cards: &CardSet, house: House, list: &[(CardId, u32)], start: CardId) -> Self {
        let (mut merits, blank) = (Self::default(), Self::default());
        // At the cap, extra production would not show.
        let house = House { resource_cap: 99, ..house };
        let rules =
            Rules::new(cards, house, vec![None, None], &Vec::from_iter(list.iter().map(|&(card, _)| card)));
        let sample = Sample { rules: &rules, merits: &Merits::new([&blank, &blank]), list, start };
        merits.cards.resize(cards.cards().len(), Merit::default());
        for &(card, _) in list.iter().filter(|(card, _)| cards[*card].kind != Kind::Faction) {
            let merit = Merit::of(&sample, card);
            let ability_value = merit.uses.iter().map(Use::worth).sum();
            merits.cards[card.0 as usize] =
                Merit { fight_value: fight_value(&cards[card]), ability_value, ..merit };
        }
        let footprints = rules.pool.iter().flat_map(|&card| &cards.text(card).clauses).map(Footprint::of);
        merits.restricted = footprints
            .filter(|all| all.topics.intersects(Topics::FORBIDS | Topics::ESCORTS))
            .map(|all| all.written())
            .collect();
        merits.uses_efficient = merits.cards.iter().any(|merit| merit.uses_efficient);
        merits
    }
}

/// What a trial comes to.
#[derive(Debug, Clone, Copy, Default)]
struct Measurement {
    points: f32,
    lift: f32,
    income: f32,
    prices: f32,
    own_figures: f32,
}

impl Merit {
    fn of(sample: &Sample<'_>, card: CardId) -> Self {
        let (printed, text) = (&sample.rules.cards[card], sample.rules.cards.text(card));
        let parts = text.clauses.len() + printed.grants.len();
        if text.topics.is_empty() {
            return Self { parts, ..Self::default() };
        }
        let blank = Rules { topics: Topics::empty(), ..sample.rules.clone() };
        let gain = |held: u8| {
            let [with, without] = [sample.rules, &blank]
                .map(|rules| measure(&Sample { rules, ..*sample }, card, held).unwrap_or_default());
            let points = (with.points - without.points).clamp(-MOST_POINTS, MOST_POINTS);
            Measurement {
                points,
                lift: with.lift - without.lift,
                income: with.income - without.income,
                prices: with.prices - without.prices,
                own_figures: with.own_figures,
            }
        };
        let (poor, rich, share) =
            (gain(2), gain(EFFICIENT), EFFICIENT_SHARE[usize::from(printed.kind == Kind::Unit)]);
        let mean = |of: fn(&Measurement) -> f32| share * of(&rich) + (1.0 - share) * of(&poor);
        let bought = sample.with(card, EFFICIENT);
        let is_shielded = |(game, id): &(Game, PieceId)| {
            game.table.piece(*id).is_some_and(|piece| !sample.view(game).ask().may(Activity::BeShot, piece))
        };
        Self {
            points: mean(|measured| measured.points),
            lift: mean(|measured| measured.lift),
            income: mean(|measured| measured.income),
            discount: -mean(|measured| measured.prices),
            is_better_efficient: rich.own_figures > poor.own_figures,
            uses_efficient: text.keywords.iter().any(|keyword| keyword == "Efficient"),
            produces: poor.income > 0.0 && text.topics.contains(Figure::Production.into()),
            wants_guard: bought.as_ref().is_some_and(is_shielded),
            parts,
            uses: (0..text.ability_count())
                .map(|place| {
                    bought
                        .as_ref()
                        .and_then(|(game, id)| Use::of(sample, game, *id, place))
                        .unwrap_or_default()
                })
                .collect(),
            ..Self::default()
        }
    }
}

/// Buys the card, and then tries a clash, and a turn of peace.
fn measure(sample: &Sample<'_>, card: CardId, held: u8) -> Option<Measurement> {
    let (game, id) = sample.with(card, held)?;
    let (view, fought, next) = (sample.view(&game), sample.fought(&game, id), sample.next_turn(&game));
    // A score counts damage twice and energy by half, where a card's worth counts each once.
    let figures = |view: &View<'_>, wanted: &dyn Fn(&Piece) -> bool| -> f32 {
        let each = view.fighters(wanted).into_iter();
        each.map(|f| {
            view.sign(f.owner)
                * ((f.damage + f.energy) as f32 + 0.2 * f32::from(view.speed(&f)))
                * if f.is_building() { 0.5 } else { 1.0 }
        })
        .sum()
    };
    let (now, cards) = (
        view.score(0.0),
        sample.list.iter().filter(|(card, _)| sample.rules.cards[*card].kind != Kind::Faction),
    );
    let prices = cards.clone().map(|&(card, copies)| (view.cost(card) * copies) as f32).sum::<f32>();
    let later = 0.15 * (sample.view(&fought).score(0.3) - view.score(0.3))
        + TURNS * 0.5 * (sample.view(&next).score(0.0) - now);
    let bearer = game.table.piece(id).map(|piece| game.table.bearer(piece).id);
    let lifted = figures(&view, &|piece| {
        piece.owner == view.seat && piece.is_unit() && piece.id < id && Some(piece.id) != bearer
    });
    Some(Measurement {
        lift: lifted / UNITS as f32,
        points: figures(&view, &|_| true) - lifted
            + 0.5 * (view.funds() + view.held(view.seat)) as f32
            + later,
        income: sample.view(&next).funds() as f32 - view.funds() as f32,
        prices: 2.0 * prices / cards.map(|&(_, copies)| copies).sum::<u32>().max(1) as f32,
        own_figures: figures(&view, &|piece| piece.id == id),
    })
}

impl Use {
    /// Tries it in a clash, and failing that at peace, on each target.
    fn of(sample: &Sample<'_>, bought: &Game, source: PieceId, place: usize) -> Option<Self> {
        let ability = sample.rules.cards.text(bought.table.piece(source)?.card).ability(place)?;
        let mut best = Self { price: ability.price(), ..Self::default() };
        let mut peace = bought.clone();
        peace.table.turn.step = Step::Option;
        for game in [sample.invaded(bought), peace] {
            let view = sample.view(&game);
            let Some(piece) = game.table.piece(source) else { continue };
            for target in view.ask().aims(piece, ability) {
                let on = target.map(Piece::choice).into_iter().collect();
                let action = Action::Use { card: source, ability: place, on, draw: None, pay: None };
                let Some(used) = view.after(&action) else { continue };
                best.note(&view, &view.on(&used));
                best.repeats |= view.on(&used).allows(&action);
                let firepower = view.on(&used).firepower() - view.firepower();
                let gain = view.on(&without_passing_effects(used)).score(0.3) - view.score(0.3)
                    + 0.3 * best.price as f32;
                best.points = best.points.max((gain + firepower.max(0.0)).min(MOST_POINTS));
            }
        }
        Some(best)
    }

    fn note(&mut self, before: &View<'_>, after: &View<'_>) {
        let raise = |most: &mut u8, change: i32| *most = (*most).max(change.clamp(0, 99) as u8);
        let later = after.fighters(|_| true);
        let mut changed = 0;
        for was in before.fighters(|_| true) {
            let now = later.iter().find(|now| now.id == was.id);
            changed += u32::from(now.is_none_or(|now| {
                (now.damage, now.energy, now.space) != (was.damage, was.energy, was.space)
            }));
            let is_hurt = now.is_none_or(|now| now.damage < was.damage || now.energy < was.energy);
            self.has_side_effects |= changed > 1 || is_hurt && was.owner == before.seat;
            match now {
                _ if was.owner != before.seat => {
                    raise(&mut self.harm, now.map_or(was.energy, |now| i32::from(now.wounds - was.wounds)))
                }
                Some(now) => {
                    raise(&mut self.repair, (was.wounds - now.wounds).into());
                    raise(&mut self.boost, now.damage - was.damage);
                    raise(&mut self.haste, i32::from(after.speed(now)) - i32::from(before.speed(&was)));
                }
                None => {}
            }
        }
        raise(&mut self.draws, after.hand.len() as i32 - before.hand.len() as i32);
    }
}
