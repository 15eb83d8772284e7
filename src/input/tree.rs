//! TOML as a tree in which every key and value remembers its place.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{name, typed};
use crate::error::{Error, Place, Result, Source};
use crate::words;

/// The parser needs about a hundred bytes of memory for each token.
const MOST_TOKENS: usize = 4_000_000;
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
    pub fn document(source: &Arc<Source>) -> Result<Self> {
        let tokens = toml_parser::Source::new(&source.text).lex().count();
        if tokens > MOST_TOKENS {
            let what = "TOML tokens (words, marks and line ends; use ranges, or a CSV roster)";
            return Err(
                Error::past_limit(what, tokens as u128, MOST_TOKENS as u128).about(&source.name)
            );
        }
        let table = DeTable::parse(&source.text).map_err(|error| syntax_error(source, &error))?;
        Ok(Self::convert(source, Spanned::new(0..0, DeValue::Table(table.into_inner()))))
    }

    /// A value from the command line: a TOML list, or plain text.
    pub fn typed(flag: &str, text: &str) -> Result<Self> {
        let source = Source::new(flag, text.trim());
        if source.text.starts_with('[') {
            let list =
                DeValue::parse(&source.text).map_err(|error| syntax_error(&source, &error))?;
            return Ok(Self::convert(&source, list));
        }
        let item = Item::Single { text: source.text.trim_matches('"').to_owned(), quoted: true };
        Ok(Self { item, place: source.place(0..source.text.len()) })
    }

    fn convert(source: &Arc<Source>, value: Spanned<DeValue<'_>>) -> Self {
        let place = source.place(value.span());
        let bare = |text: String| Item::Single { text, quoted: false };
        let item = match value.into_inner() {
            DeValue::String(text) => Item::Single { text: text.into_owned(), quoted: true },
            DeValue::Integer(digits) => bare(
                i128::from_str_radix(digits.as_str(), digits.radix())
                    .map_or_else(|_| digits.to_string(), |number| number.to_string()),
            ),
            DeValue::Float(digits) => bare(digits.to_string()),
            DeValue::Boolean(flag) => bare(flag.to_string()),
            DeValue::Datetime(date) => bare(date.to_string()),
            DeValue::Array(items) => {
                Item::List(items.into_iter().map(|item| Self::convert(source, item)).collect())
            }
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
            _ => Err(self.place.error("write a single value here, not a list or a table")),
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
            _ => Err(self.place.error("write a table here, as in { key = value }")),
        }
    }

    /// The entries in file order, with inner tables opened into dotted keys, but for those `kept`.
    pub fn flattened(&self, kept: &[&str]) -> Result<Vec<Entry>> {
        let mut flat = Vec::new();
        for entry in self.entries()? {
            if matches!(entry.node.item, Item::Table(_)) && !kept.contains(&entry.key.as_str()) {
                let inner = entry.node.flattened(&[])?.into_iter();
                flat.extend(
                    inner.map(|inner| Entry {
                        key: format!("{}.{}", entry.key, inner.key),
                        ..inner
                    }),
                );
            } else {
                flat.push(entry.clone());
            }
        }
        flat.sort_by_key(|entry| entry.place.span.start);
        let mut seen = HashSet::new();
        match flat.iter().find(|entry| !seen.insert(&entry.key)) {
            Some(entry) => {
                Err(entry.place.error(format!("{} is given twice; keep one", entry.key)))
            }
            None => Ok(flat),
        }
    }
}

impl Entry {
    /// Reads a single value; an error names this key.
    pub fn parse<T>(&self, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.node.parse(read).map_err(|error| error.about(&self.key))
    }

    pub fn unknown<T: AsRef<str>>(&self, known: impl IntoIterator<Item = T>) -> Error {
        name::unknown("key", &self.key, known).at(&self.place)
    }

    pub fn check_format(&self) -> Result<()> {
        self.parse(|text| match typed::count(text)? {
            format if format <= u128::from(FORMAT) => Ok(()),
            format => Err(Error::input(format!(
                "this Tutelage reads format {FORMAT}, not {format}; install a newer one"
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
            Item::Single { text, quoted: false } => f.write_str(text),
            Item::List(items) => {
                write!(f, "[{}]", joined(items.iter().map(Self::to_string).collect()))
            }
            Item::Table(entries) => {
                let entries =
                    entries.iter().map(|entry| format!("{} = {}", key(&entry.key), entry.node));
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
    let bare =
        |part: &str| part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    let parts: Vec<String> = dotted
        .split('.')
        .map(|part| if bare(part) { part.to_owned() } else { string(part) })
        .collect();
    parts.join(".")
}

/// The parser's complaint, with what to write where the fault is a value left unquoted.
fn syntax_error(source: &Arc<Source>, error: &toml::de::Error) -> Error {
    let place = source.place(error.span().unwrap_or(0..0));
    if error.message().contains("recurs") {
        return place.error("this is nested too deeply; the limit is 80 levels");
    }
    let (_, line) = place.line();
    let (before, after) =
        (&source.text[line.start..place.span.start], &source.text[place.span.start..line.end]);
    if source.text[line.clone()].contains('\u{a0}') {
        return place
            .error("this line has a no-break space, which TOML cannot read; retype its spaces");
    }
    if source.text[line.clone()].starts_with("```") {
        return place.error("this line marks a pasted code block, and is not TOML; remove it");
    }
    if before.contains('"') && source.text[line.clone()].contains('\\') {
        return place.error("between double quotes, \\ starts a code; write a path with / or between 'single quotes'");
    }
    let whole = source.text[line.clone()].split(['=', '#']).nth(1).unwrap_or_default().trim();
    if typed::in_thousands(whole, &[',']) {
        let whole = words::shortened(whole, 80);
        return place.error(format!(
            "TOML cannot read {whole} as it stands; write {}",
            whole.replace(',', "_")
        ));
    }
    let start = before.rfind(['=', '[', ',']).map_or(0, |at| at + 1);
    let end = after.find([',', ']', '}', '#']).unwrap_or(after.len());
    let value = source.text[line.start + start..place.span.start + end].trim();
    let is_value = before.contains('=') || before.starts_with([' ', '\t']) && !after.contains('=');
    if !is_value
        || value.is_empty()
        || value.contains(['"', '\'', '='])
        || DeValue::parse(value).is_ok()
    {
        return place.error(format!("this is not valid TOML: {}", error.message()));
    }
    let value = words::shortened(value, 80);
    let fixed = match (typed::yes_no(&value), typed::decimal(&value)) {
        (_, Ok(number)) => number.to_string(),
        (Ok(flag), _) => flag.to_string(),
        _ => string(value.trim_matches(['“', '”', '„', '‘', '’'])),
    };
    let key = before[..start].strip_suffix('=').and_then(|key| key.rsplit(['{', ',']).next());
    let key = key.map_or(String::new(), |key| format!("{} = ", words::shortened(key.trim(), 80)));
    place.error(format!("TOML cannot read {value} as it stands; write {key}{fixed}"))
}
