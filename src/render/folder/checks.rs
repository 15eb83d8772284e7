//! Refusing to write where something would be lost.

use std::collections::HashSet;
use std::path::Path;

use super::{Folder, is_same_file};
use crate::error::{Error, Result};
use crate::render::route::RouteEnd;
use crate::render::swap::stamp;

impl Folder {
    /// Refuses to replace the results of another scenario, while that one is still there.
    pub fn check_same_scenario(&self) -> Result<()> {
        let Some(earlier) = &self.earlier.scenario else {
            return Ok(());
        };
        if self.scenario.as_ref() == Some(earlier) || self.leaving().is_empty() {
            return Ok(());
        }
        let other = match earlier.follow(&self.path) {
            RouteEnd::Gone => return Ok(()),
            RouteEnd::Unknown => "another scenario".to_owned(),
            RouteEnd::File(path) => {
                let here = Path::new(".").canonicalize().unwrap_or_default();
                let shown = path.strip_prefix(here).unwrap_or(&path);
                shown.display().to_string()
            }
        };
        Err(Error::input(format!(
            "{} holds the results of {other}; choose another folder with --out, \
             or name this one with --out to replace them",
            self.path.display()
        )))
    }

    fn is_input(&self, name: &str) -> bool {
        let path = self.path.join(name);
        self.inputs.iter().any(|input| is_same_file(input, &path))
    }

    fn refusal(&self, name: &str, why: &str) -> Error {
        Error::input(format!(
            "{} {why}; move it, or choose another folder with --out",
            self.path.join(name).display()
        ))
    }

    /// The name on the earlier list for the file at `name`. On a disk that ignores case, `A.csv` is `a.csv`.
    fn listed_as(&self, name: &str) -> Option<&String> {
        if let Some((listed, _)) = self.earlier.files.get_key_value(name) {
            return Some(listed);
        }
        let path = self.path.join(name);
        let mut listed = self.earlier.files.keys();
        listed.find(|listed| is_same_file(&self.path.join(listed), &path))
    }

    /// Refuses a name whose file could not be replaced without loss.
    pub fn check(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        let Some(now) = stamp(&path) else {
            return Ok(());
        };
        let earlier_name = self.listed_as(name).filter(|_| !path.is_dir());
        let why = if self.is_input(name) {
            "is one of this command's own inputs".to_owned()
        } else if let Some(earlier_name) = earlier_name {
            if self.earlier_stamps[earlier_name] == Some(now) {
                return Ok(());
            }
            "was changed while this command ran".to_owned()
        } else {
            format!("was not written by tutelage {}", self.command)
        };
        Err(self.refusal(name, &format!("{why}, and would be replaced")))
    }

    /// Refuses, before any work, names that cannot all be written.
    pub fn check_all(&self, names: &[String]) -> Result<()> {
        let mut seen = HashSet::new();
        for name in names {
            self.check(name)?;
            let lower_case = name.to_lowercase();
            if self.taken.contains(&lower_case) || !seen.insert(lower_case) {
                return Err(Error::input(format!(
                    "two of the results would be called {name}; give the study another name"
                )));
            }
        }
        Ok(())
    }

    /// The earlier files that this run replaces or removes.
    pub(super) fn leaving(&self) -> Vec<&str> {
        let names = self.earlier.files.keys().map(String::as_str);
        names
            .filter(|name| !self.reused.contains_key(*name) && self.check(name).is_ok())
            .filter(|name| stamp(&self.path.join(name)).is_some())
            .collect()
    }

    /// Refuses to go on if someone has saved one of this run's files since it began.
    pub(super) fn check_unchanged(&self) -> Result<()> {
        for name in &self.written {
            self.check(name)?;
        }
        for (name, then) in &self.reused {
            if stamp(&self.path.join(name)) != *then {
                let why = "was changed while this command ran, so the results would not match it";
                return Err(self.refusal(name, why));
            }
        }
        Ok(())
    }
}
