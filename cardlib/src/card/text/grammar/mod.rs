//! The grammar of card text: small rules that combine, over words in their standard spelling.
//!
//! A sentence is read only if a rule takes every word of it, and no other rule reads it differently.

mod abilities;
mod amounts;
mod arithmetic;
mod chance;
mod changes;
mod conditions;
mod determiners;
mod economy;
mod effects;
mod events;
mod filters;
mod implied_triggers;
mod input;
mod instead;
mod keywords;
mod lasting;
mod pattern;
mod permissions;
mod players;
mod referents;
mod replacements;
mod resources;
mod sequels;
mod shots;
mod standing;
mod states;
mod subjects;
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
use sequels::Sequel;
use winnow::Parser;
use winnow::combinator::{alt, preceded, terminated};

use super::footprint::Footprint;
use super::outline::Phrase;
use super::reach::bears_on_play;
use super::tree::*;
use super::word::Word;
use crate::card::Kind;
use crate::input::limits::SENTENCE_WORDS;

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
    /// Where the last sentence's clauses start. An unread sentence has none.
    last_sentence: usize,
    /// Whether a line has ended in a colon, and so may govern all those below it.
    is_under_heading: bool,
}

impl<'a> Reader<'a> {
    pub fn new(context: &'a Context<'a>, depth: u8, scope: Scope) -> Self {
        Self {
            context,
            depth,
            clauses: Vec::new(),
            scope,
            open: None,
            last_sentence: 0,
            is_under_heading: false,
        }
    }

    /// Whether the last sentence was part of an ability or a trigger.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Reads a sentence, and says whether that could be done.
    pub fn sentence(&mut self, phrase: &Phrase) -> bool {
        let (start, last) = (self.last_sentence, self.clauses[self.last_sentence..].to_vec());
        let words = without_reasons(&phrase.words);
        let is_read = phrase.words.len() <= SENTENCE_WORDS
            && !self.may_be_governed(phrase)
            && (self.narrows_attach(phrase)
                || self.alone(words)
                || self.sequel(words, phrase.starts_line)
                || self.counts_on_itself(words)
                || self.replaces_bonus(words))
            && !self.clauses[self.last_sentence..].iter().any(|clause| Footprint::of(clause).counts_hidden);
        if !is_read {
            self.clauses.truncate(start);
            self.clauses.extend(last);
            self.last_sentence = self.clauses.len();
            // Nothing can point back to words that were not understood. A bare keyword names no card.
            self.scope.it.take_if(|_| !phrase.is_bare_keyword());
            (self.scope.they, self.open) = (None, None);
            self.is_under_heading |= phrase.words.last().is_some_and(|word| word.standard == ":");
        }
        is_read
    }

    /// Whether an earlier condition or heading may be meant for this sentence too, though it does not say so.
    fn may_be_governed(&self, phrase: &Phrase) -> bool {
        let is_conditional =
            |clause: &Clause| matches!(clause, Clause::Standing(standing) if !standing.when.is_empty());
        let goes_on = !phrase.starts_line
            && phrase.words.first().is_some_and(|word| word.standard == "it")
            && !input::says(&phrase.words, "if|while|when|unless");
        self.is_under_heading || goes_on && self.clauses[self.last_sentence..].iter().any(is_conditional)
    }

