//! One roll of the dice, die by die.

use super::reach::Roll;

/// What a die is rolled for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Die {
    /// One of the roll's first dice.
    First,
    /// An earlier die rolls again.
    Further,
    /// One of the first dice of the roll that the teacher's possibility buys.
    Bought,
}

/// How a roll fell.
#[derive(Clone, Copy)]
pub struct Throw {
    pub total: u32,
    pub mishap: bool,
    pub success: bool,
}

/// What each face does as the first die of a roll: a bit for each in two words, twice over.
#[derive(Clone, Copy, Default)]
pub struct FirstDie([[u64; 2]; 2]);

impl FirstDie {
    /// Whether the roll ends there in success, and whether more dice are needed.
    #[inline(always)]
    pub fn with(&self, face: u32) -> [bool; 2] {
        let [succeeds, goes_on] = self.0[face as usize / 64 % 2];
        [
            succeeds >> (face % 64) & 1 == 1,
            goes_on >> (face % 64) & 1 == 1,
        ]
    }
}

impl Roll {
    pub fn first_die(&self, need: u32, spends: bool) -> FirstDie {
        let mut first = FirstDie::default();
        for face in 1..=self.sides {
            let mut only = Some(face);
            let throw = self.throw(need, spends, |_| only.take().ok_or(()));
            let [succeeds, goes_on] = &mut first.0[face as usize / 64];
            *succeeds |= u64::from(throw.is_ok_and(|throw| throw.success)) << (face % 64);
            *goes_on |= u64::from(throw.is_err()) << (face % 64);
        }
        first
    }

    /// Rolls for a total of `need`. A teacher who `spends` buys one more roll on falling short.
    #[inline(always)]
    pub fn throw<E>(
        &self,
        need: u32,
        mut spends: bool,
        mut die: impl FnMut(Die) -> Result<u32, E>,
    ) -> Result<Throw, E> {
        let (mut total, mut kind) = (0, Die::First);
        loop {
            let (mut sum, mut further) = (0, 0);
            for _ in 0..self.count {
                let face = die(kind)?;
                (sum, further) = (sum + face, further + u32::from(self.again.has(face)));
            }
            if kind == Die::First && self.mishap.has(sum) {
                return Ok(Throw {
                    total: sum,
                    mishap: true,
                    success: false,
                });
            }
            total += if kind == Die::Bought {
                sum.max(self.possibility_minimum)
            } else {
                sum
            };
            while further > 0 {
                let face = die(Die::Further)?;
                (total, further) = (total + face, further - u32::from(!self.again.has(face)));
            }
            if total >= need || !spends {
                return Ok(Throw {
                    total,
                    mishap: false,
                    success: total >= need,
                });
            }
            (kind, spends) = (Die::Bought, false);
        }
    }
}
