//! Setting, adding and removing things in a TOML text.

use toml_edit::Value;

use super::insert::{IN_BRACES, insert_key};
use super::layout::{Address, Item, Layout, Pair, TableForm, address};
use super::lines::Lines;
use crate::error::{Error, Result, Source};
use crate::input::tree::Node;
use crate::scenario::tables;
use crate::workbench::path::PathStep;

/// A scenario or a rules file that is being edited.
pub struct TomlText(Lines);

fn unexpected_layout() -> Error {
    Error::input("that part of the file is not laid out as a form expects; change it under Text")
}

fn check(text: &str) -> Result<()> {
    Node::read(&Source::new("the text", text), |_| Ok(()))
}

/// Whether two values are the same, however they are quoted and spaced.
fn is_same_value(one: &str, other: &str) -> bool {
    let plainly = |value| Node::typed("", &format!("[{value}]")).map(|node| node.to_string());
    matches!((plainly(one), plainly(other)), (Ok(one), Ok(other)) if one == other)
}

fn written(value: &Value) -> String {
    value.clone().decorated("", "").to_string()
}

/// What a removal takes.
struct Doomed {
    address: Address,
    /// It is the first of a list, whose address is also that of the whole list.
    is_first_only: bool,
}

impl Doomed {
    fn takes(&self, address: &Address) -> bool {
        let is_later_one = matches!(address.get(self.address.len()), Some(PathStep::Index(_)));
        address.starts_with(&self.address) && !(self.is_first_only && is_later_one)
    }
}

impl TomlText {
    pub fn parse(text: &str) -> Result<Self> {
        check(text).map_err(|error| error.about("mend the text before you use the forms"))?;
        Ok(Self(Lines::new(text)))
    }

    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// Refuses a text that an edit has spoilt.
    pub fn finish(self) -> Result<String> {
        self.layout()?;
        Ok(self.0.text)
    }

    fn layout(&self) -> Result<Layout> {
        check(&self.0.text).map_err(|_| unexpected_layout())?;
        Ok(Layout::of(&self.0.text))
    }

    /// With no `value`, the key is removed.
    pub fn set(&mut self, path: &[PathStep], value: Option<Value>) -> Result<()> {
        let Some(PathStep::Key(_)) = path.last() else {
            return Err(unexpected_layout());
        };
        let Some(value) = value else {
            return self.remove(path);
        };
        let address = address(path);
        if let Some(pair) = self.layout()?.pair(&address) {
            return self.replace(pair, &value);
        }
        // Rows under headings of their own may be what the value takes the place of.
        self.remove(path)?;
        self.make_room_for_settings(&address)?;
        self.insert(&address, &written(&value))
    }

    fn insert(&mut self, address: &Address, value: &str) -> Result<()> {
        let layout = self.layout()?;
        if insert_key(&mut self.0, &layout, address, value) {
            Ok(())
        } else {
            Err(unexpected_layout())
        }
    }

    /// A roster's name becomes a table once it has a sheet or columns.
    fn make_room_for_settings(&mut self, address: &Address) -> Result<()> {
        let is_name = |pair: &&Pair| {
            address.starts_with(&pair.address)
                && self.0.text[pair.value.clone()].starts_with(['"', '\''])
        };
        if let Some(name) = self.layout()?.pairs.iter().find(is_name) {
            self.0.insert(name.value.end, " }");
            self.0.insert(name.value.start, "{ file = ");
        }
        Ok(())
    }

    fn replace(&mut self, pair: &Pair, value: &Value) -> Result<()> {
        let old = &self.0.text[pair.value.clone()];
        let new = written(value);
        if is_same_value(old, &new) {
            return Ok(());
        }
        match (&pair.items, value.as_array()) {
            (Some(items), Some(list)) if old.contains('\n') && !items.is_empty() => {
                let new: Vec<String> = list.iter().map(written).collect();
                self.replace_items(&pair.address, items, &new)
            }
            _ => {
                self.0.replace(pair.value.clone(), &new);
                Ok(())
            }
        }
    }

    /// Changes a list of several lines item by item, so that its layout and its comments stay.
    fn replace_items(&mut self, list: &Address, old: &[Item], new: &[String]) -> Result<()> {
        let text = self.0.text.clone();
        let is_same = |(old, new): &(&Item, &String)| is_same_value(&text[old.span.clone()], new);
        let at_start = old.iter().zip(new).take_while(is_same).count();
        let from_end = old[at_start..]
            .iter()
            .rev()
            .zip(new[at_start..].iter().rev());
        let at_end = from_end.take_while(is_same).count();
        let old_end = old.len() - at_end;
        let new_end = new.len() - at_end;

        // From the back, so that the places of the earlier items hold.
        for extra in new[old_end.min(new_end)..new_end].iter().rev() {
            let items = self.items(list)?;
            match old_end.checked_sub(1) {
                Some(before) => self.0.insert_item_after(&items[before], extra),
                None => self.0.insert(items[0].span.start, &format!("{extra}, ")),
            }
        }
        for spare in (new_end..old_end).rev() {
            let items = self.items(list)?;
            self.0.remove_item(&items, spare);
        }
        for changed in (at_start..old_end.min(new_end)).rev() {
            if !is_same(&(&old[changed], &new[changed])) {
                self.0.replace(old[changed].span.clone(), &new[changed]);
            }
        }
        Ok(())
    }

