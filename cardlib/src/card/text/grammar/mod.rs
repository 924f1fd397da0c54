//! The grammar of card text: small rules that combine, over words in their standard spelling.
//!
//! A sentence is read only if a rule takes every word of it, and no other rule reads it differently.

mod abilities;
mod amounts;
mod changes;
mod conditions;
mod effects;
mod filters;
mod input;
mod keywords;
mod lasting;
mod pattern;
mod permissions;
mod referents;
mod resources;
mod standing;
mod states;
mod tokens;
mod triggered;
mod triggers;
mod zones;

use std::rc::Rc;
use std::sync::Arc;

pub(super) use input::{Context, Scope};
use input::{
    Input, Parsed, State, end, has, is_next, longest, maybe, number, phrase, require, say, scope, some,
};
use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};

use super::footprint::Footprint;
use super::outline::{Phrase, Word};
use super::tree::*;
use crate::input::limits::{EFFECTS, SENTENCE_WORDS};

/// Reads the sentences of one text in order, since a later one may go on from an earlier one.
#[derive(Debug, Clone)]
pub(super) struct Reader<'a> {
    context: &'a Context<'a>,
    depth: u8,
    pub clauses: Vec<Clause>,
    /// What a sentence that stands by itself may point back to.
    scope: Scope,
    /// The same for one that goes on from the last ability or trigger, while there may be one.
    open: Option<Rc<Scope>>,
}

/// What a further sentence adds to an ability or a trigger.
#[derive(Debug, PartialEq)]
enum Sequel {
    Effects(Vec<Effect>),
    Limit(Limit),
    When(Vec<Condition>),
}

impl<'a> Reader<'a> {
    pub fn new(context: &'a Context<'a>, depth: u8, scope: Scope) -> Self {
        Self { context, depth, clauses: Vec::new(), scope, open: None }
    }

    /// Whether the last sentence was part of an ability or a trigger.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Reads a sentence, and says whether that could be done.
    pub fn sentence(&mut self, phrase: &Phrase) -> bool {
        let (earlier, last) =
            (self.clauses.len().saturating_sub(1), self.clauses.last().filter(|_| self.is_open()).cloned());
        let known = self.clauses.len();
        let is_read = phrase.words.len() <= SENTENCE_WORDS
            && (self.alone(&phrase.words) || self.sequel(phrase))
            && !self.clauses[earlier..].iter().any(|clause| Footprint::of(clause).counts_hidden);
        if !is_read {
            self.clauses.truncate(if last.is_some() { earlier } else { known });
            self.clauses.extend(last);
            // Nothing can point back to words that were not understood.
            (self.scope.it, self.open) = (None, None);
        }
        is_read
    }

    fn input<'w>(&self, words: &'w [Word], scope: Rc<Scope>) -> Input<'w>
    where
        'a: 'w,
    {
        Input { input: words, state: State { context: self.context, scope, depth: self.depth } }
    }

    fn alone(&mut self, words: &[Word]) -> bool {
        let mut input = self.input(words, Rc::new(self.scope.clone()));
        let Ok(clauses) = terminated(sentence, end).parse_next(&mut input) else { return false };
        let scope = input.state.scope;
        let is_open = matches!(clauses.last(), Some(Clause::Ability(_) | Clause::Triggered(_)));
        if clauses.iter().any(|clause| matches!(clause, Clause::Attach(_))) {
            self.scope.name(Cards::The(Referent::Host), None);
            // A bare Attach is narrowed by a sentence that says to what.
            let bare = Clause::Attach(Filter::of(Noun::Card).with(Test::Yours));
            self.clauses.pop_if(|last| *last == bare);
        } else if is_open || !clauses.iter().all(is_plain) {
            let is_own = |it: &Cards| [Referent::This, Referent::Host].map(Cards::The).contains(it);
            self.scope.it = scope.it.clone().filter(|it| !is_open && is_own(it));
        }
        self.open = is_open.then_some(scope);
        self.clauses.extend(clauses);
        true
    }

    fn sequel(&mut self, phrase: &Phrase) -> bool {
        let Some(scope) = self.open.clone() else { return false };
        let mut input = self.input(&phrase.words, scope);
        let Ok(sequel) = terminated(sequel, end).parse_next(&mut input) else { return false };
        let is_joined = match (self.clauses.last_mut(), sequel) {
            (_, Sequel::Effects(_)) if phrase.starts_line => false,
            (Some(Clause::Ability(ability)), sequel) => {
                sequel.join(&mut ability.effects, &mut ability.limit, Some(&mut ability.when))
            }
            (Some(Clause::Triggered(triggered)), sequel) => {
                let triggered = Arc::make_mut(triggered);
                sequel.join(&mut triggered.effects, &mut triggered.limit, None)
            }
            (
                Some(Clause::Unique | Clause::Attach(_) | Clause::Standing(_) | Clause::Keyword(_)) | None,
                _,
            ) => false,
        };
        self.open = Some(input.state.scope);
        is_joined
    }
}

