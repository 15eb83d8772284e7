//! Work that is done once for all the setups that resolve alike, in bounded memory.
//!
//! The key is always what a setup resolves to, with derived equality, so a new rule cannot be
//! left out of it.

use std::convert::Infallible;
use std::hash::Hash;
use std::sync::LazyLock;

use quick_cache::Weighter;
use quick_cache::sync::Cache;

/// About how much each [`Memo`] may hold.
const MOST_BYTES: u64 = 32 << 20;
/// What an entry takes beside what its key and its answer hold on the heap.
const ENTRY_BYTES: usize = 256;

/// Answers by their key, shared between threads. The least used are forgotten first.
pub struct Memo<K, V>(LazyLock<Cache<K, Remembered<V>, ByBytes>>);

/// An answer, as a [`Memo`] keeps it.
#[derive(Clone)]
pub struct Remembered<V> {
    pub answer: V,
    /// What it and its key hold on the heap.
    pub heap_bytes: usize,
}

/// Tells the cache how much memory an entry takes.
#[derive(Clone)]
struct ByBytes;

impl<K, V> Weighter<K, Remembered<V>> for ByBytes {
    fn weight(&self, _: &K, remembered: &Remembered<V>) -> u64 {
        (ENTRY_BYTES + remembered.heap_bytes) as u64
    }
}

impl<K: Eq + Hash + Clone, V: Clone> Memo<K, V> {
    pub const fn new() -> Self {
        Self(LazyLock::new(|| {
            Cache::with_weighter(256, MOST_BYTES, ByBytes)
        }))
    }

    /// The answer for `key`, from `solve` if it is not remembered.
    ///
    /// Other threads with the same key wait for `solve`, so it must not hand work to them.
    pub fn get(&self, key: &K, solve: impl FnOnce() -> Remembered<V>) -> V {
        let Ok(remembered) = self
            .0
            .get_or_insert_with(key, || Ok::<_, Infallible>(solve()));
        remembered.answer
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_key_is_solved_once_until_the_memo_is_full() {
        let memo = Memo::<u32, u32>::new();
        let solved = Cell::new(0);
        // Asks for each key twice, and counts how many answers had to be worked out.
        let ask = |keys: u32, bytes: usize| {
            solved.set(0);
            for key in (0..keys).chain(0..keys) {
                let answer = memo.get(&key, || {
                    solved.set(solved.get() + 1);
                    Remembered {
                        answer: 2 * key,
                        heap_bytes: bytes,
                    }
                });
                assert_eq!(answer, 2 * key);
            }
            solved.get()
        };
        assert_eq!(ask(100, 0), 100);
        assert!(ask(10_000, 100_000) > 19_000);
        assert!(memo.0.weight() <= MOST_BYTES);
    }
}