    fn items(&self, list: &Address) -> Result<Vec<Item>> {
        let items = self
            .layout()?
            .pair(list)
            .and_then(|pair| pair.items.clone());
        items.ok_or_else(unexpected_layout)
    }

    /// Adds an empty table or row at the end of the list at `path`, and returns its position.
    pub fn add(&mut self, path: &[PathStep]) -> Result<usize> {
        let Some(PathStep::Key(_)) = path.last() else {
            return Err(unexpected_layout());
        };
        let list = address(path);
        let layout = self.layout()?;
        if let Some(pair) = layout.pair(&list) {
            return self.add_row(pair);
        }
        if let Some(position) = self.add_section(&layout, &list) {
            return Ok(position);
        }
        match path {
            [PathStep::Key(kind)] if tables().contains(&kind.as_str()) => {
                self.0.append_paragraph(&format!("[[{kind}]]"));
            }
            _ => self.insert(&list, "[\n  {},\n]")?,
        }
        Ok(0)
    }

    fn add_row(&mut self, list: &Pair) -> Result<usize> {
        match list.items.as_deref() {
            Some([]) => {
                self.0.insert(list.value.end - 1, "\n  {},\n");
                Ok(0)
            }
            Some(rows @ [.., last]) => {
                self.0.insert_item_after(last, "{}");
                Ok(rows.len())
            }
            // A lone table becomes the first of a list.
            None if self.0.text[list.value.clone()].starts_with('{') => {
                self.0.insert(list.value.end, ", {}]");
                self.0.insert(list.value.start, "[");
                Ok(1)
            }
            None => Err(unexpected_layout()),
        }
    }

    /// None unless the list's tables have headings.
    fn add_section(&mut self, layout: &Layout, list: &Address) -> Option<usize> {
        let mut tables = layout.tables.iter();
        let first = tables.find(|table| table.is_section() && table.address == *list)?;
        let name = self.0.text[first.span.clone()]
            .trim_matches(['[', ']'])
            .to_owned();
        let is_inside = |table: &usize| {
            layout.tables[*table].is_section() && layout.tables[*table].address.starts_with(list)
        };
        let last = (0..layout.tables.len()).rfind(is_inside)?;
        if list.len() == 1 {
            self.0.append_paragraph(&format!("[[{name}]]"));
        } else {
            let end = self.0.line_end(layout.section_end(last));
            self.0.insert(end, &format!("\n\n[[{name}]]"));
        }
        if first.form == TableForm::Section {
            self.0.replace(first.span.clone(), &format!("[[{name}]]"));
        }
        match layout.tables[last].address.get(list.len()) {
            Some(PathStep::Index(index)) => Some(index + 1),
            _ => Some(1),
        }
    }

    /// Removes a key, a table or a row, with the comments in its own lines. With the last row goes the
    /// key of its list.
    pub fn remove(&mut self, path: &[PathStep]) -> Result<()> {
        let layout = self.layout()?;
        let mut doomed = Doomed {
            address: address(path),
            is_first_only: false,
        };
        match path {
            [] => return Err(unexpected_layout()),
            [list @ .., PathStep::Index(index)] => {
                if let Some(Pair {
                    items: Some(rows), ..
                }) = layout.pair(&address(list))
                    && rows.len() > 1
                    && *index < rows.len()
                {
                    self.0.remove_item(rows, *index);
                    return Ok(());
                }
                doomed.is_first_only = *index == 0;
            }
            _ => {}
        }

        let sections = layout.tables.iter().enumerate().rev();
        let mut has_removed_section = false;
        for (position, table) in sections.filter(|(_, table)| table.is_section()) {
            if doomed.takes(&table.address) {
                self.0
                    .remove_paragraph(table.span.start..layout.section_end(position));
                has_removed_section = true;
            }
        }
        // The next of a list has then moved up to this address.
        if !has_removed_section {
            self.remove_pairs(&doomed)?;
        }
        Ok(())
    }

    fn remove_pairs(&mut self, doomed: &Doomed) -> Result<()> {
        loop {
            let layout = self.layout()?;
            // Of a pair and those inside it, the outer one ends last.
            let Some(pair) = layout
                .pairs
                .iter()
                .rfind(|pair| doomed.takes(&pair.address))
            else {
                return Ok(());
            };
            self.remove_pair(&layout, pair);
        }
    }

    fn remove_pair(&mut self, layout: &Layout, pair: &Pair) {
        let table = &layout.tables[pair.table];
        if table.form != TableForm::Braces {
            return self.0.remove_lines(pair.whole.span.clone());
        }
        let items: Vec<Item> = layout
            .pairs_in(pair.table)
            .map(|pair| pair.whole.clone())
            .collect();
        // A target refuses `where = {}`.
        let needs_a_key = matches!(table.address.last(), Some(PathStep::Key(key)) if IN_BRACES.contains(&key.as_str()));
        if items.len() == 1
            && needs_a_key
            && let Some(outer) = layout.pair(&table.address)
        {
            return self.remove_pair(layout, outer);
        }
        let index = items.partition_point(|item| item.span.start < pair.whole.span.start);
        self.0.remove_item(&items, index);
    }
}