impl Sequel {
    fn join(
        self,
        effects: &mut Vec<Effect>,
        limit: &mut Option<Limit>,
        when: Option<&mut Vec<Condition>>,
    ) -> bool {
        match self {
            Self::Effects(more) if effects.len() + more.len() > EFFECTS => return false,
            Self::Effects(more) => effects.extend(more),
            Self::Limit(given) => return limit.replace(given).is_none(),
            Self::When(more) => return when.map(|when| when.extend(more)).is_some(),
        }
        true
    }
}

/// Whether it is a keyword, which leaves `it` as it was.
fn is_plain(clause: &Clause) -> bool {
    matches!(clause, Clause::Unique | Clause::Keyword(_))
        || matches!(clause, Clause::Standing(standing) if standing.fixed_addition(Figure::Manage).is_some())
}

fn sequel(input: &mut Input<'_>) -> Parsed<Sequel> {
    longest(
        input,
        &[
            |input| abilities::limit(input).map(Sequel::Limit),
            |input| abilities::restriction(input).map(Sequel::When),
            |input| effects::effects(input).map(Sequel::Effects),
            |input| {
                say(
                    input,
                    "you can|may do|use this even if|when|while the|that|it? unit|target|card? be? engaged",
                )?;
                Ok(Sequel::Effects(Vec::new()))
            },
        ],
    )
}

fn sentence(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    has(input, "passive|constant|ongoing|aura :");
    let is_efficient = has(input, "efficient :|, / while|when|if efficient ,|:");
    let mut clauses = longest(
        input,
        &[
            |input| terminated(abilities::ability, end).parse_next(input),
            |input| terminated(conditional, end).parse_next(input),
        ],
    );
    if is_efficient && clauses.is_err() {
        triggers::enter(input, &Trigger::BecomesEfficient);
        let trigger = Trigger::BecomesEfficient;
        let once = |effects| {
            vec![Clause::Triggered(Arc::new(Triggered {
                when: Vec::new(),
                trigger: trigger.clone(),
                effects,
                limit: None,
            }))]
        };
        return effects::effects(input).map(once);
    }
    if is_efficient {
        clauses = under(&[Condition::Efficient], clauses?);
    }
    clauses
}

/// Puts conditions on what follows them. Unique and Attach are settled too early to have any.
fn under(conditions: &[Condition], mut clauses: Vec<Clause>) -> Parsed<Vec<Clause>> {
    for clause in &mut clauses {
        let when = match clause {
            Clause::Standing(standing) => &mut standing.when,
            Clause::Ability(ability) => &mut ability.when,
            Clause::Triggered(triggered) => &mut Arc::make_mut(triggered).when,
            Clause::Keyword(keyword) => {
                let given = Standing::on(Cards::The(Referent::This), Change::Has(keyword.clone()));
                *clause = Clause::Standing(Standing { when: conditions.into(), ..given });
                continue;
            }
            Clause::Unique | Clause::Attach(_) => return some(None),
        };
        when.splice(0..0, conditions.iter().cloned());
    }
    Ok(clauses)
}

fn conditional(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    longest(
        input,
        &[
            |input| terminated(unconditional, end).parse_next(input),
            |input| {
                let when = terminated(conditions::conditions, phrase(",|:?")).parse_next(input)?;
                require(!when.contains(&Condition::Done) && !when.contains(&Condition::Done.negated()))?;
                let clauses = alt((terminated(unconditional, end), resources_since)).parse_next(input)?;
                under(&when, clauses)
            },
        ],
    )
}

/// `If nobody attacked you since your last turn, put an extra resource here`: an extra resource is production.
fn resources_since(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    require(input.input.iter().any(|word| word.standard == "extra"))?;
    let Effect::Resources(Transfer { amount: Portion::Exactly(amount), from: None, to: Some(subject) }) =
        resources::resources(input)?
    else {
        return some(None);
    };
    require(subject == Affected::Cards(Cards::The(Referent::Home)))?;
    let change = Change::Figure(Adjustment::new(Figure::Production, Operation::Add(amount)));
    Ok(vec![Clause::Standing(Standing { when: Vec::new(), subject, change })])
}

fn unconditional(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    // A change to an event is not also a trigger after it, and standing text has no trigger.
    let whole =
        |rule: input::Rule<Vec<Clause>>| move |input: &mut Input<'_>| terminated(rule, end).parse_next(input);
    [
        list,
        triggered::replacement,
        triggered::free_repair,
        triggered::triggered,
        triggered::victims,
        triggered::retaliation,
        triggered::shield,
        triggered::equipped,
        list_and_trigger,
    ]
    .into_iter()
    .find_map(|rule| maybe(input, whole(rule)))
    .ok_or(winnow::error::EmptyError)
}

