//! Judges some targets under one set of rules.
//!
//! First every setup that a target is about is solved, if it can be. That settles the targets with
//! exact figures. The others are then simulated in *looks*: each look has four times the trials of
//! the last, and a target drops out as soon as its interval is clear of its bounds.

use super::simulated::{Reading, SimulatedTarget};
use super::standing::Standing;
use super::verdict::{self, Scores, Verdict};
use crate::analysis::campaign::paired_terms::{Term, TrialPlan};
use crate::analysis::campaign::readings::{self as campaign_readings, RowReading, Unsolved};
use crate::analysis::readings::{self, ByMeasure, ListedMeasure, MeasureId, SetupReading};
use crate::engine::progress::{Phase, Progress};
use crate::error::Result;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::target_measure::TargetMeasure;

/// The trials of the first look: enough for an interval that is worth showing.
const FIRST_LOOK: u64 = 8192;
const GROWTH: u64 = 4;
/// The trials of the glances that come before the first look, if only a pass is of interest.
const GLANCES: [u64; 3] = [128, 512, 2048];

/// Some targets whose setups have been read. Those that need trials have had none yet.
pub struct Judging<'t, 'a> {
    /// In the order in which they were asked for.
    targets: Vec<JudgedTarget<'t, 'a>>,
    most_trials: u64,
}

enum JudgedTarget<'t, 'a> {
    Exact(Verdict<'t>),
    Simulated(Box<SimulatedTarget<'t, 'a>>),
}

/// A verdict for each of the scenario's targets, in their order, on the scenario's own seed.
pub fn judge_all<'t>(
    scenario: &'t Scenario,
    rules: &Rules,
    progress: &dyn Progress,
) -> Result<Vec<Verdict<'t>>> {
    judge_all_on(scenario.settings.seed(), scenario, rules, progress)
}

/// The same, with any trials played on this `seed`.
pub fn judge_all_on<'t>(
    seed: u64,
    scenario: &'t Scenario,
    rules: &Rules,
    progress: &dyn Progress,
) -> Result<Vec<Verdict<'t>>> {
    let targets: Vec<usize> = (0..scenario.targets.len()).collect();
    Judging::of(scenario, rules, &targets, progress)?.verdicts(seed, progress)
}

/// The trials at each look, the last being the `most`.
fn looks(most: u64) -> Vec<u64> {
    let growing = std::iter::successors(Some(FIRST_LOOK), |trials| Some(trials * GROWTH));
    growing
        .take_while(|&trials| trials < most)
        .chain([most])
        .collect()
}

