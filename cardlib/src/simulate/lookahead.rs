//! The stronger bot: flat Monte Carlo search over deals that fit what its seat has seen.
//!
//! For its option and its clash, it tries each candidate on the same imagined deals. The usual bot plays on for
//! every seat, and successive halving spends the playouts on the best candidates.

use super::bot::{Bot, Plan, Prompt};
use super::runner::{Ending, GameRunner};
use super::seat::BotSeat;
use super::view::View;
use crate::card::{CardId, Kind};
use crate::chance::Chance;
use crate::game::{Action, Dealt, Game, Order, Outcome, Rules, Seat, Step};

/// The playouts in each stage of a search. A third of the candidates go on to the next.
const PLAYOUTS: usize = 30;
/// The rounds that a playout lasts, and the lead after them that counts as three wins in four.
const HORIZON: u32 = 8;
const CLEAR_LEAD: f32 = 6.0;
/// By how much a candidate must beat the usual answer on one deal. On more deals it shrinks as a standard error does.
const MARGIN: f32 = 0.1;
/// How far the other plans that it tries are from its own.
const CAUTION_STEP: f32 = 1.3;
const INCOME_STEP: f32 = 3.0;
/// The copies of a card that another player has shown and that its own list lacks, beyond those shown.
const UNSHOWN_COPIES: u32 = 2;

/// An answer, and the plan to play on with.
#[derive(Debug, Clone, PartialEq)]
struct Candidate {
    action: Option<Action>,
    plan: Plan,
}

pub(super) fn advise(own: &mut BotSeat<'_>, prompt: Prompt, game: &Game, round: u32) -> Option<Action> {
    let usual = own.answer(prompt, game, round);
    let Some(plan) = own.player.plan().filter(|_| [Prompt::Option, Prompt::Clash].contains(&prompt)) else {
        return usual;
    };
    let candidates = candidates(own, prompt, Candidate { action: usual.clone(), plan }, game, round);
    if candidates.len() < 2 {
        return usual;
    }
    let (seed, lists) =
        (own.player.seed(), Vec::from_iter(game.table.seats().map(|seat| guessed_list(own, game, seat))));
    let rules = Rules { lists: lists.iter().map(|list| Some(&list[..])).collect(), ..own.known.clone() };
    let step = if prompt == Prompt::Option { Step::Option } else { Step::AfterOption };
    let best = Search { own, rules: &rules, game, round, step, seed }.best(candidates)?;
    own.player.follow(best.plan, &View::of(game, &own.known, &own.merits, own.seat, round));
    best.action
}

/// The usual answer first, then the others that the engine allows, and then the answers of other plans.
fn candidates(
    own: &BotSeat<'_>,
    prompt: Prompt,
    usual: Candidate,
    game: &Game,
    round: u32,
) -> Vec<Candidate> {
    let (view, plan) = (View::of(game, &own.known, &own.merits, own.seat, round), usual.plan);
    let mut candidates = vec![usual];
    for action in own.player.alternatives(prompt, &view) {
        let candidate = Candidate { action, plan };
        if !candidates.contains(&candidate)
            && candidate.action.as_ref().is_none_or(|action| view.allows(action))
        {
            candidates.push(candidate);
        }
    }
    let plans = [
        Plan { caution: plan.caution / CAUTION_STEP, ..plan },
        Plan { caution: plan.caution * CAUTION_STEP, ..plan },
        Plan { wanted_income: plan.wanted_income - INCOME_STEP, ..plan },
        Plan { wanted_income: plan.wanted_income + INCOME_STEP, ..plan },
    ];
    for plan in plans.into_iter().filter(|_| prompt == Prompt::Option) {
        let mut player = own.player.clone();
        player.follow(plan, &view);
        candidates.push(Candidate { action: player.answer(prompt, &view), plan });
    }
    candidates
}

/// Another player's list is taken to be like its own, with whatever that player has shown besides.
fn guessed_list(own: &BotSeat<'_>, game: &Game, seat: Seat) -> Vec<(CardId, u32)> {
    let (cards, table) = (own.known.cards, &game.table);
    let mut list = own.known.lists[own.seat.index()].unwrap_or_default().to_vec();
    for card in cards.ids().filter(|&card| seat != own.seat && !cards.is_token(card)) {
        let on_deck = table.player(seat).on_deck.iter().filter(|&&waiting| waiting == card).count() as u32;
        match (table.times_had(seat, card) + on_deck, list.iter_mut().find(|(listed, _)| *listed == card)) {
            (0, _) => {}
            (shown, Some((_, copies))) => *copies = shown.max(*copies),
            (shown, None) => list.push((card, shown + UNSHOWN_COPIES)),
        }
    }
    list
}

struct Search<'a> {
    own: &'a BotSeat<'a>,
    /// With the guessed lists.
    rules: &'a Rules<'a>,
    game: &'a Game,
    round: u32,
    /// The step in which it is being asked.
    step: Step,
    seed: u64,
}

