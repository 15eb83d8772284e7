//! The two sides of a comparison, A and B: which setup of one goes with which of the other.
//!
//! Under two sets of rules, each setup goes with itself.

mod paired_study;

use super::Scenario;
use super::campaign::CampaignKind;
use crate::rules::Rules;
pub use paired_study::PairedStudy;

/// One thing for each side of a comparison.
#[derive(Debug, Clone, Copy)]
pub struct Sides<T> {
    pub a: T,
    pub b: T,
}

impl<T> Sides<T> {
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Sides<U> {
        Sides {
            a: change(self.a),
            b: change(self.b),
        }
    }
}

/// All that a comparison plays.
pub struct Pairing<'a> {
    pub studies: Vec<PairedStudy<'a>>,
    pub campaigns: Vec<PairedStudy<'a, CampaignKind>>,
}

impl<'a> Pairing<'a> {
    pub fn under_two_rules(scenario: &Scenario, rules: Sides<&'a Rules>) -> Self {
        let studies = scenario.studies.iter();
        let campaigns = scenario.campaigns.iter();
        Self {
            studies: studies
                .map(|study| PairedStudy::with_itself(study, rules))
                .collect(),
            campaigns: campaigns
                .map(|study| PairedStudy::with_itself(study, rules))
                .collect(),
        }
    }
}
