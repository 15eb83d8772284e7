//! A plot of a study, as the user asks for it or Tutelage picks it.

use super::dimension::Dimension;
use super::keyed::KeyedTable;
use super::settings;
use super::study::Study;
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::input::name;
use crate::input::tree::{Entry, Node};
use crate::learning::figure::Figure;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::words;

const MOST_PLOTS: usize = 50;
const LONGEST_TITLE: usize = 200;
const DIMENSION_KEYS: [&str; 4] = ["x", "y", "series", "panels"];

choice! {
    pub enum PlotKind {
        Lines = "lines",
        Heatmap = "heatmap",
        Bars = "bars",
        Distribution = "distribution",
        Cumulative = "cumulative",
        /// Of a routine: which ways count, by the uses and the hours in a week.
        Ways = "ways",
    }
}

impl PlotKind {
    /// It shows single setups' trials, where the others show means over setups.
    pub fn shows_spread(self) -> bool {
        matches!(self, Self::Distribution | Self::Cumulative)
    }

    fn dimension_keys(self) -> &'static [&'static str] {
        match self {
            Self::Heatmap => &["x", "y", "panels"],
            Self::Lines | Self::Bars => &["x", "series", "panels"],
            Self::Distribution | Self::Cumulative => &["series", "panels"],
            Self::Ways => &["panels"],
        }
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
    /// The user's own, in place of one that says what the plot shows.
    pub title: Option<String>,
}

/// The one of these figures that the user typed.
pub fn figure(figures: &[Figure], typed: &str) -> Result<Figure> {
    let words = || figures.iter().map(|figure| figure.word());
    name::position(typed, words())
        .map(|index| figures[index])
        .ok_or_else(|| name::unknown("figure", typed, words()))
}

/// A plot's `figure`, or the usual one for its `kind`.
fn read_figure(table: &KeyedTable<'_>, kind: PlotKind, study: &Study) -> Result<Figure> {
    let Some(entry) = table.get("figure") else {
        let shows_rate = study.kind == StudyKind::Training && !kind.shows_spread();
        return Ok(if shows_rate {
            Figure::SuccessRate
        } else {
            study.kind.headline().cost
        });
    };
    let figures: Vec<Figure> = study.kind.figures().collect();
    let chosen = entry.parse(|typed| figure(&figures, typed))?;
    let has_distribution = |figure: &Figure| study.kind.has_distribution(*figure);
    if kind.shows_spread() && !has_distribution(&chosen) {
        let others = figures
            .into_iter()
            .filter(has_distribution)
            .map(Figure::word);
        let why = format!(
            "{chosen} has no distribution; write {}",
            words::list(others, "or")
        );
        return Err(entry.node.place.error(why));
    }
    Ok(chosen)
}

fn read_title(typed: &str) -> Result<String> {
    let title = typed.trim();
    if title.is_empty() {
        return Err(Error::input(
            "it is empty; write one, or leave it out for the usual one",
        ));
    }
    let letters = title.chars().count();
    if letters > LONGEST_TITLE {
        return Err(Error::past_limit(
            "characters",
            letters as u128,
            LONGEST_TITLE as u128,
        ));
    }
    Ok(words::printable(title))
}

impl PlotChoice {
    pub(super) fn read_all(node: &Node, study: &Study, rules: &Rules) -> Result<Vec<Self>> {
        let plots = node.items();
        if plots.len() > MOST_PLOTS {
            let error = Error::past_limit("plots", plots.len() as u128, MOST_PLOTS as u128);
            return Err(error.at(&node.place));
        }
        plots
            .iter()
            .map(|plot| Self::read(plot, study, rules))
            .collect()
    }

    fn read(node: &Node, study: &Study, rules: &Rules) -> Result<Self> {
        let entries = node.flattened(&[])?;
        let table = KeyedTable::new(
            &entries,
            &[&["kind", "figure", "title"], &DIMENSION_KEYS[..]].concat(),
        )?;
        let read_kind =
            |typed: &str| settings::choice(&typed.to_lowercase().replace("heat map", "heatmap"));
        let Some(kind): Option<PlotKind> = table.parse("kind", read_kind)? else {
            let kinds = words::list(PlotKind::WORDS, "or");
            return Err(node.place.error(format!("a plot needs a kind: {kinds}")));
        };
        if kind == PlotKind::Ways && study.kind != StudyKind::Routine {
            return Err(node.place.error("only a routine has a ways plot"));
        }
        let taken = kind.dimension_keys();
        for key in DIMENSION_KEYS.iter().filter(|key| !taken.contains(key)) {
            if let Some(entry) = table.get(key) {
                let taken = words::list(taken, "and");
                let why = format!("a {kind} plot has no {key}; it takes figure, title, {taken}");
                return Err(entry.place.error(why));
            }
        }

        let mut choice = Self {
            kind,
            figure: read_figure(&table, kind, study)?,
            x: None,
            series: None,
            panels: None,
            title: table.parse("title", read_title)?,
        };
        choice.x = choice.read_dimension(table.get("x"), study, rules)?;
        choice.series =
            choice.read_dimension(table.get("series").or(table.get("y")), study, rules)?;
        choice.panels = choice.read_dimension(table.get("panels"), study, rules)?;
        if taken.contains(&"x") && choice.x.is_none() {
            choice.x = choice.spare(study);
        }
        if kind == PlotKind::Heatmap && choice.series.is_none() {
            choice.series = choice.spare(study);
        }
        let why = match kind {
            PlotKind::Ways if choice.figure != Figure::Weeks => "a ways plot shows only weeks",
            PlotKind::Ways if choice.dimensions().any(|panels| panels.is_pace(study)) => {
                "a ways plot has the uses and the hours on its axes; name another key for its panels"
            }
            PlotKind::Lines if choice.x.is_none() => {
                "a lines plot needs x: a key that the study sweeps"
            }
            PlotKind::Heatmap if choice.series.is_none() || choice.x.is_none() => {
                "a heat map needs x and y: two keys that the study sweeps"
            }
            _ => return Ok(choice),
        };
        Err(node.place.error(why))
    }

    /// The dimension that an `entry` names, which the plot must not have yet.
    fn read_dimension(
        &self,
        entry: Option<&Entry>,
        study: &Study,
        rules: &Rules,
    ) -> Result<Option<Dimension>> {
        let Some(entry) = entry else {
            return Ok(None);
        };
        let dimension = entry.parse(|typed| Dimension::named(study, typed, rules))?;
        if self
            .dimensions()
            .any(|used| used.column(study) == dimension.column(study))
        {
            return Err(entry
                .node
                .place
                .error("this plot already uses that key; name another"));
        }
        Ok(Some(dimension))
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
