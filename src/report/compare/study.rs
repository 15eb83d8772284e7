//! What a change of rules does to one study, and for whom.

use serde_json::{Value, json};

use crate::analysis::compare::{
    AffectedSetups, MeanChange, SetupChange, StatusChange, StudyComparison,
};
use crate::document::measure::Measure;
use crate::document::plot::Plot;
use crate::document::table::{Cell, Table};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::frames::compared;
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::learning::setup::Headline;
use crate::report::plots::choose;
use crate::report::plots::levels::PlotLevels;
use crate::scenario::file_name;
use crate::scenario::study::Study;
use crate::words::{self, plural};

/// The most characters of a setup's name in a sentence.
const LONGEST_NAME: usize = 400;

/// The words for gaining, or for losing.
struct DirectionWords {
    verb: &'static str,
    /// What happens to a setup whose status changes.
    by_status: &'static str,
    /// What a chance does that goes the other way.
    against_chance: &'static str,
}

const GAIN: DirectionWords = DirectionWords {
    verb: "gain",
    by_status: "let in",
    against_chance: "falls",
};
const LOSS: DirectionWords = DirectionWords {
    verb: "lose",
    by_status: "shut out",
    against_chance: "rises",
};

impl DirectionWords {
    /// "1 setup gains", "2 setups gain".
    fn with_count(&self, setups: usize) -> String {
        let ending = if setups == 1 { "s" } else { "" };
        format!("{} {}{ending}", plural(setups, "setup"), self.verb)
    }
}

fn file_stem(study: &Study) -> String {
    format!("compare-{}", file_name::safe(&study.name))
}

pub fn csv_name(study: &Study) -> String {
    format!("{}.csv", file_stem(study))
}

fn say_status_change(change: &StatusChange) -> String {
    format!(
        "from {} to {} in {}",
        change.a,
        change.b,
        plural(change.setups, "setup")
    )
}

/// "from 34% to 45% (+11 points)".
fn say_from_to(figure: Figure, a: f64, b: f64, difference: f64) -> String {
    format!(
        "from {} to {} ({})",
        figure.say(a),
        figure.say(b),
        figure.say_change(difference)
    )
}

