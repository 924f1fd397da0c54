//! What card text makes depend on what, from the footprint of each clause.

use super::blame::{Blame, Permit, may_fit};
use super::parts::Parts;
use crate::card::CardId;
use crate::card::text::footprint::{Aspects, Footprint, Group, Touch};
use crate::card::text::tree::{Clause, Figure, Test};
use crate::game::{Rules, Seat};

/// One card, as the source of its clauses.
struct Source<'a> {
    blame: &'a Blame,
    rules: &'a Rules<'a>,
    seat: Seat,
    card: CardId,
}

impl Source<'_> {
    fn cards(&self, group: Group<'_>) -> Parts {
        match group {
            Group::This => self.blame.cards(self.seat, self.card),
            Group::You | Group::Players => Parts::NONE,
            Group::Fitting(filter) => {
                self.blame.matching(|seat, card| may_fit(self.rules, filter, self.seat, seat, card))
            }
            Group::Yours => self.blame.matching(|seat, _| seat == self.seat),
            Group::Any => self.blame.matching(|_, _| true),
        }
    }

    /// The cards that may bear it.
    fn hosts(&self) -> Parts {
        let text = self.rules.cards.text(self.card);
        if text.attaches_itself() {
            self.cards(Group::Any)
        } else {
            text.hosts().map(|host| self.cards(Group::Fitting(host))).collect()
        }
    }

    fn seats(&self, group: Group<'_>) -> impl Iterator<Item = Seat> {
        let text = self.rules.cards.text(self.card);
        let (own, others) = match group {
            Group::This => (true, text.attaches_itself() || text.hosts().any(|host| !host.has(&Test::Yours))),
            Group::You | Group::Yours => (true, false),
            Group::Players | Group::Any => (true, true),
            Group::Fitting(filter) => (!filter.has(&Test::Enemy), !filter.has(&Test::Yours)),
        };
        (0..)
            .take(self.rules.lists.len())
            .map(Seat)
            .filter(move |&seat| if seat == self.seat { own } else { others })
    }

    fn parts(&self, Touch { aspects, group }: Touch<'_>, is_read: bool) -> Parts {
        let of_players = [
            (Aspects::RESOURCES, Parts::resources as fn(Seat) -> Parts),
            (Aspects::HIDDEN | Aspects::ON_DECK, Parts::hidden),
            (Aspects::OUTCOME, Parts::base),
        ];
        let unplaced: Aspects = of_players.iter().map(|(aspects, _)| *aspects).collect();
        let is_on_cards =
            aspects.is_empty() || !unplaced.contains(aspects) || is_read && aspects == Aspects::RESOURCES;
        let of_players = of_players.into_iter().filter(|(theirs, _)| aspects.intersects(*theirs));
        of_players
            .flat_map(|(_, part)| self.seats(group).map(part))
            .chain(is_on_cards.then(|| self.cards(group)))
            .collect()
    }

    /// The parts of the cards that it may bring into play.
    fn arrivals(&self, footprint: &Footprint<'_>) -> Parts {
        let tokens = footprint.tokens.iter().filter_map(|token| self.rules.cards.token(&token.name));
        self.blame.matching(|_, card| tokens.clone().any(|token| token == card))
    }
}

/// The clauses of a card, with each keyword as the clauses that it stands for.
fn unfolded(clauses: &[Clause]) -> Vec<&Clause> {
    let each = clauses.iter().flat_map(|clause| match clause {
        Clause::Keyword(keyword) => unfolded(&keyword.clauses),
        Clause::Standing(_) | Clause::Ability(_) | Clause::Triggered(_) => vec![clause],
        Clause::Unique | Clause::Attach(_) => Vec::new(),
    });
    each.collect()
}

impl Blame {
    /// Notes what a card's text makes depend on what, from the entry at which the card first arrives.
    pub(super) fn note_text(&mut self, rules: &Rules<'_>, at: usize, seat: Seat, card: CardId) {
        for clause in unfolded(&rules.cards.text(card).clauses) {
            let (footprint, source) = (Footprint::of(clause), Source { blame: self, rules, seat, card });
            let (own, arrivals, written) =
                (source.cards(Group::This), source.arrivals(&footprint), footprint.written());
            let reads = own | footprint.reads.iter().map(|&touch| source.parts(touch, true)).collect();
            let writes =
                arrivals | footprint.writes.iter().map(|&touch| source.parts(touch, false)).collect();
            // Words about a host are written to the attachment's own part, which is tied to its host's.
            let reached = writes | if writes.meets(own) { source.hosts() } else { Parts::NONE };
            let is_standing = matches!(clause, Clause::Standing(_));
            let needs = if is_standing { reads } else { reads | writes };
            let is_damage = footprint.topics.intersects(Figure::Damage.into());
            if is_damage {
                self.lenders.push((at, reached, needs));
            }
            if !Aspects::STATE.contains(written) {
                let about = if written.contains(Aspects::TURN) { Parts::ALL } else { reached };
                self.permits.push(Permit { aspects: written - Aspects::STATE, about, needs });
            }
            // A permission only decides whether a line fails, and a shooter's damage only matters when it shoots.
            let is_inert = is_standing
                && (!written.intersects(Aspects::STATE)
                    || is_damage && footprint.topics == Figure::Damage.into());

            match clause {
                Clause::Ability(_) => self.uses.entry((seat, card)).or_default().push((writes, needs)),
                Clause::Standing(_) if is_inert => {}
                Clause::Standing(_)
                | Clause::Triggered(_)
                | Clause::Keyword(_)
                | Clause::Unique
                | Clause::Attach(_) => self.need(at, writes, needs),
            }
            if footprint.reads_damage || footprint.read().contains(Aspects::MOVING) {
                self.figure_readers.push((at, if is_inert { Parts::ALL } else { writes }));
            }
            self.need(at, arrivals, Parts::BASES);
            self.moves_on_deck |= written.contains(Aspects::ON_DECK);
            *self.written.entry((seat, card)).or_default() |=
                if is_standing && writes == Parts::NONE { Parts::ALL } else { writes };
        }
    }
}
