//! Where everything stands in a TOML text: each table, each `key = value`, and each item of a list.

use std::collections::HashMap;
use std::iter::Peekable;
use std::ops::Range;

use toml_parser::parser::{Event, EventKind, parse_document};

use crate::input::name;
use crate::workbench::path::PathStep;

/// Bytes of the text.
pub type Span = Range<usize>;

/// A path in its one spelling, however the text lays its tables out. Keys are split at their dots, and a
/// position of 0 is left out, since a lone table counts as a list of one.
pub type Address = Vec<PathStep>;

pub struct Layout {
    /// The top of the text comes first, and a table comes before those in it.
    pub tables: Vec<Table>,
    /// In the order in which they end.
    pub pairs: Vec<Pair>,
}

pub struct Table {
    pub address: Address,
    pub form: TableForm,
    /// Its heading, or its braces with all between them.
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TableForm {
    Top,
    /// Under a heading such as `[chart]`.
    Section,
    /// Under a heading such as `[[training]]`.
    ListedSection,
    Braces,
}

/// One `key = value`.
pub struct Pair {
    pub address: Address,
    /// The position of the table that it is written in.
    pub table: usize,
    /// From the key to the end of the value.
    pub whole: Item,
    /// One for each part of a dotted key.
    pub key_parts: Vec<Span>,
    pub value: Span,
    /// None unless the value is a list.
    pub items: Option<Vec<Item>>,
}

/// Something that may stand between commas.
#[derive(Clone)]
pub struct Item {
    pub span: Span,
    /// Where the comma after it is, if it has one.
    pub comma: Option<usize>,
}

pub fn address(path: &[PathStep]) -> Address {
    let mut address = Address::new();
    for step in path {
        match step {
            PathStep::Key(key) => push_key(&mut address, key),
            PathStep::Index(index) => push_index(&mut address, *index),
        }
    }
    address
}

fn push_key(address: &mut Address, key: &str) {
    let key = name::normal(key);
    address.extend(key.split('.').map(|part| PathStep::Key(part.to_owned())));
}

fn push_index(address: &mut Address, index: usize) {
    if index > 0 {
        address.push(PathStep::Index(index));
    }
}

impl Layout {
    /// The `text` must be valid TOML.
    pub fn of(text: &str) -> Self {
        let source = toml_parser::Source::new(text);
        let mut events: Vec<Event> = Vec::new();
        parse_document(&source.lex().into_vec(), &mut events, &mut ());
        events.retain(|event| {
            use EventKind::*;
            !matches!(
                event.kind(),
                Whitespace | Comment | Newline | KeySep | KeyValSep
            )
        });
        let top = Table {
            address: Address::new(),
            form: TableForm::Top,
            span: 0..0,
        };
        let mut reader = Reader {
            source,
            events: events.into_iter().peekable(),
            last_listed: HashMap::new(),
            layout: Self {
                tables: vec![top],
                pairs: Vec::new(),
            },
        };
        reader.read_document();
        reader.layout
    }

    pub fn pair(&self, address: &[PathStep]) -> Option<&Pair> {
        self.pairs.iter().find(|pair| pair.address == address)
    }

    /// The pairs that are written in the table at this position.
    pub fn pairs_in(&self, table: usize) -> impl Iterator<Item = &Pair> {
        self.pairs.iter().filter(move |pair| pair.table == table)
    }

    /// Where the last thing that is written in a section ends.
    pub fn section_end(&self, table: usize) -> usize {
        let last = self.pairs_in(table).last();
        last.map_or(self.tables[table].span.end, |pair| pair.value.end)
    }
}

impl Table {
    pub fn is_section(&self) -> bool {
        matches!(self.form, TableForm::Section | TableForm::ListedSection)
    }
}

struct Reader<'a> {
    source: toml_parser::Source<'a>,
    events: Peekable<std::vec::IntoIter<Event>>,
    /// For each list of sections, the position of its last so far.
    last_listed: HashMap<Address, usize>,
    layout: Layout,
}

/// A value as it was read.
struct ReadValue {
    span: Span,
    items: Option<Vec<Item>>,
}

