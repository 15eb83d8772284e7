//! Lists in a sentence.

use super::counts::count;

/// "a, b and c", with the `conjunction` before the last item.
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items
        .into_iter()
        .map(|item| item.as_ref().to_owned())
        .collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// A [`list`] that names the first `most` items and counts the others.
pub fn list_first(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let unnamed = items.len().saturating_sub(most);
    let mut named: Vec<String> = items.take(most).collect();
    if unnamed > 0 {
        named.push(format!("{} more", count(unnamed as u128)));
    }
    list(named, "and")
}
