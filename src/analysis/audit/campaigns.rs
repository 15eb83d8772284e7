//! What each row of the chart is worth to a campaign: the change in the best habit's total cost with
//! that row at 0.
//!
//! The best habit is chosen anew without the row, since players would adapt. A party that is small
//! enough is solved. Any other plays every habit with the row and without it on the same luck, and
//! the interval allows for the choice among them. Look-ahead takes no part.
//!
//! Over several setups, the ends of the intervals are averaged. The setups share their dice, so their
//! errors may all point one way, and that is just the case which averaging the ends allows for.

use crate::analysis::campaign::paired_terms::{PairedTerms, Quantiles, SetupRef, TrialPlan};
use crate::analysis::campaign::readings::{BestHabit, best_habit};
use crate::campaign::party::Party;
use crate::engine::interval::Estimate;
use crate::engine::progress::{Phase, Progress, WorkShare};
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::mean::Mean;
use crate::frames::setups::Batches;
use crate::input::form::Value;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::scenario::campaign::{CampaignCase, CampaignStudy};
use crate::scenario::field::Field;

/// Rows that are played together share the trials of the unchanged chart. But the sums that are kept
/// grow with the square of their habits, so those are held to about this many.
const HABITS_PLAYED_TOGETHER: usize = 64;
/// The trials are played in so many parts, to have progress to show.
const PARTS: u64 = 10;
const WORK_PER_SETUP: u64 = 10_000;
/// The position, among the terms that are played together, of the cost under the rules in force.
const IN_FORCE: usize = 0;

/// A number of the chart that an audit sets to 0.
#[derive(Clone, Copy, PartialEq)]
pub enum AuditedRow {
    Chart(Row),
    PerFailure,
}

pub struct CampaignWorth<'a> {
    pub study: &'a CampaignStudy,
    /// How many setups can be played. Every mean is over those.
    pub setups: usize,
    /// The best habit's total cost under the rules in force.
    pub total_cost: Mean,
    /// Those of each setup that is simulated. 0 if all are solved.
    pub trials: u64,
    /// In the chart's order.
    pub rows: Vec<RowInCampaign>,
}

/// What setting one row to 0 does, over a campaign's setups.
pub struct RowInCampaign {
    pub row: AuditedRow,
    /// The setups in which it bears on some session of some habit.
    pub setups_touched: usize,
    pub setups_with_new_habit: usize,
    /// In the first of those.
    pub first_new_habit: Option<HabitChange>,
    value: Mean,
    low: Mean,
    high: Mean,
}

/// The best habit with a row and without it, by their positions among the strategies.
#[derive(Clone, Copy)]
pub struct HabitChange {
    pub from: usize,
    pub to: usize,
}

struct SetupWorth {
    total_cost: f64,
    trials: u64,
    /// By row. None for one that bears on no session.
    effects: Vec<Option<RowEffect>>,
}

/// What setting one row to 0 does in one setup.
#[derive(Clone, Copy)]
struct RowEffect {
    difference: Estimate,
    habit_change: Option<HabitChange>,
}

/// For each of a scenario's campaigns.
pub fn of_campaigns<'a>(
    scenario: &'a Scenario,
    progress: &dyn Progress,
) -> Result<Vec<CampaignWorth<'a>>> {
    let plan = TrialPlan {
        seed: scenario.settings.seed(),
        most_trials: scenario.settings.target_trials(),
    };
    progress.begin(
        Phase::PlayingCampaigns,
        scenario.campaign_setups() as u64 * WORK_PER_SETUP,
    );
    let campaigns = scenario.campaigns.iter();
    campaigns
        .map(|study| CampaignWorth::of(study, &scenario.rules, plan, progress))
        .collect()
}

impl AuditedRow {
    /// Its key under `chart`.
    pub fn key(self, rules: &Rules) -> String {
        match self {
            Self::Chart(row) => rules.chart.key(row),
            Self::PerFailure => "per_failure".to_owned(),
        }
    }

    pub fn value(self, rules: &Rules) -> i32 {
        match self {
            Self::Chart(row) => rules.chart[row],
            Self::PerFailure => rules.per_failure,
        }
    }

