//! Design targets: bounds on a figure over some of a study's setups.

use super::campaign::CampaignSweep;
use super::crossing::Crossing;
use super::facet::Facet;
use super::field::{Case, Field};
use super::scope::Scope;
use super::study::Study;
use super::{plot_choice, settings};
use crate::error::{Error, Place, Result};
use crate::input::form::Value;
use crate::input::sweep::Sweep;
use crate::input::tree::{Entry, Node};
use crate::input::{name, typed};
use crate::learning::figure::Figure;
use crate::rules::Rules;
use crate::words;

choice! {
    pub enum Of {
        Mean = "mean",
        Every = "every",
    }
}

/// A position among the scenario's studies, or among its campaigns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum About {
    Study(usize),
    Campaign(usize),
}

#[derive(Debug, Clone)]
pub struct Target {
    pub name: String,
    pub about: About,
    pub figure: Figure,
    pub of: Of,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub place: Place,
    filters: Vec<Filter>,
    minus: Option<Minus>,
}

#[derive(Debug, Clone)]
enum Filter {
    Values(Field, Sweep),
    /// An axis, and the positions on it that match.
    Rows(usize, Vec<usize>),
}

/// How the setup to subtract differs: in some values, and in the rows taken on some axes.
#[derive(Debug, Clone, Default)]
struct Minus {
    values: Vec<(Field, Value)>,
    rows: Vec<(usize, usize)>,
}

const KEYS: [&str; 8] = ["name", "study", "figure", "where", "minus", "of", "min", "max"];

impl Target {
    pub(super) fn read(
        place: &Place,
        entries: &[Entry],
        index: usize,
        (studies, campaigns): (&[Study], &[CampaignSweep]),
        rules: &Rules,
    ) -> Result<Self> {
        if let Some(entry) = entries.iter().find(|entry| !KEYS.contains(&entry.key.as_str())) {
            return Err(entry.unknown(KEYS));
        }
        let get = |key: &str| entries.iter().find(|entry| entry.key == key);
        let names = || {
            studies
                .iter()
                .map(|study| study.name.as_str())
                .chain(campaigns.iter().map(CampaignSweep::name))
        };
        let position = match get("study") {
            Some(entry) => entry.node.parse(|typed| name::find("study", typed, names))?,
            None if names().count() == 1 => 0,
            None => {
                return Err(
                    place.error(format!("a target needs a study: {}", words::list(names(), "or")))
                );
            }
        };
        let (about, study) = match position.checked_sub(studies.len()) {
            None => (About::Study(position), Scope::of_study(&studies[position], rules)),
            Some(own) => (
                About::Campaign(own),
                Scope::of_campaign(&campaigns[own], rules).map_err(|error| error.at(place))?,
            ),
        };
        let study = &study;
        let figure = get("figure").ok_or_else(|| {
            place.error("a target needs a figure, as in figure = \"success_rate\"")
        })?;
        let figure = figure.parse(|typed| plot_choice::figure(&study.figures, typed))?;
        let bound = |key| get(key).map(|entry| entry.parse(|text| bound(figure, text))).transpose();
        let (min, max) = (bound("min")?, bound("max")?);
        match (min, max) {
            (None, None) => return Err(place.error("a target needs a min, a max or both")),
            (Some(min), Some(max)) if min > max => {
                return Err(place.error("this target's min is above its max; swap them"));
            }
            _ => {}
        }
        let filters =
            get("where").map_or(Ok(Vec::new()), |entry| rules.entries(&entry.node, &[]))?;
        Ok(Self {
            name: get("name").map_or(Ok(format!("target {}", index + 1)), |entry| {
                entry.node.text().map(|name| words::shortened(name, 300))
            })?,
            about,
            figure,
            of: get("of").map_or(Ok(Of::Mean), |entry| entry.parse(settings::choice))?,
            min,
            max,
            place: place.clone(),
            filters: filters
                .iter()
                .map(|entry| Filter::read(entry, study))
                .collect::<Result<_>>()?,
            minus: get("minus").map(|entry| Minus::read(&entry.node, study)).transpose()?,
        })
    }

