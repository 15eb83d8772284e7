//! A user's files, each read once.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexMap;

use crate::error::{Error, Result, Source};
use crate::words;

pub const MOST_BYTES: u64 = 64 << 20;
/// How .xlsx and .ods files start, and how .xls files and encrypted workbooks do.
pub const ZIP: &[u8] = b"PK\x03\x04";
pub const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";

pub type Bytes = Arc<Vec<u8>>;
type Fetch = dyn Fn(&Path) -> Result<Bytes> + Send + Sync;

/// Keeps what it has read, since a pipe cannot be read twice and a file may change meanwhile.
pub struct FileCache {
    fetch: Box<Fetch>,
    kept: Mutex<IndexMap<PathBuf, Bytes>>,
}

impl Default for FileCache {
    fn default() -> Self {
        Self::with(from_disk)
    }
}

impl FileCache {
    pub fn with(fetch: impl Fn(&Path) -> Result<Bytes> + Send + Sync + 'static) -> Self {
        Self {
            fetch: Box::new(fetch),
            kept: Mutex::default(),
        }
    }

    pub fn bytes(&self, path: &Path) -> Result<Bytes> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if !kept.contains_key(path) {
            kept.insert(path.to_owned(), (self.fetch)(path)?);
        }
        Ok(Arc::clone(&kept[path]))
    }

    pub fn text(&self, path: &Path) -> Result<Arc<Source>> {
        decoded(path.display().to_string(), &self.bytes(path)?)
    }

    /// Every file that was read.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.kept
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .keys()
            .cloned()
            .collect()
    }
}

pub fn from_disk(path: &Path) -> Result<Bytes> {
    let name = path.display();
    let unreadable = |cause: io::Error| {
        let mut error = Error::input(format!("cannot read {name}: {cause}"));
        error.is_missing_file = cause.kind() == io::ErrorKind::NotFound;
        error
    };
    let too_large = |size: String| {
        Error::input(format!(
            "{name} is too large: {size} bytes, and the limit is 64 MiB"
        ))
    };
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size > MOST_BYTES {
        return Err(too_large(words::count(size.into())));
    }
    // A pipe has no size to ask for.
    let mut bytes = Vec::new();
    file.take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(too_large(format!(
            "over {}",
            words::count(MOST_BYTES.into())
        )));
    }
    Ok(bytes.into())
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND)
}

pub fn decoded(name: String, bytes: &[u8]) -> Result<Arc<Source>> {
    if is_workbook(bytes) {
        return Err(Error::input(format!(
            "{name} is a workbook or another document, not plain text; a roster is named in a scenario"
        )).with_example("students = \"party.xlsx\""));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let source = Source::new(name, text);
    match source
        .text
        .find(|c| c == '\0' || malformed && c == char::REPLACEMENT_CHARACTER)
    {
        None => Ok(source),
        Some(at) => Err(source.place(at..at + 1).error(
            "this text is not UTF-8; save the file as UTF-8 (in a spreadsheet, as \"CSV UTF-8\")",
        )),
    }
}
