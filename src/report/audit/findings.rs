//! What an audit shows, in sentences that follow from its figures.

use crate::analysis::audit::choices::{ChoiceRecord, ChoiceVerdict, PlayerChoice};
use crate::analysis::audit::levers::{LeverSetting, Levers};
use crate::analysis::audit::{Audit, HOPELESS, NEARLY_SURE, dead_steps};
use crate::document::report::Report;
use crate::frames::mean::Mean;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::words::{self, percent};

fn share(mean: Mean) -> String {
    percent(mean.get().unwrap_or(0.0))
}

pub fn add(audit: &Audit, levers: &[Levers], rules: &Rules, report: &mut Report) {
    let paying = match audit.over_time {
        0 => String::new(),
        free => format!(
            " in the {} that pay for it, which alone have the choices below",
            words::count((audit.setups - free) as u128)
        ),
    };
    let cost = audit
        .cost
        .get()
        .map(|cost| {
            format!(
                ", and the skill costs {} possibilities{paying}",
                words::expected(cost)
            )
        })
        .unwrap_or_default();
    let forbidden = if audit.forbidden > 0 {
        format!(
            " The rules forbid {} more.",
            words::count(audit.forbidden as u128)
        )
    } else {
        String::new()
    };
    report.add_finding(
            "Overall",
            format!(
                "Over {}, by weight, the chance of success is {}{cost}. Of all setups, {} are hopeless (under {}) and {} a formality (over {}).{forbidden}",
                words::plural(audit.setups, "setup"),
                share(audit.success),
                share(audit.hopeless),
                percent(HOPELESS),
                share(audit.formality),
                percent(NEARLY_SURE),
            ),
        );
    report.add_finding("Rows", worths(audit, rules));
    report.add_finding("Dead steps", dead_steps(audit, rules));
    let choices = &audit.choices;
    let contests = [
        (
            "Committing",
            contest(
                &choices.committing,
                "Committing",
                "staying uncommitted, for a student who would buy the skill anyway",
            ),
        ),
        (
            "Training at all",
            contest(
                &choices.training,
                "Training",
                "buying the skill self-taught at once",
            ),
        ),
        (
            "Repeats",
            contest(
                &choices.repeating,
                "A run of short sessions",
                "one session that fills the same days",
            )
            .map(|text| text + &when_repeats_win(audit)),
        ),
    ];
    for (dilemma, (about, text)) in PlayerChoice::ALL.into_iter().zip(contests) {
        let lever = levers
            .iter()
            .find(|own| own.dilemma == dilemma)
            .map(lever)
            .unwrap_or_default();
        text.into_iter()
            .for_each(|text| report.add_finding(about, text + &lever));
    }
}

fn lever(Levers { tried, best, .. }: &Levers) -> String {
    match best {
        Some(LeverSetting {
            key,
            value,
            contest,
        }) => format!(
            " With {key} = {value} it becomes a choice: tried, it is better in {} of setups and worse in {}.",
            share(contest.wins),
            share(contest.losses)
        ),
        None if tried.is_empty() => String::new(),
        None => {
            format!(
                " No value of {} that was tried makes it a choice.",
                words::list(tried, "or")
            )
        }
    }
}