    /// Whether the `study` gives it values of its own, in place of the rules'.
    pub fn is_set_by(self, study: &CampaignStudy, rules: &Rules) -> bool {
        study.field_named(&self.rule_key(rules)).is_some()
    }

    fn rule_key(self, rules: &Rules) -> String {
        format!("chart.{}", self.key(rules))
    }

    /// The change to a setup that sets it to 0. It goes on top of the setup's own values.
    fn removal(self, rules: &Rules) -> [(Field, Value); 1] {
        let key = self.rule_key(rules);
        let rule = rules
            .number(&key)
            .expect("each row of the chart is a number");
        [(Field::Rule(key, rule.form), Value::Whole(0))]
    }
}

impl<'a> CampaignWorth<'a> {
    fn of(
        study: &'a CampaignStudy,
        rules: &Rules,
        plan: TrialPlan,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut rows: Vec<AuditedRow> = rules.chart.rows().map(AuditedRow::Chart).collect();
        if rules.per_failure != 0 || AuditedRow::PerFailure.is_set_by(study, rules) {
            rows.push(AuditedRow::PerFailure);
        }
        let removals: Vec<_> = rows.iter().map(|row| row.removal(rules)).collect();
        let audit_setup = |number: usize, _: CampaignCase<'_>| {
            let setup = SetupRef {
                study,
                number,
                changes: &[],
                rules,
            };
            let without_each: Vec<SetupRef<'_>> = removals
                .iter()
                .map(|changes| SetupRef { changes, ..setup })
                .collect();
            SetupWorth::of(setup, &without_each, plan, progress)
        };
        let mut worth = Self {
            study,
            setups: 0,
            total_cost: Mean::default(),
            trials: 0,
            rows: rows.iter().copied().map(RowInCampaign::new).collect(),
        };
        Batches::of(study, rules).run_each(audit_setup, |setup| {
            if let Some(setup) = setup {
                worth.add(setup);
            }
            Ok(())
        })?;
        Ok(worth)
    }

    fn add(&mut self, setup: SetupWorth) {
        self.setups += 1;
        self.total_cost.add(1.0, setup.total_cost);
        self.trials = self.trials.max(setup.trials);
        for (row, effect) in self.rows.iter_mut().zip(setup.effects) {
            row.add(effect);
        }
    }

    /// The rows that bear on some session, the one that is worth most first.
    pub fn ranked(&self) -> Vec<&RowInCampaign> {
        let mut rows: Vec<&RowInCampaign> = self
            .rows
            .iter()
            .filter(|row| row.setups_touched > 0)
            .collect();
        let size = |row: &RowInCampaign| row.value.get().unwrap_or(0.0).abs();
        rows.sort_by(|a, b| size(b).total_cmp(&size(a)));
        rows
    }
}

impl RowInCampaign {
    fn new(row: AuditedRow) -> Self {
        Self {
            row,
            setups_touched: 0,
            setups_with_new_habit: 0,
            first_new_habit: None,
            value: Mean::default(),
            low: Mean::default(),
            high: Mean::default(),
        }
    }

    fn add(&mut self, effect: Option<RowEffect>) {
        let difference = effect.map_or(Estimate::fixed(0.0), |effect| effect.difference);
        self.value.add(1.0, difference.value);
        self.low.add(1.0, difference.low);
        self.high.add(1.0, difference.high);
        self.setups_touched += usize::from(effect.is_some());
        if let Some(change) = effect.and_then(|effect| effect.habit_change) {
            self.setups_with_new_habit += 1;
            self.first_new_habit.get_or_insert(change);
        }
    }

    /// The total cost without the row, less that with it. None if no setup can be played.
    pub fn difference(&self) -> Option<Estimate> {
        Some(Estimate {
            value: self.value.get()?,
            low: self.low.get()?,
            high: self.high.get()?,
        })
    }
}

