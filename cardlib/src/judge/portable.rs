//! A log that needs no other file, and a game that goes on from one.

use super::case::Case;
use super::enclosed::{ENCLOSED, HEADING, MARK, enclose};
use super::view::{self, Moment};
use crate::card::{CardId, Origin, Pool};
use crate::chance::Chance;
use crate::deck::{Deck, Format};
use crate::game::{Game, Seat};
use crate::house::House;
use crate::input::Source;
use crate::notation::{Writer, one_line};
use crate::report::Faults;

/// The most cards that are kept for a player who has no deck list.
const MOST_UNLISTED: usize = 300;

/// What a game needs of the log that it starts from.
#[derive(Debug, Clone)]
pub(crate) struct Resumed {
    pub names: Vec<String>,
    pub lists: Vec<Option<Vec<(CardId, u32)>>>,
    /// The cards that the log names.
    pub named: Vec<CardId>,
    /// Each player's starting building and banner, if the game has not begun.
    pub starts: Option<Vec<(CardId, Option<CardId>)>>,
    /// Who won the roll, or else the first player.
    pub first: Seat,
    /// One game that fits the log.
    pub game: Game,
}

impl Case<'_> {
    /// The log, which this case was heard from, written so that it gets the same verdict on any machine. It
    /// holds its house rules, its decks as share codes and, unless they are the starter set, its cards.
    /// `usual` are the house rules of the judge that heard it.
    ///
    /// # Errors
    /// If the cards or a deck cannot be written.
    pub fn portable(&self, log: &Source, usual: House) -> Result<String, Faults> {
        let (text, cards) = self.parted(log, usual, None)?;
        Ok(if *self.cards.origin() == Origin::Starter { text } else { text + &cards })
    }

    /// The portable log up to and including a line, and apart from it the lines that hold its cards.
    pub(crate) fn parted(
        &self,
        log: &Source,
        usual: House,
        last: Option<u32>,
    ) -> Result<(String, String), Faults> {
        let (cards, mut pool, mut codes) = (&*self.cards, Pool::keeping_unread(), Vec::new());
        for list in &self.lists {
            pool.add_deck(list.as_ref().map_or(&[], |list| &list.counts), cards);
            let code =
                list.as_ref().map(|list| Deck::of("", &list.counts, cards).export(Format::Code, cards));
            codes.push(code.transpose()?.map(|code| code.trim().to_owned()));
        }
        pool.add_cards(self.log.cards.iter().copied(), cards);
        if self.lists.iter().any(Option::is_none) {
            let is_played = |card: &CardId| {
                self.log.cards.iter().any(|&named| cards[named].faction == cards[*card].faction)
            };
            pool.add_cards(cards.ids().filter(is_played).take(MOST_UNLISTED), cards);
        }
        let mut header =
            format!("cards {}\n", if *cards.origin() == Origin::Starter { "starter" } else { ENCLOSED });
        let is_written = |key: &str| {
            let words = |line: &str| line.trim().to_lowercase().replace('-', "_");
            log.lines().any(|line| {
                words(line.text).strip_prefix("house").is_some_and(|rest| rest.trim().starts_with(key))
            })
        };
        for setting in self.log.house.stated_beside(&usual) {
            // Bans and limits add up, so the log's own line may hold only some of them.
            let is_whole = is_written(setting.key) && !setting.value.starts_with(['[', '{']);
            header.extend((!is_whole).then(|| format!("house {setting}\n")));
        }
        let codes: Vec<_> = codes.iter().map(Option::as_deref).collect();
        let last = last.map(|last| last.max(view::header_end(&self.log)));
        Ok((self.rewritten(log, Some(&header), &codes, last), enclose(&pool.to_set())?))
    }

    /// The log with these deck lists in its `player` lines, in seat order. `None` keeps a line as it is.
    pub fn with_decks(&self, log: &Source, decks: &[Option<&str>]) -> String {
        self.rewritten(log, None, decks, None)
    }

    /// `header` takes the place of the log's choice of cards.
    fn rewritten(
        &self,
        log: &Source,
        header: Option<&str>,
        decks: &[Option<&str>],
        last: Option<u32>,
    ) -> String {
        let (writer, pin) =
            (Writer::new(&self.cards, &self.log.names), self.log.pin.as_ref().and_then(|pin| pin.line()));
        let mut text = String::new();
        for line in log.lines().take_while(|line| last.is_none_or(|last| line.number <= last)) {
            if header.is_some()
                && (Some(line.number) == pin || line.text.starts_with(MARK) || line.text == HEADING)
            {
                continue;
            }
            let seat = self.log.players.iter().position(|player| player.line.number == line.number);
            text.extend(header.filter(|_| seat == Some(0)));
            match seat.and_then(|seat| Some((seat, (*decks.get(seat)?)?))) {
                Some((seat, deck)) if self.log.players[seat].deck != Some(deck) => {
                    let player = &self.log.players[seat];
                    text += &writer.player_line(Seat(seat as u8), Some(deck), player.start, player.banner);
                    text.extend(
                        player
                            .deck
                            .filter(|old| !Deck::is_share_code(old))
                            .map(|old| format!("  # {}", one_line(old))),
                    );
                }
                _ => text += line.text,
            }
            text.push('\n');
        }
        text.trim_end().to_owned() + "\n"
    }

    /// The game as the log leaves it, with a clash that it ends in still running.
    pub(crate) fn resumed(&self, chance: &mut Chance) -> Result<Resumed, Faults> {
        let (script, record, end) = self.at(Moment::End)?;
        let game =
            view::replay(&script, record, view::before_resolving(script.entries, end), |search, replay| {
                replay.here.state.deal(&mut search.diagram, chance)
            });
        let starts = self
            .log
            .players
            .iter()
            .map(|player| Some((player.start.filter(|_| player.position.is_none())?, player.banner)));
        let rolls = self.log.roll.iter().flat_map(|(_, rolls)| rolls);
        Ok(Resumed {
            names: self.log.names.clone(),
            lists: self.lists.iter().map(|list| Some(list.as_ref()?.counts.clone())).collect(),
            named: self.log.cards.clone(),
            starts: starts.collect::<Option<_>>().filter(|_| self.log.turns == 0),
            first: rolls.max_by_key(|(_, roll)| *roll).map_or(Seat(0), |&(seat, _)| seat),
            game,
        })
    }
}
