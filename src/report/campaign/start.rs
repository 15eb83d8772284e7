//! Where a campaign with a log stands: what each character has, and where the figures start.

use serde_json::{Value, json};

use crate::campaign::Campaign;
use crate::campaign::cast::Character;
use crate::document::Document;
use crate::document::table::{Cell, Table};
use crate::document::text::Block;
use crate::scenario::Scenario;
use crate::scenario::campaign::CampaignStudy;
use crate::words::{self, plural};

/// The skills that a character has, without their adds.
pub fn skills_known<'a>(campaign: &'a Campaign, character: &Character) -> Vec<&'a str> {
    let entries = character.knows.iter();
    let known = entries.filter_map(|entry| campaign.known_skill(entry).ok());
    known
        .map(|known| campaign.skills[known.skill].label.as_str())
        .collect()
}

pub fn nothing_is_wanted(campaign: &Campaign) -> bool {
    let mut party = campaign.party.iter();
    party.all(|character| character.wants.is_empty())
}

/// "soldier holds 3 possibilities, knows stealth, and still wants medicine."
fn holdings(campaign: &Campaign, character: &Character) -> String {
    let mut clauses = vec![format!(
        "holds {}",
        plural(character.possibilities, "possibility")
    )];
    let known = skills_known(campaign, character);
    if !known.is_empty() {
        clauses.push(format!("knows {}", words::list(known, "and")));
    }
    if !character.wants.is_empty() {
        let wants = words::list(&character.wants, "and");
        clauses.push(format!("still wants {wants}"));
    }
    format!("{} {}.", character.label, clauses.join("; "))
}

/// An item for each character.
pub fn party_holdings(campaign: &Campaign) -> impl Iterator<Item = Block> {
    let party = campaign.party.iter();
    party.map(|character| Block::Item(holdings(campaign, character)))
}

pub fn party_table(campaign: &Campaign) -> Table {
    let row = |character: &Character| {
        vec![
            Cell::from(&character.label),
            Cell::whole(character.possibilities),
            skills_known(campaign, character).join(", ").into(),
            character.wants.join(", ").into(),
        ]
    };
    let headings = ["character", "holds", "knows", "wants"];
    Table::new("", headings, campaign.party.iter().map(row))
}

pub fn party_json(campaign: &Campaign) -> Value {
    let fields = |character: &Character| {
        json!({
            "character": character.label,
            "possibilities": character.possibilities,
            "knows": skills_known(campaign, character),
            "wants": character.wants,
        })
    };
    campaign.party.iter().map(fields).collect()
}

/// For a `campaign` with this `name` whose last downtime is in its log.
pub fn finished(name: &str, campaign: &Campaign) -> String {
    format!(
        "Campaign {} is finished: its log holds the downtime before adventure {}, which is the \
         last. To go on, raise adventures.",
        words::quoted(name),
        campaign.start.downtimes_played
    )
}

impl CampaignStudy {
    /// None unless its log jumps ahead to its last downtime.
    pub fn say_jump_in_log(&self) -> Option<String> {
        let skipped = self.log().skipped.as_ref()?;
        Some(format!(
            "The log jumps from adventure {} to {}. If that is a slip, mend its number there.",
            skipped.start() - 1,
            skipped.end() + 1
        ))
    }

    /// What its log makes of it. None if that is empty, or it has none.
    fn where_it_starts(&self, scenario: &Scenario) -> Option<Vec<Block>> {
        let played = self.cast().start.downtimes_played;
        if played == 0 {
            return None;
        }
        let cases = (0..self.setups()).filter_map(|setup| self.case(setup, &scenario.rules).ok());
        let ended = cases
            .filter(|case| case.setup.adventures_left() == 0)
            .count();
        if ended == self.setups() {
            let mut blocks = vec![finished(&self.name, self.cast()).into()];
            blocks.extend(self.say_jump_in_log().map(Block::from));
            blocks.extend(party_holdings(self.cast()));
            return Some(blocks);
        }
        let mut sentence = format!(
            "Campaign {} goes on from its log. The awards for adventure {played} are still to \
             come, and the next downtime is the one before adventure {}. The figures count from there.",
            words::quoted(&self.name),
            played + 1
        );
        if ended > 0 {
            sentence += &format!(" With adventures {played} it is finished.");
        }
        let sentences = [sentence].into_iter().chain(self.say_jump_in_log());
        Some(sentences.map(Block::from).collect())
    }
}

impl Document {
    /// With a passage for each of the `scenario`'s campaigns that goes on from a log.
    pub fn with_starts(mut self, scenario: &Scenario) -> Self {
        let mut starts = Vec::new();
        for sweep in &scenario.campaigns {
            let Some(blocks) = sweep.where_it_starts(scenario) else {
                continue;
            };
            if let Some(report) = &mut self.page {
                report.add_finding(&format!("{}: the log", &sweep.name), sentences(&blocks));
            }
            self.text = self.text.and_all(blocks);
            starts.push(json!({
                "campaign": &sweep.name,
                "downtimes_played": sweep.cast().start.downtimes_played,
                "party": party_json(sweep.cast()),
            }));
        }
        if let Some(fields) = self.json.as_object_mut().filter(|_| !starts.is_empty()) {
            fields.insert("logs".to_owned(), starts.into());
        }
        self
    }
}

fn sentences(blocks: &[Block]) -> String {
    let texts = blocks.iter().filter_map(|block| match block {
        Block::Paragraph(text) | Block::Item(text) => Some(text.as_str()),
        Block::Numbered { .. } | Block::Table(_) => None,
    });
    Vec::from_iter(texts).join(" ")
}
