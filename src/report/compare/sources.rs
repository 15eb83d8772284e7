//! What a comparison's page holds of its two sides, so that it can be understood and repeated alone.

use crate::document::Document;
use crate::report::about::SCENARIO_FILE;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::pairing::Sides;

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
}

/// Such as "rules-b.toml".
fn side_file(stem: &str, letter: &str) -> String {
    format!("{stem}-{}.toml", letter.to_lowercase())
}
