//! A study's main figures under several sets of rules, as a table and as plots.

use super::plots::choose;
use super::plots::levels::{self, MEANS_LEAVE_OUT_SETUPS};
use super::run::label;
use crate::analysis::campaign::habit_costs::{HabitCosts, habits};
use crate::analysis::variants::{MainMeans, StudyUnderRules};
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, PlotStyle};
use crate::document::table::{Cell, Table};
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::means::Levels;
use crate::learning::figure::Figure;
use crate::scenario::campaign::CampaignStudy;
use crate::scenario::dimension::Dimension;
use crate::scenario::study::Study;
use crate::words;

const MOST_POINTS_ON_A_LINE: usize = 100;
const MOST_GROUPS_OF_BARS: usize = 12;

/// One study under several sets of rules.
pub struct StudyUnderRuleSets<'a> {
    pub study: &'a Study,
    /// The others are set against the first.
    pub sets: Vec<NamedResults<'a>>,
}

/// The study under one set of rules, with the name of that set.
pub struct NamedResults<'a> {
    pub name: &'a str,
    pub results: StudyUnderRules<'a>,
}

impl StudyUnderRuleSets<'_> {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.sets.iter().map(|set| set.name)
    }

    fn variants(&self) -> impl Iterator<Item = &StudyUnderRules<'_>> {
        self.sets.iter().map(|set| &set.results)
    }

    fn forbids_a_setup(&self) -> bool {
        self.variants()
            .any(|variant| variant.allowed < self.study.setups())
    }

    /// A row for each main figure, and a column for each set of rules.
    pub fn table(&self) -> Result<Table> {
        let means = self.variants().map(StudyUnderRules::overall_means);
        let means: Vec<MainMeans> = means.collect::<Result<_>>()?;
        let mut rows = Vec::new();
        for figure in StudyUnderRules::figures(self.study) {
            let means = one_after_another(&means, figure)?;
            let mut row = vec![label(self.study, figure).into()];
            row.extend(
                means
                    .iter()
                    .map(|&mean| mean_and_change(figure, mean, means[0])),
            );
            rows.push(row);
        }
        if self.forbids_a_setup() {
            let mut row = vec!["setups allowed".into()];
            for variant in self.variants() {
                let count = words::count(variant.allowed as u128);
                row.push(Cell::number(variant.allowed as f64, count));
            }
            rows.push(row);
        }
        let setups = words::plural(self.study.setups(), "setup");
        let caption = format!("{}: exact weighted means over {setups}", self.study.name);
        let mut heads = vec!["figure"];
        heads.extend(self.names());
        Ok(Table::new(&caption, heads, rows))
    }

    /// What the plots could go by, the usual choice first.
    pub fn dimensions(&self) -> Vec<Dimension> {
        choose::ranked(self.study)
    }

    /// A plot of each main figure that some setup has, with a series for each set of rules.
    pub fn plots(&self, by: Option<&Dimension>) -> Result<Vec<Plot>> {
        let study = self.study;
        let as_lines = by.is_some_and(|by| choose::is_long_scale(study, by));
        let style = if as_lines {
            PlotStyle::Lines
        } else {
            PlotStyle::Bars
        };
        let most_levels = if as_lines {
            MOST_POINTS_ON_A_LINE
        } else {
            MOST_GROUPS_OF_BARS
        };
        let levels = Levels::of(by, study, most_levels);
        let means = self.variants().map(|variant| variant.means_by(&levels));
        let means: Vec<MainMeans> = means.collect::<Result<_>>()?;

        let x = match by {
            Some(_) => levels::dimension(study, &levels, !as_lines),
            None => PlotDimension::named("study", vec![study.name.clone()]),
        };
        let series = PlotDimension::named("rules", self.names().map(str::to_owned).collect());
        let mut plots = Vec::new();
        for figure in StudyUnderRules::figures(study) {
            let mut title = words::capitalised(&label(study, figure));
            if let Some(by) = by {
                title += &format!(", by {}", by.title(study));
            }
            let measure = Measure::of(figure).in_study(study.kind, figure);
            let mut plot = Plot::new(&title, &title, style, measure, x.clone(), series.clone())
                .with_exact_figures(one_after_another(&means, figure)?);
            plot.notes.extend(self.plot_notes(&levels));
            if !plot.is_empty() {
                plots.push(plot);
            }
        }
        Ok(plots)
    }

    fn plot_notes(&self, levels: &Levels<'_>) -> Vec<String> {
        let mut notes = Vec::new();
        if self.dimensions().len() > 1 {
            notes.push("Exact weighted means over all else that varies.".to_owned());
        }
        let all_levels = levels.dimension.map_or(1, |by| by.len(self.study));
        if all_levels > levels.len() {
            notes.push(format!("Shows {} of {all_levels} values.", levels.len()));
        }
        if self.forbids_a_setup() {
            notes.push(MEANS_LEAVE_OUT_SETUPS.to_owned());
        }
        notes
    }
}

/// A figure's means under the first set of rules, then under the second, and so on.
fn one_after_another(means: &[MainMeans], figure: Figure) -> Result<Vec<Option<f64>>> {
    let mut all = Vec::new();
    for means in means {
        all.extend(means.of(figure)?);
    }
    Ok(all)
}

/// A row for each habit of a campaign, and a column with its `costs` under each of the sets of rules.
pub fn habits_table(study: &CampaignStudy, names: &[&str], costs: &[HabitCosts]) -> Table {
    let mut rows = Vec::new();
    for (position, habit) in habits(study).iter().enumerate() {
        let cost = |costs: &HabitCosts| costs.total_costs[position];
        let first = costs.first().and_then(cost);
        let mut row = vec![habit.label().into()];
        row.extend(
            costs
                .iter()
                .map(|costs| mean_and_change(Figure::TotalCost, cost(costs), first)),
        );
        rows.push(row);
    }
    let how = if costs.iter().all(|costs| costs.is_exact) {
        "exact"
    } else {
        "simulated"
    };
    let mut caption = format!("{}: each habit's total cost, {how}", study.name);
    if study.setups() > 1 {
        caption += &format!(
            ", as a mean over {}",
            words::plural(study.setups(), "setup")
        );
    }
    Table::new(&caption, ["habit"].iter().chain(names).copied(), rows)
}

/// "45% (+11 points)", or only the mean if it is no different from the `first`.
fn mean_and_change(figure: Figure, mean: Option<f64>, first: Option<f64>) -> Cell {
    let mut cell = Cell::figure(figure, mean);
    if let Some(mean) = mean
        && let Some(first) = first
        && !tolerance::equal(mean, first)
    {
        cell.text += &format!(" ({})", figure.say_change(mean - first));
    }
    cell
}
