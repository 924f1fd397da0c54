//! A cache that threads share.

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;
use std::sync::{Arc, OnceLock, PoisonError, RwLock, RwLockWriteGuard};

use lru::LruCache;

/// Empty while its value is being made.
type Slot<V> = Arc<OnceLock<Arc<V>>>;

/// Values that are costly to make, by key. Threads that ask for one key at once wait for one value.
///
/// The default cache has no limit, so a key always gives the same `Arc`. The PDF writer relies on that to
/// store each drawing once.
pub struct Cache<K, V> {
    slots: RwLock<LruCache<K, Slot<V>>>,
    limit: Option<Limit<V>>,
}

struct Limit<V> {
    total: usize,
    size_of: fn(&V) -> usize,
}

impl<K: Hash + Eq, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { slots: RwLock::new(LruCache::unbounded()), limit: None }
    }
}

impl<K, V> fmt::Debug for Cache<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").finish_non_exhaustive()
    }
}

impl<K: Hash + Eq, V> Cache<K, V> {
    /// A cache that drops its least recently used values when their sizes add up to more than `total`.
    pub fn limited(total: usize, size_of: fn(&V) -> usize) -> Self {
        Self { limit: Some(Limit { total, size_of }), ..Self::default() }
    }

    /// The value for `key`, which `make` makes if there is none. `make` may ask this cache for other keys.
    pub fn get<Q>(&self, key: &Q, make: impl FnOnce() -> V) -> Arc<V>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
    {
        // Without a limit the order of use does not matter, so a hit needs only the read lock.
        if self.limit.is_none() {
            let slots = self.slots.read().unwrap_or_else(PoisonError::into_inner);
            if let Some(value) = slots.peek(key).and_then(|slot| slot.get()) {
                return value.clone();
            }
        }
        let slot = self.write().get_or_insert_ref(key, Slot::default).clone();
        let is_new = slot.get().is_none();
        let value = slot.get_or_init(|| Arc::new(make())).clone();
        if let Some(limit) = self.limit.as_ref().filter(|_| is_new) {
            self.evict(limit);
        }
        value
    }

    /// Drops the values that `keep` rejects.
    pub fn retain(&self, keep: impl Fn(&V) -> bool)
    where
        K: Clone,
    {
        // `keep` may be slow, so it runs without the lock.
        let made = |(key, slot): (&K, &Slot<V>)| Some((key.clone(), slot.get()?.clone()));
        let values: Vec<_> = self.write().iter().filter_map(made).collect();
        for (key, _) in values.iter().filter(|(_, value)| !keep(value)) {
            self.write().pop(key);
        }
    }

    fn evict(&self, limit: &Limit<V>) {
        let (mut slots, mut used) = (self.write(), 0usize);
        let fitting = slots.iter().take_while(|(_, slot)| {
            used = used.saturating_add(slot.get().map_or(0, |value| (limit.size_of)(value)));
            used <= limit.total
        });
        for _ in fitting.count().max(1)..slots.len() {
            slots.pop_lru();
        }
    }

    fn write(&self) -> RwLockWriteGuard<'_, LruCache<K, Slot<V>>> {
        self.slots.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Hash + Eq + Clone, V: Clone, E: Clone> Cache<K, Result<V, E>> {
    /// Like [`Cache::get`], but an error is not kept, so the next call tries again.
    ///
    /// # Errors
    /// Those of `make`.
    pub fn try_get(&self, key: &K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        Result::clone(&self.get(key, make)).inspect_err(|_| drop(self.write().pop(key)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    #[test]
    fn the_least_recently_used_values_go_first() {
        let cache = Cache::<String, usize>::limited(10, |size| *size);
        for (key, size) in [("a", 4), ("b", 4), ("a", 0), ("c", 4)] {
            cache.get(key, || size);
        }
        assert_eq!(["a", "c", "b"].map(|key| *cache.get(key, || 0)), [4, 4, 0]);
        cache.retain(|size| *size == 0);
        assert_eq!(["a", "b"].map(|key| *cache.get(key, || 1)), [1, 0]);
    }

    #[test]
    fn threads_share_one_value() {
        let (cache, made) = (Cache::<u8, u32>::default(), AtomicU32::new(0));
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| cache.get(&0, || made.fetch_add(1, Ordering::Relaxed)));
            }
        });
        assert_eq!(made.into_inner(), 1);
    }

    #[test]
    fn an_error_is_not_kept() {
        let cache = Cache::<u8, Result<u8, ()>>::default();
        assert_eq!([Err(()), Ok(1), Ok(2)].map(|made| cache.try_get(&0, || made)), [Err(()), Ok(1), Ok(1)]);
    }
}
