//! The figures that follow from which wants are missing in which adventure.

use super::graph::MissingSets;
use crate::campaign::figures::{FIGURES, PerFigure, StrategyFigures};
use crate::campaign::party::{Party, WantId};
use crate::engine::tolerance;

/// Completes the figures of the `characters`, which hold what they paid and their sessions so far.
/// `set_chances[adventure][missing_set]` is the chance that the party misses just those wants in
/// that adventure.
pub fn figures(
    party: &Party<'_>,
    missing_sets: &MissingSets,
    mut characters: Vec<PerFigure<f64>>,
    set_chances: &[Vec<f64>],
) -> StrategyFigures<f64> {
    let last = party.adventures() - 1;
    let mut timeline = Vec::new();
    let mut waits = vec![Vec::new(); characters.len()];
    for (member, figures) in characters.iter_mut().enumerate() {
        let mut all_their_wants = 0;
        let mut owed = 0.0;
        let mut by_want = Vec::new();
        for id in WantId::each(member, party.all_wants(member)) {
            let want = party.want(id);
            let splits: Vec<SkillChances> = set_chances
                .iter()
                .map(|chances| SkillChances::of(missing_sets.of_want(id), chances))
                .collect();
            let waited: f64 = splits.iter().map(|split| split.missing).sum();
            figures.skills_learned += splits[last].chance();
            figures.adventures_waited += waited;
            owed += splits[last].missing * f64::from(want.price.self_taught);
            waits[member].push(waited);
            all_their_wants |= missing_sets.of_want(id);
            by_want.push(splits.into_iter().map(SkillChances::chance).collect());
        }
        figures.learned_rate = SkillChances::of(all_their_wants, &set_chances[last]).chance();
        figures.eventual_cost = figures.cost + owed;
        timeline.push(by_want);
    }

    let mut of_party = PerFigure::<f64>::default();
    for figure in FIGURES {
        of_party[figure] = characters.iter().map(|figures| figures[figure]).sum();
    }
    of_party.learned_rate =
        SkillChances::of(missing_sets.of_all_wants(), &set_chances[last]).chance();
    let mut figures = StrategyFigures {
        party: of_party,
        characters,
        timeline,
        waits,
    };
    figures.charge_for_waiting(party);
    figures
}

/// The chance that some skills are all known, and that any is missing. Each is added up by itself,
/// since 1 less the other would lose a tiny chance to rounding.
#[derive(Clone, Copy, Default)]
struct SkillChances {
    known: f64,
    missing: f64,
}

impl SkillChances {
    /// Of having every one of some `wants`, given the chance of each missing set.
    fn of(wants: usize, set_chances: &[f64]) -> Self {
        let mut split = Self::default();
        for (missing_set, chance) in set_chances.iter().enumerate() {
            if missing_set & wants == 0 {
                split.known += chance;
            } else {
                split.missing += chance;
            }
        }
        split
    }

    /// The chance that they are known, from the smaller of the two, which is the more precise.
    /// Only a certainty comes out as 1.
    fn chance(self) -> f64 {
        if self.missing == 0.0 {
            1.0
        } else if self.missing < 0.5 {
            tolerance::short_of_certain(1.0 - self.missing)
        } else {
            self.known
        }
    }
}
