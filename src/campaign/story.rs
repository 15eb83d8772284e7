//! One trial, with all that happens in it. It is the first of those that a run with its seed plays.

use std::convert::Infallible;

use fearless_simd::{Level, dispatch};

use super::figures::PerFigure;
use super::kernel::batch::{Batch, Witness};

use super::kernel::tally::StrategyTally;
use super::menu::Offer;
use super::party::Party;
use super::policy::Policy;
use super::strategy::Strategy;
use super::streams::{AdventureDraws, CampaignStreams};
use crate::learning::figure::Status;
use crate::learning::training::Training;
use crate::learning::training::play::Played;

pub struct Story {
    pub chapters: Vec<Chapter>,
    pub party: PerFigure<f64>,
    pub characters: Vec<PerFigure<f64>>,
}

/// A downtime, its adventure and the awards.
pub struct Chapter {
    pub days: u32,
    pub teachers: Vec<usize>,
    pub deeds: Vec<Deed>,
    /// By member.
    pub students: Vec<Standing>,
}

/// A character at the end of an adventure.
pub struct Standing {
    /// By their positions among the campaign's skills.
    pub missing: Vec<usize>,
    pub award: u32,
    pub in_hand: i32,
}

pub struct Deed {
    pub member: usize,
    pub skill: usize,
    /// None where the skill is bought.
    pub session: Option<Lesson>,
    pub paid: i32,
}

/// One session as it went.
pub struct Lesson {
    pub person: usize,
    /// The days of the downtime that had passed.
    pub start: u32,
    pub days: u32,
    pub committed: bool,
    pub chance: f64,
    pub played: Played,
}

struct Scribe<'a> {
    party: &'a Party<'a>,
    streams: &'a CampaignStreams<'a>,
    luck: &'a AdventureDraws,
    deeds: Vec<Deed>,
}

impl Scribe<'_> {
    fn downtime(&self) -> u32 {
        self.luck.days[self.party.person(0)][0].into()
    }

    fn note(&mut self, member: usize, want: usize, session: Option<Lesson>, paid: i32) {
        self.deeds.push(Deed {
            member,
            skill: self.party.wants[member][want].skill,
            session,
            paid,
        });
    }
}

impl Witness for Scribe<'_> {
    fn trains(&mut self, [member, want, failed]: [usize; 3], offer: &Offer, days: u32) {
        let mut draws =
            self.streams
                .session(member, want, self.luck.adventure, failed)(self.luck.first);
        let tutor = &self.party.wants[member][want].tutors[usize::from(offer.tutor)];
        let &Offer {
            days: length,
            committed,
            chance,
            ..
        } = offer;
        let Ok(check) = Training {
            length_days: Some(length),
            ..tutor.training.clone()
        }
        .resolve(self.party.rules) else {
            return;
        };
        let Ok(played) = check.session(offer.difficulty, || {
            Ok::<_, Infallible>(draws.face(tutor.roll.sides))
        });
        let paid = offer.bills[usize::from(played.success)];
        self.note(
            member,
            want,
            Some(Lesson {
                person: tutor.person,
                start: self.downtime() - days,
                days: length,
                committed,
                chance,
                played,
            }),
            paid,
        );
    }

    fn buys(&mut self, member: usize, want: usize, lanes: u64) {
        if lanes != 0 {
            self.note(
                member,
                want,
                None,
                self.party.wants[member][want].price.self_taught,
            );
        }
    }
}

impl Story {
    /// It ends once nothing is missing.
    pub fn of(party: &Party<'_>, strategy: &Strategy, seed: u64) -> Result<Self, Status> {
        let (policy, streams) = (
            Policy::of(party, strategy)?,
            CampaignStreams::new(party.campaign, seed),
        );
        let (mut batch, mut luck, mut chapters) =
            (Batch::new(&policy), streams.blank(), Vec::new());
        let mut received: Vec<i32> = party
            .campaign
            .party
            .iter()
            .map(|own| own.possibilities)
            .collect();
        batch.start(1);
        while chapters.len() < party.adventures() && !batch.is_over() {
            streams.draw(0, chapters.len(), &mut luck);
            let mut scribe = Scribe {
                party,
                streams: &streams,
                luck: &luck,
                deeds: Vec::new(),
            };
            dispatch!(Level::new(), simd => batch.play(simd, &streams, &luck, &mut scribe));
            received
                .iter_mut()
                .zip(&luck.awards)
                .for_each(|(received, awards)| *received += i32::from(awards[0]));
            let students = batch
                .students
                .iter()
                .enumerate()
                .map(|(member, sheet)| Standing {
                    missing: super::solver::state_index::among(
                        &party.wants[member],
                        sheet.missing[0],
                    )
                    .map(|want| want.skill)
                    .collect(),
                    award: luck.awards[member][0].into(),
                    in_hand: received[member] - i32::from(sheet.paid[0]),
                });
            let teachers = (0..party.person(0))
                .filter(|teacher| luck.there[0] >> teacher & 1 == 1)
                .collect();
            chapters.push(Chapter {
                days: scribe.downtime(),
                teachers,
                deeds: scribe.deeds,
                students: students.collect(),
            });
        }
        let mut record = StrategyTally::blank(party);
        record.add(
            &batch,
            1,
            1.0,
            &mut PerFigure::from_fn(|_| [0; super::kernel::lanes::LANES]),
        );
        let figures = record.figures(&policy, 1);
        let values = |row: PerFigure<_>| {
            row.map(|estimate: &crate::engine::interval::Estimate| estimate.value)
        };
        Ok(Self {
            chapters,
            party: values(figures.party),
            characters: figures.characters.into_iter().map(values).collect(),
        })
    }
}
