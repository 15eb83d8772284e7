//! What an audit shows, in sentences that follow from its figures.

use std::ops::RangeInclusive;

use crate::analysis::audit::choices::{ChoiceRecord, ChoiceRecords, ChoiceVerdict, PlayerChoice};
use crate::analysis::audit::dead_steps::{DeadSteps, bonus_gaps};
use crate::analysis::audit::levers::Levers;
use crate::analysis::audit::worth::{ChartWorth, ExtremeConditions};
use crate::analysis::audit::{Audit, HOPELESS, NEARLY_SURE};
use crate::document::report::Report;
use crate::frames::mean::Mean;
use crate::report::rules::{NEW_DICE, dice_cautions};
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::words;

/// A change in a chance that is too small to be worth a figure: a millionth of a point.
const NEGLIGIBLE: f64 = 1e-8;
const MOST_GAPS_NAMED: usize = 8;
const MOST_LENGTHS_NAMED: usize = 6;

pub fn add(audit: &Audit, levers: &[Levers], rules: &Rules, report: &mut Report) {
    report.add_finding("Overall", overall(audit));
    if let Some(text) = dice_cautions(rules) {
        report.add_finding(NEW_DICE, text);
    }
    report.add_finding("Rows", rows(audit, rules));
    report.add_finding("Dead steps", dead_steps(&audit.dead_steps, rules));
    for choice in PlayerChoice::ALL {
        let wording = ChoiceWording::of(choice);
        let Some(verdict) = verdict(audit.choices.of(choice), &wording) else {
            continue;
        };
        let mut sentences = vec![verdict];
        if choice == PlayerChoice::Repeating {
            sentences.extend(when_repeats_win(&audit.choices));
        }
        if let Some(levers) = levers.iter().find(|levers| levers.choice == choice) {
            sentences.extend(lever(levers));
        }
        report.add_finding(wording.heading, sentences.join(" "));
    }
}

fn percent(share: Mean) -> String {
    words::percent(share.get().unwrap_or(0.0))
}

fn overall(audit: &Audit) -> String {
    let setups = words::plural(audit.setups, "setup");
    let success = percent(audit.success);
    let mut text = format!("The chance of success averages {success} over {setups}");
    if let Some(cost) = audit.cost.get() {
        text += &format!(
            ", and the expected cost {} possibilities",
            words::expected(cost)
        );
    }
    text += &format!(
        ". By weight, {} of setups are hopeless (a chance under {}), \
         and {} are nearly sure (over {}).",
        percent(audit.hopeless),
        words::percent(HOPELESS),
        percent(audit.nearly_sure),
        words::percent(NEARLY_SURE),
    );
    if audit.over_time > 0 && audit.cost.get().is_some() {
        let over_time = words::plural(audit.over_time, "setup");
        text += &format!(" The costs and the choices leave out {over_time} of learning over time.");
    }
    if audit.forbidden > 0 {
        let forbidden = words::count(audit.forbidden as u128);
        text += &format!(" The rules forbid {forbidden} more.");
    }
    text
}

/// The rows' labels in quotes, with this `joint` before the last.
fn row_names(rows: &[Row], joint: &str, rules: &Rules) -> String {
    let name = |&row: &Row| words::quoted(&rules.chart.label(row));
    words::list(rows.iter().map(name), joint)
}

fn rows(audit: &Audit, rules: &Rules) -> String {
    let worth = &audit.worth;
    let mut sentences = Vec::new();
    if let Some(extremes) = worth.extreme_conditions() {
        sentences.push(extreme_conditions(&extremes, worth, rules));
    }
    // The base applies once to every setup, so raising it is a point more of difficulty for all.
    let one_point = worth.rows[&Row::BASE].plus_one.success.get();
    let one_point = words::points(one_point.unwrap_or(0.0));
    sentences.push(format!(
        "Adding 1 to every difficulty lowers the chance by {one_point}."
    ));
    let unused = worth.unused();
    if !unused.is_empty() {
        let allowed = if audit.forbidden > 0 { "allowed " } else { "" };
        let names = row_names(&unused, "or", rules);
        sentences.push(format!("No {allowed}setup uses {names}."));
    }
    let weightless = worth.weightless();
    if !weightless.is_empty() {
        let names = row_names(&weightless, "and", rules);
        sentences.push(format!("Only setups of weight 0 use {names}."));
    }
    sentences.join(" ")
}

fn extreme_conditions(extremes: &ExtremeConditions, worth: &ChartWorth, rules: &Rules) -> String {
    if worth.rows[&extremes.strongest[0]].strength() < Some(NEGLIGIBLE) {
        return "No condition has a noticeable effect on the chance of success.".to_owned();
    }
    let strongest = tied_conditions(&extremes.strongest, worth, rules);
    if extremes.strongest != extremes.weakest {
        let weakest = tied_conditions(&extremes.weakest, worth, rules);
        format!("The strongest condition is {strongest} The weakest is {weakest}")
    } else if extremes.strongest.len() == 1 {
        format!("The only condition in play is {strongest}")
    } else {
        format!("All conditions are equally strong. The first is {strongest}")
    }
}

