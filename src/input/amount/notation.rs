//! Reads dice as role-players write them.
//!
//! ```text
//! sum     = ["+" | "-"] product {("+" | "-") product}
//! product = factor {("x" | "*") factor}            at most one factor holds dice
//! factor  = number | dice | "(" sum ")"
//! dice    = [number] ("d" | "w") (number | "%") [("kh" | "k" | "kl" | "dl" | "d" | "dh") [number]]
//! ```
//!
//! A multiplier is carried into brackets, so every text comes to groups of dice and one number. The
//! crates for dice notation do not serve: `caith` only rolls, and gives no terms from which to work
//! out chances; `tyche` gives them, but is under the LGPL.

use super::dice::{DiceGroup, Keep, MOST_DICE};
use crate::error::{Error, Result};
use crate::words::quoted;

const MOST_SIDES: i64 = 100;
const MOST_MULTIPLIER: i64 = 1000;
/// Brackets are read by recursion, so their depth needs a limit.
const MOST_BRACKETS: i64 = 10;

/// Groups of dice and a number, added up.
#[derive(Debug, Default)]
pub struct Sum {
    pub groups: Vec<DiceGroup>,
    pub added: i64,
}

impl Sum {
    pub fn add(&mut self, other: Self) {
        self.groups.extend(other.groups);
        self.added = self.added.saturating_add(other.added);
    }

    pub fn times(mut self, factor: i64) -> Result<Self> {
        for group in &mut self.groups {
            let multiplier = factor.saturating_mul(group.multiplier.into());
            if multiplier == 0 || multiplier.saturating_abs() > MOST_MULTIPLIER {
                return Err(Error::input("dice can be multiplied by 1 to 1,000"));
            }
            group.multiplier = multiplier as i16;
        }
        self.added = self.added.saturating_mul(factor);
        Ok(self)
    }
}

/// Refuses a size, of either sign, that is past its limit.
pub fn check_limit(what: &str, asked: i64, limit: i64) -> Result<()> {
    if asked.saturating_abs() > limit {
        let asked = asked.unsigned_abs().into();
        return Err(Error::past_limit(what, asked, limit as u128));
    }
    Ok(())
}

/// `text` in lower case, with one spelling for each sign.
pub fn normalised(text: &str) -> String {
    text.trim()
        .to_lowercase()
        .replace(['−', '–', '—'], "-")
        .replace(['×', '*', '·'], "x")
}

/// Whether a [`normalised`] text has dice in it. "30d" and "2w" are lengths, and have none.
pub fn has_dice(text: &str) -> bool {
    text.char_indices().any(|(index, _)| {
        let is_in_a_word = text[..index].ends_with(|c: char| c.is_alphabetic() && c != 'x');
        !is_in_a_word && after_die_letter(&text[index..]).is_some()
    })
}

/// If `text` starts with the letter of a die, the rest from its sides on.
fn after_die_letter(text: &str) -> Option<&str> {
    // No space may follow the German W, since "1w 3d" is a week and three days.
    let sides = match text.strip_prefix('d') {
        Some(rest) => rest.trim_start(),
        None => text.strip_prefix('w')?,
    };
    let has_sides = sides.starts_with(|c: char| c.is_ascii_digit() || c == '%');
    has_sides.then_some(sides)
}

pub fn unreadable(text: &str, wanted: &str) -> Error {
    Error::input(format!("cannot read {}; write {wanted}", quoted(text)))
}

