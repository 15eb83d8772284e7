//! A campaign's strategies, limits and assumptions in words.

use crate::analysis::campaign::standings::{Contenders, WaitCostChange};
use crate::campaign::strategy::{Fallback, Habit, Length, Strategy};
use crate::scenario::Scenario;
use crate::scenario::campaign::CampaignStudy;
use crate::words::{self, Audience, plural};

/// The most names in one list.
pub const MOST_NAMED: usize = 6;
/// The most characters of a label in a sentence.
const LONGEST_LABEL: usize = 60;

pub const APPROXIMATION: &str = "This party is too large to solve, so look-ahead is an approximation: \
    better play may exist.";

const ASSUMPTIONS: [&str; 3] = [
    "In a campaign the sessions follow the book, except that any attempt may be committed. \
     Everything around them is ours: awards, downtime, turns and the cost of waiting.",
    "A campaign's possibilities and awards are what a character sets aside for new skills. \
     Later adds are left out.",
    "A member who learns a skill in a campaign can teach it at once, with one add.",
];

impl Contenders {
    /// What the first among them is called.
    pub(super) fn best_name(self) -> &'static str {
        match self {
            Self::All => "best strategy",
            Self::Habits => "best habit",
        }
    }
}

impl WaitCostChange {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Halved => "halved",
            Self::Doubled => "doubled",
        }
    }
}

impl CampaignStudy {
    /// A strategy's label as it stands in a sentence.
    pub(in crate::report) fn strategy_name(&self, strategy: usize) -> String {
        words::shortened(self.strategies()[strategy].label(), LONGEST_LABEL)
    }

    pub(super) fn strategy_names(&self, strategies: &[usize]) -> String {
        let names = strategies
            .iter()
            .map(|&strategy| self.strategy_name(strategy));
        words::list_first(names, MOST_NAMED)
    }

    pub(super) fn member_name(&self, member: usize) -> String {
        words::shortened(&self.cast().party[member].label, LONGEST_LABEL)
    }

    pub(super) fn is_party_of_one(&self) -> bool {
        self.cast().party.len() == 1
    }

    /// A setup with all its values, the single ones too: "adventures 20, award 1d4".
    pub(super) fn conditions(&self, setup: usize) -> String {
        let fields = &self.setup_grid.fields;
        let mut phrases = Vec::new();
        self.setup_grid.apply(setup, |field, value| {
            let position = fields
                .iter()
                .position(|listed| listed.column() == field.column());
            phrases.push((position, field.phrase(value)));
        });
        phrases.sort_by_key(|&(position, _)| position);
        let phrases: Vec<String> = phrases.into_iter().map(|(_, phrase)| phrase).collect();
        phrases.join(", ")
    }

    /// The sentence that names the campaign, for what shows only one setup.
    pub(in crate::report) fn introduce(&self, setup: usize) -> String {
        let mut name = words::quoted(&self.name);
        if self.setups() > 1 {
            name += &format!(", one of its {}", plural(self.setups(), "setup"));
        }
        let conditions = self.conditions(setup);
        match self.cast().start.downtimes_played {
            0 => format!("Campaign {name}: {conditions}."),
            played => format!("Campaign {name}: {conditions}. Its log reaches adventure {played}."),
        }
    }

    /// "3 of the 36 setups".
    pub(super) fn of_the_setups(&self, setups: usize) -> String {
        let some = match setups {
            0 => "none".to_owned(),
            _ => words::count(setups as u128),
        };
        format!("{some} of the {}", plural(self.setups(), "setup"))
    }
}

/// What a strategy does, as it stands after its name and "which".
pub fn what_it_does(strategy: &Strategy) -> String {
    match strategy.habit() {
        Some(habit) => what_a_habit_does(habit),
        None => "plans each downtime for the whole party, with the rest of the campaign in view"
            .to_owned(),
    }
}

fn what_a_habit_does(habit: Habit) -> String {
    let mut session = match habit.length {
        Length::None if habit.without_teacher == Fallback::Buy => {
            return "never trains, and buys each skill as soon as it can".to_owned();
        }
        Length::None => return "neither trains nor buys".to_owned(),
        Length::Shortest => "the shortest session".to_owned(),
        Length::Longest => "the likeliest session that fits".to_owned(),
        Length::Days(days) => format!("sessions of {}", words::length(days)),
    };
    if habit.min_chance > 0.0 {
        session += &format!(" at {} or better", words::percent(habit.min_chance));
    }
    let committing = if habit.committed {
        "commits when it can"
    } else {
        "does not commit"
    };
    let buying = match (habit.on_failure, habit.without_teacher) {
        (Fallback::Buy, Fallback::Buy) => "otherwise buys",
        (Fallback::Buy, Fallback::Wait) => "buys only after a failure",
        (Fallback::Wait, Fallback::Buy) => "buys only when there is no session to take",
        (Fallback::Wait, Fallback::Wait) => "never buys",
    };
    format!("takes {session}, {committing}, and {buying}")
}

/// Our own readings in a scenario's campaigns, if it has any.
pub fn assumptions(scenario: &Scenario) -> impl Iterator<Item = String> {
    let assumptions: &[&str] = if scenario.campaigns.is_empty() {
        &[]
    } else {
        &ASSUMPTIONS
    };
    assumptions.iter().map(|&assumption| assumption.to_owned())
}

/// Where a reader gets a downtime's timetable.
pub fn downtime_control(audience: Audience) -> &'static str {
    audience.pick("tutelage downtime", "Downtime")
}
