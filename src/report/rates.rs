//! Which numbers in a table of results are rates, which a workbook shows as percentages.

use polars::prelude::DataFrame;

/// The columns that hold whatever figure their row names.
const VALUE_COLUMNS: [&str; 8] = [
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
    // A name with a dot is a rule's key or a note's heading, which may hold any word.
    let is_word_for_rate = |word| matches!(word, "rate" | "share" | "chance");
    !name.contains('.') && name.split('_').any(is_word_for_rate)
}

/// For each row, whether its cell in this column is a rate.
pub fn in_column(frame: &DataFrame, name: &str) -> Vec<bool> {
    if VALUE_COLUMNS.contains(&name)
        && let Some(rows) = rows_about_rates(frame)
    {
        return rows;
    }
    vec![names_a_rate(name); frame.height()]
}

/// For each row, whether it is about a rate. None if the rows do not say what they are about.
fn rows_about_rates(frame: &DataFrame) -> Option<Vec<bool>> {
    if let Ok(flags) = frame.column("is_rate") {
        let flags = flags.bool().ok()?;
        return Some(flags.iter().map(|flag| flag == Some(true)).collect());
    }
    let figures = frame.column("figure").ok()?.str().ok()?;
    Some(
        figures
            .iter()
            .map(|figure| figure.is_some_and(names_a_rate))
            .collect(),
    )
}
