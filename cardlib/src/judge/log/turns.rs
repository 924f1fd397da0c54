//! The lines of a turn, in the notation.

use std::sync::LazyLock;

use super::phrases::{parts, require, side};
use super::reader::{Read, Reader};
use super::short_names::Sought;
use super::words::{HEADER_WORDS, VERBS, Word, any_verb, verb_words};
use super::{Entering, Mention, Spot, Statement};
use crate::game::{Act, Cycled, Outcome, Seat, Side, Step, Verb};
use crate::input::{Cursor, nearest};
use crate::notation::ORDINALS;
use crate::report::Diagnostic;

const STEPS: [(&str, Step); 6] = [
    ("manage", Step::Manage),
    ("cycle", Step::Cycle),
    ("repair", Step::Repair),
    ("move", Step::Move),
    ("sell", Step::Sell),
    ("option", Step::Option),
];

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Paying,
    Gaining,
    Draw,
    Drop,
    At,
    On,
    Targets,
    Ordinal(usize),
}

const PAYING: (&str, Part) = ("paying", Part::Paying);
const DRAW: (&str, Part) = ("draw", Part::Draw);
const SYNONYMS: [(&str, Part); 7] = [
    ("pay", Part::Paying),
    ("paid", Part::Paying),
    ("drew", Part::Draw),
    ("drawing", Part::Draw),
    ("dropped", Part::Drop),
    ("dropping", Part::Drop),
    ("gain", Part::Gaining),
];
static OF_USE: LazyLock<Vec<(&str, Part)>> = LazyLock::new(|| {
    let ordinals = ORDINALS.iter().enumerate().map(|(at, word)| (*word, Part::Ordinal(at)));
    [PAYING, DRAW, ("on", Part::Targets)].into_iter().chain(ordinals).collect()
});

pub(super) fn is_turn(mut line: Cursor<'_>) -> bool {
    line.keyword("turn")
}

/// Takes `on deck` or `on-deck`, the rulebook's spellings of `ondeck`.
pub(super) fn on_deck(line: &mut Cursor<'_>) -> bool {
    let mut after = *line;
    let found = after.keyword("on-deck") || after.keyword("on") && after.keyword("deck");
    found.then(|| *line = after).is_some()
}

/// Reads one line, and says whose it is. For `because CARD: ACTION`, that is the action, and the card.
pub(super) fn read(
    mut line: Cursor<'_>,
    reader: &mut Reader<'_>,
    active: Option<Seat>,
    has_begun: bool,
) -> Read<(Seat, Statement, Option<Mention>)> {
    let (whole, line) = (line, &mut line);
    let speaker = reader.speaker(line);
    let word = line.verb(&VERBS).or_else(|| {
        let maneuver = line.verb(&[("manoeuvre", Verb::Maneuver), ("manoeuver", Verb::Maneuver)]);
        maneuver.or_else(|| on_deck(line).then_some(Verb::OnDeck)).map(Word::Does)
    });
    let word = word.ok_or_else(|| unknown_verb(line, reader, has_begun))?;
    read_after(word, whole, line, reader, speaker.or(active), has_begun)
}

