//! Columns from plain values.

use polars::prelude::*;

use crate::error::{Error, Result};
use crate::input::form::{Form, Value};
use crate::scenario::roster::Notes;

pub fn numbers<T: Into<Option<f64>>>(name: &str, values: impl IntoIterator<Item = T>) -> Column {
    Float64Chunked::from_iter_options(name.into(), values.into_iter().map(Into::into)).into_column()
}

pub fn wholes<T: Into<Option<i64>>>(name: &str, values: impl IntoIterator<Item = T>) -> Column {
    Int64Chunked::from_iter_options(name.into(), values.into_iter().map(Into::into)).into_column()
}

pub fn flags<T: Into<Option<bool>>>(name: &str, values: impl IntoIterator<Item = T>) -> Column {
    BooleanChunked::from_iter_options(name.into(), values.into_iter().map(Into::into)).into_column()
}

pub fn texts<T: AsRef<str>>(name: &str, values: impl IntoIterator<Item = Option<T>>) -> Column {
    let values = values.into_iter();
    let mut builder = StringChunkedBuilder::new(name.into(), values.size_hint().0);
    values.for_each(|value| builder.append_option(value));
    builder.finish().into_column()
}

/// A key's values, in the type that suits its form.
pub fn values(name: &str, form: Form, values: impl Iterator<Item = Value>) -> Column {
    match form {
        Form::Flag => flags(name, values.map(|value| value == Value::Flag(true))),
        Form::Choice(_) => texts(
            name,
            values.map(|value| {
                if let Value::Word(word) = value {
                    Some(word)
                } else {
                    None
                }
            }),
        ),
        Form::Award | Form::Downtime => texts(name, values.map(|value| Some(value.to_string()))),
        Form::Decimal(..) | Form::DecimalOr(_) | Form::Fraction => {
            numbers(name, values.map(Value::number))
        }
        _ => wholes(
            name,
            values.map(|value| value.number().map(|number| number as i64)),
        ),
    }
}

/// A column for each of the `notes`, with the cells of these `rows` of their roster.
pub fn notes(
    notes: Option<&Notes>,
    rows: impl Iterator<Item = Option<usize>> + Clone,
) -> Vec<Column> {
    let Some(notes) = notes else {
        return Vec::new();
    };
    let column = |(note, heading)| {
        texts(
            &format!("{}.{heading}", notes.noun),
            rows.clone().map(|row| notes.get(row?, note)),
        )
    };
    notes.headings.iter().enumerate().map(column).collect()
}

/// The first value of a column, held once for so many `rows`.
pub fn repeated(column: &Column, rows: usize) -> Column {
    column.new_from_index(0, rows)
}

pub fn frame(columns: Vec<Column>) -> Result<DataFrame> {
    DataFrame::new_infer_height(columns).map_err(failed)
}

/// A column of numbers, read back.
pub fn read<'a>(frame: &'a DataFrame, name: &str) -> Result<&'a Float64Chunked> {
    frame.column(name).and_then(Column::f64).map_err(failed)
}

/// Not a `From`, which would make Polars' version part of the public interface.
pub fn failed(error: PolarsError) -> Error {
    Error::failure(format!("cannot build the table of results: {error}"))
}
