//! `tutelage downtime`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, RuleFlags};
use super::print::{self, Printout};
use crate::analysis::downtime::Rolls;
use crate::commands::downtime::{self, Award, Awards, DowntimeRequest, TableInput};
use crate::commands::{Destination, Files};
use crate::engine::progress::Progress;
use crate::error::{Error, Result};
use crate::input::typed;
use crate::rules::SessionResult;
use crate::words::Audience;
use crate::words::quoted;

/// Plan one downtime for the whole party, take its rolls, and record it
#[derive(Args)]
#[command(after_help = "\
Examples:
  tutelage downtime scenario.toml --length 3w --away surgeon
  tutelage downtime scenario.toml --length 3w --results success,failure --record
  tutelage downtime scenario.toml --length 10d --awards soldier=3,mage=1 --seed 7")]
pub struct DowntimeArgs {
    /// A scenario with a campaign, whose first setup is taken
    scenario: PathBuf,
    /// How long this downtime is, such as 3w or "10 days" [default: the campaign's, if that is fixed]
    #[arg(long, value_parser = downtime::read_length, allow_hyphen_values = true)]
    length: Option<u32>,
    /// The teachers who are not there, between commas
    #[arg(long, value_name = "LABELS")]
    away: Vec<String>,
    /// What was set aside since the last downtime: 2 for each, or soldier=3,mage=1
    /// [default: the campaign's, if that is fixed]
    #[arg(long, allow_hyphen_values = true)]
    awards: Vec<String>,
    /// How the sessions went, in the order in which they end: success, failure or outstanding, between commas
    #[arg(long)]
    results: Vec<String>,
    /// Roll whatever is still to roll; another seed rolls other dice
    #[arg(long, value_name = "S", value_parser = typed::seed, allow_hyphen_values = true)]
    seed: Option<u64>,
    /// Add this downtime to the campaign's log; it needs every result
    #[arg(long)]
    record: bool,
    /// The campaign's name [default: the first]
    #[arg(long, value_name = "NAME")]
    study: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
    /// The folder for a page to print or send, with the timetable as a picture
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    #[command(flatten)]
    json: JsonFlag,
}

impl DowntimeArgs {
    pub fn run(self, progress: &dyn Progress) -> Result<Printout> {
        let awards = read_awards(&self.awards).map_err(|error| error.about("--awards"))?;
        let results = read_results(&self.results).map_err(|error| error.about("--results"))?;
        let request = DowntimeRequest {
            scenario: self.scenario,
            rules: self.rules.overrides(),
            campaign: self.study,
            table: TableInput {
                length_days: self.length,
                away: self.away,
                awards,
                results,
                rolls: self.seed.map_or(Rolls::None, Rolls::All),
            },
            records: self.record,
        };
        let destination = self.out.map(|folder| Destination {
            folder: Some(folder),
            wants_plots: true,
            wants_workbook: false,
            csv_style: None,
            quoted_command: String::new(),
            audience: Audience::Terminal,
            tell_mended: print::caution_line,
        });
        let answer = downtime::answer(&request, &Files::on_disk(), destination.as_ref(), progress)?;
        Ok(self.json.printout(&answer))
    }
}

fn read_results(lists: &[String]) -> Result<Vec<SessionResult>> {
    let words = lists.iter().flat_map(|list| list.split([',', ';', ' ']));
    let words = words.filter(|word| !word.is_empty());
    words.map(downtime::read_result).collect()
}

fn read_awards(lists: &[String]) -> Result<Option<Awards>> {
    match lists {
        [] => return Ok(None),
        [number] if !number.contains(['=', ',']) => {
            return Ok(Some(Awards::ForEach(downtime::read_award(number)?)));
        }
        _ => {}
    }
    let mut awards = Vec::new();
    for list in lists {
        // A label may hold commas and equals signs, so an entry ends only with its number.
        let mut entry = String::new();
        for part in list.split_inclusive([',', ';']) {
            entry += part;
            let ends_in_number = |(_, number): &(&str, &str)| typed::decimal(number).is_ok();
            let split = entry.trim_end_matches([',', ';']).rsplit_once('=');
            if let Some((character, number)) = split.filter(ends_in_number) {
                awards.push(Award {
                    character: character.trim().to_owned(),
                    possibilities: downtime::read_award(number)?,
                });
                entry.clear();
            }
        }
        if !entry.trim().is_empty() {
            return Err(Error::input(format!(
                "{} is no award; write one number for everybody, or soldier=3,mage=1",
                quoted(entry.trim())
            )));
        }
    }
    Ok(Some(Awards::ByCharacter(awards)))
}
