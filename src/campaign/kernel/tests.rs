//! The kernel, held against the plain model lane by lane.

use fearless_simd::{Level, dispatch};
use proptest::prelude::*;

use super::batch::Batch;
use super::draws::AdventureDraws;
use super::lanes::LANES;
use super::scores;
use crate::campaign::figures::FIGURES;
use crate::campaign::party::Party;
use crate::campaign::policy::{Chooser, Policy};
use crate::campaign::story::Story;
use crate::campaign::streams::CampaignStreams;
use crate::campaign::testing::{any_campaign, any_strategies};
use crate::testing::{any_rules, seeded};

const FIRST_TRIAL: u64 = 1000;

fn played<'a>(policy: &'a Policy<'a>, streams: &CampaignStreams) -> Batch<'a> {
    let mut draws = AdventureDraws::new(policy.party, streams);
    let Chooser::Habit(habit) = &policy.chooser else {
        panic!("the kernel plays only habits");
    };
    let mut batch = Batch::new(policy);
    draws.roll_opening_awards(FIRST_TRIAL);
    batch.start(LANES, &draws);
    for adventure in 0..policy.party.adventures() {
        draws.roll(FIRST_TRIAL, adventure);
        dispatch!(Level::new(), simd => batch.play(simd, habit, &draws));
    }
    batch
}

fn assert_lanes_equal_stories(policy: &Policy<'_>, streams: &CampaignStreams) {
    let party = policy.party;
    let scale = scores::cost_scale(party);
    let batch = played(policy, streams);
    let stories: Vec<Story> = (FIRST_TRIAL..)
        .take(LANES)
        .map(|trial| Story::of_trial(policy, streams, trial, &|_| ()))
        .collect();

    for (member, student) in batch.students.iter().enumerate() {
        let wants = &party.wants[member];
        let scores = scores::of_student(student, wants, party.adventures(), scale);
        for (lane, story) in stories.iter().enumerate() {
            let mut expected = story.characters[member];
            expected.total_cost = (expected.total_cost * scale).round();
            for figure in FIGURES {
                let found = scores[figure][lane] as f64;
                assert_eq!(found, expected[figure], "{figure:?} of {member} in {lane}");
            }
            for (want, waited) in wants.iter().zip(&student.waited) {
                let endings = story
                    .chapters
                    .iter()
                    .map(|chapter| &chapter.endings[member]);
                let without = endings.filter(|ending| ending.missing.contains(&want.skill));
                assert_eq!(usize::from(waited[lane]), without.count());
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_lane_comes_out_as_the_model_plays_its_trial(
        campaign in any_campaign(1..=4),
        strategies in any_strategies(),
        rules in any_rules(),
        seed in any::<u64>(),
    ) {
        let party = Party::of(&campaign, &rules);
        let streams = CampaignStreams::new(&campaign, seed);
        for strategy in strategies.iter().filter(|strategy| strategy.habit().is_some()) {
            assert_lanes_equal_stories(&Policy::of(&party, strategy, &|_| ()).unwrap(), &streams);
        }
    }
}
