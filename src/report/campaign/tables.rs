//! A campaign's strategies, characters and setups as tables.

use super::maps::ranked;
use super::phrases::{plainly, roughly, what_it_does};
use super::run::csv_names;
use crate::analysis::campaign::standings::{BUYING, Contenders, Standings};
use crate::analysis::campaign::tournament::Tournament;
use crate::campaign::fate::Fate;
use crate::campaign::figures::FIGURES;
use crate::document::table::{Cell, Table};
use crate::engine::interval::Estimate;
use crate::frames::means::evenly_spaced;
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::scenario::dimension::Dimension;
use crate::words::{self, plural};

/// In the terminal.
const MOST_ROWS: usize = 12;
const SHORT: [Figure; 3] = [
    Figure::EventualCost,
    Figure::AdventuresWaited,
    Figure::LearnedRate,
];

fn rough(figure: Figure, estimate: Option<Estimate>) -> Cell {
    estimate.map_or_else(Cell::default, |estimate| {
        Cell::number(estimate.value, roughly(figure, estimate))
    })
}

fn head(figure: Figure) -> &'static str {
    match figure {
        Figure::LearnedRate => "ends with all",
        Figure::EventualCost => "without waiting",
        _ => figure.label(),
    }
}

impl Tournament<'_> {
    fn caption(&self, what: &str) -> String {
        let how = match self.count(|own| own.is_exact) {
            0 => "simulated",
            all if all == self.standings.len() => "exact",
            _ => "exact, or simulated where there is a ±",
        };
        format!(
            "{} (campaign, party of {}): {what}, {how}",
            self.sweep.name(),
            self.sweep.cast.party.len()
        )
    }

    pub(super) fn for_terminal(&self) -> Table {
        match &ranked(&self.sweep.setup_grid)[..] {
            [] => self.strategies(&SHORT),
            [across, down]
                if across.len(&self.sweep.setup_grid) <= 6
                    && down.len(&self.sweep.setup_grid) <= MOST_ROWS =>
            {
                self.grid(across, down)
            }
            _ => self.setups(MOST_ROWS),
        }
    }

    pub(super) fn for_page(&self) -> Vec<Table> {
        let [party, characters, _] = csv_names(self.sweep);
        let others: Vec<Figure> = FIGURES
            .into_iter()
            .filter(|&figure| figure != Figure::TotalCost)
            .collect();
        let setups = (self.standings.len() > 1).then(|| self.setups(300).in_file(&party));
        let characters =
            (self.sweep.cast.party.len() > 1).then(|| self.characters().in_file(characters));
        setups
            .into_iter()
            .chain([self.strategies(&others).in_file(party)])
            .chain(characters)
            .chain([self.meanings(), self.wants()])
            .collect()
    }

    /// The featured setup's strategies, the cheapest first.
    fn strategies(&self, others: &[Figure]) -> Table {
        let (outcome, standings) = (&self.featured.outcome, &self.standings[self.featured.setup]);
        let ranking = &standings.rankings[Contenders::All];
        let row = |(own, fate): (usize, &Fate)| {
            let known = |figure| Some(standings.figures[own]?[figure]);
            let behind = match outcome
                .gap(own, ranking.best)
                .filter(|_| own != ranking.best)
            {
                Some(gap) if ranking.is_first(own) => Cell::number(
                    gap.value,
                    if standings.is_exact {
                        "ties"
                    } else {
                        "not told apart"
                    },
                ),
                gap => rough(Figure::TotalCost, gap),
            };
            let cells = [
                fate.label().into(),
                (if fate.status == Status::Ok {
                    ""
                } else {
                    fate.status.word()
                })
                .into(),
                fate.rank
                    .map_or_else(Cell::default, |rank| Cell::whole(rank as i32)),
                rough(Figure::TotalCost, known(Figure::TotalCost)),
                rough(
                    Figure::TotalCost,
                    standings.simulated[own].filter(|_| standings.is_exact),
                ),
                behind,
            ];
            cells
                .into_iter()
                .chain(others.iter().map(|&figure| {
                    known(figure).map_or_else(Cell::default, |own| {
                        Cell::number(own.value, plainly(figure, own))
                    })
                }))
                .collect()
        };
        let mut order: Vec<(usize, &Fate)> = outcome.fates.iter().enumerate().collect();
        let place = |own: usize| {
            if own == ranking.best {
                f64::NEG_INFINITY
            } else {
                outcome.fates[own].total_cost().unwrap_or(f64::INFINITY)
            }
        };
        order.sort_by(|a, b| place(a.0).total_cmp(&place(b.0)));
        let heads = [
            "strategy",
            "status",
            "rank",
            "total cost",
            "simulated",
            "behind",
        ]
        .into_iter()
        .chain(others.iter().map(|&figure| head(figure)));
        Table::new(
            &self.caption(&self.sweep.conditions(self.featured.setup)),
            heads,
            order.into_iter().map(row),
        )
        .without_empty_columns()
    }

    fn setups(&self, most: usize) -> Table {
        let (setup_grid, dimensions) = (
            &self.sweep.setup_grid,
            Dimension::varying(&self.sweep.setup_grid),
        );
        let shown = evenly_spaced(self.standings.len(), most);
        let row = |&setup: &usize| {
            let standings: &Standings = &self.standings[setup];
            let levels = dimensions.iter().map(|dimension| {
                let level = dimension.level(setup_grid, setup);
                Cell {
                    value: dimension.value(setup_grid, level).number(),
                    ..dimension.label(setup_grid, level).into()
                }
            });
            let joint_first = |contenders| {
                let (leader, level) = standings.leader(contenders).unwrap_or((BUYING, 0));
                standings.figures[leader]
                    .map(|_| {
                        format!(
                            "{}{}",
                            self.sweep.strategy_name(leader),
                            if level > 0 {
                                format!(", or {level} more")
                            } else {
                                String::new()
                            }
                        )
                    })
                    .unwrap_or_default()
                    .into()
            };
            let best = standings
                .leader(Contenders::Habits)
                .map_or(BUYING, |own| own.0);
            let cost = rough(
                Figure::TotalCost,
                standings.figures[best].map(|own| own.total_cost),
            );
            levels
                .chain([
                    joint_first(Contenders::Habits),
                    cost,
                    rough(Figure::TotalCost, standings.savings[best]),
                    joint_first(Contenders::All),
                ])
                .collect()
        };
        let heads = dimensions
            .iter()
            .map(|dimension| dimension.title(setup_grid))
            .chain(
                ["best habit", "its total cost", "saves on buying", "leader"].map(str::to_owned),
            );
        let some = if shown.len() < self.standings.len() {
            format!("{} evenly spaced of ", shown.len())
        } else {
            String::new()
        };
        Table::new(
            &self.caption(&format!("{some}{}", plural(self.standings.len(), "setup"))),
            heads,
            shown.iter().map(row),
        )
        .named_by(
            self.sweep
                .setup_grid
                .axes
                .iter()
                .filter(|axis| axis.len() > 1)
                .count(),
        )
    }

    /// The best habit of every setup, where two keys vary.
    fn grid(&self, across: &Dimension, down: &Dimension) -> Table {
        let setup_grid = &self.sweep.setup_grid;
        let cell = |standings: &Standings| {
            let (best, level) = standings.leader(Contenders::Habits)?;
            Some(
                format!(
                    "{}{} {}",
                    self.sweep.strategy_name(best),
                    if level > 0 { "*" } else { "" },
                    words::trimmed(standings.savings[best]?.value, 1)
                )
                .into(),
            )
        };
        let row = |level: usize| {
            let setups = self
                .standings
                .iter()
                .enumerate()
                .filter(|(setup, _)| down.level(setup_grid, *setup) == level);
            [down.phrase(setup_grid, level).into()]
                .into_iter()
                .chain(setups.map(|(_, own)| cell(own).unwrap_or_default()))
                .collect()
        };
        let heads = [across.title(setup_grid)]
            .into_iter()
            .chain((0..across.len(setup_grid)).map(|level| across.label(setup_grid, level)));
        Table::new(
            &self.caption(
                "the best habit (* if others are level with it), and what it saves on buying",
            ),
            heads,
            (0..down.len(setup_grid)).map(row),
        )
    }

    fn characters(&self) -> Table {
        let figures = [
            Figure::TotalCost,
            Figure::EventualCost,
            Figure::AdventuresWaited,
            Figure::SkillsTaught,
            Figure::LearnedRate,
            Figure::DaysSpent,
        ];
        let rows = (0..self.sweep.cast.party.len()).flat_map(|member| {
            self.shown_strategies().into_iter().map(move |strategy| {
                let cells = figures.map(|figure| {
                    rough(
                        figure,
                        self.featured.outcome.fates[strategy].estimate_for(member, figure),
                    )
                });
                [
                    self.sweep.member(member).into(),
                    self.sweep.strategy_name(strategy).into(),
                ]
                .into_iter()
                .chain(cells)
                .collect()
            })
        });
        Table::new(
            &self.caption(&format!(
                "each character, with {}",
                self.sweep.conditions(self.featured.setup)
            )),
            ["character", "strategy"]
                .into_iter()
                .chain(figures.map(head)),
            rows,
        )
    }

    /// Buying, the best habit and the leader of the featured setup.
    pub(super) fn shown_strategies(&self) -> Vec<usize> {
        let rankings = &self.standings[self.featured.setup].rankings;
        let mut shown = vec![
            BUYING,
            rankings[Contenders::Habits].best,
            rankings[Contenders::All].best,
        ];
        shown.dedup();
        shown
    }

    fn meanings(&self) -> Table {
        let rows = self
            .sweep
            .strategies
            .iter()
            .map(|own| vec![own.label().into(), what_it_does(own).into()]);
        Table::new(
            &format!("{}: the strategies", self.sweep.name()),
            ["strategy", "what it does"],
            rows,
        )
    }

    /// What the cast comes to, so that a slip in a reality or a list shows.
    fn wants(&self) -> Table {
        let (party, campaign) = (self.featured.case.party(), &self.featured.case.campaign);
        let wants = party
            .wants
            .iter()
            .enumerate()
            .flat_map(|(member, wants)| wants.iter().map(move |want| (member, want)));
        let rows = wants.map(|(member, want)| {
            let tutors = want.tutors.iter().map(|tutor| {
                format!(
                    "{}{}",
                    campaign.person(tutor.person),
                    if tutor.must_learn.is_some() {
                        " (once learned)"
                    } else {
                        ""
                    }
                )
            });
            vec![
                self.sweep.member(member).into(),
                format!(
                    "{}{}",
                    campaign.skills[want.skill].label,
                    if want.is_foreign { " (foreign)" } else { "" }
                )
                .into(),
                Cell::whole(want.price.taught),
                Cell::whole(want.price.self_taught),
                Cell::number(want.wait_cost, words::amount(want.wait_cost)),
                if want.tutors.is_empty() {
                    "nobody".into()
                } else {
                    words::few(tutors, 6).into()
                },
            ]
        });
        let with = if self.standings.len() > 1 {
            format!(", with {}", self.sweep.conditions(self.featured.setup))
        } else {
            String::new()
        };
        Table::new(
            &format!("{}: who wants what{with}", self.sweep.name()),
            [
                "character",
                "wants",
                "taught",
                "self-taught",
                "wait cost",
                "can teach it",
            ],
            rows,
        )
    }
}
