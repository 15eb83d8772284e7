//! TOML as a tree in which every key and value remembers its place.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{name, syntax, typed};
use crate::error::{Error, Place, Result, Source};
use crate::words::quoted;

/// The newest format of scenario and rules files.
pub const FORMAT: u32 = 1;

/// A value in a file or a flag, and where it was written.
#[derive(Debug, Clone)]
pub struct Node {
    pub item: Item,
    pub place: Place,
}

/// What a [`Node`] holds.
#[derive(Debug, Clone)]
pub enum Item {
    /// Every single value is kept as text, so that files, cells and flags share one reader.
    Single {
        text: String,
        /// It is a string in TOML, and is written back between quotes.
        quoted: bool,
    },
    List(Vec<Node>),
    Table(Vec<Entry>),
}

/// One `key = value` of a table.
#[derive(Debug, Clone)]
pub struct Entry {
    /// The key in its [`name::normal`] spelling.
    pub key: String,
    /// Where the key is. The value's place is in its node.
    pub place: Place,
    pub node: Node,
}

impl Node {
    /// Parses a file and hands its tree to `read`.
    ///
    /// If the text is not TOML, the result is always an error. But `read` may first be handed a
    /// corrected copy, so that the error suggests only a correction that would really work.
    pub fn read<T>(source: &Arc<Source>, read: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        syntax::check_size(source)?;
        match DeTable::parse(&source.text) {
            Ok(table) => read(&Self::root(source, table)),
            Err(fault) => Err(syntax::explain(source, &fault, |corrected, table| {
                read(&Self::root(corrected, table)).err()
            })),
        }
    }

    fn root(source: &Arc<Source>, table: Spanned<DeTable<'_>>) -> Self {
        let table = DeValue::Table(table.into_inner());
        Self::convert(source, Spanned::new(0..0, table))
    }

    /// A value from the command line: a TOML list, or plain text.
    pub fn typed(flag: &str, text: &str) -> Result<Self> {
        let source = Source::new(flag, text.trim());
        if source.text.starts_with('[') {
            syntax::check_size(&source)?;
            let list = DeValue::parse(&source.text)
                .map_err(|fault| syntax::parser_error(&source, &fault))?;
            return Ok(Self::convert(&source, list));
        }
        let item = Item::Single {
            text: source.text.trim_matches('"').to_owned(),
            quoted: true,
        };
        Ok(Self {
            item,
            place: source.place(0..source.text.len()),
        })
    }

    fn convert(source: &Arc<Source>, value: Spanned<DeValue<'_>>) -> Self {
        let place = source.place(value.span());
        let bare = |text: String| Item::Single {
            text,
            quoted: false,
        };
        let item = match value.into_inner() {
            DeValue::String(text) => Item::Single {
                text: text.into_owned(),
                quoted: true,
            },
            // TOML allows 0x10, and the readers of values expect 16.
            DeValue::Integer(digits) => match i128::from_str_radix(digits.as_str(), digits.radix())
            {
                Ok(number) => bare(number.to_string()),
                Err(_) => bare(digits.to_string()),
            },
            DeValue::Float(digits) => bare(digits.to_string()),
            DeValue::Boolean(flag) => bare(flag.to_string()),
            DeValue::Datetime(date) => bare(date.to_string()),
            DeValue::Array(items) => {
                let nodes = items.into_iter().map(|item| Self::convert(source, item));
                Item::List(nodes.collect())
            }
            DeValue::Table(table) => {
                let entries = table.into_iter().map(|(key, value)| Entry {
                    key: name::normal(key.get_ref()),
                    place: source.place(key.span()),
                    node: Self::convert(source, value),
                });
                Item::Table(entries.collect())
            }
        };
        Self { item, place }
    }

    /// The text of a single value.
    pub fn text(&self) -> Result<&str> {
        match &self.item {
            Item::Single { text, .. } => Ok(text),
            _ => Err(self
                .place
                .error("write a single value here, not a list or a table")),
        }
    }

    /// Reads a single value; an error points at it.
    pub fn parse<T>(&self, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        read(self.text()?).map_err(|error| error.at(&self.place))
    }

    /// A list's items. Anything else is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.item {
            Item::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn entries(&self) -> Result<&[Entry]> {
        match &self.item {
            Item::Table(entries) => Ok(entries),
            _ => Err(self
                .place
                .error("write a table here")
                .with_example("{ key = value }")),
        }
    }

    /// The entries in file order, with inner tables opened into dotted keys such as `chart.base`.
    ///
    /// The tables named in `kept_whole` are not opened. Nor is an empty one, so that its name is
    /// still checked.
    pub fn flattened(&self, kept_whole: &[&str]) -> Result<Vec<Entry>> {
        let mut flat = Vec::new();
        for entry in self.entries()? {
            let has_entries = matches!(&entry.node.item, Item::Table(inner) if !inner.is_empty());
            if !has_entries || kept_whole.contains(&entry.key.as_str()) {
                flat.push(entry.clone());
                continue;
            }
            for mut inner in entry.node.flattened(&[])? {
                inner.key = format!("{}.{}", entry.key, inner.key);
                flat.push(inner);
            }
        }
        flat.sort_by_key(|entry| entry.place.span.start);
        // TOML lets through two spellings of one key, such as `one_add` and `"One Add"`.
        let mut seen = HashSet::new();
        for entry in &flat {
            if !seen.insert(&entry.key) {
                let message = format!("{} is given twice; keep one", entry.key);
                return Err(entry.place.error(message));
            }
        }
        Ok(flat)
    }
}

impl Entry {
    /// Reads a single value; an error names this key.
    pub fn parse<T>(&self, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.node
            .parse(read)
            .map_err(|error| error.about(&self.key))
    }

    pub fn is_empty_table(&self) -> bool {
        matches!(&self.node.item, Item::Table(inner) if inner.is_empty())
    }

    /// The error for this key being none of the `known` ones.
    pub fn unknown<T: AsRef<str>>(&self, known: impl IntoIterator<Item = T>) -> Error {
        name::unknown("key", &self.key, known).at(&self.place)
    }

    /// Checks the value of a `format` key: this program must be new enough to read the file.
    pub fn check_format(&self) -> Result<()> {
        self.parse(|text| match typed::count(text) {
            Ok(format) if format <= u128::from(FORMAT) => Ok(()),
            Ok(format) => Err(Error::input(format!(
                "this Tutelage reads format {FORMAT}, not {format}; install a newer one"
            ))),
            Err(_) => Err(Error::input(format!(
                "{} is not a format number; write {FORMAT}",
                quoted(text)
            ))),
        })
    }
}

/// Writes TOML on one line.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.item {
            Item::Single { text, quoted: true } => f.write_str(&string(text)),
            Item::Single {
                text,
                quoted: false,
            } => f.write_str(text),
            Item::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Item::Table(entries) => {
                let written = |entry: &Entry| format!("{} = {}", key(&entry.key), entry.node);
                let entries: Vec<String> = entries.iter().map(written).collect();
                write!(f, "{{ {} }}", entries.join(", "))
            }
        }
    }
}

/// `text` as a TOML string.
pub fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// A dotted key as TOML writes it.
pub fn key(dotted: &str) -> String {
    let parts: Vec<String> = dotted.split('.').map(key_part).collect();
    parts.join(".")
}

/// One part of a key, in quotes if TOML needs them.
fn key_part(part: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if !part.is_empty() && part.chars().all(is_bare) {
        part.to_owned()
    } else {
        string(part)
    }
}
