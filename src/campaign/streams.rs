//! A campaign's dice. Each is named by what it is for, so every strategy and setup meets the same.
//!
//! The third adventure's award of the soldier in trial 7 is the same whatever was rolled before it,
//! and so is the second session for their medicine in that downtime. Names are made of labels, not
//! of positions, so that adding someone to the cast changes nobody else's dice.

use super::Campaign;
use super::party::WantId;
use crate::dice::named::Purpose;
use crate::dice::seed::Seed;
use crate::input::name;

/// A seed for each thing that is rolled in a campaign.
pub struct CampaignStreams {
    /// Dice are named by their adventure's place in the whole campaign, wherever the play starts.
    downtimes_played: u64,
    downtime: Seed,
    /// By teacher: whether they are present.
    teachers: Vec<Seed>,
    /// By member.
    awards: Vec<Seed>,
    /// By member, then want.
    sessions: Vec<Vec<Seed>>,
}

impl CampaignStreams {
    pub fn new(campaign: &Campaign, seed: u64) -> Self {
        let named = |purpose: &str, label: &str| {
            Seed::new(seed)
                .with_text(purpose)
                .with_text(&name::normal(label))
        };
        let mut streams = Self {
            downtimes_played: campaign.start.downtimes_played.into(),
            downtime: named("downtime", ""),
            teachers: Vec::new(),
            awards: Vec::new(),
            sessions: Vec::new(),
        };
        for teacher in &campaign.teachers {
            streams.teachers.push(named("teacher", &teacher.label));
        }
        for character in &campaign.party {
            streams.awards.push(named("award", &character.label));
            let sessions = named("session", &character.label);
            let skills = character.wants.iter();
            let by_want = skills.map(|skill| sessions.with_text(&name::normal(skill)));
            streams.sessions.push(by_want.collect());
        }
        streams
    }

    #[inline(always)]
    pub fn downtime(&self, adventure: usize) -> Purpose {
        Purpose::of(self.downtime.with(self.place(adventure)))
    }

    #[inline(always)]
    pub fn teacher(&self, teacher: usize, adventure: usize) -> Purpose {
        Purpose::of(self.teachers[teacher].with(self.place(adventure)))
    }

    #[inline(always)]
    pub fn award(&self, member: usize, adventure: usize) -> Purpose {
        Purpose::of(self.awards[member].with(self.place(adventure)))
    }

    /// The award that is [due](super::Start::awards_are_due) before the first downtime.
    pub fn opening_award(&self, member: usize) -> Purpose {
        Purpose::of(self.awards[member].with(self.downtimes_played.wrapping_sub(1)))
    }

    /// The dice of the session that follows so many `failures` in one downtime.
    #[inline(always)]
    pub fn session(&self, id: WantId, adventure: usize, failures: usize) -> Purpose {
        let occasion = self.place(adventure) << 16 | failures as u64;
        Purpose::of(self.sessions[id.member][id.want].with(occasion))
    }

    #[inline(always)]
    fn place(&self, adventure: usize) -> u64 {
        self.downtimes_played + adventure as u64
    }
}
