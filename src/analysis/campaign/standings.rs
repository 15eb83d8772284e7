//! What one setup of a campaign comes to: which strategy is best, by how much, for whom, and whether
//! that hangs on the cost of waiting.

use super::preferences::{self, Preference, own_cost};
use crate::campaign::figures::{Measured, PerFigure};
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

/// Who takes part in a ranking. Look-ahead is no habit that a player could keep, so the habits are
/// ranked by themselves too.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Contenders {
    All,
    Habits,
}

/// What is done to every waiting cost, to see whether the order of the strategies hangs on it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WaitCostChange {
    Halved,
    Doubled,
}

impl WaitCostChange {
    pub const BOTH: [Self; 2] = [Self::Halved, Self::Doubled];

    fn factor(self) -> f64 {
        match self {
            Self::Halved => 0.5,
            Self::Doubled => 2.0,
        }
    }
}

/// A ranking for each kind of [`Contenders`].
#[derive(Debug, Clone)]
pub struct Rankings {
    pub all: Ranking,
    pub habits: Ranking,
}

/// What is kept of each setup once its rows are written.
pub struct Standings {
    pub rankings: Rankings,
    if_waiting_halved: Rankings,
    if_waiting_doubled: Rankings,
    pub strategies: Vec<StrategyStanding>,
    /// By character: what the best habit saves them against buying. The intervals err on the wide side.
    pub gains: Vec<Estimate>,
    /// The characters whom another habit serves better than the best.
    pub prefer_other_habit: Vec<Preference>,
    /// The same among all the strategies.
    pub prefer_other_strategy: Vec<Preference>,
    pub is_exact: bool,
    /// Look-ahead has figures, and they are those of an approximation.
    pub is_approximate: bool,
}

/// One strategy in one setup.
pub struct StrategyStanding {
    pub status: Status,
    /// The party's figures, exact if they can be.
    pub figures: Option<PerFigure<Measured>>,
    /// Its total cost as simulated, also where that is known exactly.
    pub simulated_cost: Option<Measured>,
    /// The total cost of buying every skill, less its own.
    pub saving: Option<Measured>,
}

/// The best of some contenders.
#[derive(Clone, Copy)]
pub struct Best {
    pub strategy: usize,
    /// How many others are not told apart from it.
    pub ties: usize,
}

impl Rankings {
    pub fn of(outcome: &CampaignOutcome, strategies: &[Strategy]) -> Self {
        let nobody_ranked = || Ranking {
            best: BUYING,
            ranks: vec![None; strategies.len()],
        };
        let is_habit = |strategy: usize| strategies[strategy].habit().is_some();
        Self {
            all: outcome.ranking(|_| true).unwrap_or_else(nobody_ranked),
            habits: outcome.ranking(is_habit).unwrap_or_else(nobody_ranked),
        }
    }

    pub fn among(&self, contenders: Contenders) -> &Ranking {
        match contenders {
            Contenders::All => &self.all,
            Contenders::Habits => &self.habits,
        }
    }

    /// The strategies that are first both here and in the `other`.
    pub fn first_in_both(&self, other: &Self, contenders: Contenders) -> Vec<usize> {
        let mut first = self.among(contenders).joint_first();
        first.retain(|&strategy| other.among(contenders).is_first(strategy));
        first
    }

    /// Nobody who is first here is so in the `other`. Noise between near equals is then no change.
    pub fn best_differs(&self, other: &Self, contenders: Contenders) -> bool {
        self.first_in_both(other, contenders).is_empty()
    }
}

