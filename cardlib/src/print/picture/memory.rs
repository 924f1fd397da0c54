//! A bound on the memory of the pictures that are being decoded at once, however many cores there are.

use std::sync::{Condvar, Mutex, PoisonError};

use crate::input::limits::DECODING_BYTES;

static RESERVED: Mutex<u64> = Mutex::new(0);
static RELEASED: Condvar = Condvar::new();

/// A share of the memory, which is given back when this is dropped.
pub(super) struct Reservation(u64);

/// Waits until `bytes` are free. A picture that needs more than all of it is decoded alone.
///
/// The holder must not reserve more, or wait for other threads, which may be waiting here.
pub(super) fn reserve(bytes: u64) -> Reservation {
    let bytes = bytes.min(DECODING_BYTES);
    let reserved = RESERVED.lock().unwrap_or_else(PoisonError::into_inner);
    let free = RELEASED.wait_while(reserved, |reserved| *reserved + bytes > DECODING_BYTES);
    *free.unwrap_or_else(PoisonError::into_inner) += bytes;
    Reservation(bytes)
}

impl Drop for Reservation {
    fn drop(&mut self) {
        *RESERVED.lock().unwrap_or_else(PoisonError::into_inner) -= self.0;
        RELEASED.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    #[test]
    fn no_more_is_reserved_at_once_than_the_limit() {
        for (bytes, most) in [(DECODING_BYTES / 2, 2), (u64::MAX, 1)] {
            let holders = AtomicU32::new(0);
            let hold = || {
                for _ in 0..20 {
                    let _share = reserve(bytes);
                    assert!(holders.fetch_add(1, Ordering::SeqCst) < most);
                    std::thread::yield_now();
                    holders.fetch_sub(1, Ordering::SeqCst);
                }
            };
            std::thread::scope(|scope| (0..6).for_each(|_| drop(scope.spawn(hold))));
        }
    }
}
