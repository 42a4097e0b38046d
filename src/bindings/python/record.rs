//! Reading and writing games.

use std::io::Cursor;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::game::NativeGame;
use crate::study::import::Reader;
use crate::study::record::Record;

pyo3::create_exception!(
    moara,
    RecordError,
    PyValueError,
    "A game is unreadable, or has an illegal move."
);

#[pyclass(name = "Record", module = "moara._native", frozen)]
pub struct NativeRecord(pub Record);

#[pymethods]
impl NativeRecord {
    #[new]
    fn new(game: &NativeGame) -> Self {
        Self(Record::new(&game.0))
    }

    fn game(&self) -> NativeGame {
        NativeGame(self.0.game())
    }

    fn tags(&self) -> Vec<(String, String)> {
        self.0.tags.clone()
    }

    fn with_tags(&self, tags: Vec<(String, String)>) -> Self {
        let mut record = self.0.clone();
        record.tags = tags;
        Self(record)
    }

    fn result(&self) -> String {
        self.0.result.to_string()
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    fn pgn(&self) -> String {
        self.0.to_string()
    }
}

#[pyclass(name = "Reader", module = "moara._native")]
pub struct NativeReader(Reader<Cursor<Vec<u8>>>);

#[pymethods]
impl NativeReader {
    /// The rules of `game` hold where a record's tags do not say otherwise.
    #[new]
    fn new(bytes: &[u8], game: &NativeGame) -> Self {
        Self(Reader::new(Cursor::new(bytes.into()), game.0.rules()))
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<NativeRecord>> {
        let record = self.0.next().transpose();
        let record = record.map_err(|error| RecordError::new_err(error.to_string()))?;
        Ok(record.map(NativeRecord))
    }
}
