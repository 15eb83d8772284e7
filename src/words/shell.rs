//! Commands that a user can paste into a shell.

/// A command of this program with these arguments, each quoted if it needs to be.
pub fn command(arguments: impl IntoIterator<Item = String>) -> String {
    let mut command = "tutelage".to_owned();
    for argument in arguments {
        command.push(' ');
        command += &quoted_for_shell(argument);
    }
    command
}

fn quoted_for_shell(argument: String) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_=.,/:%+".contains(c);
    if argument.chars().all(is_plain) {
        argument
    } else if cfg!(windows) {
        // Windows knows only double quotes.
        format!("\"{}\"", argument.replace('"', "\"\""))
    } else {
        format!("'{}'", argument.replace('\'', "'\\''"))
    }
}
