//! Text that is not TOML: what is wrong with it, and a correction that has been seen to work.
//!
//! The parser's own messages mean little to someone who wrote `length = 2w`. So the first faulty
//! line is rewritten in each way that may have been meant, and the first rewrite that leaves fewer
//! faults is kept. That repeats until the text parses. The corrected file is then read as the real
//! one would be, and only if that works is the user shown the line to write. The user's file is
//! never changed, and never run in its corrected form.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, Error as Fault};
use toml_parser::lexer::TokenKind;

use super::typed;
use crate::error::{Error, Place, Result, Source};
use crate::words;

/// The parser needs about a hundred bytes of memory for each token.
const MOST_TOKENS: usize = 4_000_000;
/// The limit on tables, lists and the parts of dotted keys inside each other. The parser limits
/// each kind alone, which a mixture gets past.
const MOST_DEPTH: usize = 80;
/// How much text may be parsed in the search for corrections.
const MOST_BYTES_TRIED: usize = 4 << 20;

/// Refuses what would exhaust the parser's memory or its stack.
pub fn check_size(source: &Arc<Source>) -> Result<()> {
    let mut tokens = 0;
    let mut depth = 0;
    // The depth just inside each bracket that is still open.
    let mut open_brackets = Vec::new();
    for token in toml_parser::Source::new(&source.text).lex() {
        tokens += 1;
        match token.kind() {
            TokenKind::Dot => depth += 1,
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => {
                depth += 1;
                open_brackets.push(depth);
            }
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => {
                open_brackets.pop();
            }
            TokenKind::Comma | TokenKind::Newline => {
                depth = open_brackets.last().copied().unwrap_or(0)
            }
            _ => {}
        }
        if depth > MOST_DEPTH {
            let place = source.place(token.span().start()..token.span().end());
            return Err(place.error(format!(
                "this is nested too deeply; the limit is {MOST_DEPTH} levels"
            )));
        }
    }
    if tokens > MOST_TOKENS {
        let what = "TOML tokens (words, marks and line ends; use ranges, or a CSV roster)";
        return Err(
            Error::past_limit(what, tokens as u128, MOST_TOKENS as u128).about(&source.name)
        );
    }
    Ok(())
}

fn place_of(source: &Arc<Source>, fault: &Fault) -> Place {
    source.place(fault.span().unwrap_or(0..0))
}

/// The parser's own complaint.
pub fn parser_error(source: &Arc<Source>, fault: &Fault) -> Error {
    place_of(source, fault).error(format!("this is not valid TOML: {}", fault.message()))
}

/// The error for a `fault`. A correction is offered only if `judge` finds nothing wrong with the
/// corrected file. If it does find something, the user hears of that instead.
pub fn explain(
    source: &Arc<Source>,
    fault: &Fault,
    judge: impl FnOnce(&Arc<Source>, Spanned<DeTable<'_>>) -> Option<Error>,
) -> Error {
    let place = place_of(source, fault);
    let line = place.line_span();
    let column = place.span.start - line.start;
    if let Some(cause) = pasting_fault(&source.text[line], column) {
        return place.error(cause);
    }
    let Some(corrected) = corrected(source) else {
        return parser_error(source, fault);
    };
    let Ok(table) = DeTable::parse(&corrected.text) else {
        return parser_error(source, fault);
    };
    if let Some(error) = judge(&corrected, table) {
        return error.in_original(&corrected, source);
    }
    suggestion(&place, &corrected.text).unwrap_or_else(|| parser_error(source, fault))
}

/// The error that shows the first corrected line, if it is short and no later than the `fault`.
fn suggestion(fault: &Place, corrected: &str) -> Option<Error> {
    let pairs = fault.source.text.lines().zip(corrected.lines());
    let (index, (_, to_write)) = pairs
        .enumerate()
        .find(|(_, (before, after))| before != after)?;
    let line_number = index + 1;
    if line_number > fault.line_number() || to_write.len() > 200 {
        return None;
    }
    let message = format!(
        "TOML cannot read this line as it stands; write {}",
        to_write.trim()
    );
    if line_number == fault.line_number() {
        Some(fault.error(message))
    } else {
        Some(fault.source.line(line_number).error(message))
    }
}

/// The cause of a fault that comes with text pasted from elsewhere, and is hard to see.
fn pasting_fault(line: &str, column: usize) -> Option<&'static str> {
    if line.contains('\u{a0}') {
        Some("this line has a no-break space, which TOML cannot read; retype its spaces")
    } else if line.starts_with("```") {
        Some("this line marks a pasted code block, and is not TOML; remove it")
    } else if line[..column].contains('"') && line.contains('\\') {
        Some(
            "TOML gives \\ a special meaning between double quotes; \
             write a path with / or between 'single quotes'",
        )
    } else {
        None
    }
}