impl StudyComparison<'_> {
    fn both_directions(&self) -> [(&AffectedSetups, DirectionWords); 2] {
        [(&self.gains, GAIN), (&self.losses, LOSS)]
    }

    fn setup_name(&self, setup: usize) -> String {
        words::shortened(&self.study.describe(setup), LONGEST_NAME)
    }

    pub(super) fn finding(&self) -> String {
        if self.changed() == 0 && self.status_changes.is_empty() {
            return format!(
                "No figure changes in its {}.",
                plural(self.study.setups(), "setup")
            );
        }
        if self.study.setups() == 1 && self.status_changes.is_empty() {
            return self.say_only_setup();
        }
        let mut sentences = vec![self.say_how_many_change()];
        if self.changed() > 0 {
            let means = self
                .means
                .iter()
                .filter(|mean| self.is_worth_saying(mean.figure));
            sentences.extend(means.map(|mean| self.say_mean(mean)));
        }
        for (affected, direction) in self.both_directions() {
            sentences.extend(self.say_who(affected, &direction));
        }
        sentences.join(" ")
    }

    /// One setup has no mean, and nobody to rank.
    fn say_only_setup(&self) -> String {
        let mut sentences = Vec::new();
        for mean in &self.means {
            if self.is_worth_saying(mean.figure) {
                sentences.push(format!("The {}.", self.say_change(mean)));
            }
        }
        for (affected, direction) in self.both_directions() {
            if affected.count() > 0 {
                sentences.push(format!("The student {}s.", direction.verb));
            }
        }
        sentences.join(" ")
    }

    fn say_how_many_change(&self) -> String {
        let changed = words::count(self.changed() as u128);
        if self.status_changes.is_empty() {
            let setups = plural(self.study.setups(), "setup");
            return format!("Figures change in {changed} of {setups}.");
        }
        let statuses = words::list(self.status_changes.iter().map(say_status_change), "and");
        let figures = match self.changed() {
            0 => "Nothing else changes.".to_owned(),
            _ => format!("Of those allowed under both, figures change in {changed}."),
        };
        format!("The status goes {statuses}. {figures}")
    }

    fn is_worth_saying(&self, figure: Figure) -> bool {
        self.study.kind.headline().has(figure) || self.ranked_by().any(|ranking| ranking == figure)
    }

    fn say_mean(&self, mean: &MeanChange) -> String {
        let opening = if self.status_changes.is_empty() {
            "On average"
        } else {
            "On average among those,"
        };
        format!("{opening} the {}.", self.say_change(mean))
    }

    /// "chance of success goes from 34% to 45% (+11 points)".
    fn say_change(&self, mean: &MeanChange) -> String {
        let subject = self.study.kind.phrase(mean.figure);
        let change = say_from_to(mean.figure, mean.a, mean.b, mean.difference);
        format!("{subject} goes {change}")
    }

    fn say_who(&self, affected: &AffectedSetups, direction: &DirectionWords) -> Vec<String> {
        if affected.count() == 0 {
            return vec![format!("Nobody {}s.", direction.verb)];
        }
        let mut sentences = Vec::new();
        if let Some(&first) = affected.first_by_status.first() {
            let setups = direction.with_count(affected.by_status);
            let such_as = if affected.by_status > 1 {
                ", such as"
            } else {
                ":"
            };
            let name = self.setup_name(first);
            sentences.push(format!(
                "{setups} by being {}{such_as} {name}.",
                direction.by_status
            ));
        }
        if affected.by_figures > 0 {
            sentences.push(self.say_how_many_by_figures(affected, direction));
        }
        for largest in affected
            .largest
            .iter()
            .filter_map(|changes| changes.first())
        {
            sentences.push(self.say_largest(largest, direction));
        }
        sentences
    }

    fn say_how_many_by_figures(
        &self,
        affected: &AffectedSetups,
        direction: &DirectionWords,
    ) -> String {
        let mut sentence = direction.with_count(affected.by_figures);
        if affected.by_status > 0 {
            sentence += " in figures";
        }
        if affected.against_chance > 0 {
            let rate = self.study.kind.headline().rate;
            let chance = self.study.kind.phrase(rate);
            let count = words::count(affected.against_chance as u128);
            sentence += &format!(
                ", though the {chance} {} for {count}",
                direction.against_chance
            );
        }
        sentence + "."
    }

    fn say_largest(&self, change: &SetupChange, direction: &DirectionWords) -> String {
        let kind = self.study.kind;
        let verb = words::capitalised(direction.verb);
        let mut sentence = format!("{verb}s most in {}", kind.label(change.figure));
        if let Some(first) = self.ranked_by().next()
            && first != change.figure
        {
            sentence += &format!(", of those with no change in {}", kind.label(first));
        }
        let from_to = say_from_to(change.figure, change.a, change.b, change.difference());
        format!("{sentence}: {}, {from_to}.", self.setup_name(change.setup))
    }

    /// The change in the chance, and if anything changes, that in one more figure.
    pub(super) fn plots(&self, progress: &dyn Progress) -> Result<Vec<Plot>> {
        let Headline { cost, rate } = self.study.kind.headline();
        let mut plots = vec![self.plot(rate, progress)?];
        match self.ranked_by().next() {
            None => {}
            Some(figure) if figure == rate => plots.push(self.plot(cost, progress)?),
            Some(figure) => plots.push(self.plot(figure, progress)?),
        }
        Ok(plots)
    }

    fn plot(&self, figure: Figure, progress: &dyn Progress) -> Result<Plot> {
        let study = self.study;
        let choice = choose::over(
            study,
            figure,
            &self.dimensions_by_effect_on(figure, progress)?,
        );
        let figure_in_name = figure.word().replace('_', "-");
        let plot = PlotLevels::of(study, &choice).plot(
            &format!("{}-{figure_in_name}-{}", file_stem(study), choice.kind),
            &format!("change in {}", study.kind.label(figure)),
            Measure::change_in(figure).in_study(study.kind, figure),
            &self.frame,
            &compared::difference_name(figure),
        )?;
        let plot = plot.with_note("Exact figures under B, less those under A.");
        if study.setups() == 1 {
            return Ok(plot);
        }
        Ok(plot.with_note("The axes are the keys that it depends on most."))
    }

    /// Who gains and loses most. None if nobody does either.
    pub(super) fn affected_table(&self) -> Option<Table> {
        let study = self.study;
        let mut rows = Vec::new();
        for (affected, direction) in self.both_directions() {
            let verb = Cell::from(format!("{}s", direction.verb));
            for &setup in &affected.first_by_status {
                rows.push(vec![
                    study.describe(setup).into(),
                    verb.clone(),
                    "status".into(),
                    Cell::default(),
                    Cell::default(),
                    direction.by_status.into(),
                ]);
            }
            for change in affected.listed() {
                rows.push(vec![
                    study.describe(change.setup).into(),
                    verb.clone(),
                    study.kind.label(change.figure).into(),
                    Cell::figure(change.figure, Some(change.a)),
                    Cell::figure(change.figure, Some(change.b)),
                    Cell::change(change.figure, Some(change.difference())),
                ]);
            }
        }
        if rows.is_empty() {
            return None;
        }
        let caption = format!("{}: who gains and loses most under B", study.name);
        let heads = ["setup", "under B", "in", "A", "B", "change"];
        let table = Table::new(&caption, heads, rows).with_name_columns(3);
        Some(table.in_file(csv_name(study)))
    }

    pub(super) fn json(&self) -> Value {
        let study = self.study;
        let cost = study.kind.headline().cost;
        let named_mean = |mean: &MeanChange| {
            let values = json!({ "a": mean.a, "b": mean.b, "difference": mean.difference });
            (mean.figure.word(), values)
        };
        let means: Value = self.means.iter().map(named_mean).collect();
        let status_changes: usize = self.status_changes.iter().map(|change| change.setups).sum();
        json!({
            "name": study.name,
            "kind": study.kind.word(),
            "setups": study.setups(),
            "changed": self.changed(),
            "status_changes": status_changes,
            "means": means,
            "ranked_by": self.ranked_by().next().unwrap_or(cost).word(),
            "gainers": self.gains.count(),
            "losers": self.losses.count(),
            "gains": self.largest_json(&self.gains),
            "losses": self.largest_json(&self.losses),
            "let_in": self.by_status_json(&self.gains),
            "shut_out": self.by_status_json(&self.losses),
            "finding": self.finding(),
        })
    }

    fn largest_json(&self, affected: &AffectedSetups) -> Value {
        let entry = |change: SetupChange| {
            json!({
                "setup": self.study.describe(change.setup),
                "figure": change.figure.word(),
                "a": change.a,
                "b": change.b,
                "difference": change.difference(),
            })
        };
        affected.listed().map(entry).collect()
    }

    fn by_status_json(&self, affected: &AffectedSetups) -> Value {
        let setups = affected.first_by_status.iter();
        let first: Value = setups.map(|&setup| self.study.describe(setup)).collect();
        json!({ "setups": affected.by_status, "first": first })
    }
}
