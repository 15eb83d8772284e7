//! Practice beside lessons.

use crate::analysis::pace::{Pace, PaceRow, WEEKS};
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, Style};
use crate::document::report::Report;
use crate::document::table::{Cell, Table};
use crate::frames::means::evenly_spaced;
use crate::learning::figure::Figure;
use crate::words;

const PLOT: &str = "practice-beside-lessons";
const TITLE: &str = "Practice beside lessons";
const MOST_BARS: usize = 24;

fn label(PaceRow { study, setup, .. }: &PaceRow<'_>) -> String {
    match setup {
        Some(setup) if study.setups() > 1 => format!("{}: {}", study.name, study.describe(*setup)),
        Some(_) => study.name.clone(),
        None => format!(
            "{}: mean of {}",
            study.name,
            words::plural(study.setups(), "setup")
        ),
    }
}

impl Pace<'_> {
    pub(super) fn finding(&self) -> String {
        let [practice, lessons] = self.means;
        let verdict =
            match [practice / lessons, lessons / practice].map(|times| words::trimmed(times, 1)) {
                [times, _] if times == "1" => "they are about as fast".to_owned(),
                [times, _] if practice > lessons => format!("lessons are {times} times as fast"),
                [_, times] => format!("practice is {times} times as fast"),
            };
        let mean = if self.rows.len() > 2 || self.rows.iter().any(|row| row.setup.is_none()) {
            "Over these setups, by weight"
        } else {
            "On average"
        };
        format!(
            "{mean}, learning by use takes {} weeks and lessons take {}, so {verdict}.",
            Figure::Weeks.say(practice),
            Figure::Weeks.say(lessons)
        )
    }

    pub(super) fn add_to(&self, report: &mut Report) {
        report.add_finding(TITLE, self.finding());
        let row = |row: &PaceRow<'_>| {
            [label(row).into(), row.study.kind.to_string().into()]
                .into_iter()
                .chain(
                    WEEKS
                        .into_iter()
                        .zip(row.weeks)
                        .map(|(figure, weeks)| Cell::figure(figure, weeks)),
                )
                .collect()
        };
        report.tables.push(Table::new(
            &format!("{TITLE}, the fastest first"),
            ["setup", "way"].into_iter().chain(WEEKS.map(Figure::label)),
            self.rows.iter().map(row),
        ));
        let shown: Vec<&PaceRow<'_>> = evenly_spaced(self.rows.len(), MOST_BARS)
            .into_iter()
            .map(|row| &self.rows[row])
            .collect();
        let series = PlotDimension::named(
            "learners",
            ["the quickest tenth", "half", "nine in ten"]
                .map(str::to_owned)
                .into(),
        );
        let measure = Measure {
            title: "weeks within which they know the skill".to_owned(),
            ..Measure::of(Figure::Weeks)
        };
        let mut plot = Plot::new(
            PLOT,
            &format!("{TITLE}, in weeks"),
            Style::Bars,
            measure,
            PlotDimension::named("setup", shown.iter().map(|row| label(row)).collect()),
            series,
        )
        .exact((1..WEEKS.len()).flat_map(|figure| shown.iter().map(move |row| row.weeks[figure])))
        .note("Exact figures, the fastest on average first.");
        plot.notes.extend((shown.len() < self.rows.len()).then(|| {
            format!(
                "Shows {} of {}, evenly spaced.",
                shown.len(),
                self.rows.len()
            )
        }));
        report.add_plots(TITLE, [plot]);
    }
}
