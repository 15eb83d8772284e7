//! A distribution as a plot: its bins and its titles.

use crate::analysis::distribution::Distribution;
use crate::document::measure::{Measure, round_step};
use crate::document::plot::{Plot, PlotDimension, PlotStyle, Point};
use crate::frames::results::StudyResults;
use crate::learning::figure::Figure;
use crate::learning::setup::StudyKind;
use crate::report::plots::levels::PlotLevels;
use crate::rules::Rules;
use crate::scenario::plot_choice::PlotKind;
use crate::words;

/// Up to this many values each get a bar; more are gathered into bins.
const MOST_BARS: usize = 8;
/// About how many bins a histogram has at most.
const HISTOGRAM_BINS: f64 = 100.0;
/// About how many points a cumulative curve has at most.
const CUMULATIVE_POINTS: f64 = 200.0;
const SHARE_OF_TRIALS: &str = "share of trials";

/// One place on the x axis, and the values that it gathers: `above` one bound, and `up_to` another.
struct Bin {
    x: f64,
    above: f64,
    up_to: f64,
}

/// How a distribution is drawn.
struct Binning {
    /// The start of the plot's title.
    what: String,
    style: PlotStyle,
    /// The title of the y axis.
    measure: String,
    bins: Vec<Bin>,
}

/// What a figure counts.
struct Unit {
    singular: &'static str,
    plural: &'static str,
}

impl Unit {
    fn of(figure: Figure) -> Self {
        let (singular, plural) = match figure {
            Figure::Uses => ("use", "uses"),
            Figure::Hours => ("hour", "hours"),
            Figure::Weeks => ("week", "weeks"),
            Figure::DaysSpent => ("day", "days"),
            _ => ("possibility", "possibilities"),
        };
        Self { singular, plural }
    }

    fn say(&self, amount: f64) -> String {
        if amount.fract() == 0.0 {
            words::plural(amount as u64, self.singular)
        } else {
            format!("{} {}", words::amount(amount), self.plural)
        }
    }
}

/// Whether the figure is how long learning takes, and not what it costs.
fn is_wait(figure: Figure) -> bool {
    matches!(figure, Figure::Uses | Figure::Hours | Figure::Weeks)
}

/// What the plot is a distribution of.
fn subject(kind: StudyKind, figure: Figure) -> String {
    if is_wait(figure) {
        format!("{} until {}", Unit::of(figure).plural, kind.ending())
    } else if figure == Figure::EventualCost {
        // The expected cost is one number: the mean of what is plotted.
        format!("the costs behind the {}", figure.label())
    } else {
        figure.label().to_owned()
    }
}

/// Steps of one `width` from `first`, as far as the first that reaches the `highest` value.
fn edges(first: f64, width: f64, highest: f64) -> impl Iterator<Item = f64> {
    let edges = (0..).map(move |step| first + f64::from(step) * width);
    edges.take_while(move |edge| edge - width < highest)
}

/// Each of these is given the different values to show, in rising order. There is at least one.
impl Binning {
    fn cumulative(kind: StudyKind, figure: Figure, values: &[f64]) -> Self {
        let highest = values[values.len() - 1];
        let width = round_step((highest / CUMULATIVE_POINTS).max(1.0));
        let all_up_to = |edge: f64| Bin {
            x: edge,
            above: f64::NEG_INFINITY,
            up_to: edge,
        };
        let what = if is_wait(figure) {
            format!(
                "chance that {} within so many {}",
                kind.ending(),
                Unit::of(figure).plural
            )
        } else {
            format!(
                "chance of each value or less, for {}",
                subject(kind, figure)
            )
        };
        Self {
            what,
            style: if is_wait(figure) {
                PlotStyle::Lines
            } else {
                PlotStyle::Steps
            },
            measure: "chance".to_owned(),
            bins: edges(0.0, width, highest).map(all_up_to).collect(),
        }
    }

    fn bar_for_each_value(kind: StudyKind, figure: Figure, values: &[f64]) -> Self {
        let only = |&value: &f64| Bin {
            x: value,
            above: value.next_down(),
            up_to: value,
        };
        Self {
            what: format!("distribution of {}", subject(kind, figure)),
            style: PlotStyle::Bars,
            measure: SHARE_OF_TRIALS.to_owned(),
            bins: values.iter().map(only).collect(),
        }
    }

