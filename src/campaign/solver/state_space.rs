//! All the states that the solver needs for each member, counted before any is solved.

use super::best_offers::TeacherSets;
use super::state_index::StateIndex;
use crate::campaign::menu::Menus;
use crate::campaign::party::Party;

/// For a whole party, at eight bytes each.
pub const MOST_STATES: usize = 50_000_000;
/// A state with more choices than this takes longer to solve, and so counts as several.
const USUAL_CHOICES: usize = 24;
/// Averaging over so many values of the award takes about as long as one choice.
const AWARDS_PER_CHOICE: usize = 8;

/// Why a campaign is past the solver.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TooLarge {
    /// The party would need so many states.
    States(usize),
    /// This member can meet too many different sets of teachers.
    TeacherSets { member: usize },
}

/// One member's states: those of the `index`, for each of the `best_offers` and each adventure.
pub struct StateSpace {
    pub member: usize,
    pub index: StateIndex,
    pub teacher_sets: TeacherSets,
    /// What they count for against [`MOST_STATES`].
    pub size: usize,
}

impl StateSpace {
    /// By member. The `menus` must hold [every session](Party::every_session).
    pub fn of_party(party: &Party<'_>, menus: &Menus) -> Result<Vec<Self>, TooLarge> {
        // Each length can be taken committed or not.
        let awards = party.campaign.award.chances().len();
        let choices = 2 * menus.lengths.len() + awards / AWARDS_PER_CHOICE;
        let weight = choices.div_ceil(USUAL_CHOICES).max(1);

        let mut spaces = Vec::new();
        let mut total = 0_usize;
        for member in 0..party.members() {
            let teacher_sets =
                TeacherSets::new(party, menus, member).ok_or(TooLarge::TeacherSets { member })?;
            let copies = party.adventures() * teacher_sets.all.len() * weight;
            let room = MOST_STATES.saturating_sub(total) / copies;
            match StateIndex::new(party, member, &menus.lengths, room) {
                Ok(index) => {
                    let size = index.len() * copies;
                    total = total.saturating_add(size);
                    spaces.push(Self {
                        member,
                        index,
                        teacher_sets,
                        size,
                    });
                }
                // The other members are still counted, so that the error gives the whole need.
                Err(states) => total = total.saturating_add(states.saturating_mul(copies)),
            }
        }
        if total > MOST_STATES {
            return Err(TooLarge::States(total));
        }
        Ok(spaces)
    }
}
