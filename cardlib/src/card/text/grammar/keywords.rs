//! A designer's keywords, read as the words that they stand for.

use std::rc::Rc;

use super::input::*;
use super::referents::quoted;
use crate::card::text::outline::{Phrase, phrases_of};
use crate::card::text::tree::{Clause, Keyword, Referent};
use crate::input::limits::KEYWORD_DEPTH;

/// A keyword as one card uses it.
struct Mention {
    name: String,
    number: Option<u8>,
    means: Vec<Phrase>,
}

fn mention(input: &mut Input<'_>) -> Parsed<Mention> {
    let (context, words) = (input.state.context, input.input);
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
    let mut reader = super::Reader::new(&context, input.state.depth + 1, Scope::about(Referent::This));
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
