//! A timetable as a picture: a row for each member, and for each teacher who has a session.

use crate::analysis::downtime::DowntimePlan;
use crate::campaign::timetable::{PlannedSession, Step};
use crate::document::schedule::{
    Bar, BarLabel, BarStyle, LegendEntry, Moment, Schedule, ScheduleRow,
};
use crate::rules::SessionResult;
use crate::words;

/// A downtime is cut short in the picture if it lasts more than so many times as long as its steps.
const MOST_IDLE_FACTOR: u32 = 3;

const LEGEND: [(BarStyle, &str); 4] = [
    (BarStyle::Planned, "still to roll"),
    (BarStyle::Succeeded, "succeeded"),
    (BarStyle::Failed, "failed"),
    (BarStyle::Helping, "teaching"),
];

impl DowntimePlan<'_> {
    pub fn picture(&self) -> Schedule {
        let campaign = &self.case.setup;
        let teachers = campaign.teachers.len();
        let members = teachers..teachers + campaign.party.len();
        let mut rows: Vec<ScheduleRow> = members.map(|person| self.row(person)).collect();
        let teachers_rows = (0..teachers).map(|person| self.row(person));
        rows.extend(teachers_rows.filter(|row| !row.bars.is_empty()));

        let bars = rows.iter().flat_map(|row| &row.bars);
        let busy_days = bars.map(|bar| bar.start_day + bar.days).max().unwrap_or(0);
        let mut days = self.facts.downtime.days;
        let mut note = String::new();
        if busy_days > 0 && days > MOST_IDLE_FACTOR * busy_days {
            note = format!("The downtime goes on to day {days}, with nothing planned.");
            days = busy_days;
        }
        Schedule {
            title: format!("The downtime before adventure {}", self.adventure()),
            days,
            rows,
            legend: LEGEND
                .map(|(style, meaning)| LegendEntry { style, meaning })
                .into(),
            note,
        }
    }

    fn row(&self, person: usize) -> ScheduleRow {
        let campaign = &self.case.setup;
        let mut bars = Vec::new();
        let mut purchases = Vec::new();
        for (position, step) in self.steps.iter().enumerate() {
            let is_student = campaign.teachers.len() + step.id.member == person;
            match &step.session {
                Some(session) if is_student => bars.push(self.student_bar(position, session)),
                Some(session) if session.person == person => {
                    bars.push(self.teacher_bar(position, session));
                }
                None if is_student => purchases.push(position),
                _ => {}
            }
        }
        let day = |position: usize| self.steps[position].start_day;
        let by_day = purchases.chunk_by(|&a, &b| day(a) == day(b));
        ScheduleRow {
            label: campaign.person(person).to_owned(),
            bars,
            moments: by_day.map(|purchases| self.moment(purchases)).collect(),
        }
    }

    fn student_bar(&self, position: usize, session: &PlannedSession) -> Bar {
        let step = &self.steps[position];
        // The result is in words as well as in colour, for print and for colour-blind readers.
        let (style, detail) = match step.result {
            None => (BarStyle::Planned, words::percent(session.chance)),
            Some(SessionResult::Failure) => (BarStyle::Failed, "✗ failed".to_owned()),
            Some(_) => (BarStyle::Succeeded, "✓".to_owned()),
        };
        Bar {
            start_day: step.start_day,
            days: session.days,
            style,
            label: numbered(&[position], self.skill(step)),
            detail,
        }
    }

    fn teacher_bar(&self, position: usize, session: &PlannedSession) -> Bar {
        let step: &Step = &self.steps[position];
        Bar {
            start_day: step.start_day,
            days: session.days,
            style: BarStyle::Helping,
            label: numbered(&[position], self.student(step)),
            detail: String::new(),
        }
    }

    /// One member's `purchases` on one day.
    fn moment(&self, purchases: &[usize]) -> Moment {
        let skills = purchases.iter().map(|&step| self.skill(&self.steps[step]));
        Moment {
            day: self.steps[purchases[0]].start_day,
            label: numbered(purchases, &format!("buys {}", words::list(skills, "and"))),
        }
    }
}

/// A text after the numbers of the steps at these `positions`.
fn numbered(positions: &[usize], text: &str) -> BarLabel {
    let numbers = positions.iter().map(|position| (position + 1).to_string());
    let short = Vec::from_iter(numbers).join(", ");
    BarLabel {
        full: format!("{short}. {text}"),
        short,
    }
}
