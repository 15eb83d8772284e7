//! Numbers, lengths and lists as people say them.

mod audience;
mod counts;
mod lists;
mod numbers;
mod shell;
mod text;

pub use audience::Audience;
pub use counts::*;
pub use lists::*;
pub use numbers::*;
pub use shell::*;
pub use text::*;
