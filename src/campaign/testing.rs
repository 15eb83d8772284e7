//! Campaigns for the tests.

use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::cast::{Character, Skill, Teacher, Teaching};
use super::strategy::{self, Fallback, Habit, Length};
use super::{Campaign, Start};
use crate::input::amount::Amount;
use crate::input::choice::Choice;
use crate::rules::UnskilledUse;
use crate::testing::any_training;

const SKILLS: [&str; 3] = ["stealth", "medicine", "divination"];
const REALITIES: [&str; 2] = ["Core Earth", "Aysle"];

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// A soldier who wants three skills, and a sergeant who is there half the time.
pub fn example() -> Campaign {
    let skill = |(label, &unskilled_use)| Skill {
        unskilled_use,
        ..Skill::new(label)
    };
    Campaign {
        skills: SKILLS
            .into_iter()
            .zip(UnskilledUse::ALL)
            .map(skill)
            .collect(),
        party: vec![Character {
            wants: names(&SKILLS),
            ..Character::new("soldier")
        }],
        teachers: vec![Teacher {
            available: 0.5,
            ..Teacher::new("sergeant")
        }],
        ..Campaign::default()
    }
}

fn any_reality() -> impl Strategy<Value = Option<String>> {
    prop::option::of(select(&REALITIES[..]).prop_map(str::to_owned))
}

prop_compose! {
    fn any_character()(
        wants in subsequence(&SKILLS[..], 1..=3).prop_shuffle(),
        training in any_training(),
        teaches in prop::bool::weighted(0.8),
        possibilities in 0..12,
        reality in any_reality(),
    ) -> Character {
        let knows: Vec<&str> = SKILLS.into_iter().filter(|skill| !wants.contains(skill)).collect();
        Character {
            possibilities,
            reality,
            wants: names(&wants),
            knows: names(&knows),
            student_distracted: training.student_distracted,
            teaching: teaches.then(|| Teaching::of(&training)),
            ..Character::new("")
        }
    }
}

prop_compose! {
    fn any_teacher()(
        training in any_training(),
        teaches in subsequence(&SKILLS[..], 1..=3),
        available in select(&[0.2, 0.6, 1.0][..]),
        reality in any_reality(),
    ) -> Teacher {
        Teacher {
            teaching: Teaching::of(&training),
            teacher_spends: training.teacher_spends,
            fee: training.fee,
            teaches: Some(names(&teaches)),
            available,
            reality,
            ..Teacher::new("")
        }
    }
}

prop_compose! {
    pub fn any_campaign(members: RangeInclusive<usize>)(
        adventures in 1..7,
        downtimes_played in 0..2_u32,
        attempts in 1..4,
        wait_cost in select(&[0.0, 0.3, 2.0][..]),
        award in select(&["2", "1d4", "2d3-3", "3d3kh2-1d4"][..]),
        downtime in select(&["30d", "1d6 weeks", "3d10-8 days", "2d4kl1x10 days"][..]),
        homes in vec(subsequence(&REALITIES[..], 0..=1), SKILLS.len()),
        party in vec(any_character(), members),
        teachers in vec(any_teacher(), 0..4),
    ) -> Campaign {
        let mut campaign = Campaign {
            adventures: adventures + downtimes_played as i32,
            start: Start { downtimes_played, awards_are_due: downtimes_played > 0 },
            attempts,
            wait_cost,
            award: Amount::award(award).unwrap(),
            downtime: Amount::downtime(downtime).unwrap(),
            party,
            teachers,
            ..example()
        };
        for (skill, realities) in campaign.skills.iter_mut().zip(homes) {
            skill.native_to = names(&realities);
        }
        for (number, character) in campaign.party.iter_mut().enumerate() {
            character.label = format!("member {number}");
        }
        for (number, teacher) in campaign.teachers.iter_mut().enumerate() {
            teacher.label = format!("teacher {number}");
        }
        campaign
    }
}

prop_compose! {
    /// One that a brute force can go through: at most four wants in all, and short downtimes.
    pub fn any_small_campaign()(
        campaign in any_campaign(1..=3),
        adventures in 1..=2,
        award in select(&["2", "1d2"][..]),
        downtime in select(&["15d", "1d2 weeks", "1d2x9 days"][..]),
    ) -> Campaign {
        let mut campaign = Campaign {
            adventures: campaign.start.downtimes_played as i32 + adventures,
            attempts: campaign.attempts.min(2),
            award: Amount::award(award).unwrap(),
            downtime: Amount::downtime(downtime).unwrap(),
            ..campaign
        };
        let wants_each = 4 / campaign.party.len();
        for character in &mut campaign.party {
            character.wants.truncate(wants_each);
        }
        campaign.teachers.truncate(if campaign.party.len() == 1 { 3 } else { 1 });
        campaign
    }
}

prop_compose! {
    /// The built-in strategies, and one more.
    pub fn any_strategies()(
        length in prop_oneof![Just(Length::Longest), (10..25_u32).prop_map(Length::Days)],
        on_failure in select(Fallback::ALL),
        without_teacher in select(Fallback::ALL),
        committed in any::<bool>(),
        min_chance in select(&[0.0, 0.5][..]),
    ) -> Vec<strategy::Strategy> {
        let habit = Habit { length, committed, on_failure, without_teacher, min_chance };
        let mut strategies = strategy::Strategy::built_in();
        strategies.push(strategy::Strategy::Fixed("custom".to_owned(), habit));
        strategies
    }
}
