//! Works through a campaign's setups on every thread, within a bound on memory.
//!
//! One setup may take hundreds of megabytes to solve. So setups are taken in groups that together
//! stay within the limit of one, and each group is finished before the next begins.

use rayon::prelude::*;

use crate::campaign::MOST_STATES;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::rules::Rules;
use crate::scenario::campaign::{CampaignCase, CampaignStudy};

/// A chance on the timeline takes as much memory as so many of the solver's states.
const STATES_PER_CHANCE: usize = 8;
/// More would only hold back the results.
const MOST_SETUPS_PER_THREAD: usize = 16;

/// Does the `work` for each setup, and hands the results to `gather` in order. The work gets the
/// setup's number and its case under the first of the `rules`, and may hold it under all at once.
pub fn each_setup<'a, T: Send>(
    study: &CampaignStudy,
    rules: &[&'a Rules],
    progress: &dyn Progress,
    work: impl Fn(usize, CampaignCase<'a>) -> Result<T> + Sync,
    mut gather: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let mut finish = |group: Vec<(usize, CampaignCase<'a>)>| {
        let results: Vec<T> = group
            .into_par_iter()
            .map(|(setup, case)| work(setup, case))
            .collect::<Result<_>>()?;
        for result in results {
            gather(result)?;
            progress.advance(0);
        }
        Ok(())
    };
    let most_setups = MOST_SETUPS_PER_THREAD * rayon::current_num_threads();

    let mut group = Vec::new();
    let mut group_size = 0;
    for setup in 0..study.setups() {
        progress.advance(0);
        let mut size = 0;
        for rules in rules {
            size += size_in_states(&study.case(setup, rules)?, study.strategies().len());
        }
        if group_size + size > MOST_STATES || group.len() == most_setups {
            finish(std::mem::take(&mut group))?;
            group_size = 0;
        }
        group_size += size;
        group.push((setup, study.case(setup, rules[0])?));
    }
    finish(group)
}

/// The memory that a setup needs under so many `strategies`, counted in the solver's states.
fn size_in_states(case: &CampaignCase<'_>, strategies: usize) -> usize {
    let party = case.party();
    let timeline = party.want_ids().count() * party.adventures() * strategies;
    // A party that is too large is not solved at all.
    party.states().unwrap_or(0) + STATES_PER_CHANCE * timeline
}
