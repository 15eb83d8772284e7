//! What a study's file and figures are called.

use crate::learning::figure::Figure;
use crate::scenario::file_name;
use crate::scenario::study::Study;

pub fn csv_name(study: &Study) -> String {
    format!("{}.csv", file_name::safe(&study.name))
}

/// A figure's label, with the number that "in time" stands for if the study has only one.
pub fn label(study: &Study, figure: Figure) -> String {
    let field = study
        .fields
        .iter()
        .position(|field| field.name() == "within");
    let single = field.filter(|&field| {
        figure == Figure::KnownRate && !study.axes.iter().any(|axis| axis.sets(field))
    });
    let Some(field) = single else {
        return study.kind.label(figure).to_owned();
    };
    let usual = study.kind.default_setup().get(&study.kind.keys()[field]);
    let within = study
        .fixed
        .iter()
        .find(|(own, _)| *own == field)
        .map_or(usual, |setting| setting.1);
    format!("known within {within} {}", study.kind.headline()[0])
}
