//! A campaign across its sweep: costs along one key, and the winner over two.

use crate::analysis::campaign::standings::{Contenders, Standings};
use crate::analysis::campaign::tournament::Tournament;

use crate::document::measure::Measure;
use crate::document::plot::{MOST_SERIES, Plot, Point, Style, Winners};
use crate::frames::means::Levels;
use crate::learning::figure::Figure;
use crate::report::plots::grid::dimension;
use crate::scenario::dimension::Dimension;
use crate::scenario::setup_grid::SetupGrid;
use crate::words;

/// The keys that vary: downtime, then award, since those are what a designer asks about, then the longest.
pub fn ranked(setup_grid: &SetupGrid) -> Vec<Dimension> {
    let mut dimensions = Dimension::varying(setup_grid);
    dimensions.sort_by_key(|dimension| {
        (
            dimension.column(setup_grid) != "downtime",
            dimension.column(setup_grid) != "award",
            std::cmp::Reverse(dimension.len(setup_grid)),
        )
    });
    dimensions
}

/// Some of a sweep's setups. A winner cannot be averaged, so the other keys are held at their first values.
struct Slice<'a> {
    setup_grid: &'a SetupGrid,
    dimensions: &'a [Dimension],
    /// The one that varies fastest first.
    levels: Vec<Levels<'a>>,
}

impl<'a> Slice<'a> {
    fn of(setup_grid: &'a SetupGrid, dimensions: &'a [Dimension], most: &[usize]) -> Self {
        Self {
            setup_grid,
            dimensions,
            levels: most
                .iter()
                .enumerate()
                .map(|(index, &most)| Levels::of(dimensions.get(index), setup_grid, most))
                .collect(),
        }
    }

    fn setups(&self) -> Vec<usize> {
        self.levels.iter().rev().fold(vec![0], |setups, levels| {
            let moved = |setup: usize, level: usize| {
                levels
                    .dimension
                    .and_then(|dimension| dimension.axis)
                    .map_or(setup, |axis| self.setup_grid.moved(setup, axis, level))
            };
            setups
                .into_iter()
                .flat_map(|setup| levels.kept.iter().map(move |&level| moved(setup, level)))
                .collect()
        })
    }

    fn by(&self) -> String {
        words::list(
            self.dimensions
                .iter()
                .take(self.levels.len())
                .map(|dimension| dimension.title(self.setup_grid)),
            "and",
        )
    }

    fn notes(&self) -> Vec<String> {
        let setup_grid = self.setup_grid;
        let held = self
            .dimensions
            .iter()
            .skip(self.levels.len())
            .map(|dimension| dimension.phrase(setup_grid, 0));
        let held: Vec<String> = setup_grid.held_fixed().into_iter().chain(held).collect();
        let thinned = self.levels.iter().filter_map(|levels| {
            let dimension = levels
                .dimension
                .filter(|dimension| dimension.len(setup_grid) > levels.len())?;
            Some(format!(
                "Shows {} of the {} values of {}, evenly spaced.",
                levels.len(),
                dimension.len(setup_grid),
                dimension.title(setup_grid)
            ))
        });
        let held = if held.is_empty() {
            String::new()
        } else {
            format!(" Held fixed: {}.", held.join(", "))
        };
        [format!(
            "Campaign {}.{held}",
            words::quoted(&setup_grid.name)
        )]
        .into_iter()
        .chain(thinned)
        .collect()
    }
}

impl Tournament<'_> {
    pub(super) fn map(&self, name: &str, contenders: Contenders) -> Plot {
        let (setup_grid, dimensions) = (&self.sweep.setup_grid, ranked(&self.sweep.setup_grid));
        let slice = Slice::of(setup_grid, &dimensions, &[12, 16, 4]);
        let standings = || {
            slice
                .setups()
                .into_iter()
                .map(|setup| &self.standings[setup])
        };
        let what = if contenders == Contenders::All {
            "The leading strategy"
        } else {
            "The best habit"
        };
        let measure = Measure {
            key: "saving".to_owned(),
            ..Measure::of(Figure::TotalCost)
        };
        let [x, series, panels] =
            [0, 1, 2].map(|index| dimension(setup_grid, &slice.levels[index], index == 2));
        let saving = |own: &Standings| {
            let saving = own.savings[own.leader(contenders)?.0]?;
            Point::known(
                own.is_exact.then_some(saving.value),
                (!own.is_exact).then_some(saving),
            )
        };
        let winners = Winners {
            key: "strategy".to_owned(),
            names: self
                .sweep
                .strategies
                .iter()
                .map(|own| own.label().to_owned())
                .collect(),
            cells: standings()
                .map(|own| {
                    own.leader(contenders)
                        .map(|(leader, level)| (leader, level > 0))
                })
                .collect(),
        };
        let mut notes = slice.notes();
        notes.push("The number is the total cost that it saves against buying every skill, in possibilities.".to_owned());
        notes.extend(winners.cells.iter().flatten().any(|cell| cell.1).then(|| {
            "A * marks a lead that others share, or that the trials cannot tell from theirs."
                .to_owned()
        }));
        Plot {
            panels,
            cells: standings().map(saving).collect(),
            winners,
            notes,
            ..Plot::new(
                name,
                &format!("{what}, by {}", slice.by()),
                Style::Map,
                measure,
                x,
                series,
            )
        }
    }

    pub(super) fn lines(&self, name: &str) -> Plot {
        let (setup_grid, dimensions) = (&self.sweep.setup_grid, ranked(&self.sweep.setup_grid));
        let slice = Slice::of(setup_grid, &dimensions, &[16, 6]);
        let (shown, setups) = (self.sweep.strategies.len().min(MOST_SERIES), slice.setups());
        let point = |strategy: usize, setup: usize| {
            let own = &self.standings[setup];
            Point::known(
                own.figures[strategy]
                    .filter(|_| own.is_exact)
                    .map(|figures| figures.total_cost.value),
                own.simulated[strategy],
            )
        };
        let cells = setups.chunks(slice.levels[0].len()).flat_map(|panel| {
            (0..shown)
                .flat_map(move |strategy| panel.iter().map(move |&setup| point(strategy, setup)))
        });
        let (x, series) = (
            dimension(setup_grid, &slice.levels[0], false),
            self.sweep.strategy_dimension(0..shown),
        );
        let mut notes = slice.notes();
        notes.extend(
            (shown < self.sweep.strategies.len())
                .then(|| format!("Shows the first {shown} strategies; the CSV has them all.")),
        );
        let plot = Plot::new(
            name,
            &format!("Each strategy's total cost, by {}", slice.by()),
            Style::Lines,
            Measure::of(Figure::TotalCost),
            x,
            series,
        );
        Plot {
            panels: dimension(setup_grid, &slice.levels[1], true),
            cells: cells.collect(),
            notes,
            ..plot
        }
    }
}