impl<'a> Search<'a> {
    /// The first candidate is the usual answer. It stays in to the end, and is kept unless another is clearly better.
    fn best(&self, candidates: Vec<Candidate>) -> Option<Candidate> {
        let mut scored: Vec<_> = candidates.into_iter().map(|candidate| (candidate, 0.0)).collect();
        let mut deals = 0;
        while scored.len() > 1 {
            let more = (PLAYOUTS / scored.len()).max(2);
            for deal in deals..deals + more {
                let runner = self.imagine(deal);
                scored
                    .iter_mut()
                    .for_each(|(candidate, sum)| *sum += self.play_out(runner.clone(), candidate));
            }
            deals += more;
            scored[1..].sort_by(|one, other| other.1.total_cmp(&one.1));
            let lead = (scored[1].1 - scored[0].1) / deals as f32;
            let margin = MARGIN / (deals as f32).sqrt();
            match scored.len() {
                _ if lead < -margin => scored.truncate(1),
                2 => drop(scored.remove(usize::from(lead <= margin))),
                count => scored.truncate(1 + ((count - 1) / 3).max(1)),
            }
        }
        scored.pop().map(|(candidate, _)| candidate)
    }

    /// The game with every hidden card dealt afresh. Only the number of another player's cards is read.
    fn imagine(&self, deal: usize) -> GameRunner<'a> {
        let (mut game, mut chance) = (self.game.clone(), Chance::stream(self.seed, deal as u64));
        let mut players = Vec::new();
        for seat in self.game.table.seats() {
            let Dealt { hand, deck } = &mut game.dealt[seat.index()];
            if seat == self.own.seat {
                deck.make_contiguous().sort_unstable();
                chance.shuffle(deck.make_contiguous());
            } else {
                let mut unseen = self.unseen(seat);
                chance.shuffle(&mut unseen);
                hand.iter_mut()
                    .chain(deck)
                    .zip(unseen.iter().cycle())
                    .for_each(|(hidden, &card)| *hidden = card);
            }
        }
        for seat in game.table.seats() {
            let tastes = Chance::stream(chance.below(u32::MAX as usize) as u64, 0);
            let mut player = match seat == self.own.seat {
                true => self.own.clone(),
                false => BotSeat::new(Bot::Heuristic, self.rules, self.own.merits.clone(), seat, tastes)
                    .joining(&game, self.round),
            };
            player.advisor = None;
            players.push(player);
        }
        let order = Order::Step { step: self.step, is_reached: true };
        let mut runner = GameRunner::new(self.rules.clone(), game, order, players);
        runner.record.rounds = self.round;
        runner
    }

    /// The units of a guessed list that have not been in play, or all of them if none is left.
    fn unseen(&self, seat: Seat) -> Vec<CardId> {
        let list = self.rules.lists[seat.index()].unwrap_or_default().iter();
        let units = list.filter(|(card, _)| self.rules.cards[*card].kind == Kind::Unit);
        let left = |&(card, copies): &(CardId, u32)| {
            std::iter::repeat_n(card, copies.saturating_sub(self.game.table.times_had(seat, card)) as usize)
        };
        let unseen: Vec<_> = units.clone().flat_map(left).collect();
        if unseen.is_empty() { units.map(|&(card, _)| card).collect() } else { unseen }
    }

    /// From 0 for a loss to 1 for a win. A game that is still going is scored by who leads.
    fn play_out(&self, mut runner: GameRunner<'a>, candidate: &Candidate) -> f32 {
        let BotSeat { known, merits, seat, .. } = self.own;
        let player = &mut runner.players[seat.index()].player;
        player.follow(candidate.plan, &View::of(&runner.game, known, merits, *seat, self.round));
        let ending = (candidate.action.iter().try_for_each(|action| runner.act(*seat, action)))
            .and_then(|()| runner.finish_decision(*seat))
            .and_then(|()| runner.play(self.round + HORIZON));
        match ending {
            Ok(Ending::Decided(Outcome::Win(winner))) => f32::from(u8::from(winner == *seat)),
            Ok(_) if runner.game.table.player(*seat).out => 0.0,
            Ok(_) => {
                let lead = View::of(&runner.game, known, merits, *seat, self.round).lead();
                0.5 + 0.5 * lead / (lead.abs() + CLEAR_LEAD)
            }
            Err(_) => 0.5,
        }
    }
}

/// The first two deals that a search would imagine.
#[cfg(test)]
pub(super) fn imagined(own: &BotSeat<'_>, game: &Game, round: u32) -> [Game; 2] {
    let lists = Vec::from_iter(game.table.seats().map(|seat| guessed_list(own, game, seat)));
    let rules = Rules { lists: lists.iter().map(|list| Some(&list[..])).collect(), ..own.known.clone() };
    [0, 1].map(|deal| {
        Search { own, rules: &rules, game, round, step: Step::Option, seed: 1 }.imagine(deal).game
    })
}
