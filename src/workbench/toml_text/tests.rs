//! Edits of texts as people write them.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::TomlText;
use crate::error::Result;
use crate::testing::seeded;
use crate::workbench::outline::Outline;
use crate::workbench::path::{PathStep, path_key, with_index, with_key};
use crate::workbench::typed_value::{Shape, value};

const TEXT: &str = "\
# Ours
title = 'T'

[[training]]   # Torg
Training-Value = 9  # low
teachers = [
  { label = 'a' }, # first
  { label = 'b' }, # second
]

[[target]]
where = { committed = true }
";

fn path(text: &str) -> Vec<PathStep> {
    let step = |step: &str| {
        step.parse()
            .map_or_else(|_| PathStep::Key(step.to_owned()), PathStep::Index)
    };
    text.split(' ').map(step).collect()
}

fn edited(text: &str, edit: impl Fn(&mut TomlText) -> Result<()>) -> String {
    let mut text = TomlText::parse(text).unwrap();
    edit(&mut text).unwrap();
    text.finish().unwrap()
}

fn with(text: &str, at: &str, typed: &str) -> String {
    edited(text, |text| text.set(&path(at), value(typed, Shape::Many)?))
}

fn without(text: &str, at: &str) -> String {
    edited(text, |text| text.remove(&path(at)))
}

fn with_one_more(text: &str, list: &str) -> String {
    edited(text, |text| text.add(&path(list)).map(drop))
}

#[test]
fn an_edit_changes_its_own_part_and_nothing_else() {
    for (after, old, new) in [
        (
            with(TEXT, "training 0 training_value", "8, 10..12"),
            "= 9",
            "= [8, \"10..12\"]",
        ),
        (
            with(TEXT, "training 0 teachers 1 house.manual", "true"),
            "'b' }",
            "'b', house.manual = true }",
        ),
        (
            with(TEXT, "target 0 where.committed", ""),
            "where = { committed = true }\n",
            "",
        ),
        (
            with(TEXT, "target 0 minus.length", "1w"),
            "true }\n",
            "true }\nminus = { length = \"1w\" }\n",
        ),
        (with(TEXT, "title", ""), "title = 'T'\n", ""),
        (with(TEXT, "title", "T"), "", ""),
        (
            without(TEXT, "training 0 teachers 0"),
            "  { label = 'a' }, # first\n",
            "",
        ),
        (
            without(TEXT, "training 0 teachers 1"),
            "  { label = 'b' }, # second\n",
            "",
        ),
        (
            with_one_more(TEXT, "training 0 teachers"),
            "# second\n",
            "# second\n  {},\n",
        ),
        (
            with_one_more(TEXT, "target"),
            "true }\n",
            "true }\n\n[[target]]\n",
        ),
    ] {
        assert_eq!(after, TEXT.replace(old, new));
    }
}

#[test]
fn comments_on_lines_of_their_own_outlive_their_neighbours() {
    let text = "[[training]]\nteachers = [\n  # ours\n  { label = 'a' }, { label = 'b' },\n  # more?\n]\n\n\
                # Goals\n[[target]]\nmin = 1\n\n[[target]]\nmin = 2\n";
    for (at, gone) in [
        ("training 0 teachers 0", "{ label = 'a' }, "),
        ("training 0 teachers 1", " { label = 'b' },"),
        ("target 0", "[[target]]\nmin = 1\n"),
        ("target 1", "\n[[target]]\nmin = 2\n"),
    ] {
        assert_eq!(without(text, at), text.replace(gone, ""));
    }
}

#[test]
fn a_list_of_several_lines_changes_item_by_item() {
    let text = "a = [ # days\r\n  1, # one\r\n  2, # two\r\n  3 # three\r\n]\r\n";
    for (typed, old, new) in [
        ("1, 5, 3", "2,", "5,"),
        ("1, 3", "  2, # two\r\n", ""),
        ("1, 2", "2, # two\r\n  3 # three", "2 # two"),
        ("0, 1, 2, 3", "1,", "0, 1,"),
        ("1, 7, 8, 2, 3", "# one\r\n", "# one\r\n  7,\r\n  8,\r\n"),
        ("1, 2, 3, 4", "3 # three", "3, # three\r\n  4"),
    ] {
        assert_eq!(with(text, "a", typed), text.replace(old, new), "{typed}");
    }
}