    pub fn is_difference(&self) -> bool {
        self.minus.is_some()
    }

    /// The rule keys that the target itself filters on or sets.
    pub fn rule_keys(&self) -> impl Iterator<Item = &str> {
        let filtered = self.filters.iter().filter_map(|filter| {
            if let Filter::Values(field, _) = filter { Some(field) } else { None }
        });
        let set = self.minus.iter().flat_map(|minus| &minus.values).map(|(field, _)| field);
        filtered.chain(set).filter_map(|field| {
            if let Field::Rule(key, _) = field { Some(key.as_str()) } else { None }
        })
    }

    /// Whether the target is about the setup numbered `index`, which has these values.
    pub fn matches(
        &self,
        study: &Crossing,
        index: usize,
        value_of: impl Fn(&Field) -> Value,
    ) -> bool {
        self.filters.iter().all(|filter| match filter {
            Filter::Values(field, values) => values.admits(value_of(field)),
            Filter::Rows(axis, positions) => {
                positions.binary_search(&study.position(index, *axis)).is_ok()
            }
        })
    }

    /// The number of the setup to subtract from that one, and the values to change in it.
    pub fn minus(&self, crossing: &Crossing, index: usize) -> Option<(usize, &[(Field, Value)])> {
        let Minus { values, rows } = self.minus.as_ref()?;
        Some((
            rows.iter()
                .fold(index, |index, &(axis, position)| crossing.moved(index, axis, position)),
            values,
        ))
    }

    /// The setup to subtract from that one. None if there is no `minus`, or if it changes nothing.
    pub fn twin<'a>(
        &self,
        study: &Study,
        index: usize,
        case: &Case<'_>,
        rules: &'a Rules,
    ) -> Result<Option<Case<'a>>> {
        let Some((moved, values)) = self.minus(study, index) else { return Ok(None) };
        let twin = study.case_with(moved, rules, values)?;
        Ok((moved != index || twin.setup != case.setup || twin.rules != case.rules).then_some(twin))
    }
}

fn bound(figure: Figure, text: &str) -> Result<f64> {
    match typed::share(text)? {
        bound if figure.is_rate() && bound.abs() > 1.0 => Err(Error::input(format!(
            "{} is beyond any rate; write a fraction such as 0.1, or a percentage such as \"10%\"",
            words::quoted(text)
        ))),
        _ if !figure.is_rate() && text.contains('%') => {
            Err(Error::input(format!("{figure} is not a rate; write a plain number")))
        }
        bound => Ok(bound),
    }
}

impl Filter {
    fn read(entry: &Entry, scope: &Scope<'_>) -> Result<Self> {
        if let Some(axis) = Facet::group(&scope.crossing, &entry.key) {
            let mut positions = entry
                .node
                .items()
                .iter()
                .map(|node| scope.labelled(axis, node))
                .collect::<Result<Vec<_>>>()?
                .concat();
            positions.sort_unstable();
            return Ok(Self::Rows(axis, positions));
        }
        let (field, form) = scope.field(entry)?;
        Ok(Self::Values(
            field,
            Sweep::read(form, &entry.node).map_err(|error| error.about(&entry.key))?,
        ))
    }
}

impl Minus {
    fn read(node: &Node, scope: &Scope<'_>) -> Result<Self> {
        let mut minus = Self::default();
        for entry in scope.rules.entries(node, &[])? {
            match Facet::group(&scope.crossing, &entry.key) {
                Some(axis) => match scope.labelled(axis, &entry.node)?[..] {
                    [position] => minus.rows.push((axis, position)),
                    _ => {
                        return Err(entry
                            .node
                            .place
                            .error("several rows have this label; give each its own"));
                    }
                },
                None => {
                    let (field, form) = scope.field(&entry)?;
                    minus.values.push((field, entry.parse(|text| form.read(text))?));
                }
            }
        }
        match minus.values.is_empty() && minus.rows.is_empty() {
            true => Err(node
                .place
                .error("minus is empty; say what differs, as in minus = { committed = false }")),
            false => Ok(minus),
        }
    }
}