    fn histogram(kind: StudyKind, figure: Figure, values: &[f64]) -> Self {
        let lowest = values[0];
        let highest = values[values.len() - 1];
        // A bin is a whole number of the gaps between values, or some would hold more than others.
        let gaps = values.array_windows().map(|[lower, higher]| higher - lower);
        let gap = gaps.fold(f64::INFINITY, f64::min);
        let width = gap * round_step(((highest - lowest) / gap / HISTOGRAM_BINS).max(1.0));
        let ending_at = |edge: f64| Bin {
            // Midway between the lowest and the highest value that it can hold.
            x: edge - (width - gap) / 2.0,
            above: edge - width,
            up_to: edge,
        };
        let mut measure = SHARE_OF_TRIALS.to_owned();
        if width > 1.0 {
            measure += &format!(", in bins of {width} {}", Unit::of(figure).plural);
        }
        let first_edge = (lowest / width).ceil() * width;
        Self {
            what: format!("distribution of {}", subject(kind, figure)),
            style: PlotStyle::Histogram,
            measure,
            bins: edges(first_edge, width, highest).map(ending_at).collect(),
        }
    }

    fn x_axis(&self, figure: Figure) -> PlotDimension {
        let unit = Unit::of(figure);
        let positions = || self.bins.iter().map(|bin| bin.x);
        let mut x = PlotDimension::numbers(&figure.to_string(), unit.plural, positions().collect());
        if self.style == PlotStyle::Bars {
            x.labels = positions().map(|value| unit.say(value)).collect();
        }
        x
    }
}

/// The different values that are likely in any of the distributions, in rising order.
fn values_to_show(distributions: &[Option<Distribution<'_>>]) -> Vec<f64> {
    let mut values = Vec::new();
    for distribution in distributions.iter().flatten() {
        values.extend(distribution.likely_values());
    }
    values.sort_by(f64::total_cmp);
    values.dedup();
    if values.is_empty() {
        // A plot with no figures still needs an axis.
        values.push(0.0);
    }
    values
}

pub fn plot(name: &str, levels: &PlotLevels<'_>, rules: &Rules, results: &StudyResults) -> Plot {
    let study = levels.study;
    let figure = levels.choice.figure;
    let setups = levels.setups(rules);
    let distribution_of = |setup: &Option<usize>| Distribution::of(results, (*setup)?, figure);
    let distributions: Vec<_> = setups.by_series.iter().map(distribution_of).collect();

    let values = values_to_show(&distributions);
    let binning = if levels.choice.kind == PlotKind::Cumulative {
        Binning::cumulative(study.kind, figure, &values)
    } else if values.len() <= MOST_BARS {
        Binning::bar_for_each_value(study.kind, figure, &values)
    } else {
        Binning::histogram(study.kind, figure, &values)
    };

    // Setups that are picked for their difficulty may differ in anything.
    let is_by_difficulty = levels
        .choice
        .dimensions()
        .any(|dimension| dimension.is_difficulty);
    let mut held = Vec::new();
    if !is_by_difficulty {
        for dimension in levels.choice.unused(study) {
            held.push(dimension.phrase(study, dimension.level(study, setups.base)));
        }
    }
    let measure = Measure::share(binning.measure.clone());
    let x = binning.x_axis(figure);
    let mut plot = levels.blank(name, &binning.what, binning.style, measure, x, held);
    for distribution in &distributions {
        for bin in &binning.bins {
            let chance =
                distribution.map(|distribution| distribution.between(bin.above, bin.up_to));
            plot.cells.push(
                chance.map(|chance| Point::exact_and_simulated(chance.exact, chance.simulated)),
            );
        }
    }
    if is_by_difficulty {
        plot = plot.with_note("Each is the first setup that has that difficulty.");
    }
    if distributions.iter().any(Option::is_none) {
        plot = plot.with_note("A series that is not drawn has no figures under these rules.");
    }
    plot
}
