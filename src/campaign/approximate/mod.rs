//! Look-ahead for a party that is too large to solve.

mod changes;
mod closing;
mod fellows;
mod forecast;
mod future;
mod outlook;
mod plan;
mod search;
mod table;
