//! What one setup of a campaign comes to: who leads, by how much, for whom, and at what price of waiting.

use crate::campaign::TooLarge;
use crate::campaign::figures::PerFigure;
use crate::campaign::outcome::CampaignOutcome;
use crate::campaign::ranking::Ranking;
use crate::campaign::strategy::Strategy;
use crate::engine::interval::Estimate;
use crate::engine::rounds::Effort;
use crate::engine::tolerance;
use crate::learning::figure::Status;
use crate::scenario::campaign::CampaignCase;

/// The strategy that never trains, against which savings are counted. It is the first built in.
pub const BUYING: usize = 0;
/// What every waiting cost is multiplied by, to see whether the order hangs on it.
pub const TASTES: [f64; 2] = [0.5, 2.0];

/// Look-ahead is no habit that a player could keep, so the others are ranked by themselves too.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Contenders {
    All,
    Habits,
}

pub const LEAGUES: [Contenders; 2] = [Contenders::All, Contenders::Habits];

/// By [`Contenders`].
#[derive(Debug, Clone)]
pub struct Rankings([Ranking; 2]);

pub struct Standings {
    pub rankings: Rankings,
    /// By [`TASTES`]. None where waiting costs nothing.
    pub tastes: Option<[Rankings; 2]>,
    /// By strategy.
    pub statuses: Vec<Status>,
    /// By strategy: the party's figures, exact if they can be.
    pub figures: Vec<Option<PerFigure<Estimate>>>,
    /// By strategy: its simulated total cost, and what it saves against buying every skill.
    pub simulated: Vec<Option<Estimate>>,
    pub savings: Vec<Option<Estimate>>,
    /// By character: what the best habit saves them against buying. The intervals err on the wide side.
    pub gains: Vec<Estimate>,
    pub is_exact: bool,
    pub too_large: Option<TooLarge>,
}

impl Rankings {
    pub fn of(outcome: &CampaignOutcome, strategies: &[Strategy]) -> Self {
        let alone = || Ranking {
            best: BUYING,
            ranks: vec![None; strategies.len()],
        };
        Self(LEAGUES.map(|contenders| {
            outcome
                .ranking(|own| contenders == Contenders::All || strategies[own].habit().is_some())
                .unwrap_or_else(alone)
        }))
    }

    /// Nobody who leads here does so in the `other`. So noise between near equals is no change.
    pub fn is_upset(&self, other: &Self, contenders: Contenders) -> bool {
        !self[contenders]
            .joint_first()
            .into_iter()
            .any(|strategy| other[contenders].is_first(strategy))
    }
}

impl std::ops::Index<Contenders> for Rankings {
    type Output = Ranking;

    fn index(&self, contenders: Contenders) -> &Ranking {
        &self.0[contenders as usize]
    }
}

impl Standings {
    /// Plays the setup again for each taste, on the `outcome`'s own trials, unless it is exact.
    pub fn of(
        case: &CampaignCase,
        strategies: &[Strategy],
        outcome: &CampaignOutcome,
        effort: Option<Effort>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let waits = case
            .party()
            .wants
            .iter()
            .flatten()
            .any(|want| want.wait_cost > 0.0);
        let taste = |times: f64| {
            let changed = CampaignCase {
                campaign: case.campaign.waiting_costs(times),
                rules: case.rules.clone(),
            };
            let again = effort.zip(outcome.played).filter(|_| !outcome.is_exact());
            let told = |trials: u64| {
                if let Some((effort, played)) = again {
                    progress(
                        (u128::from(trials) * u128::from(effort.work()) / u128::from(played.trials))
                            as u64,
                    );
                }
            };
            let effort = again.map(|(effort, played)| Effort {
                trials: played.trials,
                precision: None,
                ..effort
            });
            Rankings::of(
                &CampaignOutcome::of(&changed.party(), strategies, effort, &told),
                strategies,
            )
        };
        let rankings = Rankings::of(outcome, strategies);
        Self {
            tastes: waits.then(|| TASTES.map(taste)),
            statuses: outcome.fates.iter().map(|fate| fate.status).collect(),
            figures: outcome.fates.iter().map(|fate| fate.best_known()).collect(),
            simulated: outcome
                .fates
                .iter()
                .map(|fate| Some(fate.simulated.as_ref()?.party.total_cost))
                .collect(),
            savings: (0..strategies.len())
                .map(|own| outcome.gap(BUYING, own))
                .collect(),
            gains: gains(outcome, rankings[Contenders::Habits].best),
            is_exact: outcome.is_exact(),
            too_large: outcome.too_large,
            rankings,
        }
    }

