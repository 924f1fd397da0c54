//! Work that many cards share, done once.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use foldhash::HashMap;

/// Every thread gets the same `Arc` for a key, which is how the PDF knows what to store once.
pub(super) struct Cache<K, V>(RwLock<HashMap<K, Arc<OnceLock<Arc<V>>>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Hash + Eq, V> Cache<K, V> {
    pub fn get<Q>(&self, key: &Q, make: impl FnOnce() -> V) -> Arc<V>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
    {
        let read = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = read.get(key).and_then(|slot| slot.get()) {
            return value.clone();
        }
        drop(read);
        let mut write = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let slot = write.entry(key.to_owned()).or_default().clone();
        // `make` may use this cache too.
        drop(write);
        slot.get_or_init(|| Arc::new(make())).clone()
    }
}
