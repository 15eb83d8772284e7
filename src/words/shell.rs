//! Commands that a user can paste into a shell.

/// A command of this program, quoted for a shell. Windows knows only double quotes.
pub fn command(words: impl IntoIterator<Item = String>) -> String {
    let quoted = |word: String| match word
        .chars()
        .all(|c| c.is_alphanumeric() || "-_=.,/:%+".contains(c))
    {
        true => format!(" {word}"),
        false if cfg!(windows) => format!(" \"{}\"", word.replace('"', "\"\"")),
        false => format!(" '{}'", word.replace('\'', "'\\''")),
    };
    format!(
        "tutelage{}",
        words.into_iter().map(quoted).collect::<String>()
    )
}
