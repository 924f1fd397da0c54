//! Cards, players, counts and conditions in the standard wording.

use crate::card::Colour;
use crate::card::text::tree::*;

pub(super) fn referent(card: Referent) -> &'static str {
    match card {
        Referent::This => "this card",
        Referent::Host => "the attached card",
        Referent::Home => "its building",
        Referent::Subject => "the triggering card",
        Referent::Other => "the other card",
        Referent::Chosen => "the chosen card",
    }
}

pub(super) fn players(who: Players) -> String {
    match who {
        Players::You => "you".into(),
        Players::Opponents => "each opponent".into(),
        Players::Everyone => "each player".into(),
        Players::AnOpponent => "an opponent".into(),
        Players::That => "the chosen player".into(),
        Players::OwnerOf(card) => format!("{}'s owner", referent(card)),
    }
}

/// The cards of an effect.
pub(super) fn cards(cards: &Cards) -> String {
    let not_this = Test::OtherThan(Referent::This);
    match cards {
        // `Another` could leave out an earlier pick instead.
        Cards::Pick(quantity, filter) if filter.has(&not_this) => {
            let rest = filter.clone().without(&not_this);
            format!("{} other than {}", self::cards(&Cards::Pick(*quantity, rest)), referent(Referent::This))
        }
        Cards::The(card) => referent(*card).into(),
        Cards::Each(filter) => format!("each {}", singular(filter)),
        Cards::Pick(Quantity::Exactly(1), filter) => indefinite(filter),
        Cards::Pick(Quantity::Exactly(count), filter) => {
            format!("{count} {}", described(filter, "s", "friendly"))
        }
        Cards::Pick(Quantity::UpTo(count), filter) => {
            format!("up to {count} {}", described(filter, ending(*count), "friendly"))
        }
        Cards::Pick(Quantity::Random(count), filter) => {
            format!("{} random {}", one_or_more(*count), described(filter, ending(*count), "friendly"))
        }
        Cards::Pick(Quantity::Force, filter) => {
            format!("each unit in {}", with_article(&phrase(filter, "force", "friendly")))
        }
    }
}

pub(super) fn ending(count: u8) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// A count before a noun that opens with a figure, where `1 1/2/1` would be hard to read.
pub(super) fn one_or_more(count: u8) -> String {
    if count == 1 { "a".into() } else { count.to_string() }
}

pub(super) fn singular(filter: &Filter) -> String {
    described(filter, "", "friendly")
}

/// `your other vehicle units`.
pub(crate) fn plural(filter: &Filter) -> String {
    described(filter, "s", "your")
}

/// `another friendly vehicle unit`.
pub(crate) fn indefinite(filter: &Filter) -> String {
    with_article(&singular(filter))
}

fn with_article(words: &str) -> String {
    match words.strip_prefix("other ") {
        Some(rest) => format!("another {rest}"),
        None if words.starts_with(['a', 'e', 'i', 'o'])
            || words.starts_with("un") && !words.starts_with("uni") =>
        {
            format!("an {words}")
        }
        None => format!("a {words}"),
    }
}

pub(super) fn unit_type(colour: Colour) -> &'static str {
    match colour {
        Colour::Green => "infantry",
        Colour::Cyan => "aircraft",
        Colour::Yellow => "vehicle",
        Colour::Magenta => "special",
    }
}

fn noun(noun: &Noun, ending: &str) -> String {
    match noun {
        Noun::Card => format!("card{ending}"),
        Noun::Unit => format!("unit{ending}"),
        Noun::Building => format!("building{ending}"),
        Noun::Attachment => format!("attachment{ending}"),
        Noun::Ground => format!("ground unit{ending}"),
        Noun::Type(colour) => format!("{} unit{ending}", unit_type(*colour)),
        Noun::Mentioning(word) => {
            format!("unit{ending} that mention{} {word}", if ending.is_empty() { "s" } else { "" })
        }
    }
}

fn described(filter: &Filter, ending: &str, yours: &str) -> String {
    phrase(
        filter,
        &filter.nouns.iter().map(|each| noun(each, ending)).collect::<Vec<_>>().join(" or "),
        yours,
    )
}

fn phrase(Filter { zone, nouns, tests }: &Filter, noun: &str, yours: &str) -> String {
    let (mut before, mut after) = (Vec::<String>::new(), Vec::new());
    let is_plural = noun.ends_with('s');
    match zone {
        Zone::Play => {}
        Zone::OnDeck => after.push("on deck".into()),
        Zone::Hand => after.push("in hand".into()),
    }
    for test in tests {
        match form(test) {
            Form::Adjective(word) if *test == Test::Yours && word == "friendly" => before.push(yours.into()),
            Form::Adjective(word) if *test == Test::OtherThan(Referent::This) => {
                before.insert(usize::from(yours == "your" && tests.contains(&Test::Yours)), word);
            }
            Form::Adjective(_)
                if matches!(test, Test::Colour(_)) && !matches!(nouns[0], Noun::Building | Noun::Card) =>
            {
                after.push(format!("that {}", predicate(test, is_plural)));
            }
            Form::Adjective(word) => before.push(word),
            Form::Place(words) if matches!(test, Test::Alone | Test::IsNew | Test::Token | Test::Is(_)) => {
                after.push(format!("that {} {words}", if is_plural { "are" } else { "is" }));
            }
            Form::Place(words) => after.push(words),
            Form::Possession(words) => after.push(format!("with {words}")),
            Form::Deed(_) | Form::Negated(_) => after.push(format!("that {}", predicate(test, is_plural))),
        }
    }
    [before, vec![noun.into()], after].concat().join(" ")
}

