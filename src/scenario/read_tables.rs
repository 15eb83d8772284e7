//! A scenario's studies and campaigns, each under a name of its own.

use super::campaign::{self, CampaignKind, CampaignStudy};
use super::read_study::StudyDraft;
use super::setup_grid::Axis;
use super::study::StudySize;
use super::{Scenario, WrittenTable, file_name};
use crate::campaign::check::CastList;
use crate::error::Result;
use crate::input::choice::Choice;
use crate::input::tree::{Entry, Node};
use crate::learning::setup::StudyKind;
use crate::words;

impl Scenario {
    pub(super) fn read_tables(
        &mut self,
        studies: &[(StudyKind, &Node)],
        campaigns: &[Node],
    ) -> Result<()> {
        let mut drafts = Vec::new();
        for &(kind, node) in studies {
            let entries = self
                .rules
                .entries(node, &["teachers", "students", "cases", "plots"])?;
            drafts.push(StudyDraft::read(
                kind,
                &node.place,
                &entries,
                &mut self.rosters,
                &self.rules,
            )?);
            self.tables.push(WrittenTable {
                kind: kind.to_string(),
                entries,
            });
        }
        let sizes: Vec<_> = drafts.iter().map(StudyDraft::size).collect();
        StudySize::check_all::<StudyKind>(&sizes)?;
        self.read_campaigns(campaigns)?;
        let mut names = names(&self.tables)?.into_iter();
        for (draft, name) in drafts.into_iter().zip(&mut names) {
            let (study, plots) = draft.finish(name, &self.rules)?;
            self.studies.push(study);
            self.plots.push(plots);
        }
        for (study, name) in self.campaigns.iter_mut().zip(names) {
            study.setup_grid.name = name;
            study.check(&self.rules)?;
        }
        Ok(())
    }

    fn read_campaigns(&mut self, tables: &[Node]) -> Result<()> {
        for node in tables {
            let entries = self.rules.entries(
                node,
                &[CastList::WORDS, &["plots", campaign::log::LOG]].concat(),
            )?;
            let study = CampaignStudy::read(&node.place, &entries, &mut self.rosters, &self.rules)?;
            self.campaigns.push(study);
            self.tables.push(WrittenTable {
                kind: campaign::TABLE.to_owned(),
                entries,
            });
        }
        let mut sizes = Vec::new();
        for study in &self.campaigns {
            sizes.push(StudySize::of(
                study.axes.iter().map(Axis::len),
                &study.place,
            ));
        }
        StudySize::check_all::<CampaignKind>(&sizes)
    }
}

/// Each table's own name, or else its kind with a number.
pub(crate) fn names(tables: &[WrittenTable]) -> Result<Vec<String>> {
    let name_entries: Vec<Option<&Entry>> = tables
        .iter()
        .map(|table| table.entries.iter().find(|entry| entry.key == "name"))
        .collect();
    // Some file systems ignore letter case, so names must differ by more.
    let on_disk = |name: &str| file_name::safe(name).to_lowercase();
    let mut taken = Vec::new();
    for entry in name_entries.iter().flatten() {
        let name = entry.node.text()?;
        if taken.contains(&on_disk(name)) {
            return Err(entry.node.place.error(format!(
                "an earlier study already has the name {}, or its files would; give each its own",
                words::quoted(name)
            )));
        }
        taken.push(on_disk(name));
    }

    let mut names = Vec::new();
    for (WrittenTable { kind, .. }, entry) in tables.iter().zip(name_entries) {
        if let Some(entry) = entry {
            names.push(words::shortened(entry.node.text()?, 300));
            continue;
        }
        let numbered = (2..).map(|number| format!("{kind}-{number}"));
        let mut candidates = std::iter::once(kind.clone()).chain(numbered);
        let name = candidates
            .find(|name| !taken.contains(name))
            .unwrap_or_default();
        taken.push(name.clone());
        names.push(name);
    }
    Ok(names)
}
