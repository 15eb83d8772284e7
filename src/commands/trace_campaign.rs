//! `trace campaign`: one trial of a campaign's first setup, as a story.

use std::path::PathBuf;

use super::{Answer, Files};
use crate::campaign::story::Story;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::report::campaign::story;
use crate::scenario::overrides::Overrides;

pub struct TraceCampaignRequest {
    pub scenario: PathBuf,
    pub rules: Overrides,
    /// The campaign's name. None for the first.
    pub campaign: Option<String>,
    /// The label of the strategy that the party follows.
    pub strategy: String,
    /// None for the scenario's.
    pub seed: Option<u64>,
}

pub fn answer(
    request: &TraceCampaignRequest,
    files: &Files,
    progress: &dyn Progress,
) -> Result<Answer> {
    let scenario = files.scenario(&request.scenario)?.load(&request.rules)?;
    let campaign = scenario.campaign(request.campaign.as_deref())?;
    let case = campaign.case(0, &scenario.rules)?;
    let strategy = campaign.strategy(&request.strategy)?;
    let seed = request.seed.unwrap_or(scenario.settings.seed());
    let story = Story::of(
        &case.party(),
        &campaign.strategies()[strategy],
        seed,
        &|work| progress.advance(work),
    );
    let document = story::document(campaign, &case, strategy, &story);
    Ok(Answer::new(document))
}
