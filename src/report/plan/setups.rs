//! The best plan for every setup of a study, and each student's best teacher.

use serde_json::{Value, json};

use super::{advice_json, sessions};
use crate::choice::Choice;
use crate::document::measure::Measure;
use crate::document::table::{Cell, Table};
use crate::error::{Error, Result};
use crate::frames::column::{self, failed};
use crate::frames::setups::{self, Batch};
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::plan::{Advice, DECIDED, Plan, PlanOptions};
use crate::render::csv;
use crate::render::output::Output;
use crate::render::terminal::paragraph;
use crate::report::run::choose;
use crate::report::run::grid::Grid;
use crate::rules::Rules;
use crate::scenario::facet::Facet;
use crate::scenario::file_name;
use crate::scenario::study::Study;
use crate::tolerance::{equal, less};
use crate::words;

/// The most rows in the terminal.
const SHORT: usize = 24;
/// The most setups that JSON lists; the CSV has them all.
const MOST_IN_JSON: usize = 10_000;

pub struct Plans<'a> {
    study: &'a Study,
    rules: &'a Rules,
    options: PlanOptions,
    /// In place of the setups' own.
    attempts: Option<i32>,
}

impl<'a> Plans<'a> {
    /// Refuses, before any work, a setup whose plan would be past the limit.
    pub fn new(
        study: &'a Study,
        rules: &'a Rules,
        options: PlanOptions,
        attempts: Option<i32>,
    ) -> Result<Self> {
        let facet = Facet::named(study, "attempts", rules)?;
        let own = (0..facet.len(study))
            .filter_map(|level| facet.value(study, level).number())
            .fold(1.0, f64::max);
        options.check(attempts.unwrap_or(own as i32))?;
        Ok(Self { study, rules, options, attempts })
    }

    fn advice(&self, setup: usize) -> Result<Advice> {
        let case = self.study.case(setup, self.rules)?;
        let mut training = case
            .setup
            .training()
            .ok_or_else(|| Error::input("only training can be planned"))?
            .clone();
        training.attempts = self.attempts.unwrap_or(training.attempts);
        Ok(Advice::of(&training, &case.rules, &self.options))
    }

    pub fn write(&self, output: &mut Output) -> Result<()> {
        let (name, style) = (format!("plan-{}", file_name::safe(&self.study.name)), output.style);
        let (mut write, mut costs) =
            (output.folder.create(&format!("{name}.csv"))?, polars::prelude::DataFrame::empty());
        let cost = Figure::EventualCost.to_string();
        let rows = |mut batch: Batch<'_>| {
            let advice: Vec<Advice> =
                batch.numbers.clone().map(|setup| self.advice(setup)).collect::<Result<_>>()?;
            for case in &mut batch.cases {
                if let (crate::learning::setup::Setup::Training(training), Some(attempts)) =
                    (&mut case.setup, self.attempts)
                {
                    training.attempts = attempts;
                }
            }
            let plans = || advice.iter().map(Advice::plan);
            let mut columns = batch.columns(&DECIDED);
            columns.extend([
                column::texts("status", advice.iter().map(|advice| Some(advice.status().word()))),
                column::texts("plan", plans().map(|plan| plan.map(sessions))),
                column::wholes("sessions", plans().map(|plan| Some(plan?.sessions().len() as i64))),
                column::wholes(
                    "length_days",
                    plans().map(|plan| Some(i64::from(plan?.total_days()))),
                ),
                column::flags(
                    "committed",
                    plans()
                        .map(|plan| Some(plan?.sessions().iter().any(|session| session.committed))),
                ),
            ]);
            columns.extend(Kind::Training.figures().map(|figure| {
                column::numbers(figure.word(), plans().map(|plan| plan?.get(figure)))
            }));
            let best = |advice: &Advice| {
                if let Advice::Best(plan) = advice { Some(plan.eventual_cost) } else { None }
            };
            let kept = vec![
                column::numbers(&cost, advice.iter().map(best)),
                batch.weights(),
                batch.setup_numbers(),
            ];
            Ok((
                csv::bytes(&column::frame(columns)?, style, batch.is_first())?,
                column::frame(kept)?,
            ))
        };
        setups::in_batches(self.study, self.rules, rows, |(bytes, kept)| {
            costs.vstack_mut_owned(kept).map_err(failed)?;
            write(&bytes)
        })?;

