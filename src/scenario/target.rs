//! Design targets: bounds on what a measure reads, or on one measure over another.

use super::campaign::CampaignSweep;
use super::scope::Scope;
use super::study::Study;
use super::target_measure::{Past, TargetMeasure};
use super::{plot_choice, settings};
use crate::error::{Error, Place, Result};
use crate::input::tree::Entry;
use crate::input::typed;
use crate::learning::figure::Figure;
use crate::plan::{PlanOptions, WEEK_COST};
use crate::rules::Rules;
use crate::words;

choice! {
    pub enum Of {
        Mean = "mean",
        Every = "every",
    }
}

#[derive(Debug, Clone)]
pub struct Target {
    pub name: String,
    pub measure: TargetMeasure,
    /// The target's value is its measure's mean over this one's.
    pub against: Option<TargetMeasure>,
    pub of: Of,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub place: Place,
}

/// Each with its help.
pub const KEYS: [(&str, &str); 13] = [
    ("name", "What the target is called"),
    (
        "study",
        "The study that it is about; needed if there are several",
    ),
    ("figure", "What it measures"),
    ("min", "The least that meets it, such as 45% or 3.5"),
    ("max", "The most that meets it"),
    ("of", "Whether the mean must meet it, or every setup"),
    ("where", "Count only the setups that have this"),
    (
        "minus",
        "Take away the figure of the same setup, but with this",
    ),
    (
        "downtime",
        "For a figure of the best plan: the time that it must fit in",
    ),
    (
        "week_cost",
        "For a figure of the best plan: what a week is worth, in possibilities",
    ),
    (
        "share_below",
        "Measure the share of setups whose figure is below this",
    ),
    (
        "share_above",
        "Measure the share of setups whose figure is above this",
    ),
    ("against", "Divide by the mean of this"),
];
/// Each makes the value something else, so a target takes at most one.
const SHAPES: [&str; 3] = ["share_below", "share_above", "against"];

/// A table's entries, once their keys are seen to be known.
struct Written<'a>(&'a [Entry]);

impl<'a> Written<'a> {
    fn of(entries: &'a [Entry], known: &[&str]) -> Result<Self> {
        entries
            .iter()
            .find(|entry| !known.contains(&entry.key.as_str()))
            .map_or(Ok(Self(entries)), |entry| Err(entry.unknown(known)))
    }

    fn get(&self, key: &str) -> Option<&'a Entry> {
        self.0.iter().find(|entry| entry.key == key)
    }

    fn parse<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(|entry| entry.parse(read)).transpose()
    }

    fn plan(&self, is_planned: bool) -> Result<PlanOptions> {
        if let Some(entry) = self
            .get("downtime")
            .or(self.get("week_cost"))
            .filter(|_| !is_planned)
        {
            return Err(entry.place.error(format!("{} counts only for best_cost, best_days and best_commits; to pick some setups, put it under where", entry.key)));
        }
        let usual = PlanOptions::default();
        let week_cost = self
            .parse("week_cost", |text| WEEK_COST.read(text))?
            .and_then(|value| value.number());
        Ok(PlanOptions {
            downtime_days: self
                .parse("downtime", typed::days)?
                .unwrap_or(usual.downtime_days),
            week_cost: week_cost.unwrap_or(usual.week_cost),
            ..usual
        })
    }
}

