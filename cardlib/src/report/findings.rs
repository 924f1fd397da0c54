//! A list of diagnostics in which many of one kind become one, with a count.

use std::sync::Arc;

use foldhash::HashMap;

use super::Diagnostic;
use super::words::list;

/// Up to this many of one kind are each listed.
const LISTED: usize = 10;
/// The most lines, and the most values, that a merged finding names.
const NAMED: usize = 12;

/// The file, the column, and the message without what differs from card to card.
type GroupKey = (Option<Arc<str>>, Option<String>, String);

#[derive(Debug, Clone, Default)]
pub(crate) struct Findings {
    groups: HashMap<GroupKey, Group>,
    pushed: usize,
    listed: usize,
}

#[derive(Debug, Clone, Default)]
struct Group {
    /// The findings to list, each with its position among all that were pushed.
    kept: Vec<(usize, Diagnostic)>,
    count: usize,
    /// The first different lines and values, up to one past [`NAMED`].
    lines: Vec<u32>,
    values: Vec<String>,
}

impl Findings {
    /// Two findings are of one kind if they are in one file and column, and their messages differ only in
    /// numbers and in what stands in backticks.
    pub fn push(&mut self, finding: Diagnostic) {
        let mut parts = finding.message().split('`');
        let pattern = parts.clone().step_by(2).flat_map(str::chars).filter(|c| !c.is_ascii_digit()).collect();
        let value = parts.nth(1).map(|value| format!("`{value}`"));
        self.add(finding, pattern, value);
    }

    /// For a message that names a card. Two are of one kind if they differ only in that name.
    pub fn push_about(&mut self, card: &str, finding: Diagnostic) {
        let pattern = finding.message().replacen(card, "", 1);
        self.add(finding, pattern, Some(card.to_owned()));
    }

    fn add(&mut self, finding: Diagnostic, pattern: String, value: Option<String>) {
        let place = finding.place();
        let group = self.groups.entry((place.file.clone(), place.column.clone(), pattern)).or_default();
        add_distinct(&mut group.lines, place.line);
        add_distinct(&mut group.values, value);
        self.listed -= group.kept.len();
        group.count += 1;
        if group.count <= LISTED {
            group.kept.push((self.pushed, finding));
        } else {
            group.kept.truncate(1);
        }
        self.listed += group.kept.len();
        self.pushed += 1;
    }

    /// How many findings would be listed.
    pub fn len(&self) -> usize {
        self.listed
    }

    /// The findings, in the order in which they were pushed.
    pub fn into_list(self) -> Vec<Diagnostic> {
        let mut all: Vec<_> = self.groups.into_values().flat_map(Group::into_list).collect();
        all.sort_by_key(|(position, _)| *position);
        all.into_iter().map(|(_, finding)| finding).collect()
    }
}

impl Group {
    fn into_list(mut self) -> Vec<(usize, Diagnostic)> {
        if let [(_, first)] = &mut self.kept[..]
            && self.count > 1
        {
            let first = &mut *first.0;
            first.message += &format!(" (the first of {} like this)", self.count);
            if self.lines.len() > 1 {
                let noun = if first.place.column.is_some() { "rows" } else { "lines" };
                first.hints.push(format!("they are in {noun} {}", first_few(&self.lines)));
            }
            if self.values.len() > 1 {
                first.hints.push(format!("they are about {}", first_few(&self.values)));
            }
        }
        self.kept
    }
}

fn add_distinct<T: PartialEq>(items: &mut Vec<T>, item: Option<T>) {
    let new = item.filter(|item| items.len() <= NAMED && !items.contains(item));
    items.extend(new);
}

/// `1, 2 and 3`, or the start of a longer list and `others`.
pub(crate) fn first_few(items: &[impl ToString]) -> String {
    let others = (items.len() > NAMED).then(|| "others".to_owned());
    list(items.iter().take(NAMED).map(ToString::to_string).chain(others), "and")
}
