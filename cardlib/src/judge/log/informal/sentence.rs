//! One action in the players' words. Its subject may be a player, some cards, or left out.

use super::history::History;
use crate::game::{Outcome, Seat, Verb};
use crate::input::Cursor;
use crate::judge::log::phrases::{require, side};
use crate::judge::log::reader::{Read, Reader};
use crate::judge::log::words::{KILLS, Meaning, Word, any_verb};
use crate::judge::log::{Entering, Log, Mention, Statement, turns};
use crate::report::{Diagnostic, words};

/// How far back a shot is sought for `shoots back`.
const CLASH_ENTRIES: usize = 400;

/// Each action with its player, and the card of a `because` before it.
pub(super) type Actions = Vec<(Seat, Statement, Option<Mention>)>;

pub(super) struct Sentence<'s, 'a, 'c> {
    pub log: &'s Log<'a>,
    pub history: &'s History,
    pub reader: &'s mut Reader<'c>,
    /// The player whom the line has named last, apart from its turn's label.
    pub speaker: Option<Seat>,
}

/// Whether a card can be the subject of the verb that is next.
fn is_card_verb(mut line: Cursor<'_>) -> bool {
    { line }.verb(&KILLS).is_some()
        || matches!(
            any_verb(&mut line),
            Some(Meaning::Attack | Meaning::Word(Word::Does(Verb::Fire | Verb::Move | Verb::Retreat)))
        )
}

/// If the words are some cards and then their verb: how many cards, and the place of the verb.
pub(super) fn card_verb<'a>(mut line: Cursor<'a>, reader: &mut Reader<'_>) -> Option<(usize, Cursor<'a>)> {
    let (before, was_quiet) = (reader.checkpoint(), std::mem::replace(&mut reader.is_quiet, true));
    let cards = reader.mentions(&mut line);
    reader.roll_back(before);
    reader.is_quiet = was_quiet;
    Some((cards.ok()?.len(), line)).filter(|_| is_card_verb(line))
}

/// The verb of a line's first action.
pub(super) fn first_verb(line: Cursor<'_>, reader: &mut Reader<'_>) -> Option<Meaning> {
    any_verb(&mut card_verb(line, reader).map_or(line, |(_, verb)| verb))
}

fn plain(seat: Seat, statement: Statement) -> Actions {
    vec![(seat, statement, None)]
}