/// Reads what follows the first word of a line. `seat` is whose the line is, unless it says otherwise.
pub(super) fn read_after(
    word: Word,
    whole: Cursor<'_>,
    line: &mut Cursor<'_>,
    reader: &mut Reader<'_>,
    mut seat: Option<Seat>,
    has_begun: bool,
) -> Read<(Seat, Statement, Option<Mention>)> {
    line.mark(':');
    let statement = match word {
        Word::Does(Verb::Turn) => {
            seat = Some(reader.player(line)?);
            line.mark(':');
            Statement::Turn { from: first_step(line, has_begun)? }
        }
        Word::Does(verb) => action(verb, line, reader)?,
        Word::Trigger | Word::Decline => {
            let (card, mut more, is_declined) =
                (reader.mention(line)?, Optional::default(), word == Word::Decline);
            more.read(line, reader, if is_declined { &[] } else { &[PAYING, DRAW, ("on", Part::Targets)] })?;
            Statement::Trigger { card, is_declined, on: more.targets, draw: more.draw, pay: more.shares }
        }
        Word::Expect => Statement::Expect(reader.fact(line, true)?),
        Word::Because => {
            let card = reader.mention(line)?;
            if !line.mark(':') {
                return Err(line
                    .expected("`:`")
                    .hint("write `because CARD: FACT` or `because CARD: ACTION`"));
            }
            let (rest, mut verb) = (*line, *line);
            reader.speaker(&mut verb);
            let is_action = matches!(verb.verb(&VERBS), Some(Word::Does(_))) || on_deck(&mut verb);
            match reader.fact(line, false).and_then(|fact| line.finish().map(|()| fact)) {
                Err(_) if is_action => {
                    return read(rest, reader, seat, has_begun)
                        .map(|(seat, statement, _)| (seat, statement, Some(card)));
                }
                fact => Statement::Because { card, fact: fact? },
            }
        }
        Word::Result if !reader.is_player(*line) && line.keyword("draw") => Statement::Result(Outcome::Draw),
        Word::Result => {
            let winner = reader.player(line)?;
            line.verb(&[("win", ())]);
            Statement::Result(Outcome::Win(winner))
        }
    };
    line.finish()?;
    // Before the first turn nobody is active, but these lines need no player.
    let is_nobodys = matches!(statement, Statement::Result(_) | Statement::AgreeDraw);
    let owner = if let Statement::Expect(fact) = statement {
        fact.card().map(|card| card.owner.unwrap_or(Seat(0)))
    } else {
        None
    };
    let may_be_early =
        is_nobodys || matches!(statement, Statement::Turn { .. } | Statement::Concede | Statement::Expect(_));
    match seat.or(owner).or(is_nobodys.then_some(Seat(0))) {
        Some(seat) if has_begun || may_be_early => Ok((seat, statement, None)),
        _ => Err(before_any_turn(whole)),
    }
}

pub(super) fn before_any_turn(line: Cursor<'_>) -> Diagnostic {
    let fault = Diagnostic::error("no turn has begun, so this line belongs to nobody");
    fault.at(line.place()).hint("put `turn NAME` above it")
}

pub(super) fn first_step(line: &mut Cursor<'_>, has_begun: bool) -> Read<Step> {
    let from = *line;
    if !line.keyword("from") {
        return Ok(Step::Produce);
    }
    let expected = "`manage`, `cycle`, `repair`, `move`, `sell` or `option`";
    let step = line.one_of(&STEPS).ok_or_else(|| line.expected_among(expected, &STEPS))?;
    if has_begun {
        let fault = Diagnostic::error("only the first turn of a log can start part of the way through");
        return Err(fault
            .at(from.place())
            .hint("steps that are not written still happen, so leave this out"));
    }
    Ok(step)
}

pub(super) fn unknown_verb(line: &Cursor<'_>, reader: &Reader<'_>, has_begun: bool) -> Diagnostic {
    if reader.is_quiet {
        return line.expected("an action");
    }
    let (word, mut after) = (line.peek(), *line);
    after.label();
    if has_begun && ({ *line }.one_of(&HEADER_WORDS).is_some() || word.eq_ignore_ascii_case("rout")) {
        let fault = Diagnostic::error(format!("a `{word}` line belongs above the first turn"));
        return fault.at(line.place()).hint("a log holds one game");
    }
    if after.mark(':') && any_verb(&mut after).is_some() {
        return reader.player(&mut { *line }).err().unwrap_or_else(|| line.expected("an action"));
    }
    let header = HEADER_WORDS.iter().map(|(word, _)| *word).filter(|_| !has_begun);
    let near = nearest(word, verb_words().chain(header));
    let fault = line.expected(if has_begun { "an action" } else { "a line of the header, or `turn`" });
    fault.suggesting(near)
}

