//! The rules of a campaign: a state, its legal moves, and what each leads to.
//!
//! Before each adventure comes a [`Downtime`] of some days, with some teachers present. The party
//! decides on its first day, and on each day on which a session ends. Any member who is not in a
//! session may then buy a missing want, or start a session for it with a tutor who is free. A session
//! keeps both busy, and is rolled and paid for when it ends. The downtime is over when no session is
//! running and the party waits. After the adventure each member gets an award.
//!
//! Look-ahead plays by just these [`Move`]s. A [habit](super::habit) takes the wants one by one, and
//! so it [books](PartyState::book) and [settles](PartyState::settle) each session in one go. The
//! kernel has its own copy of that for 64 trials at a time, and a test holds it against this one.
//!
//! Time is counted in *days left*: a person with 4 days left is busy until 4 days before the
//! downtime ends, and free from then on.

use std::cmp::Reverse;

use super::check::MOST_WANTS;
use super::menu::{Menu, Menus};
use super::offer::{Offer, Rank};
use super::party::{Downtime, Party, Tutor, WantBits, WantId};
use crate::rules::SessionResult;

/// What the party can do on a day on which it decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Pays the self-taught price, which takes no time.
    Buy(WantId),
    /// Starts the session of this rank on the want's menu.
    Train(WantId, Rank),
    /// Does no more until the next session ends. With none running, that ends the downtime.
    Wait,
}

/// One member's state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Student {
    pub missing: WantBits,
    /// The missing wants that are left for a later downtime.
    pub postponed: WantBits,
    /// Possibilities.
    pub in_hand: i32,
    /// By want: the sessions that have failed in this downtime.
    pub failures: [u8; MOST_WANTS],
}

/// An offer that has been taken up.
#[derive(Clone, Copy)]
pub struct Session<'a> {
    pub offer: &'a Offer,
    /// The days of the downtime that are left when it ends.
    pub days_left_after: u32,
}

/// The whole party at some point of one campaign.
#[derive(Clone)]
pub struct PartyState<'a> {
    pub party: &'a Party<'a>,
    /// The sessions that the party considers.
    pub menus: &'a Menus,
    /// The adventure that comes next, from 0.
    pub adventure: usize,
    /// By member.
    pub students: Vec<Student>,
    /// The days left on the day that the party has reached.
    pub today: u32,
    /// By person. Whoever is free has `today`, and a teacher who is away has 0.
    pub days_left: Vec<u32>,
    /// In the order in which they are rolled: as they end, and on one day in the party's order.
    pub running: Vec<Session<'a>>,
}

impl Student {
    #[inline]
    pub fn misses(&self, id: WantId) -> bool {
        self.missing & id.bit() != 0
    }

    /// The wants that are still to be seen to in this downtime.
    #[inline]
    pub fn open_wants(&self) -> WantBits {
        self.missing & !self.postponed
    }

    #[inline]
    pub fn failures(&self, id: WantId) -> usize {
        self.failures[id.want].into()
    }

    /// Pays a `price` and has the skill.
    #[inline]
    pub fn gain(&mut self, id: WantId, price: i32) {
        self.in_hand -= price;
        self.missing &= !id.bit();
    }

    /// Ends a session, whose fee has been paid.
    #[inline]
    pub fn settle(&mut self, offer: &Offer, result: SessionResult) {
        match offer.price_after(result) {
            Some(price) => self.gain(offer.id, price),
            None => self.failures[offer.id.want] += 1,
        }
    }
}

impl<'a> PartyState<'a> {
    /// Before the first downtime, and before any awards that are due.
    pub fn new(party: &'a Party<'a>, menus: &'a Menus) -> Self {
        let student = |member| Student {
            missing: party.all_wants(member),
            postponed: 0,
            in_hand: party.campaign.party[member].possibilities,
            failures: [0; MOST_WANTS],
        };
        Self {
            party,
            menus,
            adventure: 0,
            students: (0..party.members()).map(student).collect(),
            today: 0,
            days_left: vec![0; party.teachers() + party.members()],
            running: Vec::new(),
        }
    }

    pub fn begin_downtime(&mut self, downtime: Downtime) {
        self.today = downtime.days;
        self.days_left.fill(downtime.days);
        for teacher in 0..self.party.teachers() {
            if !downtime.has_teacher(teacher) {
                self.days_left[teacher] = 0;
            }
        }
        for student in &mut self.students {
            student.postponed = 0;
            student.failures = [0; MOST_WANTS];
        }
    }

    pub fn is_downtime_over(&self) -> bool {
        let mut students = self.students.iter();
        self.running.is_empty() && students.all(|student| student.open_wants() == 0)
    }

    /// Plays the adventure, after which each member gets their award.
    pub fn end_adventure(&mut self, awards: &[u32]) {
        self.hand_out_awards(awards);
        self.adventure += 1;
    }

    pub fn hand_out_awards(&mut self, awards: &[u32]) {
        for (student, &award) in self.students.iter_mut().zip(awards) {
            student.in_hand += award as i32;
        }
    }

    /// No adventure is left, or nothing that could change a figure.
    pub fn is_campaign_over(&self) -> bool {
        self.adventure == self.party.adventures()
            || self.students.iter().all(|student| student.missing == 0)
    }

