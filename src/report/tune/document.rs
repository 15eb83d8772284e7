//! A tuning: the edit that was found, or the targets that conflict.

use serde_json::{Value, json};

use crate::analysis::targets::Verdict;
use crate::analysis::tune::{Conflict, Edit, Fit, Remedy, TunableKey, Tuning};
use crate::document::report::Report;
use crate::document::table::{Cell, Table};
use crate::document::{Document, File};
use crate::error::Result;
use crate::learning::setup::Kind;
use crate::report::rules::{self, row_value};
use crate::report::{campaign, targets};
use crate::words;

impl Tuning<'_> {
    pub(super) fn edits(&self) -> &[Edit] {
        self.found.as_ref().map_or(&[], |fit| &fit.edits)
    }

    fn conflict(&self) -> Vec<&str> {
        let targets = self
            .found
            .as_ref()
            .err()
            .into_iter()
            .flat_map(|conflict| &conflict.targets);
        targets
            .map(|&target| self.scenario.targets[target].name.as_str())
            .collect()
    }

    fn names<'k>(&self, knobs: impl ExactSizeIterator<Item = &'k TunableKey>) -> String {
        words::few(knobs.map(|knob| knob.name(&self.scenario.rules)), 12)
    }

    fn say_conflict(&self, conflict: &Conflict) -> String {
        let names = words::list(self.conflict().into_iter().map(words::quoted), "and");
        let fault = match conflict.targets.len() {
            0 => {
                "No rules within those bounds are valid and sensible. Give other ranges.".to_owned()
            }
            1 if conflict.is_beyond_chart => {
                format!("{names} is not about training, so the chart cannot move it.")
            }
            1 => format!("{names} cannot be met even alone. Loosen it."),
            _ => format!(
                "{names} cannot hold together, but can if any one of them is dropped. Loosen one."
            ),
        };
        let remedies = conflict.remedies.iter().map(|remedy| match remedy {
            Remedy::Wider { max_change, ranges } => {
                let ranges = ranges.iter().map(|(knob, range)| {
                    format!(
                        "free {}={}..{}",
                        knob.name(&self.scenario.rules),
                        range.start(),
                        range.end()
                    )
                });
                words::list(
                    max_change
                        .map(|change| format!("raise --max-change to {change}"))
                        .into_iter()
                        .chain(ranges),
                    "and",
                )
            }
            Remedy::Free(rows) => {
                format!("add {} to the free rows (--free)", self.names(rows.iter()))
            }
        });
        match Vec::from_iter(remedies).join(", or ") {
            remedies if remedies.is_empty() => fault,
            remedies => format!("{fault} Or {remedies}: every target can then be met."),
        }
    }

    /// What was free, and how far.
    pub(super) fn bounds(&self) -> String {
        let (ranged, plain): (Vec<_>, Vec<_>) = self
            .free_keys
            .free
            .iter()
            .partition(|(_, range)| range.is_some());
        let plain = (!plain.is_empty()).then(|| {
            format!(
                "{} may move by up to {}",
                self.names(plain.iter().map(|own| &own.0)),
                self.free_keys.max_change
            )
        });
        let ranged = ranged.iter().filter_map(|(knob, range)| {
            Some(format!(
                "{} may be {} to {}",
                knob.name(&self.scenario.rules),
                range.as_ref()?.start(),
                range.as_ref()?.end()
            ))
        });
        Vec::from_iter(plain.into_iter().chain(ranged)).join("; ")
    }

    fn say(&self, edit: &Edit) -> String {
        let rules = &self.scenario.rules;
        let change = |(knob, change): &(TunableKey, i32)| {
            let say = |value: i32| {
                if let TunableKey::Row(row) = knob {
                    row_value(*row, value).text
                } else {
                    value.to_string()
                }
            };
            format!(
                "{} from {} to {}",
                knob.name(rules),
                say(knob.value(rules)),
                say(knob.value(rules) + change)
            )
        };
        words::list(edit.0.iter().map(change), "and")
    }

    pub fn document(&self) -> Result<Document> {
        let mut report = self.report();
        let text = report
            .opening()
            .and(self.targets_table())
            .and_all(self.others_table());
        let files = self.files()?;
        for (name, file) in &files {
            if let File::Text(rules) = file {
                report.add_finding("To use it", format!("The tuned rules are in {name}, under Scenario below. Give that file to any command with --rules."));
                report
                    .downloads
                    .push((name.clone(), rules.clone().into_bytes().into()));
            }
        }
        Ok(Document {
            files,
            ..Document::new(text, self.json()).with_page(report)
        })
    }

    fn report(&self) -> Report {
        let rules = &self.scenario.rules;
        let sets = match &self.found {
            Ok(fit) => vec![("before", rules), ("tuned", &fit.rules)],
            Err(_) => vec![("in force", rules)],
        };
        let grounds = rules::grounds(
            &sets,
            &[self.scenario.kinds(), vec![Kind::Training]].concat(),
        );
        let mut report = Report::new(
            format!("Tuning the rules: {}", self.scenario.title),
            grounds,
        );
        report.add_finding("Before", targets::summary(&self.before));
        match &self.found {
            Ok(Fit { edits, .. }) if edits[0].0.is_empty() => {
                report.add_finding("The smallest edit", "None is needed.")
            }
            Ok(Fit { edits, ties, .. }) => {
                let size = format!(
                    "{} in {}",
                    words::plural(edits[0].distance(), "point"),
                    words::plural(
                        edits[0].0.len(),
                        if edits[0]
                            .0
                            .iter()
                            .all(|own| matches!(own.0, TunableKey::Row(_)))
                        {
                            "row"
                        } else {
                            "rule"
                        }
                    )
                );
                report.add_finding(
                    "The smallest edit",
                    format!(
                        "Change {}. That is {size}, and it meets every target.",
                        self.say(&edits[0])
                    ),
                );
                report.add_finding(
                    "As small",
                    match *ties - 1 {
                        0 => "No other edit is as small.".to_owned(),
                        others if others < edits.len() as u64 => {
                            format!("{} would do too.", words::plural(others, "other edit"))
                        }
                        others => format!(
                            "{} would do too; {} are listed.",
                            words::plural(others, "other edit"),
                            edits.len() - 1
                        ),
                    },
                );
                report.tables.extend(self.others_table());
            }
            Err(conflict) => {
                report.add_finding(
                    "No edit can",
                    format!(
                        "It is certain that no sensible rules meet every target, where {}.",
                        self.bounds()
                    ),
                );
                report.add_finding("The conflict", self.say_conflict(conflict));
                if !conflict.locked.is_empty() {
                    report.add_finding(
                        "Locked",
                        format!(
                            "These are not free, and bear on that: {}.",
                            self.names(conflict.locked.iter())
                        ),
                    );
                }
            }
        }
        campaign::left_out(self.scenario, "A tuning")
            .into_iter()
            .for_each(|text| report.add_finding("Left out", text));
        report.targets = Some(self.targets_table());
        report.add_plots("", self.plots());
        report
    }

    pub(super) fn rounds(&self) -> Vec<(&str, &[Verdict<'_>])> {
        [("_before", self.before.as_slice())]
            .into_iter()
            .chain(
                self.found
                    .iter()
                    .map(|fit| ("_after", fit.after.as_slice())),
            )
            .collect()
    }

    fn targets_table(&self) -> Table {
        let rounds: Vec<_> = self
            .rounds()
            .into_iter()
            .map(|(suffix, verdicts)| (&suffix[1..], verdicts))
            .collect();
        targets::side_by_side(&rounds).in_file("tune-targets.csv")
    }

    fn others_table(&self) -> Option<Table> {
        let row = |edit: &Edit| vec![Cell::whole(edit.0.len() as i32), self.say(edit).into()];
        let others = self.edits().get(1..).filter(|others| !others.is_empty())?;
        let all = self.found.as_ref().ok()?.ties - 1;
        let some = if all > others.len() as u64 {
            format!(": {} of the {}", others.len(), words::count(all.into()))
        } else {
            String::new()
        };
        Some(
            Table::new(
                &format!("Other edits that are as small{some}"),
                ["changes", "an edit that is as small"],
                others.iter().map(row),
            )
            .in_file("tune-edits.csv"),
        )
    }

    fn json(&self) -> Value {
        let rules = &self.scenario.rules;
        let changes = |edit: &Edit| {
            edit.0
                .iter()
                .map(|(knob, change)| (knob.name(rules), knob.value(rules) + change))
                .collect::<Value>()
        };
        let best = self.edits().first();
        json!({
            "found": best.is_some(), "distance": best.map(Edit::distance), "changes": best.map_or(json!({}), changes),
            "alternatives": self.edits().iter().skip(1).map(changes).collect::<Value>(),
            "conflict": self.conflict(),
            "locked": self.found.as_ref().err().into_iter().flat_map(|own| &own.locked).map(|knob| knob.name(rules)).collect::<Value>(),
            "before": targets::json(&self.before), "after": self.found.as_ref().ok().map(|fit| targets::json(&fit.after)),
        })
    }
}