/// A version of the text, and the bytes at which the parser finds faults in it.
struct Draft {
    source: Arc<Source>,
    faults: Vec<usize>,
}

impl Draft {
    /// `None` if the text is too large, or once the search has used up its `bytes_left`.
    fn parse(source: Arc<Source>, bytes_left: &mut usize) -> Option<Self> {
        *bytes_left = bytes_left.checked_sub(source.text.len())?;
        check_size(&source).ok()?;
        let (_, faults) = DeTable::parse_recoverable(&source.text);
        let starts = faults
            .iter()
            .map(|fault| place_of(&source, fault).span.start);
        let faults = starts.collect();
        Some(Self { source, faults })
    }

    /// The first rewrite of the line at byte `fault` that leaves fewer faults.
    fn improved(&self, fault: usize, bytes_left: &mut usize) -> Option<Self> {
        let line = self.source.place(fault..fault).line_span();
        for Rewrite { span, text } in rewrites(&self.source.text[line.clone()], fault - line.start)
        {
            let mut changed = self.source.text.clone();
            changed.replace_range(line.start + span.start..line.start + span.end, &text);
            if let Some(draft) = Self::parse(Source::new(&self.source.name, changed), bytes_left)
                && draft.faults.len() < self.faults.len()
            {
                return Some(draft);
            }
        }
        None
    }
}

/// The text with every fault corrected within its line, if each has a correction that parses.
fn corrected(source: &Arc<Source>) -> Option<Arc<Source>> {
    let mut bytes_left = MOST_BYTES_TRIED;
    let mut draft = Draft::parse(Arc::clone(source), &mut bytes_left)?;
    while let Some(&first_fault) = draft.faults.iter().min() {
        draft = draft.improved(first_fault, &mut bytes_left)?;
    }
    Some(draft.source)
}

/// New text for some bytes of a line.
struct Rewrite {
    span: Range<usize>,
    text: String,
}

/// What may have been meant where a `line` goes wrong at `column`, the likeliest first.
fn rewrites(line: &str, column: usize) -> Vec<Rewrite> {
    // A # before the fault is not the start of a comment, or there would be no fault after it.
    let code = match line.find('#') {
        Some(comment) if comment >= column => &line[..comment],
        _ => line,
    };
    let equals = code.find('=');

    // All that follows the `=`, or the whole line if it has none.
    let value_span = trimmed(line, equals.map_or(0, |at| at + 1)..code.len());
    let value = &line[value_span.clone()];

    // Only the item at fault, which in a list or a table is a part of the value.
    let item_start = line[..column].rfind(['=', '[', ',']).map_or(0, |at| at + 1);
    let item_end = code[column..]
        .find([',', ']', '}'])
        .map_or(code.len(), |at| column + at);
    let item_span = trimmed(line, item_start..item_end);
    let item = &line[item_span.clone()];

    let mut rewrites = Vec::new();
    let mut offer = |span: &Range<usize>, text: String| {
        rewrites.push(Rewrite {
            span: span.clone(),
            text,
        });
    };
    // trials = 1,000,000
    if typed::in_thousands(value, &[',']) {
        offer(&value_span, value.replace(',', "_"));
    }
    // length: 2w
    if equals.is_none()
        && let Some((key, rest)) = value.split_once([':', ' '])
    {
        let rest = rest.trim_start_matches([':', ' ']);
        offer(&value_span, format!("{key} = {rest}"));
        offer(&value_span, format!("{key} = {}", as_toml(rest)));
    }
    // modifier = [1 2 3]
    if line[..item_start].contains('[') {
        let items: Vec<&str> = item.split_whitespace().collect();
        offer(&item_span, items.join(", "));
    }
    // title = Swords, and more
    if equals.is_some() && !value.starts_with(['[', '{']) && value.matches('"').count() < 2 {
        offer(&value_span, as_toml(value));
    }
    // length = ["1w", 2w]
    offer(&item_span, as_toml(item));
    rewrites
}

/// A `span` of the `line` without the spaces at its ends.
fn trimmed(line: &str, span: Range<usize>) -> Range<usize> {
    let text = &line[span.clone()];
    let start = span.end - text.trim_start().len();
    start..start + text.trim().len()
}

/// A number, a yes or no, or some words, as TOML needs them written.
fn as_toml(value: &str) -> String {
    const QUOTES: [char; 7] = ['"', '\'', '“', '”', '„', '‘', '’'];
    if let Ok(number) = typed::decimal(value) {
        return number.to_string();
    }
    if let Ok(flag) = typed::yes_no(value) {
        return flag.to_string();
    }
    toml::Value::from(words::printable(value).trim_matches(QUOTES)).to_string()
}
