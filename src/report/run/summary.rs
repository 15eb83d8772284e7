//! A study in a few sentences.

use super::grid::UNEVEN;
use super::label;
use crate::choice::Choice;
use crate::error::Result;
use crate::frames::means::{self, Levels};
use crate::frames::results::{self, Results, exact_name};
use crate::learning::figure::{Figure, Status};
use crate::scenario::facet::Facet;
use crate::scenario::study::Study;
use crate::tolerance;
use crate::words;

/// The most rows of a study's table in the terminal.
pub const SHORT: usize = 12;

pub struct Summary<'a> {
    pub(super) study: &'a Study,
    pub(super) results: &'a Results,
    /// The rate, then the figure to rank by.
    pub(super) figures: [Figure; 2],
    /// The facets that move the figures most come first.
    pub(super) effects: Vec<Effect>,
}

/// The figures' weighted means at some of one facet's levels.
pub struct Effect {
    pub(super) facet: Facet,
    pub(super) levels: Vec<usize>,
    /// By level: each figure's exact mean, then each one's simulated mean if there is one.
    pub(super) means: Vec<Vec<Option<f64>>>,
}

impl Effect {
    /// The levels with the lowest and the highest mean of a figure, each with that mean.
    fn ends(&self, figure: usize) -> Option<[(usize, f64); 2]> {
        let means = || {
            self.levels
                .iter()
                .zip(&self.means)
                .filter_map(|(&level, means)| Some((level, means[figure]?)))
        };
        let lowest = means()
            .reduce(|best, next| if tolerance::less(next.1, best.1) { next } else { best })?;
        Some([
            lowest,
            means()
                .reduce(|best, next| if tolerance::less(best.1, next.1) { next } else { best })?,
        ])
    }

    fn size(&self, figure: usize) -> f64 {
        self.ends(figure).map_or(0.0, |[low, high]| tolerance::difference(high.1, low.1))
    }
}

impl<'a> Summary<'a> {
    pub fn of(study: &'a Study, results: &'a Results) -> Result<Self> {
        let [cost, rate] = study.kind.headline();
        let simulated = [rate, cost]
            .into_iter()
            .filter(|_| results.trials > 0)
            .map(|figure| results::names(figure)[0].clone());
        let columns: Vec<String> =
            [rate, cost].map(exact_name).into_iter().chain(simulated).collect();
        let effect = |facet: Facet| {
            let levels = Levels::of(Some(&facet), study, SHORT);
            let means = means::grouped(&results.frame, study, &[&levels], &columns)?;
            Ok(Effect { levels: levels.kept, facet, means })
        };
        let mut effects: Vec<Effect> =
            Facet::varying(study).into_iter().map(effect).collect::<Result<_>>()?;
        effects
            .sort_by(|a, b| b.size(0).total_cmp(&a.size(0)).then(b.size(1).total_cmp(&a.size(1))));
        Ok(Self { study, results, figures: [rate, cost], effects })
    }

    pub fn finding(&self) -> Result<String> {
        let mut sentences = Vec::new();
        let first = self.results.outcomes.get(&0).filter(|_| self.study.setups() == 1);
        sentences.extend(
            first
                .and_then(|outcome| outcome.difficulty)
                .map(|difficulty| format!("The difficulty is {difficulty}.")),
        );
        for figure in self.figures {
            let phrase = match figure {
                Figure::KnownRate => {
                    format!("chance that the skill is {}", label(self.study, figure))
                }
                _ => figure.phrase().to_owned(),
            };
            let end = |highest| {
                Ok(means::extremes(&self.results.frame, &exact_name(figure), 1, highest)?.pop())
            };
            let (Some(low), Some(high)): (Option<(usize, f64)>, _) = (end(false)?, end(true)?)
            else {
                continue;
            };
            let say = |(setup, value)| {
                format!(
                    "{} ({})",
                    figure.say(value),
                    words::shortened(&self.study.describe(setup), 150)
                )
            };
            sentences.push(match (tolerance::equal(low.1, high.1), self.study.setups()) {
                (_, 1) => format!("The {phrase} is {}.", figure.say(low.1)),
                (true, _) => {
                    format!("The {phrase} is {} in every setup.", figure.say(low.1))
                }
                _ => format!("The {phrase} runs from {} to {}.", say(low), say(high)),
            });
        }
        if let [effect, _, ..] = &self.effects[..]
            && let Some(ends) = effect.ends(0).filter(|_| effect.size(0) > 0.0)
        {
            let [low, high] = ends.map(|(level, mean)| {
                format!(
                    "{} for {}",
                    self.figures[0].say(mean),
                    words::shortened(&effect.facet.phrase(self.study, level), 60)
                )
            });
            sentences.push(format!(
                "{} matters most: on average the chance is {low} and {high}.",
                words::capitalised(&effect.facet.title(self.study))
            ));
        }
        sentences.extend(self.cautions());
        Ok(sentences.join(" "))
    }

    pub(super) fn cautions(&self) -> impl Iterator<Item = String> {
        let study = self.study;
        let field = |name: &str| study.fields.iter().position(|field| field.name() == name);
        let teachers_set_goal = Facet::group(study, "teachers")
            .zip(field("level"))
            .is_some_and(|(axis, level)| study.axes[axis].sets(level));
        let mistaken = teachers_set_goal
            && field("teacher_level").is_some_and(|field| study.field_places[field].is_none());
        let caution = "Careful: the teachers set level, which is the student's goal. A teacher's own is teacher_level.";
        self.forbidden().into_iter().chain(mistaken.then(|| caution.to_owned()))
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
                format!("Some setups have no figures: {counts}. {uneven}").trim_end().to_owned()
            }),
        }
    }
}
