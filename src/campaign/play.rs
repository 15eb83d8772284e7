//! One strategy's trials, side by side.
//!
//! Each decision is taken for all the lanes that face it before the next is looked at. Most lanes
//! have the skill already or cannot pay for it, and a few vector instructions pass those over.

use std::convert::Infallible;

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::luck::{Fortune, LANES, Lanes, Luck};
use super::menu::Offer;
use super::party::Tutor;
use super::player::Player;
use super::turn::{Step, Turn};

/// Hears what happens in a trial.
pub trait Witness {
    /// The `days` are those that were left when the session started.
    fn trains(&mut self, _turn: Turn, _offer: &Offer, _days: u32) {}
    fn buys(&mut self, _turn: Turn) {}
}

impl Witness for () {}

/// One character in each lane.
#[derive(Clone)]
pub struct Sheet {
    pub in_hand: Lanes<i32>,
    /// A bit for each want.
    pub missing: Lanes<i32>,
    pub paid: Lanes<u32>,
    pub taught: Lanes<u32>,
    pub days_spent: Lanes<u32>,
    /// By want: the adventures that pass before it is learned.
    pub waited: Vec<Lanes<u16>>,
}

pub struct Game<'a> {
    pub player: &'a Player<'a>,
    pub sheets: Vec<Sheet>,
    /// By person: the days from their first free one to the end of the downtime.
    days: Vec<Lanes<u32>>,
}

/// The positions of the bits that are set.
#[inline(always)]
fn each(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

impl Sheet {
    /// The lanes that lack a `want`, and have the `least` in hand that could buy anything.
    #[inline(always)]
    fn able<S: Simd>(&self, simd: S, want: usize, least: i32) -> u64 {
        let (bit, least, mut lanes) =
            (i32x16::splat(simd, 1 << want), i32x16::splat(simd, least), 0);
        for start in (0..LANES).step_by(16) {
            let [missing, in_hand] = [&self.missing, &self.in_hand]
                .map(|all| i32x16::from_slice(simd, &all[start..][..16]));
            lanes |= ((missing & bit).simd_eq(bit) & in_hand.simd_ge(least)).to_bitmask() << start;
        }
        lanes
    }

    #[inline(always)]
    fn pay(&mut self, lane: usize, price: i32) {
        self.in_hand[lane] -= price;
        self.paid[lane] += price as u32;
    }
}

impl<'a> Game<'a> {
    pub fn new(player: &'a Player<'a>) -> Self {
        let (party, zero) = (player.party, [0; LANES]);
        let sheet = |wants: &Vec<_>| Sheet {
            in_hand: [0; LANES],
            missing: [0; LANES],
            paid: zero,
            taught: zero,
            days_spent: zero,
            waited: vec![[0; LANES]; wants.len()],
        };
        Self {
            player,
            sheets: party.wants.iter().map(sheet).collect(),
            days: vec![zero; party.person(party.wants.len())],
        }
    }

    /// Starts a trial in each of the first so many `lanes`. The others want nothing.
    #[inline(always)]
    pub fn start(&mut self, lanes: usize) {
        let party = self.player.party;
        for (member, sheet) in self.sheets.iter_mut().enumerate() {
            sheet.in_hand.fill(party.campaign.party[member].possibilities);
            sheet.missing.fill(0);
            sheet.missing[..lanes].fill(party.all_wants(member).into());
            [sheet.paid, sheet.taught, sheet.days_spent] = [[0; LANES]; 3];
            sheet.waited.fill([party.adventures() as u16; LANES]);
        }
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.sheets
            .iter()
            .all(|sheet| sheet.missing.iter().fold(0, |any, missing| any | missing) == 0)
    }

    /// A downtime, its adventure and the award.
    #[inline(always)]
    pub fn play<S: Simd>(
        &mut self,
        simd: S,
        fortune: &Fortune<'_>,
        luck: &Luck,
        witness: &mut impl Witness,
    ) {
        self.days.copy_from_slice(&luck.days);
        for (member, wants) in self.player.party.wants.iter().enumerate() {
            for (index, want) in wants.iter().enumerate() {
                let lanes = self.sheets[member].able(
                    simd,
                    index,
                    want.price.taught.min(want.price.self_taught),
                );
                if lanes != 0 {
                    self.see_to(member, index, lanes, fortune, luck, witness);
                }
            }
        }
        for (sheet, awards) in self.sheets.iter_mut().zip(&luck.awards) {
            sheet
                .in_hand
                .iter_mut()
                .zip(awards)
                .for_each(|(in_hand, &award)| *in_hand += award as i32);
        }
    }

    /// One character deals with one missing skill, in some `lanes`.
    #[inline(always)]
    fn see_to(
        &mut self,
        member: usize,
        want: usize,
        mut lanes: u64,
        fortune: &Fortune<'_>,
        luck: &Luck,
        witness: &mut impl Witness,
    ) {
        let (player, adventure) = (self.player, luck.adventure);
        let (student, offers) =
            (player.party.person(member), &player.menus.of[member][want].offers);
        let (mut chosen, mut gained, mut failed) = ([0; LANES], 0, 0);
        while lanes != 0 {
            let turn = |game: &Self, lane: usize| Turn {
                adventure,
                member,
                want,
                failed,
                missing: game.sheets[member].missing[lane] as u16,
                in_hand: game.sheets[member].in_hand[lane],
                days: game.days[student][lane],
                there: luck.there[lane],
            };
            let (mut training, mut buying) = (0, 0);
            for lane in each(lanes) {
                let turn = turn(self, lane);
                let step = player.step(turn, |tutor| self.days_of(tutor, lane).min(turn.days));
                chosen[lane] = if let Step::Train(offer) = step { offer } else { 0 };
                training |= u64::from(matches!(step, Step::Train(_))) << lane;
                buying |= u64::from(step == Step::Buy) << lane;
            }
            for lane in each(buying) {
                witness.buys(turn(self, lane));
                self.sheets[member].pay(lane, player.party.wants[member][want].price.self_taught);
            }
            let dice = fortune.session(member, want, adventure, failed);
            for lane in each(training) {
                let (offer, mut draws) =
                    (&offers[usize::from(chosen[lane])], dice(luck.first + lane as u64));
                let days = self.days[student][lane].min(self.days[offer.person][lane]);
                witness.trains(turn(self, lane), offer, days);
                let Ok(throw) = offer.roll.throw(offer.need, offer.check.spends, |_| {
                    Ok::<_, Infallible>(draws.face(offer.roll.sides))
                });
                (self.days[student][lane], self.days[offer.person][lane]) =
                    (days - offer.days, days - offer.days);
                let sheet = &mut self.sheets[member];
                sheet.pay(lane, offer.bills[usize::from(throw.success)]);
                sheet.taught[lane] += u32::from(throw.success);
                sheet.days_spent[lane] += offer.days;
                gained |= u64::from(throw.success | offer.committed) << lane;
            }
            gained |= buying;
            (lanes, failed) = (training & !gained, failed + 1);
        }
        let sheet = &mut self.sheets[member];
        for lane in each(gained) {
            sheet.missing[lane] &= !(1 << want);
            sheet.waited[want][lane] = adventure as u16;
        }
    }

    #[inline(always)]
    fn days_of(&self, tutor: &Tutor, lane: usize) -> u32 {
        let knows = tutor
            .learns
            .is_none_or(|(member, want)| self.sheets[member].missing[lane] & i32::from(want) == 0);
        self.days[tutor.person][lane] * u32::from(knows)
    }
}
