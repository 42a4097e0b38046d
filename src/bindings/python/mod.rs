//! `moara._native`: plain values in and out. The package in `moara/` makes Python objects of them.

mod convert;
mod encoding;
mod engine;
mod game;
mod rating;
mod record;
mod samples;
mod threads;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use pyo3::prelude::*;

use crate::rules::Variant;
use crate::{cli, os};

#[pymodule]
mod _native {
    use pyo3::exceptions::PyImportError;
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::engine::NativeEngine;
    #[pymodule_export]
    use super::game::{IllegalMoveError, NativeGame};
    #[pymodule_export]
    use super::rating::{balanced_openings, rate_against_levels};
    #[pymodule_export]
    use super::record::{NativeReader, NativeRecord, RecordError};
    #[pymodule_export]
    use super::samples::NativeSamples;
    #[pymodule_export]
    use super::{games, run};
    #[pymodule_export]
    const LEVEL_NODES: u64 = crate::arena::LEVEL_NODES;
    #[pymodule_export]
    const PLANES: usize = super::encoding::PLANES;
    #[pymodule_export]
    const SUITE: &str = crate::arena::SUITE;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn refuse_a_mistyped_cpu(_module: &Bound<PyModule>) -> PyResult<()> {
        let requested = crate::cpu::requested().map(drop);
        requested.map_err(|error| PyImportError::new_err(error.to_string()))
    }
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
