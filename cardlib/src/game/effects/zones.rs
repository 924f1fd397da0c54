//! Cards that text sends elsewhere, moves, creates or attaches.

use super::Context;
use crate::card::Kind;
use crate::card::text::tree::{
    Activity, Cards, Destination, Noun, Occurrence, Players, Route, Test, Token, Zone,
};
use crate::game::play::Checked;
use crate::game::table::remove_one;
use crate::game::{
    Act, Arrival, Choice, Event, Fate, Hands, Piece, Pieces, Play, Printed, Question, Resources, Role, Side,
    Space,
};
use crate::input::limits::TOKENS;

impl<R: Resources, H: Hands> Play<'_, R, H> {
    pub(super) fn send(
        &mut self,
        who: Option<Players>,
        cards: &Cards,
        to: Destination,
        context: &mut Context,
    ) -> Checked<bool> {
        let is_harm =
            [Destination::Destroyed, Destination::Recycled].contains(&to) || to == Destination::Hand;
        let owners = match who {
            Some(who) => self.players(who, context)?.into_iter().map(Some).collect(),
            None => vec![None],
        };
        let mut picked = Vec::new();
        for owner in owners {
            picked.extend(self.pick(cards, owner, context, is_harm)?);
        }
        let (in_play, others): (Vec<Piece>, Vec<_>) =
            picked.into_iter().partition(|piece| self.table.piece(piece.id).is_some());
        let ids: Pieces = in_play.iter().map(|piece| piece.id).collect();
        match to {
            Destination::Destroyed => self.destroy(&ids)?,
            Destination::Recycled => self.leave(&ids, Fate::Recycled),
            Destination::Hand => self.leave(&ids, Fate::Returned(Zone::Hand)),
            Destination::OnDeck => self.leave(&ids, Fate::Returned(Zone::OnDeck)),
            Destination::Play(_) => {}
        }
        let mut is_done = ids.iter().any(|&id| self.table.piece(id).is_none());
        for piece in others {
            is_done |= self.send_unplayed(piece, to, context)?;
        }
        let wanted = if let Cards::Pick(crate::card::text::tree::Quantity::Exactly(count), _) = cards {
            usize::from(*count)
        } else {
            0
        };
        Ok(is_done && (who.is_some() || context.chosen.len() >= wanted))
    }

    /// Sends a card that is in hand, on deck, or has just left play.
    fn send_unplayed(&mut self, piece: Piece, to: Destination, context: &mut Context) -> Checked<bool> {
        let (seat, card) = (piece.owner, piece.card);
        if piece.is_unseen() {
            let is_held = self.hands.held(seat) > 0;
            self.recycle_unseen(seat, is_held.into())?;
            return Ok(is_held);
        }
        let places: Vec<_> = match to {
            Destination::Play(_) if self.rules.unique_rival(self.table, seat, card).is_some() => {
                return Ok(false);
            }
            Destination::Play(_) => {
                self.ask(|evaluator| evaluator.arrivals(seat, card).into_iter().collect())
            }
            Destination::Destroyed | Destination::Recycled | Destination::Hand | Destination::OnDeck => {
                Vec::new()
            }
        };
        if matches!(to, Destination::Play(_)) && places.is_empty() || !self.take_unplayed(&piece)? {
            return Ok(false);
        }
        self.tell(|| Event::Sent { seat, card, to, was_destroyed: piece.is_placed() });
        match to {
            Destination::Destroyed if !self.rules.house.recycle_destroyed => {}
            Destination::Destroyed | Destination::Recycled => {
                self.stow(&piece, None);
                self.raise(Occurrence::Recycled, &Piece { is_recycled: true, ..piece });
            }
            Destination::Hand => self.stow(&piece, Some(Zone::Hand)),
            Destination::OnDeck => {
                self.stow(&piece, Some(Zone::OnDeck));
                self.raise(Occurrence::PutOnDeck, &Piece::unplayed(self.rules, seat, card, Zone::OnDeck));
            }
            Destination::Play(energy) => {
                let choice = |to: &Arrival| match *to {
                    Arrival::At(space) => Choice::Space(space),
                    Arrival::On(host) => Choice::Card(host),
                };
                let chosen = self.choose(seat, places.iter().map(choice).collect(), context)?;
                let Some(&place) = places.iter().find(|to| choice(to) == chosen) else { return Ok(false) };
                // A building that is fetched back has not gone back into its deck.
                if self.rules.cards[card].kind == Kind::Building {
                    self.stow(&piece, None);
                }
                let arrived = self.arrive(seat, card, place);
                let wounds = energy.map_or(0, |energy| {
                    (self.ask(|evaluator| evaluator.full_energy(&arrived)) - i16::from(energy)).max(0)
                });
                self.table.update(arrived.id, |piece| piece.wounds = wounds);
                context.chosen = vec![arrived];
            }
        }
        Ok(true)
    }

    /// Takes a card from where it lies, if it still does.
    fn take_unplayed(&mut self, piece: &Piece) -> Checked<bool> {
        if piece.is_placed() {
            return Ok(self.fetch(piece));
        }
        match piece.zone {
            _ if piece.is_recycled => Ok(false),
            Zone::OnDeck => Ok(remove_one(&mut self.table.player_mut(piece.owner).on_deck, piece.card)),
            Zone::Hand | Zone::Play => self.take_from_hand(piece.owner, &[piece.card]).map(|()| true),
        }
    }

    pub(super) fn move_by_text(
        &mut self,
        cards: &Cards,
        route: Route,
        context: &mut Context,
    ) -> Checked<bool> {
        let mut units = self.in_play_among(cards, context, false)?;
        self.ask(|evaluator| {
            units.retain(|unit| {
                unit.is_unit() && (route == Route::Home || evaluator.may(Activity::Move, unit))
            })
        });
        let mut is_done = false;
        for unit in units {
            let base = if route == Route::Home { unit.owner } else { unit.base };
            let speed =
                if route == Route::AtSpeed { self.ask(|evaluator| evaluator.speed(&unit)) } else { 0 };
            let reaches = |space: &Space| match route {
                Route::AtSpeed => space.0.abs_diff(unit.space.0) <= speed.unsigned_abs(),
                Route::Exactly(spaces) => space.0.abs_diff(unit.space.0) == u16::from(spaces),
                Route::UpTo(spaces) => space.0.abs_diff(unit.space.0) <= spaces.into(),
                Route::Anywhere => true,
                Route::Home => {
                    (unit.is_attacker() || unit.in_intercept) && self.table.side(base, *space).is_some()
                }
            };
            let spaces = (0..=self.table.border(base, Side::Right).0).map(Space).filter(reaches);
            let options: crate::game::choice::Options = spaces.map(Choice::Space).collect();
            let chooser = if route == Route::Home { unit.owner } else { context.this.owner };
            let question = Question { base, ..Question::new(chooser, context.this, options) };
            let Some(Choice::Space(to)) =
                (!question.options.is_empty()).then(|| self.answer(question, context)).transpose()?
            else {
                continue;
            };
            is_done = true;
            if route == Route::Home {
                self.go_home(unit, self.table.side(base, to).unwrap_or(Side::Left));
            } else if to != unit.space {
                self.tell(|| Event::Moved { piece: unit, to });
                self.table.carry(unit.id, to);
                self.raise_move(&unit, to);
            }
        }
        Ok(is_done)
    }

    pub(super) fn create(&mut self, token: &Token, count: usize, context: &mut Context) -> bool {
        let (seat, maker) = (context.this.owner, *self.table.bearer(&context.this));
        let Some(card) = self.rules.cards.token(&token.name) else { return false };
        // A maker that has left play may have taken its space, or its base, with it.
        let base = if maker.is_placed() && !self.table.player(maker.base).out { maker.base } else { seat };
        let space = maker.space.min(self.table.border(base, Side::Right));
        let usual = Printed::of(self.rules.cards, card).as_token();
        let [damage, speed, energy] = token.figures.unwrap_or([usual.damage, usual.speed, usual.energy]);
        let printed = Printed { damage, speed, energy, colour: token.colour.or(usual.colour), ..usual };
        let room =
            TOKENS.saturating_sub(self.table.owned_by(seat).filter(|piece| piece.printed.is_token).count());
        context.chosen.clear();
        for _ in 0..count.min(room) {
            if self.rules.unique_rival(self.table, seat, card).is_some()
                || self.rules.cards[card].kind != Kind::Unit
            {
                break;
            }
            let added = self.table.add(self.rules, seat, card, Role::Unit, space);
            let piece = Piece { base, printed, ..added };
            self.table.update(piece.id, |added| *added = piece);
            self.tell(|| Event::Created { piece });
            self.note(piece.id, crate::game::Did::ARRIVE);
            self.raise(Occurrence::Arrives, &piece);
            context.chosen.push(piece);
        }
        context.affected.extend(&context.chosen);
        !context.chosen.is_empty()
    }

    pub(super) fn attach_by_text(&mut self, cards: &Cards, context: &mut Context) -> Checked<bool> {
        let (mut hosts, id) = (self.standing(cards, context, true)?, context.this.id);
        // Unless the effect names another kind of host, the card's Attach still says which it may lie on.
        let is_general =
            matches!(cards, Cards::Pick(_, filter) if matches!(filter.nouns[..], [Noun::Card | Noun::Unit]));
        let printed = self.rules.cards.text(context.this.card).hosts().filter(|_| is_general);
        let limits: Vec<_> =
            printed.map(|filter| filter.clone().without(&Test::Yours).without(&Test::Enemy)).collect();
        self.ask(|evaluator| {
            hosts.retain(|host| {
                let fits = |filter| evaluator.fits(filter, host, &context.bindings());
                evaluator.may(Activity::HaveAttachments, host)
                    && (limits.is_empty() || limits.iter().any(fits))
            });
        });
        let is_free = |piece: &&Piece| !piece.is_building() && self.table.attachments(id).next().is_none();
        let (Some(&piece), Some(host)) =
            (self.table.piece(id).filter(is_free), hosts.iter().find(|host| host.id != id))
        else {
            return Ok(false);
        };
        self.tell(|| Event::Attached { piece, host: *host });
        let attached = Piece {
            role: Role::Attached(host.id),
            banner: None,
            act: Act::Ready,
            in_intercept: false,
            wounds: 0,
            ..piece
        };
        self.table.update(id, |piece| *piece = attached);
        Ok(true)
    }
}
