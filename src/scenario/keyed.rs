//! A TOML table with a fixed set of keys.

use crate::error::Result;
use crate::input::tree::Entry;

/// A table's entries, once their keys are seen to be known.
pub struct KeyedTable<'a> {
    entries: &'a [Entry],
}

impl<'a> KeyedTable<'a> {
    pub fn new(entries: &'a [Entry], known: &[&str]) -> Result<Self> {
        match entries
            .iter()
            .find(|entry| !known.contains(&entry.key.as_str()))
        {
            Some(entry) => Err(entry.unknown(known)),
            None => Ok(Self { entries }),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub fn parse<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(|entry| entry.parse(read)).transpose()
    }
}
