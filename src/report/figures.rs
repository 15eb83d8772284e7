//! The games' figures in words, cells, plots and JSON.

use serde_json::{Map, Value};

use crate::document::measure::Measure;
use crate::document::table::Cell;
use crate::engine::interval::Estimate;
use crate::frames::compared;
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::learning::level::SheetColumns;
use crate::learning::setup::StudyKind;
use crate::words;

impl Figure {
    /// What it is called in a table or on an axis.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::SuccessRate => "chance of success",
            Self::LearnedRate => "chance to end with the skill",
            Self::Cost => "possibilities paid",
            Self::EventualCost => "expected cost",
            Self::TeacherCost => "teacher's possibilities",
            Self::DaysSpent => "days spent",
            Self::Uses => "mean uses",
            Self::UsesP50 => "uses for half",
            Self::UsesP90 => "uses for 9 in 10",
            Self::Hours => "mean hours",
            Self::HoursP50 => "hours for half",
            Self::HoursP90 => "hours for 9 in 10",
            Self::KnownRate => "known in time",
            Self::Weeks => "mean weeks",
            Self::BestCost => "best plan's expected cost",
            Self::BestDays => "best plan's days",
            Self::BestCommits => "best plan commits",
            Self::UsesP10 => "uses for 1 in 10",
            Self::HoursP10 => "hours for 1 in 10",
            Self::WeeksP10 => "weeks for 1 in 10",
            Self::WeeksP50 => "weeks for half",
            Self::WeeksP90 => "weeks for 9 in 10",
            Self::SkillsLearned => "skills learned",
            Self::SkillsTaught => "skills taught",
            Self::AdventuresWaited => "adventures waited",
            Self::TotalCost => "total cost",
            Self::ByUseRate => "known by use",
        }
    }

    /// The label as it stands after "the" in a sentence.
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::EventualCost => "expected cost in possibilities",
            Self::Uses => "mean number of uses",
            Self::Hours => "mean number of hours",
            Self::Weeks => "mean number of weeks",
            Self::KnownRate => "chance of knowing the skill in time",
            Self::ByUseRate => "chance that use makes the skill known",
            _ => self.label(),
        }
    }

    /// A value of this figure, rounded for reading.
    pub(crate) fn say(self, value: f64) -> String {
        match self {
            _ if self.is_rate() => words::percent(value),
            Self::Cost
            | Self::EventualCost
            | Self::TeacherCost
            | Self::TotalCost
            | Self::BestCost => words::expected(value),
            _ if value.abs() < 10.0 => words::amount(value),
            _ => words::trimmed(value, 1),
        }
    }

    /// With the decimals that its margin has. The `reach` is the margin in the figure's own unit.
    pub(crate) fn say_within(self, value: f64, reach: f64) -> String {
        if reach == 0.0 || !reach.is_finite() {
            return self.say(value);
        }
        let decimals = words::decimals_for(self.as_shown(reach));
        let digits = format!("{:.decimals$}", words::for_rounding(self.as_shown(value)));
        // Rounding must not make a chance look impossible or certain.
        let misleads = |shown: f64| shown == 0.0 || (self.is_rate() && shown == 100.0);
        if digits.parse().is_ok_and(misleads) {
            self.say(value)
        } else if self.is_rate() {
            digits + "%"
        } else {
            digits
        }
    }

    /// What so many trials showed: "34.02% ±0.09", or if none of them differed, "6.5" or
    /// "never, in 1,000 trials". That is no certainty, so it does not read "0%" or "100%".
    pub(crate) fn say_simulated(self, estimate: Estimate, trials: u64) -> String {
        let rounded = self.say_within(estimate.value, estimate.reach());
        if !estimate.high.is_finite() {
            return format!("{rounded} (too few trials)");
        }
        if !no_trial_differed(estimate) {
            let margin = words::one_digit(self.as_shown(estimate.reach()));
            return format!("{rounded} ±{margin}");
        }
        let trials = words::plural(trials, "trial");
        match estimate.value {
            0.0 if self.is_rate() => format!("never, in {trials}"),
            1.0 if self.is_rate() => format!("always, in {trials}"),
            value => self.say(value),
        }
    }

    /// A value in the unit that it is shown in: a rate in percent.
    fn as_shown(self, value: f64) -> f64 {
        if self.is_rate() { value * 100.0 } else { value }
    }

    /// A change in this figure, with its sign: "+0.5", "-11 points".
    pub(crate) fn say_change(self, change: f64) -> String {
        if !self.is_rate() || change == 0.0 {
            return words::signed(change);
        }
        let sign = if change < 0.0 { '-' } else { '+' };
        format!("{sign}{}", words::points(change))
    }
}

