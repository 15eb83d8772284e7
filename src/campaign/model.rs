//! The rules of a campaign: a state, its legal moves, and what each leads to.
//!
//! Before each adventure comes a downtime of some days, with some teachers present. In it, any
//! member may make a [`Move`] about any skill that they still miss: buy it, take a session, or leave
//! it for now. A session needs a tutor who can teach, an attempt that is left, the price in hand,
//! and days on which both are free; it keeps both busy until it ends. After the adventure each
//! member gets an award.
//!
//! - [`PartyState`] is everybody's state. It sets no order of turns: that is up to who plays it.
//! - [`Turn`] is one member's view of it, about one want. The solvers need no more than that.
//! - [`LegalMoves`] says what may be done in a turn, and [`Move::consequences`] what follows.
//!
//! The story, the advice and both solvers play by these. The backward pass lists its moves itself,
//! a row of states at a time, and shares their consequences. The kernel has its own copy, for 64
//! trials at a time, and a test holds it against this one.
//!
//! Time is counted in *days left*: a person with 4 days left is busy until 4 days before the
//! downtime ends, and free from then on.

use super::menu::{Menu, Menus, Rung};
use super::offer::Offer;
use super::party::{Party, TeacherBits, Tutor, Want, WantBits, WantId};
use crate::learning::training::terms::Affordability;
use crate::rules::Price;
use crate::rules::SessionResult;

/// One member's state.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Student {
    pub missing: WantBits,
    /// Possibilities.
    pub in_hand: i32,
    pub days_left: u32,
}

/// A member about to decide on one missing want.
#[derive(Debug, Clone, Copy)]
pub struct Turn {
    /// The adventure that this downtime comes before, from 0.
    pub adventure: usize,
    pub teachers_present: TeacherBits,
    pub id: WantId,
    /// The sessions for this want that have failed in this downtime.
    pub failures: usize,
    pub student: Student,
}

#[derive(Clone, Copy)]
pub enum Move<'a> {
    /// Leaves the skill for a later downtime.
    Wait,
    /// Pays the self-taught price, which takes no time.
    Buy,
    Train(Session<'a>),
}

/// An offer, taken up as soon as both student and tutor are free.
#[derive(Clone, Copy)]
pub struct Session<'a> {
    pub offer: &'a Offer,
    /// The days of the downtime that are left when it starts.
    pub days_left: u32,
}

/// All that a move can lead to.
#[derive(Debug, Clone, Copy)]
pub struct Consequences {
    /// What a successful session leads to, or what any other move always does.
    pub success: Effect,
    /// Only a session can fail.
    pub failure: Option<Effect>,
}

/// One way in which a move can go.
#[derive(Debug, Clone, Copy)]
pub struct Effect {
    pub chance: f64,
    pub result: MoveResult,
    /// Possibilities.
    pub paid: i32,
    /// What the student has left afterwards. After a session, the tutor has the same.
    pub days_left: u32,
}

/// What becomes of the want.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MoveResult {
    /// It is left for later.
    Postponed,
    /// An uncommitted session failed, and the student decides again.
    Failed,
    /// It is paid for: self-taught, or after a committed session failed.
    Bought,
    Taught,
}

impl MoveResult {
    #[inline(always)]
    pub fn gains_skill(self) -> bool {
        matches!(self, Self::Bought | Self::Taught)
    }
}

impl Move<'_> {
    /// The possibilities that a student needs in hand to make this move about a want of this `price`.
    #[inline(always)]
    pub fn least_in_hand(self, price: Price) -> i32 {
        match self {
            Self::Wait => 0,
            Self::Buy => price.self_taught,
            Self::Train(session) => price.needed(session.offer.committed),
        }
    }

    /// What follows for a student with so many `days_left`, about a want of this `price`.
    #[inline(always)]
    pub fn consequences(self, price: Price, days_left: u32) -> Consequences {
        let certain = |result, paid| Consequences {
            success: Effect {
                chance: 1.0,
                result,
                paid,
                days_left,
            },
            failure: None,
        };
        match self {
            Self::Wait => certain(MoveResult::Postponed, 0),
            Self::Buy => certain(MoveResult::Bought, price.self_taught),
            Self::Train(session) => session.consequences(),
        }
    }
}

