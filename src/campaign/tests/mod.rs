//! The simulator, the solvers and the story, held against each other.

pub mod best_play;
mod brute_force;
mod following;
mod parties;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::Level;
use proptest::{prop_assert, prop_assert_eq, proptest};

use super::advice::FirstDowntime;
use super::figures::{FIGURES, Measured};
use super::kernel::paired::PairedTrials;
use super::kernel::tally::StrategyTally;
use super::outcome::CampaignOutcome;
use super::party::Party;
use super::policy::Policy;
use super::story::{Chapter, Story};
use super::testing::{any_campaign, any_strategies, example};
use crate::engine::bounds;

use crate::engine::rounds::Effort;
use crate::engine::tolerance;
use crate::testing::{any_rules, instruction_sets, seeded};
use crate::{Amount, Campaign, Character, Fate, Figure, Rules, Strategy, Teacher};

const SEED: u64 = 7;
/// Positions among the built-in strategies.
const THOROUGH: usize = 2;
const LOOK_AHEAD: usize = 4;

fn effort(trials: u64) -> Effort {
    Effort::new(SEED, Some(trials), None, 1).unwrap()
}

fn play(
    campaign: &Campaign,
    strategies: &[Strategy],
    rules: &Rules,
    trials: u64,
) -> CampaignOutcome {
    let party = Party::of(campaign, rules);
    CampaignOutcome::of(&party, strategies, Some(effort(trials)), &|_| ())
}

