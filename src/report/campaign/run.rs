//! A campaign's part of a run.

use crate::analysis::campaign::standings::Contenders;
use crate::analysis::campaign::tournament::Tournament;
use crate::document::report::Report;
use crate::document::text::{Block, Text};
use crate::scenario::campaign::CampaignSweep;
use crate::scenario::file_name;

/// The files of the party's figures, the characters', and the timeline.
pub fn csv_names(sweep: &CampaignSweep) -> [String; 3] {
    ["", "-characters", "-timeline"]
        .map(|suffix| format!("{}{suffix}.csv", file_name::safe(sweep.name())))
}

/// The first two are for any campaign, and the others for a sweep.
pub fn plot_names(sweep: &CampaignSweep) -> Vec<String> {
    let all = [
        "total-cost-bars",
        "timeline-heatmap",
        "best-habit-map",
        "leader-map",
        "total-cost-lines",
    ];
    let plots = if !sweep.has_plots {
        0
    } else if sweep.setups() == 1 {
        2
    } else {
        all.len()
    };
    all[..plots]
        .iter()
        .map(|plot| format!("{}-{plot}", file_name::safe(sweep.name())))
        .collect()
}

impl Tournament<'_> {
    /// Adds to the page, and to the `text` for the terminal.
    pub fn add_to(&self, report: &mut Report, text: Text) -> Text {
        let (findings, table) = (self.findings(), self.for_terminal());
        findings.iter().for_each(|(about, text)| {
            report.add_finding(
                &format!("{}: {}", self.sweep.name(), about.to_lowercase()),
                text,
            )
        });
        report.tables.extend(self.for_page());
        let plots = match &plot_names(self.sweep)[..] {
            [costs, timeline] => vec![self.costs(costs), self.timeline(timeline)],
            [costs, timeline, habits, leaders, lines] => vec![
                self.map(habits, Contenders::Habits),
                self.map(leaders, Contenders::All),
                self.lines(lines),
                self.costs(costs),
                self.timeline(timeline),
            ],
            _ => Vec::new(),
        };
        report.add_plots(self.sweep.name(), plots);
        text.and_all([table.caption.as_str().into(), Block::Table(table)])
            .and_all(
                findings
                    .into_iter()
                    .map(|(about, text)| Block::Item(format!("{about}: {text}"))),
            )
    }
}
