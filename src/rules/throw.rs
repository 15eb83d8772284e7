//! One roll of the dice, die by die.

use super::reach::Roll;

/// What a die is rolled for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Die {
    Own,
    /// The teacher has bought it with a possibility.
    Bought,
}

/// How a roll fell.
#[derive(Clone, Copy)]
pub struct Throw {
    pub total: u32,
    pub mishap: bool,
    pub success: bool,
}

impl Roll {
    /// Rolls for a total of `need`. A teacher who `spends` buys one more die on falling short.
    #[inline(always)]
    pub fn throw<E>(
        &self,
        need: u32,
        mut spends: bool,
        mut die: impl FnMut(Die) -> Result<u32, E>,
    ) -> Result<Throw, E> {
        let mut face = die(Die::Own)?;
        let (mut total, mishap) = (face, self.mishap.has(face));
        if mishap {
            return Ok(Throw { total, mishap, success: false });
        }
        loop {
            if self.again.has(face) {
                face = die(Die::Own)?;
                total += face;
            } else if spends && total < need {
                (face, spends) = (die(Die::Bought)?, false);
                total += face.max(self.possibility_minimum);
            } else {
                return Ok(Throw { total, mishap, success: total >= need });
            }
        }
    }
}
