//! The game told event by event.

use serde::Serialize;

use crate::card::CardId;
use crate::card::text::tree::{Amount, Change, Destination, Operation, Zone};
use crate::card::text::wording;
use crate::game::{
    Act, Assumed, Evaluator, Event, Fate, Outcome, Piece, Role, Rules, Seat, Shares, Step, Table,
};
use crate::judge::log::Statement;
use crate::judge::record::Record;
use crate::judge::replay::Replay;
use crate::judge::search::Search;
use crate::judge::state::Handling;
use crate::notation::Writer;
use crate::notation::words::{counters, piece_name, range};
use crate::report::words;

/// One thing that happened in a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Happening {
    /// The line that brought it about.
    pub line: u32,
    /// Its kind, such as `turn`, `pay`, `damage` or `leave`.
    pub event: &'static str,
    /// Whom it happened to, if anybody.
    pub player: Option<String>,
    /// What happened, in a sentence.
    pub text: String,
}

pub(in crate::judge) fn trace(
    search: &mut Search<'_>,
    replay: &mut Replay,
    record: &Record,
    end: usize,
) -> Vec<Happening> {
    let (script, mut story) = (search.script, Vec::new());
    for at in replay.here.at..end {
        let before = replay.here.state.table.clone();
        replay.play_to(at + 1, &record.reading, search);
        let Some(played) = replay.history.last().filter(|played| played.at == at) else { break };
        let totals: Vec<_> =
            played.resources.iter().map(|possible| possible.total(&search.diagram)).collect();
        let (rules, names, after) = (&script.rules, &script.log.names, &replay.here.state.table);
        let narrator = Narrator { rules, names, totals: &totals, before: &before, after };
        let entry = &script.entries[at];
        let aside = match entry.statement {
            _ if record.handling.get(&at) == Some(&Handling::Skipped) => {
                Some(("skip", "this line is at fault, and is skipped"))
            }
            Statement::Expect(_) | Statement::Result(_) => Some(("claim", "the claim holds")),
            Statement::Because { card, .. } if !script.has_unread(card.card) => {
                Some(("claim", "the claim holds"))
            }
            Statement::Because { .. } | Statement::BecauseOf(_) => {
                Some(("because", "card text is taken to do this"))
            }
            _ => None,
        };
        let line = entry.line.number;
        story.extend(aside.map(|(event, text)| Happening { line, event, player: None, text: text.into() }));
        story.extend(narrator.happenings(line, &played.events));
    }
    story
}

/// Puts the events of one action into words.
pub(crate) struct Narrator<'a> {
    pub rules: &'a Rules<'a>,
    pub names: &'a [String],
    /// The least and the most resources that each player has afterwards.
    pub totals: &'a [[u32; 2]],
    pub before: &'a Table,
    pub after: &'a Table,
}

