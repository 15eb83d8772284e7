//! The columns of a log.

use crate::input::form::Form;
use crate::scenario::roster::{BareRows, Cells, RosterKey, Vocabulary};

pub const ADVENTURE: &str = "adventure";
pub const CHARACTER: &str = "character";
pub const AWARD: &str = "award";
pub const SKILL: &str = "skill";
pub const LEARNED: &str = "learned";
pub const PAID: &str = "paid";
pub const TEACHER: &str = "teacher";
pub const LENGTH: &str = "length";
pub const COMMITTED: &str = "committed";

/// In the order of a new log's header.
pub const ALL: [&str; 9] = [
    ADVENTURE, CHARACTER, AWARD, SKILL, LEARNED, PAID, TEACHER, LENGTH, COMMITTED,
];
/// These change no figure, and are not checked.
pub const FOR_THE_RECORD: [&str; 3] = [TEACHER, LENGTH, COMMITTED];

/// Up to the most that a campaign's dice can award.
pub const AWARD_FORM: Form = Form::Whole(0, 2000);

/// The character is no roster's label: they have many rows, and none is a sum of the others, even
/// that of someone called "Mean Joe". But it comes first, so that a column headed "Name" gives it.
pub fn vocabulary() -> Vocabulary {
    // A name is taken as it stands, since a skill may be called "NA" or "1.500".
    let name = |key| RosterKey::new(key, Cells::Label);
    let number = |key| RosterKey::new(key, Cells::Number);
    let with_alias = |key, alias| RosterKey {
        alias: Some(alias),
        ..key
    };
    let mut keys = vec![
        name(CHARACTER),
        number(ADVENTURE),
        with_alias(number(AWARD), "awards"),
        with_alias(name(SKILL), "skills"),
        with_alias(RosterKey::new(LEARNED, Cells::Flag), "learnt"),
        number(PAID),
    ];
    keys.extend(FOR_THE_RECORD.map(name));
    let mut vocabulary = Vocabulary::new("log entry", keys);
    vocabulary.bare_rows = BareRows::Read;
    vocabulary
}