fn worths(audit: &Audit, rules: &Rules) -> String {
    let names = |rows: &[Row], joint| {
        words::list(
            rows.iter()
                .map(|&row| words::quoted(&rules.chart.label(row))),
            joint,
        )
    };
    let say = |tied: &[Row]| {
        let worth = &audit.worths.0[&tied[0]];
        let cost = worth.cost[0]
            .get()
            .map(|cost| format!(" and {} possibilities", words::expected(cost.abs())));
        let level = if tied.len() > 1 {
            format!(" (level on success with {})", names(&tied[1..], "and"))
        } else {
            String::new()
        };
        format!(
            "{}, worth {} of success{}{level}",
            names(&tied[..1], ""),
            words::points(worth.size().unwrap_or(0.0)),
            cost.unwrap_or_default()
        )
    };
    let mut sentences = Vec::from_iter(audit.worths.ends().map(|[most, least]| {
        match (most == least, most.len()) {
            _ if audit.worths.0[&most[0]].size() < Some(1e-8) => {
                "No condition moves the chance by as much as 0.000001 points.".to_owned()
            }
            (true, 1) => format!("The only condition in play is {}.", say(&most)),
            (true, _) => format!(
                "No condition outweighs another: the first is {}.",
                say(&most)
            ),
            (false, _) => format!(
                "Where it applies, the weightiest condition is {}; the lightest is {}.",
                say(&most),
                say(&least)
            ),
        }
    }));
    let point = audit.worths.0[&Row::BASE].success[1].get().unwrap_or(0.0);
    sentences.push(format!(
        "One more point of difficulty everywhere costs {} of success.",
        words::points(point)
    ));
    let (unused, weightless) = audit.worths.idle();
    let allowed = if audit.forbidden > 0 { "allowed " } else { "" };
    sentences.push(if unused.is_empty() {
        "Every row is used by some setup.".to_owned()
    } else {
        format!("No {allowed}setup uses {}.", names(&unused, "or"))
    });
    sentences.extend(
        (!weightless.is_empty())
            .then(|| format!("Only setups of weight 0 use {}.", names(&weightless, "and"))),
    );
    sentences.join(" ")
}

fn dead_steps(audit: &Audit, rules: &Rules) -> String {
    let steps = &audit.steps;
    let longer = steps.dead_longer.get().map(|dead| {
        format!(
            ", and training up to the next time value changes nothing for {}",
            percent(dead)
        )
    });
    let gaps = dead_steps::gaps(rules).into_iter().map(|(first, last)| {
        format!(
            "{} to {}",
            words::signed(first.into()),
            words::signed(last.into())
        )
    });
    let gaps = match words::few(gaps, 8) {
        gaps if gaps.is_empty() => "The bonus chart has no gaps.".to_owned(),
        gaps => format!(
            "The bonus chart has gaps: the chance stays the same over a needed bonus of {gaps}."
        ),
    };
    format!(
        "One more point of difficulty changes nothing for {} of setups{}. {gaps}",
        share(steps.dead_point),
        longer.unwrap_or_default()
    )
}

fn when_repeats_win(audit: &Audit) -> String {
    let choices = &audit.choices;
    let by_length = choices
        .repeating_by_length
        .iter()
        .map(|(&days, contest)| format!("{} at {}", share(contest.wins), words::length(days)));
    match (
        choices.repeating.chance_where_wins.get(),
        choices.repeating.chance_where_loses.get(),
    ) {
        (Some(wins), Some(loses)) => format!(
            " Repeats win where the long session's own chance averages {}, and lose where it averages {}. By length, they win {}.",
            percent(wins),
            percent(loses),
            words::few(by_length, 6)
        ),
        _ => String::new(),
    }
}

/// None if no setup has the choice.
fn contest(contest: &ChoiceRecord, this: &str, other: &str) -> Option<String> {
    let [wins, losses] = [contest.wins, contest.losses].map(|own| match own.get() {
        Some(0.0) => "setups of weight 0 only".to_owned(),
        _ => format!("{} of setups", share(own)),
    });
    let saving = words::expected(contest.saving.get()?.abs());
    Some(match contest.standing()? {
        ChoiceVerdict::NeverDiffers => format!("{this} never makes a difference against {other}."),
        ChoiceVerdict::NeverWorse => format!(
            "{this} is never worse than {other}. It is better in {wins}, and saves {saving} possibilities on average."
        ),
        ChoiceVerdict::NeverBetter => format!(
            "{this} is never better than {other}. It is worse in {losses}, and costs {saving} possibilities more on average."
        ),
        ChoiceVerdict::Mixed => format!("{this} beats {other} in {wins}, and loses in {losses}."),
    })
}
