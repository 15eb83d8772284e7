//! A campaign across its sweep: each strategy's cost along one key, and the best strategy over two.

use std::cmp::Reverse;

use crate::analysis::campaign::campaign_run::CampaignRun;
use crate::analysis::campaign::standings::{Contenders, Standings};
use crate::document::measure::Measure;
use crate::document::plot::{MOST_SERIES, Plot, PlotDimension, PlotStyle, Point, Win, Winners};
use crate::frames::means::Levels;
use crate::learning::figure::Figure;
use crate::report::plots::levels;
use crate::scenario::dimension::Dimension;
use crate::scenario::setup_grid::SetupGrid;
use crate::words;

const MOST_MAP_COLUMNS: usize = 12;
const MOST_MAP_ROWS: usize = 16;
const MOST_MAP_PANELS: usize = 4;
const MOST_LINE_POINTS: usize = 16;
const MOST_LINE_PANELS: usize = 6;

/// The keys that vary: downtime, then award, since those are what a designer asks about, and then
/// those with the most values.
pub fn dimensions_by_interest(setup_grid: &SetupGrid) -> Vec<Dimension> {
    let mut dimensions = Dimension::varying(setup_grid);
    dimensions.sort_by_key(|dimension| {
        let interest = ["downtime", "award"]
            .iter()
            .position(|&key| dimension.column(setup_grid) == key);
        (
            interest.unwrap_or(usize::MAX),
            Reverse(dimension.len(setup_grid)),
        )
    });
    dimensions
}

/// The setups that a plot shows. A best strategy cannot be averaged, so the keys that the plot has
/// no room for are held at their first values.
struct ShownSetups<'a> {
    setup_grid: &'a SetupGrid,
    /// All that vary. The first few are shown.
    dimensions: &'a [Dimension],
    /// For each of the plot's directions, the values shown. The one that varies fastest is first.
    directions: Vec<Levels<'a>>,
}

impl<'a> ShownSetups<'a> {
    /// `most_values` has a limit for each of the plot's directions.
    fn of(setup_grid: &'a SetupGrid, dimensions: &'a [Dimension], most_values: &[usize]) -> Self {
        let directions = most_values
            .iter()
            .enumerate()
            .map(|(index, &most)| Levels::of(dimensions.get(index), setup_grid, most))
            .collect();
        Self {
            setup_grid,
            dimensions,
            directions,
        }
    }

    /// In the order of the plot's cells.
    fn setups(&self) -> Vec<usize> {
        let mut setups = vec![0];
        for levels in self.directions.iter().rev() {
            let axis = levels.dimension.and_then(|dimension| dimension.axis);
            let mut spread = Vec::new();
            for setup in setups {
                for &level in &levels.kept {
                    spread
                        .push(axis.map_or(setup, |axis| self.setup_grid.moved(setup, axis, level)));
                }
            }
            setups = spread;
        }
        setups
    }

    fn axis(&self, direction: usize) -> PlotDimension {
        levels::dimension(self.setup_grid, &self.directions[direction], false)
    }

    /// The last direction is the panels.
    fn panels(&self) -> PlotDimension {
        let last = &self.directions[self.directions.len() - 1];
        levels::dimension(self.setup_grid, last, true)
    }

    /// "downtime and award".
    fn titles(&self) -> String {
        let shown = self.dimensions.iter().take(self.directions.len());
        words::list(
            shown.map(|dimension| dimension.title(self.setup_grid)),
            "and",
        )
    }

    /// What is held fixed, and what is thinned out.
    fn notes(&self) -> Vec<String> {
        let setup_grid = self.setup_grid;
        let mut held: Vec<String> = setup_grid.held_fixed().into_iter().collect();
        for dimension in self.dimensions.iter().skip(self.directions.len()) {
            held.push(dimension.phrase(setup_grid, 0));
        }
        let mut first = format!("Campaign {}.", words::quoted(&setup_grid.name));
        if !held.is_empty() {
            first += &format!(" Held fixed: {}.", held.join(", "));
        }

        let mut notes = vec![first];
        for levels in &self.directions {
            if let Some(dimension) = levels.dimension
                && levels.len() < dimension.len(setup_grid)
            {
                notes.push(format!(
                    "Shows {} of the {} values of {}, evenly spaced.",
                    levels.len(),
                    dimension.len(setup_grid),
                    dimension.title(setup_grid)
                ));
            }
        }
        notes
    }
}

