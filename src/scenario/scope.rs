//! What a target can name in a study or a campaign: its figures, its keys and its rows.

use std::borrow::Cow;

use super::campaign::CampaignStudy;
use super::dimension::Dimension;
use super::field::Field;
use super::setup_grid::{Axis, SetupGrid};
use super::study::Study;
use super::sweepable::Sweepable;
use crate::error::{Error, Result};
use crate::input::form::Form;
use crate::input::name;
use crate::input::tree::{Entry, Node};
use crate::learning::figure::Figure;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::words;

const MOST_LABELS_OFFERED: usize = 1000;

/// A position among the scenario's studies, or among its campaigns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum About {
    Study(usize),
    Campaign(usize),
}

/// All that a scenario's targets can be about.
#[derive(Clone, Copy)]
pub struct Subjects<'a> {
    pub studies: &'a [Study],
    pub campaigns: &'a [CampaignStudy],
    pub rules: &'a Rules,
}

/// One study or campaign, as a target sees it.
pub struct Scope<'a> {
    pub about: About,
    pub setup_grid: Cow<'a, SetupGrid>,
    pub figures: Vec<Figure>,
    pub rules: &'a Rules,
    /// Its setups have one difficulty each, by which a target may pick them.
    pub has_difficulty: bool,
    find_field: FieldFinder<'a>,
}

/// [`Sweepable::find_field`], for the kind of one study.
type FieldFinder<'a> = Box<dyn Fn(&str) -> Result<Option<(Field, Form)>> + 'a>;

impl<'a> Scope<'a> {
    fn of<K: Sweepable>(about: About, study: &'a Study<K>, rules: &'a Rules) -> Self {
        Self {
            about,
            setup_grid: Cow::Borrowed(study),
            figures: study.kind.target_figures(),
            rules,
            has_difficulty: false,
            find_field: Box::new(|key| study.kind.find_field(key, rules)),
        }
    }

    /// The study or campaign that a target names, which it need not if there is no other.
    pub fn named(name: Option<&Entry>, scenario: Subjects<'a>) -> Result<Self> {
        let Subjects {
            studies,
            campaigns,
            rules,
        } = scenario;
        let names = || {
            let studies = studies.iter().map(|study| study.name.as_str());
            studies.chain(campaigns.iter().map(|study| study.name.as_str()))
        };
        let position = match name {
            Some(entry) => entry
                .node
                .parse(|typed| name::find("study", typed, names))?,
            None if names().count() == 1 => 0,
            None => {
                let names = words::list(names(), "or");
                return Err(Error::input(format!("a target needs a study: {names}")));
            }
        };
        if let Some(study) = studies.get(position) {
            return Ok(Self {
                has_difficulty: study.kind == StudyKind::Training,
                ..Self::of(About::Study(position), study, rules)
            });
        }
        let position = position - studies.len();
        let campaign = &campaigns[position];
        Ok(Self {
            setup_grid: Cow::Owned(campaign.by_strategy().setup_grid),
            ..Self::of(About::Campaign(position), campaign, rules)
        })
    }

    pub fn field(&self, entry: &Entry) -> Result<(Field, Form)> {
        let found = (self.find_field)(&entry.key).map_err(|error| error.at(&entry.place))?;
        found.ok_or_else(|| entry.unknown(Dimension::names(&self.setup_grid)))
    }

    /// The positions on a group's axis that have this label, as it is written or as it is shown.
    pub fn labelled(&self, axis: usize, node: &Node) -> Result<Vec<usize>> {
        let Axis::Rows(group, rows) = &self.setup_grid.axes[axis] else {
            return Ok(Vec::new());
        };
        let typed = node.text()?;
        let rows_where = |is_it: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let has_label = |&row: &usize| is_it(rows[row].written()) || is_it(&rows[row].label);
            (0..rows.len()).filter(has_label).collect()
        };
        let mut found = rows_where(&|label| label == typed);
        if found.is_empty() {
            let spelling = name::normal(typed);
            found = rows_where(&|label| name::normal(label) == spelling);
        }
        if found.is_empty() {
            let labels = rows.iter().take(MOST_LABELS_OFFERED).map(|row| &row.label);
            return Err(name::unknown(group.noun, typed, labels).at(&node.place));
        }
        Ok(found)
    }
}
