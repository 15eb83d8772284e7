//! What a tuning may move, and how far.

use std::ops::RangeInclusive;

use super::edit::TunableKey;
use crate::error::{Error, Result};
use crate::input::form::Form;
use crate::input::name;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::scenario::scope::About;
use crate::words;

/// The most that a knob may be allowed to move.
pub const MOST_CHANGE: i32 = 100;
/// Stands for the rows that are free when none is named.
const USUAL: &str = "chart";

#[derive(Debug, Clone, PartialEq)]
pub struct FreeKeys {
    /// In order, each with the values that the user allows it, if they gave any.
    pub free: Vec<(TunableKey, Option<RangeInclusive<i32>>)>,
    pub max_change: i32,
}

impl FreeKeys {
    /// With nothing `named`, the base and every condition's row are free.
    pub fn new(scenario: &Scenario, named: &[String], max_change: i32) -> Result<Self> {
        let about_campaign = scenario
            .measures()
            .find(|(_, measure)| matches!(measure.about, About::Campaign(_)));
        if let Some(target) = about_campaign.map(|(number, _)| &scenario.targets[number / 2]) {
            return Err(target.place.error(format!("the target {} is about a campaign, which tune cannot search; move it to a scenario of its own, and judge it with tutelage check", words::quoted(&target.name))));
        }
        let (usual, named): (Vec<_>, Vec<_>) =
            named.iter().partition(|typed| name::normal(typed) == USUAL);
        let read =
            |typed: &&String| read(typed, &scenario.rules).map_err(|error| error.about("--free"));
        let mut free: Vec<_> = named.iter().map(read).collect::<Result<_>>()?;
        let rows =
            scenario.rules.chart.rows().filter(|&row| {
                row != Row::PER_TIME_VALUE && (named.is_empty() || !usual.is_empty())
            });
        free.extend(rows.map(|row| (TunableKey::Row(row), None)));
        free.sort_by_key(|(knob, range)| (knob.clone(), range.is_none()));
        free.dedup_by(|later, first| {
            later.0 == first.0 && (later.1.is_none() || later.1 == first.1)
        });
        if let Some(twice) = free.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::input(format!(
                "--free: {} has two ranges; keep one",
                twice[0].0.name(&scenario.rules)
            )));
        }
        free.iter()
            .try_for_each(|(knob, _)| refuse_fixed(scenario, knob))?;
        Ok(Self { free, max_change })
    }

    pub fn has(&self, knob: &TunableKey) -> bool {
        self.free.iter().any(|(own, _)| own == knob)
    }

    /// Each free knob, with the changes that it may take.
    pub fn changes<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (&'a TunableKey, RangeInclusive<i32>)> {
        self.free.iter().map(|(knob, given)| {
            let value = knob.value(rules);
            let (least, most) = given.as_ref().map_or_else(
                || {
                    let (least, most) = sensible(knob, rules);
                    (
                        least.max(value - self.max_change),
                        most.min(value + self.max_change),
                    )
                },
                |range| (*range.start(), *range.end()),
            );
            (knob, least - value..=most - value)
        })
    }

    /// The knobs that are not free, but could be.
    pub fn locked<'a>(&'a self, scenario: &'a Scenario) -> impl Iterator<Item = TunableKey> {
        TunableKey::all(&scenario.rules)
            .filter(|knob| !self.has(knob) && refuse_fixed(scenario, knob).is_ok())
    }

    pub fn with_every_row(&self, scenario: &Scenario) -> Self {
        let rows = self
            .locked(scenario)
            .filter(|knob| matches!(knob, TunableKey::Row(_)));
        let mut free: Vec<_> = self
            .free
            .iter()
            .cloned()
            .chain(rows.map(|knob| (knob, None)))
            .collect();
        free.sort_by(|a, b| a.0.cmp(&b.0));
        Self { free, ..*self }
    }

    /// With every knob free to move about twice as far. None if none can.
    pub fn doubled(&self, rules: &Rules) -> Option<Self> {
        let wider = |(knob, given): &(TunableKey, Option<RangeInclusive<i32>>)| {
            let ((least, most), value) = (sensible(knob, rules), knob.value(rules));
            let range = given.as_ref().map(|range| {
                let more = (range.end() - range.start()).max(2) / 2;
                let (least, most) = (
                    least.max(value - MOST_CHANGE).min(*range.start()),
                    most.min(value + MOST_CHANGE).max(*range.end()),
                );
                least.max(range.start() - more)..=most.min(range.end() + more)
            });
            (knob.clone(), range)
        };
        let wider = Self {
            free: self.free.iter().map(wider).collect(),
            max_change: (2 * self.max_change).clamp(1, MOST_CHANGE),
        };
        (!wider.changes(rules).eq(self.changes(rules))).then_some(wider)
    }
}

