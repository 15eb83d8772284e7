//! `odds`: one setup's difficulty and its exact odds.

use super::{Answer, Files, SetupKeys};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::report::odds;
use crate::scenario::overrides::Overrides;

pub struct OddsRequest {
    pub keys: SetupKeys,
    pub rules: Overrides,
}

pub fn answer(request: &OddsRequest, files: &Files, progress: &dyn Progress) -> Result<Answer> {
    let rules = files.rules(&request.rules)?;
    let setup = request.keys.setup(&rules)?;
    Ok(Answer::new(odds::document(&setup, &rules, progress)))
}
