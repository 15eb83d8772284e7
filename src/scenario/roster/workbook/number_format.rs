//! What a cell's format adds to the meaning of its number.

/// The ids of the built-in formats `0%` and `0.00%`.
const BUILT_IN_PERCENTAGES: [u32; 2] = [9, 10];
const LONGEST_UNIT: usize = 20;

#[derive(Debug, Clone, Default, PartialEq)]
pub enum NumberFormat {
    #[default]
    Plain,
    /// It shows 0.84 as 84%.
    Percentage,
    /// It shows the number as it is, with this beside it: "weeks", or "%".
    Unit(String),
}

impl NumberFormat {
    pub fn built_in(id: u32) -> Self {
        if BUILT_IN_PERCENTAGES.contains(&id) {
            Self::Percentage
        } else {
            Self::Plain
        }
    }

    /// From a format code such as `0.0%` or `0 "weeks"`. Only its first section is looked at.
    pub fn from_code(code: &str) -> Self {
        let mut literal = String::new();
        let mut letters = code.chars();
        while let Some(letter) = letters.next() {
            match letter {
                '%' => return Self::Percentage,
                ';' => break,
                '"' => literal.extend(letters.by_ref().take_while(|&inner| inner != '"')),
                '\\' => literal.extend(letters.next()),
                // Padding as wide as the next character, and a colour or a condition.
                '_' | '*' => drop(letters.next()),
                '[' => drop(letters.by_ref().find(|&inner| inner == ']')),
                _ => {}
            }
        }
        Self::from_text_beside(&literal)
    }

    /// From what a cell shows besides its number. Digits and marks in it are passed over.
    pub fn from_text_beside(text: &str) -> Self {
        let is_unit = |letter: &char| letter.is_alphabetic() || *letter == '%';
        let unit: String = text.chars().filter(is_unit).take(LONGEST_UNIT).collect();
        // An E belongs to the number, as in 1.5E+03.
        if unit.is_empty() || unit == "E" {
            Self::Plain
        } else {
            Self::Unit(unit)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_in_quotes_is_a_unit_and_a_bare_one_multiplies() {
        let unit = |text: &str| NumberFormat::Unit(text.to_owned());
        for (code, wanted) in [
            ("0.0%", NumberFormat::Percentage),
            ("0\"%\"", unit("%")),
            ("0\\%", unit("%")),
            ("[=1]0\\ \"week\";0\\ \"weeks\"", unit("week")),
            ("0_%", NumberFormat::Plain),
            ("[Red]\\+0;\\-0", NumberFormat::Plain),
            ("General", NumberFormat::Plain),
        ] {
            assert_eq!(NumberFormat::from_code(code), wanted, "{code}");
        }
    }
}
