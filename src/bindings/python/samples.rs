//! Labelled positions, kept compact until Python asks for some of them in some form.

use std::ffi::OsString;

use clap::ValueEnum;
use pyo3::exceptions::{PyIndexError, PyLookupError, PyOSError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::convert::{bad_value, move_texts, rule_choice};
use super::encoding::Encoding;
use super::threads::in_parallel;
use crate::cli::machine::Memory;
use crate::cli::table_folder::{TableFolder, table_rules};
use crate::rules::{Move, Rules};
use crate::train::sampling::{self, Labelled, Request, Stages};

/// The arguments of `moara.sample`, from a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Arguments {
    game: String,
    rules: Vec<(String, String)>,
    table_path: Option<OsString>,
    source: String,
    stage: Option<String>,
    split: Option<String>,
    critical: bool,
    distinct: bool,
    count: u64,
    seed: u64,
}

/// Reads one of the words that the command's flag of this name takes.
fn word<T: ValueEnum>(name: &str, text: &str) -> PyResult<T> {
    T::from_str(text, false).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let words = Vec::from_iter(values.map(|value| value.get_name().to_owned()));
        bad_value(format!(
            "{name} is one of {}, not {text:?}",
            words.join(", ")
        ))
    })
}

#[pyclass(name = "Samples", module = "moara._native", frozen)]
pub struct NativeSamples {
    rules: Rules,
    rows: Vec<Labelled>,
    /// What was wrong with tables that others made up for.
    #[pyo3(get)]
    warnings: Vec<String>,
}

type Bytes<'py> = PyResult<Bound<'py, PyByteArray>>;

impl NativeSamples {
    fn select(&self, rows: &[usize]) -> PyResult<Vec<&Labelled>> {
        let missing = || PyIndexError::new_err("no such sample");
        (rows
            .iter()
            .map(|&row| self.rows.get(row).ok_or_else(missing)))
        .collect()
    }

    /// For each of the rows, a byte for each action: one where any of its `moves` begins so.
    fn mask<'py>(
        &self,
        py: Python<'py>,
        rows: &[usize],
        moves: impl Fn(&Labelled) -> Vec<Move>,
    ) -> Bytes<'py> {
        let encoding = Encoding::new(self.rules);
        table(
            py,
            self.select(rows)?,
            encoding.action_count(),
            |row, mask| {
                for mv in moves(row) {
                    mask[encoding.first_action(mv)] = 1;
                }
            },
        )
    }
}

/// `width` bytes for each row, which `write` gets as zeros.
fn table<'py, 'a>(
    py: Python<'py>,
    rows: impl IntoIterator<Item = &'a Labelled, IntoIter: ExactSizeIterator>,
    width: usize,
    write: impl Fn(&Labelled, &mut [u8]),
) -> Bytes<'py> {
    let rows = rows.into_iter();
    PyByteArray::new_with(py, rows.len() * width, |bytes| {
        for (row, bytes) in rows.zip(bytes.chunks_exact_mut(width)) {
            write(row, bytes);
        }
        Ok(())
    })
}

#[pymethods]
impl NativeSamples {
    #[new]
    fn new(py: Python, arguments: Arguments) -> PyResult<Self> {
        let choice = rule_choice(&arguments.game, &arguments.rules)?;
        let rules = choice.rules().map_err(bad_value)?;
        let origin = word("source", &arguments.source)?;
        let stage = arguments.stage.map(|it| word("stage", &it)).transpose()?;
        let split = arguments.split.map(|it| word("split", &it)).transpose()?;
        let table_rules = table_rules(choice).map_err(bad_value)?;
        let folder = TableFolder {
            tables: arguments.table_path,
        };
        in_parallel(py, usize::MAX, |control| {
            let tables = folder.tables(table_rules, Memory::default().free() / 2);
            let tables = tables.map_err(|error| PyOSError::new_err(format!("{error:#}")))?;
            let request = Request {
                origin,
                stages: Stages::of(stage),
                only_critical: arguments.critical,
                distinct: arguments.distinct || arguments.critical,
                split,
                count: arguments.count,
                seed: arguments.seed,
                control: control.clone(),
            };
            let rows = sampling::collect(&tables, request);
            let rows = rows.map_err(|error| PyLookupError::new_err(error.to_string()))?;
            Ok(Self {
                rules,
                rows,
                warnings: tables.take_faults(),
            })
        })?
    }

    fn planes<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        let encoding = Encoding::new(self.rules);
        table(py, &self.rows, encoding.position_bytes(), |row, planes| {
            encoding.write_planes(row.position.into(), planes);
        })
    }

    /// Signed bytes: one for a win, zero or minus one.
    fn values<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        table(py, &self.rows, 1, |row, byte| {
            byte[0] = (row.value.wdl as u8).wrapping_sub(1);
        })
    }

    /// Signed 16-bit numbers, with minus one for no distance.
    fn plies<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        table(py, &self.rows, 2, |row, bytes| {
            bytes.copy_from_slice(&row.value.plies.unwrap_or(u16::MAX).to_ne_bytes());
        })
    }

    fn sound_mask<'py>(&self, py: Python<'py>, rows: Vec<usize>) -> Bytes<'py> {
        self.mask(py, &rows, |row| row.sound.clone())
    }

    fn legal_mask<'py>(&self, py: Python<'py>, rows: Vec<usize>) -> Bytes<'py> {
        self.mask(py, &rows, |row| self.rules.moves(row.position.into()))
    }

    fn fens(&self, rows: Vec<usize>) -> PyResult<Vec<String>> {
        let rows = self.select(&rows)?.into_iter();
        Ok(rows
            .map(|row| self.rules.position_text(row.position))
            .collect())
    }

    fn sound_moves(&self, rows: Vec<usize>) -> PyResult<Vec<Vec<String>>> {
        let rows = self.select(&rows)?.into_iter();
        Ok(rows.map(|row| move_texts(self.rules, &row.sound)).collect())
    }
}
