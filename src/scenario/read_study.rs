//! One `[[training]]`, `[[practice]]` or `[[lessons]]` table into a [`Study`].

use std::sync::Arc;

use super::field::Field;
use super::group::{GROUPS, Group, NamedRow};
use super::plot_choice::PlotChoice;
use super::roster::Roster;
use super::rosters::Rosters;
use super::settings;
use super::setup_grid::{Axis, SetupGrid};
use super::study::{MOST_SETUPS, Study};
use crate::error::{Error, Place, Result};
use crate::input::tree::Entry;
use crate::learning::setup::Kind;
use crate::rules::Rules;

const OWN_KEYS: [&str; 5] = ["name", "teachers", "students", "cases", "plots"];

/// A study whose size is known, but whose rosters are only counted: one past the limit costs little memory.
pub struct Draft {
    study: Study,
    /// Each axis in file order, with the key that made it.
    axes: Vec<(Place, Pending)>,
    plots: Option<Entry>,
}

enum Pending {
    Ready(Axis),
    Roster(Group, Arc<Roster>),
}

impl Draft {
    pub fn read(
        kind: Kind,
        place: &Place,
        entries: &[Entry],
        rosters: &mut Rosters,
        rules: &Rules,
    ) -> Result<Self> {
        let study = Study {
            kind,
            setup_grid: SetupGrid::new(Field::usual(kind, rules), place),
        };
        let mut draft = Self {
            study,
            axes: Vec::new(),
            plots: None,
        };
        let mut given = Vec::new();
        for entry in entries {
            match (
                entry.key.as_str(),
                GROUPS.into_iter().find(|group| group.key == entry.key),
            ) {
                ("name", _) => {}
                ("plots", _) => draft.plots = Some(entry.clone()),
                (_, Some(group)) => draft.read_group(group, entry, rosters, rules)?,
                _ => {
                    let field = draft.read_key(entry, rules)?;
                    if given.contains(&field) {
                        return Err(entry.place.error(format!(
                            "{} is given twice; keep one",
                            draft.study.fields[field].name()
                        )));
                    }
                    given.push(field);
                }
            }
        }
        Ok(draft)
    }

    fn read_group(
        &mut self,
        group: Group,
        entry: &Entry,
        rosters: &mut Rosters,
        rules: &Rules,
    ) -> Result<()> {
        let pending = match rosters.open(entry, || group.vocabulary(self.study.kind, rules))? {
            Some(roster) if roster.rows == 0 => {
                return Err(roster
                    .place(0)
                    .error(format!("there are no {} below this header", group.key)));
            }
            Some(roster) => Pending::Roster(group, roster),
            None => Pending::Ready(Axis::Rows(
                group,
                group.inline(&entry.node, &mut self.study, rules)?,
            )),
        };
        self.axes.push((entry.place.clone(), pending));
        Ok(())
    }

    fn read_key(&mut self, entry: &Entry, rules: &Rules) -> Result<usize> {
        let Some((field, form)) = self.study.field(&entry.key, &entry.place, rules)? else {
            return Err(self.unknown(entry, rules));
        };
        let axis = self.study.read_values(field, form, entry)?;
        self.axes
            .extend(axis.map(|axis| (entry.place.clone(), Pending::Ready(axis))));
        Ok(field)
    }

    fn unknown(&self, entry: &Entry, rules: &Rules) -> Error {
        let names = || {
            Field::names(&entry.key, self.study.kind, rules)
                .into_iter()
                .chain(OWN_KEYS.map(str::to_owned))
        };
        settings::out_of_place(entry, rules).unwrap_or_else(|| entry.unknown(names()))
    }

    pub fn setups(&self) -> u128 {
        let length = |pending: &Pending| match pending {
            Pending::Ready(axis) => axis.len(),
            Pending::Roster(_, roster) => roster.rows,
        };
        self.axes.iter().fold(1, |setups, (_, pending)| {
            setups.saturating_mul(length(pending) as u128)
        })
    }

    /// Refuses a scenario of too many setups, at the study that is largest.
    pub fn check_size(drafts: &[Self]) -> Result<()> {
        let setups = drafts
            .iter()
            .fold(0_u128, |sum, draft| sum.saturating_add(draft.setups()));
        match drafts.iter().max_by_key(|draft| draft.setups()) {
            Some(largest) if setups > MOST_SETUPS as u128 => {
                Err(Error::past_limit("setups", setups, MOST_SETUPS as u128)
                    .at(&largest.study.place))
            }
            _ => Ok(()),
        }
    }

    /// The study, and its plots if it chooses them.
    pub fn finish(self, name: String, rules: &Rules) -> Result<(Study, Option<Vec<PlotChoice>>)> {
        let mut study = self.study;
        study.name = name;
        for (place, pending) in self.axes {
            let mut axis = match pending {
                Pending::Ready(axis) => axis,
                Pending::Roster(group, roster) => {
                    Axis::Rows(group, group.roster(&roster, &mut study, rules)?)
                }
            };
            if let Axis::Rows(_, rows) = &mut axis {
                NamedRow::tell_apart(rows);
            }
            for field in (0..study.fields.len()).filter(|&field| axis.sets(field)) {
                if let Some(earlier) = study.axes.iter().find(|earlier| earlier.sets(field)) {
                    let role = |axis: &Axis| match axis {
                        Axis::Sweep(..) => "swept".to_owned(),
                        Axis::Rows(group, _) => format!("set by the {}", group.key),
                    };
                    let key = study.fields[field].name();
                    return Err(place.error(format!(
                        "{key} is both {} and {}; keep it in one place",
                        role(earlier),
                        role(&axis)
                    )));
                }
            }
            study.axes.push(axis);
        }
        study.check(rules)?;
        let plots = self
            .plots
            .map(|entry| PlotChoice::read_all(&entry.node, &study, rules))
            .transpose()?;
        Ok((study, plots))
    }
}
