//! The fields of a target, which depend on the kind of study that it is about.

use super::field::{FieldChoice, FormField};
use crate::campaign;
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::learning::setup::StudyKind;
use crate::scenario::group::GROUPS;
use crate::scenario::target::{self, Of};
use crate::workbench::typed_value::Shape;

/// For a target about a study of this `kind`, or else a campaign, that has these `keys`.
pub(super) fn target(
    kind: Option<StudyKind>,
    keys: &[FormField],
    study_names: &[String],
) -> Vec<FormField> {
    let filters = [keys, &label_fields(kind)].concat();
    let study = |help| FormField::new("study", help, Shape::Text).among(study_names);
    let figure = |help| FormField {
        choices: figure_choices(kind),
        ..FormField::new("figure", help, Shape::Text)
    };

    let mut fields = Vec::new();
    for &(key, help) in target::KEYS.iter() {
        match key {
            "name" => fields.push(FormField::new(key, help, Shape::Text).main()),
            "study" if study_names.len() > 1 => fields.push(study(help).main()),
            "study" => fields.push(study(help)),
            "figure" => fields.push(figure(help).main()),
            "min" | "max" => fields.push(FormField::new(key, help, Shape::One).main()),
            "of" => {
                let field = FormField::new(key, help, Shape::Text).among(Of::WORDS);
                fields.push(field.usually(Of::Mean.word()).main());
            }
            "where" => {
                fields.extend(filters.iter().map(|field| field.under(key, help)));
                if kind == Some(StudyKind::Training) {
                    let difficulty =
                        FormField::new("difficulty", "The check's difficulty", Shape::Many);
                    fields.push(difficulty.under(key, help));
                }
            }
            "minus" => fields.extend(filters.iter().map(|field| FormField {
                shape: Shape::One,
                ..field.under(key, help)
            })),
            "against" => {
                fields.push(study("A study").under(key, help));
                fields.push(figure("A figure").under(key, help));
                fields.extend(
                    filters
                        .iter()
                        .map(|field| field.under("against.where", help)),
                );
            }
            _ => fields.push(FormField::new(key, help, Shape::One)),
        }
    }
    fields
}

/// The columns that hold labels, by which a target can pick setups too.
fn label_fields(kind: Option<StudyKind>) -> Vec<FormField> {
    let field = |column, help| FormField::new(column, help, Shape::Many);
    match kind {
        Some(_) => GROUPS
            .iter()
            .map(|group| field(group.column, "A row's label"))
            .collect(),
        None => vec![field(
            "strategy",
            "A strategy's label, or best-habit for the cheapest habit of each setup",
        )],
    }
}

fn figure_choices(kind: Option<StudyKind>) -> Vec<FieldChoice> {
    let Some(kind) = kind else {
        let figures = campaign::figures::FIGURES.iter();
        return figures
            .map(|figure| FieldChoice::new(&figure.to_string(), figure.label()))
            .collect();
    };
    let mut figures: Vec<Figure> = kind.figures().collect();
    if kind == StudyKind::Training {
        figures.extend(Figure::PLANNED);
    }
    figures
        .into_iter()
        .map(|figure| FieldChoice::new(&figure.to_string(), kind.label(figure)))
        .collect()
}
