//! The games' numbers as validated data.

pub mod chart;
pub mod dice;
pub mod keys;
pub mod layers;
pub mod print;
mod reach;
pub mod time;

use std::sync::{Arc, LazyLock};

use crate::error::{Error, Source};
use crate::input::tree::Node;
use chart::Chart;
use dice::Dice;
use layers::Layers;
use time::Time;

pub const DEFAULT_FILE: &str = include_str!("default.toml");

/// The numbers of both games: the chart, the dice, time values and costs. Always valid.
///
/// ```
/// use tutelage::Rules;
///
/// let house = Rules::from_toml("[chart]\ncommitted = -2")?;
/// assert_ne!(house, Rules::default());
/// # Ok::<(), tutelage::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Rules {
    pub(crate) chart: Chart,
    pub(crate) dice: Arc<Dice>,
    pub(crate) time: Arc<Time>,
    /// By [`UnskilledUse`].
    pub(crate) prices: [Price; 3],
    pub(crate) foreign_factor: i32,
    pub(crate) percentile: Percentile,
}

/// What the first add in a skill costs, in possibilities.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Price {
    pub taught: i32,
    pub self_taught: i32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Percentile {
    pub sides: i32,
    pub lowest: i32,
    pub minimum_teaching: i32,
}

impl Percentile {
    pub fn faces(self) -> std::ops::RangeInclusive<i32> {
        self.lowest..=self.lowest + self.sides - 1
    }
}

choice! {
    /// How a Torg skill can be used without training, which sets its difficulty and its price.
    ///
    /// ```
    /// let mut setup = tutelage::Training::default();
    /// setup.unskilled_use = tutelage::UnskilledUse::Barred;
    /// assert_eq!(tutelage::odds(setup, &Default::default())?.difficulty(), Some(12));
    /// # Ok::<(), tutelage::Error>(())
    /// ```
    pub enum UnskilledUse {
        /// Anyone can try it.
        Normal = "normal",
        /// Anyone can try it, at a penalty.
        Penalty = "penalty",
        /// It cannot be used without an add.
        Barred = "barred",
    }
}

impl Rules {
    /// The built-in rules with the changes in a rules file's text. See [`Rules`] for an example.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let mut layers = Layers::default();
        layers.add(&Node::document(&Source::new("rules", text))?)?;
        layers.finish()
    }

    pub(crate) fn price(&self, skill: UnskilledUse, foreign: bool) -> Price {
        let factor = if foreign { self.foreign_factor } else { 1 };
        let Price { taught, self_taught } = self.prices[skill as usize];
        Price { taught: taught * factor, self_taught: self_taught * factor }
    }

    /// Checks what no single key can: that the keys fit together.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.dice.check(&BUILT_IN.dice)
    }
}

static BUILT_IN: LazyLock<Rules> = LazyLock::new(|| {
    let mut rules = Rules {
        chart: Chart::blank(),
        dice: Arc::default(),
        time: Arc::default(),
        prices: Default::default(),
        foreign_factor: 0,
        percentile: Percentile::default(),
    };
    for entry in default_entries() {
        rules.read(&entry).expect("the built-in rules are valid");
    }
    rules
});

fn default_entries() -> Vec<crate::input::tree::Entry> {
    let entries = Node::document(&Source::new("built-in rules", DEFAULT_FILE))
        .and_then(|node| node.flattened(&[]));
    entries
        .expect("the built-in rules are TOML")
        .into_iter()
        .filter(|entry| entry.key != "format")
        .collect()
}

impl Default for Rules {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}
