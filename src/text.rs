//! The one place where bytes become lines of text, for files and pipes alike.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How many bytes are read at once, and so how many the encoding is told from.
const CHUNK_BYTES: usize = 64 << 10;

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
    characters: Characters<R>,
    limit: usize,
    number: usize,
    after_return: bool,
    /// The rest of a line that was too long is being passed over.
    skipping: bool,
}

impl<R: Read> Lines<R> {
    /// A line may have `limit` bytes, not counting its end. The stream has one encoding.
    pub fn new(source: R, limit: usize) -> Self {
        Self {
            characters: Characters::new(source),
            limit,
            number: 0,
            after_return: false,
            skipping: false,
        }
    }

    /// The lines of a stream that is known to be UTF-8.
    pub fn utf8(source: R, limit: usize) -> Self {
        let mut lines = Self::new(source, limit);
        lines.characters.decoder = Some(UTF_8.new_decoder_without_bom_handling());
        lines
    }

    /// The number of the last line, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    fn line(&mut self) -> Result<Option<String>, LineError> {
        let mut line = String::new();
        let mut length = 0;
        let mut ended = false;
        while !ended && length <= self.limit {
            let Some(character) = self.characters.next()? else {
                break;
            };
            match character {
                '\n' if self.after_return => {}
                '\n' | '\r' => ended = !std::mem::take(&mut self.skipping),
                _ if self.skipping => {}
                // Padding, and the mark with which DOS ends a file, are no part of the text.
                '\0' | '\x1a' => length += 1,
                // Files that were joined have a byte order mark each.
                '\u{feff}' if length == 0 => {}
                _ => {
                    line.push(character);
                    length += character.len_utf8();
                }
            }
            self.after_return = character == '\r' || character == '\0' && self.after_return;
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
                start: line,
            });
        }
        Ok(Some(line))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.line().transpose()
    }
}

/// A stream, decoded chunk by chunk.
struct Characters<R> {
    /// `None` once it has ended or failed.
    source: Option<BufReader<R>>,
    /// `None` while all has been ASCII, which does not tell one encoding from another.
    decoder: Option<Decoder>,
    at_start: bool,
    chunk: String,
    offset: usize,
}

impl<R: Read> Characters<R> {
    fn new(source: R) -> Self {
        Self {
            source: Some(BufReader::with_capacity(CHUNK_BYTES, source)),
            decoder: None,
            at_start: true,
            chunk: String::new(),
            offset: 0,
        }
    }

    fn next(&mut self) -> io::Result<Option<char>> {
        while self.offset == self.chunk.len() && self.source.is_some() {
            self.decode_chunk()?;
        }
        let character = self.chunk[self.offset..].chars().next();
        self.offset += character.map_or(0, char::len_utf8);
        Ok(character)
    }

    fn decode_chunk(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.read_into(&mut bytes)?;
        let at_start = std::mem::take(&mut self.at_start);
        if self.decoder.is_none() && (at_start || !bytes.is_ascii()) {
            // A pipe may have stopped within a character.
            while sample(&bytes).is_none() && bytes.len() < CHUNK_BYTES && self.source.is_some() {
                self.read_into(&mut bytes)?;
            }
            let encoding = encoding_of(sample(&bytes).unwrap_or(&bytes), at_start);
            self.decoder = encoding.map(Encoding::new_decoder_without_bom_handling);
        }
        self.offset = 0;
        self.chunk.clear();
        match &mut self.decoder {
            Some(decoder) => {
                let room = decoder.max_utf8_buffer_length(bytes.len());
                self.chunk.reserve(room.expect("a chunk is small"));
                let _ = decoder.decode_to_string(&bytes, &mut self.chunk, self.source.is_none());
            }
            None => self.chunk.push_str(&String::from_utf8_lossy(&bytes)),
        }
        Ok(())
    }

    fn read_into(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let Some(mut source) = self.source.take() else {
            return Ok(());
        };
        match source.fill_buf() {
            Ok([]) => return Ok(()),
            Ok(more) => bytes.extend(more),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        source.consume(source.buffer().len());
        self.source = Some(source);
        Ok(())
    }
}

/// The whole lines among some bytes, unless only the unfinished one can tell the encoding.
fn sample(bytes: &[u8]) -> Option<&[u8]> {
    let last_break = bytes.iter().rposition(|byte| b"\r\n".contains(byte))?;
    let (lines, rest) = bytes.split_at(last_break + 1);
    (!lines.is_ascii() || rest.is_ascii()).then_some(lines)
}

/// The encoding of a stream, if this sample of it shows one.
fn encoding_of(sample: &[u8], at_start: bool) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(sample).map(|(encoding, _)| encoding);
    if at_start && let Some(encoding) = marked.or_else(|| unmarked_utf16(sample)) {
        return Some(encoding);
    }
    if sample.is_ascii() {
        return None;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() < CHUNK_BYTES);
    // One name is little to go by. The hint favours Windows-1252, in which most old records are.
    Some(detector.guess(Some(b"de"), Utf8Detection::Allow))
}

/// UTF-16 with no byte order mark, which the detector does not know: most of its first characters
/// have a zero for their high byte.
fn unmarked_utf16(sample: &[u8]) -> Option<&'static Encoding> {
    let units = sample.chunks_exact(2).take(64);
    let is_high = |side: usize| {
        let is_latin = |unit: &&[u8]| unit[side] == 0 && unit[1 - side] != 0;
        units.clone().filter(is_latin).count() > units.len() / 2
    };
    match (is_high(0), is_high(1)) {
        (true, _) => Some(UTF_16BE),
        (_, true) => Some(UTF_16LE),
        _ => None,
    }
}

/// Text on one line, single-spaced, with nothing in it that a terminal would obey.
pub fn plain(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ")
}
