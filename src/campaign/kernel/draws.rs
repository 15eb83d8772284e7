//! One adventure's luck in each lane: the downtime, the teachers who are there, and the awards.

use super::lanes::{LANES, Lanes};
use crate::campaign::party::Party;
use crate::campaign::streams::CampaignStreams;
use crate::dice::named::Purpose;
use crate::input::amount::{Amount, Keep};

/// What one adventure brings in each lane. It is the same for every strategy.
pub struct AdventureDraws<'a> {
    party: &'a Party<'a>,
    pub streams: &'a CampaignStreams,
    /// Counted from 0.
    pub adventure: usize,
    /// The number of the trial in lane 0. The other lanes have those that follow.
    pub first_trial: u64,
    /// By person: the days of the downtime, or 0 for a teacher who is away.
    pub days: Vec<Lanes<u16>>,
    /// By member.
    pub awards: Vec<Lanes<u16>>,
}

impl<'a> AdventureDraws<'a> {
    /// Room for [`Self::roll`] to fill.
    pub fn new(party: &'a Party<'a>, streams: &'a CampaignStreams) -> Self {
        Self {
            party,
            streams,
            adventure: 0,
            first_trial: 0,
            days: vec![Lanes::all(0); party.teachers() + party.members()],
            awards: vec![Lanes::all(0); party.members()],
        }
    }

    /// Rolls only the awards that are due before the first downtime.
    #[inline(always)]
    pub fn roll_opening_awards(&mut self, first_trial: u64) {
        let campaign = self.party.campaign;
        for (member, awards) in self.awards.iter_mut().enumerate() {
            *awards = if campaign.start.awards_are_due {
                roll_amount(
                    campaign.award,
                    self.streams.opening_award(member),
                    first_trial,
                )
            } else {
                Lanes::all(0)
            };
        }
    }

    #[inline(always)]
    pub fn roll(&mut self, first_trial: u64, adventure: usize) {
        let campaign = self.party.campaign;
        self.first_trial = first_trial;
        self.adventure = adventure;

        let stream = self.streams.downtime(adventure);
        let downtime = roll_amount(campaign.downtime, stream, first_trial);
        self.days.fill(downtime);

        for (person, teacher) in campaign.teachers.iter().enumerate() {
            let stream = self.streams.teacher(person, adventure);
            let is_present = stream
                .in_trials::<LANES>(first_trial)
                .happen(teacher.available);
            for (days, &is_present) in self.days[person].iter_mut().zip(&is_present) {
                *days *= u16::from(is_present);
            }
        }

        for (member, awards) in self.awards.iter_mut().enumerate() {
            let stream = self.streams.award(member, adventure);
            *awards = roll_amount(campaign.award, stream, first_trial);
        }
    }
}

/// [`Amount::roll`] in each lane.
#[inline(always)]
fn roll_amount(amount: Amount, stream: Purpose, first_trial: u64) -> Lanes<u16> {
    let mut amounts = Lanes::all(0);
    if amount.groups().any(|group| group.keep != Keep::All) {
        for (trial, rolled) in (first_trial..).zip(amounts.iter_mut()) {
            let mut dice = stream.in_trial(trial);
            *rolled = amount.roll(|sides| dice.face(sides)) as u16;
        }
        return amounts;
    }

    // Where every die counts, each can be rolled across all the lanes, which is faster.
    let mut dice = stream.in_trials::<LANES>(first_trial);
    let mut totals = [0; LANES];
    for group in amount.groups() {
        for _ in 0..group.count {
            for (total, &face) in totals.iter_mut().zip(&dice.faces(group.sides.into())) {
                *total += face as i32 * i32::from(group.multiplier);
            }
        }
    }
    for (rolled, &total) in amounts.iter_mut().zip(&totals) {
        *rolled = amount.for_total(total) as u16;
    }
    amounts
}
