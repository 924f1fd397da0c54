//! A designer's keywords, read as the words that they stand for.

use std::rc::Rc;

use winnow::Parser;
use winnow::combinator::terminated;

use super::determiners::harmed;
use super::effects::{effects, remember};
use super::input::*;
use super::referents::quoted;
use crate::card::text::bearing::is_rules_word;
use crate::card::text::outline::{Phrase, phrases_of};
use crate::card::text::tree::{Affected, Cards, Clause, Effect, Keyword, Referent};
use crate::card::text::word::QUOTED;
use crate::input::limits::KEYWORD_DEPTH;

/// A keyword as one card uses it.
struct Mention {
    name: String,
    number: Option<u8>,
    means: Vec<Phrase>,
}

/// The keyword that stands for text which one card gives another in quotes.
const UNNAMED: &str = "Text";

/// `"When this dies, draw a card."`. Unlike a keyword's name in quotes, it has several words and no brackets after it.
fn quoted_text(input: &mut Input<'_>) -> Parsed<String> {
    let has_number = input.input.get(1).is_some_and(|word| word.number().is_some());
    word(input, |word| {
        let text = word.written.trim_matches(['"', '“', '”']);
        (word.standard == QUOTED && word.reminder.is_none() && !has_number && text.contains(' '))
            .then(|| text.to_owned())
    })
}

/// `Stun an enemy unit (it cannot shoot this clash)`: a verb of the designer's own, which its brackets explain.
pub(super) fn explained_verb(input: &mut Input<'_>) -> Parsed<Vec<Effect>> {
    let words = input.input;
    require(words.iter().any(|word| word.reminder.is_some()))?;
    word(input, |word| (!is_rules_word(&word.standard) && !word.is_inflected).then_some(()))?;
    let cards = harmed(input)?;
    let means = some(taken(words, input).iter().find_map(|word| word.reminder.as_ref()))?;
    let [Phrase { words: means, starts_line: _, span: _ }] = &phrases_of(means, "")[..] else {
        return some(None);
    };
    require(
        input.state.depth < KEYWORD_DEPTH
            && means.first().is_some_and(|word| ["it", "they"].contains(&&*word.standard)),
    )?;
    let is_named = matches!(cards, Cards::The(_));
    let choice = Effect::Choose(Affected::Cards(cards));
    remember(input, &choice);
    let mut inner =
        Input { input: means, state: State { depth: input.state.depth + 1, ..input.state.clone() } };
    let found = terminated(effects, end).parse_next(&mut inner)?;
    Ok((!is_named).then_some(choice).into_iter().chain(found).collect())
}

fn mention(input: &mut Input<'_>) -> Parsed<Mention> {
    let (context, words) = (input.state.context, input.input);
    if let Some(means) = maybe(input, quoted_text) {
        require(input.state.depth < KEYWORD_DEPTH)?;
        return Ok(Mention { name: UNNAMED.into(), number: None, means: phrases_of(&means, "") });
    }
    // In quotes and with its meaning in brackets, a keyword needs no set.
    let (name, definition) = match maybe(input, quoted) {
        Some(name) => (name, None),
        None => {
            let (definition, length) = some(context.set.vocabulary().keywords.at(words))?;
            advance(input, length);
            (definition.name.clone(), Some(definition))
        }
    };
    let number = maybe(input, number);
    let own = words[words.len() - input.input.len() - 1].reminder.clone();
    let own = own.filter(|_| definition.is_none_or(|definition| !definition.is_declared));
    let own = own.map(|means| {
        number.map_or(means.clone(), |number| crate::card::text::vocabulary::fill(&means, number))
    });
    let means = some(own.or_else(|| definition?.with_number(number)))?;
    context.fuel.set(some(context.fuel.get().checked_sub(means.len() * 4))?);
    require(input.state.depth < KEYWORD_DEPTH)?;
    Ok(Mention { name, number, means: phrases_of(&means, &context.card.name) })
}

/// A keyword that stands for whole sentences, and its clauses.
pub(super) fn sentences(input: &mut Input<'_>) -> Parsed<Keyword> {
    let Mention { name, number, means } = mention(input)?;
    let context = Context { is_attachment: false, ..input.state.context.clone() };
    let mut reader =
        super::reader::Reader::new(&context, input.state.depth + 1, Scope::about(Referent::This));
    let is_read = means.iter().all(|phrase| reader.sentence(phrase));
    input.state.context.fuel.set(context.fuel.get());
    require(is_read && !means.is_empty())?;
    Ok(Keyword { name, number, clauses: reader.clauses })
}

/// One that can be given to another card, and taken away.
pub(super) fn keyword(input: &mut Input<'_>) -> Parsed<Keyword> {
    let keyword = sentences(input)?;
    require(keyword.clauses.iter().all(is_passive)).map(|()| keyword)
}

pub(super) fn is_passive(clause: &Clause) -> bool {
    match clause {
        Clause::Standing(_) | Clause::Triggered(_) | Clause::Keyword(_) => true,
        Clause::Unique | Clause::Attach(_) | Clause::Ability(_) => false,
    }
}

/// A keyword that stands for a part of a sentence, such as a trigger or an effect.
pub(super) fn part<T>(input: &mut Input<'_>, rule: Rule<T>) -> Parsed<T> {
    let words: Vec<_> = mention(input)?.means.into_iter().map(|phrase| phrase.words).collect();
    let [words] = &words[..] else { return some(None) };
    let state = State { depth: input.state.depth + 1, ..input.state.clone() };
    let mut inner = Input { input: words, state };
    let value = rule(&mut inner)?;
    has(&mut inner, ",|:");
    end(&mut inner)?;
    input.state.scope = Rc::clone(&inner.state.scope);
    Ok(value)
}
