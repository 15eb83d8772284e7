//! What a command wrote, in words.

use std::collections::HashSet;
use std::path::Path;

use super::kept_edit::KeptEdit;
use crate::words;

/// About so many files are listed by name.
const MOST_NAMED: usize = 12;

pub struct Written {
    /// Lines that name the files.
    pub summary: String,
    pub kept_edits: Vec<KeptEdit>,
}

/// Lists the files with these `names`: the pages, then the tables, and the plots in one line.
pub fn summary(folder: &Path, names: &[String]) -> String {
    let path = |name: &str| words::printable(&folder.join(name).display().to_string());
    let plots: HashSet<&str> = names
        .iter()
        .filter_map(|name| name.strip_suffix(".svg"))
        .collect();

    let mut lines = Vec::new();
    let mut others = Vec::new();
    for name in names {
        match name.rsplit_once('.') {
            Some((_, "html")) => lines.push(format!("{}  (open this in a browser)", path(name))),
            Some((stem, _)) if plots.contains(stem) => {}
            _ => others.push(name),
        }
    }
    let named = words::how_many_shown(others.len(), MOST_NAMED);
    lines.extend(others.iter().take(named).map(|name| path(name)));
    if others.len() > named {
        let more = words::plural(others.len() - named, "more file");
        lines.push(format!("and {more}"));
    }
    if plots.len() > 1 {
        let pictures = path("*.png");
        let count = plots.len();
        lines.push(format!(
            "{pictures}  ({count} plots, each also as .svg and .csv)"
        ));
    } else if let Some(plot) = plots.iter().next() {
        let picture = path(&format!("{plot}.png"));
        lines.push(format!("{picture}  (also as .svg and .csv)"));
    }
    format!("Wrote:\n  {}\n", lines.join("\n  "))
}
