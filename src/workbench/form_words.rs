//! What the commands say, with the forms' labels in place of keys.
//!
//! Advice that names a control is worded for each [`Audience`] where it is written.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use super::fields;
use crate::error::Error;
use crate::words::{self, Audience};

/// A report for the page's own frame. Only its findings lose their keys, since its files and commands need theirs.
pub fn report_with_labels(report: &str) -> String {
    let findings = report
        .split_once("<dl class=\"findings\">")
        .and_then(|(_, rest)| rest.split_once("</dl>"));
    match findings {
        Some((findings, _)) => report.replacen(findings, &with_rule_labels(findings), 1),
        None => report.to_owned(),
    }
}

/// HTML with no rule's key. Each label is quoted, since it may have a comma or a colon in it.
pub fn with_rule_labels(html: &str) -> String {
    static LABELS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let mut labels = fields::rule_labels();
        for label in labels.values_mut() {
            *label = format!("&quot;{label}&quot;");
        }
        labels
    });
    with_labels_outside_quotes(html, "&quot;", &LABELS)
}

/// An error's message, with no flag, no TOML, no raw key and no path or number of the system's.
pub fn message(error: &Error, folder: &Path) -> String {
    static LABELS: LazyLock<HashMap<String, String>> = LazyLock::new(fields::labels);
    let text = error.message_for(Audience::Forms);
    // Joining nothing adds the separator, unless there is no folder.
    let text = text.replace(&*folder.join("").to_string_lossy(), "");
    let text = without_error_numbers(&text);
    let text = with_labels_outside_quotes(&text, "\"", &LABELS);
    let first_word = text.split(' ').next().unwrap_or_default();
    // A file's name keeps its case.
    if first_word.contains('.') {
        return text;
    }
    words::capitalised(&text)
}

/// "Permission denied (os error 13)" is "Permission denied".
fn without_error_numbers(text: &str) -> String {
    let mut parts = text.split(" (os error ");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        plain += part.split_once(')').map_or("", |(_, rest)| rest);
    }
    plain
}

/// What is in quotes is the user's own, such as a label or a heading, and stays as it is.
fn with_labels_outside_quotes(text: &str, quote: &str, labels: &HashMap<String, String>) -> String {
    let mut parts = Vec::from_iter(text.split(quote).map(str::to_owned));
    for unquoted in parts.iter_mut().step_by(2) {
        *unquoted = with_labels(unquoted, labels);
    }
    parts.join(quote)
}

/// With the label of each key that has a `_` or a dot, and so reads as no word.
fn with_labels(text: &str, labels: &HashMap<String, String>) -> String {
    let is_in_key = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.');
    let mut labelled = String::new();
    for piece in text.split_inclusive(|letter| !is_in_key(letter)) {
        let key = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        match labels.get(key).filter(|_| key.contains(['_', '.'])) {
            Some(label) => labelled += &piece.replacen(key, label, 1),
            None => labelled += piece,
        }
    }
    labelled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_loses_what_only_a_terminal_has() {
        let folder = Path::new("work");
        let path = folder.join("a.toml");
        for (terminal, form) in [
            (
                format!(
                    "cannot write {}: Permission denied (os error 13). Sorry",
                    path.display()
                ),
                "Cannot write a.toml: Permission denied. Sorry",
            ),
            (
                "training_value: my_roster.csv has no chart.base.".to_owned(),
                "Training value: my_roster.csv has no Base difficulty.",
            ),
            (
                "\"teacher_adds\" is a column twice; teacher_adds has one".to_owned(),
                "\"teacher_adds\" is a column twice; Teacher adds has one",
            ),
        ] {
            assert_eq!(message(&Error::input(terminal), folder), form);
        }
    }
}