impl Session<'_> {
    #[inline(always)]
    fn consequences(self) -> Consequences {
        let offer = self.offer;
        let days_left = self.days_left - offer.days;
        let failed = if offer.committed {
            MoveResult::Bought
        } else {
            MoveResult::Failed
        };
        Consequences {
            success: Effect {
                chance: offer.chance,
                result: MoveResult::Taught,
                paid: offer.price_after(SessionResult::Success).unwrap_or(0),
                days_left,
            },
            failure: Some(Effect {
                chance: 1.0 - offer.chance,
                result: failed,
                paid: offer.price_after(SessionResult::Failure).unwrap_or(0),
                days_left,
            }),
        }
    }
}

impl Student {
    /// A member at the start of the campaign.
    pub fn new(party: &Party<'_>, member: usize) -> Self {
        Self {
            missing: party.all_wants(member),
            in_hand: party.campaign.party[member].possibilities,
            days_left: 0,
        }
    }

    /// The student after a move about the want `id` has had this `effect`.
    pub fn after(mut self, id: WantId, effect: Effect) -> Self {
        self.in_hand -= effect.paid;
        self.days_left = effect.days_left;
        if effect.result.gains_skill() {
            self.missing &= !id.bit();
        }
        self
    }
}

impl Turn {
    /// `days_with` gives the days left that the student has together with a tutor, which are 0 for
    /// one who cannot teach now.
    #[inline(always)]
    pub fn legal_moves<'a, F: Fn(&Tutor) -> u32>(
        self,
        party: &'a Party<'a>,
        menus: &'a Menus,
        days_with: F,
    ) -> LegalMoves<'a, F> {
        let want = party.want(self.id);
        LegalMoves {
            want,
            menu: menus.first(self.id),
            terms: Affordability::of(want.price, Some(self.student.in_hand)),
            has_attempt_left: has_attempt_left(party, self.failures),
            days_with,
        }
    }

    /// The days left together with a tutor, for a student who is as if alone: no tutor is busy with
    /// anybody else, and no other member learns anything.
    #[inline(always)]
    pub fn days_alone_with(self, party: &Party<'_>, tutor: &Tutor) -> u32 {
        let can_teach = if tutor.person < party.teachers() {
            self.teachers_present >> tutor.person & 1 == 1
        } else {
            tutor.must_learn.is_none()
        };
        if can_teach { self.student.days_left } else { 0 }
    }
}

/// Whether a want may have another session in a downtime in which it has had so many `failures`.
#[inline(always)]
pub fn has_attempt_left(party: &Party<'_>, failures: usize) -> bool {
    failures < party.attempts()
}

/// What a student may do in one [`Turn`]. Waiting is always legal.
pub struct LegalMoves<'a, F> {
    want: &'a Want,
    menu: &'a Menu,
    /// What the student can afford.
    pub terms: Affordability,
    has_attempt_left: bool,
    days_with: F,
}

impl<'a, F: Fn(&Tutor) -> u32> LegalMoves<'a, F> {
    /// The sessions that are `committed`, or those that are not, tutor by tutor. One that is no
    /// likelier than a shorter one with the same tutor is left out.
    #[inline(always)]
    pub fn sessions(&self, committed: bool) -> impl Iterator<Item = Session<'a>> {
        self.ladders(committed)
            .flat_map(|(tutor, ladder)| self.fitting(ladder, (self.days_with)(tutor)))
    }

    /// Each tutor with their sessions, shortest first. There are none if the student may not train so.
    #[inline(always)]
    fn ladders(&self, committed: bool) -> impl Iterator<Item = (&'a Tutor, &'a [Rung])> {
        let may_train = self.has_attempt_left && self.terms.allow(committed).is_ok();
        let tutors: &[Tutor] = if may_train { &self.want.tutors } else { &[] };
        let ladders = self
            .menu
            .by_tutor(committed)
            .iter()
            .map(|offers| &offers.ladder[..]);
        tutors.iter().zip(ladders)
    }

    #[inline(always)]
    fn fitting(&self, ladder: &'a [Rung], days_left: u32) -> impl Iterator<Item = Session<'a>> {
        let menu = self.menu;
        ladder
            .iter()
            .take_while(move |rung| u32::from(rung.days) <= days_left)
            .map(move |rung| Session {
                offer: menu.offer(rung.rank),
                days_left,
            })
    }

    /// Visits every move but waiting, which is always legal. Look-ahead does this for each choice of
    /// each trial, and plain loops are much faster there than a chain of iterators.
    #[inline(always)]
    pub fn visit_all_but_waiting(&self, mut visit: impl FnMut(Move<'a>)) {
        if self.terms.can_buy {
            visit(Move::Buy);
        }
        for committed in [false, true] {
            for (tutor, ladder) in self.ladders(committed) {
                for session in self.fitting(ladder, (self.days_with)(tutor)) {
                    visit(Move::Train(session));
                }
            }
        }
    }
}

/// The whole party at some point of one campaign.
#[derive(Clone)]
pub struct PartyState<'a> {
    party: &'a Party<'a>,
    /// The adventure that comes next, from 0.
    pub adventure: usize,
    /// By member.
    pub students: Vec<Student>,
    teachers_present: TeacherBits,
    /// By teacher from outside. One who is away has none.
    teacher_days_left: Vec<u32>,
    /// By member, then want: the sessions that have failed in this downtime.
    failures: Vec<Vec<usize>>,
}

