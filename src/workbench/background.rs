//! Work on threads of its own, and how far it has come.

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::render::meter::Meter;

/// As much as a command has on a main thread.
const STACK_BYTES: usize = 8 << 20;

/// Each piece of `work` has a pool to itself, so that none queues behind another.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new()
        .stack_size(STACK_BYTES)
        .build()
        .map_err(|cause| Error::failure(format!("cannot start the job: {cause}")))?;
    // The pool's threads outlive this handle, until the work ends.
    pool.spawn(work);
    Ok(())
}

/// What the page shows of work that goes on.
pub fn working(meter: &Meter) -> Value {
    json!({
        "state": "working",
        "doing": meter.doing(),
        "share": meter.share(),
        "left": meter.time_left().or(meter.count_so_far()),
    })
}
