//! What changes between two rule sets, and for whom.

use serde_json::{Value, json};

use super::run::choose;
use super::run::grid::Grid;
use super::{Report, rules};
use crate::analysis::compare::{Comparison, names};
use crate::choice::Choice;
use crate::document::measure::Measure;
use crate::document::plot::Plot;
use crate::document::table::{Cell, Table};
use crate::error::Result;
use crate::frames::{column, means};
use crate::learning::figure::Figure;
use crate::render::output::Output;
use crate::rules::print::Change;
use crate::scenario::file_name;
use crate::scenario::study::Study;
use crate::words;

/// How many of the setups that gain most, and that lose most, are listed.
const LISTED: usize = 5;

pub fn stem(study: &Study) -> String {
    format!("compare-{}", file_name::safe(&study.name))
}

/// One study's comparison, boiled down.
pub struct Compared<'a> {
    comparison: Comparison<'a>,
    /// Each figure that some setup has, with its weighted mean under A, under B, and the difference.
    means: Vec<(Figure, [f64; 3])>,
    ranked_by: Figure,
    /// The setups that gain most under B, then those that lose most, each with its difference.
    extremes: [Vec<(usize, f64)>; 2],
}

impl<'a> Compared<'a> {
    pub fn of(comparison: Comparison<'a>) -> Result<Self> {
        let (kind, frame) = (comparison.study.kind, &comparison.frame);
        let mut found = Vec::new();
        for figure in kind.figures() {
            let [a, b, difference] = names(figure).map(|name| means::overall(frame, &name));
            if let (Some(a), Some(b), Some(difference)) = (a?, b?, difference?) {
                found.push((figure, [a, b, difference]));
            }
        }
        // Learning over time has no cost, and some rules move only the share of rolls that succeed.
        let moved = |figure: &Figure| {
            column::read(frame, &names(*figure)[2])
                .is_ok_and(|changes| changes.iter().flatten().any(|change| change != 0.0))
        };
        let ranked_by = kind
            .headline()
            .into_iter()
            .chain([Figure::SuccessRate])
            .find(moved)
            .unwrap_or(kind.headline()[0]);
        let extreme = |highest: bool| {
            let found = means::extremes(frame, &names(ranked_by)[2], LISTED, highest)?;
            Ok(found
                .into_iter()
                .filter(|&(_, change)| if highest { change > 0.0 } else { change < 0.0 })
                .collect())
        };
        let extremes = [extreme(ranked_by.is_rate())?, extreme(!ranked_by.is_rate())?];
        Ok(Self { comparison, means: found, ranked_by, extremes })
    }

    fn finding(&self) -> String {
        let Comparison { study, changed, ref status_changes, .. } = self.comparison;
        let setups = words::plural(study.setups(), "setup");
        let goes = |([a, b], &count): (&[&str; 2], &usize)| {
            format!("from {a} to {b} in {}", words::plural(count, "setup"))
        };
        let statuses = words::list(status_changes.iter().map(goes), "and");
        let mut sentences = vec![match (changed, statuses.is_empty()) {
            (0, true) => format!("No figure changes in its {setups}."),
            (_, true) => {
                format!("Figures change in {} of {setups}.", words::count(changed as u128))
            }
            (0, false) => format!("The status goes {statuses}. Nothing else changes."),
            (_, false) => format!(
                "The status goes {statuses}. Of those allowed under both, figures change in {}.",
                words::count(changed as u128)
            ),
        }];
        let shown = |figure: &Figure| {
            changed > 0 && (study.kind.headline().contains(figure) || *figure == self.ranked_by)
        };
        for &(figure, [a, b, difference]) in self.means.iter().filter(|(figure, _)| shown(figure)) {
            sentences.push(format!(
                "On average the {} goes from {} to {} ({}).",
                figure.phrase(),
                figure.say(a),
                figure.say(b),
                figure.say_change(difference)
            ));
        }
        for (extremes, [verb, nobody]) in self
            .extremes
            .iter()
            .zip([["Gains", "Nobody gains."], ["Loses", "Nobody loses."]])
            .filter(|_| changed > 0)
        {
            sentences.push(extremes.first().map_or(nobody.to_owned(), |&(setup, change)| {
                format!(
                    "{verb} most: {} ({} {}).",
                    words::shortened(&study.describe(setup), 200),
                    self.ranked_by.label(),
                    self.ranked_by.say_change(change)
                )
            }));
        }
        sentences.join(" ")
    }

