//! Enums whose cases users write as words.

/// A case of an enum and the word for it.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &[Self];
    /// The word for each of [`Self::ALL`], in the same order.
    const WORDS: &[&str];

    fn word(self) -> &'static str;

    fn from_word(word: &str) -> Option<Self> {
        Self::WORDS
            .iter()
            .position(|known| *known == word)
            .map(|index| Self::ALL[index])
    }
}

/// Defines an enum from lines of `Case = "word",` and gives it [`Choice`] and `Display`.
macro_rules! choice {
    (
        $(#[$doc:meta])*
        pub enum $name:ident {
            $($(#[$case_doc:meta])* $case:ident = $word:literal,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$case_doc])* $case,)* }

        impl $crate::input::choice::Choice for $name {
            const ALL: &[Self] = &[$(Self::$case),*];
            const WORDS: &[&str] = &[$($word),*];

            fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::input::choice::Choice::word(*self))
            }
        }
    };
}