impl Standings {
    /// Works the setup out again for each [`WaitCostChange`]. If that takes trials, the `progress`
    /// hears of the `effort`'s work once more for each.
    pub fn of(
        case: &CampaignCase<'_>,
        strategies: &[Strategy],
        outcome: &CampaignOutcome,
        effort: Option<Effort>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let rankings = Rankings::of(outcome, strategies);
        let party = case.party();
        let waiting_is_free = party
            .wants
            .iter()
            .flatten()
            .all(|want| want.wait_cost == 0.0);
        let rankings_if = |change: WaitCostChange| {
            if waiting_is_free {
                return rankings.clone();
            }
            let changed = CampaignCase {
                setup: case.setup.with_wait_costs_times(change.factor()),
                ..case.clone()
            };
            let replayed = replay(&changed, strategies, outcome, effort, progress);
            Rankings::of(&replayed, strategies)
        };
        Self {
            if_waiting_halved: rankings_if(WaitCostChange::Halved),
            if_waiting_doubled: rankings_if(WaitCostChange::Doubled),
            strategies: (0..strategies.len())
                .map(|strategy| StrategyStanding::of(outcome, strategy))
                .collect(),
            gains: gains(outcome, rankings.habits.best),
            prefer_other_habit: preferences::against_the_best(outcome, &rankings.habits),
            prefer_other_strategy: preferences::against_the_best(outcome, &rankings.all),
            is_exact: outcome.is_exact(),
            is_approximate: outcome
                .fates
                .iter()
                .any(|fate| fate.is_approximate && fate.simulated.is_some()),
            rankings,
        }
    }

    pub fn rankings_if(&self, change: WaitCostChange) -> &Rankings {
        match change {
            WaitCostChange::Halved => &self.if_waiting_halved,
            WaitCostChange::Doubled => &self.if_waiting_doubled,
        }
    }

    /// Whether the best of the `contenders` is another after this `change`.
    pub fn hangs_on(&self, change: WaitCostChange, contenders: Contenders) -> bool {
        self.best(contenders).is_some()
            && self
                .rankings
                .best_differs(self.rankings_if(change), contenders)
    }

    /// None if no strategy has figures.
    pub fn best(&self, contenders: Contenders) -> Option<Best> {
        let ranking = self.rankings.among(contenders);
        Some(Best {
            strategy: ranking.best,
            ties: ranking.joint_first().len().checked_sub(1)?,
        })
    }

    /// What the best of the `contenders` saves against buying every skill.
    pub fn saving(&self, contenders: Contenders) -> Option<Measured> {
        self.strategies[self.best(contenders)?.strategy].saving
    }

    pub fn total_cost(&self, strategy: usize) -> Option<Measured> {
        Some(self.strategies[strategy].figures?.total_cost)
    }

    /// One of the `contenders` is known to cost less than buying every skill.
    pub fn training_pays(&self, contenders: Contenders) -> bool {
        self.rankings.among(contenders).ranks[BUYING].is_some_and(|rank| rank > 1)
    }

    /// A habit can, since it takes its turns in order and so may act on a roll that is days away.
    pub fn habit_beats_best_play(&self) -> bool {
        let is_look_ahead_behind = |strategy: usize| {
            let is_habit = self.rankings.habits.ranks[strategy].is_some();
            !is_habit && self.rankings.all.ranks[strategy].is_some_and(|rank| rank > 1)
        };
        self.is_exact && (0..self.strategies.len()).any(is_look_ahead_behind)
    }

    /// The characters who gain, and of whom no other is known to gain more.
    pub fn greatest_gainers(&self) -> Vec<usize> {
        self.characters_whose(|gain| {
            let is_larger = |other: &Estimate| tolerance::less(gain.high, other.low);
            gain.low > 0.0 && !self.gains.iter().any(is_larger)
        })
    }

    /// The characters who are known to do worse than by buying.
    pub fn losers(&self) -> Vec<usize> {
        self.characters_whose(|gain| gain.high < 0.0)
    }

    fn characters_whose(&self, gain_fits: impl Fn(Estimate) -> bool) -> Vec<usize> {
        (0..self.gains.len())
            .filter(|&member| gain_fits(self.gains[member]))
            .collect()
    }
}

