//! A campaign with the values that its keys run through.

use crate::campaign::check::Role;
use crate::campaign::party::Party;
use crate::campaign::strategy::Strategy;
use crate::campaign::{Campaign, KEYS};
use crate::error::Result;
use crate::input::choice::Choice;
use crate::input::form::{Form, Value};
use crate::input::name;
use crate::rules::Rules;
use crate::scenario::field::Field;
use crate::scenario::group::{Group, NamedRow};
use crate::scenario::setup_grid::{Axis, SetupGrid};
use crate::words;

/// Of all a scenario's campaigns together.
pub const MOST_SETUPS: usize = 10_000;

#[derive(Debug, Clone)]
pub struct CampaignSweep {
    pub setup_grid: SetupGrid,
    /// The cast, with every key at its default.
    pub cast: Campaign,
    /// The built-in ones first.
    pub strategies: Vec<Strategy>,
    pub has_plots: bool,
}

/// One setup of a campaign, with the rules that hold for it.
#[derive(Debug, Clone, PartialEq)]
pub struct CampaignCase {
    pub campaign: Campaign,
    pub rules: Rules,
}

impl CampaignCase {
    pub fn party(&self) -> Party<'_> {
        Party::of(&self.campaign, &self.rules)
    }

    pub fn get(&self, field: &Field) -> Value {
        match field {
            Field::Key(key) => self.campaign.get(key),
            _ => self
                .rules
                .number(&field.column())
                .map_or(Value::Empty, |(number, _)| Value::Whole(number)),
        }
    }

    fn set(&mut self, field: &Field, value: Value) {
        match field {
            Field::Key(key) => self.campaign.set(key, value),
            _ => self.rules.set_number(&field.column(), value),
        }
    }
}

impl CampaignSweep {
    /// The field that a key in its normal spelling names, and the form of its values.
    pub fn field(key: &str, rules: &Rules) -> Option<(Field, Form)> {
        let own = KEYS
            .iter()
            .find(|own| own.column == key)
            .map(|own| (Field::Key(own), own.form));
        own.or_else(|| {
            rules
                .number(key)
                .map(|(_, form)| (Field::Rule(key.to_owned(), form), form))
        })
    }

    pub fn name(&self) -> &str {
        &self.setup_grid.name
    }

    /// The position of the strategy that the user named.
    pub fn strategy(&self, typed: &str) -> Result<usize> {
        name::find("strategy", typed, || {
            self.strategies.iter().map(Strategy::label)
        })
    }

    pub fn setups(&self) -> usize {
        self.setup_grid.setups()
    }

    /// The campaign's waiting cost is swept, but every wanted skill has its own.
    pub fn sweeps_idle_wait_cost(&self) -> bool {
        let SetupGrid { fields, axes, .. } = &self.setup_grid;
        let field = fields.iter().position(|field| field.name() == "wait_cost");
        let is_swept = field.is_some_and(|field| axes.iter().any(|axis| axis.sets(field)));
        let is_wanted = |label: &String| {
            self.cast
                .party
                .iter()
                .any(|member| member.wants.contains(label))
        };
        let mut wanted = self
            .cast
            .skills
            .iter()
            .filter(|skill| is_wanted(&skill.label));
        is_swept && wanted.all(|skill| skill.wait_cost.is_some())
    }

    /// The most rows in any one of its tables, which are its timeline's.
    pub fn most_rows(&self, rules: &Rules) -> usize {
        let wants = self
            .cast
            .party
            .iter()
            .map(|own| own.wants.len())
            .sum::<usize>();
        let rows = |setup| {
            Some(
                (self.case(setup, rules).ok()?.party().adventures() * wants)
                    .max(self.cast.party.len()),
            )
        };
        (0..self.setups()).filter_map(rows).sum::<usize>() * self.strategies.len()
    }

    pub fn case(&self, setup: usize, rules: &Rules) -> Result<CampaignCase> {
        self.case_with(setup, rules, &[])
    }

    /// A setup with some `changes` on top of its own values.
    pub fn case_with(
        &self,
        setup: usize,
        rules: &Rules,
        changes: &[(Field, Value)],
    ) -> Result<CampaignCase> {
        let mut case = CampaignCase {
            campaign: self.cast.clone(),
            rules: rules.clone(),
        };
        self.setup_grid
            .apply(setup, |field, value| case.set(field, value));
        changes
            .iter()
            .for_each(|(field, value)| case.set(field, *value));
        let fits = case
            .rules
            .check()
            .and_then(|()| case.party().check())
            .map_err(|error| {
                error
                    .about(self.setup_grid.describe(setup))
                    .at(&self.setup_grid.place)
            });
        fits.map(|()| case)
    }

    /// Builds every setup once, to find any whose rules do not fit together.
    pub fn check(&self, rules: &Rules) -> Result<()> {
        (0..self.setups()).try_for_each(|setup| self.case(setup, rules).map(drop))
    }

    /// Refuses a larger party for what `needs` exact figures.
    pub fn require_alone(&self, needs: &str) -> Result<()> {
        self.cast.require_alone(needs).map_err(|error| {
            error.about(format_args!("the campaign {}", words::quoted(self.name())))
        })
    }

    /// The rows of the results: every setup under every strategy, which varies fastest.
    pub fn by_strategy(&self) -> SetupGrid {
        let noun = Role::Strategies.noun();
        let rows = self
            .strategies
            .iter()
            .map(|strategy| NamedRow::new(strategy.label().to_owned(), 1.0, Vec::new()));
        let mut setup_grid = self.setup_grid.clone();
        setup_grid.axes.push(Axis::Rows(
            Group {
                key: Role::Strategies.word(),
                column: noun,
                noun,
            },
            rows.collect(),
        ));
        setup_grid
    }
}
