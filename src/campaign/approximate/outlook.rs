//! A rough picture of later downtimes, as one member sees them.
//!
//! - Days are counted on a short scale, and a number between two of its marks counts as the lower.
//! - For each want, only the best few tutors count. Whether each is to be had is rolled anew for
//!   every want, and is less likely the more other members have a use for them.
//! - A member who has yet to learn a skill is no tutor. [`fellows`](super::fellows) makes up for that.

use crate::campaign::menu::Menus;
use crate::campaign::offer::Offer;
use crate::campaign::party::{Party, Tutor, WantId};

/// The most lengths of downtime that are told apart.
const MOST_DOWNTIMES: usize = 6;
const MOST_TUTORS: usize = 3;
/// The most sessions for one want that are foreseen in one downtime.
const MOST_ATTEMPTS: usize = 3;
/// With more downtimes to come than this, any number is taken to be as many.
const HORIZON: usize = 60;

pub struct Outlook<'a> {
    pub party: &'a Party<'a>,
    menus: &'a Menus,
    /// The marks of the scale of days, rising from 0.
    pub days: Vec<u32>,
    /// By mark: the chance that a downtime starts there.
    pub downtime_chances: Vec<f64>,
    /// `demand[person][member]` counts the member's wants that would take that person's time. One
    /// that has several tutors is shared among them, and a member's own wants take their time too.
    demand: Vec<Vec<f64>>,
    /// The sessions that another member's want is taken to need of a tutor in one downtime.
    caution: f64,
}

/// A tutor, as the best who is to be had for a want in some downtime.
pub struct TutorChance<'a> {
    pub chance: f64,
    /// By the failures so far: the sessions that are worth their time.
    pub offers: Vec<Vec<&'a Offer>>,
}

impl<'a> Outlook<'a> {
    pub fn new(party: &'a Party<'a>, menus: &'a Menus, caution: f64) -> Self {
        let downtimes = typical_downtimes(party.campaign.downtime.chances());
        let longest = downtimes.last().map_or(0, |&(days, _)| days);
        let mut days = vec![0];
        days.extend(menus.lengths.iter().filter(|&&length| length <= longest));
        days.extend(downtimes.iter().map(|&(days, _)| days));
        // What a long downtime has left after a session or two must not fall far below a mark.
        days.extend((1..4).map(|quarters| longest * quarters / 4));
        days.sort_unstable();
        days.dedup();

        let mut downtime_chances = vec![0.0; days.len()];
        for (length, chance) in downtimes {
            downtime_chances[days.partition_point(|&mark| mark < length)] += chance;
        }
        Self {
            party,
            menus,
            days,
            downtime_chances,
            demand: demand(party),
            caution,
        }
    }

    /// How many tables a member needs: one for each number of downtimes still to come, from 0.
    pub fn horizon(&self) -> usize {
        self.party.adventures().min(HORIZON)
    }

    /// The mark that so many days left count as.
    pub fn mark(&self, days: u32) -> usize {
        self.days.partition_point(|&mark| mark <= days) - 1
    }

    /// The tutors of a want, the best first. Those who must first learn it are left out, but for the
    /// one at the position `learned`.
    pub fn tutors(&self, id: WantId, learned: Option<usize>) -> Vec<TutorChance<'a>> {
        let tutors = &self.party.want(id).tutors;
        let mut positions = self.tutors_by_merit(id);
        positions.retain(|&position| {
            let can_teach = tutors[position].must_learn.is_none() || Some(position) == learned;
            can_teach && self.saving(id, position) > 0.0
        });

