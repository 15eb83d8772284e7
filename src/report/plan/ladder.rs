//! The ladder of single sessions: as a table, as data and as a plot.

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use super::phrases::sessions;
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, Style};
use crate::document::table::{Cell, Table};
use crate::error::Result;
use crate::frames::column;
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::plan::counsel::Counsel;
use crate::plan::ladder::{Ladder, Rung};
use crate::plan::{Plan, Session};
use crate::report::figures;
use crate::words;

pub fn table(ladder: &Ladder, best: &[Session]) -> Table {
    let spends = ladder
        .rungs
        .iter()
        .any(|rung| rung.tries.teacher_cost > 0.0);
    let row = |rung: &Rung| {
        let (plan, saving) = (ladder.plan(&[*rung]), ladder.saving_per_week(rung));
        let remark = match best {
            [only] if *only == rung.session => "<- best",
            _ if saving <= 0.0 => "buys nothing",
            _ => "",
        };
        vec![
            Cell::number(
                rung.session.length_days,
                words::plural(rung.session.length_days, "day"),
            ),
            (if rung.session.committed { "yes" } else { "no" }).into(),
            Cell::whole(rung.difficulty),
            Cell::figure(Figure::SuccessRate, Some(rung.tries.success_rate())),
            Cell::figure(Figure::EventualCost, Some(plan.eventual_cost)),
            Cell::figure(
                Figure::TeacherCost,
                Some(plan.teacher_cost).filter(|_| spends),
            ),
            Cell::number(saving, words::amount(saving)),
            remark.into(),
        ]
    };
    let rungs = [true, false].into_iter().flat_map(|committed| {
        ladder
            .rungs
            .iter()
            .filter(move |rung| rung.session.committed == committed)
    });
    let heads = [
        "length",
        "commit",
        "difficulty",
        "chance",
        "expected cost",
        "teacher pays",
        "saved per extra week",
        "",
    ];
    Table::new("", heads, rungs.map(row)).without_empty_columns()
}

pub fn json(ladder: &Ladder) -> Value {
    let option = |rung: &Rung| {
        let plan = ladder.plan(&[*rung]);
        let mut json = json!({ "length_days": rung.session.length_days, "committed": rung.session.committed, "difficulty": rung.difficulty });
        figures::json(Kind::Training, |figure| plan.get(figure))
            .into_iter()
            .for_each(|(name, value)| json[name] = value);
        json["saving_per_week"] = ladder.saving_per_week(rung).into();
        json
    };
    ladder.rungs.iter().map(option).collect()
}

impl Counsel<'_> {
    pub(super) fn frame(&self) -> Result<DataFrame> {
        let rungs = || {
            self.ladder
                .iter()
                .flat_map(|ladder| ladder.rungs.iter().map(move |rung| (ladder, rung)))
        };
        let mut columns = vec![
            column::wholes(
                "length_days",
                rungs().map(|(_, rung)| i64::from(rung.session.length_days)),
            ),
            column::flags("committed", rungs().map(|(_, rung)| rung.session.committed)),
            column::wholes(
                "difficulty",
                rungs().map(|(_, rung)| i64::from(rung.difficulty)),
            ),
        ];
        columns.extend(Kind::Training.figures().map(|figure| {
            column::numbers(
                &figure.to_string(),
                rungs().map(|(ladder, rung)| ladder.plan(&[*rung]).get(figure)),
            )
        }));
        columns.push(column::numbers(
            "saving_per_week",
            rungs().map(|(ladder, rung)| ladder.saving_per_week(rung)),
        ));
        let chosen = self
            .advice
            .plan()
            .filter(|_| self.why_not_train.is_none())
            .map(Plan::sessions)
            .unwrap_or_default();
        columns.push(column::flags(
            "chosen",
            rungs().map(|(_, rung)| chosen.contains(&rung.session)),
        ));
        column::frame(columns)
    }

    pub(super) fn plot(&self) -> Option<Plot> {
        let (ladder, plan) = self
            .ladder
            .as_ref()
            .filter(|ladder| !ladder.rungs.is_empty())
            .zip(self.advice.plan())?;
        let mut lengths: Vec<u32> = ladder
            .rungs
            .iter()
            .map(|rung| rung.session.length_days)
            .chain([self.options.downtime_days])
            .collect();
        lengths.dedup();
        let ways: &[(bool, &str)] = if ladder.terms.can_commit {
            &[(true, "committed"), (false, "not committed")]
        } else {
            &[(false, "not committed")]
        };
        let cost = |committed: bool, days: u32| {
            let rung = ladder.rungs.iter().rfind(|rung| {
                rung.session.committed == committed && rung.session.length_days <= days
            })?;
            Some(ladder.plan(&[*rung]).eventual_cost)
        };
        let series = PlotDimension::named(
            "session",
            ways.iter().map(|(_, name)| (*name).to_owned()).collect(),
        );
        let title = "Expected cost, by the length of one session";
        let mut plot = Plot::new("plan-cost", title, Style::Steps, Measure::of(Figure::EventualCost), PlotDimension::lengths(&lengths), series)
            .exact(ways.iter().flat_map(|&(committed, _)| lengths.iter().map(move |&days| cost(committed, days))))
            .note("Exact figures. The ring is the advice, at the days it takes if every session is needed.");
        let (taught, self_taught) = (ladder.terms.price.taught, ladder.terms.price.self_taught);
        plot.marks = vec![
            (taught.into(), format!("taught: {taught}")),
            (self_taught.into(), format!("self-taught: {self_taught}")),
        ];
        let without = ladder.terms.without.get();
        plot.marks.extend((without < self_taught.into()).then(|| {
            (
                without,
                format!("going without: {}", words::amount(without)),
            )
        }));
        plot.marks.sort_by(|a, b| a.0.total_cmp(&b.0));
        plot.chosen = Some(match self.why_not_train {
            Some(_) => (0.0, ladder.terms.without.get(), "no session".to_owned()),
            None => (plan.total_days().into(), plan.eventual_cost, sessions(plan)),
        });
        Some(plot)
    }
}
