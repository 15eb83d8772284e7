//! A campaign as a kind of study: its cast and strategies, with the values that its keys run through.

use super::log::Log;
use crate::campaign::check::CastList;
use crate::campaign::figures::FIGURES;
use crate::campaign::party::Party;
use crate::campaign::strategy::Strategy;
use crate::campaign::{Campaign, KEYS};
use crate::error::Result;
use crate::input::choice::Choice;
use crate::input::form::Value;
use crate::input::name;
use crate::learning::figure::Figure;
use crate::learning::key::Key;
use crate::rules::Rules;
use crate::scenario::field::{Case, KeyedSetup};
use crate::scenario::group::{Group, NamedRow};
use crate::scenario::setup_grid::Axis;
use crate::scenario::study::Study;
use crate::scenario::sweepable::Sweepable;
use crate::words;

/// So many chances on the timeline take as much memory as the solver may. Each is counted twice, since
/// one wave's results are still held while the next is worked on.
const MOST_TIMELINE_CHANCES: f64 = 3_000_000.0;

/// What a target calls the habit with the least total cost, in each setup.
pub const BEST_HABIT: &str = "best-habit";

pub type CampaignStudy = Study<CampaignKind>;
pub type CampaignCase<'a> = Case<'a, Campaign>;

/// What all the setups of one `[[campaign]]` share.
#[derive(Debug, Clone, Default)]
pub struct CampaignKind {
    pub(super) cast: Campaign,
    pub(super) strategies: Vec<Strategy>,
    pub(super) log: Log,
    pub(super) has_plots: bool,
}

impl KeyedSetup for Campaign {
    fn value_of(&self, key: &Key) -> Value {
        self.get(key)
    }

    fn set_value(&mut self, key: &Key, value: Value) {
        self.set(key, value);
    }
}

impl Sweepable for CampaignKind {
    type Setup = Campaign;

    const MOST_SETUPS: usize = 10_000;
    const SETUPS_NOUN: &'static str = "setups of campaigns";
    const SETUPS_IN_A_BATCH: usize = 1;
    const HAS_LARGE_SETUPS: bool = true;

    fn keys(&self) -> &'static [Key] {
        KEYS
    }

    fn has_house_keys(&self) -> bool {
        false
    }

    fn target_figures(&self) -> Vec<Figure> {
        FIGURES.into()
    }

    fn blank_setup(&self) -> Campaign {
        self.cast.clone()
    }

    fn complete(&self, campaign: &mut Campaign, rules: &Rules) -> Result<()> {
        self.log.check_within(campaign)?;
        Party::of(campaign, rules).check()
    }

    fn memory_share(&self, case: &CampaignCase<'_>) -> f64 {
        let party = case.party();
        let timeline = party.want_ids().count() * party.adventures() * self.strategies.len();
        party.share_of_solver_memory() + timeline as f64 / MOST_TIMELINE_CHANCES
    }
}

impl CampaignCase<'_> {
    pub fn party(&self) -> Party<'_> {
        Party::of(&self.setup, &self.rules)
    }
}

impl CampaignStudy {
    /// The skills, party and teachers as the log leaves them, with every key at its default.
    pub fn cast(&self) -> &Campaign {
        &self.kind.cast
    }

    /// The built-in ones come first.
    pub fn strategies(&self) -> &[Strategy] {
        &self.kind.strategies
    }

    /// Keeps only the strategies at these `positions`, in that order.
    pub fn keep_strategies(&mut self, positions: impl Iterator<Item = usize>) {
        let kept = positions.map(|position| self.kind.strategies[position].clone());
        self.kind.strategies = kept.collect();
    }

    pub fn log(&self) -> &Log {
        &self.kind.log
    }

    pub fn has_plots(&self) -> bool {
        self.kind.has_plots
    }

    /// The position of the strategy that the user named.
    pub fn strategy(&self, typed: &str) -> Result<usize> {
        name::find("strategy", typed, || {
            self.strategies().iter().map(Strategy::label)
        })
    }

    /// The campaign's waiting cost is swept, but every wanted skill has its own.
    pub fn sweeps_idle_wait_cost(&self) -> bool {
        let field = self.field_named("wait_cost");
        let is_swept = field.is_some_and(|field| self.axes.iter().any(|axis| axis.sets(field)));
        let cast = self.cast();
        let is_wanted = |label| cast.party.iter().any(|member| member.wants.contains(label));
        let mut wanted = cast.skills.iter().filter(|skill| is_wanted(&skill.label));
        is_swept && wanted.all(|skill| skill.wait_cost.is_some())
    }

    /// The most rows in any one of its tables, which are its timeline's.
    pub fn most_rows(&self, rules: &Rules) -> usize {
        let party = &self.cast().party;
        let wants: usize = party.iter().map(|member| member.wants.len()).sum();
        let cases = (0..self.setups()).filter_map(|setup| self.case(setup, rules).ok());
        let rows = cases.map(|case| party.len().max(case.setup.adventures_left() * wants));
        rows.sum::<usize>() * self.strategies().len()
    }

    /// Refuses a larger party for what `needs` exact figures.
    pub fn require_alone(&self, needs: &str) -> Result<()> {
        self.cast().require_alone(needs).map_err(|error| {
            error.about(format_args!("the campaign {}", words::quoted(&self.name)))
        })
    }

    /// The study as a target sees it: with a last axis, which has a row for each strategy and then
    /// one for the [`BEST_HABIT`]. A user's own strategy of that name keeps it.
    pub fn by_strategy(&self) -> Self {
        let noun = CastList::Strategies.noun();
        let group = Group {
            key: CastList::Strategies.word(),
            column: noun,
            noun,
        };
        let mut labels: Vec<&str> = self.strategies().iter().map(Strategy::label).collect();
        if labels
            .iter()
            .all(|label| name::normal(label) != name::normal(BEST_HABIT))
        {
            labels.push(BEST_HABIT);
        }
        let rows = labels
            .into_iter()
            .map(|label| NamedRow::new(label.to_owned(), 1.0, Vec::new()));
        let mut study = self.clone();
        study.axes.push(Axis::Rows(group, rows.collect()));
        study
    }
}