impl Sentence<'_, '_, '_> {
    /// Reads all of `words`. After a fault, the reader is as it was.
    pub fn read(&mut self, words: Cursor<'_>) -> Read<Actions> {
        let (before, mut line) = (self.reader.checkpoint(), words);
        let actions = self.actions(words, &mut line).and_then(|actions| line.finish().map(|()| actions));
        actions.inspect_err(|_| self.reader.roll_back(before))
    }

    fn actions(&mut self, whole: Cursor<'_>, line: &mut Cursor<'_>) -> Read<Actions> {
        let mut named = *line;
        let subject = named
            .name(self.reader.players)
            .filter(|_| named.mark(':') || any_verb(&mut { named }).is_some() || !self.is_about_cards(*line));
        if subject.is_some() {
            (*line, self.speaker) = (named, subject);
        }
        let (has_begun, start) = (self.log.turns > 0, *line);
        let seat = self.speaker.or(self.log.turn.map(|(_, active)| active));
        let acting = || seat.filter(|_| has_begun).ok_or_else(|| turns::before_any_turn(whole));
        // `Fire Team shoots Diver` starts with a card, and `move Scout` with a verb though it is in `Move Order`.
        let is_about_cards = self.reader.is_exact_name(*line) && card_verb(*line, self.reader).is_some();
        let Some(meaning) = any_verb(line).filter(|_| !is_about_cards) else {
            *line = start;
            if !self.is_about_cards(start) {
                return Err(turns::unknown_verb(line, self.reader, has_begun));
            }
            return self.of_cards(acting()?, line);
        };
        match meaning {
            Meaning::Win => match subject {
                Some(winner) => Ok(plain(winner, Statement::Result(Outcome::Win(winner)))),
                None => Err(start.expected("the winner's name").hint("write `result NAME`")),
            },
            Meaning::Put => self.put_on_deck(acting()?, line),
            Meaning::Attack => self.attack(acting()?, start, line),
            Meaning::Word(Word::Does(Verb::Clash)) => self.clash(acting()?, start, line),
            Meaning::Word(Word::Does(Verb::Fire)) => self.shots(acting()?, line),
            Meaning::Word(Word::Does(verb @ (Verb::Move | Verb::Retreat))) => {
                let (seat, units) = (acting()?, self.reader.mentions(line)?);
                self.moves(verb, units.into_iter().map(|unit| (seat, unit)).collect(), line)
            }
            Meaning::Word(word) => {
                Ok(vec![turns::read_after(word, whole, line, self.reader, seat, has_begun)?])
            }
        }
    }

    /// Whether the words start with a card, perhaps after its owner, its count or an article.
    fn is_about_cards(&self, mut line: Cursor<'_>) -> bool {
        let is_card = |line: Cursor<'_>| self.reader.starts_card(line);
        let is_lead = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_digit())
                || crate::input::number_word(word).is_some()
                || ["the", "a", "both"].iter().any(|lead| lead.eq_ignore_ascii_case(word))
        };
        is_card(line)
            || self.reader.try_owner(&mut line).is_some()
            || line.word().is_some_and(is_lead) && is_card(line)
    }

    /// `CARDS shoot CARD`, `CARDS attack PLAYER`, `CARDS move to PLACE`, `CARDS retreat left`.
    fn of_cards(&mut self, seat: Seat, line: &mut Cursor<'_>) -> Read<Actions> {
        let start = *line;
        let cards = self.reader.mentions(line)?;
        let (subject, verb) = (start.part(line.since(start.position())), *line);
        let meaning = any_verb(line).filter(|_| is_card_verb(verb));
        let Some(meaning) = meaning else { return Err(verb.expected("`shoots`, `moves` or `retreats`")) };
        let owned = cards.iter().map(|&card| Ok((self.owner(seat, card, subject)?, card)));
        let owned = owned.collect::<Read<Vec<_>>>()?;
        match meaning {
            Meaning::Word(Word::Does(verb @ (Verb::Move | Verb::Retreat))) => self.moves(verb, owned, line),
            Meaning::Attack if self.is_base(*line) => {
                if self.log.clash_end.is_some() {
                    let fault = Diagnostic::error("a clash is already running").at(start.place());
                    return Err(
                        fault.hint("name all the units that go in at once: `attack PLAYER with CARDS`")
                    );
                }
                let base = turns::base(line, self.reader)?;
                self.check_attack(seat, base, start)?;
                let (left, right) = (Vec::new(), Vec::new());
                Ok(plain(seat, Statement::Clash { base, left, right, open: Entering::Named(cards) }))
            }
            _ => {
                if meaning == Meaning::Attack {
                    self.check_clash_is_running(verb)?;
                }
                let is_return = !self.reader.is_exact_name(*line) && line.keyword("back");
                let is_aimed = !self.reader.is_exact_name(*line) && line.keyword("at");
                let is_named = !is_return || is_aimed;
                let target = is_named.then(|| self.reader.mention(line)).transpose()?;
                let shot = |(seat, shooter): (Seat, Mention)| {
                    let target = target.map_or_else(|| self.shooter_at(seat, shooter, start), Ok)?;
                    Ok((seat, Statement::Fire { shooter, target }, None))
                };
                owned.into_iter().map(shot).collect()
            }
        }
    }

    /// Whose a card is that acts by itself. Only in a clash can it be another's than the active player's.
    fn owner(&self, seat: Seat, card: Mention, words: Cursor<'_>) -> Read<Seat> {
        let owners = self.history.owners(card.card);
        match (card.owner, &owners[..]) {
            (Some(owner), _) => Ok(owner),
            _ if self.log.clash_end.is_none() || self.speaker.is_some_and(|own| owners.contains(&own)) => {
                Ok(seat)
            }
            (None, &[only]) => Ok(only),
            (None, _) => {
                let name = &self.reader.cards[card.card].name;
                let ways = self.log.names.iter().map(|player| format!("`{player}'s {name}`"));
                let fault = Diagnostic::error(format!("the lines above do not show whose {name} this is"));
                Err(fault.at(words.place()).hint(format!("write {}", words::list(ways, "or"))))
            }
        }
    }

    /// The one card that has shot at `target` in the running clash.
    fn shooter_at(&self, seat: Seat, target: Mention, words: Cursor<'_>) -> Read<Mention> {
        let entries =
            self.log.entries.iter().rev().take(CLASH_ENTRIES).filter(|_| self.log.clash_end.is_some());
        let of_clash = entries
            .take_while(|entry| !matches!(entry.statement.verb(), Some(Verb::Clash | Verb::Intercept)));
        let mut shooters = of_clash.filter_map(|entry| match entry.statement {
            Statement::Fire { shooter, target: hit } if entry.seat != seat && hit.card == target.card => {
                Some(Mention { owner: Some(entry.seat), ..shooter })
            }
            _ => None,
        });
        shooters.next().filter(|&first| shooters.all(|other| other == first)).ok_or_else(|| {
            let fault = Diagnostic::error("the lines above do not show one card to shoot back at");
            fault.at(words.place()).hint("name the target: `CARD shoots CARD`")
        })
    }

    fn moves(&mut self, verb: Verb, units: Vec<(Seat, Mention)>, line: &mut Cursor<'_>) -> Read<Actions> {
        let units = units.into_iter();
        if verb == Verb::Retreat {
            line.keyword("to");
            let to = side(line)?;
            return Ok(units.map(|(seat, unit)| (seat, Statement::Retreat { unit, to }, None)).collect());
        }
        let (from, to) = turns::route(line, self.reader)?;
        Ok(units.map(|(seat, unit)| (seat, Statement::Move { unit, from, to }, None)).collect())
    }

    /// `CARDS at CARD`, or `[at] CARD with CARDS`.
    fn shots(&mut self, seat: Seat, line: &mut Cursor<'_>) -> Read<Actions> {
        line.mark(':');
        let is_aimed = !self.reader.is_exact_name(*line) && line.keyword("at");
        let first = self.reader.mentions(line)?;
        let (shooters, target) = match first[..] {
            [target] if is_aimed || line.is_next("with") => {
                require(line, "with")?;
                (self.reader.mentions(line)?, target)
            }
            _ if is_aimed => return Err(line.expected("one target")),
            _ => (first, require(line, "at").and_then(|()| self.reader.mention(line))?),
        };
        Ok(shooters.into_iter().map(|shooter| (seat, Statement::Fire { shooter, target }, None)).collect())
    }

    /// `CARDS on deck [draw CARDS]`
    fn put_on_deck(&mut self, seat: Seat, line: &mut Cursor<'_>) -> Read<Actions> {
        let cards = self.reader.cards(line)?;
        if !turns::on_deck(line) {
            return Err(line.expected("`on deck`"));
        }
        Ok(plain(seat, Statement::OnDeck { cards, draw: turns::draw(line, self.reader)? }))
    }

    /// Whether a player or their base is next, and not one of their cards.
    fn is_base(&self, mut line: Cursor<'_>) -> bool {
        !self.reader.is_exact_name(line)
            && turns::base(&mut line, self.reader).is_ok()
            && !line.rest().starts_with(['\'', '’'])
    }

    /// `[PLAYER] [again] [with CARDS ...]`, or `CARD with CARDS`.
    fn attack(&mut self, seat: Seat, words: Cursor<'_>, line: &mut Cursor<'_>) -> Read<Actions> {
        let base = if self.is_base(*line) {
            turns::base(line, self.reader)?
        } else if !line.is_done() && !line.is_next("with") && !line.is_next("again") {
            if !self.is_about_cards(*line) {
                self.reader.player(line)?;
            }
            self.check_clash_is_running(words)?;
            return self.shots(seat, line);
        } else if self.log.players.len() == 2 {
            Seat(1 - seat.0)
        } else {
            return Err(line.expected("the player who is attacked"));
        };
        line.keyword("again");
        self.check_attack(seat, base, words)?;
        self.open_clash(seat, base, line)
    }

    /// `[at or with] PLAYER [again] ...`, or just `again`.
    fn clash(&mut self, seat: Seat, words: Cursor<'_>, line: &mut Cursor<'_>) -> Read<Actions> {
        line.mark(':');
        if !self.is_base(*line) && line.keyword("again") {
            let mut bases = self.history.clash_bases.iter();
            let Some(&base) = bases.next().filter(|_| bases.next().is_none()) else {
                let fault = Diagnostic::error("the lines above do not show one base to clash at again");
                return Err(fault.at(words.place()).hint("name its player: `clash PLAYER`"));
            };
            return self.open_clash(seat, base, line);
        }
        let joiner =
            (!self.is_base(*line)).then(|| line.one_of(&[("at", false), ("in", false), ("with", true)]));
        let base = turns::base(line, self.reader)?;
        if joiner == Some(Some(true)) {
            self.check_attack(seat, base, words)?;
        }
        if line.keyword("again") || joiner.is_some() {
            return self.open_clash(seat, base, line);
        }
        Ok(plain(seat, turns::clash(base, line, self.reader)?))
    }

    /// A clash in which, unless the line names some, any units with the base's banner may enter.
    fn open_clash(&mut self, seat: Seat, base: Seat, line: &mut Cursor<'_>) -> Read<Actions> {
        if !line.is_done() {
            return Ok(plain(seat, turns::clash(base, line, self.reader)?));
        }
        let sent = self.history.sent(seat, base);
        self.reader.listed_cards += sent.len();
        Ok(plain(
            seat,
            Statement::Clash { base, left: Vec::new(), right: Vec::new(), open: Entering::Any(sent) },
        ))
    }

    /// Refuses an `attack` that more likely means a fight against the other player's attackers.
    fn check_attack(&self, seat: Seat, base: Seat, words: Cursor<'_>) -> Read<()> {
        if !self.history.sent(seat, base).is_empty() || self.history.sent(base, seat).is_empty() {
            return Ok(());
        }
        let [own, other] = [seat, base].map(|seat| &self.log.names[seat.index()]);
        let fault = Diagnostic::error(format!(
            "{own} has sent no unit to {other}, so it is not clear where this fight is"
        ));
        Err(fault.at(words.place()).hint(format!(
            "write `clash {own}` for a fight in {own}'s own base, or `intercept {other} with CARDS`"
        )))
    }

    /// `attacks CARD` may be meant to begin a clash too, and does not say where.
    fn check_clash_is_running(&self, words: Cursor<'_>) -> Read<()> {
        if self.log.clash_end.is_some() {
            return Ok(());
        }
        let fault = Diagnostic::error("a card is attacked here, but no clash has begun").at(words.place());
        Err(fault
            .hint("begin it with `attack PLAYER`, or with `clash PLAYER` for the base in which it is fought"))
    }
}
