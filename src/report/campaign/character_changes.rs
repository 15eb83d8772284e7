//! What going from one scenario to another does to each character, under the best habit.

use serde_json::{Value, json};

use super::comparison::characters_csv_name;
use super::numbers::change_with_margin;
use crate::analysis::campaign::character_changes::CharacterChange;
use crate::analysis::campaign::comparison::{CampaignComparison, SetupChange};
use crate::campaign::figures::Measured;
use crate::document::table::{Cell, Table};
use crate::learning::figure::Figure;
use crate::words::plural;

impl CampaignComparison<'_> {
    /// Of those whom both parties have.
    fn character_labels(&self) -> Vec<&str> {
        let party = &self.study.cast().party;
        let members = self.paired.shared_characters().into_iter();
        members
            .map(|member| party[member.a].label.as_str())
            .collect()
    }

    /// None if the parties have the same members.
    pub(super) fn other_members_sentence(&self) -> Option<&'static str> {
        let shared = self.paired.shared_characters().len();
        let sizes = [self.study, &self.paired.study_b].map(|study| study.cast().party.len());
        (sizes != [shared; 2]).then_some(
            "The two parties have different members, so their total costs count different people.",
        )
    }

    /// None if there is nothing that the party's table does not say.
    pub fn characters_table(&self) -> Option<Table> {
        let is_one_character =
            self.study.is_party_of_one() && self.paired.study_b.is_party_of_one();
        if is_one_character || self.setups[0].characters.is_empty() {
            return None;
        }
        let mut caption = format!(
            "{}: each character's total cost, under each side's best habit",
            self.study.name
        );
        if self.setups.len() > 1 {
            caption += &format!(", as a mean of {}", plural(self.setups.len(), "setup"));
        }
        if !self.is_exact() {
            caption += ", simulated";
        }
        let labels = self.character_labels().into_iter().enumerate();
        let rows = labels.map(|(character, label)| self.character_row(character, label));
        let table = Table::new(&caption, ["character", "A", "B", "change"], rows);
        Some(table.in_file(characters_csv_name(self.study)))
    }

    fn character_row(&self, character: usize, label: &str) -> Vec<Cell> {
        let changes = || {
            self.setups
                .iter()
                .filter_map(|setup| setup.characters[character])
        };
        let mean = |figure: fn(CharacterChange) -> f64| {
            let setups = changes().count();
            (setups > 0).then(|| changes().map(figure).sum::<f64>() / setups as f64)
        };
        let mut difference =
            Cell::change(Figure::TotalCost, mean(|change| change.difference.value));
        if let [setup] = &self.setups[..]
            && let Some(change) = setup.characters[character]
        {
            let measured = Measured {
                estimate: change.difference,
                trials_if_all_equal: None,
            };
            difference = change_with_margin(Figure::TotalCost, measured);
        }
        vec![
            label.into(),
            Cell::figure(Figure::TotalCost, mean(|change| change.a)),
            Cell::figure(Figure::TotalCost, mean(|change| change.b)),
            difference,
        ]
    }

    pub(super) fn characters_json(&self, setup: &SetupChange) -> Value {
        let entry = |(label, change): (&str, &Option<CharacterChange>)| {
            json!({
                "character": label,
                "a": change.map(|change| change.a),
                "b": change.map(|change| change.b),
                "difference": change.map(|change| change.difference.value),
                "low": change.map(|change| change.difference.low),
                "high": change.map(|change| change.difference.high),
            })
        };
        self.character_labels()
            .into_iter()
            .zip(&setup.characters)
            .map(entry)
            .collect()
    }
}
