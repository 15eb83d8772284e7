//! A study in a few sentences.

use super::names::only_value_of_within;
use crate::analysis::ranking::{Extreme, Extremes};
use crate::analysis::summary::StudySummary;
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::report::plots::levels::MEANS_LEAVE_OUT_SETUPS;
use crate::words::{self, Audience};

/// The most characters of a setup's name in a sentence.
const LONGEST_NAME: usize = 400;

impl StudySummary<'_> {
    pub(super) fn finding(&self, audience: Audience) -> String {
        let mut sentences = Vec::new();
        if let Some(difficulty) = self.difficulty_of_only_setup() {
            sentences.push(format!("The difficulty is {difficulty}."));
        }
        for values in [&self.rate, &self.cost] {
            if let Some(ends) = values.ends {
                sentences.push(self.say_range(values.figure, ends));
            }
        }
        sentences.extend(self.say_what_matters());
        sentences.extend(self.say_forbidden(audience));
        sentences.join(" ")
    }

    fn difficulty_of_only_setup(&self) -> Option<i32> {
        if self.study.setups() > 1 {
            return None;
        }
        self.results.outcomes.get(&0)?.difficulty
    }

    fn say_range(&self, figure: Figure, ends: Extremes) -> String {
        let subject = match figure {
            Figure::KnownRate => {
                let kind = self.study.kind;
                let when = match only_value_of_within(self.study) {
                    Some(within) => kind.say_within(within),
                    None => "in time".to_owned(),
                };
                format!("chance that {} {when}", kind.ending())
            }
            _ => figure.phrase().to_owned(),
        };
        if !ends.are_all_tied() {
            let lowest = self.say_extreme_setup(figure, ends.lowest);
            let highest = self.say_extreme_setup(figure, ends.highest);
            return format!("The {subject} runs from {lowest} to {highest}.");
        }
        let scope = match self.study.setups() {
            1 => "",
            all if all == ends.counted => " in every setup",
            _ => " in every setup that has one",
        };
        format!("The {subject} is {}{scope}.", figure.say(ends.lowest.value))
    }

    /// "34% (novice, 1 week, and 2 more)".
    fn say_extreme_setup(&self, figure: Figure, extreme: Extreme) -> String {
        let mut setups = words::shortened(&self.study.describe(extreme.index), LONGEST_NAME);
        if extreme.ties > 0 {
            setups += &format!(", and {} more", words::count(extreme.ties as u128));
        }
        format!("{} ({setups})", figure.say(extreme.value))
    }

    fn say_what_matters(&self) -> Option<String> {
        let effects = self.matter_most();
        let first = effects.first()?;
        let ends = first.rate.ends?;
        let say_level = |extreme: Extreme| {
            let chance = first.rate.figure.say(extreme.value);
            let level = first.dimension.phrase(self.study, extreme.index);
            match extreme.ties {
                0 => format!("{chance} for {level}"),
                ties => format!(
                    "{chance} for {level} (and for {})",
                    words::plural(ties, "other")
                ),
            }
        };
        let titles = effects
            .iter()
            .map(|effect| effect.dimension.title(self.study));
        let subject = words::capitalised(&words::list(titles, "and"));
        let verb = if effects.len() > 1 {
            "matter most, and equally"
        } else {
            "matters most"
        };
        Some(format!(
            "{subject} {verb}: on average the chance is {} and {}.",
            say_level(ends.lowest),
            say_level(ends.highest)
        ))
    }

    /// How many setups the game forbids, and why. None if it allows them all.
    pub(super) fn say_forbidden(&self, audience: Audience) -> Option<String> {
        let allowed = self.results.allowed();
        if allowed == self.study.setups() {
            return None;
        }
        let mut counts = Vec::new();
        for (&status, setups) in Status::ALL.iter().zip(self.results.statuses) {
            if status != Status::Ok && setups > 0 {
                let setups = words::count(setups as u128);
                counts.push(format!("{setups} with the status {status}"));
            }
        }
        let counts = words::list(counts, "and");
        if allowed == 0 {
            return Some(format!(
                "No setup has figures ({counts}), so there is nothing to plot; \
                 {} gives a setup's reason.",
                audience.pick("`tutelage odds`", "Plan")
            ));
        }
        let mut sentences = format!("Some setups have no figures: {counts}.");
        // With one dimension each level is a single setup, and nothing is averaged.
        if self.effects.len() > 1 {
            sentences += &format!(" {MEANS_LEAVE_OUT_SETUPS}");
        }
        Some(sentences)
    }
}
