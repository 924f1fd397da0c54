//! An action that has been played, with every detail that a log can give of it and of its triggers.

use super::{Action, Cards, Event, Piece, Seat, Shares};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Recorded {
    /// With what was paid, gained and drawn filled in.
    pub action: Action,
    /// The cards that an ability picked.
    pub picked: Vec<Piece>,
    /// Those in which anything happened or was declined, in the order in which they began.
    pub triggers: Vec<Settled>,
}

/// How an ability or a trigger went.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Settled {
    pub source: Option<Piece>,
    pub is_declined: bool,
    pub picked: Vec<Piece>,
    pub draw: Option<Cards>,
    pub pay: Option<Shares>,
    gain: Option<Shares>,
    has_events: bool,
    was_offered: bool,
}

impl Settled {
    fn new(source: Option<Piece>) -> Self {
        Self {
            source,
            is_declined: false,
            picked: Vec::new(),
            draw: None,
            pay: None,
            gain: None,
            has_events: false,
            was_offered: false,
        }
    }
}

impl Recorded {
    /// `events` are the action's own. An unwritten manage step must not have been due: its bill would be
    /// mistaken for this action's payment.
    pub fn of(seat: Seat, action: &Action, events: &[Event]) -> Self {
        let (mut all, mut running) = (vec![Settled::new(None)], vec![0]);
        for event in events {
            let (is_own, now) = (running.len() == 1, &mut all[running.last().copied().unwrap_or(0)]);
            let (player, is_first) = (
                now.source.map_or(seat, |source| source.owner),
                !std::mem::replace(&mut now.has_events, true),
            );
            match event {
                Event::Triggered { piece } => {
                    running.push(all.len());
                    all.push(Settled::new(Some(*piece)));
                }
                Event::TriggerEnded => {
                    now.has_events = !is_first;
                    running.pop();
                }
                Event::Offered { is_taken } => {
                    now.is_declined |= !std::mem::replace(&mut now.was_offered, true) && !is_taken
                }
                Event::Picked { piece } if !piece.is_unseen() => now.picked.push(*piece),
                Event::Paid { from, .. } if now.pay.is_none() => now.pay.clone_from(from),
                Event::Gained { onto, .. } => now.gain = onto.clone().filter(|shares| !shares.is_empty()),
                // A hand that is refilled on the way to a later step is no part of the action.
                Event::Cycled { .. } | Event::PutOnDeck { .. } | Event::Used { .. } if is_own => {
                    now.draw = None
                }
                Event::Drew { seat, cards: Some(cards), .. } if *seat == player => {
                    now.draw.get_or_insert_default().extend_from_slice(cards)
                }
                _ => {}
            }
        }
        let (own, mut action) = (all.remove(0), action.clone());
        if let Action::Manage { pay, .. }
        | Action::Repair { pay, .. }
        | Action::Buy { pay, .. }
        | Action::Use { pay, .. } = &mut action
        {
            *pay = pay.take().or(own.pay);
        }
        if let Action::Cycle { draw, .. } | Action::OnDeck { draw, .. } | Action::Use { draw, .. } =
            &mut action
        {
            *draw = draw.take().or(own.draw);
        }
        if let Action::Sell { card: _, gain } = &mut action {
            *gain = gain.take().or(own.gain);
        }
        all.retain(|trigger| trigger.has_events);
        Self { action, picked: own.picked, triggers: all }
    }
}