impl Target {
    pub(super) fn read(
        place: &Place,
        entries: &[Entry],
        index: usize,
        all: (&[Study], &[CampaignSweep]),
        rules: &Rules,
    ) -> Result<Self> {
        let written = Written::of(entries, &KEYS.map(|(key, _)| key))?;
        let scope =
            Scope::named(written.get("study"), all, rules).map_err(|error| error.at(place))?;
        let figure = written.parse("figure", |typed| plot_choice::figure(&scope.figures, typed))?;
        let figure = figure.ok_or_else(|| {
            place.error("a target needs a figure, as in figure = \"success_rate\"")
        })?;
        let mut measure =
            TargetMeasure::read(&scope, figure, written.get("where"), written.get("minus"))?;
        let against = |entry: &Entry| {
            let entries = entry.node.flattened(&["where"])?;
            let own = Written::of(&entries, &["study", "figure", "where"])?;
            let scope = Scope::named(own.get("study").or(written.get("study")), all, rules)?;
            let figure = own
                .parse("figure", |typed| plot_choice::figure(&scope.figures, typed))?
                .map_or_else(
                    || plot_choice::figure(&scope.figures, &figure.to_string()),
                    Ok,
                )?;
            TargetMeasure::read(&scope, figure, own.get("where"), None)
        };
        let mut against = written
            .get("against")
            .map(|entry| against(entry).map_err(|error: Error| error.at(&entry.place)))
            .transpose()?;
        measure.plan = written.plan(
            figure.is_planned() || against.as_ref().is_some_and(|own| own.figure.is_planned()),
        )?;
        against.iter_mut().for_each(|own| own.plan = measure.plan);
        let limit = |key| {
            written.parse(key, |text| {
                bound(figure.is_rate(), &figure.to_string(), text)
            })
        };
        measure.past = limit("share_below")?
            .map(Past::Below)
            .or(limit("share_above")?.map(Past::Above));
        let name = written
            .parse("name", |name| Ok(words::shortened(name, 300)))?
            .unwrap_or(format!("target {}", index + 1));
        let of = written.parse("of", settings::choice)?.unwrap_or(Of::Mean);
        let mut target = Self {
            name,
            measure,
            against,
            of,
            min: None,
            max: None,
            place: place.clone(),
        };
        let what = if target.against.is_some() {
            "a ratio".to_owned()
        } else {
            figure.to_string()
        };
        let limit = |key| written.parse(key, |text| bound(target.is_rate(), &what, text));
        (target.min, target.max) = (limit("min")?, limit("max")?);
        target.check(&written).map(|()| target)
    }

    fn check(&self, written: &Written<'_>) -> Result<()> {
        let shapes: Vec<&Entry> = SHAPES.iter().filter_map(|key| written.get(key)).collect();
        match (&shapes[..], self.min, self.max) {
            ([first, second, ..], ..) => Err(second.place.error(format!(
                "a target cannot have both {} and {}; make two targets",
                first.key, second.key
            ))),
            ([shape], ..) if self.of == Of::Every => Err(shape.place.error(format!(
                "{} is about the setups together, so it cannot go with of = \"every\"",
                shape.key
            ))),
            (_, None, None) => Err(self.place.error("a target needs a min, a max or both")),
            (_, Some(min), Some(max)) if min > max => Err(self
                .place
                .error("this target's min is above its max; swap them")),
            _ => Ok(()),
        }
    }

    pub fn measures(&self) -> impl Iterator<Item = &TargetMeasure> {
        std::iter::once(&self.measure).chain(&self.against)
    }

    /// The figure that its value is an amount of. A share and a ratio are of none.
    pub fn unit(&self) -> Option<Figure> {
        (self.against.is_none() && self.measure.past.is_none()).then_some(self.measure.figure)
    }

    pub fn is_rate(&self) -> bool {
        self.unit()
            .map_or(self.measure.past.is_some(), Figure::is_rate)
    }

    pub fn is_difference(&self) -> bool {
        self.unit().is_some() && self.measure.has_minus()
    }
}

fn bound(is_rate: bool, what: &str, text: &str) -> Result<f64> {
    match typed::share(text)? {
        bound if is_rate && bound.abs() > 1.0 => Err(Error::input(format!(
            "{} is beyond any rate; write a fraction such as 0.1, or a percentage such as \"10%\"",
            words::quoted(text)
        ))),
        _ if !is_rate && text.contains('%') => Err(Error::input(format!(
            "{what} is not a rate; write a plain number"
        ))),
        bound => Ok(bound),
    }
}
