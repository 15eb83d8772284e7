//! What a campaign may well say, but most likely does by a slip.

use super::rows::CastRow;
use crate::campaign::Campaign;
use crate::input::name;
use crate::scenario::setup_grid::SetupGrid;

#[derive(Debug, Clone, PartialEq)]
pub enum Doubt {
    /// This member has teaching keys, and no Training value.
    NeverTeaches(usize),
    /// Two realities are spelt almost alike.
    Realities(String, String),
    /// The campaign's waiting cost is swept, but every wanted skill has its own.
    IdleWaitCost,
}

pub(super) fn doubts(cast: &Campaign, party: &[CastRow], setup_grid: &SetupGrid) -> Vec<Doubt> {
    let silent = party
        .iter()
        .enumerate()
        .filter(|(_, row)| row.get("training_value").is_none() && row.has_teaching_keys());
    let people = cast
        .party
        .iter()
        .map(|own| &own.reality)
        .chain(cast.teachers.iter().map(|own| &own.reality))
        .flatten();
    let realities: Vec<&String> = people
        .chain(cast.skills.iter().flat_map(|skill| &skill.native_to))
        .collect();
    let is_slip = |a: &str, b: &str| {
        a.len() > 3 && strsim::damerau_levenshtein(&name::normal(a), &name::normal(b)) == 1
    };
    let slip = realities.iter().take(1000).find_map(|&a| {
        Some(Doubt::Realities(
            a.clone(),
            (*realities.iter().take(1000).find(|b| is_slip(a, b))?).clone(),
        ))
    });
    let mut wanted = cast
        .party
        .iter()
        .flat_map(|own| &own.wants)
        .filter_map(|want| cast.skill(want).ok());
    let is_swept = setup_grid
        .fields
        .iter()
        .position(|field| field.name() == "wait_cost")
        .is_some_and(|field| setup_grid.axes.iter().any(|axis| axis.sets(field)));
    let idle = (is_swept && wanted.all(|skill| cast.skills[skill].wait_cost.is_some()))
        .then_some(Doubt::IdleWaitCost);
    silent
        .map(|(member, _)| Doubt::NeverTeaches(member))
        .chain(slip)
        .chain(idle)
        .collect()
}
