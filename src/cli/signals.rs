//! Ending cleanly when told to. Without this, only a hidden folder is left behind, which the next run clears.

use crate::render::staging;

/// The program then ends by the signal itself, so that a shell's loop stops too.
#[cfg(unix)]
pub fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut wanted = vec![SIGINT, SIGTERM];
    if !is_under_nohup() {
        wanted.push(SIGHUP);
    }
    // The thread itself asks for the signals. Were they caught with no thread to act, Ctrl-C would do nothing.
    let (ready, started) = std::sync::mpsc::channel::<()>();
    let _ = std::thread::Builder::new().spawn(move || {
        let signals = signal_hook::iterator::Signals::new(wanted);
        drop(ready);
        let Ok(mut signals) = signals else {
            return;
        };
        if let Some(signal) = signals.forever().next() {
            staging::abandon(|| drop(signal_hook::low_level::emulate_default_handler(signal)));
        }
    });
    let _ = started.recv();
}

/// Only Linux tells which signals are ignored. Elsewhere, nohup shows by taking the terminal away.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        // SIGHUP is signal 1, the lowest bit.
        Some(ignored) => ignored & 1 == 1,
        None => !std::io::stderr().is_terminal(),
    }
}

#[cfg(not(unix))]
pub fn watch() {
    let _ = ctrlc::set_handler(|| staging::abandon(|| std::process::exit(130)));
}
