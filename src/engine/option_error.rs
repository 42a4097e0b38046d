//! The ways in which setting an option can fail.

use crate::rules::RuleError;

/// Why an option was not set. The engine is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("unknown option '{0}'")]
    Unknown(String),
    /// The option does not take this value.
    #[error("bad value '{value}' for {name}: expected {expected}")]
    BadValue {
        /// The option.
        name: &'static str,
        /// The value given.
        value: String,
        /// What the option takes.
        expected: String,
    },
    /// The option names a file that cannot be used.
    #[error("{name} '{path}' {reason}")]
    BadFile {
        /// The option.
        name: &'static str,
        /// The file.
        path: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The system refused the memory for a hash table of so many megabytes.
    #[error("no memory for a Hash of {0} MB")]
    NoMemory(usize),
    /// The game and the house rules would make no sense together.
    #[error(transparent)]
    Rules(RuleError),
}

impl From<RuleError> for OptionError {
    fn from(error: RuleError) -> Self {
        match error {
            RuleError::BadValue {
                name,
                value,
                expected,
            } => Self::BadValue {
                name,
                value,
                expected,
            },
            other => Self::Rules(other),
        }
    }
}
