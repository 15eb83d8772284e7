//! The two sides of a comparison, A and B: which setup of one goes with which of the other.
//!
//! Under two sets of rules, each setup goes with itself. Of two scenarios, studies go together by
//! their names, setups by their labels and swept keys (`grids.rs`), and a campaign's cast by its
//! labels (`casts.rs`). Whatever else differs between two that go together is what is compared.

mod casts;
mod differences;
mod grids;
mod paired_study;

use super::Scenario;
use super::campaign::CampaignKind;
use super::study::Study;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::input::name;
use crate::rules::Rules;
pub use differences::{Differences, KeyChange, Part};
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

    /// Each with its letter.
    pub fn named(self) -> [(&'static str, T); 2] {
        [("A", self.a), ("B", self.b)]
    }
}

/// All that a comparison plays.
pub struct Pairing<'a> {
    pub studies: Vec<PairedStudy<'a>>,
    pub campaigns: Vec<PairedStudy<'a, CampaignKind>>,
    /// None where one scenario serves both sides.
    pub differences: Option<Differences>,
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
            differences: None,
        }
    }

    pub fn of_scenarios(scenarios: Sides<&'a Scenario>, progress: &dyn Progress) -> Result<Self> {
        let rules = scenarios.map(|scenario| &scenario.rules);
        let mut differences = Differences::default();

        let mut studies = Vec::new();
        let lists = scenarios.map(|scenario| &scenario.studies[..]);
        for namesakes in by_name(lists, |study| study.kind, &mut differences) {
            studies.extend(grids::pair(namesakes, rules, &mut differences, progress)?);
        }

        let mut campaigns = Vec::new();
        let lists = scenarios.map(|scenario| &scenario.campaigns[..]);
        for namesakes in by_name(lists, |_| (), &mut differences) {
            if let Some(mut paired) = grids::pair(namesakes, rules, &mut differences, progress)? {
                casts::pair(&mut paired, &mut differences);
                campaigns.push(paired);
            }
        }
        Ok(Self {
            studies,
            campaigns,
            differences: Some(differences),
        })
    }
}

/// The studies that have one name and one `kind` on both sides. The others go to the `differences`.
fn by_name<'a, K, Kind: PartialEq>(
    lists: Sides<&'a [Study<K>]>,
    kind: impl Fn(&Study<K>) -> Kind,
    differences: &mut Differences,
) -> Vec<Sides<&'a Study<K>>> {
    let namesake = |study: &Study<K>, others: &'a [Study<K>]| {
        let name = name::normal(&study.name);
        others
            .iter()
            .find(|other| name::normal(&other.name) == name && kind(other) == kind(study))
    };
    let mut pairs = Vec::new();
    for a in lists.a {
        match namesake(a, lists.b) {
            Some(b) => pairs.push(Sides { a, b }),
            None => differences.only_a.push(Part::study(&a.name)),
        }
    }
    for b in lists.b {
        if namesake(b, lists.a).is_none() {
            differences.only_b.push(Part::study(&b.name));
        }
    }
    pairs
}
