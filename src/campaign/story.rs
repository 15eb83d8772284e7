//! One trial, with all that happens in it. It is the first of those that a run with its seed plays.

use std::convert::Infallible;

use fearless_simd::{Level, dispatch};

use super::figures::Row;
use super::luck::{Fortune, LANES, Luck};
use super::menu::Offer;
use super::party::Party;
use super::play::{Game, Witness};
use super::player::Player;
use super::strategy::Strategy;
use super::tally::Record;
use super::turn::Turn;
use crate::learning::figure::Status;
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
        self.luck.days[self.party.person(0)][0]
    }

    fn note(&mut self, turn: Turn, session: Option<Lesson>, paid: i32) {
        self.deeds.push(Deed {
            member: turn.member,
            skill: self.party.wants[turn.member][turn.want].skill,
            session,
            paid,
        });
    }
}

impl Witness for Scribe<'_> {
    fn trains(&mut self, turn: Turn, offer: &Offer, days: u32) {
        let mut draws = self.fortune.session(turn.member, turn.want, turn.adventure, turn.failed)(
            self.luck.first,
        );
        let Ok(played) = offer
            .check
            .session(offer.check.last, || Ok::<_, Infallible>(draws.face(offer.roll.sides)));
        let (paid, &Offer { person, committed, chance, .. }) =
            (offer.bills[usize::from(played.success)], offer);
        self.note(
            turn,
            Some(Lesson {
                person,
                start: self.downtime() - days,
                days: offer.days,
                committed,
                chance,
                played,
            }),
            paid,
        );
    }

    fn buys(&mut self, turn: Turn) {
        self.note(turn, None, self.party.wants[turn.member][turn.want].price.self_taught);
    }
}

impl Story {
    /// It ends once nothing is missing.
    pub fn of(party: &Party<'_>, strategy: &Strategy, seed: u64) -> Result<Self, Status> {
        let (player, fortune) = (Player::of(party, strategy)?, Fortune::new(party.campaign, seed));
        let (mut game, mut luck, mut chapters) = (Game::new(&player), fortune.blank(), Vec::new());
        game.start(1);
        while chapters.len() < party.adventures() && !game.is_over() {
            fortune.draw(0, chapters.len(), &mut luck);
            let mut scribe = Scribe { party, fortune: &fortune, luck: &luck, deeds: Vec::new() };
            dispatch!(Level::new(), simd => game.play(simd, &fortune, &luck, &mut scribe));
            let sheets = game.sheets.iter().enumerate().map(|(member, sheet)| Standing {
                missing: super::spots::among(&party.wants[member], sheet.missing[0] as u16)
                    .map(|want| want.skill)
                    .collect(),
                award: luck.awards[member][0],
                in_hand: sheet.in_hand[0],
            });
            let teachers =
                (0..party.person(0)).filter(|teacher| luck.there[0] >> teacher & 1 == 1).collect();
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
