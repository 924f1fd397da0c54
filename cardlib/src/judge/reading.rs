//! From a line with open details to one fully specified action.

use smallvec::{SmallVec, smallvec};

use super::log::{self, Entering, Fact, Mention, Spot, Statement};
use super::script::Script;
use super::state::{Attempt, Failure, Handling};
use crate::card::text::footprint::{Aspects, Footprint, Topics};
use crate::card::text::tree::Test;
use crate::card::{CardId, Kind};
use crate::game::{
    Act, Action, Arrival, Dropped, Holder, Mark, Piece, PieceId, Pieces, Role, Seat, Shares, Side, Space,
    Table, Verb, Violation,
};

type Read<T> = Result<T, Failure>;

/// Whose card a name without an owner is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Whose {
    Own,
    /// Another player's, if any has one that fits.
    OthersFirst,
    Others,
    Anyone,
}

impl Mention {
    pub(super) fn fits(self, piece: &Piece) -> bool {
        piece.card == self.card
            && self.number.is_none_or(|number| number == piece.number)
            && self.owner.is_none_or(|owner| owner == piece.owner)
    }

    /// The cards in play that this may mean.
    pub(super) fn candidates(self, table: &Table, seat: Seat, whose: Whose) -> impl Iterator<Item = &Piece> {
        let fitting = move || table.pieces.iter().filter(move |piece| self.fits(piece));
        let is_own = match whose {
            _ if self.owner.is_some() => None,
            Whose::Own => Some(true),
            Whose::OthersFirst => Some(fitting().all(|piece| piece.owner == seat)),
            Whose::Others => Some(false),
            Whose::Anyone => None,
        };
        fitting().filter(move |piece| is_own.is_none_or(|is_own| (piece.owner == seat) == is_own))
    }
}

impl Script<'_> {
    /// Whose card the host of an Attach card is, where a line names no owner.
    pub(super) fn whose_host(&self, card: CardId) -> Whose {
        let hosts = || self.rules.cards.text(card).hosts();
        match (hosts().all(|host| host.has(&Test::Yours)), hosts().all(|host| host.has(&Test::Enemy))) {
            (true, _) if !self.has_unread(card) => Whose::Own,
            (false, true) => Whose::OthersFirst,
            _ => Whose::Anyone,
        }
    }

    /// The rule that a listed card breaks by where it stands, whatever any text that is run may say.
    fn misplaced(&self, table: &Table, statement: &Statement, piece: &Piece) -> Option<Violation> {
        let (id, is_on_border) = (piece.id, table.is_on_own_border(piece));
        if let Statement::Clash { base, left: _, right: _, open: _ } = *statement {
            let is_coming = piece.banner == Some(base) || piece.base == base;
            return (!is_coming).then_some(Violation::NoBanner { unit: id, base });
        }
        match statement.verb()? {
            Verb::Maneuver if self.rules.has(Topics::ALLOWS) && piece.is_defender() => None,
            Verb::Maneuver if !is_on_border => Some(Violation::NotOnBorder(id)),
            Verb::Intercept if !is_on_border => Some(Violation::CannotIntercept(id)),
            Verb::Choose if !table.is_in_clash(piece) && piece.act != Act::Retreated => {
                Some(Violation::NotInClash(id))
            }
            _ => None,
        }
    }

    /// Whether two cards are interchangeable: nothing from this entry on could tell them apart.
    pub(super) fn are_interchangeable(&self, table: &Table, a: &Piece, b: &Piece, at: usize) -> bool {
        let is_either = |id: PieceId| id == a.id || id == b.id;
        let is_marked =
            |mark: &Mark| matches!(mark.on, Holder::Card(id) if is_either(id)) || mark.names().any(is_either);
        a.is_unit()
            && *a == Piece { id: a.id, number: a.number, ..*b }
            && !self.is_numbered(a.card, at)
            && !table.marks.iter().any(is_marked)
            && !table.pieces.iter().any(|piece| matches!(piece.role, Role::Attached(host) if is_either(host)))
    }
}

