//! The planner's tables with their words, as the page's script reads them.

use indexmap::IndexSet;
use serde_json::{Value, json};

use rayon::prelude::*;

use super::preview;
use crate::analysis::planner::{self, AdviceTable, MODIFIERS, Planner, VALUES};
use crate::document::app::App;
use crate::input::choice::Choice;
use crate::input::typed::MOST_DAYS;
use crate::learning::setup::Kind;
use crate::learning::training::Training;
use crate::learning::training::terms::Terms;
use crate::plan::assumptions::Assumption;
use crate::plan::{Plan, Session};
use crate::report::odds::training as odds;
use crate::report::plan::phrases::{cannot_commit, downtime_too_short, rests_on, teacher_pays};
use crate::report::rules;
use crate::rules::Rules;
use crate::rules::dice::TeacherType;
use crate::words::{self, plural};

/// The page says that it is one, so that a new one replaces nothing else.
pub const SIGNATURE: &str = "<meta name=\"generator\" content=\"Tutelage planner\">";

/// The controls whose values, in this order, name a pair.
const PAIR_KEYS: [&str; 8] = [
    "teacher_type",
    "teacher_adds",
    "unskilled_use",
    "teacher_spends",
    "teacher_distracted",
    "student_distracted",
    "teacher_foreign",
    "student_foreign",
];

pub fn page(planner: &Planner<'_>) -> App {
    let (rules, chart) = (planner.rules, &planner.rules.chart);
    let house = chart
        .house()
        .iter()
        .filter_map(|name| chart.house_row(name));
    let house: Vec<Value> = house
        .map(|row| json!({ "key": chart.key(row), "label": chart.label(row), "value": chart[row] }))
        .collect();
    // Many pairs have the same lines, so each names its own by number.
    let mut conditions = IndexSet::new();
    let pair = |(pair, sheets): &(Training, Vec<(i32, usize)>)| {
        let keys = PAIR_KEYS
            .iter()
            .filter_map(|name| Kind::Training.keys().iter().find(|key| key.column == *name));
        let name: Vec<String> = keys.map(|key| pair.get(key).to_string()).collect();
        (
            name.join(" "),
            json!({ "conditions": conditions.insert_full(lines(pair, false, rules)).0, "sheets": sheets }),
        )
    };
    let pairs: Value = planner.pairs.iter().map(pair).collect();
    let dice = |&teacher: &TeacherType| {
        (
            teacher.word(),
            json!([
                format!(" {}", odds::how_teacher_rolls(teacher, &rules.dice)),
                format!(" {}", odds::spending(teacher))
            ]),
        )
    };
    let changes = rules::changes(rules);
    let is_standard = !Kind::Training.heeds(rules, &Rules::default());
    let data = json!({
        "dice": TeacherType::ALL.iter().map(dice).collect::<Value>(),
        "specialized": odds::WITH_SPECIALIZATION,
        "rules": if is_standard { "standard".to_owned() } else { fingerprint(&changes) },
        "pairKeys": PAIR_KEYS,
        "adds": planner.adds,
        "pairs": pairs,
        "conditions": Vec::from_iter(conditions),
        "house": house,
        "modifier": odds::MODIFIER_LABEL,
        "specialization": rules.dice.specialization,
        "mostDays": MOST_DAYS,
        "firstStart": planner.starts.start(),
        "firstShortfall": planner.shortfalls.start(),
        "dieTotals": planner.shortfalls.clone().map(|shortfall| rules.dice.total_for(shortfall)).collect::<Value>(),
        "sheets": planner.sheets.par_iter().map(|own| sheet(own, rules)).collect::<Vec<_>>(),
    });
    let script = [
        include_str!("form.js"),
        include_str!("plot.js"),
        include_str!("advice.js"),
        include_str!("link.js"),
    ]
    .map(without_imports);
    let context = json!({
        "title": if is_standard { "How long should we train?" } else { "How long should we train, under our house rules?" },
        "is_standard": is_standard,
        "glance": preview::tables(rules),
        "signature": SIGNATURE,
        "planner_style": include_str!("planner.css"),
        "planner_script": script.concat(),
        "data": data.to_string().replace('<', "\\u003c"),
        "house": house,
        "values": [VALUES.start(), VALUES.end()],
        "modifiers": [MODIFIERS.start(), MODIFIERS.end()],
        "changes": changes,
        "assumptions": rules::assumptions(rules, &[Kind::Training]),
    });
    App {
        template: include_str!("planner.html"),
        context,
    }
}

