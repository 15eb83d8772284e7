//! The keys that a roster of teachers, students or cases can have in one study.

use super::field::{Case, Field};
use super::group::{CASES, Group, TEACHERS};
use super::roster::{BareRows, Cells, LABEL, Need, RosterKey, Vocabulary, WEIGHT};
use super::sweepable::Sweepable;
use crate::input::form::{Form, Value};
use crate::learning::setup::StudyKind;

/// The keys that say how good a teacher is. A default for one of them would be a guess.
const RATINGS: [(&str, Need); 3] = [
    ("training_value", Need::Always),
    ("teacher_level", Need::IfAnyNumbers),
    ("teaching", Need::IfAnyNumbers),
];

impl Group {
    /// For a study whose single values make the `usual` setup, and that `sets` some keys in any way.
    pub(super) fn vocabulary(self, usual: &Case<'_>, sets: impl Fn(&str) -> bool) -> Vocabulary {
        let kind = usual.setup.kind();
        let rules = &*usual.rules;
        let mut keys = vec![
            RosterKey::new(LABEL, Cells::Label),
            RosterKey::new(WEIGHT, Cells::Number),
        ];
        keys[1].blank_gives = Some("1".to_owned());

        for field in kind
            .usual_fields(rules)
            .into_iter()
            .chain(Field::of_rules(rules))
        {
            let mut key = RosterKey::new(field.name(), Cells::of(field.form()));
            key.blank_gives = unless_nothing(field.form(), field.get(usual));
            if self == TEACHERS {
                let rating = RATINGS
                    .iter()
                    .find(|(name, _)| *name == key.name && !sets(name));
                key.need = rating.map_or(Need::Optional, |&(_, need)| need);
                if kind.has_teacher_level() && key.name == "level" {
                    key.mistaken_for = Some("teacher_level");
                }
            }
            // A length has a second name, under which it needs no unit.
            let second_name = Some(field.column()).filter(|column| *column != key.name);
            let second = second_name.map(|name| RosterKey {
                name,
                ..key.clone()
            });
            keys.push(key);
            keys.extend(second);
        }
        let mut vocabulary = Vocabulary::new(self.noun, keys);
        vocabulary.is_in_study = true;
        if self == CASES {
            vocabulary.bare_rows = BareRows::ReadAmongGaps;
        }
        vocabulary.takes_house = kind == StudyKind::Training;
        vocabulary
    }
}

/// A `value` in words, unless it is the nothing of its `form`, or the form has no nothing.
fn unless_nothing(form: Form, value: Value) -> Option<String> {
    let nothing = match form {
        Form::Flag => Value::Flag(false),
        Form::Fraction => Value::Eighths(0),
        _ => form.value(0.0).ok()?,
    };
    let said = form.say(value);
    (value != nothing && said != "none").then_some(said)
}
