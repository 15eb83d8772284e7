use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::free_keys::FreeKeys;
use super::smallest::SmallestEdits;
use super::tune_search::TuneSearch;
use super::*;
use crate::analysis::targets::judge_all;
use crate::engine::progress::Silent;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::{Scenario, ScenarioSource};
use crate::testing::{any_rules, seeded};

const STUDY: &str = r#"
[[training]]
training_value = [9, 13]
committed = [true, false]
student_distracted = [true, false]
cases = [
  { label = "a", teacher_adds = 1, attempts = 2, weight = 2 },
  { label = "b", teacher_distracted = true, length = "3w", house.manual = true },
  { label = "c", unskilled_use = "barred", method = "time", length = "1mo", attempts = 2 },
  { label = "d", unskilled_use = "penalty", teacher_spends = true, length = "2w", weight = 0.5 },
]
"#;
const FREE: [&str; 14] = [
    "cost.failed_commitment",
    "cost.normal.taught=1..6",
    "dice.count",
    "time.minimum_days=7..9",
    "one_foreign=6..8",
    "base",
    "one_add",
    "one_distracted",
    "both_distracted",
    "committed",
    "unskilled_penalty",
    "unskilled_barred",
    "per_time_value",
    "house.manual",
];

/// A target's lines, and how far its bounds lie from its value under the starting chart.
fn any_target() -> impl Strategy<Value = (String, f64, f64)> {
    let figure = select(
        &[
            "success_rate",
            "eventual_cost",
            "days_spent",
            "best_cost",
            "best_days",
            "best_commits",
        ][..],
    );
    let filter = select(
        &[
            "",
            "training_value = 9",
            "label = ['a', 'b']",
            "committed = true",
            "difficulty = '6..10'",
        ][..],
    );
    let minus = select(
        &[
            "",
            "",
            "minus.committed = false",
            "minus.student_distracted = false",
            "minus.label = 'd'",
        ][..],
    );
    (
        figure,
        filter,
        minus,
        select(
            &[
                "of = 'mean'",
                "of = 'mean'",
                "of = 'every'",
                "share_above = 0.6",
                "against.where.difficulty = '1..9'\nagainst.figure = 'cost'",
                "against.where.training_value = 13",
            ][..],
        ),
        -0.3..0.2,
        0.02..0.6,
    )
        .prop_map(|(figure, filter, minus, of, offset, width)| {
let downtime = if figure.starts_with("best") { "downtime = '12d'" } else { "" };
            (
                format!("[[target]]\nfigure = '{figure}'\nwhere = {{ {filter} }}\n{minus}\n{of}\n{downtime}\n"),
                offset,
                width,
            )
        })
}

fn scenario(
    targets: impl Iterator<Item = String>,
    rules: &Rules,
) -> crate::error::Result<Scenario> {
    ScenarioSource::built_in("test", &format!("{STUDY}{}", targets.collect::<String>()))
        .load_under(rules.clone())
}

fn sensible(before: &Rules, after: &Rules) -> bool {
    let book = Rules::default();
    let keeps_sign = |row: Row| match before.chart[row] {
        0 => row > Row::PER_TIME_VALUE || after.chart[row] * book.chart[row] >= 0,
        value => row == Row::BASE || after.chart[row] * value >= 0,
    };
    let is_cheaper = |rules: &Rules| rules.prices[0][0] <= rules.prices[0][1];
    after.dice.count >= 1
        && after.check().is_ok()
        && after.failed_commitment >= 0
        && (is_cheaper(after) || !is_cheaper(before))
        && before.chart.rows().all(keeps_sign)
        && Row::PAIRS
            .iter()
            .all(|&(milder, worse)| after.chart[milder] <= after.chart[worse])
}

fn tuned(scenario: &Scenario, free_keys: FreeKeys) -> Tuning<'_> {
    Tuning::of(
        scenario,
        free_keys,
        judge_all(scenario, &scenario.rules, &Silent).unwrap(),
        &Silent,
    )
    .unwrap()
}

fn conflict(study: &str, bounds: &[&str], free: &[String]) -> Conflict {
    let targets: String = bounds
        .iter()
        .map(|lines| format!("[[target]]\nfigure = 'success_rate'\n{lines}\n"))
        .collect();
    let scenario = ScenarioSource::built_in("test", &format!("[[training]]\n{study}\n{targets}"))
        .load_under(Rules::default())
        .unwrap();
    tuned(&scenario, FreeKeys::new(&scenario, free, 4).unwrap())
        .found
        .err()
        .unwrap()
}

