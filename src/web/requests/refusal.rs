//! Why a request gets no proper answer.

use serde::Serialize;

use crate::rules::{
    Fault, MoveError, PositionError, PositionFault, RULES, RuleError, UnknownVariant,
};
use crate::study::record::ReadError;

/// A reason may quote the request, which may be huge.
const MAX_CHARS: usize = 400;

/// The reply to a request that is refused.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    /// The reason in English.
    pub refused: String,
    cause: Cause,
}

/// A refusal's kind, which the page words in its own language.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Cause {
    /// No control of the page sends such a request.
    BadRequest,
    UnknownGame,
    UnknownRule,
    BadRuleValue {
        rules: Vec<&'static str>,
    },
    RulesConflict {
        rules: Vec<&'static str>,
    },
    StoneCount {
        total: u32,
        most: u32,
    },
    BothBelowThree,
    LineAlready,
    CountsOff,
    MarksAfterPlacing,
    BadPosition,
    UnreadableMove {
        text: String,
    },
    Occupied {
        text: String,
    },
    CaptureMissing {
        text: String,
    },
    Protected {
        text: String,
    },
    GameOver {
        text: String,
    },
    IllegalMove {
        text: String,
    },
    BadRecord {
        line: usize,
    },
    NoGame,
    NoMoves,
    GameTooLarge,
    NoTables,
}

impl Refusal {
    pub(super) fn new(cause: Cause, reason: impl ToString) -> Self {
        let refused = reason.to_string().chars().take(MAX_CHARS).collect();
        Self { refused, cause }
    }

    pub(super) fn bad_request(reason: impl ToString) -> Self {
        Self::new(Cause::BadRequest, reason)
    }
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Self::bad_request(reason)
    }
}

impl From<UnknownVariant> for Refusal {
    fn from(error: UnknownVariant) -> Self {
        Self::new(Cause::UnknownGame, error)
    }
}

impl From<RuleError> for Refusal {
    fn from(error: RuleError) -> Self {
        let cause = match &error {
            RuleError::Unknown(_) => Cause::UnknownRule,
            RuleError::BadValue { name, .. } => Cause::BadRuleValue { rules: vec![name] },
            RuleError::Conflict(reason) => {
                let is_named = |name: &&str| reason.split([' ', '=']).any(|word| word == *name);
                let names = RULES.iter().map(|rule| rule.name);
                let rules = names.filter(is_named).collect();
                Cause::RulesConflict { rules }
            }
        };
        Self::new(cause, error)
    }
}

impl From<PositionError> for Refusal {
    fn from(error: PositionError) -> Self {
        let cause = match error.fault {
            PositionFault::StoneCount { total, most, .. } => Cause::StoneCount { total, most },
            PositionFault::BothBelowThree => Cause::BothBelowThree,
            PositionFault::LineAlready(_) => Cause::LineAlready,
            PositionFault::CountsOff => Cause::CountsOff,
            PositionFault::MarksAfterPlacing => Cause::MarksAfterPlacing,
            PositionFault::Other(_) => Cause::BadPosition,
        };
        Self::new(cause, error)
    }
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Self {
        let text = error.text.clone();
        let cause = match error.fault {
            Fault::Syntax | Fault::NoSuchPoint(_) => Cause::UnreadableMove { text },
            Fault::Occupied(_) => Cause::Occupied { text },
            Fault::CaptureMissing { .. } => Cause::CaptureMissing { text },
            Fault::Protected(_) => Cause::Protected { text },
            Fault::GameOver(_) => Cause::GameOver { text },
            Fault::GameTooLong(_) => Cause::GameTooLarge,
            _ => Cause::IllegalMove { text },
        };
        Self::new(cause, error)
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        let cause = match error {
            ReadError::Game { line, .. } => Cause::BadRecord { line },
            _ => Cause::BadRequest,
        };
        Self::new(cause, error)
    }
}
