//! Random games, written as logs in more or less detail.

use crate::chance::Chance;
use crate::game::random::{DECKS, RandomGame};
use crate::game::{Action, Cycled, Evaluator, Game, Recorded, Seat, Verb};
use crate::notation::{Numbers, Writer};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// No payment, `#` number, hand or draw.
    Sparse,
    /// Each of those is left out or not by chance, and so are places, targets and cycled cards.
    Mixed,
}

pub struct Written {
    pub lines: Vec<String>,
    /// The true game at the end.
    pub game: Game,
}

pub fn write_game(seed: u64, turns: usize, detail: Detail) -> Written {
    let mut random = RandomGame::new(seed);
    let mut chance = Chance::stream(seed, 1);
    let players = ["Ann", "Bo", "Cy Young"].map(String::from);
    let mut writer = Writer::new(random.rules.cards, &players);
    let mut lines: Vec<_> =
        random.rules.house.changes().iter().map(|setting| format!("house {setting}")).collect();
    lines.push(format!("cards {seed}"));
    for (seat, &deck) in random.game.table.seats().zip(&random.decks) {
        let start = random.game.table.pieces[seat.index()].card;
        lines.push(writer.player_line(seat, Some(DECKS[deck]), Some(start), None));
        if detail == Detail::Full {
            lines.push(writer.hand_line(seat, random.game.hand(seat)));
        }
    }
    let mut turn = 0;
    while let Some((seat, action)) = random.choose() {
        turn += usize::from(action.verb() == Verb::Turn);
        if turn > turns {
            break;
        }
        let before = random.game.table.clone();
        let mut recorded = take(&mut random, seat, &action);
        let mut omits = |rarely: bool| match detail {
            Detail::Full => false,
            Detail::Sparse => !rarely,
            Detail::Mixed => chance.below(if rarely { 4 } else { 2 }) == 0,
        };
        leave_out(&mut recorded, &mut omits);
        let action = &recorded.action;
        writer.numbers = if omits(false) { Numbers::None } else { Numbers::WhereNeeded };
        let active = random.game.table.turn.active.unwrap_or(seat);
        let triggers = recorded.triggers.iter().map(|trigger| writer.trigger(Some(&before), active, trigger));
        // Each trigger line is the earliest that fits, so they are written all or not at all.
        let triggers: Vec<_> = triggers.filter(|_| detail == Detail::Full).collect();
        let Some(mut line) = writer.recorded(&before, seat, &recorded) else {
            lines.extend(triggers);
            continue;
        };
        if matches!(action, Action::Buy { pay: None, .. }) && omits(true) {
            line.truncate(line.rfind(" at ").max(line.rfind(" on ")).unwrap());
        }
        if line != "manage" || !omits(true) {
            lines.push(line);
        }
        lines.extend(triggers);
        // A claim in mid-clash would be read after it, if no more of the clash followed.
        if random.game.table.turn.clash.is_none() && action.verb() != Verb::Manage && chance.below(12) == 0 {
            lines.extend(claim(&random, &writer, &mut chance));
        }
    }
    if random.game.table.turn.clash.is_some() {
        let (before, active) = (random.game.table.clone(), random.game.table.turn.active.unwrap());
        let triggers = take(&mut random, active, &Action::Resolve).triggers;
        lines.extend(
            triggers
                .iter()
                .filter(|_| detail == Detail::Full)
                .map(|trigger| writer.trigger(Some(&before), active, trigger)),
        );
    }
    Written { lines, game: random.game }
}

/// Takes an action, with its choices made by chance.
fn take(random: &mut RandomGame, seat: Seat, action: &Action) -> Recorded {
    let RandomGame { rules, game, chance, .. } = random;
    let (before, mut events) = (game.clone(), Vec::new());
    if game
        .complete(rules, seat, action, Some(&mut events), |_, asked| {
            asked.options[chance.below(asked.options.len())]
        })
        .is_err()
    {
        (*game, events) = before.after(rules, seat, action).unwrap();
    }
    Recorded::of(seat, action, &events)
}

fn leave_out(Recorded { action, picked, .. }: &mut Recorded, omits: &mut impl FnMut(bool) -> bool) {
    if let Action::Manage { pay, .. }
    | Action::Repair { pay, .. }
    | Action::Buy { pay, .. }
    | Action::Use { pay, .. }
    | Action::Sell { gain: pay, .. } = action
    {
        pay.take_if(|_| omits(false));
    }
    if let Action::Cycle { draw, .. } | Action::OnDeck { draw, .. } | Action::Use { draw, .. } = action {
        draw.take_if(|_| omits(false));
    }
    match action {
        Action::Use { .. } if !picked.is_empty() && omits(true) => picked.clear(),
        Action::Cycle { cards: cards @ Cycled::Named(_), .. } if omits(true) => {
            let Cycled::Named(named) = &cards else { return };
            *cards = Cycled::Unseen(named.len() as u32);
        }
        _ => {}
    }
}

/// A true `expect` line.
fn claim(random: &RandomGame, writer: &Writer<'_>, chance: &mut Chance) -> Option<String> {
    let Game { table, piles, .. } = &random.game;
    let piece = table.pieces.get(chance.below(table.pieces.len())).filter(|piece| !piece.is_attached())?;
    let (seat, piles) = (piece.owner, &piles[piece.owner.index()]);
    let name = writer.piece(table, seat, piece.id);
    let full = Evaluator::new(&random.rules, table, &random.game.counts()).full_energy(piece);
    let fact = match chance.below(5) {
        0 => format!("{name} at {}", Writer::place(table, piece.base, piece.space)),
        1 => format!("{name} energy {}", full - piece.wounds),
        2 if piece.is_building() => format!("{name} resources {}", piles.on(piece.id)),
        _ => format!("resources {}", piles.total()),
    };
    Some(format!("{}: expect {fact}", writer.player(seat)))
}
