//! One setup of a campaign as the rows of its three files: the party's figures, each character's,
//! and the timeline of who has which skill by which adventure.

use polars::prelude::{Column, DataFrame};

use super::column;
use super::results::FigureColumns;
use super::setups::key_columns;
use crate::campaign::check::CastList;
use crate::campaign::fate::Fate;
use crate::campaign::figures::FIGURES;
use crate::campaign::outcome::{CampaignOutcome, TrialsPlayed};
use crate::campaign::party::WantId;
use crate::campaign::ranking::Ranking;
use crate::campaign::strategy::Strategy;
use crate::engine::interval::Estimate;
use crate::error::Result;
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::scenario::campaign::{CampaignCase, CampaignStudy};

/// One thing for each of a campaign's three files.
#[derive(Clone, Copy)]
pub struct CampaignFiles<T> {
    pub party: T,
    pub characters: T,
    pub timeline: T,
}

/// One setup, ready to be set out in rows.
pub struct SetupRows<'a> {
    pub study: &'a CampaignStudy,
    pub case: &'a CampaignCase<'a>,
    pub outcome: &'a CampaignOutcome,
}

/// The rankings that the party's file has a column for.
pub struct RankColumns<'a> {
    pub as_given: &'a Ranking,
    pub wait_halved: &'a Ranking,
    pub wait_doubled: &'a Ranking,
}

struct CharacterRow<'a> {
    fate: &'a Fate,
    member: usize,
}

struct TimelineRow {
    id: WantId,
    /// The wanted skill's position among the campaign's skills.
    skill: usize,
    /// Counted from 0.
    adventure: usize,
}

impl SetupRows<'_> {
    /// A row for each strategy.
    pub fn party(&self, rankings: &RankColumns<'_>) -> Result<DataFrame> {
        let fates: Vec<&Fate> = self.outcome.fates.iter().collect();
        let strategies = 0..fates.len();
        let mut columns = self.first_columns(&fates, Vec::new());

        let stops = fates
            .iter()
            .map(|fate| Some(self.played(fate)?.stop.word()));
        columns.push(column::texts("stopped_by", stops));
        for figure in FIGURES {
            let simulated = fates.iter().map(|fate| fate.estimate(figure));
            let exact = fates.iter().map(|fate| fate.exact(figure));
            columns.extend(figure_columns(figure, simulated, exact));
        }

        let behind: Vec<_> = fates.iter().map(|fate| fate.behind).collect();
        let best = rankings.as_given.best;
        let behind_exact = strategies
            .clone()
            .map(|strategy| self.outcome.exact_gap(strategy, best));
        columns.push(rank_column("rank", rankings.as_given));
        columns.extend(column::estimates("behind", &behind));
        columns.push(column::numbers("behind_exact", behind_exact));
        columns.push(rank_column("rank_wait_halved", rankings.wait_halved));
        columns.push(rank_column("rank_wait_doubled", rankings.wait_doubled));

        // Only the user's strategies have rows with notes, and they follow the built-in ones.
        let built_in = Strategy::built_in().len();
        let users_rows = strategies.map(|strategy| strategy.checked_sub(built_in));
        columns.extend(self.notes(CastList::Strategies, users_rows));
        column::frame(columns)
    }

    /// A row for each strategy and character.
    pub fn characters(&self) -> Result<DataFrame> {
        let party = &self.case.setup.party;
        let mut rows = Vec::new();
        for fate in &self.outcome.fates {
            rows.extend((0..party.len()).map(|member| CharacterRow { fate, member }));
        }

        let fates: Vec<&Fate> = rows.iter().map(|row| row.fate).collect();
        let labels = rows.iter().map(|row| Some(&party[row.member].label));
        let mut columns = self.first_columns(&fates, vec![column::texts("character", labels)]);
        for figure in FIGURES {
            let simulated = rows
                .iter()
                .map(|row| row.fate.estimate_for(row.member, figure));
            let exact = rows
                .iter()
                .map(|row| row.fate.exact_for(row.member, figure));
            columns.extend(figure_columns(figure, simulated, exact));
        }
        columns.extend(self.notes(CastList::Party, rows.iter().map(|row| Some(row.member))));
        column::frame(columns)
    }

    /// For one strategy, a row for each character, wanted skill and adventure.
    pub fn timeline(&self, strategy: usize) -> Result<DataFrame> {
        let fate = &self.outcome.fates[strategy];
        let campaign = &self.case.setup;
        let party = self.case.party();
        let mut rows = Vec::new();
        for id in party.want_ids() {
            rows.extend((0..party.adventures()).map(|adventure| TimelineRow {
                id,
                skill: party.want(id).skill,
                adventure,
            }));
        }

        let characters = rows
            .iter()
            .map(|row| Some(&campaign.party[row.id.member].label));
        let skills = rows
            .iter()
            .map(|row| Some(&campaign.skills[row.skill].label));
        let subjects = vec![
            column::texts("character", characters),
            column::texts("skill", skills),
            column::wholes(
                "adventure",
                rows.iter()
                    .map(|row| party.campaign.adventure_number(row.adventure) as i64),
            ),
        ];
        let mut columns = self.first_columns(&vec![fate; rows.len()], subjects);

        let simulated = rows
            .iter()
            .map(|row| fate.simulated_known_rate(row.id, row.adventure));
        let exact = rows
            .iter()
            .map(|row| fate.exact_known_rate(row.id, row.adventure));
        columns.extend(figure_columns(Figure::KnownRate, simulated, exact));
        columns.extend(self.notes(CastList::Skills, rows.iter().map(|row| Some(row.skill))));
        column::frame(columns)
    }

    /// What every file starts with, for rows of these `fates`: the setup's keys, the strategy, the
    /// `subjects` that say what else a row is about, the status and the trials.
    fn first_columns(&self, fates: &[&Fate], subjects: Vec<Column>) -> Vec<Column> {
        let labels = fates.iter().map(|fate| Some(&fate.label));
        let statuses = fates.iter().map(|fate| Some(fate.status.word()));
        let trials = |fate: &&Fate| fate.trials as i64;

        let mut columns = key_columns(self.study, self.case, fates.len());
        columns.push(column::texts("strategy", labels));
        columns.extend(subjects);
        columns.push(column::texts("status", statuses));
        columns.push(column::wholes("trials", fates.iter().map(trials)));
        columns
    }

    fn played(&self, fate: &Fate) -> Option<TrialsPlayed> {
        self.outcome.played.filter(|_| fate.simulated.is_some())
    }

    /// The notes of these `rows` of the cast's list for a `role`.
    fn notes(
        &self,
        role: CastList,
        rows: impl Iterator<Item = Option<usize>> + Clone,
    ) -> Vec<Column> {
        column::notes(self.study.setup_grid.notes_on(role.noun()), rows)
    }
}

pub fn rank_column(name: &str, ranking: &Ranking) -> Column {
    let ranks = ranking.ranks.iter();
    column::wholes(name, ranks.map(|rank| rank.map(|rank| rank as i64)))
}

fn figure_columns(
    figure: Figure,
    simulated: impl Iterator<Item = Option<Estimate>>,
    exact: impl Iterator<Item = Option<f64>>,
) -> Vec<Column> {
    let names = FigureColumns::of(figure);
    let estimates: Vec<_> = simulated.collect();
    let mut columns: Vec<_> = column::estimates(&names.simulated, &estimates).collect();
    columns.push(column::numbers(&names.exact, exact));
    columns
}