impl<'a> PartyState<'a> {
    /// Before the first downtime.
    pub fn new(party: &'a Party<'a>) -> Self {
        let members = 0..party.members();
        Self {
            party,
            adventure: 0,
            students: members.map(|member| Student::new(party, member)).collect(),
            teachers_present: 0,
            teacher_days_left: vec![0; party.teachers()],
            failures: party
                .wants
                .iter()
                .map(|wants| vec![0; wants.len()])
                .collect(),
        }
    }

    pub fn begin_downtime(&mut self, days: u32, teachers_present: TeacherBits) {
        self.teachers_present = teachers_present;
        for (teacher, days_left) in self.teacher_days_left.iter_mut().enumerate() {
            let is_present = teachers_present >> teacher & 1 == 1;
            *days_left = if is_present { days } else { 0 };
        }
        for student in &mut self.students {
            student.days_left = days;
        }
        for failures in &mut self.failures {
            failures.fill(0);
        }
    }

    pub fn is_missing(&self, id: WantId) -> bool {
        self.students[id.member].missing & id.bit() != 0
    }

    pub fn turn(&self, id: WantId) -> Turn {
        Turn {
            adventure: self.adventure,
            teachers_present: self.teachers_present,
            id,
            failures: self.failures[id.member][id.want],
            student: self.students[id.member],
        }
    }

    /// The days left once a member and a tutor are both free, or 0 if the tutor cannot teach now.
    pub fn days_together(&self, member: usize, tutor: &Tutor) -> u32 {
        if tutor.must_learn.is_some_and(|id| self.is_missing(id)) {
            return 0;
        }
        let tutor_days_left = match tutor.person.checked_sub(self.party.teachers()) {
            Some(fellow) => self.students[fellow].days_left,
            None => self.teacher_days_left[tutor.person],
        };
        tutor_days_left.min(self.students[member].days_left)
    }

    /// Keeps a member and their tutor busy until a legal `session` ends.
    pub fn book(&mut self, member: usize, session: Session<'_>) {
        let days_left = session.days_left - session.offer.days;
        let tutor = usize::from(session.offer.person);
        match tutor.checked_sub(self.party.teachers()) {
            Some(fellow) => self.students[fellow].days_left = days_left,
            None => self.teacher_days_left[tutor] = days_left,
        }
        self.students[member].days_left = days_left;
    }

    /// Carries out one of the [`Consequences`] of a legal move about the want `id`. A session must
    /// have been [booked](Self::book).
    pub fn settle(&mut self, id: WantId, effect: Effect) {
        self.students[id.member] = self.students[id.member].after(id, effect);
        if effect.result == MoveResult::Failed {
            self.failures[id.member][id.want] += 1;
        }
    }

    /// Plays the adventure, after which each member gets their award.
    pub fn end_adventure(&mut self, awards: &[u32]) {
        for (student, &award) in self.students.iter_mut().zip(awards) {
            student.in_hand += award as i32;
        }
        self.adventure += 1;
    }

    /// No adventure is left, or nothing that could change a figure.
    pub fn is_over(&self) -> bool {
        self.adventure == self.party.adventures()
            || self.students.iter().all(|student| student.missing == 0)
    }
}