        let choice = choose::overview(self.study, Figure::EventualCost);
        let grid = Grid::of(self.study, &choice);
        let (name, measure) = (format!("{name}-cost"), Measure::of(Figure::EventualCost));
        let plot = grid
            .plot(&name, "expected cost of the best plan", measure, &costs, &[cost])?
            .note(format!("Exact figures for {}.", self.aim()));
        if plot.is_empty() { Ok(()) } else { output.plots(&[&plot]) }
    }

    fn aim(&self) -> String {
        let plans = match self.options.chance {
            Some(chance) => format!("the shortest plans that reach {}", words::percent(chance)),
            None => "the cheapest plans".to_owned(),
        };
        format!(
            "{plans} within {}, paid in possibilities",
            words::length(self.options.downtime_days)
        )
    }

    /// Whether one teacher's advice beats another's.
    fn beats(&self, this: &Advice, other: &Advice) -> bool {
        let rank = |advice: &Advice| match (advice, self.options.chance) {
            (Advice::Best(plan), None) => [0.0, self.options.score(plan), plan.days_spent],
            (Advice::Best(plan), Some(_)) => [0.0, plan.total_days().into(), -plan.success_rate],
            (Advice::OutOfReach(plan), _) => [1.0, -plan.success_rate, plan.days_spent],
            (Advice::CannotAfford, _) => [2.0; 3],
        };
        rank(this)
            .into_iter()
            .zip(rank(other))
            .find(|&(a, b)| !equal(a, b))
            .is_some_and(|(a, b)| less(a, b))
    }

    /// With several teachers, each student's best; otherwise each setup's plan.
    pub fn text(&self) -> Result<String> {
        let (study, facets) = (self.study, Facet::varying(self.study));
        let teachers = Facet::group(study, "teachers")
            .filter(|&axis| study.axes[axis].len() > 1 && facets.len() > 1);
        let choices = teachers.map_or(1, |axis| study.axes[axis].len());
        let (mut facets, mut rows) = (facets, Vec::new());
        facets.sort_by_key(|facet| facet.axis == teachers);
        for first in (0..study.setups())
            .filter(|&setup| teachers.is_none_or(|axis| study.position(setup, axis) == 0))
            .take(SHORT)
        {
            let mut best = (first, self.advice(first)?);
            for setup in teachers
                .into_iter()
                .flat_map(|axis| (1..choices).map(move |teacher| study.moved(first, axis, teacher)))
            {
                let advice = self.advice(setup)?;
                if self.beats(&advice, &best.1) {
                    best = (setup, advice);
                }
            }
            let (setup, advice) = best;
            let figure = |figure| {
                Cell::figure(figure, advice.plan().and_then(|plan: &Plan| plan.get(figure)))
            };
            let label = |facet: &Facet| match advice {
                Advice::CannotAfford if facet.axis == teachers => Cell::default(),
                _ => facet.label(study, facet.level(study, setup)).into(),
            };
            let mut row: Vec<Cell> = facets.iter().map(label).collect();
            let status =
                if matches!(advice, Advice::Best(_)) { "" } else { advice.status().word() };
            row.extend([
                status.into(),
                advice.plan().map(sessions).unwrap_or_default().into(),
                figure(Figure::SuccessRate),
                figure(Figure::EventualCost),
            ]);
            rows.push(row);
        }
        let heads = facets.iter().map(|facet| {
            if facet.axis == teachers { "best teacher".to_owned() } else { facet.title(study) }
        });
        let table = Table::new(
            "",
            heads.chain(["status", "plan", "chance", "expected cost"].map(str::to_owned)),
            rows,
        )
        .without_empty_columns();
        let more = (study.setups() / choices).checked_sub(SHORT).filter(|&more| more > 0);
        let heading = format!("{}: {}", study.name, self.aim());
        Ok(format!(
            "{}{table}{}",
            paragraph(&heading),
            more.map(|more| format!("  and {} more, in the CSV\n", words::count(more as u128)))
                .unwrap_or_default()
        ))
    }

    pub fn json(&self) -> Result<Value> {
        let entry = |setup: usize| {
            let mut json = advice_json(&self.advice(setup)?);
            json["setup"] = self.study.describe(setup).into();
            Ok(json)
        };
        let plans: Vec<Value> =
            (0..self.study.setups().min(MOST_IN_JSON)).map(entry).collect::<Result<_>>()?;
        Ok(json!({ "name": self.study.name, "setups": self.study.setups(), "plans": plans }))
    }
}
