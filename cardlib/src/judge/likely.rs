//! Which of several cards a sensible player most likely meant. It orders a guess, and never rules a reading out.

use super::log::{Entry, Mention, Spot, Statement};
use super::reading::Whose;
use super::script::Script;
use super::state::Attempt;
use crate::game::{Act, Assumed, Choice, Evaluator, Piece, Question, Seat, Table, Verb};

/// Compared from the left. The lowest is the likeliest.
pub(super) type Rank = [i32; 3];

impl Attempt<'_> {
    /// How likely this copy is to be the one that the entry names.
    pub(super) fn rank(&mut self, piece: &Piece) -> Rank {
        let Some(Entry { line: _, seat, statement }) = self.script.entries.get(self.at) else {
            return Rank::default();
        };
        let (table, wounds) = (&self.state.table, i32::from(piece.wounds));
        match *statement {
            Statement::Fire { shooter: _, target: _ } if piece.owner != *seat => self.rank_target(piece),
            Statement::Fire { shooter: _, target } => self.rank_shooter(*seat, piece, target),
            Statement::Move { unit: _, from: _, to } => self.rank_mover(piece, to),
            Statement::Maneuver { units: _, to } => [(piece.banner == Some(to)).into(), 0, 0],
            Statement::Repair { card: _, pay: _ } => [piece.is_attacker().into(), -wounds.min(2), 0],
            Statement::Sell { card: _, gain: _ } => [piece.is_attacker().into(), -wounds, 0],
            Statement::Buy { card: _, at: _, on: _, pay: _ } => {
                [piece.is_attacker().into(), table.attachments(piece.id).count() as i32, wounds]
            }
            _ => [
                (table.turn.clash.is_some() && !table.is_in_clash(piece)).into(),
                (piece.act == Act::Fired).into(),
                0,
            ],
        }
    }

    /// Players finish one card before they shoot at its twin.
    fn rank_target(&mut self, piece: &Piece) -> Rank {
        if !self.state.table.is_in_clash(piece) {
            return [2, 0, 0];
        }
        let energy = self.play(|play| play.ask(|evaluator| evaluator.energy_left(piece)));
        [(energy <= 0).into(), energy.into(), -(self.state.table.attachments(piece.id).count() as i32)]
    }

    /// The weakest shot that destroys the likeliest target, or else the strongest.
    fn rank_shooter(&mut self, seat: Seat, piece: &Piece, target: Mention) -> Rank {
        if !self.state.table.is_in_clash(piece) || !matches!(piece.act, Act::Ready | Act::WillFire) {
            return [2, (piece.act != Act::Fired).into(), 0];
        }
        let targets: Vec<_> = target.candidates(&self.state.table, seat, Whose::Others).copied().collect();
        let needed = targets.iter().map(|target| self.rank_target(target)).min().map_or(0, |rank| rank[1]);
        let damage = i32::from(self.script.estimate(&self.state.table).damage(piece));
        if damage >= needed { [0, damage, 0] } else { [1, -damage, 0] }
    }

    /// A unit that is free to move, and that stops short of a border only where its speed ends.
    fn rank_mover(&self, piece: &Piece, to: Spot) -> Rank {
        let table = &self.state.table;
        let is_free = if table.turn.clash.is_some() { table.is_in_clash(piece) } else { piece.is_defender() };
        let speed = i32::from(self.script.estimate(table).speed(piece));
        let distance = |space: u32| (space as i32 - i32::from(piece.space.0)).abs();
        let is_odd = match to {
            Spot::Border(side) => !(1..=speed).contains(&distance(table.border(piece.base, side).0.into())),
            Spot::Number(space) => distance(space.min(u16::MAX.into())) != speed,
            Spot::Building(_) => false,
        };
        [(!is_free || piece.act == Act::Moved).into(), piece.banner.is_some().into(), is_odd.into()]
    }
}

impl Script<'_> {
    /// An evaluator that asks nothing about resources.
    fn estimate<'e>(&'e self, table: &'e Table) -> Evaluator<'e> {
        Evaluator::new(&self.rules, table, &Assumed(0))
    }

    /// How likely an answer to card text is. Equal ones stay in the engine's order.
    pub(super) fn rank_answer(&self, table: &Table, question: &Question, choice: Choice, at: usize) -> Rank {
        match choice {
            Choice::Card(id) => table.piece(id).map_or(Rank::default(), |piece| {
                let energy = i32::from(self.estimate(table).energy_left(piece));
                let is_odd = (piece.owner == question.seat) == question.is_harm;
                match question.is_harm {
                    true => [is_odd.into(), (energy <= 0).into(), energy],
                    false => [is_odd.into(), (piece.wounds == 0).into(), energy.abs()],
                }
            }),
            // A card that is lost is one that the log does not need soon, and one that is played is.
            Choice::Unplayed(seat, card) => {
                let names_it = |entry: &Entry<'_>| {
                    let is_unplayed = matches!(
                        entry.statement.verb(),
                        Some(Verb::Cycle | Verb::OnDeck | Verb::Buy | Verb::Manage)
                    );
                    let names = if entry.seat == seat && is_unplayed {
                        entry.statement.mentions()
                    } else {
                        Vec::new()
                    };
                    names.iter().filter(|name| name.card == card).count()
                };
                let on_deck = table.player(seat).on_deck.iter().filter(|&&other| other == card).count();
                let mut needed = 0;
                let wait = self.entries.iter().skip(at + 1).take(LOOKAHEAD).take_while(|entry| {
                    needed += names_it(entry);
                    needed < on_deck.max(1)
                });
                [0, wait.count() as i32 * if question.is_harm { -1 } else { 1 }, 0]
            }
            Choice::No => [2, 0, 0],
            Choice::Unseen | Choice::Player(_) | Choice::Space(_) | Choice::Number(_) | Choice::Yes => {
                Rank::default()
            }
        }
    }
}

/// The entries that are searched for a card's next use.
const LOOKAHEAD: usize = 100;