#[test]
fn a_rule_is_found_or_placed_however_the_file_is_written() {
    for (before, after) in [
        ("chart.base = 8 # x\n", "chart.base = 7 # x\n"),
        ("\"chart.base\" = 8\n", "\"chart.base\" = 7\n"),
        ("[Chart]\nbase=8\n", "[Chart]\nbase=7\n"),
        ("# Ours", "# Ours\nchart.base = 7\n"),
        (
            "Chart.barred = 1\ndice.sides = 6",
            "Chart.barred = 1\nChart.base = 7\ndice.sides = 6",
        ),
        (
            "# Ours\n\n# Dice\n[dice]\n",
            "# Ours\n\nchart.base = 7\n\n# Dice\n[dice]\n",
        ),
        (
            "[chart.house]\nx = 1\n",
            "chart.base = 7\n\n[chart.house]\nx = 1\n",
        ),
    ] {
        assert_eq!(with(before, "chart.base", "7"), after);
    }
}

#[test]
fn a_roster_gets_settings_and_takes_the_place_of_rows() {
    let named = "[[training]]\nteachers = 'a.csv' # ours\n";
    assert_eq!(
        with(named, "training 0 teachers.columns.skill", "note"),
        named.replace(
            "'a.csv'",
            "{ file = 'a.csv', columns = { skill = \"note\" } }"
        )
    );
    let rows = "[[training]]\n\n[[training.teachers]]\nlabel = 'a'\n\n[[training.teachers]]\n\n[[training]]\n";
    assert_eq!(
        with(rows, "training 0 teachers", "a.csv"),
        "[[training]]\nteachers = \"a.csv\"\n\n[[training]]\n"
    );
}

/// How a hand-written file is laid out. Its comments are numbered, so that each can be looked for.
#[derive(Debug, Clone)]
struct Hand {
    line_break: &'static str,
    equals: &'static str,
    /// For each line in turn: whether it ends in a comment, and whether one stands above it.
    comments: Vec<(bool, bool)>,
    rows: RowStyle,
    filter: &'static str,
    has_last_break: bool,
}

#[derive(Debug, Clone, Copy)]
enum RowStyle {
    OneLine,
    LineEach,
    Headings,
}

prop_compose! {
    fn any_hand()(
        line_break in select(&["\n", "\r\n"][..]),
        equals in select(&[" = ", "=", "\t =  "][..]),
        comments in prop::collection::vec(any::<(bool, bool)>(), 7),
        rows in select(&[RowStyle::OneLine, RowStyle::LineEach, RowStyle::Headings][..]),
        filter in select(&[
            "where = { modifier = 1, committed = true }",
            "where.modifier = 1\nmax = 1\nwhere.committed = true",
            "[target.where]\nmodifier = 1\ncommitted = true",
        ][..]),
        has_last_break: bool,
    ) -> Hand {
        Hand { line_break, equals, comments, rows, filter, has_last_break }
    }
}

impl Hand {
    fn text(&self) -> String {
        let rows = match self.rows {
            RowStyle::OneLine => "teachers = [{label = 'a', weight = 2}, { label = \"b\" }]",
            RowStyle::LineEach => {
                "teachers = [\n\t{ label = 'a', weight = 2 },\n\t{label = \"b\"}\n]"
            }
            RowStyle::Headings => {
                "[[training.teachers]]\nlabel = 'a'\nweight = 2\n[[training.teachers]]\n  label = \"b\""
            }
        };
        let plain = format!(
            "rules.chart.base = 9\ntitle = 'T'\nrules.dice.sides = 12\n\"rules\".chart.barred = 3\n\
             [[training]]\nchart.committed = -2\nModifier = [\n  1,\n  2,\n]\nchart.one_add = 1\n{rows}\n\n\
             [[lessons]]\n[[training]]\nlength = '1w'\n{rows}\n[[target]]\nmin = 0.5\n{}",
            self.filter
        );
        let mut text = String::new();
        let comments = self.comments.iter().cycle();
        for (number, (line, &(after, above))) in plain.lines().zip(comments).enumerate() {
            if above {
                text += &format!("# above {number}, [x] = 'é'\n");
            }
            text += &line.replace(" = ", self.equals);
            text += &if after {
                format!("  # after {number}.\n")
            } else {
                "\n".to_owned()
            };
        }
        if !self.has_last_break {
            text.pop();
        }
        text.replace('\n', self.line_break)
    }
}