impl Attempt<'_> {
    /// Picks among the cards that a name may mean, of those that are `free`.
    pub(super) fn pick_where(
        &mut self,
        seat: Seat,
        name: Mention,
        whose: Whose,
        free: impl Fn(&Piece) -> bool,
    ) -> Read<Piece> {
        let mut free = name.candidates(&self.state.table, seat, whose).filter(|piece| free(piece)).peekable();
        let first = *free.next().ok_or(Failure::Absent(name))?;
        // Usually just one card fits, and there is nothing to pick.
        if free.peek().is_none() {
            return Ok(first);
        }
        let cards = [first.id].into_iter().chain(free.map(|piece| piece.id)).collect();
        let classes = self.classes(cards);
        let id = classes[self.picks.among(classes.len())][0];
        self.state.table.piece(id).copied().ok_or(Failure::Absent(name))
    }

    /// Groups the cards that are interchangeable. For a guess, the likeliest to be meant come first.
    fn classes(&mut self, cards: Pieces) -> SmallVec<[Pieces; 4]> {
        let (table, mut classes) = (&self.state.table, SmallVec::<[(Piece, Pieces); 4]>::new());
        for piece in cards.iter().filter_map(|&id| table.piece(id)) {
            let is_like = |first: &Piece| self.script.are_interchangeable(table, first, piece, self.at);
            match classes.iter_mut().find(|(first, _)| is_like(first)) {
                Some((_, class)) => class.push(piece.id),
                None => classes.push((*piece, smallvec![piece.id])),
            }
        }
        if self.picks.is_guessing() && classes.len() > 1 {
            classes.sort_by_cached_key(|(first, _)| self.rank(first));
        }
        classes.into_iter().map(|(_, class)| class).collect()
    }

    pub(super) fn pick(&mut self, seat: Seat, name: Mention, whose: Whose) -> Read<Piece> {
        self.pick_where(seat, name, whose, |_| true)
    }

    fn own(&mut self, seat: Seat, name: Mention) -> Read<PieceId> {
        // A `#` number settles it at the first card that fits.
        let is_meant = |piece: &&Piece| name.fits(piece) && piece.owner == name.owner.unwrap_or(seat);
        let mut fitting = self.state.table.pieces.iter().filter(is_meant);
        if let Some(only) = fitting.next().filter(|_| name.number.is_some() || fitting.next().is_none()) {
            return Ok(only.id);
        }
        Ok(self.pick(seat, name, Whose::Own)?.id)
    }

    /// A different card for each name, none of them `taken`, or numbered by one of `later`.
    fn several(
        &mut self,
        seat: Seat,
        names: &[Mention],
        taken: &[PieceId],
        later: &[Mention],
    ) -> Read<Pieces> {
        let (mut chosen, mut waiting) = (Pieces::new(), SmallVec::<[(Mention, PieceId); 6]>::new());
        for (at, &name) in names.iter().enumerate() {
            if name.number.is_some() {
                chosen.push(self.own(seat, name)?);
                continue;
            }
            // The copies for all the equal names are picked together, so that each set is tried once.
            if !names[..at].contains(&name) {
                let is_free = |piece: &&Piece| {
                    !chosen
                        .iter()
                        .chain(taken)
                        .chain(waiting.iter().map(|(_, id)| id))
                        .any(|&id| id == piece.id)
                        && !names.iter().chain(later).any(|other| other.number.is_some() && other.fits(piece))
                };
                let free = name.candidates(&self.state.table, seat, Whose::Own).filter(is_free);
                let wanted = names.iter().filter(|&&other| other == name).count();
                let able = self.able(seat, free.map(|piece| piece.id).collect(), wanted)?;
                waiting.extend(self.copies(able, wanted).into_iter().map(|id| (name, id)));
            }
            let next = waiting.iter().position(|&(other, _)| other == name).ok_or(Failure::Absent(name))?;
            chosen.push(waiting.remove(next).1);
        }
        Ok(chosen)
    }

    /// Of more copies than a list needs, those that stand where the line could use them. The readings that use any
    /// other all fail alike, so one stands for them all.
    fn able(&mut self, seat: Seat, mut copies: Pieces, wanted: usize) -> Read<Pieces> {
        let entry = self.script.entries.get(self.at);
        let Some(entry) = entry.filter(|_| copies.len() > wanted && self.handling == Handling::Checked)
        else {
            return Ok(copies);
        };
        let (table, mut first) = (&self.state.table, None);
        copies.retain(|&mut id| {
            let own = table.piece(id).filter(|piece| piece.owner == seat);
            let fault = own.and_then(|piece| self.script.misplaced(table, &entry.statement, piece));
            first = first.or(fault);
            fault.is_none()
        });
        match first {
            Some(fault) if copies.len() < wanted || self.picks.among(2) == 1 => Err(fault.into()),
            _ => Ok(copies),
        }
    }

    /// So many of some copies, or all if they are too few, in order of arrival.
    fn copies(&mut self, copies: Pieces, wanted: usize) -> Pieces {
        let (mut chosen, mut left) = (Pieces::new(), copies.len());
        for class in self.classes(copies) {
            left -= class.len();
            let most = class.len().min(wanted - chosen.len());
            let least = (wanted - chosen.len()).saturating_sub(left).min(most);
            chosen.extend_from_slice(&class[..most - self.picks.among(most - least + 1)]);
        }
        chosen.sort_unstable();
        chosen
    }

    pub(super) fn space(&mut self, base: Seat, spot: Spot) -> Read<Space> {
        let table = &self.state.table;
        let space = match spot {
            Spot::Border(side) => Some(table.border(base, side)),
            Spot::Number(number) => {
                u16::try_from(number).ok().filter(|n| (1..=table.player(base).width).contains(n)).map(Space)
            }
            Spot::Building(name) => {
                let spaces = table
                    .buildings(base)
                    .filter(|building| name.fits(building))
                    .map(|building| building.space);
                self.picks.one_of(&spaces.collect::<SmallVec<[_; 4]>>())
            }
        };
        space.ok_or(Failure::NoSuchPlace { base, spot })
    }

    fn shares(&mut self, seat: Seat, shares: &Option<log::Shares>) -> Read<Option<Shares>> {
        let Some(named) = shares else { return Ok(None) };
        let mut shares = Shares::new();
        for &(building, amount) in named {
            shares.push((self.own(seat, building)?, amount));
        }
        Ok(Some(shares))
    }

    /// A bare name is a card on deck if there is one, else the card in play.
    fn dropped(&mut self, seat: Seat, names: &[Mention]) -> Read<SmallVec<[Dropped; 4]>> {
        let mut dropped = SmallVec::<[Dropped; 4]>::new();
        for &name in names {
            let on_deck =
                self.state.table.player(seat).on_deck.iter().filter(|&&card| card == name.card).count();
            let is_bare = name.number.is_none() && name.owner.is_none_or(|owner| owner == seat);
            let so_far = dropped.iter().filter(|&&card| card == Dropped::OnDeck(name.card)).count();
            dropped.push(if is_bare && so_far < on_deck {
                Dropped::OnDeck(name.card)
            } else {
                let is_free = |piece: &Piece| {
                    let is_spoken_for = names.iter().any(|other| other.number.is_some() && other.fits(piece));
                    name.number.is_some() || !is_spoken_for && !dropped.contains(&Dropped::InPlay(piece.id))
                };
                match self.pick_where(seat, name, Whose::Own, is_free) {
                    Err(_) if is_bare => Dropped::OnDeck(name.card),
                    piece => Dropped::InPlay(piece?.id),
                }
            });
        }
        Ok(dropped)
    }

    /// Any legal place or, if there is none, one that the engine will refuse for the right reason.
    fn open_arrival(&mut self, seat: Seat, card: CardId) -> Arrival {
        let mut places: SmallVec<[_; 16]> =
            self.play(|play| play.ask(|evaluator| evaluator.arrivals(seat, card).into_iter().collect()));
        let (rules, table) = (&self.script.rules, &self.state.table);
        // The right end first, which leaves the spaces' numbers as they were.
        if rules.cards[card].kind == Kind::Building {
            places.reverse();
        }
        let first =
            table.buildings(seat).next().map_or(table.border(seat, Side::Left), |building| building.space);
        self.picks.one_of(&places).unwrap_or(Arrival::At(first))
    }

    /// Adds the units whose way into a base is open to those on its two borders.
    fn enter(&mut self, seat: Seat, base: Seat, open: &Entering, borders: [&mut Pieces; 2]) -> Read<()> {
        let (units, ways) = match open {
            Entering::Named(names) if names.is_empty() => return Ok(()),
            Entering::Named(names) => {
                (self.several(seat, names, &[&borders[0][..], &borders[1][..]].concat(), &[])?, 2)
            }
            Entering::Any(_) => {
                let units = self.state.table.owned_by(seat).filter(|unit| unit.banner == Some(base));
                // The third way is to stay at home.
                (units.map(|unit| unit.id).collect(), 3)
            }
        };
        let (table, mut taken) = (&self.state.table, SmallVec::<[(&Piece, usize); 6]>::new());
        for unit in units.iter().filter_map(|&id| table.piece(id)).filter(|unit| unit.base != base) {
            // Symmetry breaking: interchangeable units take their ways in rising order.
            let twin =
                taken.iter().rfind(|(twin, _)| self.script.are_interchangeable(table, twin, unit, self.at));
            let least = twin.map_or(0, |&(_, way)| way);
            let way = least + self.picks.among(ways - least);
            if way < borders.len() {
                borders[way].push(unit.id);
            }
            taken.push((unit, way));
        }
        Ok(())
    }

    /// An ability that takes no card from a hand or from on deck can only be used on cards in play.
    fn check_targets(&self, source: &Piece, on: &[Mention]) -> Read<()> {
        let Some(&absent) =
            on.iter().find(|name| !self.state.table.pieces.iter().any(|piece| name.fits(piece)))
        else {
            return Ok(());
        };
        let mut reads = self
            .script
            .rules
            .cards
            .text(source.card)
            .clauses
            .iter()
            .map(|clause| Footprint::of(clause).read());
        if reads.any(|read| read.intersects(Aspects::HIDDEN | Aspects::ON_DECK)) {
            Ok(())
        } else {
            Err(Failure::Absent(absent))
        }
    }

    /// One reading of an action.
    pub(super) fn reading(&mut self, seat: Seat, statement: &Statement) -> Read<Action> {
        Ok(match statement {
            Statement::Turn { from } => Action::Turn { from: *from },
            Statement::Manage { drop, pay } => {
                Action::Manage { drop: self.dropped(seat, drop)?, pay: self.shares(seat, pay)? }
            }
            Statement::Cycle { cards, draw } => Action::Cycle { cards: cards.clone(), draw: draw.clone() },
            Statement::Repair { card, pay } => {
                Action::Repair { card: self.own(seat, *card)?, pay: self.shares(seat, pay)? }
            }
            Statement::Move { unit: name, from, to } => {
                let unit = self.pick(seat, *name, Whose::Own)?;
                let Piece { base, space, .. } = *self.state.table.bearer(&unit);
                if let Some(from) = *from
                    && self.space(base, from)? != space
                {
                    return Err(Failure::Untrue(Fact::At(*name, from)));
                }
                let is_in_step = self.state.table.turn.clash.is_none();
                match self.space(base, *to) {
                    Err(_) if is_in_step && !unit.is_defender() => {
                        return Err(Violation::NotADefender(unit.id).into());
                    }
                    to => Action::Move { unit: unit.id, to: to? },
                }
            }
            Statement::Sell { card, gain } => {
                Action::Sell { card: self.own(seat, *card)?, gain: self.shares(seat, gain)? }
            }
            Statement::Buy { card, at, on, pay } => {
                let to = match (at, on) {
                    (Some(spot), _) => Arrival::At(self.space(seat, *spot)?),
                    (_, Some(host)) => Arrival::On(self.pick(seat, *host, self.script.whose_host(*card))?.id),
                    _ => self.open_arrival(seat, *card),
                };
                Action::Buy { card: *card, to, pay: self.shares(seat, pay)? }
            }
            Statement::OnDeck { cards, draw } => Action::OnDeck { cards: cards.clone(), draw: draw.clone() },
            Statement::Maneuver { units, to } => {
                Action::Maneuver { units: self.several(seat, units, &[], &[])?, to: *to }
            }
            Statement::Clash { base, left, right, open } => {
                let mut left = self.several(seat, left, &[], &[right, open.units()].concat())?;
                let mut right = self.several(seat, right, &left, open.units())?;
                self.enter(seat, *base, open, [&mut right, &mut left])?;
                Action::Clash { base: *base, left, right }
            }
            Statement::Intercept { enemy, with } => {
                Action::Intercept { enemy: *enemy, with: self.several(seat, with, &[], &[])? }
            }
            Statement::Choose { act, cards } => {
                Action::Choose { act: *act, cards: self.several(seat, cards, &[], &[])? }
            }
            Statement::Fire { shooter, target } => Action::Fire {
                shooter: self.own(seat, *shooter)?,
                target: self.pick(seat, *target, Whose::OthersFirst)?.id,
            },
            Statement::Retreat { unit, to } => Action::Retreat { unit: self.own(seat, *unit)?, to: *to },
            Statement::Use { card, ability, on, draw, pay } => {
                let source = self.pick(seat, *card, Whose::Own)?;
                let printed = self.script.rules.cards.text(source.card).ability_count();
                let ability = ability.unwrap_or_else(|| self.picks.among(printed));
                self.check_targets(&source, on)?;
                Action::Use {
                    card: source.id,
                    ability,
                    on: SmallVec::new(),
                    draw: draw.clone(),
                    pay: self.shares(seat, pay)?,
                }
            }
            Statement::Concede => Action::Concede,
            Statement::AgreeDraw => Action::AgreeDraw,
            Statement::Pass
            | Statement::Trigger { card: _, is_declined: _, on: _, draw: _, pay: _ }
            | Statement::Expect(_)
            | Statement::Because { card: _, fact: _ }
            | Statement::BecauseOf(_)
            | Statement::Result(_)
            | Statement::Bill { by: _, verb: _ }
            | Statement::Resolve
            | Statement::PlaceUnit { card: _, number: _, base: _, at: _, banner: _ }
            | Statement::Attach { number: _, card: _, on: _ }
            | Statement::SetEnergy { card: _, number: _, energy: _ } => Action::Pass,
        })
    }
}
