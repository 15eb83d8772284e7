//! A campaign's setups on every thread, but never more at once than one setup's limit would hold.

use rayon::prelude::*;

use crate::campaign::MOST_STATES;
use crate::error::Result;
use crate::rules::Rules;
use crate::scenario::campaign::{CampaignCase, CampaignSweep};

/// A chance on the timeline takes as much memory as so many of the solver's states.
const STATES_IN_A_CHANCE: usize = 8;

/// Does the `work` for each setup, and hands the results to `gather` in order. The work gets the
/// setup under the first of the `rules`, and may hold it under all of them at once.
pub fn each_setup<T: Send>(
    sweep: &CampaignSweep,
    rules: &[&Rules],
    work: impl Fn(usize, CampaignCase) -> Result<T> + Sync,
    mut gather: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let wants: usize = sweep
        .cast
        .party
        .iter()
        .map(|character| character.wants.len())
        .sum();
    let (mut wave, mut held) = (Vec::new(), 0);
    let mut flush = |wave: Vec<(usize, CampaignCase)>| {
        let done: Vec<T> = wave
            .into_par_iter()
            .map(|(setup, case)| work(setup, case))
            .collect::<Result<_>>()?;
        done.into_iter().try_for_each(&mut gather)
    };
    for setup in 0..sweep.setups() {
        let case = sweep.case(setup, rules[0])?;
        let timeline = wants * case.campaign.adventures as usize * sweep.strategies.len();
        let size = |rules: &&Rules| {
            Ok(sweep.case(setup, rules)?.party().states().unwrap_or(0)
                + STATES_IN_A_CHANCE * timeline)
        };
        let size: usize = rules.iter().map(size).sum::<Result<_>>()?;
        if held + size > MOST_STATES || wave.len() == 16 * rayon::current_num_threads() {
            held = 0;
            flush(std::mem::take(&mut wave))?;
        }
        held += size;
        wave.push((setup, case));
    }
    flush(wave)
}
