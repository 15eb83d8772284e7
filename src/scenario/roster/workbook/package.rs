//! The zip file that an .xlsx, .xlsb or .ods workbook is, unpacked only within the limits.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::errors::{MOST_UNPACKED, damaged, too_large};
use crate::error::Result;

/// These parts take many times more room in memory than in the file.
const MOST_STYLE_BYTES: u64 = 8 << 20;
const MOST_INDEX_BYTES: u64 = 8 << 20;
const MOST_TEXT_BYTES: u64 = 64 << 20;
const LIMITS: &str = "256 MiB unpacked, of which 64 MiB of shared text and 8 MiB of styles";

pub struct Package<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// Each part's number in the zip file, by its [`plain`] name.
    parts: HashMap<String, usize>,
    /// The parts that were found to fit, and how many bytes that leaves for others.
    admitted: Vec<usize>,
    bytes_left: u64,
}

/// Writers differ in letter case and in their slashes.
fn plain(name: &str) -> String {
    let name = name.replace('\\', "/").to_lowercase();
    name.trim_start_matches('/').to_owned()
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut parts = HashMap::new();
        for number in 0..zip.len() {
            let part = zip.by_index_raw(number).map_err(damaged)?;
            let name = plain(&String::from_utf8_lossy(part.name_raw()));
            if parts.insert(name, number).is_some() {
                return Err(damaged("two of its parts have one name"));
            }
        }
        Ok(Self {
            zip,
            parts,
            admitted: Vec::new(),
            bytes_left: MOST_UNPACKED,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.parts.contains_key(&plain(name))
    }

    fn number_of(&self, name: &str) -> Result<usize> {
        let number = self.parts.get(&plain(name)).copied();
        number.ok_or_else(|| damaged(format!("it has no {name}")))
    }

    /// Whether a part fits in what is left of the limit. If so, it is counted against it.
    pub fn admit(&mut self, name: &str) -> Result<bool> {
        self.admit_up_to(name, MOST_UNPACKED)
    }

    fn admit_up_to(&mut self, name: &str, most: u64) -> Result<bool> {
        let number = self.number_of(name)?;
        if self.admitted.contains(&number) {
            return Ok(true);
        }
        let part = self.zip.by_index(number).map_err(damaged)?;
        let stated_size = part.size();
        if stated_size > most.min(self.bytes_left) {
            return Ok(false);
        }
        let size = io::copy(&mut part.take(stated_size + 1), &mut io::sink()).map_err(damaged)?;
        if size > stated_size {
            return Err(damaged("a part is larger than it says"));
        }
        self.bytes_left -= size;
        self.admitted.push(number);
        Ok(true)
    }

    fn require(&mut self, name: &str, most: u64) -> Result<()> {
        if self.admit_up_to(name, most)? {
            Ok(())
        } else {
            Err(too_large(LIMITS))
        }
    }

    /// A part as a stream. It is refused unless it fits.
    pub fn reader(&mut self, name: &str) -> Result<impl BufRead> {
        self.require(name, MOST_UNPACKED)?;
        let number = self.number_of(name)?;
        Ok(BufReader::new(self.zip.by_index(number).map_err(damaged)?))
    }

    pub fn bytes(&mut self, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader(name)?
            .read_to_end(&mut bytes)
            .map_err(damaged)?;
        Ok(bytes)
    }

    /// The name of the part that lists an Office workbook's sheets. All that `calamine` reads on
    /// opening the workbook is measured here.
    pub fn admit_office_workbook(&mut self) -> Result<String> {
        let links = self.relationships("")?;
        let main = links
            .into_values()
            .find(|link| link.kind.ends_with("/officeDocument"))
            .ok_or_else(|| damaged("it has no list of sheets"))?
            .target;
        self.require(&main, MOST_INDEX_BYTES)?;
        let names: Vec<String> = self.parts.keys().cloned().collect();
        for name in names {
            let file = name.rsplit('/').next().unwrap_or_default();
            match file {
                "sharedstrings.xml" | "sharedstrings.bin" => {
                    self.require(&name, MOST_TEXT_BYTES)?
                }
                "styles.xml" | "styles.bin" => self.require(&name, MOST_STYLE_BYTES)?,
                _ if file.starts_with("workbook") || file.starts_with("theme") => {
                    self.require(&name, MOST_INDEX_BYTES)?;
                }
                _ if file.starts_with("externallink") && file.ends_with(".bin") => {
                    self.require(&name, MOST_UNPACKED)?;
                }
                _ => {}
            }
        }
        Ok(main)
    }

    /// The parts that a `part` links to, by the link's id. The package's own have no part's name.
    pub fn relationships(&mut self, part: &str) -> Result<HashMap<String, Relationship>> {
        let (folder, file) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let name = format!("{folder}_rels/{file}.rels");
        self.require(&name, MOST_INDEX_BYTES)?;
        let mut links = HashMap::new();
        visit_tags(self.reader(&name)?, None, |tag| {
            let (Some(id), Some(target)) = (attribute(tag, "Id"), attribute(tag, "Target")) else {
                return;
            };
            let is_absolute = target.starts_with('/') || target.starts_with(folder);
            let link = Relationship {
                kind: attribute(tag, "Type").unwrap_or_default(),
                target: if is_absolute {
                    target
                } else {
                    format!("{folder}{target}")
                },
            };
            links.insert(id, link);
        })?;
        Ok(links)
    }
}

/// A link from one part to another.
pub struct Relationship {
    kind: String,
    /// The other part's name.
    pub target: String,
}

/// Visits each opening tag, up to the first one that is named `until`.
pub fn visit_tags(
    xml: impl BufRead,
    until: Option<&str>,
    mut visit: impl FnMut(&BytesStart<'_>),
) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) => {
                if Some(tag.local_name().as_ref()) == until {
                    return Ok(());
                }
                visit(&tag);
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

/// An attribute's value, by its name with or without a prefix.
pub fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found = attributes
        .with_checks(false)
        .map_while(|it| it.ok())
        .find(|attribute| {
            attribute.key.as_ref() == name || attribute.key.local_name().as_ref() == name
        })?;
    let value = found.normalized_value(XmlVersion::Implicit1_0).ok()?;
    Some(value.into_owned())
}
