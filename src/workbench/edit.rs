//! Changing one thing in a TOML text, and leaving its comments and its order alone.
//!
//! `toml_edit` keeps the spaces and comments before a key, a table or a row as that item's *prefix*,
//! and those after a list's last row as the list's *trailing* text. So whatever removes an item hands
//! on the comments that were not about it alone.

use toml_edit::{
    Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value,
};

use super::path::{PathStep, with_key};
use crate::error::{Error, Result, Source};
use crate::input::name;
use crate::input::tree::Node;
use crate::scenario;

/// Tables that read best on one line. The others that a dotted key needs stay dotted.
const INLINE: [&str; 4] = ["where", "minus", "against", "columns"];
/// Of a dotted key. One with more is written whole, and then refused as unknown.
const MOST_PARTS: usize = 12;

pub struct TomlText(DocumentMut);

/// Where a value stands, or would stand.
struct Slot<'a> {
    table: &'a mut dyn TableLike,
    /// As the text spells it.
    key: String,
}

fn unexpected_layout() -> Error {
    Error::input("that part of the text is not laid out as a form expects; change it in the text")
}

/// The key as the table spells it, if it is there: `Training-Value` for `training_value`.
fn spelling_in(table: &dyn TableLike, key: &str) -> Option<String> {
    let mut keys = table.iter().map(|(written, _)| written);
    let written = keys.find(|written| name::normal(written) == name::normal(key))?;
    Some(written.to_owned())
}

fn append(table: &mut dyn TableLike, key: &str, item: Item) {
    // In braces, the space before the closing one belongs to the last value, and has to go.
    if let Some((_, Item::Value(last))) = table.iter_mut().last()
        && text_of(last.decor().suffix()) == " "
    {
        last.decor_mut().set_suffix("");
    }
    table.insert(key, item);
}

/// An empty table for a part of a dotted key: a `[section]` at the top of the text, and otherwise
/// braces or more dots.
fn new_table(key: &str, is_top: bool) -> Item {
    if is_top {
        let mut section = Table::new();
        section.set_implicit(true);
        return Item::Table(section);
    }
    let mut inline = InlineTable::new();
    inline.set_dotted(!INLINE.contains(&key));
    Item::Value(inline.into())
}

/// The slot of a dotted key's last part. The tables on the way are made if need be.
fn slot_of_key<'a>(table: &'a mut dyn TableLike, key: &str, is_top: bool) -> Result<Slot<'a>> {
    if let Some(key) = spelling_in(table, key) {
        return Ok(Slot { table, key });
    }
    let parts = key
        .split_once('.')
        .filter(|_| key.matches('.').count() < MOST_PARTS);
    let Some((first, rest)) = parts else {
        return Ok(Slot {
            table,
            key: key.to_owned(),
        });
    };
    let first = spelling_in(table, first).unwrap_or_else(|| first.to_owned());
    if !table.contains_key(&first) {
        append(table, &first, new_table(&first, is_top));
    }
    let item = table.get_mut(&first).ok_or_else(unexpected_layout)?;
    // A roster's name becomes a table once it has a sheet or columns.
    if let Some(file) = item.as_str() {
        *item = Item::Value(InlineTable::from_iter([("file", file)]).into());
    }
    let inner = item.as_table_like_mut().ok_or_else(unexpected_layout)?;
    slot_of_key(inner, rest, false)
}

/// A lone table counts as a list of one.
fn nth_table(item: &mut Item, index: usize) -> Option<&mut dyn TableLike> {
    match item {
        Item::ArrayOfTables(tables) => Some(tables.get_mut(index)?),
        Item::Value(Value::Array(rows)) => Some(rows.get_mut(index)?.as_inline_table_mut()?),
        lone => lone.as_table_like_mut().filter(|_| index == 0),
    }
}

/// A path is keys and positions in turn, from a key to a key.
fn slot_of_path<'a>(
    table: &'a mut dyn TableLike,
    path: &[PathStep],
    is_top: bool,
) -> Result<Slot<'a>> {
    match path {
        [PathStep::Key(key)] => slot_of_key(table, key, is_top),
        [PathStep::Key(key), PathStep::Index(index), rest @ ..] => {
            let Slot { table, key } = slot_of_key(table, key, is_top)?;
            let inner = table.get_mut(&key).and_then(|list| nth_table(list, *index));
            slot_of_path(inner.ok_or_else(unexpected_layout)?, rest, false)
        }
        _ => Err(unexpected_layout()),
    }
}

fn text_of(spacing: Option<&RawString>) -> &str {
    spacing.and_then(RawString::as_str).unwrap_or_default()
}

