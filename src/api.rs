//! What a dice bot or a virtual-tabletop plug-in calls.

use crate::campaign::fate::Fate;
use crate::campaign::party::Party;
use crate::campaign::strategy::Strategy;
use crate::campaign::{self, Campaign};
use crate::engine::interval::Estimate;
use crate::engine::rounds::{self, Effort};
use crate::error::Error;
use crate::learning::figure::{Figure, Status};
use crate::learning::outcome::{OutcomeRequest, SetupOutcome};
use crate::learning::setup::Setup;
use crate::learning::training::{Method, Training};
use crate::plan::{Advice, PlanOptions};
use crate::rules::Rules;

/// A setup's exact figures. See [`odds`] for an example.
#[derive(Debug, Clone)]
pub struct Odds(SetupOutcome);

/// A setup's simulated figures. See [`simulate`] for an example.
#[derive(Debug, Clone)]
pub struct Simulation(SetupOutcome);

impl Odds {
    /// Whether the game allows the setup.
    pub fn status(&self) -> Status {
        self.0.status
    }

    /// The difficulty of the last attempt, for training that the game allows.
    pub fn difficulty(&self) -> Option<i32> {
        self.0.difficulty
    }

    /// A figure, if this setup has it.
    pub fn get(&self, figure: Figure) -> Option<f64> {
        self.0.exact(figure)
    }
}

impl Simulation {
    /// Whether the game allows the setup.
    pub fn status(&self) -> Status {
        self.0.status
    }

    /// A figure with its interval, if this setup has it.
    pub fn get(&self, figure: Figure) -> Option<Estimate> {
        self.0.estimate(figure)
    }
}

/// Solves a setup exactly.
///
/// A setup that the game forbids is an answer, with its [`Status`]. The error is for a field past
/// its limits, or fields that contradict each other.
///
/// ```
/// use tutelage::{Figure, Rules, Status, Training};
///
/// let odds = tutelage::odds(Training::default(), &Rules::default())?;
/// assert_eq!((odds.status(), odds.difficulty()), (Status::Ok, Some(8)));
/// assert_eq!(odds.get(Figure::SuccessRate), Some(0.7));
/// # Ok::<(), tutelage::Error>(())
/// ```
pub fn odds(setup: impl Into<Setup>, rules: &Rules) -> Result<Odds, Error> {
    let setup = setup.into().checked(rules)?;
    Ok(Odds(SetupOutcome::of(&setup, rules, OutcomeRequest::EXACT)))
}

/// Simulates a setup on the current rayon pool. The same seed gives the same figures on any number
/// of threads.
///
/// ```
/// use tutelage::{Figure, Practice, Rules, Status};
///
/// let run = tutelage::simulate(Practice::default(), &Rules::default(), 100_000, 1)?;
/// assert_eq!(run.status(), Status::Ok);
/// let uses = run.get(Figure::Uses).unwrap();
/// assert!(uses.low < uses.value && uses.value < uses.high && (uses.value - 400.0).abs() < 5.0);
/// # Ok::<(), tutelage::Error>(())
/// ```
pub fn simulate(
    setup: impl Into<Setup>,
    rules: &Rules,
    trials: u64,
    seed: u64,
) -> Result<Simulation, Error> {
    let request = OutcomeRequest {
        effort: Some(effort(trials, seed)?),
        ..OutcomeRequest::EXACT
    };
    let setup = setup.into().checked(rules)?;
    Ok(Simulation(SetupOutcome::of(&setup, rules, request)))
}

/// Finds the best plan of up to `training.attempts` sessions. It decides the length and whether to
/// commit, so it ignores those fields, and `on_failure`, `method` and the schedule with them.
///
/// ```
/// use tutelage::{Advice, Figure, PlanOptions, Rules, Training};
///
/// let mut options = PlanOptions::default();
/// options.downtime_days = 14;
/// let Advice::Best(plan) = tutelage::plan(&Training::default(), &Rules::default(), &options)? else {
///     panic!("this student can pay, and asked for no particular chance");
/// };
/// let session = plan.sessions()[0];
/// assert_eq!((session.length_days, session.committed), (7, true));
/// assert_eq!(plan.get(Figure::SuccessRate), Some(0.8));
/// # Ok::<(), tutelage::Error>(())
/// ```
pub fn plan(training: &Training, rules: &Rules, options: &PlanOptions) -> Result<Advice, Error> {
    let without_length = Training {
        method: Method::Possibilities,
        length_days: None,
        ..training.clone()
    };
    let setup = Setup::from(without_length).checked(rules)?;
    options.check(training.attempts)?;
    Ok(Advice::of(
        setup.training().unwrap_or(training),
        rules,
        options,
    ))
}

/// Solves a campaign exactly under each strategy. See [`Campaign`] for an example.
///
/// A strategy that is past the solver's limits has no figures, and the status [`Status::TooLarge`].
/// A party of several is refused if every strategy is.
pub fn solve_campaign(
    campaign: &Campaign,
    strategies: &[Strategy],
    rules: &Rules,
) -> Result<Vec<Fate>, Error> {
    let party = party(campaign, strategies, rules)?;
    let outcome = campaign::outcome::CampaignOutcome::of(&party, strategies, None, &|_| ());
    if outcome.is_past_the_solver() {
        campaign.require_alone("solve_campaign needs")?;
    }
    Ok(outcome.fates)
}

/// Simulates a campaign under each strategy, all on the same luck. A small party is solved too.
///
/// ```
/// use tutelage::{Campaign, Character, Figure, Rules, Skill, Strategy, Teaching};
///
/// let (mut soldier, mut mage) = (Character::new("soldier"), Character::new("mage"));
/// soldier.wants = vec!["magic".to_owned()];
/// mage.knows = vec!["magic".to_owned()];
/// mage.teaching = Some(Teaching::default());
/// let mut campaign = Campaign::default();
/// (campaign.skills, campaign.party) = (vec![Skill::new("magic")], vec![soldier, mage]);
///
/// let fates = tutelage::simulate_campaign(&campaign, &Strategy::built_in(), &Rules::default(), 10_000, 1)?;
/// assert!(fates[0].behind().is_some_and(|behind| behind.low > 0.0)); // Buying costs more.
/// assert_eq!(fates[0].estimate_for(1, Figure::Cost).map(|cost| cost.value), Some(0.0));
/// # Ok::<(), tutelage::Error>(())
/// ```
pub fn simulate_campaign(
    campaign: &Campaign,
    strategies: &[Strategy],
    rules: &Rules,
    trials: u64,
    seed: u64,
) -> Result<Vec<Fate>, Error> {
    let party = party(campaign, strategies, rules)?;
    let effort = Some(effort(trials, seed)?);
    Ok(campaign::outcome::CampaignOutcome::of(&party, strategies, effort, &|_| ()).fates)
}

fn effort(trials: u64, seed: u64) -> Result<Effort, Error> {
    if trials == 0 {
        return Err(Error::input("trials must be 1 or more"));
    }
    Effort::new(seed, Some(rounds::trials_allowed(trials.into())?), None, 1)
}

fn party<'a>(
    campaign: &'a Campaign,
    strategies: &[Strategy],
    rules: &'a Rules,
) -> Result<Party<'a>, Error> {
    campaign
        .check(strategies, rules)
        .map_err(|fault| fault.error)?;
    let party = Party::of(campaign, rules);
    party.check().map(|()| party)
}
