//! What a clause reads and writes, worked out from its tree.
//!
//! The engine skips cards by it, the judge's search blames by it, and doubt about unread text spreads by it.

use super::tree::*;

bitflags::bitflags! {
    /// The sides of a game that text can bear on.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Aspects: u32 {
        const RESOURCES = 1;
        /// Hands and decks.
        const HIDDEN = 1 << 1;
        const ON_DECK = 1 << 2;
        /// Energy, and the damage that takes it away.
        const ENERGY = 1 << 3;
        /// Where cards stand, and their banners.
        const PLACE = 1 << 4;
        /// Which cards are in play, whose they are, and what they say.
        const PRESENCE = 1 << 5;
        const COUNTERS = 1 << 6;
        const OUTCOME = 1 << 7;
        // The rest are what may be done, and at what price.
        const SHOOTING = 1 << 8;
        const MOVING = 1 << 9;
        /// Maneuvers, clashes and intercepts.
        const ATTACKING = 1 << 10;
        const BUYING = 1 << 11;
        const REPAIRING = 1 << 12;
        const SELLING = 1 << 13;
        const ABILITIES = 1 << 14;
        /// Options, steps, and whose turn it is.
        const TURN = 1 << 15;
        const PRICES = 1 << 16;
        const UPKEEP = 1 << 17;
        /// A card's energy when it is undamaged, and what it may be attached to.
        const BODY = 1 << 18;
    }
}

impl Aspects {
    /// Those that are the state of the game. The others are permissions.
    pub const STATE: Self = Self::from_bits_retain(Self::SHOOTING.bits() - 1);
}

bitflags::bitflags! {
    /// What kinds of clause a text has, so that the engine can pass over the cards with nothing to say.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Topics: u32 {
        // The bits below these are one for each figure.
        const FORBIDS = 1 << 17;
        const ALLOWS = 1 << 18;
        const SPLASH = 1 << 19;
        /// It gives or removes a keyword.
        const KEYWORDS = 1 << 20;
        const ABILITIES = 1 << 21;
        const TRIGGERS = 1 << 22;
        const LOWERS_ENERGY = 1 << 23;
        /// It asks what has happened earlier in the game.
        const HISTORY = 1 << 24;
        /// It asks which card destroyed another.
        const KILLS = 1 << 25;
        /// A card's speed or right to move hangs on where other cards stand.
        const ESCORTS = 1 << 26;
        const SHOT_FIRST = 1 << 27;
        /// It forbids moving past a card.
        const BLOCKS = 1 << 28;
        /// It waits for a card to be recycled.
        const RECYCLING = 1 << 29;
        /// What a purchase sets off or allows hangs on its being Efficient.
        const EFFICIENT_PURCHASE = 1 << 30;
        const ATTACHES = 1 << 31;
        const _ = !0;
    }
}

impl From<Figure> for Topics {
    fn from(figure: Figure) -> Self {
        // The last and rarest figures share a bit.
        Self::from_bits_retain(1 << (figure as u32).min(16))
    }
}

