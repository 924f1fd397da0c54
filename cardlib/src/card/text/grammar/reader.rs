//! Reading a text's sentences in order, since a later one may go on from an earlier one.

use std::rc::Rc;

use winnow::Parser;
use winnow::combinator::{preceded, terminated};

use super::clauses::sentence;
use super::input::*;
use super::sequels::Sequel;
use super::{filters, instead, sequels};
use crate::card::text::bearing::{bears_on_play, is_rules_word};
use crate::card::text::footprint::Footprint;
use crate::card::text::outline::Phrase;
use crate::card::text::tree::*;
use crate::card::text::word::Word;
use crate::input::limits::SENTENCE_WORDS;

/// The clauses of one text so far, and what its next sentence may point back to.
#[derive(Debug, Clone)]
pub(in crate::card::text) struct Reader<'a> {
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
        // After `choose a unit`, the next sentence must be about that unit, whatever it calls it.
        let must_go_on = !phrase.starts_line && self.is_open() && last.iter().any(ends_in_choice);
        let is_read = phrase.words.len() <= SENTENCE_WORDS
            && !self.may_be_governed(phrase)
            && (self.narrows_attach(phrase)
                || !must_go_on && self.alone(words)
                || self.sequel(words, phrase.starts_line)
                || self.counts_on_itself(words)
                || self.replaces_bonus(words))
            && self.clauses[self.last_sentence..].iter().all(|clause| self.can_run(clause, must_go_on));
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

    /// Whether the engine can do with a clause what its words must mean.
    fn can_run(&self, clause: &Clause, follows_choice: bool) -> bool {
        let footprint = Footprint::of(clause);
        let never_stands = self.context.is_attachment && self.context.card.energy == 0;
        let ignores_choice =
            follows_choice && !ends_in_choice(clause) && !footprint.mentions(Referent::Chosen);
        !(footprint.counts_hidden || never_stands && fights_itself(clause) || ignores_choice)
    }

    /// Whether this sentence may belong with an earlier one, though it does not say so.
    fn may_be_governed(&self, phrase: &Phrase) -> bool {
        let is_conditional =
            |clause: &Clause| matches!(clause, Clause::Standing(standing) if !standing.when.is_empty());
        let goes_on = !phrase.starts_line
            && phrase.words.first().is_some_and(|word| word.standard == "it")
            && !says(&phrase.words, "if|while|when|unless");
        // After `Your units get +1 damage.`, `Vehicles only.` is no longer about what this card shoots.
        let narrows = !phrase.starts_line
            && phrase.words.len() <= 3
            && phrase.words.last().is_some_and(|word| word.standard == "only");
        let is_change = |clause: &Clause| matches!(clause, Clause::Standing(_)) && !is_plain(clause);
        let last = &self.clauses[self.last_sentence..];
        self.is_under_heading
            || goes_on && last.iter().any(is_conditional)
            || narrows && last.iter().any(is_change)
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
        let Ok(((hosts, _), (), ())) =
            (filters::filter, super::input::phrase("only"), end).parse_next(&mut input)
        else {
            return false;
        };
        self.clauses[self.last_sentence] = Clause::Attach(hosts.yours_by_default());
        true
    }

    /// Narrows a bare Attach to the one kind of host that the text goes on to name, as in `attached unit gets`.
    pub fn name_host(&mut self, phrases: &[Phrase]) {
        let is_open = |clause: &Clause| matches!(clause, Clause::Attach(hosts) if hosts.nouns == [Noun::Card] && hosts.has(&Test::Yours));
        let Some(at) = self.clauses.iter().position(is_open) else { return };
        let named = |words: &[Word]| {
            let mut input = self.input(words, Rc::default());
            let (noun, _) =
                preceded(phrase("attached|equipped|host"), filters::noun).parse_next(&mut input).ok()?;
            Some(if is_next(&input, "or") { Noun::Card } else { noun })
        };
        self.context.fuel.set(usize::MAX);
        let tails = phrases.iter().flat_map(|phrase| (0..phrase.words.len()).map(|at| &phrase.words[at..]));
        let mut nouns: Vec<_> = tails.filter_map(named).collect();
        nouns.dedup();
        if let ([Noun::Unit | Noun::Building | Noun::Type(_)], Clause::Attach(hosts)) =
            (&nouns[..], &mut self.clauses[at])
        {
            hosts.nouns = nouns;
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
        let is_counted = says(words, "for each");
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
    let is_one_word =
        |words: &[Word]| matches!(words, [word] if !is_rules_word(&word.standard) && !word.is_capitalised());
    let because = words
        .iter()
        .position(|word| word.standard == "because")
        .filter(|&at| at > 0 && (is_reason(&words[at + 1..]) || is_one_word(&words[at + 1..])));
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

/// Whether a clause has its own card shoot, move or be shot. On a mere attachment, the host must be meant.
/// `This gets +1 damage` is no such clause, since the first release runs it as being about the attachment.
fn fights_itself(clause: &Clause) -> bool {
    use Occurrence::*;
    const THIS: Cards = Cards::The(Referent::This);
    let is_own = |Standing { when: _, subject, change }: &Standing| {
        let figures = [Figure::DamageTaken, Figure::ShotDamageTaken, Figure::Shots];
        *subject == Affected::Cards(THIS)
            && (matches!(change, Change::Figure(adjustment) if figures.contains(&adjustment.figure))
                || matches!(change, Change::ShotFirst { by: _, before: _ } | Change::Splash(_, _)))
    };
    let changes_itself = |effects: &[Effect]| {
        Effect::flattened(effects)
            .into_iter()
            .any(|effect| matches!(effect, Effect::Lasting(standing, _) if is_own(standing)))
    };
    match clause {
        Clause::Standing(standing) => is_own(standing),
        Clause::Ability(ability) => changes_itself(&ability.effects),
        Clause::Triggered(triggered) => {
            let events = [Shoots, Hits, Damages, Destroys, IsShot, IsDamaged, Moves, Enters, Returns];
            changes_itself(&triggered.effects)
                || matches!(&triggered.trigger, Trigger::Card(cards, event, _) if *cards == THIS && events.contains(event))
        }
        Clause::Unique | Clause::Attach(_) | Clause::Keyword(_) => false,
    }
}

fn ends_in_choice(clause: &Clause) -> bool {
    matches!(clause.effects().last(), Some(Effect::Choose(Affected::Cards(_))))
}

fn bare_attach() -> Clause {
    Clause::Attach(Filter::of(Noun::Card).with(Test::Yours))
}

/// Whether it is a keyword, which leaves `it` as it was.
fn is_plain(clause: &Clause) -> bool {
    matches!(clause, Clause::Unique | Clause::Keyword(_))
        || matches!(clause, Clause::Standing(standing) if standing.fixed_addition(Figure::Manage).is_some())
}
