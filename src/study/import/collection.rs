//! A file of several games, in which one can be saved while the text of the others stays as it is,
//! whatever their format and even if they cannot be read.

use std::io;
use std::ops::Range;

use super::splitter::Splitter;
use crate::study::record::Record;
use crate::text::Lines;

#[derive(PartialEq, Eq)]
pub struct Collection {
    lines: Vec<String>,
    line_end: &'static str,
    /// The lines of each game, from 0.
    games: Vec<Range<usize>>,
}

/// A game's place in a collection. It holds only as long as that game's text is unchanged.
pub struct Slot {
    index: usize,
    lines: Vec<String>,
}

impl Collection {
    pub fn read(bytes: &[u8]) -> io::Result<Self> {
        let lines = Lines::new(bytes, usize::MAX).collect::<Result<_, _>>();
        let mut games = Vec::new();
        for lexemes in Splitter::new(bytes) {
            let lexemes = lexemes?;
            if let Some((first, last)) = lexemes.first().zip(lexemes.last()) {
                games.push(first.line - 1..last.last_line);
            }
        }
        Ok(Self {
            lines: lines.map_err(io::Error::other)?,
            line_end: if bytes.contains(&b'\r') { "\r\n" } else { "\n" },
            games,
        })
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    pub fn slot(&self, index: usize) -> Option<Slot> {
        let lines = self.game(index)?.to_vec();
        Some(Slot { index, lines })
    }

    /// The whole of it, to be written as UTF-8.
    pub fn text(&self) -> String {
        self.lines.join(self.line_end) + self.line_end
    }

    /// The collection with `record` in a slot, and that slot as it is then. `None` if the slot no
    /// longer holds, or if another game would change.
    pub fn replacing(&self, slot: &Slot, record: &Record) -> Option<(Self, Slot)> {
        if self.game(slot.index)? != slot.lines {
            return None;
        }
        self.with(slot.index, self.games[slot.index].clone(), record)
    }

    /// The collection with `record` after its games, and its slot. `None` if another game would
    /// change.
    pub fn adding(&self, record: &Record) -> Option<(Self, Slot)> {
        let end = self.lines.len();
        self.with(self.count(), end..end, record)
    }

    fn game(&self, index: usize) -> Option<&[String]> {
        self.lines.get(self.games.get(index)?.clone())
    }

    /// Writes `record` in place of some lines, as the game of this index.
    fn with(&self, index: usize, replaced: Range<usize>, record: &Record) -> Option<(Self, Slot)> {
        let before = &self.lines[..replaced.start];
        let after = &self.lines[replaced.end..];
        let is_text = |line: &String| !line.trim().is_empty();
        let pgn = record.to_string();
        let written = Vec::from_iter(pgn.trim_end().lines().map(String::from));
        let mut lines = before.to_vec();
        lines.extend(before.last().is_some_and(is_text).then(String::new));
        lines.extend_from_slice(&written);
        lines.extend(after.first().is_some_and(is_text).then(String::new));
        lines.extend_from_slice(after);

        // Games may share a line, and a damaged one may run on into the next. So read it all back.
        let text = lines.join(self.line_end) + self.line_end;
        let changed = Self::read(text.as_bytes()).ok()?;
        let is_as_meant = |game: usize| match game == index {
            true => changed.game(game) == Some(&written[..]),
            false => changed.game(game) == self.game(game),
        };
        let is_whole = (0..=changed.count().max(self.count())).all(is_as_meant);
        // Bytes that were no text in the file's encoding cannot be written back.
        let is_lossless =
            !(self.lines.iter()).any(|line| line.contains(char::REPLACEMENT_CHARACTER));
        let slot = changed.slot(index).filter(|_| is_whole && is_lossless)?;
        Some((changed, slot))
    }
}
