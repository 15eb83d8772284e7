//! Labels that must be cut to fit, and still be told apart.

use std::collections::HashMap;

use super::canvas::Canvas;
use crate::document::plot::Plot;
use crate::words::quoted;

/// Dropping fewer bytes than this is not worth a note.
const WORTH_DROPPING: usize = 8;

/// A plot's lists of labels, each with what it is a list of.
fn lists(plot: &mut Plot) -> [(&str, &mut Vec<String>); 4] {
    let Plot {
        x,
        series,
        panels,
        winners,
        ..
    } = plot;
    [
        (&x.title, &mut x.labels),
        (&series.title, &mut series.labels),
        (&panels.title, &mut panels.labels),
        (&winners.key, &mut winners.names),
    ]
}

/// Draws the plot. Labels that are cut lose what they all share, and if two still look alike, they
/// are numbered, with a key.
pub fn draw_with_distinct_labels(plot: &Plot, draw: impl Fn(&Plot, &[String]) -> Canvas) -> Canvas {
    let canvas = draw(plot, &[]);
    if canvas.shortened_labels.is_empty() {
        return canvas;
    }
    let (mut plot, mut key) = (plot.clone(), Vec::new());
    let cut = lists(&mut plot).into_iter().filter(|(_, labels)| {
        labels
            .iter()
            .any(|label| canvas.shortened_labels.contains_key(label))
    });
    let notes: Vec<String> = cut
        .filter_map(|(what, labels)| drop_shared(what, labels))
        .collect();
    plot.notes.extend(notes);
    let canvas = draw(&plot, &[]);
    for (what, labels) in lists(&mut plot)
        .into_iter()
        .filter(|(_, labels)| look_alike(labels, &canvas))
    {
        for label in labels {
            let number = format!("#{}", key.len() + 1);
            key.push(format!(
                "{} {number}: {label}",
                crate::words::capitalised(what)
            ));
            *label = number;
        }
    }
    if key.is_empty() {
        canvas
    } else {
        draw(&plot, &key)
    }
}

fn look_alike(labels: &[String], canvas: &Canvas) -> bool {
    let mut seen = HashMap::new();
    labels.iter().any(|label| {
        *seen
            .entry(canvas.shortened_labels.get(label).unwrap_or(label))
            .or_insert(label)
            != label
    })
}

/// Drops the words that all labels start and end with, and says which.
fn drop_shared(what: &str, labels: &mut [String]) -> Option<String> {
    let words: Vec<Vec<&str>> = labels
        .iter()
        .map(|label| label.split(' ').collect())
        .collect();
    let (first, most) = (
        words.first().filter(|_| words.len() > 1)?,
        words.iter().map(Vec::len).min()? - 1,
    );
    let start = (0..most)
        .take_while(|&at| words.iter().all(|own| own[at] == first[at]))
        .count();
    let end = (1..=most - start)
        .take_while(|&at| {
            words
                .iter()
                .all(|own| own[own.len() - at] == first[first.len() - at])
        })
        .count();
    let ends = [
        ("starts", first[..start].join(" ")),
        ("ends", first[first.len() - end..].join(" ")),
    ];
    if ends.iter().map(|(_, shared)| shared.len()).sum::<usize>() < WORTH_DROPPING {
        return None;
    }
    let rests: Vec<String> = words
        .iter()
        .map(|own| own[start..own.len() - end].join(" "))
        .collect();
    labels.clone_from_slice(&rests);
    let said = ends
        .iter()
        .filter(|(_, shared)| !shared.is_empty())
        .map(|(how, shared)| format!("{how} with {}", quoted(shared)));
    Some(format!(
        "The label of every {what} {}.",
        crate::words::list(said, "and")
    ))
}
