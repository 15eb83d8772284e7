//! What each character would have the party play, where that is not what is best for the party.

use crate::campaign::outcome::CampaignOutcome;
use crate::campaign::ranking::Ranking;
use crate::engine::interval::Estimate;
use crate::engine::tolerance;
use crate::learning::figure::Figure;

/// A character who is known to do better if the whole party plays another strategy than its best.
pub struct Preference {
    pub member: usize,
    /// Of those strategies, the one under which their own total cost is least.
    pub strategy: usize,
    /// How much less that is.
    pub saving: f64,
}

/// Among the strategies in the `ranking`, in the party's order. Each character's own intervals must
/// be apart, which errs on the side of naming nobody.
pub fn against_the_best(outcome: &CampaignOutcome, ranking: &Ranking) -> Vec<Preference> {
    let costs_under_best = (0..).map_while(|member| own_cost(outcome, member, ranking.best));
    let mut preferences = Vec::new();
    for (member, under_best) in costs_under_best.enumerate() {
        let if_cheaper = |strategy: usize| {
            ranking.ranks[strategy]?;
            let cost = own_cost(outcome, member, strategy)?;
            tolerance::less(cost.high, under_best.low).then_some(Preference {
                member,
                strategy,
                saving: under_best.value - cost.value,
            })
        };
        let cheaper = (0..ranking.ranks.len()).filter_map(if_cheaper);
        preferences.extend(cheaper.reduce(|first, next| {
            if tolerance::less(first.saving, next.saving) {
                next
            } else {
                first
            }
        }));
    }
    preferences
}

/// A character's total cost under a `strategy`, exact if it can be.
pub fn own_cost(outcome: &CampaignOutcome, member: usize, strategy: usize) -> Option<Estimate> {
    let fate = &outcome.fates[strategy];
    let exact = fate.exact_for(member, Figure::TotalCost);
    let simulated = fate.estimate_for(member, Figure::TotalCost);
    exact.map(Estimate::fixed).or(simulated)
}
