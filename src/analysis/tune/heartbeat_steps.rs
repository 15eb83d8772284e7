//! What a tuning's pieces of work count as, in the steps of a
//! [`Heartbeat`](crate::engine::heartbeat::Heartbeat).

/// What to count for solving one setup. It is generous, since a plan is far slower than a check.
pub const STEPS_IN_A_SOLUTION: usize = 2_000;
/// What to count for an item that is allocated or hashed.
pub const STEPS_IN_AN_ITEM: usize = 100;