fn action(verb: Verb, line: &mut Cursor<'_>, reader: &mut Reader<'_>) -> Read<Statement> {
    let mut more = Optional::default();
    Ok(match verb {
        Verb::Manage => {
            more.read(line, reader, &[("drop", Part::Drop), PAYING])?;
            Statement::Manage { drop: more.drop, pay: more.shares }
        }
        Verb::Cycle => {
            let is_draw = |line: Cursor<'_>| { line }.verb(&[DRAW]).is_some() && !reader.starts_card(line);
            if is_draw(*line) && line.verb(&[DRAW]).is_some() {
                more.draw = Some(Optional::drawn(line, reader)?);
            }
            let cards = cycled(line, reader)?;
            more.read(line, reader, if more.draw.is_none() { &[DRAW] } else { &[] })?;
            Statement::Cycle { cards, draw: more.draw }
        }
        Verb::Repair => {
            let card = reader.mention(line)?;
            more.read(line, reader, &[PAYING])?;
            Statement::Repair { card, pay: more.shares }
        }
        Verb::Move => {
            let (unit, (from, to)) = (reader.mention(line)?, route(line, reader)?);
            Statement::Move { unit, from, to }
        }
        Verb::Sell => {
            let card = reader.mention(line)?;
            more.read(line, reader, &[("gaining", Part::Gaining)])?;
            Statement::Sell { card, gain: more.shares }
        }
        Verb::Buy => {
            let card = reader.card(line, Sought::ToBuy)?;
            let rest = *line;
            more.read(line, reader, &[("at", Part::At), PAYING, ("on", Part::On)])?;
            if more.at.is_some() && more.on.is_some() {
                return Err(Diagnostic::error("a card arrives `at` a place or `on` a card, not both")
                    .at(rest.place()));
            }
            Statement::Buy { card, at: more.at, on: more.on, pay: more.shares }
        }
        Verb::OnDeck => Statement::OnDeck { cards: reader.cards(line)?, draw: draw(line, reader)? },
        Verb::Maneuver => {
            let units = reader.mentions(line)?;
            if line.one_of(&[("at", ()), ("against", ()), ("towards", ())]).is_none() {
                require(line, "to")?;
            }
            Statement::Maneuver { units, to: base(line, reader)? }
        }
        Verb::Clash => base(line, reader).and_then(|base| clash(base, line, reader))?,
        Verb::Intercept => Statement::Intercept {
            enemy: reader.player(line)?,
            with: require(line, "with").and_then(|()| reader.mentions(line))?,
        },
        Verb::Choose => {
            const ACTS: [(&str, Act); 2] = [("fire", Act::WillFire), ("move", Act::WillMove)];
            let act = line.one_of(&ACTS).ok_or_else(|| line.expected_among("`fire` or `move`", &ACTS))?;
            Statement::Choose { act, cards: reader.mentions(line)? }
        }
        Verb::Fire => Statement::Fire {
            shooter: reader.mention(line)?,
            target: require(line, "at").and_then(|()| reader.mention(line))?,
        },
        Verb::Retreat => Statement::Retreat {
            unit: reader.mention(line)?,
            to: require(line, "to").and_then(|()| side(line))?,
        },
        Verb::Use => {
            let card = reader.mention(line)?;
            more.read(line, reader, &OF_USE)?;
            let Optional { shares: pay, draw, ability, targets: on, .. } = more;
            // Players say that they use a card whose trigger they take up.
            if reader.has_only_triggers(card.card) && ability.is_none() {
                Statement::Trigger { card, is_declined: false, on, draw, pay }
            } else {
                Statement::Use { card, ability, on, draw, pay }
            }
        }
        Verb::AgreeDraw => require(line, "draw").map(|()| Statement::AgreeDraw)?,
        Verb::Concede => Statement::Concede,
        Verb::Pass | Verb::Turn | Verb::Resolve | Verb::Reach | Verb::Answer => Statement::Pass,
    })
}

/// `[from PLACE] to PLACE`
pub(super) fn route(line: &mut Cursor<'_>, reader: &mut Reader<'_>) -> Read<(Option<Spot>, Spot)> {
    let from = line.keyword("from").then(|| reader.spot(line)).transpose()?;
    require(line, "to")?;
    Ok((from, reader.spot(line)?))
}