/// A recursive-descent parser of the grammar above.
pub struct Parser<'a> {
    /// The whole text, [`normalised`].
    text: &'a str,
    /// The end of `text` that is still to read.
    rest: &'a str,
    /// What an error asks the user to write.
    wanted: &'a str,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, wanted: &'a str) -> Result<Self> {
        check_limit("brackets", text.matches('(').count() as i64, MOST_BRACKETS)?;
        Ok(Self {
            text,
            rest: text,
            wanted,
        })
    }

    pub fn unreadable(&self) -> Error {
        unreadable(self.text, self.wanted)
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.trim().is_empty()
    }

    /// The letters that come next, such as a unit. There may be none.
    pub fn word(&mut self) -> &'a str {
        self.take_while(char::is_alphabetic)
    }

    /// Passes over `sign` if it comes next, and says whether it did.
    pub fn skip(&mut self, sign: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(sign) else {
            return false;
        };
        self.rest = rest;
        true
    }

    pub fn sum(&mut self) -> Result<Sum> {
        let start = self.position();
        let mut sum = Sum::default();
        let mut next_sign = self.sign().or(Some(1));
        while let Some(sign) = next_sign {
            let product_start = self.position();
            let product = self.product()?;
            if !sum.groups.is_empty() && product.groups.is_empty() {
                self.check_what_is_multiplied(start, product_start, product.added)?;
            }
            sum.add(product.times(sign)?);
            next_sign = self.sign();
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Sum> {
        let mut product = self.factor()?;
        while self.skip("x") {
            let factor = self.factor()?;
            product = if factor.groups.is_empty() {
                product.times(factor.added)?
            } else if product.groups.is_empty() {
                factor.times(product.added)?
            } else {
                return Err(Error::input(
                    "dice can be multiplied by a number, but not by other dice",
                ));
            };
        }
        Ok(product)
    }

    fn factor(&mut self) -> Result<Sum> {
        if self.skip("(") {
            let sum = self.sum()?;
            if !self.skip(")") {
                return Err(self.unreadable());
            }
            return Ok(sum);
        }
        let start = self.position();
        let number = self.number();
        let Some(sides) = after_die_letter(self.rest.trim_start()) else {
            return Ok(Sum {
                groups: Vec::new(),
                added: number.ok_or_else(|| self.unreadable())?,
            });
        };
        self.rest = sides;
        let sides = self.sides()?;
        if number.is_none() {
            self.check_is_one_die(start, sides)?;
        }
        Ok(Sum {
            groups: vec![self.group(number.unwrap_or(1), sides)?],
            added: 0,
        })
    }

    fn sides(&mut self) -> Result<i64> {
        if self.skip("%") {
            return Ok(100);
        }
        self.number().ok_or_else(|| self.unreadable())
    }

    fn group(&mut self, count: i64, sides: i64) -> Result<DiceGroup> {
        if count == 0 || sides == 0 {
            return Err(self.unreadable());
        }
        check_limit("dice", count, MOST_DICE as i64)?;
        check_limit("sides", sides, MOST_SIDES)?;
        Ok(DiceGroup {
            count: count as u8,
            sides: sides as u8,
            keep: self.keep(count)?,
            multiplier: 1,
        })
    }

    /// Which of `count` dice are kept. To drop the lowest is to keep the other, highest ones.
    fn keep(&mut self, count: i64) -> Result<Keep> {
        let before = self.rest;
        // The "x" of "2d20khx2" multiplies, and is no part of the word.
        let word = self.take_while(|c| c.is_alphabetic() && c != 'x');
        let number = self.number();
        let how_many = number.unwrap_or(1);
        let (keep, kept): (fn(u8) -> Keep, i64) = match word {
            "kh" | "k" => (Keep::Highest, how_many),
            "kl" => (Keep::Lowest, how_many),
            "dl" => (Keep::Highest, count - how_many),
            // Without a number, "d" is days.
            "d" if number.is_some() => (Keep::Highest, count - how_many),
            "dh" => (Keep::Lowest, count - how_many),
            _ => {
                self.rest = before;
                return Ok(Keep::All);
            }
        };
        if kept == count {
            Ok(Keep::All)
        } else if (1..count).contains(&kept) {
            Ok(keep(kept as u8))
        } else {
            Err(Error::input(format!(
                "{} must keep at least one die, and no more than it rolls",
                quoted(self.text)
            )))
        }
    }

    /// Refuses the "d66" that was just read from `start` on: many games mean two dice by it, one
    /// for the tens and one for the ones.
    fn check_is_one_die(&self, start: usize, sides: i64) -> Result<()> {
        let digits = sides.to_string();
        let die = sides % 10;
        let is_one_digit_repeated = digits.bytes().all(|digit| digit == digits.as_bytes()[0]);
        if !(2..=4).contains(&digits.len()) || !is_one_digit_repeated || !(2..=8).contains(&die) {
            return Ok(());
        }

        let before = &self.text[..start];
        let after = self.rest;
        let mut by_digit = format!("1d{die}");
        for place in 1..digits.len() as u32 {
            by_digit = format!("1d{die}x{}+{by_digit}", 10_i32.pow(place));
        }
        if !before.is_empty() || after.contains('x') {
            by_digit = format!("({by_digit})");
        }
        let mut message = format!(
            "{} is ambiguous; for a d{die} for each digit, write \"{before}{by_digit}{after}\"",
            quoted(self.text)
        );
        if sides <= MOST_SIDES {
            message += &format!("; for one die of {sides} sides, \"{before}1d{sides}{after}\"");
        }
        Err(Error::input(message))
    }

    /// Refuses "1d4+1x10", whose last product was just read and came to `value`. Arithmetic
    /// multiplies only the 1, but rulebooks mean the whole roll.
    fn check_what_is_multiplied(&self, sum_start: usize, start: usize, value: i64) -> Result<()> {
        let product = &self.text[start..self.position()];
        let Some((number, multipliers)) = product.split_once('x') else {
            return Ok(());
        };
        if product.contains('(') {
            return Ok(());
        }
        let before = &self.text[..sum_start];
        let dice = &self.text[sum_start..start];
        let number = number.trim_end();
        let after = self.rest;
        Err(Error::input(format!(
            "{} is ambiguous; write \"{before}({dice}{number})x{multipliers}{after}\" \
             or \"{before}{dice}{value}{after}\"",
            quoted(self.text)
        )))
    }

    fn sign(&mut self) -> Option<i64> {
        if self.skip("+") {
            Some(1)
        } else if self.skip("-") {
            Some(-1)
        } else {
            None
        }
    }

    fn number(&mut self) -> Option<i64> {
        match self.take_while(|c| c.is_ascii_digit()) {
            "" => None,
            // Too many digits are past every limit.
            digits => Some(digits.parse().unwrap_or(i64::MAX)),
        }
    }

    /// The characters that come next, after any spaces, for as long as they `fit`.
    fn take_while(&mut self, fits: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start();
        let (taken, after) = rest.split_at(rest.find(|c| !fits(c)).unwrap_or(rest.len()));
        if !taken.is_empty() {
            self.rest = after;
        }
        taken
    }

    /// How many bytes of the text have been read.
    fn position(&self) -> usize {
        self.text.len() - self.rest.len()
    }
}
