//! The page's tables about a campaign's cast: how each character fares, what each strategy does, and
//! who wants what.

use super::numbers::margin_cell;
use super::phrases::{MOST_NAMED, what_it_does};
use super::tables::heading;
use crate::analysis::campaign::campaign_run::CampaignRun;
use crate::analysis::campaign::standings::BUYING;
use crate::campaign::figures::Measured;
use crate::campaign::party::{Party, Tutor, WantId};
use crate::document::table::{Cell, Table};
use crate::learning::figure::Figure;
use crate::words;

const CHARACTER_FIGURES: [Figure; 6] = [
    Figure::TotalCost,
    Figure::EventualCost,
    Figure::AdventuresWaited,
    Figure::SkillsTaught,
    Figure::LearnedRate,
    Figure::DaysSpent,
];

impl CampaignRun<'_> {
    /// Buying, the best habit and the best strategy of the featured setup.
    pub(super) fn featured_strategies(&self) -> Vec<usize> {
        let rankings = &self.featured_standings().rankings;
        let mut strategies = vec![BUYING, rankings.habits.best, rankings.all.best];
        strategies.dedup();
        strategies
    }

    pub(super) fn characters_table(&self) -> Table {
        let mut rows = Vec::new();
        for member in 0..self.study.cast().party.len() {
            for strategy in self.strategies_shown_for(member) {
                let fate = &self.featured.outcome.fates[strategy];
                let simulated = fate.simulated.as_ref();
                let mut row: Vec<Cell> = vec![
                    self.study.member_name(member).into(),
                    self.study.strategy_name(strategy).into(),
                ];
                for figure in CHARACTER_FIGURES {
                    let exact = fate.exact_for(member, figure).map(Measured::exact);
                    let simulated = simulated.map(|all| all.characters[member][figure]);
                    row.push(margin_cell(figure, exact.or(simulated)));
                }
                rows.push(row);
            }
        }
        let mut headings = vec!["character", "strategy"];
        headings.extend(CHARACTER_FIGURES.map(heading));
        let conditions = self.study.conditions(self.featured.setup);
        let caption = self.caption(&format!("each character, with {conditions}"));
        Table::new(&caption, headings, rows).with_name_columns(2)
    }

    /// The featured strategies, and any habit that serves this character better than the best.
    fn strategies_shown_for(&self, member: usize) -> Vec<usize> {
        let mut strategies = self.featured_strategies();
        for preference in &self.featured_standings().prefer_other_habit {
            if preference.member == member && !strategies.contains(&preference.strategy) {
                strategies.push(preference.strategy);
            }
        }
        strategies
    }

    pub(super) fn meanings_table(&self) -> Table {
        let strategies = self.study.strategies().iter();
        let rows =
            strategies.map(|strategy| vec![strategy.label().into(), what_it_does(strategy).into()]);
        let caption = format!("{}: the strategies", &self.study.name);
        Table::new(&caption, ["strategy", "what it does"], rows)
    }

    /// What the cast comes to, so that a slip in a reality or a list shows.
    pub(super) fn wants_table(&self) -> Table {
        let mut caption = format!("{}: who wants what", &self.study.name);
        if self.study.setups() > 1 {
            caption += &format!(", with {}", self.study.conditions(self.featured.setup));
        }
        let headings = [
            "character",
            "wants",
            "taught price",
            "self-taught price",
            "wait cost",
            "can teach it",
        ];
        let party = self.featured.case.party();
        let rows = party.want_ids().map(|id| self.want_row(id, &party));
        Table::new(&caption, headings, rows)
    }

    fn want_row(&self, id: WantId, party: &Party<'_>) -> Vec<Cell> {
        let want = party.want(id);
        let mut skill = party.campaign.skills[want.skill].label.clone();
        if want.is_foreign {
            skill += " (foreign)";
        }
        let tutor_name = |tutor: &Tutor| {
            let name = party.campaign.person(tutor.person);
            match tutor.must_learn {
                Some(_) => format!("{name} (once learned)"),
                None => name.to_owned(),
            }
        };
        let tutors = if want.tutors.is_empty() {
            "nobody".to_owned()
        } else {
            words::list_first(want.tutors.iter().map(tutor_name), MOST_NAMED)
        };
        vec![
            self.study.member_name(id.member).into(),
            skill.into(),
            Cell::whole(want.price.taught),
            Cell::whole(want.price.self_taught),
            Cell::number(want.wait_cost, words::amount(want.wait_cost)),
            tutors.into(),
        ]
    }
}
