//! A plot of a study, as the user asks for it or Tutelage picks it.

use super::dimension::Dimension;
use super::settings;
use super::study::Study;
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::input::name;
use crate::input::tree::Node;
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::rules::Rules;
use crate::words;

const MOST_PLOTS: usize = 50;

choice! {
    pub enum PlotKind {
        Lines = "lines",
        Heatmap = "heatmap",
        Bars = "bars",
        Distribution = "distribution",
        Cumulative = "cumulative",
    }
}

impl PlotKind {
    /// It shows single setups' trials, where the others show means over setups.
    pub fn shows_spread(self) -> bool {
        matches!(self, Self::Distribution | Self::Cumulative)
    }
}

#[derive(Debug, Clone)]
pub struct PlotChoice {
    pub kind: PlotKind,
    pub figure: Figure,
    pub x: Option<Dimension>,
    /// What each line or bar colour stands for; in a heat map, each row.
    pub series: Option<Dimension>,
    pub panels: Option<Dimension>,
}

/// The one of these figures that the user typed.
pub fn figure(figures: &[Figure], typed: &str) -> Result<Figure> {
    let words = || figures.iter().map(|figure| figure.word());
    name::position(typed, words())
        .map(|index| figures[index])
        .ok_or_else(|| name::unknown("figure", typed, words()))
}

impl PlotChoice {
    pub(super) fn read_all(node: &Node, study: &Study, rules: &Rules) -> Result<Vec<Self>> {
        match node.items() {
            items if items.len() > MOST_PLOTS => {
                Err(
                    Error::past_limit("plots", items.len() as u128, MOST_PLOTS as u128)
                        .at(&node.place),
                )
            }
            items => items
                .iter()
                .map(|item| Self::read(item, study, rules))
                .collect(),
        }
    }

    fn read(node: &Node, study: &Study, rules: &Rules) -> Result<Self> {
        let entries = node.flattened(&[])?;
        let get = |key: &str| entries.iter().find(|entry| entry.key == key);
        let known = ["kind", "figure", "x", "y", "series", "panels"];
        if let Some(entry) = entries
            .iter()
            .find(|entry| !known.contains(&entry.key.as_str()))
        {
            return Err(entry.unknown(known));
        }
        let kind = get("kind").ok_or_else(|| {
            node.place.error(format!(
                "a plot needs a kind: {}",
                words::list(PlotKind::WORDS, "or")
            ))
        })?;
        let kind = kind
            .parse(|text| settings::choice(&text.to_lowercase().replace("heat map", "heatmap")))?;
        let taken: &[&str] = match kind {
            PlotKind::Heatmap => &["x", "y", "panels"],
            PlotKind::Lines | PlotKind::Bars => &["x", "series", "panels"],
            PlotKind::Distribution | PlotKind::Cumulative => &["series", "panels"],
        };
        if let Some(entry) = known[2..]
            .iter()
            .filter(|key| !taken.contains(key))
            .find_map(|key| get(key))
        {
            return Err(entry.place.error(format!(
                "a {kind} plot has no {}; it takes figure, {}",
                entry.key,
                words::list(taken, "and")
            )));
        }

        let usual = if kind.shows_spread() || study.kind != Kind::Training {
            study.kind.headline()[0]
        } else {
            Figure::SuccessRate
        };
        let figure = get("figure").map_or(Ok(usual), |entry| {
            entry.parse(|text| figure(&Vec::from_iter(study.kind.figures()), text))
        })?;
        let spread = |figure: &Figure| {
            !(figure.is_rate() || figure.is_percentile() || *figure == Figure::Weeks)
        };
        if let Some(entry) = get("figure").filter(|_| kind.shows_spread() && !spread(&figure)) {
            let others = words::list(study.kind.figures().filter(spread).map(Figure::word), "or");
            return Err(entry
                .node
                .place
                .error(format!("{figure} has no distribution; write {others}")));
        }

        let mut dimensions: [Option<Dimension>; 3] = Default::default();
        for (slot, key) in [
            "x",
            if kind == PlotKind::Heatmap {
                "y"
            } else {
                "series"
            },
            "panels",
        ]
        .into_iter()
        .enumerate()
        {
            let Some(entry) = get(key) else { continue };
            let dimension = entry.parse(|text| Dimension::named(study, text, rules))?;
            if dimensions
                .iter()
                .flatten()
                .any(|earlier| earlier.column(study) == dimension.column(study))
            {
                return Err(entry
                    .node
                    .place
                    .error("this plot already uses that key; name another"));
            }
            dimensions[slot] = Some(dimension);
        }
        let [x, series, panels] = dimensions;
        let mut choice = Self {
            kind,
            figure,
            x,
            series,
            panels,
        };
        if !kind.shows_spread() && choice.x.is_none() {
            choice.x = choice.spare(study);
        }
        if kind == PlotKind::Heatmap && choice.series.is_none() {
            choice.series = choice.spare(study);
        }
        match kind {
            PlotKind::Lines if choice.x.is_none() => Err(node
                .place
                .error("a lines plot needs x: a key that the study sweeps")),
            PlotKind::Heatmap if choice.series.is_none() || choice.x.is_none() => Err(node
                .place
                .error("a heat map needs x and y: two keys that the study sweeps")),
            _ => Ok(choice),
        }
    }

    pub fn dimensions(&self) -> impl Iterator<Item = &Dimension> {
        [&self.x, &self.series, &self.panels].into_iter().flatten()
    }

    /// What varies in the study, and not in the plot.
    pub fn unused(&self, study: &Study) -> Vec<Dimension> {
        Dimension::varying(study)
            .into_iter()
            .filter(|dimension| self.dimensions().all(|used| used.axis != dimension.axis))
            .collect()
    }

    /// The longest axis that the plot does not use yet.
    fn spare(&self, study: &Study) -> Option<Dimension> {
        self.unused(study)
            .into_iter()
            .max_by_key(|dimension| dimension.len(study))
    }
}
