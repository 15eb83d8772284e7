//! What each habit of a campaign costs under one set of rules: the quick part of its figures.

use crate::campaign::outcome::CampaignOutcome;
use crate::campaign::strategy::Strategy;
use crate::engine::progress::{Progress, WorkShare};
use crate::engine::rounds::Effort;
use crate::error::Result;
use crate::frames::mean::Mean;
use crate::frames::setups::Batches;
use crate::learning::figure::Figure;
use crate::rules::Rules;
use crate::scenario::campaign::{CampaignCase, CampaignStudy};

pub struct HabitCosts {
    /// For each of the [`habits`], its total cost as a mean over the setups that have one.
    pub total_costs: Vec<Option<f64>>,
    pub is_exact: bool,
}

/// The strategies but for look-ahead.
pub fn habits(study: &CampaignStudy) -> Vec<Strategy> {
    let strategies = study.strategies().iter();
    strategies
        .filter(|strategy| strategy.habit().is_some())
        .cloned()
        .collect()
}

impl HabitCosts {
    /// The `progress` hears of the effort's work for each setup.
    pub fn of(
        study: &CampaignStudy,
        rules: &Rules,
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let habits = habits(study);
        let play = |_, case: CampaignCase<'_>| {
            let share = WorkShare::of(progress, effort.work());
            Ok(
                CampaignOutcome::of(&case.party(), &habits, Some(effort), &|work| {
                    share.advance(work)
                })
                .fates,
            )
        };
        let mut means = vec![Mean::default(); habits.len()];
        let mut is_exact = true;
        Batches::of(study, rules).run_each(play, |fates| {
            for (mean, fate) in means.iter_mut().zip(fates) {
                if let Some(exact) = fate.exact(Figure::TotalCost) {
                    mean.add(1.0, exact);
                } else if let Some(simulated) = fate.estimate(Figure::TotalCost) {
                    mean.add(1.0, simulated.value);
                    is_exact = false;
                }
            }
            Ok(())
        })?;
        Ok(Self {
            total_costs: means.into_iter().map(Mean::get).collect(),
            is_exact,
        })
    }
}
