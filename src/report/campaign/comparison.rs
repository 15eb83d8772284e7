//! What going from A to B does to a campaign.

use std::ops::Range;

use serde_json::{Value, json};

use super::numbers::change_with_margin;
use crate::analysis::campaign::comparison::{CampaignComparison, SetupChange, StrategyChange};
use crate::analysis::campaign::standings::Contenders;
use crate::campaign::figures::Measured;
use crate::document::measure::Measure;
use crate::document::plot::{Interval, Plot, PlotDimension, PlotStyle, Point};
use crate::document::table::{Cell, Table};
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::scenario::campaign::CampaignStudy;
use crate::scenario::file_name;
use crate::words::{self, plural};

/// The most strategies that a sentence names as cheaper, or as dearer.
const MOST_MOVERS: usize = 8;

fn file_stem(study: &CampaignStudy) -> String {
    format!("compare-{}", file_name::safe(&study.name))
}

pub fn csv_name(study: &CampaignStudy) -> String {
    format!("{}.csv", file_stem(study))
}

pub fn characters_csv_name(study: &CampaignStudy) -> String {
    format!("{}-characters.csv", file_stem(study))
}

impl CampaignComparison<'_> {
    pub fn finding(&self) -> String {
        if !self.has_figures() {
            return "Its log has finished it in A or in B, so there is nothing to compare."
                .to_owned();
        }
        let mut sentences = vec![
            self.best_sentence(Contenders::All),
            self.best_sentence(Contenders::Habits),
        ];
        let falls = self.movers(|strategy| self.setups_cheaper(strategy));
        let rises = self.movers(|strategy| self.setups_dearer(strategy));
        if !falls.is_empty() {
            sentences.push(format!("The total cost falls under {falls}."));
        }
        if !rises.is_empty() {
            sentences.push(format!("The total cost rises under {rises}."));
        }
        if falls.is_empty() && rises.is_empty() {
            let changes = if self.is_exact() {
                "changes"
            } else {
                "is seen to change"
            };
            sentences.push(format!("No strategy's total cost {changes}."));
        }
        sentences.extend(
            self.strategies()
                .filter_map(|strategy| self.status_sentence(strategy)),
        );
        if let Some(sentence) = self.other_members_sentence() {
            sentences.push(sentence.to_owned());
        }
        sentences.extend(self.other_starts_sentence());
        sentences.join(" ")
    }

    /// None unless the two sides' logs reach different adventures.
    fn other_starts_sentence(&self) -> Option<String> {
        let first_adventure = |study: &CampaignStudy| study.cast().start.downtimes_played + 1;
        let a = first_adventure(self.study);
        let b = first_adventure(&self.paired.study_b);
        (a != b)
            .then(|| format!("A's figures count from adventure {a}, and B's from adventure {b}."))
    }

    pub fn table(&self) -> Table {
        let mut caption = format!("{} (campaign): total cost", &self.study.name);
        if self.setups.len() > 1 {
            caption += &format!(", as a mean of {}", plural(self.setups.len(), "setup"));
        }
        caption += if self.is_exact() {
            ", exact"
        } else {
            ", simulated on the same luck"
        };
        let rows = self.strategies().map(|strategy| self.row(strategy));
        Table::new(&caption, ["strategy", "A", "B", "change"], rows).in_file(csv_name(self.study))
    }

    pub fn plot(&self) -> Plot {
        let mut plot = Plot::new(
            &format!("{}-total-cost-bars", file_stem(self.study)),
            "Change in each strategy's total cost",
            PlotStyle::Bars,
            Measure::change_in(Figure::TotalCost),
            self.study.strategy_dimension(self.strategies()),
            PlotDimension::none(),
        );
        plot.cells = self
            .strategies()
            .map(|strategy| self.point(strategy))
            .collect();
        let subject = match self.setups.len() {
            1 => self.study.introduce(0),
            setups => format!(
                "Campaign {}: means over its {}.",
                words::quoted(&self.study.name),
                plural(setups, "setup")
            ),
        };
        plot.with_note(subject)
            .with_note("Under B, less under A, so below 0 is cheaper.")
    }

    pub fn json(&self) -> Value {
        let setups: Value = (0..self.setups.len())
            .map(|setup| self.setup_json(setup))
            .collect();
        json!({
            "name": &self.study.name,
            "finding": self.finding(),
            "leader_changes": self.setups_with_new_best(Contenders::All),
            "setups": setups,
        })
    }

    fn strategies(&self) -> Range<usize> {
        0..self.study.strategies().len()
    }

    /// None for a sweep.
    fn only_setup(&self) -> Option<&SetupChange> {
        match &self.setups[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The change in a strategy's total cost. None for a sweep, whose mean has no interval.
    fn only_change(&self, strategy: usize) -> Option<Measured> {
        self.only_setup()?.strategies[strategy].cost_change()
    }

    fn best_sentence(&self, contenders: Contenders) -> String {
        let title = contenders.best_name();
        let Some(setup) = self.only_setup() else {
            let setups = self
                .study
                .of_the_setups(self.setups_with_new_best(contenders));
            return format!("The {title} changes in {setups}.");
        };
        let first_a = setup.rankings_a.among(contenders).joint_first();
        let first_b = setup.rankings_b.among(contenders).joint_first();
        let names = |strategies: &[usize]| self.study.strategy_names(strategies);
        if setup.best_changes(contenders) {
            let before = names(&first_a);
            let after = names(&first_b);
            return format!("The {title} changes from {before} to {after}.");
        }
        if first_a == first_b {
            return format!("The {title} stays {}.", names(&first_a));
        }
        // One that is first on both sides need not be the cheapest in either's column of the table.
        let say = |first: &[usize]| match first {
            [_] => names(first),
            _ if self.is_exact() => format!("a tie of {}", names(first)),
            _ => format!("too close to call among {}", names(first)),
        };
        format!(
            "Under A the {title} is {}. Under B it is {}.",
            say(&first_a),
            say(&first_b)
        )
    }

    /// Lists the strategies whose cost moves one way, given in how many setups each does.
    fn movers(&self, setups_moved: impl Fn(usize) -> usize) -> String {
        let mut movers = Vec::new();
        for strategy in self.strategies() {
            let setups = setups_moved(strategy);
            if setups == 0 {
                continue;
            }
            let extent = match self.only_change(strategy) {
                Some(change) => format!("by {}", words::expected(change.estimate.value.abs())),
                None => format!("in {}", plural(setups, "setup")),
            };
            movers.push(format!("{} ({extent})", self.study.strategy_name(strategy)));
        }
        words::list_first(movers.into_iter(), MOST_MOVERS)
    }

    /// About the first change of a strategy's status, if it has one.
    fn status_sentence(&self, strategy: usize) -> Option<String> {
        let first = (self.of_strategy(strategy)).find(|setup| setup.status_a != setup.status_b)?;
        let mut sentence = format!(
            "The status of {} goes from {} to {}",
            self.study.strategy_name(strategy),
            first.status_a,
            first.status_b
        );
        if self.setups.len() > 1 {
            let is_alike = |setup: &&StrategyChange| {
                setup.status_a == first.status_a && setup.status_b == first.status_b
            };
            let setups = self.of_strategy(strategy).filter(is_alike).count();
            sentence += &format!(" in {}", plural(setups, "setup"));
        }
        Some(sentence + ".")
    }

    fn row(&self, strategy: usize) -> Vec<Cell> {
        let means = self.mean_costs(strategy);
        let mut a = means.map(|means| means.a);
        let mut b = means.map(|means| means.b);
        // With one setup, a side's cost is shown even if the other side forbids the strategy.
        if let Some(setup) = self.only_setup() {
            a = setup.strategies[strategy].cost_a();
            b = setup.strategies[strategy].cost_b();
        }
        let change_cell = match self.only_change(strategy) {
            Some(change) => change_with_margin(Figure::TotalCost, change),
            None => Cell::change(Figure::TotalCost, means.map(|means| means.change)),
        };
        vec![
            self.study.strategy_name(strategy).into(),
            Cell::figure(Figure::TotalCost, a),
            Cell::figure(Figure::TotalCost, b),
            change_cell,
        ]
    }

    fn point(&self, strategy: usize) -> Option<Point> {
        let mean = self.mean_costs(strategy)?.change;
        if self.is_exact() {
            return Some(Point::exact(mean));
        }
        let estimate = self.only_change(strategy).map(|change| change.estimate);
        Some(Point {
            value: mean,
            is_exact: false,
            simulated: Some(mean),
            interval: estimate.map(Interval::from),
        })
    }

    fn setup_json(&self, position: usize) -> Value {
        let setup = &self.setups[position];
        let label = |strategy: usize| self.study.strategies()[strategy].label();
        let mut strategies = Vec::new();
        for (strategy, change) in setup.strategies.iter().enumerate() {
            let difference = change.cost_change().map(|change| change.estimate);
            strategies.push(json!({
                "strategy": label(strategy),
                "status_a": change.status_a.word(),
                "status_b": change.status_b.word(),
                "a": change.cost_a(),
                "b": change.cost_b(),
                "difference": difference.map(|difference| difference.value),
                "low": difference.map(|difference| difference.low),
                "high": difference.map(|difference| difference.high),
            }));
        }
        json!({
            "setup": self.study.setup_grid.describe(position),
            "trials": setup.trials,
            "leader_a": label(setup.rankings_a.all.best),
            "leader_b": label(setup.rankings_b.all.best),
            "leader_changes": setup.best_changes(Contenders::All),
            "best_habit_changes": setup.best_changes(Contenders::Habits),
            "strategies": strategies,
            "characters": self.characters_json(setup),
        })
    }
}
