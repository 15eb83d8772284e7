//! The exact chance that an exploding die reaches a total.
//!
//! Let `R(t)` be the chance to add at least `t`, which is 1 for `t <= 0`. A face `f` that ends the
//! roll counts if `f >= t`; one that rolls again leaves `R(t - f)`. So each entry follows from
//! earlier ones and no depth limit is needed. Only positive terms are summed, which keeps a
//! chance of 1e-200 as precise as one of a half.

use std::cell::RefCell;
use std::sync::Arc;

use super::faces::Faces;
use crate::alike::Memo;

/// Chances below this count as 0, which ends a table.
const NEGLIGIBLE: f64 = 1e-305;
/// The smallest table covers this many totals, and each tier sixteen times the one before.
const FIRST_TIER: u64 = 128;
const TIERS: usize = 8;
/// How many tables each thread keeps at hand.
const AT_HAND: usize = 16;

type Table = Arc<[Chances]>;

/// One teacher's way of rolling: all that the chance of a total depends on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Roll {
    pub sides: u32,
    pub again: Faces,
    pub mishap: Faces,
    pub possibility_minimum: u32,
}

/// The chances of a check, before and after the teacher's possibility.
#[derive(Debug, Clone, Copy, Default)]
pub struct Chances {
    /// The roll reaches the total.
    pub unaided: f64,
    /// The roll falls short, with no mishap, so a possibility could be spent.
    pub short: f64,
    /// The roll reaches the total, with a possibility if it must.
    pub aided: f64,
}

impl Roll {
    pub fn chances(self, total: u32) -> Chances {
        static TABLES: Memo<(Roll, u64), Table> = Memo::new();
        thread_local! {
            /// A lookup takes a few nanoseconds, which the shared memo's lock would multiply.
            static RECENT: RefCell<Vec<(Roll, u64, Table)>> = const { RefCell::new(Vec::new()) };
        }
        let mut sizes = (0..TIERS).map(|tier| FIRST_TIER << (4 * tier));
        let size = sizes.find(|&size| u64::from(total) < size).unwrap_or(u64::MAX);
        let entry = |table: &Table| table[(total as usize).min(table.len() - 1)];
        RECENT.with_borrow_mut(|recent| {
            if let Some((.., table)) = recent.iter().find(|own| (own.0, own.1) == (self, size)) {
                return entry(table);
            }
            let table = TABLES.get(&(self, size), || {
                let table = Table::from(self.table(size));
                (Arc::clone(&table), size_of_val(&*table))
            });
            recent.truncate(AT_HAND - 1);
            recent.insert(0, (self, size, table));
            entry(&recent[0].2)
        })
    }

    /// Chances by the total needed. Where it ends early, its last entry holds from there on.
    fn table(self, size: u64) -> Vec<Chances> {
        let sides = self.sides as usize;
        // By the total still needed: with dice that roll on, with the possibility's die, and with
        // dice that roll on while the possibility is still in hand.
        let (mut plain, mut bought, mut saving) = (vec![1.0], vec![1.0], vec![1.0]);
        let mut table = vec![Chances::default()];
        for need in 1..size as usize {
            let mut sums = [0.0; 3];
            let mut first = Chances::default();
            for face in 1..=sides {
                let rolls_on = self.again.has(face as u32);
                let after = |worth: usize| match need.saturating_sub(worth) {
                    0 => 1.0,
                    rest if rolls_on => plain[rest],
                    _ => 0.0,
                };
                let aided = if rolls_on { &saving } else { &bought }[need.saturating_sub(face)];
                sums[0] += after(face);
                sums[1] += after(face.max(self.possibility_minimum as usize));
                sums[2] += aided;
                if !self.mishap.has(face as u32) {
                    first.unaided += after(face);
                    first.short += 1.0 - after(face);
                    first.aided += aided;
                }
            }
            let chance = |sum: f64| if sum < NEGLIGIBLE { 0.0 } else { sum / sides as f64 };
            plain.push(chance(sums[0]));
            bought.push(chance(sums[1]));
            saving.push(chance(sums[2]));
            table.push(Chances {
                unaided: chance(first.unaided),
                short: chance(first.short),
                aided: chance(first.aided),
            });
            if saving[need] == 0.0 {
                break;
            }
        }
        table
    }
}
