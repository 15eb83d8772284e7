//! A few figures of campaigns, on the same luck, and intervals for weighted sums of them.
//!
//! A *term* is one setup's figure under one strategy, or under the best of several. Which is best
//! is itself known only from the trials, and simply taking the one that looks cheapest would
//! flatter it. So every strategy that is not known to cost more than another stays a *candidate*,
//! and a sum's interval spans those that it has with each choice of candidates. The true best is
//! a fixed one of them, whose own interval is fair. So the span can miss only if that interval
//! misses, or if the true best was wrongly ruled out, and each of the two gets half of the 5%.

use std::ops::Range;

use crate::campaign::joint::{JointSample, PartyFigure, Weighted};
use crate::campaign::party::Party;
use crate::engine::interval::{self, Estimate};
use crate::engine::progress::Progress;
use crate::engine::tolerance;
use crate::error::Result;
use crate::input::form::Value;
use crate::learning::figure::Figure;
use crate::rules::Rules;
use crate::scenario::campaign::{CampaignCase, CampaignStudy};
use crate::scenario::field::Field;

/// One setup of a campaign. It is built anew when it is played, since there may be thousands.
#[derive(Clone, Copy)]
pub struct SetupRef<'a> {
    pub study: &'a CampaignStudy,
    pub number: usize,
    /// On top of its own values.
    pub changes: &'a [(Field, Value)],
    pub rules: &'a Rules,
}

#[derive(Clone)]
pub enum Term<'a> {
    Exact(f64),
    /// The `figure` under whichever of the `strategies` has the least total cost, and the first of
    /// equals. At least one of them can be played.
    Simulated {
        setup: SetupRef<'a>,
        strategies: Vec<usize>,
        figure: Figure,
    },
}

/// The trials that are to be played.
#[derive(Clone, Copy)]
pub struct TrialPlan {
    pub seed: u64,
    pub most_trials: u64,
}

/// The normal quantiles at which a whole set of intervals holds together.
#[derive(Clone, Copy)]
pub struct Quantiles {
    for_sums: f64,
    for_choices: f64,
}

/// Some terms, with their trials so far.
pub struct PairedTerms<'a> {
    terms: Vec<Term<'a>>,
    /// By term, and then by its strategy: where the `sample` has its figures.
    rivals: Vec<Vec<Rival>>,
    sample: JointSample,
    /// How many trials have been asked for.
    played_up_to: u64,
}

#[derive(Clone, Copy)]
struct Rival {
    /// Its position among the campaign's strategies.
    strategy: usize,
    figure: usize,
    total_cost: usize,
}

impl<'a> SetupRef<'a> {
    pub fn case(self) -> Result<CampaignCase<'a>> {
        self.study.case_with(self.number, self.rules, self.changes)
    }
}

impl Term<'_> {
    pub fn exact(&self) -> Option<f64> {
        match self {
            Self::Exact(value) => Some(*value),
            Self::Simulated { .. } => None,
        }
    }

    pub fn plays_look_ahead(&self) -> bool {
        let Self::Simulated {
            setup, strategies, ..
        } = self
        else {
            return false;
        };
        strategies
            .iter()
            .any(|&strategy| setup.study.strategies()[strategy].habit().is_none())
    }

    /// How many others could wrongly be found cheaper than its best strategy.
    fn other_strategies(&self) -> usize {
        match self {
            Self::Exact(_) => 0,
            Self::Simulated { strategies, .. } => strategies.len() - 1,
        }
    }
}

impl Quantiles {
    /// For so many `sums` of the terms in these `groups`, each of which is looked at so many times.
    pub fn new(groups: &[PairedTerms<'_>], sums: usize, looks: usize) -> Self {
        let terms = groups.iter().flat_map(|group| &group.terms);
        let choices: usize = terms.map(Term::other_strategies).sum();
        let halves = if choices > 0 { 2 } else { 1 };
        Self {
            for_sums: interval::quantile_for(halves * looks * sums),
            // A choice can go wrong on only one side, which makes up for its half.
            for_choices: interval::quantile_for(looks * choices),
        }
    }
}

impl<'a> PairedTerms<'a> {
    pub fn new(terms: Vec<Term<'a>>) -> Self {
        Self {
            rivals: Vec::new(),
            terms,
            sample: JointSample::default(),
            played_up_to: 0,
        }
    }

    pub fn terms(&self) -> &[Term<'a>] {
        &self.terms
    }

    /// Those that were played. With look-ahead they are fewer than were asked for.
    pub fn trials(&self) -> u64 {
        self.sample.trials()
    }

