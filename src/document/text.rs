//! What a command prints.

use super::table::Table;

/// A piece of text that starts on a new line.
pub enum Block {
    Paragraph(String),
    /// One entry of a list.
    Item(String),
    /// One entry of a numbered list.
    Numbered {
        number: usize,
        text: String,
        /// For a line of its own under the entry.
        remark: Option<String>,
    },
    /// A table without its caption.
    Table(Table),
}

/// Passages in order. The blocks of one passage belong together, as a list with the sentence
/// that leads to it. A terminal puts an empty line between passages.
#[derive(Default)]
pub struct Text {
    passages: Vec<Vec<Block>>,
}

impl From<String> for Block {
    fn from(text: String) -> Self {
        Self::Paragraph(text)
    }
}

impl From<&str> for Block {
    fn from(text: &str) -> Self {
        Self::Paragraph(text.to_owned())
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl Text {
    /// With one more passage, of a single block.
    pub fn and(self, block: impl Into<Block>) -> Self {
        self.and_all([block.into()])
    }

    /// With one more passage, unless there are no blocks.
    pub fn and_all<B: Into<Block>>(mut self, blocks: impl IntoIterator<Item = B>) -> Self {
        let passage: Vec<Block> = blocks.into_iter().map(Into::into).collect();
        if !passage.is_empty() {
            self.passages.push(passage);
        }
        self
    }

    /// With all the passages of the `other`.
    pub fn followed_by(mut self, other: Self) -> Self {
        self.passages.extend(other.passages);
        self
    }

    pub fn passages(&self) -> impl Iterator<Item = &[Block]> {
        self.passages.iter().map(Vec::as_slice)
    }
}
