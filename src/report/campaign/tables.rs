//! A campaign's strategies and setups as tables.

use super::maps::dimensions_by_interest;
use super::numbers::{margin_cell, plain_cell};
use crate::analysis::campaign::campaign_run::CampaignRun;
use crate::analysis::campaign::standings::{Contenders, Standings};
use crate::campaign::figures::FIGURES;
use crate::document::table::{Cell, Table};
use crate::frames::means::evenly_spaced;
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::scenario::dimension::Dimension;
use crate::words::{self, plural};

const MOST_TERMINAL_ROWS: usize = 12;
const MOST_TERMINAL_COLUMNS: usize = 6;
const MOST_PAGE_ROWS: usize = 300;
/// What the terminal shows beside the total cost.
const TERMINAL_FIGURES: [Figure; 3] = [
    Figure::EventualCost,
    Figure::AdventuresWaited,
    Figure::LearnedRate,
];

pub fn heading(figure: Figure) -> &'static str {
    match figure {
        // In a campaign this is about every wanted skill, and not about one.
        Figure::LearnedRate => "ends with all",
        _ => figure.label(),
    }
}

impl CampaignRun<'_> {
    pub(super) fn caption(&self, subject: &str) -> String {
        let mut strategies = self.standings.iter().flat_map(|setup| &setup.strategies);
        let is_finished = strategies.all(|strategy| strategy.status == Status::Finished);
        let method = match self.overview.exact {
            0 if is_finished => "finished",
            0 => "simulated",
            exact if exact == self.standings.len() => "exact",
            _ => "partly exact and partly simulated",
        };
        let name = &self.study.name;
        let members = self.study.cast().party.len();
        format!("{name} (campaign, party of {members}): {subject}, {method}")
    }

    /// The one table that says most in a small space.
    pub(super) fn terminal_table(&self) -> Table {
        let grid = &self.study.setup_grid;
        let rows_fit = |rows| words::how_many_shown(rows, MOST_TERMINAL_ROWS) == rows;
        match &dimensions_by_interest(grid)[..] {
            [] => self.strategies_table(&TERMINAL_FIGURES),
            [across, down]
                if across.len(grid) <= MOST_TERMINAL_COLUMNS && rows_fit(down.len(grid)) =>
            {
                self.best_habit_grid(across, down)
            }
            _ => self.setups_table(MOST_TERMINAL_ROWS),
        }
    }

    pub(super) fn page_setups_table(&self) -> Table {
        self.setups_table(MOST_PAGE_ROWS)
    }

    pub(super) fn page_strategies_table(&self) -> Table {
        let mut figures = FIGURES.to_vec();
        figures.retain(|&figure| figure != Figure::TotalCost);
        self.strategies_table(&figures)
    }

    /// The featured setup's strategies, the best first, with their total costs and other `figures`.
    fn strategies_table(&self, figures: &[Figure]) -> Table {
        let standings = self.featured_standings();
        // Of several that tie, the one that is called the best comes first.
        let place = |strategy: usize| match standings.total_cost(strategy) {
            _ if strategy == standings.rankings.all.best => f64::NEG_INFINITY,
            Some(cost) => cost.estimate.value,
            None => f64::INFINITY,
        };
        let mut order: Vec<usize> = (0..standings.strategies.len()).collect();
        order.sort_by(|&a, &b| place(a).total_cmp(&place(b)));

        let mut headings = vec![
            "strategy",
            "status",
            "rank",
            "total cost",
            "simulated",
            "behind",
        ];
        headings.extend(figures.iter().map(|&figure| heading(figure)));
        let rows = order
            .into_iter()
            .map(|strategy| self.strategy_row(strategy, figures));
        let caption = self.caption(&self.study.conditions(self.featured.setup));
        Table::new(&caption, headings, rows).without_empty_columns()
    }

    fn strategy_row(&self, strategy: usize, figures: &[Figure]) -> Vec<Cell> {
        let standings = self.featured_standings();
        let standing = &standings.strategies[strategy];
        let fate = &self.featured.outcome.fates[strategy];
        let status = match fate.status {
            Status::Ok => "",
            status => status.word(),
        };
        let rank = fate
            .rank
            .map_or_else(Cell::default, |rank| Cell::whole(rank as i32));
        // Where the total cost is not exact, it is the simulated one already.
        let simulated = standing.simulated_cost.filter(|_| standings.is_exact);
        let mut row = vec![
            fate.label().into(),
            status.into(),
            rank,
            margin_cell(Figure::TotalCost, standings.total_cost(strategy)),
            margin_cell(Figure::TotalCost, simulated),
            self.behind_cell(strategy),
        ];
        for &figure in figures {
            row.push(plain_cell(figure, standing.figures.map(|all| all[figure])));
        }
        row
    }

    fn behind_cell(&self, strategy: usize) -> Cell {
        let standings = self.featured_standings();
        let ranking = &standings.rankings.all;
        if strategy == ranking.best {
            return Cell::default();
        }
        match self.featured.outcome.gap(strategy, ranking.best) {
            Some(gap) if ranking.is_first(strategy) => {
                let tie = if standings.is_exact {
                    "ties"
                } else {
                    "not told apart"
                };
                Cell::number(gap.estimate.value, tie)
            }
            gap => margin_cell(Figure::TotalCost, gap),
        }
    }

    /// A row for each setup, or for about `most_rows` of them.
    fn setups_table(&self, most_rows: usize) -> Table {
        let grid = &self.study.setup_grid;
        let dimensions = Dimension::varying(grid);
        let setups = self.standings.len();
        let shown = evenly_spaced(setups, words::how_many_shown(setups, most_rows));

        let mut subject = plural(setups, "setup");
        if shown.len() < setups {
            subject = format!("{} evenly spaced of {subject}", shown.len());
        }
        let mut headings: Vec<String> = dimensions
            .iter()
            .map(|dimension| dimension.title(grid))
            .collect();
        let results = [
            "best habit",
            "its total cost",
            "saves on buying",
            "best strategy",
        ];
        headings.extend(results.map(str::to_owned));
        let rows = shown
            .iter()
            .map(|&setup| self.setup_row(setup, &dimensions));
        let varying_axes = grid.axes.iter().filter(|axis| axis.len() > 1).count();
        Table::new(&self.caption(&subject), headings, rows).with_name_columns(varying_axes)
    }

    fn setup_row(&self, setup: usize, dimensions: &[Dimension]) -> Vec<Cell> {
        let grid = &self.study.setup_grid;
        let mut row = Vec::new();
        for dimension in dimensions {
            let level = dimension.level(grid, setup);
            row.push(Cell {
                value: dimension.value(grid, level).number(),
                ..dimension.label(grid, level).into()
            });
        }
        let standings = &self.standings[setup];
        row.extend([
            self.best_cell(standings, Contenders::Habits),
            margin_cell(
                Figure::TotalCost,
                standings.total_cost(standings.rankings.habits.best),
            ),
            margin_cell(Figure::TotalCost, standings.saving(Contenders::Habits)),
            self.best_cell(standings, Contenders::All),
        ]);
        row
    }

    fn best_cell(&self, standings: &Standings, contenders: Contenders) -> Cell {
        let Some(best) = standings.best(contenders) else {
            return Cell::default();
        };
        let name = self.study.strategy_name(best.strategy);
        match best.ties {
            0 => name.into(),
            ties => format!("{name}, or {ties} more").into(),
        }
    }

    /// The best habit of every setup, where two keys vary.
    fn best_habit_grid(&self, across: &Dimension, down: &Dimension) -> Table {
        let grid = &self.study.setup_grid;
        let mut headings = vec![across.title(grid)];
        headings.extend((0..across.len(grid)).map(|level| across.label(grid, level)));

        let mut rows: Vec<Vec<Cell>> = (0..down.len(grid))
            .map(|level| vec![down.phrase(grid, level).into()])
            .collect();
        // A row's setups come in the order of its columns.
        for (setup, standings) in self.standings.iter().enumerate() {
            let cell = self.best_habit_and_saving(standings).unwrap_or_default();
            rows[down.level(grid, setup)].push(cell.into());
        }
        let subject = "the best habit (* if others are level with it), and what it saves on buying";
        Table::new(&self.caption(subject), headings, rows)
    }

    fn best_habit_and_saving(&self, standings: &Standings) -> Option<String> {
        let best = standings.best(Contenders::Habits)?;
        let name = self.study.strategy_name(best.strategy);
        let mark = if best.ties > 0 { "*" } else { "" };
        let saving = standings.saving(Contenders::Habits)?.estimate.value;
        Some(format!("{name}{mark} {}", words::trimmed(saving, 1)))
    }
}