    /// The wants that are still to be seen to in this downtime, member by member.
    pub fn open_wants(&self) -> impl Iterator<Item = WantId> {
        let students = self.students.iter().enumerate();
        students.flat_map(|(member, student)| WantId::each(member, student.open_wants()))
    }

    pub fn next_open_want(&self) -> Option<WantId> {
        self.open_wants().next()
    }

    /// Whether a member is in no session, as a student or as a tutor.
    #[inline]
    pub fn is_free(&self, member: usize) -> bool {
        self.days_left[self.party.person(member)] == self.today
    }

    /// The days left once a member and a tutor are both free, or 0 if the tutor lacks the skill.
    #[inline]
    pub fn days_together(&self, member: usize, tutor: &Tutor) -> u32 {
        let lacks_it = |id: WantId| self.students[id.member].misses(id);
        if tutor.must_learn.is_some_and(lacks_it) {
            return 0;
        }
        self.days_left[tutor.person].min(self.days_left[self.party.person(member)])
    }

    /// The offers for a want's next session. None if it has had all its attempts.
    #[inline]
    pub fn menu(&self, id: WantId) -> Option<&'a Menu> {
        self.menus.after(id, self.students[id.member].failures(id))
    }

    pub fn can_buy(&self, id: WantId) -> bool {
        self.students[id.member].in_hand >= self.party.want(id).price.self_taught
    }

    /// The sessions for a want that the student can pay for, and that fit once both are free. One
    /// that is no better than a shorter one with the same tutor is left out.
    pub fn sessions(&self, id: WantId, committed: bool) -> impl Iterator<Item = &'a Offer> {
        let tutors = &self.party.want(id).tutors;
        let in_hand = self.students[id.member].in_hand;
        self.menu(id).into_iter().flat_map(move |menu| {
            tutors
                .iter()
                .enumerate()
                .flat_map(move |(position, tutor)| {
                    let days = self.days_together(id.member, tutor);
                    menu.ladder(position, committed).take_while(move |offer| {
                        offer.days <= days && offer.least_in_hand <= in_hand
                    })
                })
        })
    }

    /// Every legal move but waiting, which always is. No session may be [due](Self::due_session).
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for id in self.open_wants().filter(|id| self.is_free(id.member)) {
            if self.can_buy(id) {
                moves.push(Move::Buy(id));
            }
            moves.extend(
                self.sessions_today(id)
                    .map(|offer| Move::Train(id, offer.rank)),
            );
        }
        moves
    }

    /// Whether there is any [legal move](Self::legal_moves) but waiting.
    pub fn can_move(&self) -> bool {
        let mut wants = self.open_wants().filter(|id| self.is_free(id.member));
        wants.any(|id| self.can_buy(id) || self.sessions_today(id).next().is_some())
    }

    /// Those of a want's [sessions](Self::sessions) whose tutor is free.
    fn sessions_today(&self, id: WantId) -> impl Iterator<Item = &'a Offer> {
        let sessions = self.sessions(id, false).chain(self.sessions(id, true));
        sessions.filter(|offer| self.days_left[usize::from(offer.person)] == self.today)
    }

    /// The session that a legal [`Move::Train`] stands for.
    pub fn offer(&self, id: WantId, rank: Rank) -> &'a Offer {
        self.menu(id).expect("an attempt is left").offer(rank)
    }

    /// Makes a legal move.
    pub fn make(&mut self, chosen: Move) {
        match chosen {
            Move::Buy(id) => {
                let price = self.party.want(id).price.self_taught;
                self.students[id.member].gain(id, price);
            }
            Move::Train(id, rank) => {
                let session = self.book(self.offer(id, rank));
                self.running.push(session);
                self.running.sort_by_key(|session| {
                    (Reverse(session.days_left_after), session.offer.id.member)
                });
            }
            Move::Wait => self.wait(),
        }
    }

    fn wait(&mut self) {
        let Some(next) = self.running.first() else {
            for student in &mut self.students {
                student.postponed = student.missing;
            }
            return;
        };
        self.today = next.days_left_after;
        for days_left in &mut self.days_left {
            *days_left = self.today.min(*days_left);
        }
    }

    /// A session that ends today, and must be rolled before the party decides.
    pub fn due_session(&self) -> Option<&'a Offer> {
        let next = self.running.first()?;
        (next.days_left_after == self.today).then_some(next.offer)
    }

    /// Ends the [due](Self::due_session) session with this `result`.
    pub fn finish_session(&mut self, result: SessionResult) {
        let session = self.running.remove(0);
        self.settle(session.offer, result);
    }

    /// Pays a session's fee, and keeps student and tutor busy from when both are free until it ends.
    pub fn book(&mut self, offer: &'a Offer) -> Session<'a> {
        let student = self.party.person(offer.id.member);
        let tutor = usize::from(offer.person);
        let days_left_after = self.days_left[student].min(self.days_left[tutor]) - offer.days;
        self.days_left[student] = days_left_after;
        self.days_left[tutor] = days_left_after;
        self.students[offer.id.member].in_hand -= offer.fee;
        Session {
            offer,
            days_left_after,
        }
    }

    /// Ends a session that was [booked](Self::book).
    pub fn settle(&mut self, offer: &Offer, result: SessionResult) {
        self.students[offer.id.member].settle(offer, result);
    }

    /// Leaves a want for a later downtime.
    pub fn postpone(&mut self, id: WantId) {
        self.students[id.member].postponed |= id.bit();
    }
}
