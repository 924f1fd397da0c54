//! Reading the lines of play: one action or claim each.

use super::action::{Action, Claim, ExitEdge, Outcome, Power, Terrain, UnitId};
use super::words::{Read, card, keyword, maybe, parts, point, total, whole, word};
use super::{Log, Verb};
use crate::input::Cursor;
use crate::pursuit::playing_card::Face;
use crate::pursuit::word::Word;
use crate::pursuit::{Grade, Pile, Point, State, Suit};
use crate::report::Diagnostic;

impl Log {
    pub(in crate::pursuit) fn read_action(&self, mut line: Cursor<'_>) -> Read<Action> {
        // `Blue: stand Zouaves` says no more than `stand Zouaves`.
        let mut after = line;
        if line.rest().contains(':') && self.maybe_army(&mut after).is_some() && after.mark(':') {
            line = after;
        }
        let before = line;
        let Some(verb) = line.verb(Verb::SPELLINGS).filter(|verb| !verb.is_heading()) else {
            return Err(self.no_verb(before));
        };
        line.mark(':');
        let action = self.read_after(verb, &mut line).map_err(|fault| verb.explain(fault))?;
        line.finish().map_err(|fault| fault.hint(format!("the form is: {}", verb.form())))?;
        Ok(action)
    }

    fn no_verb(&self, line: Cursor<'_>) -> Diagnostic {
        // People also write the doer first: `Gray plays 9H`.
        let mut after = line;
        if self.unit(&mut after).is_ok() || self.maybe_army(&mut after).is_some() {
            let doer = &line.line.text[after.since(line.position())];
            if let Some(verb) = after.verb(Verb::SPELLINGS) {
                let mended = format!("{verb} {doer} {}", after.rest());
                let fault = line.expected("an action");
                return match verb {
                    Verb::Attack
                    | Verb::Eliminate
                    | Verb::Capture
                    | Verb::Promote
                    | Verb::Remove
                    | Verb::Sweep => verb.explain(fault),
                    _ => fault.suggesting([mended.trim_end()]),
                };
            }
        }
        let fault = line.expected_among("an action", Verb::WORDS);
        match fault.hints() {
            [] => fault
                .hint("a line begins with its verb, such as `check`, `flee` or `play`; a comment, with `#`"),
            _ => fault,
        }
    }

    fn read_after(&self, verb: Verb, line: &mut Cursor<'_>) -> Read<Action> {
        Ok(match verb {
            Verb::Check => {
                let unit = self.unit(line)?;
                let _ = line.mark(':') || line.mark(',');
                let first = card(line)?;
                line.mark(',');
                Action::Check { unit, first, second: (!line.is_done()).then(|| card(line)).transpose()? }
            }
            Verb::Promote => Action::Promote(self.unit(line)?),
            Verb::Stand => Action::Stand(self.unit(line)?),
            Verb::Retreat => Action::Retreat(self.unit(line)?, self.details(line, &["to"])?.to),
            Verb::Flee => Action::Flee(self.unit(line)?, self.details(line, &["to"])?.to),
            Verb::Exit => {
                let (unit, details) = (self.unit(line)?, self.details(line, &["home", "flank", "spend"])?);
                let way = details.way.ok_or_else(|| line.expected("`home` or `flank`"))?;
                Action::Exit { unit, way, spend: details.spend }
            }
            Verb::Play => {
                let army = self.army(line)?;
                line.mark(':');
                Action::Play { army, card: card(line)?, named: named_face(line)? }
            }
            Verb::Pass => Action::Pass(self.army(line)?),
            Verb::Honors => Action::Honors(self.army(line)?),
            Verb::Move => {
                let (unit, details) = (self.unit(line)?, self.details(line, &["to", "spend"])?);
                Action::Move { unit, to: details.to, spend: details.spent(line)? }
            }
            Verb::Attack => {
                let (target, by) = self.pair(line, "by")?;
                let details = self.details(line, &["spend", "reduced", "eliminated"])?;
                let outcome = details.outcome.unwrap_or(Outcome::Held);
                Action::Attack { target, by, spend: details.spent(line)?, outcome }
            }
            Verb::Screen => {
                let (unit, against) = self.pair(line, "against")?;
                let Details { terrain, to, .. } = self.details(line, &["in", "to"])?;
                Action::Screen { unit, against, terrain, to }
            }
            Verb::Remove => Action::Power(Power::Remove(self.unit(line)?)),
            Verb::Eliminate => {
                self.pair(line, "by").map(|(target, by)| Action::Power(Power::Eliminate { target, by }))?
            }
            Verb::Capture => {
                self.pair(line, "by").map(|(target, by)| Action::Power(Power::Capture { target, by }))?
            }
            Verb::Sweep => Action::Power(Power::Sweep),
            Verb::Expect => Action::Expect(self.claim(line)?),
            Verb::Result => self.result(line)?,
            Verb::Table | Verb::Army | Verb::Unit | Verb::Team => return Err(line.expected("an action")),
        })
    }

