//! The JSON object in a request, read into checked values.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::http::Refusal;
use crate::rules::{Rules, excerpt};
use crate::study::record::{Reader, Record};

pub struct Fields(Map<String, Value>);

impl Fields {
    /// Refuses any field that is not among `names`.
    pub fn parse(body: &[u8], names: &[&str]) -> Result<Self, Refusal> {
        let fields: Map<String, Value> = serde_json::from_slice(body)
            .map_err(|error| Refusal::bad(format!("the body is no JSON object: {error}")))?;
        match fields.keys().find(|name| !names.contains(&name.as_str())) {
            Some(name) => Err(Refusal::bad(format!("unknown field '{}'", excerpt(name)))),
            None => Ok(Self(fields)),
        }
    }

    pub fn optional_text(&self, name: &str) -> Result<Option<&str>, Refusal> {
        (self.0.get(name).map(|_| self.text(name))).transpose()
    }

    pub fn text(&self, name: &str) -> Result<&str, Refusal> {
        let text = self.0.get(name).and_then(Value::as_str);
        text.ok_or_else(|| Refusal::bad(format!("'{name}' must be text")))
    }

    pub fn number(&self, name: &str, range: RangeInclusive<u64>) -> Result<u64, Refusal> {
        let number = self.0.get(name).and_then(Value::as_u64);
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                let (least, most) = range.into_inner();
                Refusal::bad(format!(
                    "'{name}' must be a whole number from {least} to {most}"
                ))
            })
    }

    /// The page's game.
    pub fn record(&self) -> Result<Record, Refusal> {
        let first = Reader::new(self.text("record")?.as_bytes(), Rules::default()).next();
        (first.ok_or_else(|| Refusal::bad("the record holds no game"))?).map_err(Refusal::bad)
    }

    /// The page's game, and how many of its moves are on the board: all, unless `ply` says.
    pub fn record_and_ply(&self) -> Result<(Record, usize), Refusal> {
        let record = self.record()?;
        let length = record.main.turns.len();
        match self.0.get("ply") {
            Some(_) => Ok((record, self.number("ply", 0..=length as u64)? as usize)),
            None => Ok((record, length)),
        }
    }
}
