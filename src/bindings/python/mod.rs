//! `moara._native`: plain values in and out. The package in `moara/` makes Python objects of them.

mod engine;
mod game;
mod record;

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;
use std::process::ExitCode;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::rules::{Move, Rules, Variant};
use crate::{cli, os};

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::engine::NativeEngine;
    #[pymodule_export]
    use super::game::{IllegalMoveError, NativeGame};
    #[pymodule_export]
    use super::record::{NativeReader, NativeRecord, RecordError};
    #[pymodule_export]
    use super::{games, run};
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

#[pyfunction]
fn games() -> Vec<&'static str> {
    Variant::ALL.iter().map(|game| game.name()).collect()
}

/// Runs the `moara` program, and gives its exit status.
#[pyfunction]
fn run(py: Python, launcher: PathBuf, arguments: Vec<OsString>) -> u8 {
    os::LAUNCHER.get_or_init(|| launcher);
    let code = py.detach(|| cli::run_with(arguments));
    let status = (0..=u8::MAX).find(|&status| ExitCode::from(status) == code);
    status.unwrap_or(1)
}

fn bad_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Whether a keyword, such as `skill_level`, stands for an option or a rule of this name.
fn is_keyword_for(keyword: &str, name: &str) -> bool {
    let letters = |text: &str| text.replace([' ', '_'], "");
    letters(keyword).eq_ignore_ascii_case(&letters(name))
}

fn spelt(rules: Rules, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&mv| rules.move_text(mv)).collect()
}
