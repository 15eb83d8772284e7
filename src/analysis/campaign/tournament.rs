//! A campaign run from end to end: its CSV files streamed out, and every setup's standings kept.

use super::parallel;
use super::standings::{Contenders, Standings, TASTES};
use crate::campaign::outcome::{CampaignOutcome, TrialsPlayed};
use crate::engine::progress::{Progress, Share};
use crate::engine::rounds::{Effort, Stop};
use crate::error::{Error, Result};
use crate::frames::campaign::SetupRows;
use crate::frames::sink::Sink;
use crate::rules::Rules;
use crate::scenario::campaign::{CampaignCase, CampaignSweep};

pub struct Tournament<'a> {
    pub sweep: &'a CampaignSweep,
    pub featured: PlayedSetup,
    /// By setup.
    pub standings: Vec<Standings>,
    /// Every strategy's together, and those of them that were held against exact figures.
    pub trials: u128,
    pub checked: (usize, u128),
    /// Setups that ran out of trials before they reached the precision.
    pub capped: usize,
    /// The largest surprise, and its setup.
    pub surprise: Option<(f64, usize)>,
}

/// The one setup that is kept in full: the first in which training pays, or else the first of all.
pub struct PlayedSetup {
    pub setup: usize,
    pub case: CampaignCase,
    pub outcome: CampaignOutcome,
}

/// The work that each setup tells of: a larger party is played again for each taste.
fn work_of_setup(sweep: &CampaignSweep, effort: Option<Effort>) -> u64 {
    let times = if sweep.cast.party.len() > 1 {
        1 + TASTES.len() as u64
    } else {
        1
    };
    effort.map_or(1, |effort| effort.work() * times)
}

pub fn work(sweep: &CampaignSweep, effort: Option<Effort>) -> u64 {
    sweep.setups() as u64 * work_of_setup(sweep, effort)
}

impl<'a> Tournament<'a> {
    /// The `sinks` take the party's figures, the characters', and the timeline.
    pub fn of(
        sweep: &'a CampaignSweep,
        rules: &Rules,
        effort: Option<Effort>,
        sinks: [&dyn Sink; 3],
        progress: &dyn Progress,
    ) -> Result<Self> {
        let play = |setup: usize, case: CampaignCase| {
            let told = Share::of(progress, work_of_setup(sweep, effort));
            let advance = |work| told.advance(work);

            let outcome = CampaignOutcome::of(&case.party(), &sweep.strategies, effort, &advance);
            let standings = Standings::of(&case, &sweep.strategies, &outcome, effort, &advance);
            Ok((setup, case, outcome, standings))
        };
        let (mut featured, mut all): (Option<PlayedSetup>, Vec<Standings>) = (None, Vec::new());
        let (mut trials, mut checked, mut capped, mut surprise) =
            (0, (0, 0), 0, None::<(f64, usize)>);
        parallel::each_setup(
            sweep,
            &[rules],
            play,
            |(setup, case, outcome, standings)| {
                write(
                    &SetupRows {
                        sweep,
                        case: &case,
                        outcome: &outcome,
                    },
                    &standings,
                    setup == 0,
                    sinks,
                )?;
                if let Some(TrialsPlayed { trials: each, stop }) = outcome.played {
                    let played = u128::from(each)
                        * outcome
                            .fates
                            .iter()
                            .filter(|fate| fate.simulated.is_some())
                            .count() as u128;
                    (trials, capped) =
                        (trials + played, capped + usize::from(stop == Stop::Trials));
                    checked = if outcome.is_exact() {
                        (checked.0 + 1, checked.1 + played)
                    } else {
                        checked
                    };
                }
                surprise = surprise
                    .into_iter()
                    .chain(outcome.surprise.map(|own| (own, setup)))
                    .max_by(|a, b| a.0.total_cmp(&b.0));
                let pays = |own: &Standings| own.training_pays(Contenders::Habits);
                if featured
                    .as_ref()
                    .is_none_or(|own| !pays(&all[own.setup]) && pays(&standings))
                {
                    featured = Some(PlayedSetup {
                        setup,
                        case,
                        outcome,
                    });
                }
                all.push(standings);
                Ok(())
            },
        )?;
        let featured = featured.ok_or_else(|| Error::input("the campaign has no setups"))?;
        Ok(Self {
            sweep,
            featured,
            standings: all,
            trials,
            checked,
            capped,
            surprise,
        })
    }

    /// How many setups something holds for.
    pub fn count(&self, holds: impl Fn(&Standings) -> bool) -> usize {
        self.standings
            .iter()
            .filter(|standings| holds(standings))
            .count()
    }

    /// Each strategy that leads anywhere, with the setups where it does, the most first. A shared lead counts for each.
    pub fn leaders(&self, contenders: Contenders) -> Vec<(usize, usize)> {
        tallied(self.sweep.strategies.len(), |strategy| {
            self.count(|own| own.rankings[contenders].is_first(strategy))
        })
    }

    /// The same for the characters who gain most.
    pub fn greatest_gainers(&self) -> Vec<(usize, usize)> {
        tallied(self.sweep.cast.party.len(), |member| {
            self.count(|own| own.greatest_gainers().contains(&member))
        })
    }

    /// The least and the most that a league's leader saves against buying every skill, where it does.
    pub fn savings(&self, contenders: Contenders) -> Option<[f64; 2]> {
        let savings = || {
            self.standings
                .iter()
                .filter(|own| own.training_pays(contenders))
                .filter_map(|own| Some(own.savings[own.rankings[contenders].best]?.value))
        };
        Some([savings().reduce(f64::min)?, savings().reduce(f64::max)?])
    }
}

fn tallied(rivals: usize, count: impl Fn(usize) -> usize) -> Vec<(usize, usize)> {
    let mut counts: Vec<_> = (0..rivals)
        .map(|rival| (rival, count(rival)))
        .filter(|&(_, count)| count > 0)
        .collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

fn write(
    rows: &SetupRows<'_>,
    standings: &Standings,
    is_first: bool,
    [party, characters, timeline]: [&dyn Sink; 3],
) -> Result<()> {
    let tastes = [0, 1].map(|taste| {
        &standings
            .tastes
            .as_ref()
            .map_or(&standings.rankings, |tastes| &tastes[taste])[Contenders::All]
    });
    party.prepare(
        &rows.party(&standings.rankings[Contenders::All], tastes)?,
        is_first,
    )?()?;
    characters.prepare(&rows.characters()?, is_first)?()?;
    // A strategy at a time, since a long campaign's timeline is large.
    (0..rows.outcome.fates.len()).try_for_each(|strategy| {
        timeline.prepare(&rows.timeline(strategy)?, is_first && strategy == 0)?()
    })
}
