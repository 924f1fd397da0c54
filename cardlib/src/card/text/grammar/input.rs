//! What every rule of the grammar reads from, and the few ways in which rules combine.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use winnow::combinator::eof;
use winnow::error::EmptyError;
use winnow::{Parser, Stateful};

use super::pattern::length;
use crate::card::text::tree::{Cards, Counter, Filter, Noun, Players, Referent, Test, Until};
use crate::card::text::word::Word;
use crate::card::{Card, CardSet, Kind};

pub(super) type Input<'a> = Stateful<&'a [Word], State<'a>>;
pub(super) type Parsed<T> = winnow::Result<T, EmptyError>;
pub(super) type Rule<T> = fn(&mut Input<'_>) -> Parsed<T>;

#[derive(Debug, Clone)]
pub(super) struct State<'a> {
    pub context: &'a Context<'a>,
    pub scope: Rc<Scope>,
    /// How many keywords' definitions this is inside.
    pub depth: u8,
}

/// The card that is being read.
#[derive(Debug, Clone)]
pub(in crate::card::text) struct Context<'a> {
    pub set: &'a CardSet,
    pub card: &'a Card,
    /// The words of its name.
    pub name: &'a [Word],
    pub is_attachment: bool,
    /// Whether its text calls it `he` or `she`, so that `it` is some other card.
    pub is_personal: bool,
    /// Phrases that may still be tried. It keeps the time in proportion to the text's length.
    pub fuel: Cell<usize>,
    /// Where the furthest word that has been read ends.
    pub reached: Cell<usize>,
    /// The descriptions of cards that have been tried in this sentence, since most rules open with one.
    pub described: RefCell<Vec<Described>>,
}

/// What came of reading cards at some place, in some scope.
#[derive(Debug, Clone)]
pub(in crate::card::text) struct Described {
    /// Where the first word starts, and how many words there were from it on.
    pub(super) place: (usize, usize),
    pub(super) scope: Rc<Scope>,
    /// The cards, how many words they took, and the scope after them.
    pub(super) found: Option<(Cards, usize, Rc<Scope>)>,
}

/// What the words so far have given later words to point back to.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(in crate::card::text) struct Scope {
    pub it: Option<Cards>,
    /// The several cards that a condition has counted, or that the last sentence was about.
    pub they: Option<Cards>,
    /// `it` could also be this card, so it is read only where it is harmed.
    pub is_doubtful: bool,
    /// `it` could also be a second card, so it is read only where something is done to it.
    pub has_rival: bool,
    /// What a bare `adjacent` or `in the same space` is measured from.
    pub anchor: Anchor,
    /// For `that unit` and `that building`, latest last.
    pub named: Vec<(Cards, Option<Kind>)>,
    pub player: Option<Players>,
    /// Whether another player is acting, so that `their` is theirs.
    pub has_actor: bool,
    /// The other player who did the sentence's last verb, and whether that verb was inflected.
    pub doer: Option<(Players, bool)>,
    /// The cards that were the subject of the sentence's last verb, and so of a next one that has none.
    pub subject: Option<Referent>,
    /// Whether the cards of a standing sentence are in the plural, so that `it` is none of them.
    pub is_plural: bool,
    /// The end that the sentence opened with, which holds for all its changes.
    pub until: Option<Until>,
    /// Whether a limit has said `during your turn`, which is a condition too.
    pub is_own_turn: bool,
    /// Whether a change is being read as an effect, in which `a unit` is one that is picked.
    pub may_pick: bool,
    /// Whether an earlier change had an end, which could be meant for a later one too.
    pub has_temporary_change: bool,
    /// Whether a trigger waits for something to happen to a card.
    pub has_event: bool,
    /// Whether the event's card is an enemy's.
    pub has_enemy_subject: bool,
    /// The card that is out of play by now.
    pub gone: Option<Referent>,
    /// Whether that card has been put on deck.
    pub is_on_deck: bool,
    /// Whether the cards that were last picked are an enemy's.
    pub has_picked_enemy: bool,
    /// Whether the trigger is damage, which `that much` then counts.
    pub has_damage: bool,
    /// Whether resources have been named, so that `you gain 1` is one of them.
    pub has_resources: bool,
    /// The counters that `remove them` means.
    pub counter: Option<Counter>,
    /// Whether the trigger says `would`, so that what follows changes the event.
    pub is_prospective: bool,
    /// Whether the trigger is damage to a card, which may yet be redirected or prevented.
    pub may_redirect: bool,
    /// Whether the trigger is a shot at a card, which `deal 1 damage back` answers.
    pub is_shot_at: bool,
    /// The sides of the die that has been rolled, if one has.
    pub die: Option<u8>,
    /// Whether hidden cards have been shown, so that `a card` could be one of those.
    pub has_looked: bool,
    /// Whether the sentence has not yet said when, so that `at the end of the turn` is its trigger.
    pub is_untimed: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::card::text) enum Anchor {
    #[default]
    This,
    /// The card that has just been hit.
    Target(Referent),
    /// This card, or some other.
    Unclear,
}