        let mut chances: Vec<TutorChance<'a>> = Vec::new();
        let mut nobody_better = 1.0;
        for position in positions {
            let chance = nobody_better * self.chance_to_be_had(&tutors[position], id.member);
            nobody_better -= chance;
            if chances.len() == MOST_TUTORS {
                chances[MOST_TUTORS - 1].chance += chance;
            } else if chance > 0.0 {
                let offers = self.offers(id, position);
                chances.push(TutorChance { chance, offers });
            }
        }
        chances
    }

    /// The positions of a want's tutors, the best first.
    pub fn tutors_by_merit(&self, id: WantId) -> Vec<usize> {
        let tutors = 0..self.party.want(id).tutors.len();
        let mut by_saving: Vec<(usize, f64)> = tutors
            .map(|position| (position, self.saving(id, position)))
            .collect();
        by_saving.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        by_saving
            .into_iter()
            .map(|(position, _)| position)
            .collect()
    }

    fn offers(&self, id: WantId, position: usize) -> Vec<Vec<&'a Offer>> {
        let menus = (0..MOST_ATTEMPTS).map_while(|failures| self.menus.after(id, failures));
        menus
            .map(|menu| {
                menu.ladder(position, false)
                    .chain(menu.ladder(position, true))
            })
            .map(Iterator::collect)
            .collect()
    }

    /// What a tutor's best session saves on buying, by which tutors are put in order.
    fn saving(&self, id: WantId, position: usize) -> f64 {
        let self_taught = f64::from(self.party.want(id).price.self_taught);
        // Where the dice never bring time for a session, an announced downtime still may.
        let shortest = self.menus.lengths.first().copied().unwrap_or(0);
        let longest = self.days[self.days.len() - 1].max(shortest);
        let menu = self.menus.first(id);
        let offers = menu
            .ladder(position, false)
            .chain(menu.ladder(position, true));
        let saving = |offer: &Offer| {
            let mut saving = -f64::from(offer.fee);
            for result in offer.results() {
                let price = offer.price_after(result).map_or(self_taught, f64::from);
                saving += offer.chance_of(result) * (self_taught - price);
            }
            saving
        };
        offers
            .filter(|offer| offer.days <= longest)
            .map(saving)
            .fold(0.0, f64::max)
    }

    /// The chance that a tutor is there, and not taken by others than this `member`.
    fn chance_to_be_had(&self, tutor: &Tutor, member: usize) -> f64 {
        let campaign = self.party.campaign;
        let teacher = campaign.teachers.get(tutor.person);
        let available = teacher.map_or(1.0, |teacher| teacher.available);
        let demand = &self.demand[tutor.person];
        let rivals = demand.iter().sum::<f64>() - demand[member];
        let days = self.days.iter().zip(&self.downtime_chances);
        let mean_days: f64 = days.map(|(&days, chance)| f64::from(days) * chance).sum();
        let shortest_session = self.menus.lengths.first().map_or(0.0, |&days| days.into());
        let crowding = rivals * shortest_session / mean_days.max(1.0);
        available / (1.0 + self.caution * crowding)
    }
}

/// See [`Outlook::demand`].
fn demand(party: &Party<'_>) -> Vec<Vec<f64>> {
    let mut demand = vec![vec![0.0; party.members()]; party.teachers() + party.members()];
    for id in party.want_ids() {
        let tutors = &party.want(id).tutors;
        let sure_tutors = tutors
            .iter()
            .filter(|tutor| tutor.must_learn.is_none())
            .count();
        for tutor in tutors {
            // A member who learns it is taken to be the only one who has.
            let shares = sure_tutors + usize::from(tutor.must_learn.is_some());
            demand[tutor.person][id.member] += 1.0 / shares as f64;
        }
        if !tutors.is_empty() {
            demand[party.person(id.member)][id.member] += 1.0;
        }
    }
    demand
}

/// The `downtimes` with their chances, or a few that stand for equal shares of them.
fn typical_downtimes(downtimes: Vec<(u32, f64)>) -> Vec<(u32, f64)> {
    if downtimes.len() <= MOST_DOWNTIMES {
        return downtimes;
    }
    let share = 1.0 / MOST_DOWNTIMES as f64;
    let mut typical = Vec::new();
    let mut so_far = 0.0;
    for (days, chance) in downtimes {
        so_far += chance;
        while (typical.len() as f64 + 0.5) * share <= so_far {
            typical.push((days, share));
        }
    }
    typical
}