fn span_of(event: &Event) -> Span {
    event.span().start()..event.span().end()
}

impl Reader<'_> {
    fn take(&mut self, kind: EventKind) -> Option<Event> {
        self.events.next_if(|event| event.kind() == kind)
    }

    fn take_comma(&mut self) -> Option<usize> {
        self.take(EventKind::ValueSep)
            .map(|comma| comma.span().start())
    }

    /// Where the next event ends, which closes a bracket.
    fn take_closing(&mut self) -> usize {
        self.events.next().map_or(0, |closing| closing.span().end())
    }

    fn key_text(&self, key: &Event) -> String {
        let mut text = String::new();
        if let Some(raw) = self.source.get(key) {
            raw.decode_key(&mut text, &mut ());
        }
        text
    }

    fn read_document(&mut self) {
        let mut table = 0;
        while let Some(kind) = self.events.peek().map(Event::kind) {
            match kind {
                EventKind::StdTableOpen => table = self.read_heading(TableForm::Section),
                EventKind::ArrayTableOpen => table = self.read_heading(TableForm::ListedSection),
                _ => self.read_pair(table),
            }
        }
    }

    /// Returns the position of the heading's table.
    fn read_heading(&mut self, form: TableForm) -> usize {
        let start = self
            .events
            .next()
            .map_or(0, |opening| opening.span().start());
        let mut address = Address::new();
        while let Some(key) = self.take(EventKind::SimpleKey) {
            // A heading goes through the last of each list on its way.
            let last = self.last_listed.get(&address).copied();
            push_index(&mut address, last.unwrap_or(0));
            push_key(&mut address, &self.key_text(&key));
        }
        if form == TableForm::ListedSection {
            let index = self.last_listed.get(&address).map_or(0, |last| last + 1);
            self.last_listed.insert(address.clone(), index);
            push_index(&mut address, index);
        }
        let span = start..self.take_closing();
        self.layout.tables.push(Table {
            address,
            form,
            span,
        });
        self.layout.tables.len() - 1
    }

    fn read_pair(&mut self, table: usize) {
        let mut address = self.layout.tables[table].address.clone();
        let mut key_parts = Vec::new();
        while let Some(key) = self.take(EventKind::SimpleKey) {
            push_key(&mut address, &self.key_text(&key));
            key_parts.push(span_of(&key));
        }
        let value = self.read_value(&address);
        let start = key_parts.first().unwrap_or(&value.span).start;
        let whole = Item {
            span: start..value.span.end,
            comma: self.take_comma(),
        };
        self.layout.pairs.push(Pair {
            address,
            table,
            whole,
            key_parts,
            value: value.span,
            items: value.items,
        });
    }

    fn read_value(&mut self, address: &Address) -> ReadValue {
        let first = self.events.next();
        let mut span = first.as_ref().map_or(0..0, span_of);
        let mut items = None;
        match first.as_ref().map(Event::kind) {
            Some(EventKind::ArrayOpen) => {
                items = Some(self.read_items(address));
                span.end = self.take_closing();
            }
            Some(EventKind::InlineTableOpen) => span.end = self.read_braces(address, span.start),
            _ => {}
        }
        ReadValue { span, items }
    }

    fn is_before(&mut self, closing: EventKind) -> bool {
        self.events
            .peek()
            .is_some_and(|event| event.kind() != closing)
    }

    fn read_items(&mut self, list: &Address) -> Vec<Item> {
        let mut items = Vec::new();
        while self.is_before(EventKind::ArrayClose) {
            let mut address = list.clone();
            push_index(&mut address, items.len());
            items.push(Item {
                span: self.read_value(&address).span,
                comma: self.take_comma(),
            });
        }
        items
    }

    /// Returns where they end.
    fn read_braces(&mut self, address: &Address, start: usize) -> usize {
        let table = self.layout.tables.len();
        self.layout.tables.push(Table {
            address: address.clone(),
            form: TableForm::Braces,
            span: start..start,
        });
        while self.is_before(EventKind::InlineTableClose) {
            self.read_pair(table);
        }
        let end = self.take_closing();
        self.layout.tables[table].span.end = end;
        end
    }
}
