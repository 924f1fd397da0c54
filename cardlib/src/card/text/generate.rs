//! Random trees, for the property tests. Each is one that the grammar could give.

use std::sync::Arc;

use super::tree::*;
use crate::card::Colour;
use crate::chance::Chance;

const THIS: Cards = Cards::The(Referent::This);

pub(crate) struct Generator(pub Chance);

impl Generator {
    fn one_of<T, const N: usize>(&mut self, items: [T; N]) -> T {
        let at = self.0.below(N);
        items.into_iter().nth(at).unwrap()
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.0.below(times) == 0
    }

    fn number(&mut self) -> u8 {
        self.one_of([1, 1, 2, 3])
    }

    fn comparison(&mut self) -> Comparison {
        let number = 1 + self.number();
        self.one_of([Comparison::AtLeast(number), Comparison::AtMost(number)])
    }

    fn period(&mut self) -> Period {
        self.one_of([Period::Turn, Period::Turn, Period::Clash, Period::Game])
    }

    fn state(&mut self) -> Test {
        let stat =
            Test::Stat(self.one_of([Stat::Cost, Stat::Damage, Stat::Speed, Stat::Energy]), self.comparison());
        let test = self.one_of([
            Test::Damaged,
            Test::Attacking,
            Test::Defending,
            Test::Guarded,
            Test::OnBorder,
            Test::InYourBase,
            Test::HasAttachment,
            Test::HasShot,
            Test::HasMoved,
            Test::HasJustShot,
            Test::Alone,
            stat,
        ]);
        if self.one_in(5) { test.negated() } else { test }
    }

    fn units(&mut self) -> Filter {
        let colour = self.one_of(Colour::ALL);
        let noun = self.one_of([Noun::Unit, Noun::Unit, Noun::Ground, Noun::Type(colour)]);
        self.narrowed(noun)
    }

    fn filter(&mut self) -> Filter {
        if self.one_in(4) { self.narrowed(Noun::Building) } else { self.units() }
    }

    fn narrowed(&mut self, noun: Noun) -> Filter {
        let relation = self.one_of([Relation::SameBase, Relation::SameSpace, Relation::Adjacent]);
        let side = self.one_of([None, Some(Test::Yours), Some(Test::Yours), Some(Test::Enemy)]);
        let (state, near) = (self.state(), Test::Related(relation, Referent::This));
        let test = self.one_of([None, None, Some(state), Some(near)]);
        side.into_iter().chain(test).fold(Filter::of(noun), Filter::with)
    }

    fn own(&mut self, noun: Noun) -> Filter {
        let filter = Filter::of(noun).with(Test::Yours);
        if self.one_in(3) { filter.with(Test::Damaged) } else { filter }
    }

    fn targets(&mut self) -> Cards {
        let (filter, count) = (self.filter(), self.number());
        let quantity = self.one_of([Quantity::Exactly(1), Quantity::Exactly(1), Quantity::UpTo(count)]);
        self.one_of([
            THIS,
            Cards::Each(filter.clone()),
            Cards::Pick(quantity, filter.clone()),
            Cards::Pick(quantity, filter.clone()),
            Cards::Pick(Quantity::Random(1), filter),
        ])
    }

    fn counter(&mut self) -> Counter {
        self.one_of([
            Counter::Named("stone".into()),
            Counter::bonus(Figure::Damage, 1),
            Counter::Bonus([1, 0, 1]),
        ])
    }

    fn amount(&mut self) -> Amount {
        if !self.one_in(5) {
            return Amount::Fixed(self.number());
        }
        let (cards, counters) =
            (Count::Cards(self.filter()), Count::Counters(self.counter(), Referent::This));
        let (of, per) = (
            self.one_of([cards, counters, Count::DamageOn(Referent::This), Count::YourResources]),
            self.number(),
        );
        Amount::Counted(
            Counted {
                times: 1,
                per,
                of,
                rounds_up: per > 1 && self.one_in(2),
                most: Some(1 + self.number()),
            }
            .into(),
        )
    }

    fn conditions(&mut self) -> Vec<Condition> {
        let (state, cards) = (
            Condition::Is(Referent::This, self.state()),
            Condition::Compare(Count::Cards(self.filter()), self.comparison()),
        );
        let outnumber = Condition::Outnumber(Outnumber {
            cards: Filter::of(Noun::Unit),
            has_more: self.one_in(2),
            than_each: self.one_in(2),
        });
        let condition = self.one_of([
            Condition::Efficient,
            Condition::YourTurn,
            Condition::InClash,
            state,
            cards,
            outnumber,
        ]);
        Vec::from_iter(self.one_in(3).then_some(condition))
    }

