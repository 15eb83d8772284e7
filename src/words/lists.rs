//! Lists in a sentence.

use super::counts::count;

/// "a, b and c", with `and` as the last joint.
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>, and: &str) -> String {
    let items: Vec<String> = items
        .into_iter()
        .map(|item| item.as_ref().to_owned())
        .collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {and} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A [`list`] that names the first `most` items and counts the others.
pub fn few(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = items.len().saturating_sub(most);
    let others = (more > 0).then(|| format!("{} more", count(more as u128)));
    list(items.take(most).chain(others), "and")
}
