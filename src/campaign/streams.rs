//! A campaign's dice. Each is named by what it is for, so every strategy and setup meets the same.

use super::Campaign;
use super::kernel::lanes::{LANES, Lanes};
use crate::dice::named::{Draws, Purpose};
use crate::dice::seed::Seed;
use crate::input::amount::{Amount, Keep};
use crate::input::name;

/// Named by labels, not by positions, so that adding someone to the cast changes nobody else's dice.
pub struct CampaignStreams<'a> {
    campaign: &'a Campaign,
    downtime: Seed,
    teachers: Vec<Seed>,
    awards: Vec<Seed>,
    /// By member, then want.
    sessions: Vec<Vec<Seed>>,
}

/// What one adventure brings, in each lane.
pub struct AdventureDraws {
    pub adventure: usize,
    /// The number of the first lane's trial.
    pub first: u64,
    /// By person: the days that they have to give, which are 0 for a teacher who is away.
    pub days: Vec<Lanes<u16>>,
    /// A bit for each teacher who is there.
    pub there: Lanes<u64>,
    /// By member.
    pub awards: Vec<Lanes<u16>>,
}

impl<'a> CampaignStreams<'a> {
    pub fn new(campaign: &'a Campaign, seed: u64) -> Self {
        let named = |purpose: &str, label: &str| {
            Seed::new(seed)
                .with_text(purpose)
                .with_text(&name::normal(label))
        };
        let party = || campaign.party.iter();
        let sessions = party().map(|character| {
            character
                .wants
                .iter()
                .map(|skill| named("session", &character.label).with_text(&name::normal(skill)))
                .collect()
        });
        Self {
            campaign,
            downtime: named("downtime", ""),
            teachers: campaign
                .teachers
                .iter()
                .map(|teacher| named("teacher", &teacher.label))
                .collect(),
            awards: party()
                .map(|character| named("award", &character.label))
                .collect(),
            sessions: sessions.collect(),
        }
    }

    /// Room for [`Self::draw`] to fill.
    pub fn blank(&self) -> AdventureDraws {
        let (members, people) = (self.awards.len(), self.awards.len() + self.teachers.len());
        AdventureDraws {
            adventure: 0,
            first: 0,
            days: vec![Lanes::all(0); people],
            there: Lanes::all(0),
            awards: vec![Lanes::all(0); members],
        }
    }

    #[inline(always)]
    pub fn draw(&self, first: u64, adventure: usize, luck: &mut AdventureDraws) {
        let purpose = |seed: Seed| Purpose::of(seed.with(adventure as u64));
        let downtime = roll(self.campaign.downtime, purpose(self.downtime), first);
        (luck.first, luck.adventure, luck.there) = (first, adventure, Lanes::all(0));
        luck.days.fill(downtime);
        for (person, (teacher, &seed)) in self
            .campaign
            .teachers
            .iter()
            .zip(&self.teachers)
            .enumerate()
        {
            let (purpose, days) = (purpose(seed), &mut luck.days[person]);
            for (lane, days) in days.iter_mut().enumerate() {
                let is_there = purpose
                    .in_trial(first + lane as u64)
                    .happens(teacher.available);
                luck.there[lane] |= u64::from(is_there) << person;
                *days *= u16::from(is_there);
            }
        }
        for (awards, &seed) in luck.awards.iter_mut().zip(&self.awards) {
            *awards = roll(self.campaign.award, purpose(seed), first);
        }
    }

    /// By trial, the dice of the session that follows so many that `failed`.
    #[inline(always)]
    pub fn session(
        &self,
        member: usize,
        want: usize,
        adventure: usize,
        failed: usize,
    ) -> impl Fn(u64) -> Draws + use<> {
        let purpose =
            Purpose::of(self.sessions[member][want].with((adventure << 16 | failed) as u64));
        move |trial| purpose.in_trial(trial)
    }
}

#[inline(always)]
fn roll(amount: Amount, purpose: Purpose, first: u64) -> Lanes<u16> {
    let mut draws: [Draws; LANES] =
        std::array::from_fn(|lane| purpose.in_trial(first + lane as u64));
    let mut totals = [0; LANES];
    for group in amount.groups() {
        if group.keep != Keep::All {
            for (total, draws) in totals.iter_mut().zip(&mut draws) {
                *total += group.roll(|sides| draws.face(sides));
            }
            continue;
        }
        // Where every die counts, the same dice can be rolled across the lanes, which is faster.
        for _ in 0..group.count {
            for (total, draws) in totals.iter_mut().zip(&mut draws) {
                *total += draws.face(group.sides.into()) as i32 * i32::from(group.multiplier);
            }
        }
    }
    let mut amounts = Lanes::all(0);
    for (rolled, total) in amounts.iter_mut().zip(totals) {
        *rolled = amount.for_total(total) as u16;
    }
    amounts
}