    fn plots(&self) -> Result<Vec<Plot>> {
        let study = self.comparison.study;
        let [cost, rate] = study.kind.headline();
        let plot = |figure: Figure| {
            let choice = choose::overview(study, figure);
            let grid = Grid::of(study, &choice);
            let name =
                format!("{}-{}-{}", stem(study), figure.word().replace('_', "-"), choice.kind);
            let what = format!("change in {}", figure.label());
            let plot = grid.plot(
                &name,
                &what,
                Measure::change_in(figure),
                &self.comparison.frame,
                &names(figure)[2..],
            )?;
            Ok(plot.note("Exact figures under B, less those under A."))
        };
        let second = if self.ranked_by == rate { cost } else { self.ranked_by };
        [rate, second]
            .into_iter()
            .take(if self.comparison.changed > 0 { 2 } else { 1 })
            .map(plot)
            .collect()
    }

    fn extremes_table(&self) -> Table {
        let study = self.comparison.study;
        let row = |&(setup, change): &(usize, f64)| {
            vec![study.describe(setup).into(), Cell::change(self.ranked_by, Some(change))]
        };
        let heads = ["setup".to_owned(), format!("change in {}", self.ranked_by.label())];
        Table::new(
            &format!("{}: who gains and loses most under B", study.name),
            heads,
            self.extremes.iter().flatten().map(row),
        )
        .in_file(format!("{}.csv", stem(study)))
    }

    fn json(&self) -> Value {
        let Comparison { study, changed, .. } = self.comparison;
        let status_changes: usize = self.comparison.status_changes.values().sum();
        let mean = |&(figure, [a, b, difference]): &(Figure, [f64; 3])| {
            (figure.word(), json!({ "a": a, "b": b, "difference": difference }))
        };
        let listed = |setups: &[(usize, f64)]| {
            setups.iter().map(|&(setup, change)| json!({ "setup": study.describe(setup), "difference": change })).collect::<Value>()
        };
        json!({
            "name": study.name, "kind": study.kind.word(), "setups": study.setups(), "changed": changed, "status_changes": status_changes,
            "means": self.means.iter().map(mean).collect::<Value>(),
            "ranked_by": self.ranked_by.word(), "gains": listed(&self.extremes[0]), "losses": listed(&self.extremes[1]),
        })
    }
}

/// Two rule sets' `changes`, and what they do to each study.
pub struct Contrast<'a> {
    pub changes: Vec<Change>,
    pub studies: Vec<Compared<'a>>,
}

impl Contrast<'_> {
    fn means(&self) -> impl Iterator<Item = (&Compared<'_>, Figure, [f64; 3])> {
        self.studies
            .iter()
            .flat_map(|own| own.means.iter().map(move |&(figure, means)| (own, figure, means)))
    }

    /// The weighted means of the studies in which anything changes.
    pub fn means_table(&self) -> Table {
        let rows = self.means().filter(|(own, ..)| own.comparison.changed > 0).map(
            |(own, figure, [a, b, difference])| {
                vec![
                    (&own.comparison.study.name).into(),
                    figure.label().into(),
                    Cell::figure(figure, Some(a)),
                    Cell::figure(figure, Some(b)),
                    Cell::change(figure, Some(difference)),
                ]
            },
        );
        Table::new("Weighted means", ["study", "figure", "A", "B", "change"], rows)
            .in_file("compare.csv")
    }

    pub fn fill(&self, report: &mut Report, output: &mut Output) -> Result<()> {
        report.add_finding(
            "Rules",
            match self.changes.len() {
                0 => "A and B are the same.".to_owned(),
                _ => {
                    format!("From A to B, {}.", words::few(self.changes.iter().map(rules::say), 12))
                }
            },
        );
        report.tables.push(self.means_table());
        for own in &self.studies {
            let name = &own.comparison.study.name;
            report.add_finding(name, own.finding());
            report.tables.extend(Some(own.extremes_table()).filter(|table| !table.rows.is_empty()));
            // A study that nothing touches gets a plot only if that is the whole story.
            if output.wants_plots
                && (own.comparison.changed > 0
                    || self.studies.iter().all(|own| own.comparison.changed == 0))
            {
                report.plots.push((name.clone(), own.plots()?));
            }
        }
        let mut columns = vec![
            column::texts("study", self.means().map(|(own, ..)| Some(&own.comparison.study.name))),
            column::texts("figure", self.means().map(|(_, figure, _)| Some(figure.word()))),
        ];
        columns.extend(["a", "b", "difference"].into_iter().enumerate().map(|(index, name)| {
            column::numbers(name, self.means().map(|(.., means)| means[index]))
        }));
        output.frame("compare.csv", &column::frame(columns)?)
    }

    pub fn json(&self) -> Value {
        json!({ "changes": self.changes, "studies": self.studies.iter().map(Compared::json).collect::<Value>() })
    }
}