/// A link carries this, so that a page made under other rules can say so.
fn fingerprint(changes: &str) -> String {
    format!(
        "{:x}",
        changes.bytes().fold(0_u32, |hash, byte| hash
            .wrapping_mul(31)
            .wrapping_add(byte.into()))
    )
}

/// The page is one file, so its modules are joined into one.
fn without_imports(module: &str) -> String {
    module
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("import "))
        .collect()
}

/// The lines of the difficulty that come `of_session`, or the others.
fn lines(training: &Training, of_session: bool, rules: &Rules) -> Vec<(String, i32)> {
    odds::difficulty_lines(training, rules)
        .into_iter()
        .filter(|line| line.row.is_some_and(planner::is_of_session) == of_session)
        .map(|line| (line.label, line.value))
        .collect()
}

fn sheet(sheet: &AdviceTable, rules: &Rules) -> Value {
    let spends = sheet.odds[0].iter().any(|plan| plan.teacher_cost > 0.0);
    let session = |&Session {
                       length_days,
                       committed,
                   }: &Session| {
        let training = Training {
            length_days: Some(length_days),
            committed,
            ..Training::default()
        };
        let assumptions = [
            (
                Assumption::TimeSteps,
                Assumption::sets_length(length_days, rules),
            ),
            (Assumption::TeacherSpends, spends),
        ];
        json!({
            "days": length_days,
            "committed": committed,
            "lines": lines(&training, true, rules),
            "phrase": format!("{}{}", plural(length_days, "day"), if committed { " and commit" } else { ", without committing" }),
            "restsOn": rests_on("This rests", assumptions.into_iter().filter(|own| own.1).map(|own| own.0)),
        })
    };
    let odds = |plan: &Plan| {
        json!([
            words::percent(plan.success_rate),
            words::expected(plan.eventual_cost),
            plan.eventual_cost,
            teacher_pays(plan)
        ])
    };
    let best = |row: &Vec<Option<usize>>| {
        row.iter()
            .map(|best| best.map_or(0, |best| best + 1))
            .collect::<Value>()
    };
    let mut json = json!({
        "taught": sheet.terms.price.taught,
        "selfTaught": sheet.terms.price.self_taught,
        "odds": sheet.odds.each_ref().map(|plans| plans.iter().map(odds).collect::<Value>()),
        "sessions": sheet.sessions.each_ref().map(|sessions| sessions.iter().map(session).collect::<Value>()),
        "best": sheet.best.each_ref().map(|rows| rows.iter().map(best).collect::<Value>()),
    });
    json["say"] = sentences(sheet.terms, rules);
    json
}

/// What is said on these terms. The script fills in the braces.
fn sentences(terms: Terms, rules: &Rules) -> Value {
    let (price, taught) = (terms.price, plural(terms.price.taught, "possibility"));
    let cost = format!("It costs {}", plural(price.self_taught, "possibility"));
    if !terms.can_train && !terms.can_buy {
        let detail = format!(
            "The skill costs {taught} taught, and {} self-taught.",
            price.self_taught
        );
        return json!({ "status": "cannot-afford", "buy": "The student cannot afford it.", "noSession": [&detail, &detail] });
    }
    let no_time = |whole_weeks| {
        format!(
            "{cost}. {}",
            downtime_too_short(rules.time.ladder(whole_weeks)[0], "{downtime}")
        )
    };
    let too_dear = format!(
        "{cost}. Taught, it costs {}, which is more than the student has.",
        price.taught
    );
    json!({
        "status": "ok",
        "cannotCommit": (!terms.can_commit).then(|| cannot_commit(price, "{inHand}")),
        "train": match terms.can_buy {
            true => format!("{{chance}} to succeed. Expect to pay {{cost}} possibilities, against {} self-taught.", price.self_taught),
            false => format!("{{chance}} to end with the skill, for {taught}."),
        },
        "committed": (price.failed_commitment > price.self_taught).then(|| format!("A failed commitment costs {}.", price.failed_commitment)),
        "buy": format!("{} the skill self-taught.", if terms.can_buy { "Buy" } else { "Save up to buy" }),
        "notWorthIt": format!("{cost}. Training is not worth it: no session within the downtime saves even 0.01."),
        "noSession": if terms.can_train { [false, true].map(no_time) } else { [too_dear.clone(), too_dear] },
    })
}
