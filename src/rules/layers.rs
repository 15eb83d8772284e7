//! Rules built up from the defaults, files and flags. A later layer wins.

use super::Rules;
use crate::error::{Place, Result, Source};
use crate::input::tree::{Entry, Node};

/// Rules while they are being read. Keys need to fit together only after the last layer.
#[derive(Debug, Clone, Default)]
pub struct Layers {
    rules: Rules,
    /// The last change to the dice, which is the likely fault if they do not fit together.
    dice_changed: Option<Place>,
}

impl Layers {
    /// Lays a table of rules over those so far.
    pub fn add(&mut self, table: &Node) -> Result<()> {
        for entry in self.rules.entries(table, &[])? {
            match entry.key.as_str() {
                "format" => entry.check_format()?,
                _ => self.set(&entry)?,
            }
        }
        Ok(())
    }

    /// Lays one key over those so far.
    pub fn set(&mut self, entry: &Entry) -> Result<()> {
        if entry.key.starts_with("dice.")
            && Some(entry.node.to_string()) != self.rules.written(&entry.key)
        {
            self.dice_changed = Some(entry.node.place.clone());
        }
        self.rules.read(entry)
    }

    pub fn finish(self) -> Result<Rules> {
        self.rules
            .check()
            .map_err(|error| match &self.dice_changed {
                Some(place) => error.at(place),
                None => error,
            })?;
        Ok(self.rules)
    }
}

impl Rules {
    /// The built-in rules with the changes in a rules file's text. See [`Rules`] for an example.
    pub fn from_toml(text: &str) -> Result<Self> {
        let mut layers = Layers::default();
        Node::read(&Source::new("rules", text), |node| layers.add(node))?;
        layers.finish()
    }
}
