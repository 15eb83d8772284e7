//! Seeds that depend on what is simulated, and on nothing else.

pub(super) const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output function.
#[inline(always)]
pub(super) fn mix(x: u64) -> u64 {
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// A hash that is the same on every platform, unlike the standard library's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Seed(u64);

impl Seed {
    pub fn new(seed: u64) -> Self {
        Self(0).with(seed)
    }

    /// Mixes in one more word.
    #[inline(always)]
    pub fn with(self, word: u64) -> Self {
        Self(mix(self.0.wrapping_add(GAMMA)).wrapping_add(mix(word ^ 0x243f_6a88_85a3_08d3)))
    }

    pub fn with_text(self, text: &str) -> Self {
        text.bytes()
            .fold(self.with(text.len() as u64), |seed, byte| {
                seed.with(byte.into())
            })
    }

    #[inline(always)]
    pub(super) fn word(self) -> u64 {
        mix(self.0)
    }

    /// The starting state for the generator numbered `lane`.
    pub fn state(self, lane: u64) -> u128 {
        let half = |half: u64| u128::from(self.with(lane).with(half).with(0).0);
        half(0) << 64 | half(1)
    }
}
