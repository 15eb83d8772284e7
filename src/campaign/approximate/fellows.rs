//! What members save in later downtimes once another has learned a skill that they want.
//!
//! A member's [future costs](super::future) count on no tutor who has yet to learn the skill. So for
//! each want and each such tutor, that one want is solved with them and without. The difference is a
//! reason for the tutor to learn the skill early, and once they have, for the student to be patient.
//! It is taken at the student's real purse: at a poorer one it would be larger, and they would put
//! the skill off for ever.

use rayon::prelude::*;

use super::outlook::Outlook;
use super::table::{CostTable, PurseScale, TableWant};
use crate::campaign::party::WantId;
use crate::campaign::party_state::PartyState;
use crate::engine::heartbeat::Heartbeat;

/// The most places in the purse of one want.
const MOST_PLACES: usize = 16;

/// A fellow who does not learn a skill now may still do so later. So learning it now earns only this
/// share of what it saves the others.
const SHARE_OF_LEARNING_NOW: f64 = 0.25;

pub struct FellowSavings {
    wants: Vec<SharedWant>,
}

/// A want that other members have too, and could teach.
struct SharedWant {
    id: WantId,
    /// Its cost while none of them has the skill.
    without_fellows: CostTable,
    fellows: Vec<Fellow>,
}

struct Fellow {
    /// Their own want of the skill.
    id: WantId,
    /// The student's cost once this fellow has the skill.
    with_fellow: CostTable,
}

impl FellowSavings {
    pub fn of(outlook: &Outlook<'_>, progress: &(dyn Fn(u64) + Sync)) -> Self {
        let ids: Vec<WantId> = outlook.party.want_ids().collect();
        let wants = ids.into_par_iter().panic_fuse();
        Self {
            wants: wants
                .filter_map(|id| SharedWant::of(outlook, id, progress))
                .collect(),
        }
    }

    /// Visits what it adds to the party's future costs that some want stays missing, beyond what the
    /// members' own tables say. That is above 0 for a want that others would learn from its owner, and
    /// below 0 for one that a fellow can now teach. A want may be visited more than once.
    pub fn visit_stakes(
        &self,
        state: &PartyState<'_>,
        to_come: usize,
        mut visit: impl FnMut(WantId, f64),
    ) {
        let is_missing = |id: WantId| state.students[id.member].misses(id);
        for want in self.wants.iter().filter(|want| is_missing(want.id)) {
            let in_hand = state.students[want.id.member].in_hand;
            let cost = |table: &CostTable| table.cost(to_come, 1, in_hand);
            let saving = |fellow: &Fellow| cost(&want.without_fellows) - cost(&fellow.with_fellow);
            let can_teach = want.fellows.iter().filter(|fellow| !is_missing(fellow.id));
            let saved_already = can_teach.map(saving).fold(0.0, f64::max);
            visit(want.id, -saved_already);
            for fellow in want.fellows.iter().filter(|fellow| is_missing(fellow.id)) {
                let more = (saving(fellow) - saved_already).max(0.0);
                visit(fellow.id, more * SHARE_OF_LEARNING_NOW);
            }
        }
    }
}

impl SharedWant {
    fn of(outlook: &Outlook<'_>, id: WantId, progress: &(dyn Fn(u64) + Sync)) -> Option<Self> {
        let party = outlook.party;
        let want = party.want(id);
        if want.tutors.iter().all(|tutor| tutor.must_learn.is_none()) {
            return None;
        }
        let mut heartbeat = Heartbeat::start(progress);
        let most_needed = party.most_needed(id.member, id.bit());
        let unit = most_needed.div_ceil(MOST_PLACES).max(1);
        let scale = PurseScale {
            unit: unit as i32,
            debt: 0,
            places: most_needed.div_ceil(unit) + 1,
        };
        let mut table_with = |learned: Option<usize>| {
            let tutors = outlook.tutors(id, learned);
            CostTable::solve(outlook, &[TableWant { id, tutors }], scale, &mut heartbeat)
        };

        let mut fellows = Vec::new();
        for (position, tutor) in want.tutors.iter().enumerate() {
            if let Some(fellow) = tutor.must_learn {
                fellows.push(Fellow {
                    id: fellow,
                    with_fellow: table_with(Some(position)),
                });
            }
        }
        Some(Self {
            id,
            without_fellows: table_with(None),
            fellows,
        })
    }
}
