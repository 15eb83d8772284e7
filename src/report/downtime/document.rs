//! A downtime's text and its page.

use std::path::Path;

use serde_json::json;

use super::data::result_word;
use crate::analysis::downtime::DowntimePlan;
use crate::campaign::Campaign;
use crate::document::Document;
use crate::document::schedule::SchedulePage;
use crate::document::text::{Block, Text};
use crate::report::campaign::start;
use crate::scenario::campaign::CampaignStudy;
use crate::words;

const APPROXIMATION: &str = "This timetable is an approximation: the campaign is too large to solve \
    exactly, so a better one may exist.";

/// A plan, with the campaign whose first setup it is for.
pub struct DowntimeReport<'a> {
    pub study: &'a CampaignStudy,
    pub plan: &'a DowntimePlan<'a>,
}

impl DowntimeReport<'_> {
    /// For a terminal. The caller adds whether it was recorded.
    pub fn document(&self) -> Document {
        let plan = self.plan;
        let mut text = self.add_steps(self.opening());
        if let Some(session) = plan.next_session() {
            text = text.and(format!(
                "The next result is for {session}. {}",
                self.how_to_give_it()
            ));
        }
        Document::new(text.and_all(self.outlook()), plan.json(&self.study.name))
    }

    pub fn page(&self) -> SchedulePage {
        SchedulePage {
            title: format!("{}: the timetable", self.study.name),
            opening: self.opening(),
            schedule: self.plan.picture(),
            body: self.add_steps(Text::default()).and_all(self.outlook()),
        }
    }

    /// When this is, who is there, and what was awarded.
    fn opening(&self) -> Text {
        let plan = self.plan;
        let campaign = &plan.case.setup;
        let length = match plan.facts.downtime.days {
            0 => "no time for training".to_owned(),
            days => words::length(days),
        };
        let mut sentences = vec![format!(
            "Before adventure {} of {}, the party has {length}{}.",
            plan.adventure(),
            campaign.adventures,
            self.teachers_there()
        )];
        sentences.extend(self.awards());
        sentences.extend(self.which_setup());
        sentences.extend(self.study.say_jump_in_log());
        Text::default().and(sentences.join(" "))
    }

    /// None if nobody got anything.
    fn awards(&self) -> Option<String> {
        let awards = &self.plan.facts.awards;
        let most = *awards.iter().max().filter(|&&most| most > 0)?;
        if awards.iter().all(|&award| award == most) {
            return Some(format!("The award is {most} for each."));
        }
        let party = self.plan.case.setup.party.iter().zip(awards);
        let each = party.map(|(character, award)| format!("{award} for {}", character.label));
        Some(format!("The awards are {}.", words::list(each, "and")))
    }

    /// None unless the campaign is swept.
    pub fn which_setup(&self) -> Option<String> {
        if self.study.setups() == 1 {
            return None;
        }
        Some(format!(
            "This is the first of the campaign's {}: {}.",
            words::plural(self.study.setups(), "setup"),
            self.study.describe(0)
        ))
    }

    fn teachers_there(&self) -> String {
        let teachers = &self.plan.case.setup.teachers;
        let present = self.plan.facts.downtime.teachers_present;
        let there = (0..teachers.len()).filter(|teacher| present >> teacher & 1 == 1);
        let there: Vec<&String> = there.map(|teacher| &teachers[teacher].label).collect();
        if teachers.is_empty() {
            String::new()
        } else if there.is_empty() {
            ", with no teacher there".to_owned()
        } else {
            format!(", with {} there", words::list(there, "and"))
        }
    }

    /// The steps, and once all are rolled, what each character is left with.
    fn add_steps(&self, mut text: Text) -> Text {
        let plan = self.plan;
        let heading = if start::nothing_is_wanted(&self.plan.case.setup) {
            "Nobody wants another skill, so there is nothing to do."
        } else if plan.steps.is_empty() {
            "Nobody trains or buys in this downtime."
        } else if plan.to_roll.is_empty() {
            "The timetable, with prices in possibilities:"
        } else {
            "The timetable if every roll still to come succeeds, with prices in possibilities:"
        };
        let mut blocks: Vec<Block> = vec![heading.into()];
        blocks.extend(plan.step_blocks());
        text = text.and_all(blocks).and_all(plan.say_attempts_used());
        match plan.campaign_after() {
            Some(after) => {
                let mut blocks: Vec<Block> = vec!["After this downtime:".into()];
                blocks.extend(start::party_holdings(&after));
                text.and_all(blocks)
            }
            None => text.and_all(plan.idle_members()),
        }
    }

    fn how_to_give_it(&self) -> String {
        let plan = self.plan;
        let results = plan.possible_results().into_iter().map(result_word);
        let choices = words::list(results, "or");
        let give = if plan.facts.results.is_empty() {
            format!("Give {choices} with --results")
        } else {
            format!("Add {choices} to --results, after a comma")
        };
        format!("{give}, or have the rest rolled with --seed and any number.")
    }

    /// The total cost, and how good the timetable is known to be.
    fn outlook(&self) -> Option<String> {
        if start::nothing_is_wanted(&self.plan.case.setup) {
            return None;
        }
        let cost = self.plan.total_cost;
        let (figure, verdict) = if self.plan.is_exact {
            (
                words::expected(cost.value),
                "No other play does better on average.",
            )
        } else {
            let decimals = words::decimals_for(cost.reach());
            let figure = format!("{:.decimals$} ±{:.decimals$}", cost.value, cost.reach());
            (figure, APPROXIMATION)
        };
        // The figure does not follow the results, so once one is in, it is no longer what to expect.
        let opening = if self.plan.steps.iter().any(|step| step.result.is_some()) {
            "Before these rolls, the party could expect"
        } else {
            "The party can expect"
        };
        Some(format!(
            "{opening} a total cost of {figure} possibilities to the campaign's end, counting the \
             wait for its skills. {verdict}"
        ))
    }
}

/// For a campaign whose last downtime is in its log.
pub fn finished_document(study: &CampaignStudy, campaign: &Campaign) -> Document {
    let name = &study.name;
    let mut blocks: Vec<Block> = vec![start::finished(name, campaign).into()];
    blocks.extend(study.say_jump_in_log().map(Block::from));
    blocks.extend(start::party_holdings(campaign));
    let json = json!({
        "status": "finished",
        "campaign": name,
        "adventure": null,
        "length_days": null,
        "total_cost": null,
        "exact": null,
        "steps": [],
        "to_roll": [],
        "recorded": false,
        "party": start::party_json(campaign),
    });
    Document::new(Text::default().and_all(blocks), json)
}

/// Says which downtime the `log` has been given, and what comes next.
pub fn recorded(plan: &DowntimePlan<'_>, log: &Path) -> String {
    let adventure = plan.adventure();
    let next = if plan.case.setup.adventures_left() == 1 {
        "That was the last; to go on, raise adventures.".to_owned()
    } else {
        format!("Next is the one before adventure {}.", adventure + 1)
    };
    format!(
        "Recorded the downtime before adventure {adventure} in {}. {next}",
        log.display()
    )
}
