//! Practice beside lessons.

use crate::analysis::pace::{Pace, PaceRow};
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, PlotStyle};
use crate::document::report::Report;
use crate::document::table::{Cell, Table};
use crate::frames::means::evenly_spaced;
use crate::learning::figure::Figure;
use crate::words;

const PLOT_NAME: &str = "practice-beside-lessons";
const TITLE: &str = "Practice beside lessons";
/// The most setups in the plot.
const MOST_PLOTTED: usize = 24;

impl PaceRow<'_> {
    fn label(&self) -> String {
        let study = self.study;
        match self.setup {
            Some(_) if study.setups() == 1 => study.name.clone(),
            Some(setup) => format!("{}: {}", study.name, study.describe(setup)),
            None => format!(
                "{}: mean of {}",
                study.name,
                words::plural(study.setups(), "setup")
            ),
        }
    }
}

impl Pace<'_> {
    pub(super) fn finding(&self) -> String {
        let has_several_setups =
            self.rows.len() > 2 || self.rows.iter().any(|row| row.setup.is_none());
        let opening = if has_several_setups {
            "Over these setups, by weight"
        } else {
            "On average"
        };
        format!(
            "{opening}, learning by use takes {} weeks and lessons take {}, so {}.",
            Figure::Weeks.say(self.practice_weeks),
            Figure::Weeks.say(self.lessons_weeks),
            self.say_which_is_faster()
        )
    }

    fn say_which_is_faster(&self) -> String {
        let lessons_speed = words::trimmed(self.practice_weeks / self.lessons_weeks, 1);
        let practice_speed = words::trimmed(self.lessons_weeks / self.practice_weeks, 1);
        if lessons_speed == "1" {
            "they are about as fast".to_owned()
        } else if self.practice_weeks > self.lessons_weeks {
            format!("lessons are {lessons_speed} times as fast")
        } else {
            format!("practice is {practice_speed} times as fast")
        }
    }

    pub(super) fn add_to(&self, report: &mut Report) {
        report.add_finding(TITLE, self.finding());
        report.tables.push(self.table());
        report.add_plots(TITLE, [self.plot()]);
    }

    fn table(&self) -> Table {
        let heads = [
            "setup",
            "way",
            Figure::Weeks.label(),
            Figure::WeeksP10.label(),
            Figure::WeeksP50.label(),
            Figure::WeeksP90.label(),
        ];
        let cells = |row: &PaceRow<'_>| {
            vec![
                row.label().into(),
                row.study.kind.to_string().into(),
                Cell::figure(Figure::Weeks, Some(row.mean)),
                Cell::figure(Figure::WeeksP10, row.quickest_tenth),
                Cell::figure(Figure::WeeksP50, row.half),
                Cell::figure(Figure::WeeksP90, row.nine_in_ten),
            ]
        };
        Table::new(
            &format!("{TITLE}, the fastest first"),
            heads,
            self.rows.iter().map(cells),
        )
    }

    fn plot(&self) -> Plot {
        let positions = evenly_spaced(self.rows.len(), MOST_PLOTTED);
        let shown = || positions.iter().map(|&position| &self.rows[position]);
        let setups = PlotDimension::named("setup", shown().map(PaceRow::label).collect());
        let learners = ["the quickest tenth", "half", "nine in ten"].map(str::to_owned);
        let learners = PlotDimension::named("learners", learners.into());
        let weeks = shown()
            .map(|row| row.quickest_tenth)
            .chain(shown().map(|row| row.half))
            .chain(shown().map(|row| row.nine_in_ten));
        let measure = Measure {
            title: "weeks within which they know the skill".to_owned(),
            ..Measure::of(Figure::Weeks)
        };
        let title = format!("{TITLE}, in weeks");
        let plot = Plot::new(
            PLOT_NAME,
            &title,
            PlotStyle::Bars,
            measure,
            setups,
            learners,
        )
        .with_exact_figures(weeks)
        .with_note("Exact figures, the fastest on average first.");
        if positions.len() == self.rows.len() {
            return plot;
        }
        plot.with_note(format!(
            "Shows {} of {}, evenly spaced.",
            positions.len(),
            self.rows.len()
        ))
    }
}
