//! One trial of a campaign, told downtime by downtime.

use serde_json::{Value, json};

use super::phrases::{APPROXIMATION, what_it_does};
use super::start;
use crate::campaign::Campaign;
use crate::campaign::figures::{FIGURES, PerFigure};
use crate::campaign::story::{Chapter, Event, HeldSession, MemberEnding, Story};
use crate::document::Document;
use crate::document::table::{Cell, Table};
use crate::document::text::{Block, Text};
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::report::trace;
use crate::rules::SessionResult;
use crate::scenario::campaign::{CampaignCase, CampaignStudy};
use crate::words::{self, plural};

/// The columns of the closing table.
const TOTALS: [(&str, Figure); 6] = [
    ("learned", Figure::SkillsLearned),
    ("taught", Figure::SkillsTaught),
    ("possibilities paid", Figure::Cost),
    ("adventures waited", Figure::AdventuresWaited),
    ("days spent", Figure::DaysSpent),
    ("total cost", Figure::TotalCost),
];

/// The `story` of the `case` under the sweep's `strategy`, or why there is none.
pub fn document(
    sweep: &CampaignStudy,
    case: &CampaignCase<'_>,
    strategy: usize,
    story: &Result<Story, Status>,
) -> Document {
    let strategy = &sweep.strategies()[strategy];
    let text = Text::default().and(format!(
        "{} The strategy is {}, which {}.",
        sweep.introduce(0),
        strategy.label(),
        what_it_does(strategy)
    ));
    let status = story.as_ref().err().copied().unwrap_or(Status::Ok);
    let mut json = json!({
        "status": status.word(),
        "campaign": &sweep.name,
        "strategy": strategy.label(),
    });
    match story {
        Ok(story) => {
            add_story_json(&mut json, &case.setup, story);
            Document::new(tell(text, case, story), json)
        }
        Err(_) => {
            let reason = reason_for(status, sweep, case);
            json["reason"] = reason.as_str().into();
            let mut blocks: Vec<Block> = vec![format!("No story ({status}). {reason}").into()];
            if status == Status::Finished {
                blocks.extend(start::party_holdings(&case.setup));
            }
            Document::new(text.and_all(blocks), json)
        }
    }
}

fn reason_for(status: Status, sweep: &CampaignStudy, case: &CampaignCase<'_>) -> String {
    if status == Status::Finished {
        return start::finished(&sweep.name, &case.setup);
    }
    let minimum = plural(case.rules.time.minimum_days, "day");
    format!("A session must last at least {minimum}.")
}

fn tell(mut text: Text, case: &CampaignCase<'_>, story: &Story) -> Text {
    if story.is_approximate {
        text = text.and(APPROXIMATION.to_owned());
    }
    if let Some(awards) = &story.opening_awards {
        text = text.and(opening_awards_text(&case.setup, awards));
    }
    let numbers = case.setup.adventure_number(0)..;
    for (number, chapter) in numbers.zip(&story.chapters) {
        text = text.and_all(chapter_blocks(case, chapter, number));
    }
    text = match case.setup.adventures_left() - story.chapters.len() {
        0 => text,
        1 => text.and("Nothing is missing, and the last adventure costs no more.".to_owned()),
        left => text.and(format!(
            "Nothing is missing, and the {left} adventures left cost no more."
        )),
    };
    text.and(totals_table(&case.setup, story))
}

fn opening_awards_text(campaign: &Campaign, awards: &[u32]) -> String {
    let characters = campaign.party.iter().zip(awards);
    let awarded = characters.map(|(character, award)| format!("{} {award}", character.label));
    format!("The awards that are due: {}.", words::list(awarded, "and"))
}

fn chapter_blocks(case: &CampaignCase<'_>, chapter: &Chapter, number: usize) -> Vec<Block> {
    let campaign = &case.setup;
    let downtime = downtime_text(campaign, chapter);
    let mut blocks = vec![format!("Adventure {number}, after {downtime}:").into()];
    for event in &chapter.events {
        blocks.push(Block::Item(event_text(case, event)));
    }
    for (character, ending) in campaign.party.iter().zip(&chapter.endings) {
        if !ending.missing.is_empty() {
            blocks.push(Block::Item(format!(
                "{} plays without {}, is awarded {} and then has {}.",
                character.label,
                words::list(missing_skills(campaign, ending), "and"),
                ending.award,
                ending.in_hand
            )));
        }
    }
    blocks
}

fn downtime_text(campaign: &Campaign, chapter: &Chapter) -> String {
    if chapter.downtime_days == 0 {
        return "no downtime".to_owned();
    }
    let downtime = format!("a downtime of {}", words::length(chapter.downtime_days));
    if campaign.teachers.is_empty() {
        downtime
    } else if chapter.teachers.is_empty() {
        format!("{downtime}, with no teacher there")
    } else {
        let teachers = words::list(teachers_there(campaign, chapter), "and");
        format!("{downtime}, with {teachers} there")
    }
}

