//! What a change of rules does to the figures that no target holds.

use polars::prelude::col;

use crate::analysis::campaign::paired_terms::{PairedTerms, TrialPlan};
use crate::analysis::campaign::readings::{Unsolved, best_habit_costs};
use crate::engine::progress::{Phase, Progress, Unshown};
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::column;
use crate::frames::mean::Mean;
use crate::frames::running_means::RunningMeans;
use crate::frames::setups::{Batch, Batches};
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::learning::outcome::SetupOutcome;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::campaign::CampaignStudy;
use crate::scenario::field::Case;
use crate::scenario::scope::About;
use crate::scenario::study::Study;
use crate::scenario::target::Target;
use crate::scenario::target_measure::TargetMeasure;

/// A campaign's setups share the scenario's trials, but each gets at least so many.
const FEWEST_TRIALS: u64 = 2048;

/// A figure's weighted mean over one study, before a change of rules and after it.
pub struct SideEffect<'a> {
    pub study: &'a str,
    /// None for a campaign, whose figure is its best habit's.
    pub kind: Option<StudyKind>,
    pub figure: Figure,
    pub before: f64,
    pub after: f64,
    /// Both come from trials, on the same luck.
    pub is_simulated: bool,
}

impl SideEffect<'_> {
    /// As a share of the figure before. It is infinite if that was 0.
    pub fn relative_change(&self) -> f64 {
        (self.after - self.before) / self.before
    }
}

/// The figures that change under the `edited` rules, the largest relative change first.
pub fn side_effects<'a>(
    scenario: &'a Scenario,
    edited: &Rules,
    progress: &dyn Progress,
) -> Result<Vec<SideEffect<'a>>> {
    let is_touched = |kind: StudyKind| kind.rules_differ(&scenario.rules, edited);
    let mut studies = Vec::new();
    for (position, study) in scenario.studies.iter().enumerate() {
        if is_touched(study.kind) {
            studies.push((position, study));
        }
    }
    let mut campaigns = Vec::new();
    for (position, study) in scenario.campaigns.iter().enumerate() {
        if is_touched(StudyKind::Training) && !holds_best_habit(scenario, position) {
            campaigns.push(study);
        }
    }

    let mut effects = Vec::new();
    let setups: usize = studies.iter().map(|(_, study)| study.setups()).sum();
    progress.begin(Phase::Comparing, 2 * setups as u64);
    for (position, study) in studies {
        let mut found = in_study(study, &scenario.rules, edited, progress)?;
        found.retain(|effect| {
            holding(scenario, About::Study(position), effect.figure)
                .next()
                .is_none()
        });
        effects.extend(found);
    }
    let setups: usize = campaigns.iter().map(|study| study.setups()).sum();
    progress.begin(Phase::PlayingCampaigns, setups as u64);
    for study in campaigns {
        effects.extend(in_campaign(study, scenario, edited, progress)?);
    }

    effects.retain(|effect| !tolerance::equal(effect.before, effect.after));
    let size = |effect: &SideEffect<'_>| effect.relative_change().abs();
    effects.sort_by(|a, b| size(b).total_cmp(&size(a)));
    Ok(effects)
}

/// The measures of the targets that bound this very figure. One on a ratio, a difference or a share
/// leaves the figure itself free to go anywhere.
fn holding(
    scenario: &Scenario,
    about: About,
    figure: Figure,
) -> impl Iterator<Item = &TargetMeasure> {
    let bounds_figure = move |target: &&Target| {
        target.measure.about == about && target.unit() == Some(figure) && !target.is_difference()
    };
    scenario
        .targets
        .iter()
        .filter(bounds_figure)
        .map(|target| &target.measure)
}

fn holds_best_habit(scenario: &Scenario, campaign: usize) -> bool {
    // Its row comes after those of the strategies.
    let best_habit = scenario.campaigns[campaign].strategies().len();
    holding(scenario, About::Campaign(campaign), Figure::TotalCost)
        .any(|measure| measure.picks_row(best_habit))
}

fn in_study<'a>(
    study: &'a Study,
    before: &Rules,
    after: &Rules,
    progress: &dyn Progress,
) -> Result<Vec<SideEffect<'a>>> {
    let before = means_of(study, before, progress)?;
    let after = means_of(study, after, progress)?;
    let mean = |means: &RunningMeans, figure: Figure| means.group(&[]).mean(figure.word()).get();
    // Mostly the possibilities paid are the expected cost, which a summary then shows alone.
    let repeats_cost = |means| mean(means, Figure::Cost) == mean(means, Figure::EventualCost);

    let mut effects = Vec::new();
    for figure in study.kind.figures() {
        if figure == Figure::Cost && repeats_cost(&before) && repeats_cost(&after) {
            continue;
        }
        if let Some((before, after)) = mean(&before, figure).zip(mean(&after, figure)) {
            effects.push(SideEffect {
                study: &study.name,
                kind: Some(study.kind),
                figure,
                before,
                after,
                is_simulated: false,
            });
        }
    }
    Ok(effects)
}

/// The exact mean of each of a study's figures.
fn means_of(study: &Study, rules: &Rules, progress: &dyn Progress) -> Result<RunningMeans> {
    let solve = |batch: Batch<'_>| {
        progress.advance(0);
        let outcomes: Vec<SetupOutcome> = batch.cases.iter().map(Case::solve).collect();
        let mut columns = vec![batch.weights()];
        for figure in study.kind.figures() {
            columns.push(column::numbers(
                figure.word(),
                outcomes.iter().map(|outcome| outcome.exact(figure)),
            ));
        }
        progress.advance(outcomes.len() as u64);
        column::frame(columns)
    };
    let mut means = RunningMeans::new(&[], study.kind.figures().map(|figure| col(figure.word())));
    Batches::of(study, rules).run(solve, |rows| means.add(&rows))?;
    Ok(means)
}

/// The total cost under the best habit of each setup and each set of rules.
fn in_campaign<'a>(
    study: &'a CampaignStudy,
    scenario: &Scenario,
    edited: &Rules,
    progress: &dyn Progress,
) -> Result<Option<SideEffect<'a>>> {
    let most_trials = scenario.settings.target_trials();
    let plan = TrialPlan {
        seed: scenario.settings.seed(),
        most_trials,
    };
    let trials = (most_trials / study.setups() as u64)
        .max(FEWEST_TRIALS)
        .min(most_trials);
    let unshown = &Unshown(progress);
    let costs_before = best_habit_costs(study, &scenario.rules, &Unsolved::default(), unshown)?;
    let unsolved = Unsolved::among(costs_before.iter().flatten());
    let costs_after = best_habit_costs(study, edited, &unsolved, unshown)?;

    let mut before = Mean::default();
    let mut after = Mean::default();
    let mut is_simulated = false;
    for costs in costs_before.into_iter().zip(costs_after) {
        if let (Some(cost_before), Some(cost_after)) = costs {
            let mut costs = PairedTerms::new(vec![cost_before, cost_after]);
            costs.play_up_to(trials, plan, progress)?;
            before.add(1.0, costs.value(0));
            after.add(1.0, costs.value(1));
            is_simulated |= costs.trials() > 0;
        }
        progress.advance(1);
    }
    let means = before.get().zip(after.get());
    Ok(means.map(|(before, after)| SideEffect {
        study: &study.name,
        kind: None,
        figure: Figure::TotalCost,
        before,
        after,
        is_simulated,
    }))
}
