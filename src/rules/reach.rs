//! The exact chance that an exploding die reaches a total.
//!
//! Let `R(t)` be the chance to add at least `t`, which is 1 for `t <= 0`. A face `f` that ends the
//! roll counts if `f >= t`; one that rolls again leaves `R(t - f)`. So each entry follows from
//! earlier ones and no depth limit is needed. Only positive terms are summed, which keeps a
//! chance of 1e-200 as precise as one of a half.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::dice::{Dice, TeacherType};

/// Chances below this count as 0, which ends a table.
const NEGLIGIBLE: f64 = 1e-305;
/// The smallest table covers this many totals, and each tier sixteen times the one before.
const FIRST_TIER: u64 = 128;
const TIERS: usize = 8;
/// The shared tables are forgotten once they hold this many entries, or about 100 MB.
const MOST_SHARED: usize = 1 << 22;

/// All that a table depends on: sides, the possibility's minimum, faces that roll again, mishaps and size.
type Recipe = (i32, i32, u128, u128, u64);
type Table = Arc<[Chances]>;

/// A study that sweeps a dice rule gives every setup its own dice, but few of them differ.
static SHARED: Mutex<(BTreeMap<Recipe, Table>, usize)> = Mutex::new((BTreeMap::new(), 0));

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

/// Tables worked out on first use, for each teacher type.
#[derive(Debug, Default)]
pub struct Reach([[OnceLock<Table>; TIERS]; 4]);

/// Dice are cloned in order to be changed, so the copy starts afresh.
impl Clone for Reach {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Reach {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Dice {
    pub fn chances(&self, teacher: TeacherType, total: u32) -> Chances {
        let size = |tier: usize| FIRST_TIER << (4 * tier);
        let tier = (0..TIERS).find(|&tier| u64::from(total) < size(tier)).unwrap_or(TIERS - 1);
        let table = self.reach.0[teacher as usize][tier]
            .get_or_init(|| self.shared_table(teacher, size(tier)));
        table[(total as usize).min(table.len() - 1)]
    }

    fn shared_table(&self, teacher: TeacherType, size: u64) -> Table {
        let recipe = (
            self.sides,
            self.possibility_minimum,
            self.roll_again[teacher as usize].0,
            self.mishap.0,
            size,
        );
        let (tables, entries) = &mut *SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        if *entries > MOST_SHARED {
            (*tables, *entries) = Default::default();
        }
        let table = tables.entry(recipe).or_insert_with(|| {
            let table = self.table(teacher, size);
            *entries += table.len();
            table.into()
        });
        Arc::clone(table)
    }

    /// Chances by the total needed. Where it ends early, its last entry holds from there on.
    fn table(&self, teacher: TeacherType, size: u64) -> Vec<Chances> {
        let sides = self.sides as usize;
        let again = self.roll_again[teacher as usize];
        // By the total still needed: with dice that roll on, with the possibility's die, and with
        // dice that roll on while the possibility is still in hand.
        let (mut plain, mut bought, mut saving) = (vec![1.0], vec![1.0], vec![1.0]);
        let mut table = vec![Chances::default()];
        for need in 1..size as usize {
            let mut sums = [0.0; 3];
            let mut first = Chances::default();
            for face in 1..=sides {
                let rolls_on = again.has(face as u32);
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
