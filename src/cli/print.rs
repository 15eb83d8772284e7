//! Showing an answer on the terminal.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use crate::commands::Answer;
use crate::error::{Error, Result};
use crate::render::terminal;
use crate::words;

/// What a command prints, and how it ends.
pub struct Printout {
    /// For standard output.
    text: String,
    /// For standard error.
    cautions: Vec<String>,
    passed: bool,
}

impl Printout {
    pub fn verbatim(text: String) -> Self {
        Self {
            text,
            cautions: Vec::new(),
            passed: true,
        }
    }

    /// The document's text, and then the files that were written.
    pub fn text(answer: &Answer) -> Self {
        let mut text = terminal::text(&answer.document.text);
        if let Some(written) = &answer.written {
            if !text.is_empty() {
                text.push('\n');
            }
            text += &written.summary;
        }
        for edit in answer.kept_edits() {
            text += &format!("{edit}\n");
        }
        Self {
            passed: answer.passed,
            ..Self::verbatim(text)
        }
    }

    pub fn json(answer: &Answer) -> Self {
        Self {
            passed: answer.passed,
            ..Self::verbatim(format!("{:#}\n", answer.json()))
        }
    }

    /// Only the lines that nobody should miss.
    pub fn quiet(answer: &Answer) -> Self {
        let mut cautions = answer.document.cautions.clone();
        cautions.extend(answer.kept_edits().iter().map(ToString::to_string));
        Self {
            text: String::new(),
            cautions,
            passed: answer.passed,
        }
    }

    pub fn print(self) -> Result<ExitCode> {
        for caution in &self.cautions {
            caution_line(caution);
        }
        let mut stdout = std::io::stdout();
        let printed = stdout.write_all(self.text.as_bytes());
        match printed.and_then(|()| stdout.flush()) {
            // A reader that has seen enough, such as `head`, is no failure.
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
                Err(Error::failure(format!("cannot print the results: {cause}")))
            }
            _ if self.passed => Ok(ExitCode::SUCCESS),
            _ => Ok(ExitCode::FAILURE),
        }
    }
}

/// Unlike `eprintln!`, it does not panic if standard error is closed.
pub fn caution_line(line: &str) {
    let _ = writeln!(std::io::stderr(), "{}", words::printable(line));
}