/// The cards, and so the players, that words may reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Group<'t> {
    /// The card itself, with its host.
    This,
    /// No card, but this card's player.
    You,
    /// No card, but every player.
    Players,
    Fitting(&'t Filter),
    /// Every card of this card's player.
    Yours,
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Touch<'t> {
    pub aspects: Aspects,
    pub group: Group<'t>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Footprint<'t> {
    pub reads: Vec<Touch<'t>>,
    pub writes: Vec<Touch<'t>>,
    pub topics: Topics,
    pub tokens: Vec<&'t Token>,
    pub counters: Vec<&'t Counter>,
    pub families: Vec<&'t str>,
    /// The cards that it may bring into play from a hand or from on deck.
    pub summons: Vec<&'t Filter>,
    /// What its effects may ask about a card that has just left play.
    pub recalled: Aspects,
    /// Whether it reads a card's damage.
    pub reads_damage: bool,
    /// Whether it counts a kind of card in a hand, which no log shows.
    pub(super) counts_hidden: bool,
    /// Whether it picks from a hand, and whether it sends such a card anywhere but under its deck.
    picks_from_hand: bool,
    keeps_out_of_deck: bool,
    referents: Vec<Referent>,
    subject: Option<Group<'t>>,
    other: Option<Group<'t>>,
    chosen: Vec<Group<'t>>,
}

impl<'t> Footprint<'t> {
    pub fn of(clause: &'t Clause) -> Self {
        let mut footprint = Self::default();
        footprint.clause(clause);
        footprint
    }

    pub(super) fn of_conditions(when: &'t [Condition]) -> Self {
        let mut footprint = Self::default();
        footprint.conditions(when);
        footprint
    }

    pub fn of_change(change: &'t Change) -> Self {
        let mut footprint = Self::default();
        footprint.change(change);
        footprint
    }

    /// Whether any of its words points at this card.
    pub fn mentions(&self, card: Referent) -> bool {
        self.referents.contains(&card)
    }

    pub fn read(&self) -> Aspects {
        self.reads.iter().map(|touch| touch.aspects).collect()
    }

    pub fn written(&self) -> Aspects {
        self.writes.iter().map(|touch| touch.aspects).collect()
    }

    /// The same, with prices and upkeep wherever it writes resources, since a change to those is counted as that.
    pub fn written_with_prices(&self) -> Aspects {
        let written = self.written();
        if written.contains(Aspects::RESOURCES) {
            written | Aspects::PRICES | Aspects::UPKEEP
        } else {
            written
        }
    }

    /// Whether it matters which card it picks from a hand, beyond that card's going under the deck.
    pub fn identifies_hidden(&self) -> bool {
        self.picks_from_hand && (self.keeps_out_of_deck || self.referents.contains(&Referent::Chosen))
    }

    fn reading(&mut self, aspects: Aspects, group: Group<'t>) {
        self.reads.push(Touch { aspects, group });
    }

    fn writing(&mut self, aspects: Aspects, groups: Vec<Group<'t>>) {
        self.writes.extend(groups.into_iter().map(|group| Touch { aspects, group }));
    }

    fn clause(&mut self, clause: &'t Clause) {
        match clause {
            Clause::Unique => {}
            Clause::Attach(host) => self.filter(host),
            Clause::Standing(standing) => self.standing(standing),
            Clause::Keyword(Keyword { name: _, number: _, clauses }) => {
                clauses.iter().for_each(|clause| self.clause(clause));
            }
            Clause::Ability(Ability { when, costs, effects, limit }) => {
                self.topics |= Topics::ABILITIES;
                self.conditions(when);
                self.effects(costs);
                self.effects_after(sends(costs), effects);
                self.limit(*limit);
            }
            Clause::Triggered(triggered) => {
                let Triggered { when, trigger, effects, limit } = &**triggered;
                self.topics |= Topics::TRIGGERS;
                if matches!(trigger, Trigger::Card(_, Occurrence::Bought | Occurrence::Arrives, _))
                    && when.contains(&Condition::Efficient)
                {
                    self.topics |= Topics::EFFICIENT_PURCHASE;
                }
                self.trigger(trigger);
                self.conditions(when);
                let is_departure = matches!(trigger, Trigger::Card(_, occurrence, _) if occurrence.is_departure() || *occurrence == Occurrence::Destroys);
                self.effects_after(is_departure, effects);
                self.limit(*limit);
            }
        }
    }

    /// `has_left` says that a card has left play before the effects run.
    fn effects_after(&mut self, has_left: bool, effects: &'t [Effect]) {
        let first = self.reads.len();
        self.effects(effects);
        if has_left || sends(effects) {
            let of_cards = self.reads[first..]
                .iter()
                .filter(|touch| ![Group::You, Group::Players].contains(&touch.group));
            self.recalled |= of_cards.map(|touch| touch.aspects).collect();
        }
    }

    fn limit(&mut self, limit: Option<Limit>) {
        self.writing(Aspects::empty(), Vec::from_iter(limit.map(|_| Group::This)));
    }

    fn standing(&mut self, Standing { when, subject, change }: &'t Standing) {
        let (first, groups, outer) = (self.reads.len(), self.affected(subject), self.subject);
        // A change to one card does not hang on the others that fit, unless it goes into a sum.
        let is_summed = matches!(change, Change::Figure(adjustment) if [Figure::Manage, Figure::Production, Figure::Capacity, Figure::SaleValue, Figure::RepairPrice, Figure::AbilityCost].contains(&adjustment.figure));
        if matches!(subject, Affected::Cards(Cards::Each(_))) && !is_summed {
            self.reads.remove(first);
        }
        let read = self.reads.len();
        self.subject = outer.or(Some(if let [only] = groups[..] { only } else { Group::Any }));
        self.conditions(when);
        let aspects = self.change(change);
        let is_positional = |subject: &Affected| matches!(subject, Affected::Cards(Cards::Each(filter)) if filter.tests.iter().any(|test| matches!(test, Test::Related(..))));
        let asks_places = self.reads[read..].iter().any(|touch| touch.aspects.contains(Aspects::PLACE));
        if aspects.contains(Aspects::MOVING) && (asks_places || is_positional(subject)) {
            self.topics |= Topics::ESCORTS;
        }
        if aspects == Aspects::TURN && when.contains(&Condition::Efficient) {
            self.topics |= Topics::EFFICIENT_PURCHASE;
        }
        self.subject = outer;
        self.writing(aspects, groups);
    }

    fn change(&mut self, change: &'t Change) -> Aspects {
        let (topics, aspects, filter) = match change {
            Change::Figure(adjustment) => return self.adjustment(adjustment),
            Change::Cannot(Activity::MovePast, filter) => {
                (Topics::FORBIDS | Topics::BLOCKS, Aspects::MOVING, filter.as_ref())
            }
            Change::Cannot(activity, filter) => (Topics::FORBIDS, of_activity(*activity), filter.as_ref()),
            Change::Only(activity, filter) => (Topics::FORBIDS, of_activity(*activity), Some(filter)),
            Change::ShotFirst { by, before } => {
                before.iter().for_each(|others| self.filter(others));
                (Topics::SHOT_FIRST, Aspects::SHOOTING, by.as_ref())
            }
            Change::May(Licence::ShootAndMove) => (Topics::ALLOWS, Aspects::SHOOTING | Aspects::MOVING, None),
            Change::May(Licence::ManeuverAnywhere) => (Topics::ALLOWS, Aspects::ATTACKING, None),
            Change::May(Licence::Shoot(_)) => (Topics::empty(), Aspects::empty(), None),
            Change::May(Licence::Pierce(_)) => {
                self.writing(Aspects::ENERGY, vec![Group::Any]);
                (Topics::ALLOWS, Aspects::ENERGY, None)
            }
            Change::Splash(amount, filter) => {
                match amount {
                    Splash::Excess => self.reading(Aspects::ENERGY, Group::Any),
                    Splash::Full | Splash::Fixed(_) => {}
                }
                self.other = Some(Group::Any);
                self.reads_damage = true;
                self.writing(Aspects::ENERGY, vec![Group::Any]);
                (Topics::SPLASH, Aspects::ENERGY, Some(filter))
            }
            Change::Has(Keyword { name: _, number: _, clauses }) => {
                // In the keyword's clauses, `this` is whichever card has been given it.
                for inner in clauses.iter().map(Self::of) {
                    let widened = |touch: &Touch<'t>| Touch { aspects: touch.aspects, group: Group::Any };
                    self.reads.extend(inner.reads.iter().map(widened));
                    self.writes.extend(inner.writes.iter().map(widened));
                    self.tokens.extend(inner.tokens);
                    self.counters.extend(inner.counters);
                    self.families.extend(inner.families);
                    self.summons.extend(inner.summons);
                    self.reads_damage |= inner.reads_damage;
                    self.topics |= inner.topics;
                }
                (Topics::KEYWORDS, Aspects::PRESENCE, None)
            }
            Change::Loses(_) => (Topics::KEYWORDS | Topics::LOWERS_ENERGY, Aspects::PRESENCE, None),
        };
        self.topics |= topics;
        filter.into_iter().for_each(|filter| self.filter(filter));
        aspects
    }

    fn adjustment(
        &mut self,
        Adjustment { figure, operation, against, least: _, first, stacks: _ }: &'t Adjustment,
    ) -> Aspects {
        let may_lower = match operation {
            Operation::Add(amount) => {
                self.amount(amount);
                false
            }
            Operation::Set(amount) | Operation::Subtract(amount) => {
                self.amount(amount);
                true
            }
            Operation::Multiply(_) | Operation::Halve | Operation::AtMost(_) => true,
        };
        self.topics |= (*figure).into();
        self.topics |=
            if may_lower && *figure == Figure::Energy { Topics::LOWERS_ENERGY } else { Topics::empty() };
        if first.is_some() || *figure == Figure::Purchases {
            self.topics |= Topics::HISTORY;
        }
        against.iter().for_each(|filter| self.filter(filter));
        match figure {
            Figure::Damage
            | Figure::Energy
            | Figure::DamageTaken
            | Figure::ShotDamageTaken
            | Figure::RepairAmount => Aspects::ENERGY,
            Figure::Speed => Aspects::MOVING,
            Figure::Cost
            | Figure::Manage
            | Figure::Production
            | Figure::Capacity
            | Figure::SaleValue
            | Figure::RepairPrice
            | Figure::AbilityCost
            | Figure::ManageBill => Aspects::RESOURCES,
            Figure::FreeOnDeck => {
                self.reading(Aspects::ON_DECK, Group::Players);
                Aspects::RESOURCES
            }
            Figure::Threshold => Aspects::RESOURCES | Aspects::PRESENCE,
            Figure::Shots => Aspects::SHOOTING,
            Figure::HandSize => Aspects::HIDDEN,
            Figure::Options | Figure::Purchases => Aspects::TURN,
        }
    }

    fn trigger(&mut self, trigger: &'t Trigger) {
        match trigger {
            Trigger::Card(subject, occurrence, other) => {
                let one = |groups: Vec<Group<'t>>| if let [only] = groups[..] { only } else { Group::Any };
                self.subject = Some(one(self.cards(subject)));
                self.other = Some(other.as_ref().map_or(Group::Any, |other| one(self.cards(other))));
                self.occurrence(*occurrence);
            }
            Trigger::Time(_, who) => drop(self.players(*who)),
            Trigger::Attacked => self.reading(Aspects::PLACE, Group::This),
            Trigger::BecomesEfficient => self.reading(Aspects::RESOURCES, Group::This),
            Trigger::Counters(counter, _) => {
                self.counters.push(counter);
                self.reading(Aspects::COUNTERS, Group::This);
            }
        }
    }

    fn occurrence(&mut self, occurrence: Occurrence) {
        use Occurrence::*;
        let aspects = match occurrence {
            Bought | Arrives | Sold | LeavesPlay | Destroyed | WouldBeDestroyed => Aspects::PRESENCE,
            Recycled | PutOnDeck => Aspects::PRESENCE | Aspects::HIDDEN,
            Hits | Damages | IsDamaged | WouldBeDamaged | Destroys | Repaired => Aspects::ENERGY,
            Shoots | IsShot => Aspects::PRESENCE,
            Moves | MovesPast | Maneuvers | Enters | ForceEnters | Returns | BeginsClash | EndsClash => {
                Aspects::PLACE
            }
        };
        self.reads_damage |= [Hits, Damages, IsDamaged, WouldBeDamaged, Destroys].contains(&occurrence);
        self.topics |= if occurrence == Destroys { Topics::KILLS } else { Topics::empty() };
        self.topics |= if occurrence == Recycled { Topics::RECYCLING } else { Topics::empty() };
        let groups = [self.subject, self.other.filter(|_| occurrence.has_other())];
        groups.into_iter().flatten().for_each(|group| self.reading(aspects, group));
    }

    fn effects(&mut self, effects: &'t [Effect]) {
        effects.iter().for_each(|effect| self.effect(effect));
    }

    fn effect(&mut self, effect: &'t Effect) {
        let (aspects, groups) = match effect {
            Effect::Damage(amount, cards) => {
                self.amount(amount);
                (Aspects::ENERGY, self.picked(cards))
            }
            Effect::Repair(amount, cards) => {
                amount.iter().for_each(|amount| self.amount(amount));
                (Aspects::ENERGY, self.picked(cards))
            }
            Effect::Pay(_, from) => {
                self.reading(Aspects::RESOURCES, Group::You);
                (Aspects::RESOURCES, from.map_or(vec![Group::You], |card| self.referent(card)))
            }
            Effect::Resources(Transfer { amount, from, to }) => {
                match amount {
                    Portion::Exactly(amount) => self.amount(amount),
                    Portion::UpTo(_) | Portion::All => {}
                }
                let groups: Vec<_> = from.iter().chain(to).flat_map(|store| self.affected(store)).collect();
                self.chosen.extend(&groups);
                (Aspects::RESOURCES, groups)
            }
            Effect::Draw(who, amount) => {
                self.amount(amount);
                (Aspects::HIDDEN, self.players(*who))
            }
            Effect::Send(who, cards, to) => self.send(*who, cards, *to),
            Effect::Move(cards, _) => {
                self.reading(Aspects::MOVING, Group::You);
                (Aspects::PLACE, self.picked(cards))
            }
            Effect::Lasting(standing, _) => {
                if let Affected::Cards(cards) = &standing.subject {
                    self.picked(cards);
                }
                // The mark of an effect on a player, or on cards to come, is kept with the card that made it.
                if !matches!(standing.subject, Affected::Cards(Cards::The(_) | Cards::Pick(_, _))) {
                    self.writing(Aspects::empty(), vec![Group::This]);
                }
                return self.standing(standing);
            }
            Effect::Prevent(_, cards, _) | Effect::SetEnergy(_, cards) => {
                (Aspects::ENERGY, self.picked(cards))
            }
            Effect::Redirect(cards) => {
                let spared = self.referent(Referent::Subject);
                (Aspects::ENERGY, cards.iter().flat_map(|cards| self.picked(cards)).chain(spared).collect())
            }
            Effect::AddCounters(amount, counter, cards) => {
                self.amount(amount);
                (self.counter(counter), self.picked(cards))
            }
            Effect::RemoveCounters(_, counter, cards) => (self.counter(counter), self.picked(cards)),
            Effect::Create(amount, token) => {
                self.amount(amount);
                self.tokens.push(token);
                self.chosen.push(Group::Yours);
                (Aspects::PRESENCE, vec![Group::You])
            }
            Effect::AttachTo(cards) => {
                self.topics |= Topics::ATTACHES;
                (Aspects::PRESENCE, [self.picked(cards), vec![Group::This]].concat())
            }
            Effect::Choose(affected) => {
                let groups = self.affected(affected);
                return self.chosen.extend(groups);
            }
            Effect::Look | Effect::Roll(_) => return,
            Effect::Win => (Aspects::OUTCOME, vec![Group::Players]),
            Effect::May(inner) => {
                return self.effects(inner);
            }
            Effect::If(when, inner) => {
                self.conditions(when);
                return self.effects(inner);
            }
            Effect::OneOf(options) => {
                return options.iter().for_each(|inner| self.effects(inner));
            }
            Effect::Later(_, inner) => {
                self.topics |= Topics::TRIGGERS;
                self.writing(Aspects::empty(), vec![Group::This]);
                return self.effects(inner);
            }
        };
        self.writing(aspects, groups);
    }

    fn send(&mut self, who: Option<Players>, cards: &'t Cards, to: Destination) -> (Aspects, Vec<Group<'t>>) {
        who.into_iter().for_each(|who| drop(self.players(who)));
        let groups = self.picked(cards);
        let (mut is_in_play, mut is_on_deck) = (true, to == Destination::OnDeck);
        if let Cards::Each(filter) | Cards::Pick(_, filter) = cards {
            (is_in_play, is_on_deck) = (filter.zone == Zone::Play, is_on_deck || filter.zone == Zone::OnDeck);
            self.keeps_out_of_deck |= filter.zone == Zone::Hand && to != Destination::Recycled;
            self.summons.extend(matches!(to, Destination::Play(_)).then_some(filter));
        }
        let aspects = match to {
            Destination::Destroyed if is_in_play => Aspects::PRESENCE,
            Destination::Play(_) => Aspects::PRESENCE | Aspects::HIDDEN,
            Destination::Destroyed | Destination::Recycled | Destination::Hand | Destination::OnDeck => {
                Aspects::HIDDEN | if is_in_play { Aspects::PRESENCE } else { Aspects::empty() }
            }
        };
        (aspects | if is_on_deck { Aspects::ON_DECK } else { Aspects::empty() }, groups)
    }

    fn counter(&mut self, counter: &'t Counter) -> Aspects {
        self.counters.push(counter);
        let mut aspects = Aspects::COUNTERS;
        for (figure, amount) in counter.bonuses() {
            self.topics |=
                Topics::from(figure) | if amount < 0 { Topics::LOWERS_ENERGY } else { Topics::empty() };
            aspects |= if figure == Figure::Speed { Aspects::MOVING } else { Aspects::ENERGY };
        }
        aspects
    }

    fn conditions(&mut self, when: &'t [Condition]) {
        when.iter().for_each(|condition| self.condition(condition));
    }

    fn condition(&mut self, condition: &'t Condition) {
        match condition {
            Condition::Efficient => self.reading(Aspects::RESOURCES, Group::This),
            Condition::Is(card, test) => {
                self.referent(*card).into_iter().for_each(|group| self.test(test, group))
            }
            Condition::IsA(card, filter) => {
                self.referent(*card);
                self.filter(filter);
            }
            Condition::Compare(count, _) => self.count(count),
            Condition::Outnumber(Outnumber { cards, has_more: _, than_each: _ }) => self.filter(cards),
            Condition::OnDeck => self.reading(Aspects::ON_DECK, Group::This),
            Condition::Attacked => {
                self.topics |= Topics::HISTORY;
                self.reading(Aspects::PLACE, Group::You);
            }
            Condition::YourTurn | Condition::InClash | Condition::Done | Condition::Rolled(_, _) => {}
            Condition::Not(condition) => self.condition(condition),
        }
    }

    fn amount(&mut self, amount: &'t Amount) {
        match amount {
            Amount::Fixed(_) => {}
            Amount::Counted(counted) => {
                let Counted { times: _, per: _, of, rounds_up: _, most: _ } = &**counted;
                self.count(of);
            }
        }
    }

    fn count(&mut self, count: &'t Count) {
        let (aspects, card) = match count {
            Count::Cards(filter) => {
                self.counts_hidden |= filter.zone == Zone::Hand && !filter.is_of_any_card();
                return self.filter(filter);
            }
            Count::Destroyed(filter, _) | Count::Bought(filter) => {
                self.topics |= Topics::HISTORY;
                return self.filter(filter);
            }
            Count::YourResources => return self.reading(Aspects::RESOURCES, Group::You),
            Count::DamageDealt => return,
            Count::ResourcesOn(card) => (Aspects::RESOURCES, card),
            Count::Stat(stat, card) => (self.stat(*stat), card),
            Count::DamageOn(card) => (Aspects::ENERGY, card),
            Count::Counters(counter, card) => {
                self.counters.push(counter);
                (Aspects::COUNTERS, card)
            }
        };
        self.referent(*card).into_iter().for_each(|group| self.reading(aspects, group));
    }

    fn stat(&mut self, stat: Stat) -> Aspects {
        self.reads_damage |= stat == Stat::Damage;
        match stat {
            Stat::Cost => Aspects::empty(),
            Stat::Damage | Stat::Energy => Aspects::ENERGY,
            Stat::Speed => Aspects::MOVING,
        }
    }

    fn filter(&mut self, filter: &'t Filter) {
        let Filter { zone, nouns: _, tests } = filter;
        let aspects = match zone {
            Zone::Play => Aspects::PRESENCE,
            Zone::OnDeck => Aspects::ON_DECK,
            Zone::Hand => Aspects::HIDDEN,
        };
        self.reading(aspects, Group::Fitting(filter));
        tests.iter().for_each(|test| self.test(test, Group::Fitting(filter)));
    }

    fn test(&mut self, test: &'t Test, of: Group<'t>) {
        match test {
            Test::Yours
            | Test::Enemy
            | Test::Unique
            | Test::Colour(_)
            | Test::Tier(_)
            | Test::Token
            | Test::Is(_) => {}
            Test::Family(name) => self.families.push(name),
            Test::Keyword(_) | Test::HasAttachment | Test::Bears(_) => self.reading(Aspects::PRESENCE, of),
            Test::OtherThan(card) => drop(self.referent(*card)),
            Test::Attacking
            | Test::Defending
            | Test::HasBanner
            | Test::OnGuard
            | Test::OnBorder
            | Test::AtEnd
            | Test::InClash
            | Test::InIntercept
            | Test::InYourBase
            | Test::InEnemyBase => self.reading(Aspects::PLACE, of),
            Test::Guarded | Test::Alone if of == Group::This => self.reading(Aspects::PLACE, Group::Yours),
            Test::Guarded | Test::Alone | Test::Engaged => self.reading(Aspects::PLACE, Group::Any),
            Test::Damaged => self.reading(Aspects::ENERGY, of),
            Test::Stat(stat, _) => {
                let aspects = self.stat(*stat);
                self.reading(aspects, of);
            }
            Test::Resources(_) => self.reading(Aspects::RESOURCES, of),
            Test::HasMoved => {
                self.topics |= Topics::HISTORY;
                self.reading(Aspects::PLACE, of);
            }
            Test::HasShot | Test::HasJustShot | Test::HasDealtDamage | Test::IsNew => {
                self.topics |= Topics::HISTORY;
                self.reads_damage |= *test == Test::HasDealtDamage;
                self.reading(Aspects::ENERGY, of);
            }
            Test::Related(_, card) => {
                self.referent(*card)
                    .into_iter()
                    .chain([of])
                    .for_each(|group| self.reading(Aspects::PLACE, group));
            }
            Test::Not(test) => self.test(test, of),
        }
    }

    fn affected(&mut self, affected: &'t Affected) -> Vec<Group<'t>> {
        match affected {
            Affected::Cards(cards) => self.cards(cards),
            Affected::Players(who) => self.players(*who),
        }
    }

    fn players(&mut self, who: Players) -> Vec<Group<'t>> {
        match who {
            Players::You => vec![Group::You],
            Players::Opponents | Players::Everyone | Players::That | Players::AnOpponent => {
                vec![Group::Players]
            }
            Players::OwnerOf(card) => {
                self.referent(card);
                vec![Group::Players]
            }
        }
    }

    /// An effect's cards, which later words may point back to.
    fn picked(&mut self, cards: &'t Cards) -> Vec<Group<'t>> {
        let groups = self.cards(cards);
        if !matches!(cards, Cards::The(_)) {
            self.chosen.extend(&groups);
        }
        groups
    }

    fn cards(&mut self, cards: &'t Cards) -> Vec<Group<'t>> {
        match cards {
            Cards::The(card) => self.referent(*card),
            Cards::Each(filter)
            | Cards::Pick(Quantity::Exactly(_) | Quantity::UpTo(_) | Quantity::Random(_), filter) => {
                self.filter(filter);
                self.picks_from_hand |= filter.zone == Zone::Hand;
                vec![Group::Fitting(filter)]
            }
            Cards::Pick(Quantity::Force, filter) => {
                self.filter(filter);
                vec![Group::Any]
            }
        }
    }

    fn referent(&mut self, card: Referent) -> Vec<Group<'t>> {
        self.referents.push(card);
        let groups = match card {
            Referent::This | Referent::Host => vec![Group::This],
            Referent::Home => vec![Group::This, Group::Fitting(&BUILDINGS)],
            Referent::Subject => vec![self.subject.unwrap_or(Group::Any)],
            Referent::Other => vec![self.other.unwrap_or(Group::Any)],
            Referent::Chosen if self.chosen.is_empty() => vec![Group::Any],
            Referent::Chosen => self.chosen.clone(),
        };
        let aspects = if card == Referent::Home { Aspects::PLACE } else { Aspects::PRESENCE };
        groups.iter().for_each(|&group| self.reading(aspects, group));
        groups
    }
}

static BUILDINGS: std::sync::LazyLock<Filter> =
    std::sync::LazyLock::new(|| Filter::of(Noun::Building).with(Test::Yours));

fn sends(effects: &[Effect]) -> bool {
    Effect::flattened(effects).into_iter().any(|effect| matches!(effect, Effect::Send(_, _, _)))
}

fn of_activity(activity: Activity) -> Aspects {
    match activity {
        Activity::Shoot | Activity::BeShot => Aspects::SHOOTING,
        Activity::Move | Activity::MovePast | Activity::Retreat => Aspects::MOVING,
        Activity::Maneuver | Activity::Attack | Activity::AttackAlone | Activity::Intercept => {
            Aspects::ATTACKING
        }
        Activity::BeIntercepted => Aspects::ATTACKING | Aspects::PLACE,
        Activity::BeRepaired => Aspects::REPAIRING | Aspects::ENERGY,
        Activity::BeSold => Aspects::SELLING,
        Activity::BeBought | Activity::HaveAttachments => Aspects::BUYING,
        Activity::UseAbilities => Aspects::ABILITIES,
        // An opponent's trigger that must pick another card may do anything to it.
        Activity::BeTargeted => Aspects::ABILITIES | Aspects::PRESENCE,
    }
}
