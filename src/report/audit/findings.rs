//! What an audit shows, in sentences that follow from its figures.

use super::Audited;
use crate::analysis::audit::choices::Contest;
use crate::analysis::audit::worth::Worth;
use crate::analysis::audit::{FORMALITY, HOPELESS, steps};
use crate::frames::mean::Mean;
use crate::report::Report;
use crate::rules::chart::Row;
use crate::words::{self, percent};

fn share(mean: Mean) -> String {
    percent(mean.get().unwrap_or(0.0))
}

impl Audited<'_> {
    pub(super) fn findings(&self, report: &mut Report) {
        let audit = self.audit;
        let cost = audit
            .cost
            .get()
            .map(|cost| format!(", and the skill costs {} possibilities", words::expected(cost)))
            .unwrap_or_default();
        let forbidden = if audit.forbidden > 0 {
            format!(" The rules forbid {} more.", words::count(audit.forbidden as u128))
        } else {
            String::new()
        };
        report.add_finding(
            "Overall",
            format!(
                "Over {}, by weight, training succeeds {} of the time{cost}. Of them, {} are hopeless (under {}) and {} a formality (over {}).{forbidden}",
                words::plural(audit.setups, "setup"),
                share(audit.success),
                share(audit.hopeless),
                percent(HOPELESS),
                share(audit.formality),
                percent(FORMALITY),
            ),
        );
        report.add_finding("Rows", self.worths());
        report.add_finding("Dead steps", self.dead_steps());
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
                contest(&choices.training, "Training", "buying the skill self-taught at once"),
            ),
            (
                "Repeats",
                contest(
                    &choices.splitting,
                    "A run of short sessions",
                    "one session that fills the same days",
                )
                .map(|text| text + &self.when_repeats_win()),
            ),
        ];
        contests
            .into_iter()
            .filter_map(|(about, text)| Some((about, text?)))
            .for_each(|(about, text)| report.add_finding(about, text));
    }

    fn worths(&self) -> String {
        let chart = &self.rules.chart;
        let conditions: Vec<_> =
            self.rows().into_iter().filter(|(row, _)| *row != Row::BASE).collect();
        let say = |(row, worth): &(Row, &Worth)| {
            let cost = worth.cost[0]
                .get()
                .map(|cost| format!(" and {} possibilities", words::expected(cost.abs())))
                .unwrap_or_default();
            format!(
                "\"{}\", worth {} of success{cost}",
                chart.label(*row),
                words::points(worth.success[0].get().unwrap_or(0.0))
            )
        };
        let mut sentences = match &conditions[..] {
            [] => Vec::new(),
            [only] => vec![format!("The only condition in play is {}.", say(only))],
            [most, .., least] => vec![format!(
                "Where it applies, the weightiest condition is {}; the lightest is {}.",
                say(most),
                say(least)
            )],
        };
        let base = &self.audit.worths.0[Row::BASE.0];
        sentences.push(format!(
            "One more point of difficulty everywhere costs {} of success.",
            words::points(base.success[1].get().unwrap_or(0.0))
        ));
        let unused: Vec<String> = self
            .all_rows()
            .filter(|(_, worth)| worth.setups == 0)
            .map(|(row, _)| words::quoted(&chart.label(row)))
            .collect();
        sentences.push(if unused.is_empty() {
            "Every row is used by some setup.".to_owned()
        } else {
            format!("No setup uses {}.", words::list(unused, "or"))
        });
        sentences.join(" ")
    }

    fn dead_steps(&self) -> String {
        let steps = &self.audit.steps;
        let longer = steps.dead_longer.get().map(|dead| {
            format!(
                ", and training up to the next time value changes nothing for {}",
                percent(dead)
            )
        });
        let gaps = steps::gaps(self.rules).into_iter().map(|(first, last)| {
            format!("{} to {}", words::signed(first.into()), words::signed(last.into()))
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

    fn when_repeats_win(&self) -> String {
        let choices = &self.audit.choices;
        let by_length = choices
            .splitting_by_length
            .iter()
            .map(|(&days, contest)| format!("{} at {}", share(contest.wins), words::length(days)));
        match (
            choices.splitting.chance_where_wins.get(),
            choices.splitting.chance_where_loses.get(),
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
}

/// None if no setup has the choice.
fn contest(contest: &Contest, this: &str, other: &str) -> Option<String> {
    let (wins, losses) = (contest.wins.get()?, contest.losses.get()?);
    let saving = words::expected(contest.saving.get()?.abs());
    Some(match (wins > 0.0, losses > 0.0) {
        (false, false) => format!("{this} never makes a difference against {other}."),
        (true, false) => format!(
            "{this} is never worse than {other}. It is better in {} of setups, and saves {saving} possibilities on average.",
            percent(wins)
        ),
        (false, true) => format!(
            "{this} is never right against {other}. It is worse in {} of setups, and costs {saving} possibilities more on average.",
            percent(losses)
        ),
        (true, true) => format!(
            "{this} beats {other} in {} of setups, and loses in {}.",
            percent(wins),
            percent(losses)
        ),
    })
}
