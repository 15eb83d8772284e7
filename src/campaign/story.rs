//! One trial of a campaign, with all that happens in it.
//!
//! The dice are those that the kernel rolls for the same seed and trial.

use super::figures::PerFigure;
use super::party::Party;
use super::play::PlayedStep;
use super::policy::Policy;
use super::strategy::Strategy;
use super::streams::CampaignStreams;
use super::trial::{self, Trial, TrialDice};
use crate::learning::figure::Status;
use crate::learning::training::play::PlayedSession;
use crate::rules::SessionResult;

pub struct Story {
    /// The strategy is look-ahead, for a party that is too large to solve.
    pub is_approximate: bool,
    /// By member, if they were due before the first downtime.
    pub opening_awards: Option<Vec<u32>>,
    /// They end early once nothing is missing.
    pub chapters: Vec<Chapter>,
    pub party: PerFigure<f64>,
    pub characters: Vec<PerFigure<f64>>,
}

/// A downtime, its adventure and the awards.
pub struct Chapter {
    pub downtime_days: u32,
    /// The teachers from outside who are present.
    pub teachers: Vec<usize>,
    /// In the order in which they were decided.
    pub events: Vec<Event>,
    /// By member.
    pub endings: Vec<MemberEnding>,
}

/// A member at the end of an adventure.
pub struct MemberEnding {
    /// Positions among the campaign's skills.
    pub missing: Vec<usize>,
    pub award: u32,
    /// With the award.
    pub in_hand: i32,
}

/// A skill is bought, or a session is held.
pub struct Event {
    pub member: usize,
    /// Its position among the campaign's skills.
    pub skill: usize,
    /// None where the skill is bought.
    pub session: Option<HeldSession>,
    pub gains_skill: bool,
    /// The possibilities paid, a fee among them.
    pub paid: i32,
}

/// One session as it went.
pub struct HeldSession {
    /// The tutor's position among all the people.
    pub person: usize,
    /// Counted from 0.
    pub start_day: u32,
    pub days: u32,
    pub committed: bool,
    pub chance: f64,
    pub fee: i32,
    pub result: SessionResult,
    pub played: PlayedSession,
}

impl Story {
    /// The first trial of a run with this `seed`. The `progress` gets a
    /// [heartbeat](crate::engine::heartbeat).
    pub fn of(
        party: &Party<'_>,
        strategy: &Strategy,
        seed: u64,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Self, Status> {
        let policy = Policy::of(party, strategy, progress)?;
        let streams = CampaignStreams::new(party.campaign, seed);
        Ok(Self::of_trial(&policy, &streams, 0, progress))
    }

    pub(super) fn of_trial(
        policy: &Policy<'_>,
        streams: &CampaignStreams,
        number: u64,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let mut trial = Trial::new(policy, streams, number);
        let mut chapters = Vec::new();
        while !trial.state.is_campaign_over() {
            progress(0);
            chapters.push(Chapter::play(&mut trial));
        }
        let characters = trial.figures();
        Self {
            is_approximate: policy.is_approximate(),
            opening_awards: trial.opening_awards,
            chapters,
            party: trial::party_figures(&characters),
            characters,
        }
    }
}

impl Chapter {
    fn play(trial: &mut Trial<'_>) -> Self {
        let dice = trial.dice;
        let adventure = trial.state.adventure;
        let downtime = dice.downtime(adventure);
        let round = trial.play_round(downtime);

        let mut endings = Vec::new();
        for (member, student) in trial.state.students.iter().enumerate() {
            let missing = dice.party.missing(member, student.missing);
            endings.push(MemberEnding {
                missing: missing.map(|want| want.skill).collect(),
                award: round.awards[member],
                in_hand: student.in_hand,
            });
        }
        let steps = round.steps.iter();
        Self {
            downtime_days: downtime.days,
            teachers: (0..dice.party.teachers())
                .filter(|&teacher| downtime.has_teacher(teacher))
                .collect(),
            events: steps.map(|step| Event::of(step, dice, adventure)).collect(),
            endings,
        }
    }
}

impl Event {
    fn of(step: &PlayedStep<'_>, dice: TrialDice<'_>, adventure: usize) -> Self {
        let session = step.session.map(|held| {
            let offer = held.attempt.offer;
            HeldSession {
                person: offer.person.into(),
                start_day: step.start_day,
                days: offer.days,
                committed: offer.committed,
                chance: offer.chance,
                fee: offer.fee,
                result: held.result,
                played: dice.session(held.attempt, adventure),
            }
        });
        Self {
            member: step.id.member,
            skill: dice.party.want(step.id).skill,
            session,
            gains_skill: step.gains_skill,
            paid: step.paid,
        }
    }
}
