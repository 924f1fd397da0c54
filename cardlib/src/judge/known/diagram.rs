//! Sets of ways in which resources may lie on a row of buildings, as multi-valued decision diagrams (MDDs).
//!
//! A node stands for a set of lists of counts. Its edge `n` leads to what may follow a first count of `n`.
//! Nodes are hash-consed, so equal sets are the same node. A network-flow model would be smaller, but it
//! cannot say that production is lost only at the cap, and so would accept totals that are too low.

use std::ops::RangeInclusive;

use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use crate::input::limits::OPEN_BUILDINGS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::judge) struct Node(u32);

/// The empty set.
pub(super) const NONE: Node = Node(0);
/// The set that holds only the empty list.
const END: Node = Node(1);

type Edges = SmallVec<[Node; 7]>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    Union(Node, Node),
    PayOne(Node),
    GainOne(Node, u8),
    Total(Node, u32),
    Narrow(Node, u32),
    /// A node at some depth, under the change with this number.
    Change(Node, u32),
}

/// Something done to each list, one count at a time.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Change {
    /// Each building's production.
    Produce(SmallVec<[crate::game::Yield; 16]>),
    /// In one slot: keeps counts within `low..=high`, and adds `add` to them.
    Shift {
        slot: usize,
        low: u8,
        high: u8,
        add: i16,
    },
    /// A new slot, with any count from `low` to `high`.
    Insert {
        slot: usize,
        low: u8,
        high: u8,
    },
    Remove {
        slot: usize,
    },
}

#[derive(Debug)]
pub(in crate::judge) struct Diagram {
    /// Each node's edges, and the least and greatest sum of its lists.
    nodes: Vec<(Edges, [u32; 2])>,
    known: HashMap<Edges, Node>,
    changes: HashMap<Change, u32>,
    memo: HashMap<Operation, Node>,
    /// How many operations have been done. Past `limit`, every result is `NONE` and means nothing.
    pub work: u64,
    pub limit: u64,
    /// [`Diagram::narrowed`] leaves lists out of a set with more nodes than this. It says here if it has.
    pub narrows_above: Option<u32>,
    pub has_narrowed: bool,
}

impl Default for Diagram {
    fn default() -> Self {
        let nodes = vec![(Edges::new(), [0, 0]); 2];
        Self {
            nodes,
            known: HashMap::default(),
            changes: HashMap::default(),
            memo: HashMap::default(),
            work: 0,
            limit: 0,
            narrows_above: None,
            has_narrowed: false,
        }
    }
}

impl Diagram {
    #[inline]
    fn edges(&self, node: Node) -> Edges {
        Edges::from_slice(&self.nodes[node.0 as usize].0)
    }

    /// The least and greatest total.
    pub(super) fn totals(&self, node: Node) -> [u32; 2] {
        self.nodes[node.0 as usize].1
    }

    fn node(&mut self, mut edges: Edges) -> Node {
        // A node with many edges, as under a high cap, counts as several operations.
        self.work += edges.len() as u64 / 8 * 4;
        while edges.last() == Some(&NONE) {
            edges.pop();
        }
        if edges.is_empty() {
            return NONE;
        }
        if let Some(&node) = self.known.get(&edges) {
            return node;
        }
        let sums = (0..)
            .zip(&edges)
            .filter(|&(_, &next)| next != NONE)
            .map(|(n, &next)| self.totals(next).map(|sum| sum + n));
        let totals = sums.fold([u32::MAX, 0], |[low, high], [least, most]| [low.min(least), high.max(most)]);
        let node = Node(self.nodes.len() as u32);
        self.nodes.push((edges.clone(), totals));
        self.known.insert(edges, node);
        node
    }

    fn memoised(&mut self, operation: Operation, work: impl FnOnce(&mut Self) -> Node) -> Node {
        if let Some(&node) = self.memo.get(&operation) {
            return node;
        }
        self.work += 1;
        if self.work > self.limit {
            return NONE;
        }
        let node = work(self);
        if self.work <= self.limit {
            self.memo.insert(operation, node);
        }
        node
    }

    /// Gives up on a row that is too long, since every operation recurses once for each building.
    fn check_length(&mut self, buildings: usize) {
        if buildings > OPEN_BUILDINGS {
            self.work = self.work.max(self.limit + 1);
        }
    }

    pub(super) fn single(&mut self, counts: &[u8]) -> Node {
        self.check_length(counts.len());
        counts.iter().rev().fold(END, |rest, &count| self.leading(count, count, rest))
    }

    fn leading(&mut self, low: u8, high: u8, rest: Node) -> Node {
        self.node((0..=high).map(|count| if count < low { NONE } else { rest }).collect())
    }

    /// The list, if there is just one.
    pub(super) fn only(&self, mut node: Node) -> Option<SmallVec<[u8; 16]>> {
        let mut counts = SmallVec::new();
        while node != END {
            let (last, before) = self.nodes[node.0 as usize].0.split_last()?;
            if before.iter().any(|&next| next != NONE) {
                return None;
            }
            counts.push(before.len() as u8);
            node = *last;
        }
        Some(counts)
    }

    /// The least and greatest count in each slot.
    pub(super) fn ranges(&self, node: Node) -> Vec<[u8; 2]> {
        let (mut level, mut ranges) = (vec![node], Vec::new());
        while level.first().is_some_and(|&node| node > END) {
            let edges = level.iter().flat_map(|node| (0..=u8::MAX).zip(&self.nodes[node.0 as usize].0));
            let (counts, mut next): (Vec<_>, Vec<_>) =
                edges.filter(|&(_, &next)| next != NONE).map(|(n, &next)| (n, next)).unzip();
            ranges.push(
                counts.iter().fold([u8::MAX, 0], |[low, high], &count| [low.min(count), high.max(count)]),
            );
            next.sort_unstable();
            next.dedup();
            level = next;
        }
        ranges
    }

