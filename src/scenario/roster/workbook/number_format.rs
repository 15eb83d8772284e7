//! What a cell's format adds to the meaning of its number, and whether it hides what the cell holds.

/// The ids of the built-in formats `0%` and `0.00%`.
const BUILT_IN_PERCENTAGES: [u32; 2] = [9, 10];
const LONGEST_UNIT: usize = 20;

/// All that matters here of a cell's format.
#[derive(Debug, Clone, PartialEq)]
pub struct CellFormat {
    pub number: NumberFormat,
    pub hides_numbers: bool,
    pub hides_text: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum NumberFormat {
    Plain,
    /// It shows 0.84 as 84%.
    Percentage,
    /// It shows the number as it is, with this beside it: "weeks", or "%".
    Unit(String),
}

impl CellFormat {
    pub const PLAIN: Self = Self {
        number: NumberFormat::Plain,
        hides_numbers: false,
        hides_text: false,
    };

    pub fn built_in(id: u32) -> Self {
        let mut format = Self::PLAIN;
        if BUILT_IN_PERCENTAGES.contains(&id) {
            format.number = NumberFormat::Percentage;
        }
        format
    }

    /// A code has up to four sections: for numbers above 0, below 0, for 0, and for text. What has an
    /// empty section is not shown, so `;;;` hides everything. But `0;;` is only a way to tidy zeros away.
    pub fn from_code(code: &str) -> Self {
        let are_blank = blank_sections(code);
        Self {
            number: NumberFormat::from_code(code),
            hides_numbers: !code.is_empty() && are_blank.iter().take(3).all(|&is_blank| is_blank),
            hides_text: are_blank.get(3) == Some(&true),
        }
    }
}

/// For each section of a format code, whether it shows nothing.
fn blank_sections(code: &str) -> Vec<bool> {
    let mut sections = Vec::new();
    let mut is_blank = true;
    for token in tokens(code) {
        match token {
            Token::Sign(';') => {
                sections.push(is_blank);
                is_blank = true;
            }
            Token::Sign(letter) | Token::Literal(letter) => is_blank &= letter.is_whitespace(),
        }
    }
    sections.push(is_blank);
    sections
}

/// One letter of a format code.
enum Token {
    /// It may have a meaning, as `0`, `%` and `;` have.
    Sign(char),
    /// It is in quotes or after a backslash, and is shown as it is.
    Literal(char),
}

/// A code's letters, without its padding, colours and conditions.
fn tokens(code: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut letters = code.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '"' => {
                let quoted = letters.by_ref().take_while(|&inner| inner != '"');
                tokens.extend(quoted.map(Token::Literal));
            }
            '\\' => tokens.extend(letters.next().map(Token::Literal)),
            // Padding as wide as the next character, and a colour or a condition.
            '_' | '*' => drop(letters.next()),
            '[' => drop(letters.by_ref().find(|&inner| inner == ']')),
            _ => tokens.push(Token::Sign(letter)),
        }
    }
    tokens
}

impl NumberFormat {
    /// From a format code such as `0.0%` or `0 "weeks"`. Only its first section is looked at.
    fn from_code(code: &str) -> Self {
        let mut literal = String::new();
        for token in tokens(code) {
            match token {
                Token::Sign('%') => return Self::Percentage,
                Token::Sign(';') => break,
                Token::Sign(_) => {}
                Token::Literal(letter) => literal.push(letter),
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

    #[test]
    fn an_empty_section_hides_what_it_is_for() {
        for (code, hides_numbers, hides_text) in [
            (";;;", true, true),
            ("\"\";\"\";\" \";[Red]", true, true),
            (";;", true, false),
            (";;;@", true, false),
            ("0;0;0;", false, true),
            ("0;;", false, false),
            ("\";;;\"", false, false),
            ("", false, false),
        ] {
            let format = CellFormat::from_code(code);
            assert_eq!(format.hides_numbers, hides_numbers, "{code}");
            assert_eq!(format.hides_text, hides_text, "{code}");
        }
    }
}
