//! How many rolls miss before one face comes up, drawn in one step.
//!
//! With `q` the chance that one roll misses and `U` uniform on (0, 1], the number of misses is
//! `floor(ln U / ln q)`. The first 16 bits of `U` nearly always settle it, so a table answers; for
//! the one value in a hundred that straddles two answers, more bits are drawn.

use std::sync::OnceLock;

use rand::{Rng, RngExt};

const CELLS: usize = 1 << 16;

pub struct Wait {
    ln_miss: f64,
    /// One more than the misses for each 16-bit value; 0 where more bits are needed.
    table: Box<[u16; CELLS]>,
}

impl Wait {
    pub fn for_die(sides: u32) -> &'static Self {
        static TABLES: [OnceLock<Wait>; 101] = [const { OnceLock::new() }; 101];
        TABLES[sides as usize].get_or_init(|| {
            let mut wait =
                Self { ln_miss: (-1.0 / f64::from(sides)).ln_1p(), table: Box::new([0; CELLS]) };
            for cell in 1..CELLS {
                let misses = wait.misses_at(cell as f64);
                if misses == wait.misses_at(cell as f64 + 1.0) {
                    wait.table[cell] = misses as u16 + 1;
                }
            }
            wait
        })
    }

    fn misses_at(&self, position: f64) -> u32 {
        ((position / CELLS as f64).ln() / self.ln_miss) as u32
    }

    /// The misses for 16 fresh random bits.
    #[inline(always)]
    pub fn misses(&self, bits: u16, more: &mut impl Rng) -> u32 {
        match self.table[usize::from(bits)] {
            0 => self.refine(bits, more.random()),
            entry => u32::from(entry) - 1,
        }
    }

    #[cold]
    fn refine(&self, bits: u16, within_cell: f64) -> u32 {
        self.misses_at(f64::from(bits) + (1.0 - within_cell))
    }
}
