//! A timetable's steps in a player's words. They are numbered from 1, here and in the picture.

use crate::analysis::downtime::{DowntimePlan, Replanning};
use crate::campaign::timetable::{PlannedSession, Step};
use crate::document::text::Block;
use crate::report::trace;
use crate::rules::SessionResult;
use crate::words::{self, plural};

impl DowntimePlan<'_> {
    pub(super) fn student(&self, step: &Step) -> &str {
        &self.case.setup.party[step.id.member].label
    }

    pub(super) fn skill(&self, step: &Step) -> &str {
        &self.case.setup.party[step.id.member].wants[step.id.want]
    }

    pub(super) fn teacher(&self, session: &PlannedSession) -> &str {
        self.case.setup.person(session.person)
    }

    /// "step 2, soldier's medicine with surgeon". None once every session has been rolled.
    pub fn next_session(&self) -> Option<String> {
        let position = self.next_step()?;
        let step = &self.steps[position];
        let session = step.session.as_ref()?;
        Some(format!(
            "step {}, {}'s {} with {}",
            position + 1,
            self.student(step),
            self.skill(step),
            self.teacher(session)
        ))
    }

    /// "It ends on day 18, at difficulty 9 (70%)." None once every session has been rolled.
    pub fn next_terms(&self) -> Option<String> {
        let step = &self.steps[self.next_step()?];
        let session = step.session.as_ref()?;
        Some(format!(
            "It ends on day {}, at difficulty {} ({}).",
            step.start_day + session.days,
            session.difficulty,
            words::percent(session.chance)
        ))
    }

    /// An entry for each step, and under one that is still to roll, what follows a failure.
    pub(super) fn step_blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for (position, step) in self.steps.iter().enumerate() {
            let when = words::capitalised(&when(step));
            let open = self.to_roll.iter().find(|open| open.step == position);
            let if_it_fails = open.and_then(|open| open.if_it_fails.as_ref());
            blocks.push(Block::Numbered {
                number: position + 1,
                text: format!("{when}: {}{}", self.action(step), self.outcome(step)),
                remark: if_it_fails.map(|replanning| self.after_failure(step, replanning)),
            });
        }
        blocks
    }

    /// "soldier trains medicine with surgeon, committed".
    fn action(&self, step: &Step) -> String {
        let student = self.student(step);
        let skill = self.skill(step);
        let Some(session) = &step.session else {
            return format!("{student} buys {skill} self-taught");
        };
        let committed = if session.committed { ", committed" } else { "" };
        format!(
            "{student} trains {skill} with {}{committed}",
            self.teacher(session)
        )
    }

    /// The rest of a step's sentence after its action, and those that follow it.
    fn outcome(&self, step: &Step) -> String {
        let Some(session) = &step.session else {
            return format!(", for {}.", step.paid.unwrap_or_default());
        };
        let chance = words::percent(session.chance);
        let mut text = format!(" (difficulty {}, {chance}).", session.difficulty);
        if session.fee > 0 {
            text += &format!(" The fee is {}, paid at the start.", session.fee);
        }
        if let Some(dice) = self.dice_told(step) {
            text += &format!(" {dice}");
        }
        format!("{text} {}", ending(session, step.result))
    }

    /// None unless Tutelage rolled the dice for this step.
    pub fn dice_told(&self, step: &Step) -> Option<String> {
        let dice = step.dice.as_ref()?;
        let rolled = trace::rolled(&self.case.rules.dice, dice);
        Some(if dice.mishap {
            format!("{rolled}: a mishap.")
        } else {
            format!("{rolled}, for a skill total of {}.", dice.skill_total)
        })
    }

    fn after_failure(&self, step: &Step, replanning: &Replanning) -> String {
        let Replanning { dropped, added } = replanning;
        let student = self.student(step);
        let mut changes = Vec::new();
        if let Some(price) = step.session.and_then(|session| session.price_on_failure) {
            changes.push(format!("{student} learns it anyway, but for {price}"));
        } else if !added.iter().any(|later| later.id == step.id) {
            changes.push(format!("{student} goes without it for now"));
        }
        let numbers = words::list(dropped.iter().map(|step| (step + 1).to_string()), "and");
        match dropped.len() {
            0 => {}
            1 => changes.push(format!("step {numbers} is dropped")),
            _ => changes.push(format!("steps {numbers} are dropped")),
        }
        for (position, later) in added.iter().enumerate() {
            let terms = match &later.session {
                Some(session) => format!(" ({})", words::percent(session.chance)),
                None => format!(", for {}", later.paid.unwrap_or_default()),
            };
            let instead = if position == 0 && !dropped.is_empty() {
                "instead, "
            } else {
                ""
            };
            let on = if later.session.is_some() { "on " } else { "" };
            changes.push(format!(
                "{instead}{on}{}, {}{terms}",
                when(later),
                self.action(later)
            ));
        }
        format!("If it fails: {}.", changes.join("; "))
    }

    /// Why a failed skill is not tried again. None unless only the campaign's `attempts` is in the way.
    pub(super) fn say_attempts_used(&self) -> Option<String> {
        let attempts = self.case.setup.attempts;
        let is_held_back = |step: &Step| {
            let of_want = || self.steps.iter().filter(|other| other.id == step.id);
            of_want().all(leaves_unlearned)
                && of_want().count() == attempts as usize
                && of_want().all(|tried| self.has_time_after(tried))
        };
        self.steps.iter().any(is_held_back).then(|| {
            format!("A failed skill is tried no more in this downtime, since the campaign's attempts is {attempts}.")
        })
    }

    /// Whether a `member` is the student of this `step`, or its teacher.
    fn takes_part(&self, member: usize, step: &Step) -> bool {
        let person = self.case.setup.teachers.len() + member;
        step.id.member == member || step.session.is_some_and(|session| session.person == person)
    }

    /// Whether the student of this `step` has free days for a session once it has ended.
    fn has_time_after(&self, step: &Step) -> bool {
        let mut free_days = self.facts.downtime.days - step.start_day;
        for later in self
            .steps
            .iter()
            .filter(|later| later.start_day >= step.start_day)
        {
            if let Some(session) = later.session
                && self.takes_part(step.id.member, later)
            {
                free_days -= session.days;
            }
        }
        free_days >= self.case.rules.time.minimum_days as u32
    }

    /// The members who want a skill, and take no step for themselves or for another.
    pub(super) fn idle_members(&self) -> Option<String> {
        let campaign = &self.case.setup;
        let mut idle = Vec::new();
        for (member, character) in campaign.party.iter().enumerate() {
            let is_busy = self.steps.iter().any(|step| self.takes_part(member, step));
            if !is_busy && !character.wants.is_empty() {
                let held = character.possibilities + self.facts.awards[member];
                idle.push(format!(
                    "{} waits, with {} in hand.",
                    character.label,
                    plural(held, "possibility")
                ));
            }
        }
        (!idle.is_empty()).then(|| idle.join(" "))
    }
}

