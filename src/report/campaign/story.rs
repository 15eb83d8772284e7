//! One trial of a campaign, told downtime by downtime.

use serde_json::{Value, json};

use super::phrases::what_it_does;
use crate::campaign::Campaign;
use crate::campaign::figures::{FIGURES, PerFigure};
use crate::campaign::story::{Chapter, Event, HeldSession, MemberEnding, Story};
use crate::document::Document;
use crate::document::table::{Cell, Table};
use crate::document::text::{Block, Text};
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::report::trace;
use crate::scenario::campaign::{CampaignCase, CampaignSweep};
use crate::words::{self, plural};

pub fn document(
    sweep: &CampaignSweep,
    case: &CampaignCase,
    strategy: usize,
    story: &Result<Story, Status>,
) -> Document {
    let (campaign, own) = (&case.campaign, &sweep.strategies[strategy]);
    let text = Text::default().and(format!(
        "{} The strategy is {}, which {}.",
        sweep.introduce(0),
        own.label(),
        what_it_does(own)
    ));
    let mut json = json!({ "status": story.as_ref().err().unwrap_or(&Status::Ok).word(), "campaign": sweep.name(), "strategy": own.label() });
    let story = match story {
        Ok(story) => story,
        Err(status) => {
            let reason = match case
                .party()
                .states()
                .err()
                .filter(|_| *status == Status::TooLarge)
            {
                Some(why) => sweep.too_large(why),
                None => format!(
                    "A session must last at least {}.",
                    plural(case.rules.time.minimum_days, "day")
                ),
            };
            json["reason"] = reason.as_str().into();
            return Document::new(text.and(format!("No story ({status}). {reason}")), json);
        }
    };
    let text = story
        .chapters
        .iter()
        .zip(1..)
        .fold(text, |text, (own, number)| {
            text.and_all(chapter(case, own, number))
        });
    let rest = campaign.adventures as usize - story.chapters.len();
    let text = text.and_all((rest > 0).then(|| {
        format!(
            "Nothing is missing, and the {} no more.",
            if rest == 1 {
                "last adventure costs".to_owned()
            } else {
                format!("{rest} adventures left cost")
            }
        )
    }));
    let row = |values: &PerFigure<f64>| {
        FIGURES
            .into_iter()
            .map(|figure| (figure.word(), values[figure]))
            .collect::<Value>()
    };
    json["adventures"] = story
        .chapters
        .iter()
        .zip(1..)
        .map(|(own, number)| chapter_json(campaign, own, number))
        .collect();
    json["party"] = row(&story.party);
    json["characters"] = campaign
        .party
        .iter()
        .zip(&story.characters)
        .map(|(character, values)| {
            let mut json = row(values);
            json["character"] = character.label.as_str().into();
            json
        })
        .collect();
    Document::new(text.and(totals(campaign, story)), json)
}

fn chapter(case: &CampaignCase, chapter: &Chapter, number: usize) -> Vec<Block> {
    let campaign = &case.campaign;
    let teachers = words::list(
        chapter.teachers.iter().map(|&own| campaign.person(own)),
        "and",
    );
    let opening = match (chapter.downtime_days, teachers.is_empty()) {
        (0, _) => "no downtime".to_owned(),
        (days, true) if campaign.teachers.is_empty() => {
            format!("a downtime of {}", words::length(days))
        }
        (days, true) => format!(
            "a downtime of {}, with no teacher there",
            words::length(days)
        ),
        (days, false) => format!(
            "a downtime of {}, with {teachers} there",
            words::length(days)
        ),
    };
    let standing = |(member, own): (usize, &MemberEnding)| {
        let missing = words::list(
            own.missing
                .iter()
                .map(|&skill| &campaign.skills[skill].label),
            "and",
        );
        format!(
            "{} plays without {missing}, is awarded {} and then has {}.",
            campaign.party[member].label, own.award, own.in_hand
        )
    };
    let wanting = chapter
        .endings
        .iter()
        .enumerate()
        .filter(|(_, own)| !own.missing.is_empty())
        .map(standing);
    let items = chapter
        .events
        .iter()
        .map(|own| deed(case, own))
        .chain(wanting)
        .map(Block::Item);
    [format!("Adventure {number}, after {opening}:").into()]
        .into_iter()
        .chain(items)
        .collect()
}

