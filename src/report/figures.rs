//! The games' figures in words, cells, plots and JSON.

use serde_json::{Map, Value};

use crate::document::measure::Measure;
use crate::document::table::Cell;
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::words;

impl Figure {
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
            Self::BestCost => "best plan's cost",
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
        }
    }

    /// The label as it stands after "the" in a sentence.
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::EventualCost => "expected cost in possibilities",
            Self::Uses => "mean number of uses",
            Self::Hours => "mean number of hours",
            Self::KnownRate => "chance of knowing the skill in time",
            _ => self.label(),
        }
    }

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
        let (scale, unit) = if self.is_rate() {
            (100.0, "%")
        } else {
            (1.0, "")
        };
        let decimals = words::decimals_for(reach * scale);
        let text = format!("{:.decimals$}", words::nudged(value * scale));
        // Rounding must not make a chance look impossible or certain.
        let is_end = text
            .parse()
            .is_ok_and(|shown: f64| shown == 0.0 || self.is_rate() && shown == scale);
        if is_end || reach == 0.0 || !reach.is_finite() {
            self.say(value)
        } else {
            text + unit
        }
    }

    /// A change in this figure, with its sign.
    pub(crate) fn say_change(self, change: f64) -> String {
        match (self.is_rate(), change) {
            (false, _) | (_, 0.0) => words::signed(change),
            _ => format!(
                "{}{}",
                if change < 0.0 { '-' } else { '+' },
                words::points(change)
            ),
        }
    }
}

impl Kind {
    /// The label as it stands after "the" in a sentence.
    pub fn phrase(self, figure: Figure) -> String {
        match self.label(figure) {
            own if own == figure.label() => figure.phrase().to_owned(),
            own => format!("share of {own}"),
        }
    }

    /// What a figure is called in this kind of study.
    pub fn label(self, figure: Figure) -> &'static str {
        match (self, figure) {
            (Self::Practice, Figure::SuccessRate) => "uses that succeed",
            (Self::Lessons, Figure::SuccessRate) => "hours that give a point",
            _ => figure.label(),
        }
    }
}

impl Cell {
    pub fn figure(figure: Figure, value: Option<f64>) -> Self {
        value.map_or_else(Self::default, |value| {
            Self::number(value, figure.say(value))
        })
    }

    pub fn change(figure: Figure, change: Option<f64>) -> Self {
        change.map_or_else(Self::default, |change| {
            Self::number(change, figure.say_change(change))
        })
    }
}

impl Measure {
    pub fn of(figure: Figure) -> Self {
        let unit = if matches!(figure, Figure::EventualCost | Figure::TotalCost) {
            ", in possibilities"
        } else {
            ""
        };
        Self {
            key: figure.to_string(),
            title: format!("{}{unit}", figure.label()),
            is_rate: figure.is_rate(),
            is_change: false,
        }
    }

    pub fn change_in(figure: Figure) -> Self {
        let of = Self::of(figure);
        let unit = if of.is_rate { ", in points" } else { "" };
        Self {
            key: format!("{figure}_difference"),
            title: format!("change in {}{unit}", of.title),
            is_change: true,
            ..of
        }
    }
}

/// Each of a study's figures under its name.
pub fn json(kind: Kind, get: impl Fn(Figure) -> Option<f64>) -> Map<String, Value> {
    kind.figures()
        .map(|figure| (figure.to_string(), get(figure).into()))
        .collect()
}
