//! Pairing the setups of two studies.
//!
//! Two setups go together if they have the same labels, and the same value of each key that either
//! study sweeps. A key with one value on each side tells no setups apart, so it may differ.
//!
//! Setups are every combination of the axes, so it is enough to pair the positions on each axis: the
//! shared setups are then every combination of the shared positions. A study that lacks an axis has
//! one position on it, which for a key is its single value.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::Sides;
use super::differences::{Differences, KeyChange, Matches, Part};
use super::paired_study::{Numbering, PairedStudy};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::input::form::Value;
use crate::input::name;
use crate::rules::Rules;
use crate::scenario::field::{Case, Field};
use crate::scenario::group::{Group, NamedRow};
use crate::scenario::setup_grid::{Axis, SetupGrid};
use crate::scenario::study::Study;
use crate::scenario::sweepable::Sweepable;
use crate::words::quoted;

/// One of the two studies.
struct Side<'a, K: Sweepable> {
    study: &'a Study<K>,
    /// A setup with its single values and its defaults, and nothing from any axis.
    base: Case<'a, K::Setup>,
}

/// What an axis of either study runs through.
#[derive(Clone, Copy)]
enum Subject<'a> {
    Rows(Group),
    Key(&'a Field),
}

/// None if they have no setup in common. Whatever does not pair, or differs, goes to the `differences`.
pub(super) fn pair<'a, K: Sweepable + Clone>(
    studies: Sides<&Study<K>>,
    rules: Sides<&'a Rules>,
    differences: &mut Differences,
    progress: &dyn Progress,
) -> Result<Option<PairedStudy<'a, K>>> {
    let a = Side::new(studies.a, rules.a);
    let b = Side::new(studies.b, rules.b);
    let sides = Sides { a: &a, b: &b };
    let mut matches_by_subject = Vec::new();
    for subject in subjects(studies.map(|study| &study.setup_grid)) {
        progress.advance(0);
        let matches = match_positions(sides, subject)?;
        differences
            .only_a
            .extend(a.parts(subject, &matches.left_over.a));
        differences
            .only_b
            .extend(b.parts(subject, &matches.left_over.b));
        matches_by_subject.push((subject, matches.pairs));
    }
    if matches_by_subject.iter().any(|(_, pairs)| pairs.is_empty()) {
        differences.only_a.push(Part::study(&studies.a.name));
        differences.only_b.push(Part::study(&studies.b.name));
        return Ok(None);
    }

    let key_changes = key_changes(sides);
    let mut differing = IndexMap::new();
    for change in &key_changes {
        differing.insert(change.field.column(), change.field.clone());
    }
    differences.changed_keys.extend(key_changes);

    let mut shared = studies.a.clone();
    let mut numbering = Numbering::default();
    for (subject, pairs) in matches_by_subject {
        progress.advance(0);
        let stride_b = b.axis_of(subject).map_or(0, |axis| studies.b.stride(axis));
        if let Some(axis) = a.axis_of(subject) {
            let kept: Vec<usize> = pairs.iter().map(|pair| pair.a).collect();
            keep_positions(&mut shared, axis, &kept);
            numbering
                .terms
                .push(pairs.iter().map(|pair| pair.b * stride_b).collect());
        } else {
            numbering.fixed_terms += pairs[0].b * stride_b;
        }
        if let Subject::Rows(_) = subject {
            for pair in pairs {
                let fields = fields_changed_in_row(sides, subject, pair);
                if !fields.is_empty() || a.weight(subject, pair.a) != b.weight(subject, pair.b) {
                    // A lone row may be paired with a study that has no such rows.
                    let part = a.parts(subject, &[pair.a]).pop();
                    differences
                        .changed_rows
                        .extend(part.or_else(|| b.parts(subject, &[pair.b]).pop()));
                }
                differing.extend(
                    fields
                        .into_iter()
                        .map(|field| (field.column(), field.clone())),
                );
            }
        }
    }
    Ok(Some(PairedStudy {
        shared,
        study_b: studies.b.clone(),
        rules,
        numbering_b: Some(numbering),
        differing: differing.into_values().collect(),
    }))
}

