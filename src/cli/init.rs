//! `tutelage init`

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use clap::Args;

use crate::error::{Error, Result};
use crate::render::folder::cannot_write;
use crate::scenario::built_in::STARTER;
use crate::words;

/// Write a commented starter scenario, scenario.toml; it never overwrites one
#[derive(Args)]
#[command(after_help = "Example:\n  tutelage init my-campaign")]
pub struct InitArgs {
    /// The folder to put it in [default: this one]
    dir: Option<PathBuf>,
}

impl InitArgs {
    pub fn run(self) -> Result<String> {
        let folder = self.dir.unwrap_or_default();
        let path = folder.join("scenario.toml");
        let shown = words::printable(&path.display().to_string());
        fs::create_dir_all(&folder).map_err(cannot_write(&folder))?;
        let mut file = File::create_new(&path).map_err(|cause| match cause.kind() {
            ErrorKind::AlreadyExists => Error::input(format!(
                "{shown} already exists, and is left as it is; name another folder"
            )),
            _ => cannot_write(&path)(cause),
        })?;
        file.write_all(STARTER.as_bytes())
            .inspect_err(|_| drop(fs::remove_file(&path)))
            .map_err(cannot_write(&path))?;
        let typed = if shown.contains(' ') {
            format!("\"{shown}\"")
        } else {
            shown.clone()
        };
        Ok(format!(
            "Wrote {shown}. Change it in any text editor, then run: tutelage run {typed}\n"
        ))
    }
}
