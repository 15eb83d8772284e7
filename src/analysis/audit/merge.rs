//! Adding the sums of later setups to those of earlier ones.

use std::collections::BTreeMap;

use crate::frames::mean::Mean;

pub trait Merge {
    fn merge(&mut self, later: Self);
}

/// Merges a struct field by field. A field left out does not compile.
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

impl<T: Merge, const N: usize> Merge for [T; N] {
    fn merge(&mut self, later: Self) {
        self.iter_mut()
            .zip(later)
            .for_each(|(own, later)| own.merge(later));
    }
}

impl<K: Ord, T: Merge + Default> Merge for BTreeMap<K, T> {
    fn merge(&mut self, later: Self) {
        later
            .into_iter()
            .for_each(|(key, later)| self.entry(key).or_default().merge(later));
    }
}
