//! The designer's map of a routine: which ways count, by the uses and the hours in a week.

use std::collections::BTreeSet;

use crate::analysis::routine::further_hours::HOURS_KEY;
use crate::analysis::routine::ways::{self, Needed, POINTLESS_SAVING};
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, PlotStyle, Point, Win, Winners};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::frames::means::evenly_spaced;
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::report::plots::levels::PlotLevels;
use crate::rules::Rules;
use crate::scenario::dimension::Dimension;
use crate::scenario::study::Study;
use crate::words;

const USES_KEY: &str = "uses_per_week";
const USUAL_USES: [i32; 6] = [1, 2, 5, 10, 20, 50];
const USUAL_HOURS: [i32; 6] = [1, 2, 3, 5, 10, 20];
/// A sweep with fewer values above 0 than this makes no map by itself.
const FEWEST_SWEPT: usize = 3;
const MOST_SWEPT: usize = 8;

/// Each panel is one setup, like a plot of distributions.
pub fn plot(
    name: &str,
    levels: &PlotLevels<'_>,
    rules: &Rules,
    progress: &dyn Progress,
) -> Result<Plot> {
    let study = levels.study;
    let uses = axis_values(study, USES_KEY, USUAL_USES, rules)?;
    let hours = axis_values(study, HOURS_KEY, USUAL_HOURS, rules)?;
    let setups = levels.setups(rules);
    let mut cells = Vec::new();
    for setup in &setups.by_series {
        let case = study.case(setup.unwrap_or(setups.base), rules)?;
        if let Some(routine) = case.setup.routine() {
            cells.extend(ways::map(routine, &uses, &hours, &case.rules, progress));
        }
    }

    let mut held = Vec::new();
    for dimension in levels.choice.unused(study) {
        if !dimension.is_pace(study) {
            held.push(dimension.phrase(study, dimension.level(study, setups.base)));
        }
    }
    let axis = |key: &str, title: &str, values: &[i32]| {
        PlotDimension::numbers(key, title, values.iter().copied().map(f64::from).collect())
    };
    let mut plot = levels.blank(
        name,
        "where use or lessons make the other pointless",
        PlotStyle::WinnerMap,
        Measure::of(Figure::Weeks),
        axis(USES_KEY, "uses a week", &uses),
        held,
    );
    plot.series = axis(HOURS_KEY, "hours of lessons a week", &hours);
    plot.cells = cells
        .iter()
        .map(|&cell| Some(Point::exact(cell?.weeks)))
        .collect();
    let win = |needed: Needed| Win {
        rival: needed as usize,
        is_shared: false,
    };
    plot.winners = Winners {
        key: "needed".to_owned(),
        names: Needed::WORDS.iter().map(ToString::to_string).collect(),
        cells: cells.iter().map(|&cell| Some(win(cell?.needed))).collect(),
    };
    plot = plot.with_note(format!(
        "The number is the mean weeks to the goal, with both ways. A way counts if it saves {} or \
         more of the weeks that the other takes alone.",
        words::percent(POINTLESS_SAVING)
    ));
    if cells.iter().any(Option::is_none) {
        plot = plot.with_note("In a blank the learner can get stuck, or has nothing to learn.");
    }
    Ok(plot)
}

/// The study's own values of a key, above 0 and in rising order. If they are few, the `usual` ones too.
fn axis_values(study: &Study, key: &str, usual: [i32; 6], rules: &Rules) -> Result<Vec<i32>> {
    let dimension = Dimension::named(study, key, rules)?;
    let levels = 0..dimension.len(study);
    let numbers = levels.filter_map(|level| dimension.value(study, level).number());
    let mut values: BTreeSet<i32> = numbers.map(|number| number as i32).collect();
    values.remove(&0);
    if values.len() < FEWEST_SWEPT {
        values.extend(usual);
    }
    let values = Vec::from_iter(values);
    let shown = evenly_spaced(values.len(), MOST_SWEPT).into_iter();
    Ok(shown.map(|position| values[position]).collect())
}
