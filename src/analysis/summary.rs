//! What a study's results come to: the ends of its figures, and what moves them most.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::ranking::Ends;
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::column;
use crate::frames::means::{self, Levels};
use crate::frames::results::{self, Results, exact_name};
use crate::learning::figure::Figure;
use crate::learning::outcome::Outcome;
use crate::scenario::dimension::Dimension;
use crate::scenario::study::Study;

pub struct Summary<'a> {
    pub study: &'a Study,
    pub results: &'a Results,
    /// The rate, then the figure to rank by.
    pub figures: [Figure; 2],
    /// For each of those, its ends among the setups.
    pub ends: [Option<Ends>; 2],
    /// The dimensions that move the rate most come first.
    pub effects: Vec<Effect>,
}

/// The figures' weighted means at every level of one dimension.
pub struct Effect {
    pub dimension: Dimension,
    /// By level: the exact means of the two figures, then the simulated ones if there are any.
    pub means: Vec<Vec<Option<f64>>>,
    /// For each figure, its ends among the levels.
    pub ends: [Option<Ends>; 2],
}

impl Effect {
    fn size(&self, figure: usize) -> f64 {
        self.ends[figure].map_or(0.0, Ends::spread)
    }
}

impl<'a> Summary<'a> {
    pub fn of(study: &'a Study, results: &'a Results) -> Result<Self> {
        let [cost, rate] = study.kind.headline();
        let figures = [rate, cost];
        let simulated = figures
            .into_iter()
            .filter(|_| results.trials > 0)
            .map(|figure| results::names(figure)[0].clone());
        let columns: Vec<String> = figures
            .map(exact_name)
            .into_iter()
            .chain(simulated)
            .collect();
        let effect = |dimension: Dimension| {
            let names: Vec<&str> = columns.iter().map(String::as_str).collect();
            let levels = Levels::all(&dimension, study);
            let frame = means::grouped(&results.frame, study, &[&levels], &names)?;
            let means = names
                .iter()
                .map(|name| Ok(column::read(&frame, name)?.to_vec()));
            let means: Vec<Vec<Option<f64>>> = means.collect::<Result<_>>()?;
            Ok(Effect {
                dimension,
                ends: [0, 1].map(|figure| Ends::of(|| means[figure].iter().copied())),
                means,
            })
        };
        let mut effects: Vec<Effect> = Dimension::varying(study)
            .into_par_iter()
            .map(effect)
            .collect::<Result<_>>()?;
        effects.sort_by(|a, b| {
            b.size(0)
                .total_cmp(&a.size(0))
                .then(b.size(1).total_cmp(&a.size(1)))
        });
        let [rates, costs] = [0, 1].map(|figure| column::read(&results.frame, &columns[figure]));
        let ends = [rates?, costs?].map(|values| Ends::of(|| values.iter()));
        Ok(Self {
            study,
            results,
            figures,
            ends,
            effects,
        })
    }

    /// The dimensions that move the rate most: several if they tie, and none if there is no contest.
    pub fn matter_most(&self) -> &[Effect] {
        let [first, _, ..] = &self.effects[..] else {
            return &[];
        };
        let leads = |effect: &Effect| {
            effect.size(0) > 0.0 && tolerance::equal(effect.size(0), first.size(0))
        };
        &self.effects[..self.effects.partition_point(leads)]
    }

    /// The other figures that say something more than those two do, among the listed setups.
    pub fn telling_figures(&self) -> impl Iterator<Item = Figure> {
        let tells = |figure: Figure, outcome: &Outcome| {
            let obvious = match figure {
                Figure::LearnedRate => Some(1.0),
                Figure::TeacherCost => Some(0.0),
                Figure::Cost => outcome.exact(Figure::EventualCost).or(Some(0.0)),
                _ => None,
            };
            outcome
                .exact(figure)
                .is_some_and(|value| Some(value) != obvious)
        };
        let others = self
            .study
            .kind
            .figures()
            .filter(|figure| !self.figures.contains(figure));
        others.filter(move |&figure| {
            self.results
                .outcomes
                .values()
                .any(|outcome| tells(figure, outcome))
        })
    }

    /// The teachers set `level` and nobody sets `teacher_level`, which is most likely a slip.
    pub fn teachers_set_goal(&self) -> bool {
        let study = self.study;
        let field = |name: &str| study.fields.iter().position(|field| field.name() == name);
        let sets_level = Dimension::group(study, "teachers")
            .zip(field("level"))
            .is_some_and(|(axis, level)| study.axes[axis].sets(level));
        sets_level
            && field("teacher_level").is_some_and(|field| study.field_places[field].is_none())
    }
}

/// The taught prices among a training study's setups, and the self-taught ones.
pub fn prices(results: &Results) -> Result<[BTreeSet<i32>; 2]> {
    let distinct = |name| {
        Ok(column::read(&results.frame, name)?
            .iter()
            .flatten()
            .map(|price| price as i32)
            .collect())
    };
    Ok([distinct("taught")?, distinct("self_taught")?])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::{results, scenario};

    fn leaders(study: &str) -> Vec<String> {
        let scenario = scenario(&format!("[[training]]\n{study}"));
        let (study, results) = (&scenario.studies[0], results(&scenario));
        let summary = Summary::of(study, &results).unwrap();
        summary
            .matter_most()
            .iter()
            .map(|effect| effect.dimension.column(study))
            .collect()
    }

    #[test]
    fn one_odd_value_among_many_is_not_passed_over() {
        let mut values = vec![10; 40];
        values[17] = 30;
        assert_eq!(
            leaders(&format!(
                "committed = [true, false]\ntraining_value = {values:?}"
            )),
            ["training_value"]
        );
    }

    #[test]
    fn dimensions_that_tie_lead_together_and_a_lone_or_idle_one_does_not() {
        assert_eq!(
            leaders("teacher_foreign = [true, false]\nstudent_foreign = [true, false]").len(),
            2
        );
        assert!(leaders("modifier = [0, 9]").is_empty());
        assert!(leaders("teacher_adds = [2, 3]\npossibilities = [20, 30]").is_empty());
    }
}
