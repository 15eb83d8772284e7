//! What a command prints.

use super::table::Table;

pub enum Block {
    Paragraph(String),
    /// One entry of a list.
    Item(String),
    /// A table without its caption.
    Table(Table),
}

/// Passages in order. The blocks of one passage belong together.
#[derive(Default)]
pub struct Text(pub Vec<Vec<Block>>);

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
    /// With a passage of one block more.
    pub fn and(self, block: impl Into<Block>) -> Self {
        self.and_all([block.into()])
    }

    /// With a passage more, if there are any blocks.
    pub fn and_all<B: Into<Block>>(mut self, blocks: impl IntoIterator<Item = B>) -> Self {
        self.0.extend(
            Some(blocks.into_iter().map(Into::into).collect::<Vec<_>>())
                .filter(|blocks| !blocks.is_empty()),
        );
        self
    }
}
