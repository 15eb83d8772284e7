//! What is found over all the setups of a campaign: where each strategy is best, and any cautions.

use super::findings::{Findings, GAINS, HABIT, NOT_FOR_ALL, STRATEGY, WAIT_COST};
use super::phrases::{APPROXIMATION, MOST_NAMED};
use crate::analysis::campaign::campaign_run::CampaignRun;
use crate::analysis::campaign::overview::SetupCount;
use crate::analysis::campaign::standings::{Contenders, WaitCostChange};
use crate::words::{self, plural};

const WHY_A_HABIT_WINS: &str = "it takes its turns in the party's order, so it can act on a roll that is \
    still days away, which no table can.";
const PAST_THE_SOLVER: &str = "Run it with trials, or reduce the wants, the adventures, the attempts \
    or the teachers who come and go.";
const IDLE_WAIT_COST: &str =
    "Every wanted skill has its own wait_cost, so sweeping the campaign's changes nothing.";

/// The findings of a campaign that has several setups.
pub fn of_many_setups(campaign_run: &CampaignRun<'_>) -> Findings {
    let mut findings = Findings::default();
    findings.add(STRATEGY, where_best(campaign_run, Contenders::All));
    findings.add(HABIT, where_training_pays(campaign_run));
    findings.add(GAINS, who_gains(campaign_run));
    findings.add(NOT_FOR_ALL, who_prefers_another(campaign_run));
    findings.add(WAIT_COST, Some(other_wait_costs(campaign_run)));
    findings
}

/// None if no strategy has figures in any setup.
fn where_best(campaign_run: &CampaignRun<'_>, contenders: Contenders) -> Option<Vec<String>> {
    let study = campaign_run.study;
    let contest = campaign_run.overview.among(contenders);
    let (most_often, others) = contest.winners.split_first()?;
    let mut counts = vec![format!(
        "{} in {}",
        study.strategy_name(most_often.position),
        plural(most_often.setups, "setup")
    )];
    for wins in others {
        let setups = words::count(wins.setups as u128);
        counts.push(format!(
            "{} in {setups}",
            study.strategy_name(wins.position)
        ));
    }
    let counts = words::list_first(counts.into_iter(), MOST_NAMED);
    let mut sentences = vec![format!("The {} is {counts}.", contenders.best_name())];

    if contest.has_ties {
        sentences.push("A tie counts for each.".to_owned());
    }
    Some(sentences)
}

fn where_training_pays(campaign_run: &CampaignRun<'_>) -> Option<Vec<String>> {
    let paying = campaign_run.overview.training_pays;
    let mut sentences = vec![format!(
        "A habit of training beats buying every skill in {}.",
        campaign_run.study.of_the_setups(paying)
    )];
    if let Some(savings) = &campaign_run.overview.habit_savings {
        let least = words::expected(*savings.start());
        let most = words::expected(*savings.end());
        let amount = if least == most {
            least
        } else {
            format!("from {least} to {most}")
        };
        sentences.push(format!("There it saves {amount} possibilities."));
    }
    sentences.extend(where_best(campaign_run, Contenders::Habits)?);
    Some(sentences)
}

fn who_gains(campaign_run: &CampaignRun<'_>) -> Option<Vec<String>> {
    let study = campaign_run.study;
    let gainers = &campaign_run.overview.greatest_gainers;
    if study.is_party_of_one() || gainers.is_empty() {
        return None;
    }
    Some(vec![format!(
        "Against buying, the best habit saves most, or as much as for anyone, {}.",
        for_whom(campaign_run, gainers)
    )])
}

fn who_prefers_another(campaign_run: &CampaignRun<'_>) -> Option<Vec<String>> {
    let members = &campaign_run.overview.prefer_other_habit;
    if members.is_empty() {
        return None;
    }
    Some(vec![format!(
        "Another habit than the party's best would be cheaper {}.",
        for_whom(campaign_run, members)
    )])
}

/// "for mage in 3 setups and for pilot in 1 setup".
fn for_whom(campaign_run: &CampaignRun<'_>, members: &[SetupCount]) -> String {
    let phrase = |member: &SetupCount| {
        let name = campaign_run.study.member_name(member.position);
        format!("for {name} in {}", plural(member.setups, "setup"))
    };
    words::list_first(members.iter().map(phrase), MOST_NAMED)
}

fn other_wait_costs(campaign_run: &CampaignRun<'_>) -> Vec<String> {
    let mut sentences = Vec::new();
    for change in WaitCostChange::BOTH {
        let mut clauses = Vec::new();
        for contenders in [Contenders::All, Contenders::Habits] {
            let setups = campaign_run.overview.among(contenders).new_best_if(change);
            if setups > 0 {
                let title = contenders.best_name();
                clauses.push(format!(
                    "the {title} changes in {}",
                    plural(setups, "setup")
                ));
            }
        }
        if !clauses.is_empty() {
            let clauses = clauses.join(", and ");
            sentences.push(format!(
                "If every wait_cost is {}, {clauses}.",
                change.word()
            ));
        }
    }
    sentences
}

/// What the figures leave out, for a campaign with any number of setups.
pub fn cautions(campaign_run: &CampaignRun<'_>) -> Vec<String> {
    let study = campaign_run.study;
    let within = |setups: usize| match study.setups() {
        1 => String::new(),
        _ => format!(" in {}", study.of_the_setups(setups)),
    };
    let mut cautions = Vec::new();

    let overview = &campaign_run.overview;
    if let Some(most_often) = overview.too_large.first() {
        let strategies: Vec<usize> = overview
            .too_large
            .iter()
            .map(|count| count.position)
            .collect();
        cautions.push(format!(
            "The campaign is too-large to solve for {}{}. {PAST_THE_SOLVER}",
            study.strategy_names(&strategies),
            within(most_often.setups)
        ));
    }
    for too_short in &campaign_run.overview.too_short {
        cautions.push(format!(
            "{} is too-short{}: its sessions are under the rules' minimum.",
            study.strategy_name(too_short.position),
            within(too_short.setups)
        ));
    }
    if study.sweeps_idle_wait_cost() {
        cautions.push(IDLE_WAIT_COST.to_owned());
    }
    if overview.approximate == study.setups() {
        cautions.push(APPROXIMATION.to_owned());
    } else if overview.approximate > 0 {
        cautions.push(format!(
            "Look-ahead is an approximation{}, where the party is too large to solve.",
            within(overview.approximate)
        ));
    }
    let fates = &campaign_run.featured.outcome.fates;
    let most_trials = fates.iter().map(|fate| fate.trials).max().unwrap_or(0);
    if let Some(look_ahead) = fates
        .iter()
        .find(|fate| fate.is_approximate && (1..most_trials).contains(&fate.trials))
    {
        cautions.push(format!(
            "It played {} of the {}, and is compared with the habits on those.",
            words::count(look_ahead.trials.into()),
            plural(most_trials, "trial")
        ));
    }
    if overview.habit_beats_best_play > 0 {
        let place = within(overview.habit_beats_best_play);
        cautions.push(format!(
            "A habit is ahead of the best play{place}: {WHY_A_HABIT_WINS}"
        ));
    }
    cautions
}