/// Keywords and standing text, with commas or `and` between them.
fn list(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let mut clauses = item(input)?;
    while let Some(more) = maybe(input, preceded(phrase(",|;? and|but / ,|;"), item)) {
        clauses.extend(more);
    }
    Ok(clauses)
}

/// `+3 damage, but takes 1 damage at the end of your turn`.
fn list_and_trigger(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let (standing, (), triggered) = (list, phrase(",|;? but / ;"), triggered::triggered).parse_next(input)?;
    Ok([standing, triggered].concat())
}

fn item(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    longest(
        input,
        &[
            |input| unique(input).map(|()| vec![Clause::Unique]),
            manage,
            attach,
            own_keyword,
            |input| Ok(standing::statement(input)?.into_iter().map(Clause::Standing).collect()),
            |input| {
                // These are true or allowed whatever happens, so they add nothing to run.
                let is_start = input.state.context.card.is_starting_building();
                let start = (phrase("this be your|a / "), phrase("starting building / command post"))
                    .verify(|_| is_start);
                let look = (effects::look, phrase("at any time / when you like|want / any time"));
                alt((start.void(), look.void(), phrase("nothing"))).map(|()| Vec::new()).parse_next(input)
            },
        ],
    )
}

fn unique(input: &mut Input<'_>) -> Parsed<()> {
    let own = |input: &mut Input<'_>| {
        alt((preceded(phrase("copy? of?"), referents::this), phrase("of these|them / copy?")))
            .parse_next(input)
    };
    alt((
        (referents::this, phrase("be unique")).void(),
        phrase("unique"),
        (
            phrase("you may|can only have|control 1 / you may|can have|control only 1"),
            own,
            phrase("in play / out / "),
            phrase("at a time / "),
        )
            .void(),
        (
            phrase("there can|may only be 1 / there can|may be only 1"),
            own,
            phrase("in your base / in play / "),
        )
            .void(),
        (phrase("only 1"), own, phrase("can|may be in play at? a? time?")).void(),
    ))
    .parse_next(input)
}

fn manage(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let keyword = preceded(phrase("manage cost? :?"), number);
    let spelt_out = |input: &mut Input<'_>| {
        say(input, "you? must? pay / you must feed|give|pay he|it|this")?;
        let cost = terminated(number, phrase("resource? for? it|this?")).parse_next(input)?;
        say(input, "during|in|at? each|your maintenance|manage step? ,? or / each turn ,? or")?;
        let dropped = zones::send(input)?;
        require(dropped == Effect::Send(None, Cards::The(Referent::This), Destination::Recycled))
            .map(|()| cost)
    };
    let cost = Amount::Fixed(alt((keyword, spelt_out)).parse_next(input)?);
    let change = Change::Figure(Adjustment::new(Figure::Manage, Operation::Add(cost)));
    Ok(vec![Clause::Standing(Standing::on(Cards::The(Referent::This), change))])
}

fn attach(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let is_keyword = has(input, "attach|equip");
    if !is_keyword {
        let on = if input.state.context.is_attachment || input.state.context.card.energy == 0 {
            "only? on top? of?"
        } else {
            "on top of"
        };
        (phrase("play|put"), referents::this, phrase(on)).parse_next(input)?;
    }
    let host = |input: &mut Input<'_>| {
        maybe(input, referents::this);
        has(input, ":? only? to? own?");
        let is_anyones = is_next(input, "any");
        let bare = |input: &mut Input<'_>| filters::filter(input).map(|(filter, _)| filter);
        let filter = alt((filters::kind_of_card, bare)).parse_next(input)?;
        require(
            filter.zone == Zone::Play && (input.input.is_empty() || is_next(input, ",|;|:|to|and|only")),
        )?;
        has(input, "only");
        Ok(if is_anyones { filter } else { filter.yours_by_default() })
    };
    let host = maybe(input, host);
    require(is_keyword || host.is_some())?;
    let host = host.unwrap_or_else(|| Filter::of(Noun::Card).with(Test::Yours));
    scope(input).name(Cards::The(Referent::Host), Some(&host));
    let gift = alt((preceded(phrase("to"), lasting::give), preceded(phrase(":"), standing::statement)));
    let gifts = maybe(input, gift).unwrap_or_default();
    Ok([Clause::Attach(host)].into_iter().chain(gifts.into_iter().map(Clause::Standing)).collect())
}

fn own_keyword(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let keyword = keywords::sentences(input)?;
    let Context { card, is_attachment, .. } = *input.state.context;
    if !keyword.clauses.iter().all(keywords::is_passive) {
        return Ok(keyword.clauses);
    }
    if !is_attachment {
        return Ok(vec![Clause::Keyword(keyword)]);
    }
    // An attachment that can stand alone may have the keyword itself.
    require(card.energy == 0)?;
    Ok(vec![Clause::Standing(Standing::on(Cards::The(Referent::Host), Change::Has(keyword)))])
}
