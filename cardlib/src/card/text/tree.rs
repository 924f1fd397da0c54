//! The parts that a sentence of card text is made of.
//!
//! Code that reads these matches every variant and field by name, so that a new one cannot be overlooked.

use std::sync::Arc;

use crate::card::Colour;

/// One thing that a card says.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Clause {
    Unique,
    /// It arrives on a card that fits.
    Attach(Filter),
    Standing(Standing),
    Ability(Ability),
    Triggered(Arc<Triggered>),
    Keyword(Keyword),
}

/// A designer's keyword, with what it stands for on this card.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Keyword {
    pub name: String,
    pub number: Option<u8>,
    /// Standing text and triggers. Nothing else can be given or taken away.
    pub clauses: Vec<Clause>,
}

/// Text that holds for as long as its conditions do.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Standing {
    pub when: Vec<Condition>,
    pub subject: Affected,
    pub change: Change,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Affected {
    Cards(Cards),
    Players(Players),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Change {
    Figure(Adjustment),
    /// The filter is the other card: the target, the shooter, or the card that is passed.
    Cannot(Activity, Option<Filter>),
    Only(Activity, Filter),
    May(Licence),
    /// Shooters that fit `by` must shoot it before its player's other cards that fit `before`. `None` is any.
    ShotFirst {
        by: Option<Filter>,
        before: Option<Filter>,
    },
    /// Its shots also hit the cards that fit.
    Splash(Splash, Filter),
    Has(Keyword),
    Loses(String),
}

/// The damage that a shot deals to cards other than its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Splash {
    /// The shooter's damage.
    Full,
    Fixed(u8),
    /// What the shot dealt beyond the target's energy.
    Excess,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Adjustment {
    pub figure: Figure,
    pub operation: Operation,
    /// For damage dealt, the target. For damage taken, the card that deals it. For purchases, the card.
    pub against: Option<Filter>,
    /// A reduction stops here.
    pub least: Option<u8>,
    /// It applies only to the first purchase, repair or damage of each period.
    pub first: Option<Period>,
    /// Whether it applies once for each copy of its card, as is usual, or only once in all.
    pub stacks: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Set(Amount),
    Add(Amount),
    Subtract(Amount),
    Multiply(u8),
    /// Rounded down.
    Halve,
    /// An upper limit, applied after every other change.
    AtMost(u8),
}

/// A number that text can change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Figure {
    Damage,
    Speed,
    Energy,
    Cost,
    Manage,
    Production,
    Capacity,
    SaleValue,
    RepairAmount,
    RepairPrice,
    /// The resources from which its Efficient text holds.
    Threshold,
    Shots,
    DamageTaken,
    ShotDamageTaken,
    /// The resources that each of its abilities costs.
    AbilityCost,
    // The rest are a player's.
    HandSize,
    Options,
    Purchases,
    /// The sum of the manage costs that the player pays.
    ManageBill,
    /// How many of the player's cards on deck owe nothing.
    FreeOnDeck,
}

/// A number of a card that text can test or count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stat {
    /// As printed.
    Cost,
    Damage,
    Speed,
    /// What is left.
    Energy,
}

/// What text can forbid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Activity {
    Shoot,
    BeShot,
    Move,
    MovePast,
    Retreat,
    Maneuver,
    Attack,
    /// Enter a base in which no other unit of its player attacks.
    AttackAlone,
    Intercept,
    BeIntercepted,
    BeRepaired,
    BeSold,
    BeBought,
    UseAbilities,
    /// Be picked by an opponent's ability or trigger.
    BeTargeted,
    HaveAttachments,
}

