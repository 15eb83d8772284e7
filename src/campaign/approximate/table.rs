//! What a few wants of one member will cost from the end of a downtime on, by dynamic programming.
//!
//! A state is which of the wants are missing, and the purse. Going backwards from the campaign's end:
//!
//! 1. The end of a downtime costs the `wait_cost` of what is missing, plus the mean over the awards
//!    of the next downtime's start. After the last adventure that is the self-taught prices.
//! 2. In a downtime the member sees to the wants in order, with the days that the earlier ones have
//!    left. For each they learn which tutor is to be had, and then wait, buy or take a session,
//!    whichever costs least. So the costs of (1) are taken back through the wants, from the last.
//!
//! A purse may be in *debt*: below 0, by what more urgent wants will take from it first.

use super::outlook::{Outlook, TutorChance};
use crate::campaign::offer::Offer;
use crate::campaign::party::{Want, WantId};
use crate::engine::heartbeat::Heartbeat;

/// How purses are counted. Where prices are very high, a place stands for several possibilities.
#[derive(Clone, Copy)]
pub struct PurseScale {
    /// The possibilities in one place.
    pub unit: i32,
    /// The places below 0.
    pub debt: usize,
    /// All the places. The last stands for any more too.
    pub places: usize,
}

/// One of a table's wants.
pub struct TableWant<'a> {
    pub id: WantId,
    pub tutors: Vec<TutorChance<'a>>,
}

pub struct CostTable {
    scale: PurseScale,
    /// `costs[downtimes to come][set * places + place]`, where a *set* has a bit for each of the
    /// table's wants that is missing.
    costs: Vec<Vec<f64>>,
}

impl PurseScale {
    fn place_of(self, in_hand: i32) -> usize {
        let place = self.debt as i32 + in_hand.div_euclid(self.unit);
        (place.max(0) as usize).min(self.places - 1)
    }

    /// So many possibilities, in places.
    fn steps(self, possibilities: i32) -> usize {
        ((possibilities + self.unit / 2) / self.unit) as usize
    }

    /// By places: the chance that an award is so many. One between two places is split between them.
    fn award_chances(self, awards: &[(u32, f64)]) -> Vec<f64> {
        let mut chances = Vec::new();
        for &(award, chance) in awards {
            let steps = f64::from(award) / f64::from(self.unit);
            chances.resize(chances.len().max(steps as usize + 2), 0.0);
            chances[steps as usize] += chance * (1.0 - steps.fract());
            chances[steps as usize + 1] += chance * steps.fract();
        }
        chances
    }
}

impl CostTable {
    pub fn solve(
        outlook: &Outlook<'_>,
        wants: &[TableWant<'_>],
        scale: PurseScale,
        heartbeat: &mut Heartbeat<'_>,
    ) -> Self {
        let solver = TableSolver {
            outlook,
            wants,
            scale,
            awards: scale.award_chances(&outlook.party.campaign.award.chances()),
        };
        let mut costs = vec![solver.at_end(&solver.after_the_campaign())];
        for to_come in 1..outlook.horizon() {
            let at_start = solver.at_start(&costs[to_come - 1], heartbeat);
            costs.push(solver.at_end(&at_start));
        }
        Self { scale, costs }
    }

    /// At the end of a downtime after which so many are `to_come`. `in_hand` may be below 0.
    #[inline]
    pub fn cost(&self, to_come: usize, set: usize, in_hand: i32) -> f64 {
        let costs = &self.costs[to_come.min(self.costs.len() - 1)];
        costs[set * self.scale.places + self.scale.place_of(in_hand)]
    }
}

/// A *row* holds a cost for each [place](PurseScale) of the purse. A *block* has a row for each
/// [mark](Outlook::days) of days left, so a cost is at `block[mark * places + place]`.
struct TableSolver<'a> {
    outlook: &'a Outlook<'a>,
    wants: &'a [TableWant<'a>],
    scale: PurseScale,
    awards: Vec<f64>,
}

