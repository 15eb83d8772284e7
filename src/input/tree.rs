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

#[derive(Debug, Clone)]
pub struct Node {
    pub item: Item,
    pub place: Place,
}

#[derive(Debug, Clone)]
pub enum Item {
    /// Every single value is kept as text, so that files, cells and flags share one reader.
    Single {
        text: String,
        quoted: bool,
    },
    List(Vec<Node>),
    Table(Vec<Entry>),
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// The key in its [`name::normal`] spelling.
    pub key: String,
    pub place: Place,
    pub node: Node,
}

impl Node {
    /// Hands a file's tree to `read`. If the text is not TOML, `read` judges the likely corrections.
    pub fn read<T>(source: &Arc<Source>, read: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        syntax::check_size(source)?;
        let tree = |source: &Arc<Source>, table: Spanned<DeTable<'_>>| {
            Self::convert(
                source,
                Spanned::new(0..0, DeValue::Table(table.into_inner())),
            )
        };
        match DeTable::parse(&source.text) {
            Ok(table) => read(&tree(source, table)),
            Err(fault) => Err(syntax::explain(source, &fault, |mended, table| {
                read(&tree(mended, table)).err()
            })),
        }
    }

    /// A value from the command line: a TOML list, or plain text.
    pub fn typed(flag: &str, text: &str) -> Result<Self> {
        let source = Source::new(flag, text.trim());
        if source.text.starts_with('[') {
            syntax::check_size(&source)?;
            let list =
                DeValue::parse(&source.text).map_err(|fault| syntax::plain(&source, &fault))?;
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
            DeValue::Integer(digits) => bare(
                i128::from_str_radix(digits.as_str(), digits.radix())
                    .map_or_else(|_| digits.to_string(), |number| number.to_string()),
            ),
            DeValue::Float(digits) => bare(digits.to_string()),
            DeValue::Boolean(flag) => bare(flag.to_string()),
            DeValue::Datetime(date) => bare(date.to_string()),
            DeValue::Array(items) => Item::List(
                items
                    .into_iter()
                    .map(|item| Self::convert(source, item))
                    .collect(),
            ),
            DeValue::Table(table) => {
                let entry = |(key, value): (Spanned<toml::de::DeString<'_>>, _)| Entry {
                    key: name::normal(key.get_ref()),
                    place: source.place(key.span()),
                    node: Self::convert(source, value),
                };
                Item::Table(table.into_iter().map(entry).collect())
            }
        };
        Self { item, place }
    }

    pub fn text(&self) -> Result<&str> {
        match &self.item {
            Item::Single { text, .. } => Ok(text),
            _ => Err(self
                .place
                .error("write a single value here, not a list or a table")),
        }
    }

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
                .error("write a table here, as in { key = value }")),
        }
    }

    /// The entries in file order, with inner tables opened into dotted keys, but for those `kept`.
    /// An empty table stays as an entry, so that its name is checked.
    pub fn flattened(&self, kept: &[&str]) -> Result<Vec<Entry>> {
        let mut flat = Vec::new();
        for entry in self.entries()? {
            if matches!(&entry.node.item, Item::Table(inner) if !inner.is_empty())
                && !kept.contains(&entry.key.as_str())
            {
                let inner = entry.node.flattened(&[])?.into_iter();
                flat.extend(inner.map(|inner| Entry {
                    key: format!("{}.{}", entry.key, inner.key),
                    ..inner
                }));
            } else {
                flat.push(entry.clone());
            }
        }
        flat.sort_by_key(|entry| entry.place.span.start);
        let mut seen = HashSet::new();
        match flat.iter().find(|entry| !seen.insert(&entry.key)) {
            Some(entry) => Err(entry
                .place
                .error(format!("{} is given twice; keep one", entry.key))),
            None => Ok(flat),
        }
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

    pub fn unknown<T: AsRef<str>>(&self, known: impl IntoIterator<Item = T>) -> Error {
        name::unknown("key", &self.key, known).at(&self.place)
    }

    pub fn check_format(&self) -> Result<()> {
        self.parse(|text| match typed::count(text) {
            Ok(format) if format <= u128::from(FORMAT) => Ok(()),
            Ok(format) => Err(Error::input(format!(
                "this Tutelage reads format {FORMAT}, not {format}; install a newer one"
            ))),
            Err(_) => Err(Error::input(format!(
                "{} is no format; write {FORMAT}",
                quoted(text)
            ))),
        })
    }
}

/// Writes TOML on one line.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: Vec<String>| parts.join(", ");
        match &self.item {
            Item::Single { text, quoted: true } => f.write_str(&string(text)),
            Item::Single {
                text,
                quoted: false,
            } => f.write_str(text),
            Item::List(items) => {
                write!(
                    f,
                    "[{}]",
                    joined(items.iter().map(Self::to_string).collect())
                )
            }
            Item::Table(entries) => {
                let entries = entries
                    .iter()
                    .map(|entry| format!("{} = {}", key(&entry.key), entry.node));
                write!(f, "{{ {} }}", joined(entries.collect()))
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
    let bare = |part: &str| {
        !part.is_empty()
            && part
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    };
    let parts: Vec<String> = dotted
        .split('.')
        .map(|part| {
            if bare(part) {
                part.to_owned()
            } else {
                string(part)
            }
        })
        .collect();
    parts.join(".")
}