/// What `before` has in place of what `after` has, between the bytes that they start and end with alike.
fn difference<'a>(before: &'a str, after: &'a str) -> (&'a str, &'a str) {
    let alike = |pair: &(u8, u8)| pair.0 == pair.1;
    let start = before.bytes().zip(after.bytes()).take_while(alike).count();
    let start = before.floor_char_boundary(start);
    let (before, after) = (&before[start..], &after[start..]);
    let end = before
        .bytes()
        .rev()
        .zip(after.bytes().rev())
        .take_while(alike)
        .count();
    let end = before.len() - before.ceil_char_boundary(before.len() - end);
    (&before[..before.len() - end], &after[..after.len() - end])
}

fn assert_keeps_line_breaks(hand: &Hand, text: &str) {
    assert!(
        !text.replace(hand.line_break, "").contains(['\r', '\n']),
        "{text:?}"
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_new_value_changes_no_other_byte(hand in any_hand(), which: Index) {
        let before = hand.text();
        let mut values = Outline::of(&before).unwrap().values;
        let (key, old) = values.get_index_mut(which.index(values.len())).unwrap();
        let path: Vec<PathStep> = serde_json::from_str(key).unwrap();
        let (typed, written) = if old == "1, 2" { ("1, 777", "777") } else { ("777", "777") };
        *old = typed.to_owned();

        let after = edited(&before, |text| text.set(&path, value(typed, Shape::Many)?));
        let (gone, come) = difference(&before, &after);
        prop_assert_eq!(come, written);
        prop_assert!(!gone.contains([' ', '#', '\n', ',', '=']), "{}", gone);
        prop_assert_eq!(Outline::of(&after).unwrap().values, values);
    }

    #[test]
    fn a_new_key_is_only_put_in(
        hand in any_hand(),
        at in select(&[
            "seed", "rules.chart.penalty", "rules.cost.foreign_factor", "training 0 fee", "training 1 chart.base",
            "training 0 teachers 1 weight", "training 1 teachers 0 house.manual", "lessons 0 teaching",
            "target 0 where.length", "target 0 against.where.length", "target 0 name",
        ][..]),
    ) {
        let before = hand.text();
        let after = with(&before, at, "777");
        let mut values = Outline::of(&before).unwrap().values;
        values.insert(path_key(&path(at)), "777".to_owned());
        prop_assert_eq!(Outline::of(&after).unwrap().values, values);
        prop_assert_eq!(difference(&before, &after).0, "");
        assert_keeps_line_breaks(&hand, &after);
    }

    #[test]
    fn a_removed_key_takes_nothing_else(hand in any_hand(), which: Index) {
        let before = hand.text();
        let mut values = Outline::of(&before).unwrap().values;
        let (key, old) = values.shift_remove_index(which.index(values.len())).unwrap();
        let path: Vec<PathStep> = serde_json::from_str(&key).unwrap();
        let after = edited(&before, |text| text.remove(&path));
        prop_assert_eq!(Outline::of(&after).unwrap().values, values);
        let (gone, come) = difference(&before, &after);
        prop_assert_eq!(come, "");
        prop_assert!(old == "1, 2" || gone.matches('\n').count() <= 1, "{}", gone);
    }

    #[test]
    fn a_row_that_is_added_and_removed_leaves_the_text_as_it_was(
        hand in any_hand(),
        list in select(&["training 0 teachers", "training 1 teachers", "lessons 0 students", "target", "practice"][..]),
    ) {
        let before = hand.text();
        let mut text = TomlText::parse(&before).unwrap();
        let row = with_index(&path(list), text.add(&path(list)).unwrap());
        text.set(&with_key(&row, "name"), Some("new".into())).unwrap();
        let with_row = text.finish().unwrap();
        let mut values = Outline::of(&before).unwrap().values;
        values.insert(path_key(&with_key(&row, "name")), "new".to_owned());
        prop_assert_eq!(Outline::of(&with_row).unwrap().values, values);
        assert_keeps_line_breaks(&hand, &with_row);
        let after = edited(&with_row, |text| text.remove(&row));
        prop_assert_eq!(after.trim_end(), before.trim_end());
    }
}
