//! The one place where bytes become lines of text, for files and pipes alike.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::vec;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding};

/// Why [`Lines`] gave no line.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// Reported as soon as the limit is passed. Reading goes on with the next line.
    #[error("line {number} is longer than {limit} bytes")]
    TooLong {
        number: usize,
        limit: usize,
        start: String,
    },
    /// Nothing more is read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The lines of a stream, which LF, CRLF or CR ends. It never waits for more than one line.
pub struct Lines<R> {
    source: Option<BufReader<R>>,
    /// The decoder that a byte order mark asks for, once the first bytes have come.
    marked: Option<Option<Decoder>>,
    chunk: vec::IntoIter<u8>,
    limit: usize,
    number: usize,
    after_return: bool,
    skipping: bool,
}

impl<R: Read> Lines<R> {
    /// A line may have `limit` bytes, not counting its end.
    pub fn new(source: R, limit: usize) -> Self {
        Self {
            source: Some(BufReader::new(source)),
            marked: None,
            chunk: Vec::new().into_iter(),
            limit,
            number: 0,
            after_return: false,
            skipping: false,
        }
    }

    /// The number of the last line, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        while self.chunk.len() == 0
            && let Some(mut source) = self.source.take()
        {
            let bytes = match source.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => &[],
                bytes => bytes?,
            };
            let by_mark = || Some(Encoding::for_bom(bytes)?.0.new_decoder());
            let chunk = match self.marked.get_or_insert_with(by_mark) {
                Some(decoder) => {
                    let mut text = String::with_capacity(3 * bytes.len() + 16);
                    let _ = decoder.decode_to_string(bytes, &mut text, false);
                    text.into_bytes()
                }
                None => bytes.to_vec(),
            };
            source.consume(source.buffer().len());
            (self.chunk, self.source) = (chunk.into_iter(), Some(source));
        }
        Ok(self.chunk.next())
    }

    fn line(&mut self) -> Result<Option<String>, LineError> {
        let (mut line, mut length, mut ended) = (Vec::new(), 0, false);
        while !ended && length <= self.limit {
            let Some(byte) = self.byte()? else { break };
            match byte {
                b'\n' if self.after_return => {}
                b'\n' | b'\r' => (ended, length) = (!std::mem::take(&mut self.skipping), 0),
                _ if self.skipping => {}
                // Padding, and the mark with which DOS ends a file, are no part of the text.
                0 | 0x1a => length += 1,
                _ => {
                    line.push(byte);
                    length += 1;
                }
            }
            self.after_return = byte == b'\r' || byte == 0 && self.after_return;
        }
        self.skipping = length > self.limit;
        if !ended && !self.skipping && line.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        if self.skipping {
            return Err(LineError::TooLong {
                number: self.number,
                limit: self.limit,
                start: decode(&line),
            });
        }
        Ok(Some(decode(&line)))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.line().transpose()
    }
}

/// Each line has its own encoding, because files get pasted together.
fn decode(line: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(line, true);
    // One name is little to go by. The hint favours Windows-1252, in which most old records are.
    let encoding = detector.guess(Some(b"de"), Utf8Detection::Allow);
    encoding.decode_with_bom_removal(line).0.into_owned()
}

/// Text on one line, single-spaced, with nothing in it that a terminal would obey.
pub fn plain(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ")
}