    fn input<'w>(&self, words: &'w [Word], scope: Rc<Scope>) -> Input<'w>
    where
        'a: 'w,
    {
        Input { input: words, state: State { context: self.context, scope, depth: self.depth } }
    }

    /// Reads `Infantry only.` straight after `Attach.`
    fn narrows_attach(&mut self, phrase: &Phrase) -> bool {
        if self.clauses[self.last_sentence..] != [bare_attach()] {
            return false;
        }
        let mut input = self.input(&phrase.words, Rc::new(self.scope.clone()));
        let Ok(((hosts, _), (), ())) = (filters::filter, input::phrase("only"), end).parse_next(&mut input)
        else {
            return false;
        };
        self.clauses[self.last_sentence] = Clause::Attach(hosts.yours_by_default());
        true
    }

    /// Narrows a bare Attach to the one kind of host that the text goes on to name, as in `attached unit gets`.
    pub fn name_host(&mut self, phrases: &[Phrase]) {
        let Some(at) = self.clauses.iter().position(|clause| *clause == bare_attach()) else { return };
        let named = |words: &[Word]| {
            let mut input = self.input(words, Rc::default());
            let (noun, _) =
                preceded(phrase("attached|equipped"), filters::noun).parse_next(&mut input).ok()?;
            Some(if is_next(&input, "or") { Noun::Card } else { noun })
        };
        self.context.fuel.set(usize::MAX);
        let tails = phrases.iter().flat_map(|phrase| (0..phrase.words.len()).map(|at| &phrase.words[at..]));
        let mut nouns: Vec<_> = tails.filter_map(named).collect();
        nouns.dedup();
        if let Ok([noun @ (Noun::Unit | Noun::Building | Noun::Type(_))]) = <[_; 1]>::try_from(nouns) {
            self.clauses[at] = Clause::Attach(Filter::of(noun).with(Test::Yours));
        }
    }

    fn alone(&mut self, words: &[Word]) -> bool {
        let mut input = self.input(words, Rc::new(self.scope.clone()));
        let Ok(clauses) = terminated(sentence, end).parse_next(&mut input) else { return false };
        let scope = input.state.scope;
        let is_open = matches!(clauses.last(), Some(Clause::Ability(_) | Clause::Triggered(_)));
        if clauses.iter().any(|clause| matches!(clause, Clause::Attach(_))) {
            self.scope.name(Cards::The(Referent::Host), None);
            // A bare Attach is narrowed by a sentence that says to what.
            self.clauses.pop_if(|last| *last == bare_attach());
        } else if is_open || !clauses.iter().all(is_plain) {
            let is_own = |it: &Cards| [Referent::This, Referent::Host].map(Cards::The).contains(it);
            self.scope.it = scope.it.clone().filter(|it| !is_open && is_own(it));
        }
        self.scope.they = shared_subject(&clauses);
        (self.open, self.last_sentence) = (is_open.then_some(scope), self.clauses.len());
        self.clauses.extend(clauses);
        true
    }

    /// Reads `It gets +1 damage for each counter on it` after a trigger about this card. That is standing text.
    fn counts_on_itself(&mut self, words: &[Word]) -> bool {
        let own = Some(Cards::The(Referent::This));
        let is_counted = words.windows(2).any(|pair| pair[0].standard == "for" && pair[1].standard == "each");
        if !is_counted || self.open.as_ref().is_none_or(|open| open.it != own || open.counter.is_none()) {
            return false;
        }
        self.scope.it = own;
        self.alone(words)
    }

    /// Reads `While attacking, it gets +3 damage instead` after a plain bonus.
    fn replaces_bonus(&mut self, words: &[Word]) -> bool {
        let Some((last, rest)) = words.split_last() else { return false };
        let mut input = self.input(rest, Rc::new(self.scope.clone()));
        let other = (last.standard == "instead")
            .then(|| terminated(sentence, end).parse_next(&mut input).ok())
            .flatten();
        let Some(more) =
            other.and_then(|other| instead::increment(&self.clauses[self.last_sentence..], &other))
        else {
            return false;
        };
        self.clauses.push(Clause::Standing(more));
        true
    }

    /// Reads a sentence that goes on from the last one, and changes that one's clauses.
    fn sequel(&mut self, words: &[Word], starts_line: bool) -> bool {
        let earlier = self.open.as_deref().unwrap_or(&self.scope).clone();
        let mut input =
            self.input(words, Rc::new(Scope { doer: None, subject: None, until: None, ..earlier }));
        let Ok(sequel) = terminated(sequels::sequel, end).parse_next(&mut input) else { return false };
        if matches!(sequel, Sequel::Effects(_) | Sequel::OtherAmount(_)) && (starts_line || !self.is_open()) {
            return false;
        }
        self.open = self.open.take().map(|_| input.state.scope);
        let start = if sequel.is_about_attaching() { 0 } else { self.last_sentence };
        sequel.join(&mut self.clauses[start..])
    }
}

/// A sentence without the reason that it gives for its rule: `It is huge, so ...`, `... because it is huge`.
///
/// Words with a number, a permission or a condition in them may be a rule themselves, and stay.
fn without_reasons(words: &[Word]) -> &[Word] {
    const RULING: &str = "can cannot may must only if unless while when until instead";
    let is_ruling = |word: &Word| {
        word.standard.ends_with(|c: char| c.is_ascii_digit())
            || RULING.split(' ').any(|ruling| ruling == word.standard)
    };
    let is_reason = |words: &[Word]| words.len() > 1 && !words.iter().any(is_ruling);
    let because = words
        .iter()
        .position(|word| word.standard == "because")
        .filter(|&at| at > 0 && is_reason(&words[at + 1..]));
    let rule = &words[..because.map_or(words.len(), |at| at - usize::from(words[at - 1].standard == ","))];
    let so = rule.windows(2).position(|pair| pair[0].standard == "," && pair[1].standard == "so");
    let is_colour = |words: &[Word]| {
        is_reason(words) && !words.iter().any(|word| word.standard == ":" || bears_on_play(&word.standard))
    };
    so.filter(|&at| is_colour(&rule[..at]) && rule.get(at + 2).is_some_and(|word| word.standard != "long"))
        .map_or(rule, |at| &rule[at + 2..])
}

