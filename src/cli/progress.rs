//! Progress on standard error.

use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Where there is no terminal, a search reports in a line this often.
const LOG_EVERY: Duration = Duration::from_secs(5);

/// A bar that shows only on a terminal, and goes when it is dropped.
pub fn bar(doing: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length)
        .with_style(style)
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}

/// Follows a search through its stages, each of which tells of one more of its parts done.
pub fn search() -> impl Fn(&str, u64, u64) + Sync {
    let (bar, logged) = (bar("", 1), Mutex::new(Instant::now()));
    let is_logged = !std::io::stderr().is_terminal();
    move |stage, done, parts| {
        let Ok(mut logged) = logged.lock() else { return };
        if bar.message() != stage || bar.length() != Some(parts) {
            bar.reset();
            bar.set_length(parts);
            bar.set_message(stage.to_owned());
        }
        bar.set_position(done);
        if is_logged && logged.elapsed() >= LOG_EVERY {
            *logged = Instant::now();
            let _ = writeln!(std::io::stderr(), "{stage}: {}%", done * 100 / parts.max(1));
        }
    }
}
