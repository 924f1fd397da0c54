//! Whether a card fits a description.

use super::{Bindings, Evaluator};
use crate::card::Colour;
use crate::card::text::tree::{Comparison, Filter, Noun, Referent, Relation, Test, Zone};
use crate::game::{Did, Piece, Space};
use crate::input::key;

impl Evaluator<'_> {
    #[inline]
    pub fn fits(
        &self,
        Filter { zone, nouns, tests }: &Filter,
        piece: &Piece,
        bindings: &Bindings<'_>,
    ) -> bool {
        // A card that is being bought is described as it will be in play.
        (piece.zone == *zone || piece.is_offered && *zone == Zone::Play)
            && nouns.iter().any(|noun| self.is(noun, piece))
            && tests.iter().all(|test| self.passes(test, piece, bindings))
    }

    #[inline]
    fn is(&self, noun: &Noun, piece: &Piece) -> bool {
        match noun {
            Noun::Card => !piece.is_attached(),
            Noun::Unit => piece.is_unit(),
            Noun::Building => piece.is_building(),
            Noun::Attachment => {
                piece.is_attached() || !piece.is_placed() && self.rules.cards.text(piece.card).is_attachment()
            }
            Noun::Ground => piece.is_unit() && piece.printed.colour != Some(Colour::Cyan),
            Noun::Type(colour) => piece.is_unit() && piece.printed.colour == Some(*colour),
            Noun::Mentioning(word) => piece.is_unit() && self.rules.cards.text(piece.card).mentions(word),
        }
    }

    pub(super) fn passes(&self, test: &Test, piece: &Piece, bindings: &Bindings<'_>) -> bool {
        let (table, you) = (self.table, bindings.this.owner);
        let placed = || Some(table.bearer(piece)).filter(|_| piece.is_placed());
        let is_placed = |holds: &dyn Fn(&Piece) -> bool| placed().is_some_and(holds);
        match test {
            Test::Yours => piece.owner == you,
            Test::Enemy => piece.owner != you,
            Test::OtherThan(Referent::Chosen) => bindings.chosen.iter().all(|chosen| chosen.id != piece.id),
            // Cards out of play have no identity. A count of them leaves this card out by itself.
            Test::OtherThan(card) => self.referent(*card, bindings).is_none_or(|named| {
                !named.is_placed() || named.id != piece.id && table.bearer(named).id != piece.id
            }),
            Test::Attacking => is_placed(&Piece::is_attacker),
            Test::Defending => is_placed(&Piece::is_defender),
            Test::Damaged => piece.wounds > 0,
            Test::Guarded => is_placed(&|piece| table.guard_of(piece).is_some()),
            Test::Engaged => is_placed(&|piece| {
                piece.in_intercept || piece.is_attacker() || table.attacker_in(piece.base).is_some()
            }),
            Test::Unique => self.rules.cards.text(piece.card).is_unique(),
            Test::Colour(colour) => piece.printed.colour == Some(*colour),
            Test::Tier(number) => {
                self.rules.cards[piece.card].tier.is_some_and(|tier| tier.number == *number)
            }
            Test::Token => piece.printed.is_token,
            Test::Is(noun) => self.is(noun, piece),
            Test::Bears(name) => table
                .last_attachments(piece.id)
                .any(|borne| key(&self.rules.cards[borne.card].name) == key(name)),
            Test::InIntercept => is_placed(&|piece| piece.in_intercept),
            Test::HasJustShot => piece.shots > 0,
            Test::HasMoved => piece.did.contains(Did::MOVE),
            Test::Family(family) => {
                let card = &self.rules.cards[piece.card];
                let is_it = |name: &String| {
                    name.eq_ignore_ascii_case(family) || !name.is_ascii() && key(name) == key(family)
                };
                [&card.name, &card.faction].into_iter().chain(&card.traits).any(is_it)
            }
            Test::Keyword(keyword) => self.has_keyword(piece, keyword),
            Test::Stat(stat, comparison) => comparison.holds(self.stat(*stat, piece)),
            Test::Resources(comparison) => {
                if let Some(departed) = table.departed(piece.id) {
                    return comparison.holds(departed.resources as i32);
                }
                // The resources on an attachment are those on its host.
                placed().is_some_and(|building| {
                    building.is_building() && self.compare(*comparison, building.owner, Some(building.id))
                })
            }
            Test::HasAttachment => table.last_attachments(piece.id).next().is_some(),
            Test::HasBanner => is_placed(&|piece| piece.banner.is_some()),
            Test::OnGuard => is_placed(&|piece| {
                piece.is_defender() && table.building_at(piece.base, piece.space).is_some()
            }),
            Test::OnBorder => is_placed(&|piece| table.side(piece.base, piece.space).is_some()),
            Test::AtEnd => {
                is_placed(&|piece| [Space(1), Space(table.player(piece.base).width)].contains(&piece.space))
            }
            Test::Alone => is_placed(&|piece| {
                !table.pieces.iter().any(|other| other.id != piece.id && other.is_in_force_of(piece))
            }),
            Test::InClash => is_placed(&|piece| table.is_in_clash(piece)),
            Test::InYourBase => is_placed(&|piece| piece.base == you),
            Test::InEnemyBase => is_placed(&|piece| piece.base != you),
            Test::HasShot => piece.did.contains(Did::SHOOT),
            Test::HasDealtDamage => piece.did.contains(Did::DAMAGE),
            Test::IsNew => piece.did.contains(Did::ARRIVE),
            Test::Related(relation, Referent::Chosen) => {
                bindings.chosen.iter().any(|chosen| self.is_related(*relation, piece, chosen))
            }
            Test::Related(relation, card) => {
                self.referent(*card, bindings).is_some_and(|named| self.is_related(*relation, piece, named))
            }
            Test::Not(test) => !self.passes(test, piece, bindings),
        }
    }

    pub(super) fn compare(
        &self,
        comparison: Comparison,
        seat: crate::game::Seat,
        on: Option<crate::game::PieceId>,
    ) -> bool {
        let holds = |least: u8, more: u32| self.counts.holds(seat, on, u32::from(least) + more);
        match comparison {
            Comparison::AtLeast(least) => holds(least, 0),
            Comparison::AtMost(most) => !holds(most, 1),
            Comparison::Exactly(number) => holds(number, 0) && !holds(number, 1),
        }
    }

    fn is_related(&self, relation: Relation, piece: &Piece, named: &Piece) -> bool {
        let (this, that) = (self.table.bearer(piece), self.table.bearer(named));
        let (same_base, same_space) =
            (this.base == that.base, (this.base, this.space) == (that.base, that.space));
        piece.is_placed()
            && named.is_placed()
            && match relation {
                Relation::SameForce => this.is_in_force_of(that),
                Relation::SameSpace => same_space,
                Relation::SameBase => same_base,
                // Two players' cards in one base are engaged, since one of them is an attacker.
                Relation::EngagedWith => {
                    this.owner != that.owner
                        && this.in_intercept == that.in_intercept
                        && (same_base || this.in_intercept)
                }
                Relation::Adjacent => same_base && this.space.0.abs_diff(that.space.0) == 1,
                Relation::Guarding => same_space && this.is_defender() && !that.is_unit(),
                Relation::GuardedBy => same_space && this.is_building() && that.is_defender(),
                Relation::AttachedTo => piece.role == crate::game::Role::Attached(named.id),
            }
    }
}
