//! Adds the sums of a later batch of setups to those of the earlier ones.

use std::collections::BTreeMap;

use crate::frames::mean::Mean;

/// Sums over some setups, to which those over other setups can be added.
pub trait Merge {
    fn merge(&mut self, later: Self);
}

/// Implements [`Merge`] for a struct by merging each field. A field left out does not compile.
macro_rules! merge_by_fields {
    ($type:ty: $($field:ident),*) => {
        impl $crate::analysis::audit::merge::Merge for $type {
            fn merge(&mut self, later: Self) {
                let Self { $($field),* } = later;
                $($crate::analysis::audit::merge::Merge::merge(&mut self.$field, $field);)*
            }
        }
    };
}
pub(super) use merge_by_fields;

impl Merge for usize {
    fn merge(&mut self, later: Self) {
        *self += later;
    }
}

impl Merge for Mean {
    fn merge(&mut self, later: Self) {
        Mean::merge(self, later);
    }
}

impl<K: Ord, T: Merge + Default> Merge for BTreeMap<K, T> {
    fn merge(&mut self, later: Self) {
        for (key, sums) in later {
            self.entry(key).or_default().merge(sums);
        }
    }
}
