//! Started from Windows' file manager, by a double click or by a file dropped on it, the program
//! opens the workbench. Its window closes when it ends.

use std::ffi::OsString;
use std::path::PathBuf;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// The files that were dropped, which are none after a double click. None if it was started another way.
pub fn dropped_files() -> Option<Vec<PathBuf>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    // Anything else is a command, from a shortcut.
    let are_files = arguments
        .iter()
        .all(|path| path.is_absolute() && path.exists());
    (are_files && parent_name()?.eq_ignore_ascii_case("explorer.exe")).then_some(arguments)
}

fn parent_name() -> Option<OsString> {
    let mut system = System::new();
    let look_up = |system: &mut System, process: Pid| {
        let only = ProcessesToUpdate::Some(&[process]);
        system.refresh_processes_specifics(only, false, ProcessRefreshKind::nothing());
    };
    let this = sysinfo::get_current_pid().ok()?;
    look_up(&mut system, this);
    let parent = system.process(this)?.parent()?;
    look_up(&mut system, parent);
    Some(system.process(parent)?.name().to_owned())
}
