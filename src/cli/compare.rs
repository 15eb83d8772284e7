//! `tutelage compare`

use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::{JsonFlag, OutFlags, RuleFlags};
use super::reply::Reply;
use crate::analysis::campaign::shift::Shift;
use crate::analysis::compare::{Comparison, Impact, share_house_rows};
use crate::analysis::targets::judge_all;
use crate::engine::progress::{Phase, Progress};
use crate::error::Result;
use crate::input::typed;
use crate::report::campaign::shift;
use crate::report::compare::csv_name;
use crate::rules::Rules;
use crate::scenario::overrides::RuleFiles;
use crate::scenario::settings::{self, Settings};
use crate::scenario::{ScenarioSource, built_in};

/// Set two rule sets side by side, on the same setups
#[derive(Args)]
#[command(after_help = "\
Examples:
  tutelage compare default scenarios/rules/eternity.toml
  tutelage compare old.toml new.toml --scenario scenarios/party.toml

--rules and --set apply to both sides.")]
pub struct CompareArgs {
    /// A rules file, or `default` for the built-in rules
    rules_a: PathBuf,
    /// The rules to set against them
    rules_b: PathBuf,
    /// The setups to compare on, without their own rules [default: typical teachers and students]
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Trials for a campaign that has to be simulated [default: the scenario's, or 100,000]
    #[arg(long, value_name = "N", value_parser = settings::trials, allow_hyphen_values = true)]
    trials: Option<u64>,
    /// The seed for those trials
    #[arg(long, value_name = "S", value_parser = typed::seed, allow_hyphen_values = true)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    out: OutFlags,
    #[command(flatten)]
    json: JsonFlag,
}

impl CompareArgs {
    /// One side's rules, and the keys that the flags set on top of its file.
    fn side(&self, path: &Path) -> Result<(Rules, Vec<String>)> {
        let mut layers = RuleFiles::default();
        layers.add_file(path)?;
        let set = layers.add_overrides(&self.rules.overrides())?;
        Ok((layers.rules.finish()?, set))
    }

    pub fn run(self, as_typed: &str, progress: &dyn Progress) -> Result<Reply> {
        let ((mut a, set_a), (mut b, set_b)) =
            (self.side(&self.rules_a)?, self.side(&self.rules_b)?);
        let changes = a.changes(&b);
        share_house_rows(&mut a, &mut b)?;
        let scenario = match &self.scenario {
            Some(path) => ScenarioSource::file(path)?.load_under(a.clone())?,
            None => built_in::population(a.clone())?,
        };
        scenario.refuse_swept(
            &changes
                .iter()
                .map(|change| change.key.clone())
                .collect::<Vec<_>>(),
            "compared",
        )?;
        scenario.refuse_swept(&[set_a, set_b].concat(), "set by --rules or --set")?;
        scenario
            .studies
            .iter()
            .try_for_each(|study| study.check(&b))?;

        scenario
            .campaigns
            .iter()
            .try_for_each(|sweep| sweep.check(&b))?;
        let effort = Settings {
            trials: self.trials,
            seed: self.seed,
            ..Settings::default()
        }
        .over(scenario.settings)
        .campaign_effort(scenario.campaign_setups())?;
        self.out.allow_rows(
            scenario
                .studies
                .iter()
                .map(|study| (study.name.as_str(), study.setups())),
        )?;
        let inputs = [
            self.rules.overrides().files,
            vec![self.rules_a.clone(), self.rules_b.clone()],
        ]
        .concat();
        let mut output = self.out.open(
            "compare",
            self.scenario.as_ref().map(|_| &scenario),
            self.scenario.as_deref(),
            &inputs,
        )?;
        progress.begin(Phase::Comparing, scenario.setups() as u64);
        let studies = scenario
            .studies
            .iter()
            .map(|study| Impact::of(study, [&a, &b], &output.rows(&csv_name(study))?, progress));
        let studies = studies.collect::<Result<_>>()?;
        progress.begin(
            Phase::Campaigning,
            scenario.campaign_setups() as u64 * effort.work(),
        );
        let campaigns = scenario.campaigns.iter().map(|sweep| {
            Shift::of(
                sweep,
                [&a, &b],
                effort,
                &output.rows(&shift::csv_name(sweep))?,
                progress,
            )
        });
        let campaigns = campaigns.collect::<Result<_>>()?;
        let judge = |rules| judge_all(&scenario, rules, progress);
        let comparison = Comparison {
            rules: [&a, &b],
            changes,
            studies,
            campaigns,
            verdicts: judge(&a).and_then(|before| Ok([before, judge(&b)?])),
        };
        progress.begin(Phase::Summarising, 0);
        // The page may be mailed, so it names no folder.
        let names = [&self.rules_a, &self.rules_b]
            .map(|path| path.file_name().unwrap_or_default().display().to_string());
        Reply::written(
            &comparison
                .document(names, &scenario, output.wants_plots)?
                .about(&scenario, scenario.settings, "scenario.toml"),
            self.json.json,
            output,
            as_typed,
            progress,
        )
    }
}
