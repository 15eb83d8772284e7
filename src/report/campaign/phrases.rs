//! A campaign's strategies, limits and assumptions in words.

use crate::campaign::strategy::{Fallback, Habit, Length, Strategy};
use crate::campaign::{MOST_STATES, MOST_TEACHER_SETS, TooLarge};
use crate::engine::interval::Estimate;
use crate::learning::figure::Figure;
use crate::scenario::Scenario;
use crate::scenario::campaign::CampaignSweep;
use crate::words;

pub const HEURISTIC: &str = "In a party, look-ahead is a heuristic: each character plans as if alone, so better play may exist.";

impl CampaignSweep {
    /// A strategy's label as it stands in a sentence.
    pub(super) fn strategy_name(&self, strategy: usize) -> String {
        words::shortened(self.strategies[strategy].label(), 60)
    }

    pub(super) fn strategy_names(&self, strategies: impl IntoIterator<Item = usize>) -> String {
        words::few(
            Vec::from_iter(strategies.into_iter().map(|own| self.strategy_name(own))).into_iter(),
            6,
        )
    }

    pub(super) fn member(&self, member: usize) -> String {
        words::shortened(&self.cast.party[member].label, 60)
    }

    /// A setup with all its values, the single ones too.
    pub(super) fn conditions(&self, setup: usize) -> String {
        let mut phrases = Vec::new();
        self.setup_grid.apply(setup, |field, value| {
            phrases.push((field.column(), field.phrase(value)))
        });
        phrases.sort_by_key(|(column, _)| {
            self.setup_grid
                .fields
                .iter()
                .position(|field| field.column() == *column)
        });
        Vec::from_iter(phrases.into_iter().map(|(_, phrase)| phrase)).join(", ")
    }

    pub(super) fn doubts(&self) -> impl Iterator<Item = String> {
        let idle =
            "Every wanted skill has its own wait_cost, so sweeping the campaign's changes nothing.";
        self.sweeps_idle_wait_cost()
            .then(|| idle.to_owned())
            .into_iter()
    }

    pub(super) fn too_large(&self, why: TooLarge) -> String {
        match why {
            TooLarge::States(states) => format!(
                "The solver would need {} states, and its limit is {}. Reduce the wants of the character who has most, since each more than doubles them; or the adventures, the attempts, or the teachers who come and go.",
                words::count(states as u128),
                words::count(MOST_STATES as u128)
            ),
            TooLarge::TeacherSets { member } => format!(
                "{} can meet more than {} different sets of teachers, which is the solver's limit. Reduce the teachers who come and go.",
                self.member(member),
                words::count(MOST_TEACHER_SETS as u128)
            ),
        }
    }
}

/// What a strategy does, as it stands after its name.
pub fn what_it_does(strategy: &Strategy) -> String {
    let Some(Habit {
        length,
        committed,
        on_failure,
        without_teacher,
        min_chance,
    }) = strategy.habit()
    else {
        return "weighs every choice against the rest of the campaign".to_owned();
    };
    let session = match (length, without_teacher) {
        (Length::None, Fallback::Buy) => {
            return "never trains, and buys each skill as soon as it can".to_owned();
        }
        (Length::None, Fallback::Wait) => return "neither trains nor buys".to_owned(),
        (Length::Shortest, _) => "the shortest session".to_owned(),
        (Length::Longest, _) => "the likeliest session that fits".to_owned(),
        (Length::Days(days), _) => format!("sessions of {}", words::length(days)),
    };
    let least = if min_chance > 0.0 {
        format!(" at {} or better", words::percent(min_chance))
    } else {
        String::new()
    };
    let buying = match (on_failure, without_teacher) {
        (Fallback::Buy, Fallback::Buy) => "otherwise buys",
        (Fallback::Buy, Fallback::Wait) => "buys only after a failure",
        (Fallback::Wait, Fallback::Buy) => "buys only when there is no session to take",
        (Fallback::Wait, Fallback::Wait) => "never buys",
    };
    format!(
        "takes {session}{least}, {}, and {buying}",
        if committed {
            "commits when it can"
        } else {
            "does not commit"
        }
    )
}

/// A figure alone. That every trial succeeded, or none, does not make it a certainty.
pub fn plainly(figure: Figure, Estimate { value, low, high }: Estimate) -> String {
    match value {
        1.0 if figure.is_rate() && low < 1.0 => format!("over {}", figure.say(low)),
        0.0 if figure.is_rate() && high > 0.0 => format!("under {}", figure.say(high)),
        _ => figure.say(value),
    }
}

/// A figure, with how far its interval reaches unless it has none.
pub fn roughly(figure: Figure, estimate: Estimate) -> String {
    let margin = words::one_digit(estimate.reach() * if figure.is_rate() { 100.0 } else { 1.0 });
    if estimate.reach() == 0.0 {
        figure.say(estimate.value)
    } else {
        format!(
            "{} ±{margin}",
            figure.say_within(estimate.value, estimate.reach())
        )
    }
}

/// Our own readings in a scenario's campaigns, if it has any.
pub fn assumptions(scenario: &Scenario) -> impl Iterator<Item = String> {
    let all = [
        "In a campaign the sessions follow the book, except that any attempt may be committed. Everything around them is ours: awards, downtime, turns and the cost of waiting.",
        "A campaign's possibilities and awards are what a character sets aside for new skills. Later adds and teachers' fees are left out.",
        "A member who learns a skill in a campaign can teach it at once, with one add.",
    ];
    all.into_iter()
        .filter(|_| !scenario.campaigns.is_empty())
        .map(str::to_owned)
}

/// For a `command` that looks only at studies.
pub fn left_out(scenario: &Scenario, command: &str) -> Option<String> {
    let names = words::few(
        scenario
            .campaigns
            .iter()
            .map(|sweep| words::quoted(sweep.name())),
        6,
    );
    (!names.is_empty()).then(|| format!("{command} does not look at campaigns, so it leaves out {names}. To see what other rules do there, use tutelage compare --scenario."))
}