fn event_text(case: &CampaignCase<'_>, event: &Event) -> String {
    let campaign = &case.setup;
    let student = &campaign.party[event.member].label;
    let skill = &campaign.skills[event.skill].label;
    let paid = event.paid;
    let Some(session) = &event.session else {
        return format!("{student} buys {skill} self-taught, for {paid}.");
    };

    let teacher = campaign.person(session.person);
    let first_day = session.start_day + 1;
    let last_day = session.start_day + session.days;
    let committed = if session.committed { ", committed" } else { "" };
    let difficulty = session.played.difficulty;
    let chance = words::percent(session.chance);
    let rolled = trace::rolled(&case.rules.dice, &session.played);
    let total = if session.played.mishap {
        "a mishap".to_owned()
    } else {
        let skill_total = session.played.skill_total;
        format!("which with the bonus chart makes a skill total of {skill_total}")
    };
    let ending = match session.result {
        SessionResult::Success => format!("learned, for {paid}"),
        SessionResult::Outstanding => format!("an outstanding success, for {paid}"),
        SessionResult::Failure if event.gains_skill => {
            format!("it fails, and the skill costs {paid}")
        }
        SessionResult::Failure => "it fails".to_owned(),
    };
    let fee = match session.fee {
        0 => String::new(),
        fee if event.gains_skill => format!(", the fee of {fee} included"),
        fee => format!(", and the fee of {fee} is lost"),
    };
    format!(
        "{student} trains {skill} with {teacher} on days {first_day} to {last_day}{committed} \
         (difficulty {difficulty}, {chance}). {rolled}, {total}: {ending}{fee}."
    )
}

fn totals_table(campaign: &Campaign, story: &Story) -> Table {
    let row = |label: &str, figures: &PerFigure<f64>| {
        let mut row: Vec<Cell> = vec![label.into()];
        for (_, figure) in TOTALS {
            row.push(Cell::number(
                figures[figure],
                words::amount(figures[figure]),
            ));
        }
        row
    };
    let mut rows = Vec::new();
    for (character, figures) in campaign.party.iter().zip(&story.characters) {
        rows.push(row(&character.label, figures));
    }
    if campaign.party.len() > 1 {
        rows.push(row("the party", &story.party));
    }
    let mut headings = vec![""];
    headings.extend(TOTALS.map(|(heading, _)| heading));
    Table::new("", headings, rows)
}

fn teachers_there<'a>(campaign: &'a Campaign, chapter: &Chapter) -> Vec<&'a str> {
    let teachers = chapter.teachers.iter();
    teachers.map(|&teacher| campaign.person(teacher)).collect()
}

fn missing_skills<'a>(campaign: &'a Campaign, ending: &MemberEnding) -> Vec<&'a str> {
    let skills = ending.missing.iter();
    skills
        .map(|&skill| campaign.skills[skill].label.as_str())
        .collect()
}

fn add_story_json(json: &mut Value, campaign: &Campaign, story: &Story) {
    let chapters = (campaign.adventure_number(0)..).zip(&story.chapters);
    json["adventures"] = chapters
        .map(|(number, chapter)| chapter_json(campaign, chapter, number))
        .collect();
    json["party"] = figures_json(&story.party);
    let mut characters = Vec::new();
    for (character, figures) in campaign.party.iter().zip(&story.characters) {
        let mut figures = figures_json(figures);
        figures["character"] = character.label.as_str().into();
        characters.push(figures);
    }
    json["characters"] = characters.into();
}

fn figures_json(figures: &PerFigure<f64>) -> Value {
    let fields = FIGURES.map(|figure| (figure.word(), figures[figure]));
    fields.into_iter().collect()
}

fn chapter_json(campaign: &Campaign, chapter: &Chapter, number: usize) -> Value {
    let events: Value = chapter
        .events
        .iter()
        .map(|event| event_json(campaign, event))
        .collect();
    let mut characters = Vec::new();
    for (character, ending) in campaign.party.iter().zip(&chapter.endings) {
        characters.push(json!({
            "character": character.label,
            "missing": missing_skills(campaign, ending),
            "award": ending.award,
            "possibilities": ending.in_hand,
        }));
    }
    json!({
        "adventure": number,
        "downtime_days": chapter.downtime_days,
        "teachers": teachers_there(campaign, chapter),
        "events": events,
        "characters": characters,
    })
}

fn event_json(campaign: &Campaign, event: &Event) -> Value {
    let session_json = |session: &HeldSession| {
        json!({
            "teacher": campaign.person(session.person),
            "start_day": session.start_day,
            "length_days": session.days,
            "committed": session.committed,
            "success_rate": session.chance,
            "check": session.played,
        })
    };
    json!({
        "character": campaign.party[event.member].label,
        "skill": campaign.skills[event.skill].label,
        "action": if event.session.is_some() { "train" } else { "buy" },
        "cost": event.paid,
        "learned": event.gains_skill,
        "session": event.session.as_ref().map(session_json),
    })
}
