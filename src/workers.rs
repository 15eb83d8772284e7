//! Large pieces of work, shared among rayon's workers.
//!
//! Each parallel iterator compiles its own copy of rayon's machinery, and together they were an
//! eighth of the build. These share one. Loops over single setups or dice use rayon directly.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// What `work` makes of each item, in their order.
pub fn map<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let Ok(done) = try_map(items, |item| Ok::<_, Infallible>(work(item)));
    done
}

/// The same, or the error of the first item that has one. Items after that may be left out.
pub fn try_map<T: Send, U: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<U, E> + Sync,
) -> Result<Vec<U>, E> {
    let mut slots = Vec::new();
    for item in items {
        slots.push(Mutex::new((Some(item), None)));
    }
    until_failure(slots.len(), &|index| {
        let (item, result) = &mut *slots[index].lock().unwrap_or_else(PoisonError::into_inner);
        *result = item.take().map(&work);
        matches!(result, Some(Ok(_)))
    });
    let mut done = Vec::with_capacity(slots.len());
    for slot in slots {
        if let (_, Some(result)) = slot.into_inner().unwrap_or_else(PoisonError::into_inner) {
            done.push(result?);
        }
    }
    Ok(done)
}

fn until_failure(count: usize, succeeds: &(dyn Fn(usize) -> bool + Sync)) {
    let failed = AtomicUsize::new(count);
    (0..count)
        .into_par_iter()
        .with_max_len(1)
        .for_each(|index| {
            if index < failed.load(Ordering::Relaxed) && !succeeds(index) {
                failed.fetch_min(index, Ordering::Relaxed);
            }
        });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_the_first_error_is_given() {
        assert_eq!(
            map(0..500, |item| 2 * item),
            Vec::from_iter((0..1000).step_by(2))
        );
        let fails = |item| if item < 240 { Ok(item) } else { Err(item) };
        assert_eq!(try_map(0..500, fails), Err(240));
    }
}
