//! A study's setups or means as tables: a short one for the terminal, and fuller ones for the page.

use super::summary::{Effect, SHORT, Summary};
use super::{csv_name, label};
use crate::choice::Choice;
use crate::document::table::{Cell, Table};
use crate::frames::results;
use crate::learning::figure::{Figure, Status};
use crate::learning::outcome::Outcome;
use crate::render::terminal::paragraph;
use crate::scenario::facet::Facet;
use crate::scenario::study::Study;
use crate::words;

impl Summary<'_> {
    pub fn for_terminal(&self) -> String {
        let table = match self.effects.first().filter(|_| self.study.setups() > SHORT) {
            Some(effect) => self.means_table(effect),
            None => self.setups_table(&self.figures),
        };
        format!(
            "{}{table}{}",
            paragraph(&table.caption),
            self.cautions().map(|caution| paragraph(&caution)).collect::<String>()
        )
    }

    pub fn for_page(&self) -> Vec<Table> {
        let tables = match self.study.setups() <= results::MOST_LISTED {
            true => vec![self.setups_table(&self.telling_figures())],
            false => self.effects.iter().map(|effect| self.means_table(effect)).collect(),
        };
        tables.into_iter().map(|table| table.in_file(csv_name(self.study))).collect()
    }

    /// The headline figures, then those others that say something more in this study.
    fn telling_figures(&self) -> Vec<Figure> {
        let tells = |&figure: &Figure| {
            self.results.outcomes.values().any(|outcome| {
                let obvious = match figure {
                    Figure::LearnedRate => Some(1.0),
                    Figure::TeacherCost => Some(0.0),
                    Figure::Cost => outcome.exact(Figure::EventualCost).or(Some(0.0)),
                    _ => None,
                };
                outcome.exact(figure).is_some_and(|value| Some(value) != obvious)
            })
        };
        let others =
            self.study.kind.figures().into_iter().filter(|figure| !self.figures.contains(figure));
        self.figures.into_iter().chain(others.filter(tells)).collect()
    }

    fn caption(&self) -> String {
        format!(
            "{} ({}, {})",
            self.study.name,
            self.study.kind,
            words::plural(self.study.setups(), "setup")
        )
    }

    /// Every setup with its exact `figures`, and the headline ones as simulated too.
    fn setups_table(&self, figures: &[Figure]) -> Table {
        let (study, facets) = (self.study, Facet::varying(self.study));
        let mut heads: Vec<String> = facets
            .iter()
            .map(|facet| facet.title(study))
            .chain(["status", "difficulty"].map(str::to_owned))
            .collect();
        for figure in figures {
            heads.push(label(study, *figure));
            heads.extend(self.figures.contains(figure).then(|| "simulated".to_owned()));
        }
        let row = |(&setup, outcome): (&usize, &Outcome)| {
            let mut row: Vec<Cell> =
                facets.iter().map(|facet| level(study, facet, facet.level(study, setup))).collect();
            row.push(
                (if outcome.status == Status::Ok { "" } else { outcome.status.word() }).into(),
            );
            row.push(outcome.difficulty.map(Cell::whole).unwrap_or_default());
            for &figure in figures {
                row.push(Cell::figure(figure, outcome.exact(figure)));
                row.extend(self.figures.contains(&figure).then(|| simulated(figure, outcome)));
            }
            row
        };
        Table::new(&self.caption(), heads, self.results.outcomes.iter().map(row))
            .without_empty_columns()
    }

    fn means_table(&self, effect: &Effect) -> Table {
        let (study, facet) = (self.study, &effect.facet);
        let [rate, cost] = self.figures;
        let row = |(&kept, means): (&usize, &Vec<Option<f64>>)| {
            let mean = |(figure, column): (Figure, usize)| {
                Cell::figure(figure, means.get(column).copied().flatten())
            };
            [level(study, facet, kept)]
                .into_iter()
                .chain([(rate, 0), (rate, 2), (cost, 1), (cost, 3)].map(mean))
                .collect()
        };
        let some = match facet.len(study) {
            all if all > effect.levels.len() => {
                format!("{} of the {} values of ", effect.levels.len(), words::count(all as u128))
            }
            _ => String::new(),
        };
        let caption = format!(
            "{}: {}by {some}{}",
            self.caption(),
            if self.effects.len() > 1 { "weighted means " } else { "" },
            facet.title(study)
        );
        let heads =
            [&facet.title(study), &label(study, rate), "simulated", cost.label(), "simulated"];
        Table::new(&caption, heads, effect.levels.iter().zip(&effect.means).map(row))
            .without_empty_columns()
    }
}

fn level(study: &Study, facet: &Facet, level: usize) -> Cell {
    Cell {
        value: facet.value(study, level).number(),
        ..words::shortened(&facet.label(study, level), 100).into()
    }
}

fn simulated(figure: Figure, outcome: &Outcome) -> Cell {
    outcome.estimate(figure).map_or_else(Cell::default, |estimate| {
        let margin =
            words::one_digit(estimate.reach() * if figure.is_rate() { 100.0 } else { 1.0 });
        let margin = if estimate.high.is_finite() {
            format!("±{margin}")
        } else {
            "(too few trials)".to_owned()
        };
        Cell::number(estimate.value, format!("{} {margin}", figure.say(estimate.value)))
    })
}
