//! The featured setup's costs by strategy, and who has which skill by which adventure.

use crate::analysis::campaign::campaign_run::CampaignRun;
use crate::campaign::party::WantId;
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, PlotStyle, Point};
use crate::frames::means::evenly_spaced;
use crate::learning::figure::Figure;
use crate::scenario::campaign::CampaignStudy;
use crate::words::{self, plural};

const MOST_WANTS: usize = 24;
const MOST_ADVENTURES: usize = 20;

impl CampaignStudy {
    pub(super) fn strategy_dimension(
        &self,
        strategies: impl IntoIterator<Item = usize>,
    ) -> PlotDimension {
        let label = |strategy: usize| self.strategies()[strategy].label().to_owned();
        PlotDimension::named("strategy", strategies.into_iter().map(label).collect())
    }
}

impl CampaignRun<'_> {
    pub(super) fn cost_bars(&self, name: &str) -> Plot {
        let fates = &self.featured.outcome.fates;
        let cost = |strategy: usize| fates[strategy].total_cost().unwrap_or(f64::INFINITY);
        let mut cheapest_first: Vec<usize> = (0..fates.len()).collect();
        cheapest_first.retain(|&strategy| cost(strategy).is_finite());
        cheapest_first.sort_by(|&a, &b| cost(a).total_cmp(&cost(b)));

        let mut labels = Vec::new();
        let mut cells = Vec::new();
        for (figure, label) in [
            (Figure::TotalCost, "total cost, with the waiting"),
            (Figure::EventualCost, "possibilities alone"),
        ] {
            labels.push(label.to_owned());
            for &strategy in &cheapest_first {
                let fate = &fates[strategy];
                cells.push(Point::known(fate.exact(figure), fate.estimate(figure)));
            }
        }

        let measure = Measure {
            key: "possibilities".to_owned(),
            title: "cost to the party, in possibilities".to_owned(),
            ..Measure::of(Figure::TotalCost)
        };
        let mut plot = Plot::new(
            name,
            "What each strategy costs over the campaign",
            PlotStyle::Bars,
            measure,
            self.study.strategy_dimension(cheapest_first),
            PlotDimension::named("cost", labels),
        );
        plot.cells = cells;
        plot.with_note(self.study.introduce(self.featured.setup))
            .with_note("A skill still missing at the end counts at its self-taught price.")
    }

    pub(super) fn timeline_heatmap(&self, name: &str) -> Plot {
        let party = self.featured.case.party();
        let campaign = party.campaign;
        let all_wants = party.want_ids().count();
        let shown_wants = words::how_many_shown(all_wants, MOST_WANTS);
        let wants: Vec<WantId> = party.want_ids().take(shown_wants).collect();
        let shown_adventures = words::how_many_shown(party.adventures(), MOST_ADVENTURES);
        let adventures = evenly_spaced(party.adventures(), shown_adventures);

        let label = |&id: &WantId| {
            let skill = &campaign.skills[party.want(id).skill].label;
            format!("{}: {skill}", campaign.party[id.member].label)
        };
        let numbers = adventures
            .iter()
            .map(|&adventure| party.campaign.adventure_number(adventure) as f64);
        let measure = Measure {
            title: "chance of having the skill in that adventure".to_owned(),
            ..Measure::of(Figure::KnownRate)
        };
        let mut plot = Plot::new(
            name,
            "Who has which skill by which adventure",
            PlotStyle::Heatmap,
            measure,
            PlotDimension::numbers("adventure", "adventure", numbers.collect()),
            PlotDimension::named("character_and_skill", wants.iter().map(label).collect()),
        );

        plot.panels = self.study.strategy_dimension(self.featured_strategies());
        for strategy in self.featured_strategies() {
            let fate = &self.featured.outcome.fates[strategy];
            for &id in &wants {
                for &adventure in &adventures {
                    plot.cells.push(Point::known(
                        fate.exact_known_rate(id, adventure),
                        fate.simulated_known_rate(id, adventure),
                    ));
                }
            }
        }

        plot = plot.with_note(self.study.introduce(self.featured.setup));
        if !self.featured.outcome.is_exact() {
            plot = plot.with_note("100% is every trial, which is no certainty.");
        }
        if wants.len() < all_wants || adventures.len() < party.adventures() {
            plot = plot.with_note(format!(
                "Shows {} of the {} and {} of the {}; the timeline's CSV has them all.",
                wants.len(),
                plural(all_wants, "wanted skill"),
                adventures.len(),
                plural(party.adventures(), "adventure")
            ));
        }
        plot
    }
}
