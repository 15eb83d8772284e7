//! Numbers, lengths and lists as people say them.

mod counts;
mod lists;
mod numbers;
mod shell;
mod text;

pub use counts::*;
pub use lists::*;
pub use numbers::*;
pub use shell::*;
pub use text::*;
