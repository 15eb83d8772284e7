//! Which numbers in a table of results are rates.

use polars::prelude::DataFrame;

/// The columns that hold whatever figure their row names.
const VALUES: [&str; 8] = [
    "a",
    "b",
    "difference",
    "min",
    "max",
    "value",
    "value_before",
    "value_after",
];

fn names_a_rate(name: &str) -> bool {
    name.split('_')
        .any(|word| ["rate", "share", "chance"].contains(&word))
        && !name.contains('.')
}

/// By row.
pub fn in_column(frame: &DataFrame, name: &str) -> Vec<bool> {
    let column = |name: &str| frame.column(name).ok();
    let by_row = || match (column("is_rate"), column("figure")) {
        (Some(flags), _) => Some(
            flags
                .bool()
                .ok()?
                .iter()
                .map(|flag| flag == Some(true))
                .collect(),
        ),
        (_, figures) => Some(
            figures?
                .str()
                .ok()?
                .iter()
                .map(|figure| figure.is_some_and(names_a_rate))
                .collect(),
        ),
    };
    VALUES
        .contains(&name)
        .then(by_row)
        .flatten()
        .unwrap_or_else(|| vec![names_a_rate(name); frame.height()])
}
