//! The sections of a pack's page. All can be read without its script, which only filters the cards.

use std::collections::{BTreeSet, HashMap};

use cardlib::card::{Card, Kind};
use cardlib::catalog::{Change, FieldChange, Revision};
use cardlib::deck::{Check, Listed};
use cardlib::print::{Pdf, plain_text};
use cardlib::report::{Rule, Ruleset, Verdict};

use super::contents::{Changes, Contents};
use super::html::{Html, classed, data_address, element, join, plain};
use crate::jobs::decks::DeckList;
use crate::jobs::file_stem;
use crate::output::count;

const KINDS: [(Kind, &str); 3] =
    [(Kind::Unit, "Units"), (Kind::Building, "Buildings"), (Kind::Faction, "Banners")];

pub(super) struct Sections<'a> {
    contents: &'a Contents,
    /// Each card's position in the set, by its name.
    positions: HashMap<&'a str, usize>,
}

fn face(jpeg: &[u8], description: &str) -> Html {
    let source = data_address("image/jpeg", jpeg);
    element(
        "img",
        &[("alt", description), ("width", "63"), ("height", "88"), ("loading", "lazy"), ("src", &source)],
        "",
    )
}

/// A paragraph, unless it would be empty.
fn paragraph(class: &str, text: &str) -> Html {
    if text.is_empty() { Html::default() } else { classed("p", class, text) }
}

fn titled(title: &str, content: Html) -> Html {
    if content.is_empty() { content } else { join([plain("h3", title), content]) }
}

fn list(class: &str, items: impl IntoIterator<Item = Html>) -> Html {
    let items: Html = items.into_iter().collect();
    if items.is_empty() { items } else { classed("ul", class, items) }
}

fn menu(name: &str, any: &str, choices: impl IntoIterator<Item = (String, String)>) -> Html {
    let choices = [(String::new(), any.to_owned())].into_iter().chain(choices);
    let options: Html =
        choices.map(|(value, label)| element("option", &[("value", &value)], label)).collect();
    element("select", &[("name", name), ("aria-label", name)], options)
}

impl<'a> Sections<'a> {
    pub fn new(contents: &'a Contents) -> Self {
        Self {
            contents,
            positions: contents
                .cards
                .cards()
                .iter()
                .enumerate()
                .map(|(at, card)| (&*card.name, at))
                .collect(),
        }
    }

    /// Each section that has something in it, with its id and title.
    pub fn all(&self) -> Vec<(&'static str, String, Html)> {
        let changes = self.contents.changes.as_ref();
        let changes = changes.map(|changes| {
            ("changes", format!("Changes since revision {}", changes.since), self.changes(changes))
        });
        let decks = list("decks", self.contents.decks.iter().map(|(list, check)| self.deck(list, check)));
        let sections = [
            ("cards", "Cards", self.cards()),
            ("decks", "Decks", decks),
            ("print", "Print", self.pdfs()),
            ("rules", "Rules", self.rules()),
        ];
        let sections = sections.into_iter().map(|(id, title, content)| (id, title.to_owned(), content));
        changes.into_iter().chain(sections).filter(|(.., content)| !content.is_empty()).collect()
    }

    fn link(&self, name: &str) -> Html {
        match self.positions.get(name) {
            Some(at) => element("a", &[("href", &format!("#card-{at}"))], name),
            None => name.into(),
        }
    }

    fn cards(&self) -> Html {
        let cards = self.contents.cards.cards();
        let factions: BTreeSet<_> = cards.iter().map(|card| card.faction.clone()).collect();
        let costs: BTreeSet<_> =
            cards.iter().filter(|card| card.tier.is_some()).map(|card| card.cost).collect();
        let search = [
            ("type", "search"),
            ("name", "words"),
            ("placeholder", "Search"),
            ("aria-label", "Search cards"),
        ];
        let filters = join([
            element("input", &search, ""),
            menu("faction", "Every faction", factions.into_iter().map(|name| (name.clone(), name))),
            menu("kind", "Every kind", KINDS.map(|(kind, title)| (kind.to_string(), title.to_owned()))),
            menu(
                "cost",
                "Any cost",
                costs.into_iter().map(|cost| (cost.to_string(), format!("Cost {cost}"))),
            ),
            plain("output", count(cards.len(), "card")),
        ]);
        let items = cards.iter().enumerate().map(|(at, card)| self.card(at, card));
        join([element("form", &[("id", "filters"), ("hidden", "")], filters), list("faces", items)])
    }

    fn card(&self, at: usize, card: &Card) -> Html {
        let mut facts = vec![
            card.faction.clone(),
            if card.tier.is_some() { card.kind.to_string() } else { "banner".into() },
        ];
        if let Some(tier) = card.tier {
            let Card { cost, damage, speed, energy, .. } = card;
            facts.push(format!(
                "tier {tier} · cost {cost} · damage {damage} · speed {speed} · energy {energy}"
            ));
        }
        facts.extend(
            card.grants.iter().map(|grant| format!("grants {grant}")).chain(card.traits.iter().cloned()),
        );
        facts.extend(
            self.contents.cards.revision_of(card).map(|number| format!("last changed in revision {number}")),
        );
        let words = join([
            plain("summary", &card.name),
            paragraph("quiet", &facts.join(" · ")),
            paragraph("text", &plain_text(&card.text)),
            paragraph("flavor", &plain_text(&card.flavor)),
            card.rulings.iter().map(|ruling| paragraph("quiet", &format!("Ruling: {ruling}"))).collect(),
        ]);
        let (id, kind) = (format!("card-{at}"), card.kind.to_string());
        let cost = card.tier.map(|_| card.cost.to_string()).unwrap_or_default();
        let attributes =
            [("id", &*id), ("data-faction", &card.faction), ("data-kind", &kind), ("data-cost", &cost)];
        element(
            "li",
            &attributes,
            join([face(&self.contents.faces[at], &card.name), plain("details", words)]),
        )
    }

