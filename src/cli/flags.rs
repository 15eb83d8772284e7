//! Flags that several commands share.

use std::path::PathBuf;

use clap::Args;

use super::print::{self, Printout};
use crate::commands::{Answer, Destination};
use crate::input::csv_style::CsvStyle;
use crate::input::typed;
use crate::scenario::overrides::Overrides;
use crate::scenario::settings::{self, Settings};
use crate::words::Audience;

#[derive(Args, Default)]
pub struct RuleFlags {
    /// A rules file to lay over the built-in rules; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    rules: Vec<PathBuf>,
    /// Change one rule, as in chart.committed=-2; may be repeated
    #[arg(long, value_name = "KEY=VALUE", help_heading = "Rules")]
    set: Vec<String>,
}

impl RuleFlags {
    pub fn overrides(&self) -> Overrides {
        Overrides {
            files: self.rules.clone(),
            settings: self.set.clone(),
        }
    }
}

/// For a command that simulates only the campaigns that have no exact figures.
#[derive(Args)]
pub struct TargetTrialFlags {
    /// The most trials for a target on a campaign that has to be simulated [default: the scenario's, or 100,000]
    #[arg(long, value_name = "N", value_parser = settings::trials, allow_hyphen_values = true)]
    trials: Option<u64>,
    /// The seed for those trials
    #[arg(long, value_name = "S", value_parser = typed::seed, allow_hyphen_values = true)]
    seed: Option<u64>,
}

impl TargetTrialFlags {
    pub fn settings(&self) -> Settings {
        Settings {
            trials: self.trials,
            seed: self.seed,
            ..Settings::default()
        }
    }
}

#[derive(Args)]
pub struct OutFlags {
    /// The folder for the results
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Write no pictures, plot tables or HTML
    #[arg(long, help_heading = "Output")]
    no_plots: bool,
    /// standard; excel, which adds a byte-order mark; or excel-eu, which also uses ; and decimal commas
    #[arg(long, value_name = "STYLE", help_heading = "Output")]
    #[arg(value_parser = settings::choice::<CsvStyle>)]
    csv_style: Option<CsvStyle>,
    /// Also write results.xlsx: a workbook with a sheet for each table
    #[arg(long, help_heading = "Output")]
    xlsx: bool,
}

impl OutFlags {
    pub fn destination(self, as_typed: &str) -> Destination {
        Destination {
            folder: self.out,
            wants_plots: !self.no_plots,
            wants_workbook: self.xlsx,
            csv_style: self.csv_style,
            quoted_command: as_typed.to_owned(),
            audience: Audience::Terminal,
            tell_mended: print::caution_line,
        }
    }
}

#[derive(Args)]
pub struct JsonFlag {
    /// Print one JSON object in place of the text
    #[arg(long, help_heading = "Output")]
    pub json: bool,
}

impl JsonFlag {
    pub fn printout(&self, answer: &Answer) -> Printout {
        if self.json {
            Printout::json(answer)
        } else {
            Printout::text(answer)
        }
    }
}

/// For a command that simulates nothing but campaigns.
#[derive(Args)]
pub struct CampaignTrialFlags {
    /// Trials for a campaign that has to be simulated [default: the scenario's, or 100,000]
    #[arg(long, value_name = "N", value_parser = settings::trials, allow_hyphen_values = true)]
    trials: Option<u64>,
    /// The seed for those trials
    #[arg(long, value_name = "S", value_parser = typed::seed, allow_hyphen_values = true)]
    seed: Option<u64>,
}

impl CampaignTrialFlags {
    pub fn settings(&self) -> Settings {
        Settings {
            trials: self.trials,
            seed: self.seed,
            ..Settings::default()
        }
    }
}