impl<'t: 'a, 'a> Judging<'t, 'a> {
    /// Reads the setups of the `targets` at these positions.
    pub fn of(
        scenario: &'t Scenario,
        rules: &'a Rules,
        targets: &[usize],
        progress: &dyn Progress,
    ) -> Result<Self> {
        Self::skipping(&Unsolved::default(), scenario, rules, targets, progress)
    }

    /// The same, with no attempt to solve what was `unsolved` under other rules.
    pub fn skipping(
        unsolved: &Unsolved,
        scenario: &'t Scenario,
        rules: &'a Rules,
        targets: &[usize],
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut measures = readings::measures(scenario);
        measures.retain(|listed| targets.contains(&listed.id.target));
        let study_setups = readings::setups_of(&readings::measured_studies(scenario, &measures));
        progress.begin(
            Phase::JudgingTargets,
            study_setups + campaign_readings::work(scenario, &measures),
        );
        let scores = scores_in_studies(scenario, rules, &measures, progress)?;
        let rows = campaign_readings::of_measures(scenario, rules, &measures, unsolved, progress)?;
        Self::of_readings(scenario, targets, &scores, rows)
    }

    /// Each measure has either `scores` in a study or `rows` in a campaign.
    pub(super) fn of_readings(
        scenario: &'t Scenario,
        targets: &[usize],
        scores: &ByMeasure<Scores>,
        mut rows: ByMeasure<Vec<RowReading<'a>>>,
    ) -> Result<Self> {
        let most_trials = scenario.settings.target_trials();
        let mut judged = Vec::new();
        for &position in targets {
            let target = &scenario.targets[position];
            let mut reading =
                |id| reading_of(scores[id], std::mem::take(&mut rows[id]), &target.measure);
            let main = reading(MeasureId::main(position));
            let against = reading(MeasureId::against(position));
            judged.push(match (main, against) {
                (Reading::Exact(main), Reading::Exact(against)) => {
                    JudgedTarget::Exact(verdict::judge(target, &main, &against)?)
                }
                (main, against) => {
                    let simulated =
                        SimulatedTarget::new(target, main, against, looks(most_trials).len())?;
                    JudgedTarget::Simulated(Box::new(simulated))
                }
            });
        }
        Ok(Self {
            targets: judged,
            most_trials,
        })
    }

    fn simulated(&self) -> impl Iterator<Item = &SimulatedTarget<'t, 'a>> {
        self.targets.iter().filter_map(|target| match target {
            JudgedTarget::Exact(_) => None,
            JudgedTarget::Simulated(simulated) => Some(&**simulated),
        })
    }

    pub fn needs_trials(&self) -> bool {
        self.simulated().next().is_some()
    }

    pub fn plays_look_ahead(&self) -> bool {
        self.simulated()
            .flat_map(SimulatedTarget::terms)
            .any(Term::plays_look_ahead)
    }

    pub fn unsolved(&self) -> Unsolved {
        Unsolved::among(self.simulated().flat_map(SimulatedTarget::terms))
    }

    pub fn verdicts(self, seed: u64, progress: &dyn Progress) -> Result<Vec<Verdict<'t>>> {
        let most_trials = self.most_trials;
        let plan = TrialPlan { seed, most_trials };
        let groups: usize = self.simulated().map(SimulatedTarget::groups).sum();
        if groups > 0 {
            progress.begin(
                Phase::PlayingCampaigns,
                most_trials.saturating_mul(groups as u64),
            );
        }
        let mut verdicts = Vec::new();
        for target in self.targets {
            let mut simulated = match target {
                JudgedTarget::Exact(verdict) => {
                    verdicts.push(verdict);
                    continue;
                }
                JudgedTarget::Simulated(simulated) => simulated,
            };
            let mut played = 0;
            for trials in looks(most_trials) {
                simulated
                    .play_up_to(trials, plan, progress, || progress.advance(trials - played))?;
                played = trials;
                if simulated.standing() != Standing::Undecided {
                    break;
                }
            }
            progress.advance((most_trials - played).saturating_mul(simulated.groups() as u64));
            verdicts.push(simulated.verdict()?);
        }
        Ok(verdicts)
    }

    /// Whether every target is met. It gives up as soon as one is clearly missed, for which a glance
    /// at a few trials mostly does. A pass is always one that [`Self::verdicts`] would give too.
    pub fn meets_all(self, seed: u64, progress: &dyn Progress) -> Result<bool> {
        let most_trials = self.most_trials;
        let mut undecided = Vec::new();
        for target in self.targets {
            match target {
                JudgedTarget::Exact(verdict) if verdict.passed => {}
                JudgedTarget::Exact(_) => return Ok(false),
                JudgedTarget::Simulated(simulated) => undecided.push(simulated),
            }
        }
        let looks = looks(most_trials);
        let glances = GLANCES.into_iter().filter(|&trials| trials < looks[0]);
        for trials in glances.chain(looks.iter().copied()) {
            for mut target in std::mem::take(&mut undecided) {
                target.play_up_to(trials, TrialPlan { seed, most_trials }, progress, || ())?;
                match target.standing() {
                    Standing::Missed => return Ok(false),
                    Standing::Met if trials >= looks[0] => {}
                    Standing::Met | Standing::Undecided => undecided.push(target),
                }
            }
        }
        Ok(undecided.is_empty())
    }
}

/// The scores of those `measures` that are about studies of one learner.
fn scores_in_studies(
    scenario: &Scenario,
    rules: &Rules,
    measures: &[ListedMeasure<'_>],
    progress: &dyn Progress,
) -> Result<ByMeasure<Scores>> {
    let no_scores = || ByMeasure::<Scores>::new(scenario);
    let add_setup = |batch: &mut ByMeasure<Scores>, reading: SetupReading<'_>| {
        if let Some(score) = reading.score() {
            batch[reading.id].add(reading.case.weight, score);
        }
    };
    let mut scores = no_scores();
    let add_batch = |batch: ByMeasure<Scores>| {
        for listed in measures {
            scores[listed.id].merge(batch[listed.id]);
        }
    };
    readings::in_batches(
        scenario, rules, measures, progress, no_scores, add_setup, add_batch,
    )?;
    Ok(scores)
}

/// Exact `rows` are scored as the target's `main` measure says, which for a target with an `against`
/// leaves them as they are.
fn reading_of<'a>(
    mut scores: Scores,
    rows: Vec<RowReading<'a>>,
    main: &TargetMeasure,
) -> Reading<'a> {
    let Some(values) = rows
        .iter()
        .map(RowReading::exact)
        .collect::<Option<Vec<f64>>>()
    else {
        return Reading::Rows(rows);
    };
    for value in values {
        scores.add(1.0, main.score(value));
    }
    Reading::Exact(scores)
}
