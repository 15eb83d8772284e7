//! Started from Windows' file manager, the program has no arguments, and a window that closes when it ends.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

pub fn was_double_clicked() -> bool {
    let parent = || {
        let (mut system, own) = (System::new(), sysinfo::get_current_pid().ok()?);
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[own]),
            false,
            ProcessRefreshKind::nothing(),
        );
        let parent = system.process(own)?.parent()?;
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[parent]),
            false,
            ProcessRefreshKind::nothing(),
        );
        Some(system.process(parent)?.name().to_owned())
    };
    std::env::args_os().len() == 1
        && parent().is_some_and(|name| name.eq_ignore_ascii_case("explorer.exe"))
}