/// What text can allow.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Licence {
    ShootAndMove,
    ManeuverAnywhere,
    /// Its damage is not reduced by the keyword of this name, or else by any text.
    Pierce(Option<String>),
    /// The rules allow it already, but other text may ask which cards say so.
    Shoot(Filter),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Ability {
    pub when: Vec<Condition>,
    /// Each must be carried out in full.
    pub costs: Vec<Effect>,
    pub effects: Vec<Effect>,
    pub limit: Option<Limit>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Triggered {
    /// Looked at when the event happens.
    pub when: Vec<Condition>,
    pub trigger: Trigger,
    pub effects: Vec<Effect>,
    pub limit: Option<Limit>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Limit {
    Times(u8, Period),
    /// Only the first event of each period counts, whatever came of it.
    First(Period),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Period {
    Clash,
    Turn,
    Game,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Trigger {
    /// Something happens to a card, perhaps with a second one.
    Card(Cards, Occurrence, Option<Cards>),
    /// A moment in the turn of some players.
    Time(Moment, Players),
    /// Units enter this player's base. It triggers once, however many they are.
    Attacked,
    BecomesEfficient,
    /// This card's counters reach a number.
    Counters(Counter, u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Occurrence {
    /// Bought, or put into play.
    Bought,
    /// That, or created.
    Arrives,
    Destroyed,
    WouldBeDestroyed,
    Sold,
    Recycled,
    LeavesPlay,
    PutOnDeck,
    Shoots,
    /// Its shot deals damage.
    Hits,
    Damages,
    IsShot,
    IsDamaged,
    WouldBeDamaged,
    Destroys,
    Repaired,
    Moves,
    MovesPast,
    Maneuvers,
    Enters,
    /// It is the first of its force to enter.
    ForceEnters,
    Returns,
    BeginsClash,
    EndsClash,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Moment {
    TurnStart,
    /// For the produce step, conditions are looked at before production, and effects come after it.
    Start(Stage),
    End(Stage),
}

/// A step of the maintenance phase, or the micro phase.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Produce,
    Manage,
    Cycle,
    Repair,
    Move,
    Sell,
    Micro,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    Damage(Amount, Cards),
    /// With no amount, all of its damage.
    Repair(Option<Amount>, Cards),
    /// What follows it happens only if it is paid.
    Pay(u8, Option<Referent>),
    Resources(Transfer),
    Draw(Players, Amount),
    /// The players, if not this card's own, each choose among their own cards.
    Send(Option<Players>, Cards, Destination),
    Move(Cards, Route),
    Lasting(Arc<Standing>, Until),
    /// Prevents the next damage, up to an amount.
    Prevent(u8, Cards, Until),
    /// The damage that is about to be dealt goes to this card instead, or else to none.
    Redirect(Option<Cards>),
    /// Leaves the cards with this much energy.
    SetEnergy(u8, Cards),
    /// Rolls a die with this many sides. A coin has two, and heads is 1.
    Roll(u8),
    AddCounters(Amount, Counter, Cards),
    /// With no number, all of them.
    RemoveCounters(Option<u8>, Counter, Cards),
    Create(Amount, Token),
    AttachTo(Cards),
    /// Only names a card or player, for later words to point back to.
    Choose(Affected),
    Look,
    Win,
    May(Vec<Effect>),
    If(Vec<Condition>, Vec<Effect>),
    OneOf(Vec<Vec<Effect>>),
    /// At the end of the clash or turn.
    Later(Period, Arc<Vec<Effect>>),
}

/// Resources gained, lost, stolen or moved.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Transfer {
    pub amount: Portion,
    pub from: Option<Affected>,
    pub to: Option<Affected>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Portion {
    Exactly(Amount),
    UpTo(u8),
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Destination {
    Destroyed,
    Recycled,
    Hand,
    OnDeck,
    /// With this much energy, or else undamaged.
    Play(Option<u8>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Route {
    Exactly(u8),
    UpTo(u8),
    Anywhere,
    /// No further than its speed.
    AtSpeed,
    Home,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Until {
    EndOfClash,
    EndOfTurn,
    /// The start of the next turn of this card's player.
    YourNextTurn,
    /// The end of the next turn of the affected card's player.
    AfterItsNextTurn,
    /// The next purchase that it applies to, in this turn.
    NextPurchase,
    /// For as long as the affected card is in play.
    Always,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Counter {
    /// The name may be empty.
    Named(Arc<str>),
    /// What each adds to damage, speed and energy.
    Bonus([i8; 3]),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Token {
    pub name: String,
    /// Damage, speed and energy, unless they are those of the set's card of that name.
    pub figures: Option<[u8; 3]>,
    pub colour: Option<Colour>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    Efficient,
    Is(Referent, Test),
    IsA(Referent, Filter),
    Compare(Count, Comparison),
    Outnumber(Outnumber),
    /// The last roll was in this range, both ends included.
    Rolled(u8, u8),
    /// This card is on deck. Only its own manage cost can hang on that.
    OnDeck,
    YourTurn,
    InClash,
    /// Units have entered this player's base since their last turn.
    Attacked,
    /// The effect before it happened.
    Done,
    Not(Box<Condition>),
}

/// This card's player has more of some cards than an opponent, or fewer.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Outnumber {
    pub cards: Filter,
    pub has_more: bool,
    /// Whether it must hold of each opponent, and not just one.
    pub than_each: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Comparison {
    AtLeast(u8),
    AtMost(u8),
    Exactly(u8),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Amount {
    Fixed(u8),
    Counted(Box<Counted>),
}

/// `times` for every `per` of something.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Counted {
    pub times: u8,
    pub per: u8,
    pub of: Count,
    pub rounds_up: bool,
    pub most: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Count {
    Cards(Filter),
    YourResources,
    ResourcesOn(Referent),
    Stat(Stat, Referent),
    DamageOn(Referent),
    Counters(Counter, Referent),
    Destroyed(Filter, Since),
    /// In this turn.
    Bought(Filter),
    /// The damage that set the trigger off.
    DamageDealt,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Since {
    ThisTurn,
    YourLastTurn,
    ThisGame,
}

/// One card that the words point at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Referent {
    This,
    Host,
    /// This building, the host building, or the building that this unit guards.
    Home,
    /// The card that a trigger's event happened to, or that standing text is being applied to.
    Subject,
    /// The second card of that event, such as the target of a shot.
    Other,
    /// Whatever the last effect picked.
    Chosen,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Cards {
    The(Referent),
    Each(Filter),
    Pick(Quantity, Filter),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Quantity {
    Exactly(u8),
    UpTo(u8),
    /// One card that fits, with the rest of its force.
    Force,
    /// This many, picked by chance.
    Random(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Players {
    You,
    Opponents,
    Everyone,
    /// One of this player's choice.
    AnOpponent,
    /// The last player picked, or else the active one.
    That,
    OwnerOf(Referent),
}

/// The cards that are any of the nouns, and pass every test.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Filter {
    pub zone: Zone,
    pub nouns: Vec<Noun>,
    /// Sorted, so that like filters are equal.
    pub tests: Vec<Test>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Zone {
    Play,
    OnDeck,
    Hand,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Noun {
    /// In play, a unit or a building.
    Card,
    Unit,
    Building,
    Attachment,
    Ground,
    /// Infantry, aircraft, a vehicle or a special unit.
    Type(Colour),
    /// A unit whose text has this word.
    Mentioning(String),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Test {
    Yours,
    Enemy,
    OtherThan(Referent),
    Attacking,
    Defending,
    Damaged,
    Guarded,
    Engaged,
    Unique,
    Colour(Colour),
    /// The number in its tier.
    Tier(u8),
    Token,
    Is(Noun),
    /// Its name, its faction or one of its traits.
    Family(String),
    Keyword(String),
    Stat(Stat, Comparison),
    Resources(Comparison),
    HasAttachment,
    /// It has an attachment of this name.
    Bears(String),
    HasBanner,
    OnGuard,
    OnBorder,
    /// In the first or last space of the row.
    AtEnd,
    Alone,
    InClash,
    InIntercept,
    InYourBase,
    InEnemyBase,
    /// At any time since it came into play.
    HasShot,
    /// In this clash.
    HasDealtDamage,
    /// In this clash.
    HasJustShot,
    /// In this turn.
    HasMoved,
    /// In this turn.
    IsNew,
    Related(Relation, Referent),
    Not(Box<Test>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Relation {
    SameForce,
    SameSpace,
    SameBase,
    EngagedWith,
    Adjacent,
    Guarding,
    GuardedBy,
    AttachedTo,
}

impl Filter {
    pub fn of(noun: Noun) -> Self {
        Self { zone: Zone::Play, nouns: vec![noun], tests: Vec::new() }
    }

    #[must_use]
    pub fn with(mut self, test: Test) -> Self {
        if let Err(at) = self.tests.binary_search(&test) {
            self.tests.insert(at, test);
        }
        self
    }

    #[must_use]
    pub fn without(mut self, test: &Test) -> Self {
        self.tests.retain(|own| own != test);
        self
    }

    pub fn has(&self, test: &Test) -> bool {
        self.tests.contains(test)
    }

    /// The same, of this card's player unless it names a side.
    #[must_use]
    pub fn yours_by_default(self) -> Self {
        if self.has(&Test::Enemy) { self } else { self.with(Test::Yours) }
    }

    /// The cards that its tests point at.
    pub fn referents(&self) -> impl Iterator<Item = Referent> {
        self.tests.iter().filter_map(Test::referent)
    }

    /// Whether it asks no more of a card in hand than whose it is.
    pub fn is_of_any_card(&self) -> bool {
        matches!(self.nouns[..], [Noun::Card | Noun::Unit])
            && self.tests.iter().all(|test| [Test::Yours, Test::Enemy].contains(test))
    }

    /// Whether it is about what is attached to some card.
    pub fn names_host(&self) -> bool {
        self.tests.iter().any(|test| matches!(test, Test::Related(Relation::AttachedTo, _)))
    }

    /// Whether only buildings fit.
    pub fn is_of_buildings(&self) -> bool {
        self.nouns == [Noun::Building]
    }
}

impl Clause {
    /// What an ability or a trigger does. Other clauses do nothing by themselves.
    pub fn effects(&self) -> &[Effect] {
        match self {
            Self::Ability(ability) => &ability.effects,
            Self::Triggered(triggered) => &triggered.effects,
            Self::Unique | Self::Attach(_) | Self::Standing(_) | Self::Keyword(_) => &[],
        }
    }
}

impl Change {
    /// Whether it is about buying its cards, which are then not yet in play.
    pub fn is_of_purchase(&self) -> bool {
        matches!(self, Self::Figure(adjustment) if adjustment.figure == Figure::Cost)
            || matches!(self, Self::Cannot(Activity::BeBought, _))
    }

    /// The descriptions of its other cards, such as the targets that it is about.
    pub fn filters(&self) -> impl Iterator<Item = &Filter> {
        let filters = match self {
            Self::Figure(adjustment) => [adjustment.against.as_ref(), None],
            Self::Cannot(_, other) => [other.as_ref(), None],
            Self::Only(_, other) | Self::Splash(_, other) | Self::May(Licence::Shoot(other)) => {
                [Some(other), None]
            }
            Self::ShotFirst { by, before } => [by.as_ref(), before.as_ref()],
            Self::May(Licence::ShootAndMove | Licence::ManeuverAnywhere | Licence::Pierce(_))
            | Self::Has(_)
            | Self::Loses(_) => [None, None],
        };
        filters.into_iter().flatten()
    }
}

impl Test {
    fn referent(&self) -> Option<Referent> {
        if let Self::Not(test) = self {
            test.referent()
        } else if let Self::OtherThan(card) | Self::Related(_, card) = self {
            Some(*card)
        } else {
            None
        }
    }

    #[must_use]
    pub fn negated(self) -> Self {
        if let Self::Not(test) = self { *test } else { Self::Not(self.into()) }
    }
}

impl Condition {
    #[must_use]
    pub fn negated(self) -> Self {
        if let Self::Is(card, test) = self {
            Self::Is(card, test.negated())
        } else if let Self::Compare(count, Comparison::AtLeast(least @ 1..)) = self {
            Self::Compare(count, Comparison::AtMost(least - 1))
        } else if let Self::Compare(count, Comparison::AtMost(most @ ..99)) = self {
            Self::Compare(count, Comparison::AtLeast(most + 1))
        } else if let Self::Not(condition) = self {
            *condition
        } else {
            Self::Not(self.into())
        }
    }
}

impl Counter {
    /// The figures that a bonus counter changes, in the order of its numbers.
    pub const FIGURES: [Figure; 3] = [Figure::Damage, Figure::Speed, Figure::Energy];

    /// A counter that changes one figure.
    pub fn bonus(figure: Figure, amount: i8) -> Self {
        Self::Bonus(Self::FIGURES.map(|each| if each == figure { amount } else { 0 }))
    }

    /// Each figure that it changes, and by how much.
    pub fn bonuses(&self) -> impl Iterator<Item = (Figure, i8)> + use<> {
        let amounts = match self {
            Self::Bonus(amounts) => *amounts,
            Self::Named(_) => [0; 3],
        };
        Self::FIGURES.into_iter().zip(amounts).filter(|&(_, amount)| amount != 0)
    }
}

impl Comparison {
    pub fn holds(self, value: i32) -> bool {
        match self {
            Self::AtLeast(least) => value >= i32::from(least),
            Self::AtMost(most) => value <= i32::from(most),
            Self::Exactly(number) => value == i32::from(number),
        }
    }
}

impl Operation {
    /// Sets a figure to the printed cost of the card that it is applied to.
    pub fn full_price() -> Self {
        let cost = Counted {
            times: 1,
            per: 1,
            of: Count::Stat(Stat::Cost, Referent::Subject),
            rounds_up: false,
            most: None,
        };
        Self::Set(Amount::Counted(cost.into()))
    }
}

impl Adjustment {
    pub fn new(figure: Figure, operation: Operation) -> Self {
        Self { figure, operation, against: None, least: None, first: None, stacks: true }
    }
}

impl Standing {
    pub fn on(cards: Cards, change: Change) -> Self {
        Self { when: Vec::new(), subject: Affected::Cards(cards), change }
    }

    pub fn is_own_manage_cost(&self) -> bool {
        self.subject == Affected::Cards(Cards::The(Referent::This))
            && matches!(&self.change, Change::Figure(adjustment) if adjustment.figure == Figure::Manage)
    }

    /// What it always adds to one of its card's own figures.
    pub fn fixed_addition(&self, wanted: Figure) -> Option<u8> {
        let Change::Figure(Adjustment { figure, operation, against, least, first, stacks }) = &self.change
        else {
            return None;
        };
        let Operation::Add(Amount::Fixed(amount)) = operation else { return None };
        let own = if wanted == Figure::Production { Referent::Home } else { Referent::This };
        let is_plain =
            self.when.is_empty() && against.is_none() && least.is_none() && first.is_none() && *stacks;
        (is_plain && *figure == wanted && self.subject == Affected::Cards(Cards::The(own))).then_some(*amount)
    }
}

impl Triggered {
    /// Whether all that it does is to grant a further shot, which cannot wait for the clash to resolve.
    pub fn grants_a_shot(&self) -> bool {
        let is_shot = |effect: &Effect| {
            matches!(effect, Effect::Lasting(standing, Until::EndOfClash)
                if matches!(&standing.change, Change::Figure(more) if more.figure == Figure::Shots))
        };
        self.effects.iter().all(is_shot)
    }
}

impl Occurrence {
    /// Whether its card is out of play once it has happened.
    pub fn is_departure(self) -> bool {
        [Self::Destroyed, Self::Sold, Self::Recycled, Self::LeavesPlay, Self::PutOnDeck].contains(&self)
    }

    /// Whether a second card has a part in it.
    pub fn has_other(self) -> bool {
        use Occurrence::*;
        match self {
            Shoots | Hits | Damages | IsShot | IsDamaged | WouldBeDamaged | Destroys | MovesPast => true,
            Bought | Arrives | Destroyed | WouldBeDestroyed | Sold | Recycled | LeavesPlay | PutOnDeck
            | Repaired | Moves | Maneuvers | Enters | ForceEnters | Returns | BeginsClash | EndsClash => {
                false
            }
        }
    }
}

impl Affected {
    fn parts(&self) -> (Option<&Cards>, Option<Players>) {
        match self {
            Self::Cards(cards) => (Some(cards), None),
            Self::Players(who) => (None, Some(*who)),
        }
    }
}

impl Effect {
    /// The cards and the players that it is done to.
    pub fn object(&self) -> (Option<&Cards>, Option<Players>) {
        match self {
            Self::Damage(_, cards)
            | Self::Repair(_, cards)
            | Self::Move(cards, _)
            | Self::Prevent(_, cards, _)
            | Self::AddCounters(_, _, cards)
            | Self::RemoveCounters(_, _, cards)
            | Self::SetEnergy(_, cards)
            | Self::AttachTo(cards) => (Some(cards), None),
            Self::Redirect(cards) => (cards.as_ref(), None),
            Self::Send(who, cards, _) => (Some(cards), *who),
            Self::Draw(who, _) => (None, Some(*who)),
            Self::Lasting(standing, _) => standing.subject.parts(),
            Self::Choose(affected) => affected.parts(),
            Self::Resources(Transfer { amount: _, from, to }) => {
                from.as_ref().or(to.as_ref()).map_or((None, None), Affected::parts)
            }
            Self::Pay(_, _)
            | Self::Create(_, _)
            | Self::Roll(_)
            | Self::Look
            | Self::Win
            | Self::May(_)
            | Self::If(_, _)
            | Self::OneOf(_)
            | Self::Later(_, _) => (None, None),
        }
    }

    /// Each effect, followed by those inside it.
    pub fn flattened(effects: &[Self]) -> Vec<&Self> {
        let mut all = Vec::new();
        for effect in effects {
            all.push(effect);
            match effect {
                Self::May(inner) | Self::If(_, inner) => all.extend(Self::flattened(inner)),
                Self::Later(_, inner) => all.extend(Self::flattened(inner)),
                Self::OneOf(options) => all.extend(options.iter().flat_map(|inner| Self::flattened(inner))),
                Self::Damage(_, _)
                | Self::Repair(_, _)
                | Self::Pay(_, _)
                | Self::Resources(_)
                | Self::Draw(_, _)
                | Self::Send(_, _, _)
                | Self::Move(_, _)
                | Self::Lasting(_, _)
                | Self::Prevent(_, _, _)
                | Self::AddCounters(_, _, _)
                | Self::RemoveCounters(_, _, _)
                | Self::Create(_, _)
                | Self::AttachTo(_)
                | Self::Choose(_)
                | Self::Redirect(_)
                | Self::SetEnergy(_, _)
                | Self::Roll(_)
                | Self::Look
                | Self::Win => {}
            }
        }
        all
    }
}

impl Ability {
    /// Whether its price is one payment, from any buildings.
    pub fn is_paid_from_anywhere(&self) -> bool {
        let mut payments = self.costs.iter().filter(|cost| matches!(cost, Effect::Pay(_, _)));
        matches!((payments.next(), payments.next()), (Some(Effect::Pay(_, None)), None))
    }

    /// The resources that it costs.
    pub fn price(&self) -> u32 {
        self.costs
            .iter()
            .map(|cost| if let Effect::Pay(amount, _) = cost { (*amount).into() } else { 0 })
            .sum()
    }
}
