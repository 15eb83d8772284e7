//! The setups that both sides of a comparison have in one study.

use super::Sides;
use crate::error::Result;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::scenario::field::{Case, Field};
use crate::scenario::study::Study;
use crate::scenario::sweepable::Sweepable;

pub struct PairedStudy<'a, K = StudyKind> {
    /// A's study, cut down to the setups that B has too. Pairs go by its numbers, names and weights.
    pub shared: Study<K>,
    pub study_b: Study<K>,
    pub rules: Sides<&'a Rules>,
    /// None if B numbers its setups as the `shared` study does.
    pub(super) numbering_b: Option<Numbering>,
    /// The keys whose values differ within some pair.
    pub differing: Vec<Field>,
}

/// How B numbers the shared setups. A setup's number is a sum with a term for each axis.
#[derive(Default)]
pub(super) struct Numbering {
    /// The terms of the axes that only B has, on each of which one position is shared.
    pub fixed_terms: usize,
    /// By the shared study's axis, and then by the position on it.
    pub terms: Vec<Vec<usize>>,
}

impl<'a, K: Sweepable> PairedStudy<'a, K> {
    pub(super) fn with_itself(study: &Study<K>, rules: Sides<&'a Rules>) -> Self
    where
        K: Clone,
    {
        Self {
            shared: study.clone(),
            study_b: study.clone(),
            rules,
            numbering_b: None,
            differing: Vec::new(),
        }
    }

    /// What B has for the shared setup with this number.
    pub fn case_b(&self, setup: usize) -> Result<Case<'a, K::Setup>> {
        let Some(numbering) = &self.numbering_b else {
            return self.study_b.case(setup, self.rules.b);
        };
        let mut number = numbering.fixed_terms;
        for (axis, terms) in numbering.terms.iter().enumerate() {
            number += terms[self.shared.position(setup, axis)];
        }
        self.study_b.case(number, self.rules.b)
    }
}