    fn pair(&self, line: &mut Cursor<'_>, joiner: &str) -> Read<(UnitId, UnitId)> {
        let first = self.unit(line)?;
        keyword(line, joiner)?;
        Ok((first, self.unit(line)?))
    }

    fn details(&self, line: &mut Cursor<'_>, keys: &[&'static str]) -> Read<Details> {
        let (mut details, start) = (Details::default(), line.position());
        parts(line, keys, |key, line| {
            let both = match key {
                "home" => details.way.replace(ExitEdge::Home).is_some(),
                "flank" => details.way.replace(ExitEdge::Flank).is_some(),
                "reduced" => details.outcome.replace(Outcome::Reduced).is_some(),
                "eliminated" => details.outcome.replace(Outcome::Eliminated).is_some(),
                "to" => details.to.replace(point(line, self.table)?).is_some(),
                "spend" => details.spend.replace(whole(line)?).is_some(),
                _ => {
                    line.one_of(&[("a", ()), ("the", ())]);
                    details.terrain.replace(word(line)?).is_some()
                }
            };
            if both {
                let fault = Diagnostic::error(format!("`{key}` contradicts the word before it"));
                return Err(fault.at(line.place_since(start)));
            }
            Ok(())
        })?;
        Ok(details)
    }

    fn claim(&self, line: &mut Cursor<'_>) -> Read<Claim> {
        let scores = |word: &str| ["scores", "score"].iter().any(|s| s.eq_ignore_ascii_case(word));
        let mut words = line.rest().split_whitespace().rev();
        if words.nth(1).is_some_and(scores) && !line.rest().ends_with(char::is_alphabetic) {
            let army = self.army(line)?;
            line.verb(&[("score", ())]).ok_or_else(|| line.expected("`scores`"))?;
            return Ok(Claim::Scores(army, total(line)?));
        }
        let mut after = *line;
        let unit = self.unit(line).map_err(|fault| match self.maybe_army(&mut after) {
            Some(_) if !after.rest().starts_with(['\'', '’']) => {
                after.expected_among("`scores N`", &[("scores", ())])
            }
            _ => fault,
        })?;
        line.keyword("is");
        (maybe(line).map(|state| Claim::State(unit, state)))
            .or_else(|| maybe(line).map(|pile| Claim::Pile(unit, pile)))
            .or_else(|| line.keyword("guards").then_some(Claim::Guards(unit)))
            .ok_or_else(|| {
                let states = State::WORDS.iter().map(|&(word, _)| (word, ()));
                let words: Vec<_> = states.chain(Pile::WORDS.iter().map(|&(word, _)| (word, ()))).collect();
                let known = crate::report::words::list(words.iter().map(|(word, ())| word), "or");
                line.expected_among("a state or a pile", &words).hint(format!("a unit is {known}"))
            })
    }

    fn result(&self, line: &mut Cursor<'_>) -> Read<Action> {
        let mut after = *line;
        if after.keyword("draw") && after.is_done() {
            *line = after;
            return Ok(Action::Result(None, Some(Grade::Draw)));
        }
        let near_draw = crate::input::nearest(line.peek(), ["draw"]);
        let army = self.army(line).map_err(|fault| fault.suggesting(near_draw))?;
        let grade = (!line.is_done()).then(|| word(line)).transpose()?;
        line.keyword("victory");
        Ok(Action::Result(Some(army).filter(|_| grade != Some(Grade::Draw)), grade))
    }
}

fn named_face(line: &mut Cursor<'_>) -> Read<Option<(Face, Suit)>> {
    if !line.keyword("as") {
        return Ok(None);
    }
    line.one_of(&[("a", ()), ("the", ())]);
    let face = maybe(line).ok_or_else(|| line.expected_among("`jack` or `queen`", Face::WORDS))?;
    keyword(line, "of")?;
    Ok(Some((face, word(line)?)))
}

/// The parts that may follow an action's names, in any order.
#[derive(Default)]
struct Details {
    to: Option<Point>,
    spend: Option<u32>,
    way: Option<ExitEdge>,
    terrain: Option<Terrain>,
    outcome: Option<Outcome>,
}

impl Details {
    fn spent(&self, line: &Cursor<'_>) -> Read<u32> {
        self.spend.ok_or_else(|| line.expected("`spend N`"))
    }
}
