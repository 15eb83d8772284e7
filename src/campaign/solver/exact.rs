//! A lone character's exact figures under any strategy: the chance of every state, carried forward.

use super::state_index::{Position, StateIndex};
use super::teacher_sets::TeacherSets;
use crate::campaign::figures::{PerFigure, StrategyFigures};
use crate::campaign::model::{Step, Turn};
use crate::campaign::policy::Policy;
use crate::engine::tolerance;

/// By the skills missing, then the possibilities in hand.
type Chances = Vec<Vec<f64>>;

struct Course<'a> {
    policy: &'a Policy<'a>,
    spots: StateIndex,
    /// By state. All are 0 between downtimes.
    chances: Vec<f64>,
    paid: f64,
    taught: f64,
    days_spent: f64,
}

/// A chance from its own sum and that of its opposite, whichever is the more precise.
fn share(with: f64, without: f64) -> f64 {
    match without {
        0.0 => 1.0,
        ..0.5 => tolerance::short_of_certain(1.0 - without),
        _ => with,
    }
}

impl Policy<'_> {
    /// The party must be of one, and within the solver's limit.
    pub fn solve(&self, teacher_sets: &TeacherSets) -> StrategyFigures<f64> {
        let (party, wants) = (self.party, &self.party.wants[0]);
        let spots = StateIndex::new(party, 0, &self.menus.lengths, usize::MAX)
            .expect("no number is past the limit");
        let mut course = Course {
            policy: self,
            chances: vec![0.0; spots.len()],
            spots,
            paid: 0.0,
            taught: 0.0,
            days_spent: 0.0,
        };
        let mut before = course.nothing();
        add(
            &mut before[usize::from(party.all_wants(0))],
            party.campaign.party[0].possibilities,
            1.0,
        );
        let (awards, downtimes) = (
            party.campaign.award.chances(),
            party.campaign.downtime.chances(),
        );
        // By want, then adventure: the chances of having it and of lacking it.
        let (mut timeline, mut sets) = (vec![Vec::new(); wants.len()], Vec::new());
        for adventure in 0..party.adventures() {
            let mut after = course.nothing();
            for turnout in &teacher_sets.all {
                downtimes.iter().for_each(|&(days, chance)| {
                    course.enter(&before, days, turnout.chance * chance)
                });
                course.pass(adventure, turnout.there);
                course.leave(&mut after);
            }
            sets = after
                .iter()
                .map(|hands| hands.iter().sum::<f64>())
                .collect();
            for (want, timeline) in timeline.iter_mut().enumerate() {
                let sum = |lacks: usize| {
                    sets.iter()
                        .enumerate()
                        .filter(|(missing, _)| missing >> want & 1 == lacks)
                        .map(|(_, chance)| chance)
                        .sum::<f64>()
                };
                timeline.push((sum(0), sum(1)));
            }
            before = course.nothing();
            for (before, after) in before.iter_mut().zip(after) {
                for (in_hand, chance) in (0..).zip(after).filter(|(_, chance)| *chance > 0.0) {
                    awards.iter().for_each(|&(award, share)| {
                        add(before, in_hand + award as i32, chance * share)
                    });
                }
            }
        }
        let [mut learned, mut owed, mut waited, mut waiting] = [0.0; 4];
        for (want, timeline) in wants.iter().zip(&timeline) {
            let ((has, lacks), without) = (
                timeline[timeline.len() - 1],
                timeline.iter().map(|(_, lacks)| lacks).sum::<f64>(),
            );
            learned += share(has, lacks);
            owed += lacks * f64::from(want.price.self_taught);
            waited += without;
            waiting += without * want.wait_cost;
        }
        let Course {
            paid,
            taught,
            days_spent,
            ..
        } = course;
        let row = PerFigure {
            skills_learned: learned,
            skills_taught: taught,
            learned_rate: share(sets[0], sets[1..].iter().sum()),
            cost: paid,
            eventual_cost: paid + owed,
            adventures_waited: waited,
            total_cost: paid + owed + waiting,
            days_spent,
        };
        let timeline = timeline.into_iter().map(|want| {
            want.into_iter()
                .map(|(has, lacks)| share(has, lacks))
                .collect()
        });
        StrategyFigures {
            party: row,
            characters: vec![row],
            timeline: vec![timeline.collect()],
        }
    }
}

/// More in hand than the row holds is as good as its most.
fn add(row: &mut [f64], in_hand: i32, chance: f64) {
    row[(in_hand as usize).min(row.len() - 1)] += chance;
}

impl Course<'_> {
    fn nothing(&self) -> Chances {
        self.spots
            .sets()
            .map(|missing| vec![0.0; self.spots.hands(missing)])
            .collect()
    }

    fn enter(&mut self, before: &Chances, days: u32, share: f64) {
        for (missing, before) in self.spots.sets().zip(before) {
            let row = &mut self.chances[self.spots.row(self.spots.first(missing), days)];
            row.iter_mut()
                .zip(before)
                .for_each(|(chance, before)| *chance += share * before);
        }
    }

    fn leave(&mut self, after: &mut Chances) {
        for (missing, after) in self.spots.sets().zip(after) {
            let row = &mut self.chances[self.spots.row(Position::last(missing), 0)];
            after
                .iter_mut()
                .zip(row)
                .for_each(|(after, chance)| *after += std::mem::take(chance));
        }
    }

    /// Takes every decision of a downtime.
    fn pass(&mut self, adventure: usize, there: u64) {
        let Self {
            policy,
            spots,
            chances,
            ..
        } = self;
        for spot in spots.in_order().rev() {
            let (want, failed) = spots.decision(spot);
            let [passed, gained] = spots.next(spot.missing, want);
            for &days in spots.days(spot) {
                for (in_hand, state) in (0..).zip(spots.row(spot, days)) {
                    let chance = std::mem::take(&mut chances[state]);
                    if chance == 0.0 {
                        continue;
                    }
                    let mut go = |to: Position, days: u32, price: i32, chance: f64| {
                        add(&mut chances[spots.row(to, days)], in_hand - price, chance);
                        self.paid += chance * f64::from(price);
                    };
                    match policy.step_alone(Turn {
                        adventure,
                        member: 0,
                        want,
                        failed,
                        missing: spot.missing,
                        in_hand,
                        days,
                        there,
                    }) {
                        Step::Wait => go(passed, days, 0, chance),
                        Step::Buy => go(
                            gained,
                            days,
                            policy.party.wants[0][want].price.self_taught,
                            chance,
                        ),
                        Step::Train(offer) => {
                            let offer = &policy.menus.of[0][want].offers[usize::from(offer)];
                            let (days, [failed, taught]) = (days - offer.days, offer.bills);
                            go(gained, days, taught, chance * offer.chance);
                            go(
                                if offer.committed {
                                    gained
                                } else {
                                    spot.again()
                                },
                                days,
                                failed,
                                chance * (1.0 - offer.chance),
                            );
                            self.taught += chance * offer.chance;
                            self.days_spent += chance * f64::from(offer.days);
                        }
                    }
                }
            }
        }
    }
}
