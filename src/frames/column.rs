//! Columns from plain values, and plain values from columns.

use polars::prelude::*;

use crate::engine::interval::Estimate;
use crate::error::{Error, Result};
use crate::input::form::{Form, Value};
use crate::scenario::roster::Notes;

/// The column that says how much each setup counts in a mean.
pub const WEIGHT: &str = "weight";

pub fn numbers<T: Into<Option<f64>>>(name: &str, values: impl IntoIterator<Item = T>) -> Column {
    Float64Chunked::from_iter_options(name.into(), values.into_iter().map(Into::into)).into_column()
}

pub fn wholes<T: Into<Option<i64>>>(name: &str, values: impl IntoIterator<Item = T>) -> Column {
    Int64Chunked::from_iter_options(name.into(), values.into_iter().map(Into::into)).into_column()
}

/// Small whole numbers, such as positions in a list. Polars groups and joins on these fastest.
pub fn indexes<T: Into<Option<u32>>>(name: &str, values: impl IntoIterator<Item = T>) -> Column {
    UInt32Chunked::from_iter_options(name.into(), values.into_iter().map(Into::into)).into_column()
}

pub fn flags<T: Into<Option<bool>>>(name: &str, values: impl IntoIterator<Item = T>) -> Column {
    BooleanChunked::from_iter_options(name.into(), values.into_iter().map(Into::into)).into_column()
}

pub fn texts<T: AsRef<str>>(name: &str, values: impl IntoIterator<Item = Option<T>>) -> Column {
    let values = values.into_iter();
    let mut builder = StringChunkedBuilder::new(name.into(), values.size_hint().0);
    for value in values {
        builder.append_option(value);
    }
    builder.finish().into_column()
}

/// The columns of a simulated figure and of its interval's ends, which are named with `_low` and
/// `_high`. An interval with no upper end leaves its cell empty.
pub fn estimates(
    name: &str,
    estimates: &[Option<Estimate>],
) -> impl Iterator<Item = Column> + use<> {
    let column = |suffix: &str, part: fn(Estimate) -> f64| {
        let values = estimates.iter().map(|estimate| estimate.map(part));
        let finite = values.map(|value| value.filter(|value| value.is_finite()));
        numbers(&format!("{name}{suffix}"), finite)
    };
    let value = column("", |estimate| estimate.value);
    let low = column("_low", |estimate| estimate.low);
    let high = column("_high", |estimate| estimate.high);
    [value, low, high].into_iter()
}

/// A key's values, in the type that suits its form.
pub fn values(name: &str, form: Form, values: impl Iterator<Item = Value>) -> Column {
    let word = |value| match value {
        Value::Word(word) => Some(word),
        _ => None,
    };
    let whole = |value: Value| value.number().map(|number| number as i64);
    match form {
        Form::Flag => flags(name, values.map(|value| value == Value::Flag(true))),
        Form::Choice(_) => texts(name, values.map(word)),
        Form::Award | Form::Downtime => texts(name, values.map(|value| Some(value.to_string()))),
        Form::Decimal(..) | Form::DecimalOr(_) | Form::Fraction => {
            numbers(name, values.map(Value::number))
        }
        _ => wholes(name, values.map(whole)),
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
    let mut columns = Vec::new();
    for (note, heading) in notes.headings.iter().enumerate() {
        let name = format!("{}.{heading}", notes.noun);
        let cells = rows.clone().map(|row| notes.get(row?, note));
        columns.push(texts(&name, cells));
    }
    columns
}

/// The first value of a column in so many `rows`. It is stored only once.
pub fn repeated(column: &Column, rows: usize) -> Column {
    column.new_from_index(0, rows)
}

pub fn frame(columns: Vec<Column>) -> Result<DataFrame> {
    DataFrame::new_infer_height(columns).map_err(failed)
}

/// Adds a batch's rows to a frame, which may have no columns yet.
///
/// Each column stays in one piece of memory. Otherwise every query would first copy it into one.
pub fn append(frame: &mut DataFrame, rows: DataFrame) -> Result<()> {
    if frame.width() == 0 {
        *frame = rows;
        return Ok(());
    }
    frame.extend(&rows).map_err(failed)
}

/// The same as [`append`], for a frame that will grow to `final_height` rows. The first call makes
/// room for them all, since a column that grows by doubling leaves memory behind.
pub fn append_up_to(final_height: usize, frame: &mut DataFrame, rows: DataFrame) -> Result<()> {
    if frame.width() == 0 && rows.height() < final_height {
        let columns = rows
            .columns()
            .iter()
            .map(|column| empty_with_room(column, final_height));
        *frame = self::frame(columns.collect())?;
    }
    append(frame, rows)
}

/// An empty column like this one. One of [`numbers`] or [`indexes`] has room for so many `rows`.
fn empty_with_room(column: &Column, rows: usize) -> Column {
    let name = column.name().clone();
    match column.dtype() {
        DataType::Float64 => Float64Chunked::from_vec(name, Vec::with_capacity(rows)).into_column(),
        DataType::UInt32 => UInt32Chunked::from_vec(name, Vec::with_capacity(rows)).into_column(),
        _ => column.clear(),
    }
}

/// A column of [`numbers`], read back.
pub fn read<'a>(frame: &'a DataFrame, name: &str) -> Result<&'a Float64Chunked> {
    frame.column(name).and_then(Column::f64).map_err(failed)
}

/// A column of [`indexes`], row numbers or counts, read back without its empty cells.
pub fn read_indexes(frame: &DataFrame, name: &str) -> Result<Vec<usize>> {
    let indexes = frame.column(name).and_then(Column::u32).map_err(failed)?;
    Ok(indexes
        .iter()
        .flatten()
        .map(|index| index as usize)
        .collect())
}

/// Not a `From`, which would make Polars' version part of the public interface.
pub fn failed(error: PolarsError) -> Error {
    Error::failure(format!("cannot build the table of results: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn appending_never_moves_the_rows_so_far() {
        let mut whole = DataFrame::empty();
        let mut addresses = Vec::new();
        for batch in 0..64 {
            let value = (batch % 5 != 3).then_some(f64::from(batch));
            let rows = frame(vec![numbers("value", [value; 100])]).unwrap();
            append_up_to(6400, &mut whole, rows).unwrap();
            let values = read(&whole, "value").unwrap().downcast_as_array().values();
            addresses.push(values.as_slice().as_ptr());
        }
        addresses.dedup();
        assert_eq!(addresses.len(), 1);
        let values = read(&whole, "value").unwrap();
        assert_eq!(values.get(300), None);
        assert_eq!(values.get(6299), Some(62.0));
    }
}
