//! What a target measures: a figure, over some of the setups of a study or a campaign.

use super::dimension::{DIFFICULTY, Dimension};
use super::field::{Case, Field};
use super::scope::{About, Scope};
use super::setup_grid::SetupGrid;
use super::study::Study;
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

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Past {
    Below(f64),
    Above(f64),
}

#[derive(Debug, Clone)]
enum Filter {
    Values(Field, Sweep),
    /// An axis, and the positions on it that match.
    Rows(usize, Vec<usize>),
}

/// How the setup to subtract differs: in some values, and in the rows taken on some axes.
#[derive(Debug, Clone, Default)]
struct Minus {
    values: Vec<(Field, Value)>,
    rows: Vec<(usize, usize)>,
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
        for entry in filter.map_or(Ok(Vec::new()), |entry| {
            scope.rules.entries(&entry.node, &[])
        })? {
            match entry.key == DIFFICULTY && scope.is_training() {
                true if figure.is_planned() => return Err(entry.place.error(format!("{figure} chooses its own sessions, so it has no one difficulty; name the keys that set it"))),
                true => measure.difficulties = Some(Sweep::read(Form::LEVEL, &entry.node).map_err(|error| error.about(DIFFICULTY))?),
                false => measure.filters.push(Filter::read(&entry, scope)?),
            }
        }
        Ok(measure)
    }

    /// It is about a campaign, and picks no strategy.
    pub fn takes_every_strategy(&self) -> bool {
        matches!(self.about, About::Campaign(_))
            && !self
                .filters
                .iter()
                .any(|own| matches!(own, Filter::Rows(..)))
    }

    pub fn has_minus(&self) -> bool {
        self.minus.is_some()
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
        let filtered = self.filters.iter().filter_map(|filter| {
            if let Filter::Values(field, _) = filter {
                Some(field)
            } else {
                None
            }
        });
        let set = self
            .minus
            .iter()
            .flat_map(|minus| &minus.values)
            .map(|(field, _)| field);
        filtered.chain(set).filter_map(|field| {
            if let Field::Rule(key, _) = field {
                Some(key.as_str())
            } else {
                None
            }
        })
    }

    /// Whether it is about the setup numbered `index`, which has these values, whatever its difficulty.
    pub fn matches(
        &self,
        study: &SetupGrid,
        index: usize,
        value_of: impl Fn(&Field) -> Value,
    ) -> bool {
        self.filters.iter().all(|filter| match filter {
            Filter::Values(field, values) => values.admits(value_of(field)),
            Filter::Rows(axis, positions) => positions
                .binary_search(&study.position(index, *axis))
                .is_ok(),
        })
    }

    /// The number of the setup to subtract from that one, and the values to change in it.
    pub fn minus(
        &self,
        setup_grid: &SetupGrid,
        index: usize,
    ) -> Option<(usize, &[(Field, Value)])> {
        let Minus { values, rows } = self.minus.as_ref()?;
        Some((
            rows.iter().fold(index, |index, &(axis, position)| {
                setup_grid.moved(index, axis, position)
            }),
            values,
        ))
    }

    /// The setup to subtract from that one. None if there is no `minus`, or if it changes nothing.
    pub fn twin<'a>(
        &self,
        study: &Study,
        index: usize,
        case: &Case<'_>,
        rules: &'a Rules,
    ) -> Result<Option<Case<'a>>> {
        let Some((moved, values)) = self.minus(study, index) else {
            return Ok(None);
        };
        let twin = study.case_with(moved, rules, values)?;
        Ok(
            (moved != index || twin.setup != case.setup || twin.rules != case.rules)
                .then_some(twin),
        )
    }
}

impl Filter {
    fn read(entry: &Entry, scope: &Scope<'_>) -> Result<Self> {
        if let Some(axis) = Dimension::group(&scope.setup_grid, &entry.key) {
            let mut positions = entry
                .node
                .items()
                .iter()
                .map(|node| scope.labelled(axis, node))
                .collect::<Result<Vec<_>>>()?
                .concat();
            positions.sort_unstable();
            return Ok(Self::Rows(axis, positions));
        }
        let (field, form) = scope.field(entry)?;
        Ok(Self::Values(
            field,
            Sweep::read(form, &entry.node).map_err(|error| error.about(&entry.key))?,
        ))
    }
}

impl Minus {
    fn read(node: &Node, scope: &Scope<'_>) -> Result<Self> {
        let mut minus = Self::default();
        for entry in scope.rules.entries(node, &[])? {
            match Dimension::group(&scope.setup_grid, &entry.key) {
                Some(axis) => match scope.labelled(axis, &entry.node)?[..] {
                    [position] => minus.rows.push((axis, position)),
                    _ => {
                        return Err(entry
                            .node
                            .place
                            .error("several rows have this label; give each its own"));
                    }
                },
                None => {
                    let (field, form) = scope.field(&entry)?;
                    minus
                        .values
                        .push((field, entry.parse(|text| form.read(text))?));
                }
            }
        }
        match minus.values.is_empty() && minus.rows.is_empty() {
            true => Err(node
                .place
                .error("minus is empty; say what differs, as in minus = { committed = false }")),
            false => Ok(minus),
        }
    }
}
