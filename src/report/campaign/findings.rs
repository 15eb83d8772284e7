//! Which way of learning serves a party best, in a player's words, for a campaign with one setup.

use super::numbers::{how_often, plain, with_margin};
use super::phrases::{downtime_control, what_it_does};
use crate::analysis::campaign::campaign_run::CampaignRun;
use crate::analysis::campaign::preferences::Preference;
use crate::analysis::campaign::standings::{BUYING, Contenders, Standings, WaitCostChange};
use crate::campaign::figures::Measured;
use crate::campaign::outcome::CampaignOutcome;
use crate::learning::figure::Figure;
use crate::plan::LEAST_SAVING;
use crate::scenario::campaign::CampaignStudy;
use crate::words::{self, Audience};

/// Some sentences, under a few words that say what they are about.
pub struct Finding {
    pub topic: &'static str,
    pub text: String,
}

/// A campaign's findings, as they are gathered.
#[derive(Default)]
pub struct Findings(pub Vec<Finding>);

impl Findings {
    /// A topic about which there is nothing to say is left out.
    pub fn add(&mut self, topic: &'static str, sentences: Option<Vec<String>>) {
        if let Some(sentences) = sentences.filter(|sentences| !sentences.is_empty()) {
            let text = sentences.join(" ");
            self.0.push(Finding { topic, text });
        }
    }
}

pub const STRATEGY: &str = "Which strategy";
pub const HABIT: &str = "Which habit";
pub const GAINS: &str = "Who gains";
pub const NOT_FOR_ALL: &str = "Not best for all";
pub const WAIT_COST: &str = "The cost of waiting";

/// The findings of a campaign that has one setup.
pub fn of_one_setup(campaign_run: &CampaignRun<'_>, audience: Audience) -> Findings {
    let setup = OnlySetup {
        study: campaign_run.study,
        outcome: &campaign_run.featured.outcome,
        standings: campaign_run.featured_standings(),
    };
    let mut findings = Findings::default();
    match setup.look_ahead() {
        Some(look_ahead) if setup.saves_next_to_nothing(look_ahead) => {
            let mut sentences = setup.habit_is_best(Contenders::Habits).unwrap_or_default();
            sentences.push(format!("Look-ahead saves under {LEAST_SAVING} more."));
            findings.add(HABIT, Some(sentences));
        }
        Some(look_ahead) if setup.is_cheaper(look_ahead, setup.best_habit()) => {
            findings.add(STRATEGY, setup.look_ahead_is_best(look_ahead, audience));
            findings.add(HABIT, setup.habit_is_best(Contenders::Habits));
        }
        Some(look_ahead) => findings.add(STRATEGY, setup.habit_matches(look_ahead)),
        None => findings.add(HABIT, setup.habit_is_best(Contenders::Habits)),
    }
    if setup.standings.training_pays(Contenders::Habits) {
        findings.add("Waiting", setup.waiting());
        findings.add(GAINS, setup.gains());
    }
    findings.add(NOT_FOR_ALL, Some(setup.not_best_for_all()));
    findings.add(WAIT_COST, Some(setup.other_wait_costs()));
    findings
}

/// Its methods give sentences, or None where a figure that they need is not there.
struct OnlySetup<'a> {
    study: &'a CampaignStudy,
    outcome: &'a CampaignOutcome,
    standings: &'a Standings,
}

