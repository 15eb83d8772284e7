//! `odds`: one setup's difficulty and its exact odds.

use super::{Answer, Files, SetupKeys};
use crate::error::Result;
use crate::learning::outcome::{OutcomeRequest, SetupOutcome};
use crate::report::odds;
use crate::scenario::overrides::Overrides;

pub struct OddsRequest {
    pub keys: SetupKeys,
    pub rules: Overrides,
}

pub fn answer(request: &OddsRequest, files: &Files) -> Result<Answer> {
    let rules = files.rules(&request.rules)?;
    let setup = request.keys.setup(&rules)?;
    let outcome = SetupOutcome::of(&setup, &rules, OutcomeRequest::EXACT);
    Ok(Answer::new(odds::document(&setup, &outcome, &rules)))
}
