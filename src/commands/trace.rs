//! `trace`: one trial, roll by roll.

use super::{Answer, Files, SetupKeys};
use crate::dice::roller::Roller;
use crate::error::Result;
use crate::report::trace;
use crate::scenario::overrides::Overrides;

pub struct TraceRequest {
    pub keys: SetupKeys,
    pub rules: Overrides,
    /// The dice as they fell at the table. Without them, they are rolled from the `seed`.
    pub rolls: Option<Vec<i32>>,
    pub seed: u64,
}

pub fn answer(request: &TraceRequest, files: &Files) -> Result<Answer> {
    let rules = files.rules(&request.rules)?;
    let setup = request.keys.setup(&rules)?;
    let mut roller = match &request.rolls {
        Some(rolls) => Roller::scripted(rolls.clone()),
        None => Roller::seeded(request.seed),
    };
    let mut document = trace::play(&setup, &rules, &mut roller);
    if request.rolls.is_some() {
        // They may run out, or not fit the die.
        document = document.map_err(|error| error.about("--rolls"));
    }
    Ok(Answer::new(document?))
}
