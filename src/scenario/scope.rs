//! What a target can name in a study or a campaign: its figures, its keys and its rows.

use std::borrow::Cow;

use super::campaign::CampaignSweep;
use super::crossing::{Axis, Crossing};
use super::facet::Facet;
use super::field::Field;
use super::study::Study;
use crate::campaign::figures::FIGURES;
use crate::error::Result;
use crate::input::form::Form;
use crate::input::name;
use crate::input::tree::{Entry, Node};
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::rules::Rules;

pub struct Scope<'a> {
    pub crossing: Cow<'a, Crossing>,
    pub figures: Vec<Figure>,
    pub rules: &'a Rules,
    /// None for a campaign.
    kind: Option<Kind>,
}

impl<'a> Scope<'a> {
    pub fn of_study(study: &'a Study, rules: &'a Rules) -> Self {
        Self {
            crossing: Cow::Borrowed(study),
            figures: study.kind.figures().collect(),
            rules,
            kind: Some(study.kind),
        }
    }

    pub fn of_campaign(sweep: &CampaignSweep, rules: &'a Rules) -> Result<Self> {
        sweep.require_alone("a target needs")?;
        Ok(Self {
            crossing: Cow::Owned(sweep.by_strategy()),
            figures: FIGURES.into(),
            rules,
            kind: None,
        })
    }

    pub fn field(&self, entry: &Entry) -> Result<(Field, Form)> {
        let found = match self.kind {
            Some(kind) => {
                Field::find(&entry.key, kind, self.rules).map_err(|error| error.at(&entry.place))?
            }
            None => CampaignSweep::field(&entry.key, self.rules),
        };
        found.ok_or_else(|| entry.unknown(Facet::names(&self.crossing)))
    }

    /// The positions on a group's axis that have this label, as it is written or as it is shown.
    pub fn labelled(&self, axis: usize, node: &Node) -> Result<Vec<usize>> {
        let Axis::Rows(group, rows) = &self.crossing.axes[axis] else { return Ok(Vec::new()) };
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
                Err(name::unknown(group.noun, typed, rows.iter().take(1000).map(|row| &row.label)))
            } else {
                Ok(found)
            }
        })
    }
}
