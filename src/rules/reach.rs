//! The exact chance that exploding dice reach a total.
//!
//! Let `R(k, t)` be the chance that `k` dice add at least `t`, which is 1 for `t <= 0`. A face `f`
//! leaves `R(k - 1, t - f)`, or `R(k, t - f)` if it rolls again, and `R(k, t)` is the mean of those
//! over the faces. So each entry follows from ones with a smaller `t`, and no depth limit is
//! needed.
//!
//! There are two such tables, which differ only in `R(0, t)`, where the dice run out short of the
//! total. With no possibility to spend that is 0. With one in hand, it is the chance that the
//! bought roll adds `t`, which comes from the first table.
//!
//! A roll's starting dice are taken apart from the rest, since their sum decides a mishap and the
//! bought roll's minimum. Each way that they can fall leaves some dice to roll and some total to
//! reach, which is an entry of a table.
//!
//! Only positive terms are summed, which keeps a chance of 1e-200 as precise as one of a half.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::faces::Faces;
use crate::engine::memo::{Memo, Remembered};
use crate::engine::tolerance;

/// The limit on the dice that start a roll.
pub const MOST_DICE: usize = 10;
/// The limit on a die's sides.
pub const MOST_SIDES: i32 = 100;
/// Chances below this count as 0, which ends a table.
const NEGLIGIBLE: f64 = 1e-305;
/// The smallest table covers this many totals.
const SMALLEST_TABLE: u64 = 128;
/// Each larger table covers this many times as many, so that few sizes are ever worked out.
const TABLE_GROWTH: u64 = 16;
/// How many tables each thread keeps at hand.
const RECENT_TABLES: usize = 16;

/// One teacher's way of rolling: all that the chance of a total depends on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Roll {
    /// How many dice start the roll.
    pub count: u32,
    pub sides: u32,
    /// The faces that roll again and add.
    pub again: Faces,
    /// The sums of the starting dice that fail outright.
    pub mishap: Faces,
    /// The least that the starting dice count as, in a roll bought with a possibility.
    pub possibility_minimum: u32,
}

/// The chances of a check, before and after the teacher's possibility.
#[derive(Debug, Clone, Copy, Default)]
pub struct RollChances {
    /// The roll reaches the total.
    pub unaided: f64,
    /// The roll falls short, with no mishap, so a possibility could be spent.
    pub short: f64,
    /// The roll reaches the total, with a possibility if it must.
    pub aided: f64,
    /// A roll bought with a possibility reaches the total by itself.
    bought: f64,
}

/// A roll's chances, by the total needed. Where it ends early, its last entry holds from there on.
type Table = Arc<[RollChances]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TableKey {
    roll: Roll,
    /// The table covers the totals under this.
    size: u64,
}

/// How a roll's starting dice fell.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Start {
    sum: usize,
    /// How many of them roll again.
    dice_to_come: usize,
}

/// `R` of the recurrence: by the dice still to roll, then by the total still needed.
struct Reach(Vec<Vec<f64>>);

impl Roll {
    /// The chances of reaching a die total.
    pub fn chances(self, total: u32) -> RollChances {
        self.with_table(total, |table| look_up(table, total))
    }

    /// The chance that the roll falls short of `need`, and that the roll which a possibility then
    /// buys takes it all the way to a `higher` total.
    ///
    /// It is a sum over the totals at which the first roll can end. The chance of each is the
    /// difference of two entries, so this is precise only to a share of the first roll's chances.
    pub fn chance_bought_up_to(self, need: u32, higher: u32) -> f64 {
        self.with_table(higher, |table| {
            let mut chance = 0.0;
            for total in 1..need.min(table.len() as u32) {
                let ends_here = look_up(table, total).unaided - look_up(table, total + 1).unaided;
                chance += ends_here.max(0.0) * look_up(table, higher - total).bought;
            }
            chance
        })
    }

    /// Hands a table that covers this `total` to `read`.
    fn with_table<T>(self, total: u32, read: impl FnOnce(&Table) -> T) -> T {
        thread_local! {
            /// A lookup takes a few nanoseconds, which the shared memo's lock would multiply.
            static RECENT: RefCell<Vec<(TableKey, Table)>> = const { RefCell::new(Vec::new()) };
        }
        let mut size = SMALLEST_TABLE;
        while size <= u64::from(total) {
            size *= TABLE_GROWTH;
        }
        let key = TableKey { roll: self, size };
        RECENT.with_borrow_mut(|recent| {
            if let Some((_, table)) = recent.iter().find(|(known, _)| *known == key) {
                return read(table);
            }
            let table = shared_table(key);
            let answer = read(&table);
            recent.truncate(RECENT_TABLES - 1);
            recent.insert(0, (key, table));
            answer
        })
    }

