//! A study's setups or means as tables: a short one for the terminal, and fuller ones for the page.

use std::collections::BTreeSet;

use super::names::{csv_name, label};
use crate::analysis::summary::{Effect, Summary};
use crate::document::table::{Cell, Table};
use crate::document::text::Block;
use crate::frames::means::evenly_spaced;
use crate::frames::results;
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::learning::outcome::Outcome;
use crate::scenario::dimension::Dimension;
use crate::scenario::study::Study;
use crate::words;

/// The most rows of a study's table in the terminal, and of a table of means.
const SHORT: usize = 12;

impl Summary<'_> {
    pub(super) fn for_terminal(&self) -> Vec<Block> {
        let table = match self.effects.first().filter(|_| self.study.setups() > SHORT) {
            Some(effect) => self.means_table(effect),
            None => self.setups_table(&self.figures),
        };
        [table.caption.as_str().into(), table.into()]
            .into_iter()
            .chain(self.cautions().map(Block::from))
            .collect()
    }

    pub(super) fn for_page(&self) -> Vec<Table> {
        let tables = match self.study.setups() <= results::MOST_LISTED {
            true => vec![
                self.setups_table(
                    &self
                        .figures
                        .into_iter()
                        .chain(self.telling_figures())
                        .collect::<Vec<_>>(),
                ),
            ],
            false => self
                .effects
                .iter()
                .map(|effect| self.means_table(effect))
                .collect(),
        };
        tables
            .into_iter()
            .map(|table| {
                table
                    .ending_with("difficulty")
                    .in_file(csv_name(self.study))
            })
            .collect()
    }

    fn caption(&self) -> String {
        format!(
            "{} ({}, {})",
            self.study.name,
            self.study.kind,
            words::plural(self.study.setups(), "setup")
        )
    }

    /// Every setup with its exact `figures`, and the headline ones as simulated too.
    fn setups_table(&self, figures: &[Figure]) -> Table {
        let (study, dimensions) = (self.study, Dimension::varying(self.study));
        let mut heads: Vec<String> = dimensions
            .iter()
            .map(|dimension| dimension.title(study))
            .chain(["status", "difficulty"].map(str::to_owned))
            .collect();
        for figure in figures {
            heads.push(label(study, *figure));
            heads.extend(
                self.figures
                    .contains(figure)
                    .then(|| "simulated".to_owned()),
            );
        }
        let row = |(&setup, outcome): (&usize, &Outcome)| {
            let mut row: Vec<Cell> = dimensions
                .iter()
                .map(|dimension| level(study, dimension, dimension.level(study, setup)))
                .collect();
            row.push(
                (if outcome.status == Status::Ok {
                    ""
                } else {
                    outcome.status.word()
                })
                .into(),
            );
            row.push(outcome.difficulty.map(Cell::whole).unwrap_or_default());
            for &figure in figures {
                let reach = outcome
                    .estimate(figure)
                    .filter(|_| self.figures.contains(&figure))
                    .map_or(0.0, |estimate| estimate.reach());
                row.push(outcome.exact(figure).map_or_else(Cell::default, |exact| {
                    Cell::number(exact, figure.say_within(exact, reach))
                }));
                row.extend(
                    self.figures
                        .contains(&figure)
                        .then(|| simulated(figure, outcome)),
                );
            }
            row
        };
        Table::new(
            &self.caption(),
            heads,
            self.results.outcomes.iter().map(row),
        )
        .named_by(dimensions.len())
        .without_empty_columns()
    }

    fn means_table(&self, effect: &Effect) -> Table {
        let (study, dimension) = (self.study, &effect.dimension);
        let [rate, cost] = self.figures;
        let kept = shown_levels(effect);
        let row = |&kept: &usize| {
            let mean = |(figure, column): (Figure, usize)| {
                Cell::figure(
                    figure,
                    effect.means.get(column).and_then(|means| means[kept]),
                )
            };
            [level(study, dimension, kept)]
                .into_iter()
                .chain([(rate, 0), (rate, 2), (cost, 1), (cost, 3)].map(mean))
                .collect()
        };
        let (some, extremes) = match dimension.len(study) {
            all if all > kept.len() => (
                format!(
                    "{} of the {} values of ",
                    kept.len(),
                    words::count(all as u128)
                ),
                ", with the extremes",
            ),
            _ => (String::new(), ""),
        };
        let caption = format!(
            "{}: {}by {some}{}{extremes}",
            self.caption(),
            if self.effects.len() > 1 {
                "weighted means "
            } else {
                ""
            },
            dimension.title(study)
        );
        let heads = [
            &dimension.title(study),
            &label(study, rate),
            "simulated",
            cost.label(),
            "simulated",
        ];
        Table::new(&caption, heads, kept.iter().map(row)).without_empty_columns()
    }
}

/// The levels with the lowest and the highest means, and as many others as fit, evenly spaced.
fn shown_levels(effect: &Effect) -> BTreeSet<usize> {
    let extremes = effect
        .ends
        .iter()
        .flatten()
        .flat_map(|ends| [ends.lowest.index, ends.highest.index]);
    let with = |others: usize| {
        extremes
            .clone()
            .chain(evenly_spaced(effect.means[0].len(), others))
            .collect::<BTreeSet<_>>()
    };
    (2..=SHORT)
        .rev()
        .map(with)
        .find(|levels| levels.len() <= SHORT)
        .unwrap_or_default()
}

fn level(study: &Study, dimension: &Dimension, level: usize) -> Cell {
    Cell {
        value: dimension.value(study, level).number(),
        ..if dimension.form(study).is_none() {
            dimension.phrase(study, level)
        } else {
            dimension.label(study, level)
        }
        .into()
    }
}

fn simulated(figure: Figure, outcome: &Outcome) -> Cell {
    outcome
        .estimate(figure)
        .map_or_else(Cell::default, |estimate| {
            let margin =
                words::one_digit(estimate.reach() * if figure.is_rate() { 100.0 } else { 1.0 });
            let margin = if estimate.high.is_finite() {
                format!("±{margin}")
            } else {
                "(too few trials)".to_owned()
            };
            Cell::number(
                estimate.value,
                format!(
                    "{} {margin}",
                    figure.say_within(estimate.value, estimate.reach())
                ),
            )
        })
}
