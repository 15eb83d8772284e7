//! One group of like dice in a sum, such as `2d6`, `4d6kh3` or `1d6x10`.
//!
//! The chances of its totals are counted exactly. Take the faces in the order in which they are
//! kept (from the highest down, for "keep highest"), and decide for each how many of the dice show
//! it. Dice are then met in the order of keeping, so all that matters of the faces so far is how
//! many dice they took and what the kept ones add up to. If `n` dice are left, `k` of them can show
//! the next face in "`n` choose `k`" ways.

use std::collections::BTreeMap;
use std::fmt;

/// The most dice in one amount.
pub const MOST_DICE: usize = 10;

/// For each total, the number of equally likely rolls that give it.
pub type Ways = BTreeMap<i32, u128>;

/// Which dice of a group count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    All,
    Highest(u8),
    Lowest(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DiceGroup {
    pub count: u8,
    pub sides: u8,
    pub keep: Keep,
    /// What the kept dice are multiplied by. It is negative for dice that are subtracted.
    pub multiplier: i16,
}

impl DiceGroup {
    fn kept(self) -> u8 {
        match self.keep {
            Keep::All => self.count,
            Keep::Highest(kept) | Keep::Lowest(kept) => kept,
        }
    }

    /// The largest total. For subtracted dice, that is when each shows a 1.
    pub fn most(self) -> i32 {
        let best_face = if self.multiplier > 0 { self.sides } else { 1 };
        i32::from(self.kept()) * i32::from(best_face) * i32::from(self.multiplier)
    }

    /// Rolls each die with `roll_die`, which is given its sides, and returns the group's total.
    pub fn roll(self, mut roll_die: impl FnMut(u32) -> u32) -> i32 {
        let mut faces = [0; MOST_DICE];
        let faces = &mut faces[..self.count.into()];
        for face in faces.iter_mut() {
            *face = roll_die(self.sides.into());
        }
        faces.sort_unstable();
        if matches!(self.keep, Keep::Highest(_)) {
            faces.reverse();
        }
        let sum: u32 = faces[..self.kept().into()].iter().sum();
        sum as i32 * i32::from(self.multiplier)
    }

    pub fn ways(self) -> Ways {
        let count = usize::from(self.count);
        let kept = usize::from(self.kept());
        let mut faces: Vec<usize> = (1..=self.sides.into()).collect();
        if matches!(self.keep, Keep::Highest(_)) {
            faces.reverse();
        }

        // `ways[placed][sum]`: so many dice show the faces so far, and the kept ones have this sum.
        let mut ways = vec![vec![0_u128; kept * faces.len() + 1]; count + 1];
        ways[0][0] = 1;
        for face in faces {
            // Downwards, so that no row is read after this face has added to it.
            for placed in (0..count).rev() {
                for sum in 0..ways[placed].len() {
                    let mut choices = ways[placed][sum];
                    if choices == 0 {
                        continue;
                    }
                    let left = count - placed;
                    for showing in 1..=left {
                        choices = choices * (left + 1 - showing) as u128 / showing as u128;
                        let newly_kept = showing.min(kept.saturating_sub(placed));
                        ways[placed + showing][sum + newly_kept * face] += choices;
                    }
                }
            }
        }

        (0..)
            .zip(&ways[count])
            .filter(|&(_, &ways)| ways > 0)
            .map(|(sum, &ways)| (sum * i32::from(self.multiplier), ways))
            .collect()
    }
}

/// Without its sign, which the sum writes.
impl fmt::Display for DiceGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        match self.keep {
            Keep::All => {}
            Keep::Highest(kept) => write!(f, "kh{kept}")?,
            Keep::Lowest(kept) => write!(f, "kl{kept}")?,
        }
        match self.multiplier.abs() {
            1 => Ok(()),
            multiplier => write!(f, "x{multiplier}"),
        }
    }
}
