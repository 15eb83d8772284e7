//! `init`: a starter scenario, which never takes the place of another file.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use super::Answer;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::render::folder::cannot_write;
use crate::render::written::Written;
use crate::scenario::built_in::STARTER;
use crate::words;

pub fn answer(folder: &Path) -> Result<Answer> {
    let path = folder.join("scenario.toml");
    let shown = words::printable(&path.display().to_string());
    fs::create_dir_all(folder).map_err(cannot_write(folder))?;
    let mut file = File::create_new(&path).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => Error::input(format!(
            "{shown} already exists, and is left as it is; name another folder"
        )),
        _ => cannot_write(&path)(cause),
    })?;
    if let Err(cause) = file.write_all(STARTER.as_bytes()) {
        let _ = fs::remove_file(&path);
        return Err(cannot_write(&path)(cause));
    }

    let quote = if shown.contains(' ') { "\"" } else { "" };
    let file = format!("{quote}{shown}{quote}");
    let written = Written {
        summary: format!(
            "Wrote {shown}. Change it in any text editor, then run one of these:\n  \
             tutelage run {file}\n  \
             tutelage downtime {file} --length 3w\n"
        ),
        kept_edits: Vec::new(),
    };
    Ok(Answer::with_files(Document::default(), written))
}
