//! Look-ahead, exact and approximate, held against the rules and against answers found otherwise.

use proptest::prelude::*;

use super::brute_force::{self, every_downtime};
use super::following::{self, Course, every_course};
use super::parties::{ReferenceParty, reference_parties};
use crate::campaign::cast::{Character, Teacher, Teaching};
use crate::campaign::menu::Menus;
use crate::campaign::outcome::CampaignOutcome;
use crate::campaign::party::{Downtime, Party};
use crate::campaign::party_state::PartyState;
use crate::campaign::play::PlayedStep;
use crate::campaign::policy::Policy;
use crate::campaign::testing::{any_campaign, any_small_campaign, any_strategies, example};
use crate::campaign::timetable::NextDowntime;
use crate::engine::rounds::Effort;
use crate::testing::{any_rules, seeded};
use crate::{Amount, Campaign, Rules, Strategy};

fn is_close(found: f64, expected: f64) -> bool {
    (found - expected).abs() <= 1e-9 * expected.abs().max(1.0)
}

fn approximation<'a>(party: &'a Party<'a>) -> Policy<'a> {
    Policy::approximate(party, Menus::of_every_session(party, None), &|_| ())
}

fn exact_total_cost(policy: &Policy<'_>) -> f64 {
    policy.exact_figures(&|_| ()).unwrap().party.total_cost
}

#[test]
fn the_small_reference_parties_are_solved() {
    for reference in reference_parties().iter().filter(|party| !party.is_large()) {
        let party = Party::of(&reference.campaign, &reference.rules);
        let cost = exact_total_cost(&Policy::look_ahead(&party, None, &|_| ()));
        assert!(
            is_close(cost, reference.total_cost),
            "{}: {cost}",
            reference.name
        );
    }
}

/// By small reference party: the share by which the approximation costs more than the best play.
pub fn gaps_of_the_approximation() -> Vec<f64> {
    let gap = |reference: &ReferenceParty| {
        let party = Party::of(&reference.campaign, &reference.rules);
        following::expected_cost(&approximation(&party), None) / reference.total_cost - 1.0
    };
    let parties = reference_parties();
    parties
        .iter()
        .filter(|party| !party.is_large())
        .map(gap)
        .collect()
}

#[test]
fn the_approximation_is_near_the_best_play_of_the_small_reference_parties() {
    let gaps = gaps_of_the_approximation();
    assert!(gaps.iter().all(|&gap| gap > -1e-9));
    assert!(gaps.iter().sum::<f64>() / (gaps.len() as f64) < 0.015);
}

/// Four who can teach each other, with fees to pay outside and hardly any awards.
fn fellows_who_teach_for_free() -> Campaign {
    let names = |names: &str| Vec::from_iter(names.split_whitespace().map(str::to_owned));
    let master = Teaching {
        training_value: 20,
        ..Teaching::default()
    };
    let member = |label, possibilities, wants, knows| Character {
        possibilities,
        wants: names(wants),
        knows: names(knows),
        teaching: Some(master),
        ..Character::new(label)
    };
    let teacher = |label, fee, teaches| Teacher {
        teaching: master,
        fee,
        teaches: Some(names(teaches)),
        ..Teacher::new(label)
    };
    Campaign {
        adventures: 6,
        award: Amount::award("2d3-3").unwrap(),
        downtime: Amount::downtime("30d").unwrap(),
        attempts: 2,
        wait_cost: 0.02,
        party: vec![
            member("a", 2, "stealth medicine", "divination"),
            member("b", 10, "stealth divination", "medicine"),
            member("c", 1, "stealth medicine divination", ""),
            member("d", 11, "stealth", "medicine divination"),
        ],
        teachers: vec![
            teacher("x", 0, "medicine divination"),
            teacher("z", 1, "stealth medicine"),
        ],
        ..example()
    }
}

#[test]
fn in_the_approximation_no_two_members_wait_to_learn_a_skill_from_each_other() {
    let campaign = fellows_who_teach_for_free();
    let rules = Rules::from_toml("cost.outstanding_discount = 3").unwrap();
    let party = Party::of(&campaign, &rules);
    let effort = Effort::new(1, Some(300), None, 1).unwrap();
    let outcome = CampaignOutcome::of(&party, &Strategy::built_in(), Some(effort), &|_| ());
    let (look_ahead, habits) = outcome.fates.split_last().unwrap();
    assert!(look_ahead.is_approximate);
    for habit in habits {
        assert!(look_ahead.total_cost().unwrap() < 0.85 * habit.total_cost().unwrap());
    }
}

