//! Design targets: bounds on what a measure reads, or on one measure over another.

use super::keyed::KeyedTable;
use super::scope::{About, Scope, Subjects};
use super::target_measure::{Past, TargetMeasure};
use super::{plot_choice, settings};
use crate::error::{Error, Place, Result};
use crate::input::tree::Entry;
use crate::input::typed;
use crate::learning::figure::Figure;
use crate::plan::{PlanOptions, WEIGHT_FORM};
use crate::words;

choice! {
    /// What must meet a target's bounds.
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
/// Each turns the figure into another kind of value, so a target takes at most one.
const VALUE_KEYS: [&str; 3] = ["share_below", "share_above", "against"];
const LONGEST_NAME: usize = 300;

impl Target {
    /// From the `[[target]]` table at `place`, which has this `position` among them.
    pub(super) fn read(
        place: &Place,
        entries: &[Entry],
        position: usize,
        subjects: Subjects<'_>,
    ) -> Result<Self> {
        let table = KeyedTable::new(entries, &KEYS.map(|(key, _)| key))?;
        let scope = Scope::named(table.get("study"), subjects).map_err(|error| error.at(place))?;
        let Some(figure) =
            table.parse("figure", |typed| plot_choice::figure(&scope.figures, typed))?
        else {
            let error = place.error("a target needs a figure");
            return Err(error.with_example("figure = \"success_rate\""));
        };
        let mut measure =
            TargetMeasure::read(&scope, figure, table.get("where"), table.get("minus"))?;
        let mut against = None;
        if let Some(entry) = table.get("against") {
            let divisor = read_against(entry, &table, figure, subjects);
            against = Some(divisor.map_err(|error| error.at(&entry.place))?);
        }

        let divides_by_plan = against
            .as_ref()
            .is_some_and(|against| against.figure.is_planned());
        measure.plan = read_plan_options(&table, figure.is_planned() || divides_by_plan)?;
        if let Some(against) = &mut against {
            against.plan = measure.plan;
        }
        let read_limit = |text: &str| bound(figure.is_rate(), &figure.to_string(), text);
        let below = table.parse("share_below", read_limit)?.map(Past::Below);
        let above = table.parse("share_above", read_limit)?.map(Past::Above);
        measure.past = below.or(above);

        let name = table.parse("name", |name| Ok(words::shortened(name, LONGEST_NAME)))?;
        let mut target = Self {
            name: name.unwrap_or_else(|| format!("target {}", position + 1)),
            measure,
            against,
            of: table.parse("of", settings::choice)?.unwrap_or(Of::Mean),
            min: None,
            max: None,
            place: place.clone(),
        };
        let what = if target.against.is_some() {
            "a ratio".to_owned()
        } else {
            figure.to_string()
        };
        let is_rate = target.is_rate();
        target.min = table.parse("min", |text| bound(is_rate, &what, text))?;
        target.max = table.parse("max", |text| bound(is_rate, &what, text))?;
        target.check(&table)?;
        Ok(target)
    }

    fn check(&self, table: &KeyedTable<'_>) -> Result<()> {
        let given: Vec<&Entry> = VALUE_KEYS.iter().filter_map(|key| table.get(key)).collect();
        if let [first, second, ..] = given[..] {
            let why = format!(
                "a target cannot have both {} and {}; make two targets",
                first.key, second.key
            );
            return Err(second.place.error(why));
        }
        if let ([Entry { key, place, .. }], Of::Every) = (&given[..], self.of) {
            let why = format!("{key} is about the setups together, so it cannot go with ");
            return Err(place.error(why).ending("of = \"every\"", "every"));
        }
        match (self.min, self.max) {
            (None, None) => Err(self.place.error("a target needs a min, a max or both")),
            (Some(min), Some(max)) if min > max => Err(self
                .place
                .error("this target's min is above its max; swap them")),
            _ => Ok(()),
        }
    }

    /// Its own, and then the one that it is divided by.
    pub fn measures(&self) -> impl Iterator<Item = &TargetMeasure> {
        std::iter::once(&self.measure).chain(&self.against)
    }

    /// Its value depends on how some campaign is played.
    pub fn is_about_campaign(&self) -> bool {
        self.measures()
            .any(|measure| matches!(measure.about, About::Campaign(_)))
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

/// The measure that a target is divided by. Its study and `figure` are the `target`'s unless it has its own.
fn read_against(
    entry: &Entry,
    target: &KeyedTable<'_>,
    figure: Figure,
    subjects: Subjects<'_>,
) -> Result<TargetMeasure> {
    let entries = entry.node.flattened(&["where"])?;
    let table = KeyedTable::new(&entries, &["study", "figure", "where"])?;
    let scope = Scope::named(table.get("study").or(target.get("study")), subjects)?;
    let read_figure = |typed: &str| plot_choice::figure(&scope.figures, typed);
    let figure = match table.parse("figure", read_figure)? {
        Some(figure) => figure,
        None => read_figure(&figure.to_string())?,
    };
    TargetMeasure::read(&scope, figure, table.get("where"), None)
}

fn read_plan_options(table: &KeyedTable<'_>, is_about_plan: bool) -> Result<PlanOptions> {
    if let Some(Entry { key, place, .. }) = table.get("downtime").or(table.get("week_cost"))
        && !is_about_plan
    {
        return Err(place.error(format!(
            "{key} counts only for best_cost, best_days and best_commits; \
             to pick some setups, put it under where"
        )));
    }
    let mut options = PlanOptions::default();
    if let Some(days) = table.parse("downtime", typed::downtime_days)? {
        options.downtime_days = days;
    }
    let week_cost = table.parse("week_cost", |text| WEIGHT_FORM.read(text))?;
    if let Some(cost) = week_cost.and_then(|value| value.number()) {
        options.week_cost = cost;
    }
    Ok(options)
}

/// A limit on `what`, which may be a percentage only if that is a rate.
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
