//! One roll of the dice, die by die.
//!
//! The starting dice fall first. If their sum is a mishap, the roll fails there. Otherwise each die
//! that shows a face which rolls again adds another die, and so on. If the total then falls short,
//! the teacher may spend a possibility, once, to add a second such roll. Its starting dice count as
//! at least the rules' minimum, and cannot be a mishap.

use super::reach::Roll;

/// What a die is rolled for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DiePurpose {
    /// One of the roll's starting dice.
    First,
    /// An earlier die rolls again.
    Further,
    /// One of the starting dice of the roll that the teacher's possibility buys.
    Bought,
}

/// How a roll fell.
#[derive(Clone, Copy)]
pub struct Throw {
    pub total: u32,
    pub mishap: bool,
    pub success: bool,
}

/// What each face does as the very first die of a roll. Most rolls end there, so a campaign looks
/// the face up here and plays out only the others.
#[derive(Clone, Copy, Default)]
pub struct FirstDie([FaceBits; 2]);

/// A bit for each of 64 faces.
#[derive(Clone, Copy, Default)]
struct FaceBits {
    /// The roll ends with this die, in success.
    succeeds: u64,
    /// The roll needs more dice.
    goes_on: u64,
}

/// Where the first die leaves a roll. With neither of these, it has failed.
#[derive(Clone, Copy)]
pub struct AfterFirstDie {
    /// The roll ends there, in success.
    pub succeeds: bool,
    /// The roll needs more dice.
    pub goes_on: bool,
}

impl FirstDie {
    #[inline(always)]
    pub fn with(&self, face: u32) -> AfterFirstDie {
        // No face is over 127. The `% 2` shows the compiler that, and saves a bounds check.
        let FaceBits { succeeds, goes_on } = self.0[face as usize / 64 % 2];
        let bit = face % 64;
        AfterFirstDie {
            succeeds: succeeds >> bit & 1 == 1,
            goes_on: goes_on >> bit & 1 == 1,
        }
    }
}

impl Roll {
    /// Throws the roll once for each first face, with no second die to be had.
    pub fn first_die(&self, need: u32, spends: bool) -> FirstDie {
        let mut first_die = FirstDie::default();
        for face in 1..=self.sides {
            let bits = &mut first_die.0[face as usize / 64];
            let bit = 1 << (face % 64);
            let mut only_die = Some(face);
            match self.throw(need, spends, |_| only_die.take().ok_or(())) {
                Ok(throw) if throw.success => bits.succeeds |= bit,
                Ok(_) => {}
                Err(()) => bits.goes_on |= bit,
            }
        }
        first_die
    }

    /// Rolls for a total of `need`, with each face from `next_face`. A teacher who `spends` buys
    /// one more roll on falling short.
    #[inline(always)]
    pub fn throw<E>(
        &self,
        need: u32,
        spends: bool,
        mut next_face: impl FnMut(DiePurpose) -> Result<u32, E>,
    ) -> Result<Throw, E> {
        let mut total = 0;
        let mut starting_die = DiePurpose::First;
        loop {
            let mut sum = 0;
            let mut dice_to_come = 0;
            for _ in 0..self.count {
                let face = next_face(starting_die)?;
                sum += face;
                dice_to_come += u32::from(self.again.has(face));
            }
            let is_bought = starting_die == DiePurpose::Bought;
            if !is_bought && self.mishap.has(sum) {
                return Ok(Throw {
                    total: sum,
                    mishap: true,
                    success: false,
                });
            }
            total += if is_bought {
                sum.max(self.possibility_minimum)
            } else {
                sum
            };
            while dice_to_come > 0 {
                let face = next_face(DiePurpose::Further)?;
                total += face;
                dice_to_come -= u32::from(!self.again.has(face));
            }
            let success = total >= need;
            if success || is_bought || !spends {
                return Ok(Throw {
                    total,
                    mishap: false,
                    success,
                });
            }
            starting_die = DiePurpose::Bought;
        }
    }
}
