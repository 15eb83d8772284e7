//! A whole run: every study, the targets and the self-check.

use super::Gallery;
use crate::analysis::campaign::tournament::Tournament;
use crate::analysis::pace::Pace;
use crate::analysis::self_check::Agreement;
use crate::analysis::summary::Summary;
use crate::analysis::targets::Verdict;
use crate::document::report::Report;
use crate::document::text::{Block, Text};
use crate::document::{Document, File};
use crate::error::Result;
use crate::report::{campaign, rules, targets};
use crate::scenario::Scenario;
use crate::words::{self, plural};

const TARGETS_FILE: &str = "targets.csv";

/// The files that are known before a die is rolled: the text that will `repeat` the run, and the verdicts.
pub fn opening_files(repeat: String, verdicts: &[Verdict<'_>]) -> Result<Vec<(String, File)>> {
    let mut files = vec![("run.toml".to_owned(), File::Text(repeat))];
    if !verdicts.is_empty() {
        files.push((
            TARGETS_FILE.to_owned(),
            File::Table(targets::frame(&[("", verdicts)])?),
        ));
    }
    Ok(files)
}

/// The `agreement` comes with the seed. There is none if nothing was simulated.
pub fn document(
    scenario: &Scenario,
    studies: &[(Summary<'_>, &Gallery<'_>)],
    pace: Option<Pace<'_>>,
    tournaments: &[Tournament<'_>],
    verdicts: &[Verdict<'_>],
    agreement: Option<(Agreement, u64)>,
) -> Result<Document> {
    let mut report = Report::new(
        scenario.title.clone(),
        rules::grounds(&[("in force", &scenario.rules)], &scenario.kinds()),
    );
    report.command = Some("tutelage run run.toml".to_owned());
    let seed = agreement
        .as_ref()
        .map(|(_, seed)| format!(" The seed is {seed}."));
    report.check = agreement.map_or(report.check, |(agreement, _)| self_check(agreement));
    let mut text = Text::default().and(scenario.title.as_str());
    for (summary, gallery) in studies {
        text = text.and_all(summary.for_terminal());
        report.add_finding(&summary.study.name, summary.finding());
        report.tables.extend(summary.for_page());
        report.add_plots(&summary.study.name, gallery.plots(summary.results)?);
    }
    if let Some(pace) = pace {
        pace.add_to(&mut report);
        text = text.and(pace.finding());
    }
    report
        .grounds
        .assumptions
        .extend(campaign::assumptions(scenario));
    text = tournaments
        .iter()
        .fold(text, |text, own| own.add_to(&mut report, text));
    if !verdicts.is_empty() {
        let table = targets::table(verdicts).in_file(TARGETS_FILE);
        text = text.and_all([
            Block::Table(table.clone()),
            targets::summary(verdicts).into(),
        ]);
        report.add_finding("Targets", targets::summary(verdicts));
        report.targets = Some(table);
    }
    let text = text.and(report.check.as_str());
    report.check.extend(seed);
    Ok(Document {
        text,
        ..Document::default()
    }
    .with_page(report))
}

fn self_check(
    Agreement {
        setups,
        trials,
        capped,
        has_practice,
        unchecked,
    }: Agreement,
) -> String {
    if setups == 0 && unchecked.is_empty() {
        return "Self-check: the rules allow no setup, so nothing was simulated.".to_owned();
    }
    let mut text = match setups {
        0 => "Self-check: there was nothing to check against.".to_owned(),
        _ => format!(
            "Self-check passed: simulation and exact odds agree ({}, {}).",
            plural(setups, "setup"),
            plural(trials, "trial")
        ),
    };
    if !unchecked.is_empty() {
        let names = words::few(unchecked.iter().map(|(name, _)| words::quoted(name)), 6);
        text += &format!(
            " The {} in {names} have no exact figures beside them, which only a party of one within the solver's limit has.",
            plural(unchecked.iter().map(|own| own.1).sum::<u128>(), "trial")
        );
    }
    if has_practice {
        text += " It does not cover practice's share of uses that succeed, which is drawn from its exact chance.";
    }
    if let Some((setups, cap)) = capped {
        text += &format!(
            " {} stopped at the cap of {}, short of the precision.",
            plural(setups, "setup"),
            plural(cap, "trial")
        );
    }
    text
}
