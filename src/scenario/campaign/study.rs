//! A campaign with the values that its keys run through.

use crate::campaign::check::CastList;
use crate::campaign::party::Party;
use crate::campaign::strategy::Strategy;
use crate::campaign::{Campaign, KEYS};
use crate::error::{Error, Result};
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
pub struct CampaignStudy {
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
                .map_or(Value::Empty, |rule| Value::Whole(rule.value)),
        }
    }

    fn set(&mut self, field: &Field, value: Value) {
        match field {
            Field::Key(key) => self.campaign.set(key, value),
            _ => self.rules.set_number(&field.column(), value),
        }
    }
}

impl CampaignStudy {
    /// The field that a key in its normal spelling names, and the form of its values.
    pub fn field(key: &str, rules: &Rules) -> Option<(Field, Form)> {
        if let Some(known) = KEYS.iter().find(|known| known.column == key) {
            return Some((Field::Key(known), known.form));
        }
        let form = rules.number(key)?.form;
        Some((Field::Rule(key.to_owned(), form), form))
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
        let field = self.setup_grid.field_named("wait_cost");
        let is_swept =
            field.is_some_and(|field| self.setup_grid.axes.iter().any(|axis| axis.sets(field)));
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
        let party = &self.cast.party;
        let wants: usize = party.iter().map(|member| member.wants.len()).sum();
        let cases = (0..self.setups()).filter_map(|setup| self.case(setup, rules).ok());
        let rows = cases.map(|case| party.len().max(case.campaign.adventures as usize * wants));
        rows.sum::<usize>() * self.strategies.len()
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
        for (field, value) in changes {
            case.set(field, *value);
        }
        let grid = &self.setup_grid;
        let about_setup = |error: Error| error.about(grid.describe(setup)).at(&grid.place);
        case.rules.check().map_err(about_setup)?;
        case.party().check().map_err(about_setup)?;
        Ok(case)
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
        let noun = CastList::Strategies.noun();
        let rows = self
            .strategies
            .iter()
            .map(|strategy| NamedRow::new(strategy.label().to_owned(), 1.0, Vec::new()));
        let mut setup_grid = self.setup_grid.clone();
        setup_grid.axes.push(Axis::Rows(
            Group {
                key: CastList::Strategies.word(),
                column: noun,
                noun,
            },
            rows.collect(),
        ));
        setup_grid
    }
}
