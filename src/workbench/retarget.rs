//! Keeping each target on its study while the forms rename, add and remove studies.

use super::edit::{PathStep, TomlText};
use super::outline::{Outline, key_of};
use crate::error::Result;
use crate::input::name;

/// The text `after` an edit at `path`, with its targets about the studies that they were about `before`.
pub fn retarget(before: &str, after: String, path: &[PathStep]) -> Result<String> {
    let (Ok(old), Ok(new)) = (Outline::of(before), Outline::of(&after)) else {
        return Ok(after);
    };
    if old.studies == new.studies {
        return Ok(after);
    }
    let is_added = |own: &[PathStep]| old.studies.iter().all(|(path, _)| path != own);
    let kept = old.studies.iter().filter(|(own, _)| own != path);
    let now = new.studies.iter().filter(|(own, _)| !is_added(own));
    let names: Vec<(&str, &str)> = kept.zip(now).map(|(old, new)| (&*old.1, &*new.1)).collect();
    let mut text = TomlText::parse(&after)?;
    let targets = new
        .tables
        .iter()
        .filter(|table| table["path"][0] == "target")
        .count();
    for (target, key) in (0..targets).flat_map(|own| [(own, "study"), (own, "against.study")]) {
        let path = [
            PathStep::Key("target".to_owned()),
            PathStep::Index(target),
            PathStep::Key(key.to_owned()),
        ];
        let name = match new.values.get(&key_of(&path)).and_then(|own| own.as_str()) {
            Some(named) => names
                .iter()
                .find(|(old, new)| old != new && name::normal(old) == name::normal(named)),
            // A lone study needed no naming.
            None => names
                .first()
                .filter(|_| key == "study" && old.studies.len() == 1 && new.studies.len() > 1),
        };
        if let Some(&(_, name)) = name {
            text.set(&path, Some(name.into()))?;
        }
    }
    Ok(text.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_stays_with_its_study() {
        let key = PathStep::Key("training".to_owned());
        for (before, after, path, study) in [
            (
                "[[training]]\n",
                "[[training]]\nname = 'Ours'\n",
                vec![],
                ("training", "Ours"),
            ),
            (
                "[[training]]\n[[training]]\n",
                "[[training]]\n",
                vec![key.clone(), PathStep::Index(0)],
                ("training-2", "training"),
            ),
            (
                "[[campaign]]\n",
                "[[campaign]]\n[[training]]\n",
                vec![key],
                ("", "campaign"),
            ),
        ] {
            let with = |tables: &str, study: &str| match study {
                "" => format!("{tables}[[target]]\n"),
                _ => format!("{tables}[[target]]\nstudy = \"{study}\"\n"),
            };
            let text = retarget(&with(before, study.0), with(after, study.0), &path);
            assert_eq!(text.unwrap(), with(after, study.1));
        }
    }
}