/// What stood `before` a row and `after` it, once it is gone. Only the comment on its own line goes with it.
fn closed_up(before: &str, after: &str) -> String {
    match after.find('\n') {
        Some(end) => before.trim_end().to_owned() + &after[end..],
        None => before.to_owned(),
    }
}

fn remove_row(rows: &mut Array, index: usize) {
    let row = rows.remove(index);
    let before = text_of(row.decor().prefix());
    match rows.get_mut(index).map(Value::decor_mut) {
        Some(next) => next.set_prefix(closed_up(before, text_of(next.prefix()))),
        None => rows.set_trailing(closed_up(before, text_of(Some(rows.trailing())))),
    }
}

/// On a line of its own, below any comment that ends the list.
fn add_row(rows: &mut Array) {
    let comment = text_of(Some(rows.trailing())).trim_end().to_owned();
    let row = Value::from(InlineTable::new());
    rows.push_formatted(row.decorated(format!("{comment}\n  "), ""));
    rows.set_trailing("\n");
    rows.set_trailing_comma(true);
}

impl TomlText {
    pub fn parse(text: &str) -> Result<Self> {
        // Our own reader words the errors, and has limits that `toml_edit` lacks.
        Node::read(&Source::new("the text", text), |_| Ok(()))
            .map_err(|error| error.about("mend the text before you use the forms"))?;
        text.parse().map(Self).map_err(|_| unexpected_layout())
    }

