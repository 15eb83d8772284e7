//! A study's setups or means as tables: a short one for the terminal, and fuller ones for the page.

use std::collections::BTreeSet;

use super::names::{csv_name, label};
use crate::analysis::summary::{Effect, StudySummary};
use crate::document::table::{Cell, Table};
use crate::document::text::Block;
use crate::frames::means::evenly_spaced;
use crate::frames::results;
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::learning::outcome::SetupOutcome;
use crate::report::figures;
use crate::scenario::dimension::Dimension;
use crate::scenario::study::Study;
use crate::words::{self, Audience};

/// About the most rows of a study's table in the terminal, and of a table of means.
const MOST_ROWS: usize = 12;
const SIMULATED: &str = "simulated";
const DIFFICULTY: &str = "difficulty";

impl StudySummary<'_> {
    /// Every setup of a small study, and otherwise the means by what matters most. An `answer` in
    /// words comes before them.
    pub(super) fn for_terminal(&self, answer: Option<&str>) -> Vec<Block> {
        let setups = self.study.setups();
        let all_fit = words::how_many_shown(setups, MOST_ROWS) == setups;
        let table = match self.effects.first() {
            Some(effect) if !all_fit => self.means_table(effect),
            _ => self.setups_table(&[]),
        };
        let mut blocks = vec![table.caption.as_str().into()];
        blocks.extend(answer.map(Block::from));
        blocks.push(table.into());
        blocks.extend(self.say_forbidden(Audience::Terminal).map(Block::from));
        blocks
    }

    /// Every setup if they were kept, and otherwise the means by each thing that varies.
    pub(super) fn for_page(&self) -> Vec<Table> {
        let with_file = |table: Table| table.in_file(csv_name(self.study));
        if self.study.setups() > results::MOST_LISTED {
            let tables = self.effects.iter().map(|effect| self.means_table(effect));
            return tables.map(with_file).collect();
        }
        let other_figures: Vec<Figure> = self.other_figures_worth_showing().collect();
        vec![with_file(
            self.setups_table(&other_figures).ending_with(DIFFICULTY),
        )]
    }

    fn caption(&self) -> String {
        let setups = words::plural(self.study.setups(), "setup");
        format!("{} ({}, {setups})", self.study.name, self.study.kind)
    }

    /// Every setup with its main figures, exact and simulated, and some other exact figures.
    fn setups_table(&self, other_figures: &[Figure]) -> Table {
        let study = self.study;
        let dimensions = Dimension::varying(study);
        let main_figures = [self.rate.figure, self.cost.figure];

        let mut heads: Vec<String> = dimensions
            .iter()
            .map(|dimension| dimension.title(study))
            .collect();
        heads.push("status".to_owned());
        heads.push(DIFFICULTY.to_owned());
        for figure in main_figures {
            heads.push(label(study, figure));
            heads.push(SIMULATED.to_owned());
        }
        heads.extend(other_figures.iter().map(|&figure| label(study, figure)));

        let mut rows = Vec::new();
        for (&setup, outcome) in &self.results.outcomes {
            let mut row = Vec::new();
            for dimension in &dimensions {
                row.push(level_cell(study, dimension, dimension.level(study, setup)));
            }
            row.push(match outcome.status {
                Status::Ok => Cell::default(),
                status => status.word().into(),
            });
            row.push(outcome.difficulty.map(Cell::whole).unwrap_or_default());
            for figure in main_figures {
                row.extend(exact_and_simulated(figure, outcome));
            }
            for &figure in other_figures {
                row.push(Cell::figure(figure, outcome.exact(figure)));
            }
            rows.push(row);
        }
        let table = Table::new(&self.caption(), heads, rows);
        table
            .with_name_columns(dimensions.len())
            .without_empty_columns()
    }

    fn means_table(&self, effect: &Effect) -> Table {
        let study = self.study;
        let levels = shown_levels(effect);
        let mut heads = vec![effect.dimension.title(study)];
        for means in [&effect.rate, &effect.cost] {
            heads.push(label(study, means.figure));
            heads.push(SIMULATED.to_owned());
        }
        let mut rows = Vec::new();
        for &level in &levels {
            let mut row = vec![level_cell(study, &effect.dimension, level)];
            for means in [&effect.rate, &effect.cost] {
                let simulated = means
                    .simulated
                    .as_ref()
                    .and_then(|simulated| simulated.get(level));
                row.push(Cell::figure(means.figure, means.exact.get(level)));
                row.push(Cell::figure(means.figure, simulated));
            }
            rows.push(row);
        }
        let caption = self.means_caption(&effect.dimension, levels.len());
        Table::new(&caption, heads, rows).without_empty_columns()
    }

    fn means_caption(&self, dimension: &Dimension, shown_levels: usize) -> String {
        let caption = self.caption();
        // With one dimension each level is a single setup, and nothing is averaged.
        let by = if self.effects.len() > 1 {
            "weighted means by"
        } else {
            "by"
        };
        let title = dimension.title(self.study);
        let all_levels = dimension.len(self.study);
        if shown_levels == all_levels {
            return format!("{caption}: {by} {title}");
        }
        let all_levels = words::count(all_levels as u128);
        format!(
            "{caption}: {by} {shown_levels} of the {all_levels} values of {title}, \
             with the extremes"
        )
    }
}

/// The levels with the lowest and the highest means, and as many others as fit, evenly spaced.
fn shown_levels(effect: &Effect) -> BTreeSet<usize> {
    let all_levels = effect.rate.exact.len();
    if words::how_many_shown(all_levels, MOST_ROWS) == all_levels {
        return (0..all_levels).collect();
    }
    let mut extremes = BTreeSet::new();
    for ends in [effect.rate.ends, effect.cost.ends].into_iter().flatten() {
        extremes.insert(ends.lowest.index);
        extremes.insert(ends.highest.index);
    }
    // An extreme may itself be among the evenly spaced levels, so the most are tried first.
    for spaced in (2..=MOST_ROWS).rev() {
        let mut levels = extremes.clone();
        levels.extend(evenly_spaced(all_levels, spaced));
        if levels.len() <= MOST_ROWS {
            return levels;
        }
    }
    extremes
}

fn level_cell(study: &Study, dimension: &Dimension, level: usize) -> Cell {
    let is_group_of_rows = dimension.form(study).is_none();
    let text = if is_group_of_rows {
        dimension.phrase(study, level)
    } else {
        dimension.label(study, level)
    };
    Cell {
        value: dimension.value(study, level).number(),
        ..Cell::from(text)
    }
}

/// A figure's two cells. Where the simulated one has a margin, both have its decimals.
fn exact_and_simulated(figure: Figure, outcome: &SetupOutcome) -> [Cell; 2] {
    let mut exact = Cell::figure(figure, outcome.exact(figure));
    let Some((estimate, simulated)) = outcome.estimate(figure).zip(outcome.simulated.as_ref())
    else {
        return [exact, Cell::default()];
    };
    if let Some(value) = exact.value
        && !figures::no_trial_differed(estimate)
    {
        exact.text = figure.say_within(value, estimate.reach());
    }
    let text = figure.say_simulated(estimate, simulated.trials);
    [exact, Cell::number(estimate.value, text)]
}
