//! The `tutelage` program.

fn main() -> std::process::ExitCode {
    tutelage::command_line()
}
