//! A set of the cards in an index.

/// One bit for each card, by its number in the index.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Bits(Vec<u64>);

impl Bits {
    pub fn none(cards: usize) -> Self {
        Self(vec![0; cards.div_ceil(64)])
    }

    pub fn all(cards: usize) -> Self {
        Self((0..cards).step_by(64).map(|first| u64::MAX >> 64_usize.saturating_sub(cards - first)).collect())
    }

    /// The items that pass.
    pub fn of<T>(items: &[T], passes: impl Fn(&T) -> bool) -> Self {
        let word = |chunk: &[T]| chunk.iter().rev().fold(0, |word, item| word << 1 | u64::from(passes(item)));
        Self(items.chunks(64).map(word).collect())
    }

    pub fn insert(&mut self, card: u32) {
        if let Some(word) = self.0.get_mut(card as usize / 64) {
            *word |= 1 << (card % 64);
        }
    }

    pub fn contains(&self, card: u32) -> bool {
        self.0.get(card as usize / 64).is_some_and(|word| word >> (card % 64) & 1 == 1)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().zip((0..).step_by(64)).flat_map(|(&word, first)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| first + rest.trailing_zeros())
        })
    }

    pub fn and(self, other: &Self) -> Self {
        self.merge(other, |own, other| own & other)
    }

    pub fn or(self, other: &Self) -> Self {
        self.merge(other, |own, other| own | other)
    }

    pub fn without(self, other: &Self) -> Self {
        self.merge(other, |own, other| own & !other)
    }

    fn merge(mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = merge(*own, other));
        self
    }
}
