//! The smallest edits met so far, and how those of two searches are put together.

use std::cmp::Ordering;

use super::edit::Edit;

/// Edits that tie are all counted, but only this many are kept.
const MOST_KEPT: usize = 10;

/// Edits that meet the targets, all of the same distance. The default is that none was found.
#[derive(Default)]
pub struct SmallestEdits {
    /// The first few: those that change the fewest keys, and then by the keys' order. So they do
    /// not depend on which thread found them first.
    pub edits: Vec<Edit>,
    /// How many there are, those not kept included.
    pub count: u64,
}

impl SmallestEdits {
    pub fn only(edit: Edit) -> Self {
        Self {
            edits: vec![edit],
            count: 1,
        }
    }

    /// None if no edit was found.
    pub fn distance(&self) -> Option<i32> {
        self.edits.first().map(Edit::distance)
    }

    /// The smaller edits of the two, or all of them where they tie.
    pub fn merged(mut self, other: Self) -> Self {
        let distance = self.distance().unwrap_or(i32::MAX);
        let other_distance = other.distance().unwrap_or(i32::MAX);
        match distance.cmp(&other_distance) {
            Ordering::Less => self,
            Ordering::Greater => other,
            Ordering::Equal => {
                self.count += other.count;
                self.edits.extend(other.edits);
                self.edits.sort_by(Edit::cmp_by_preference);
                self.edits.truncate(MOST_KEPT);
                self
            }
        }
    }
}
