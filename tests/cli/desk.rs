//! An empty folder to work in, and ways to read what the program leaves there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const WORKED: &str =
    "--training-value 11 --teacher-adds 1 --teacher-distracted --unskilled-use barred";
pub const HOSTILE: &str = "Zoë 魔法, \"A\" <B> & C";

pub type Row = BTreeMap<String, String>;

pub struct Desk(tempfile::TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A desk with this text in `s.toml`.
    pub fn with(scenario: &str) -> Self {
        let desk = Self::new();
        desk.write("s.toml", scenario);
        desk
    }

    /// A desk with a copy of one of the project's folders in it, down to the files of its subfolders.
    pub fn copy_of(folder: &str) -> Self {
        let desk = Self::new();
        for entry in fs::read_dir(in_project(folder))
            .unwrap()
            .map(Result::unwrap)
        {
            let name = entry.file_name().into_string().unwrap();
            let Ok(subfolder) = fs::read_dir(entry.path()) else {
                desk.write(&name, fs::read(entry.path()).unwrap());
                continue;
            };
            for file in subfolder.map(Result::unwrap) {
                if file.path().is_file() {
                    let inner_name = format!("{name}/{}", file.file_name().display());
                    desk.write(&inner_name, fs::read(file.path()).unwrap());
                }
            }
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn set_modified(&self, name: &str, time: std::time::SystemTime) {
        let file = fs::File::options().write(true).open(self.path(name));
        file.unwrap().set_modified(time).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        rows(&self.read(name))
    }

    /// The files in a folder, hidden ones too, with their bytes.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        entries
            .map(|entry| {
                (
                    entry.file_name().into_string().unwrap(),
                    fs::read(entry.path()).unwrap_or_default(),
                )
            })
            .collect()
    }

    /// A run's files without its hidden list, which tells one scenario file from another.
    pub fn results(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = self.files(folder);
        files.remove(".tutelage-run");
        files
    }

    /// Arguments are split at spaces, and `~` is a space within one.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tutelage"));
        command.current_dir(self.0.path()).args(
            arguments
                .split_whitespace()
                .map(|word| word.replace('~', " ")),
        );
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// What the command prints, with its lines joined so that wrapping does not matter.
    #[track_caller]
    pub fn exits(&self, status: i32, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(
            ran.status,
            Some(status),
            "tutelage {arguments}\n{}{}",
            ran.out,
            ran.err
        );
        (ran.out + &ran.err)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        self.exits(0, arguments)
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, saying: &[&str]) {
        says(&self.exits(2, arguments), saying);
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        self.json_exiting(0, arguments)
    }

    #[track_caller]
    pub fn json_exiting(&self, status: i32, arguments: &str) -> Value {
        let ran = self.run(&format!("{arguments} --json"));
        assert_eq!(
            ran.status,
            Some(status),
            "tutelage {arguments}\n{}{}",
            ran.out,
            ran.err
        );
        serde_json::from_str(&ran.out)
            .unwrap_or_else(|_| panic!("tutelage {arguments}\n{}{}", ran.out, ran.err))
    }
}

/// A row with too few or too many fields fails here.
pub fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

#[track_caller]
pub fn number(row: &Row, column: &str) -> f64 {
    row[column]
        .parse()
        .unwrap_or_else(|_| panic!("{column} in {row:?}"))
}

pub fn close(found: f64, wanted: f64) -> bool {
    (found - wanted).abs() <= 1e-9 * wanted.abs()
}

#[track_caller]
pub fn is(found: &Value, wanted: f64) {
    assert!(
        found.as_f64().is_some_and(|found| close(found, wanted)),
        "{found} is not {wanted}"
    );
}

#[track_caller]
pub fn says(text: &str, phrases: &[&str]) {
    // Windows writes paths with its own separator.
    let plain = |text: &str| text.replace(std::path::MAIN_SEPARATOR, "/");
    for phrase in phrases {
        assert!(
            plain(text).contains(&plain(phrase)),
            "no \"{phrase}\" in:\n{text}"
        );
    }
}

/// An SVG's texts, joined. It must be well-formed XML.
pub fn svg_text(svg: &str) -> String {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    texts
        .map(|node| node.text().unwrap().trim())
        .collect::<Vec<_>>()
        .join(" ")
}
