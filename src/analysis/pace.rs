//! Learning by use beside learning from a teacher, in the weeks that both can be counted in.

use polars::prelude::DataFrame;

use crate::engine::progress::Progress;
use crate::error::Result;
use crate::frames::column::{self, WEIGHT, failed};
use crate::frames::means;
use crate::frames::results::{StudyResults, exact_name};
use crate::learning::figure::Figure;
use crate::learning::setup::StudyKind;
use crate::scenario::Scenario;
use crate::scenario::study::Study;

/// A study with more setups than this is given by its means.
const MOST_LISTED: usize = 12;

/// How fast practice and lessons are, over all the studies that count in weeks.
pub struct Pace<'a> {
    /// The weighted mean of all the practice setups.
    pub practice_weeks: f64,
    /// The weighted mean of all the lessons.
    pub lessons_weeks: f64,
    /// The fastest on average first.
    pub rows: Vec<PaceRow<'a>>,
}

/// The weeks until the skill is known, in one setup or in a whole study.
pub struct PaceRow<'a> {
    pub study: &'a Study,
    /// None for the study's weighted means.
    pub setup: Option<usize>,
    pub mean: f64,
    /// The weeks within which one learner in ten knows it.
    pub quickest_tenth: Option<f64>,
    pub half: Option<f64>,
    pub nine_in_ten: Option<f64>,
}

/// Whether a study's figures can be counted in weeks: that is, whether it sets `per_week`.
pub fn has_weeks(study: &Study) -> bool {
    let mut fields = study.fields.iter().zip(&study.field_places);
    fields.any(|(field, place)| field.name() == "per_week" && place.is_some())
}

impl<'a> Pace<'a> {
    /// None unless both ways of learning have weeks. The `results` must keep every figure in weeks,
    /// wherever a study [`has_weeks`].
    pub fn of(
        scenario: &'a Scenario,
        results: &[StudyResults],
        progress: &dyn Progress,
    ) -> Result<Option<Self>> {
        let mut studies = Vec::new();
        for (study, results) in scenario.studies.iter().zip(results) {
            if has_weeks(study) {
                studies.push((study, &results.frame));
            }
        }
        let Some(practice_weeks) = mean_weeks(&studies, StudyKind::Practice)? else {
            return Ok(None);
        };
        let Some(lessons_weeks) = mean_weeks(&studies, StudyKind::Lessons)? else {
            return Ok(None);
        };
        let mut rows = Vec::new();
        for (study, frame) in studies {
            progress.advance(0);
            rows.extend(rows_of(study, frame)?);
        }
        rows.sort_by(|first, second| first.mean.total_cmp(&second.mean));
        Ok(Some(Self {
            practice_weeks,
            lessons_weeks,
            rows,
        }))
    }
}

/// The weighted mean over the setups of all the studies of one kind.
fn mean_weeks(studies: &[(&Study, &DataFrame)], kind: StudyKind) -> Result<Option<f64>> {
    let weeks = exact_name(Figure::Weeks);
    let mut setups = DataFrame::empty();
    for (_, frame) in studies.iter().filter(|(study, _)| study.kind == kind) {
        column::append(&mut setups, frame.select([WEIGHT, &weeks]).map_err(failed)?)?;
    }
    if setups.height() == 0 {
        return Ok(None);
    }
    let mean = means::overall(&setups, &[&weeks])?;
    Ok(column::read(&mean, &weeks)?.get(0))
}

/// A row for each setup of a small study that has figures, or one with the means of a large study.
fn rows_of<'a>(study: &'a Study, frame: &DataFrame) -> Result<Vec<PaceRow<'a>>> {
    let is_listed = study.setups() <= MOST_LISTED;
    let shown = if is_listed {
        frame.clone()
    } else {
        let figures = study.kind.figures().filter(|figure| figure.is_in_weeks());
        let names: Vec<String> = figures.map(exact_name).collect();
        means::overall(frame, &Vec::from_iter(names.iter().map(String::as_str)))?
    };
    let mut rows = Vec::new();
    for row in 0..shown.height() {
        let weeks = |figure| column::read(&shown, &exact_name(figure)).map(|weeks| weeks.get(row));
        if let Some(mean) = weeks(Figure::Weeks)? {
            rows.push(PaceRow {
                study,
                setup: is_listed.then_some(row),
                mean,
                quickest_tenth: weeks(Figure::WeeksP10)?,
                half: weeks(Figure::WeeksP50)?,
                nine_in_ten: weeks(Figure::WeeksP90)?,
            });
        }
    }
    Ok(rows)
}
