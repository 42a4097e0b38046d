//! Range asymmetric numeral systems (rANS), Jarek Duda's entropy coder.
//!
//! The whole message is one number. Putting a symbol whose interval is a share `p` of [`TOTAL`]
//! multiplies that number by about `1 / p`, and the low bits then tell the interval.

const TOTAL_BITS: u32 = 12;
pub const TOTAL: u32 = 1 << TOTAL_BITS;
/// The reciprocal of 1 would not fit a word.
pub const LEAST_WIDTH: u32 = 2;
/// The state stays below 2^48 by moving 32 bits at a time to the stream, and is at least this
/// while the stream has any.
const LEAST_STATE: u64 = 1 << 16;

/// A symbol's part of [`TOTAL`].
#[derive(Clone, Copy, Default)]
pub struct Interval {
    pub start: u16,
    pub width: u16,
}

pub struct Decoder<'a> {
    state: u64,
    words: &'a [[u8; 4]],
}

impl<'a> Decoder<'a> {
    /// A stream is the state, in three to six bytes unless it is all, and then whole words.
    #[inline(always)]
    pub fn new(stream: &'a [u8]) -> Self {
        let (state, words) = stream.split_at(match stream.len() {
            length @ ..3 => length,
            length => 3 + (length - 3) % 4,
        });
        Self {
            state: (state.iter()).rfold(0, |state, &byte| state << 8 | u64::from(byte)),
            words: words.as_chunks().0,
        }
    }

    /// A point in the next symbol's interval.
    #[inline(always)]
    pub fn peek(&self) -> u16 {
        (self.state % u64::from(TOTAL)) as u16
    }

    #[inline(always)]
    pub fn advance(&mut self, Interval { start, width }: Interval) {
        self.state = u64::from(width) * (self.state >> TOTAL_BITS) + u64::from(self.peek() - start);
        if self.state < LEAST_STATE
            && let Some((word, rest)) = self.words.split_first()
        {
            self.state = self.state << 32 | u64::from(u32::from_le_bytes(*word));
            self.words = rest;
        }
    }
}

/// Takes the symbols from the last to the first.
#[cfg(feature = "cli")]
pub struct Encoder {
    state: u64,
    words: Vec<u32>,
}

#[cfg(feature = "cli")]
impl Encoder {
    pub const fn new() -> Self {
        Self {
            state: 0,
            words: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn put(&mut self, Interval { start, width }: Interval) {
        /// Multiplying by these divides any state exactly, and far sooner than a division does.
        static RECIPROCALS: [u64; TOTAL as usize] = {
            let mut table = [0; _];
            let mut width = LEAST_WIDTH as usize;
            while width < table.len() {
                table[width] = u64::MAX / width as u64 + 1;
                width += 1;
            }
            table
        };
        let reciprocal = RECIPROCALS[usize::from(width) % RECIPROCALS.len()];
        let width = u64::from(width);
        if self.state >= width * (LEAST_STATE << (32 - TOTAL_BITS)) {
            self.words.push(self.state as u32);
            self.state >>= 32;
        }
        let quotient = ((u128::from(self.state) * u128::from(reciprocal)) >> 64) as u64;
        self.state += u64::from(start) + quotient * (u64::from(TOTAL) - width);
    }

    fn state_bytes(&self) -> usize {
        8 - self.state.leading_zeros() as usize / 8
    }

    /// The length of the stream.
    pub fn len(&self) -> usize {
        self.state_bytes() + 4 * self.words.len()
    }

    pub fn write(&self, stream: &mut Vec<u8>) {
        stream.extend(&self.state.to_le_bytes()[..self.state_bytes()]);
        for word in self.words.iter().rev() {
            stream.extend(word.to_le_bytes());
        }
    }
}
