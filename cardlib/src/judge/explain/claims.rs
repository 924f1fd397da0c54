//! A wrong `expect` or `result`, with the true figure and how it came about.

use super::Explainer;
use crate::card::text::tree::Figure;
use crate::game::{Event, Outcome, Piece};
use crate::judge::log::{Fact, Mention, Statement};
use crate::judge::words::site;
use crate::notation::words::range;
use crate::report::{Diagnostic, words};

impl Explainer<'_, '_> {
    pub(super) fn untrue(&self, blank: Diagnostic, fact: Fact) -> Diagnostic {
        let (seat, table) = (self.entry().seat, self.table());
        let Some(name) = fact.card() else {
            let Fact::Total(claimed) = fact else { return blank };
            let [least, most] = self.state().resources[seat.index()].total(&self.search.diagram);
            let message = if (least..=most).contains(&claimed) {
                format!("no way of paying leaves {} with {claimed} resources", self.actor())
            } else {
                format!("{} has {} in all, not {claimed}", self.actor(), resources([least, most]))
            };
            return self.resource_history(blank.saying(message), seat, None);
        };
        let copies: Vec<_> = name.candidates(table, seat, name.whose_in_fact(table, seat)).collect();
        let told = self.on(blank, name.card);
        let Some(first) = copies.first() else {
            return self.left_play(told.saying(format!("{} is not in play", self.named(name))), |piece| {
                name.fits(piece)
            });
        };
        let each = |truth: &dyn Fn(&Piece) -> String| {
            words::list(copies.iter().map(|piece| format!("{} {}", self.name_of(piece), truth(piece))), "and")
        };
        match fact {
            Fact::Energy(_, claimed) => {
                let told = told.saying(format!(
                    "{}, not {claimed}",
                    each(&|piece| format!("has {} energy", self.energy_left(piece)))
                ));
                self.energy_history(told, first.id).hint(self.energy_sum(first))
            }
            Fact::Resources(_, claimed) => {
                let held = |piece: &Piece| {
                    let ranges = self.state().resources[piece.owner.index()].ranges(&self.search.diagram);
                    let held = ranges
                        .into_iter()
                        .find(|(id, _)| *id == piece.id)
                        .map(|(_, held)| held.map(u32::from));
                    held.map_or_else(
                        || "is not a building, so it holds no resources".into(),
                        |held| format!("holds {}", resources(held)),
                    )
                };
                self.resource_history(
                    told.saying(format!("{}, not {claimed}", each(&held))),
                    first.owner,
                    Some(first.id),
                )
            }
            Fact::Damage(_, claimed) => {
                let truth = |piece: &Piece| {
                    format!(
                        "has damage {}",
                        self.state().ask(self.search, |evaluator| evaluator.damage(piece))
                    )
                };
                self.with_sum(
                    told.saying(format!("{}, not {claimed}", each(&truth))),
                    first.id,
                    Figure::Damage,
                    |piece| format!("{} printed", piece.printed.damage),
                )
            }
            Fact::Speed(_, claimed) => {
                let truth = |piece: &Piece| {
                    format!("has speed {}", self.state().ask(self.search, |evaluator| evaluator.speed(piece)))
                };
                self.with_speed(told.saying(format!("{}, not {claimed}", each(&truth))), first.id)
            }
            Fact::Counters(_, claimed) => {
                let truth = |piece: &Piece| {
                    format!(
                        "has {}",
                        words::count(
                            table.all_counters(piece.id).map(|(_, count)| count).sum::<i32>(),
                            "counter"
                        )
                    )
                };
                self.earlier(
                    told.saying(format!("{}, not {claimed}", each(&truth))),
                    4,
                    |event| match event {
                        Event::Countered { piece, count, .. } if piece.id == first.id => {
                            Some(format!("now {count}"))
                        }
                        _ => None,
                    },
                )
            }
            Fact::At(..) => {
                let place = |piece: &Piece| format!("is {}", site(self.script(), table, table.bearer(piece)));
                self.placed(told.saying(each(&place)), first.id)
            }
            Fact::Gone(_) | Fact::Total(_) => self.still_in_play(told, name, first),
        }
    }

    pub(super) fn with_speed(&self, told: Diagnostic, id: crate::game::PieceId) -> Diagnostic {
        self.with_sum(told, id, Figure::Speed, |piece| format!("{} printed", piece.printed.speed))
    }

    fn still_in_play(&self, told: Diagnostic, name: Mention, piece: &Piece) -> Diagnostic {
        let energy = self.energy_left(piece);
        let told = self.energy_history(
            told.saying(format!("{} is still in play, with {energy} energy", self.named(name))),
            piece.id,
        );
        match self.table().turn.clash {
            Some(_) if energy <= 0 => {
                told.hint("the clash is still running: it is destroyed after the clash's last line")
            }
            _ => told.hint(self.energy_sum(piece)),
        }
    }

    fn energy_left(&self, piece: &Piece) -> i16 {
        self.state().ask(self.search, |evaluator| evaluator.energy_left(piece))
    }

    /// `3 printed, +1 from Marshal, -2 damage`.
    fn energy_sum(&self, piece: &Piece) -> String {
        let printed = format!("{} printed", piece.printed.energy);
        let mut terms =
            vec![self.state().ask(self.search, |evaluator| {
                self.sum(printed, &evaluator.terms(Figure::Energy, piece, None))
            })];
        terms.extend((piece.wounds != 0).then(|| format!("{:+} damage", -i32::from(piece.wounds))));
        let is_listed = |statement: &Statement| matches!(*statement, Statement::SetEnergy { card, number, energy: Some(_) } if (card, number) == (piece.card, piece.number));
        let listed = self
            .script()
            .entries
            .iter()
            .find(|entry| entry.seat == piece.owner && is_listed(&entry.statement));
        let began = listed
            .map(|entry| format!(", counting what line {} began with", entry.line.number))
            .unwrap_or_default();
        format!("{}'s energy: {}{began}", self.card(piece.card), terms.join(", "))
    }

    pub(super) fn wrong_result(&self, blank: Diagnostic, claimed: Outcome) -> Diagnostic {
        let ending = |outcome| match outcome {
            Outcome::Win(seat) => format!("a win for {}", self.player(seat)),
            Outcome::Draw => "a draw".into(),
        };
        let table = self.table();
        if let Some(outcome) = table.outcome {
            let told = blank.saying(format!("the game is {}, not {}", ending(outcome), ending(claimed)));
            return self.caused(told, "decided here", |event| matches!(event, Event::Ended(_)));
        }
        let standing = table.remaining().map(|seat| {
            format!("{} has {}", self.player(seat), words::count(table.buildings(seat).count(), "building"))
        });
        let told = blank.saying(format!("the game is not over: {}", words::list(standing, "and")));
        told.hint(if claimed == Outcome::Draw {
            "players end a game in a draw with `agree draw`"
        } else {
            "a player who gives up does so with `PLAYER: concede`"
        })
    }
}

/// `1 resource`, `2 to 4 resources`.
pub(super) fn resources(held: [u32; 2]) -> String {
    words::count(range(held), "resource")
}