/// The cards that a sentence was about, if it named no others and had no condition. `They` can only be those.
fn shared_subject(clauses: &[Clause]) -> Option<Cards> {
    let [Clause::Standing(Standing { when, subject: Affected::Cards(cards @ Cards::Each(_)), change })] =
        clauses
    else {
        return None;
    };
    let is_fixed = Footprint::of_change(change).reads.is_empty() && change.filters().next().is_none();
    (when.is_empty() && is_fixed).then(|| cards.clone())
}

fn bare_attach() -> Clause {
    Clause::Attach(Filter::of(Noun::Card).with(Test::Yours))
}

/// Whether it is a keyword, which leaves `it` as it was.
fn is_plain(clause: &Clause) -> bool {
    matches!(clause, Clause::Unique | Clause::Keyword(_))
        || matches!(clause, Clause::Standing(standing) if standing.fixed_addition(Figure::Manage).is_some())
}

fn sentence(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    has(input, "passive|constant|ongoing|aura :");
    if let Some(on_deck) = maybe(input, on_deck) {
        return Ok(vec![Clause::Standing(on_deck)]);
    }
    let is_named = input::ability_name(input);
    let is_efficient = has(input, "efficient :|, / while|when|if efficient ,|:");
    let is_named = is_named || input::ability_name(input);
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
    // Nobody names a bonus that always holds, so in `Alone: +2 damage` the name must be its condition.
    clauses.and_then(|clauses| require(!(is_named && clauses.iter().any(is_flat_bonus))).map(|()| clauses))
}

/// Whether it does no more than a different printed figure would.
fn is_flat_bonus(clause: &Clause) -> bool {
    let Clause::Standing(Standing { when, subject, change: Change::Figure(adjustment) }) = clause else {
        return false;
    };
    when.is_empty()
        && *subject == Affected::Cards(Cards::The(Referent::This))
        && Counter::FIGURES.contains(&adjustment.figure)
        && adjustment.against.is_none()
        && matches!(adjustment.operation, Operation::Add(Amount::Fixed(_)) | Operation::Multiply(_))
}

/// `While this is on deck, it has no manage cost`.
fn on_deck(input: &mut Input<'_>) -> Parsed<Standing> {
    let spelt_out = (phrase("while|when|if"), alt((referents::this, phrase("it"))), phrase("be on deck ,"));
    alt((phrase("on deck : / while on deck ,|:"), spelt_out.void())).parse_next(input)?;
    terminated(standing::manage_on_deck, end).parse_next(input)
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
            |input| {
                // `Attacking: +1 damage`. `Damaged:` could be a trigger.
                require(is_next(input, "attacking|defending|guarded|unguarded|alone :"))?;
                let card = referents::one(standing::implied(input))?;
                let (state, (), clauses) =
                    (states::state, phrase(":"), terminated(list, end)).parse_next(input)?;
                under(&[Condition::Is(card, state)], clauses)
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
        replacements::replacement,
        replacements::free_repair,
        triggered::triggered,
        implied_triggers::victims,
        implied_triggers::retaliation,
        implied_triggers::shield,
        implied_triggers::equipped,
        implied_triggers::revenge,
        implied_triggers::passing,
        implied_triggers::further_cost,
        list_and_trigger,
        equipped_and_list,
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

/// `Comes into play with 4 resources, but does not produce`.
fn equipped_and_list(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let (arrival, (), standing) =
        (implied_triggers::equipped, phrase(",? and|but"), list).parse_next(input)?;
    Ok([arrival, standing].concat())
}

fn item(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    longest(
        input,
        &[
            |input| unique(input).map(|()| vec![Clause::Unique]),
            manage,
            attach,
            own_keyword,
            gift,
            |input| Ok(standing::statement(input)?.into_iter().map(Clause::Standing).collect()),
            |input| {
                // These are true or allowed whatever happens, so they add nothing to run.
                let is_start = input.state.context.card.is_starting_building();
                let start = (phrase("this be your|a / "), phrase("starting building / command post"))
                    .verify(|_| is_start);
                let look = (effects::look, phrase("at any time / when you like|want / any time"));
                alt((
                    start.void(),
                    look.void(),
                    phrase("nothing / your? opponent play with their hand revealed"),
                    outlives_host,
                ))
                .map(|()| Vec::new())
                .parse_next(input)
            },
        ],
    )
}

fn unique(input: &mut Input<'_>) -> Parsed<()> {
    let own = |input: &mut Input<'_>| {
        let name = &input.state.context.card.name;
        let quoted = referents::quoted.verify(|quoted: &String| quoted == name).void();
        alt((preceded(phrase("copy? of?"), alt((referents::this, quoted))), phrase("of these|them / copy?")))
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
        (phrase("only 1"), own, phrase("can|may be in play at? a? time? / in play at? a? time? / at a time"))
            .void(),
    ))
    .parse_next(input)
}

