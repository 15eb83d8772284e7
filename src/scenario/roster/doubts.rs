//! Rows that are read as they stand, and that may be no characters at all.

/// Each is the rows' labels, or for those that have none their numbers.
#[derive(Debug, Default)]
pub struct Doubts {
    /// They set no key, while others do: a footer, or a section's title.
    bare: Vec<String>,
    /// They have no label, while others do: spare rows of a template.
    nameless: Vec<String>,
    sums: Vec<String>,
    rows: usize,
}

#[derive(Clone, Copy)]
pub enum Doubt {
    Bare,
    Nameless,
    Sum,
}

impl Doubts {
    pub(super) fn see(&mut self, noun: &str, label: &str, sets_keys: bool) {
        self.rows += 1;
        let is_sum = |word: &str| {
            ["total", "totals", "average", "mean", "sum"]
                .iter()
                .any(|own| word.eq_ignore_ascii_case(own))
        };
        if label.is_empty() {
            self.nameless.push(format!("{noun} {}", self.rows));
        } else if !sets_keys {
            self.bare.push(label.to_owned());
        } else if label
            .rsplit(' ')
            .next()
            .is_some_and(|word| is_sum(word.trim_end_matches(':')))
        {
            self.sums.push(label.to_owned());
        }
    }

    pub fn all(&self) -> impl Iterator<Item = (Doubt, &[String])> {
        let kinds = [
            (Doubt::Bare, &self.bare),
            (Doubt::Nameless, &self.nameless),
            (Doubt::Sum, &self.sums),
        ];
        kinds
            .into_iter()
            .filter(|(_, rows)| (1..self.rows).contains(&rows.len()))
            .map(|(doubt, rows)| (doubt, &rows[..]))
    }
}