#[test]
fn a_remedy_is_offered_only_where_it_works() {
    assert_eq!(
        conflict("modifier = 9", &["min = 0.7"], &[]).remedies,
        [Remedy::Wider {
            max_change: Some(9),
            ranges: Vec::new()
        }]
    );
    assert_eq!(
        conflict("modifier = 2", &["min = 0.7"], &["one_add".to_owned()]).remedies,
        [Remedy::Free(vec![TunableKey::Row(Row::BASE)])]
    );
    assert_eq!(conflict("", &["min = 0.71\nmax = 0.72"], &[]).remedies, []);
}

#[test]
fn bounds_on_the_same_value_conflict_however_they_are_written() {
    let study = "training_value = '8..12'";
    let found = conflict(
        study,
        &[
            "min = 0.61\nwhere.training_value = '1..99'",
            "min = 0.1",
            "max = 0.6",
        ],
        &[],
    );
    assert_eq!((found.targets, found.remedies), (vec![0, 2], vec![]));
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn tune_equals_brute_force(rules in any_rules(), free in subsequence(&FREE[..], 1..=3), targets in vec(any_target(), 1..4)) {
        let unbounded = scenario(targets.iter().map(|(lines, ..)| format!("{lines}min = 0\n")), &rules);
        prop_assume!(unbounded.is_ok());
        let unbounded = unbounded.unwrap();
        let start = judge_all(&unbounded, &rules, &Silent);
        prop_assume!(start.is_ok());
        let bounded = targets.iter().zip(start.unwrap()).map(|((lines, offset, width), verdict)| {
            let (scale, most) = if verdict.target.is_rate() { (0.5, 1.0) } else { (2.0, f64::MAX) };
            let high = if lines.contains("every") { verdict.highest } else { verdict.value };
            let [min, max] = [verdict.value + offset * scale, high + (offset + width) * scale].map(|bound| bound.clamp(-most, most));
            format!("{lines}min = {min:?}\nmax = {max:?}\n")
        });
        let bounded: Vec<String> = bounded.collect();
        let singles: Vec<Scenario> = bounded.iter().map(|own| scenario([own.clone()].into_iter(), &rules).unwrap()).collect();
        let scenario = scenario(bounded.into_iter(), &rules).unwrap();
        let free_keys = FreeKeys::new(&scenario, &free.iter().map(|row| (*row).to_owned()).collect::<Vec<_>>(), 2).unwrap();

        let mut edits = vec![Vec::new()];
        for (knob, range) in &free_keys.free {
            let value = knob.value(&rules);
            let changes = range.clone().map_or(-2..=2, |range| range.start() - value..=range.end() - value);
            edits = edits.iter().flat_map(|edit: &Vec<_>| changes.clone().map(move |change| [edit.as_slice(), &[(knob.clone(), change)]].concat())).collect();
        }
        let judged: Vec<(Edit, Vec<bool>)> = (edits.into_iter())
            .map(|edit| Edit(edit.into_iter().filter(|&(_, change)| change != 0).collect()))
            .filter(|edit| sensible(&rules, &edit.applied_to(&rules)))
            .map(|edit| {
                let passes = |own: &Scenario| judge_all(own, &edit.applied_to(&rules), &Silent).is_ok_and(|verdicts| verdicts[0].passed);
                let passed = singles.iter().map(passes).collect();
                (edit, passed)
            })
            .collect();
        let meeting = |targets: &[usize]| -> Vec<&Edit> {
            judged.iter().filter(|(_, passed)| targets.iter().all(|&target| passed[target])).map(|(edit, _)| edit).collect()
        };

        let (search, all) = (TuneSearch::new(&scenario, &free_keys, &Silent).unwrap(), Vec::from_iter(0..targets.len()));
        match search.smallest_edits().unwrap() {
            Some(SmallestEdits { edits, count: ties }) => {
                let good = meeting(&all);
                let size = |edit: &Edit| (edit.distance(), edit.0.len());
                prop_assert!(edits.iter().all(|edit| good.contains(&edit)));
                prop_assert_eq!(good.iter().map(|edit| size(edit)).min(), Some(size(&edits[0])));
                prop_assert_eq!(good.iter().filter(|edit| edit.distance() == edits[0].distance()).count() as u64, ties);
            }
            None => {
                let conflict = search.conflicting_targets(search.contradiction().unwrap()).unwrap();
                prop_assert!(meeting(&conflict).is_empty());
                for dropped in &conflict {
                    let rest: Vec<usize> = conflict.iter().copied().filter(|target| target != dropped).collect();
                    prop_assert!(!meeting(&rest).is_empty());
                }
            }
        }
    }
}