    fn deck(&self, deck: &DeckList, check: &Check) -> Html {
        let listing = deck.deck.listing(&self.contents.cards);
        let line = |line: &Listed<'_>| {
            plain("li", join([plain("b", line.count.to_string()), " ".into(), self.link(line.name)]))
        };
        let part = |kind, title| {
            let lines = list("lines", listing.iter().filter(|line| line.kind == kind).map(line));
            if lines.is_empty() { lines } else { join([plain("h4", title), lines]) }
        };
        plain(
            "li",
            join([
                plain("h3", deck.title()),
                if check.verdict == Verdict::Legal {
                    classed("p", "legal", "Legal")
                } else {
                    classed("p", "illegal", "Not legal")
                },
                check.violations.iter().map(|violation| paragraph("quiet", violation.message())).collect(),
                KINDS.into_iter().map(|(kind, title)| part(Some(kind), title)).collect(),
                part(None, "Unknown names"),
            ]),
        )
    }

    fn pdfs(&self) -> Html {
        let item = |(title, pdf): &(String, Pdf)| {
            let (name, address) =
                (format!("{}.pdf", file_stem(title)), data_address("application/pdf", pdf.bytes()));
            let size = format!(" {} on {}", count(pdf.cards(), "card"), count(pdf.pages(), "page"));
            plain(
                "li",
                join([
                    element("a", &[("download", &name), ("href", &address)], title),
                    classed("span", "quiet", size),
                ]),
            )
        };
        join([
            list("files", self.contents.pdfs.iter().map(item)),
            paragraph("quiet", "Print at 100%, not “fit to page”."),
        ])
    }

    fn changes(&self, Changes { diff, revisions, old_faces, .. }: &Changes) -> Html {
        let note = |revision: &Revision| {
            let day = revision.imported.get(..10).unwrap_or_default();
            let when = element("time", &[("datetime", &revision.imported)], day);
            let counts = format!(
                " · {} added, {} changed, {} retired",
                revision.added, revision.changed, revision.retired
            );
            let head = join([
                plain("b", format!("Revision {}", revision.number)),
                " · ".into(),
                when,
                counts.into(),
            ]);
            plain("li", join([plain("p", head), paragraph("text", &revision.note)]))
        };
        let new_face = |name: &str| {
            self.positions.get(name).map(|&at| face(&self.contents.faces[at], &format!("{name}, now")))
        };
        let (changed_faces, retired_faces) = old_faces.split_at(diff.changed.len());
        let changed = diff.changed.iter().zip(changed_faces).map(|(change, old)| {
            let old = face(old, &format!("{}, before", change.old_name()));
            let faces = classed("div", "pair", join([old, new_face(&change.name).unwrap_or_default()]));
            plain("li", join([faces, plain("h4", self.link(&change.name)), fields(change)]))
        });
        let added = diff
            .added
            .iter()
            .map(|name| plain("li", join([new_face(name).unwrap_or_default(), self.link(name)])));
        let retired = diff
            .retired
            .iter()
            .zip(retired_faces)
            .map(|(name, old)| plain("li", join([face(old, name), name.into()])));
        let others = |changes: &[Change]| {
            list(
                "notes",
                changes.iter().map(|change| plain("li", join([plain("b", &change.name), fields(change)]))),
            )
        };
        join([
            list("notes", revisions.iter().map(note)),
            paragraph("quiet", if diff.is_empty() { "No card has changed." } else { "" }),
            titled("Changed", list("pairs", changed)),
            titled("New", list("faces", added)),
            titled("Retired", list("faces", retired)),
            titled("Keywords", others(&diff.keywords)),
            titled("Factions", others(&diff.factions)),
        ])
    }

    fn rules(&self) -> Html {
        let entry = |term: &str, texts: [&str; 2]| {
            join([
                plain("dt", term),
                plain("dd", join([paragraph("text", texts[0]), paragraph("quiet", texts[1])])),
            ])
        };
        let section = |title, entries: Html| {
            titled(title, if entries.is_empty() { entries } else { plain("dl", entries) })
        };
        let house = self.contents.house.iter().map(|rule| entry(rule.key, [&rule.value, ""]));
        let keywords = self.contents.cards.keywords().iter();
        let keywords = keywords.map(|keyword| {
            entry(&keyword.name, [&plain_text(&keyword.means), &plain_text(&keyword.reminder)])
        });
        let rules: Vec<_> = Rule::all().filter(|rule| rule.game == Ruleset::Rout).collect();
        let rule = |rule: &&Rule| {
            entry(
                rule.id,
                [rule.text, &rule.ruling.map(|ruling| format!("Ruling: {ruling}")).unwrap_or_default()],
            )
        };
        let topics = rules
            .chunk_by(|a, b| a.topic == b.topic)
            .map(|topic| section(topic[0].topic, topic.iter().map(rule).collect()));
        join([
            section("House rules, which come first", house.collect()),
            section("This set's keywords", keywords.collect()),
            topics.collect(),
        ])
    }
}

/// Each field that changed, with its old value and its new.
fn fields(change: &Change) -> Html {
    let line = |changed: &FieldChange| {
        let [old, new] = changed
            .values()
            .map(|value| if value.is_empty() { "nothing".into() } else { plain_text(&value) });
        plain(
            "p",
            join([
                format!("{}: ", changed.field()).into(),
                plain("del", old),
                " → ".into(),
                plain("ins", new),
            ]),
        )
    };
    change.fields.iter().map(line).collect()
}
