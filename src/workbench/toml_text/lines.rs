//! Putting lines and items into a text and taking them out, with their spaces, commas and line ends.

use super::layout::{Item, Span};

/// A text that is being edited. Each method leaves all places before its own as they are.
pub struct Lines {
    pub text: String,
    /// What the text ends its lines with.
    pub line_break: &'static str,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            line_break: if text.contains("\r\n") { "\r\n" } else { "\n" },
        }
    }

    /// `new` has `\n` for its line ends.
    pub fn replace(&mut self, span: Span, new: &str) {
        self.text
            .replace_range(span, &new.replace('\n', self.line_break));
    }

    pub fn insert(&mut self, at: usize, new: &str) {
        self.replace(at..at, new);
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    /// Before the line's break.
    pub fn line_end(&self, at: usize) -> usize {
        let length = self.text[at..].find(['\r', '\n']);
        length.map_or(self.text.len(), |length| at + length)
    }

    fn next_line_start(&self, at: usize) -> usize {
        let length = self.text[at..].find('\n');
        length.map_or(self.text.len(), |length| at + length + 1)
    }

    /// The spaces before this place, if nothing else is before it in its line.
    fn indent(&self, at: usize) -> Option<&str> {
        Some(&self.text[self.line_start(at)..at]).filter(|before| before.trim().is_empty())
    }

    /// Whether only a comment, if anything, follows this place in its line.
    fn ends_line(&self, at: usize) -> bool {
        let rest = self.text[at..self.line_end(at)].trim_start();
        rest.is_empty() || rest.starts_with('#')
    }

    /// A line below what stands at `after`, indented like that.
    pub fn insert_line(&mut self, after: &Span, line: &str) {
        let line = format!("\n{}{line}", self.indent(after.start).unwrap_or_default());
        self.insert(self.line_end(after.end), &line);
    }

    /// Removes every line that the `span` is in.
    pub fn remove_lines(&mut self, span: Span) {
        self.replace(
            self.line_start(span.start)..self.next_line_start(span.end),
            "",
        );
    }

    /// The same, with an empty line above them.
    pub fn remove_paragraph(&mut self, mut span: Span) {
        if let Some(end_above) = self.line_start(span.start).checked_sub(1)
            && self.indent(end_above).is_some()
        {
            span.start = self.line_start(end_above);
        }
        self.remove_lines(span);
    }

    /// Adds a paragraph at the end of the text.
    pub fn append_paragraph(&mut self, line: &str) {
        let gap = match self.text.lines().last() {
            None => "",
            Some(_) if !self.text.ends_with('\n') => "\n\n",
            Some(last) if last.trim().is_empty() => "",
            Some(_) => "\n",
        };
        self.insert(self.text.len(), &format!("{gap}{line}\n"));
    }

    /// Puts an item after the `last` one in some brackets: on a line of its own, if that has one.
    pub fn insert_item_after(&mut self, last: &Item, new: &str) {
        let end = last.comma.map_or(last.span.end, |comma| comma + 1);
        let is_on_own_line = self.indent(last.span.start).is_some() && self.ends_line(end);
        if !is_on_own_line {
            return self.insert(last.span.end, &format!(", {new}"));
        }
        let comma = if last.comma.is_some() { "," } else { "" };
        self.insert_line(&(last.span.start..end), &format!("{new}{comma}"));
        if last.comma.is_none() {
            self.insert(last.span.end, ",");
        }
    }

    /// Takes one of the `items` out of their brackets. If it has lines of its own, they go with it.
    pub fn remove_item(&mut self, items: &[Item], index: usize) {
        let Item { mut span, comma } = items[index].clone();
        match comma {
            Some(comma) if self.text[span.end..comma].trim().is_empty() => span.end = comma + 1,
            // A comment stands before it.
            Some(comma) => self.replace(comma..comma + 1, ""),
            None => {}
        }
        let has_own_lines = self.indent(span.start).is_some() && self.ends_line(span.end);
        let is_last_in_line = comma.is_none() || self.ends_line(span.end);
        if has_own_lines {
            self.remove_lines(span);
        } else if is_last_in_line {
            let start = self.text[..span.start].trim_end_matches([' ', '\t']).len();
            self.replace(start..span.end, "");
        } else {
            let rest = self.text[span.end..].trim_start_matches([' ', '\t']);
            self.replace(span.start..self.text.len() - rest.len(), "");
        }
        if comma.is_none()
            && let Some(earlier_comma) = items[..index].last().and_then(|item| item.comma)
        {
            self.replace(earlier_comma..earlier_comma + 1, "");
        }
    }
}
