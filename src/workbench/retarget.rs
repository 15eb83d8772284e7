//! Keeping each target on its study while the forms rename, add and remove studies.

use super::outline::Outline;
use super::path::{PathStep, with_key};
use super::toml_text::TomlText;
use crate::error::Result;
use crate::input::name;

/// A study that is there before an edit and after it. One with no name of its own is named by its position.
struct KeptStudy<'a> {
    old_name: &'a str,
    new_name: &'a str,
}

/// The text `after` an edit at `path`, with its targets about the studies that they were about `before`.
pub fn retarget(before: &str, after: String, path: &[PathStep]) -> Result<String> {
    let (Ok(old), Ok(new)) = (Outline::of(before), Outline::of(&after)) else {
        return Ok(after);
    };
    if old.studies == new.studies {
        return Ok(after);
    }
    let kept = kept_studies(&old, &new, path);
    let is_no_longer_alone = old.studies.len() == 1 && new.studies.len() > 1;

    let mut text = TomlText::parse(&after)?;
    for target in new.targets() {
        for key in ["study", "against.study"] {
            let path = with_key(&target.path, key);
            let study = match new.value(&path) {
                Some(named) => kept.iter().find(|study| {
                    study.old_name != study.new_name
                        && name::normal(study.old_name) == name::normal(named)
                }),
                // A lone study needed no naming.
                None if key == "study" && is_no_longer_alone => kept.first(),
                None => None,
            };
            if let Some(study) = study {
                text.set(&path, Some(study.new_name.into()))?;
            }
        }
    }
    text.finish()
}

/// Without the study that was removed at `edited`, and any that was added, the rest pair off in order.
fn kept_studies<'a>(old: &'a Outline, new: &'a Outline, edited: &[PathStep]) -> Vec<KeptStudy<'a>> {
    let was_there = |path: &[PathStep]| old.studies.iter().any(|study| study.path == path);
    let before = old.studies.iter().filter(|study| study.path != edited);
    let after = new.studies.iter().filter(|study| was_there(&study.path));
    before
        .zip(after)
        .map(|(before, after)| KeptStudy {
            old_name: &before.name,
            new_name: &after.name,
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workbench::path::with_index;

    const TRAINING: &str = "[[training]]\n";

    fn with_target(tables: &str, study: &str) -> String {
        format!("{tables}[[target]]\nstudy = \"{study}\"\n")
    }

    #[test]
    fn a_target_follows_its_study_to_a_new_name() {
        let renamed = "[[training]]\nname = 'Ours'\n";
        let before = with_target(TRAINING, "training");
        let text = retarget(&before, with_target(renamed, "training"), &[]);
        assert_eq!(text.unwrap(), with_target(renamed, "Ours"));
    }

    #[test]
    fn a_target_follows_its_study_when_an_earlier_one_is_removed() {
        let before = with_target(&TRAINING.repeat(2), "training-2");
        let removed = with_index(&with_key(&[], "training"), 0);
        let text = retarget(&before, with_target(TRAINING, "training-2"), &removed);
        assert_eq!(text.unwrap(), with_target(TRAINING, "training"));
    }

    #[test]
    fn a_target_names_its_study_once_there_is_a_second() {
        let both = "[[campaign]]\n[[training]]\n";
        let after = format!("{both}[[target]]\n");
        let text = retarget(
            "[[campaign]]\n[[target]]\n",
            after,
            &with_key(&[], "training"),
        );
        assert_eq!(text.unwrap(), with_target(both, "campaign"));
    }
}
