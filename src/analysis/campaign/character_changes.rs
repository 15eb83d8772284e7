//! What going from one scenario to another does to each character whom both parties have.
//!
//! Differences are taken trial by trial only for the whole party. A character's interval is made from
//! the two sides' own, from B's low end less A's high end to the other way round. That holds however
//! the two figures are correlated, and errs on the wide side.

use polars::prelude::{Column, DataFrame};

use crate::campaign::fate::Fate;
use crate::campaign::figures::{FIGURES, PerFigure};
use crate::campaign::outcome::PairedOutcomes;
use crate::engine::interval::Estimate;
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::column;
use crate::frames::compared::ComparedColumns;
use crate::learning::figure::Figure;
use crate::scenario::campaign::CampaignKind;
use crate::scenario::pairing::{PairedStudy, Sides};

/// One setup's.
pub struct CharacterChanges<'a> {
    paired: &'a PairedStudy<'a, CampaignKind>,
    outcomes: &'a PairedOutcomes,
    /// Each character's position in the two parties.
    members: Vec<Sides<usize>>,
}

/// One figure of one character.
#[derive(Clone, Copy)]
pub struct CharacterChange {
    pub a: f64,
    pub b: f64,
    /// B less A.
    pub difference: Estimate,
}

impl<'a> CharacterChanges<'a> {
    pub fn of(paired: &'a PairedStudy<'a, CampaignKind>, outcomes: &'a PairedOutcomes) -> Self {
        Self {
            paired,
            outcomes,
            members: paired.shared_characters(),
        }
    }

    /// Its frame has one for each strategy and character.
    pub fn rows(&self) -> usize {
        self.outcomes.a.fates.len() * self.members.len()
    }

    /// None unless both sides can play their `strategies`.
    fn change(
        &self,
        strategies: Sides<usize>,
        member: Sides<usize>,
        figure: Figure,
    ) -> Option<CharacterChange> {
        let a = figures_of(&self.outcomes.a.fates[strategies.a], member.a)?[figure];
        let b = figures_of(&self.outcomes.b.fates[strategies.b], member.b)?[figure];
        let difference = Estimate {
            value: tolerance::difference(b.value, a.value),
            low: tolerance::difference(b.low, a.high),
            high: tolerance::difference(b.high, a.low),
        };
        Some(CharacterChange {
            a: a.value,
            b: b.value,
            difference,
        })
    }

    /// Each character's total cost, where each side plays one of its `strategies`.
    pub fn total_costs(&self, strategies: Sides<usize>) -> Vec<Option<CharacterChange>> {
        let members = self.members.iter();
        members
            .map(|&member| self.change(strategies, member, Figure::TotalCost))
            .collect()
    }

    /// The setup's `keys` are its first columns.
    pub fn frame(&self, keys: Vec<Column>) -> Result<DataFrame> {
        let study = &self.paired.shared;
        let mut rows = Vec::new();
        for strategy in 0..study.strategies().len() {
            rows.extend(self.members.iter().map(|&member| (strategy, member)));
        }
        let strategies = rows
            .iter()
            .map(|&(strategy, _)| Some(study.strategies()[strategy].label()));
        let characters = rows
            .iter()
            .map(|(_, member)| Some(&study.cast().party[member.a].label));
        let mut columns = keys;
        columns.push(column::texts("strategy", strategies));
        columns.push(column::texts("character", characters));

        for figure in FIGURES {
            let mut changes = Vec::new();
            for &(strategy, member) in &rows {
                let on_both_sides = Sides {
                    a: strategy,
                    b: strategy,
                };
                changes.push(self.change(on_both_sides, member, figure));
            }
            let names = ComparedColumns::of(figure);
            let differences: Vec<_> = changes
                .iter()
                .map(|&change| Some(change?.difference))
                .collect();
            columns.push(column::numbers(
                &names.a,
                changes.iter().map(|&change| Some(change?.a)),
            ));
            columns.push(column::numbers(
                &names.b,
                changes.iter().map(|&change| Some(change?.b)),
            ));
            columns.extend(column::estimates(&names.difference, &differences));
        }
        column::frame(columns)
    }
}

/// As simulated if they were, like the party's in a comparison, so that the two add up.
fn figures_of(fate: &Fate, member: usize) -> Option<PerFigure<Estimate>> {
    match &fate.simulated {
        Some(simulated) => Some(simulated.characters[member].map(|measured| measured.estimate)),
        None => Some(fate.exact.as_ref()?.characters[member].map(|&value| Estimate::fixed(value))),
    }
}