fn deed(case: &CampaignCase, deed: &Event) -> String {
    let campaign = &case.campaign;
    let (student, skill) = (
        &campaign.party[deed.member].label,
        &campaign.skills[deed.skill].label,
    );
    let Some(HeldSession {
        person,
        start_day: start,
        days,
        committed,
        chance,
        played,
    }) = &deed.session
    else {
        return format!("{student} buys {skill} self-taught, for {}.", deed.paid);
    };
    let total = if played.mishap {
        "a mishap".to_owned()
    } else {
        format!(
            "which with the bonus chart makes a skill total of {}",
            played.skill_total
        )
    };
    let ending = match (played.success, committed) {
        (true, _) => format!("learned, for {}", deed.paid),
        (false, true) => format!("it fails, and the skill costs {}", deed.paid),
        (false, false) => "it fails".to_owned(),
    };
    format!(
        "{student} trains {skill} with {} on days {} to {}{} (difficulty {}, {}). {}, {total}: {ending}.",
        campaign.person(*person),
        start + 1,
        start + days,
        if *committed { ", committed" } else { "" },
        played.difficulty,
        words::percent(*chance),
        trace::rolled(&case.rules.dice, played)
    )
}

fn totals(campaign: &Campaign, story: &Story) -> Table {
    let shown = [
        Figure::SkillsLearned,
        Figure::SkillsTaught,
        Figure::Cost,
        Figure::AdventuresWaited,
        Figure::DaysSpent,
        Figure::TotalCost,
    ];
    let row = |(label, values): (&str, &PerFigure<f64>)| {
        let values = shown
            .into_iter()
            .map(|figure| Cell::number(values[figure], words::amount(values[figure])));
        [label.into()].into_iter().chain(values).collect()
    };
    let party = (campaign.party.len() > 1).then_some(("the party", &story.party));
    let rows = campaign
        .party
        .iter()
        .map(|own| own.label.as_str())
        .zip(&story.characters)
        .chain(party);
    Table::new(
        "",
        [""].into_iter().chain([
            "learned",
            "taught",
            "paid",
            "adventures waited",
            "days spent",
            "total cost",
        ]),
        rows.map(row),
    )
}

fn chapter_json(campaign: &Campaign, chapter: &Chapter, number: usize) -> Value {
    let deed = |deed: &Event| {
        json!({
            "character": campaign.party[deed.member].label,
            "skill": campaign.skills[deed.skill].label,
            "action": if deed.session.is_some() { "train" } else { "buy" },
            "cost": deed.paid,
            "learned": deed.result.gains_skill(),
            "session": deed.session.as_ref().map(|own| json!({
                "teacher": campaign.person(own.person), "start_day": own.start_day, "length_days": own.days,
                "committed": own.committed, "success_rate": own.chance, "check": own.played,
            })),
        })
    };
    let standing = |(member, own): (usize, &MemberEnding)| {
        json!({
            "character": campaign.party[member].label,
            "missing": own.missing.iter().map(|&skill| campaign.skills[skill].label.as_str()).collect::<Value>(),
            "award": own.award,
            "possibilities": own.in_hand,
        })
    };
    json!({
        "adventure": number,
        "downtime_days": chapter.downtime_days,
        "teachers": chapter.teachers.iter().map(|&own| campaign.person(own)).collect::<Value>(),
        "events": chapter.events.iter().map(deed).collect::<Value>(),
        "characters": chapter.endings.iter().enumerate().map(standing).collect::<Value>(),
    })
}
