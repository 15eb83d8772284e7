//! What a study's file and figures are called.

use crate::learning::figure::Figure;
use crate::scenario::file_name;
use crate::scenario::study::Study;

pub fn csv_name(study: &Study) -> String {
    format!("{}.csv", file_name::safe(&study.name))
}

/// A figure's label. "Known in time" becomes "known within 20 hours" if that holds for every setup.
pub fn label(study: &Study, figure: Figure) -> String {
    if figure == Figure::KnownRate
        && let Some(within) = only_value_of_within(study)
    {
        return study.kind.within_label(within);
    }
    study.kind.label(figure).to_owned()
}

/// None if the study has no such key, or if it varies.
pub fn only_value_of_within(study: &Study) -> Option<i32> {
    let within = study
        .fields
        .iter()
        .position(|field| field.name() == "within")?;
    if study.axes.iter().any(|axis| axis.sets(within)) {
        return None;
    }
    let value = match study.fixed.iter().find(|&&(field, _)| field == within) {
        Some(&(_, value)) => value,
        None => study.kind.default_setup().get(&study.kind.keys()[within]),
    };
    Some(value.number()? as i32)
}