fn manage(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let keyword = preceded(phrase("manage cost? :?"), number);
    let spelt_out = |input: &mut Input<'_>| {
        say(input, "you? must? pay / you must feed|give|pay he|it|this")?;
        let cost = terminated(number, phrase("resource? for? it|this?")).parse_next(input)?;
        say(input, "during|in|at? each|your of? your? maintenance|manage step? / each turn")?;
        if maybe(input, (phrase("in? order? to keep"), alt((referents::this, phrase("it"))))).is_some()
            && !is_next(input, ",? or")
        {
            return Ok(cost);
        }
        say(input, ",? or")?;
        let dropped = zones::send(input)?;
        require(dropped == Effect::Send(None, Cards::The(Referent::This), Destination::Recycled))
            .map(|()| cost)
    };
    let cost = Amount::Fixed(alt((keyword, spelt_out)).parse_next(input)?);
    let change = Change::Figure(Adjustment::new(Figure::Manage, Operation::Add(cost)));
    Ok(vec![Clause::Standing(Standing::on(Cards::The(Referent::This), change))])
}

fn attach(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    let is_keyword = has(
        input,
        "you? can|may? attach|equip / this card? can|may|must only? be attached / can|may|must? only? be attached",
    );
    if !is_keyword {
        (phrase("play|put|stick|strap"), referents::this, phrase("only? on top? of?")).parse_next(input)?;
    }
    let host = |input: &mut Input<'_>| {
        maybe(input, alt((referents::this, phrase("it"))));
        has(input, ":? only? to?");
        let is_anyones = is_next(input, "any");
        let bare = |input: &mut Input<'_>| filters::filter(input).map(|(filter, _)| filter);
        let filter = alt((determiners::kind_of_card, bare)).parse_next(input)?;
        require(
            filter.zone == Zone::Play && (input.input.is_empty() || is_next(input, ",|;|:|to|and|only|for")),
        )?;
        has(input, "only");
        Ok(if is_anyones { filter } else { filter.yours_by_default() })
    };
    let host = maybe(input, host);
    require(is_keyword || host.is_some())?;
    if host.is_none()
        && let Some(given) = maybe(input, preceded(phrase(":"), gift))
    {
        return Ok(given);
    }
    let host = host.unwrap_or_else(|| Filter::of(Noun::Card).with(Test::Yours));
    scope(input).name(Cards::The(Referent::Host), Some(&host));
    let bought_for = |input: &mut Input<'_>| lasting::gifts(input, &Cards::The(Referent::Host));
    let gift = alt((
        preceded(phrase("to"), lasting::give),
        preceded(phrase("for"), bought_for),
        preceded(phrase("to"), standing::statement),
        preceded(phrase(":"), standing::statement),
    ));
    let gifts = maybe(input, gift).unwrap_or_default();
    Ok([Clause::Attach(host)].into_iter().chain(gifts.into_iter().map(Clause::Standing)).collect())
}

/// `Give a unit +1 damage`, on an Attach card: the unit is the one that it is played on.
fn gift(input: &mut Input<'_>) -> Parsed<Vec<Clause>> {
    require(input.state.context.is_attachment && has(input, "give") && is_next(input, "a"))?;
    let host = determiners::kind_of_card(input)?.yours_by_default();
    let gifts = lasting::gifts(input, &Cards::The(Referent::Host))?;
    Ok([Clause::Attach(host)].into_iter().chain(gifts.into_iter().map(Clause::Standing)).collect())
}

/// `When that unit is destroyed, this stays in play as a unit`, which the rules say of any attachment with energy.
fn outlives_host(input: &mut Input<'_>) -> Parsed<()> {
    let Context { card, is_attachment, .. } = *input.state.context;
    require(is_attachment && card.energy > 0 && card.kind == Kind::Unit)?;
    let host = preceded(phrase("when|if"), referents::single).parse_next(input)?;
    require(host == Referent::Host && has(input, "be destroyed ,? / die ,? / leave play ,?"))?;

    referents::this(input)?;
    has(input, "become unattached and");
    say(input, "be in play|your base? as a unit / be in play / be considered a unit / become a unit")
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
