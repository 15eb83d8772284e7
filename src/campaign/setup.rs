//! The keys of a campaign.

use super::cast::{Character, Skill, Teacher};
use crate::input::amount::Amount;
use crate::input::form::Form;

pub const WAIT_COST: Form = Form::Decimal(0.0, 1000.0);

setup! {
    /// A party with skills to learn, over a run of adventures.
    ///
    /// ```
    /// use tutelage::{Amount, Campaign, Character, Figure, Rules, Skill, Strategy, Teacher};
    ///
    /// let mut soldier = Character::new("soldier");
    /// soldier.wants = vec!["stealth".to_owned()];
    /// let mut campaign = Campaign::default();
    /// campaign.award = Amount::award("1")?;
    /// campaign.skills = vec![Skill::new("stealth")];
    /// campaign.party = vec![soldier];
    /// campaign.teachers = vec![Teacher::new("sergeant")];
    ///
    /// let fates = tutelage::solve_campaign(&campaign, &Strategy::built_in(), &Rules::default())?;
    /// // Five adventures at half a possibility each, and then five possibilities.
    /// assert_eq!(fates[0].label(), "self-taught");
    /// assert!(fates[0].exact(Figure::TotalCost).is_some_and(|cost| (cost - 7.5).abs() < 1e-9));
    /// assert_eq!((fates[4].label(), fates[4].rank()), ("look-ahead", Some(1)));
    /// # Ok::<(), tutelage::Error>(())
    /// ```
    pub struct Campaign {
        /// How many adventures the campaign has
        adventures: i32 = 10, Form::Whole(1, 1000);
        /// What each character sets aside for new skills after each adventure: a number, or dice
        award: Amount = Amount::award("1d4").expect("valid dice"), Form::Award;
        /// The time before each adventure: a length, or dice and a unit
        downtime: Amount = Amount::downtime("1d6 weeks").expect("valid dice"), Form::Downtime;
        /// The most sessions for one skill in one downtime
        attempts: i32 = 1, Form::Whole(1, 100);
        /// What one adventure without a wanted skill is worth, in possibilities
        wait_cost: f64 = 0.5, WAIT_COST;
    }
    also {
        /// What there is to learn
        skills: Vec<Skill>,
        /// The characters, in the order in which they take their turns
        party: Vec<Character>,
        /// The teachers from outside the party
        teachers: Vec<Teacher>,
        /// How far the campaign has got already
        start: Start,
    }
}

/// Where in a [`Campaign`] its figures start. By default that is the first downtime.
///
/// ```
/// let mut campaign = tutelage::Campaign::default();
/// campaign.start.downtimes_played = 6; // The next is the one before adventure 7.
/// campaign.start.awards_are_due = true;
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Start {
    /// The downtimes that are over, each with its adventure. They count among the `adventures`.
    pub downtimes_played: u32,
    /// The awards for the last of those adventures have yet to be rolled.
    pub awards_are_due: bool,
}

impl Campaign {
    /// The adventures that are still to come.
    pub(crate) fn adventures_left(&self) -> usize {
        (self.adventures as u32).saturating_sub(self.start.downtimes_played) as usize
    }

    /// What the table calls the `adventure` that is so many after the next.
    pub(crate) fn adventure_number(&self, adventure: usize) -> usize {
        self.start.downtimes_played as usize + adventure + 1
    }

    /// The same campaign with every waiting cost multiplied by a `factor`.
    pub(crate) fn with_wait_costs_times(&self, factor: f64) -> Self {
        let mut campaign = self.clone();
        campaign.wait_cost *= factor;
        for skill in &mut campaign.skills {
            skill.wait_cost = skill.wait_cost.map(|cost| cost * factor);
        }
        campaign
    }
}