impl SetupWorth {
    /// `without_each` is the same setup with each row at 0 in turn. None if it cannot be played.
    fn of(
        setup: SetupRef<'_>,
        without_each: &[SetupRef<'_>],
        plan: TrialPlan,
        progress: &dyn Progress,
    ) -> Result<Option<Self>> {
        let share = WorkShare::of(progress, WORK_PER_SETUP);
        let Some(in_force) = best_habit(setup, false, progress)? else {
            return Ok(None);
        };
        let is_past_solver = in_force.cost.exact().is_none();
        let case = setup.case()?;
        let party = case.party();
        let mut variants = Vec::new();
        for (row, &without) in without_each.iter().enumerate() {
            if changes_a_session(&party, &without.case()?.rules, setup.study)
                && let Some(best) = best_habit(without, is_past_solver, progress)?
            {
                variants.push(Variant { row, best });
            }
        }

        let rows_together = (HABITS_PLAYED_TOGETHER / setup.study.strategies().len()).max(2) - 1;
        let mut groups: Vec<&[Variant<'_>]> = variants.chunks(rows_together).collect();
        if groups.is_empty() {
            // The cost under the rules in force is still wanted.
            groups.push(&[]);
        }
        let work_per_part = WORK_PER_SETUP / (PARTS * groups.len() as u64);
        let mut worth = Self {
            total_cost: 0.0,
            trials: 0,
            effects: vec![None; without_each.len()],
        };
        for group in groups {
            let mut terms = vec![in_force.cost.clone()];
            terms.extend(group.iter().map(|variant| variant.best.cost.clone()));
            let mut costs = PairedTerms::new(terms);
            for part in 1..=PARTS {
                costs.play_up_to(plan.most_trials * part / PARTS, plan, progress)?;
                share.advance(work_per_part);
            }
            worth.total_cost = costs.value(IN_FORCE);
            worth.trials = worth.trials.max(costs.trials());
            for (term, variant) in (IN_FORCE + 1..).zip(group) {
                worth.effects[variant.row] =
                    Some(RowEffect::of(&costs, term, &in_force, &variant.best));
            }
        }
        Ok(Some(worth))
    }
}

/// A setup with one row at 0.
struct Variant<'a> {
    /// The row's position among those audited.
    row: usize,
    best: BestHabit<'a>,
}

impl RowEffect {
    /// The `term` is the position among the `costs` of the one `without` the row.
    fn of(
        costs: &PairedTerms<'_>,
        term: usize,
        in_force: &BestHabit<'_>,
        without: &BestHabit<'_>,
    ) -> Self {
        let quantiles = Quantiles::new(std::slice::from_ref(costs), 1, 1);
        let difference = match (in_force.cost.exact(), without.cost.exact()) {
            (Some(before), Some(after)) => Estimate::fixed(tolerance::difference(after, before)),
            _ => {
                let mut weights = vec![0.0; costs.terms().len()];
                weights[IN_FORCE] = -1.0;
                weights[term] = 1.0;
                costs.estimate(&weights, quantiles)
            }
        };

        // Noise between near equals is no change: no habit that may be best with the row may be without it.
        let may_be_best = |term: usize, habit: &BestHabit<'_>| match habit.cost.exact() {
            Some(_) => habit.exactly_best.clone(),
            None => costs.may_be_best(term, quantiles),
        };
        let before = may_be_best(IN_FORCE, in_force);
        let after = may_be_best(term, without);
        let mut habit_change = None;
        if let (Some(&from), Some(&to)) = (before.first(), after.first())
            && !before.iter().any(|habit| after.contains(habit))
        {
            habit_change = Some(HabitChange { from, to });
        }
        Self {
            difference,
            habit_change,
        }
    }
}

/// Whether any session that a habit could take is another under the `other` rules. If none is, the
/// difference is known to be 0 without a trial.
fn changes_a_session(party: &Party<'_>, other: &Rules, study: &CampaignStudy) -> bool {
    // A check holds this even where there is no second attempt for it to bear on.
    if party.rules.per_failure != other.per_failure {
        return party.attempts() > 1;
    }
    let habits = study
        .strategies()
        .iter()
        .filter_map(|strategy| strategy.habit());
    let mut lengths: Vec<u32> = habits
        .flat_map(|habit| habit.length.days(party.rules, party.longest_downtime(None)))
        .collect();
    lengths.sort_unstable();
    lengths.dedup();
    for tutor in party.wants.iter().flatten().flat_map(|want| &want.tutors) {
        for &days in &lengths {
            for committed in [false, true] {
                if tutor.check(days, committed, party.rules) != tutor.check(days, committed, other)
                {
                    return true;
                }
            }
        }
    }
    false
}