impl Narrator<'_> {
    pub fn happenings(&self, line: u32, events: &[Event]) -> Vec<Happening> {
        let happening = |(event, seat, text): (_, Option<Seat>, _)| Happening {
            line,
            event,
            player: seat.map(|seat| self.player(seat).into()),
            text,
        };
        events.iter().filter_map(|event| self.tell(event)).map(happening).collect()
    }

    fn player(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }

    fn card(&self, card: CardId) -> &str {
        &self.rules.cards[card].name
    }

    fn piece(&self, piece: &Piece) -> String {
        format!("{}'s {}", self.player(piece.owner), piece_name(self.rules.cards, self.after, piece))
    }

    fn cards(&self, cards: &[CardId]) -> String {
        words::list(cards.iter().map(|&card| self.card(card)), "and")
    }

    fn total(&self, seat: Seat) -> String {
        range(self.totals[seat.index()])
    }

    fn shares(&self, joiner: &str, shares: Option<&Shares>) -> String {
        let share = |&(id, amount): &(_, u32)| {
            let building = self.before.piece(id).map(|piece| piece_name(self.rules.cards, self.after, piece));
            format!("{amount} {joiner} {}", building.unwrap_or_default())
        };
        shares
            .map(|shares| format!(" ({})", words::list(shares.iter().map(share), "and")))
            .unwrap_or_default()
    }

    fn tell(&self, event: &Event) -> Option<(&'static str, Option<Seat>, String)> {
        let by =
            |kind, seat: &Seat, does: String| (kind, Some(*seat), format!("{} {does}", self.player(*seat)));
        let of = |kind, piece: &Piece, does: String| {
            (kind, Some(piece.owner), format!("{} {does}", self.piece(piece)))
        };
        Some(match event {
            Event::TurnBegan { seat, from: Step::Produce } => by("turn", seat, "begins a turn".into()),
            Event::TurnBegan { seat, from } => {
                by("turn", seat, format!("takes up a turn at the {from} step"))
            }
            Event::Produced { seat, .. } => {
                by("produce", seat, format!("produces, and has {}", self.total(*seat)))
            }
            Event::Managed { bill: 0, .. }
            | Event::Cycled { count: 0, .. }
            | Event::Gained { amount: 0, .. } => return None,
            Event::Managed { seat, bill } => by("manage", seat, format!("owes {bill} to manage")),
            Event::Paid { seat, amount, from } => by(
                "pay",
                seat,
                format!("pays {amount}{}, and has {}", self.shares("from", from.as_ref()), self.total(*seat)),
            ),
            Event::Gained { seat, amount, onto } => by(
                "gain",
                seat,
                format!("gains {amount}{}, and has {}", self.shares("on", onto.as_ref()), self.total(*seat)),
            ),
            Event::Cycled { seat, count, cards } if cards.is_empty() => {
                by("cycle", seat, format!("recycles {}", words::count(count, "card")))
            }
            Event::Cycled { seat, cards, .. } => by("cycle", seat, format!("recycles {}", self.cards(cards))),
            Event::Drew { seat, cards: Some(cards), .. } => {
                by("draw", seat, format!("draws {}", self.cards(cards)))
            }
            Event::Drew { seat, count, .. } => {
                by("draw", seat, format!("draws {}", words::count(count, "card")))
            }
            Event::PutOnDeck { seat, cards } => {
                by("ondeck", seat, format!("puts {} on deck", self.cards(cards)))
            }
            Event::DroppedFromDeck { seat, card } => {
                by("drop", seat, format!("drops {} from on deck", self.card(*card)))
            }
            Event::Bought { piece } => match piece.role {
                Role::Attached(host) => of(
                    "buy",
                    piece,
                    format!(
                        "arrives on {}",
                        self.before.piece(host).or(self.after.piece(host)).map(|host| self.piece(host))?
                    ),
                ),
                _ => of("buy", piece, format!("arrives at space {}", piece.space.0)),
            },
            Event::Repaired { piece, energy } => of("repair", piece, format!("regains {energy} energy")),
            Event::Moved { piece, to } => {
                let [from, to] =
                    [piece.space, *to].map(|space| Writer::place(self.before, piece.base, space));
                of("move", piece, format!("moves from {from} to {to}"))
            }
            Event::Bannered { piece, to } => {
                of("maneuver", piece, format!("takes {}'s banner", self.player(*to)))
            }
            Event::Passed { seat } => by("pass", seat, "passes".into()),
            Event::ClashBegan { seat, base } if seat == base => {
                by("clash", seat, "begins a clash at home".into())
            }
            Event::ClashBegan { seat, base } => {
                by("clash", seat, format!("begins a clash at {}'s base", self.player(*base)))
            }
            Event::InterceptBegan { seat, enemy } => {
                by("intercept", seat, format!("intercepts {}'s force", self.player(*enemy)))
            }
            Event::Entered { piece, side, .. } => {
                of("enter", piece, format!("enters on the {}", side.word()))
            }
            Event::Chose { piece, act } => {
                of("choose", piece, format!("will {}", if *act == Act::WillFire { "fire" } else { "move" }))
            }
            Event::Damaged { piece, by, damage, shot } => {
                let full = Evaluator::new(self.rules, self.before, &Assumed(0)).full_energy(piece);
                let left = full.saturating_sub(piece.wounds).saturating_sub(*damage);
                let how = if *shot { "fires at" } else { "strikes" };
                of("damage", by, format!("{how} {} for {damage}, leaving {left} energy", self.piece(piece)))
            }
            Event::Retreated { piece, side } => {
                of("retreat", piece, format!("retreats to the {} border at home", side.word()))
            }
            Event::Used { piece } => of("use", piece, "uses an ability".into()),
            Event::Triggered { piece } => of("trigger", piece, "triggers".into()),
            Event::TriggerEnded | Event::Offered { is_taken: true } | Event::Picked { .. } => return None,
            Event::Offered { is_taken: false } => ("decline", None, "it is declined".into()),
            Event::Adjusted { card, figure, by, change } => {
                let text = format!(
                    "the text of {} changes {}'s {}: {change}",
                    self.card(*by),
                    self.card(*card),
                    wording::figure(*figure)
                );
                ("text", None, text)
            }
            Event::Changed { piece, seat, standing, amount, until } => {
                let mut change = standing.change.clone();
                if let Change::Figure(adjustment) = &mut change
                    && let Operation::Set(counted) | Operation::Add(counted) | Operation::Subtract(counted) =
                        &mut adjustment.operation
                {
                    *counted = Amount::Fixed((*amount).clamp(0, u8::MAX.into()) as u8);
                }
                match piece {
                    Some(piece) => of(
                        "boost",
                        piece,
                        format!("{} {}", wording::change(&change, false), wording::until(*until)),
                    ),
                    None => by(
                        "boost",
                        seat,
                        format!("has this {}: {}", wording::until(*until), wording::standing(standing)),
                    ),
                }
            }
            Event::Shielded { piece, damage } => {
                of("shield", piece, format!("will be spared the next {damage} damage"))
            }
            Event::Rolled { piece, roll } => of("roll", piece, format!("rolls {roll}")),
            Event::Prevented { piece, damage } => of("shield", piece, format!("is spared {damage} damage")),
            Event::Countered { piece, counter, count } => {
                of("counters", piece, format!("has counters {}", counters(counter, *count)))
            }
            Event::Lost { seat, amount } => {
                by("lose", seat, format!("loses {amount}, and has {}", self.total(*seat)))
            }
            Event::Created { piece } => of("create", piece, "is created".into()),
            Event::Attached { piece, host } => {
                of("attach", piece, format!("attaches to {}", self.piece(host)))
            }
            Event::Sent { seat, card, to, was_destroyed: _ } => {
                let name = self.card(*card);
                by(
                    "send",
                    seat,
                    match to {
                        Destination::Destroyed => format!("loses {name}"),
                        Destination::Recycled => format!("recycles {name}"),
                        Destination::Hand => format!("takes {name} into hand"),
                        Destination::OnDeck => format!("puts {name} on deck"),
                        Destination::Play(_) => format!("puts {name} into play"),
                    },
                )
            }
            Event::Resolved => ("resolve", None, "the clash resolves".into()),
            Event::Left { piece, fate: Fate::Sold } => of("leave", piece, "is sold".into()),
            Event::Left { piece, fate: Fate::Dropped } => of("leave", piece, "is dropped".into()),
            Event::Left { piece, fate: Fate::Destroyed } => of("leave", piece, "is destroyed".into()),
            Event::Left { piece, fate: Fate::Recycled } => of("leave", piece, "is recycled".into()),
            Event::Left { piece, fate: Fate::Returned(Zone::OnDeck) } => {
                of("leave", piece, "goes on deck".into())
            }
            Event::Left { piece, fate: Fate::Returned(_) } => {
                of("leave", piece, "returns to its owner's hand".into())
            }
            Event::Stayed { piece } => of("stay", piece, "outlives its host, and stays".into()),
            Event::Out { seat, conceded } => {
                by("out", seat, if *conceded { "concedes" } else { "has no buildings, and is out" }.into())
            }
            Event::Ended(Outcome::Win(seat)) => by("end", seat, "wins".into()),
            Event::Ended(Outcome::Draw) => ("end", None, "the game is a draw".into()),
        })
    }
}