/// The least and the most that a knob's key takes.
fn limits(knob: &TunableKey, rules: &Rules) -> (i32, i32) {
    match rules.number(&knob.key(rules)) {
        Some((_, Form::Whole(least, most))) => (least, most),
        _ => (0, 0),
    }
}

/// The same, but a modifier keeps its sign.
pub fn sensible(knob: &TunableKey, rules: &Rules) -> (i32, i32) {
    let ((least, most), book) = (limits(knob, rules), Rules::default().chart);
    let sign = match *knob {
        TunableKey::Key(_) | TunableKey::Row(Row::BASE) => 0,
        // A book row at 0 keeps the book's sign; a house row at 0 has none to keep.
        TunableKey::Row(row) if rules.chart[row] == 0 && row.0 < book.rows().len() => book[row],
        TunableKey::Row(row) => rules.chart[row],
    };
    (
        if sign > 0 { 0 } else { least },
        if sign < 0 { 0 } else { most },
    )
}

/// One entry of `--free`: a name, and perhaps `=` and a range.
fn read(typed: &str, rules: &Rules) -> Result<(TunableKey, Option<RangeInclusive<i32>>)> {
    let (typed, range) = typed
        .split_once('=')
        .map_or((typed, None), |(name, range)| (name, Some(range)));
    let key = name::normal(typed);
    let spellings = [
        key.clone(),
        format!("chart.{key}"),
        format!("chart.house.{key}"),
    ];
    let Some(knob) = spellings
        .iter()
        .find_map(|spelt| TunableKey::all(rules).find(|knob| knob.key(rules) == *spelt))
    else {
        return Err(match rules.written(&key) {
            Some(_) => Error::input(format!(
                "{key} is not one whole number, so it cannot be tuned"
            )),
            None => name::unknown(
                "row or rule",
                typed,
                TunableKey::all(rules).map(|knob| knob.name(rules)),
            ),
        });
    };
    let Some(range) = range else {
        return Ok((knob, None));
    };
    let ((least, most), value) = (limits(&knob, rules), knob.value(rules));
    let end = |text: &str| {
        Ok(Form::Whole(least, most)
            .read(text)
            .map_err(|error| error.about(&key))?
            .number()
            .unwrap_or(0.0) as i32)
    };
    let (first, last) = range.split_once("..").ok_or_else(|| {
        Error::input(format!(
            "write a range with two dots, as in {key}={value}..{}",
            (value + 4).min(most)
        ))
    })?;
    match (end(first)?, end(last)?) {
        (first, last) if first > last => Err(Error::input(format!(
            "{key}={range} runs backwards; write the smaller end first"
        ))),
        (first, last) if last - first > 2 * MOST_CHANGE => Err(Error::past_limit(
            "values in a range",
            (last - first + 1) as u128,
            2 * MOST_CHANGE as u128 + 1,
        )),
        (first, last) => Ok((knob, Some(first..=last))),
    }
}

/// A knob that a study or a target sets for itself would not feel the tuning.
fn refuse_fixed(scenario: &Scenario, knob: &TunableKey) -> Result<()> {
    let key = knob.key(&scenario.rules);
    scenario.refuse_swept(std::slice::from_ref(&key), "tuned; leave it out of --free")?;
    match scenario
        .measures()
        .find(|(_, measure)| measure.rule_keys().any(|own| own == key))
    {
        Some((number, _)) => Err(scenario.targets[number / 2].place.error(format!(
            "{key} is named by this target, so it cannot also be tuned; leave it out of --free"
        ))),
        None => Ok(()),
    }
}
