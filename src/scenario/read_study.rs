//! One table of a [`StudyKind`], such as `[[training]]`, into a [`Study`].

use std::borrow::Cow;
use std::sync::Arc;

use super::field::Case;
use super::group::{GROUPS, Group, NamedRow, TEACHERS};
use super::plot_choice::PlotChoice;
use super::roster::{Roster, RosterReference};
use super::rosters::Rosters;
use super::settings;
use super::setup_grid::Axis;
use super::study::{Study, StudySize};
use super::sweepable::Sweepable;
use crate::error::{Error, Place, Result};
use crate::input::tree::Entry;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;

/// The keys of a study that are not its setups'.
const STUDY_KEYS: [&str; 5] = ["name", "teachers", "students", "cases", "plots"];

/// A study whose size is known, but whose rosters are only counted: one past the limit costs little memory.
pub struct StudyDraft {
    study: Study,
    /// In the file's order.
    axes: Vec<DraftAxis>,
    plots: Option<Entry>,
}

struct DraftAxis {
    /// Of the key that made it.
    place: Place,
    content: AxisContent,
}

enum AxisContent {
    Read(Axis),
    Unread(Group, Arc<Roster>),
}

/// A roster, as a study's group names it.
struct NamedRoster<'a> {
    group: Group,
    entry: &'a Entry,
    reference: RosterReference,
}

impl StudyDraft {
    pub fn read(
        kind: StudyKind,
        place: &Place,
        entries: &[Entry],
        rosters: &mut Rosters,
        rules: &Rules,
    ) -> Result<Self> {
        let mut draft = Self {
            study: Study::blank(kind, place, rules),
            axes: Vec::new(),
            plots: None,
        };
        let mut fields_given = Vec::new();
        let mut named_rosters = Vec::new();
        for entry in entries {
            let group = GROUPS.into_iter().find(|group| group.key == entry.key);
            match (entry.key.as_str(), group) {
                ("name", _) => {}
                ("plots", _) => draft.plots = Some(entry.clone()),
                (_, Some(group)) => match RosterReference::of(entry)? {
                    Some(reference) => named_rosters.push(NamedRoster {
                        group,
                        entry,
                        reference,
                    }),
                    None => draft.read_inline_rows(group, entry, rules)?,
                },
                _ => {
                    let field = draft.read_key(entry, rules)?;
                    if fields_given.contains(&field) {
                        let key = draft.study.fields[field].name();
                        return Err(entry.place.error(format!("{key} is given twice; keep one")));
                    }
                    fields_given.push(field);
                }
            }
        }
        // What a roster must say depends on what the rest of the study does, the teachers' most of all.
        named_rosters.sort_by_key(|roster| roster.group == TEACHERS);
        for roster in named_rosters {
            draft.open_roster(roster, rosters, rules)?;
        }
        draft.axes.sort_by_key(|axis| axis.place.span.start);
        draft.check_teachers_level()?;
        Ok(draft)
    }

    fn add_axis(&mut self, entry: &Entry, content: AxisContent) {
        let place = entry.place.clone();
        self.axes.push(DraftAxis { place, content });
    }

    fn read_inline_rows(&mut self, group: Group, entry: &Entry, rules: &Rules) -> Result<()> {
        let rows = group.read_inline(&entry.node, &mut self.study, rules)?;
        self.add_axis(entry, AxisContent::Read(Axis::Rows(group, rows)));
        Ok(())
    }

    fn open_roster(
        &mut self,
        named: NamedRoster<'_>,
        rosters: &mut Rosters,
        rules: &Rules,
    ) -> Result<()> {
        let NamedRoster {
            group,
            entry,
            reference,
        } = named;
        let mut usual = Case {
            setup: self.study.kind.default_setup(),
            rules: Cow::Borrowed(rules),
            weight: 1.0,
        };
        for &(field, value) in &self.study.fixed {
            self.study.fields[field].set(&mut usual, value);
        }
        let vocabulary = group.vocabulary(&usual, |key| self.sets(key));
        let roster = rosters.open(reference, &vocabulary)?;
        if roster.rows == 0 {
            let why = format!("there are no {} below this header", group.key);
            return Err(roster.place(0).error(why));
        }
        self.add_axis(entry, AxisContent::Unread(group, roster));
        Ok(())
    }

