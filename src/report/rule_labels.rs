//! Each rule's name in words, as the workbench's forms and a plot's axis have it.

use super::rules::PER_FAILURE_LABEL;
use crate::rules::Rules;
use crate::words;

/// The label of a rule's `key`, without its section, which the page has as a heading.
pub fn label(key: &str, rules: &Rules) -> String {
    let (section, rest) = key.split_once('.').unwrap_or_default();
    let label = match (rest.strip_prefix("house."), rules.chart.find(rest)) {
        (Some(house_row), _) => house_row.replace('_', " "),
        (_, Some(row)) if section == "chart" => rules.chart.label(row),
        _ if key == "chart.per_failure" => PER_FAILURE_LABEL.to_owned(),
        _ => rest.replace('_', " ").replace('.', ", "),
    };
    words::capitalised(&label)
}

/// With its section, unless that is the chart: "Dice: count".
pub fn full_label(key: &str, rules: &Rules) -> String {
    let (section, _) = key.split_once('.').unwrap_or_default();
    let heading = match section {
        "chart" => return label(key, rules),
        "cost" => "Costs".to_owned(),
        "percentile" => "Infinite Horizons".to_owned(),
        _ => words::capitalised(section),
    };
    format!("{heading}: {}", label(key, rules).to_lowercase())
}