impl Scope {
    pub fn about(card: Referent) -> Self {
        Self { it: Some(Cards::The(card)), ..Self::default() }
    }

    /// Lets `it` and `that unit` mean these cards, which fit `filter`.
    pub fn name(&mut self, cards: Cards, filter: Option<&Filter>) {
        if cards == Cards::The(Referent::Chosen) {
            self.gone.take_if(|gone| *gone == Referent::Chosen);
            self.has_picked_enemy = filter.is_some_and(|filter| filter.has(&Test::Enemy));
            self.anchor =
                if self.has_picked_enemy { Anchor::Target(Referent::Chosen) } else { Anchor::Unclear };
        }
        if cards != Cards::The(Referent::This) {
            self.named.retain(|(earlier, _)| *earlier != cards);
            self.named.push((cards.clone(), filter.and_then(kind_of)));
        }
        (self.it, self.is_doubtful, self.has_rival) = (Some(cards), false, false);
    }
}

pub(super) fn kind_of(filter: &Filter) -> Option<Kind> {
    let is_unit = |noun: &Noun| ![Noun::Card, Noun::Building, Noun::Attachment].contains(noun);
    if filter.is_of_buildings() {
        Some(Kind::Building)
    } else {
        filter.nouns.iter().all(is_unit).then_some(Kind::Unit)
    }
}

pub(super) fn scope<'i>(input: &'i mut Input<'_>) -> &'i mut Scope {
    Rc::make_mut(&mut input.state.scope)
}

pub(super) fn require(holds: bool) -> Parsed<()> {
    if holds { Ok(()) } else { Err(EmptyError) }
}

pub(super) fn some<T>(value: Option<T>) -> Parsed<T> {
    value.ok_or(EmptyError)
}

/// The words that have been taken since `words` were next.
pub(super) fn taken<'w>(words: &'w [Word], input: &Input<'_>) -> &'w [Word] {
    &words[..words.len() - input.input.len()]
}

/// Whether a pattern fits anywhere among the words.
pub(super) fn says(words: &[Word], pattern: &'static str) -> bool {
    (0..words.len()).any(|at| length(pattern, &words[at..]).is_some())
}

/// Takes the words of a [pattern](super::pattern).
pub(super) fn say(input: &mut Input<'_>, pattern: &'static str) -> Parsed<()> {
    let fuel = &input.state.context.fuel;
    fuel.set(some(fuel.get().checked_sub(1))?);
    advance(input, some(length(pattern, input.input))?);
    Ok(())
}

pub(super) fn advance(input: &mut Input<'_>, words: usize) {
    let (taken, rest) = input.input.split_at(words.min(input.input.len()));
    if let Some(last) = taken.last().filter(|_| input.state.depth == 0) {
        input.state.context.reached.update(|reached| reached.max(last.span.end));
    }
    input.input = rest;
}

