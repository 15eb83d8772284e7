//! Seeds that depend on what is simulated, and on nothing else.
//!
//! A seed is a running hash. It starts from the user's number, and takes in a setup's values, the
//! round and the chunk, one word at a time. So a setup's dice are the same whatever else is in the
//! run, and whichever thread plays them. The hash so far and the new word are each scrambled by
//! SplitMix64 before they are added, so that neighbouring words give unrelated seeds.
//!
//! Any change to this arithmetic changes every simulated figure that users have stored.

/// SplitMix64's step: 2⁶⁴ over the golden ratio.
pub(super) const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output function: one to one, with every bit of `x` affecting every bit out.
#[inline(always)]
pub(super) fn mix(x: u64) -> u64 {
    last_step(second_step(first_step(x)))
}

/// [`mix`] of each word. Each step goes through them all, so that the processor has many
/// multiplications to work on which do not wait for each other.
#[inline(always)]
pub(super) fn mix_each(words: &mut [u64]) {
    for word in words.iter_mut() {
        *word = first_step(*word);
    }
    for word in words.iter_mut() {
        *word = second_step(*word);
    }
    for word in words {
        *word = last_step(*word);
    }
}

#[inline(always)]
fn first_step(x: u64) -> u64 {
    (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

#[inline(always)]
fn second_step(x: u64) -> u64 {
    (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb)
}

#[inline(always)]
fn last_step(x: u64) -> u64 {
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
        // The two constants differ, so that the order of the words matters.
        let so_far = mix(self.0.wrapping_add(GAMMA));
        let added = mix(word ^ 0x243f_6a88_85a3_08d3);
        Self(so_far.wrapping_add(added))
    }

    /// Mixes in a text. Its length goes first, so that "ab", "c" differs from "a", "bc".
    pub fn with_text(self, text: &str) -> Self {
        let mut seed = self.with(text.len() as u64);
        for byte in text.bytes() {
            seed = seed.with(byte.into());
        }
        seed
    }

    /// The finished hash.
    #[inline(always)]
    pub(super) fn word(self) -> u64 {
        mix(self.0)
    }

    /// The starting state for one of the generators that share this seed, numbered from 0.
    pub fn state(self, generator: u64) -> u128 {
        let high = self.with(generator).with(0).with(0).0;
        let low = self.with(generator).with(1).with(0).0;
        u128::from(high) << 64 | u128::from(low)
    }
}