    fn bonus(&mut self) -> Change {
        let (figure, amount) = (self.one_of([Figure::Damage, Figure::Speed, Figure::Energy]), self.amount());
        let operation = if self.one_in(4) { Operation::Subtract(amount) } else { Operation::Add(amount) };
        Change::Figure(Adjustment::new(figure, operation))
    }

    fn change(&mut self) -> Change {
        let (number, other, period) = (Amount::Fixed(self.number()), self.filter(), self.period());
        let figure = |figure, operation| Change::Figure(Adjustment::new(figure, operation));
        let activity = self.one_of([
            Activity::Shoot,
            Activity::Move,
            Activity::Attack,
            Activity::AttackAlone,
            Activity::BeRepaired,
            Activity::BeSold,
            Activity::Retreat,
        ]);
        let changes = [
            self.bonus(),
            self.bonus(),
            Change::Figure(Adjustment {
                against: Some(other.clone()),
                ..Adjustment::new(Figure::Damage, Operation::Multiply(2))
            }),
            figure(Figure::ShotDamageTaken, Operation::Subtract(number)),
            Change::Figure(Adjustment {
                first: Some(period),
                ..Adjustment::new(Figure::DamageTaken, Operation::Multiply(0))
            }),
            figure(Figure::Shots, Operation::Set(Amount::Fixed(2))),
            Change::Cannot(activity, None),
            Change::Cannot(Activity::BeShot, Some(other.clone())),
            Change::Only(Activity::Shoot, other),
            Change::ShotFirst { by: None, before: None },
            Change::ShotFirst { by: None, before: Some(Filter::of(Noun::Building)) },
            Change::May(Licence::ShootAndMove),
            Change::May(Licence::ManeuverAnywhere),
            Change::May(Licence::Pierce(None)),
            Change::Cannot(Activity::BeTargeted, None),
            figure(Figure::DamageTaken, Operation::AtMost(1)),
            Change::Splash(
                Splash::Excess,
                Filter::of(Noun::Building).with(Test::Related(Relation::GuardedBy, Referent::Other)),
            ),
            Change::Splash(
                Splash::Fixed(1),
                Filter::of(Noun::Building).with(Test::Related(Relation::Adjacent, Referent::Other)),
            ),
        ];
        self.one_of(changes)
    }

    fn standing(&mut self) -> Standing {
        let (number, units, first) = (
            Amount::Fixed(self.number()),
            Cards::Each(self.own(Noun::Unit)),
            self.one_in(2).then_some(Period::Turn),
        );
        let on = |cards, figure, operation| {
            Standing::on(cards, Change::Figure(Adjustment::new(figure, operation)))
        };
        let yours = |figure| Standing {
            subject: Affected::Players(Players::You),
            ..on(THIS, figure, Operation::Add(Amount::Fixed(1)))
        };
        let kinds = [
            Standing::on(THIS, self.change()),
            Standing::on(THIS, self.change()),
            Standing::on(Cards::Each(self.units()), self.change()),
            Standing::on(Cards::Each(self.units()), self.bonus()),
            on(Cards::The(Referent::Home), Figure::Production, Operation::Add(number.clone())),
            Standing::on(
                units.clone(),
                Change::Figure(Adjustment {
                    first,
                    ..Adjustment::new(Figure::Cost, Operation::Subtract(number.clone()))
                }),
            ),
            on(units.clone(), Figure::SaleValue, Operation::full_price()),
            on(units.clone(), Figure::RepairPrice, Operation::Multiply(0)),
            on(units, Figure::RepairAmount, Operation::Add(number.clone())),
            on(Cards::Each(self.own(Noun::Building)), Figure::Capacity, Operation::Add(number)),
            yours(Figure::HandSize),
            yours(Figure::Options),
            yours(Figure::FreeOnDeck),
            Standing::on(
                Cards::Each(self.own(Noun::Unit)),
                Change::Figure(Adjustment {
                    stacks: false,
                    ..Adjustment::new(Figure::Damage, Operation::Add(Amount::Fixed(1)))
                }),
            ),
            on(Cards::Each(self.units()), Figure::AbilityCost, Operation::Add(Amount::Fixed(1))),
        ];
        Standing { when: self.conditions(), ..self.one_of(kinds) }
    }

