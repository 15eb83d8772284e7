//! A campaign's part of a run.

use super::findings::{self, Finding};
use super::start;
use super::sweep_findings;
use crate::analysis::campaign::campaign_run::CampaignRun;
use crate::analysis::campaign::standings::Contenders;
use crate::document::plot::Plot;
use crate::document::report::Report;
use crate::document::table::Table;
use crate::document::text::{Block, Text};
use crate::frames::campaign::CampaignFiles;
use crate::scenario::campaign::CampaignStudy;
use crate::scenario::file_name;
use crate::words::Audience;

pub fn csv_names(study: &CampaignStudy) -> CampaignFiles<String> {
    let stem = file_name::safe(&study.name);
    CampaignFiles {
        party: format!("{stem}.csv"),
        characters: format!("{stem}-characters.csv"),
        timeline: format!("{stem}-timeline.csv"),
    }
}

pub fn plot_names(study: &CampaignStudy) -> Vec<String> {
    let kinds = PlotKind::all_for(study).iter();
    kinds.map(|kind| kind.name(study)).collect()
}

#[derive(Clone, Copy)]
enum PlotKind {
    BestHabitMap,
    BestStrategyMap,
    CostLines,
    CostBars,
    Timeline,
}

impl PlotKind {
    fn all_for(study: &CampaignStudy) -> &'static [Self] {
        if !study.has_plots() {
            &[]
        } else if study.setups() == 1 {
            &[Self::CostBars, Self::Timeline]
        } else {
            &[
                Self::BestHabitMap,
                Self::BestStrategyMap,
                Self::CostLines,
                Self::CostBars,
                Self::Timeline,
            ]
        }
    }

    /// The name of its files, without an extension.
    fn name(self, study: &CampaignStudy) -> String {
        let kind = match self {
            Self::BestHabitMap => "best-habit-map",
            Self::BestStrategyMap => "leader-map",
            Self::CostLines => "total-cost-lines",
            Self::CostBars => "total-cost-bars",
            Self::Timeline => "timeline-heatmap",
        };
        format!("{}-{kind}", file_name::safe(&study.name))
    }
}

impl CampaignRun<'_> {
    /// What `run` prints of it.
    pub fn text(&self, audience: Audience) -> Text {
        let table = self.terminal_table();
        let findings = self.findings(audience).into_iter();
        let items = findings.map(|Finding { topic, text }| Block::Item(format!("{topic}: {text}")));
        Text::default()
            .and_all([table.caption.as_str().into(), Block::Table(table)])
            .and_all(items)
    }

    pub fn add_to(&self, report: &mut Report, audience: Audience) {
        let name = &self.study.name;
        for Finding { topic, text } in self.findings(audience) {
            report.add_finding(&format!("{name}: {}", topic.to_lowercase()), text);
        }
        report.tables.extend(self.page_tables());
        let kinds = PlotKind::all_for(self.study).iter();
        let plots: Vec<Plot> = kinds.map(|&kind| self.plot(kind)).collect();
        report.add_plots(name, plots);
    }

    fn findings(&self, audience: Audience) -> Vec<Finding> {
        if start::nothing_is_wanted(self.study.cast()) {
            return vec![Finding {
                topic: findings::STRATEGY,
                text: "Nobody wants another skill, so there is nothing to choose.".to_owned(),
            }];
        }
        let mut findings = if self.study.setups() == 1 {
            findings::of_one_setup(self, audience)
        } else {
            sweep_findings::of_many_setups(self)
        };
        findings.add("Careful", Some(sweep_findings::cautions(self)));
        findings.0
    }

    fn page_tables(&self) -> Vec<Table> {
        let files = csv_names(self.study);
        let mut tables = Vec::new();
        if self.study.setups() > 1 {
            tables.push(self.page_setups_table().in_file(&files.party));
        }
        tables.push(self.page_strategies_table().in_file(files.party));
        if !self.study.is_party_of_one() {
            tables.push(self.characters_table().in_file(files.characters));
        }
        tables.push(self.meanings_table());
        tables.push(self.wants_table());
        tables
    }

    fn plot(&self, kind: PlotKind) -> Plot {
        let name = kind.name(self.study);
        match kind {
            PlotKind::BestHabitMap => self.best_map(&name, Contenders::Habits),
            PlotKind::BestStrategyMap => self.best_map(&name, Contenders::All),
            PlotKind::CostLines => self.cost_lines(&name),
            PlotKind::CostBars => self.cost_bars(&name),
            PlotKind::Timeline => self.timeline_heatmap(&name),
        }
    }
}
