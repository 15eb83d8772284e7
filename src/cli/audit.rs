//! `tutelage audit`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, OutFlags, RuleFlags};
use crate::analysis::audit;
use crate::error::Result;
use crate::progress::{Phase, Progress};
use crate::render::terminal::paragraph;
use crate::report::audit::Audited;
use crate::scenario::{Origin, built_in};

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
    pub fn run(self, progress: &dyn Progress) -> Result<String> {
        let overrides = self.rules.overrides();
        let scenario = match &self.scenario {
            Some(path) => Origin::file(path)?.load(&overrides)?,
            None => built_in::population(overrides.rules()?)?,
        };
        let setups = scenario.training("audit")?.iter().map(|study| study.setups() as u64).sum();
        let mut output =
            self.out.open("audit", self.scenario.as_ref().map(|_| &scenario), &overrides.files)?;
        progress.begin(Phase::Auditing, setups);
        let audit = audit::Audit::of(&scenario, &|done| progress.advance(done))?;

        let audited = Audited { audit: &audit, rules: &scenario.rules, title: &scenario.title };
        let (mut report, table) = (audited.report(), audited.rows_table());
        audited.write(&mut output)?;
        output.report(&mut report, &super::as_typed())?;
        let text = format!(
            "{}\n{}{table}\n{}",
            report.in_words(),
            paragraph(&table.caption),
            output.finish()?
        );
        Ok(self.json.either(&audited.json(&report), text))
    }
}
