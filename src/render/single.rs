//! A file that stands alone, and replaces only an earlier one of its kind.

use std::fs;
use std::io::Read;
use std::path::Path;

use super::folder::cannot_write;
use crate::error::{Error, Result};
use crate::words;

/// A file's signature stands within so many bytes of its start.
const OPENING: u64 = 64 << 10;

/// Writes the whole `text` or nothing, and returns the path as it is shown. `what` the file is
/// must be told by a `signature` in it.
pub fn write(path: &Path, text: &str, signature: &str, what: &str) -> Result<String> {
    let (shown, mut opening) = (words::printable(&path.display().to_string()), Vec::new());
    let is_read = path.is_file()
        && fs::File::open(path)
            .and_then(|file| file.take(OPENING).read_to_end(&mut opening))
            .is_ok();
    if path.exists()
        && !(is_read
            && (opening.is_empty() || String::from_utf8_lossy(&opening).contains(signature)))
    {
        return Err(Error::input(format!(
            "{shown} is not {what}, and would be replaced; name a new file (rules go after --rules)"
        )));
    }
    let _moving = super::staging::folders();
    let part = path.with_added_extension(format!("{}.part", std::process::id()));
    let written = path
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&part, text))
        .and_then(|()| fs::rename(&part, path));
    let _ = fs::remove_file(part);
    written.map(|()| shown).map_err(cannot_write(path))
}
