//! One trial, with all that happens in it. It is the first of those that a run with its seed plays.

use std::convert::Infallible;

use fearless_simd::{Level, dispatch};

use super::figures::Row;
use super::lanes::LANES;
use super::luck::{Fortune, Luck};
use super::menu::Offer;
use super::party::Party;
use super::play::{Game, Witness};
use super::player::Player;
use super::strategy::Strategy;
use super::tally::Record;
use crate::learning::figure::Status;
use crate::learning::training::Training;
use crate::learning::training::play::Played;

pub struct Story {
    pub chapters: Vec<Chapter>,
    pub party: Row<f64>,
    pub characters: Vec<Row<f64>>,
}

/// A downtime, its adventure and the awards.
pub struct Chapter {
    pub days: u32,
    pub teachers: Vec<usize>,
    pub deeds: Vec<Deed>,
    /// By member.
    pub sheets: Vec<Standing>,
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
    fortune: &'a Fortune<'a>,
    luck: &'a Luck,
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
            self.fortune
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
        let (player, fortune) = (
            Player::of(party, strategy)?,
            Fortune::new(party.campaign, seed),
        );
        let (mut game, mut luck, mut chapters) = (Game::new(&player), fortune.blank(), Vec::new());
        let mut received: Vec<i32> = party
            .campaign
            .party
            .iter()
            .map(|own| own.possibilities)
            .collect();
        game.start(1);
        while chapters.len() < party.adventures() && !game.is_over() {
            fortune.draw(0, chapters.len(), &mut luck);
            let mut scribe = Scribe {
                party,
                fortune: &fortune,
                luck: &luck,
                deeds: Vec::new(),
            };
            dispatch!(Level::new(), simd => game.play(simd, &fortune, &luck, &mut scribe));
            received
                .iter_mut()
                .zip(&luck.awards)
                .for_each(|(received, awards)| *received += i32::from(awards[0]));
            let sheets = game
                .sheets
                .iter()
                .enumerate()
                .map(|(member, sheet)| Standing {
                    missing: super::spots::among(&party.wants[member], sheet.missing[0])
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
                sheets: sheets.collect(),
            });
        }
        let mut record = Record::blank(party);
        record.add(&game, 1, 1.0, &mut [[0; LANES]; 8]);
        let figures = record.figures(&player, 1);
        let values =
            |row: Row<_>| row.map(|estimate: crate::engine::interval::Estimate| estimate.value);
        Ok(Self {
            chapters,
            party: values(figures.party),
            characters: figures.characters.into_iter().map(values).collect(),
        })
    }
}
