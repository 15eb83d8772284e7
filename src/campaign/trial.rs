//! One trial of a campaign, played downtime by downtime on its [named dice](super::streams).

use std::convert::Infallible;

use super::figures::{FIGURES, PerFigure};
use super::party::{Downtime, Party};
use super::party_state::PartyState;
use super::play::{Attempt, PlayedStep};
use super::policy::Policy;
use super::streams::CampaignStreams;
use crate::dice::named::Purpose;
use crate::learning::training::play::PlayedSession;
use crate::rules::SessionResult;

/// The dice of one trial.
#[derive(Clone, Copy)]
pub struct TrialDice<'a> {
    pub party: &'a Party<'a>,
    pub streams: &'a CampaignStreams,
    /// Counted from 0.
    pub trial: u64,
}

/// A trial while it is played.
pub struct Trial<'a> {
    policy: &'a Policy<'a>,
    pub dice: TrialDice<'a>,
    pub state: PartyState<'a>,
    /// By member, if they were due before the first downtime.
    pub opening_awards: Option<Vec<u32>>,
    /// By member.
    pub records: Vec<Record>,
}

/// What a member has done so far.
pub struct Record {
    /// Possibilities.
    pub paid: i32,
    /// The skills gained from a successful session.
    pub taught: u16,
    pub days_spent: u32,
    /// By want: the adventures played without it. Until it is gained, that is all of them.
    pub waited: Vec<usize>,
}

/// A downtime and the awards after its adventure.
pub struct Round<'a> {
    pub steps: Vec<PlayedStep<'a>>,
    /// By member.
    pub awards: Vec<u32>,
}

impl TrialDice<'_> {
    pub fn downtime(self, adventure: usize) -> Downtime {
        let campaign = self.party.campaign;
        let mut dice = self.streams.downtime(adventure).in_trial(self.trial);
        let mut teachers_present = 0;
        for (position, teacher) in campaign.teachers.iter().enumerate() {
            let stream = self.streams.teacher(position, adventure);
            if stream.in_trial(self.trial).happens(teacher.available) {
                teachers_present |= 1 << position;
            }
        }
        Downtime {
            days: campaign.downtime.roll(|sides| dice.face(sides)),
            teachers_present,
        }
    }

    /// A session's roll, die by die.
    pub fn session(self, attempt: Attempt<'_>, adventure: usize) -> PlayedSession {
        let Attempt { offer, failures } = attempt;
        let tutor = self.party.tutor(offer.id, offer.tutor.into());
        let check = tutor
            .check(offer.days, offer.committed, self.party.rules)
            .expect("the rules allow every session on a menu");
        let mut dice = self
            .streams
            .session(offer.id, adventure, failures)
            .in_trial(self.trial);
        let next_face = || Ok::<_, Infallible>(dice.face(tutor.roll.sides));
        let Ok(played) = check.session(offer.difficulty, next_face);
        played
    }

    /// What the [same roll](Self::session) comes to.
    pub fn result(self, attempt: Attempt<'_>, adventure: usize) -> SessionResult {
        let Attempt { offer, failures } = attempt;
        let dice = self
            .streams
            .session(offer.id, adventure, failures)
            .in_trial(self.trial);
        offer.roll(self.party, dice)
    }

    /// By member.
    fn awards(self, stream_of: impl Fn(usize) -> Purpose) -> Vec<u32> {
        let roll = |member| {
            let mut dice = stream_of(member).in_trial(self.trial);
            self.party.campaign.award.roll(|sides| dice.face(sides))
        };
        (0..self.party.members()).map(roll).collect()
    }
}

impl<'a> Trial<'a> {
    /// Before the first downtime, with any awards that were due.
    pub fn new(policy: &'a Policy<'a>, streams: &'a CampaignStreams, trial: u64) -> Self {
        let party = policy.party;
        let dice = TrialDice {
            party,
            streams,
            trial,
        };
        let mut state = PartyState::new(party, &policy.menus);
        let mut opening_awards = None;
        if party.campaign.start.awards_are_due {
            let awards = dice.awards(|member| streams.opening_award(member));
            state.hand_out_awards(&awards);
            opening_awards = Some(awards);
        }
        let blank_record = |wants: &Vec<_>| Record {
            paid: 0,
            taught: 0,
            days_spent: 0,
            waited: vec![party.adventures(); wants.len()],
        };
        Self {
            policy,
            dice,
            state,
            opening_awards,
            records: party.wants.iter().map(blank_record).collect(),
        }
    }

    /// Plays this as the next `downtime`, and then its adventure.
    pub fn play_round(&mut self, downtime: Downtime) -> Round<'a> {
        let dice = self.dice;
        let adventure = self.state.adventure;
        let roll = |attempt| dice.result(attempt, adventure);
        let steps = self.policy.play_downtime(&mut self.state, downtime, roll);
        for step in &steps {
            let record = &mut self.records[step.id.member];
            record.paid += step.paid;
            if step.gains_skill {
                record.waited[step.id.want] = adventure;
            }
            if let Some(session) = step.session {
                record.taught += u16::from(session.result.is_success());
                record.days_spent += session.attempt.offer.days;
            }
        }
        let awards = dice.awards(|member| dice.streams.award(member, adventure));
        self.state.end_adventure(&awards);
        Round { steps, awards }
    }

    /// Plays the rest of the campaign as the dice bring it, and calls `between` after each downtime.
    pub fn play_to_the_end(&mut self, mut between: impl FnMut()) {
        while !self.state.is_campaign_over() {
            self.play_round(self.dice.downtime(self.state.adventure));
            between();
        }
    }

    /// By member, once the campaign is over.
    pub fn figures(&self) -> Vec<PerFigure<f64>> {
        let party = self.policy.party;
        let mut characters = Vec::new();
        for (record, wants) in self.records.iter().zip(&party.wants) {
            let mut figures = PerFigure {
                skills_taught: record.taught.into(),
                cost: record.paid.into(),
                eventual_cost: record.paid.into(),
                days_spent: record.days_spent.into(),
                ..PerFigure::default()
            };
            for (want, &waited) in wants.iter().zip(&record.waited) {
                if waited == party.adventures() {
                    figures.eventual_cost += f64::from(want.price.self_taught);
                } else {
                    figures.skills_learned += 1.0;
                }
                figures.adventures_waited += waited as f64;
                figures.total_cost += want.wait_cost * waited as f64;
            }
            figures.total_cost += figures.eventual_cost;
            figures.learned_rate = f64::from(figures.skills_learned == wants.len() as f64);
            characters.push(figures);
        }
        characters
    }
}

/// The whole party's figures in one trial.
pub fn party_figures(characters: &[PerFigure<f64>]) -> PerFigure<f64> {
    let mut party = PerFigure::<f64>::default();
    for character in characters {
        for figure in FIGURES {
            party[figure] += character[figure];
        }
    }
    party.learned_rate = f64::from(party.learned_rate == characters.len() as f64);
    party
}
