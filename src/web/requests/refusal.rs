//! Why a request gets no proper answer.

use std::fmt::Display;

use serde::Serialize;

/// Why a request gets no proper answer. It is sent as `{"refused": reason}`.
#[derive(Debug, Serialize)]
pub struct Refusal {
    pub refused: String,
}

impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        // A reason may quote the request, which may be huge.
        let refused = error.to_string().chars().take(400).collect();
        Self { refused }
    }
}