    /// Each way that the starting dice can fall, with how many orders of faces give it.
    fn starts(self) -> Vec<(Start, f64)> {
        let mut ways = BTreeMap::from([(Start::default(), 1.0)]);
        for _ in 0..self.count {
            for (before, ways_before) in std::mem::take(&mut ways) {
                for face in 1..=self.sides {
                    let after = Start {
                        sum: before.sum + face as usize,
                        dice_to_come: before.dice_to_come + usize::from(self.again.has(face)),
                    };
                    *ways.entry(after).or_default() += ways_before;
                }
            }
        }
        ways.into_iter().collect()
    }

    /// Works out the chances for each total under `size`.
    fn table(self, size: u64) -> Vec<RollChances> {
        let starts = self.starts();
        let mut unaided = Reach::new(self);
        let mut aided = Reach::new(self);
        let mut table = vec![RollChances::default()];
        for need in 1..size as usize {
            unaided.add_total(self, 0.0);
            let with_bought_roll = mean(starts.iter().map(|&(mut start, ways)| {
                start.sum = start.sum.max(self.possibility_minimum as usize);
                (ways, unaided.after(start, need))
            }));
            aided.add_total(self, with_bought_roll);
            table.push(RollChances {
                unaided: self.unless_mishap(&starts, |start| unaided.after(start, need)),
                short: self.unless_mishap(&starts, |start| 1.0 - unaided.after(start, need)),
                aided: self.unless_mishap(&starts, |start| aided.after(start, need)),
                bought: with_bought_roll,
            });
            if aided.get(self.count as usize, need) == 0.0 {
                break;
            }
        }
        table
    }

    /// The mean of a `chance` over the `starts`, with 0 for those that are mishaps.
    fn unless_mishap(self, starts: &[(Start, f64)], chance: impl Fn(Start) -> f64) -> f64 {
        mean(starts.iter().map(|&(start, ways)| {
            if self.mishap.has(start.sum as u32) {
                (ways, 0.0)
            } else {
                (ways, chance(start))
            }
        }))
    }
}

fn look_up(table: &Table, total: u32) -> RollChances {
    table[(total as usize).min(table.len() - 1)]
}

/// The table from the memo that all threads share.
fn shared_table(key: TableKey) -> Table {
    static TABLES: Memo<TableKey, Table> = Memo::new();
    TABLES.get(&key, || {
        let table = Table::from(key.roll.table(key.size));
        Remembered {
            heap_bytes: size_of_val(&*table),
            answer: table,
        }
    })
}

impl Reach {
    /// With only the total 0, which any number of dice reach.
    fn new(roll: Roll) -> Self {
        Self(vec![vec![1.0]; roll.count as usize + 1])
    }

    fn get(&self, dice: usize, need: usize) -> f64 {
        self.0[dice][need]
    }

    /// The chance to reach `need` in all, after this `start`.
    fn after(&self, start: Start, need: usize) -> f64 {
        self.get(start.dice_to_come, need.saturating_sub(start.sum))
    }

    /// Adds the next total, given the chance of reaching it `with_no_dice` left.
    fn add_total(&mut self, roll: Roll, with_no_dice: f64) {
        let need = self.0[0].len();
        self.0[0].push(with_no_dice);
        for dice in 1..self.0.len() {
            let chance = mean((1..=roll.sides).map(|face| {
                let dice_left = dice - usize::from(!roll.again.has(face));
                (1.0, self.get(dice_left, need.saturating_sub(face as usize)))
            }));
            self.0[dice].push(chance);
        }
    }
}

/// The weighted mean of pairs of a weight and a chance. It is 1 only if every chance is.
fn mean(weighted_chances: impl Iterator<Item = (f64, f64)>) -> f64 {
    let mut weights = 0.0;
    let mut sum = 0.0;
    let mut is_certain = true;
    for (weight, chance) in weighted_chances {
        weights += weight;
        sum += weight * chance;
        is_certain &= chance == 1.0;
    }
    if sum < NEGLIGIBLE {
        0.0
    } else if is_certain {
        1.0
    } else {
        tolerance::short_of_certain(sum / weights)
    }
}