    /// Where the scenario's own text first sets a key, if it does.
    fn place_of(&self, key: &str) -> Option<&Place> {
        let field = self.study.field_named(key)?;
        self.study.field_places[field].as_ref()
    }

    /// Whether anything that has been read so far sets a key.
    fn sets(&self, key: &str) -> bool {
        let has_column = |axis: &DraftAxis| match &axis.content {
            AxisContent::Unread(_, roster) => roster.keys().any(|(_, name)| name == key),
            AxisContent::Read(_) => false,
        };
        self.place_of(key).is_some() || self.axes.iter().any(has_column)
    }

    /// Refuses teachers who set the student's goal where nothing sets their own level.
    fn check_teachers_level(&self) -> Result<()> {
        let Some(level) = self.study.field_named("level") else {
            return Ok(());
        };
        let sets_level = |axis: &DraftAxis| matches!(&axis.content, AxisContent::Read(rows @ Axis::Rows(TEACHERS, _)) if rows.sets(level));
        let is_mistaken = self.study.kind.has_teacher_level()
            && self.axes.iter().any(sets_level)
            && !self.sets("teacher_level");
        match self.place_of("level") {
            Some(place) if is_mistaken => Err(place.error(
                "level is the student's goal, and a teacher's own is teacher_level; \
                 write that here, or give the study a teacher_level too",
            )),
            _ => Ok(()),
        }
    }

    /// Returns the position of the key's field.
    fn read_key(&mut self, entry: &Entry, rules: &Rules) -> Result<usize> {
        let Some((field, form)) = self.study.field(&entry.key, &entry.place, rules)? else {
            let mut known = self.study.kind.field_names(&entry.key, rules);
            known.extend(STUDY_KEYS.map(str::to_owned));
            return Err(
                settings::out_of_place(entry, rules).unwrap_or_else(|| entry.unknown(known))
            );
        };
        if let Some(axis) = self.study.read_values(field, form, entry)? {
            self.add_axis(entry, AxisContent::Read(axis));
        }
        Ok(field)
    }

    pub fn size(&self) -> StudySize<'_> {
        let lengths = self.axes.iter().map(|axis| match &axis.content {
            AxisContent::Read(axis) => axis.len(),
            AxisContent::Unread(_, roster) => roster.rows,
        });
        StudySize::of(lengths, &self.study.place)
    }

    /// The study, and its plots if it chooses them.
    pub fn finish(self, name: String, rules: &Rules) -> Result<(Study, Option<Vec<PlotChoice>>)> {
        let mut study = self.study;
        study.name = name;
        for DraftAxis { place, content } in self.axes {
            let mut axis = match content {
                AxisContent::Read(axis) => axis,
                AxisContent::Unread(group, roster) => {
                    Axis::Rows(group, group.read_roster(&roster, &mut study, rules)?)
                }
            };
            if let Axis::Rows(_, rows) = &mut axis {
                NamedRow::number_namesakes(rows);
            }
            refuse_shared_field(&study, &axis).map_err(|error| error.at(&place))?;
            study.axes.push(axis);
        }
        study.check(rules)?;
        let read_plots = |entry: Entry| PlotChoice::read_all(&entry.node, &study, rules);
        let plots = self.plots.map(read_plots).transpose()?;
        Ok((study, plots))
    }
}

/// Refuses an `axis` that sets a field which one of the study's axes already sets.
fn refuse_shared_field(study: &Study, axis: &Axis) -> Result<()> {
    let how = |axis: &Axis| match axis {
        Axis::Sweep(..) => "swept".to_owned(),
        Axis::Rows(group, _) => format!("set by the {}", group.key),
    };
    for field in (0..study.fields.len()).filter(|&field| axis.sets(field)) {
        if let Some(earlier) = study.axes.iter().find(|earlier| earlier.sets(field)) {
            let key = study.fields[field].name();
            let why = format!(
                "{key} is both {} and {}; keep it in one place",
                how(earlier),
                how(axis)
            );
            return Err(Error::input(why));
        }
    }
    Ok(())
}
