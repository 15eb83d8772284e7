//! What the rest of the campaign will cost one member, from the end of any downtime.
//!
//! A [table](super::table) doubles with each want, so a member's wants are put in order of urgency
//! and cut into *groups*, each with a table of its own. The groups share one purse: each finds in it
//! what the more urgent ones are likely to leave, and that may be a debt.

use super::outlook::Outlook;
use super::table::{CostTable, PurseScale, TableWant};
use crate::campaign::party::{WantBits, WantId};
use crate::engine::heartbeat::Heartbeat;

/// The most places in a purse.
const MOST_PLACES: usize = 160;

const MOST_IN_A_GROUP: usize = 6;

pub struct FutureCosts {
    /// The most urgent first.
    groups: Vec<Group>,
}

struct Group {
    wants: Vec<RankedWant>,
    table: CostTable,
}

#[derive(Clone, Copy)]
struct RankedWant {
    id: WantId,
    /// The possibilities that it is likely to take.
    likely_price: f64,
}

impl FutureCosts {
    pub fn of(outlook: &Outlook<'_>, member: usize, progress: &(dyn Fn(u64) + Sync)) -> Self {
        let party = outlook.party;
        let mut heartbeat = Heartbeat::start(progress);
        let all_wants = party.all_wants(member);
        let mut ranked: Vec<RankedWant> = WantId::each(member, all_wants)
            .map(|id| RankedWant::of(outlook, id))
            .collect();
        let urgency =
            |want: &RankedWant| party.want(want.id).wait_cost / want.likely_price.max(0.1);
        ranked.sort_by(|a, b| urgency(b).total_cmp(&urgency(a)));

        let most_needed = party.most_needed(member, all_wants);
        let unit = most_needed.div_ceil(MOST_PLACES).max(1);
        let groups_needed = ranked.len().div_ceil(MOST_IN_A_GROUP).max(1);
        let mut groups = Vec::new();
        let mut most_debt = 0.0_f64;
        for wants in ranked.chunks(ranked.len().div_ceil(groups_needed).max(1)) {
            let bits = wants.iter().map(|want| want.id.bit()).sum();
            let most_in_hand = party.most_needed(member, bits).min(party.income(member));
            let debt = (most_debt / unit as f64).ceil() as usize;
            let scale = PurseScale {
                unit: unit as i32,
                debt,
                places: debt + most_in_hand.div_ceil(unit) + 1,
            };
            let table_want = |want: &RankedWant| TableWant {
                id: want.id,
                tutors: outlook.tutors(want.id, None),
            };
            let table_wants: Vec<TableWant<'_>> = wants.iter().map(table_want).collect();
            groups.push(Group {
                wants: wants.to_vec(),
                table: CostTable::solve(outlook, &table_wants, scale, &mut heartbeat),
            });
            most_debt += wants.iter().map(|want| want.likely_price).sum::<f64>();
        }
        Self { groups }
    }

    /// With these wants `missing` at the end of a downtime, after which so many are `to_come`.
    #[inline]
    pub fn cost(&self, to_come: usize, missing: WantBits, in_hand: i32) -> f64 {
        let mut cost = 0.0;
        let mut left_in_hand = f64::from(in_hand);
        for (position, group) in self.groups.iter().enumerate() {
            // Rounding is slow, and most members have only a first group, which needs none.
            let in_hand = if position == 0 {
                in_hand
            } else {
                left_in_hand.round() as i32
            };
            let mut set = 0;
            for (bit, want) in group.wants.iter().enumerate() {
                if missing & want.id.bit() != 0 {
                    set |= 1 << bit;
                    left_in_hand -= want.likely_price;
                }
            }
            cost += group.table.cost(to_come, set, in_hand);
        }
        cost
    }
}

impl RankedWant {
    /// The taught price as often as a tutor is to be had in two downtimes, and else the self-taught.
    fn of(outlook: &Outlook<'_>, id: WantId) -> Self {
        let price = outlook.party.want(id).price;
        let tutors = outlook.tutors(id, None);
        let no_tutor = 1.0 - tutors.iter().map(|tutor| tutor.chance).sum::<f64>();
        let dearer = f64::from(price.self_taught - price.taught).max(0.0);
        Self {
            id,
            likely_price: f64::from(price.taught.min(price.self_taught))
                + dearer * no_tutor.powi(2),
        }
    }
}
