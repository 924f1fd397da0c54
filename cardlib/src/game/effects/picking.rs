//! The cards and players that an effect is done to, picked where the text leaves a choice.

use super::Context;
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{Cards, Effect, Filter, Players, Quantity, Referent, Test, Zone};
use crate::card::{CardId, Kind};
use crate::game::choice::Options;
use crate::game::play::Checked;
use crate::game::question::Question;
use crate::game::{Choice, Event, Hands, Piece, Play, Resources, Seat, Violation};

impl<R: Resources, H: Hands> Play<'_, R, H> {
    pub(super) fn choose(&mut self, seat: Seat, options: Options, context: &mut Context) -> Checked<Choice> {
        self.answer(Question::new(seat, context.this, options), context)
    }

    pub(super) fn roll(&mut self, sides: u8, context: &mut Context) -> Checked {
        let faces = (1..=sides).map(Choice::Number).collect();
        let question = Question { is_chance: true, ..Question::new(context.this.owner, context.this, faces) };
        if let Choice::Number(roll) = self.answer(question, context)? {
            context.roll = roll;
            self.tell(|| Event::Rolled { piece: context.this, roll });
        }
        Ok(())
    }

    pub(super) fn answer(&mut self, question: Question, context: &mut Context) -> Checked<Choice> {
        match context.named.iter().position(|named| question.options.contains(named)) {
            Some(at) => Ok(context.named.remove(at)),
            None => self.choices.choose(self.table, &question).ok_or(Violation::Unanswered),
        }
    }

    pub(super) fn players(&mut self, who: Players, context: &mut Context) -> Checked<Vec<Seat>> {
        let mut seats: Vec<_> = self.ask(|evaluator| {
            evaluator
                .table
                .remaining()
                .filter(|&seat| evaluator.includes_player(who, seat, &context.bindings()))
                .collect()
        });
        if who == Players::AnOpponent && !seats.is_empty() {
            let chosen = self.choose(
                context.this.owner,
                seats.iter().copied().map(Choice::Player).collect(),
                context,
            )?;
            seats.retain(|&seat| chosen == Choice::Player(seat));
            context.player = seats.first().copied();
        }
        Ok(seats)
    }

    /// The cards that fit. For a hand that is partly unseen, that is every card that could be there.
    fn candidates(&mut self, filter: &Filter, owner: Option<Seat>, context: &Context) -> Vec<Piece> {
        if filter.zone == Zone::Play {
            return self.ask(|evaluator| {
                let (bindings, table) = (context.bindings(), evaluator.table);
                let is_meant = |piece: &&Piece| {
                    owner.is_none_or(|owner| owner == piece.owner) && evaluator.fits(filter, piece, &bindings)
                };
                let mut cards = Vec::with_capacity(table.pieces.len());
                cards.extend(table.pieces.iter().filter(is_meant));
                cards.sort_by_key(|piece: &Piece| piece.owner);
                cards
            });
        }
        let (rules, mut cards) = (self.rules, Vec::new());
        for seat in self.table.remaining().filter(|&seat| owner.is_none_or(|owner| owner == seat)) {
            let unplayed = |card| Piece::unplayed(rules, seat, card, filter.zone);
            if filter.zone == Zone::OnDeck {
                cards.extend(self.table.player(seat).on_deck.iter().copied().map(unplayed));
            } else {
                cards.extend(self.possible_hand(seat, &context.this).into_iter().map(unplayed));
            }
        }
        self.ask(|evaluator| cards.retain(|piece| evaluator.fits(filter, piece, &context.bindings())));
        cards
    }

    /// The cards that are known to be in a hand, and then each that could be, as often as it could.
    fn possible_hand(&self, seat: Seat, source: &Piece) -> Vec<CardId> {
        let (rules, known) = (self.rules, self.hands.known(seat));
        let unseen = self.hands.held(seat) as usize - known.len();
        let mut others: Vec<_> =
            rules.cards_of(seat).filter(|&card| rules.cards[card].kind == Kind::Unit).collect();
        if unseen > 0
            && rules.lists[seat.index()].is_none()
            && rules.cards.text(source.card).identifies_hidden
        {
            others.extend(rules.unnamed_units());
        }
        known
            .into_iter()
            .chain(others.into_iter().flat_map(|card| std::iter::repeat_n(card, unseen.min(5))))
            .collect()
    }

    pub(super) fn has_candidates(&mut self, effect: &Effect, context: &Context) -> bool {
        match effect.object() {
            (Some(Cards::Pick(_, filter)), None) if filter.zone != Zone::Hand => {
                !self.candidates(filter, None, context).is_empty()
            }
            (Some(Cards::Pick(_, _) | Cards::Each(_) | Cards::The(_)) | None, _) => true,
        }
    }

    /// The cards that the words mean, in play or not. If `owner` is given, they are that player's, who picks.
    pub(super) fn pick(
        &mut self,
        cards: &Cards,
        owner: Option<Seat>,
        context: &mut Context,
        is_harm: bool,
    ) -> Checked<Vec<Piece>> {
        let picked = match cards {
            Cards::The(Referent::Chosen) => context.chosen.clone(),
            Cards::The(card) => {
                self.ask(|evaluator| Vec::from_iter(evaluator.referent(*card, &context.bindings()).copied()))
            }
            Cards::Each(filter) => self.candidates(filter, owner, context),
            Cards::Pick(quantity, filter) => self.pick_among(*quantity, filter, owner, context, is_harm)?,
        };
        if !matches!(cards, Cards::The(_)) {
            context.chosen.clone_from(&picked);
        }
        context.has_choice |= matches!(cards, Cards::Pick(_, _));
        context.affected.extend(&picked);
        Ok(picked)
    }

    /// Those of them that are still in play.
    pub(super) fn in_play_among(
        &mut self,
        cards: &Cards,
        context: &mut Context,
        is_harm: bool,
    ) -> Checked<Vec<Piece>> {
        let picked = self.pick(cards, None, context, is_harm)?;
        Ok(picked.into_iter().filter_map(|piece| self.table.piece(piece.id).copied()).collect())
    }

    /// Those that are units or buildings in play.
    pub(super) fn standing(
        &mut self,
        cards: &Cards,
        context: &mut Context,
        is_harm: bool,
    ) -> Checked<Vec<Piece>> {
        let mut picked = self.in_play_among(cards, context, is_harm)?;
        picked.retain(|piece| !piece.is_attached());
        Ok(picked)
    }

    fn pick_among(
        &mut self,
        quantity: Quantity,
        filter: &Filter,
        owner: Option<Seat>,
        context: &mut Context,
        is_harm: bool,
    ) -> Checked<Vec<Piece>> {
        let (seat, mut left) = (owner.unwrap_or(context.this.owner), self.candidates(filter, owner, context));
        let is_chance = matches!(quantity, Quantity::Random(_));
        if owner.is_none() && !is_chance && self.rules.has(Topics::FORBIDS) {
            self.ask(|evaluator| left.retain(|piece| evaluator.may_target(seat, piece)));
        }
        left.sort_by_key(|piece| ((piece.owner == seat) == is_harm, piece.wounds == 0));
        let (most, mut may_stop) = match quantity {
            Quantity::Exactly(count) | Quantity::Random(count) => (usize::from(count), false),
            Quantity::UpTo(count) => (count.into(), true),
            Quantity::Force => (1, false),
        };
        // An unseen card that only goes back into the deck need not be named, and may not fit at all.
        let unseen = if filter.zone == Zone::Hand {
            self.hands.held(seat) as usize - self.hands.known(seat).len()
        } else {
            0
        };
        let is_any = filter.is_of_any_card() && !filter.has(&Test::Enemy);
        may_stop |= unseen > 0 && !is_any;
        let is_inferred =
            filter.zone == Zone::Hand && self.hands.is_inferred(seat) && !self.rules.has(Topics::RECYCLING);
        let is_unnamed = (unseen > 0 || is_inferred)
            && is_any
            && is_harm
            && !self.rules.cards.text(context.this.card).identifies_hidden;
        let most = if filter.zone == Zone::Hand { most.min(self.hands.held(seat) as usize) } else { most };
        let (mut picked, mut fresh_from) = (Vec::new(), 0);
        while picked.len() < most {
            let mut options: Options = is_unnamed.then_some(Choice::Unseen).into_iter().collect();
            for choice in left.iter().map(Piece::choice) {
                // Only cards that are not in play can be picked by the same words.
                if filter.zone == Zone::Play || !options.contains(&choice) {
                    options.push(choice);
                }
            }
            if options.is_empty() {
                break;
            }
            options.extend(may_stop.then_some(Choice::No));
            let question = Question {
                is_harm,
                is_chance,
                fresh_from,
                most: most - picked.len(),
                ..Question::new(seat, context.this, options.clone())
            };
            let choice = self.answer(question, context)?;
            fresh_from = options.iter().position(|&option| option == choice).unwrap_or(0);
            let piece = match left.iter().position(|piece| piece.choice() == choice) {
                Some(at) => left.remove(at),
                None if choice == Choice::Unseen => Piece::unseen(seat),
                None => break,
            };
            self.tell(|| Event::Picked { piece });
            picked.push(piece);
        }
        if let Some(ability) = context
            .ability
            .filter(|_| picked.is_empty() && owner.is_none() && !matches!(quantity, Quantity::UpTo(_)))
        {
            let target = context
                .named
                .iter()
                .find_map(|named| if let Choice::Card(id) = *named { Some(id) } else { None });
            self.require(false, || Violation::WrongAbilityTarget { card: context.this.id, ability, target })?;
        }
        if let (Quantity::Force, [leader]) = (quantity, &picked[..]) {
            return Ok(self
                .table
                .pieces
                .iter()
                .filter(|piece| piece.is_in_force_of(leader))
                .copied()
                .collect());
        }
        Ok(picked)
    }
}
