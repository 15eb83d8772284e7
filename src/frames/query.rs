//! Runs Polars' lazy queries on no more threads than the command may use.
//!
//! Polars has a pool of its own, with a thread for each core. Only an environment variable can
//! make it smaller, and a running program cannot set one without unsafe code. But a thread can opt
//! out of that pool, and then does all of a query's work itself. So where `--threads` allows fewer
//! threads than the pool has, a query runs on one such thread while its caller waits.

use std::{panic, thread};

use polars::prelude::{DataFrame, LazyFrame};
use polars_async::executor::ALLOW_RAYON_THREADS;
use polars_core::runtime::{RAYON as POLARS_POOL, THREAD_POOL};

use super::column::failed;
use crate::error::{Error, Result};

/// Runs a query, and returns its rows.
pub fn collect(query: LazyFrame) -> Result<DataFrame> {
    within_thread_limit(|| query.collect())?.map_err(failed)
}

fn within_thread_limit<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    if THREAD_POOL.current_num_threads() <= rayon::current_num_threads() {
        // Entering the pool once saves a wait for it at each step of the query.
        return Ok(POLARS_POOL.install(work));
    }
    // The caller cannot opt out itself: Polars refuses a thread that is in another rayon pool.
    let work_alone = || {
        ALLOW_RAYON_THREADS.set(false);
        POLARS_POOL.install(work)
    };
    thread::scope(|scope| {
        let worker = thread::Builder::new()
            .spawn_scoped(scope, work_alone)
            .map_err(|cause| Error::failure(format!("cannot start a thread: {cause}")))?;
        Ok(worker
            .join()
            .unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polars_uses_no_more_threads_than_its_caller_may() {
        for allowed in [1, 2, 3] {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(allowed)
                .build()
                .unwrap();
            let used = pool.install(|| within_thread_limit(|| POLARS_POOL.current_num_threads()));
            assert!(used.unwrap() <= allowed);
        }
    }
}
