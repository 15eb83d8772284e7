//! A campaign's costs by strategy, and who has which skill by which adventure.

use crate::analysis::campaign::tournament::Tournament;
use crate::campaign::party::WantId;
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, Point, Style};
use crate::frames::means::evenly_spaced;
use crate::learning::figure::Figure;
use crate::scenario::campaign::CampaignSweep;
use crate::words;

const MOST_WANTS: usize = 24;
const MOST_ADVENTURES: usize = 20;

impl CampaignSweep {
    pub(super) fn strategy_dimension(
        &self,
        strategies: impl IntoIterator<Item = usize>,
    ) -> PlotDimension {
        PlotDimension::named(
            "strategy",
            strategies
                .into_iter()
                .map(|own| self.strategies[own].label().to_owned())
                .collect(),
        )
    }

    /// For what shows only one setup.
    pub(super) fn introduce(&self, setup: usize) -> String {
        let of = if self.setups() > 1 {
            format!(", one of its {}", words::plural(self.setups(), "setup"))
        } else {
            String::new()
        };
        format!(
            "Campaign {}{of}: {}.",
            words::quoted(self.name()),
            self.conditions(setup)
        )
    }
}

impl Tournament<'_> {
    pub(super) fn costs(&self, name: &str) -> Plot {
        let fates = &self.featured.outcome.fates;
        let mut order: Vec<usize> = (0..fates.len())
            .filter(|&own| fates[own].total_cost().is_some())
            .collect();
        order.sort_by(|&a, &b| {
            fates[a]
                .total_cost()
                .partial_cmp(&fates[b].total_cost())
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        let figures = [Figure::TotalCost, Figure::EventualCost];
        let point = |figure, own: usize| {
            Point::known(fates[own].exact(figure), fates[own].estimate(figure))
        };
        let series = PlotDimension::named(
            "cost",
            ["total cost, with the waiting", "possibilities alone"]
                .map(str::to_owned)
                .into(),
        );
        let measure = Measure {
            key: "possibilities".to_owned(),
            title: "expected cost to the party, in possibilities".to_owned(),
            ..Measure::of(Figure::TotalCost)
        };
        let plot = Plot::new(
            name,
            "What each strategy costs over the campaign",
            Style::Bars,
            measure,
            self.sweep.strategy_dimension(order.iter().copied()),
            series,
        );
        let cells = figures
            .into_iter()
            .flat_map(|figure| order.iter().map(move |&own| point(figure, own)))
            .collect();
        Plot { cells, ..plot }
            .note(self.sweep.introduce(self.featured.setup))
            .note("A skill still missing at the end counts at its self-taught price.")
    }

    pub(super) fn timeline(&self, name: &str) -> Plot {
        let (party, campaign, strategies) = (
            self.featured.case.party(),
            &self.featured.case.campaign,
            self.shown_strategies(),
        );
        let all: Vec<(usize, usize)> = party
            .wants
            .iter()
            .enumerate()
            .flat_map(|(member, wants)| (0..wants.len()).map(move |want| (member, want)))
            .collect();
        let (wants, adventures) = (
            &all[..all.len().min(MOST_WANTS)],
            evenly_spaced(party.adventures(), MOST_ADVENTURES),
        );
        let labels = wants.iter().map(|&(member, want)| {
            format!(
                "{}: {}",
                campaign.party[member].label,
                campaign.skills[party.wants[member][want].skill].label
            )
        });
        let x = PlotDimension::numbers(
            "adventure",
            "adventure",
            adventures.iter().map(|&own| own as f64 + 1.0).collect(),
        );
        let measure = Measure {
            title: "chance of having the skill in that adventure".to_owned(),
            ..Measure::of(Figure::KnownRate)
        };
        let mut plot = Plot::new(
            name,
            "Who has which skill by which adventure",
            Style::Heatmap,
            measure,
            x,
            PlotDimension::named("character_and_skill", labels.collect()),
        )
        .note(self.sweep.introduce(self.featured.setup));
        for (&strategy, &(member, want)) in strategies
            .iter()
            .flat_map(|strategy| wants.iter().map(move |want| (strategy, want)))
        {
            let chances = adventures.iter().map(|&adventure| {
                let fate = &self.featured.outcome.fates[strategy];
                let id = WantId { member, want };
                (
                    fate.simulated_known_rate(id, adventure),
                    fate.exact_known_rate(id, adventure),
                )
            });
            plot.cells
                .extend(chances.map(|(simulated, exact)| Point::known(exact, simulated)));
        }
        plot.notes.extend(
            (!self.featured.outcome.is_exact())
                .then(|| "100% is every trial, which is no certainty.".to_owned()),
        );
        plot.panels = self.sweep.strategy_dimension(strategies);
        if wants.len() < all.len() || adventures.len() < party.adventures() {
            plot.notes.push(format!(
                "Shows {} of the {} and {} of the {}; the timeline's CSV has them all.",
                wants.len(),
                words::plural(all.len(), "wanted skill"),
                adventures.len(),
                words::plural(party.adventures(), "adventure")
            ));
        }
        plot
    }
}