    fn slot(&mut self, path: &[PathStep]) -> Result<Slot<'_>> {
        slot_of_path(self.0.as_table_mut(), path, true)
    }

    /// With no `value`, the key is removed.
    pub fn set(&mut self, path: &[PathStep], value: Option<Value>) -> Result<()> {
        let Some(mut value) = value else {
            return self.remove(path);
        };
        let Slot { table, key } = self.slot(path)?;
        if let Some(Item::Value(old)) = table.get_mut(&key) {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        } else {
            value.decor_mut().clear();
            append(table, &key, Item::Value(value));
        }
        Ok(())
    }

    /// Adds a table or a row at the end of the list at `path`, and returns its position.
    pub fn add(&mut self, path: &[PathStep]) -> Result<usize> {
        let is_section =
            matches!(path, [PathStep::Key(key)] if scenario::tables().contains(&key.as_str()));
        let empty_list = if is_section {
            Item::ArrayOfTables(ArrayOfTables::new())
        } else {
            Item::Value(Array::new().into())
        };
        let Slot { table, key } = self.slot(path)?;
        if !table.contains_key(&key) {
            table.insert(&key, empty_list);
        }
        let list = table.get_mut(&key).ok_or_else(unexpected_layout)?;
        // A lone table becomes the first of a list.
        if let Item::Table(lone) = list {
            *list = Item::ArrayOfTables(ArrayOfTables::from_iter([lone.clone()]));
        } else if let Item::Value(Value::InlineTable(lone)) = list {
            *list = Item::Value(Array::from_iter([lone.clone()]).into());
        }
        match list {
            Item::ArrayOfTables(tables) => {
                tables.push(Table::new());
                Ok(tables.len() - 1)
            }
            Item::Value(Value::Array(rows)) => {
                add_row(rows);
                Ok(rows.len() - 1)
            }
            _ => Err(unexpected_layout()),
        }
    }

    /// Removes a key, a table or a row. With the last row goes the key of its list.
    pub fn remove(&mut self, path: &[PathStep]) -> Result<()> {
        let (path, index) = match path {
            [path @ .., PathStep::Index(index)] => (path, Some(*index)),
            path => (path, None),
        };
        let Slot { table, key } = self.slot(path)?;
        let above_key = table.key(&key).and_then(|key| key.leaf_decor().prefix());
        let mut above = text_of(above_key).to_owned();
        let mut table_position = None;
        match (table.get_mut(&key), index) {
            (Some(Item::ArrayOfTables(tables)), Some(index)) if index < tables.len() => {
                let removed = tables.remove(index);
                above = text_of(removed.decor().prefix()).to_owned();
                table_position = removed.position();
            }
            (Some(Item::Value(Value::Array(rows))), Some(index))
                if rows.len() > 1 && index < rows.len() =>
            {
                remove_row(rows, index);
                return Ok(());
            }
            _ => {
                table.remove(&key);
            }
        }

        // What stands at the very top is about the whole file.
        if path.len() == 1 && above.starts_with('#') {
            let before = text_of(self.0.decor().prefix()).to_owned();
            self.0.decor_mut().set_prefix(before + &above);
        } else if table_position.is_some() && above.contains('#') {
            self.hand_on_comment(&above, table_position);
        }
        self.remove_emptied_braces(path)
    }

    /// Removes `where = {}` once its last key, at `removed`, is gone, since a target refuses that.
    fn remove_emptied_braces(&mut self, removed: &[PathStep]) -> Result<()> {
        let [start @ .., PathStep::Key(dotted)] = removed else {
            return Ok(());
        };
        let Some((outer, _)) = dotted.rsplit_once('.') else {
            return Ok(());
        };
        let outer = with_key(start, outer);
        let Slot { table, key } = self.slot(&outer)?;
        let braces = table.get(&key).and_then(Item::as_inline_table);
        if braces.is_some_and(InlineTable::is_empty) {
            self.remove(&outer)?;
        }
        Ok(())
    }

    /// The comment above a table may head all that follows, so it goes to the next table after this `position`.
    fn hand_on_comment(&mut self, comment: &str, position: Option<isize>) {
        let mut tables = Vec::new();
        for (_, item) in self.0.iter_mut() {
            match item {
                Item::ArrayOfTables(list) => tables.extend(list.iter_mut()),
                Item::Table(table) => tables.push(table),
                _ => {}
            }
        }
        tables.retain(|table| table.position() > position);
        if let Some(next) = tables.into_iter().min_by_key(|table| table.position()) {
            let above = comment.to_owned() + text_of(next.decor().prefix());
            next.decor_mut().set_prefix(above);
        } else {
            let end = comment.to_owned() + text_of(Some(self.0.trailing()));
            self.0.set_trailing(end);
        }
    }

    pub fn finish(self) -> String {
        self.0.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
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
        text.split(' ')
            .map(|step| {
                step.parse()
                    .map_or_else(|_| PathStep::Key(step.to_owned()), PathStep::Index)
            })
            .collect()
    }

    fn edited(text: &str, edit: impl Fn(&mut TomlText) -> Result<()>) -> String {
        let mut text = TomlText::parse(text).unwrap();
        edit(&mut text).unwrap();
        text.finish()
    }

    fn without(text: &str, at: &str) -> String {
        edited(text, |text| text.remove(&path(at)))
    }

    fn with_a_teacher_more(text: &str) -> String {
        edited(text, |text| {
            text.add(&path("training 0 teachers")).map(drop)
        })
    }

    #[test]
    fn an_edit_changes_its_own_part_and_nothing_else() {
        let set = |at: &str, typed: &str| {
            edited(TEXT, |text| text.set(&path(at), value(typed, Shape::Many)))
        };
        assert_eq!(
            set("training 0 training_value", "8, 10..12"),
            TEXT.replace("= 9", "= [8, \"10..12\"]")
        );
        assert_eq!(
            set("training 0 teachers 1 house.manual", "true"),
            TEXT.replace("'b' }", "'b', house.manual = true }")
        );
        assert_eq!(
            set("target 0 where.committed", ""),
            TEXT.replace("where = { committed = true }\n", "")
        );
        assert_eq!(set("title", ""), TEXT.replace("title = 'T'\n", ""));
        assert_eq!(
            without(TEXT, "training 0 teachers 0"),
            TEXT.replace("  { label = 'a' }, # first\n", "")
        );
        assert_eq!(
            without(TEXT, "training 0 teachers 1"),
            TEXT.replace("  { label = 'b' }, # second\n", "")
        );
        assert_eq!(
            with_a_teacher_more(TEXT),
            TEXT.replace("# second\n", "# second\n  {},\n")
        );
    }

    #[test]
    fn comments_on_lines_of_their_own_outlive_their_neighbours() {
        let text = "\
[[training]]
teachers = [
  # ours
  { label = 'a' }, { label = 'b' },
  # more?
]

# Goals
[[target]]
min = 1

[[target]]
min = 2
";
        assert_eq!(
            without(text, "training 0 teachers 0"),
            text.replace("{ label = 'a' }, ", "")
        );
        assert_eq!(
            without(text, "training 0 teachers 1"),
            text.replace(" { label = 'b' },", "")
        );
        let one = without(text, "target 0");
        assert_eq!(one, text.replace("[[target]]\nmin = 1\n", ""));
        assert_eq!(
            without(&one, "target 0"),
            one.replace("[[target]]\nmin = 2\n", "")
        );
        assert_eq!(
            with_a_teacher_more(text),
            text.replace("# more?\n", "# more?\n  {},\n")
        );
    }

    #[test]
    fn a_rule_is_found_however_it_is_written() {
        for (before, after) in [
            ("chart.base = 8 # x\n", "chart.base = 7 # x\n"),
            ("\"chart.base\" = 8\n", "\"chart.base\" = 7\n"),
            ("[Chart]\nbase=8\n", "[Chart]\nbase=7\n"),
            ("", "[chart]\nbase = 7\n"),
        ] {
            assert_eq!(
                edited(before, |text| text
                    .set(&path("chart.base"), value("7", Shape::One))),
                after
            );
        }
    }
}
