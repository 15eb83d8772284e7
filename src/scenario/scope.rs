//! What a target can name in a study or a campaign: its figures, its keys and its rows.

use std::borrow::Cow;

use super::campaign::CampaignSweep;
use super::dimension::Dimension;
use super::field::Field;
use super::setup_grid::{Axis, SetupGrid};
use super::study::Study;
use crate::campaign::figures::FIGURES;
use crate::error::{Error, Result};
use crate::input::form::Form;
use crate::input::name;
use crate::input::tree::{Entry, Node};
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::rules::Rules;
use crate::words;

/// A position among the scenario's studies, or among its campaigns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum About {
    Study(usize),
    Campaign(usize),
}

pub struct Scope<'a> {
    pub about: About,
    pub setup_grid: Cow<'a, SetupGrid>,
    pub figures: Vec<Figure>,
    pub rules: &'a Rules,
    /// None for a campaign.
    kind: Option<Kind>,
}

impl<'a> Scope<'a> {
    /// The one that a target names, which it need not if there is no other.
    pub fn named(
        name: Option<&Entry>,
        (studies, campaigns): (&'a [Study], &[CampaignSweep]),
        rules: &'a Rules,
    ) -> Result<Self> {
        let names = || {
            studies
                .iter()
                .map(|study| study.name.as_str())
                .chain(campaigns.iter().map(CampaignSweep::name))
        };
        let position = match name {
            Some(entry) => entry
                .node
                .parse(|typed| name::find("study", typed, names))?,
            None if names().count() == 1 => 0,
            None => {
                return Err(Error::input(format!(
                    "a target needs a study: {}",
                    words::list(names(), "or")
                )));
            }
        };
        let Some(study) = studies.get(position) else {
            let sweep = &campaigns[position - studies.len()];
            sweep.require_alone("a target needs")?;
            return Ok(Self {
                about: About::Campaign(position - studies.len()),
                setup_grid: Cow::Owned(sweep.by_strategy()),
                figures: FIGURES.into(),
                rules,
                kind: None,
            });
        };
        let figures = study.kind.figures().chain(
            Figure::PLANNED
                .into_iter()
                .filter(|_| study.kind == Kind::Training),
        );
        Ok(Self {
            about: About::Study(position),
            setup_grid: Cow::Borrowed(study),
            figures: figures.collect(),
            rules,
            kind: Some(study.kind),
        })
    }

    pub fn is_training(&self) -> bool {
        self.kind == Some(Kind::Training)
    }

    pub fn field(&self, entry: &Entry) -> Result<(Field, Form)> {
        let found = match self.kind {
            Some(kind) => {
                Field::find(&entry.key, kind, self.rules).map_err(|error| error.at(&entry.place))?
            }
            None => CampaignSweep::field(&entry.key, self.rules),
        };
        found.ok_or_else(|| entry.unknown(Dimension::names(&self.setup_grid)))
    }

    /// The positions on a group's axis that have this label, as it is written or as it is shown.
    pub fn labelled(&self, axis: usize, node: &Node) -> Result<Vec<usize>> {
        let Axis::Rows(group, rows) = &self.setup_grid.axes[axis] else {
            return Ok(Vec::new());
        };
        node.parse(|typed| {
            let matching = |same: &dyn Fn(&str) -> bool| {
                (0..rows.len())
                    .filter(|&row| same(rows[row].written()) || same(&rows[row].label))
                    .collect::<Vec<_>>()
            };
            let (exact, wanted) = (matching(&|label| label == typed), name::normal(typed));
            let found = if exact.is_empty() {
                matching(&|label| name::normal(label) == wanted)
            } else {
                exact
            };
            if found.is_empty() {
                Err(name::unknown(
                    group.noun,
                    typed,
                    rows.iter().take(1000).map(|row| &row.label),
                ))
            } else {
                Ok(found)
            }
        })
    }
}
