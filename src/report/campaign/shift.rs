//! What a change of rules does to a campaign.

use serde_json::{Value, json};

use crate::analysis::campaign::shift::{SetupChange, Shift};
use crate::analysis::campaign::standings::{Contenders, LEAGUES};
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, Point, Style};
use crate::document::table::{Cell, Table};
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::scenario::campaign::CampaignSweep;
use crate::scenario::file_name;
use crate::words::{self, plural};

fn stem(sweep: &CampaignSweep) -> String {
    format!("compare-{}", file_name::safe(sweep.name()))
}

pub fn csv_name(sweep: &CampaignSweep) -> String {
    format!("{}.csv", stem(sweep))
}

impl Shift<'_> {
    fn strategies(&self) -> std::ops::Range<usize> {
        0..self.sweep.strategies.len()
    }

    fn only(&self) -> Option<&SetupChange> {
        self.setups.first().filter(|_| self.setups.len() == 1)
    }

    pub fn finding(&self) -> String {
        let is_first = LEAGUES
            .into_iter()
            .zip(["The leader", "The best habit"])
            .map(
                |(contenders, title)| match (self.upsets(contenders), self.only()) {
                    (0, Some(sides)) => {
                        format!(
                            "{title} stays {}.",
                            self.sweep.strategy_names(sides.still_leading(contenders))
                        )
                    }
                    (_, Some(sides)) => {
                        let [a, b] = sides
                            .rankings
                            .each_ref()
                            .map(|own| self.sweep.strategy_names(own[contenders].joint_first()));
                        format!("{title} changes from {a} to {b}.")
                    }
                    (0, None) => format!(
                        "{title} changes in none of the {}.",
                        plural(self.setups.len(), "setup")
                    ),
                    (some, None) => format!(
                        "{title} changes in {} of the {}.",
                        words::count(some as u128),
                        plural(self.setups.len(), "setup")
                    ),
                },
            );
        let moves = ["falls", "rises"]
            .into_iter()
            .enumerate()
            .filter_map(|(way, verb)| {
                let named = self
                    .strategies()
                    .filter(|&own| self.moves(own)[way] > 0)
                    .map(
                        |own| match self.only().and_then(|sides| sides.total_cost(own).1) {
                            Some(change) => format!(
                                "{} (by {})",
                                self.sweep.strategy_name(own),
                                words::expected(change.value.abs())
                            ),
                            None => format!(
                                "{} (in {})",
                                self.sweep.strategy_name(own),
                                plural(self.moves(own)[way], "setup")
                            ),
                        },
                    );
                Some(words::few(Vec::from_iter(named).into_iter(), 8))
                    .filter(|named| !named.is_empty())
                    .map(|named| format!("The total cost {verb} under {named}."))
            });
        let moves: Vec<String> = moves.collect();
        let still = moves.is_empty().then(|| {
            format!(
                "No strategy's total cost {}.",
                if self.is_exact() {
                    "changes"
                } else {
                    "is seen to change"
                }
            )
        });
        let statuses = self.strategies().filter_map(|own| {
            let changed = || {
                self.setups
                    .iter()
                    .map(move |sides| sides.statuses[own])
                    .filter(|[a, b]| a != b)
            };
            let [a, b] = changed().next()?;
            let setups = if self.only().is_some() {
                String::new()
            } else {
                format!(
                    " in {}",
                    plural(changed().filter(|&own| own == [a, b]).count(), "setup")
                )
            };
            Some(format!(
                "The status of {} goes from {a} to {b}{setups}.",
                self.sweep.strategy_name(own)
            ))
        });
        Vec::from_iter(is_first.chain(moves).chain(still).chain(statuses)).join(" ")
    }

    pub fn table(&self) -> Table {
        let row = |own: usize| {
            let (means, change) = (
                self.means(own),
                self.only().and_then(|sides| sides.total_cost(own).1),
            );
            let [a, b] = self
                .only()
                .map_or([0, 1].map(|side| Some(means?[side])), |sides| {
                    sides.total_cost(own).0
                });
            let mut cell = Cell::change(Figure::TotalCost, means.map(|means| means[2]));
            if let Some(change) = change.filter(|change| change.reach() > 0.0) {
                let (sign, size) = (
                    if change.value > 0.0 { "+" } else { "" },
                    Figure::TotalCost.say_within(change.value, change.reach()),
                );
                cell.text = format!("{sign}{size} ±{}", words::one_digit(change.reach()));
            }
            vec![
                self.sweep.strategy_name(own).into(),
                Cell::figure(Figure::TotalCost, a),
                Cell::figure(Figure::TotalCost, b),
                cell,
            ]
        };
        let over = if self.only().is_some() {
            String::new()
        } else {
            format!(", as a mean of {}", plural(self.setups.len(), "setup"))
        };
        let caption = format!(
            "{} (campaign): total cost{over}, {}",
            self.sweep.name(),
            if self.is_exact() {
                "exact"
            } else {
                "simulated on the same luck"
            }
        );
        Table::new(
            &caption,
            ["strategy", "A", "B", "change"],
            self.strategies().map(row),
        )
        .in_file(csv_name(self.sweep))
    }

    pub fn plot(&self) -> Plot {
        let point = |own: usize| {
            let mean = self.means(own)?[2];
            let simulated = (!self.is_exact()).then_some(mean);
            let interval = self
                .only()
                .and_then(|sides| sides.total_cost(own).1)
                .filter(|_| !self.is_exact())
                .map(|change| [change.low, change.high]);
            Some(Point {
                value: mean,
                is_exact: self.is_exact(),
                simulated,
                interval,
            })
        };
        let note = match self.only() {
            Some(_) => self.sweep.introduce(0),
            None => format!(
                "Campaign {}: means over its {}.",
                words::quoted(self.sweep.name()),
                plural(self.setups.len(), "setup")
            ),
        };
        let name = format!("{}-total-cost-bars", stem(self.sweep));
        let plot = Plot::new(
            &name,
            "Change in each strategy's total cost",
            Style::Bars,
            Measure::change_in(Figure::TotalCost),
            self.sweep.strategy_dimension(self.strategies()),
            PlotDimension::none(),
        );
        Plot {
            cells: self.strategies().map(point).collect(),
            ..plot
        }
        .note(note)
        .note("Under B, less under A, so below 0 is cheaper.")
    }

    pub fn json(&self) -> Value {
        let setup = |(setup, sides): (usize, &SetupChange)| {
            let strategy = |own: usize| {
                let (([a, b], change), [status_a, status_b]) =
                    (sides.total_cost(own), sides.statuses[own].map(Choice::word));
                json!({
                    "strategy": self.sweep.strategies[own].label(), "status_a": status_a, "status_b": status_b, "a": a, "b": b,
                    "difference": change.map(|it| it.value), "low": change.map(|it| it.low), "high": change.map(|it| it.high),
                })
            };
            let [leader_a, leader_b] = sides
                .rankings
                .each_ref()
                .map(|own| self.sweep.strategies[own[Contenders::All].best].label());
            json!({
                "setup": self.sweep.setup_grid.describe(setup), "trials": sides.trials, "leader_a": leader_a, "leader_b": leader_b,
                "leader_changes": sides.is_upset(Contenders::All), "best_habit_changes": sides.is_upset(Contenders::Habits),
                "strategies": self.strategies().map(strategy).collect::<Value>(),
            })
        };
        json!({
            "name": self.sweep.name(), "finding": self.finding(), "leader_changes": self.upsets(Contenders::All),
            "setups": self.setups.iter().enumerate().map(setup).collect::<Value>(),
        })
    }
}