impl OnlySetup<'_> {
    fn best_habit(&self) -> usize {
        self.standings.rankings.habits.best
    }

    /// Its position among the strategies, if it has figures.
    fn look_ahead(&self) -> Option<usize> {
        let strategies = self.study.strategies();
        let position = strategies
            .iter()
            .position(|strategy| strategy.habit().is_none())?;
        self.standings.total_cost(position).map(|_| position)
    }

    /// Whether a `strategy` is known to cost less than an `other`.
    fn is_cheaper(&self, strategy: usize, other: usize) -> bool {
        let gap = self.outcome.gap(other, strategy);
        gap.is_some_and(|gap| gap.estimate.low > 0.0)
    }

    /// Whether a `strategy` beats the best habit, but by too little to matter.
    fn saves_next_to_nothing(&self, strategy: usize) -> bool {
        let gap = self.outcome.gap(self.best_habit(), strategy);
        gap.is_some_and(|gap| gap.estimate.low > 0.0 && gap.estimate.high < LEAST_SAVING)
    }

    fn cost(&self, strategy: usize) -> Option<String> {
        Some(plain(
            Figure::TotalCost,
            self.standings.total_cost(strategy)?,
        ))
    }

    fn gap(&self, dearer: usize, cheaper: usize) -> Option<String> {
        Some(with_margin(
            Figure::TotalCost,
            self.outcome.gap(dearer, cheaper)?,
        ))
    }

    fn level_with(&self, strategies: &[usize]) -> String {
        let names = self.study.strategy_names(strategies);
        if self.standings.is_exact {
            format!("It ties with {names}.")
        } else {
            format!("The trials cannot tell it from {names}.")
        }
    }

    fn look_ahead_is_best(&self, look_ahead: usize, audience: Audience) -> Option<Vec<String>> {
        Some(vec![
            format!(
                "The best strategy is look-ahead, which {}.",
                what_it_does(&self.study.strategies()[look_ahead])
            ),
            format!(
                "Its total cost is {} possibilities, {} less than the best habit's.",
                self.cost(look_ahead)?,
                self.gap(self.best_habit(), look_ahead)?
            ),
            format!(
                "{} gives its timetable for the next downtime.",
                downtime_control(audience)
            ),
        ])
    }

    /// The best habit is the best strategy too, since look-ahead does no better.
    fn habit_matches(&self, look_ahead: usize) -> Option<Vec<String>> {
        let habit = self.best_habit();
        let mut sentences = self.habit_is_best(Contenders::All)?;
        if self.is_cheaper(habit, look_ahead) {
            let more = self.gap(look_ahead, habit)?;
            sentences.push(format!("Here look-ahead costs {more} more."));
        } else if self.standings.is_exact {
            sentences.push("No way of playing costs less.".to_owned());
        }
        Some(sentences)
    }

    /// Names the best habit as the best of these `contenders`.
    fn habit_is_best(&self, contenders: Contenders) -> Option<Vec<String>> {
        let title = contenders.best_name();
        let ranking = &self.standings.rankings.habits;
        if !self.standings.training_pays(Contenders::Habits) {
            let cost = self.cost(BUYING)?;
            let beats = if self.standings.is_exact {
                "beats"
            } else {
                "is seen to beat"
            };
            return Some(vec![format!(
                "No habit of training {beats} buying every skill self-taught, at a total cost of \
                 {cost} possibilities."
            )]);
        }

        let best = ranking.best;
        let mut sentences = vec![
            format!(
                "The {title} is {}, which {}.",
                self.study.strategy_name(best),
                what_it_does(&self.study.strategies()[best])
            ),
            format!(
                "Its total cost is {} possibilities, {} less than buying every skill.",
                self.cost(best)?,
                self.gap(BUYING, best)?
            ),
        ];

        let mut level = self.standings.rankings.among(contenders).joint_first();
        level.retain(|&strategy| strategy != best);
        if !level.is_empty() {
            sentences.push(self.level_with(&level));
        }

        let is_behind = |strategy: usize| ranking.ranks[strategy].is_some_and(|rank| rank > 1);
        if let Some(rest) = self.outcome.ranking(is_behind)
            && rest.best != BUYING
        {
            let name = self.study.strategy_name(rest.best);
            let behind = self.gap(rest.best, best)?;
            sentences.push(format!("The next habit is {name}, {behind} behind."));
        }
        Some(sentences)
    }

    fn waiting(&self) -> Option<Vec<String>> {
        let habit = self.standings.strategies[self.best_habit()].figures?;
        let buying = self.standings.strategies[BUYING].figures?;
        let adventures = |waited: Measured| plain(Figure::AdventuresWaited, waited);
        Some(vec![
            format!(
                "Under {}, wanted skills are missing for {} adventures in all ({} when buying).",
                self.study.strategy_name(self.best_habit()),
                adventures(habit.adventures_waited),
                adventures(buying.adventures_waited),
            ),
            format!(
                "Sessions take {} days.",
                plain(Figure::DaysSpent, habit.days_spent)
            ),
            format!(
                "The party ends with every skill {} (when buying, {}).",
                how_often(habit.learned_rate),
                how_often(buying.learned_rate)
            ),
        ])
    }

    fn gains(&self) -> Option<Vec<String>> {
        if self.study.is_party_of_one() {
            return None;
        }
        let with_amounts = |members: &[usize]| {
            let with_amount = |&member: &usize| {
                let amount = words::expected(self.standings.gains[member].value.abs());
                format!("{} ({amount})", self.study.member_name(member))
            };
            words::list(members.iter().map(with_amount), "and")
        };
        let habit = self.study.strategy_name(self.best_habit());
        let mut sentences = Vec::new();

        let gainers = self.standings.greatest_gainers();
        if !gainers.is_empty() {
            let mut names = with_amounts(&gainers);
            if gainers.len() > 1 {
                names += if self.standings.is_exact {
                    " alike"
                } else {
                    ", whom the trials cannot tell apart"
                };
            }
            sentences.push(format!("Against buying, {habit} saves most for {names}."));
        }
        let losers = self.standings.losers();
        if !losers.is_empty() {
            let names = with_amounts(&losers);
            sentences.push(format!("For {names}, {habit} costs more than buying."));
        }
        Some(sentences)
    }

    /// Who would do better if the party played something else than the best habit or strategy.
    fn not_best_for_all(&self) -> Vec<String> {
        let standings = self.standings;
        let habit = self.best_habit();
        let mut sentences = Vec::new();
        sentences.extend(self.who_does_better(habit, &standings.prefer_other_habit));
        let best = standings.rankings.all.best;
        if best != habit {
            sentences.extend(self.who_does_better(best, &standings.prefer_other_strategy));
        }
        sentences
    }

    fn who_does_better(&self, best: usize, preferences: &[Preference]) -> Option<String> {
        if preferences.is_empty() {
            return None;
        }
        let clause = |preference: &Preference| {
            format!(
                "{} would save {} if all played {}",
                self.study.member_name(preference.member),
                words::expected(preference.saving),
                self.study.strategy_name(preference.strategy)
            )
        };
        let clauses = words::list(preferences.iter().map(clause), "and");
        Some(format!(
            "Against {}, {clauses}.",
            self.study.strategy_name(best)
        ))
    }

    /// What changes if waiting costs half or twice as much.
    fn other_wait_costs(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for contenders in [Contenders::All, Contenders::Habits] {
            let mut clauses = Vec::new();
            for change in WaitCostChange::BOTH {
                if self.standings.hangs_on(change, contenders) {
                    let best = self.standings.rankings_if(change).among(contenders);
                    let names = self.study.strategy_names(&best.joint_first());
                    clauses.push(format!(
                        "to {names} if every wait_cost is {}",
                        change.word()
                    ));
                }
            }
            if !clauses.is_empty() {
                let title = contenders.best_name();
                sentences.push(format!("The {title} changes {}.", clauses.join(", and ")));
            }
        }
        sentences
    }
}