impl CampaignRun<'_> {
    /// Which of the `contenders` is best in each setup, and what it saves.
    pub(super) fn best_map(&self, name: &str, contenders: Contenders) -> Plot {
        let dimensions = dimensions_by_interest(&self.study.setup_grid);
        let most_values = [MOST_MAP_COLUMNS, MOST_MAP_ROWS, MOST_MAP_PANELS];
        let shown = ShownSetups::of(&self.study.setup_grid, &dimensions, &most_values);

        let title = format!("The {}, by {}", contenders.best_name(), shown.titles());
        let measure = Measure {
            key: "saving".to_owned(),
            ..Measure::of(Figure::TotalCost)
        };
        let mut plot = Plot::new(
            name,
            &title,
            PlotStyle::WinnerMap,
            measure,
            shown.axis(0),
            shown.axis(1),
        );
        plot.panels = shown.panels();

        let mut winners = Vec::new();
        let mut has_tie = false;
        for setup in shown.setups() {
            let standings = &self.standings[setup];
            let best = standings.best(contenders);
            has_tie |= best.is_some_and(|best| best.ties > 0);
            winners.push(best.map(|best| Win {
                rival: best.strategy,
                is_shared: best.ties > 0,
            }));
            plot.cells.push(saving_point(standings, contenders));
        }
        let strategies = self.study.strategies().iter();
        plot.winners = Winners {
            key: "strategy".to_owned(),
            names: strategies
                .map(|strategy| strategy.label().to_owned())
                .collect(),
            cells: winners,
        };

        plot.notes = shown.notes();
        plot = plot.with_note(
            "The number is the total cost that it saves against buying every skill, in \
             possibilities.",
        );
        if has_tie {
            plot = plot
                .with_note("A * marks a tie, or a difference too small for the trials to tell.");
        }
        plot
    }

    pub(super) fn cost_lines(&self, name: &str) -> Plot {
        let dimensions = dimensions_by_interest(&self.study.setup_grid);
        let most_values = [MOST_LINE_POINTS, MOST_LINE_PANELS];
        let shown = ShownSetups::of(&self.study.setup_grid, &dimensions, &most_values);
        let strategies = self.study.strategies().len().min(MOST_SERIES);

        let mut plot = Plot::new(
            name,
            &format!("Each strategy's total cost, by {}", shown.titles()),
            PlotStyle::Lines,
            Measure::of(Figure::TotalCost),
            shown.axis(0),
            self.study.strategy_dimension(0..strategies),
        );
        plot.panels = shown.panels();
        for panel in shown.setups().chunks(shown.directions[0].len()) {
            for strategy in 0..strategies {
                for &setup in panel {
                    plot.cells
                        .push(cost_point(&self.standings[setup], strategy));
                }
            }
        }

        plot.notes = shown.notes();
        if strategies < self.study.strategies().len() {
            let note = format!("Shows the first {strategies} strategies; the CSV has them all.");
            plot = plot.with_note(note);
        }
        plot
    }
}

fn saving_point(standings: &Standings, contenders: Contenders) -> Option<Point> {
    let saving = standings.saving(contenders)?.estimate;
    if standings.is_exact {
        Point::known(Some(saving.value), None)
    } else {
        Point::known(None, Some(saving))
    }
}

fn cost_point(standings: &Standings, strategy: usize) -> Option<Point> {
    let exact = standings
        .total_cost(strategy)
        .filter(|_| standings.is_exact);
    let simulated = standings.strategies[strategy].simulated_cost;
    Point::known(
        exact.map(|cost| cost.estimate.value),
        simulated.map(|cost| cost.estimate),
    )
}