/// [`say`], as a parser to combine.
pub(super) fn phrase<'a>(pattern: &'static str) -> impl Parser<Input<'a>, (), EmptyError> {
    move |input: &mut Input<'a>| say(input, pattern)
}

/// Takes a pattern if it is next.
pub(super) fn has(input: &mut Input<'_>, pattern: &'static str) -> bool {
    say(input, pattern).is_ok()
}

pub(super) fn is_next(input: &Input<'_>, pattern: &'static str) -> bool {
    length(pattern, input.input).is_some()
}

/// Like winnow's `opt`, but a failure also takes back what it did to the scope.
pub(super) fn maybe<'a, T>(
    input: &mut Input<'a>,
    mut rule: impl Parser<Input<'a>, T, EmptyError>,
) -> Option<T> {
    let mut tried = input.clone();
    let value = rule.parse_next(&mut tried).ok()?;
    *input = tried;
    Some(value)
}

/// The value of the longest pattern that fits.
pub(super) fn table<T: Clone>(input: &mut Input<'_>, rows: &[(&'static str, T)]) -> Parsed<T> {
    let fitting = rows.iter().rev().filter_map(|row| Some((length(row.0, input.input)?, row)));
    let (_, (pattern, value)) = some(fitting.max_by_key(|(length, _)| *length))?;
    say(input, pattern).map(|()| value.clone())
}

/// What the rule that takes the most words reads. If two read the same words differently, neither counts.
pub(super) fn longest<T: PartialEq>(input: &mut Input<'_>, rules: &[Rule<T>]) -> Parsed<T> {
    let (mut best, mut is_ambiguous) = (None::<(Input<'_>, T)>, false);
    for rule in rules {
        let mut tried = input.clone();
        let Ok(value) = rule(&mut tried) else { continue };
        match &best {
            Some((rest, _)) if rest.input.len() < tried.input.len() => {}
            Some((rest, other)) if rest.input.len() == tried.input.len() => is_ambiguous |= *other != value,
            _ => (best, is_ambiguous) = (Some((tried, value)), false),
        }
    }
    let (rest, value) = some(best.filter(|_| !is_ambiguous))?;
    *input = rest;
    Ok(value)
}

/// Takes the name of an ability, if that is next.
pub(super) fn ability_name(input: &mut Input<'_>) -> bool {
    let set = input.state.context.set;
    let length =
        set.vocabulary().ability_name(input.input, set.cards()).filter(|_| !is_next(input, "response :"));
    advance(input, length.unwrap_or(0));
    length.is_some()
}

pub(super) fn end(input: &mut Input<'_>) -> Parsed<()> {
    eof.void().parse_next(input)
}

/// Takes one word, if `read` makes something of it.
pub(super) fn word<T>(input: &mut Input<'_>, read: impl Fn(&Word) -> Option<T>) -> Parsed<T> {
    let value = some(input.input.first().and_then(read))?;
    advance(input, 1);
    Ok(value)
}

pub(super) fn number(input: &mut Input<'_>) -> Parsed<u8> {
    word(input, Word::number)
}

/// A number, or `a` for 1.
pub(super) fn how_many(input: &mut Input<'_>) -> Parsed<u8> {
    if has(input, "a single?") { Ok(1) } else { number(input) }
}

pub(super) fn signed(input: &mut Input<'_>) -> Parsed<i8> {
    word(input, Word::signed)
}

pub(super) fn is_signed(input: &Input<'_>) -> bool {
    input.input.first().is_some_and(|word| word.signed().is_some())
}

/// Whether the next word is a plural, or a verb in the third person.
pub(super) fn is_inflected(input: &Input<'_>) -> bool {
    input.input.first().is_some_and(|word| word.is_inflected)
}
