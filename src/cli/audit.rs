//! `tutelage audit`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, OutFlags, RuleFlags};
use super::reply::Reply;
use crate::analysis::audit::Audit;
use crate::analysis::audit::levers::Levers;
use crate::analysis::targets::judge_all;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::report::audit;
use crate::scenario::{ScenarioSource, built_in};

/// Show what each row of the training chart really does
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tutelage audit\n  tutelage audit scenarios/balance.toml --set chart.committed=-2"
)]
pub struct AuditArgs {
    /// The setups to audit over [default: typical teachers and students]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    out: OutFlags,
    #[command(flatten)]
    json: JsonFlag,
}

impl AuditArgs {
    pub fn run(self, as_typed: &str, progress: &dyn Progress) -> Result<Reply> {
        let overrides = self.rules.overrides();
        let scenario = match &self.scenario {
            Some(path) => ScenarioSource::file(path)?.load(&overrides)?,
            None => built_in::population(overrides.rules()?)?,
        };
        scenario.training("audit")?;
        let output = self.out.open(
            "audit",
            self.scenario.as_ref().map(|_| &scenario),
            self.scenario.as_deref(),
            &overrides.files,
        )?;
        let audit = Audit::of(&scenario, progress)?;
        let document = audit::document(
            &audit,
            &Levers::of(&audit, &scenario, progress)?,
            &judge_all(&scenario, &scenario.rules, progress),
            &scenario,
        )?
        .about(&scenario, scenario.settings, "scenario.toml");
        Reply::written(&document, self.json.json, output, as_typed, progress)
    }
}
