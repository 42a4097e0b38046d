//! The importer's face.

use std::io::Read;
use std::str::FromStr;

use super::parser::parse;
use super::points::NotationSoFar;
use super::splitter::Splitter;
use super::tags::Assumed;
use crate::rules::Rules;
use crate::study::record::{ReadError, Record};

/// The games of a text, one at a time, in any of the usual formats and encodings.
pub struct Reader<R> {
    games: Splitter<R>,
    assumed: Assumed,
    notation: NotationSoFar,
}

impl<R: Read> Reader<R> {
    /// `rules` hold for a game as far as its tags do not say otherwise.
    pub fn new(source: R, rules: Rules) -> Self {
        Self {
            games: Splitter::new(source),
            assumed: Assumed {
                rules,
                always: true,
            },
            notation: NotationSoFar::default(),
        }
    }

    /// Leaves the house rules out of any game that has a `Variant` tag.
    pub(crate) fn trusting_tags(mut self) -> Self {
        self.assumed.always = false;
        self
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let lexemes = self.games.next()?.map_err(ReadError::from);
        Some(lexemes.and_then(|lexemes| parse(lexemes, self.assumed, &mut self.notation)))
    }
}

/// The first game of a text: Nine Men's Morris, unless its tags say otherwise.
impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let first = Reader::new(text.as_bytes(), Rules::default()).next();
        first.unwrap_or_else(|| Err(ReadError::at(1, "there is no game")))
    }
}