    /// Plays on until there are so many `trials`. The `progress` only gets to stop it.
    pub fn play_up_to(
        &mut self,
        trials: u64,
        plan: TrialPlan,
        progress: &dyn Progress,
    ) -> Result<()> {
        let numbers: Range<u64> = self.played_up_to..trials;
        self.played_up_to = trials;

        // Terms that are about the same setup share its party, and so its play.
        let mut cases: Vec<CampaignCase<'a>> = Vec::new();
        let mut case_of_term = Vec::new();
        for term in &self.terms {
            let mut position = 0;
            if let Term::Simulated { setup, .. } = term {
                let case = setup.case()?;
                position = cases
                    .iter()
                    .position(|known| known.is_same_as(&case))
                    .unwrap_or(cases.len());
                if position == cases.len() {
                    cases.push(case);
                }
            }
            case_of_term.push(position);
        }
        let parties: Vec<Party<'_>> = cases.iter().map(CampaignCase::party).collect();

        let mut figures = Vec::new();
        self.rivals = vec![Vec::new(); self.terms.len()];
        for (position, term) in self.terms.iter().enumerate() {
            let Term::Simulated {
                setup,
                strategies,
                figure,
            } = term
            else {
                continue;
            };
            for &strategy in strategies {
                let mut add = |figure: Figure| {
                    let party = &parties[case_of_term[position]];
                    let strategy = &setup.study.strategies()[strategy];
                    figures.push(PartyFigure {
                        party,
                        strategy,
                        figure,
                    });
                    figures.len() - 1
                };
                self.rivals[position].push(Rival {
                    strategy,
                    figure: add(*figure),
                    total_cost: add(Figure::TotalCost),
                });
            }
        }
        let heartbeat = |_| progress.advance(0);
        self.sample
            .play(&figures, numbers, plan.most_trials, plan.seed, &heartbeat);
        for rivals in &mut self.rivals {
            rivals.retain(|rival| self.sample.mean(rival.figure).is_some());
        }
        Ok(())
    }

    /// The position, among a term's strategies that can be played, of the one that looks cheapest.
    pub fn cheapest(&self, term: usize) -> Option<usize> {
        let costs = self.rivals[term]
            .iter()
            .filter_map(|rival| self.sample.mean(rival.total_cost));
        first_least(costs)
    }

    /// One term's figure, under the strategy that looks cheapest.
    pub fn value(&self, term: usize) -> f64 {
        let simulated = || {
            self.sample
                .mean(self.rivals[term][self.cheapest(term)?].figure)
        };
        self.terms[term]
            .exact()
            .or_else(simulated)
            .unwrap_or(f64::NAN)
    }

    /// The sum of the terms, each times its weight. Some trials must have been played.
    pub fn estimate(&self, weights: &[f64], quantiles: Quantiles) -> Estimate {
        let mut value = 0.0;
        let mut exact_part = 0.0;
        let mut choices: Vec<Vec<Weighted>> = vec![Vec::new()];
        for (term, &weight) in weights.iter().enumerate() {
            if weight == 0.0 {
                continue;
            }
            value += weight * self.value(term);
            if let Some(exact) = self.terms[term].exact() {
                exact_part += weight * exact;
                continue;
            }
            let candidates = self.candidates(term, quantiles.for_choices);
            for choice in std::mem::take(&mut choices) {
                for &Rival { figure, .. } in &candidates {
                    choices.push([&choice[..], &[Weighted { figure, weight }]].concat());
                }
            }
        }
        let mut span = Estimate::fixed(value);
        for choice in choices {
            let estimate = self.sample.estimate(&choice, quantiles.for_sums);
            span.low = span.low.min(exact_part + estimate.low);
            span.high = span.high.max(exact_part + estimate.high);
        }
        span
    }

    /// The strategies that are not known to cost more than another, the cheapest first. There are none
    /// for an exact term.
    pub fn may_be_best(&self, term: usize, quantiles: Quantiles) -> Vec<usize> {
        let mut candidates = self.candidates(term, quantiles.for_choices);
        let cost = |rival: &Rival| self.sample.mean(rival.total_cost).unwrap_or(f64::INFINITY);
        candidates.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        candidates.iter().map(|rival| rival.strategy).collect()
    }

    /// Those of a term's strategies that may be its best.
    fn candidates(&self, term: usize, z: f64) -> Vec<Rival> {
        let rivals = &self.rivals[term];
        let is_dearer = |rival: &Rival, other: &Rival| {
            let gap = [
                Weighted {
                    figure: rival.total_cost,
                    weight: 1.0,
                },
                Weighted {
                    figure: other.total_cost,
                    weight: -1.0,
                },
            ];
            self.sample.estimate(&gap, z).low > 0.0
        };
        let may_be_best = |rival: &&Rival| !rivals.iter().any(|other| is_dearer(rival, other));
        rivals.iter().filter(may_be_best).copied().collect()
    }
}

/// The position of the least of some `costs`. Of those that are equal but for rounding, the first.
pub fn first_least(mut costs: impl Iterator<Item = f64> + Clone) -> Option<usize> {
    let least = costs.clone().reduce(f64::min)?;
    costs.position(|cost| tolerance::equal(cost, least))
}
