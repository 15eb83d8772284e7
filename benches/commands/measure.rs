//! Running the program, with its time and its peak memory.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub struct Measured {
    pub seconds: f64,
    /// The peak resident memory, where the system tells it.
    pub mebibytes: f64,
    pub status: Option<i32>,
}

fn peak_mebibytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .trim()
            .strip_suffix(" kB")?
            .parse()
            .ok()
    })?;
    Some(kibibytes / 1024.0)
}

pub fn program() -> String {
    std::env::var("TUTELAGE").unwrap_or(env!("CARGO_BIN_EXE_tutelage").into())
}

pub fn once(scenario: &str, arguments: &str) -> Measured {
    once_by(&program(), scenario, arguments)
}

/// Runs a command in a new folder, with the scenario in `s.toml`.
pub fn once_by(program: &str, scenario: &str, arguments: &str) -> Measured {
    let folder = TempDir::new().expect("a folder to work in");
    std::fs::write(folder.path().join("s.toml"), scenario).expect("room for the scenario");
    let mut command = Command::new(program);
    command
        .args(arguments.split(' '))
        .current_dir(&folder)
        .stdout(Stdio::null());
    let start = Instant::now();
    let mut mebibytes = f64::NAN;
    let mut child = command.spawn().expect("the program starts");
    while child.try_wait().expect("the program ends").is_none() {
        mebibytes = peak_mebibytes(child.id()).unwrap_or(mebibytes);
        std::thread::sleep(
            (start.elapsed() / 200).clamp(Duration::from_micros(200), Duration::from_millis(10)),
        );
    }
    let status = child.wait().expect("the program ended").code();
    assert!(
        status == Some(0) || status == Some(1) && arguments.starts_with("tune"),
        "tutelage {arguments} failed"
    );
    Measured {
        seconds: start.elapsed().as_secs_f64(),
        mebibytes,
        status,
    }
}

pub fn best_of_three(scenario: &str, arguments: &str) -> f64 {
    (0..3)
        .map(|_| once(scenario, arguments).seconds)
        .fold(f64::INFINITY, f64::min)
}
