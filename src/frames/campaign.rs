//! One setup of a campaign as the rows of its three files.

use polars::prelude::{Column, DataFrame};

use super::column;
use super::results::names;
use crate::campaign::check::Role;
use crate::campaign::fate::Fate;
use crate::campaign::figures::FIGURES;
use crate::campaign::outcome::CampaignOutcome;
use crate::campaign::party::WantId;
use crate::campaign::ranking::Ranking;
use crate::campaign::strategy::Strategy;
use crate::engine::interval::Estimate;
use crate::error::Result;
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::scenario::campaign::{CampaignCase, CampaignSweep};

pub struct SetupRows<'a> {
    pub sweep: &'a CampaignSweep,
    pub case: &'a CampaignCase,
    pub outcome: &'a CampaignOutcome,
}

/// A column for each of a setup's keys, the same in so many `rows`.
pub fn keys(sweep: &CampaignSweep, case: &CampaignCase, rows: usize) -> Vec<Column> {
    let fields = sweep.setup_grid.fields.iter();
    fields
        .map(|field| {
            column::values(&field.column(), field.form(), [case.get(field)].into_iter())
                .new_from_index(0, rows)
        })
        .collect()
}

/// The columns of a simulated figure and of its interval's ends.
pub fn estimates(name: &str, values: &[Option<Estimate>]) -> [Column; 3] {
    let part = |suffix: &str, part: fn(Estimate) -> f64| {
        column::numbers(
            &format!("{name}{suffix}"),
            values.iter().map(|value| value.map(part)),
        )
    };
    [
        part("", |it| it.value),
        part("_low", |it| it.low),
        part("_high", |it| it.high),
    ]
}

pub fn ranks(name: &str, ranking: &Ranking) -> Column {
    column::wholes(
        name,
        ranking
            .ranks
            .iter()
            .map(|rank| rank.map(|rank| rank as i64)),
    )
}

fn figure(
    figure: Figure,
    values: impl Iterator<Item = (Option<Estimate>, Option<f64>)>,
) -> Vec<Column> {
    let ((simulated, exact), [name, .., exact_name]): ((Vec<_>, Vec<_>), _) =
        (values.unzip(), names(figure));
    estimates(&name, &simulated)
        .into_iter()
        .chain([column::numbers(&exact_name, exact)])
        .collect()
}

impl SetupRows<'_> {
    fn notes(&self, role: Role, rows: impl Iterator<Item = Option<usize>> + Clone) -> Vec<Column> {
        column::notes(self.sweep.setup_grid.notes_on(role.noun()), rows)
    }

    /// The keys and the strategy, the `named` columns, and how it was played.
    fn opening(&self, fates: &[&Fate], named: Vec<Column>) -> Vec<Column> {
        let played = |fate: &Fate| self.outcome.played.filter(|_| fate.simulated.is_some());
        let mut columns = keys(self.sweep, self.case, fates.len());
        columns.push(column::texts(
            "strategy",
            fates.iter().map(|fate| Some(&fate.label)),
        ));
        columns.extend(named);
        columns.extend([
            column::texts("status", fates.iter().map(|fate| Some(fate.status.word()))),
            column::wholes(
                "trials",
                fates
                    .iter()
                    .map(|fate| played(fate).map_or(0, |own| own.trials as i64)),
            ),
        ]);
        columns
    }

    /// The `tastes` are the rankings with every waiting cost halved and doubled.
    pub fn party(&self, ranking: &Ranking, [halved, doubled]: [&Ranking; 2]) -> Result<DataFrame> {
        let (fates, outcome): (Vec<&Fate>, _) = (self.outcome.fates.iter().collect(), self.outcome);
        let mut columns = self.opening(&fates, Vec::new());
        columns.push(column::texts(
            "stopped_by",
            fates.iter().map(|fate| {
                fate.simulated
                    .as_ref()
                    .and(outcome.played)
                    .map(|own| own.stop.word())
            }),
        ));
        columns.extend(FIGURES.into_iter().flat_map(|own| {
            figure(
                own,
                fates
                    .iter()
                    .map(|fate| (fate.estimate(own), fate.exact(own))),
            )
        }));
        columns.push(ranks("rank", ranking));
        columns.extend(estimates(
            "behind",
            &Vec::from_iter(fates.iter().map(|fate| fate.behind)),
        ));
        let exact = (0..fates.len()).map(|own| {
            Some(
                outcome
                    .gap(own, ranking.best)
                    .filter(|_| outcome.is_exact())?
                    .value,
            )
        });
        columns.extend([
            column::numbers("behind_exact", exact),
            ranks("rank_wait_halved", halved),
            ranks("rank_wait_doubled", doubled),
        ]);
        let built_in = Strategy::built_in().len();
        columns.extend(self.notes(
            Role::Strategies,
            (0..fates.len()).map(|own| own.checked_sub(built_in)),
        ));
        column::frame(columns)
    }

    pub fn characters(&self) -> Result<DataFrame> {
        let party = &self.case.campaign.party;
        let rows = || {
            self.outcome
                .fates
                .iter()
                .flat_map(|fate| (0..party.len()).map(move |member| (fate, member)))
        };
        let character = column::texts(
            "character",
            rows().map(|(_, member)| Some(&party[member].label)),
        );
        let mut columns = self.opening(
            &Vec::from_iter(rows().map(|(fate, _)| fate)),
            vec![character],
        );
        columns.extend(FIGURES.into_iter().flat_map(|own| {
            figure(
                own,
                rows().map(|(fate, member)| (fate.estimate_for(member, own), fate.exact(own))),
            )
        }));
        columns.extend(self.notes(Role::Party, rows().map(|(_, member)| Some(member))));
        column::frame(columns)
    }

    pub fn timeline(&self, strategy: usize) -> Result<DataFrame> {
        let (fate, party, campaign) = (
            &self.outcome.fates[strategy],
            self.case.party(),
            &self.case.campaign,
        );
        let wants = party
            .wants
            .iter()
            .enumerate()
            .flat_map(|(member, wants)| (0..wants.len()).map(move |want| (member, want)));
        let rows: Vec<[usize; 3]> = wants
            .flat_map(|(member, want)| {
                (0..party.adventures()).map(move |adventure| [member, want, adventure])
            })
            .collect();
        let named = vec![
            column::texts(
                "character",
                rows.iter()
                    .map(|&[member, ..]| Some(&campaign.party[member].label)),
            ),
            column::texts(
                "skill",
                rows.iter().map(|&[member, want, _]| {
                    Some(&campaign.skills[party.wants[member][want].skill].label)
                }),
            ),
            column::wholes(
                "adventure",
                rows.iter().map(|&[.., adventure]| adventure as i64 + 1),
            ),
        ];
        let mut columns = self.opening(&vec![fate; rows.len()], named);
        columns.extend(figure(
            Figure::KnownRate,
            rows.iter().map(|&[member, want, adventure]| {
                let id = WantId { member, want };
                (
                    fate.simulated_known_rate(id, adventure),
                    fate.exact_known_rate(id, adventure),
                )
            }),
        ));
        columns.extend(
            self.notes(
                Role::Skills,
                rows.iter()
                    .map(|&[member, want, _]| Some(party.wants[member][want].skill)),
            ),
        );
        column::frame(columns)
    }
}
