//! The sets of teachers that a party may meet in a downtime, and how likely each is.
//!
//! Twenty teachers who come and go can turn up in a million ways. But a teacher who has nothing to
//! offer makes no difference. And a character alone, who can be in only one session at a time, has
//! no use for a teacher whom others *outclass* in every want. So all the ways that leave the same
//! teachers needed count as one set. The sets are built up a teacher at a time: each either stays as
//! it is, or takes that teacher in.

use std::collections::BTreeMap;

use crate::campaign::menu::{Menu, Menus};
use crate::campaign::party::{Party, TeacherBits};

const MOST_TEACHER_SETS: usize = 4096;

pub struct TeacherSets {
    /// By teacher, and then for each want that they have an offer for: the teachers who outclass them.
    outclassed_by: Vec<Vec<TeacherBits>>,
}

impl TeacherSets {
    pub fn new(party: &Party<'_>, menus: &Menus) -> Self {
        let mut outclassed_by = vec![Vec::new(); party.teachers()];
        for id in party.want_ids() {
            let menu = menus.first(id);
            let tutors = &party.want(id).tutors;
            // The teachers come before the fellows among a want's tutors.
            let teachers = tutors.partition_point(|tutor| tutor.person < party.teachers());
            for tutor in (0..teachers).filter(|&tutor| menus.has_offer(id, tutor)) {
                let mut betters = 0;
                // Only the first menu is compared, so it must hold after a failure too.
                if party.is_alone() && !menus.change_after_failures {
                    for other in (0..teachers).filter(|&other| outclasses(menu, other, tutor)) {
                        betters |= 1 << tutors[other].person;
                    }
                }
                outclassed_by[tutors[tutor].person].push(betters);
            }
        }
        Self { outclassed_by }
    }

    /// Those of the teachers who are `present` that make a difference.
    pub fn needed(&self, present: TeacherBits) -> TeacherBits {
        let mut needed = 0;
        for (teacher, by_want) in self.outclassed_by.iter().enumerate() {
            if by_want.iter().any(|betters| betters & present == 0) {
                needed |= present & (1 << teacher);
            }
        }
        needed
    }

    /// Each set with its chance. None if there are too many.
    pub fn all(&self, party: &Party<'_>) -> Option<BTreeMap<TeacherBits, f64>> {
        let mut sets = BTreeMap::from([(0, 1.0)]);
        for teacher in 0..party.teachers() {
            sets = self.with_teacher(sets, teacher, party);
            if sets.len() > MOST_TEACHER_SETS {
                return None;
            }
        }
        Some(sets)
    }

    /// At `most` so many sets, which are about the likeliest.
    pub fn likeliest(&self, party: &Party<'_>, most: usize) -> Vec<TeacherBits> {
        let mut sets = vec![(0, 1.0)];
        for teacher in 0..party.teachers() {
            sets = Vec::from_iter(self.with_teacher(sets, teacher, party));
            sets.sort_by(|(_, a), (_, b)| b.total_cmp(a));
            sets.truncate(most);
        }
        sets.into_iter().map(|(set, _)| set).collect()
    }

    /// What some `sets` and their chances become, once one more `teacher` may be there too.
    fn with_teacher(
        &self,
        sets: impl IntoIterator<Item = (TeacherBits, f64)>,
        teacher: usize,
        party: &Party<'_>,
    ) -> BTreeMap<TeacherBits, f64> {
        let available = party.campaign.teachers[teacher].available;
        let mut after = BTreeMap::new();
        for (set, chance) in sets {
            if available < 1.0 {
                *after.entry(set).or_default() += chance * (1.0 - available);
            }
            if available > 0.0 {
                *after.entry(self.needed(set | 1 << teacher)).or_default() += chance * available;
            }
        }
        after
    }
}

/// Whether each offer of a `tutor` has its better in one of an `other`: no longer, for the same
/// fee, as likely to be outstanding, and ahead of it on the `menu`.
fn outclasses(menu: &Menu, other: usize, tutor: usize) -> bool {
    let mut offers = menu.ladder(tutor, false).chain(menu.ladder(tutor, true));
    offers.all(|offer| {
        menu.ladder(other, offer.committed).any(|rival| {
            rival.days <= offer.days
                && rival.rank < offer.rank
                && rival.fee == offer.fee
                && rival.outstanding_chance >= offer.outstanding_chance
        })
    })
}