/// How a test is put.
enum Form<'t> {
    Adjective(String),
    /// It follows the noun, or `is`.
    Place(String),
    /// It follows `with` or `has`.
    Possession(String),
    /// It follows `has`.
    Deed(&'static str),
    Negated(&'t Test),
}

fn form(test: &Test) -> Form<'_> {
    let (adjective, place) =
        (|word: &str| Form::Adjective(word.into()), |words: &str| Form::Place(words.into()));
    match test {
        Test::Yours => adjective("friendly"),
        Test::Enemy => adjective("enemy"),
        Test::OtherThan(Referent::This) => adjective("other"),
        Test::OtherThan(card) => Form::Place(format!("other than {}", referent(*card))),
        Test::Attacking => adjective("attacking"),
        Test::Defending => adjective("defending"),
        Test::Damaged => adjective("damaged"),
        Test::Guarded => adjective("guarded"),
        Test::Engaged => adjective("engaged"),
        Test::Unique => adjective("unique"),
        Test::Colour(colour) => adjective(colour.name()),
        Test::Tier(number) => Form::Possession(format!("tier {number}")),
        Test::Token => place("a token"),
        Test::Is(kind) => Form::Place(with_article(&noun(kind, ""))),
        Test::Bears(name) => Form::Possession(format!("an attachment named \"{name}\"")),
        Test::InIntercept => place("in an intercept"),
        Test::Family(name) => Form::Place(format!("named \"{name}\"")),
        Test::Keyword(name) => Form::Possession(format!("the keyword \"{name}\"")),
        Test::Stat(stat, bound) => Form::Possession(format!("{} {}", self::stat(*stat), comparison(*bound))),
        Test::Resources(bound) => Form::Possession(format!("{} resources", comparison(*bound))),
        Test::HasAttachment => Form::Possession("an attachment".into()),
        Test::HasBanner => Form::Possession("a banner".into()),
        Test::OnGuard => place("guarding a building"),
        Test::OnBorder => place("on a border"),
        Test::AtEnd => place("next to a border"),
        Test::Alone => place("alone in its force"),
        Test::InClash => place("in the clash"),
        Test::InYourBase => place("in your base"),
        Test::InEnemyBase => place("in an opponent's base"),
        Test::HasShot => Form::Deed("shot"),
        Test::HasDealtDamage => Form::Deed("dealt damage this clash"),
        Test::HasJustShot => Form::Deed("shot this clash"),
        Test::HasMoved => Form::Deed("moved this turn"),
        Test::IsNew => place("new this turn"),
        Test::Related(relation, card) => {
            Form::Place(format!("{} {}", self::relation(*relation), referent(*card)))
        }
        Test::Not(inner) => match form(inner) {
            Form::Adjective(word) if [Test::Damaged, Test::Guarded, Test::Engaged].contains(inner) => {
                Form::Adjective(format!("un{word}"))
            }
            Form::Adjective(_) | Form::Place(_) | Form::Possession(_) | Form::Deed(_) | Form::Negated(_) => {
                Form::Negated(inner)
            }
        },
    }
}

fn relation(relation: Relation) -> &'static str {
    match relation {
        Relation::SameForce => "in the same force as",
        Relation::SameSpace => "in the same space as",
        Relation::SameBase => "in the same base as",
        Relation::EngagedWith => "engaged with",
        Relation::Adjacent => "adjacent to",
        Relation::Guarding => "guarding",
        Relation::GuardedBy => "guarded by",
        Relation::AttachedTo => "attached to",
    }
}

fn predicate(test: &Test, is_plural: bool) -> String {
    let (is, has, does) = if is_plural { ("are", "have", "do") } else { ("is", "has", "does") };
    let state = |test: &Test, word: String| match test {
        Test::OtherThan(card) => format!("other than {}", referent(*card)),
        test if *test == Test::Enemy => "an enemy's".into(),
        _ => word,
    };
    match form(test) {
        Form::Adjective(word) | Form::Place(word) => format!("{is} {}", state(test, word)),
        Form::Possession(words) => format!("{has} {words}"),
        Form::Deed(words) => format!("{has} {words}"),
        Form::Negated(inner) => match form(inner) {
            Form::Adjective(word) | Form::Place(word) => format!("{is} not {}", state(inner, word)),
            Form::Possession(words) => format!("{does} not have {words}"),
            Form::Deed(words) => format!("{has} not {words}"),
            Form::Negated(twice) => predicate(twice, is_plural),
        },
    }
}

