//! Text that is not TOML: what is wrong with it, and a correction that has been seen to work.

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
/// Tables, lists and the parts of dotted keys together. The parser limits each only by itself.
const MOST_DEPTH: usize = 80;
/// How much text may be parsed in the search for corrections.
const MOST_TRIED: usize = 4 << 20;

/// Refuses what would exhaust the parser's memory or its stack.
pub fn check_size(source: &Arc<Source>) -> Result<()> {
    let (mut tokens, mut depth, mut outer) = (0, 0, Vec::new());
    for token in toml_parser::Source::new(&source.text).lex() {
        tokens += 1;
        match token.kind() {
            TokenKind::Dot => depth += 1,
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => {
                depth += 1;
                outer.push(depth);
            }
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => drop(outer.pop()),
            TokenKind::Comma | TokenKind::Newline => depth = outer.last().copied().unwrap_or(0),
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

fn place(source: &Arc<Source>, fault: &Fault) -> Place {
    source.place(fault.span().unwrap_or(0..0))
}

/// The parser's own complaint.
pub fn plain(source: &Arc<Source>, fault: &Fault) -> Error {
    place(source, fault).error(format!("this is not valid TOML: {}", fault.message()))
}

/// The error for a `fault`. A correction is offered only if `judge` finds nothing wrong with the
/// corrected file; if it does, the user hears that instead.
pub fn explain(
    source: &Arc<Source>,
    fault: &Fault,
    judge: impl FnOnce(&Arc<Source>, Spanned<DeTable<'_>>) -> Option<Error>,
) -> Error {
    let at = place(source, fault);
    let (number, line) = at.line();
    if let Some(cause) = pasted(&source.text[line.clone()], at.span.start - line.start) {
        return at.error(cause);
    }
    let Some(mended) = mended(source) else {
        return plain(source, fault);
    };
    let Ok(table) = DeTable::parse(&mended.text) else {
        return plain(source, fault);
    };
    if let Some(error) = judge(&mended, table) {
        return error.in_original(&mended, source);
    }
    let lines = source.text.lines().zip(mended.text.lines()).zip(1..);
    match lines
        .take(number)
        .find(|((written, right), _)| written != right)
    {
        Some(((_, right), line)) if right.len() <= 200 => {
            let at = if line == number {
                at
            } else {
                source.line(line)
            };
            at.error(format!(
                "TOML cannot read this line as it stands; write {}",
                right.trim()
            ))
        }
        _ => plain(source, fault),
    }
}

/// Faults that come with text from elsewhere, and are hard to see.
fn pasted(line: &str, column: usize) -> Option<&'static str> {
    if line.contains('\u{a0}') {
        Some("this line has a no-break space, which TOML cannot read; retype its spaces")
    } else if line.starts_with("```") {
        Some("this line marks a pasted code block, and is not TOML; remove it")
    } else if line[..column].contains('"') && line.contains('\\') {
        Some(
            "between double quotes, \\ starts a code; write a path with / or between 'single quotes'",
        )
    } else {
        None
    }
}

/// The text with every fault corrected within its line, if each has a correction that parses.
fn mended(source: &Arc<Source>) -> Option<Arc<Source>> {
    let (mut text, mut budget) = (Arc::clone(source), MOST_TRIED);
    // Where the faults start, or nothing once the search has gone on too long.
    let mut faults = |text: &Arc<Source>| {
        budget = budget.checked_sub(text.text.len())?;
        check_size(text).ok()?;
        let (_, faults) = DeTable::parse_recoverable(&text.text);
        Some(
            faults
                .iter()
                .map(|fault| place(text, fault).span.start)
                .collect::<Vec<_>>(),
        )
    };
    let mut left = faults(&text)?;
    while let Some(&first) = left.iter().min() {
        let (_, line) = text.place(first..first).line();
        let tried = corrections(&text.text[line.clone()], first - line.start)
            .into_iter()
            .find_map(|(span, right)| {
                let mut changed = text.text.clone();
                changed.replace_range(line.start + span.start..line.start + span.end, &right);
                let changed = Source::new(&source.name, changed);
                faults(&changed)
                    .filter(|now| now.len() < left.len())
                    .map(|now| (changed, now))
            });
        (text, left) = tried?;
    }
    Some(text)
}

/// What may have been meant where a `line` goes wrong at `column`, the likeliest first.
fn corrections(line: &str, column: usize) -> Vec<(Range<usize>, String)> {
    let trimmed = |span: Range<usize>| {
        let text = &line[span.clone()];
        let start = span.start + text.len() - text.trim_start().len();
        (start..start + text.trim().len(), text.trim())
    };
    let code = line
        .find('#')
        .filter(|&comment| comment >= column)
        .unwrap_or(line.len());
    let start = line[..column].rfind(['=', '[', ',']).map_or(0, |at| at + 1);
    let end = line[column..code]
        .find([',', ']', '}'])
        .map_or(code, |at| column + at);
    let (span, value) = trimmed(start..end);
    let (whole_span, whole) = trimmed(line[..code].find('=').map_or(0, |at| at + 1)..code);

    let mut found = Vec::new();
    if typed::in_thousands(whole, &[',']) {
        found.push((whole_span.clone(), whole.replace(',', "_")));
    }
    if let Some((key, value)) = whole
        .split_once([':', ' '])
        .filter(|_| !line[..code].contains('='))
    {
        let value = value.trim_start_matches([':', ' ']);
        found.extend(
            [value.to_owned(), as_toml(value)]
                .map(|value| (whole_span.clone(), format!("{key} = {value}"))),
        );
    }
    if line[..start].contains('[') {
        found.push((
            span.clone(),
            value.split_whitespace().collect::<Vec<_>>().join(", "),
        ));
    }

    if line[..code].contains('=')
        && !whole.starts_with(['[', '{'])
        && whole.matches('"').count() < 2
    {
        found.push((whole_span, as_toml(whole)));
    }
    found.push((span, as_toml(value)));
    found
}

/// A number, an answer or some words as TOML needs them written.
fn as_toml(value: &str) -> String {
    match (typed::decimal(value), typed::yes_no(value)) {
        (Ok(number), _) => number.to_string(),
        (_, Ok(flag)) => flag.to_string(),
        _ => toml::Value::from(
            words::printable(value).trim_matches(['"', '\'', '“', '”', '„', '‘', '’']),
        )
        .to_string(),
    }
}
