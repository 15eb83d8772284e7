//! An amount that may be rolled: "3", "2d4-1", "4d6kh3", "1d6x10 days".

mod dice;
mod notation;
mod range;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use self::dice::{DiceGroup, Keep};
use self::dice::{MOST_DICE, Ways};
use self::notation::{Parser, Sum, check_limit, unreadable};
use super::typed;
use crate::error::{Error, Result};
use crate::words::{self, quoted};

const MOST_GROUPS: usize = 4;
const MOST_ADDED: i32 = 1000;
const MOST_ROLLED_AWARD: i64 = 2000;

const WANTED_AWARD: &str =
    "a whole number of possibilities, or dice as in \"1d4\", \"2d4-1\" or \"2d6kh1\"";
const WANTED_DOWNTIME: &str =
    "a length as in \"3 weeks\", or dice and a unit as in \"1d6 weeks\" or \"1d6x10 days\"";

/// A campaign's award or downtime: a fixed amount, or dice. A roll under 0 counts as 0.
///
/// ```
/// use tutelage::Amount;
///
/// assert_eq!(Amount::award("2D4 - 1")?.to_string(), "2d4-1");
/// assert_eq!(Amount::award("4W6dl1")?.to_string(), "4d6kh3");
/// assert_eq!(Amount::downtime("d6w")?.to_string(), "1d6 weeks");
/// assert!(Amount::downtime("1d6").is_err());
/// # Ok::<(), tutelage::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Amount {
    /// In the order typed, which is the order in which they are rolled.
    groups: [Option<DiceGroup>; MOST_GROUPS],
    added: i32,
    /// The days in one point of a downtime: 7 for "1d6 weeks". An award has 0.
    unit_days: u16,
}

impl Amount {
    /// Possibilities: a whole number, or dice such as `2d4-1`.
    pub fn award(text: &str) -> std::result::Result<Self, Error> {
        let plain = notation::normalised(text);
        if !notation::has_dice(&plain) {
            range::refuse_range(&plain, false)?;
            let number = typed::decimal(text).map_err(|_| unreadable(text, WANTED_AWARD))?;
            return Self::possibilities(number);
        }
        let mut parser = Parser::new(&plain, WANTED_AWARD)?;
        let sum = parser.sum()?;
        if !parser.is_at_end() {
            return Err(parser.unreadable());
        }
        let award = Self::rolled(sum, 0)?;
        let most = award.most().into();
        check_limit("possibilities in one award", most, MOST_ROLLED_AWARD)?;
        Ok(award)
    }

    /// A length such as `30d`, or dice and a unit such as `2d6-3 weeks`.
    pub fn downtime(text: &str) -> std::result::Result<Self, Error> {
        let plain = notation::normalised(text);
        if notation::has_dice(&plain) && !is_weeks_and_days(text)? {
            return Self::rolled_length(&plain);
        }
        range::refuse_range(&plain, true)?;
        match typed::decimal(text) {
            Ok(0.0) => Ok(Self::days(0)),
            _ => typed::downtime_days(text).map(Self::days),
        }
    }

    pub(crate) fn possibilities(number: f64) -> Result<Self> {
        if number.fract() != 0.0 || !(0.0..=MOST_ADDED.into()).contains(&number) {
            return Err(Error::input(format!(
                "{number} is no award; write a whole number from 0 to 1,000, or dice"
            )));
        }
        Ok(Self {
            groups: [None; MOST_GROUPS],
            added: number as i32,
            unit_days: 0,
        })
    }

    pub(crate) fn days(days: u32) -> Self {
        Self {
            groups: [None; MOST_GROUPS],
            added: days as i32,
            unit_days: 1,
        }
    }

    /// Reads a sum and its unit, or several of them: "1 week + 1d6 days" is "1d6+7 days".
    fn rolled_length(text: &str) -> Result<Self> {
        let mut parser = Parser::new(text, WANTED_DOWNTIME)?;
        let mut sum = parser.sum()?;
        if parser.is_at_end() {
            let dice = Self::rolled(sum, 0)?;
            return Err(Error::input(format!(
                "{dice} needs a unit, as in \"{dice} days\" or \"{dice} weeks\""
            )));
        }
        let mut unit_days = read_unit(&mut parser)?;
        while parser.skip("+") {
            let part = parser.sum()?;
            let part_unit_days = read_unit(&mut parser)?;
            sum = sum.times(unit_days.into())?;
            sum.add(part.times(part_unit_days.into())?);
            unit_days = 1;
        }
        if !parser.is_at_end() {
            return Err(parser.unreadable());
        }
        let downtime = Self::rolled(sum, unit_days)?;
        typed::whole_days(downtime.most().into())?;
        Ok(downtime)
    }