/// Whether a `step` is a session that failed, and after which the skill is still missing.
fn leaves_unlearned(step: &Step) -> bool {
    let learns_anyway = step
        .session
        .is_some_and(|session| session.price_on_failure.is_some());
    step.result == Some(SessionResult::Failure) && !learns_anyway
}

/// "days 1 to 18", "at the start" or "after day 18".
fn when(step: &Step) -> String {
    let start = step.start_day;
    match step.session {
        Some(session) if session.days == 1 => format!("day {}", start + 1),
        Some(session) => format!("days {} to {}", start + 1, start + session.days),
        None if start == 0 => "at the start".to_owned(),
        None => format!("after day {start}"),
    }
}

/// What a session's `result` cost, or what a success would.
fn ending(session: &PlannedSession, result: Option<SessionResult>) -> String {
    let price = session.price_on_success;
    let less = session.price_on_outstanding;
    match result {
        None if session.outstanding_chance > 0.0 => {
            let chance = words::percent(session.outstanding_chance);
            format!("A success costs {price}; an outstanding one ({chance}) costs {less}.")
        }
        None => format!("A success costs {price}."),
        Some(SessionResult::Success) => format!("It succeeded: learned, for {price}."),
        Some(SessionResult::Outstanding) => {
            format!("It was an outstanding success: learned, for {less}.")
        }
        Some(SessionResult::Failure) => match session.price_on_failure {
            Some(price) => format!("It failed: learned anyway, for {price}."),
            None => "It failed.".to_owned(),
        },
    }
}
