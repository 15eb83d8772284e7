//! A campaign run from end to end: its CSV files streamed out, and every setup's standings kept.

use super::overview::Overview;
use super::standings::{Contenders, Standings, WaitCostChange};
use crate::campaign::outcome::{CampaignOutcome, TrialsPlayed};
use crate::engine::progress::{Progress, WorkShare};
use crate::engine::rounds::Effort;
use crate::error::{Error, Result};
use crate::frames::campaign::{CampaignFiles, RankColumns, SetupRows};
use crate::frames::setups::Batches;
use crate::frames::sink::Sink;
use crate::frames::trial_counts::TrialCounts;
use crate::rules::Rules;
use crate::scenario::campaign::{CampaignCase, CampaignStudy};

/// Every setup of a campaign under every strategy.
pub struct CampaignRun<'a> {
    pub study: &'a CampaignStudy,
    /// The one setup that is kept in full: the first in which training pays, or else the first of all.
    pub featured: PlayedSetup<'a>,
    /// By setup.
    pub standings: Vec<Standings>,
    pub overview: Overview,
    /// Each strategy of a setup has trials of its own.
    pub trials: TrialCounts,
}

/// One setup with all that was found about it.
pub struct PlayedSetup<'a> {
    pub setup: usize,
    pub case: CampaignCase<'a>,
    pub outcome: CampaignOutcome,
}

/// The work that [`CampaignRun::of`] reports in all.
pub fn work(study: &CampaignStudy, effort: Option<Effort>) -> u64 {
    study.setups() as u64 * work_of_setup(study, effort)
}

fn work_of_setup(study: &CampaignStudy, effort: Option<Effort>) -> u64 {
    let Some(effort) = effort else { return 1 };
    // With other waiting costs, a party of one is mostly just solved again. A larger one is simulated.
    if study.cast().party.len() == 1 {
        effort.work()
    } else {
        effort.work() * (1 + WaitCostChange::BOTH.len() as u64)
    }
}

impl<'a> CampaignRun<'a> {
    pub fn of(
        study: &'a CampaignStudy,
        rules: &'a Rules,
        effort: Option<Effort>,
        sinks: CampaignFiles<&dyn Sink>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let play = |setup: usize, case: CampaignCase<'a>| {
            let share = WorkShare::of(progress, work_of_setup(study, effort));
            let advance = |work| share.advance(work);
            let outcome = CampaignOutcome::of(&case.party(), study.strategies(), effort, &advance);
            if effort.is_none() && outcome.is_past_the_solver() {
                study
                    .require_alone("a run without trials needs")
                    .map_err(|error| error.at(&study.setup_grid.place))?;
            }
            let standings = Standings::of(&case, study.strategies(), &outcome, effort, &advance);
            let played = PlayedSetup {
                setup,
                case,
                outcome,
            };
            Ok((played, standings))
        };
        let mut so_far = SoFar::default();
        Batches::of(study, rules).run_each(play, |(played, standings)| {
            write_rows(study, &played, &standings, sinks, progress)?;
            so_far.add(played, standings);
            Ok(())
        })?;
        Ok(Self {
            study,
            featured: so_far
                .featured
                .ok_or_else(|| Error::input("the campaign has no setups"))?,
            overview: Overview::of(&so_far.standings)?,
            standings: so_far.standings,
            trials: so_far.trials,
        })
    }

    pub fn featured_standings(&self) -> &Standings {
        &self.standings[self.featured.setup]
    }
}

/// A [`CampaignRun`] while its setups come in.
#[derive(Default)]
struct SoFar<'a> {
    featured: Option<PlayedSetup<'a>>,
    standings: Vec<Standings>,
    trials: TrialCounts,
}

impl<'a> SoFar<'a> {
    fn add(&mut self, played: PlayedSetup<'a>, standings: Standings) {
        let outcome = &played.outcome;
        if let Some(TrialsPlayed { stop, .. }) = outcome.played {
            let trials = outcome
                .fates
                .iter()
                .map(|fate| u128::from(fate.trials))
                .sum();
            self.trials
                .add(played.setup, trials, stop, outcome.surprise);
        }

        let pays = |standings: &Standings| standings.training_pays(Contenders::Habits);
        let is_featured = match &self.featured {
            Some(featured) => pays(&standings) && !pays(&self.standings[featured.setup]),
            None => true,
        };
        if is_featured {
            self.featured = Some(played);
        }
        self.standings.push(standings);
    }
}

fn write_rows(
    study: &CampaignStudy,
    played: &PlayedSetup<'_>,
    standings: &Standings,
    sinks: CampaignFiles<&dyn Sink>,
    progress: &dyn Progress,
) -> Result<()> {
    let write = |sink: &dyn Sink, frame, is_first: bool| {
        progress.advance(0);
        let deliver = sink.prepare(&frame, is_first)?;
        deliver()
    };
    let rows = SetupRows {
        study,
        case: &played.case,
        outcome: &played.outcome,
    };
    let ranks = RankColumns {
        as_given: &standings.rankings.all,
        wait_halved: &standings.rankings_if(WaitCostChange::Halved).all,
        wait_doubled: &standings.rankings_if(WaitCostChange::Doubled).all,
    };
    let is_first = played.setup == 0;
    write(sinks.party, rows.party(&ranks)?, is_first)?;
    write(sinks.characters, rows.characters()?, is_first)?;
    // A strategy at a time, since a long campaign's timeline is large.
    for strategy in 0..study.strategies().len() {
        write(
            sinks.timeline,
            rows.timeline(strategy)?,
            is_first && strategy == 0,
        )?;
    }
    Ok(())
}
