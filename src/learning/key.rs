//! A study's keys. One definition gives the field, the scenario key, the flag, the CSV column and
//! the help.

use crate::input::amount::Amount;
use crate::input::choice::Choice;
use crate::input::form::{Form, Value};

/// One thing that a user can set in a study.
#[derive(Debug)]
pub struct Key {
    /// The name of its field and of its CSV column.
    pub column: &'static str,
    pub help: &'static str,
    pub form: Form,
    /// Its place among its study's keys.
    pub position: usize,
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
pub trait AsValue: Sized {
    fn to_value(&self) -> Value;
    /// `None` if the value is of another type.
    fn from_value(value: Value) -> Option<Self>;
}

/// Ties each type, and an `Option` of it, to its case of [`Value`].
macro_rules! as_values {
    ($($type:ty => $case:ident),*) => {$(
        impl AsValue for $type {
            fn to_value(&self) -> Value {
                Value::$case(*self)
            }

            fn from_value(value: Value) -> Option<Self> {
                if let Value::$case(inner) = value { Some(inner) } else { None }
            }
        }

        impl AsValue for Option<$type> {
            fn to_value(&self) -> Value {
                self.map_or(Value::Empty, Value::$case)
            }

            fn from_value(value: Value) -> Option<Self> {
                Some(<$type>::from_value(value))
            }
        }
    )*};
}
as_values!(bool => Flag, i32 => Whole, f64 => Decimal, u32 => Days, Amount => Amount);

impl<T: Choice> AsValue for T {
    fn to_value(&self) -> Value {
        Value::Word(self.word())
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Word(word) = value {
            T::from_word(word)
        } else {
            None
        }
    }
}

/// Defines a setup with its defaults and its `KEYS`, from lines of `field: type = default, form;`.
///
/// Each line's doc comment is also the key's help. Fields under `also` are not keys.
macro_rules! setup {
    (
        $(#[$doc:meta])*
        pub struct $name:ident {
            $(#[doc = $help:literal] $field:ident: $type:ty = $default:expr, $form:expr;)*
        }
        $(also { $($(#[$other_doc:meta])* $other:ident: $other_type:ty,)* })?
    ) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $(#[doc = $help] pub $field: $type,)*
            $($($(#[$other_doc])* pub $other: $other_type,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* $($($other: Default::default(),)*)? }
            }
        }

        /// Numbers the keys, so that a field is reached without comparing names.
        #[allow(non_camel_case_types)]
        enum Position { $($field,)* }

        pub static KEYS: &[$crate::learning::key::Key] = &[$($crate::learning::key::Key {
            column: stringify!($field),
            help: $help.trim_ascii(),
            form: $form,
            position: Position::$field as usize,
        },)*];

        impl $name {
            pub(crate) fn get(
                &self,
                key: &$crate::learning::key::Key,
            ) -> $crate::input::form::Value {
                match const { &[$(Position::$field,)*] }[key.position] {
                    $(Position::$field => $crate::learning::key::AsValue::to_value(&self.$field),)*
                }
            }

            /// A value of the wrong type is ignored.
            pub(crate) fn set(
                &mut self,
                key: &$crate::learning::key::Key,
                value: $crate::input::form::Value,
            ) {
                match const { &[$(Position::$field,)*] }[key.position] {
                    $(Position::$field => {
                        if let Some(value) = $crate::learning::key::AsValue::from_value(value) {
                            self.$field = value;
                        }
                    })*
                }
            }
        }
    };
}
