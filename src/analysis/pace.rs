//! Learning by use beside learning from a teacher, in the weeks that both can be counted in.

use crate::error::Result;
use crate::frames::mean::Mean;
use crate::frames::results::{Results, exact_name};
use crate::frames::{column, means};
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::scenario::Scenario;
use crate::scenario::study::Study;

pub const WEEKS: [Figure; 4] = [
    Figure::Weeks,
    Figure::WeeksP10,
    Figure::WeeksP50,
    Figure::WeeksP90,
];
/// A study with more setups than this is given by its means.
const MOST_LISTED: usize = 12;

pub struct Pace<'a> {
    /// The weighted mean weeks of all the practice setups, and of all the lessons.
    pub means: [f64; 2],
    pub rows: Vec<PaceRow<'a>>,
}

pub struct PaceRow<'a> {
    pub study: &'a Study,
    /// None for the study's weighted means.
    pub setup: Option<usize>,
    /// By [`WEEKS`].
    pub weeks: [Option<f64>; 4],
}

/// Whether a study's figures can be counted in weeks.
pub fn has_weeks(study: &Study) -> bool {
    study
        .fields
        .iter()
        .zip(&study.field_places)
        .any(|(field, place)| field.name() == "per_week" && place.is_some())
}

impl<'a> Pace<'a> {
    /// None unless both ways have weeks. The `results` must keep the [`WEEKS`] wherever there are any.
    pub fn of(scenario: &'a Scenario, results: &[Results]) -> Result<Option<Self>> {
        let (mut means, mut rows) = ([Mean::default(); 2], Vec::new());
        for (study, Results { frame, .. }) in scenario
            .studies
            .iter()
            .zip(results)
            .filter(|(study, _)| has_weeks(study))
        {
            let [weeks, weights] =
                [&exact_name(Figure::Weeks), "weight"].map(|name| column::read(frame, name));
            let mean = &mut means[usize::from(study.kind == Kind::Lessons)];
            weights?
                .iter()
                .zip(weeks?.iter())
                .filter_map(|(weight, weeks)| weight.zip(weeks))
                .for_each(|(weight, weeks)| mean.add(weight, weeks));
            let setups = if study.setups() > MOST_LISTED {
                vec![None]
            } else {
                (0..study.setups()).map(Some).collect()
            };
            for setup in setups {
                let [mean, p10, p50, p90] = WEEKS.map(exact_name).map(|name| match setup {
                    Some(setup) => Ok(column::read(frame, &name)?.get(setup)),
                    None => Ok(column::read(&means::overall(frame, &[&name])?, &name)?.get(0)),
                });
                rows.push(PaceRow {
                    study,
                    setup,
                    weeks: [mean?, p10?, p50?, p90?],
                });
            }
        }
        rows.retain(|row| row.weeks[0].is_some());
        rows.sort_by(|a, b| {
            a.weeks[0]
                .partial_cmp(&b.weeks[0])
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        Ok(means[0].get().zip(means[1].get()).map(|means| Self {
            means: means.into(),
            rows,
        }))
    }
}
