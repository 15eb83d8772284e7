//! The setups that both sides of a comparison have in one study.

use super::Sides;
use crate::error::Result;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::scenario::field::Case;
use crate::scenario::study::Study;
use crate::scenario::sweepable::Sweepable;

pub struct PairedStudy<'a, K = StudyKind> {
    /// A's study, cut down to the setups that B has too. Pairs go by its numbers, names and weights.
    pub shared: Study<K>,
    pub study_b: Study<K>,
    pub rules: Sides<&'a Rules>,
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
        }
    }

    /// What B has for the shared setup with this number.
    pub fn case_b(&self, setup: usize) -> Result<Case<'a, K::Setup>> {
        self.study_b.case(setup, self.rules.b)
    }
}
