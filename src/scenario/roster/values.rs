//! What a roster's cells were read as, kept for its notes and its copies.

/// A table of texts, packed into one string so that a cell costs no allocation of its own.
#[derive(Debug)]
pub struct Values {
    columns: usize,
    text: String,
    /// Where each cell starts in the `text`, by row and then by column; and last, where all end.
    bounds: Vec<usize>,
}

impl Values {
    pub fn new(columns: usize) -> Self {
        Self {
            columns,
            text: String::new(),
            bounds: vec![0],
        }
    }

    /// Adds the next cell.
    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.bounds.push(self.text.len());
    }

    /// None for an empty cell.
    pub fn get(&self, row: usize, column: usize) -> Option<&str> {
        let cell = row * self.columns + column;
        let text = &self.text[self.bounds[cell]..self.bounds[cell + 1]];
        Some(text).filter(|text| !text.is_empty())
    }
}
