//! How many rolls miss before one of some faces comes up, drawn in one step.
//!
//! With `q` the chance that one roll misses and `U` uniform on (0, 1], the number of misses is
//! `floor(ln U / ln q)`. The first 16 bits of `U` nearly always settle it, so a table answers; for
//! the one value in a hundred that straddles two answers, more bits are drawn.

use std::sync::Arc;

use rand::{Rng, RngExt};

use crate::alike::Memo;

const CELLS: usize = 1 << 16;
/// Marks a cell that straddles. No four other entries add up to as much.
const STRADDLES: u16 = 1 << 15;
/// On a die of up to 100 sides, only the cells below this can straddle more than two answers.
const CROWDED: u16 = 128;

pub struct Wait {
    ln_miss: f64,
    /// The fewest misses in each cell.
    table: Box<[u16; CELLS]>,
    /// For each number of misses, the position at and below which there are more.
    edges: Vec<f64>,
}

impl Wait {
    /// For any of so many `faces` of a die.
    pub fn of(faces: u32, sides: u32) -> Arc<Self> {
        static TABLES: Memo<(u32, u32), Arc<Wait>> = Memo::new();
        TABLES.get(&(faces, sides), || {
            let ln_miss = (-f64::from(faces) / f64::from(sides)).ln_1p();
            let mut wait = Self { ln_miss, table: Box::new([STRADDLES; CELLS]), edges: Vec::new() };
            for cell in 1..CELLS {
                let [most, fewest] = [cell, cell + 1].map(|end| wait.misses_at(end as f64) as u16);
                wait.table[cell] = fewest | if fewest == most { 0 } else { STRADDLES };
            }
            let edge = |misses: u32| CELLS as f64 * (f64::from(misses + 1) * ln_miss).exp();
            wait.edges = (0..=wait.misses_at(1.0)).map(edge).collect();
            (Arc::new(wait), 2 * CELLS)
        })
    }

    fn misses_at(&self, position: f64) -> u32 {
        ((position / CELLS as f64).ln() / self.ln_miss) as u32
    }

    /// The misses in each of up to four waits.
    #[inline(always)]
    pub fn draw<const WAITS: usize>(
        waits: [&Self; WAITS],
        generator: &mut impl Rng,
    ) -> [u32; WAITS] {
        let bits = generator.next_u64();
        let cell = |wait: usize| (bits >> (16 * wait)) as u16;
        let mut misses: [u32; WAITS] =
            std::array::from_fn(|wait| waits[wait].table[usize::from(cell(wait))].into());
        if misses.iter().sum::<u32>() >= STRADDLES.into() {
            for (wait, misses) in misses.iter_mut().enumerate() {
                if *misses >= STRADDLES.into() {
                    *misses = waits[wait].refine(cell(wait), generator.random());
                }
            }
        }
        misses
    }

    #[cold]
    #[inline(never)]
    fn refine(&self, cell: u16, within_cell: f64) -> u32 {
        let (position, fewest) =
            (f64::from(cell) + (1.0 - within_cell), self.table[usize::from(cell)] & !STRADDLES);
        match cell < CROWDED {
            true => self.misses_at(position),
            false => u32::from(fewest) + u32::from(position <= self.edges[usize::from(fewest)]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_give_what_the_logarithm_does() {
        for sides in [2, 37, 100] {
            let wait = Wait::of(1, sides);
            for (cell, within) in (0..=u16::MAX).flat_map(|cell| [(cell, 0.1), (cell, 0.9)]) {
                let entry = wait.table[usize::from(cell)];
                let found =
                    if entry < STRADDLES { entry.into() } else { wait.refine(cell, within) };
                assert_eq!(
                    found,
                    wait.misses_at(f64::from(cell) + 1.0 - within),
                    "d{sides}, cell {cell}"
                );
            }
        }
    }
}
