//! A study in a few sentences.

use super::names::label;
use crate::analysis::ranking::{Ends, Extreme};
use crate::analysis::summary::Summary;
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::report::plots::grid::UNEVEN;
use crate::words;

/// The first of some tied things by `name`, and how many more there are.
fn among(name: &str, extreme: Extreme) -> String {
    let name = words::shortened(name, 400);
    if extreme.ties == 0 {
        name
    } else {
        format!("{name}, and {} more", words::count(extreme.ties as u128))
    }
}

impl Summary<'_> {
    pub(super) fn finding(&self) -> String {
        let only = self
            .results
            .outcomes
            .get(&0)
            .filter(|_| self.study.setups() == 1);
        let difficulty = only
            .and_then(|outcome| outcome.difficulty)
            .map(|difficulty| format!("The difficulty is {difficulty}."));
        let ranges = self
            .figures
            .into_iter()
            .zip(self.ends)
            .filter_map(|(figure, ends)| Some(self.range(figure, ends?)));
        difficulty
            .into_iter()
            .chain(ranges)
            .chain(self.what_matters())
            .chain(self.cautions())
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn range(&self, figure: Figure, ends: Ends) -> String {
        let phrase = match figure {
            Figure::KnownRate => format!("chance that the skill is {}", label(self.study, figure)),
            _ => figure.phrase().to_owned(),
        };
        let say = |end: Extreme| {
            format!(
                "{} ({})",
                figure.say(end.value),
                among(&self.study.describe(end.index), end)
            )
        };
        let scope = match self.study.setups() {
            _ if ends.lowest.ties + 1 < ends.counted => {
                return format!(
                    "The {phrase} runs from {} to {}.",
                    say(ends.lowest),
                    say(ends.highest)
                );
            }
            1 => "",
            all if all == ends.counted => " in every setup",
            _ => " in every setup that has one",
        };
        format!("The {phrase} is {}{scope}.", figure.say(ends.lowest.value))
    }

    fn what_matters(&self) -> Option<String> {
        let (leaders, study) = (self.matter_most(), self.study);
        let ends = leaders.first()?.ends[0]?;
        let [low, high] = [ends.lowest, ends.highest].map(|end| {
            let tied =
                (end.ties > 0).then(|| format!(" (and for {})", words::plural(end.ties, "other")));
            format!(
                "{} for {}{}",
                self.figures[0].say(end.value),
                leaders[0].dimension.phrase(study, end.index),
                tied.unwrap_or_default()
            )
        });
        let titles = words::list(
            leaders.iter().map(|effect| effect.dimension.title(study)),
            "and",
        );
        let verb = if leaders.len() > 1 {
            "matter most, and equally"
        } else {
            "matters most"
        };

        Some(format!(
            "{} {verb}: on average the chance is {low} and {high}.",
            words::capitalised(&titles)
        ))
    }

    pub(super) fn cautions(&self) -> impl Iterator<Item = String> {
        let caution = "Careful: the teachers set level, which is the student's goal. A teacher's own is teacher_level.";
        self.forbidden()
            .into_iter()
            .chain(self.teachers_set_goal().then(|| caution.to_owned()))
    }

    fn forbidden(&self) -> Option<String> {
        let counts = Status::ALL
            .iter()
            .zip(self.results.statuses)
            .filter(|&(&status, count)| status != Status::Ok && count > 0);
        let counts = words::list(
            counts.map(|(status, count)| format!("{} {status}", words::count(count as u128))),
            "and",
        );
        match self.results.allowed() {
            0 => Some(format!(
                "No setup has figures ({counts}), so there is nothing to plot; `tutelage odds` gives a setup's reason."
            )),
            allowed => (allowed < self.study.setups()).then(|| {
                let uneven = if self.effects.len() > 1 { UNEVEN } else { "" };
                format!("Some setups have no figures: {counts}. {uneven}")
                    .trim_end()
                    .to_owned()
            }),
        }
    }
}
