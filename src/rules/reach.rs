//! The exact chance that exploding dice reach a total.
//!
//! Let `R(k, t)` be the chance that `k` dice add at least `t`, which is 1 for `t <= 0`. A face `f`
//! leaves `R(k - 1, t - f)`, or `R(k, t - f)` if it rolls again. So each entry follows from earlier
//! ones and no depth limit is needed. Only positive terms are summed, which keeps a chance of
//! 1e-200 as precise as one of a half.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::faces::Faces;
use crate::engine::memo::Memo;
use crate::engine::tolerance;

pub const MOST_DICE: usize = 10;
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
    pub count: u32,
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
        let size = sizes
            .find(|&size| u64::from(total) < size)
            .unwrap_or(u64::MAX);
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

    /// How a roll's first dice can fall: their sum, how many roll again, and in how many ways.
    fn first_dice(self) -> Vec<((usize, usize), f64)> {
        let mut ways = BTreeMap::from([((0, 0), 1.0)]);
        for _ in 0..self.count {
            for ((sum, again), before) in std::mem::take(&mut ways) {
                for face in 1..=self.sides {
                    *ways
                        .entry((
                            sum + face as usize,
                            again + usize::from(self.again.has(face)),
                        ))
                        .or_default() += before;
                }
            }
        }
        ways.into_iter().collect()
    }

    /// Chances by the total needed. Where it ends early, its last entry holds from there on.
    fn table(self, size: u64) -> Vec<Chances> {
        let (firsts, dice) = (self.first_dice(), self.count as usize);
        // By the dice still to roll, then the total still needed: with those alone, and with the
        // possibility still in hand.
        let (mut plain, mut saving) = (vec![vec![1.0]; dice + 1], vec![vec![1.0]; dice + 1]);
        let mut table = vec![Chances::default()];
        for need in 1..size as usize {
            let roll_on = |chances: &mut [Vec<f64>], with_none: f64| {
                chances[0].push(with_none);
                for dice in 1..chances.len() {
                    let after = |face: u32| {
                        chances[dice - usize::from(!self.again.has(face))]
                            [need.saturating_sub(face as usize)]
                    };
                    let chance = mean((1..=self.sides).map(|face| (1.0, after(face))));
                    chances[dice].push(chance);
                }
            };
            roll_on(&mut plain, 0.0);
            let least = self.possibility_minimum as usize;
            roll_on(
                &mut saving,
                mean(firsts.iter().map(|&((sum, again), ways)| {
                    (ways, plain[again][need.saturating_sub(sum.max(least))])
                })),
            );
            let unless_mishap = |chance: &dyn Fn(usize, usize) -> f64| {
                mean(firsts.iter().map(|&((sum, again), ways)| {
                    (
                        ways,
                        if self.mishap.has(sum as u32) {
                            0.0
                        } else {
                            chance(again, need.saturating_sub(sum))
                        },
                    )
                }))
            };
            table.push(Chances {
                unaided: unless_mishap(&|dice, need| plain[dice][need]),
                short: unless_mishap(&|dice, need| 1.0 - plain[dice][need]),
                aided: unless_mishap(&|dice, need| saving[dice][need]),
            });
            if saving[dice][need] == 0.0 {
                break;
            }
        }
        table
    }
}

/// The mean of some chances, each after its number of ways. Only certainties average 1.
fn mean(chances: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (mut all, mut sum, mut is_certain) = (0.0, 0.0, true);
    for (ways, chance) in chances {
        (all, sum, is_certain) = (
            all + ways,
            sum + ways * chance,
            is_certain & (chance == 1.0),
        );
    }
    match sum {
        ..NEGLIGIBLE => 0.0,
        _ if is_certain => 1.0,
        _ => tolerance::short_of_certain(sum / all),
    }
}