/// `Bo`, or `Bo's base`.
pub(super) fn base(line: &mut Cursor<'_>, reader: &Reader<'_>) -> Read<Seat> {
    let mut after = *line;
    match reader.try_owner(&mut after).filter(|_| after.keyword("base")) {
        Some(owner) => {
            *line = after;
            Ok(owner)
        }
        None => reader.player(line),
    }
}

/// `[with CARDS [on SIDE]] ...`, which follows the base of a clash.
pub(super) fn clash(base: Seat, line: &mut Cursor<'_>, reader: &mut Reader<'_>) -> Read<Statement> {
    let (mut left, mut right, mut open) = (Vec::new(), Vec::new(), Vec::new());
    while (line.mark(',') | line.keyword("and") | line.keyword("with")) && !line.is_done() {
        let units = reader.mentions(line)?;
        let has_side = line.one_of(&[("on", ()), ("from", ()), ("at", ())]).is_some();
        match has_side.then(|| side(line)).transpose()? {
            Some(Side::Left) => left.extend(units),
            Some(Side::Right) => right.extend(units),
            None => open.extend(units),
        }
    }
    Ok(Statement::Clash { base, left, right, open: Entering::Named(open) })
}

/// CARDS, N, or neither.
fn cycled(line: &mut Cursor<'_>, reader: &mut Reader<'_>) -> Read<Cycled> {
    if reader.says_nothing(line) {
        return Ok(Cycled::Unseen(0));
    }
    let mut after = *line;
    match reader.bare_number(&mut after) {
        Some(count) if !reader.starts_card(after) && !{ after }.keyword("x") && !{ after }.mark('×') => {
            after.verb(&[("card", ())]);
            *line = after;
            Ok(Cycled::Unseen(count))
        }
        _ => reader.cards(line).map(Cycled::Named),
    }
}

/// The parts of a line that stand in square brackets in the manual.
#[derive(Default)]
struct Optional {
    shares: Option<super::Shares>,
    draw: Option<crate::game::Cards>,
    drop: Vec<super::Mention>,
    at: Option<super::Spot>,
    on: Option<super::Mention>,
    targets: Vec<super::Mention>,
    ability: Option<usize>,
}

impl Optional {
    fn read(&mut self, line: &mut Cursor<'_>, reader: &mut Reader<'_>, words: &[(&str, Part)]) -> Read<()> {
        let is_allowed = |(_, part): &&(&str, Part)| words.iter().any(|(_, allowed)| allowed == part);
        let with_synonyms: Option<Vec<_>> = reader
            .is_loose
            .then(|| words.iter().chain(SYNONYMS.iter().filter(is_allowed)).copied().collect());
        parts(line, with_synonyms.as_deref().unwrap_or(words), |line, part| {
            match part {
                Part::Paying => self.shares = Some(reader.shares(line, "from")?),
                Part::Gaining => self.shares = Some(reader.shares(line, "on")?),
                Part::Draw => self.draw = Some(Self::drawn(line, reader)?),
                Part::Drop => self.drop = reader.mentions(line)?,
                Part::At => self.at = Some(reader.spot(line)?),
                Part::On => self.on = Some(reader.mention(line)?),
                Part::Targets => self.targets = reader.mentions(line)?,
                Part::Ordinal(_) if self.ability.is_some() => {
                    return Err(line.expected("only one ability on a line"));
                }
                Part::Ordinal(ability) => self.ability = Some(ability),
            }
            Ok(())
        })
    }

    fn drawn(line: &mut Cursor<'_>, reader: &mut Reader<'_>) -> Read<crate::game::Cards> {
        if !line.is_done() && reader.says_nothing(line) {
            Ok(crate::game::Cards::new())
        } else {
            reader.cards(line)
        }
    }
}

/// `[draw CARDS]`, up to the end of the line.
pub(super) fn draw(line: &mut Cursor<'_>, reader: &mut Reader<'_>) -> Read<Option<crate::game::Cards>> {
    let mut more = Optional::default();
    more.read(line, reader, &[DRAW])?;
    Ok(more.draw)
}