impl TableSolver<'_> {
    fn sum_over(&self, set: usize, value: impl Fn(&Want) -> f64) -> f64 {
        let wants = self.wants.iter().enumerate();
        wants
            .filter(|(bit, _)| set >> bit & 1 == 1)
            .map(|(_, want)| value(self.outlook.party.want(want.id)))
            .sum()
    }

    /// A row for each set.
    fn after_the_campaign(&self) -> Vec<f64> {
        let mut costs = Vec::new();
        for set in 0..1 << self.wants.len() {
            let owed = self.sum_over(set, |want| want.price.self_taught.into());
            costs.resize(costs.len() + self.scale.places, owed);
        }
        costs
    }

    /// Step 1, from and to a row for each set.
    fn at_end(&self, at_next_start: &[f64]) -> Vec<f64> {
        let mut costs = Vec::with_capacity(at_next_start.len());
        for (set, next) in at_next_start.chunks(self.scale.places).enumerate() {
            let waiting = self.sum_over(set, |want| want.wait_cost);
            for place in 0..next.len() {
                let mut cost = waiting;
                for (award, chance) in self.awards.iter().enumerate() {
                    cost += chance * next[(place + award).min(next.len() - 1)];
                }
                costs.push(cost);
            }
        }
        costs
    }

    /// Step 2, from and to a row for each set.
    fn at_start(&self, at_end: &[f64], heartbeat: &mut Heartbeat<'_>) -> Vec<f64> {
        let places = self.scale.places;
        let marks = self.outlook.days.len();
        let mut blocks: Vec<Vec<f64>> =
            at_end.chunks(places).map(|row| row.repeat(marks)).collect();
        for (bit, want) in self.wants.iter().enumerate().rev() {
            for set in (0..blocks.len()).filter(|set| set >> bit & 1 == 1) {
                heartbeat.count(marks * places * (1 + want.tutors.len()));
                blocks[set] = self.before_want(want, &blocks[set], &blocks[set ^ 1 << bit]);
            }
        }

        let mut costs = vec![0.0; at_end.len()];
        for (means, block) in costs.chunks_mut(places).zip(&blocks) {
            for (row, &chance) in block.chunks(places).zip(&self.outlook.downtime_chances) {
                add_share(means, row, chance, 0.0);
            }
        }
        costs
    }

    /// The block before a `want` is seen to, from the blocks after it: `without` it, and `with` it.
    fn before_want(&self, want: &TableWant<'_>, without: &[f64], with: &[f64]) -> Vec<f64> {
        let no_session = self.postpone_or_buy(want.id, without, with);
        let mut means = vec![0.0; without.len()];
        let mut no_tutor = 1.0;
        for tutor in &want.tutors {
            let mut after_failure = no_session.clone();
            for offers in tutor.offers.iter().rev() {
                let mut best = no_session.clone();
                for offer in offers {
                    self.take_where_cheaper(offer, &mut best, &after_failure, with);
                }
                after_failure = best;
            }
            add_share(&mut means, &after_failure, tutor.chance, 0.0);
            no_tutor -= tutor.chance;
        }
        add_share(&mut means, &no_session, no_tutor, 0.0);
        means
    }

    fn postpone_or_buy(&self, id: WantId, without: &[f64], with: &[f64]) -> Vec<f64> {
        let price = self.outlook.party.want(id).price.self_taught;
        let places = self.scale.places;
        let steps = self.scale.steps(price);
        let mut best = without.to_vec();
        for (best, bought) in best.chunks_mut(places).zip(with.chunks(places)) {
            let can_pay = best.iter_mut().skip(self.scale.debt + steps);
            for (best, onward) in can_pay.zip(&bought[self.scale.debt..]) {
                *best = best.min(f64::from(price) + onward);
            }
        }
        best
    }

    /// Lowers each cost of the block `best` to that of an `offer`, wherever it fits and can be paid.
    fn take_where_cheaper(&self, offer: &Offer, best: &mut [f64], without: &[f64], with: &[f64]) {
        let places = self.scale.places;
        let first_place = self.scale.debt + self.scale.steps(offer.least_in_hand);
        if first_place >= places {
            return;
        }
        let mut costs = vec![0.0; places - first_place];
        for (best, &days) in best.chunks_mut(places).zip(&self.outlook.days) {
            let Some(days_left) = days.checked_sub(offer.days) else {
                continue;
            };
            let row_after = self.outlook.mark(days_left) * places;
            costs.fill(0.0);
            for result in offer.results() {
                let price = offer.price_after(result);
                let block = if price.is_some() { with } else { without };
                let paid = offer.fee + price.unwrap_or(0);
                let onward = &block[row_after + first_place - self.scale.steps(paid)..];
                add_share(&mut costs, onward, offer.chance_of(result), paid.into());
            }
            for (best, &cost) in best[first_place..].iter_mut().zip(&costs) {
                *best = if cost < *best { cost } else { *best };
            }
        }
    }
}

/// Adds to each of the `totals` a `share` of what is `paid` and of its cost `onward`.
#[inline]
fn add_share(totals: &mut [f64], onward: &[f64], share: f64, paid: f64) {
    for (total, onward) in totals.iter_mut().zip(onward) {
        *total += share * (paid + onward);
    }
}
