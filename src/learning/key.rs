//! A study's keys. One definition gives the field, the scenario key, the flag, the column and the help.

use super::setup::Setup;
use crate::choice::Choice;
use crate::input::form::{Form, Value};

#[derive(Debug)]
pub struct Key {
    pub column: &'static str,
    pub help: &'static str,
    pub form: Form,
    pub get: fn(&Setup) -> Value,
    pub set: fn(&mut Setup, Value),
}

impl Key {
    /// What users type. A length carries its own unit, so only its column says "days".
    pub fn name(&self) -> &'static str {
        match self.form {
            Form::Length => self.column.trim_end_matches("_days"),
            _ => self.column,
        }
    }
}

/// A type that a setup's field can have.
pub trait Field: Sized {
    fn to_value(&self) -> Value;
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! plain_fields {
    ($($type:ty => $case:ident),*) => {$(
        impl Field for $type {
            fn to_value(&self) -> Value {
                Value::$case(*self)
            }

            fn from_value(value: Value) -> Option<Self> {
                if let Value::$case(inner) = value { Some(inner) } else { None }
            }
        }

        impl Field for Option<$type> {
            fn to_value(&self) -> Value {
                self.map_or(Value::Empty, Value::$case)
            }

            fn from_value(value: Value) -> Option<Self> {
                Some(<$type>::from_value(value))
            }
        }
    )*};
}
plain_fields!(bool => Flag, i32 => Whole, f64 => Decimal, u32 => Days);

impl<T: Choice> Field for T {
    fn to_value(&self) -> Value {
        Value::Word(self.word())
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Word(word) = value { T::from_word(word) } else { None }
    }
}

/// Defines a setup with its defaults and its `KEYS`, from lines of `field: type = default, form;`.
macro_rules! setup {
    (
        $(#[$doc:meta])*
        pub struct $name:ident {
            $(#[doc = $help:literal] $field:ident: $type:ty = $default:expr, $form:expr;)*
        }
        $(also { $(#[$other_doc:meta])* $other:ident: $other_type:ty })?
    ) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $(#[doc = $help] pub $field: $type,)*
            $($(#[$other_doc])* pub $other: $other_type,)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* $($other: Default::default(),)? }
            }
        }

        impl From<$name> for $crate::learning::setup::Setup {
            fn from(setup: $name) -> Self {
                Self::$name(setup)
            }
        }

        pub static KEYS: &[$crate::learning::key::Key] = {
            use $crate::learning::key::{Field, Key};
            use $crate::learning::setup::Setup;
            &[$(Key {
                column: stringify!($field),
                help: $help.trim_ascii(),
                form: $form,
                get: |setup| match setup {
                    Setup::$name(setup) => setup.$field.to_value(),
                    _ => $crate::input::form::Value::Empty,
                },
                set: |setup, value| {
                    if let (Setup::$name(setup), Some(value)) = (setup, Field::from_value(value)) {
                        setup.$field = value;
                    }
                },
            },)*]
        };
    };
}
