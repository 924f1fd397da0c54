//! Facts in a log: `expect` checks one, and `because` makes one true.

use super::log::{Fact, Mention};
use super::reading::Whose;
use super::state::{Attempt, Failure};
use crate::card::text::tree::{
    Adjustment, Amount, Cards, Change, Counter, Figure, Operation, Referent, Standing, Zone,
};
use crate::game::{
    Action, Evaluator, Expiry, Happened, Holder, Marking, Piece, Seat, Step, Table, Violation,
};

impl Mention {
    /// A fact's card is the speaker's, unless they have never had one of that name in play.
    pub(super) fn whose_in_fact(self, table: &Table, speaker: Seat) -> Whose {
        if table.times_had(speaker, self.card) > 0 { Whose::Own } else { Whose::Others }
    }
}

impl Attempt<'_> {
    pub(super) fn expect(&mut self, seat: Seat, fact: Fact) -> Result<(), Failure> {
        let whose = |name: Mention| name.whose_in_fact(&self.state.table, seat);
        let holds = match fact {
            Fact::Total(total) => self.state.resources[seat.index()].claim_total(total, self.diagram),
            Fact::Gone(name) => self.is_gone(seat, name, whose(name)),
            Fact::Energy(name, energy) => {
                self.has(seat, name, |evaluator, piece| evaluator.energy_left(piece) == energy)
            }
            Fact::Damage(name, damage) => {
                self.has(seat, name, |evaluator, piece| evaluator.damage(piece) == damage)
            }
            Fact::Speed(name, speed) => {
                self.has(seat, name, |evaluator, piece| evaluator.speed(piece) == speed)
            }
            Fact::Counters(name, count) => self.has(seat, name, |evaluator, piece| {
                evaluator.table.all_counters(piece.id).map(|(_, count)| count).sum::<i32>()
                    == i32::from(count)
            }),
            Fact::Resources(name, count) => {
                let piece = self.pick(seat, name, whose(name));
                piece.is_ok_and(|piece| {
                    self.state.resources[piece.owner.index()].claim(piece.id, count, self.diagram)
                })
            }
            Fact::At(name, spot) => self.pick(seat, name, whose(name)).is_ok_and(|piece| {
                let Piece { base, space, .. } = *self.state.table.bearer(&piece);
                self.space(base, spot) == Ok(space)
            }),
        };
        if holds { Ok(()) } else { Err(Failure::Untrue(fact)) }
    }

    fn has(&mut self, seat: Seat, name: Mention, holds: impl FnOnce(Evaluator<'_>, &Piece) -> bool) -> bool {
        let piece = self.pick(seat, name, name.whose_in_fact(&self.state.table, seat));
        piece.is_ok_and(|piece| self.play(|play| play.ask(|evaluator| holds(evaluator, &piece))))
    }

    /// Whether the named card has left play. With several copies, it is enough that one has.
    fn is_gone(&self, speaker: Seat, name: Mention, whose: Whose) -> bool {
        let table = &self.state.table;
        let is_meant = |&seat: &Seat| {
            name.owner.map_or((seat == speaker) == (whose == Whose::Own), |owner| owner == seat)
        };
        let has_lost_one = |seat: Seat| {
            let in_play = table.owned_by(seat).filter(|piece| name.fits(piece)).count() as u32;
            match name.number {
                Some(number) => number <= table.times_had(seat, name.card) && in_play == 0,
                None => {
                    in_play < table.times_had(seat, name.card) || self.script.began_without(seat, name.card)
                }
            }
        };
        name.candidates(table, speaker, whose).next().is_none()
            || table.seats().filter(is_meant).any(has_lost_one)
    }

    /// Whether a `because` may name this card. Anyone's card may have done it, and the log need not say whose.
    pub(super) fn check_source(&self, source: Mention) -> Result<(), Failure> {
        let table = &self.state.table;
        let mut lately =
            table.history.iter().rev().take_while(|past| past.turn + 1 >= table.turn.number && past.turn > 0);
        let is_owners = |seat| source.owner.is_none_or(|owner| owner == seat);
        let has_left = lately.any(|past| {
            is_owners(past.seat)
                && [Happened::Destroyed(source.card), Happened::Left(source.card)].contains(&past.what)
        });
        // Text may be about buying its own card.
        let is_offered = self.script.entries.get(self.at + 1).is_some_and(|next| {
            self.script.because_of(self.at + 1).is_some()
                && next.statement.mentions().iter().any(|name| name.card == source.card)
        });
        let is_there = has_left || is_offered || table.pieces.iter().any(|piece| source.fits(piece));
        if is_there && !self.script.rules.cards[source.card].script().is_empty() {
            Ok(())
        } else {
            Err(Failure::NoText(source))
        }
    }

    pub(super) fn because(&mut self, seat: Seat, source: Mention, fact: Fact) -> Result<(), Failure> {
        let is_run = !self.script.has_unread(source.card);
        if self.state.table.outcome.is_some() && !is_run {
            return Err(Violation::GameOver.into());
        }
        self.check_source(source)?;
        if is_run { self.claim_for(seat, source, fact) } else { self.make_true(seat, fact) }
    }

    /// Checks `because CARD: FACT` as a claim, when the card's text is run. The line may also stand for a use
    /// of the card, or for a trigger that has yet to run: logs had to be written so while the text was
    /// unread.
    fn claim_for(&mut self, seat: Seat, source: Mention, fact: Fact) -> Result<(), Failure> {
        const USES: usize = 3;
        let text = self.script.rules.cards.text(source.card);
        let (mut tried, mut picks) = (self.state.clone(), super::picks::Picks::default());
        let mut as_it_is =
            Attempt { state: &mut tried, picks: &mut picks, events: None, diagram: self.diagram, ..*self };
        let is_true = as_it_is.expect(seat, fact).is_ok();
        let way = if is_true {
            0
        } else {
            self.picks.among(1 + Step::AFTER_MANAGE.len() + USES * text.ability_count())
        };
        if let Some(&step) = way.checked_sub(1).and_then(|way| Step::AFTER_MANAGE.get(way)) {
            self.act(seat, &Action::Reach(step)).map_err(|_| Failure::Untrue(fact))?;
        } else if let Some(way) = way.checked_sub(1 + Step::AFTER_MANAGE.len()) {
            let card = self.pick(seat, source, Whose::Anyone).map_err(|_| Failure::Untrue(fact))?;
            let action = Action::Use {
                card: card.id,
                ability: way / USES,
                on: Default::default(),
                draw: None,
                pay: None,
            };
            (0..=way % USES)
                .try_for_each(|_| self.act(card.owner, &action))
                .map_err(|_| Failure::Untrue(fact))?;
        }
        self.expect(seat, fact)
    }

    fn make_true(&mut self, seat: Seat, fact: Fact) -> Result<(), Failure> {
        let Some(name) = fact.card() else { return Err(Failure::Unworkable(fact)) };
        let piece = self.pick(seat, name, name.whose_in_fact(&self.state.table, seat))?;
        let is_done = match fact {
            Fact::Counters(_, count) => {
                let own = self.script.rules.cards.text(piece.card).counters.first().cloned();
                self.state.table.unmark(piece.id, |what| matches!(what, Marking::Counter(_)));
                self.state.table.set_counters(
                    piece.id,
                    &own.unwrap_or(Counter::Named("".into())),
                    count.into(),
                );
                true
            }
            Fact::Gone(_) => self.play(|play| play.destroy(&[piece.id])).is_ok(),
            Fact::Energy(_, _) | Fact::Damage(_, _) | Fact::Speed(_, _) | Fact::At(_, _)
                if piece.is_attached() =>
            {
                false
            }
            Fact::Energy(_, energy) => {
                let wounds = self
                    .play(|play| play.ask(|evaluator| evaluator.full_energy(&piece)))
                    .saturating_sub(energy);
                self.state.table.update(piece.id, |piece| piece.wounds = wounds);
                true
            }
            Fact::Damage(_, damage) => {
                self.change_for_the_turn(&piece, Figure::Damage, damage, |evaluator| evaluator.damage(&piece))
            }
            Fact::Speed(_, speed) => {
                self.change_for_the_turn(&piece, Figure::Speed, speed, |evaluator| evaluator.speed(&piece))
            }
            Fact::Resources(_, count) => {
                let possible = &mut self.state.resources[piece.owner.index()];
                u8::try_from(count)
                    .is_ok_and(|count| count <= 99 && possible.set(piece.id, [count; 2], self.diagram))
            }
            Fact::At(_, spot) => {
                let to = self.space(piece.base, spot)?;
                self.state.table.carry(piece.id, to);
                true
            }
            Fact::Total(_) => false,
        };
        self.play(|play| play.conclude())?;
        if is_done { Ok(()) } else { Err(Failure::Unworkable(fact)) }
    }

    fn change_for_the_turn(
        &mut self,
        piece: &Piece,
        figure: Figure,
        wanted: i16,
        now: impl FnOnce(Evaluator<'_>) -> i16,
    ) -> bool {
        let more = i32::from(wanted) - i32::from(self.play(|play| play.ask(now)));
        let change = Change::Figure(Adjustment::new(figure, Operation::Add(Amount::Fixed(1))));
        let source = Piece::unplayed(&self.script.rules, piece.owner, piece.card, Zone::Hand);
        let what = Marking::Change(Standing::on(Cards::The(Referent::This), change).into(), source);
        self.state.table.mark(Holder::Card(piece.id), what, more, Expiry::Turn);
        wanted >= 0
    }
}
