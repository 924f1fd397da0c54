//! The lines above the first turn: cards, house rules, players, roll, hands and positions.

use super::phrases::{figure, parts, require};
use super::reader::{Read, Reader};
use super::short_names::Sought;
use super::turn_label::TurnLabel;
use super::words::{HEADER_WORDS, HeaderWord};
use super::{ListedResources, Log, Placing, PlayerLine, turns};
use crate::card::Pin;
use crate::card::text::tree::{Counter, Figure};
use crate::game::Seat;
use crate::house::House;
use crate::input::limits::POSITION_LINES;
use crate::input::{Cursor, Line, Names, Source, log_lines};
use crate::report::{Diagnostic, Faults, Place};

/// Far more than may play, so that a seventh is a broken rule and not an unreadable line.
const MOST_PLAYERS: usize = 100;

/// The first pass over the header: the players and the choice of cards, which are needed to read any card's
/// name.
#[derive(Debug, Default)]
pub(in crate::judge) struct Preamble<'a> {
    pub pin: Option<(Pin, Place)>,
    pub players: Vec<PlayerLine<'a>>,
    pub(super) names: Names<Seat>,
    /// Whether the log has no `player` line, and the players are those whose turns it has. Such a log is not
    /// judged, but this lets its other lines be read and reported on.
    pub(super) is_headless: bool,
}

impl<'a> Preamble<'a> {
    /// Lines that cannot be read are passed over here, and reported by [`Log::read`].
    pub fn read(source: &'a Source) -> Result<Self, Faults> {
        let mut preamble = Self::default();
        let is_in_header = |line: &Cursor<'_>| !turns::is_turn(*line);
        // A title may start with the word `turn`.
        for mut line in log_lines(source)?.skip_while(|line| !is_in_header(line)).take_while(is_in_header) {
            let whole = line;
            if !preamble.players.is_empty() && TurnLabel::read(line).is_some_and(|label| label.is_certain) {
                break;
            }
            match line.one_of(&HEADER_WORDS) {
                Some(word @ (HeaderWord::Cards | HeaderWord::Revision)) if preamble.pin.is_none() => {
                    preamble.pin = pin(word, &mut line).ok().map(|pin| (pin, whole.place()));
                }
                Some(HeaderWord::Player) => preamble.seat(line),
                _ => {}
            }
        }
        if preamble.players.is_empty() {
            for label in log_lines(source)?.filter_map(TurnLabel::read).filter(|label| label.is_certain) {
                preamble.add_player(label.rest.line, label.name, None);
            }
            preamble.is_headless = !preamble.players.is_empty();
        }
        Ok(preamble)
    }

    fn seat(&mut self, mut line: Cursor<'a>) {
        line.mark(':');
        let Some(name) = line.label() else { return };
        // This pass needs only the path of the deck, which may choose the cards.
        while !line.is_done() && !line.peek().eq_ignore_ascii_case("deck") {
            line.advance(line.peek().len().max(line.rest().chars().next().map_or(0, char::len_utf8)));
        }
        let deck = line.keyword("deck").then(|| path(&mut line).ok()).flatten();
        self.add_player(line.line, name, deck);
    }

    fn add_player(&mut self, line: Line<'a>, name: &'a str, deck: Option<&'a str>) {
        let seat = Seat(self.players.len() as u8);
        if self.players.len() < MOST_PLAYERS && !name.is_empty() && self.names.insert(name, seat).is_none() {
            self.players.push(PlayerLine { line, name, deck, start: None, banner: None, position: None });
        }
    }
}

fn path<'a>(line: &mut Cursor<'a>) -> Read<&'a str> {
    Some(line.phrase(&["start", "banner"]))
        .filter(|path| !path.is_empty())
        .ok_or_else(|| line.expected("a path"))
}

fn pin(word: HeaderWord, line: &mut Cursor<'_>) -> Read<Pin> {
    if word == HeaderWord::Revision {
        return Pin::read_revision(line);
    }
    let path =
        Some(line.phrase(&[])).filter(|path| !path.is_empty()).ok_or_else(|| line.expected("a path"))?;
    line.finish()?;
    Ok(Pin::Cards(path.into()))
}

fn again(what: String, line: Cursor<'_>, first: Place) -> Diagnostic {
    Diagnostic::error(what).at(line.place()).also(first, "first given here")
}

impl<'a> Log<'a> {
    pub(super) fn new(house: House, preamble: &Preamble<'a>) -> Self {
        Self {
            house,
            players: preamble.players.clone(),
            names: preamble.players.iter().map(|player| player.name.into()).collect(),
            roll: None,
            placings: Vec::new(),
            entries: Vec::new(),
            notes: Vec::new(),
            turns: 0,
            cards: Vec::new(),
            has_triggers: false,
            has_because: false,
            claims_resources: false,
            ignores_unread: false,
            lets_stand: false,
            spare_diagram: Default::default(),
            position: None,
            pin: preamble.pin.as_ref().map(|(_, place)| place.clone()),
            turn: None,
            actions: 0,
            is_bill_open: false,
            clash_end: None,
        }
    }

