//! Ending cleanly when told to. Without this, only a hidden folder is left behind, which the next run clears.

use crate::render::staging;

/// The program then ends by the signal itself, so that a shell's loop stops too.
#[cfg(unix)]
pub fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let wanted = [SIGINT, SIGTERM]
        .into_iter()
        .chain((!is_under_nohup()).then_some(SIGHUP));
    let (ready, started) = std::sync::mpsc::channel::<()>();
    let _ = std::thread::Builder::new().spawn(move || {
        let signals = signal_hook::iterator::Signals::new(wanted);
        drop(ready);
        if let Some((signal, _signals)) = signals
            .ok()
            .and_then(|mut signals| Some((signals.forever().next()?, signals)))
        {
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
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.map_or_else(
        || !std::io::stderr().is_terminal(),
        |signals| signals & 1 == 1,
    )
}

#[cfg(not(unix))]
pub fn watch() {
    let _ = ctrlc::set_handler(|| staging::abandon(|| std::process::exit(130)));
}
