//! The fields of the Rules tab.

use std::collections::HashMap;

use super::field::FormField;
use crate::input::choice::Choice;
use crate::input::form::Form;
use crate::input::tree::Entry;
use crate::report::rule_labels::{full_label, label};
use crate::rules::time::PartTime;
use crate::rules::{Rules, default_file};
use crate::workbench::outline::as_typed;
use crate::workbench::typed_value::Shape;

/// Every rule, in the order of the built-in file. The house rows are named apart, since the rules may not be valid.
pub fn rules(house_rows: impl Iterator<Item = String>) -> Vec<FormField> {
    let book = Rules::default();
    let mut fields = Vec::new();
    for entry in default_file::default_entries().iter() {
        fields.push(book_rule(entry, &book));
    }
    for row in house_rows {
        let field = FormField::new(&format!("chart.house.{row}"), "", Shape::One);
        fields.push(field.taking(Form::LEVEL));
    }
    for field in &mut fields {
        field.label = label(&field.key, &book);
        field.full_label = full_label(&field.key, &book);
        field.help = field.help.replace("see dice.roll_again", "see Roll again");
        field.help = field
            .help
            .replace("time.reference_value", "the Reference value, under Time");
        field.help = field.help.replace("such as [1]", "such as 1");
    }
    fields
}

/// The full label of each of the book's rules, by its key. A row of the chart is there by its short name too.
pub fn rule_labels() -> HashMap<String, String> {
    let mut labels = HashMap::new();
    for field in rules(std::iter::empty()) {
        if let Some(row) = field.key.strip_prefix("chart.") {
            labels.insert(row.to_owned(), field.full_label.clone());
        }
        labels.insert(field.key, field.full_label);
    }
    labels
}

fn book_rule(entry: &Entry, book: &Rules) -> FormField {
    let mut field = FormField::new(&entry.key, &default_file::help(entry), Shape::One);
    field.usual = as_typed(&entry.node);
    if let Some(rule) = book.number(&entry.key) {
        return field.taking(rule.form);
    }
    // The one rule that is a word says how part-time training counts.
    if entry.node.text().is_ok() {
        return field.among(PartTime::WORDS);
    }
    field.shape = Shape::List;
    field
}