/// Ends a sentence with the first of some rows that tie and what it is worth, and then names the others.
fn tied_conditions(tied: &[Row], worth: &ChartWorth, rules: &Rules) -> String {
    let first = &worth.rows[&tied[0]];
    let name = words::quoted(&rules.chart.label(tied[0]));
    let points = words::points(first.strength().unwrap_or(0.0));
    let mut text = format!("{name}: where it applies, it moves the chance by {points}");
    if let Some(cost) = first.removed.cost.get() {
        text += &format!(" and the expected cost by {}", words::expected(cost.abs()));
    }
    text += ".";
    if tied.len() > 1 {
        let others = row_names(&tied[1..], "and", rules);
        text += &format!(" On the chance, it ties with {others}.");
    }
    text
}

fn dead_steps(dead_steps: &DeadSteps, rules: &Rules) -> String {
    let share = percent(dead_steps.one_point_harder);
    let mut text = format!("For {share} of setups, 1 more difficulty changes nothing.");
    if let Some(share) = dead_steps.next_length.get() {
        let share = words::percent(share);
        text += &format!(" For {share}, training up to the next time value changes nothing.");
    }
    let gaps = bonus_gaps(rules);
    if !gaps.is_empty() {
        let gaps = words::list_first(gaps.iter().map(bonus_range), MOST_GAPS_NAMED);
        text += &format!(
            " The bonus chart has gaps, within which every bonus is as hard to reach: {gaps}."
        );
    }
    text
}

/// "-7 to -5".
fn bonus_range(bonuses: &RangeInclusive<i32>) -> String {
    let first = words::signed(f64::from(*bonuses.start()));
    let last = words::signed(f64::from(*bonuses.end()));
    format!("{first} to {last}")
}

/// The words for a choice and its alternative.
struct ChoiceWording {
    heading: &'static str,
    /// It starts a sentence.
    chosen: &'static str,
    other: &'static str,
}

impl ChoiceWording {
    fn of(choice: PlayerChoice) -> Self {
        match choice {
            PlayerChoice::Committing => Self {
                heading: "Committing",
                chosen: "Committing",
                other: "not committing (if the skill would be bought anyway)",
            },
            PlayerChoice::Training => Self {
                heading: "Training at all",
                chosen: "Training",
                other: "buying the skill self-taught at once",
            },
            PlayerChoice::Repeating => Self {
                heading: "Repeats",
                chosen: "A run of short sessions",
                other: "one long session of the same days",
            },
        }
    }
}

/// None if no setup has the choice.
fn verdict(record: &ChoiceRecord, wording: &ChoiceWording) -> Option<String> {
    let ChoiceWording { chosen, other, .. } = wording;
    let wins = some_setups(record.wins);
    let losses = some_setups(record.losses);
    let saving = words::expected(record.saving.get()?.abs());
    Some(match record.verdict()? {
        ChoiceVerdict::NeverDiffers => {
            format!("{chosen} never makes a difference against {other}.")
        }
        ChoiceVerdict::NeverWorse => format!(
            "{chosen} is never worse than {other}. \
             It is better in {wins}, and saves {saving} possibilities on average."
        ),
        ChoiceVerdict::NeverBetter => format!(
            "{chosen} is never better than {other}. \
             It is worse in {losses}, and costs {saving} possibilities more on average."
        ),
        ChoiceVerdict::Mixed => format!("{chosen} beats {other} in {wins}, and loses in {losses}."),
    })
}

/// For something that happens in at least one setup, though their share by weight may be 0.
fn some_setups(share: Mean) -> String {
    if share.get() == Some(0.0) {
        "setups of weight 0 only".to_owned()
    } else {
        format!("{} of setups", percent(share))
    }
}

/// None unless repeats both win and lose.
fn when_repeats_win(choices: &ChoiceRecords) -> Option<String> {
    let in_wins = words::percent(choices.repeating.other_chance_in_wins.get()?);
    let in_losses = words::percent(choices.repeating.other_chance_in_losses.get()?);
    let at_length = |(&days, record): (&u32, &ChoiceRecord)| {
        format!(
            "{} of setups at {}",
            percent(record.wins),
            words::length(days)
        )
    };
    let by_length = choices.repeating_by_length.iter().map(at_length);
    let by_length = words::list_first(by_length, MOST_LENGTHS_NAMED);
    Some(format!(
        "The short ones win in {by_length}. \
         The long one's chance averages {in_wins} where they win, and {in_losses} where they lose."
    ))
}

/// None if no lever could be tried.
fn lever(levers: &Levers) -> Option<String> {
    if levers.tried.is_empty() {
        return None;
    }
    let keys = words::list(&levers.tried, "or");
    let none_will_do = format!("No value of {keys} that was tried makes it a real decision.");
    let Some(setting) = &levers.best else {
        return Some(none_will_do);
    };
    let change = format!("{} = {}", setting.key, setting.value);
    let wins = percent(setting.record.wins);
    let losses = percent(setting.record.losses);
    let effect = format!("it is then better in {wins} of setups, and worse in {losses}");
    Some(if setting.is_balanced_enough() {
        format!("To make it a real decision, set {change}: {effect}.")
    } else {
        format!("{none_will_do} The nearest is {change}: {effect}.")
    })
}