    fn effect(&mut self) -> Effect {
        let (number, you) = (self.number(), Affected::Players(Players::You));
        let transfer = |from, to| {
            Effect::Resources(Transfer { amount: Portion::Exactly(Amount::Fixed(number)), from, to })
        };
        let (unit, building) = (
            Cards::Pick(Quantity::Exactly(1), self.units()),
            Cards::Pick(Quantity::Exactly(1), self.own(Noun::Building)),
        );
        let (until, to) = (
            self.one_of([Until::EndOfTurn, Until::EndOfClash]),
            self.one_of([
                Destination::Destroyed,
                Destination::Recycled,
                Destination::Hand,
                Destination::OnDeck,
            ]),
        );
        let effects = [
            Effect::Damage(self.amount(), self.targets()),
            Effect::Damage(self.amount(), self.targets()),
            Effect::Repair(Some(self.amount()), self.targets()),
            transfer(None, Some(you.clone())),
            transfer(None, Some(Affected::Cards(building))),
            transfer(Some(Affected::Players(Players::AnOpponent)), Some(you)),
            Effect::Draw(Players::You, Amount::Fixed(1)),
            Effect::Send(None, unit.clone(), to),
            Effect::Move(unit.clone(), self.one_of([Route::UpTo(number), Route::Home])),
            Effect::Lasting(Standing::on(self.one_of([THIS, unit.clone()]), self.bonus()).into(), until),
            Effect::SetEnergy(number, unit.clone()),
            Effect::Prevent(number, unit, until),
            Effect::AddCounters(Amount::Fixed(number), self.counter(), THIS),
            Effect::Create(
                Amount::Fixed(1),
                Token { name: "Mutt".into(), figures: Some([1, 2, 1]), colour: None },
            ),
        ];
        self.one_of(effects)
    }

    fn effects(&mut self) -> Vec<Effect> {
        let (first, second, when) =
            (self.effect(), self.effect(), Condition::Is(Referent::This, self.state()));
        match self.0.below(9) {
            0 => vec![first, second],
            5 => vec![Effect::Roll(6), Effect::If(vec![Condition::Rolled(4, 6)], vec![first])],
            1 => vec![Effect::May(vec![first])],
            2 => {
                vec![Effect::May(vec![Effect::Pay(1, None)]), Effect::If(vec![Condition::Done], vec![first])]
            }
            3 => vec![Effect::If(vec![when], vec![first])],
            4 => vec![Effect::OneOf(vec![vec![first], vec![second]])],
            _ => vec![first],
        }
    }

    fn limit(&mut self) -> Option<Limit> {
        let limit = Limit::Times(self.number(), self.period());
        self.one_in(3).then_some(limit)
    }

    fn trigger(&mut self) -> Trigger {
        use Occurrence::*;
        let (watched, other) = (Cards::Each(self.own(Noun::Unit)), Cards::Each(self.filter()));
        let occurrence = self.one_of([
            Bought,
            Bought,
            Destroyed,
            Destroyed,
            Sold,
            Hits,
            Damages,
            IsShot,
            IsDamaged,
            Destroys,
            Enters,
            Returns,
            BeginsClash,
            EndsClash,
        ]);
        let moment = self.one_of([
            Moment::TurnStart,
            Moment::TurnStart,
            Moment::Start(Stage::Repair),
            Moment::End(Stage::Micro),
        ]);
        let other = (occurrence.has_other() && self.one_in(2)).then_some(other);
        self.one_of([
            Trigger::Card(THIS, occurrence, other.clone()),
            Trigger::Card(THIS, occurrence, other.clone()),
            Trigger::Card(watched, occurrence, other),
            Trigger::Time(moment, Players::You),
        ])
    }

    pub fn clause(&mut self) -> Clause {
        match self.0.below(9) {
            8 if self.one_in(3) => {
                let redirect = Effect::Redirect(self.one_in(2).then_some(THIS));
                Clause::Triggered(Arc::new(Triggered {
                    when: self.conditions(),
                    trigger: Trigger::Card(
                        Cards::Each(self.own(Noun::Unit)),
                        Occurrence::WouldBeDamaged,
                        None,
                    ),
                    effects: vec![Effect::May(vec![redirect])],
                    limit: self.limit(),
                }))
            }
            0..4 | 8 => Clause::Standing(self.standing()),
            4 => {
                let recycled = Effect::Send(
                    None,
                    Cards::Pick(Quantity::Exactly(1), self.own(Noun::Unit)),
                    Destination::Recycled,
                );
                let costs = [Effect::Pay(self.number(), None)]
                    .into_iter()
                    .chain(self.one_in(5).then_some(recycled))
                    .collect();
                Clause::Ability(Ability {
                    when: self.conditions(),
                    costs,
                    effects: self.effects(),
                    limit: self.limit(),
                })
            }
            _ => Clause::Triggered(Arc::new(Triggered {
                when: self.conditions(),
                trigger: self.trigger(),
                effects: self.effects(),
                limit: self.limit(),
            })),
        }
    }

    /// A clause in the standard wording.
    pub fn sentence(&mut self) -> String {
        super::wording::clause(&self.clause())
    }
}