/// Whether every trial gave the least, or the most, that the rules allow. Only then does a rate or
/// a mean lie at an end of its own interval. This does not hold for a percentile.
pub fn no_trial_differed(estimate: Estimate) -> bool {
    estimate.value == estimate.low || estimate.value == estimate.high
}

impl StudyKind {
    /// What a figure is called in this kind of study.
    pub fn label(self, figure: Figure) -> &'static str {
        if (self, figure) == (Self::Routine, Figure::KnownRate) {
            return "goal reached in time";
        }
        self.share_label(figure).unwrap_or(figure.label())
    }

    /// The label as it stands after "the" in a sentence.
    pub fn phrase(self, figure: Figure) -> String {
        match self.share_label(figure) {
            Some(label) => format!("share of {label}"),
            None if (self, figure) == (Self::Routine, Figure::KnownRate) => {
                "chance of reaching the goal in time".to_owned()
            }
            None => figure.phrase().to_owned(),
        }
    }

    /// What has happened when a learner's wait is over.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Routine => "the goal is reached",
            _ => "the skill is known",
        }
    }

    /// The label of `known_rate`, where `within` has this value: "known within 20 hours".
    pub fn within_label(self, within: i32) -> String {
        let label = self.label(Figure::KnownRate);
        label.replace("in time", &self.say_within(within))
    }

    /// "within 20 hours", in the unit that this kind's wait is counted in.
    pub fn say_within(self, within: i32) -> String {
        let unit = self.headline().cost.word().trim_end_matches('s');
        format!("within {}", words::plural(within, unit))
    }

    /// In practice and lessons the success rate is no chance to learn, but a share of many tries.
    fn share_label(self, figure: Figure) -> Option<&'static str> {
        match (self, figure) {
            (Self::Practice, Figure::SuccessRate) => Some("uses that succeed"),
            (Self::Lessons, Figure::SuccessRate) => Some("hours that give a point"),
            _ => None,
        }
    }
}

impl Cell {
    /// A figure's value, or an empty cell.
    pub fn figure(figure: Figure, value: Option<f64>) -> Self {
        match value {
            Some(value) => Self::number(value, figure.say(value)),
            None => Self::default(),
        }
    }

    /// A skill's three columns on a character sheet.
    pub fn sheet([first, second, third]: &SheetColumns) -> Self {
        format!("{first:>3} | {second:>3} | {third:>3}").into()
    }

    /// A change in a figure, or an empty cell.
    pub fn change(figure: Figure, change: Option<f64>) -> Self {
        match change {
            Some(change) => Self::number(change, figure.say_change(change)),
            None => Self::default(),
        }
    }
}

impl Measure {
    pub fn of(figure: Figure) -> Self {
        let unit = match figure {
            Figure::EventualCost | Figure::TotalCost => ", in possibilities",
            _ => "",
        };
        Self {
            key: figure.to_string(),
            title: format!("{}{unit}", figure.label()),
            is_rate: figure.is_rate(),
            is_change: false,
        }
    }

    /// With its `figure` called as it is in this `kind` of study.
    pub fn in_study(mut self, kind: StudyKind, figure: Figure) -> Self {
        self.title = self.title.replace(figure.label(), kind.label(figure));
        self
    }

    pub fn change_in(figure: Figure) -> Self {
        let measure = Self::of(figure);
        let unit = if measure.is_rate { ", in points" } else { "" };
        Self {
            key: compared::difference_name(figure),
            title: format!("change in {}{unit}", measure.title),
            is_change: true,
            ..measure
        }
    }
}

/// Each of a study's figures under its name.
pub fn json(kind: StudyKind, get: impl Fn(Figure) -> Option<f64>) -> Map<String, Value> {
    kind.figures()
        .map(|figure| (figure.to_string(), get(figure).into()))
        .collect()
}
