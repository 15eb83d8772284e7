//! A bonus chart for any dice, with chances as near to the book's as those dice allow.
//!
//! Each bonus that the book's chart gives, from -10 to +15, is *placed* at a die total: the one
//! that a rated teacher reaches with the chance nearest to the book's chance of that bonus or
//! better. Of two as near it is the lower, and it need not be a total that the dice can show. A
//! total then gives the highest bonus placed at or under it, or else the book's lowest. Mishaps and
//! the teacher's possibility play no part.
//!
//! For example, the book gives +0 or better 55% of the time. 3d6 reach 10 with 62.5% and 11 with
//! 50%, so +0 is placed at 11.

use std::ops::RangeInclusive;

use super::dice::{Dice, TeacherType};
use super::faces::Faces;
use super::reach::{MOST_DICE, MOST_SIDES, Roll};
use crate::error::{Error, Result};
use crate::words;

/// The limit on the totals that a bonus chart lists, fitted or typed.
pub const MOST_BONUSES: usize = 1000;
/// The bonuses that are placed. The list ends at the last, and `dice.then_every` goes on from there.
const PLACED_BONUSES: RangeInclusive<i32> = -10..=15;
/// Two chances are as near if their distances differ by less than this, which is only rounding.
const ROUNDING: f64 = 1e-13;

impl Dice {
    /// Brings a fitted chart up to date. Dice that cannot be fitted keep the list that they had, and
    /// [`Self::check_fit`] refuses them.
    pub(super) fn refit(&mut self, built_in: &Self) {
        if let Some(bonuses) = bonuses(self, built_in) {
            self.bonus = bonuses;
        }
    }

    /// Whether the number of dice and their sides are within their limits.
    fn can_be_rolled(&self) -> bool {
        (1..=MOST_DICE as i32).contains(&self.count) && (2..=MOST_SIDES).contains(&self.sides)
    }

    /// Whether a rated teacher rolls other dice than the book's, on the chart that was made for those.
    pub(super) fn misfit_the_chart_of(&self, built_in: &Self) -> bool {
        let has_books_chart =
            self.bonus == built_in.bonus && self.then_every == built_in.then_every;
        has_books_chart && rated_roll(self) != rated_roll(built_in)
    }

    /// Refuses dice whose fitted chart would be too long.
    pub(super) fn check_fit(&self, built_in: &Self) -> Result<()> {
        if self.is_fitted && bonuses(self, built_in).is_none() {
            let limit = words::count(MOST_BONUSES as u128);
            let message = format!(
                "a chart fitted to these dice would list totals past {limit}; \
                 roll fewer or smaller dice, or roll again on fewer faces"
            );
            return Err(Error::input(message).about("dice.bonus"));
        }
        Ok(())
    }
}

/// All of these dice that a fitted chart depends on.
fn rated_roll(dice: &Dice) -> Roll {
    let roll = dice.roll(TeacherType::Rated);
    Roll {
        again: Faces(roll.again.0 & Faces::of_die(roll.sides).0),
        mishap: Faces::default(),
        possibility_minimum: 0,
        ..roll
    }
}

/// The bonus for die totals 1, 2, 3 and so on. `None` if it would list more than [`MOST_BONUSES`],
/// or if there are no such dice.
fn bonuses(dice: &Dice, book: &Dice) -> Option<Vec<i32>> {
    if !dice.can_be_rolled() {
        return None;
    }
    let roll = rated_roll(dice);
    let book_roll = rated_roll(book);
    if roll == book_roll {
        // The placing would move two bonuses down to 10 and 20, which a rated teacher never ends on
        // but other teachers do.
        return Some(book.bonus.clone());
    }
    let mut bonuses = Vec::new();
    let mut highest_placed = book.bonus(1);
    let mut total = 1;
    for bonus in PLACED_BONUSES {
        let book_total = book.total_for(bonus);
        if book.bonus(book_total) != bonus {
            continue;
        }
        total = nearest_total(roll, book_roll.chances(book_total).unaided, total)?;
        bonuses.resize(total as usize - 1, highest_placed);
        highest_placed = bonus;
    }
    bonuses.push(highest_placed);
    Some(bonuses)
}

/// The lowest total, from `least` up, among those whose chance is nearest to the one `wanted`.
/// `None` if it might lie past the limit.
fn nearest_total(roll: Roll, wanted: f64, least: u32) -> Option<u32> {
    let mut nearest = least;
    let mut least_distance = f64::INFINITY;
    for total in least..=MOST_BONUSES as u32 {
        let chance = roll.chances(total).unaided;
        let distance = (chance - wanted).abs();
        if distance < least_distance - ROUNDING {
            nearest = total;
            least_distance = distance;
        }
        // The chances only fall, so no later total is nearer.
        if chance <= wanted {
            return Some(nearest);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::input::form::Value;
    use crate::rules::Rules;

    fn fitted(dice: &str) -> Rules {
        Rules::from_toml(&format!("[dice]\nbonus = 'fit'\n{dice}")).unwrap()
    }

    #[test]
    fn the_books_dice_keep_the_books_chart() {
        let book = &Rules::default().dice.bonus;
        assert_eq!(&fitted("").dice.bonus, book);
        assert_eq!(
            &fitted("mishap = [1]\nroll_again.ord = []").dice.bonus,
            book
        );
    }

    #[test]
    fn the_chart_follows_the_dice_whenever_they_change() {
        let fitted_last = "dice.count = 2\ndice.sides = 10\ndice.bonus = 'Fit'";
        let fitted_first = fitted("count = 2\nsides = 10");
        assert_eq!(Rules::from_toml(fitted_last).unwrap(), fitted_first);

        let mut swept = fitted("sides = 10");
        assert_ne!(swept.dice.bonus, fitted_first.dice.bonus);
        swept.set_number("dice.count", Value::Whole(2));
        assert_eq!(swept, fitted_first);
    }

    #[test]
    fn impossible_dice_are_not_fitted() {
        for key in ["dice.count", "dice.sides"] {
            for value in [-1, 0, 1000] {
                let mut rules = fitted("sides = 10");
                let before = rules.dice.bonus.clone();
                rules.set_number(key, Value::Whole(value));
                assert_eq!(rules.dice.bonus, before, "{key} = {value}");
            }
        }
    }

    #[test]
    fn mishaps_play_no_part() {
        let with_mishaps = fitted("count = 3\nsides = 6\nmishap = [3, 4, 5]");
        assert_eq!(
            with_mishaps.dice.bonus,
            fitted("count = 3\nsides = 6").dice.bonus
        );
    }

    #[test]
    fn dice_whose_totals_are_too_high_to_list_are_refused() {
        let all_but_one: Vec<u32> = (2..=100).collect();
        let dice =
            format!("[dice]\nbonus = 'fit'\nsides = 100\nroll_again.rated = {all_but_one:?}");
        let error = Rules::from_toml(&dice).unwrap_err().to_string();
        assert!(error.contains("totals past 1,000"), "{error}");
    }
}
