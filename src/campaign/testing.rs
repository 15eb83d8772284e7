//! Campaigns for the tests.

use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::Campaign;
use super::cast::{Character, Skill, Teacher, Teaching};
use super::strategy::{Fallback, Habit, Length, Strategy as Way};
use crate::input::amount::Amount;
use crate::input::choice::Choice;
use crate::rules::UnskilledUse;
use crate::testing::any_training;

const SKILLS: [&str; 3] = ["stealth", "medicine", "divination"];

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// A soldier who wants three skills, and a sergeant who is there half the time.
pub fn example() -> Campaign {
    let skills = SKILLS
        .into_iter()
        .zip(UnskilledUse::ALL)
        .map(|(label, &unskilled_use)| Skill {
            unskilled_use,
            ..Skill::new(label)
        });
    Campaign {
        skills: skills.collect(),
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

prop_compose! {
    fn any_character()(
        wants in subsequence(&SKILLS[..], 1..=3).prop_shuffle(),
        training in any_training(),
        possibilities in 0..12,
    ) -> Character {
        let knows: Vec<&str> = SKILLS.into_iter().filter(|skill| !wants.contains(skill)).collect();
        Character {
            possibilities,
            wants: names(&wants),
            knows: names(&knows),
            student_distracted: training.student_distracted,
            teaching: Some(Teaching::of(&training)),
            ..Character::new("")
        }
    }
}

prop_compose! {
    fn any_teacher()(
        training in any_training(),
        teaches in subsequence(&SKILLS[..], 1..=3),
        available in select(&[0.2, 0.6, 1.0][..]),
    ) -> Teacher {
        Teacher { teaching: Teaching::of(&training), teacher_spends: training.teacher_spends, teaches: Some(names(&teaches)), available, ..Teacher::new("") }
    }
}

prop_compose! {
    pub fn any_campaign(members: RangeInclusive<usize>)(
        (adventures, attempts, wait_cost) in (1..7, 1..4, select(&[0.0, 0.3, 2.0][..])),
        award in select(&["2", "1d4", "2d3-3"][..]),
        downtime in select(&["30d", "1d6 weeks", "3d10-8 days"][..]),
        mut party in vec(any_character(), members),
        mut teachers in vec(any_teacher(), 0..4),
    ) -> Campaign {
        party.iter_mut().zip(0..).for_each(|(own, number)| own.label = format!("member {number}"));
        teachers.iter_mut().zip(0..).for_each(|(own, number)| own.label = format!("teacher {number}"));
        let (award, downtime) = (Amount::award(award).unwrap(), Amount::downtime(downtime).unwrap());
        Campaign { adventures, attempts, wait_cost, award, downtime, party, teachers, ..example() }
    }
}

prop_compose! {
    /// The built-in strategies, and one more.
    pub fn any_strategies()(
        length in prop_oneof![Just(Length::Longest), (10..25_u32).prop_map(Length::Days)],
        (on_failure, without_teacher) in (select(Fallback::ALL), select(Fallback::ALL)),
        (committed, min_chance) in (any::<bool>(), select(&[0.0, 0.5][..])),
    ) -> Vec<Way> {
        let own = Habit { length, committed, on_failure, without_teacher, min_chance };
        [Way::built_in(), vec![Way::Fixed("own".to_owned(), own)]].concat()
    }
}
