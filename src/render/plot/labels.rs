//! Labels that must be shortened to fit, and still be told apart.
//!
//! Which labels fit is known only once a plot is laid out, so it is laid out up to three times:
//!
//! 1. As it is. If no label was shortened, that is all.
//! 2. Where a list has a shortened label, the words that all of its labels start or end with move
//!    into a note. "Guild teacher Ada" and "Guild teacher Bo" become "Ada" and "Bo".
//! 3. Where two labels of a list still come out the same, the whole list becomes "#1", "#2" and so
//!    on, and footnotes give each label in full.

use std::collections::HashMap;

use super::canvas::Canvas;
use crate::document::plot::Plot;
use crate::words;

/// Moving fewer bytes than this out of each label is not worth a note.
const LEAST_SHARED_BYTES: usize = 8;

/// `lay_out` draws a plot with some footnotes below it.
pub fn draw_with_distinct_labels(
    plot: &Plot,
    lay_out: impl Fn(&Plot, &[String]) -> Canvas,
) -> Canvas {
    let canvas = lay_out(plot, &[]);
    if canvas.shortened_labels.is_empty() {
        return canvas;
    }

    let mut plot = plot.clone();
    let mut notes = Vec::new();
    for mut list in label_lists(&mut plot) {
        if list.has_shortened_label(&canvas)
            && let Some(note) = list.drop_shared_words()
        {
            notes.push(note);
        }
    }
    plot.notes.extend(notes);
    let canvas = lay_out(&plot, &[]);

    let mut footnotes = Vec::new();
    for mut list in label_lists(&mut plot) {
        if list.has_lookalikes(&canvas) {
            list.move_to_footnotes(&mut footnotes);
        }
    }
    if footnotes.is_empty() {
        return canvas;
    }
    lay_out(&plot, &footnotes)
}

/// Labels that a reader must tell from one another.
struct LabelList<'a> {
    /// What each one names, such as "teacher".
    noun: &'a str,
    labels: &'a mut [String],
}

fn label_lists(plot: &mut Plot) -> Vec<LabelList<'_>> {
    let mut lists = Vec::new();
    for dimension in [&mut plot.x, &mut plot.series, &mut plot.panels] {
        lists.push(LabelList {
            noun: &dimension.title,
            labels: &mut dimension.labels,
        });
    }
    lists.push(LabelList {
        noun: &plot.winners.key,
        labels: &mut plot.winners.names,
    });
    lists
}

impl LabelList<'_> {
    fn has_shortened_label(&self, canvas: &Canvas) -> bool {
        let shortened = &canvas.shortened_labels;
        self.labels
            .iter()
            .any(|label| shortened.contains_key(label))
    }

    /// Whether two different labels are shown as the same text.
    fn has_lookalikes(&self, canvas: &Canvas) -> bool {
        let mut label_shown_as = HashMap::new();
        for label in self.labels.iter() {
            let shown = canvas.shortened_labels.get(label).unwrap_or(label);
            let earlier = label_shown_as.insert(shown, label);
            if earlier.is_some_and(|earlier| earlier != label) {
                return true;
            }
        }
        false
    }

    fn move_to_footnotes(&mut self, footnotes: &mut Vec<String>) {
        let noun = words::capitalised(self.noun);
        for label in self.labels.iter_mut() {
            let number = format!("#{}", footnotes.len() + 1);
            footnotes.push(format!("{noun} {number}: {label}"));
            *label = number;
        }
    }

    /// Drops the words that all labels start and end with, and returns a note that says which.
    /// Every label keeps a word at least.
    fn drop_shared_words(&mut self) -> Option<String> {
        if self.labels.len() < 2 {
            return None;
        }
        let split: Vec<Vec<&str>> = self
            .labels
            .iter()
            .map(|label| label.split(' ').collect())
            .collect();
        let first = &split[0];
        let droppable = split.iter().map(Vec::len).min()? - 1;
        let all_start_with = |words: &[&str]| split.iter().all(|label| label.starts_with(words));
        let all_end_with = |words: &[&str]| split.iter().all(|label| label.ends_with(words));
        let leading = (1..=droppable)
            .take_while(|&count| all_start_with(&first[..count]))
            .count();
        let trailing = (1..=droppable - leading)
            .take_while(|&count| all_end_with(&first[first.len() - count..]))
            .count();

        let prefix = first[..leading].join(" ");
        let suffix = first[first.len() - trailing..].join(" ");
        if prefix.len() + suffix.len() < LEAST_SHARED_BYTES {
            return None;
        }
        let middles: Vec<String> = split
            .iter()
            .map(|label| label[leading..label.len() - trailing].join(" "))
            .collect();
        self.labels.clone_from_slice(&middles);

        let mut clauses = Vec::new();
        if !prefix.is_empty() {
            clauses.push(format!("starts with {}", words::quoted(&prefix)));
        }
        if !suffix.is_empty() {
            clauses.push(format!("ends with {}", words::quoted(&suffix)));
        }
        let clauses = words::list(clauses, "and");
        Some(format!("The label of every {} {clauses}.", self.noun))
    }
}
