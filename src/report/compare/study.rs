//! What a change of rules does to one study, and for whom.

use serde_json::{Value, json};

use crate::analysis::compare::{AffectedSetups, Impact, SetupChange};
use crate::document::measure::Measure;
use crate::document::plot::Plot;
use crate::document::table::{Cell, Table};
use crate::error::Result;
use crate::frames::sides;
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::report::plots::choose;
use crate::report::plots::grid::Grid;
use crate::scenario::file_name;
use crate::scenario::study::Study;
use crate::words::{self, plural};

/// The words for one direction.
struct DirectionWords {
    verb: &'static str,
    barred: &'static str,
    chance: &'static str,
}

const GAIN: DirectionWords = DirectionWords {
    verb: "gain",
    barred: "let in",
    chance: "falls",
};
const LOSS: DirectionWords = DirectionWords {
    verb: "lose",
    barred: "shut out",
    chance: "rises",
};

fn stem(study: &Study) -> String {
    format!("compare-{}", file_name::safe(&study.name))
}

pub fn csv_name(study: &Study) -> String {
    format!("{}.csv", stem(study))
}

impl Impact<'_> {
    fn ways(&self) -> [(&AffectedSetups, DirectionWords); 2] {
        [(&self.gains, GAIN), (&self.losses, LOSS)]
    }

    pub(super) fn finding(&self) -> String {
        let (setups, changed) = (
            plural(self.study.setups(), "setup"),
            words::count(self.changed() as u128),
        );
        let goes = |([a, b], &count): (&[&str; 2], &usize)| {
            format!("from {a} to {b} in {}", plural(count, "setup"))
        };
        let statuses = words::list(self.status_changes.iter().map(goes), "and");
        let mut sentences = vec![match (self.changed(), statuses.is_empty()) {
            (0, true) => return format!("No figure changes in its {setups}."),
            (_, true) => format!("Figures change in {changed} of {setups}."),
            (0, false) => format!("The status goes {statuses}. Nothing else changes."),
            (_, false) => format!(
                "The status goes {statuses}. Of those allowed under both, figures change in {changed}."
            ),
        }];
        let among = if statuses.is_empty() {
            "On average"
        } else {
            "On average among those,"
        };
        let shown = |figure: &Figure| {
            self.changed() > 0
                && self
                    .study
                    .kind
                    .headline()
                    .into_iter()
                    .chain(self.ranked_by())
                    .any(|own| own == *figure)
        };
        for &(figure, [a, b, difference]) in self.means.iter().filter(|(figure, _)| shown(figure)) {
            sentences.push(format!(
                "{among} the {} goes from {} to {} ({}).",
                self.study.kind.phrase(figure),
                figure.say(a),
                figure.say(b),
                figure.say_change(difference)
            ));
        }
        sentences.extend(
            self.ways()
                .iter()
                .flat_map(|(movers, way)| self.who(movers, way)),
        );
        sentences.join(" ")
    }

    fn who(
        &self,
        movers: &AffectedSetups,
        DirectionWords {
            verb,
            barred,
            chance,
        }: &DirectionWords,
    ) -> Vec<String> {
        if movers.is_nobody() {
            return vec![format!("Nobody {verb}s.")];
        }
        let (study, mut sentences) = (self.study, Vec::new());
        let name = |setup: usize| words::shortened(&study.describe(setup), 400);
        let some = |count: usize| {
            format!(
                "{} {verb}{}",
                plural(count, "setup"),
                if count == 1 { "s" } else { "" }
            )
        };
        if let Some(&first) = movers.first_barred.first() {
            let such_as = if movers.barred > 1 { ", such as" } else { ":" };
            sentences.push(format!(
                "{} by being {barred}{such_as} {}.",
                some(movers.barred),
                name(first)
            ));
        }
        if movers.setups > 0 {
            let rate = study.kind.phrase(study.kind.headline()[1]);
            let mixed = (movers.against_chance > 0).then(|| {
                format!(
                    ", though the {rate} {chance} for {}",
                    words::count(movers.against_chance as u128)
                )
            });
            let more = if movers.barred > 0 { " in figures" } else { "" };
            sentences.push(format!(
                "{}{more}{}.",
                some(movers.setups),
                mixed.unwrap_or_default()
            ));
        }
        for moved in movers.largest.iter().filter_map(|moves| moves.first()) {
            let SetupChange {
                setup,
                figure,
                a,
                b,
            } = *moved;
            let (label, change) = (
                study.kind.label(figure),
                figure.say_change(moved.difference()),
            );
            let others = self
                .ranked_by()
                .next()
                .filter(|&first| first != figure)
                .map(|first| format!(", of those with no change in {}", study.kind.label(first)))
                .unwrap_or_default();
            sentences.push(format!(
                "{}s most in {label}{others}: {}, from {} to {} ({change}).",
                words::capitalised(verb),
                name(setup),
                figure.say(a),
                figure.say(b)
            ));
        }
        sentences
    }

    pub(super) fn plots(&self) -> Result<Vec<Plot>> {
        let study = self.study;
        let [cost, rate] = study.kind.headline();
        let plot = |figure: Figure| {
            let choice = choose::over(study, figure, self.telling(figure)?);
            let name = format!(
                "{}-{}-{}",
                stem(study),
                figure.word().replace('_', "-"),
                choice.kind
            );
            let what = format!("change in {}", study.kind.label(figure));
            let plot = Grid::of(study, &choice).plot(
                &name,
                &what,
                Measure::change_in(figure),
                &self.frame,
                &sides::names(figure)[2..],
            )?;
            Ok(plot.note(
                "Exact figures under B, less those under A. The axes are the keys that it depends on most.",
            ))
        };
        let second = self
            .ranked_by()
            .next()
            .filter(|&figure| figure != rate)
            .unwrap_or(cost);
        [rate, second]
            .into_iter()
            .take(if self.changed() > 0 { 2 } else { 1 })
            .map(plot)
            .collect()
    }

    pub(super) fn movers_table(&self) -> Table {
        let (study, mut rows) = (self.study, Vec::new());
        for (movers, way) in self.ways() {
            let row = |setup: usize, cells: [Cell; 4]| {
                [
                    study.describe(setup).into(),
                    format!("{}s", way.verb).into(),
                ]
                .into_iter()
                .chain(cells)
                .collect()
            };
            rows.extend(
                movers
                    .first_barred
                    .iter()
                    .map(|&setup| row(setup, ["status", "", "", way.barred].map(Cell::from))),
            );
            rows.extend(movers.listed().map(
                |moved @ SetupChange {
                     setup,
                     figure,
                     a,
                     b,
                 }| {
                    row(
                        setup,
                        [
                            study.kind.label(figure).into(),
                            Cell::figure(figure, Some(a)),
                            Cell::figure(figure, Some(b)),
                            Cell::change(figure, Some(moved.difference())),
                        ],
                    )
                },
            ));
        }
        Table::new(
            &format!("{}: who gains and loses most under B", study.name),
            ["setup", "under B", "in", "A", "B", "change"],
            rows,
        )
        .in_file(csv_name(study))
    }

    pub(super) fn json(&self) -> Value {
        let study = self.study;
        let mean = |&(figure, [a, b, difference]): &(Figure, [f64; 3])| {
            (
                figure.word(),
                json!({ "a": a, "b": b, "difference": difference }),
            )
        };
        let moved = |moved @ SetupChange {
                         setup,
                         figure,
                         a,
                         b,
                     }| json!({ "setup": study.describe(setup), "figure": figure.word(), "a": a, "b": b, "difference": moved.difference() });
        let barred = |movers: &AffectedSetups| json!({ "setups": movers.barred, "first": movers.first_barred.iter().map(|&setup| study.describe(setup)).collect::<Value>() });
        json!({
            "name": study.name,
            "kind": study.kind.word(),
            "setups": study.setups(),
            "changed": self.changed(),
            "status_changes": self.status_changes.values().sum::<usize>(),
            "means": self.means.iter().map(mean).collect::<Value>(),
            "ranked_by": self.ranked_by().next().unwrap_or(study.kind.headline()[0]).word(),
            "gainers": self.gains.setups + self.gains.barred,
            "losers": self.losses.setups + self.losses.barred,
            "gains": self.gains.listed().map(moved).collect::<Value>(),
            "losses": self.losses.listed().map(moved).collect::<Value>(),
            "let_in": barred(&self.gains),
            "shut_out": barred(&self.losses),
            "finding": self.finding(),
        })
    }
}
