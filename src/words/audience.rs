//! Whom a message is for.

/// Advice names the controls that its reader has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Someone who gives flags and writes TOML.
    Terminal,
    /// Someone in the workbench, who has only its forms.
    Forms,
}

impl Audience {
    /// The one of two wordings that is for this audience.
    pub fn pick<T>(self, for_terminal: T, for_forms: T) -> T {
        match self {
            Self::Terminal => for_terminal,
            Self::Forms => for_forms,
        }
    }
}
