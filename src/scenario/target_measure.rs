//! What a target measures: a figure, over some of the setups of a study or a campaign.

use super::dimension::{DIFFICULTY, Dimension};
use super::field::{Case, Field};
use super::scope::{About, Scope};
use super::study::Study;
use super::sweepable::Sweepable;
use crate::engine::tolerance;
use crate::error::Result;
use crate::input::form::{Form, Value};
use crate::input::sweep::Sweep;
use crate::input::tree::{Entry, Node};
use crate::learning::figure::Figure;
use crate::plan::PlanOptions;
use crate::rules::Rules;

#[derive(Debug, Clone)]
pub struct TargetMeasure {
    pub about: About,
    pub figure: Figure,
    /// What a sensible player plans within, for a figure of the best plan.
    pub plan: PlanOptions,
    /// It counts the setups whose figure is past this, in place of averaging the figure.
    pub past: Option<Past>,
    /// The difficulties that count. Unlike the other filters, this one moves with the chart.
    pub difficulties: Option<Sweep>,
    filters: Vec<Filter>,
    minus: Option<Minus>,
}

/// A target's `share_below` or `share_above`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Past {
    Below(f64),
    Above(f64),
}

/// How a measure reads a setup that it is about.
pub enum Picked<'a, S> {
    /// It takes the setup's figure as it is.
    Alone,
    /// It subtracts the figure of this `case`: the setup numbered `index`, with some values changed.
    Minus { index: usize, case: Case<'a, S> },
}

/// One condition of a `where`.
#[derive(Debug, Clone)]
enum Filter {
    Values {
        field: Field,
        values: Sweep,
    },
    /// The rows of a group that have the labels asked for, by their positions in rising order.
    Rows {
        axis: usize,
        positions: Vec<usize>,
    },
}

/// How the setup to subtract differs: in some values, and in the rows taken on some axes.
#[derive(Debug, Clone, Default)]
struct Minus {
    values: Vec<(Field, Value)>,
    rows: Vec<RowChoice>,
}

#[derive(Debug, Clone, Copy)]
struct RowChoice {
    axis: usize,
    position: usize,
}

impl TargetMeasure {
    /// With the `filter` and the `minus` as they are written.
    pub(super) fn read(
        scope: &Scope<'_>,
        figure: Figure,
        filter: Option<&Entry>,
        minus: Option<&Entry>,
    ) -> Result<Self> {
        let minus = minus
            .map(|entry| Minus::read(&entry.node, scope))
            .transpose()?;
        let mut measure = Self {
            about: scope.about,
            figure,
            plan: PlanOptions::default(),
            past: None,
            difficulties: None,
            filters: Vec::new(),
            minus,
        };
        let Some(filter) = filter else {
            return Ok(measure);
        };
        for entry in scope.rules.entries(&filter.node, &[])? {
            if entry.key != DIFFICULTY || !scope.has_difficulty {
                measure.filters.push(Filter::read(&entry, scope)?);
            } else if figure.is_planned() {
                return Err(entry.place.error(format!(
                    "{figure} chooses its own sessions, so it has no one difficulty; \
                     name the keys that set it"
                )));
            } else {
                let wanted = Sweep::read(Form::LEVEL, &entry.node);
                measure.difficulties = Some(wanted.map_err(|error| error.about(DIFFICULTY))?);
            }
        }
        Ok(measure)
    }

    /// It is about a campaign, and picks no strategy.
    pub fn takes_every_strategy(&self) -> bool {
        let picks_rows = |filter: &Filter| matches!(filter, Filter::Rows { .. });
        matches!(self.about, About::Campaign(_)) && !self.filters.iter().any(picks_rows)
    }

    /// Whether its `where` names the row at this `position`. It is for a campaign, whose only rows are
    /// its strategies.
    pub fn picks_row(&self, position: usize) -> bool {
        let picks_it = |filter: &Filter| matches!(filter, Filter::Rows { positions, .. } if positions.contains(&position));
        self.filters.iter().any(picks_it)
    }

    pub fn has_minus(&self) -> bool {
        self.minus.is_some()
    }