impl StrategyStanding {
    fn of(outcome: &CampaignOutcome, strategy: usize) -> Self {
        let fate = &outcome.fates[strategy];
        Self {
            status: fate.status,
            figures: fate.best_known(),
            simulated_cost: fate
                .simulated
                .as_ref()
                .map(|figures| figures.party.total_cost),
            saving: outcome.gap(BUYING, strategy),
        }
    }
}

/// Works out a `changed` setup as the `original` was: exactly, or else on the very same trials.
fn replay(
    changed: &CampaignCase<'_>,
    strategies: &[Strategy],
    original: &CampaignOutcome,
    effort: Option<Effort>,
    progress: &(dyn Fn(u64) + Sync),
) -> CampaignOutcome {
    let party = changed.party();
    let simulated = effort.zip(original.played).filter(|_| !original.is_exact());
    let Some((effort, played)) = simulated else {
        return original.with_other_wait_costs(&party, strategies, None, progress);
    };
    let same_trials = Effort {
        trials: played.trials,
        precision: None,
        ..effort
    };
    // The replay counts its work in trials, and an effort with a precision does not.
    let in_work_of_effort = |trials: u64| {
        let work = u128::from(trials) * u128::from(effort.work()) / u128::from(played.trials);
        progress(work as u64);
    };
    original.with_other_wait_costs(&party, strategies, Some(same_trials), &in_work_of_effort)
}

/// By character: their total cost when buying, less that under a `strategy`.
fn gains(outcome: &CampaignOutcome, strategy: usize) -> Vec<Estimate> {
    let gain = |member: usize| {
        let buying = own_cost(outcome, member, BUYING)?;
        let training = own_cost(outcome, member, strategy)?;
        Some(Estimate {
            value: tolerance::difference(buying.value, training.value),
            low: tolerance::difference(buying.low, training.high),
            high: tolerance::difference(buying.high, training.low),
        })
    };
    (0..).map_while(gain).collect()
}

#[cfg(test)]
mod tests {
    use super::WaitCostChange::{Doubled, Halved};
    use super::*;
    use crate::analysis::testing::scenario;

    const CAMPAIGN: &str = "[[campaign]]
        adventures = 8
        downtime = '3w'
        skills = [{ label = 'a' }, { label = 'b', unskilled_use = 'barred' }]";

    fn standings(keys: &str, party: &str) -> Standings {
        let scenario = scenario(&format!("{CAMPAIGN}\n{keys}\nparty = [{party}]"));
        let study = &scenario.campaigns[0];
        let case = study.case(0, &scenario.rules).unwrap();
        let effort = Some(Effort::new(1, Some(5000), None, 1).unwrap());
        let outcome = CampaignOutcome::of(&case.party(), study.strategies(), effort, &|_| ());
        Standings::of(&case, study.strategies(), &outcome, effort, &|_| ())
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
        assert!(!standings.training_pays(Contenders::All));
        assert!(standings.greatest_gainers().is_empty());
    }

    #[test]
    fn patience_stops_paying_as_waiting_gets_dearer() {
        const THOROUGH: usize = 2;
        const PATIENT: usize = 3;
        let with_wait_cost = |cost: f64| {
            let teachers = "teachers = [{ label = 'x', available = 0.5 }]";
            standings(
                &format!("award = 5\nwait_cost = {cost}\n{teachers}"),
                "{ label = 'p', wants = 'a', possibilities = 5 }",
            )
        };
        let cheap = with_wait_cost(0.1);
        assert_eq!(cheap.rankings.habits.best, PATIENT);
        assert!(!cheap.hangs_on(Doubled, Contenders::Habits));

        let middling = with_wait_cost(0.8);
        assert_eq!(middling.rankings.habits.best, PATIENT);
        assert!(middling.hangs_on(Doubled, Contenders::Habits));
        assert!(!middling.hangs_on(Halved, Contenders::Habits));

        assert_eq!(with_wait_cost(1.6).rankings.habits.best, THOROUGH);
    }
}
