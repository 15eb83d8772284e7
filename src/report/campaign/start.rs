//! Where a campaign with a log stands: what each character has, and where the figures start.

use serde_json::{Value, json};

use crate::campaign::Campaign;
use crate::campaign::cast::Character;
use crate::document::text::Block;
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
