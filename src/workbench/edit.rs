//! Changing one thing in a TOML text, and leaving its comments and its order alone.

use serde::{Deserialize, Serialize};
use toml_edit::{
    Array, ArrayOfTables, DocumentMut, InlineTable, Item, Key, RawString, Table, TableLike, Value,
};

use crate::error::{Error, Result, Source};
use crate::input::name;
use crate::input::tree::Node;
use crate::scenario::TABLES;

/// Tables that read best on one line. The others that a dotted key needs stay dotted.
const INLINE: [&str; 4] = ["where", "minus", "against", "columns"];
const MOST_PARTS: usize = 12;

/// One step of a path: a key, perhaps dotted, or a position among tables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum PathStep {
    Key(String),
    Index(usize),
}

pub fn with_key(path: &[PathStep], key: &str) -> Vec<PathStep> {
    [path, &[PathStep::Key(key.to_owned())]].concat()
}

pub fn with_index(path: &[PathStep], index: usize) -> Vec<PathStep> {
    [path, &[PathStep::Index(index)]].concat()
}

pub struct TomlText(DocumentMut);

fn lost() -> Error {
    Error::input("that part of the text is not laid out as a form expects; change it in the text")
}

/// The key as the text spells it.
fn spelt(table: &dyn TableLike, key: &str) -> Option<String> {
    table
        .iter()
        .map(|(own, _)| own)
        .find(|own| name::normal(own) == name::normal(key))
        .map(str::to_owned)
}

/// In braces, the space before the closing one belongs to the last value, and has to go.
fn append(table: &mut dyn TableLike, key: &str, item: Item) {
    let last = table
        .iter_mut()
        .last()
        .and_then(|(_, item)| item.as_value_mut())
        .map(Value::decor_mut);
    last.filter(|last| last.suffix().and_then(|end| end.as_str()) == Some(" "))
        .into_iter()
        .for_each(|last| last.set_suffix(""));
    table.insert(key, item);
}

/// The table that holds a dotted key's last part, which is made if need be, and that part.
fn holder<'a>(
    table: &'a mut dyn TableLike,
    key: &str,
    is_top: bool,
) -> Result<(&'a mut dyn TableLike, String)> {
    let (first, rest) = match (spelt(table, key), key.split_once('.')) {
        (None, Some(parts)) if key.matches('.').count() < MOST_PARTS => parts,
        (own, _) => return Ok((table, own.unwrap_or_else(|| key.to_owned()))),
    };
    let first = spelt(table, first).unwrap_or_else(|| first.to_owned());
    if !table.contains_key(&first) {
        let (mut section, mut inline) = (Table::new(), InlineTable::new());
        section.set_implicit(true);
        inline.set_dotted(!INLINE.contains(&first.as_str()));
        append(
            table,
            &first,
            if is_top {
                Item::Table(section)
            } else {
                Item::Value(inline.into())
            },
        );
    }
    let item = table.get_mut(&first).ok_or_else(lost)?;
    // A roster's name becomes a table once it has a sheet or columns.
    if let Some(file) = item.as_str() {
        *item = Item::Value(InlineTable::from_iter([("file", file)]).into());
    }
    holder(item.as_table_like_mut().ok_or_else(lost)?, rest, false)
}

fn nth(item: &mut Item, index: usize) -> Option<&mut dyn TableLike> {
    match item {
        Item::ArrayOfTables(tables) => Some(tables.get_mut(index)?),
        Item::Value(Value::Array(rows)) => Some(rows.get_mut(index)?.as_inline_table_mut()?),
        lone => lone.as_table_like_mut().filter(|_| index == 0),
    }
}

fn place<'a>(
    table: &'a mut dyn TableLike,
    path: &[PathStep],
    is_top: bool,
) -> Result<(&'a mut dyn TableLike, String)> {
    let [PathStep::Key(key), rest @ ..] = path else {
        return Err(lost());
    };
    let (table, key) = holder(table, key, is_top)?;
    match rest {
        [] => Ok((table, key)),
        [PathStep::Index(index), rest @ ..] => place(
            table
                .get_mut(&key)
                .and_then(|item| nth(item, *index))
                .ok_or_else(lost)?,
            rest,
            false,
        ),
        _ => Err(lost()),
    }
}

fn raw(decor: Option<&RawString>) -> &str {
    decor.and_then(RawString::as_str).unwrap_or_default()
}

/// What stood `before` a row and `after` it, once it is gone. Only the comment on its own line goes with it.
fn closed_up(before: &str, after: &str) -> String {
    match after.find('\n') {
        Some(end) => before.trim_end().to_owned() + &after[end..],
        None => before.to_owned(),
    }
}

impl TomlText {
    pub fn parse(text: &str) -> Result<Self> {
        Node::read(&Source::new("the text", text), |_| Ok(()))
            .map_err(|error| error.about("mend the text before you use the forms"))?;
        text.parse().map(Self).map_err(|_| lost())
    }

    pub fn set(&mut self, path: &[PathStep], value: Option<Value>) -> Result<()> {
        let Some(mut value) = value else {
            return self.remove(path);
        };
        let (table, key) = place(self.0.as_table_mut(), path, true)?;
        match table.get_mut(&key) {
            Some(Item::Value(old)) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            _ => {
                value.decor_mut().clear();
                append(table, &key, Item::Value(value));
            }
        }
        Ok(())
    }

