//! The simulator, the solver and the story, held against each other.

use proptest::prelude::*;

use super::advice::AdviceCase;

use super::kernel::paired::PairedTrials;
use super::kernel::tally::StrategyTally;
use super::outcome::CampaignOutcome;
use super::party::Party;
use super::policy::Policy;
use super::story::Story;
use super::strategy::Strategy as Way;
use super::testing::{any_campaign, any_strategies, example};
use crate::engine::bounds;
use crate::engine::interval::Estimate;
use crate::engine::rounds::Effort;
use crate::engine::tolerance;
use crate::testing::{any_rules, instruction_sets, seeded};
use crate::{Campaign, Figure, Rules};

fn effort(trials: u64) -> Effort {
    Effort::new(7, Some(trials), None, 1).unwrap()
}

fn play(campaign: &Campaign, strategies: &[Way], rules: &Rules, trials: u64) -> CampaignOutcome {
    CampaignOutcome::of(
        &Party::of(campaign, rules),
        strategies,
        Some(effort(trials)),
        &|_| (),
    )
}

fn records(
    policies: &[Policy<'_>],
    level: fearless_simd::Level,
    trials: u64,
) -> Vec<StrategyTally> {
    PairedTrials {
        policies: policies.iter().collect(),
        gaps: Vec::new(),
        seed: 7,
        level,
    }
    .run(effort(trials), &|_| ())
    .0
    .by_policy
}

#[test]
fn the_self_check_notices_a_point_of_difficulty() {
    let (campaign, rules, harder) = (
        example(),
        Rules::default(),
        Rules::from_toml("chart.base = 9").unwrap(),
    );
    let (party, thorough) = (Party::of(&campaign, &harder), &Way::built_in()[2..3]);
    let policies = [Policy::of(&party, &thorough[0]).unwrap()];
    let exact = CampaignOutcome::of(&Party::of(&campaign, &rules), thorough, None, &|_| ())
        .fates
        .remove(0)
        .exact
        .unwrap();
    let record = records(&policies, instruction_sets()[0], 50_000).remove(0);
    assert!(record.surprise(&policies[0], 50_000, &exact) > bounds::alarm(1, 1));
}

#[test]
fn someone_new_in_the_cast_changes_nobody_elses_dice() {
    let (mut campaign, rules) = (example(), Rules::default());
    let alone = play(&campaign, &Way::built_in(), &rules, 500);
    campaign.party.insert(0, crate::Character::new("mascot"));
    campaign.teachers.insert(
        0,
        crate::Teacher {
            teaches: Some(Vec::new()),
            available: 0.5,
            ..crate::Teacher::new("idler")
        },
    );
    for (alone, joined) in alone
        .fates
        .iter()
        .zip(play(&campaign, &Way::built_in(), &rules, 500).fates)
    {
        assert_eq!(
            alone.estimate(Figure::TotalCost),
            joined.estimate_for(1, Figure::TotalCost)
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn alone_the_simulation_agrees_and_nothing_beats_look_ahead(campaign in any_campaign(1..=1), strategies in any_strategies(), rules in any_rules()) {
        let outcome = play(&campaign, &strategies, &rules, 20_000);
        prop_assert!(outcome.surprise.unwrap() < bounds::alarm(strategies.len(), 1));
        let best = outcome.fates[4].exact(Figure::TotalCost).unwrap();
        prop_assert!(outcome.fates.iter().filter_map(|fate| fate.exact(Figure::TotalCost)).all(|cost| cost > best - 1e-9));
        // The solver's cost from the end backwards, against the chances carried forwards.
        let counsel = AdviceCase::of_party(&Party::of(&campaign, &rules)).unwrap();
        prop_assert!((counsel.iter().map(|own| own.chance * own.total_cost).sum::<f64>() - best).abs() < 1e-9);
    }

    #[test]
    fn a_twin_is_behind_by_exactly_0_and_changes_no_other(campaign in any_campaign(1..=3), mut strategies in any_strategies(), rules in any_rules()) {
        let before = play(&campaign, &strategies, &rules, 700);
        strategies.insert(0, Way::Fixed("twin".to_owned(), strategies[2].habit().unwrap()));
        let after = play(&campaign, &strategies, &rules, 700);
        prop_assert_eq!(after.gap(0, 3), Some(Estimate::fixed(0.0)));
        let simulated = |fate: &crate::Fate| format!("{:?} {:?}", fate.simulated, fate.exact);
        prop_assert_eq!(simulated(&after.fates[0]), simulated(&after.fates[3]));
        prop_assert!(before.fates.iter().map(simulated).eq(after.fates[1..].iter().map(simulated)));
    }

    #[test]
    fn every_instruction_set_gives_the_same_tally(campaign in any_campaign(1..=3), rules in any_rules()) {
        let party = Party::of(&campaign, &rules);
        let policies: Vec<_> = Way::built_in().iter().flat_map(|own| Policy::of(&party, own)).collect();
        let tallies: Vec<_> = instruction_sets().into_iter().map(|level| records(&policies, level, 150)).collect();
        prop_assert!(tallies.iter().all(|tally| *tally == tallies[0]));
    }

    #[test]
    fn a_story_adds_up_to_the_first_trial_of_a_run(campaign in any_campaign(1..=3), strategies in any_strategies(), rules in any_rules()) {
        let (party, outcome) = (Party::of(&campaign, &rules), play(&campaign, &strategies, &rules, 1));
        for (strategy, fate) in strategies.iter().zip(outcome.fates) {
            let story = Story::of(&party, strategy, 7).unwrap();
            let paid: i32 = story.chapters.iter().flat_map(|chapter| &chapter.deeds).map(|deed| deed.paid).sum();
            prop_assert_eq!(fate.estimate(Figure::Cost).map(|cost| cost.value), Some(paid.into()));
            prop_assert!(tolerance::equal(fate.estimate(Figure::TotalCost).unwrap().value, story.party.total_cost));
            for chapter in &story.chapters {
                prop_assert!(chapter.deeds.iter().flat_map(|deed| &deed.session).all(|own| own.start + own.days <= chapter.days));
                prop_assert!(chapter.students.iter().all(|sheet| sheet.in_hand >= sheet.award as i32));
            }
        }
    }
}