    /// Whether this was a line of the header.
    pub(super) fn read_header(&mut self, whole: Cursor<'a>, reader: &mut Reader<'_>) -> Read<bool> {
        let line = &mut { whole };
        let word = line.one_of(&HEADER_WORDS).or_else(|| turns::on_deck(line).then_some(HeaderWord::OnDeck));
        let Some(word) = word.filter(|_| reader.speaker(&mut { whole }).is_none()) else { return Ok(false) };
        match word {
            HeaderWord::Cards | HeaderWord::Revision => {
                pin(word, line)?;
                if let Some(first) = self.pin.clone().filter(|first| first.line() != Some(line.line.number)) {
                    return Err(again("the log has already chosen its cards".into(), whole, first));
                }
            }
            HeaderWord::House => {
                let key = line.word().ok_or_else(|| line.expected("a house rule"))?;
                let _ = line.mark('=') || line.mark(':');
                let value = match line.rest() {
                    list if list.starts_with(['[', '{']) => {
                        line.advance(list.len());
                        list
                    }
                    _ => line.label().ok_or_else(|| line.expected("its value"))?,
                };
                self.house.apply(key, value).map_err(|fault| fault.at(whole.place()))?;
            }
            HeaderWord::Player => self.read_player(line, reader)?,
            HeaderWord::Roll => {
                let mut rolls = Vec::new();
                line.mark(':');
                while rolls.is_empty() || !line.is_done() {
                    let (start, seat) = (line.position(), reader.player(line)?);
                    if rolls.iter().any(|&(rolled, _)| rolled == seat) {
                        return Err(Diagnostic::error("this player rolls twice on one line")
                            .at(line.place_since(start)));
                    }
                    line.mark(':');
                    rolls.push((seat, figure(line)?));
                    line.mark(',');
                }
                self.roll = Some((line.line, rolls));
            }
            HeaderWord::Position => {
                // The position's lines are read even if the name is unknown, so that one typo makes one
                // error.
                self.position = Some(Seat(0));
                let seat = reader.player(line)?;
                self.position = Some(seat);
                line.mark(':');
                let player = &mut self.players[seat.index()];
                let first = *player.position.get_or_insert(line.line);
                if first.number != line.line.number {
                    return Err(again(
                        format!("{} already has a position", player.name),
                        whole,
                        first.statement(),
                    ));
                }
            }
            _ => self.read_placing(word, whole, line, reader)?,
        }
        line.finish().map(|()| true)
    }

    fn read_player(&mut self, line: &mut Cursor<'a>, reader: &mut Reader<'_>) -> Read<()> {
        line.mark(':');
        let named = *line;
        line.label().ok_or_else(|| line.expected("the player's name"))?;
        let Some(player) = self.players.iter_mut().find(|player| player.line.number == line.line.number)
        else {
            return Err(match reader.player(&mut { named }) {
                Ok(seat) => again(
                    "two players have this name".into(),
                    named,
                    self.players[seat.index()].line.statement(),
                ),
                Err(_) => Diagnostic::error("a game has at most six players").at(named.place()),
            });
        };
        let is_bare =
            line.is_done() || ["deck", "start", "banner"].iter().any(|word| { *line }.keyword(word));
        player.deck = None;
        parts(line, &[("deck", 0), ("start", 1), ("banner", 2)], |line, part| {
            match part {
                0 => player.deck = Some(path(line)?),
                1 => player.start = Some(reader.card(line, Sought::Anywhere)?),
                _ => player.banner = Some(reader.card(line, Sought::Anywhere)?),
            }
            Ok(())
        })
        .map_err(|fault| {
            if is_bare { fault } else { fault.hint("a name of several words needs double quotes") }
        })
    }

