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

/// How many of `all` the rows or items to show, where there is room for about `most`. Nothing is cut
/// to save one or two, since it takes as much room to say so.
pub fn how_many_shown(all: usize, most: usize) -> usize {
    const NOT_WORTH_CUTTING: usize = 2;
    if all <= most + NOT_WORTH_CUTTING {
        all
    } else {
        most
    }
}

/// A [`list`] that names [about](how_many_shown) the first `most` items and counts the others.
pub fn list_first(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let shown = how_many_shown(items.len(), most);
    let unnamed = items.len() - shown;
    let mut named: Vec<String> = items.take(shown).collect();
    if unnamed > 0 {
        named.push(format!("{} more", count(unnamed as u128)));
    }
    list(named, "and")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_not_cut_to_save_an_item_or_two() {
        let first_two = |all: u32| list_first((0..all).map(|item| item.to_string()), 2);
        assert_eq!(first_two(4), "0, 1, 2 and 3");
        assert_eq!(first_two(5), "0, 1 and 3 more");
    }
}