/// Nobody is in two places, away, or teaching what they lack, and nobody is short of a price.
fn assert_keeps_the_rules(course: &Course<'_>, start: &PartyState<'_>, downtime: Downtime) {
    let party = start.party;
    let mut free_from = vec![0; party.teachers() + party.members()];
    let mut in_hand: Vec<i32> = start
        .students
        .iter()
        .map(|student| student.in_hand)
        .collect();
    for (position, step) in course.steps.iter().enumerate() {
        let earlier = &course.steps[..position];
        let has_gained = |id| earlier.iter().any(|step| step.id == id && step.gains_skill);
        let student = party.person(step.id.member);
        assert!(!has_gained(step.id));
        assert!(step.start_day >= free_from[student]);
        assert!(step.start_day == 0 || ends_on(earlier, step.start_day));
        if let Some(session) = step.session {
            let offer = session.attempt.offer;
            let tutor = party.tutor(step.id, offer.tutor.into());
            let needed = tutor.fee + party.want(step.id).price.needed(offer.committed);
            assert!(in_hand[step.id.member] >= needed);
            assert!(tutor.must_learn.is_none_or(has_gained));
            assert!(tutor.person >= party.teachers() || downtime.has_teacher(tutor.person));
            assert!(step.start_day >= free_from[tutor.person]);
            assert!(step.start_day + offer.days <= downtime.days);
            assert!(earlier.iter().filter(|other| other.id == step.id).count() < party.attempts());
            free_from[student] = step.start_day + offer.days;
            free_from[tutor.person] = step.start_day + offer.days;
        }
        in_hand[step.id.member] -= step.paid;
        assert!(in_hand[step.id.member] >= 0);
    }
}

fn end_day(step: &PlayedStep<'_>) -> Option<u32> {
    Some(step.start_day + step.session?.attempt.offer.days)
}

fn ends_on(steps: &[PlayedStep<'_>], day: u32) -> bool {
    steps.iter().any(|step| end_day(step) == Some(day))
}

/// Two courses take the same steps until the day of the first roll in which they differ.
fn assert_rests_on_no_later_roll(course: &Course<'_>, other: &Course<'_>) {
    let same_rolls = course
        .results
        .iter()
        .zip(&other.results)
        .take_while(|(a, b)| a == b)
        .count();
    let is_the_roll = |step: &&PlayedStep<'_>| {
        step.session
            .is_some_and(|held| held.roll_number == same_rolls)
    };
    let day = course
        .steps
        .iter()
        .find(is_the_roll)
        .and_then(end_day)
        .unwrap();
    let steps_before = |course: &Course<'_>| -> Vec<_> {
        let steps = course.steps.iter().filter(|step| step.start_day < day);
        let rank = |step: &PlayedStep<'_>| step.session.map(|held| held.attempt.offer.rank);
        steps
            .map(|step| (step.id, step.start_day, rank(step)))
            .collect()
    };
    assert_eq!(steps_before(course), steps_before(other));
}

fn assert_every_timetable_can_be_followed(policy: &Policy<'_>, downtime: Downtime) {
    let start = PartyState::new(policy.party, &policy.menus);
    let courses = every_course(policy, &start, downtime);
    for course in &courses {
        assert_keeps_the_rules(course, &start, downtime);
    }
    for pair in courses.windows(2) {
        assert_rests_on_no_later_roll(&pair[0], &pair[1]);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_solver_equals_a_brute_force(campaign in any_small_campaign(), rules in any_rules()) {
        let party = Party::of(&campaign, &rules);
        let solved = exact_total_cost(&Policy::look_ahead(&party, None, &|_| ()));
        let expected = brute_force::least_total_cost(&party);
        prop_assert!(is_close(solved, expected), "{solved} for {expected}");
    }

    #[test]
    fn every_strategy_costs_what_its_exact_figure_says_when_it_is_followed(
        campaign in any_small_campaign(),
        strategies in any_strategies(),
        rules in any_rules(),
    ) {
        let party = Party::of(&campaign, &rules);
        for strategy in &strategies {
            let policy = Policy::of(&party, strategy, &|_| ()).unwrap();
            let followed = following::expected_cost(&policy, None);
            prop_assert!(is_close(followed, exact_total_cost(&policy)), "{}", strategy.label());
        }
    }

    #[test]
    fn a_downtime_of_any_length_costs_what_is_said_when_its_timetables_are_followed(
        mut campaign in any_small_campaign(),
        rules in any_rules(),
        days in 0..30_u32,
        teachers_present in 0..4_u64,
    ) {
        campaign.start.awards_are_due = false;
        let party = Party::of(&campaign, &rules);
        let downtime = Downtime { days, teachers_present };
        let said = NextDowntime::of(&party, downtime, &|_| ()).total_cost(&|_| ()).value;
        let policy = Policy::look_ahead(&party, Some(downtime), &|_| ());
        prop_assert!(!policy.is_approximate());
        let followed = following::expected_cost(&policy, Some(downtime));
        prop_assert!(is_close(followed, said), "{followed} for {said}");
        assert_every_timetable_can_be_followed(&policy, downtime);
    }

    #[test]
    fn the_approximations_timetables_can_be_followed(
        campaign in any_campaign(1..=4),
        rules in any_rules(),
        pick in any::<prop::sample::Index>(),
    ) {
        let party = Party::of(&campaign, &rules);
        let (downtime, _) = *pick.get(&every_downtime(&party));
        assert_every_timetable_can_be_followed(&approximation(&party), downtime);
    }
}
