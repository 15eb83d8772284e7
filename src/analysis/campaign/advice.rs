//! Each character's first downtime, for every setup of a campaign.

use polars::prelude::DataFrame;

use crate::campaign::advice::FirstDowntime;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::frames::setups::Batches;
use crate::frames::sink::Sink;
use crate::learning::figure::Status;
use crate::rules::Rules;
use crate::scenario::campaign::{CampaignCase, CampaignStudy};

/// The most setups whose advice is kept. The sink gets them all.
const MOST_KEPT: usize = 100;

/// One setup's advice, or why there is none.
pub type SetupAdvice = std::result::Result<FirstDowntime, Status>;

/// What to do in a campaign's first downtime.
pub struct FirstDowntimeAdvice<'a> {
    pub sweep: &'a CampaignStudy,
    /// By setup, for the first [`MOST_KEPT`].
    pub advice: Vec<SetupAdvice>,
}

impl<'a> FirstDowntimeAdvice<'a> {
    /// The sink gets each setup as `rows` sets it out.
    pub fn of(
        sweep: &'a CampaignStudy,
        rules: &Rules,
        rows: impl Fn(&CampaignStudy, &CampaignCase<'_>, &SetupAdvice) -> Result<DataFrame> + Sync,
        sink: &dyn Sink,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let advise = |setup: usize, case: CampaignCase<'_>| {
            let advice = FirstDowntime::of(&case.party(), &|work| progress.advance(work));
            progress.advance(1);
            let deliver = sink.prepare(&rows(sweep, &case, &advice)?, setup == 0)?;
            Ok((deliver, advice))
        };
        let mut kept = Vec::new();
        Batches::of(sweep, rules).run_each(advise, |(deliver, advice)| {
            if kept.len() < MOST_KEPT {
                kept.push(advice);
            }
            deliver()
        })?;
        Ok(Self {
            sweep,
            advice: kept,
        })
    }
}