    fn read_placing(
        &mut self,
        word: HeaderWord,
        whole: Cursor<'a>,
        line: &mut Cursor<'a>,
        reader: &mut Reader<'_>,
    ) -> Read<()> {
        let named = (word == HeaderWord::Hand).then(|| reader.speaker(line)).flatten();
        let Some(seat) = named.or(self.position) else {
            let hint = match word {
                HeaderWord::Hand => "an opening hand is written `hand NAME: CARDS`",
                HeaderWord::OnDeck => "put `position NAME` above it or, if it is an action, `turn NAME`",
                _ => "put `position NAME` above it",
            };
            return Err(Diagnostic::error("this line belongs to no player's position")
                .at(whole.place())
                .hint(hint));
        };
        if self.placings.len() >= POSITION_LINES {
            return Err(Diagnostic::error(format!("positions may have {POSITION_LINES} lines in all"))
                .at(whole.place()));
        }
        line.mark(':');
        let mut counters = Vec::new();
        let placing = match word {
            HeaderWord::Building => building(line, reader, &mut counters)?,
            HeaderWord::Unit => unit(line, reader, &mut counters)?,
            HeaderWord::Attached => {
                let card = reader.card(line, Sought::Anywhere)?;
                require(line, "on")?;
                let on = reader.mention(line)?;
                parts(line, &[("counters", ()), ("counter", ())], |line, ()| {
                    read_counters(line, &mut counters)
                })?;
                Placing::Attached { card, on }
            }
            HeaderWord::OnDeck => Placing::OnDeck(reader.cards(line)?),
            HeaderWord::Destroyed => Placing::Destroyed(reader.cards(line)?),
            HeaderWord::Hand => {
                let is_hand =
                    |(_, of, placing): &&(_, _, _)| *of == seat && matches!(placing, Placing::Hand { .. });
                if let Some((first, ..)) = self.placings.iter().find(is_hand) {
                    return Err(again(
                        "this player's whole hand is already given".into(),
                        whole,
                        first.statement(),
                    ));
                }
                let cards = reader.hand(line)?;
                let unseen = cards.iter().filter(|card| card.is_none()).count() as u32;
                Placing::Hand { known: cards.into_iter().flatten().collect(), unseen }
            }
            _ => Placing::Gap,
        };
        self.placings.extend([placing].into_iter().chain(counters).map(|placing| (line.line, seat, placing)));
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Resources,
    Energy,
    Counters,
    In,
    At,
    Banner,
    Token,
}

const PARTS: [(&str, Part); 9] = [
    ("resources", Part::Resources),
    ("resource", Part::Resources),
    ("energy", Part::Energy),
    ("counters", Part::Counters),
    ("counter", Part::Counters),
    ("in", Part::In),
    ("at", Part::At),
    ("banner", Part::Banner),
    ("token", Part::Token),
];

/// `2`, `2 stone`, `2 stone, 1 +1 damage`, `3 +1/+1`.
fn read_counters(line: &mut Cursor<'_>, counters: &mut Vec<Placing>) -> Read<()> {
    loop {
        let (count, mut after) = (figure(line)?, *line);
        let bonus = |after: &mut Cursor<'_>| {
            let amount = after
                .rest()
                .trim_start()
                .split([' ', ','])
                .next()
                .filter(|word| word.starts_with(['+', '-']))?;
            after.advance(after.rest().len() - after.rest().trim_start().len() + amount.len());
            let amounts: Option<Vec<i8>> = amount.split('/').map(|part| part.parse().ok()).collect();
            let figures = [("damage", Figure::Damage), ("speed", Figure::Speed), ("energy", Figure::Energy)];
            match amounts?[..] {
                [amount] => Some(Counter::bonus(after.one_of(&figures)?, amount)),
                [damage, energy] => Some(Counter::Bonus([damage, 0, energy])),
                [damage, speed, energy] => Some(Counter::Bonus([damage, speed, energy])),
                _ => None,
            }
        };
        let name = bonus(&mut after).or_else(|| {
            after = *line;
            let is_part = { after }.one_of(&PARTS).is_some();
            after.label().filter(|_| !is_part).map(|name| Counter::Named(name.to_lowercase().into()))
        });
        if name.is_some() {
            *line = after;
        }
        counters.push(Placing::Counters(count, name));
        let mut next = *line;
        if !next.mark(',') || { next }.number::<u16>().is_none() {
            return Ok(());
        }
        *line = next;
    }
}

fn building(line: &mut Cursor<'_>, reader: &mut Reader<'_>, counters: &mut Vec<Placing>) -> Read<Placing> {
    let (card, mut resources, mut energy) =
        (reader.card(line, Sought::Anywhere)?, ListedResources::Nothing, None);
    parts(line, &PARTS[..5], |line, part| {
        match part {
            Part::Resources if line.mark('?') => resources = ListedResources::Open,
            Part::Resources => resources = ListedResources::Exactly(figure(line)?),
            Part::Counters => read_counters(line, counters)?,
            _ => energy = Some(figure(line)?),
        }
        Ok(())
    })?;
    Ok(Placing::Building { card, resources, energy })
}

fn unit(line: &mut Cursor<'_>, reader: &mut Reader<'_>, counters: &mut Vec<Placing>) -> Read<Placing> {
    let (card, mut base, mut at, mut energy, mut banner, mut is_token) =
        (reader.card(line, Sought::Anywhere)?, None, None, None, None, false);
    parts(line, &PARTS[2..], |line, part| {
        match part {
            Part::In => base = Some(reader.player(line)?),
            Part::At => at = Some(reader.spot(line)?),
            Part::Banner => banner = Some(reader.player(line)?),
            Part::Counters => read_counters(line, counters)?,
            Part::Token => is_token = true,
            _ => energy = Some(figure(line)?),
        }
        Ok(())
    })?;
    let at = at.ok_or_else(|| line.expected("`at` and its place"))?;
    Ok(Placing::Unit { card, base, at, energy, banner, is_token })
}