fn stat(stat: Stat) -> &'static str {
    match stat {
        Stat::Cost => "cost",
        Stat::Damage => "damage",
        Stat::Speed => "speed",
        Stat::Energy => "energy",
    }
}

fn comparison(comparison: Comparison) -> String {
    match comparison {
        Comparison::AtLeast(number) => format!("{number} or more"),
        Comparison::AtMost(number) => format!("{number} or less"),
        Comparison::Exactly(number) => format!("exactly {number}"),
    }
}

pub(super) fn counter(counter: &Counter) -> String {
    match counter {
        Counter::Named(name) if name.is_empty() => "counter".into(),
        Counter::Named(name) => format!("\"{name}\" counter"),
        Counter::Bonus(amounts) => bonus(*amounts) + " counter",
    }
}

/// What a counter adds: `+1 damage`, or `+1/+0/+1` if it changes several figures.
pub(crate) fn bonus(amounts @ [damage, speed, energy]: [i8; 3]) -> String {
    match Counter::Bonus(amounts).bonuses().collect::<Vec<_>>()[..] {
        [(figure, amount)] => format!("{amount:+} {}", super::changes::figure(figure)),
        _ => format!("{damage:+}/{speed:+}/{energy:+}"),
    }
}

fn count(count: &Count, ending: &str) -> String {
    match count {
        Count::Cards(filter) => described(filter, ending, "friendly"),
        Count::YourResources => format!("resource{ending} you have"),
        Count::ResourcesOn(card) => format!("resource{ending} on {}", referent(*card)),
        Count::Stat(of, card) => format!("point{ending} of {}'s {}", referent(*card), stat(*of)),
        Count::DamageOn(card) => format!("damage on {}", referent(*card)),
        Count::Counters(kind, card) => format!("{}{ending} on {}", counter(kind), referent(*card)),
        Count::DamageDealt => format!("point{ending} of the damage dealt"),
        Count::Bought(filter) => format!("{} bought this turn", described(filter, ending, "friendly")),
        Count::Destroyed(filter, since) => {
            let since = match since {
                Since::ThisTurn => "this turn",
                Since::YourLastTurn => "since your last turn",
                Since::ThisGame => "this game",
            };
            format!("{} destroyed {since}", described(filter, ending, "friendly"))
        }
    }
}

/// An amount's number, and the words that follow its noun.
pub(super) fn amount(amount: &Amount) -> (u8, String) {
    let Counted { times, per, of, rounds_up, most } = match amount {
        Amount::Fixed(number) => return (*number, String::new()),
        Amount::Counted(counted) => &**counted,
    };
    let each = if *per == 1 { "each".into() } else { format!("every {per}") };
    let rounding = if *rounds_up { ", rounded up" } else { "" };
    let most = most.map(|most| format!(", to a maximum of {most}")).unwrap_or_default();
    (*times, format!(" for {each} {}{rounding}{most}", count(of, ending(*per))))
}

pub(super) fn conditions(when: &[Condition]) -> String {
    when.iter().map(condition).collect::<Vec<_>>().join(" and ")
}

fn condition(condition: &Condition) -> String {
    match condition {
        Condition::Efficient => "Efficient holds".into(),
        Condition::Is(card, test) => format!("{} {}", referent(*card), predicate(test, false)),
        Condition::IsA(card, filter) => format!("{} is {}", referent(*card), indefinite(filter)),
        Condition::Compare(Count::YourResources, bound) => {
            format!("you have {} resources", comparison(*bound))
        }
        Condition::Compare(Count::Cards(filter), Comparison::AtLeast(1)) => {
            format!("there is {}", indefinite(filter))
        }
        Condition::Compare(counted, Comparison::AtMost(0)) => format!("there are no {}", count(counted, "s")),
        Condition::Compare(counted, bound) => {
            format!("there are {} {}", comparison(*bound), count(counted, "s"))
        }
        Condition::Outnumber(Outnumber { cards, has_more, than_each }) => format!(
            "you have {} {} than {} opponent",
            if *has_more { "more" } else { "fewer" },
            described(cards, "s", "friendly"),
            if *than_each { "each" } else { "an" }
        ),
        Condition::Rolled(least, most) if least == most => format!("the roll is {least}"),
        Condition::Rolled(least, most) => format!("the roll is {least} to {most}"),
        Condition::OnDeck => "this card is on deck".into(),
        Condition::YourTurn => "it is your turn".into(),
        Condition::InClash => "a clash is running".into(),
        Condition::Attacked => "you have been attacked since your last turn".into(),
        Condition::Done => "you do".into(),
        Condition::Not(inner) if **inner == Condition::Done => "you do not".into(),
        Condition::Not(inner) if **inner == Condition::YourTurn => "it is not your turn".into(),
        Condition::Not(inner) if **inner == Condition::Attacked => {
            "you have not been attacked since your last turn".into()
        }
        Condition::Not(inner) if **inner == Condition::InClash => "no clash is running".into(),
        Condition::Not(inner) => format!("it is false that {}", self::condition(inner)),
    }
}