fn tallies(policies: &[Policy<'_>], level: Level, trials: u64) -> Vec<StrategyTally> {
    let paired = PairedTrials {
        policies: policies.iter().collect(),
        gaps: Vec::new(),
        seed: SEED,
        level,
        progress: &|_| (),
    };
    let (tally, _) = paired.run(effort(trials));
    tally.by_policy
}

/// Every session ends within the downtime, and nobody is in two at once.
fn assert_timetable_holds(chapter: &Chapter, party: &Party<'_>) {
    let mut free_from = vec![0; party.teachers() + party.members()];
    for event in &chapter.events {
        let Some(session) = &event.session else {
            continue;
        };
        let end = session.start_day + session.days;
        assert!(end <= chapter.downtime_days);
        for person in [session.person, party.person(event.member)] {
            assert!(session.start_day >= free_from[person]);
            free_from[person] = end;
        }
        assert!(session.person >= party.teachers() || chapter.teachers.contains(&session.person));
    }
}

#[test]
fn the_self_check_notices_a_point_of_difficulty() {
    let campaign = example();
    let thorough = &Strategy::built_in()[THOROUGH..=THOROUGH];
    let rules = Rules::default();
    let solved = CampaignOutcome::of(&Party::of(&campaign, &rules), thorough, None, &|_| ());
    let exact = solved.fates[0].exact.as_ref().unwrap();

    let harder = Rules::from_toml("chart.base = 9").unwrap();
    let party = Party::of(&campaign, &harder);
    let policies = [Policy::of(&party, &thorough[0], &|_| ()).unwrap()];
    let tally = &tallies(&policies, instruction_sets()[0], 50_000)[0];
    assert!(tally.surprise(&policies[0], exact) > bounds::alarm(1, 1));
}

#[test]
fn other_wait_costs_come_out_as_if_worked_out_from_the_start() {
    let rules = Rules::default();
    let strategies = Strategy::built_in();
    let mut too_large = example();
    for number in 1..7 {
        too_large.party.push(Character {
            label: format!("recruit {number}"),
            ..too_large.party[0].clone()
        });
    }
    for campaign in [example(), too_large] {
        let changed = campaign.with_wait_costs_times(0.5);
        let changed = Party::of(&changed, &rules);
        for effort in [None, Some(effort(100))] {
            let outcome_of =
                |party: &Party<'_>| CampaignOutcome::of(party, &strategies, effort, &|_| ());
            let original = outcome_of(&Party::of(&campaign, &rules));
            let shared = original.with_other_wait_costs(&changed, &strategies, effort, &|_| ());
            assert_eq!(format!("{shared:?}"), format!("{:?}", outcome_of(&changed)));
        }
    }
}

#[test]
fn someone_new_in_the_cast_changes_nobody_elses_dice() {
    let mut campaign = example();
    let rules = Rules::default();
    let alone = play(&campaign, &Strategy::built_in(), &rules, 500);

    let idler = Teacher {
        teaches: Some(Vec::new()),
        available: 0.5,
        ..Teacher::new("idler")
    };
    campaign.teachers.insert(0, idler);
    campaign.party.insert(0, Character::new("mascot"));
    let joined = play(&campaign, &Strategy::built_in(), &rules, 500);

    for (alone, joined) in alone.fates.iter().zip(&joined.fates) {
        assert_eq!(
            alone.estimate(Figure::TotalCost),
            joined.estimate_for(1, Figure::TotalCost)
        );
    }
}

/// Some `work` is stopped by its progress callback, which unwinds from its second call on. The
/// first comes at the start, so the second shows that the callback is called along the way.
fn assert_can_be_stopped(work: impl Fn(&(dyn Fn(u64) + Sync))) {
    let calls = AtomicUsize::new(0);
    let stop = |done| {
        assert_eq!(done, 0);
        if calls.fetch_add(1, Ordering::Relaxed) > 0 {
            resume_unwind(Box::new("stopped"));
        }
    };
    let cause = catch_unwind(AssertUnwindSafe(|| work(&stop))).unwrap_err();
    assert_eq!(cause.downcast_ref(), Some(&"stopped"));
}

#[test]
fn the_solvers_and_the_kernel_can_be_stopped_along_the_way() {
    let campaign = Campaign {
        adventures: 200,
        award: Amount::award("0").unwrap(),
        attempts: 50,
        ..example()
    };
    let rules = Rules::default();
    let party = Party::of(&campaign, &rules);
    let thorough = &Strategy::built_in()[THOROUGH];
    let habit = Policy::of(&party, thorough, &|_| ()).unwrap();

    assert_can_be_stopped(|progress| drop(Policy::look_ahead(&party, None, progress)));
    assert_can_be_stopped(|progress| drop(habit.exact_figures(progress)));

    assert_can_be_stopped(|progress| {
        let paired = PairedTrials {
            policies: vec![&habit],
            gaps: Vec::new(),
            seed: SEED,
            level: Level::new(),
            progress,
        };
        paired.run(effort(64));
    });
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn alone_the_simulation_agrees_and_nothing_beats_look_ahead(
        campaign in any_campaign(1..=1),
        strategies in any_strategies(),
        rules in any_rules(),
    ) {
        let outcome = play(&campaign, &strategies, &rules, 20_000);
        prop_assert!(outcome.surprise.unwrap() < bounds::alarm(strategies.len(), 1));

        let best = outcome.fates[LOOK_AHEAD].exact(Figure::TotalCost).unwrap();
        for cost in outcome.fates.iter().filter_map(|fate| fate.exact(Figure::TotalCost)) {
            prop_assert!(cost > best - 1e-9);
        }

        let advice = FirstDowntime::of(&Party::of(&campaign, &rules), &|_| ()).unwrap();
        let by_case: f64 = advice.cases.iter().map(|case| case.chance * case.total_cost.value).sum();
        prop_assert!(campaign.start.awards_are_due || (by_case - best).abs() < 1e-9);
    }

    #[test]
    fn a_twin_is_behind_by_exactly_0_and_changes_no_other(
        campaign in any_campaign(1..=3),
        mut strategies in any_strategies(),
        rules in any_rules(),
    ) {
        let before = play(&campaign, &strategies, &rules, 700);
        let twin = Strategy::Fixed("twin".to_owned(), strategies[THOROUGH].habit().unwrap());
        strategies.insert(0, twin);
        let after = play(&campaign, &strategies, &rules, 700);

        let figures = |fate: &Fate| format!("{:?} {:?}", fate.simulated, fate.exact);
        prop_assert_eq!(after.gap(0, THOROUGH + 1), Some(Measured::exact(0.0)));
        prop_assert_eq!(figures(&after.fates[0]), figures(&after.fates[THOROUGH + 1]));
        prop_assert!(before.fates.iter().map(figures).eq(after.fates[1..].iter().map(figures)));
    }

    #[test]
    fn every_instruction_set_gives_the_same_tally(
        campaign in any_campaign(1..=3),
        rules in any_rules(),
    ) {
        let party = Party::of(&campaign, &rules);
        let policies: Vec<_> = Strategy::built_in()
            .iter()
            .flat_map(|strategy| Policy::of(&party, strategy, &|_| ()))
            .collect();
        let by_level: Vec<_> = instruction_sets()
            .into_iter()
            .map(|level| tallies(&policies, level, 150))
            .collect();
        prop_assert!(by_level.iter().all(|tally| *tally == by_level[0]));
    }

    #[test]
    fn a_story_keeps_the_rules_and_adds_up_to_the_first_trial_of_a_run(
        campaign in any_campaign(1..=3),
        strategies in any_strategies(),
        rules in any_rules(),
    ) {
        let party = Party::of(&campaign, &rules);
        let outcome = play(&campaign, &strategies, &rules, 1);
        for (strategy, fate) in strategies.iter().zip(outcome.fates) {
            let story = Story::of(&party, strategy, SEED, &|_| ()).unwrap();
            for figure in FIGURES {
                let simulated = fate.estimate(figure).unwrap().value;
                prop_assert!(tolerance::equal(simulated, story.party[figure]), "{figure:?}");
            }
            for chapter in &story.chapters {
                assert_timetable_holds(chapter, &party);
                for ending in &chapter.endings {
                    prop_assert!(ending.in_hand >= ending.award as i32);
                }
            }
        }
    }
}