    /// The amount that `sum` is, if that is within the limits.
    fn rolled(sum: Sum, unit_days: u16) -> Result<Self> {
        let mut dice = 0;
        let mut points_on_dice = 0;
        for group in &sum.groups {
            let count = i64::from(group.count);
            dice += count;
            points_on_dice += count * i64::from(group.sides) * i64::from(group.multiplier.abs());
        }
        check_limit("dice", dice, MOST_DICE as i64)?;
        check_limit(
            "groups of dice",
            sum.groups.len() as i64,
            MOST_GROUPS as i64,
        )?;
        check_limit("points added or taken", sum.added, MOST_ADDED.into())?;
        // This bounds the totals whose chances are counted, also where dice are subtracted.
        check_limit(
            "points on the dice",
            points_on_dice,
            typed::MOST_DAYS.into(),
        )?;
        if sum.added <= 0 && sum.groups.iter().all(|group| group.multiplier < 0) {
            return Err(Error::input("these dice are subtracted from nothing"));
        }
        Ok(Self {
            groups: std::array::from_fn(|index| sum.groups.get(index).copied()),
            added: sum.added as i32,
            unit_days,
        })
    }

    pub(crate) fn is_length(self) -> bool {
        self.unit_days > 0
    }

    #[inline(always)]
    pub(crate) fn groups(self) -> impl Iterator<Item = DiceGroup> {
        self.groups.into_iter().flatten()
    }

    /// The possibilities or the days, where nothing is rolled.
    pub(crate) fn fixed(self) -> Option<u32> {
        self.groups[0].is_none().then(|| self.for_total(0))
    }

    /// The possibilities or the days, when the groups of dice come to `total`.
    #[inline(always)]
    pub(crate) fn for_total(self, total: i32) -> u32 {
        (total + self.added).max(0) as u32 * u32::from(self.unit_days.max(1))
    }

    /// Rolls each die with `roll_die`, which is given its sides.
    pub(crate) fn roll(self, mut roll_die: impl FnMut(u32) -> u32) -> u32 {
        self.for_total(self.groups().map(|group| group.roll(&mut roll_die)).sum())
    }

    pub(crate) fn most(self) -> u32 {
        self.for_total(self.groups().map(DiceGroup::most).sum())
    }

    /// Each amount that can come up, rising, with its chance.
    pub(crate) fn chances(self) -> Vec<(u32, f64)> {
        let mut totals = Ways::from([(0, 1)]);
        for group in self.groups() {
            let mut with_group = Ways::new();
            for (group_total, group_ways) in group.ways() {
                for (total, ways) in &totals {
                    *with_group.entry(total + group_total).or_default() += ways * group_ways;
                }
            }
            totals = with_group;
        }

        let all_ways: u128 = totals.values().sum();
        let mut amounts = std::collections::BTreeMap::<u32, u128>::new();
        for (total, ways) in totals {
            *amounts.entry(self.for_total(total)).or_default() += ways;
        }
        amounts
            .into_iter()
            .map(|(amount, ways)| (amount, ways as f64 / all_ways as f64))
            .collect()
    }

    /// The dice and what is added, without the unit.
    fn notation(self) -> String {
        let mut dice = String::new();
        for group in self.groups() {
            let sign = if group.multiplier < 0 { '-' } else { '+' };
            dice += &format!("{sign}{group}");
        }
        let added = self.added;
        let sum = match added {
            0 => dice,
            1.. if dice.starts_with('-') => format!("{added}{dice}"),
            _ => format!("{dice}{added:+}"),
        };
        sum.trim_start_matches('+').to_owned()
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match (self.fixed(), unit_name(self.unit_days)) {
            (Some(award), None) => award.to_string(),
            (Some(days), Some(_)) => words::length(days),
            (None, None) => self.notation(),
            (None, Some(unit)) => format!("{} {unit}", self.notation()),
        };
        f.pad(&text)
    }
}

fn unit_name(days: u16) -> Option<&'static str> {
    match days {
        1 => Some("days"),
        7 => Some("weeks"),
        14 => Some("fortnights"),
        30 => Some("months"),
        365 => Some("years"),
        _ => None,
    }
}

/// The days in the unit that comes next.
fn read_unit(parser: &mut Parser) -> Result<u16> {
    match typed::days(&format!("1 {}", parser.word())) {
        Ok(days) if unit_name(days as u16).is_some() => Ok(days as u16),
        _ => Err(parser.unreadable()),
    }
}

/// Whether `text` is like "1w3d", a week and three days. With a capital W, as German dice are
/// written, it could as well be 1W3 days, and is refused.
fn is_weeks_and_days(text: &str) -> Result<bool> {
    let text = text.trim();
    let numbers = text
        .strip_suffix(['d', 'D'])
        .and_then(|rest| rest.split_once(['w', 'W']));
    let Some((weeks, days)) = numbers else {
        return Ok(false);
    };
    let (Ok(weeks), Ok(days)) = (weeks.trim().parse::<u32>(), days.trim().parse::<u32>()) else {
        return Ok(false);
    };
    if text.contains('W') {
        let length = 7 * u64::from(weeks) + u64::from(days);
        return Err(Error::input(format!(
            "{} is ambiguous; write \"{weeks}d{days} days\" for dice, or \"{length} days\"",
            quoted(text)
        )));
    }
    Ok(true)
}
