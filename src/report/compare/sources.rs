//! What a comparison's page holds of its two sides, so that it can be understood and repeated alone.

use serde_json::json;

use crate::document::Document;
use crate::document::report::{Report, RulesSection};
use crate::document::text::{Block, Text};
use crate::report::about::{SCENARIO_FILE, group_tables};
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::pairing::Sides;
use crate::scenario::repeat::RosterCopy;

impl Document {
    /// For two sets of `rules` on one `scenario`. One that `is_built_in` is repeated by naming none,
    /// since no file can say how it tries the house rows.
    pub fn about_both_rules(
        self,
        scenario: &Scenario,
        is_built_in: bool,
        rules: &Sides<Rules>,
    ) -> Self {
        let file_a = side_file("rules", "A");
        let file_b = side_file("rules", "B");
        let mut arguments = vec!["compare", &file_a, &file_b];
        if !is_built_in {
            arguments.extend(["--scenario", SCENARIO_FILE]);
        }
        self.with_starts(scenario)
            .about(scenario, scenario.settings, SCENARIO_FILE)
            .with_rules_file(&rules.a, &file_a)
            .with_rules_file(&rules.b, &file_b)
            .repeated_by(&arguments)
    }

    /// As [`Self::about`] and [`Self::with_starts`] for one scenario, with the side's letter on each
    /// thing. In the JSON, B's fields end in `_b`.
    pub fn about_both(mut self, scenarios: Sides<&Scenario>) -> Self {
        for (letter, scenario) in scenarios.named() {
            if let Some(report) = &mut self.page {
                add_scenario(report, letter, scenario);
            }
        }
        let remarks = scenarios.map(remarks_on);
        self.add_remarks("A", "", remarks.a);
        self.add_remarks("B", "_b", remarks.b);
        let file = |letter: &str| side_file("scenario", letter);
        self.repeated_by(&["compare", &file("A"), &file("B")])
    }

    fn add_remarks(&mut self, letter: &str, json_suffix: &str, remarks: Self) {
        let mut items = Vec::new();
        for finding in remarks.page.into_iter().flat_map(|page| page.findings) {
            let about = format!("{} ({letter})", finding.about);
            items.push(Block::Item(format!("{about}: {}", finding.text)));
            if let Some(report) = &mut self.page {
                report.add_finding(&about, finding.text);
            }
        }
        self.text = std::mem::take(&mut self.text).and_all(items);
        for caution in remarks.cautions {
            self.cautions.push(format!("{letter}: {caution}"));
        }
        for (field, value) in remarks.json.as_object().into_iter().flatten() {
            self.json[format!("{field}{json_suffix}")] = value.clone();
        }
    }
}

/// Such as "rules-b.toml".
fn side_file(stem: &str, letter: &str) -> String {
    format!("{stem}-{}.toml", letter.to_lowercase())
}

/// A document with nothing but what is said of the scenario's logs and notes.
fn remarks_on(scenario: &Scenario) -> Document {
    let page = Report::new(String::new(), RulesSection::default());
    let blank = Document::new(Text::default(), json!({})).with_page(page);
    blank.with_starts(scenario).with_notes(scenario)
}

fn add_scenario(report: &mut Report, letter: &str, scenario: &Scenario) {
    // The two may each have a roster of one name, which they can share only if it is the same.
    let held = |name: &str| {
        report
            .downloads
            .iter()
            .find(|file| file.name.eq_ignore_ascii_case(name))
    };
    let fits = |name: &str, bytes: &[u8]| {
        held(name).is_none_or(|file| file.name == name && **file.bytes == *bytes)
    };
    let mut repeat = scenario.repeat(scenario.settings, RosterCopy::KeysOnly, &fits);
    repeat.rosters.retain(|(name, _)| held(name).is_none());

    let file = side_file("scenario", letter);
    report.add_download(
        &file,
        repeat.text.replacen("run.toml", &file, 1).into_bytes(),
    );
    for (name, bytes) in repeat.rosters {
        report.add_download(&name, bytes);
    }
    for mut table in group_tables(scenario) {
        table.caption += &format!(" ({letter})");
        report.label_tables.push(table);
    }
}
