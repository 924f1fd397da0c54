//! A seeded random generator for generated pictures. A name gives the same picture on every machine.

use crate::input::key;

pub(super) struct Random(u64);

impl Random {
    pub fn named(name: &str) -> Self {
        Self(crc32fast::hash(key(name).as_bytes()).into())
    }

    pub fn seeded(seed: usize) -> Self {
        Self(seed as u64)
    }

    /// One step of SplitMix64, as a fraction from 0 to 1.
    fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.share()
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.share() * count as f64) as usize
    }
}