    /// The characters who gain, and of whom no other is known to gain more.
    pub fn greatest_gainers(&self) -> Vec<usize> {
        let is_greatest = |own: &Estimate| {
            own.low > 0.0
                && !self
                    .gains
                    .iter()
                    .any(|other| tolerance::less(own.high, other.low))
        };
        (0..self.gains.len())
            .filter(|&member| is_greatest(&self.gains[member]))
            .collect()
    }

    /// The characters who are known to do worse than by buying.
    pub fn losers(&self) -> Vec<usize> {
        (0..self.gains.len())
            .filter(|&member| self.gains[member].high < 0.0)
            .collect()
    }

    /// Whether the leader of a `contenders` changes at this one of the [`TASTES`].
    pub fn hangs_on(&self, taste: usize, contenders: Contenders) -> bool {
        self.tastes
            .as_ref()
            .is_some_and(|tastes| self.rankings.is_upset(&tastes[taste], contenders))
    }

    /// A league's leader, and how many others are level with it.
    pub fn leader(&self, contenders: Contenders) -> Option<(usize, usize)> {
        let ranking = &self.rankings[contenders];
        Some((ranking.best, ranking.joint_first().len().checked_sub(1)?))
    }

    /// Some strategy is known to cost less than buying every skill.
    pub fn training_pays(&self, contenders: Contenders) -> bool {
        self.rankings[contenders].ranks[BUYING].is_some_and(|rank| rank > 1)
    }
}

fn gains(outcome: &CampaignOutcome, strategy: usize) -> Vec<Estimate> {
    let [Some(buying), Some(own)] =
        [BUYING, strategy].map(|own| outcome.fates[own].simulated.as_ref())
    else {
        return Vec::new();
    };
    let gain = |(buying, own): (&PerFigure<Estimate>, &PerFigure<Estimate>)| {
        let (buying, own) = (buying.total_cost, own.total_cost);
        Estimate {
            value: buying.value - own.value,
            low: buying.low - own.high,
            high: buying.high - own.low,
        }
    };
    buying
        .characters
        .iter()
        .zip(&own.characters)
        .map(gain)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::scenario;

    fn standings(keys: &str, party: &str) -> Standings {
        let scenario = scenario(&format!(
            "[[campaign]]\nadventures = 8\ndowntime = '3w'\n{keys}\nskills = [{{ label = 'a' }}, {{ label = 'b', unskilled_use = 'barred' }}]\nparty = [{party}]"
        ));
        let (sweep, effort) = (
            &scenario.campaigns[0],
            Effort::new(1, Some(5000), None, 1).unwrap(),
        );
        let case = sweep.case(0, &scenario.rules).unwrap();
        let outcome = CampaignOutcome::of(&case.party(), &sweep.strategies, Some(effort), &|_| ());
        Standings::of(&case, &sweep.strategies, &outcome, Some(effort), &|_| ())
    }

    #[test]
    fn the_greatest_gainer_is_named_only_where_the_trials_can_tell() {
        let keys = "award = '1d4'\nteachers = [{ label = 'x' }, { label = 'y' }, { label = 'z' }]";
        let unlike = standings(
            keys,
            "{ label = 'p', wants = 'a' }, { label = 'q', wants = 'b' }, { label = 'r' }",
        );
        assert_eq!(unlike.greatest_gainers(), [1]);
        let alike = standings(
            keys,
            "{ label = 'p', wants = 'a' }, { label = 'q', wants = 'a' }, { label = 'r' }",
        );
        assert_eq!(alike.greatest_gainers(), [0, 1]);
    }

    #[test]
    fn with_no_teacher_training_never_pays() {
        let standings = standings(
            "award = '1d4'",
            "{ label = 'p', wants = 'a' }, { label = 'q', wants = 'b' }",
        );
        assert!(
            !standings.training_pays(Contenders::All) && standings.greatest_gainers().is_empty()
        );
    }

    #[test]
    fn patience_stops_paying_as_waiting_gets_dearer() {
        let with = |cost: f64| {
            standings(
                &format!(
                    "award = 5\nwait_cost = {cost}\nteachers = [{{ label = 'x', available = 0.5 }}]"
                ),
                "{ label = 'p', wants = 'a', possibilities = 5 }",
            )
        };
        let (cheap, middling, dear) = (with(0.1), with(0.8), with(1.6));
        let leaders = [&cheap, &middling, &dear].map(|own| own.rankings[Contenders::Habits].best);
        assert_eq!(leaders, [3, 3, 2]);
        assert_eq!(
            [
                cheap.hangs_on(1, Contenders::Habits),
                middling.hangs_on(1, Contenders::Habits),
                middling.hangs_on(0, Contenders::Habits)
            ],
            [false, true, false]
        );
    }
}