    /// Adds a table or a row at the end of the list at `path`, and returns its position.
    pub fn add(&mut self, path: &[PathStep]) -> Result<usize> {
        let (table, key) = place(self.0.as_table_mut(), path, true)?;
        let is_section = matches!(path, [PathStep::Key(key)] if TABLES.contains(&key.as_str()));
        if !table.contains_key(&key) {
            table.insert(
                &key,
                if is_section {
                    Item::ArrayOfTables(ArrayOfTables::new())
                } else {
                    Item::Value(Array::new().into())
                },
            );
        }
        let item = table.get_mut(&key).ok_or_else(lost)?;
        match &*item {
            Item::Table(lone) => *item = Item::ArrayOfTables([lone.clone()].into_iter().collect()),
            Item::Value(Value::InlineTable(lone)) => {
                *item = Item::Value(Array::from_iter([lone.clone()]).into())
            }
            _ => {}
        }
        if let Item::ArrayOfTables(tables) = item {
            tables.push(Table::new());
            return Ok(tables.len() - 1);
        }
        let rows = item.as_array_mut().ok_or_else(lost)?;
        let comment = raw(Some(rows.trailing())).trim_end().to_owned();
        rows.push_formatted(
            Value::from(InlineTable::new()).decorated(format!("{comment}\n  "), ""),
        );
        rows.set_trailing("\n");
        rows.set_trailing_comma(true);
        Ok(rows.len() - 1)
    }

    pub fn remove(&mut self, path: &[PathStep]) -> Result<()> {
        let (path, index) = match path {
            [path @ .., PathStep::Index(index)] => (path, Some(*index)),
            path => (path, None),
        };
        let (table, key) = place(self.0.as_table_mut(), path, true)?;
        let mut above = raw(table
            .key(&key)
            .map(Key::leaf_decor)
            .and_then(|decor| decor.prefix()))
        .to_owned();
        let mut position = None;
        match (table.get_mut(&key), index) {
            (Some(Item::ArrayOfTables(tables)), Some(index)) if index < tables.len() => {
                let own = tables.remove(index);
                (above, position) = (raw(own.decor().prefix()).to_owned(), own.position());
            }
            (Some(Item::Value(Value::Array(rows))), Some(index))
                if rows.len() > 1 && index < rows.len() =>
            {
                let row = rows.remove(index);
                let before = raw(row.decor().prefix());
                match rows.get_mut(index).map(Value::decor_mut) {
                    Some(next) => next.set_prefix(closed_up(before, raw(next.prefix()))),
                    None => rows.set_trailing(closed_up(before, raw(Some(rows.trailing())))),
                }
                return Ok(());
            }
            _ => drop(table.remove(&key)),
        }
        // What stands at the very top is about the whole file.
        if path.len() == 1 && above.starts_with('#') {
            let before = raw(self.0.decor().prefix()).to_owned();
            self.0.decor_mut().set_prefix(before + &above);
        } else if position.is_some() && above.contains('#') {
            self.keep(&above, position);
        }
        // A target refuses a table that is left empty.
        match path {
            [start @ .., PathStep::Key(key)] if let Some((outer, _)) = key.rsplit_once('.') => {
                let outer = [start, &[PathStep::Key(outer.to_owned())]].concat();
                let (table, key) = place(self.0.as_table_mut(), &outer, true)?;
                if table
                    .get(&key)
                    .and_then(Item::as_inline_table)
                    .is_some_and(InlineTable::is_empty)
                {
                    self.remove(&outer)
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }

    /// The comment above a table may head all that follows, so it outlives the table.
    fn keep(&mut self, comment: &str, position: Option<isize>) {
        let tables = self.0.iter_mut().flat_map(|(_, item)| match item {
            Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
            item => Vec::from_iter(item.as_table_mut()),
        });
        match tables
            .filter(|own| own.position() > position)
            .min_by_key(|own| own.position())
        {
            Some(next) => {
                let above = comment.to_owned() + raw(next.decor().prefix());
                next.decor_mut().set_prefix(above);
            }
            None => {
                let end = comment.to_owned() + raw(Some(self.0.trailing()));
                self.0.set_trailing(end);
            }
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

    const TEXT: &str = "# Ours\ntitle = 'T'\n\n[[training]]   # Torg\nTraining-Value = 9  # low\nteachers = [\n  { label = 'a' }, # first\n  { label = 'b' }, # second\n]\n\n[[target]]\nwhere = { committed = true }\n";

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
        for (row, line) in [
            "  { label = 'a' }, # first\n",
            "  { label = 'b' }, # second\n",
        ]
        .iter()
        .enumerate()
        {
            assert_eq!(
                edited(TEXT, |text| text
                    .remove(&path(&format!("training 0 teachers {row}")))),
                TEXT.replace(line, "")
            );
        }
        assert_eq!(
            edited(TEXT, |text| text
                .add(&path("training 0 teachers"))
                .map(drop)),
            TEXT.replace("# second\n", "# second\n  {},\n")
        );
    }

    #[test]
    fn comments_on_lines_of_their_own_outlive_their_neighbours() {
        let text = "[[training]]\nteachers = [\n  # ours\n  { label = 'a' }, { label = 'b' },\n  # more?\n]\n\n# Goals\n[[target]]\nmin = 1\n\n[[target]]\nmin = 2\n";
        let without = |text: &str, at: &str| edited(text, |text| text.remove(&path(at)));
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
            edited(text, |text| text
                .add(&path("training 0 teachers"))
                .map(drop)),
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
