//! An entry of `knows` or `teaches`: a skill's label, which may end in its adds.

use super::Campaign;
use crate::error::Result;
use crate::input::form::{Form, MOST};
use crate::input::name;

/// A skill that somebody has.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct KnownSkill {
    /// Its position among the campaign's skills.
    pub skill: usize,
    /// None where the entry gives none, so that the row's `teacher_adds` counts.
    pub adds: Option<i32>,
}

impl KnownSkill {
    /// The entry that is read back as this, in a campaign whose skills have these `labels`.
    pub fn entry<T: AsRef<str>>(self, labels: &[T]) -> String {
        let label = labels[self.skill].as_ref();
        let Some(adds) = self.adds else {
            return label.to_owned();
        };
        // Beside a skill called "sword +1", one add in "sword" is written "sword +01".
        let mut digits = adds.to_string();
        while name::position(&format!("{label} +{digits}"), labels).is_some() {
            digits.insert(0, '0');
        }
        format!("{label} +{digits}")
    }
}

impl Campaign {
    /// Reads "stealth" or "stealth +2". A skill whose own label ends that way is matched first.
    pub(crate) fn known_skill(&self, entry: &str) -> Result<KnownSkill> {
        let labels = self.skills.iter().map(|skill| &skill.label);
        let is_label = name::position(entry, labels).is_some();
        let with_adds = entry
            .rsplit_once('+')
            .and_then(|(label, adds)| Some((label, adds.trim().parse::<u32>().ok()?)));
        let Some((label, adds)) = with_adds.filter(|_| !is_label) else {
            let skill = self.skill(entry)?;
            return Ok(KnownSkill { skill, adds: None });
        };
        let skill = self.skill(label.trim_end())?;
        Form::Whole(1, MOST)
            .value(adds.into())
            .map_err(|error| error.about(format!("the adds in {}", label.trim_end())))?;
        Ok(KnownSkill {
            skill,
            adds: Some(adds as i32),
        })
    }

    /// The entry of a [checked](Self::check) list that is about this `skill`.
    pub(crate) fn entry_for(&self, skill: usize, entries: &[String]) -> Option<KnownSkill> {
        entries
            .iter()
            .filter_map(|entry| self.known_skill(entry).ok())
            .find(|known| known.skill == skill)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::cast::Skill;

    fn read(entry: &str) -> Result<KnownSkill> {
        let campaign = Campaign {
            skills: ["stealth", "sword", "sword +1"].map(Skill::new).into(),
            ..Campaign::default()
        };
        campaign.known_skill(entry)
    }

    #[test]
    fn an_entry_may_end_in_its_adds_unless_a_label_does() {
        let known = |skill, adds| KnownSkill { skill, adds };
        assert_eq!(read("Stealth").unwrap(), known(0, None));
        assert_eq!(read("stealth +3").unwrap(), known(0, Some(3)));
        assert_eq!(read("stealth+ 1").unwrap(), known(0, Some(1)));
        assert_eq!(read("sword +1").unwrap(), known(2, None));
        assert_eq!(read("sword +2").unwrap(), known(1, Some(2)));
        assert_eq!(read("sword +1 +2").unwrap(), known(2, Some(2)));
    }

    #[test]
    fn no_adds_at_all_and_an_unknown_skill_are_refused() {
        let message = |entry| read(entry).unwrap_err().to_string();
        assert!(message("stealth +0").contains("the adds in stealth"));
        assert!(message("stelth +2").contains("stealth"));
    }
}
