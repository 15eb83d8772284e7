//! Look-ahead for a party that is too large to solve.

mod future;
mod outlook;
mod table;
