//! Bytes to lines of text, whatever the encoding and the line ends.

use std::io::{self, BufReader, Bytes, Read};
use std::iter::Chain;
use std::vec;

use super::MAX_GAME_BYTES;

/// How many bytes are looked at to tell the encoding.
const SAMPLE: usize = 128;

/// What Windows-1252 has at 0x80 to 0x9f, where Latin-1 has only control codes.
const WINDOWS_1252: &str = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    /// UTF-8, or Windows-1252 for each line that is not, since files get pasted together.
    Bytes,
    Utf16Little,
    Utf16Big,
}

/// One line, without its end.
#[derive(Clone, Default)]
pub struct TextLine {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// The line is longer than a game may be, and the rest of it is skipped.
    pub too_long: bool,
}

type Sampled = std::iter::Map<vec::IntoIter<u8>, fn(u8) -> io::Result<u8>>;

pub struct Lines<R> {
    bytes: Chain<Sampled, Bytes<BufReader<R>>>,
    encoding: Encoding,
    number: usize,
    after_return: bool,
    skipping: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut sample = Vec::new();
        (&mut source).take(SAMPLE as u64).read_to_end(&mut sample)?;
        let zeros = |first| (sample.iter().skip(first).step_by(2)).filter(|&&byte| byte == 0);
        let encoding = match sample[..] {
            _ if sample.windows(3).any(|bytes| bytes == [0; 3]) => {
                return Err(io::Error::other(
                    "it is not text in UTF-8, UTF-16 or Latin-1",
                ));
            }
            [0xff, 0xfe, ..] => Encoding::Utf16Little,
            [0xfe, 0xff, ..] => Encoding::Utf16Big,
            // With no byte order mark, the empty halves of ASCII characters give UTF-16 away.
            _ if zeros(1).count() > sample.len() / 8 => Encoding::Utf16Little,
            _ if zeros(0).count() > sample.len() / 8 => Encoding::Utf16Big,
            _ => Encoding::Bytes,
        };
        let sampled: Sampled = sample.into_iter().map(Ok);
        Ok(Self {
            bytes: sampled.chain(BufReader::new(source).bytes()),
            encoding,
            number: 0,
            after_return: false,
            skipping: false,
        })
    }

    /// The next line, which LF, CRLF, a bare CR or the end of the input ends.
    pub fn next(&mut self) -> io::Result<Option<TextLine>> {
        let mut units = Vec::new();
        let mut ended = false;
        while !ended && units.len() <= MAX_GAME_BYTES {
            let Some(unit) = self.unit()? else { break };
            let after_return = std::mem::replace(&mut self.after_return, unit == 13);
            match unit {
                10 if after_return => {}
                10 | 13 if self.skipping => self.skipping = false,
                10 | 13 => ended = true,
                _ if self.skipping => {}
                _ => units.push(unit),
            }
        }
        if !ended && units.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        self.skipping = units.len() > MAX_GAME_BYTES;
        Ok(Some(TextLine {
            number: self.number,
            text: self.decode(&units),
            too_long: self.skipping,
        }))
    }

    fn unit(&mut self) -> io::Result<Option<u16>> {
        let first = self.bytes.next().transpose()?;
        let join = match self.encoding {
            Encoding::Bytes => return Ok(first.map(u16::from)),
            Encoding::Utf16Little => u16::from_le_bytes,
            Encoding::Utf16Big => u16::from_be_bytes,
        };
        let second = self.bytes.next().transpose()?;
        Ok(first.zip(second).map(|pair| join(pair.into())))
    }

    fn decode(&self, units: &[u16]) -> String {
        if self.encoding != Encoding::Bytes {
            return String::from_utf16_lossy(units);
        }
        let bytes = units.iter().map(|&unit| unit as u8).collect();
        String::from_utf8(bytes).unwrap_or_else(|error| {
            let bytes = error.as_bytes();
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            let special = |byte: u8| WINDOWS_1252.chars().nth(byte.checked_sub(0x80)?.into());
            let character = |&byte| special(byte).unwrap_or(char::from(byte));
            bytes.iter().map(character).collect()
        })
    }
}