impl<'a> Subject<'a> {
    fn of(grid: &'a SetupGrid, axis: &Axis) -> Self {
        match axis {
            Axis::Rows(group, _) => Self::Rows(*group),
            Axis::Sweep(field, _) => Self::Key(&grid.fields[*field]),
        }
    }

    fn is_same_as(self, other: Self) -> bool {
        match (self, other) {
            (Self::Rows(group), Self::Rows(other)) => group == other,
            (Self::Key(field), Self::Key(other)) => field.column() == other.column(),
            _ => false,
        }
    }
}

/// Those of A's axes, in order, and then those that only B has.
fn subjects(grids: Sides<&SetupGrid>) -> Vec<Subject<'_>> {
    let mut subjects: Vec<Subject<'_>> = Vec::new();
    for grid in [grids.a, grids.b] {
        for axis in &grid.axes {
            let subject = Subject::of(grid, axis);
            if !subjects.iter().any(|known| known.is_same_as(subject)) {
                subjects.push(subject);
            }
        }
    }
    subjects
}

fn match_positions<K: Sweepable>(
    sides: Sides<&Side<'_, K>>,
    subject: Subject<'_>,
) -> Result<Matches> {
    let mut names = sides.map(|side| side.position_names(subject));
    let are_both_groups = sides.a.rows(subject).is_some() && sides.b.rows(subject).is_some();
    if names.a.len() == 1 && names.b.len() == 1 && !are_both_groups {
        names.b.clone_from(&names.a);
    } else if let Subject::Key(field) = subject {
        sides.a.refuse_if_set_by_rows(field)?;
        sides.b.refuse_if_set_by_rows(field)?;
    }
    Ok(Matches::of(names))
}

/// The keys that have one value on each side, and not the same.
fn key_changes<K: Sweepable>(sides: Sides<&Side<'_, K>>) -> Vec<KeyChange> {
    let all_fields = sides.a.study.fields.iter().chain(&sides.b.study.fields);
    let by_column: IndexMap<String, &Field> =
        all_fields.map(|field| (field.column(), field)).collect();
    let mut changes = Vec::new();
    for field in by_column.into_values() {
        let values = sides.map(|side| side.values(field));
        if let [a] = values.a[..]
            && let [b] = values.b[..]
            && a != b
        {
            changes.push(KeyChange {
                study: sides.a.study.name.clone(),
                field: field.clone(),
                values: Sides { a, b },
            });
        }
    }
    changes
}

/// The keys that one of a `pair` of rows sets, and to which the other gives another value.
fn fields_changed_in_row<'a, K: Sweepable>(
    sides: Sides<&Side<'a, K>>,
    subject: Subject<'_>,
    pair: Sides<usize>,
) -> Vec<&'a Field> {
    let in_a = sides.a.row_values(subject, pair.a);
    let in_b = sides.b.row_values(subject, pair.b);
    let mut changed = Vec::new();
    for (column, &(field, _)) in in_a.iter().chain(&in_b) {
        let value = |side: &Side<'a, K>, set: &RowValues<'a>| {
            set.get(column)
                .map_or_else(|| field.get(&side.base), |&(_, value)| value)
        };
        if value(sides.a, &in_a) != value(sides.b, &in_b) {
            changed.push(field);
        }
    }
    changed
}

/// What a row sets, by the field's column.
type RowValues<'a> = BTreeMap<String, (&'a Field, Value)>;

/// Cuts one of a grid's axes down to the `kept` positions, which must rise.
fn keep_positions(grid: &mut SetupGrid, axis: usize, kept: &[usize]) {
    if kept.len() == grid.axes[axis].len() {
        return;
    }
    match &mut grid.axes[axis] {
        Axis::Sweep(_, values) => *values = values.only(kept),
        Axis::Rows(group, rows) => {
            *rows = kept.iter().map(|&row| rows[row].clone()).collect();
            if let Some(notes) = grid.notes.iter_mut().find(|notes| notes.noun == group.noun) {
                *notes = Arc::new(notes.of_rows(kept));
            }
        }
    }
}

