//! One trial of a campaign, played move by move on the [model](super::model), with all that happens.
//!
//! The members take their turns in the party's order, and each goes through their wants in order.
//! The dice are those that the kernel rolls for the same seed and trial.

use std::convert::Infallible;

use super::figures::{FIGURES, PerFigure};
use super::model::{Move, MoveResult, PartyState, Session, Turn};
use super::party::{Party, WantId};
use super::policy::Policy;
use super::strategy::Strategy;
use super::streams::CampaignStreams;
use crate::learning::figure::Status;
use crate::learning::training::play::PlayedSession;

pub struct Story {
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
    pub result: MoveResult,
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
    pub played: PlayedSession,
}

impl Story {
    /// The first trial of a run with this `seed`.
    pub fn of(party: &Party<'_>, strategy: &Strategy, seed: u64) -> Result<Self, Status> {
        let policy = Policy::of(party, strategy, &|_| ())?;
        let streams = CampaignStreams::new(party.campaign, seed);
        Ok(Self::of_trial(&policy, &streams, 0))
    }

    pub(super) fn of_trial(policy: &Policy<'_>, streams: &CampaignStreams, trial: u64) -> Self {
        let party = policy.party;
        let mut trial = Trial {
            policy,
            streams,
            number: trial,
            state: PartyState::new(party),
        };
        let mut chapters = Vec::new();
        while !trial.state.is_over() {
            chapters.push(trial.play_chapter());
        }
        let characters: Vec<_> = (0..party.members())
            .map(|member| figures_of(member, &chapters, &trial.state, party))
            .collect();
        Self {
            chapters,
            party: party_figures(&characters),
            characters,
        }
    }
}

/// A trial while it is played.
struct Trial<'a> {
    policy: &'a Policy<'a>,
    streams: &'a CampaignStreams,
    number: u64,
    state: PartyState<'a>,
}

impl Trial<'_> {
    fn play_chapter(&mut self) -> Chapter {
        let party = self.policy.party;
        let campaign = party.campaign;
        let adventure = self.state.adventure;

        let mut dice = self.streams.downtime(adventure).in_trial(self.number);
        let downtime_days = campaign.downtime.roll(|sides| dice.face(sides));
        let mut teachers = Vec::new();
        let mut teachers_present = 0;
        for (position, teacher) in campaign.teachers.iter().enumerate() {
            let stream = self.streams.teacher(position, adventure);
            if stream.in_trial(self.number).happens(teacher.available) {
                teachers.push(position);
                teachers_present |= 1 << position;
            }
        }

        self.state.begin_downtime(downtime_days, teachers_present);
        let mut events = Vec::new();
        for id in party.want_ids() {
            while self.state.is_missing(id)
                && let Some(event) = self.take_turn(id, downtime_days)
            {
                events.push(event);
            }
        }

        let roll_award = |member| {
            let mut dice = self.streams.award(member, adventure).in_trial(self.number);
            campaign.award.roll(|sides| dice.face(sides))
        };
        let awards: Vec<u32> = (0..party.members()).map(roll_award).collect();
        self.state.end_adventure(&awards);

        let mut endings = Vec::new();
        for (member, student) in self.state.students.iter().enumerate() {
            let missing = party.missing(member, student.missing);
            endings.push(MemberEnding {
                missing: missing.map(|want| want.skill).collect(),
                award: awards[member],
                in_hand: student.in_hand,
            });
        }
        Chapter {
            downtime_days,
            teachers,
            events,
            endings,
        }
    }

    /// Makes the policy's move about a missing want. None if that is to wait.
    fn take_turn(&mut self, id: WantId, downtime_days: u32) -> Option<Event> {
        let want = self.policy.party.want(id);
        let turn = self.state.turn(id);
        let days_with = |tutor: &_| self.state.days_together(id.member, tutor);
        let chosen = self.policy.choose(turn, days_with);

        let session = match chosen {
            Move::Wait => return None,
            Move::Buy => None,
            Move::Train(session) => {
                self.state.book(id.member, session);
                Some(self.hold(session, turn, downtime_days))
            }
        };
        let consequences = chosen.consequences(want.price, turn.student.days_left);
        let has_failed = session.as_ref().is_some_and(|held| !held.played.success);
        let effect = match consequences.failure {
            Some(failure) if has_failed => failure,
            _ => consequences.success,
        };
        self.state.settle(id, effect);
        Some(Event {
            member: id.member,
            skill: want.skill,
            session,
            result: effect.result,
            paid: effect.paid,
        })
    }

    /// Rolls a session's dice.
    fn hold(&self, session: Session<'_>, turn: Turn, downtime_days: u32) -> HeldSession {
        let party = self.policy.party;
        let offer = session.offer;
        let tutor = &party.want(turn.id).tutors[usize::from(offer.tutor)];
        let check = tutor
            .check(offer.days, offer.committed, party.rules)
            .expect("the rules allow every session on a menu");
        let stream = self.streams.session(turn.id, turn.adventure, turn.failures);
        let mut dice = stream.in_trial(self.number);
        let next_face = || Ok::<_, Infallible>(dice.face(tutor.roll.sides));
        let Ok(played) = check.session(offer.difficulty, next_face);
        HeldSession {
            person: tutor.person,
            start_day: downtime_days - session.days_left,
            days: offer.days,
            committed: offer.committed,
            chance: offer.chance,
            played,
        }
    }
}

/// What the `chapters` come to for one member, who ends them in the state `end`.
fn figures_of(
    member: usize,
    chapters: &[Chapter],
    end: &PartyState<'_>,
    party: &Party<'_>,
) -> PerFigure<f64> {
    let mut figures = PerFigure::<f64>::default();
    let events = chapters.iter().flat_map(|chapter| &chapter.events);
    for event in events.filter(|event| event.member == member) {
        figures.cost += f64::from(event.paid);
        figures.skills_learned += f64::from(event.result.gains_skill());
        figures.skills_taught += f64::from(event.result == MoveResult::Taught);
        if let Some(session) = &event.session {
            figures.days_spent += f64::from(session.days);
        }
    }

    let missing = end.students[member].missing;
    figures.learned_rate = f64::from(missing == 0);
    figures.eventual_cost = figures.cost;
    for want in party.missing(member, missing) {
        figures.eventual_cost += f64::from(want.price.self_taught);
    }

    figures.total_cost = figures.eventual_cost;
    for want in &party.wants[member] {
        let goes_without =
            |chapter: &&Chapter| chapter.endings[member].missing.contains(&want.skill);
        let waited = chapters.iter().filter(goes_without).count() as f64;
        figures.adventures_waited += waited;
        figures.total_cost += want.wait_cost * waited;
    }
    figures
}

fn party_figures(characters: &[PerFigure<f64>]) -> PerFigure<f64> {
    let mut party = PerFigure::<f64>::default();
    for character in characters {
        for figure in FIGURES {
            party[figure] += character[figure];
        }
    }
    party.learned_rate = f64::from(party.learned_rate == characters.len() as f64);
    party
}