    #[inline]
    pub(super) fn union(&mut self, a: Node, b: Node) -> Node {
        if a == b || a.min(b) == NONE { a.max(b) } else { self.merge(a, b) }
    }

    fn merge(&mut self, a: Node, b: Node) -> Node {
        self.memoised(Operation::Union(a.min(b), a.max(b)), |this| {
            let mut edges = this.edges(a);
            for (count, next) in this.edges(b).into_iter().enumerate() {
                this.join(&mut edges, count, next);
            }
            this.node(edges)
        })
    }

    fn join(&mut self, edges: &mut Edges, count: usize, next: Node) {
        if edges.len() <= count {
            edges.resize(count + 1, NONE);
        }
        edges[count] = self.union(edges[count], next);
    }

    /// Every way to take 1 from some building.
    pub(super) fn pay_one(&mut self, node: Node) -> Node {
        if self.totals(node)[1] == 0 {
            return NONE;
        }
        self.memoised(Operation::PayOne(node), |this| {
            let old = this.edges(node);
            let mut edges = Edges::from_slice(&old[1..]);
            for (count, next) in old.into_iter().enumerate() {
                let paid = this.pay_one(next);
                this.join(&mut edges, count, paid);
            }
            this.node(edges)
        })
    }

    /// Every way to add 1 to a building that has room.
    pub(super) fn gain_one(&mut self, node: Node, cap: u8) -> Node {
        if node <= END {
            return NONE;
        }
        self.memoised(Operation::GainOne(node, cap), |this| {
            let mut edges = Edges::new();
            for (count, next) in this.edges(node).into_iter().enumerate() {
                let gained = this.gain_one(next, cap);
                this.join(&mut edges, count, gained);
                if count < cap.into() {
                    this.join(&mut edges, count + 1, next);
                }
            }
            this.node(edges)
        })
    }

    /// The lists that add up to `total`.
    pub(super) fn with_total(&mut self, node: Node, total: u32) -> Node {
        match self.totals(node) {
            [least, most] if total < least || total > most => NONE,
            [least, most] if least == most => node,
            _ => self.memoised(Operation::Total(node, total), |this| {
                let rests = (0..=total).rev().zip(this.edges(node));
                let edges = rests.map(|(rest, next)| this.with_total(next, rest)).collect();
                this.node(edges)
            }),
        }
    }

    /// The lists whose totals lie in a range.
    pub(super) fn with_totals(&mut self, node: Node, totals: RangeInclusive<u32>) -> Node {
        totals.fold(NONE, |all, total| {
            let more = self.with_total(node, total);
            self.union(all, more)
        })
    }

    /// Of a large set, only the lists with the highest total. The others, in which more production was lost to
    /// the cap, take nearly all of its nodes and are seldom needed.
    pub(super) fn narrowed(&mut self, node: Node) -> Node {
        let [least, most] = self.totals(node);
        let Some(size) = self.narrows_above.filter(|_| least < most) else { return node };
        let narrowed = self.memoised(Operation::Narrow(node, size), |this| {
            if this.is_larger(node, size as usize) { this.with_total(node, most) } else { node }
        });
        self.has_narrowed |= narrowed != node;
        narrowed
    }

    fn is_larger(&self, node: Node, size: usize) -> bool {
        let (mut seen, mut waiting) = (HashSet::default(), vec![node]);
        while let Some(node) = waiting.pop().filter(|_| seen.len() <= size) {
            waiting.extend(self.nodes[node.0 as usize].0.iter().filter(|&&next| seen.insert(next)));
        }
        seen.len() > size
    }

    pub(super) fn change(&mut self, node: Node, change: &Change) -> Node {
        let next = self.changes.len() as u32;
        let number = self
            .changes
            .get(change)
            .copied()
            .unwrap_or_else(|| *self.changes.entry(change.clone()).or_insert(next));
        self.change_at(node, change, number, 0)
    }

    fn change_at(&mut self, node: Node, change: &Change, number: u32, depth: usize) -> Node {
        if node == NONE {
            return NONE;
        }
        self.check_length(depth);
        // One node may stand at different depths of two rows, so the depth is part of the memo's key.
        self.memoised(Operation::Change(node, number << 10 | depth as u32), |this| {
            let (old, mut edges) = (this.edges(node), smallvec![]);
            match *change {
                Change::Insert { slot, low, high } if slot == depth => return this.leading(low, high, node),
                Change::Remove { slot } if slot == depth => {
                    return old.into_iter().fold(NONE, |all, next| this.union(all, next));
                }
                _ if node == END => return END,
                _ => {}
            }
            for (count, next) in (0..=u8::MAX).zip(old) {
                let (count, next) = match *change {
                    Change::Shift { slot, low, high, add } if slot == depth => {
                        if count < low || count > high {
                            continue;
                        }
                        ((i16::from(count) + add).unsigned_abs() as u8, next)
                    }
                    Change::Produce(ref yields) => {
                        (yields[depth].added_to(count), this.change_at(next, change, number, depth + 1))
                    }
                    _ => (count, this.change_at(next, change, number, depth + 1)),
                };
                this.join(&mut edges, count.into(), next);
            }
            this.node(edges)
        })
    }
}