impl<'a, K: Sweepable> Side<'a, K> {
    fn new(study: &'a Study<K>, rules: &'a Rules) -> Self {
        let mut base = Case {
            setup: study.kind.blank_setup(),
            rules: Cow::Borrowed(rules),
            weight: 1.0,
        };
        for &(field, value) in &study.fixed {
            study.fields[field].set(&mut base, value);
        }
        Self { study, base }
    }

    fn axis_of(&self, subject: Subject<'_>) -> Option<usize> {
        let mut axes = self.study.axes.iter();
        axes.position(|axis| Subject::of(self.study, axis).is_same_as(subject))
    }

    /// None for a key, and for a group that the study lacks.
    fn rows(&self, subject: Subject<'_>) -> Option<&'a [NamedRow]> {
        match &self.study.axes[self.axis_of(subject)?] {
            Axis::Rows(_, rows) => Some(rows),
            Axis::Sweep(..) => None,
        }
    }

    /// Those that it sweeps a key through, or else the single one.
    fn values(&self, field: &Field) -> Vec<Value> {
        match self
            .axis_of(Subject::Key(field))
            .map(|axis| &self.study.axes[axis])
        {
            Some(Axis::Sweep(_, values)) => (0..values.len())
                .map(|position| values.get(position))
                .collect(),
            _ => vec![field.get(&self.base)],
        }
    }

    /// What each position goes by, as it is compared.
    fn position_names(&self, subject: Subject<'_>) -> Vec<String> {
        if let Subject::Key(field) = subject {
            return self.values(field).iter().map(Value::to_string).collect();
        }
        match self.rows(subject) {
            Some(rows) => rows.iter().map(|row| name::normal(&row.label)).collect(),
            None => vec![String::new()],
        }
    }

    /// What stands at these `positions`. A group that the study lacks has nothing to name.
    fn parts(&self, subject: Subject<'_>, positions: &[usize]) -> Vec<Part> {
        let study = &self.study.name;
        let positions = positions.iter().copied();
        match subject {
            Subject::Key(field) => {
                let values = self.values(field);
                positions
                    .map(|position| Part::value(study, field, values[position]))
                    .collect()
            }
            Subject::Rows(group) => {
                let rows = self.rows(subject).unwrap_or_default();
                let named = positions.filter_map(|position| rows.get(position));
                named
                    .map(|row| Part::row(study, group.noun, &row.label))
                    .collect()
            }
        }
    }

    fn weight(&self, subject: Subject<'_>, row: usize) -> f64 {
        self.rows(subject).map_or(1.0, |rows| rows[row].weight)
    }

    fn row_values(&self, subject: Subject<'_>, row: usize) -> RowValues<'a> {
        let mut values = RowValues::new();
        if let Some(rows) = self.rows(subject) {
            for &(field, value) in &rows[row].settings {
                let field = &self.study.fields[field];
                values.insert(field.column(), (field, value));
            }
        }
        values
    }

    /// Where rows set a key that the other study sweeps, no position stands for one of its values.
    fn refuse_if_set_by_rows(&self, field: &Field) -> Result<()> {
        let study = self.study;
        let Some(position) = study.field_named(&field.name()) else {
            return Ok(());
        };
        let mut groups = study
            .axes
            .iter()
            .filter(|axis| axis.sets(position))
            .filter_map(Axis::group);
        let Some(group) = groups.next() else {
            return Ok(());
        };
        let place = study.field_places[position]
            .as_ref()
            .unwrap_or(&study.place);
        Err(place.error(format!(
            "the {} of {} set {}, which the other scenario sweeps, so their setups cannot be paired; \
             give it in the same way in both",
            group.key,
            quoted(&study.name),
            field.name()
        )))
    }
}