    /// The values that its `minus` changes in a setup.
    pub fn minus_values(&self) -> &[(Field, Value)] {
        self.minus.as_ref().map_or(&[], |minus| &minus.values)
    }

    pub fn admits(&self, difficulty: i32) -> bool {
        self.difficulties
            .as_ref()
            .is_none_or(|wanted| wanted.admits(Value::Whole(difficulty)))
    }

    /// What a setup with this `value` adds to the mean.
    pub fn score(&self, value: f64) -> f64 {
        // However close, a chance that is short of a certainty is below it.
        let less =
            |a: f64, b: f64| tolerance::less(a, b) || self.figure.is_rate() && a < b && b == 1.0;
        match self.past {
            None => value,
            Some(Past::Below(limit)) => less(value, limit).into(),
            Some(Past::Above(limit)) => less(limit, value).into(),
        }
    }

    /// The rule keys that it filters on or sets.
    pub fn rule_keys(&self) -> impl Iterator<Item = &str> {
        let filtered = self.filters.iter().filter_map(|filter| match filter {
            Filter::Values { field, .. } => Some(field),
            Filter::Rows { .. } => None,
        });
        let changes = self.minus.iter().flat_map(|minus| &minus.values);
        let fields = filtered.chain(changes.map(|(field, _)| field));
        fields.filter_map(|field| match field {
            Field::Rule(key, _) => Some(key.as_str()),
            _ => None,
        })
    }

    /// What it reads on the `case`, which is the setup numbered `index`, whatever its difficulty.
    /// None if it is not about that setup.
    pub fn pick<'a, K: Sweepable>(
        &self,
        study: &Study<K>,
        index: usize,
        case: &Case<'_, K::Setup>,
        rules: &'a Rules,
    ) -> Result<Option<Picked<'a, K::Setup>>> {
        let is_match = self.filters.iter().all(|filter| match filter {
            Filter::Values { field, values } => values.admits(field.get(case)),
            Filter::Rows { axis, positions } => positions
                .binary_search(&study.position(index, *axis))
                .is_ok(),
        });
        if !is_match {
            return Ok(None);
        }
        let Some(minus) = &self.minus else {
            return Ok(Some(Picked::Alone));
        };
        let mut other_index = index;
        for row in &minus.rows {
            other_index = study.moved(other_index, row.axis, row.position);
        }
        let other = study.case_with(other_index, rules, &minus.values)?;
        if other_index == index && other.is_same_as(case) {
            // A setup less itself would only water the mean down.
            return Ok(None);
        }
        Ok(Some(Picked::Minus {
            index: other_index,
            case: other,
        }))
    }
}

impl Filter {
    fn read(entry: &Entry, scope: &Scope<'_>) -> Result<Self> {
        if let Some(axis) = Dimension::group(&scope.setup_grid, &entry.key) {
            let mut positions = Vec::new();
            for label in entry.node.items() {
                positions.extend(scope.labelled(axis, label)?);
            }
            positions.sort_unstable();
            return Ok(Self::Rows { axis, positions });
        }
        let (field, form) = scope.field(entry)?;
        let values = Sweep::read(form, &entry.node).map_err(|error| error.about(&entry.key))?;
        Ok(Self::Values { field, values })
    }
}

impl Minus {
    fn read(node: &Node, scope: &Scope<'_>) -> Result<Self> {
        let mut minus = Self::default();
        for entry in scope.rules.entries(node, &[])? {
            let Some(axis) = Dimension::group(&scope.setup_grid, &entry.key) else {
                let (field, form) = scope.field(&entry)?;
                minus
                    .values
                    .push((field, entry.parse(|text| form.read(text))?));
                continue;
            };
            let [position] = scope.labelled(axis, &entry.node)?[..] else {
                let why = "several rows have this label; give each its own";
                return Err(entry.node.place.error(why));
            };
            minus.rows.push(RowChoice { axis, position });
        }
        if minus.values.is_empty() && minus.rows.is_empty() {
            let error = node.place.error("minus is empty; say what differs");
            return Err(error.with_example("minus = { committed = false }"));
        }
        Ok(minus)
    }
}
